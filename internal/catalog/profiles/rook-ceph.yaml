apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-operator
summary: Deploys Ceph clusters and manages their pools, file systems and object stores.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.21.0"
  checked: ["1.9.0", "1.10.13", "1.11.0", "1.11.1", "1.11.2", "1.11.8", "1.11.9", "1.11.11", "1.12.0", "1.12.11", "1.13.0", "1.13.4", "1.13.5", "1.13.10",
    "1.14.0", "1.14.11", "1.14.12", "1.15.0", "1.15.3", "1.15.4", "1.16.9", "1.17.0", "1.17.9", "1.18.0", "1.18.11", "1.19.0", "1.19.1", "1.19.2",
    "1.19.10", "1.20.0", "1.20.6"]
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
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.12.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.20.0"}
  - {apiGroups: [""], resources: [pods, secrets, configmaps, services], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [objectbucket.io], resources: [objectbucketclaims], verbs: [get, list, watch], namespace: "${namespace}"}

- id: update-own-namespace
  breaks: It cannot add finalizers or write status to Ceph resources, so reconciling them stops at the first step.
  severity: error
  when: {is: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces, cephfilesystems, cephfilesystemsubvolumegroups, cephfilesystemmirrors, cephrbdmirrors, cephclients, cephnfses], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [update], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones, cephbuckettopics, cephbucketnotifications], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts], verbs: [update], namespace: "${namespace}", versions: ">=1.20.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/status, cephblockpools/status, cephblockpoolradosnamespaces/status, cephfilesystems/status, cephfilesystemsubvolumegroups/status, cephfilesystemmirrors/status, cephrbdmirrors/status, cephclients/status, cephnfses/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways/status], verbs: [update], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstores/status, cephobjectstoreusers/status, cephobjectrealms/status, cephobjectzonegroups/status, cephobjectzones/status, cephbuckettopics/status, cephbucketnotifications/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephobjectstoreaccounts/status], verbs: [update], namespace: "${namespace}", versions: ">=1.20.0"}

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
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, create, delete], namespace: "${namespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [create, update], namespace: "${namespace}", versions: ">=1.17.0"}
  owns:
  - {apiVersion: ceph.rook.io/v1, kind: CephCluster, resource: cephclusters, namespace: "${namespace}", children: [apps/deployments, batch/jobs, secrets, configmaps, services]}

- id: finish-osds
  breaks: Every reconcile of a cluster fails after its OSDs start, even with key rotation off.
  severity: error
  versions: ">=1.11.2"
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [deletecollection], namespace: "${namespace}"}

- id: remove-addresses
  breaks: It logs an error at each reconcile, and stale monitor addresses stay published.
  severity: warning
  versions: ">=1.17.0"
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [delete], namespace: "${namespace}"}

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

- id: deploy-csi
  breaks: It cannot deploy the CSI drivers, so Ceph volumes cannot be created or mounted.
  severity: error
  versions: "<1.18.0"
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, create, update]}

- id: run-csi-plugins
  breaks: The privileged node plugin is refused, so pods cannot mount RBD volumes.
  severity: warning
  versions: "<1.18.0"
  feature: the RBD driver
  runsPods:
  - name: csi-rbdplugin
    namespace: "${namespace}"
    controller: DaemonSet
    spec:
      serviceAccountName: rook-csi-rbd-plugin-sa
      hostNetwork: true
      hostPID: true
      containers: [{name: csi-rbdplugin, securityContext: {privileged: true}}]
      volumes: [{name: host-dev, hostPath: {path: /dev}}]

- id: remove-csi
  breaks: It cannot remove a CSI driver that is turned off or was handed to the CSI operator, and keeps retrying.
  severity: warning
  versions: "<1.20.0"
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, delete], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [delete]}

- id: detect-group-snapshots
  breaks: It cannot check for the group snapshot API, and gives up before it sets up any CSI driver.
  severity: error
  versions: ">=1.14.0 <1.20.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io], verbs: [get]}

