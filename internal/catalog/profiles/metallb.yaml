apiVersion: rbacdoctor/v1
kind: Profile
name: metallb-controller
summary: Assigns addresses to LoadBalancer Services and validates MetalLB's configuration.
upstream:
  repository: metallb/metallb
  versions: ">=0.13.0 <0.17.0"
  checked: ["0.13.0", "0.13.7", "0.13.8", "0.13.9", "0.13.10", "0.13.12", "0.14.0", "0.14.9", "0.15.0", "0.15.2", "0.15.3", "0.16.0", "0.16.1"]
match:
  images: [metallb/controller]
  accounts: ["*metallb*/controller", metallb-controller, "*-metallb-controller"]
settings:
  home: {flags: [--namespace], env: METALLB_NAMESPACE, default: "${namespace}"}
  webhookMode: {flags: [--webhook-mode], default: enabled}
  noCertRotation: {flags: [--disable-cert-rotation], default: "false"}
  memberlistSecret: {flags: [--ml-secret-name], env: METALLB_ML_SECRET_NAME, assumed: memberlist}
  # Upstream names the Deployment and the account alike.
  deployment: {flags: [--deployment], env: METALLB_DEPLOYMENT, assumed: "${account}"}
operations:
- id: find-own-pod
  breaks: It cannot read its own pod, so it exits at start-up.
  severity: error
  versions: ">=0.16.0"
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${home}"}

- id: assign-addresses
  breaks: LoadBalancer Services stay pending, because it cannot see them or give them an address.
  severity: error
  when: {isNot: {webhookMode: onlywebhook}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch], versions: ">=0.13.8"}
  - {apiGroups: [""], resources: [services/status], verbs: [update]}
  - {apiGroups: [metallb.io], resources: [ipaddresspools, communities], verbs: [get, list, watch], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [addresspools], verbs: [get, list, watch], namespace: "${home}", versions: "<0.14.0"}

- id: watch-state
  breaks: Its cache of ConfigurationStates never fills, so it exits after two minutes and restarts.
  severity: error
  versions: ">=0.15.3"
  rules:
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [list, watch]}

- id: report-state
  breaks: Pools show no usage counts, and configuration errors appear only in its log.
  severity: warning
  feature: status resources
  when: {isNot: {webhookMode: onlywebhook}}
  rules:
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [get, create], namespace: "${home}", versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [patch], namespace: "${home}", versions: ">=0.16.0"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [update], namespace: "${home}", versions: ">=0.15.3 <0.16.0"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [patch], namespace: "${home}", versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [ipaddresspools/status], verbs: [update], namespace: "${home}", versions: ">=0.15.0"}

- id: memberlist-key
  breaks: It cannot create the key that speakers share, so on a new install no speaker starts.
  severity: error
  feature: speaker.memberlist.enabled
  when: {is: {memberlistSecret: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, create], namespace: "${home}"}
  - {apiGroups: [apps], resources: [deployments], resourceNames: ["${deployment}"], verbs: [get], namespace: "${home}"}

# The webhook reads past the cache, so list is enough.
- id: validate-configuration
  breaks: Its webhook cannot compare a change with the rest of the configuration, so it refuses the change.
  severity: error
  when: {isNot: {webhookMode: disabled}}
  rules:
  - {apiGroups: [metallb.io], resources: [ipaddresspools, bgppeers, bgpadvertisements, l2advertisements, communities], verbs: [list], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [addresspools], verbs: [list], namespace: "${home}", versions: "<0.14.0"}
  - {apiGroups: [""], resources: [nodes], verbs: [list], versions: ">=0.13.10"}

