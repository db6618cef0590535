apiVersion: rbacdoctor/v1
kind: Profile
name: longhorn-manager
summary: Runs Longhorn's managers, volume engines and CSI driver, which share one account.
upstream:
  repository: longhorn/longhorn-manager
  versions: ">=1.3.0 <1.13.0"
  checked: ["1.3.0", "1.3.1", "1.3.3", "1.4.0", "1.4.4", "1.5.0", "1.5.1", "1.5.2", "1.5.5", "1.6.0", "1.6.4", "1.7.0", "1.9.2", "1.10.0",
    "1.10.2", "1.11.0", "1.11.3", "1.12.0", "1.12.1"]
match:
  images: [longhornio/longhorn-manager, containers/longhorn-manager]
  args: [daemon, deploy-driver]
  accounts: [longhorn-service-account, "*-longhorn-service-account"]
operations:
- id: watch-longhorn
  breaks: Its caches of Longhorn objects never fill, so the manager does not start.
  severity: error
  # These informers are cluster-wide, although the objects are all in its own namespace.
  rules:
  - {apiGroups: [longhorn.io], resources: [volumes, engines, replicas, settings, engineimages, nodes, instancemanagers, sharemanagers, snapshots, orphans], verbs: [list, watch]}
  - {apiGroups: [longhorn.io], resources: [volumeattachments], verbs: [list, watch], versions: ">=1.5.0"}
  - {apiGroups: [longhorn.io], resources: [enginefrontends], verbs: [list, watch], versions: ">=1.12.0"}
  - {apiGroups: [longhorn.io], resources: [backingimages, backingimagemanagers, backingimagedatasources, backuptargets, backupvolumes, backups], verbs: [list, watch]}
  - {apiGroups: [longhorn.io], resources: [backupbackingimages], verbs: [list, watch], versions: ">=1.6.0"}
  - {apiGroups: [longhorn.io], resources: [recurringjobs], verbs: [list, watch]}
  - {apiGroups: [longhorn.io], resources: [supportbundles, systembackups, systemrestores], verbs: [list, watch], versions: ">=1.4.0"}

- id: watch-cluster
  breaks: Its caches of nodes, pods and storage objects never fill, so the manager does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, nodes, persistentvolumes, persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, volumeattachments, csidrivers], verbs: [get, list, watch]}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch], versions: ">=1.7.0"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [get, list, watch], versions: "<1.5.2"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch], versions: "<1.5.2"}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch], versions: "<1.5.2"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], versions: "<1.5.2"}

- id: watch-own-namespace
  breaks: It cannot read its settings and workloads in its own namespace, so the manager does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.5.2"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.7.0"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.5.2"}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.5.2"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.5.2"}
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get]}

- include: leader-election
  breaks: It cannot take the locks for upgrades and webhook set-up, and the CSI controllers elect no leader.

- id: run-webhooks
  breaks: It cannot issue its webhook certificate or register its admission webhooks, so start-up fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch]}

- id: manage-volumes
  breaks: It cannot record nodes, volumes and replicas, so no volume is created or attached.
  severity: error
  rules:
  - {apiGroups: [longhorn.io], resources: [volumes, engines, replicas, settings, engineimages, nodes, instancemanagers, snapshots, orphans], verbs: [get, create, update], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [volumeattachments], verbs: [get, create, update], namespace: "${namespace}", versions: ">=1.5.0"}
  - {apiGroups: [longhorn.io], resources: [enginefrontends], verbs: [get, create, update], namespace: "${namespace}", versions: ">=1.12.0"}
  - {apiGroups: [longhorn.io], resources: [volumes/status, engines/status, replicas/status, engineimages/status, nodes/status, instancemanagers/status, snapshots/status, orphans/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [volumeattachments/status], verbs: [update], namespace: "${namespace}", versions: ">=1.5.0"}
  - {apiGroups: [longhorn.io], resources: [enginefrontends/status], verbs: [update], namespace: "${namespace}", versions: ">=1.12.0"}

- id: remove-volumes
  breaks: Deleted volumes, failed replicas and old snapshots stay behind and keep their disk space.
  severity: warning
  rules:
  - {apiGroups: [longhorn.io], resources: [volumes, engines, replicas, settings, engineimages, nodes, instancemanagers, snapshots, orphans], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [volumeattachments], verbs: [delete], namespace: "${namespace}", versions: ">=1.5.0"}
  - {apiGroups: [longhorn.io], resources: [enginefrontends], verbs: [delete], namespace: "${namespace}", versions: ">=1.12.0"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}

- id: report-settings
  breaks: Settings take effect, but their status never shows them as applied.
  severity: warning
  versions: ">=1.7.0"
  rules:
  - {apiGroups: [longhorn.io], resources: [settings/status], verbs: [update], namespace: "${namespace}"}

- id: shard-volumes
  breaks: Its caches of Shards and ShardGroups never fill, so the manager does not start.
  severity: error
  versions: ">=1.12.1"
  rules:
  - {apiGroups: [longhorn.io], resources: [shards, shardgroups], verbs: [list, watch]}

- id: write-shards
  breaks: It cannot create the shards of a sharded volume.
  severity: info
  feature: sharded volumes
  versions: ">=1.12.1"
  rules:
  - {apiGroups: [longhorn.io], resources: [shards, shardgroups], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [shards/status, shardgroups/status], verbs: [update], namespace: "${namespace}"}

- id: run-engines
  breaks: It cannot start engine images and instance managers on the nodes, so no volume can run.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create], namespace: "${namespace}"}
  runsPods:
  - name: instance-manager
    namespace: "${namespace}"
    controller: Pod
    spec:
      serviceAccountName: longhorn-service-account
      containers: [{name: instance-manager, securityContext: {privileged: true}}]
      volumes: [{name: host, hostPath: {path: /}}]

