# The CSI sidecars ask the driver for its name and its capabilities, so no flag shows either. Their leases are taken from
# the account's rules, and what depends on a capability is at most a warning here; a driver's own profile may raise it.
# Secrets are left out: a StorageClass names them, and most drivers use none.
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-provisioner
summary: Has a CSI driver create and delete the volumes of claims.
upstream:
  repository: kubernetes-csi/external-provisioner
  versions: ">=3.0.0 <6.4.0"
  checked: ["3.0.0", "3.1.0", "3.3.0", "3.4.0", "4.0.1", "5.0.1", "5.1.0", "5.2.0", "5.3.0", "6.0.0", "6.1.0", "6.2.0", "6.3.0"]
sidecar: true
match:
  images: [sig-storage/csi-provisioner, longhornio/csi-provisioner, csi-provisioner, kubernetes-csi/external-provisioner]
settings:
  leaderElect: {flags: [--leader-election]}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  # The lease is the driver's name, with no prefix to know it by.
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "*"}}
  featureGates: {flags: [--feature-gates]}
  onNode: {flags: [--node-deployment]}
  immediateBinding: {flags: [--node-deployment-immediate-binding]}
  capacity: {flags: [--enable-capacity]}
  capacityNamespace: {env: NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  ownerLevel: {flags: [--capacity-ownerref-level], default: "1"}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  breaks: The provisioner never becomes the leader, so new claims stay pending.
  when: {is: {leaderElect: "true"}}
- include: events
  breaks: Volumes are provisioned, but kubectl describe does not show why a claim is pending.
- id: provision-volumes
  breaks: No volume is provisioned, so new claims stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch, create]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
- id: delete-volumes
  breaks: The PersistentVolumes of deleted claims stay behind as Released.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
- id: release-volumes
  breaks: The provisioner cannot remove its finalizer, so deleted PersistentVolumes stay Terminating.
  severity: warning
  versions: ">=5.0.1"
  when: {isNot: {featureGates: HonorPVReclaimPolicy=false}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [patch]}
- id: release-volumes-by-update
  breaks: The provisioner cannot remove its finalizer, so deleted PersistentVolumes stay Terminating.
  severity: warning
  versions: ">=3.1.0 <5.0.0"
  when: {is: {featureGates: HonorPVReclaimPolicy=true}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update]}
- id: watch-topology
  breaks: If the driver reports topology, the provisioner's caches never fill and new claims stay pending.
  severity: info
  feature: a driver with topology
  when: {isNot: {featureGates: Topology=false, onNode: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [list, watch]}
- id: clone-volumes
  breaks: A claim that is a clone of another stays pending.
  severity: info
  feature: volume cloning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}
- id: restore-snapshots
  breaks: A claim that is restored from a snapshot stays pending.
  severity: info
  feature: a driver with snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotcontents], verbs: [get]}
- id: read-attributes-classes
  breaks: A claim that names a VolumeAttributesClass stays pending.
  severity: info
  versions: ">=6.0.0"
  feature: VolumeAttributesClasses
  when: {served: [storage.k8s.io/volumeattributesclasses], isNot: {featureGates: VolumeAttributesClass=false}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [get]}
- id: watch-reference-grants
  breaks: The provisioner's cache of ReferenceGrants never fills, so new claims stay pending.
  severity: error
  versions: ">=3.4.0"
  when: {is: {featureGates: CrossNamespaceVolumeDataSource=true}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants], verbs: [list, watch]}
- id: claim-for-node
  breaks: No node takes on a claim whose StorageClass binds immediately, so it stays pending.
  severity: warning
  feature: --node-deployment
  when: {is: {onNode: "true"}, isNot: {immediateBinding: "false"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}
- id: publish-capacity
  breaks: Free capacity is not published, so the scheduler may find no node for a pod with a new claim.
  severity: error
  when: {is: {capacity: "true"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csistoragecapacities], verbs: [list, watch, create], namespace: "${capacityNamespace}"}
- id: refresh-capacity
  breaks: The published capacity goes stale, so pods are scheduled to nodes that have no room for their volumes.
  severity: warning
  when: {is: {capacity: "true"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csistoragecapacities], verbs: [update, delete], namespace: "${capacityNamespace}"}
- id: find-own-pod
  breaks: The provisioner cannot find the owner for its capacity objects, so it exits at start-up.
  severity: error
  when: {is: {capacity: "true"}, isNot: {ownerLevel: "-*"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${capacityNamespace}"}
- id: find-own-deployment
  breaks: In a Deployment, the provisioner cannot find the owner for its capacity objects, so it exits at start-up.
  severity: warning
  when: {is: {capacity: "true", ownerLevel: "2"}, isNot: {onNode: "true"}}
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${capacityNamespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-attacher
summary: Has a CSI driver attach volumes to nodes and detach them.
upstream:
  repository: kubernetes-csi/external-attacher
  versions: ">=3.0.0 <4.13.0"
  checked: ["3.3.0", "4.6.1", "4.9.0", "4.12.0"]
sidecar: true
match:
  images: [sig-storage/csi-attacher, longhornio/csi-attacher, csi-attacher, kubernetes-csi/external-attacher]
settings:
  leaderElect: {flags: [--leader-election]}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "external-attacher-leader-*"}}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  breaks: The attacher never becomes the leader, so pods wait for their volumes to be attached.
  when: {is: {leaderElect: "true"}}
- id: attach-volumes
  breaks: No volume is marked as attached, so the pods that use one stay in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}
- id: protect-attachments
  breaks: The attacher cannot set its finalizers, so a driver that has an attach step attaches nothing.
  severity: warning
  feature: a driver that attaches volumes
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [patch]}
- id: find-node-ids
  breaks: The attacher cannot look up a node's ID, so a driver that has an attach step attaches nothing.
  severity: info
  feature: a driver that attaches volumes
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-resizer
summary: Has a CSI driver expand and modify volumes.
upstream:
  repository: kubernetes-csi/external-resizer
  versions: ">=1.0.0 <2.3.0"
  checked: ["1.3.0", "1.9.4", "1.10.0", "1.12.0", "1.14.0", "2.0.0", "2.2.1"]
