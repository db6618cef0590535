apiVersion: rbacdoctor/v1
kind: Profile
name: csi-driver-smb
summary: Creates a directory on an SMB share for each claim.
upstream:
  repository: kubernetes-csi/csi-driver-smb
usualSidecars: [csi-provisioner]
match:
  images: [smbplugin]
  labels: {app: csi-smb-controller}
  accounts: [csi-smb-controller-sa, "*-csi-smb-controller-sa"]
settings:
  # A StorageClass names the Secret, so only the role can show which it is.
  secrets: {granted: {apiGroup: "", resource: secrets, like: "*"}}
  secretNamespaces: {granted: {apiGroup: "", resource: secrets, namespaces: true}}
# The sidecars' profiles have the rest.
operations:
- id: read-credentials
  breaks: Claims stay pending if their StorageClass names a provisioner Secret with the share's credentials.
  severity: warning
  feature: a directory for each claim
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secrets}"], verbs: [get], namespace: "${secretNamespaces}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-driver-smb-node
summary: Mounts SMB volumes on each node.
upstream:
  repository: kubernetes-csi/csi-driver-smb
  versions: ">=1.15.0 <1.21.0"
  checked: ["1.15.0", "1.16.0", "1.17.0", "1.18.0", "1.20.3"]
match:
  images: [smbplugin]
  labels: {app: csi-smb-node}
  accounts: [csi-smb-node-sa, "*-csi-smb-node-sa"]
  versionFrom: [smbplugin]
settings:
  secrets: {granted: {apiGroup: "", resource: secrets, like: "*"}}
  secretNamespaces: {granted: {apiGroup: "", resource: secrets, namespaces: true}}
operations:
- id: read-credentials
  breaks: A pod with an inline SMB volume does not start, because the share's credentials cannot be read.
  severity: info
  versions: ">=1.17.0"
  feature: inline volumes
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secrets}"], verbs: [get], namespace: "${secretNamespaces}"}
