apiVersion: rbacdoctor/v1
kind: Profile
name: csi-driver-nfs
summary: Creates a directory on an NFS share for each claim.
upstream:
  repository: kubernetes-csi/csi-driver-nfs
usualSidecars: [csi-provisioner]
match:
  images: [sig-storage/nfsplugin]
  labels: {app: csi-nfs-controller}
  accounts: [csi-nfs-controller-sa, "*-csi-nfs-controller-sa"]
settings:
  # A StorageClass names the Secret, so only the role can show which it is.
  secrets: {granted: {apiGroup: "", resource: secrets, like: "*"}}
  secretNamespaces: {granted: {apiGroup: "", resource: secrets, namespaces: true}}
# The driver makes no request of its own. The sidecars' profiles have the rest.
operations:
- id: read-mount-options
  breaks: Claims stay pending if their StorageClass names a provisioner Secret.
  severity: info
  feature: mount options in a Secret
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secrets}"], verbs: [get], namespace: "${secretNamespaces}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-driver-nfs-node
summary: Mounts NFS volumes on each node.
upstream:
  repository: kubernetes-csi/csi-driver-nfs
needsNothing: true
match:
  images: [sig-storage/nfsplugin]
  labels: {app: csi-nfs-node}
  accounts: [csi-nfs-node-sa, "*-csi-nfs-node-sa"]
