apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-operator
summary: Runs Prometheus, Alertmanager and Thanos Ruler, and writes their configuration.
upstream:
  repository: prometheus-operator/prometheus-operator
  versions: ">=0.57.0 <0.94.0"
  checked: ["0.57.0", "0.62.0", "0.63.0", "0.64.0", "0.64.1", "0.65.0", "0.68.0", "0.69.0", "0.70.0", "0.71.0", "0.72.0", "0.73.0", "0.74.0", "0.75.0",
    "0.75.2", "0.76.0", "0.76.2", "0.77.0", "0.83.0", "0.84.0", "0.84.1", "0.85.0", "0.86.0", "0.86.1", "0.86.2", "0.87.0", "0.88.1", "0.89.0",
    "0.90.0", "0.90.1", "0.91.0", "0.92.0", "0.93.0"]
match:
  images: [prometheus-operator/prometheus-operator, coreos/prometheus-operator, bitnami/prometheus-operator, bitnamilegacy/prometheus-operator]
  accounts: [prometheus-operator, "*-prometheus-operator", "*kube-prometheus-stack-operator"]
settings:
  watched: {flags: [--namespaces]}
  # Each of these lists falls back on --namespaces. With both flags given, both lists are checked.
  prometheusIn: {flags: [--prometheus-instance-namespaces, --namespaces]}
  alertmanagerIn: {flags: [--alertmanager-instance-namespaces, --namespaces]}
  alertmanagerConfigIn: {flags: [--alertmanager-config-namespaces, --namespaces]}
  rulerIn: {flags: [--thanos-ruler-instance-namespaces, --namespaces]}
  kubeletNamespace: {flags: [--kubelet-service], pattern: "^([^/]+)/", assumed: [kube-system]}
  kubeletEndpoints: {flags: [--kubelet-endpoints]}
  kubeletSlices: {flags: [--kubelet-endpointslice]}
  repair: {flags: [--repair-policy-for-statefulsets]}
  gates: {flags: [--feature-gates]}
  watchReferences: {flags: [--watch-referenced-objects-in-all-namespaces]}
operations:
- id: watch-namespaces
  breaks: It cannot resolve namespace selectors, and exits at start-up.
  severity: error
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: read-listed-namespaces
  breaks: It cannot read the namespaces that it was told to watch, so it selects no monitor or rule in them.
  severity: error
  when: {is: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${watched}"], verbs: [get]}
- id: watch-monitors
  breaks: Its caches of monitors and rules never fill, so Prometheus gets no scrape targets or alerting rules.
  severity: error
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors, podmonitors, probes, prometheusrules], verbs: [list, watch], namespace: "${watched}"}
- id: watch-scrape-configs
  breaks: It logs one warning at start-up and then ignores every ScrapeConfig.
  severity: warning
  versions: ">=0.65.0"
  feature: ScrapeConfig
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [scrapeconfigs], verbs: [get, list, watch], namespace: "${watched}"}
- id: read-credentials
  breaks: A monitor that refers to a Secret or ConfigMap for TLS or authentication is left out of the configuration.
  severity: warning
  feature: monitors with credentials
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [get], namespace: "${watched}"}
- id: watch-credentials
  breaks: Its caches of Secrets and ConfigMaps never fill, so no Prometheus is reconciled.
  severity: error
  versions: ">=0.85.0"
  when: {is: {watchReferences: "true", watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [list, watch], namespace: "${watched}"}
# From 0.73 it reviews its own get, list, watch and status update for each kind at start-up, and skips the controller on a denial.
# It tries to delete a surplus Secret of TLS assets in every pass, and gives up the pass if that is denied.
- id: run-prometheus
  breaks: Prometheus resources get no StatefulSet or configuration, or keep stale ones.
  severity: error
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [prometheuses], verbs: [get, list, watch], namespace: "${prometheusIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheuses/status], verbs: [update], namespace: "${prometheusIn}", versions: ">=0.73.0"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update], namespace: "${prometheusIn}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, delete], namespace: "${prometheusIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create], namespace: "${prometheusIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${prometheusIn}", versions: "<0.89.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [update], namespace: "${prometheusIn}", versions: ">=0.89.0"}
  - {apiGroups: [""], resources: [services], verbs: [get, create, update], namespace: "${prometheusIn}"}
  owns:
  - {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, resource: prometheuses, namespace: "${prometheusIn}", children: [apps/statefulsets, secrets, configmaps]}
- id: share-service
  breaks: Where owner references are enforced, a second Prometheus in a namespace cannot join the shared Service.
  severity: warning
  feature: several Prometheus resources in one namespace
  owns:
  - {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, resource: prometheuses, namespace: "${prometheusIn}", children: [services], adopts: true, nonBlocking: true}
