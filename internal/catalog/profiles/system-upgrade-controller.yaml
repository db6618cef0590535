apiVersion: rbacdoctor/v1
kind: Profile
name: system-upgrade-controller
summary: Upgrades nodes by running a privileged Job on each one that a Plan selects.
upstream:
  repository: rancher/system-upgrade-controller
  versions: ">=0.13.4 <0.21.0"
  checked: ["0.13.4", "0.14.2", "0.15.0", "0.15.2", "0.15.3", "0.16.0", "0.20.1"]
match:
  images: [rancher/system-upgrade-controller]
  accounts: [system-upgrade, system-upgrade-controller]
settings:
  watched: {flags: [--namespace], env: SYSTEM_UPGRADE_CONTROLLER_NAMESPACE, default: "${namespace}"}
  lease: {flags: [--name], env: SYSTEM_UPGRADE_CONTROLLER_NAME, default: system-upgrade-controller}
  leaderElect: {flags: [--leader-elect], env: SYSTEM_UPGRADE_CONTROLLER_LEADER_ELECT, assumed: "true"}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${watched}"}
  versions: ">=0.15.0"
  when: {is: {leaderElect: "true"}}
- id: identify-cluster
  breaks: It cannot read the cluster's ID from kube-system, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get]}
# Older releases skip the CRD when they may not list it.
- id: refresh-crd
  breaks: It cannot refresh the CRD of Plans, so it exits at start-up.
  severity: error
  versions: ">=0.15.3"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [plans.upgrade.cattle.io], verbs: [update]}
- id: create-crd
  breaks: If the CRD of Plans is absent, it cannot create it and exits at start-up.
  severity: warning
  versions: ">=0.15.3"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [plans.upgrade.cattle.io], verbs: [get]}
- id: watch-plans
  breaks: Its caches never fill, so no node is upgraded.
  severity: error
  rules:
  - {apiGroups: [upgrade.cattle.io], resources: [plans], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
- id: upgrade-nodes
  breaks: It cannot start an upgrade Job or mark a node as done, so Plans never complete.
  severity: error
  rules:
  - {apiGroups: [upgrade.cattle.io], resources: [plans/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [create, patch], namespace: "${watched}"}
  # It looks for a Plan's earlier Jobs in every namespace.
  - {apiGroups: [batch], resources: [jobs], verbs: [list]}
  - {apiGroups: [""], resources: [nodes], verbs: [update]}
- id: admit-jobs
  breaks: The privileged pods of upgrade Jobs are refused, so no node is upgraded.
  severity: error
  permanent: Label its namespace pod-security.kubernetes.io/enforce=privileged, as upstream's manifest does
  runsPods:
  # Each Plan names the account, and upstream's examples name the controller's own.
  - name: apply-plan
    namespace: "${watched}"
    controller: Job
    spec:
      serviceAccountName: "${account}"
      hostIPC: true
      hostPID: true
      hostNetwork: true
      volumes: [{name: host-root, hostPath: {path: /}}]
      containers: [{name: upgrade, securityContext: {privileged: true, capabilities: {add: [CAP_SYS_BOOT]}}}]
- id: clean-up
  breaks: Finished and outdated Jobs stay behind, and a failed one is not run again.
  severity: warning
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [delete], namespace: "${watched}"}
- id: drain-nodes
  breaks: A Job that runs as this account cannot cordon or drain its node, so the upgrade does not begin.
  severity: info
  feature: cordon and drain in a Plan
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get]}
- include: events
  versions: ">=0.15.0"
