apiVersion: rbacdoctor/v1
kind: Profile
name: datadog-cluster-agent
summary: Collects cluster-wide data for Datadog's node agents, and runs their admission webhooks.
upstream:
  repository: DataDog/datadog-agent
  versions: ">=7.56.0 <7.82.0"
  checked: ["7.56.2", "7.69.3", "7.81.1"]
match:
  images: [datadoghq/cluster-agent, datadog/cluster-agent]
  accounts: ["*datadog*-cluster-agent"]
settings:
  home: {env: DD_KUBE_RESOURCES_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  leaderElect: {env: DD_LEADER_ELECTION, assumed: "true", default: "false"}
  # Empty means a Lease.
  lockKind: {env: DD_LEADER_ELECTION_DEFAULT_RESOURCE, default: configmap}
  lock: {env: DD_LEADER_LEASE_NAME, default: datadog-leader-election}
  endpointSlices: {env: DD_KUBERNETES_USE_ENDPOINT_SLICES}
  collectEvents: {env: DD_COLLECT_KUBERNETES_EVENTS}
  eventState: {env: DD_CLUSTER_AGENT_TOKEN_NAME, default: datadogtoken}
  admission: {env: DD_ADMISSION_CONTROLLER_ENABLED}
  validation: {env: DD_ADMISSION_CONTROLLER_VALIDATION_ENABLED}
  webhook: {env: DD_ADMISSION_CONTROLLER_WEBHOOK_NAME, default: datadog-webhook}
  orchestrator: {env: DD_ORCHESTRATOR_EXPLORER_ENABLED}
  externalMetrics: {env: DD_EXTERNAL_METRICS_PROVIDER_ENABLED}
  datadogMetrics: {env: DD_EXTERNAL_METRICS_PROVIDER_USE_DATADOGMETRIC_CRD}
operations:
- id: config-map-lock
  breaks: It never becomes the leader, so no cluster check runs and no cluster-wide data is sent.
  severity: error
  when: {is: {leaderElect: "true", lockKind: "configmap*"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${home}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lock}"], verbs: [get, update], namespace: "${home}"}

- include: leader-election
  breaks: It never becomes the leader, so no cluster check runs and no cluster-wide data is sent.
  with: {lease: "${lock}", namespace: "${home}"}
  when: {is: {leaderElect: "true"}, isNot: {lockKind: "configmap*"}}

- id: watch-cluster
  breaks: Node agents get no node or Service tags from it, and annotated Services get no cluster check.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes, services], verbs: [get, list, watch]}

- id: watch-endpoints
  breaks: It cannot tell which pods are behind a Service, so their data lacks the tag kube_service.
  severity: warning
  when: {isNot: {endpointSlices: "true"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch]}

- id: watch-endpoint-slices
  breaks: It cannot tell which pods are behind a Service, so their data lacks the tag kube_service.
  severity: warning
  when: {is: {endpointSlices: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}

- id: read-metadata
  breaks: Tags and checks that rest on pods or namespaces are missing.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [get, list, watch]}

- id: collect-events
  breaks: Kubernetes events do not reach Datadog, or are sent again after a restart.
  severity: warning
  feature: datadog.collectEvents
  when: {is: {collectEvents: "true"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${home}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${eventState}"], verbs: [get, update], namespace: "${home}"}

- id: register-webhook
  breaks: Its webhook is not registered or its certificate expires, so new pods get no tracing libraries or settings.
  severity: warning
  feature: clusterAgent.admissionController.enabled
  when: {is: {admission: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update], namespace: "${home}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [create]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, list, watch, update]}

- id: register-validating-webhook
  breaks: Its validating webhook is not registered.
  severity: warning
  feature: clusterAgent.admissionController.validation.enabled
  when: {is: {admission: "true", validation: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [create]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, list, watch, update]}

- id: read-owners
  breaks: New pods do not inherit the env, service and version tags of their workload.
  severity: warning
  feature: clusterAgent.admissionController.enabled
  when: {is: {admission: "true"}}
  rules:
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get]}

# The next two are on by default, but cluster check runners may do them under another account, and no variable says so.
- id: state-metrics
  breaks: The kubernetes_state metrics are missing, unless cluster check runners collect them.
  severity: info
  feature: datadog.kubeStateMetricsCore.enabled
  rules:
  - {apiGroups: [""], resources: [resourcequotas, replicationcontrollers, limitranges, persistentvolumeclaims, persistentvolumes], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, volumeattachments], verbs: [list, watch]}

