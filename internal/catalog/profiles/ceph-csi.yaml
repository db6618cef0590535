apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-operator
summary: Deploys the Ceph CSI drivers and writes their configuration.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "1.0.1", "1.0.4"]
match:
  images: [cephcsi/ceph-csi-operator]
  accounts: [ceph-csi-controller-manager, "*-ceph-csi-controller-manager", "*ceph-csi-operator-controller-manager"]
settings:
  # Unlike most operators, it watches only its own namespace when given none.
  watched: {env: WATCH_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  leaderElect: {flags: [--leader-elect], assumed: "true", default: "false"}
  metricsAddress: {flags: [--metrics-bind-address], default: "0"}
  secureMetrics: {flags: [--metrics-secure], default: "true"}
  accountPrefix: {env: CSI_SERVICE_ACCOUNT_PREFIX, assumed: ceph-csi-}
operations:
- include: leader-election
  with: {lease: 0a62cc8a.ceph.io}
  when: {is: {leaderElect: "true"}}

- id: watch-drivers
  breaks: Its caches never fill, so no CSI driver is deployed.
  severity: error
  rules:
  - {apiGroups: [csi.ceph.io], resources: [drivers, operatorconfigs, cephconnections, clientprofiles, clientprofilemappings], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, list, watch]}

- id: deploy-drivers
  breaks: It cannot register a CSI driver or run its plugins, so Ceph volumes cannot be created or mounted.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [create, update]}
  owns:
  - {apiVersion: csi.ceph.io/v1, kind: Driver, resource: drivers, namespace: "${watched}", children: [apps/deployments, apps/daemonsets, services]}

- id: remove-parts
  breaks: Drivers are deployed, but parts that were turned off or changed stay behind and each reconcile ends in an error.
  severity: warning
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [delete]}

- id: run-node-plugins
  breaks: The privileged node plugin is refused, so pods cannot mount RBD volumes.
  severity: warning
  feature: the RBD driver
  when: {is: {accountPrefix: ceph-csi-}}
  # The pod's account is known only under Rook's prefix.
  runsPods:
  - name: rbd-nodeplugin
    namespace: "${namespace}"
    controller: DaemonSet
    spec:
      serviceAccountName: ceph-csi-rbd-nodeplugin-sa
      hostNetwork: true
      hostPID: true
      containers: [{name: csi-rbdplugin, securityContext: {privileged: true}}]
      volumes: [{name: host-dev, hostPath: {path: /dev}}]

- id: configure-clients
  breaks: It cannot take charge of a ClientProfile, so the drivers never learn how to reach that Ceph cluster.
  severity: error
  rules:
  - {apiGroups: [csi.ceph.io], resources: [clientprofiles, cephconnections], verbs: [update], namespace: "${watched}"}

- id: count-nodes
  breaks: It cannot count the nodes, so a driver that sets no replica count gets no controller plugin.
  severity: warning
  feature: default replica count
  versions: ">=1.0.3"
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}

- id: snapshot-metadata
  breaks: It cannot tell whether to add the sidecar that serves changed blocks to backup tools.
  severity: info
  feature: changed block tracking
  when: {served: [cbt.storage.k8s.io]}
  rules:
  - {apiGroups: [cbt.storage.k8s.io], resources: [snapshotmetadataservices], verbs: [get, list, watch]}

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so they cannot be scraped.
  severity: warning
  feature: --metrics-bind-address
  when: {isNot: {metricsAddress: "0", secureMetrics: "false"}}

- include: events
  breaks: No event records which replica became the leader.
  with: {namespace: "${namespace}"}
  when: {is: {leaderElect: "true"}}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps, services], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [csi.ceph.io], resources: [cephconnections], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [csi.ceph.io], resources: [clientprofilemappings, drivers], verbs: [create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [csi.ceph.io], resources: [clientprofiles], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [csi.ceph.io], resources: [clientprofilemappings/finalizers, clientprofiles/finalizers], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [csi.ceph.io], resources: [clientprofilemappings/status, clientprofiles/status, drivers/status], verbs: [get, update, patch], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-rbd-ctrlplugin
summary: Creates, attaches and resizes Ceph RBD volumes.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "0.4.1", "0.5.0", "1.0.4"]
match:
  accounts: ["*rbd-ctrlplugin-sa", "*rbd-csi-ceph-com-ctrlplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- include: leader-election

- id: provision
  breaks: Claims for RBD volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted RBD claims stay behind as Released.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}

