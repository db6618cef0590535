apiVersion: rbacdoctor/v1
kind: Profile
name: trident-operator
summary: Installs and upgrades NetApp's Trident CSI driver from a TridentOrchestrator.
upstream:
  repository: NetApp/trident
  versions: ">=22.7.0 <26.7.0"
  checked: ["22.7.0", "22.10.0", "23.1.0", "23.4.0", "23.7.0", "24.2.0", "24.6.0", "24.6.1", "24.10.0", "24.10.1", "25.2.0", "25.2.1", "25.6.0", "25.6.3",
    "25.10.0", "26.2.0", "26.2.1", "26.6.0"]
match:
  images: [netapp/trident-operator]
  accounts: [trident-operator]
# The TridentOrchestrator names the namespace to install into. The chart sets it to the operator's own.
# What it creates was all named trident-csi at first. Accounts and roles were renamed in 22.10, workloads in 23.01.
operations:
- id: watch-orchestrators
  breaks: It cannot see the TridentOrchestrator or Trident's workloads, so it does not install or repair Trident.
  severity: error
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [list, watch]}

- id: report-status
  breaks: It cannot mark the TridentOrchestrator as installing or installed, so the install stalls.
  severity: error
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators/status], verbs: [update]}

- id: label-namespace
  breaks: It cannot label its namespace for privileged pods, so the Trident install fails at its first step.
  severity: error
  permanentOn:
    rancher: Set the chart value forceInstallRancherClusterRoles=true (Trident 24.10 and later)
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get, patch]}
  writesNamespace:
    name: "${namespace}"
    verb: patch
    creates: true
    labels: {pod-security.kubernetes.io/enforce: privileged}

- id: create-namespace
  breaks: It cannot install Trident into a namespace that does not exist yet.
  severity: info
  feature: a TridentOrchestrator whose spec.namespace is not the operator's
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [create]}

- id: install-crds
  breaks: It cannot install or upgrade the CRDs in which Trident keeps its state.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, patch]}

- id: read-trident-version
  breaks: It cannot run tridentctl in a pod to learn Trident's version, so the install never completes.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [pods], verbs: [create, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${namespace}"}

- id: manage-accounts
  breaks: It cannot set up the accounts, roles and bindings that Trident's pods run with.
  severity: error
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [list, create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [trident-controller, trident-node-linux], verbs: [patch], namespace: "${namespace}", versions: ">=22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [list, create]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-controller], verbs: [patch], versions: ">=22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [list, create], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], resourceNames: [trident-controller], verbs: [patch], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-node-linux], verbs: [patch], versions: ">=22.10.0 <23.1.0 || >=26.2.0"}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [trident-csi], verbs: [patch], namespace: "${namespace}", versions: "<22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-csi], verbs: [patch], versions: "<22.10.0"}

- id: deploy-driver
  breaks: It cannot create or change Trident's controller, node pods, Service, Secrets or CSIDriver.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [trident-controller], verbs: [patch], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [apps], resources: [daemonsets], resourceNames: [trident-node-linux], verbs: [patch], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], resourceNames: [trident-csi], verbs: [patch], namespace: "${namespace}", versions: "<23.1.0"}
  - {apiGroups: [""], resources: [services], verbs: [list]}
  - {apiGroups: [""], resources: [services], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [services], resourceNames: [trident-csi], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [resourcequotas], verbs: [list, create, patch], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [list, create, patch]}
  owns:
  - apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    resource: tridentorchestrators
    clusterScoped: true
    namespace: "${namespace}"
    children: [apps/deployments, apps/daemonsets, services, serviceaccounts, secrets, resourcequotas]
    nonBlocking: true

- id: run-node-pods
  breaks: Trident's node pods do not start, so no Trident volume can be mounted.
  severity: error
  versions: ">=23.1.0"
  runsPods:
  - name: trident-node-linux
    namespace: "${namespace}"
    controller: DaemonSet
    selfAdmitted: true
    spec:
      serviceAccountName: trident-node-linux
      hostNetwork: true
      hostIPC: true
      hostPID: true
      containers: [{name: trident-main, securityContext: {privileged: true, allowPrivilegeEscalation: true}}]
      volumes: [{name: host-dir, hostPath: {path: /}}]

