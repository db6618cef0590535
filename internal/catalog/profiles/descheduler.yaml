apiVersion: rbacdoctor/v1
kind: Profile
name: descheduler
summary: Evicts pods that would be better placed on another node.
upstream:
  repository: kubernetes-sigs/descheduler
  versions: ">=0.30.0 <0.37.0"
  checked: ["0.30.1", "0.31.0", "0.32.0", "0.33.0", "0.34.0", "0.35.0", "0.36.0"]
match:
  images: [descheduler/descheduler]
  accounts: [descheduler, "*-descheduler", descheduler-sa]
settings:
  leaderElect: {flags: [--leader-elect]}
  leaseName: {flags: [--leader-elect-resource-name], default: [descheduler]}
  leaseNamespace: {flags: [--leader-elect-resource-namespace], default: [kube-system]}
  dryRun: {flags: [--dry-run]}
operations:
- include: leader-election
  with: {lease: "${leaseName}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}, isNot: {dryRun: "true"}}
- id: watch-cluster
  breaks: It waits for its caches forever, so no pod is evicted.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, nodes], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch], versions: "<0.35.0"}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch], versions: "<0.35.0"}
- id: watch-budgets
  breaks: It waits for its caches forever, so no pod is evicted.
  severity: error
  versions: ">=0.32.0 <0.35.0"
  permanent: Use chart 0.32.2 or later, which grants it
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
- id: watch-claims
  breaks: It waits for its caches forever, so no pod is evicted.
  severity: error
  versions: ">=0.35.0"
  permanent: Use chart 0.35.1 or later, which grants it
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch]}
- id: copy-cluster
  breaks: A dry run waits for its copy of the cluster forever.
  severity: error
  versions: ">=0.35.0"
  when: {is: {dryRun: "true"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
- id: evict-pods
  breaks: Every eviction is refused, so no pod is moved.
  severity: error
  when: {isNot: {dryRun: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
- include: events
  when: {isNot: {dryRun: "true"}}
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create]}
- id: filter-pods
  breaks: A policy that selects pods by namespace labels, disruption budgets or a named priority class does not work.
  severity: info
  feature: options of DefaultEvictor
  rules:
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch], versions: ">=0.35.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch], versions: ">=0.35.0"}
