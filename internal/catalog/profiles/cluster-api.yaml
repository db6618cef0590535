apiVersion: rbacdoctor/v1
kind: Profile
name: cluster-api
summary: Cluster API's core provider, which reconciles Clusters and their Machines.
upstream:
  repository: kubernetes-sigs/cluster-api
  versions: ">=1.8.0 <1.15.0"
  checked: ["1.8.2", "1.8.12", "1.9.0", "1.9.11", "1.10.0", "1.11.0", "1.14.0"]
match:
  images: [cluster-api/cluster-api-controller, rancher/cluster-api-controller]
  accounts: [capi-manager]
settings:
  watched: {flags: [--namespace]}
  leaderElect: {flags: [--leader-elect], assumed: ["true"]}
  gates: {flags: [--feature-gates]}
  insecureDiagnostics: {flags: [--insecure-diagnostics]}
  skippedMigrations: {flags: [--skip-crd-migration-phases]}
operations:
- include: leader-election
  with: {lease: controller-leader-election-capi}
  when: {is: {leaderElect: "true"}}
- include: events
  with: {namespace: "${watched}"}
- include: delegated-authentication
  breaks: It cannot check who calls its diagnostics endpoint, so no metrics are scraped.
  severity: warning
  feature: secure diagnostics
  when: {isNot: {insecureDiagnostics: "true"}}
- id: watch-clusters
  breaks: Its caches never fill, so it keeps restarting and no Cluster or Machine is reconciled.
  severity: error
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [clusters, machines, machinesets, machinedeployments, machinehealthchecks], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
- id: reconcile-machines
  breaks: Clusters and Machines are not provisioned, scaled or rolled out.
  severity: error
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [clusters, machines, machinesets, machinedeployments, machinehealthchecks, clusters/status, machines/status, machinesets/status, machinedeployments/status, machinehealthchecks/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [cluster.x-k8s.io], resources: [machines, machinesets], verbs: [create, delete], namespace: "${watched}"}
  owns:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment, resource: machinedeployments, namespace: "${watched}", children: [cluster.x-k8s.io/machinesets]}
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineSet, resource: machinesets, namespace: "${watched}", children: [cluster.x-k8s.io/machines]}
- id: write-kubeconfigs
  breaks: A Cluster with no control plane provider gets no kubeconfig Secret.
  severity: warning
  feature: Clusters without a controlPlaneRef
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${watched}"}
- id: delete-clusters
  breaks: A deleted Cluster keeps its MachineDeployments and never goes away.
  severity: warning
  feature: deleting a Cluster
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [machinedeployments], verbs: [delete], namespace: "${watched}"}
- id: drain-nodes
  breaks: It cannot read the drain rules, so a deleted Machine is never drained.
  severity: warning
  versions: ">=1.9.0"
  feature: draining nodes
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [machinedrainrules], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
# Upstream grants everything in the providers' groups, whose kinds differ by provider.
- id: infrastructure
  breaks: It cannot adopt, copy or delete an infrastructure provider's objects, so Clusters and Machines stay pending.
  severity: warning
  sample: true
  feature: infrastructure providers
  rules:
  - {apiGroups: [infrastructure.cluster.x-k8s.io], resources: ["*"], verbs: [get, list, watch, create, patch, delete], namespace: "${watched}"}
- id: kubeadm-bootstrap
  breaks: It cannot adopt, copy or delete a Machine's KubeadmConfig, so the Machine never boots.
  severity: warning
  sample: true
  feature: the kubeadm bootstrap provider
  when: {served: [bootstrap.cluster.x-k8s.io/kubeadmconfigs]}
  rules:
  - {apiGroups: [bootstrap.cluster.x-k8s.io], resources: [kubeadmconfigs], verbs: [get, list, watch, create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [bootstrap.cluster.x-k8s.io], resources: [kubeadmconfigtemplates], verbs: [get, patch], namespace: "${watched}"}
  owns:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, resource: machines, namespace: "${watched}", children: [bootstrap.cluster.x-k8s.io/kubeadmconfigs], adopts: true}
