apiVersion: rbacdoctor/v1
kind: Profile
name: cluster-autoscaler
summary: Adds nodes for pending pods and removes nodes that are not needed.
upstream:
  repository: kubernetes/autoscaler
  versions: ">=1.21.1 <1.36.0"
  checked: ["1.21.1", "1.32.0", "1.33.0", "1.34.2", "1.35.0"]
match:
  images: [autoscaling/cluster-autoscaler]
  accounts: [cluster-autoscaler, "*-cluster-autoscaler"]
settings:
  # Without the flag it uses kube-system, wherever it runs.
  home: {flags: [--namespace], assumed: "${namespace}", default: kube-system}
  leaderElect: {flags: [--leader-elect], default: "true"}
  leaseName: {flags: [--leader-elect-resource-name], default: cluster-autoscaler}
  writeStatus: {flags: [--write-status-configmap], default: "true"}
  statusName: {flags: [--status-config-map-name], default: cluster-autoscaler-status}
  scaleDown: {flags: [--scale-down-enabled], default: "true"}
  expanders: {flags: [--expander], default: least-waste}
  provisioningRequests: {flags: [--enable-provisioning-requests], default: "false"}
  bufferController: {flags: [--capacity-buffer-controller-enabled], default: "false"}
operations:
- include: leader-election
  with: {lease: "${leaseName}", namespace: "${home}"}
  when: {isNot: {leaderElect: "false"}}

- id: watch-workloads
  breaks: It cannot see nodes, pods and what controls them, so it never scales the cluster.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods, replicationcontrollers], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}

- id: simulate-scheduling
  breaks: Its copy of the scheduler never gets its data, so it cannot tell where a pod would fit.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces, services, persistentvolumes, persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes, csidrivers, csistoragecapacities], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch], versions: ">=1.33.0"}

- id: simulate-devices
  breaks: It waits for its caches of dynamically allocated devices, so it never scales the cluster.
  severity: error
  versions: ">=1.35.0"
  when: {served: [resource.k8s.io]}
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [get, list, watch]}

- id: drain-nodes
  breaks: It cannot taint a node or evict its pods, so unneeded nodes are never removed.
  severity: error
  feature: scale-down
  when: {isNot: {scaleDown: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [update]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}

- id: write-status
  breaks: The ConfigMap that reports the health of its node groups is missing or stale.
  severity: warning
  feature: --write-status-configmap
  when: {isNot: {writeStatus: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${home}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${statusName}"], verbs: [get, update, delete], namespace: "${home}"}

- id: read-priorities
  breaks: It cannot read the priorities of node groups, so it ignores them when it adds nodes.
  severity: warning
  feature: --expander=priority
  when: {is: {expanders: priority}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${home}"}

- id: provisioning-requests
  breaks: It cannot read or answer ProvisioningRequests, so no capacity is reserved for them.
  severity: warning
  feature: --enable-provisioning-requests
  when: {is: {provisioningRequests: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests/status], verbs: [update]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch]}

- id: capacity-buffers
  breaks: It cannot turn CapacityBuffers into spare capacity.
  severity: warning
  feature: --capacity-buffer-controller-enabled
  when: {is: {bufferController: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers/status], verbs: [update]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch, create, update]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [create, patch]}
  - {apiGroups: [""], resources: [pods/status], verbs: [update]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [patch]}
  - {apiGroups: [""], resources: [namespaces, pods, services, replicationcontrollers, persistentvolumeclaims, persistentvolumes], verbs: [get]}
  - {apiGroups: [""], resources: [endpoints], resourceNames: [cluster-autoscaler], verbs: [get, update]}
  - {apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [get]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests, capacityquotas/status], verbs: [update, patch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests/status], verbs: [get, list, watch, patch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacityquotas], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers/status], verbs: [patch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, patch]}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes, csidrivers, csistoragecapacities], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get], versions: ">=1.33.0"}