- id: issue-certificates
  breaks: It cannot issue its webhook certificate or publish the CA, so MetalLB's configuration cannot be changed.
  severity: error
  when: {isNot: {webhookMode: disabled, noCertRotation: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, update], namespace: "${home}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [metallb-webhook-configuration], verbs: [get, update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [bgppeers.metallb.io], verbs: [get, update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [addresspools.metallb.io], verbs: [get, update], versions: "<0.14.0"}

- include: events

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so Prometheus cannot scrape it.
  # The chart grants this; metallb-native.yaml does not.
  severity: info
  versions: ">=0.16.0"
  feature: Prometheus metrics
  when: {served: [monitoring.coreos.com/servicemonitors]}

- id: unused-speaker-rights
  breaks: It shares a Role with the speaker, but evidently does not use the BGP status objects that the Role grants.
  severity: info
  versions: ">=0.16.0"
  rules:
  - {apiGroups: [metallb.io], resources: [servicebgpstatuses], verbs: [list, watch], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [servicebgpstatuses/status], verbs: [patch], namespace: "${home}"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [patch, delete], namespace: "${home}"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${home}", versions: ">=0.16.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${home}", versions: ">=0.16.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [metallb-webhook-configuration], verbs: [patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [bfdprofiles.metallb.io, bgpadvertisements.metallb.io, bgppeers.metallb.io, ipaddresspools.metallb.io, l2advertisements.metallb.io, communities.metallb.io], verbs: [patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [configurationstates.metallb.io], verbs: [patch, delete], versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [update, delete], namespace: "${home}", versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [get], namespace: "${home}", versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [update], namespace: "${home}", versions: ">=0.16.0"}
  - {apiGroups: [metallb.io], resources: [bfdprofiles], verbs: [get, list, watch], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [bgpadvertisements, l2advertisements], verbs: [get, watch], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [bgppeers], verbs: [get], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [bgppeers], verbs: [watch], namespace: "${home}", versions: ">=0.16.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: metallb-speaker
summary: Announces Service addresses from each node by ARP, NDP or BGP.
upstream:
  repository: metallb/metallb
  versions: ">=0.13.0 <0.17.0"
  checked: ["0.13.0", "0.13.5", "0.13.6", "0.13.7", "0.13.8", "0.13.9", "0.13.10", "0.13.12", "0.14.0", "0.14.3", "0.14.4", "0.14.5", "0.14.6", "0.14.9",
    "0.15.0", "0.15.2", "0.15.3", "0.16.0", "0.16.1"]
match:
  images: [metallb/speaker]
  accounts: ["*metallb*/speaker", metallb-speaker, "*-metallb-speaker"]
settings:
  home: {flags: [--namespace], env: METALLB_NAMESPACE, default: "${namespace}"}
  bgpType: {env: METALLB_BGP_TYPE, default: native}
  speakerLabels: {flags: [--ml-labels], env: METALLB_ML_LABELS, assumed: app=metallb}
  noEndpointSlices: {flags: [--disable-epslices], default: "false"}
  earlyL2Status: {flags: [--enable-l2-service-status], default: "false"}
operations:
- id: find-own-pod
  breaks: It cannot read its own pod, so it exits at start-up.
  severity: error
  versions: ">=0.14.6"
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${home}"}

- id: find-speakers
  breaks: It cannot find the other speakers, so several nodes may answer for one layer 2 address.
  severity: warning
  feature: speaker.memberlist.enabled
  when: {is: {speakerLabels: "?*"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${home}"}

- id: watch-services
  breaks: It cannot see Services, their endpoints or the nodes, so it announces no address.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, nodes], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch], versions: ">=0.13.8"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], versions: ">=0.14.0"}

# Before 0.13.6 it probes the v1beta1 API, so from Kubernetes 1.25 on it always falls back.
- id: choose-endpoints
  breaks: It falls back to Endpoints if it cannot get an EndpointSlice, and announces nothing if it cannot list the kind that it chose.
  severity: warning
  versions: "<0.14.0"
  feature: EndpointSlice detection
  when: {isNot: {noEndpointSlices: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: "<0.13.6"}

- id: watch-endpoints
  breaks: It cannot see the Endpoints of Services, so it announces no address.
  severity: error
  versions: "<0.14.0"
  feature: --disable-epslices
  when: {is: {noEndpointSlices: "true"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch]}

- id: watch-configuration
  breaks: It cannot load pools, peers and advertisements, so it announces no address.
  severity: error
  rules:
  - {apiGroups: [metallb.io], resources: [ipaddresspools, bgppeers, bfdprofiles, bgpadvertisements, l2advertisements, communities], verbs: [get, list, watch], namespace: "${home}"}
  - {apiGroups: [metallb.io], resources: [addresspools], verbs: [get, list, watch], namespace: "${home}", versions: "<0.14.0"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${home}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${home}", versions: ">=0.13.10"}

- id: watch-status
  breaks: Its caches of MetalLB's status objects never fill, so it does not stay up to announce addresses.
  severity: error
  rules:
  - {apiGroups: [metallb.io], resources: [servicel2statuses], verbs: [list, watch], versions: ">=0.14.6"}
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [list, watch], versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [servicebgpstatuses], verbs: [list, watch], namespace: "${home}", versions: ">=0.15.0"}

- id: report-status
  breaks: Nothing shows which node announces a Service, or whether a speaker accepted the configuration.
  severity: warning
  feature: status resources
  rules:
  - {apiGroups: [metallb.io], resources: [servicel2statuses], verbs: [get, create, patch, delete], namespace: "${home}", versions: ">=0.14.6"}
  - {apiGroups: [metallb.io], resources: [servicebgpstatuses], verbs: [get, create, patch, delete], namespace: "${home}", versions: ">=0.15.0"}
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [get, create], namespace: "${home}", versions: ">=0.15.3"}
  - {apiGroups: [metallb.io], resources: [configurationstates], verbs: [patch], namespace: "${home}", versions: ">=0.16.0"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [update], namespace: "${home}", versions: ">=0.15.3 <0.16.0"}
  - {apiGroups: [metallb.io], resources: [servicel2statuses/status], verbs: [patch], namespace: "${home}", versions: ">=0.14.6"}
  - {apiGroups: [metallb.io], resources: [servicebgpstatuses/status], verbs: [patch], namespace: "${home}", versions: ">=0.15.0"}
  - {apiGroups: [metallb.io], resources: [configurationstates/status], verbs: [patch], namespace: "${home}", versions: ">=0.15.3"}

- id: watch-early-l2-status
  breaks: Its cache of ServiceL2Statuses never fills, so it exits after two minutes and restarts.
  severity: error
  versions: ">=0.14.4 <0.14.6"
  feature: --enable-l2-service-status
  when: {is: {earlyL2Status: "true"}}
  rules:
  - {apiGroups: [metallb.io], resources: [servicel2statuses], verbs: [get, list, watch]}

- id: report-early-l2-status
  breaks: Nothing shows which node announces a Service.
  severity: warning
  versions: ">=0.14.4 <0.14.6"
  feature: --enable-l2-service-status
  when: {is: {earlyL2Status: "true"}}
  rules:
  - {apiGroups: [metallb.io], resources: [servicel2statuses], verbs: [create, patch, delete]}
  - {apiGroups: [metallb.io], resources: [servicel2statuses/status], verbs: [patch]}

- id: configure-frr
  breaks: It cannot hand its BGP sessions to FRR-K8s, so no route is advertised.
  severity: error
  versions: ">=0.14.0"
  feature: frrk8s.enabled
  when: {is: {bgpType: frr-k8s}}
  rules:
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [get, list, watch, create, update], namespace: "${home}", versions: "<0.14.6"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [get, list, watch, create, update], versions: ">=0.14.6"}

- id: remove-frr-configuration
  breaks: An FRRConfiguration that it no longer wants stays behind, with its BGP sessions.
  severity: warning
  versions: ">=0.14.0"
  feature: frrk8s.enabled
  when: {is: {bgpType: frr-k8s}}
  rules:
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [delete], namespace: "${home}", versions: "<0.14.6"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [delete], versions: ">=0.14.6"}

