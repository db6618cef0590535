apiVersion: rbacdoctor/v1
kind: Profile
name: vpa-recommender
summary: Works out the requests that the pods of each VerticalPodAutoscaler should have.
upstream:
  repository: kubernetes/autoscaler
  versions: ">=1.2.0 <1.8.0"
  checked: ["1.2.1", "1.2.2", "1.3.0", "1.4.1", "1.4.2", "1.5.0", "1.5.1", "1.6.0", "1.7.1"]
match:
  images: [autoscaling/vpa-recommender]
  accounts: [vpa-recommender, "*-vpa-recommender", "*vertical-pod-autoscaler-recommender"]
settings:
  watched: {flags: [--vpa-object-namespace]}
  leaderElect: {flags: [--leader-elect]}
  leaseName: {flags: [--leader-elect-resource-name], default: [vpa-recommender-lease]}
  leaseNamespace: {flags: [--leader-elect-resource-namespace], default: [kube-system]}
  oldLeaseName: {flags: [--leader-elect-resource-name], default: [vpa-recommender]}
  storage: {flags: [--storage]}
  externalMetrics: {flags: [--use-external-metrics]}
operations:
- include: leader-election
  with: {lease: "${leaseName}", namespace: "${leaseNamespace}"}
  versions: ">=1.3.0"
  when: {is: {leaderElect: "true"}}
- include: leader-election
  id: leader-election-before-1-3
  with: {lease: "${oldLeaseName}", namespace: "${leaseNamespace}"}
  versions: "<1.3.0"
  when: {is: {leaderElect: "true"}}
- id: watch-targets
  breaks: Its caches never fill, so nothing gets a recommendation.
  severity: error
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [replicationcontrollers, pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], namespace: "${watched}"}
- id: read-usage
  breaks: It cannot read the pods' usage, so recommendations do not follow it.
  severity: error
  when: {isNot: {externalMetrics: "true"}}
  rules:
  - {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [list], namespace: "${watched}"}
- id: recommend
  breaks: It cannot record a recommendation, so VerticalPodAutoscalers show none.
  severity: error
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers/status], verbs: [patch], namespace: "${watched}"}
- id: watch-checkpoints
  breaks: It waits for its cache of checkpoints forever, so nothing gets a recommendation.
  severity: error
  versions: ">=1.5.0"
  when: {isNot: {storage: prometheus}}
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalercheckpoints], verbs: [list, watch], namespace: "${watched}"}
- id: keep-checkpoints
  breaks: Usage history is lost at each restart.
  severity: warning
  feature: checkpoints
  when: {isNot: {storage: prometheus}}
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalercheckpoints], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalercheckpoints], verbs: [list], namespace: "${watched}", versions: "<1.5.0"}
- id: clean-up-checkpoints
  breaks: The checkpoints of deleted VerticalPodAutoscalers stay behind.
  severity: warning
  feature: checkpoints
  when: {isNot: {storage: prometheus}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalercheckpoints], verbs: [delete], namespace: "${watched}"}
- id: watch-evictions
  breaks: It misses evictions for lack of memory, so it does not raise recommendations after them.
  severity: warning
  feature: out-of-memory tracking
  rules:
  - {apiGroups: [""], resources: [events], verbs: [watch], namespace: "${watched}"}
# Upstream grants */scale in every group. Built-in workloads come from the caches, so only custom kinds need it.
- id: read-rollout-scale
  breaks: A VerticalPodAutoscaler whose target is an Argo Rollout matches no pod.
  severity: warning
  sample: true
  feature: Rollouts as targets
  when: {served: [argoproj.io/rollouts]}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts/scale], verbs: [get], namespace: "${watched}"}
- id: read-custom-scale
  breaks: A VerticalPodAutoscaler whose target is a custom kind matches no pod.
  severity: info
  sample: true
  feature: custom resources as targets
  rules:
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [get], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: vpa-updater
summary: Evicts or resizes pods whose requests are far from their recommendation.
upstream:
  repository: kubernetes/autoscaler
  versions: ">=1.2.0 <1.8.0"
  checked: ["1.2.1", "1.2.2", "1.3.0", "1.4.1", "1.4.2", "1.5.0", "1.5.1", "1.6.0", "1.7.1"]
