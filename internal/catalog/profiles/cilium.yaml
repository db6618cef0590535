# Cilium takes its switches from a ConfigMap, so these profiles describe the chart's defaults.
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium
summary: Runs pod networking, service load balancing and network policy on each node.
upstream:
  repository: cilium/cilium
  versions: ">=1.12.0 <1.21.0"
  checked: ["1.12.0", "1.12.19", "1.13.0", "1.13.18", "1.14.0", "1.14.19", "1.15.0", "1.16.19", "1.17.0", "1.18.12", "1.19.0", "1.19.6", "1.20.0"]
match:
  images: [cilium/cilium, bitnami/cilium, bitnamilegacy/cilium]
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
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [cilium.io], resources: [ciliumnodeconfigs], verbs: [list], namespace: "${namespace}"}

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
  - {apiGroups: [cilium.io], resources: [ciliumendpoints], verbs: [get, create, patch]}

- id: remove-endpoints
  breaks: Stale CiliumEndpoints stay behind until their pods are deleted or the operator collects them.
  severity: warning
  feature: clean-up
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumendpoints], verbs: [delete]}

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
  - {apiGroups: [cilium.io], resources: [ciliumbgppeeringpolicies], verbs: [list, watch], versions: "<1.19.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs, ciliumbgpadvertisements, ciliumbgppeerconfigs], verbs: [list, watch], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs/status], verbs: [patch], versions: ">=1.15.0"}

- id: watch-core-endpoints
  breaks: With EndpointSlices turned off it cannot see the backends of Services.
  severity: info
  versions: "<1.19.0"
  feature: enableK8sEndpointSlice=false
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch]}

- id: report-policy-status
  breaks: Cilium network policies do not show which nodes enforce them.
  severity: info
  versions: "<1.15.0"
  feature: enableCnpStatusUpdates
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies/status, ciliumclusterwidenetworkpolicies/status], verbs: [patch]}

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
  - {apiGroups: [cilium.io], resources: [ciliumegressnatpolicies], verbs: [list, watch], versions: "<1.13.0"}
  - {apiGroups: [cilium.io], resources: [ciliumdatapathplugins], verbs: [list, watch], versions: ">=1.20.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently depends on them.
  severity: info
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes/status], verbs: [get]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints/status], verbs: [patch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.13.0"}
  - {apiGroups: [cilium.io], resources: [ciliumnodeconfigs], verbs: [watch], namespace: "${namespace}", versions: ">=1.13.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium-operator
summary: Installs Cilium's CRDs, hands out pod address ranges and collects garbage.
upstream:
  repository: cilium/cilium
  versions: ">=1.12.0 <1.21.0"
  checked: ["1.12.0", "1.12.19", "1.13.0", "1.13.18", "1.14.0", "1.14.19", "1.15.0", "1.15.19", "1.16.0", "1.16.2", "1.16.3", "1.16.19", "1.17.0", "1.17.18",
    "1.18.0", "1.18.12", "1.19.0", "1.19.1", "1.19.2", "1.19.6", "1.20.0"]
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
  breaks: It cannot install or upgrade Cilium's CRDs, so it exits and new agents wait for them.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumnodes.cilium.io, ciliumendpoints.cilium.io, ciliumidentities.cilium.io, ciliumnetworkpolicies.cilium.io, ciliumclusterwidenetworkpolicies.cilium.io], verbs: [update]}

# The release that introduces a CRD only creates it.
- id: upgrade-feature-crds
  breaks: It exits at start-up once an upgrade has to update one of these CRDs.
  severity: warning
  feature: upgrades
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumendpointslices.cilium.io, ciliumenvoyconfigs.cilium.io, ciliumclusterwideenvoyconfigs.cilium.io, ciliumegressgatewaypolicies.cilium.io, ciliumlocalredirectpolicies.cilium.io], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumegressnatpolicies.cilium.io], verbs: [update], versions: "<1.13.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumexternalworkloads.cilium.io], verbs: [update], versions: "<1.18.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumbgppeeringpolicies.cilium.io], verbs: [update], versions: "<1.19.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumnodeconfigs.cilium.io, ciliumloadbalancerippools.cilium.io], verbs: [update], versions: ">=1.13.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumcidrgroups.cilium.io, ciliumpodippools.cilium.io, ciliuml2announcementpolicies.cilium.io], verbs: [update], versions: ">=1.14.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumbgpclusterconfigs.cilium.io, ciliumbgppeerconfigs.cilium.io, ciliumbgpadvertisements.cilium.io, ciliumbgpnodeconfigs.cilium.io, ciliumbgpnodeconfigoverrides.cilium.io], verbs: [update], versions: ">=1.15.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumgatewayclassconfigs.cilium.io], verbs: [update], versions: ">=1.18.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ciliumdatapathplugins.cilium.io], verbs: [update], versions: ">=1.20.0"}

- id: reach-api-server
  breaks: It reads the namespace kube-system to test its connection, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get]}

- id: watch-pods
  breaks: Its cache of pods never fills, so new nodes keep Cilium's not-ready taint and may get no pod address range.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}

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
  - {apiGroups: [cilium.io], resources: [ciliumidentities], verbs: [list, watch, update, delete]}
  - {apiGroups: [cilium.io], resources: [ciliumendpoints], verbs: [list, watch, delete]}
  - {apiGroups: [cilium.io], resources: [ciliumnodes], verbs: [delete]}

