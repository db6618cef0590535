apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-operator
summary: Deploys Ceph clusters and manages their pools, file systems and object stores.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.10.13", "1.11.0", "1.11.1", "1.11.2", "1.11.8", "1.11.9", "1.11.11", "1.12.0", "1.13.4", "1.13.5", "1.14.12", "1.15.0", "1.16.9",
    "1.17.0", "1.18.11", "1.19.0", "1.19.1", "1.19.2", "1.19.10", "1.20.0", "1.20.6"]
match:
  images: [rook/ceph]
  # Daemons and jobs of other accounts run from the same image.
  args: [operator]
  accounts: [rook-ceph-system, "*-rook-ceph-system"]
settings:
  ownNamespaceOnly: {env: ROOK_CURRENT_NAMESPACE_ONLY, assumed: "false", default: "true"}
operations:
- id: watch-all-namespaces
  breaks: Its caches of all namespaces never fill, so no Ceph resource is reconciled.
  severity: error
  when: {isNot: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses], verbs: [get, list, watch]}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [get, list, watch], versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications], verbs: [get, list, watch]}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [get, list, watch], versions: ">=1.12.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts], verbs: [get, list, watch], versions: ">=1.20.0"}
  - {apiGroups: [""], resources: [pods, secrets, configmaps, services], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch]}
  - {apiGroups: [objectbucket.io], resources: [objectbucketclaims], verbs: [get, list, watch]}
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [get, list, watch], versions: ">=1.15.0"}

- id: update-all-namespaces
  breaks: It cannot add finalizers or write status to Ceph resources, so reconciling them stops at the first step.
  severity: error
  when: {isNot: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses], verbs: [update]}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [update], versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications], verbs: [update]}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts], verbs: [update], versions: ">=1.20.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/status, cephblockpools/status, cephblockpoolradosnamespaces/status, cephfilesystems/status, cephfilesystemsubvolumegroups/status, cephfilesystemmirrors/status, cephrbdmirrors/status, cephclients/status, cephnfses/status], verbs: [update]}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways/status], verbs: [update], versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores/status, cephobjectstoreusers/status, cephobjectrealms/status, cephobjectzonegroups/status, cephobjectzones/status, cephbuckettopics/status, cephbucketnotifications/status], verbs: [update]}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts/status], verbs: [update], versions: ">=1.20.0"}

- id: watch-own-namespace
  breaks: Its caches of its own namespace never fill, so no Ceph resource is reconciled.
  severity: error
  when: {is: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses, cephnvmeofgateways], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectstoreaccounts, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications, cephcosidrivers], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods, secrets, configmaps, services], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [objectbucket.io], resources: [objectbucketclaims], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [get, list, watch], namespace: "${namespace}"}

- id: update-own-namespace
  breaks: It cannot add finalizers or write status to Ceph resources, so reconciling them stops at the first step.
  severity: error
  when: {is: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses, cephnvmeofgateways], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectstoreaccounts, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/status, cephblockpools/status, cephblockpoolradosnamespaces/status, cephfilesystems/status, cephfilesystemsubvolumegroups/status, cephfilesystemmirrors/status, cephrbdmirrors/status, cephclients/status, cephnfses/status, cephnvmeofgateways/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores/status, cephobjectstoreusers/status, cephobjectstoreaccounts/status, cephobjectrealms/status, cephobjectzonegroups/status, cephobjectzones/status, cephbuckettopics/status, cephbucketnotifications/status], verbs: [update], namespace: "${namespace}"}

- id: place-daemons
  breaks: It cannot see nodes, so it cannot choose where monitors and OSDs run.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}

# A CephCluster in another namespace needs the same there. The install does not show which that is.
- id: run-daemons
  breaks: It cannot create Ceph's daemons, keys and services, so no cluster comes up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps, services], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update, delete, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, create, delete], namespace: "${namespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, create, update], namespace: "${namespace}", versions: ">=1.17.0"}
  owns:
  - {apiVersion: ceph.rook.io/v1, kind: CephCluster, resource: cephclusters, namespace: "${namespace}", children: [apps/deployments, batch/jobs, secrets, configmaps, services]}