- id: own-engines
  breaks: It cannot make its own objects the owners of engine pods and instance managers, so they are not created.
  severity: error
  # The chart grants these finalizers on OpenShift only, though any cluster can enforce owner references.
  permanentOn: {openshift: Set the chart value openshift.enabled=true}
  owns:
  - {apiVersion: longhorn.io/v1beta2, kind: EngineImage, resource: engineimages, namespace: "${namespace}", children: [apps/daemonsets], ungranted: true}
  - {apiVersion: longhorn.io/v1beta2, kind: Node, resource: nodes, namespace: "${namespace}", children: [longhorn.io/instancemanagers], ungranted: true}
  - {apiVersion: longhorn.io/v1beta2, kind: InstanceManager, resource: instancemanagers, namespace: "${namespace}", children: [pods], ungranted: true}

- id: deploy-csi-driver
  breaks: It cannot install the CSI driver and the default StorageClass, so Kubernetes cannot use Longhorn.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [create, update]}

- id: replace-components
  breaks: It cannot remove or replace its own pods, CSI driver and StorageClass, so upgrades and node drains stall.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [delete]}

- id: provision-and-attach
  breaks: The CSI controllers cannot bind claims or attach volumes, so pods wait for their storage.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [create, update, patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments, volumeattachments/status], verbs: [patch]}

- id: start-provisioner
  breaks: The CSI provisioner exits while it sets up capacity tracking, so new claims stay pending.
  severity: error
  versions: ">=1.10.0"
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csistoragecapacities], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}

- id: publish-capacity
  breaks: The CSI provisioner cannot publish how much space each node has left.
  severity: warning
  versions: ">=1.10.0"
  feature: storage capacity tracking
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csistoragecapacities], verbs: [get, list, watch, update, delete], namespace: "${namespace}"}

- id: expand-volumes
  breaks: A claim that asks for more space is never resized.
  severity: warning
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumeclaims/status], verbs: [patch]}

- id: modify-volumes
  breaks: The CSI resizer logs errors about VolumeAttributesClasses, but still expands volumes.
  severity: info
  versions: ">=1.11.0"
  feature: VolumeAttributesClasses
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattributesclasses], verbs: [list, watch]}

- id: recover-workloads
  breaks: Pods stay stuck on a failed node or a detached volume, because it cannot delete them or their attachments.
  severity: warning
  feature: automatic pod deletion
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [delete], versions: ">=1.3.1"}