sidecar: true
match:
  images: [sig-storage/csi-resizer, longhornio/csi-resizer, csi-resizer, kubernetes-csi/external-resizer]
settings:
  leaderElect: {flags: [--leader-election]}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "external-resizer-*"}}
  featureGates: {flags: [--feature-gates]}
  watchPods: {flags: [--handle-volume-inuse-error]}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  breaks: The resizer never becomes the leader, so no volume is expanded.
  when: {is: {leaderElect: "true"}}
- include: events
  breaks: Volumes are expanded, but kubectl describe does not show why an expansion failed.
- id: expand-volumes
  breaks: A claim that asks for more space keeps its old size.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch]}
- id: watch-pods
  breaks: The resizer's cache of pods never fills, so no volume is expanded.
  severity: error
  when: {isNot: {watchPods: "false"}}
  permanent: Pass --handle-volume-inuse-error=false to the resizer if the driver can expand volumes that are in use
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
- id: modify-volumes
  breaks: A change of a claim's VolumeAttributesClass is never applied.
  severity: warning
  versions: ">=1.10.0"
  feature: VolumeAttributesClasses
  when: {is: {featureGates: VolumeAttributesClass=true}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [list, watch]}
- id: modify-volumes-where-served
  breaks: If the driver can modify volumes, a change of a claim's VolumeAttributesClass is never applied.
  severity: info
  versions: ">=2.0.0"
  feature: VolumeAttributesClasses
  when: {served: [storage.k8s.io/volumeattributesclasses], isNot: {featureGates: "VolumeAttributesClass=*"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: csi-snapshotter
summary: Has a CSI driver take and delete snapshots.
upstream:
  repository: kubernetes-csi/external-snapshotter
  versions: ">=4.0.0 <8.7.0"
  checked: ["4.0.0", "4.2.1", "5.0.0", "6.0.1", "6.2.2", "6.3.2", "6.3.3", "7.0.0", "7.0.2", "8.0.0", "8.2.0", "8.6.0"]
sidecar: true
match:
  images: [sig-storage/csi-snapshotter, longhornio/csi-snapshotter, csi-snapshotter, kubernetes-csi/external-snapshotter]
settings:
  leaderElect: {flags: [--leader-election]}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "external-snapshotter-leader-*"}}
  # A flag up to 8.1, and a feature gate since.
  groups: {flags: [--enable-volume-group-snapshots, --feature-gates], pattern: '(?:^|CSIVolumeGroupSnapshot=)(true)'}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  breaks: The snapshotter never becomes the leader, so no snapshot becomes ready.
  when: {is: {leaderElect: "true"}}
- include: events
  breaks: Snapshots are taken, but kubectl describe does not show why one failed.
- id: take-snapshots
  breaks: No VolumeSnapshot of this driver becomes ready.
  severity: error
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [update], versions: "<6.3.3"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [patch], versions: ">=5.0.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update], versions: "<8.0.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [patch], versions: ">=8.0.0"}
- id: delete-snapshots
  breaks: The snapshotter cannot record that a snapshot is gone, so its VolumeSnapshotContent stays Terminating.
  severity: warning
  versions: ">=8.0.0"
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update]}
- id: report-errors
  breaks: A snapshot that fails does not show the driver's error in its status.
  severity: info
  versions: ">=5.0.0 <8.0.0"
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [patch]}
- id: watch-group-snapshots
  breaks: The snapshotter waits for its caches of group snapshots, so no snapshot of any kind becomes ready.
  severity: error
  versions: ">=7.0.0"
  when: {is: {groups: "true"}}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses, volumegroupsnapshotcontents], verbs: [list, watch]}
- id: take-group-snapshots
  breaks: No VolumeGroupSnapshot of this driver becomes ready.
  severity: warning
  versions: ">=7.0.0"
  feature: group snapshots
  when: {is: {groups: "true"}}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, patch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kube-rbac-proxy
summary: Lets only authorised callers reach an endpoint of its pod, which is mostly the metrics.
upstream:
  repository: brancz/kube-rbac-proxy