- id: retain-shards
  breaks: It cannot mark the StatefulSet of a surplus shard, so scaling down with a retention policy fails.
  severity: warning
  versions: ">=0.92.0"
  feature: feature gate PrometheusShardRetentionPolicy
  when: {isNot: {gates: "PrometheusShardRetentionPolicy=false"}}
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [patch], namespace: "${prometheusIn}"}
- id: retain-shards-by-gate
  breaks: It cannot mark the StatefulSet of a surplus shard, so scaling down with a retention policy fails.
  severity: warning
  versions: ">=0.91.0 <0.92.0"
  feature: feature gate PrometheusShardRetentionPolicy
  when: {is: {gates: "PrometheusShardRetentionPolicy=true"}}
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [patch], namespace: "${prometheusIn}"}
- id: run-agents
  breaks: PrometheusAgent resources are ignored, or their status goes stale.
  severity: warning
  versions: ">=0.64.0"
  feature: PrometheusAgent
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusagents], verbs: [get, list, watch], namespace: "${prometheusIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusagents/status], verbs: [update], namespace: "${prometheusIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusagents/status], verbs: [patch], namespace: "${prometheusIn}", versions: ">=0.69.0"}
  owns:
  - {apiVersion: monitoring.coreos.com/v1alpha1, kind: PrometheusAgent, resource: prometheusagents, namespace: "${prometheusIn}", children: [apps/statefulsets, secrets]}
- id: run-agent-daemon-sets
  breaks: With agents as DaemonSets turned on, it checks for these rights and exits at start-up.
  severity: error
  versions: ">=0.76.0"
  when: {is: {gates: "PrometheusAgentDaemonSet=true"}}
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, create, update, delete], namespace: "${prometheusIn}"}
- id: run-alertmanager
  breaks: Alertmanager resources get no StatefulSet or configuration, so alerts reach nobody.
  severity: error
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [alertmanagers], verbs: [get, list, watch], namespace: "${alertmanagerIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [alertmanagers/status], verbs: [update], namespace: "${alertmanagerIn}", versions: ">=0.73.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [alertmanagerconfigs], verbs: [get, list, watch], namespace: "${alertmanagerConfigIn}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${alertmanagerConfigIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${alertmanagerConfigIn}", versions: ">=0.85.0"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update], namespace: "${alertmanagerIn}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update, delete], namespace: "${alertmanagerIn}"}
  - {apiGroups: [""], resources: [services], verbs: [get, create, update], namespace: "${alertmanagerIn}"}
  owns:
  - {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, resource: alertmanagers, namespace: "${alertmanagerIn}", children: [apps/statefulsets, secrets]}
- id: run-thanos-ruler
  breaks: ThanosRuler resources get no StatefulSet or rule files.
  severity: warning
  feature: ThanosRuler
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [thanosrulers], verbs: [get, list, watch], namespace: "${rulerIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [thanosrulers/status], verbs: [update], namespace: "${rulerIn}", versions: ">=0.73.0"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update], namespace: "${rulerIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create], namespace: "${rulerIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${rulerIn}", versions: "<0.89.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [update], namespace: "${rulerIn}", versions: ">=0.89.0"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update, delete], namespace: "${rulerIn}", versions: ">=0.75.0"}
  - {apiGroups: [""], resources: [services], verbs: [get, create, update], namespace: "${rulerIn}"}
  owns:
  - {apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler, resource: thanosrulers, namespace: "${rulerIn}", children: [apps/statefulsets, secrets, configmaps]}