match:
  images: [autoscaling/vpa-updater]
  accounts: [vpa-updater, "*-vpa-updater", "*vertical-pod-autoscaler-updater"]
settings:
  watched: {flags: [--vpa-object-namespace]}
  leaderElect: {flags: [--leader-elect]}
  leaseName: {flags: [--leader-elect-resource-name], default: [vpa-updater]}
  leaseNamespace: {flags: [--leader-elect-resource-namespace], default: [kube-system]}
  checkStatus: {flags: [--use-admission-controller-status]}
  statusNamespace: {env: NAMESPACE, pattern: "(.+)", assumed: ["${namespace}"], default: [kube-system]}
operations:
- include: leader-election
  with: {lease: "${leaseName}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}
- id: watch-targets
  breaks: Its caches never fill, so no pod is updated.
  severity: error
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [replicationcontrollers, limitranges], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [""], resources: [replicationcontrollers, limitranges], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
- id: check-admission-controller
  breaks: It cannot tell that the admission controller is alive, so it evicts nothing.
  severity: error
  when: {isNot: {checkStatus: "false"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [vpa-admission-controller], verbs: [get], namespace: "${statusNamespace}"}
- id: evict-pods
  breaks: Every eviction is refused, so running pods keep their old requests.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create], namespace: "${watched}"}
- id: resize-pods
  breaks: Pods are not resized in place.
  severity: info
  versions: ">=1.4.0"
  feature: in-place update modes
  rules:
  - {apiGroups: [""], resources: [pods, pods/resize], verbs: [patch], namespace: "${watched}"}
- include: events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${watched}"}
# Upstream grants */scale in every group. Built-in workloads come from the caches, so only custom kinds need it.
- id: read-rollout-scale
  breaks: A VerticalPodAutoscaler whose target is an Argo Rollout matches no pod.
  severity: warning
  sample: true
  feature: Rollouts as targets
  when: {served: [argoproj.io/rollouts]}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts/scale], verbs: [get], namespace: "${watched}"}
- id: read-custom-scale
  breaks: A VerticalPodAutoscaler whose target is a custom kind matches no pod.
  severity: info
  sample: true
  feature: custom resources as targets
  rules:
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [get], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: vpa-admission-controller
summary: Sets the recommended requests on new pods.
upstream:
  repository: kubernetes/autoscaler
  versions: ">=1.2.0 <1.8.0"
  checked: ["1.2.1", "1.2.2", "1.3.0", "1.4.1", "1.4.2", "1.5.0", "1.5.1", "1.6.0", "1.7.1"]
match:
  images: [autoscaling/vpa-admission-controller]
  accounts: [vpa-admission-controller, "*-vpa-admission-controller", "*vertical-pod-autoscaler-admission-controller"]
settings:
  watched: {flags: [--vpa-object-namespace]}
  register: {flags: [--register-webhook]}
  statusNamespace: {env: NAMESPACE, pattern: "(.+)", assumed: ["${namespace}"], default: [kube-system]}
operations:
- id: watch-targets
  breaks: Its caches never fill, so new pods do not get their recommended requests.
  severity: error
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [replicationcontrollers, limitranges], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], versions: "<1.6.0"}
  - {apiGroups: [""], resources: [replicationcontrollers, limitranges], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], namespace: "${watched}", versions: ">=1.6.0"}
- id: register-webhook
  breaks: It cannot register its webhook, and exits.
  severity: error
  when: {isNot: {register: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [create]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [vpa-webhook-config], verbs: [get, delete]}
- id: report-status
  breaks: It cannot show that it is alive, so the updater evicts nothing.
  severity: warning
  feature: the updater's check of its status
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${statusNamespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [vpa-admission-controller], verbs: [get, update], namespace: "${statusNamespace}"}
# Upstream grants */scale in every group. Built-in workloads come from the caches, so only custom kinds need it.
- id: read-rollout-scale
  breaks: A VerticalPodAutoscaler whose target is an Argo Rollout matches no pod.
  severity: warning
  sample: true
  feature: Rollouts as targets
  when: {served: [argoproj.io/rollouts]}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts/scale], verbs: [get], namespace: "${watched}"}
- id: read-custom-scale
  breaks: A VerticalPodAutoscaler whose target is a custom kind matches no pod.
  severity: info
  sample: true
  feature: custom resources as targets
  rules:
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [get], namespace: "${watched}"}