- id: run-csi-node-pods
  breaks: Trident's node pods do not start, so no Trident volume can be mounted.
  severity: error
  versions: ">=22.10.0 <23.1.0"
  runsPods:
  - name: trident-csi
    namespace: "${namespace}"
    controller: DaemonSet
    selfAdmitted: true
    spec:
      serviceAccountName: trident-node-linux
      hostNetwork: true
      hostIPC: true
      hostPID: true
      containers: [{name: trident-main, securityContext: {privileged: true, allowPrivilegeEscalation: true}}]
      volumes: [{name: host-dir, hostPath: {path: /}}]

- id: run-shared-account-node-pods
  breaks: Trident's node pods do not start, so no Trident volume can be mounted.
  severity: error
  versions: "<22.10.0"
  runsPods:
  - name: trident-csi
    namespace: "${namespace}"
    controller: DaemonSet
    selfAdmitted: true
    spec:
      serviceAccountName: trident-csi
      hostNetwork: true
      hostIPC: true
      hostPID: true
      containers: [{name: trident-main, securityContext: {privileged: true, allowPrivilegeEscalation: true}}]
      volumes: [{name: host-dir, hostPath: {path: /}}]

- id: replace-driver
  breaks: It upgrades by deleting and recreating Trident's objects, so upgrades and uninstalls fail.
  severity: warning
  feature: upgrade and uninstall
  rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: [trident-controller], verbs: [delete], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [apps], resources: [daemonsets], resourceNames: [trident-node-linux], verbs: [delete], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [""], resources: [services], resourceNames: [trident-csi], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [trident-controller, trident-node-linux], verbs: [delete], namespace: "${namespace}", versions: ">=22.10.0"}
  - {apiGroups: [""], resources: [secrets, resourcequotas], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-controller], verbs: [delete], versions: ">=22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], resourceNames: [trident-controller], verbs: [delete], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-node-linux], verbs: [delete], versions: ">=22.10.0 <23.1.0 || >=26.2.0"}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [trident-csi], verbs: [delete], namespace: "${namespace}", versions: "<22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-csi], verbs: [delete], versions: "<22.10.0"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], resourceNames: [trident-csi], verbs: [delete], namespace: "${namespace}", versions: "<23.1.0"}

- include: events

