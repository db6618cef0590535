apiVersion: rbacdoctor/v1
kind: Profile
name: calico-node
summary: Programs each node's routes and network policy.
upstream:
  repository: projectcalico/calico
  versions: ">=3.24.0 <3.33.0"
  checked: ["3.24.0", "3.25.2", "3.26.0", "3.28.0", "3.28.2", "3.28.3", "3.28.5", "3.29.0", "3.29.1", "3.29.2", "3.29.7", "3.30.0", "3.30.2", "3.30.7", "3.31.0", "3.31.7", "3.32.0", "3.32.1"]
match:
  images: [calico/node, rancher/mirrored-calico-node, rancher/hardened-calico]
  # Init containers share the image, and RKE2 has every Calico program in one.
  notArgs: [-init, install, install-cni.sh, flexvol.sh, kube-controllers]
  accounts: [calico-node]
settings:
  # Nothing is assumed: etcd installs leave this out and have an envFrom, which could hide any variable.
  datastore: {env: DATASTORE_TYPE, default: etcdv3}
  podCIDR: {env: USE_POD_CIDR}
  backend: {env: CALICO_NETWORKING_BACKEND, default: bird}
  # Any name but "none" turns Typha on.
  typha: {env: FELIX_TYPHAK8SSERVICENAME, pattern: "(.*typha.*)"}
  typhaNamespace: {env: FELIX_TYPHAK8SNAMESPACE, default: kube-system}
  manageCNI: {env: CALICO_MANAGE_CNI}
  cniAccount: {env: CALICO_CNI_SERVICE_ACCOUNT}
operations:
- id: register-node
  breaks: It cannot read its settings or record its node's addresses, so it exits at start-up.
  severity: error
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  - {apiGroups: [""], resources: [nodes/status], verbs: [update]}
  - {apiGroups: [crd.projectcalico.org], resources: [ippools], verbs: [list]}
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, felixconfigurations], verbs: [get]}
- id: write-defaults
  breaks: After an install or upgrade it cannot write Calico's version and default settings, and then exits at start-up.
  severity: warning
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, felixconfigurations], verbs: [create, update]}
  - {apiGroups: [crd.projectcalico.org], resources: [ippools], verbs: [create]}
