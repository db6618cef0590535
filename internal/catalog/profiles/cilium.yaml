# Cilium takes its switches from a ConfigMap, so these profiles describe the chart's defaults.
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium
summary: Runs pod networking, service load balancing and network policy on each node.
upstream:
  repository: cilium/cilium
  versions: ">=1.12.0 <1.21.0"
  checked: ["1.12.0", "1.12.19", "1.13.0", "1.13.18", "1.14.0", "1.14.19", "1.15.0", "1.16.19", "1.17.0", "1.19.6", "1.20.0"]
match:
  images: [cilium/cilium]
  # The pre-flight check runs from the same image.
  args: [cilium-agent]
  accounts: [cilium]
settings:
  # The chart value tls.secretsNamespace.name, which does not follow the release.
  secretsNamespace: {flags: [--policy-secrets-namespace], granted: {apiGroup: "", resource: secrets, namespaces: true}, default: cilium-secrets}
operations:
- id: build-configuration
  breaks: Its init container cannot assemble the node's configuration, so the agent never starts.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.13.0"}
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  - {apiGroups: [cilium.io], resources: [ciliumnodeconfigs], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.13.0"}

- id: watch-cluster
  breaks: Its caches never fill, so the agent is not ready and new pods on the node get no network.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces, services, pods, nodes], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes, ciliumendpoints, ciliumidentities], verbs: [list, watch]}

- id: watch-policies
  breaks: It cannot load network policies, so the agent does not finish starting.
  severity: error
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumcidrgroups], verbs: [list, watch], versions: ">=1.14.0"}

- id: register-node
  breaks: It cannot publish its CiliumNode, so the node gets no pod addresses and other nodes cannot reach it.
  severity: error
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnodes], verbs: [get, create, update]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes/status], verbs: [update]}

- id: register-pods
  breaks: It cannot publish the identities and endpoints of pods, so other nodes cannot apply policy to their traffic.
  severity: error
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumidentities], verbs: [create, update]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints], verbs: [get, create, patch, delete]}

- id: read-policy-secrets
  breaks: Policies that inspect TLS cannot load their certificates.
  severity: warning
  versions: ">=1.17.0"
  feature: tls.readSecretsOnlyFromSecretsNamespace
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${secretsNamespace}"}

- id: bgp
  breaks: It cannot load its BGP sessions or report on them.
  severity: info
  feature: bgpControlPlane.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumloadbalancerippools], verbs: [list, watch], versions: ">=1.13.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs, ciliumbgpadvertisements, ciliumbgppeerconfigs], verbs: [list, watch], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs/status], verbs: [patch], versions: ">=1.15.0"}

- id: l2-announcements
  breaks: It cannot load the policies that announce Service addresses on the local network.
  severity: info
  versions: ">=1.14.0"
  feature: l2announcements.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliuml2announcementpolicies], verbs: [list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliuml2announcementpolicies/status], verbs: [patch]}

- id: envoy-configuration
  breaks: Ingress, Gateway API and other layer 7 routing get no Envoy configuration.
  severity: info
  feature: envoyConfig.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumenvoyconfigs, ciliumclusterwideenvoyconfigs], verbs: [list, watch]}

- id: optional-datapath
  breaks: It cannot load egress gateways, local redirects, address pools, endpoint slices or plugins once they are on.
  severity: info
  feature: optional datapath features
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumegressgatewaypolicies, ciliumlocalredirectpolicies, ciliumendpointslices], verbs: [list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumpodippools], verbs: [list, watch], versions: ">=1.14.0"}
  - {apiGroups: [cilium.io], resources: [ciliumdatapathplugins], verbs: [list, watch], versions: ">=1.20.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes/status], verbs: [get]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints/status], verbs: [patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium-operator
summary: Installs Cilium's CRDs, hands out pod address ranges and collects garbage.
upstream:
  repository: cilium/cilium
  versions: ">=1.12.0 <1.21.0"
  checked: ["1.12.0", "1.12.19", "1.13.0", "1.13.18", "1.14.0", "1.14.19", "1.15.0", "1.16.2", "1.16.3", "1.16.19", "1.17.0", "1.17.18", "1.18.0", "1.18.12",
    "1.19.0", "1.19.6", "1.20.0"]
match:
  images: [cilium/operator-generic, cilium/operator-aws, cilium/operator-azure, cilium/operator-alibabacloud, cilium/operator]
  accounts: [cilium-operator, "*-cilium-operator"]
settings:
  # The chart value tls.secretsNamespace.name, which does not follow the release.
  secretsNamespace: {flags: [--policy-secrets-namespace], granted: {apiGroup: "", resource: secrets, namespaces: true}, default: cilium-secrets}
operations:
- include: leader-election
  with: {lease: cilium-operator-resource-lock}

- id: install-crds
  breaks: It cannot install or upgrade Cilium's CRDs, and the agents wait for them.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumnodes.cilium.io, ciliumendpoints.cilium.io, ciliumidentities.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumnodeconfigs.cilium.io], verbs: [update], versions: ">=1.13.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumnetworkpolicies.cilium.io, ciliumclusterwidenetworkpolicies.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumcidrgroups.cilium.io], verbs: [update], versions: ">=1.14.0"}

- id: upgrade-feature-crds
  breaks: An upgrade cannot update the CRDs of address pools, BGP and Cilium's other features.
  severity: warning
  feature: upgrades
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumendpointslices.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumloadbalancerippools.cilium.io], verbs: [update], versions: ">=1.13.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumpodippools.cilium.io, ciliuml2announcementpolicies.cilium.io], verbs: [update], versions: ">=1.14.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumenvoyconfigs.cilium.io, ciliumclusterwideenvoyconfigs.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumgatewayclassconfigs.cilium.io], verbs: [update], versions: ">=1.18.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumegressgatewaypolicies.cilium.io, ciliumlocalredirectpolicies.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumdatapathplugins.cilium.io], verbs: [update], versions: ">=1.20.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumbgpclusterconfigs.cilium.io, ciliumbgppeerconfigs.cilium.io, ciliumbgpadvertisements.cilium.io, ciliumbgpnodeconfigs.cilium.io, ciliumbgpnodeconfigoverrides.cilium.io], verbs: [update], versions: ">=1.15.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions/status], resourceNames: [ciliumbgpclusterconfigs.cilium.io, ciliumbgppeerconfigs.cilium.io, ciliumbgpadvertisements.cilium.io, ciliumbgpnodeconfigs.cilium.io, ciliumbgpnodeconfigoverrides.cilium.io], verbs: [update], versions: ">=1.20.0"}

