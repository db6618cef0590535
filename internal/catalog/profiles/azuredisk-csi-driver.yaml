apiVersion: rbacdoctor/v1
kind: Profile
name: azuredisk-csi-driver
summary: Creates, attaches and resizes Azure managed disks.
upstream:
  repository: kubernetes-sigs/azuredisk-csi-driver
usualSidecars: [csi-provisioner, csi-attacher, csi-resizer]
match:
  images: [azuredisk-csi]
  labels: {app: csi-azuredisk-controller}
  accounts: [csi-azuredisk-controller-sa, "*-csi-azuredisk-controller-sa"]
settings:
  secret: {flags: [--cloud-config-secret-name], default: azure-cloud-provider}
  secretNamespace: {flags: [--cloud-config-secret-namespace], pattern: "(.+)", default: kube-system}
# The sidecars' profiles have the rest. They cannot know that this driver's capabilities make the first two vital.
operations:
- id: watch-topology
  breaks: The driver has zones and an attach step, so the provisioner waits for these caches and new claims stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes, volumeattachments], verbs: [list, watch]}
- id: attach-volumes
  breaks: The attacher cannot set its finalizers, so no volume is attached and pods stay in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [patch]}
- id: read-cloud-config
  breaks: It falls back to the file azure.json on its node, and has no Azure credentials if there is none.
  severity: warning
  when: {is: {secret: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${secretNamespace}"}
- id: read-nodes
  breaks: It cannot look up a node's machine size, so it may try to attach more disks than the node takes.
  severity: info
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: azuredisk-csi-node
summary: Mounts Azure managed disks on each node.
upstream:
  repository: kubernetes-sigs/azuredisk-csi-driver
match:
  images: [azuredisk-csi]
  labels: {app: csi-azuredisk-node}
  accounts: [csi-azuredisk-node-sa, "*-csi-azuredisk-node-sa"]
settings:
  secret: {flags: [--cloud-config-secret-name], default: azure-cloud-provider}
  secretNamespace: {flags: [--cloud-config-secret-namespace], pattern: "(.+)", default: kube-system}
  removeTaint: {flags: [--remove-not-ready-taint]}
operations:
- id: read-node
  breaks: Where the instance metadata does not give its zone and machine size, it cannot take them from its Node's labels.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: read-cloud-config
  breaks: It falls back to the file azure.json on its node, or runs with no cloud configuration.
  severity: info
  feature: a cloud configuration in a Secret
  when: {is: {secret: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${secretNamespace}"}
- id: remove-taint
  breaks: Nodes that start with the taint disk.csi.azure.com/agent-not-ready keep it.
  severity: info
  feature: the start-up taint
  when: {isNot: {removeTaint: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [get]}
