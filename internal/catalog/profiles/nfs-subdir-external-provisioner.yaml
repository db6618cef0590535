apiVersion: rbacdoctor/v1
kind: Profile
name: nfs-subdir-external-provisioner
summary: Makes volumes from directories on an existing NFS share.
upstream:
  repository: kubernetes-sigs/nfs-subdir-external-provisioner
  versions: ">=4.0.0 <4.1.0"
  checked: ["4.0.2"]
match:
  images: [nfs-subdir-external-provisioner]
  accounts: [nfs-subdir-external-provisioner, "*-nfs-subdir-external-provisioner", nfs-client-provisioner]
settings:
  leaderElect: {env: ENABLE_LEADER_ELECTION}
operations:
# The lock is named after the provisioner, and upstream grants it without a name.
- id: endpoints-lock
  breaks: It never becomes the leader, so claims stay Pending.
  severity: error
  when: {isNot: {leaderElect: "false"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, create, update], namespace: "${namespace}"}
- id: watch-claims
  breaks: Its caches never fill, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
- id: create-volumes
  breaks: It cannot create the volume, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [create]}
- id: delete-volumes
  breaks: Released volumes stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
- id: read-chosen-node
  breaks: It cannot look up the node that the scheduler chose, so such claims stay Pending.
  severity: info
  feature: a StorageClass with WaitForFirstConsumer
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- include: events
