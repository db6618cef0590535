apiVersion: rbacdoctor/v1
kind: Profile
name: victoria-metrics-operator
summary: Runs VictoriaMetrics' databases, agents and alerting, and builds their configuration from scrape and rule objects.
upstream:
  repository: VictoriaMetrics/operator
  versions: ">=0.47.0 <0.75.0"
  checked: ["0.47.3", "0.50.0", "0.51.0", "0.54.1", "0.55.0", "0.58.1", "0.59.0", "0.59.2", "0.60.0", "0.60.2", "0.61.0", "0.61.2", "0.62.0", "0.63.0",
    "0.67.0", "0.68.0", "0.68.1", "0.68.2", "0.68.7", "0.69.0", "0.73.1", "0.74.0"]
match:
  images: [victoriametrics/operator]
  accounts: [victoria-metrics-operator, "*-victoria-metrics-operator", vm-operator]
settings:
  watched: {env: WATCH_NAMESPACE}
  leaderElect: {flags: [--leader-elect], assumed: "true", default: "false"}
  lease: {flags: [--leader-elect-id], default: 57410f0d.victoriametrics.com}
  leaseNamespace: {flags: [--leader-elect-namespace], default: "${namespace}"}
  noCRDOwner: {flags: [--controller.disableCRDOwnership]}
  convertServiceMonitors: {env: VM_ENABLEDPROMETHEUSCONVERTER_SERVICESCRAPE}
  convertPodMonitors: {env: VM_ENABLEDPROMETHEUSCONVERTER_PODMONITOR}
  convertRules: {env: VM_ENABLEDPROMETHEUSCONVERTER_PROMETHEUSRULE}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}

- id: list-crds
  breaks: It cannot look up its own CRDs, so it exits at start-up.
  severity: error
  versions: "<0.68.2"
  when: {isNot: {watched: "?*", noCRDOwner: "true"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list]}

- id: watch-resources
  breaks: A cache never fills, so it hangs or keeps restarting and its resources go unmanaged.
  severity: error
  rules:
  - {apiGroups: [operator.victoriametrics.com], resources: [vmagents, vmalertmanagers, vmalerts, vmauths, vmclusters, vmsingles, vlogs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmalertmanagerconfigs, vmnodescrapes, vmpodscrapes, vmprobes, vmrules, vmscrapeconfigs, vmservicescrapes, vmstaticscrapes, vmusers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vlclusters, vlsingles], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.59.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmanomalies], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.60.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vlagents], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.61.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vtclusters, vtsingles], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.63.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmdistributed], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.68.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmanomalyconfigs], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.69.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vldistributed], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.74.0"}
  - {apiGroups: [""], resources: [secrets, serviceaccounts, services], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.69.0"}

- id: run-components
  breaks: Databases, agents and alerting are not deployed, or do not get their new configuration.
  severity: error
  rules:
  - {apiGroups: [operator.victoriametrics.com], resources: [vmagents, vmalertmanagers, vmalerts, vmauths, vmclusters, vmsingles], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmagents/status, vmalertmanagers/status, vmalerts/status, vmauths/status, vmclusters/status, vmsingles/status], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmservicescrapes], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets, serviceaccounts, services], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAgent, resource: vmagents, namespace: "${watched}", children: [apps/deployments, secrets, services]}
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAlert, resource: vmalerts, namespace: "${watched}", children: [apps/deployments, configmaps, services]}
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAlertmanager, resource: vmalertmanagers, namespace: "${watched}", children: [apps/statefulsets, secrets, services]}
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAuth, resource: vmauths, namespace: "${watched}", children: [apps/deployments, secrets, services]}
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMCluster, resource: vmclusters, namespace: "${watched}", children: [apps/deployments, apps/statefulsets, services]}
  - {apiVersion: operator.victoriametrics.com/v1beta1, kind: VMSingle, resource: vmsingles, namespace: "${watched}", children: [apps/deployments, services]}