- id: attach
  breaks: RBD volumes are never marked as attached, so pods that use them do not start.
  severity: error
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}

- id: expand
  breaks: A claim that asks for a larger RBD volume is never resized.
  severity: warning
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}

- id: modify
  breaks: The resizer logs errors and ignores a change of VolumeAttributesClass, but still expands volumes.
  severity: warning
  versions: ">=0.5.0"
  feature: VolumeAttributesClasses
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [get, list, watch]}

- id: snapshots
  breaks: Snapshots of RBD volumes never become ready and cannot be restored.
  severity: warning
  feature: volume snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update, patch]}

- id: group-snapshots
  breaks: A group snapshot of several RBD volumes never becomes ready.
  severity: info
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}

- id: openshift-group-snapshots
  breaks: OpenShift's group snapshot of several RBD volumes never becomes ready.
  severity: info
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.openshift.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}

- id: group-replication
  breaks: It cannot read which RBD volumes are replicated as a group.
  severity: info
  feature: volume group replication
  when: {served: [replication.storage.openshift.io]}
  rules:
  - {apiGroups: [replication.storage.openshift.io], resources: [volumegroupreplicationcontents], verbs: [get, list, watch]}
  - {apiGroups: [replication.storage.openshift.io], resources: [volumegroupreplicationclasses], verbs: [get, list, watch]}

- id: snapshot-metadata
  breaks: Backup tools cannot ask it which blocks changed between two snapshots.
  severity: info
  feature: changed block tracking
  when: {served: [cbt.storage.k8s.io]}
  rules:
  - {apiGroups: [cbt.storage.k8s.io], resources: [snapshotmetadataservices], verbs: [get, list]}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted RBD volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-rbd-nodeplugin
summary: Mounts Ceph RBD volumes on each node.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "0.4.1", "0.5.0", "1.0.4"]
match:
  accounts: ["*rbd-nodeplugin-sa", "*rbd-csi-ceph-com-nodeplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- id: read-node
  breaks: It cannot read its node's labels, so the RBD plugin does not start there.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: heal-volumes
  breaks: After a restart it cannot find the rbd-nbd volumes that it must map again.
  severity: warning
  feature: the rbd-nbd mounter
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list]}

- id: read-credentials
  breaks: It cannot read the Secrets that hold Ceph credentials and passphrases for RBD volumes.
  severity: warning
  feature: credentials that the kubelet does not pass
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted RBD volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- id: volume-condition
  breaks: It cannot report an unhealthy RBD volume as an event on its claim.
  severity: info
  feature: volume condition reporting
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list]}
  - {apiGroups: [""], resources: [secrets], verbs: [watch], versions: ">=0.5.0"}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-cephfs-ctrlplugin
summary: Creates, attaches and resizes CephFS volumes.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "0.4.1", "0.5.0", "1.0.0", "1.0.1", "1.0.4"]
match:
  accounts: ["*cephfs-ctrlplugin-sa", "*cephfs-csi-ceph-com-ctrlplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- include: leader-election

- id: provision
  breaks: Claims for CephFS volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted CephFS claims stay behind as Released.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}

- id: attach
  breaks: CephFS volumes are never marked as attached, so pods that use them do not start.
  severity: error
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}

- id: expand
  breaks: A claim that asks for a larger CephFS volume is never resized.
  severity: warning
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}

- id: modify
  breaks: The resizer logs errors and ignores a change of VolumeAttributesClass, but still expands volumes.
  severity: warning
  versions: ">=0.5.0"
  feature: VolumeAttributesClasses
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [get, list, watch]}

- id: snapshots
  breaks: Snapshots of CephFS volumes never become ready and cannot be restored.
  severity: warning
  feature: volume snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update, patch]}

- id: group-snapshots
  breaks: A group snapshot of several CephFS volumes never becomes ready.
  severity: info
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}

- id: openshift-group-snapshots
  breaks: OpenShift's group snapshot of several CephFS volumes never becomes ready.
  severity: info
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.openshift.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.openshift.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}