- id: run-osds
  breaks: The privileged pods that hold Ceph's disks are refused, so a cluster in this namespace has no storage.
  severity: warning
  feature: a CephCluster in the operator's namespace
  runsPods:
  - name: rook-ceph-osd
    namespace: "${namespace}"
    controller: Deployment
    spec:
      serviceAccountName: rook-ceph-osd
      containers: [{name: osd, securityContext: {privileged: true, runAsUser: 0}}]
      volumes: [{name: devices, hostPath: {path: /dev}}]

- id: connect-csi
  breaks: It cannot tell the CSI operator how to reach a Ceph cluster, so no volume is provisioned from it.
  severity: error
  versions: ">=1.15.0"
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [create, update, delete], namespace: "${namespace}"}

- id: run-gateways
  breaks: File systems, object stores and gateways cannot own their daemons and keys, so they are not deployed.
  severity: warning
  feature: file systems, object stores, gateways and mirrors
  owns:
  - {apiVersion: ceph.rook.io/v1, kind: CephFilesystem, resource: cephfilesystems, namespace: "${namespace}", children: [apps/deployments, secrets]}
  - {apiVersion: ceph.rook.io/v1, kind: CephObjectStore, resource: cephobjectstores, namespace: "${namespace}", children: [apps/deployments, services, secrets]}
  - {apiVersion: ceph.rook.io/v1, kind: CephObjectStoreUser, resource: cephobjectstoreusers, namespace: "${namespace}", children: [secrets]}
  - {apiVersion: ceph.rook.io/v1, kind: CephNFS, resource: cephnfses, namespace: "${namespace}", children: [apps/deployments, services, configmaps]}
  - {apiVersion: ceph.rook.io/v1, kind: CephRBDMirror, resource: cephrbdmirrors, namespace: "${namespace}", children: [apps/deployments]}
  - {apiVersion: ceph.rook.io/v1, kind: CephFilesystemMirror, resource: cephfilesystemmirrors, namespace: "${namespace}", children: [apps/deployments]}
  - {apiVersion: ceph.rook.io/v1, kind: CephClient, resource: cephclients, namespace: "${namespace}", children: [secrets]}

- id: guard-drains
  breaks: Node drains are not held back, so too many Ceph daemons can stop at once.
  severity: warning
  feature: disruptionManagement.managePodBudgets
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, update, delete], namespace: "${namespace}"}

- id: store-on-claims
  breaks: It cannot put monitors and OSDs on claims, or check for volumes before it deletes a cluster.
  severity: warning
  feature: clusters on PersistentVolumeClaims
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}

- id: provision-buckets
  breaks: An ObjectBucketClaim gets no bucket and no credentials.
  severity: warning
  feature: ObjectBucketClaim
  when: {isNot: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [objectbucket.io], resources: [objectbucketclaims, objectbucketclaims/status, objectbucketclaims/finalizers], verbs: [update]}
  - {apiGroups: [objectbucket.io], resources: [objectbuckets], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [objectbucket.io], resources: [objectbuckets/status, objectbuckets/finalizers], verbs: [update]}
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [create, update, delete]}

- id: record-events
  breaks: It keeps working, but kubectl describe shows no events on Ceph resources.
  severity: warning
  versions: ">=1.19.2"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${namespace}"}

- id: run-on-all-nodes
  breaks: It cannot run the DaemonSet that discovers disks.
  severity: info
  feature: ROOK_ENABLE_DISCOVERY_DAEMON
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update, delete], namespace: "${namespace}"}

- id: rotate-keys
  breaks: It cannot schedule the jobs that rotate OSD encryption keys and prune crash reports.
  severity: info
  feature: key rotation and crash pruning
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.2"}
  owns:
  - {apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: "${namespace}", children: [batch/cronjobs]}

- id: multus
  breaks: It cannot inspect Multus networks or run Ceph commands through the manager's pod.
  severity: info
  feature: network.provider=multus
  when: {served: [k8s.cni.cncf.io]}
  rules:
  - {apiGroups: [k8s.cni.cncf.io], resources: [network-attachment-definitions], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${namespace}"}

- id: export-services
  breaks: It cannot export monitor and OSD services to other clusters.
  severity: info
  versions: ">=1.11.0"
  feature: network.multiClusterService
  when: {served: [multicluster.x-k8s.io]}
  rules:
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceexports], verbs: [get, create], namespace: "${namespace}"}

