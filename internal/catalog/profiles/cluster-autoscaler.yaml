apiVersion: rbacdoctor/v1
kind: Profile
name: cluster-autoscaler
summary: Adds nodes for pending pods and removes nodes that are not needed.
upstream:
  repository: kubernetes/autoscaler
  versions: ">=1.21.1 <1.37.0"
  checked: ["1.21.1", "1.22.0", "1.30.0", "1.30.1", "1.31.0", "1.32.0", "1.32.7", "1.33.0", "1.34.0", "1.34.2", "1.35.0", "1.36.1"]
match:
  images: [autoscaling/cluster-autoscaler, k8s.gcr.io/cluster-autoscaler]
  accounts: [cluster-autoscaler, "*-cluster-autoscaler"]
settings:
  # Without the flag it uses kube-system, wherever it runs.
  home: {flags: [--namespace], assumed: "${namespace}", default: kube-system}
  leaderElect: {flags: [--leader-elect], default: "true"}
  leaseName: {flags: [--leader-elect-resource-name], default: cluster-autoscaler}
  writeStatus: {flags: [--write-status-configmap], default: "true"}
  statusName: {flags: [--status-config-map-name], default: cluster-autoscaler-status}
  scaleDown: {flags: [--scale-down-enabled], default: "true"}
  expanders: {flags: [--expander]}
  provisioningRequests: {flags: [--enable-provisioning-requests], default: "false"}
  bufferController: {flags: [--capacity-buffer-controller-enabled], default: "false"}
  buffers: {flags: [--capacity-buffer-controller-enabled, --capacity-buffer-pod-injection-enabled], default: "false"}
  quotas: {flags: [--capacity-quotas-enabled], default: "false"}
  devices: {flags: [--enable-dynamic-resource-allocation]}
operations:
- include: leader-election
  with: {lease: "${leaseName}", namespace: "${home}"}
  when: {isNot: {leaderElect: "false"}}

- id: watch-nodes-and-pods
  breaks: It cannot see nodes and pods, so it never scales the cluster.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}

# From 1.33 it waits for every cache at start-up. Before, it goes on with an empty one.
- id: fill-caches
  breaks: It waits for its caches for ever, so its pod runs but it never scales the cluster.
  severity: error
  versions: ">=1.33.0"
  rules:
  - {apiGroups: [""], resources: [replicationcontrollers, namespaces, services, persistentvolumes, persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes, csidrivers, csistoragecapacities, volumeattachments], verbs: [list, watch]}

- id: watch-workloads
  breaks: It cannot see what controls or protects a pod, so it keeps nodes that could go or tries to drain the wrong ones.
  severity: warning
  versions: "<1.33.0"
  feature: scale-down
  rules:
  - {apiGroups: [""], resources: [replicationcontrollers], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}

- id: simulate-scheduling
  breaks: It logs errors and goes on scaling, but may misjudge where a pod with volumes or affinities fits.
  severity: warning
  versions: "<1.33.0"
  feature: pods with volumes or affinities
  rules:
  - {apiGroups: [""], resources: [services, persistentvolumes, persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch], versions: ">=1.22.0"}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes, csidrivers, csistoragecapacities], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch], versions: ">=1.32.0"}

# From 1.35 it asks for these whether or not the cluster serves them.
- id: simulate-devices
  breaks: It waits for its caches of dynamically allocated devices, so it never scales the cluster.
  severity: error
  versions: ">=1.35.0"
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [list, watch]}

- id: simulate-devices-by-flag
  breaks: It waits for its caches of dynamically allocated devices, so it never scales the cluster.
  severity: error
  versions: ">=1.33.0 <1.35.0"
  when: {is: {devices: "true"}}
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [list, watch]}

- id: see-devices
  breaks: It sees no dynamically allocated devices, so it adds no node for a pod that claims one.
  severity: warning
  versions: ">=1.32.0 <1.33.0"
  feature: --enable-dynamic-resource-allocation
  when: {is: {devices: "true"}}
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [list, watch]}

- id: drain-nodes
  breaks: It cannot taint a node, evict its pods or see that they are gone, so unneeded nodes stay.
  severity: error
  feature: scale-down
  when: {isNot: {scaleDown: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, update]}
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}

- id: write-status
  breaks: The ConfigMap that reports the health of its node groups is missing or stale.
  severity: warning
  feature: --write-status-configmap
  when: {isNot: {writeStatus: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${home}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${statusName}"], verbs: [get, update], namespace: "${home}"}

- id: remove-status
  breaks: The ConfigMap with its last status stays behind when it stops.
  severity: warning
  feature: --write-status-configmap
  when: {isNot: {writeStatus: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${statusName}"], verbs: [delete], namespace: "${home}"}

- id: read-priorities
  breaks: It cannot read the priorities of node groups, so it ignores them when it adds nodes.
  severity: warning
  feature: --expander=priority
  when: {is: {expanders: priority}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${home}"}

- id: watch-provisioning-requests
  breaks: It waits for its caches of ProvisioningRequests and their templates, so it never scales the cluster.
  severity: error
  versions: ">=1.30.1"
  when: {is: {provisioningRequests: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests], verbs: [list, watch]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [list, watch]}

- id: provisioning-requests
  breaks: It cannot answer ProvisioningRequests, so whatever waits for one keeps waiting.
  severity: warning
  versions: ">=1.30.1"
  feature: --enable-provisioning-requests
  when: {is: {provisioningRequests: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests/status], verbs: [update]}

- id: remove-provisioning-requests
  breaks: Old ProvisioningRequests stay behind.
  severity: warning
  versions: ">=1.32.0"
  feature: --enable-provisioning-requests
  when: {is: {provisioningRequests: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests], verbs: [delete]}

- id: watch-capacity-buffers
  breaks: It waits for its caches of CapacityBuffers and what they refer to, so it never scales the cluster.
  severity: error
  versions: ">=1.34.0"
  when: {is: {buffers: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers], verbs: [list, watch]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [list, watch]}
  - {apiGroups: [""], resources: [resourcequotas], verbs: [list, watch], versions: ">=1.35.0"}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}

- id: capacity-buffers
  breaks: It cannot turn CapacityBuffers into spare capacity.
  severity: warning
  versions: ">=1.34.0"
  feature: --capacity-buffer-controller-enabled
  when: {is: {bufferController: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers/status], verbs: [update]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, create, update]}

- id: capacity-quotas
  breaks: It cannot read CapacityQuotas or report how much of each is used.
  severity: warning
  versions: ">=1.36.0"
  feature: --capacity-quotas-enabled
  when: {is: {quotas: "true"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacityquotas], verbs: [list, watch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacityquotas/status], verbs: [patch]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [create, patch]}
  - {apiGroups: [""], resources: [pods/status], verbs: [update]}
  - {apiGroups: [""], resources: [namespaces, services, replicationcontrollers, persistentvolumeclaims, persistentvolumes], verbs: [get]}
  - {apiGroups: [""], resources: [endpoints], resourceNames: [cluster-autoscaler], verbs: [get, update]}
  - {apiGroups: [apps], resources: [daemonsets, replicasets, statefulsets], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, patch]}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes, csidrivers, csistoragecapacities], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get], versions: ">=1.33.0"}
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [get], versions: ">=1.35.0"}