- id: grant-agents
  breaks: It cannot create the ClusterRole that a VMAgent finds its targets with, so the agent is not deployed.
  severity: warning
  feature: VMAgent with no ServiceAccount of your own
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, list, watch, create, update, patch, delete]}
  createsRoles:
  # Named after each VMAgent.
  - kind: ClusterRole
    name: "monitoring:example:vmagent-example"
    binds: true
    rules:
    - {apiGroups: [""], resources: [nodes, nodes/metrics, services, endpoints, pods, namespaces], verbs: [get, list, watch]}
    - {apiGroups: [""], resources: [nodes/proxy], verbs: [get, list, watch], versions: "<0.68.0"}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
    - {apiGroups: [networking.k8s.io, extensions], resources: [ingresses], verbs: [get, list, watch]}
    - {apiGroups: [route.openshift.io, image.openshift.io], resources: [routers/metrics, registry/metrics], verbs: [get]}
    - {nonResourceURLs: [/metrics, /metrics/resources], verbs: [get]}

- id: grant-in-namespace
  breaks: It cannot create the Role that a component reads its configuration or its targets with, so that component is not deployed.
  severity: warning
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch, create, update], namespace: "${watched}"}

- id: roll-pods
  breaks: A change to a StatefulSet, such as an upgrade of a VMCluster, is not rolled out to its pods.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${watched}", versions: "<0.61.0"}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create], namespace: "${watched}", versions: ">=0.61.0"}

- id: manage-disks
  breaks: A component with storage gets no disk, or its disk is not enlarged.
  severity: warning
  feature: spec.storage
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, create, update], namespace: "${watched}"}

- id: read-cluster-objects
  breaks: It cannot resolve a namespace selector, or tell whether a disk can grow.
  severity: warning
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}

- id: find-leftovers
  breaks: It looks for objects that a component no longer asks for, so an update or deletion of one can hang.
  severity: warning
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.55.0 <0.69.0"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.74.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${watched}"}

- id: clean-up
  breaks: Objects that are no longer wanted stay behind or keep their finalizers.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets, serviceaccounts, services], verbs: [patch, delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [patch, delete], namespace: "${watched}"}

- id: report-status
  breaks: Scrape, rule and user objects do not show whether they were accepted.
  severity: warning
  rules:
  - {apiGroups: [operator.victoriametrics.com], resources: [vmalertmanagerconfigs/status, vmnodescrapes/status, vmpodscrapes/status, vmprobes/status, vmrules/status, vmscrapeconfigs/status, vmservicescrapes/status, vmstaticscrapes/status, vmusers/status], verbs: [update], namespace: "${watched}", versions: ">=0.51.0"}

- id: run-logs-and-traces
  breaks: VictoriaLogs, VictoriaTraces and anomaly detection are not deployed.
  severity: info
  feature: the VL, VT and VMAnomaly kinds
  versions: ">=0.59.0"
  rules:
  - {apiGroups: [operator.victoriametrics.com], resources: [vlclusters, vlclusters/status, vlsingles, vlsingles/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmanomalies, vmanomalies/status], verbs: [patch], namespace: "${watched}", versions: ">=0.60.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vlagents, vlagents/status], verbs: [patch], namespace: "${watched}", versions: ">=0.61.0"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vtclusters, vtclusters/status, vtsingles, vtsingles/status], verbs: [patch], namespace: "${watched}", versions: ">=0.63.0"}

- id: optional-objects
  breaks: A component that asks for a DaemonSet, autoscaler, Ingress, network policy or disruption budget is not reconciled.
  severity: info
  feature: options of a component
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update, delete], namespace: "${watched}", versions: ">=0.55.0"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update, delete], namespace: "${watched}", versions: ">=0.74.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, update, delete], namespace: "${watched}"}

- id: convert-service-monitors
  breaks: ServiceMonitors are not converted, so their targets are not scraped.
  severity: warning
  feature: the Prometheus converter
  when: {served: [monitoring.coreos.com/servicemonitors], isNot: {convertServiceMonitors: "false"}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmservicescrapes], verbs: [create, update], namespace: "${watched}"}

- id: convert-pod-monitors
  breaks: PodMonitors are not converted, so their targets are not scraped.
  severity: warning
  feature: the Prometheus converter
  when: {served: [monitoring.coreos.com/podmonitors], isNot: {convertPodMonitors: "false"}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [podmonitors], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmpodscrapes], verbs: [create, update], namespace: "${watched}"}

- id: convert-rules
  breaks: PrometheusRules are not converted, so their alerts never fire.
  severity: warning
  feature: the Prometheus converter
  when: {served: [monitoring.coreos.com/prometheusrules], isNot: {convertRules: "false"}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusrules], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [operator.victoriametrics.com], resources: [vmrules], verbs: [create, update], namespace: "${watched}"}

- id: record-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${watched}"}