# The CSI operator is opt-in from 1.15 and the default from 1.18.
- id: try-csi-operator
  breaks: It cannot hand the CSI drivers to the CSI operator.
  severity: info
  versions: ">=1.15.0 <1.18.0"
  feature: ROOK_USE_CSI_OPERATOR
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles, operatorconfigs, drivers], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}

- id: watch-csi-all-namespaces
  breaks: Its cache of CSI settings never fills, so the set-up of a cluster stops at its monitors.
  severity: error
  versions: ">=1.18.0"
  when: {isNot: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [get, list, watch]}

- id: watch-csi-own-namespace
  breaks: Its cache of CSI settings never fills, so the set-up of a cluster stops at its monitors.
  severity: error
  versions: ">=1.18.0"
  when: {is: {ownNamespaceOnly: "true"}}
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [get, list, watch], namespace: "${namespace}"}

- id: connect-csi
  breaks: It cannot tell the CSI operator how to reach a Ceph cluster, so no volume is provisioned from it.
  severity: error
  versions: ">=1.18.0"
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [create, update], namespace: "${namespace}"}

- id: request-csi-drivers
  breaks: It cannot ask the CSI operator for drivers, so Ceph volumes cannot be created or mounted.
  severity: error
  versions: ">=1.18.0 <1.20.0"
  rules:
  - {apiGroups: [csi.ceph.io], resources: [operatorconfigs, drivers], verbs: [get, list, watch, create, update], namespace: "${namespace}"}

- id: disconnect-csi
  breaks: CSI settings that it no longer needs stay behind.
  severity: warning
  versions: ">=1.18.0"
  rules:
  - {apiGroups: [csi.ceph.io], resources: [cephconnections, clientprofiles], verbs: [delete], namespace: "${namespace}"}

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
  - {apiGroups: [apps], resources: [deployments], verbs: [deletecollection], namespace: "${namespace}"}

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
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], namespace: "${namespace}", versions: "<1.19.2"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${namespace}", versions: ">=1.19.2"}

- id: run-on-all-nodes
  breaks: It cannot run the DaemonSet that discovers disks.
  severity: info
  feature: ROOK_ENABLE_DISCOVERY_DAEMON
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update], namespace: "${namespace}", versions: ">=1.18.0"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [delete], namespace: "${namespace}", versions: ">=1.20.0"}

- id: schedule-jobs
  breaks: It cannot schedule the jobs that prune crash reports or rotate OSD encryption keys.
  severity: info
  feature: crash pruning and key rotation
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}

- id: rotate-keys
  breaks: An OSD's Deployment cannot own the job that rotates its encryption key, so the job is not created.
  severity: info
  versions: ">=1.11.2"
  feature: key rotation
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

- id: fence-nodes
  breaks: A node that is tainted out of service is not fenced off from its Ceph volumes.
  severity: warning
  versions: ">=1.12.0 <1.14.12 || >=1.15.0 <1.15.4"
  feature: ROOK_WATCH_FOR_NODE_FAILURE
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [networkfences], verbs: [get, list, watch, create, update, delete]}

- id: run-webhook
  breaks: It runs without its admission webhook, so invalid Ceph resources are not rejected.
  severity: info
  versions: "<1.13.0"
  feature: the admission webhook
  when: {served: [cert-manager.io]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, create, update, delete]}
  - {apiGroups: [cert-manager.io], resources: [certificates, issuers], verbs: [get, create, delete], namespace: "${namespace}"}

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
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, update, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [events], verbs: [create, patch], namespace: "${namespace}", versions: ">=1.19.2"}
  - {apiGroups: [""], resources: [persistentvolumeclaims, services, secrets, configmaps], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, patch], namespace: "${namespace}"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get], versions: ">=1.12.0"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch, create, update, delete, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [list, watch, patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get], namespace: "${namespace}", versions: ">=1.20.0"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.9"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.9"}
  - {apiGroups: [batch], resources: [jobs], verbs: [watch, update], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.11.2"}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [update], namespace: "${namespace}", versions: ">=1.12.0"}
  - {apiGroups: [csi.ceph.io], resources: [operatorconfigs, drivers], verbs: [delete], namespace: "${namespace}", versions: ">=1.18.0"}
  - {apiGroups: [csi.ceph.io], resources: [operatorconfigs, drivers], verbs: [get, list, watch, create, update], namespace: "${namespace}", versions: ">=1.20.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch, patch], namespace: "${namespace}", versions: ">=1.17.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [update], namespace: "${namespace}", versions: ">=1.19.2"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [deletecollection], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, create, update], versions: ">=1.18.0"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [delete], versions: ">=1.20.0"}