- id: explore-resources
  breaks: These kinds are missing from Datadog's Kubernetes explorer, unless cluster check runners collect them.
  severity: info
  feature: datadog.orchestratorExplorer.enabled
  when: {is: {orchestrator: "true"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumes, serviceaccounts], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses, networkpolicies], verbs: [list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}

- include: authentication-config
  breaks: Its external metrics server does not start, so autoscalers get no Datadog metrics.
  severity: warning
  feature: clusterAgent.metricsProvider.enabled
  when: {is: {externalMetrics: "true"}}

- id: authorize-callers
  breaks: Its external metrics server turns every caller away, so autoscalers get no Datadog metrics.
  severity: warning
  feature: clusterAgent.metricsProvider.enabled
  when: {is: {externalMetrics: "true"}}
  permanent: Bind the built-in ClusterRole system:auth-delegator to the account
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: watch-autoscalers
  breaks: It does not learn which metrics the autoscalers ask for, so they get none.
  severity: warning
  feature: clusterAgent.metricsProvider.enabled
  when: {is: {externalMetrics: "true"}}
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}

- id: datadog-metrics
  breaks: DatadogMetrics get no value, so the autoscalers that use them do not scale.
  severity: warning
  feature: clusterAgent.metricsProvider.useDatadogMetrics
  when: {is: {externalMetrics: "true", datadogMetrics: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogmetrics], verbs: [list, watch]}
  - {apiGroups: [datadoghq.com], resources: [datadogmetrics], verbs: [create, delete], namespace: "${home}"}
  - {apiGroups: [datadoghq.com], resources: [datadogmetrics/status], verbs: [update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: datadog-agent
summary: Collects metrics, logs and traces on each node.
upstream:
  repository: DataDog/datadog-agent
  versions: ">=7.56.0 <7.82.0"
  checked: ["7.56.2", "7.69.3", "7.81.1"]
match:
  images: [datadoghq/agent, datadog/agent]
  # It also runs as a sidecar that only forwards an application's data.
  mayNotUseAPI: true
  accounts: [datadog, "*-datadog", datadog-agent, "*-datadog-agent", datadog-agent-scc]
settings:
  # Sidecars and cluster check runners are given no kubelet.
  kubelet: {env: DD_KUBERNETES_KUBELET_HOST, assumed: node}
  # Other tools name their accounts for Datadog too, so such a name with no agent behind it is asked for nothing.
  nameOnly: {assumed: "${account}"}
  podsFromServer: {env: DD_KUBELET_USE_API_SERVER}
  # The chart value datadog.kubelet.fineGrainedAuthorization shows only in the role.
  fineGrained: {granted: {apiGroup: "", resource: nodes/pods, anywhere: true}}
  clusterAgent: {env: DD_CLUSTER_AGENT_ENABLED}
  collectEvents: {env: DD_COLLECT_KUBERNETES_EVENTS}
operations:
- id: list-pods-on-kubelet
  breaks: The kubelet refuses it the list of pods, so container data lacks Kubernetes tags and no check is discovered.
  severity: error
  when: {is: {kubelet: "?*"}, isNot: {nameOnly: "*-datadog", fineGrained: "true", podsFromServer: "true"}}
  permanent: Set the chart value agents.rbac.create; with datadog.kubelet.fineGrainedAuthorization, the narrower nodes/pods serves in place of nodes/proxy
  rules:
  - {apiGroups: [""], resources: [nodes/proxy], verbs: [get]}

- id: list-pods-on-server
  breaks: It cannot list its node's pods, so container data lacks Kubernetes tags and no check is discovered.
  severity: error
  when: {is: {kubelet: "?*", podsFromServer: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}

- id: kubelet-metrics
  breaks: The kubelet check fails, so the kubernetes.* metrics of nodes and pods are missing.
  severity: error
  when: {is: {kubelet: "?*"}, isNot: {nameOnly: "*-datadog"}}
  rules:
  - {apiGroups: [""], resources: [nodes/metrics, nodes/stats], verbs: [get]}

- id: control-plane-metrics
  breaks: The API server's metrics are missing where an agent runs that check.
  severity: info
  feature: control plane monitoring
  when: {is: {kubelet: "?*"}, isNot: {nameOnly: "*-datadog"}}
  rules:
  - {nonResourceURLs: [/metrics], verbs: [get]}

- id: collect-events
  breaks: With no cluster agent to do it, Kubernetes events do not reach Datadog.
  severity: warning
  feature: datadog.collectEvents
  when: {is: {collectEvents: "true"}, isNot: {clusterAgent: "true"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