- id: restart-dns
  breaks: DNS pods that started before Cilium are not restarted and stay outside its network.
  severity: warning
  feature: operator.unmanagedPodWatcher.restart
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: kube-system}

- id: validate-policies
  breaks: The status of Cilium network policies is not kept up to date.
  severity: warning
  feature: policy status
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies/status, ciliumclusterwidenetworkpolicies/status], verbs: [update, patch]}

- id: assign-service-addresses
  breaks: LoadBalancer Services get no address from Cilium's pools.
  severity: warning
  versions: ">=1.13.0"
  feature: enableLBIPAM
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumloadbalancerippools], verbs: [get, list, watch]}
  - {apiGroups: [cilium.io], resources: [ciliumloadbalancerippools/status], verbs: [patch]}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [services/status], verbs: [patch]}

- id: sync-secrets
  breaks: Secrets that policies name are not copied to where the agents can read them.
  severity: warning
  versions: ">=1.17.0"
  feature: tls.secretSync.enabled
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update, patch, delete], namespace: "${secretsNamespace}"}

- id: share-services
  breaks: It cannot copy Services and their backends to the key-value store, or give Services addresses for BGP.
  severity: info
  feature: a key-value store or bgp.announce.loadbalancerIP
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: "<1.19.0"}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch], versions: "<1.13.0"}
  - {apiGroups: [""], resources: [services/status], verbs: [update]}

# From 1.19.2 the chart deploys ztunnel.
- id: run-ztunnel
  breaks: It cannot deploy ztunnel, or remove it after that encryption is turned off, and logs an error.
  severity: info
  versions: ">=1.19.0 <1.19.2"
  feature: encryption.type=ztunnel
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, create, delete], namespace: "${namespace}"}

- id: enrol-in-ztunnel
  breaks: It cannot enrol service accounts in ztunnel.
  severity: info
  versions: ">=1.20.0"
  feature: encryption.type=ztunnel
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}

- id: bgp
  breaks: It cannot turn the cluster's BGP configuration into one for each node.
  severity: info
  feature: bgpControlPlane.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigoverrides, ciliumbgppeerconfigs, ciliumbgpadvertisements], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpnodeconfigs], verbs: [get, list, watch, create, update, patch, delete], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs/status, ciliumbgppeerconfigs/status], verbs: [update], versions: ">=1.17.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgppeeringpolicies], verbs: [get, list, watch], versions: ">=1.16.0 <1.19.0"}

- id: migrate-bgp-storage
  breaks: BGP resources stay stored as v2alpha1, which blocks the upgrade that drops that version.
  severity: info
  versions: ">=1.20.0"
  feature: bgpControlPlane.enabled
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigoverrides, ciliumbgppeerconfigs, ciliumbgpadvertisements], verbs: [patch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions/status], resourceNames: [ciliumbgpclusterconfigs.cilium.io, ciliumbgppeerconfigs.cilium.io, ciliumbgpadvertisements.cilium.io, ciliumbgpnodeconfigs.cilium.io, ciliumbgpnodeconfigoverrides.cilium.io], verbs: [update]}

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
  feature: toGroups policies
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [create, update, patch, deletecollection], versions: "<1.20.0"}
  - {apiGroups: [cilium.io], resources: [ciliumcidrgroups], verbs: [get, list, watch, create, update, patch, delete], versions: ">=1.20.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently depends on them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [cilium-config], verbs: [patch], versions: ">=1.16.3"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch, create, delete], namespace: "${namespace}", versions: ">=1.19.2"}
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies, ciliumclusterwidenetworkpolicies], verbs: [create, update, patch, deletecollection], versions: ">=1.20.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgppeerconfigs, ciliumbgpadvertisements], verbs: [create, update, delete], versions: ">=1.15.0"}
  - {apiGroups: [cilium.io], resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigoverrides], verbs: [create, update, delete], versions: ">=1.20.0"}
  - {apiGroups: [cilium.io], resources: [ciliumdatapathplugins], verbs: [get, list, watch], versions: ">=1.20.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium-envoy
summary: Proxies layer 7 traffic on each node, as the agent configures it over a local socket.
upstream:
  repository: cilium/cilium
match:
  images: [cilium/cilium-envoy, bitnami/cilium-proxy, bitnamilegacy/cilium-proxy]
  accounts: [cilium-envoy, "*-cilium-envoy"]
settings:
  # With envoy.nodeLocality.enabled the chart passes @FILE, which an init container writes.
  zone: {flags: [--service-zone]}
operations:
- id: find-zone
  breaks: Its init container cannot read the node's zone, so Envoy does not learn where it runs.
  severity: warning
  feature: envoy.nodeLocality.enabled
  when: {is: {zone: "@*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cilium-hubble-relay
summary: Gathers network flows from the agents, without the Kubernetes API.
upstream:
  repository: cilium/cilium
needsNothing: true
match:
  images: [cilium/hubble-relay, bitnami/hubble-relay, bitnamilegacy/hubble-relay]
  accounts: [hubble-relay, "*-hubble-relay"]