- id: unused-fencing
  breaks: Upstream grants these on NetworkFences, but it needs them at most to remove old ones.
  severity: info
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [networkfences], verbs: [get, list, watch, create, update, delete], versions: ">=1.14.12 <1.15.0 || >=1.15.4"}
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
  versions: ">=1.13.0"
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
  checked: ["1.9.0", "1.10.10", "1.10.11", "1.11.5", "1.11.6", "1.11.11", "1.12.0", "1.14.8", "1.14.9", "1.18.8", "1.18.9", "1.18.11", "1.19.0", "1.19.1",
    "1.19.2", "1.20.6"]
match:
  accounts: [rook-ceph-mgr, "*-rook-ceph-mgr"]
  versionFrom: [rook/ceph]
operations:
- id: follow-active-manager
  breaks: Its sidecar cannot point the dashboard and metrics Services at the active manager.
  severity: error
  rules:
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [get], namespace: "${namespace}", versions: ">=1.14.9"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, update], namespace: "${namespace}", versions: ">=1.11.6"}
  - {apiGroups: [""], resources: [services], verbs: [get, list, create, update], namespace: "${namespace}", versions: "<1.11.6"}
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
  - {apiGroups: [ceph.rook.io], resources: [cephclusters], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephblockpools, cephfilesystems, cephnfses, cephobjectstores, cephrbdmirrors], verbs: [patch], namespace: "${namespace}", versions: ">=1.10.11"}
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
  - {apiGroups: [""], resources: [services], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [services], verbs: [create, update], namespace: "${namespace}", versions: ">=1.11.6"}
  - {apiGroups: [""], resources: [pods/log], verbs: [list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclients, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephclients, cephobjectstoreusers, cephobjectrealms, cephobjectzonegroups, cephobjectzones], verbs: [patch], namespace: "${namespace}", versions: ">=1.10.11"}
  - {apiGroups: [ceph.rook.io], resources: [cephclusters/finalizers], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: ">=1.18.9"}
  - {apiGroups: [ceph.rook.io], resources: [cephnvmeofgateways], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [ceph.rook.io], resources: [cephbuckettopics, cephbucketnotifications, cephfilesystemmirrors, cephfilesystemsubvolumegroups, cephblockpoolradosnamespaces], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [ceph.rook.io], resources: [cephbuckettopics, cephbucketnotifications, cephfilesystemmirrors, cephfilesystemsubvolumegroups, cephblockpoolradosnamespaces], verbs: [patch], namespace: "${namespace}", versions: ">=1.10.11"}
  - {apiGroups: [ceph.rook.io], resources: [cephcosidrivers], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}", versions: ">=1.12.0"}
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
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-rbd-provisioner
summary: Creates, attaches and resizes Ceph RBD volumes where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.20.0"
  checked: ["1.9.0", "1.9.5", "1.9.6", "1.10.1", "1.10.2", "1.13.2", "1.13.3", "1.13.10", "1.14.0", "1.15.9", "1.16.0", "1.16.1", "1.16.9", "1.17.0",
    "1.17.7", "1.17.8", "1.19.10"]
match:
  accounts: [rook-csi-rbd-provisioner-sa, "*-rook-csi-rbd-provisioner-sa"]
  versionFrom: [rook/ceph]
operations:
- include: leader-election

- id: provision
  breaks: Claims for RBD volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted RBD claims stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update], versions: ">=1.13.3"}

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
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims/status], verbs: [patch]}

