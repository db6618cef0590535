apiVersion: rbacdoctor/v1
kind: Profile
name: aws-ebs-csi-driver
summary: Creates, attaches and resizes Amazon EBS volumes.
upstream:
  repository: kubernetes-sigs/aws-ebs-csi-driver
usualSidecars: [csi-provisioner, csi-attacher, csi-resizer]
match:
  images: [aws-ebs-csi-driver]
  args: [controller]
  accounts: [ebs-csi-controller-sa, "*-ebs-csi-controller-sa"]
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
- id: read-node
  breaks: With no region set and the instance metadata out of reach, it cannot learn its region from its Node and exits.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: aws-ebs-csi-node
summary: Mounts Amazon EBS volumes on each node.
upstream:
  repository: kubernetes-sigs/aws-ebs-csi-driver
  versions: ">=1.35.0 <1.65.0"
  checked: ["1.35.0", "1.44.0", "1.45.0", "1.48.0", "1.64.0"]
match:
  images: [aws-ebs-csi-driver]
  args: [node]
  accounts: [ebs-csi-node-sa, "*-ebs-csi-node-sa"]
operations:
- id: read-node
  breaks: Where the instance metadata is out of reach, it cannot identify its instance from its Node and exits.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: wait-for-detach
  breaks: It stops on a draining node before the volumes are unmounted, so they take minutes to attach elsewhere.
  severity: warning
  feature: the preStop hook
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch]}
- id: remove-taint
  breaks: Nodes that start with the taint ebs.csi.aws.com/agent-not-ready keep it.
  severity: info
  feature: the start-up taint
  permanent: Leave the chart value node.serviceAccount.disableMutation false
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch], versions: ">=1.45.0"}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: aws-ebs-csi-metadata-labeler
summary: An optional container of the EBS controller that labels nodes with their counts of volumes and network interfaces.
upstream:
  repository: kubernetes-sigs/aws-ebs-csi-driver
match:
  images: [aws-ebs-csi-driver]
  args: [metadataLabeler]
settings:
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "metadata-labeler-*"}}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  breaks: The labeler never becomes the leader, so no node is labelled.
- id: label-nodes
  breaks: Nodes do not get the labels from which the node plugin works out how many volumes it can attach.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch]}
