apiVersion: rbacdoctor/v1
kind: Profile
name: aws-efs-csi-driver
summary: Creates an Amazon EFS access point for each claim.
upstream:
  repository: kubernetes-sigs/aws-efs-csi-driver
usualSidecars: [csi-provisioner]
match:
  images: [aws-efs-csi-driver]
  labels: {app: efs-csi-controller}
  accounts: [efs-csi-controller-sa, "*-efs-csi-controller-sa"]
settings:
  secrets: {granted: {apiGroup: "", resource: secrets, like: "*"}, default: x-account}
# The provisioner's profile has the rest.
operations:
- id: read-node
  breaks: Where the instance metadata is out of reach, it cannot learn its region from its Node and exits.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: read-role-secret
  breaks: Claims for a file system in another AWS account stay pending.
  severity: info
  feature: cross-account provisioning
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secrets}"], verbs: [get], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: aws-efs-csi-node
summary: Mounts Amazon EFS file systems on each node.
upstream:
  repository: kubernetes-sigs/aws-efs-csi-driver
match:
  images: [aws-efs-csi-driver]
  labels: {app: efs-csi-node}
  accounts: [efs-csi-node-sa, "*-efs-csi-node-sa"]
operations:
- id: read-node
  breaks: Where the instance metadata is out of reach, it cannot learn its region from its Node and exits.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: remove-taint
  breaks: Nodes that start with the taint efs.csi.aws.com/agent-not-ready keep it.
  severity: info
  feature: the start-up taint
  permanent: Leave the chart value node.serviceAccount.disableMutation false
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