- id: group-replication
  breaks: It cannot read which CephFS volumes are replicated as a group.
  severity: info
  versions: ">=1.0.1"
  feature: volume group replication
  when: {served: [replication.storage.openshift.io]}
  rules:
  - {apiGroups: [replication.storage.openshift.io], resources: [volumegroupreplicationcontents], verbs: [get, list, watch]}
  - {apiGroups: [replication.storage.openshift.io], resources: [volumegroupreplicationclasses], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted CephFS volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list]}
  - {apiGroups: [""], resources: [secrets], verbs: [watch], versions: ">=0.4.1"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [patch]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-cephfs-nodeplugin
summary: Mounts CephFS volumes on each node.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "0.4.1", "0.5.0", "1.0.4"]
match:
  accounts: ["*cephfs-nodeplugin-sa", "*cephfs-csi-ceph-com-nodeplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- id: read-node
  breaks: It cannot read its node's labels, so the CephFS plugin does not start there.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: read-credentials
  breaks: It cannot read the Secrets that hold Ceph credentials and passphrases for CephFS volumes.
  severity: warning
  feature: credentials that the kubelet does not pass
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted CephFS volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}", versions: ">=0.4.1"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=0.4.1"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}", versions: ">=0.4.1"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=0.4.1"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create], versions: ">=0.5.0"}

- id: volume-condition
  breaks: It cannot report an unhealthy CephFS volume as an event on its claim.
  severity: info
  feature: volume condition reporting
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: ">=0.5.0"}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-nfs-ctrlplugin
summary: Creates, attaches and resizes Ceph NFS volumes.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "0.4.1", "0.5.0", "1.0.4"]
match:
  accounts: ["*nfs-ctrlplugin-sa", "*nfs-csi-ceph-com-ctrlplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- include: leader-election

- id: provision
  breaks: Claims for NFS volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted NFS claims stay behind as Released.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}

- id: attach
  breaks: NFS volumes are never marked as attached, so pods that use them do not start.
  severity: error
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}

- id: expand
  breaks: A claim that asks for a larger NFS volume is never resized.
  severity: warning
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}

- id: modify
  breaks: The resizer logs errors and ignores a change of VolumeAttributesClass, but still expands volumes.
  severity: warning
  versions: ">=0.5.0"
  feature: VolumeAttributesClasses
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [get, list, watch]}

- id: snapshots
  breaks: Snapshots of NFS volumes never become ready and cannot be restored.
  severity: warning
  feature: volume snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update, patch]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [patch]}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-nfs-nodeplugin
summary: Mounts Ceph NFS volumes on each node.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.4.0 <1.1.0"
  checked: ["0.4.0", "1.0.4"]
match:
  accounts: ["*nfs-nodeplugin-sa", "*nfs-csi-ceph-com-nodeplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- id: read-node
  breaks: The NFS plugin cannot read the labels of the node that it runs on.
  severity: warning
  feature: node labels
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-nvmeof-ctrlplugin
summary: Creates, attaches and resizes Ceph NVMe-oF volumes.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.6.0 <1.1.0"
  checked: ["0.6.0", "1.0.4"]
match:
  accounts: ["*nvmeof-ctrlplugin-sa", "*nvmeof-csi-ceph-com-ctrlplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- include: leader-election

- id: provision
  breaks: Claims for NVMe-oF volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, csinodes], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted NVMe-oF claims stay behind as Released.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}

- id: attach
  breaks: NVMe-oF volumes are never marked as attached, so pods that use them do not start.
  severity: error
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}

- id: expand
  breaks: A claim that asks for a larger NVMe-oF volume is never resized.
  severity: warning
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted NVMe-oF volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ceph-csi-nvmeof-nodeplugin
summary: Mounts Ceph NVMe-oF volumes on each node.
upstream:
  repository: ceph/ceph-csi-operator
  versions: ">=0.6.0 <1.1.0"
  checked: ["0.6.0", "1.0.4"]
match:
  accounts: ["*nvmeof-nodeplugin-sa", "*nvmeof-csi-ceph-com-nodeplugin-sa"]
  versionFrom: [cephcsi/ceph-csi-operator]
operations:
- id: read-node
  breaks: The NVMe-oF plugin cannot read the labels of the node that it runs on.
  severity: warning
  feature: node labels
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: read-credentials
  breaks: It cannot read the Secrets that hold Ceph credentials and passphrases for NVMe-oF volumes.
  severity: warning
  feature: credentials that the kubelet does not pass
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted NVMe-oF volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: deployCsiAddons
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- id: volume-condition
  breaks: It cannot report an unhealthy NVMe-oF volume as an event on its claim.
  severity: info
  feature: volume condition reporting
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets, persistentvolumes], verbs: [list]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, update]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list]}