# It holds neither escalate nor bind, so it must hold every right in the roles below.
- id: grant-controller
  breaks: It cannot create the ClusterRole of Trident's controller, so the install fails.
  severity: error
  versions: ">=22.10.0"
  createsRoles:
  - kind: ClusterRole
    name: trident-controller
    binds: true
    rules:
    - {apiGroups: [""], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch]}
    - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [""], resources: [persistentvolumeclaims, events], verbs: [get, list, watch, create, update, patch]}
    - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [update, patch]}
    - {apiGroups: [""], resources: [resourcequotas], verbs: [get, list, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [get, list, watch]}
    - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [update, patch]}
    # The role names these APIs whether or not the cluster serves them.
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotclasses], verbs: [get, list, watch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots/status, volumesnapshotcontents/status], verbs: [update, patch]}
    - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [trident-controller], verbs: [use], versions: ">=23.1.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentversions, tridentnodes, tridenttransactions, tridentstorageclasses], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentbackends, tridentbackendconfigs, tridentbackendconfigs/status], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentvolumes, tridentvolumepublications, tridentvolumereferences], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentsnapshots, tridentsnapshotinfos, tridentsnapshotinfos/status], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentmirrorrelationships, tridentmirrorrelationships/status], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentactionmirrorupdates, tridentactionmirrorupdates/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=23.7.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentactionsnapshotrestores, tridentactionsnapshotrestores/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=23.7.0"}
    - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [delete], versions: ">=24.6.0"}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get], versions: ">=24.10.0"}
    - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshots], verbs: [list], versions: ">=25.6.0"}
    - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotclasses], verbs: [list, watch], versions: ">=25.6.0"}
    - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents], verbs: [get, list, watch, patch], versions: ">=25.6.0"}
    - {apiGroups: [groupsnapshot.storage.k8s.io], resources: [volumegroupsnapshotcontents/status], verbs: [update], versions: ">=25.6.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentgroupsnapshots, tridentgroupsnapshots/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=25.6.0"}
    - {apiGroups: [""], resources: [pods], verbs: [delete], versions: ">=25.10.0"}
    - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [delete], versions: ">=25.10.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentnoderemediations, tridentnoderemediations/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=25.10.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentnoderemediationtemplates, tridentnoderemediationtemplates/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=25.10.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentautogrowpolicies, tridentautogrowpolicies/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=26.2.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentautogrowrequestinternals, tridentautogrowrequestinternals/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=26.2.0"}
    - {apiGroups: [trident.netapp.io], resources: [tridentvolumemoves, tridentvolumemoves/status], verbs: [get, list, watch, create, update, patch, delete], versions: ">=26.6.0"}
    # In 22.10 the role was wider, and the node pods had a copy of it.
    - {apiGroups: [""], resources: [pods], verbs: [create, update, patch, delete], versions: "<23.1.0"}
    - {apiGroups: [""], resources: [pods/log], verbs: [get, list, watch], versions: "<23.1.0"}
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, patch, delete], versions: "<23.1.0"}
    - {apiGroups: [""], resources: [nodes], verbs: [update], versions: "<23.1.0"}
    - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [delete], versions: "<23.1.0"}
    - {apiGroups: [""], resources: [resourcequotas], verbs: [watch, create, update], versions: "<23.1.0"}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create, update, patch, delete], versions: "<23.1.0"}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, list, watch, create, update, patch, delete], versions: "<23.1.0"}
    - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [create, update, patch, delete], versions: "<23.1.0"}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotclasses], verbs: [update, patch], versions: "<23.1.0"}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [create, delete], versions: "<23.1.0"}
    - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [tridentpods], verbs: [use], versions: "<23.1.0"}

- id: grant-controller-secrets
  breaks: It cannot create the Role that lets Trident's controller keep its Secrets, so the install fails.
  severity: error
  versions: ">=23.1.0"
  createsRoles:
  - kind: Role
    name: trident-controller
    namespace: "${namespace}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [""], resources: [pods/log], verbs: [get, list, watch]}

- id: grant-shared-account
  breaks: It cannot create the ClusterRole that Trident's controller and node pods share, so the install fails.
  severity: error
  versions: "<22.10.0"
  createsRoles:
  - kind: ClusterRole
    name: trident-csi
    binds: true
    rules:
    - {apiGroups: [""], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update]}
    - {apiGroups: [""], resources: [pods, secrets, persistentvolumes, persistentvolumeclaims, resourcequotas], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [""], resources: [pods/log], verbs: [get, list, watch]}
    - {apiGroups: [""], resources: [events], verbs: [get, list, watch, create, update, patch]}
    - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [update, patch]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [storageclasses, csidrivers, csinodes], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [storage.k8s.io], resources: [volumeattachments/status], verbs: [update, patch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots, volumesnapshotclasses], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots/status, volumesnapshotcontents/status], verbs: [update, patch]}
    - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [tridentpods], verbs: [use]}
    - {apiGroups: [trident.netapp.io], resources: [tridentversions, tridentnodes, tridenttransactions, tridentstorageclasses], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentbackends, tridentbackendconfigs, tridentbackendconfigs/status], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentvolumes, tridentvolumepublications], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentsnapshots, tridentsnapshotinfos, tridentsnapshotinfos/status], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [trident.netapp.io], resources: [tridentmirrorrelationships, tridentmirrorrelationships/status], verbs: [get, list, watch, create, update, patch, delete]}

- id: grant-nodes
  breaks: It cannot create the ClusterRole of Trident's node pods, so the install fails.
  severity: error
  versions: ">=26.2.0"
  createsRoles:
  - kind: ClusterRole
    name: trident-node-linux
    binds: true
    rules:
    - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
    - {apiGroups: [trident.netapp.io], resources: [tridentautogrowpolicies, tridentbackends, tridentvolumepublications], verbs: [get, list, watch]}
    - {apiGroups: [trident.netapp.io], resources: [tridentautogrowrequestinternals], verbs: [get, list, watch, create, update, patch]}
    - {apiGroups: [trident.netapp.io], resources: [tridentvolumemoves, tridentvolumemoves/status], verbs: [get, list, watch, update, patch], versions: ">=26.6.0"}