- include: events

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so Prometheus cannot scrape it.
  # The chart grants this; metallb-native.yaml does not.
  severity: info
  versions: ">=0.16.0"
  feature: Prometheus metrics
  when: {served: [monitoring.coreos.com/servicemonitors]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: ">=0.14.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: metallb-frr-k8s
summary: Runs FRR on each node for the BGP sessions that MetalLB's speakers ask for.
upstream:
  repository: metallb/frr-k8s
  versions: ">=0.0.8 <0.1.0"
  checked: ["0.0.8", "0.0.17", "0.0.18", "0.0.19", "0.0.20", "0.0.21", "0.0.22", "0.0.23", "0.0.25"]
match:
  images: [metallb/frr-k8s]
  accounts: [frr-k8s-daemon, frr-k8s-controller, "*-frr-k8s-controller"]
operations:
- id: watch-configuration
  breaks: A cache that it waits for never fills, so it restarts and no BGP session comes up.
  severity: error
  rules:
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [get, list, watch], versions: "<0.0.19"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrconfigurations], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=0.0.19"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrk8sconfigurations], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=0.0.23"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrnodestates], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}

- id: report-state
  breaks: Nothing shows what FRR runs on a node, or whether its BGP sessions are up.
  severity: warning
  feature: status resources
  rules:
  - {apiGroups: [frrk8s.metallb.io], resources: [frrnodestates], verbs: [create]}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrnodestates/status], verbs: [update]}
  - {apiGroups: [frrk8s.metallb.io], resources: [bgpsessionstates], verbs: [get, list, watch, create, patch, delete], namespace: "${namespace}", versions: ">=0.0.18"}
  - {apiGroups: [frrk8s.metallb.io], resources: [bgpsessionstates/status], verbs: [patch], namespace: "${namespace}", versions: ">=0.0.18"}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=0.0.18"}

- id: remove-node-states
  breaks: The FRRNodeStates of nodes that no longer run FRR stay behind.
  severity: warning
  versions: ">=0.0.21"
  feature: clean-up
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [frrk8s.metallb.io], resources: [frrnodestates], verbs: [delete]}

- id: issue-certificates
  breaks: It cannot issue its webhook certificate or publish the CA, so changes to FRRConfigurations are refused.
  severity: warning
  feature: certificate rotation
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [frr-k8s-validating-webhook-configuration], verbs: [update]}

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so Prometheus cannot scrape it.
  severity: info
  feature: Prometheus metrics