- id: mark-network-available
  breaks: It cannot clear a node's NetworkUnavailable condition.
  severity: warning
  when: {isNot: {backend: none}}
  rules:
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}
- id: issue-cni-token
  breaks: It cannot give the CNI plugin a token, so its pod does not start and new pods get no network.
  severity: error
  when: {isNot: {manageCNI: "false", cniAccount: "?*"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [calico-node], verbs: [create], namespace: "${namespace}", versions: "<3.26.0"}
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [calico-cni-plugin], verbs: [create], namespace: "${namespace}", versions: ">=3.26.0"}
- id: issue-named-cni-token
  breaks: It cannot give the CNI plugin a token, so its pod does not start and new pods get no network.
  severity: error
  when: {is: {cniAccount: "?*"}, isNot: {manageCNI: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: ["${cniAccount}"], verbs: [create], namespace: "${namespace}"}
# The CNI plugin runs as this account before 3.26, and in Canal.
- id: set-up-pods
  breaks: The CNI plugin cannot read a new pod or record its address, so the pod stays in ContainerCreating.
  severity: error
  versions: "<3.26.0"
  when: {isNot: {datastore: etcdv3, manageCNI: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [get]}
  - {apiGroups: [""], resources: [pods/status], verbs: [patch]}
- id: set-up-canal-pods
  breaks: The CNI plugin cannot read a new pod or record its address, so the pod stays in ContainerCreating.
  severity: error
  versions: ">=3.26.0"
  when: {is: {cniAccount: "*canal"}, isNot: {datastore: etcdv3, manageCNI: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [get]}
  - {apiGroups: [""], resources: [pods/status], verbs: [patch]}
- id: find-typha
  breaks: It cannot find Typha, so it never becomes ready and programs no policy.
  severity: error
  when: {is: {typha: "?*"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], resourceNames: ["${typha}"], verbs: [get], namespace: "${typhaNamespace}", versions: "<3.31.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list], namespace: "${typhaNamespace}", versions: ">=3.31.0"}
- id: watch-policy
  breaks: It never syncs with the cluster, so it does not become ready and programs no policy.
  severity: error
  when: {isNot: {datastore: etcdv3, typha: "?*"}}
  rules:
  - {apiGroups: [""], resources: [pods, namespaces, serviceaccounts, services, nodes], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, felixconfigurations, bgpconfigurations, ippools, hostendpoints, globalnetworkpolicies, globalnetworksets, networkpolicies, networksets], verbs: [get, list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [tiers], verbs: [get, list, watch], versions: ">=3.29.0"}
  - {apiGroups: [crd.projectcalico.org], resources: [bgppeers, stagedglobalnetworkpolicies, stagednetworkpolicies, stagedkubernetesnetworkpolicies], verbs: [get, list, watch], versions: ">=3.30.0"}
  # It lists these even where their CRDs are absent, and a refusal stops the sync.
  - {apiGroups: [policy.networking.k8s.io], resources: [adminnetworkpolicies], verbs: [list, watch], versions: ">=3.29.0 <3.32.0"}
  - {apiGroups: [policy.networking.k8s.io], resources: [baselineadminnetworkpolicies], verbs: [list, watch], versions: ">=3.30.0 <3.32.0"}
  - {apiGroups: [policy.networking.k8s.io], resources: [clusternetworkpolicies], verbs: [list, watch], versions: ">=3.32.0"}
- id: watch-address-blocks
  breaks: It never syncs with the cluster, so it does not become ready and programs no policy.
  severity: error
  when: {isNot: {datastore: etcdv3, podCIDR: "true", typha: "?*"}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [ipamblocks], verbs: [list, watch]}
- id: watch-v3-policy
  breaks: It never syncs with the cluster, so it does not become ready and programs no policy.
  severity: error
  feature: projectcalico.org/v3 CRDs
  versions: ">=3.32.0"
  when: {served: [projectcalico.org], notServed: [crd.projectcalico.org], isNot: {datastore: etcdv3, typha: "?*"}}
  rules:
  - {apiGroups: [projectcalico.org], resources: [clusterinformations, felixconfigurations, bgpconfigurations, bgppeers, ippools, hostendpoints, tiers, globalnetworkpolicies, globalnetworksets, networkpolicies, networksets, stagedglobalnetworkpolicies, stagednetworkpolicies, stagedkubernetesnetworkpolicies], verbs: [get, list, watch]}
- id: watch-live-migrations
  breaks: It cannot follow the live migrations of virtual machines.
  severity: warning
  feature: KubeVirt
  versions: ">=3.32.0"
  when: {served: [kubevirt.io/virtualmachineinstancemigrations], isNot: {datastore: etcdv3, typha: "?*"}}
  rules:
  - {apiGroups: [kubevirt.io], resources: [virtualmachineinstancemigrations], verbs: [list, watch]}
- id: watch-bgp
  breaks: BIRD gets no configuration, so the pod does not become ready and nodes exchange no routes.
  severity: error
  feature: the BGP backend
  when: {is: {backend: bird}, isNot: {datastore: etcdv3, typha: "?*"}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [bgppeers, blockaffinities], verbs: [list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [bgpfilters], verbs: [list, watch], versions: ">=3.26.0"}
- id: assign-addresses
  breaks: It cannot take an address from a pool, so a new node gets no IP-in-IP or VXLAN tunnel.
  severity: warning
  feature: Calico IPAM
  when: {isNot: {datastore: etcdv3, podCIDR: "true", backend: none}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [blockaffinities, ipamblocks, ipamhandles], verbs: [get, list, create, update, delete]}
  - {apiGroups: [crd.projectcalico.org], resources: [ipamconfigs], verbs: [get]}
  - {apiGroups: [crd.projectcalico.org], resources: [ipreservations], verbs: [list]}
- id: report-node-status
  breaks: A CalicoNodeStatus stays empty.
  severity: info
  feature: CalicoNodeStatus
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [caliconodestatuses], verbs: [get, list, watch, update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: calico-kube-controllers
summary: Frees the addresses of deleted pods and nodes, and keeps Calico's datastore in step with the cluster.
upstream:
  repository: projectcalico/calico
  versions: ">=3.24.0 <3.33.0"
  checked: ["3.24.0", "3.25.2", "3.26.0", "3.28.0", "3.28.2", "3.28.3", "3.28.5", "3.29.0", "3.29.1", "3.29.2", "3.29.7", "3.30.0", "3.30.2", "3.30.7", "3.31.0", "3.31.7", "3.32.0", "3.32.1"]
match:
  images: [calico/kube-controllers, rancher/mirrored-calico-kube-controllers]
  accounts: [calico-kube-controllers]
  versionFrom: [calico/kube-controllers, rancher/mirrored-calico-kube-controllers, rancher/hardened-calico]
settings:
  datastore: {env: DATASTORE_TYPE, assumed: kubernetes, default: etcdv3}
  controllers: {env: ENABLED_CONTROLLERS, assumed: node}
operations:
- id: read-configuration
  breaks: It cannot read its configuration, so its controllers do not start.
  severity: error
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, kubecontrollersconfigurations], verbs: [get]}
- id: maintain-configuration
  breaks: It cannot create its default configuration, record the one that it runs with, or notice a change.
  severity: warning
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations], verbs: [create, update]}
  - {apiGroups: [crd.projectcalico.org], resources: [kubecontrollersconfigurations], verbs: [watch, create, update]}
  - {apiGroups: [crd.projectcalico.org], resources: [kubecontrollersconfigurations], verbs: [list], versions: ">=3.28.3 <3.29.0 || >=3.29.2"}
- id: watch-nodes
  breaks: Its caches never fill, so the addresses of deleted pods and nodes are not freed.
  severity: error
  when: {is: {controllers: "*node*"}}
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch]}
- id: watch-addresses
  breaks: It never syncs with Calico's datastore, so the addresses of deleted pods and nodes are not freed.
  severity: error
  when: {is: {controllers: "*node*"}, isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, ipamblocks, ippools], verbs: [list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [hostendpoints], verbs: [list, watch], versions: ">=3.30.0"}
  - {apiGroups: [crd.projectcalico.org], resources: [networkpolicies, globalnetworkpolicies, stagednetworkpolicies, stagedglobalnetworkpolicies], verbs: [list, watch], versions: ">=3.32.0"}