- id: report-status
  breaks: Prometheus, Alertmanager and ThanosRuler resources show no status or a stale one, though their pods run.
  severity: warning
  feature: status
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [prometheuses/status], verbs: [update], namespace: "${prometheusIn}", versions: "<0.69.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheuses/status], verbs: [patch], namespace: "${prometheusIn}", versions: ">=0.69.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [alertmanagers/status], verbs: [update], namespace: "${alertmanagerIn}", versions: ">=0.63.0 <0.69.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [alertmanagers/status], verbs: [patch], namespace: "${alertmanagerIn}", versions: ">=0.69.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [thanosrulers/status], verbs: [update], namespace: "${rulerIn}", versions: ">=0.65.0 <0.69.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [thanosrulers/status], verbs: [patch], namespace: "${rulerIn}", versions: ">=0.69.0"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${prometheusIn}"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${alertmanagerIn}", versions: ">=0.63.0"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${rulerIn}", versions: ">=0.65.0"}
- id: remove-stateful-sets
  breaks: Surplus shards keep running, and a change that needs a new StatefulSet, such as of storage, is never applied.
  severity: warning
  feature: fewer shards and changes to immutable fields
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${prometheusIn}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${alertmanagerIn}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${rulerIn}"}
- id: remove-rule-files
  breaks: Once the rules fit in fewer ConfigMaps, the surplus ones stay behind and reconciling fails.
  severity: warning
  versions: ">=0.89.0"
  feature: rules that fill several ConfigMaps
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${prometheusIn}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${rulerIn}"}
- id: kubelet-service
  breaks: The Service that lists the kubelets is not kept, so kubelet and container metrics are not scraped.
  severity: warning
  feature: --kubelet-service
  when: {is: {kubeletNamespace: "?*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
  - {apiGroups: [""], resources: [services], verbs: [get, create, update], namespace: "${kubeletNamespace}"}
- id: kubelet-endpoints
  breaks: The kubelet Endpoints go stale, so new nodes are not scraped.
  severity: warning
  feature: --kubelet-endpoints
  when: {is: {kubeletNamespace: "?*"}, isNot: {kubeletEndpoints: "false"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, create, update], namespace: "${kubeletNamespace}"}
- id: kubelet-endpoint-slices
  breaks: It writes no EndpointSlices for the kubelets, so a Prometheus that discovers by them scrapes no node.
  severity: warning
  versions: ">=0.77.0"
  feature: --kubelet-endpointslice
  when: {is: {kubeletNamespace: "?*", kubeletSlices: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, create, update, delete], namespace: "${kubeletNamespace}"}
  owns:
  - {apiVersion: v1, kind: Service, resource: services, namespace: "${kubeletNamespace}", children: [discovery.k8s.io/endpointslices]}
# It wants the next two cluster-wide or does without, which is normal for an install limited to some namespaces.
- id: record-events
  breaks: It records no events, so a monitor or rule that it rejects shows only in its log.
  severity: warning
  versions: ">=0.71.0"
  feature: Kubernetes events
  when: {isNot: {watched: "?*"}}
  rules:
  # 0.86.0 and 0.86.1 review their right to the first group, and write to the second.
  - {apiGroups: [""], resources: [events], verbs: [create, patch], versions: "<0.86.2"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], versions: ">=0.86.0"}
- id: check-storage-classes
  breaks: It stops checking that a storage class exists, so a typo shows only as a pending volume claim.
  severity: warning
  versions: ">=0.69.0"
  feature: storage class validation
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}
- id: configuration-status
  breaks: With status for configuration resources turned on, it exits at start-up or cannot set its finalizer.
  severity: error
  versions: ">=0.84.0"
  when: {is: {gates: "StatusForConfigurationResources=true"}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors/status, podmonitors/status, probes/status, prometheusrules/status], verbs: [update], namespace: "${watched}", versions: ">=0.87.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheuses], verbs: [patch], namespace: "${prometheusIn}"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusagents], verbs: [patch], namespace: "${prometheusIn}", versions: ">=0.86.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [thanosrulers], verbs: [patch], namespace: "${rulerIn}", versions: ">=0.87.0"}
- id: repair-by-deletion
  breaks: It cannot delete a pod that blocks a StatefulSet's rollout, so the rollout stays stuck.
  severity: warning
  versions: ">=0.90.0"
  feature: --repair-policy-for-statefulsets=delete
  when: {is: {repair: delete}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${prometheusIn}"}
- id: repair-by-eviction
  breaks: It cannot evict a pod that blocks a StatefulSet's rollout, so the rollout stays stuck.
  severity: warning
  versions: ">=0.90.0"
  feature: --repair-policy-for-statefulsets=evict
  when: {is: {repair: evict}}
  rules:
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create], namespace: "${prometheusIn}"}
- id: spare-rights
  breaks: The upstream role grants these too, but no default feature is known to use them.
  severity: info
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors/status], verbs: [update], versions: ">=0.84.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [podmonitors/status, probes/status, scrapeconfigs/status], verbs: [update], versions: ">=0.86.0"}
  - {apiGroups: [monitoring.coreos.com], resources: [prometheusrules/status], verbs: [update], versions: ">=0.87.0"}
  - {apiGroups: [""], resources: [pods, services, endpoints], verbs: [delete]}
  - {apiGroups: [""], resources: [nodes], verbs: [watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-operator-admission
summary: Two install Jobs of kube-prometheus-stack that make the certificate of the operator's admission webhooks.
upstream:
  repository: prometheus-community/helm-charts
transient: true
# Other charts use this image too. The chart cuts its full name at 26 characters.
match:
  images: [kube-webhook-certgen]
  labels: {app.kubernetes.io/component: prometheus-operator-webhook}
  accounts: ["*kube-prom*-admission"]
settings:
  secret: {flags: [--secret-name]}
  secretNamespace: {flags: [--namespace], default: ["${namespace}"]}
  webhook:
    flags: [--webhook-name]
    granted: {apiGroup: admissionregistration.k8s.io, resource: validatingwebhookconfigurations, like: "*"}
  mode: {flags: [--patch-mode], default: update}
operations:
- include: create-certificate
  with: {secret: "${secret}", namespace: "${secretNamespace}"}
  breaks: The webhooks' certificate is never stored, so the install stops at its first hook.
- id: publish-ca
  breaks: The webhooks get no CA bundle, so the install fails at its last hook and PrometheusRules are not validated.
  severity: error
  when: {isNot: {mode: patch}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, update]}
- id: apply-ca
  breaks: The webhooks get no CA bundle, so the install fails at its last hook and PrometheusRules are not validated.
  severity: error
  when: {is: {mode: patch}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-operator-webhook
summary: Validates and converts the operator's resources, where it runs apart from the operator.
upstream:
  repository: prometheus-operator/prometheus-operator
needsNothing: true
match:
  images: [prometheus-operator/admission-webhook]
  accounts: [prometheus-operator-admission-webhook, "*kube-prom*-operator-webhook"]