- id: watch-cluster
  breaks: Its caches never fill, so its controllers do not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, namespaces, services], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints, ciliumidentities], verbs: [list, watch]}

- id: allocate-pod-ranges
  breaks: New nodes get no pod address range, so their agents never become ready.
  severity: error
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnodes], verbs: [get, list, watch, create, update]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes/status], verbs: [update]}

- id: mark-nodes-ready
  breaks: New nodes keep Cilium's not-ready taint and their NetworkUnavailable condition, so pods avoid them.
  severity: warning
  feature: operator.removeNodeTaints and operator.setNodeNetworkStatus
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch, patch]}
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}

- id: collect-garbage
  breaks: Stale identities, endpoints and CiliumNodes pile up until identities or addresses run out.
  severity: warning
  feature: garbage collection
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumidentities], verbs: [update, delete]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints, ciliumnodes], verbs: [delete]}

- id: restart-dns
  breaks: DNS pods that started before Cilium are not restarted and stay outside its network.
  severity: warning
  feature: operator.unmanagedPodWatcher.restart
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: kube-system}

- id: validate-policies
  breaks: Cilium network policies do not show whether they are valid.
  severity: warning
  feature: policy validation
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies/status, ciliumclusterwidenetworkpolicies/status], verbs: [update, patch]}

- id: assign-service-addresses
  breaks: LoadBalancer Services get no address from Cilium's pools.
  severity: warning
  feature: enableLBIPAM
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumloadbalancerippools], verbs: [get, list, watch], versions: ">=1.13.0"}
  - {apiGroups: [cilium.io], resources: [ciliumloadbalancerippools/status], verbs: [patch], versions: ">=1.13.0"}
  - {apiGroups: [""], resources: [services/status], verbs: [update]}
  - {apiGroups: [""], resources: [services/status], verbs: [patch], versions: ">=1.13.0"}

- id: sync-secrets
  breaks: Secrets that policies name are not copied to where the agents can read them.
  severity: warning
  versions: ">=1.17.0"
  feature: tls.secretSync.enabled
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update, patch, delete], namespace: "${secretsNamespace}"}

- id: clean-up-ztunnel
  breaks: It cannot remove a ztunnel DaemonSet that is left over after that encryption is turned off.
  severity: warning
  versions: ">=1.19.0"
  feature: ztunnel clean-up
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, delete], namespace: "${namespace}"}

- id: run-ztunnel
  breaks: It cannot deploy ztunnel or enrol service accounts in it.
  severity: info
  feature: encryption.type=ztunnel
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create], namespace: "${namespace}", versions: ">=1.19.0"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch], versions: ">=1.20.0"}

- id: bgp
  breaks: It cannot turn the cluster's BGP configuration into one for each node.
  severity: info
  feature: bgpControlPlane.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigoverrides, ciliumbgppeerconfigs, ciliumbgpadvertisements], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs], verbs: [get, list, watch, create, update, patch, delete], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs/status, ciliumbgppeerconfigs/status], verbs: [update], versions: ">=1.17.0"}

- id: slice-endpoints
  breaks: It cannot batch endpoints into the CiliumEndpointSlices that agents then rely on.
  severity: info
  feature: ciliumEndpointSlice.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumendpointslices], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [cilium.io], resources: [ciliumendpointslices], verbs: [patch], versions: ">=1.13.0"}
  - {apiGroups: [cilium.io], resources: [ciliumendpointslices], verbs: [deletecollection], versions: ">=1.19.0"}

- id: envoy-configuration
  breaks: It cannot write the Envoy configuration for Ingresses, Gateways and layer 7 load balancing.
  severity: info
  feature: ingressController.enabled or gatewayAPI.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumenvoyconfigs], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [cilium.io], resources: [ciliumenvoyconfigs], verbs: [patch], versions: ">=1.13.0"}

- id: pod-pools
  breaks: It cannot create or read the pools that pod addresses come from.
  severity: info
  versions: ">=1.14.0"
  feature: ipam.mode=multi-pool
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumpodippools], verbs: [get, list, watch, create]}

- id: external-groups
  breaks: Policies that select cloud groups get no addresses to match.
  severity: info
  versions: ">=1.20.0"
  feature: toGroups policies
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumcidrgroups], verbs: [get, list, watch, create, update, patch, delete]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [cilium-config], verbs: [patch], versions: ">=1.16.3"}
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [create, update, patch, deletecollection]}
  - {apiGroups: [cilium.io], resources: [ciliumbgppeerconfigs, ciliumbgpadvertisements], verbs: [create, update, patch, delete], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigoverrides], verbs: [create, update, patch, delete], versions: ">=1.20.0"}
  - {apiGroups: [cilium.io], resources: [ciliumdatapathplugins], verbs: [get, list, watch], versions: ">=1.20.0"}