- id: share-volumes
  breaks: It cannot run the NFS server behind a ReadWriteMany volume.
  severity: warning
  feature: ReadWriteMany volumes
  rules:
  - {apiGroups: [longhorn.io], resources: [sharemanagers], verbs: [get, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [sharemanagers/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [services], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [create, update, delete], namespace: "${namespace}", versions: ">=1.7.0"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [delete], namespace: "${namespace}", versions: ">=1.7.0"}

- id: back-up-volumes
  breaks: Backups and recurring jobs cannot be set up or recorded.
  severity: warning
  feature: backups and recurring jobs
  rules:
  - {apiGroups: [longhorn.io], resources: [backuptargets, backupvolumes, backups, recurringjobs], verbs: [get, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [backupbackingimages], verbs: [get, create, update, delete], namespace: "${namespace}", versions: ">=1.6.0"}
  - {apiGroups: [longhorn.io], resources: [backups], verbs: [deletecollection], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [backuptargets/status, backupvolumes/status, backups/status, recurringjobs/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [backupbackingimages/status], verbs: [update], namespace: "${namespace}", versions: ">=1.6.0"}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [create, update, delete], namespace: "${namespace}"}

- id: backing-images
  breaks: Backing images are not downloaded or copied to the disks that need them.
  severity: warning
  feature: backing images
  rules:
  - {apiGroups: [longhorn.io], resources: [backingimages, backingimagemanagers, backingimagedatasources], verbs: [get, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [backingimages/status, backingimagemanagers/status, backingimagedatasources/status], verbs: [update], namespace: "${namespace}"}

- id: csi-snapshots
  breaks: A VolumeSnapshot of a Longhorn volume never becomes ready.
  severity: warning
  feature: CSI snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses, volumesnapshotcontents], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents, volumesnapshotcontents/status], verbs: [update, patch]}

- id: support-bundles
  breaks: A requested support bundle is never started.
  severity: warning
  versions: ">=1.4.0"
  feature: support bundles
  rules:
  - {apiGroups: [longhorn.io], resources: [supportbundles], verbs: [get, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [supportbundles/status], verbs: [update], namespace: "${namespace}"}

- id: system-backup
  breaks: It cannot save or restore Longhorn's own installation, roles and claims.
  severity: info
  versions: ">=1.4.0"
  feature: system backup and restore
  rules:
  - {apiGroups: [longhorn.io], resources: [systembackups, systemrestores], verbs: [get, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [systembackups/status, systemrestores/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, create, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create, delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, create, update], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, list, create, update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, update]}

- id: system-backup-policies
  breaks: It cannot save or restore Longhorn's PodSecurityPolicies.
  severity: info
  versions: ">=1.4.0 <1.7.0"
  feature: system backup and restore
  when: {served: [policy/podsecuritypolicies]}
  rules:
  - {apiGroups: [policy], resources: [podsecuritypolicies], verbs: [get, list, create, update]}

- id: usage-metrics
  breaks: Its metrics lack the CPU and memory use of nodes and Longhorn pods.
  severity: warning
  feature: Prometheus metrics
  when: {served: [metrics.k8s.io]}
  rules:
  - {apiGroups: [metrics.k8s.io], resources: [nodes], verbs: [get, list]}
  - {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [get, list], namespace: "${namespace}"}

- include: events

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
  - {apiGroups: [""], resources: [pods], verbs: [deletecollection], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [watch], namespace: "${namespace}", versions: ">=1.4.0"}
  - {apiGroups: [""], resources: [pods/log], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.10.0"}
  - {apiGroups: [batch], resources: [jobs], verbs: [watch], namespace: "${namespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [watch], namespace: "${namespace}", versions: ">=1.4.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: longhorn-support-bundle
summary: Collects objects and logs for a Longhorn support bundle.
upstream:
  repository: longhorn/longhorn
  versions: ">=1.4.0 <1.13.0"
  checked: ["1.4.0", "1.4.4", "1.5.0", "1.12.1"]
match:
  accounts: [longhorn-support-bundle, "*-longhorn-support-bundle"]
  versionFrom: [longhornio/longhorn-manager, containers/longhorn-manager]
operations:
# Upstream binds cluster-admin. The collector lists every kind that it discovers; these matter to Longhorn.
- id: collect-from-nodes
  breaks: It cannot run its agent on each node, so the bundle is never finished.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, create, delete], namespace: "${namespace}"}

- id: collect-logs
  breaks: The bundle lacks the logs of Longhorn's pods.
  severity: warning
  feature: support bundles
  rules:
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${namespace}"}

- id: collect-objects
  breaks: The bundle lacks the objects that describe volumes and their workloads.
  severity: warning
  feature: support bundles
  rules:
  - {apiGroups: [longhorn.io], resources: [volumes, engines, replicas, nodes, settings, instancemanagers, engineimages], verbs: [list], namespace: "${namespace}"}
  - {apiGroups: [longhorn.io], resources: [volumeattachments], verbs: [list], namespace: "${namespace}", versions: ">=1.5.0"}
  - {apiGroups: [""], resources: [events, configmaps, services], verbs: [list], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [list], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses, volumeattachments, csidrivers, csinodes], verbs: [list]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: longhorn-ui
summary: Serves Longhorn's web interface, which talks only to the manager.
upstream:
  repository: longhorn/longhorn
needsNothing: true
match:
  # Before 1.6 it runs as the default account.
  images: [longhornio/longhorn-ui, containers/longhorn-ui]
  accounts: [longhorn-ui-service-account, "*-longhorn-ui-service-account"]