sidecar: true
match:
  images: [kube-rbac-proxy, ose-kube-rbac-proxy, ose-kube-rbac-proxy-rhel9]
settings:
  oidcIssuer: {flags: [--oidc-issuer]}
operations:
- id: authenticate-callers
  breaks: The proxy turns away callers that bring a token, so the metrics or other endpoint behind it cannot be read.
  severity: warning
  when: {isNot: {oidcIssuer: "?*"}}
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
- id: authorize-callers
  breaks: The proxy cannot check its callers' rights, so the metrics or other endpoint behind it cannot be read.
  severity: warning
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: k8s-sidecar
summary: Copies labelled ConfigMaps and Secrets, such as dashboards or rules, into files of its pod.
upstream:
  repository: kiwigrid/k8s-sidecar
sidecar: true
match:
  images: [kiwigrid/k8s-sidecar, k8s-sidecar]
settings:
  # ALL leaves nothing, which is every namespace.
  watched: {env: NAMESPACE, pattern: "^(?:ALL)?(.*)$", default: "${namespace}"}
  resource: {env: RESOURCE, default: configmap}
  method: {env: METHOD, pattern: "(.+)", default: WATCH}
  # With names it gets each object, and neither lists nor watches.
  names: {env: RESOURCE_NAME}
# The values of a pod's several copies are pooled. A kind is asked for only if all of them read it, so that
# one copy's Secrets are not asked for in another's namespaces.
operations:
- id: list-configmaps
  breaks: The sidecar finds no ConfigMaps, so the dashboards, rules or configuration in them are not loaded.
  severity: error
  when: {isNot: {resource: secret, names: "?*"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list], namespace: "${watched}"}
- id: watch-configmaps
  breaks: The sidecar does not see ConfigMaps appear or change, so the files that it writes are missing or stale.
  severity: error
  when: {is: {method: WATCH}, isNot: {resource: secret, names: "?*"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [watch], namespace: "${watched}"}
- id: list-secrets
  breaks: The sidecar finds no Secrets, so the data sources or configuration in them are not loaded.
  severity: error
  when: {isNot: {resource: configmap, names: "?*"}}
  permanent: Set the sidecar's variable RESOURCE to configmap if it has no Secrets to load
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list], namespace: "${watched}"}
- id: watch-secrets
  breaks: The sidecar does not see Secrets appear or change, so the files that it writes are missing or stale.
  severity: error
  when: {is: {method: WATCH}, isNot: {resource: configmap, names: "?*"}}
  permanent: Set the sidecar's variable RESOURCE to configmap if it has no Secrets to load
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [watch], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kube-webhook-certgen-create
summary: An install Job that makes a webhook's certificate.
upstream:
  repository: jkroepke/kube-webhook-certgen
sidecar: true
match:
  images: [kube-webhook-certgen]
  args: [create]
settings:
  secret: {flags: [--secret-name]}
  secretNamespace: {flags: [--namespace], pattern: "(.+)", default: "${namespace}"}
operations:
- include: create-certificate
  with: {secret: "${secret}", namespace: "${secretNamespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kube-webhook-certgen-patch
summary: An install Job that gives webhooks or an APIService the CA of their certificate.
upstream:
  repository: jkroepke/kube-webhook-certgen
sidecar: true
match:
  images: [kube-webhook-certgen]
  args: [patch]
  notArgs: [create]
settings:
  secret: {flags: [--secret-name]}
  secretNamespace: {flags: [--namespace], pattern: "(.+)", default: "${namespace}"}
  webhook: {flags: [--webhook-name]}
  apiService: {flags: [--apiservice-name]}
  validating: {flags: [--patch-validating]}
  mutating: {flags: [--patch-mutating]}
  mode: {flags: [--patch-mode], default: update}
operations:
- id: read-ca
  breaks: The Job cannot read the CA, so the install fails at its last hook.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${secretNamespace}"}
- id: update-validating-webhook
  breaks: The validating webhook gets no CA bundle, so the install fails at its last hook.
  severity: error
  when: {is: {webhook: "?*"}, isNot: {validating: "false", mode: patch}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, update]}
- id: update-mutating-webhook
  breaks: The mutating webhook gets no CA bundle, so the install fails at its last hook.
  severity: error
  when: {is: {webhook: "?*"}, isNot: {mutating: "false", mode: patch}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, update]}
- id: patch-validating-webhook
  breaks: The validating webhook gets no CA bundle, so the install fails at its last hook.
  severity: error
  when: {is: {webhook: "?*", mode: patch}, isNot: {validating: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, patch]}
- id: patch-mutating-webhook
  breaks: The mutating webhook gets no CA bundle, so the install fails at its last hook.
  severity: error
  when: {is: {webhook: "?*", mode: patch}, isNot: {mutating: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, patch]}
- id: update-api-service
  breaks: The APIService gets no CA bundle, so the install fails at its last hook.
  severity: error
  when: {is: {apiService: "?*"}}
  rules:
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], resourceNames: ["${apiService}"], verbs: [get, update]}