- id: free-addresses
  breaks: Leaked addresses and the blocks of deleted nodes stay allocated, so pools fill up over time.
  severity: warning
  when: {is: {controllers: "*node*"}, isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [blockaffinities, ipamblocks, ipamhandles], verbs: [get, list, update, delete]}
- id: host-endpoints
  breaks: Nodes get no HostEndpoint.
  severity: info
  feature: automatic host endpoints
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [hostendpoints], verbs: [get, list, create, update, delete]}
- id: load-balancer-addresses
  breaks: LoadBalancer Services get no address from Calico's pools.
  severity: warning
  feature: the loadbalancer controller
  versions: ">=3.30.0"
  when: {is: {controllers: "*loadbalancer*"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services/status], verbs: [update]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch], versions: ">=3.31.0"}
- id: copy-policies
  breaks: NetworkPolicies are not copied to etcd, so they are not enforced.
  severity: error
  feature: the etcd datastore
  when: {is: {datastore: etcdv3, controllers: "*policy*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch]}
- id: copy-namespaces
  breaks: Namespaces get no profile in etcd, so traffic of their pods is dropped.
  severity: error
  feature: the etcd datastore
  when: {is: {datastore: etcdv3, controllers: "*namespace*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: copy-service-accounts
  breaks: Policies that select ServiceAccounts by label match nothing.
  severity: warning
  feature: the etcd datastore
  when: {is: {datastore: etcdv3, controllers: "*serviceaccount*"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: calico-cni-plugin
summary: Gives each new pod its network, as a binary on the node that uses this account's token.
upstream:
  repository: projectcalico/calico
match:
  accounts: [calico-cni-plugin]
operations:
- id: read-pods
  breaks: It cannot read a new pod, so the pod stays in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [get]}
- id: record-addresses
  breaks: It cannot record a new pod's address, so the pod stays in ContainerCreating.
  severity: error
  when: {served: [crd.projectcalico.org]}
  rules:
  - {apiGroups: [""], resources: [pods/status], verbs: [patch]}
# Only a file on each node says whether it uses Calico IPAM. Canal and policy-only installs do not.
- id: assign-addresses
  breaks: With Calico IPAM it cannot take or release an address, so new pods stay in ContainerCreating.
  severity: info
  feature: Calico IPAM
  when: {served: [crd.projectcalico.org]}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, ipamconfigs], verbs: [get]}
  - {apiGroups: [crd.projectcalico.org], resources: [ippools, ipreservations], verbs: [list]}
  - {apiGroups: [crd.projectcalico.org], resources: [blockaffinities, ipamblocks, ipamhandles], verbs: [get, list, create, update, delete]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: calico-typha
summary: Watches the cluster once on behalf of every calico-node.
upstream:
  repository: projectcalico/calico
  versions: ">=3.24.0 <3.33.0"
  checked: ["3.24.0", "3.25.2", "3.26.0", "3.28.0", "3.28.2", "3.28.3", "3.28.5", "3.29.0", "3.29.1", "3.29.2", "3.29.7", "3.30.0", "3.30.2", "3.30.7", "3.31.0", "3.31.7", "3.32.0", "3.32.1"]
match:
  images: [calico/typha, rancher/mirrored-calico-typha]
  accounts: [calico-typha]
settings:
  datastore: {env: TYPHA_DATASTORETYPE, default: kubernetes}
  podCIDR: {env: USE_POD_CIDR}
operations:
- id: watch-policy
  breaks: It never syncs with the cluster, so it does not become ready and no node learns of new pods or policies.
  severity: error
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [""], resources: [pods, namespaces, serviceaccounts, services, nodes], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations, felixconfigurations, bgpconfigurations, ippools, hostendpoints, globalnetworkpolicies, globalnetworksets, networkpolicies, networksets], verbs: [get, list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [tiers], verbs: [get, list, watch], versions: ">=3.29.0"}
  - {apiGroups: [crd.projectcalico.org], resources: [bgppeers, stagedglobalnetworkpolicies, stagednetworkpolicies, stagedkubernetesnetworkpolicies], verbs: [get, list, watch], versions: ">=3.30.0"}
  # It lists these even where their CRDs are absent, and a refusal stops the sync.
  - {apiGroups: [policy.networking.k8s.io], resources: [adminnetworkpolicies], verbs: [list, watch], versions: ">=3.29.0 <3.32.0"}
  - {apiGroups: [policy.networking.k8s.io], resources: [baselineadminnetworkpolicies], verbs: [list, watch], versions: ">=3.30.0 <3.32.0"}
  - {apiGroups: [policy.networking.k8s.io], resources: [clusternetworkpolicies], verbs: [list, watch], versions: ">=3.32.0"}
- id: watch-address-blocks
  breaks: It never syncs with the cluster, so it does not become ready and no node learns of new pods or policies.
  severity: error
  when: {isNot: {datastore: etcdv3, podCIDR: "true"}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [ipamblocks], verbs: [list, watch]}
- id: watch-v3-policy
  breaks: It never syncs with the cluster, so it does not become ready and no node learns of new pods or policies.
  severity: error
  feature: projectcalico.org/v3 CRDs
  versions: ">=3.32.0"
  when: {served: [projectcalico.org], notServed: [crd.projectcalico.org], isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [projectcalico.org], resources: [clusterinformations, felixconfigurations, bgpconfigurations, bgppeers, ippools, hostendpoints, tiers, globalnetworkpolicies, globalnetworksets, networkpolicies, networksets, stagedglobalnetworkpolicies, stagednetworkpolicies, stagedkubernetesnetworkpolicies], verbs: [get, list, watch]}
- id: watch-live-migrations
  breaks: It cannot follow the live migrations of virtual machines.
  severity: warning
  feature: KubeVirt
  versions: ">=3.32.0"
  when: {served: [kubevirt.io/virtualmachineinstancemigrations], isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [kubevirt.io], resources: [virtualmachineinstancemigrations], verbs: [list, watch]}
- id: watch-bgp
  breaks: It cannot pass BGP settings to the nodes.
  severity: warning
  feature: the BGP backend
  when: {isNot: {datastore: etcdv3}}
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [bgppeers, blockaffinities], verbs: [list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [bgpfilters], verbs: [list, watch], versions: ">=3.26.0"}