- id: snapshots
  breaks: Snapshots of RBD volumes never become ready and cannot be restored.
  severity: warning
  feature: volume snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update, patch]}

- id: clone
  breaks: It cannot protect the source claim of a clone with a finalizer.
  severity: info
  feature: volume cloning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}

- id: late-binding
  breaks: A claim whose StorageClass waits for its first consumer stays pending.
  severity: info
  feature: volumeBindingMode WaitForFirstConsumer
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: topology
  breaks: With topology turned on, its caches of nodes never fill and claims stay pending.
  severity: info
  versions: ">=1.10.2"
  feature: CSI_ENABLE_TOPOLOGY
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [get, list, watch]}

- id: group-snapshots
  breaks: A group snapshot of several RBD volumes never becomes ready.
  severity: info
  versions: ">=1.14.0"
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotcontents], verbs: [create], versions: "<1.16.1"}

- id: cross-namespace-sources
  breaks: With data sources in other namespaces turned on, the provisioner does not start.
  severity: info
  versions: ">=1.17.8"
  feature: the CrossNamespaceVolumeDataSource feature gate
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants], verbs: [get, list, watch]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted RBD volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create], versions: ">=1.9.6"}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: CSI_ENABLE_CSIADDONS
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, update, delete], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.17.0"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create], versions: ">=1.17.0"}

- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-rbd-plugin
summary: Mounts Ceph RBD volumes on each node where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.20.0"
  checked: ["1.9.0", "1.9.5", "1.9.6", "1.10.1", "1.10.2", "1.12.11", "1.13.0", "1.15.9", "1.16.0", "1.16.9", "1.17.0", "1.19.10"]
match:
  accounts: [rook-csi-rbd-plugin-sa, "*-rook-csi-rbd-plugin-sa"]
  versionFrom: [rook/ceph]
operations:
- id: read-node
  breaks: It cannot read its node's labels, so the RBD plugin does not start there.
  severity: error
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: topology
  breaks: It cannot read its node's labels, so it reports no topology.
  severity: info
  versions: ">=1.10.2 <1.13.0"
  feature: CSI_ENABLE_TOPOLOGY
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: heal-volumes
  breaks: After a restart it cannot find the rbd-nbd volumes that it must map again.
  severity: warning
  feature: the rbd-nbd mounter
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted RBD volumes from a key management service.
  severity: info
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create], versions: ">=1.9.6"}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: CSI_ENABLE_CSIADDONS
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, update, delete], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.17.0"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create], versions: ">=1.17.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-cephfs-provisioner
summary: Creates, attaches and resizes CephFS volumes where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.20.0"
  checked: ["1.9.0", "1.12.11", "1.13.0", "1.13.2", "1.13.3", "1.13.10", "1.14.0", "1.14.12", "1.15.0", "1.15.9", "1.16.0", "1.16.1", "1.16.9", "1.17.0",
    "1.19.10"]
match:
  accounts: [rook-csi-cephfs-provisioner-sa, "*-rook-csi-cephfs-provisioner-sa"]
  versionFrom: [rook/ceph]
operations:
- include: leader-election

- id: provision
  breaks: Claims for CephFS volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted CephFS claims stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update], versions: ">=1.13.3"}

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
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims/status], verbs: [patch]}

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

- id: clone
  breaks: It cannot protect the source claim of a clone with a finalizer.
  severity: info
  feature: volume cloning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}

- id: late-binding
  breaks: A claim whose StorageClass waits for its first consumer stays pending.
  severity: info
  feature: volumeBindingMode WaitForFirstConsumer
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: group-snapshots
  breaks: A group snapshot of several CephFS volumes never becomes ready.
  severity: info
  versions: ">=1.14.0"
  feature: volume group snapshots
  when: {served: [groupsnapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotcontents], verbs: [create], versions: "<1.16.1"}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted CephFS volumes from a key management service.
  severity: info
  versions: ">=1.15.0"
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}