- id: kubeadm-control-plane
  breaks: It cannot adopt or delete a Cluster's KubeadmControlPlane, so the control plane never starts.
  severity: warning
  sample: true
  feature: the kubeadm control plane provider
  when: {served: [controlplane.cluster.x-k8s.io/kubeadmcontrolplanes]}
  rules:
  - {apiGroups: [controlplane.cluster.x-k8s.io], resources: [kubeadmcontrolplanes], verbs: [get, list, watch, patch, delete], namespace: "${watched}"}
  owns:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, resource: clusters, namespace: "${watched}", children: [controlplane.cluster.x-k8s.io/kubeadmcontrolplanes], adopts: true}
- id: watch-machine-pools
  breaks: Its MachinePool controller cannot fill its cache, so it keeps restarting.
  severity: error
  when: {isNot: {gates: "MachinePool=false"}}
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [machinepools], verbs: [get, list, watch], namespace: "${watched}"}
- id: reconcile-machine-pools
  breaks: MachinePools are not provisioned or deleted.
  severity: warning
  feature: MachinePools
  when: {isNot: {gates: "MachinePool=false"}}
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [machinepools], verbs: [patch, delete], namespace: "${watched}"}
  - {apiGroups: [cluster.x-k8s.io], resources: [machinepools/status], verbs: [patch], namespace: "${watched}"}
  owns:
  - {apiVersion: cluster.x-k8s.io/v1beta1, kind: MachinePool, resource: machinepools, namespace: "${watched}", children: [cluster.x-k8s.io/machines]}
- id: watch-resource-sets
  breaks: Its ClusterResourceSet controllers cannot fill their caches, so it keeps restarting.
  severity: error
  sample: true
  when: {isNot: {gates: "ClusterResourceSet=false"}}
  rules:
  - {apiGroups: [addons.cluster.x-k8s.io], resources: [clusterresourcesets, clusterresourcesetbindings], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${watched}"}
- id: apply-resource-sets
  breaks: ClusterResourceSets are not applied to their clusters.
  severity: warning
  sample: true
  feature: ClusterResourceSets
  when: {isNot: {gates: "ClusterResourceSet=false"}}
  rules:
  - {apiGroups: [addons.cluster.x-k8s.io], resources: [clusterresourcesets, clusterresourcesets/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [addons.cluster.x-k8s.io], resources: [clusterresourcesetbindings], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [patch], namespace: "${watched}"}
- id: watch-cluster-classes
  breaks: Its topology controllers cannot fill their caches, so it keeps restarting.
  severity: error
  when: {is: {gates: "ClusterTopology=true"}}
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [clusterclasses], verbs: [get, list, watch], namespace: "${watched}"}
- id: reconcile-topologies
  breaks: A Cluster that uses a ClusterClass gets no workers or health checks.
  severity: warning
  feature: feature gate ClusterTopology
  when: {is: {gates: "ClusterTopology=true"}}
  rules:
  - {apiGroups: [cluster.x-k8s.io], resources: [clusterclasses, clusterclasses/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [cluster.x-k8s.io], resources: [machinedeployments, machinehealthchecks], verbs: [create, delete], namespace: "${watched}"}
- id: runtime-extensions
  breaks: Runtime extensions are not discovered or called.
  severity: warning
  feature: feature gate RuntimeSDK
  when: {is: {gates: "RuntimeSDK=true"}}
  rules:
  - {apiGroups: [runtime.cluster.x-k8s.io], resources: [extensionconfigs], verbs: [get, list, watch, patch]}
  - {apiGroups: [runtime.cluster.x-k8s.io], resources: [extensionconfigs/status], verbs: [patch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: migrate-crds
  breaks: Old API versions stay stored in its CRDs, which blocks a later upgrade that drops them.
  severity: warning
  versions: ">=1.10.0"
  feature: CRD migration
  when: {isNot: {skippedMigrations: "?*"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions, customresourcedefinitions/status], resourceNames: [clusters.cluster.x-k8s.io, machines.cluster.x-k8s.io, machinesets.cluster.x-k8s.io, machinedeployments.cluster.x-k8s.io, machinehealthchecks.cluster.x-k8s.io], verbs: [patch]}
  - {apiGroups: [ipam.cluster.x-k8s.io], resources: [ipaddresses, ipaddressclaims], verbs: [list], namespace: "${watched}"}
