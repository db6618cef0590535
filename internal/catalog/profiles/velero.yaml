apiVersion: rbacdoctor/v1
kind: Profile
name: velero
summary: Backs up and restores the cluster's objects and volumes.
upstream:
  repository: vmware-tanzu/velero
  versions: ">=1.9.4 <1.19.0"
  checked: ["1.9.4", "1.10.0", "1.11.1", "1.12.0", "1.12.3", "1.13.0", "1.13.2", "1.14.0", "1.14.1", "1.15.0", "1.18.1"]
match:
  images: [velero/velero, bitnami/velero, bitnamilegacy/velero]
  args: [server]
  notArgs: [node-agent, restic]
  accounts: [velero, velero-server, "*-velero-server"]
  # Charts up to 4.0.0 render no Deployment until a provider is set.
  versionFrom: [velero/velero, bitnami/velero, bitnamilegacy/velero]
settings:
  home: {flags: [--namespace], env: VELERO_NAMESPACE, default: ["${namespace}"]}
  features: {flags: [--features]}
operations:
- id: find-own-namespace
  breaks: It cannot confirm that its namespace exists, and exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${home}"], verbs: [get]}
# Its CRDs have no status subresource, so progress is a patch of the object itself.
- id: process-requests
  breaks: Backups, restores and schedules are never picked up, or never leave their first phase.
  severity: error
  rules:
  - {apiGroups: [velero.io], resources: [backups, restores, schedules, backupstoragelocations], verbs: [get, list, watch, patch], namespace: "${home}"}
  - {apiGroups: [velero.io], resources: [resticrepositories], verbs: [get, list, watch, patch], namespace: "${home}", versions: "<1.10.0"}
  - {apiGroups: [velero.io], resources: [backuprepositories], verbs: [get, list, watch, patch], namespace: "${home}", versions: ">=1.10.0"}
  - {apiGroups: [velero.io], resources: [deletebackuprequests, downloadrequests, serverstatusrequests], verbs: [get, list, watch, patch], namespace: "${home}"}
  - {apiGroups: [velero.io], resources: [volumesnapshotlocations, podvolumebackups, podvolumerestores], verbs: [get, list, watch], namespace: "${home}"}
  - {apiGroups: [velero.io], resources: [backups], verbs: [create], namespace: "${home}"}
- id: read-configuration
  breaks: It cannot read storage credentials or plugin settings, so storage locations are unavailable and backups fail.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [get, list, watch], namespace: "${home}"}
- id: expire-backups
  breaks: Expired and deleted backups are never removed, so the storage keeps growing.
  severity: warning
  feature: backup expiry
  rules:
  - {apiGroups: [velero.io], resources: [deletebackuprequests], verbs: [create], namespace: "${home}"}
  - {apiGroups: [velero.io], resources: [backups, restores], verbs: [delete], namespace: "${home}"}
- id: remove-requests
  breaks: Requests that it has answered are never removed and pile up in its namespace.
  severity: warning
  rules:
  - {apiGroups: [velero.io], resources: [deletebackuprequests, downloadrequests, serverstatusrequests], verbs: [delete], namespace: "${home}"}
# Upstream binds cluster-admin. The backup and restore operations sample the kinds that most backups hold.
- id: back-up-objects
  breaks: A backup leaves out each kind that it cannot list, and ends as PartiallyFailed.
  severity: error
  sample: true
  permanent: Keep the chart value rbac.clusterAdministrator=true, or exclude the denied kinds from every backup
  rules:
  - {apiGroups: [""], resources: [namespaces, persistentvolumes, persistentvolumeclaims, pods, services, configmaps, secrets, serviceaccounts], verbs: [get, list]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [get, list]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list]}
- id: restore-namespaces
  breaks: A restore cannot recreate a lost namespace with its labels, so nothing in that namespace comes back.
  severity: warning
  feature: restores
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [create]}
  restoresNamespaces: true
- id: restore-objects
  breaks: A restore leaves out each kind that it cannot create, and ends as PartiallyFailed.
  severity: warning
  sample: true
  feature: restores
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims, pods, services, configmaps, secrets, serviceaccounts], verbs: [create, patch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [create, patch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [create, patch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [create, patch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, patch]}
- id: restore-stronger-roles
  breaks: A restore cannot bring back a role or binding that grants more than Velero itself holds.
  severity: info
  sample: true
  feature: restores of RBAC objects
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, clusterroles], verbs: [escalate, bind]}
- id: run-hooks
  breaks: Backup and restore hooks cannot run in their pods, so a database may be copied without being flushed.
  severity: info
  feature: hooks
  rules:
  - {apiGroups: [""], resources: [pods/exec], verbs: [create]}
- id: snapshot-volumes
  breaks: CSI volumes are backed up without a snapshot, and none can be restored from one.
  severity: warning
  feature: --features=EnableCSI
  when: {is: {features: EnableCSI}}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotcontents], verbs: [get, create, patch, delete]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [list], versions: ">=1.13.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents, volumesnapshotclasses], verbs: [list], versions: ">=1.10.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}
- id: watch-snapshots
  breaks: Its cache of CSI snapshots never fills, so the server starts no controller.
  severity: error
  versions: "<1.13.0"
  feature: --features=EnableCSI
  when: {is: {features: EnableCSI}}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents, volumesnapshotclasses], verbs: [list, watch], versions: "<1.10.0"}
# The node agent runs as this same account.
- id: copy-volume-data
  breaks: File system backups and snapshot data movement never finish, so volume contents are not saved or restored.
  severity: info
  feature: node agent
  rules:
  - {apiGroups: [velero.io], resources: [podvolumebackups, podvolumerestores], verbs: [create, update, patch, delete], namespace: "${home}"}
  - {apiGroups: [velero.io], resources: [datauploads, datadownloads], verbs: [get, list, watch, create, update, patch, delete], namespace: "${home}", versions: ">=1.12.0"}
  - {apiGroups: [velero.io], resources: [resticrepositories], verbs: [create], namespace: "${home}", versions: "<1.10.0"}
  - {apiGroups: [velero.io], resources: [backuprepositories], verbs: [create], namespace: "${home}", versions: ">=1.10.0"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get], namespace: "${home}", versions: ">=1.10.0"}
  - {apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [create, delete], namespace: "${home}", versions: ">=1.12.0"}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, create], namespace: "${home}", versions: ">=1.15.0"}
  - {apiGroups: [""], resources: [pods], verbs: [watch]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list], versions: ">=1.13.0"}
- id: maintain-repositories
  breaks: No maintenance Job runs, so the repositories of volume data never free the space of deleted backups.
  severity: info
  versions: ">=1.14.0"
  feature: node agent
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, delete], namespace: "${home}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get], namespace: "${home}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: velero-upgrade-crds
summary: A Helm hook that applies Velero's CRDs.
upstream:
  repository: vmware-tanzu/velero
  versions: ">=1.9.0 <1.19.0"
  checked: ["1.9.0", "1.18.1"]
transient: true
match:
  images: [velero/velero, bitnami/velero, bitnamilegacy/velero]
  args: [--crds-only]
  accounts: [velero-server-upgrade-crds, "*-velero-server-upgrade-crds"]
  versionFrom: [velero/velero, bitnami/velero, bitnamilegacy/velero]
operations:
- id: apply-crds
  breaks: The Job cannot apply Velero's CRDs, so helm install and helm upgrade fail.
  severity: error
  permanent: Set the chart value upgradeCRDs=false and apply the CRDs yourself
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, patch]}
- id: spare-rights
  breaks: The chart grants these too, but applying a CRD does not use them.
  severity: info
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, update]}