# Each SCC lists its account under users, so nobody needs the verb use.
- id: manage-sccs
  breaks: It cannot create the SCCs that admit Trident's pods, so the install fails on OpenShift.
  severity: error
  when: {served: [security.openshift.io]}
  rules:
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], verbs: [get, create]}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [trident-controller, trident-node-linux], verbs: [update, delete], versions: ">=22.10.0"}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [trident], verbs: [update], versions: "<22.10.0"}
  # From 22.10 every install deletes the SCC of older releases, and fails if that is refused.
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [trident], verbs: [delete]}

- id: manage-pod-security-policies
  breaks: It cannot create the PodSecurityPolicies that admit Trident's pods, so the install fails.
  severity: error
  versions: "<24.10.0"
  when: {served: [policy/podsecuritypolicies]}
  rules:
  - {apiGroups: [policy], resources: [podsecuritypolicies], verbs: [list, create]}
  - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [trident-controller, trident-node-linux], verbs: [patch, delete], versions: ">=23.1.0"}
  - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [tridentpods], verbs: [patch, delete], versions: "<23.1.0"}

- id: grant-pod-security-policy
  breaks: It cannot let Trident's node pods use their PodSecurityPolicy, so the install fails.
  severity: error
  versions: ">=23.1.0 <24.10.0"
  when: {served: [policy/podsecuritypolicies]}
  createsRoles:
  - kind: Role
    name: trident-node-linux
    namespace: "${namespace}"
    binds: true
    rules:
    - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [trident-node-linux], verbs: [use]}

- id: migrate-provisioners
  breaks: It cannot turn a TridentProvisioner from an old release into a TridentOrchestrator.
  severity: info
  feature: upgrade from a release that used TridentProvisioner
  versions: "<23.7.0"
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentprovisioners], verbs: [list, delete]}
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators], verbs: [create]}

- id: watch-configurators
  breaks: It sees no TridentConfigurator, so backends are not set up automatically.
  severity: warning
  feature: TridentConfigurator
  versions: ">=24.6.0"
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentconfigurators], verbs: [list, watch]}

- id: configure-backends
  breaks: It cannot create the backends and storage classes that a TridentConfigurator asks for.
  severity: info
  feature: TridentConfigurator
  versions: ">=24.6.0"
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentconfigurators], verbs: [get, update]}
  - {apiGroups: [trident.netapp.io], resources: [tridentconfigurators/status], verbs: [update]}
  - {apiGroups: [trident.netapp.io], resources: [tridentbackendconfigs], verbs: [get, create, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, create, patch, delete]}

- id: configure-snapshot-classes
  breaks: It cannot create or remove the VolumeSnapshotClass that goes with a TridentConfigurator's backend.
  severity: info
  feature: TridentConfigurator
  versions: ">=24.6.0"
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, create, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [delete], versions: ">=25.2.0"}

- id: watch-storage-classes
  breaks: It does not notice StorageClasses that ask for a backend to be set up for them.
  severity: warning
  feature: backends from StorageClasses
  versions: ">=26.2.0"
  rules:
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}

- id: configure-from-storage-classes
  breaks: It cannot keep a TridentConfigurator for each StorageClass that asks for a backend.
  severity: info
  feature: backends from StorageClasses
  versions: ">=26.2.0"
  rules:
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, update]}
  - {apiGroups: [trident.netapp.io], resources: [tridentconfigurators], verbs: [create, delete]}

- id: force-detach
  breaks: It cannot create the role and template for node remediation, so an install with force-detach fails.
  severity: info
  feature: enableForceDetach
  versions: ">=25.10.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [trident-node-remediation-access], verbs: [get, patch, delete]}
  - {apiGroups: [trident.netapp.io], resources: [tridentnoderemediationtemplates], verbs: [get, create, patch, delete], namespace: "${namespace}"}
  createsRoles:
  - kind: ClusterRole
    name: trident-node-remediation-access
    rules:
    - {apiGroups: [trident.netapp.io], resources: [tridentnoderemediations, tridentnoderemediationtemplates], verbs: [get, list, watch, create, update, patch, delete]}