- id: own-other-objects
  breaks: Where owner references are enforced, pools, realms and other Ceph resources cannot own Secrets or daemons.
  severity: info
  feature: the OwnerReferencesPermissionEnforcement admission plugin
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephblockpools/finalizers, cephblockpoolradosnamespaces/finalizers, cephfilesystemsubvolumegroups/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectrealms/finalizers, cephobjectzonegroups/finalizers, cephobjectzones/finalizers, cephbuckettopics/finalizers, cephbucketnotifications/finalizers], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=1.20.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, watch, create, update, patch, delete]}
  - {apiGroups: [""], resources: [events, endpoints], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims, services, secrets, configmaps], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, patch], namespace: "${namespace}"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get], versions: ">=1.12.0"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch, create, update, delete, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.9"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.9"}
  - {apiGroups: [batch], resources: [jobs], verbs: [watch, update], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.2"}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [update], namespace: "${namespace}", versions: ">=1.12.0"}
  - {apiGroups: [csi.ceph.io], resources: [operatorconfigs, drivers], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}", versions: ">=1.15.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch, patch, delete], namespace: "${namespace}", versions: ">=1.17.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [update], namespace: "${namespace}", versions: ">=1.19.2"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [deletecollection], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, create, update, delete]}

- id: unused-fencing
  breaks: Upstream grants NetworkFences, but this release evidently no longer creates them.
  severity: info
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [networkfences], verbs: [get, list, watch, create, update, delete], versions: ">=1.12.0"}
  - {apiGroups: [csiaddons.openshift.io], resources: [networkfences], verbs: [deletecollection], versions: ">=1.13.5"}

- id: unused-machines
  breaks: Upstream grants OpenShift Machines, but no default feature evidently uses them.
  severity: info
  when: {served: [machine.openshift.io]}
  rules:
  - {apiGroups: [machine.openshift.io], resources: [machines], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}

- id: unused-machine-budgets
  breaks: Upstream grants MachineDisruptionBudgets, but no default feature evidently uses them.
  severity: info
  when: {served: [healthchecking.openshift.io]}
  rules:
  - {apiGroups: [healthchecking.openshift.io], resources: [machinedisruptionbudgets], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}

- id: unused-certificates
  breaks: Upstream grants cert-manager objects, but no default feature evidently uses them.
  severity: info
  when: {served: [cert-manager.io]}
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates, issuers], verbs: [get, create, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-mgr
summary: Runs Ceph's manager daemon and its Rook orchestrator module.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.9.13", "1.10.0", "1.10.10", "1.10.11", "1.11.11", "1.12.0", "1.18.8", "1.18.9", "1.18.11", "1.19.0", "1.19.1", "1.19.2", "1.20.6"]
match:
  accounts: [rook-ceph-mgr, "*-rook-ceph-mgr"]
  versionFrom: [rook/ceph]
operations:
- id: follow-active-manager
  breaks: Its sidecar cannot label the active manager's pod, so the dashboard and metrics Services reach no manager.
  severity: error
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${namespace}"}

- id: show-inventory
  breaks: The dashboard and ceph orch cannot list hosts, disks and daemons.
  severity: info
  feature: the rook manager module
  rules:
  - {apiGroups: [""], resources: [nodes, persistentvolumes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps, pods, services], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${namespace}"}

- id: orchestrate
  breaks: The dashboard and ceph orch cannot add, change or remove Ceph services and OSDs.
  severity: info
  feature: the rook manager module
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephfilesystems, cephnfses, cephobjectstores, cephrbdmirrors], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephfilesystems, cephnfses, cephobjectstores, cephrbdmirrors], verbs: [patch], namespace: "${namespace}", versions: "<1.10.0 || >=1.10.11"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments, deployments/scale], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [delete], namespace: "${namespace}"}

- id: exchange-events
  breaks: Ceph's health changes do not appear as Kubernetes events.
  severity: info
  feature: the k8sevents manager module
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, create, patch], namespace: "${namespace}"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [services], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclients, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclients, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones], verbs: [patch], namespace: "${namespace}", versions: "<1.10.0 || >=1.10.11"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/finalizers], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: "<1.10.0 || >=1.18.9"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: "<1.10.0 || >=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephbuckettopics, cephbucketnotifications, cephfilesystemmirrors, cephfilesystemsubvolumegroups, cephblockpoolradosnamespaces], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephbuckettopics, cephbucketnotifications, cephfilesystemmirrors, cephfilesystemsubvolumegroups, cephblockpoolradosnamespaces], verbs: [patch], namespace: "${namespace}", versions: "<1.10.0 || >=1.10.11"}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: "<1.10.0 || >=1.12.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, update, patch], namespace: "${namespace}", versions: ">=1.19.2"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-osd
summary: Prepares disks and runs Ceph's storage daemons.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.11.1", "1.11.2", "1.20.6"]
match:
  accounts: [rook-ceph-osd, "*-rook-ceph-osd"]
  versionFrom: [rook/ceph]