- id: csi-addons
  breaks: Its CSI-Addons sidecar cannot register itself or check its callers, so operations such as fencing fail.
  severity: info
  feature: CSI_ENABLE_CSIADDONS
  when: {served: [csiaddons.openshift.io]}
  rules:
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [create], namespace: "${namespace}", versions: ">=1.13.0"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [get, update, delete], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [apps], resources: [deployments/finalizers, daemonsets/finalizers], verbs: [update], namespace: "${namespace}", versions: ">=1.16.0"}
  - {apiGroups: [csiaddons.openshift.io], resources: [csiaddonsnodes], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.17.0"}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create], versions: ">=1.17.0"}

- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-cephfs-plugin
summary: Mounts CephFS volumes on each node where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.0 <1.20.0"
  checked: ["1.9.0", "1.12.11", "1.13.0", "1.14.12", "1.15.0", "1.19.10"]
match:
  accounts: [rook-csi-cephfs-plugin-sa, "*-rook-csi-cephfs-plugin-sa"]
  versionFrom: [rook/ceph]
operations:
- id: read-node
  breaks: It cannot read its node's labels, so the CephFS plugin does not start there.
  severity: error
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- id: encryption-keys
  breaks: It cannot fetch the keys of encrypted CephFS volumes from a key management service.
  severity: info
  versions: ">=1.15.0"
  feature: volume encryption
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps, serviceaccounts], verbs: [get]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-nfs-provisioner
summary: Creates, attaches and resizes Ceph NFS volumes where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.1 <1.20.0"
  checked: ["1.9.1", "1.10.0", "1.10.1", "1.11.2", "1.11.3", "1.13.2", "1.13.3", "1.19.10"]
match:
  accounts: [rook-csi-nfs-provisioner-sa, "*-rook-csi-nfs-provisioner-sa"]
  versionFrom: [rook/ceph]
operations:
- include: leader-election

- id: provision
  breaks: Claims for NFS volumes stay pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}

- id: remove-volumes
  breaks: The PersistentVolumes of deleted NFS claims stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [update], versions: ">=1.13.3"}

- id: attach
  breaks: NFS volumes are never marked as attached, so pods that use them do not start.
  severity: error
  versions: ">=1.11.3"
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, patch]}
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [patch]}

- id: expand
  breaks: A claim that asks for a larger NFS volume is never resized.
  severity: warning
  versions: ">=1.10.1"
  feature: volume expansion
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, persistentvolumeclaims/status], verbs: [patch]}

- id: snapshots
  breaks: Snapshots of NFS volumes never become ready and cannot be restored.
  severity: warning
  versions: ">=1.10.1"
  feature: volume snapshots
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents/status], verbs: [update, patch]}

- id: clone
  breaks: It cannot protect the source claim of a clone with a finalizer.
  severity: info
  feature: volume cloning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [update]}

- id: late-binding
  breaks: A claim whose StorageClass waits for its first consumer stays pending.
  severity: info
  feature: volumeBindingMode WaitForFirstConsumer
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}

- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-csi-nfs-plugin
summary: Mounts Ceph NFS volumes on each node where Rook runs the driver itself.
upstream:
  repository: rook/rook
  versions: ">=1.9.13 <1.20.0"
  checked: ["1.9.13", "1.19.10"]
match:
  accounts: [rook-csi-nfs-plugin-sa, "*-rook-csi-nfs-plugin-sa"]
  versionFrom: [rook/ceph]
operations:
- id: read-node
  breaks: It cannot read the labels of its node, which upstream grants but no default feature evidently uses.
  severity: info
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-default
summary: Runs the Ceph daemons and jobs that have no account of their own.
upstream:
  repository: rook/rook
needsNothing: true
match:
  accounts: [rook-ceph-default, "*-rook-ceph-default"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-rgw
summary: Runs Ceph's object gateway.
upstream:
  repository: rook/rook
needsNothing: true
match:
  accounts: [rook-ceph-rgw, "*-rook-ceph-rgw"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: rook-ceph-nvmeof
summary: Runs Ceph's NVMe-oF gateway.
upstream:
  repository: rook/rook
needsNothing: true
match:
  accounts: [rook-ceph-nvmeof, "*-rook-ceph-nvmeof"]