- id: windows-nodes
  breaks: It cannot change or remove the node pods for Windows and their account.
  severity: info
  feature: windows
  rules:
  - {apiGroups: [apps], resources: [daemonsets], resourceNames: [trident-node-windows], verbs: [patch, delete], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: [trident-node-windows], verbs: [patch, delete], namespace: "${namespace}", versions: ">=22.10.0"}
  - {apiGroups: [apps], resources: [daemonsets], resourceNames: [trident-csi-windows], verbs: [patch, delete], namespace: "${namespace}", versions: ">=22.10.0 <23.1.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-node-windows], verbs: [patch, delete], versions: ">=22.10.0 <23.1.0 || >=26.2.0"}

- id: wipe-out
  breaks: It cannot delete Trident's CRDs, so an uninstall that asks for that never ends.
  severity: info
  feature: the TridentOrchestrator's wipeout field
  rules:
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators], verbs: [get, patch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, delete]}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [update], versions: ">=23.1.0"}
  - {apiGroups: [""], resources: [pods], verbs: [update, patch], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [""], resources: [resourcequotas], verbs: [watch, update], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [""], resources: [services, serviceaccounts], verbs: [get], namespace: "${namespace}", versions: ">=22.10.0"}
  - {apiGroups: [""], resources: [services, serviceaccounts], resourceNames: [trident-csi], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], resourceNames: [trident-csi], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], resourceNames: [trident-csi], verbs: [update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident-controller], verbs: [update], versions: ">=22.10.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], resourceNames: [trident-controller], verbs: [update], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [watch, update], versions: ">=23.1.0"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, watch, update], versions: ">=23.1.0"}
  - {apiGroups: [storage.k8s.io], resources: [csinodes], verbs: [create, update, patch, delete], versions: ">=23.1.0"}
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators], verbs: [update, delete]}
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators], verbs: [create], versions: ">=23.7.0"}
  - {apiGroups: [trident.netapp.io], resources: [tridentorchestrators/status], verbs: [get, patch]}
  - {apiGroups: [trident.netapp.io], resources: [tridentprovisioners/status], verbs: [get, update, patch]}
  - {apiGroups: [trident.netapp.io], resources: [tridentprovisioners], verbs: [get, watch, create, update, patch]}
  - {apiGroups: [trident.netapp.io], resources: [tridentprovisioners], verbs: [list, delete], versions: ">=23.7.0"}

- id: spare-role-lookups
  breaks: Probably nothing; upstream lets it get its roles and bindings by name, but it finds them by listing.
  severity: info
  feature: none known
  versions: ">=25.10.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], resourceNames: [trident-controller], verbs: [get]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], resourceNames: [trident-controller], verbs: [get], namespace: "${namespace}"}

- id: spare-snapshot-rights
  breaks: Probably nothing; upstream grants these rights on snapshots, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=23.1.0"
  when: {served: [snapshot.storage.k8s.io]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [update, patch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [update]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [patch], versions: "<24.6.0"}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [create, delete]}

- id: spare-openshift-rights
  breaks: Probably nothing; upstream grants these rights on OpenShift's APIs, but no default feature evidently uses them.
  severity: info
  feature: none known
  when: {served: [authorization.openshift.io, security.openshift.io]}
  rules:
  - {apiGroups: [authorization.openshift.io], resources: [clusterroles, clusterrolebindings], verbs: [list, create]}
  - {apiGroups: [authorization.openshift.io], resources: [clusterroles, clusterrolebindings], resourceNames: [trident], verbs: [update, patch, delete]}
  - {apiGroups: [authorization.openshift.io], resources: [roles, rolebindings], verbs: [list, create], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [authorization.openshift.io], resources: [roles, rolebindings], resourceNames: [trident], verbs: [update, patch, delete], namespace: "${namespace}", versions: ">=23.1.0"}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], verbs: [list]}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [trident-controller], verbs: [patch], versions: ">=22.10.0"}