operations:
- id: find-topology
  breaks: It cannot read its node's labels to place the OSD in the CRUSH map, so disks are not prepared.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}

- id: report-disks
  breaks: It cannot report the disks that it prepared, so the operator starts no OSD.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, create, update], namespace: "${namespace}"}

- id: encryption-keys
  breaks: It cannot fetch or rotate the keys of encrypted OSDs.
  severity: info
  feature: encrypted OSDs
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [update], namespace: "${namespace}", versions: ">=1.11.2"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [get], namespace: "${namespace}"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [list, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/finalizers], verbs: [get, list, create, update, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-cmd-reporter
summary: Runs a command in a Job for Rook, such as finding the Ceph version of an image.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.20.6"]
match:
  accounts: [rook-ceph-cmd-reporter, "*-rook-ceph-cmd-reporter"]
  versionFrom: [rook/ceph]
operations:
- id: report-result
  breaks: It cannot hand back the Ceph version of an image, so the operator does not create or upgrade the cluster.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, create, update], namespace: "${namespace}"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-purge-osd
summary: Runs the Job that removes a failed OSD.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.20.6"]
match:
  accounts: [rook-ceph-purge-osd, "*-rook-ceph-purge-osd"]
  versionFrom: [rook/ceph]
operations:
- id: remove-osd
  breaks: It cannot find the cluster or delete the OSD's Deployment and prepare Job, so the OSD stays.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, delete], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, delete], namespace: "${namespace}"}

- id: release-claims
  breaks: The claims of a removed OSD are neither deleted nor detached from Rook.
  severity: warning
  feature: OSDs on PersistentVolumeClaims
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, update, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-cosi
summary: Provisions Ceph buckets for the Container Object Storage Interface.
upstream:
  repository: rook/rook
  versions: ">=1.12.0 <1.21.0"
  checked: ["1.12.0", "1.19.1", "1.19.2", "1.20.6"]
match:
  # Other COSI drivers use the same account name.
  accounts: ["*rook*/objectstorage-provisioner", "*ceph*/objectstorage-provisioner"]
  versionFrom: [rook/ceph]
operations:
- id: provision-buckets
  breaks: BucketClaims get no bucket, and BucketAccesses no credentials.
  severity: error
  when: {served: [objectstorage.k8s.io]}
  rules:
  - {apiGroups: [objectstorage.k8s.io], resources: [buckets, bucketaccesses], verbs: [get, list, watch, update]}
  - {apiGroups: [objectstorage.k8s.io], resources: [bucketclaims], verbs: [get, update]}
  - {apiGroups: [objectstorage.k8s.io], resources: [bucketaccessclasses], verbs: [get]}
  - {apiGroups: [objectstorage.k8s.io], resources: [buckets/status, bucketaccesses/status, bucketclaims/status], verbs: [update]}

- id: hand-out-credentials
  breaks: It cannot read Ceph's object store user or write a bucket's credentials to a Secret.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update, delete]}

- include: leader-election

- id: record-events
  breaks: It keeps working, but its events about buckets are lost.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, update, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, delete], namespace: "${namespace}"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, update, patch], versions: ">=1.19.2"}

- id: unused-buckets
  breaks: Upstream grants these on bucket resources, but no default feature evidently uses them.
  severity: info
  when: {served: [objectstorage.k8s.io]}
  rules:
  - {apiGroups: [objectstorage.k8s.io], resources: [buckets, bucketaccesses], verbs: [create, delete]}
  - {apiGroups: [objectstorage.k8s.io], resources: [bucketclaims], verbs: [list, watch, create, delete]}
  - {apiGroups: [objectstorage.k8s.io], resources: [bucketaccessclasses], verbs: [list, watch, create, update, delete]}
  - {apiGroups: [objectstorage.k8s.io], resources: [buckets/status, bucketaccesses/status, bucketclaims/status], verbs: [get, list, watch, create, delete]}
  - {apiGroups: [objectstorage.k8s.io], resources: [bucketaccessclasses/status], verbs: [get, list, watch, create, update, delete]}
