apiVersion: rbacdoctor/v1
kind: Profile
name: snapshot-controller
summary: Binds each VolumeSnapshot to a VolumeSnapshotContent, for every CSI driver.
upstream:
  repository: kubernetes-csi/external-snapshotter
  versions: ">=6.3.0 <8.7.0"
  checked: ["6.3.3", "8.0.1", "8.1.1", "8.2.0", "8.2.1", "8.6.0"]
match:
  images: [sig-storage/snapshot-controller, kubernetes-csi/snapshot-controller, external-snapshotter/snapshot-controller]
  accounts: [snapshot-controller, "*-snapshot-controller", csi-snapshot-controller-sa]
settings:
  leaderElect: {flags: [--leader-election], assumed: "true"}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  distributed: {flags: [--enable-distributed-snapshotting]}
  # A flag up to 8.1, and a feature gate since.
  groups: {flags: [--enable-volume-group-snapshots, --feature-gates], pattern: '(?:^|CSIVolumeGroupSnapshot=)(true)'}
operations:
- include: leader-election
  with: {lease: snapshot-controller-leader, namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}
- include: events
- id: watch-snapshots
  breaks: It exits or waits at start-up, so no VolumeSnapshot becomes ready.
  severity: error
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotcontents, volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch], versions: ">=8.2.0"}
- id: bind-snapshots
  breaks: It cannot protect the source claim, create the content or record the result, so no VolumeSnapshot becomes ready.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots/status], verbs: [update]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [create, patch]}
- id: delete-snapshots
  breaks: A deleted VolumeSnapshot stays Terminating, and its snapshot stays in the storage system.
  severity: warning
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [delete]}
- id: watch-nodes
  breaks: Its cache of nodes never fills, so no VolumeSnapshot becomes ready.
  severity: error
  when: {is: {distributed: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
- id: watch-group-snapshots
  breaks: It exits or waits at start-up, so no snapshot of any kind becomes ready.
  severity: error
  when: {is: {groups: "true"}}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshots, volumegroupsnapshotcontents, volumegroupsnapshotclasses], verbs: [get, list, watch]}
- id: bind-group-snapshots
  breaks: No VolumeGroupSnapshot becomes ready.
  severity: warning
  feature: group snapshots
  when: {is: {groups: "true"}}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshots, volumegroupsnapshots/status], verbs: [update]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshots], verbs: [patch], versions: ">=8.0.0"}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [create, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [create], versions: ">=8.2.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [patch], versions: ">=8.2.0"}
- id: delete-group-snapshots
  breaks: A deleted VolumeGroupSnapshot stays Terminating, with its snapshots.
  severity: warning
  versions: ">=8.0.0"
  feature: group snapshots
  when: {is: {groups: "true"}}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [delete]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [delete], versions: "<8.2.0"}
