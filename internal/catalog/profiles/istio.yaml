apiVersion: rbacdoctor/v1
kind: Profile
name: istiod
summary: Configures Istio's proxies, signs their certificates and injects sidecars.
upstream:
  repository: istio/istio
  versions: ">=1.14.0 <1.31.0"
  checked: ["1.14.0", "1.14.6", "1.15.0", "1.15.3", "1.15.4", "1.16.7", "1.17.0", "1.17.8", "1.18.0", "1.18.7", "1.19.0", "1.21.6", "1.22.0", "1.22.8",
    "1.23.0", "1.23.6", "1.24.0", "1.24.6", "1.25.0", "1.25.5", "1.26.0", "1.26.8", "1.27.0", "1.27.9", "1.28.0", "1.29.6", "1.30.0", "1.30.3"]
match:
  images: [istio/pilot, istio-release/pilot, registry.istio.io/release/pilot]
  accounts: [istiod, "istiod-*"]
settings:
  revision: {env: REVISION, default: default}
  leaderElection: {env: ENABLE_LEADER_ELECTION, default: "true"}
  caServer: {env: ENABLE_CA_SERVER, default: "true"}
  gatewayAPI: {env: PILOT_ENABLE_GATEWAY_API, default: "true"}
  gatewayStatus: {env: PILOT_ENABLE_GATEWAY_API_STATUS, default: "true"}
  gatewayClasses: {env: PILOT_ENABLE_GATEWAY_API_GATEWAYCLASS_CONTROLLER, default: "true"}
  gatewayDeployments: {env: PILOT_ENABLE_GATEWAY_API_DEPLOYMENT_CONTROLLER, default: "true"}
  autoRegistration: {env: PILOT_ENABLE_WORKLOAD_ENTRY_AUTOREGISTRATION, default: "true"}
  autoAllocate: {env: PILOT_ENABLE_IP_AUTOALLOCATE}
  endpointSlices: {env: PILOT_USE_ENDPOINT_SLICE}
operations:
- id: discover-services
  breaks: Its caches of services and pods never fill, so it is never ready and proxies get no configuration.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, nodes, services, namespaces, configmaps, secrets], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses, ingressclasses], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}

- id: discover-endpoints
  breaks: Its cache of Endpoints never fills, so it is never ready and proxies get no configuration.
  severity: error
  versions: "<1.19.0"
  feature: PILOT_USE_ENDPOINT_SLICE=false
  when: {is: {endpointSlices: "false"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch]}

- id: watch-configuration
  breaks: Its caches of Istio's routing and security resources never fill, so it is never ready.
  severity: error
  rules:
  - {apiGroups: [networking.istio.io], resources: [virtualservices, destinationrules, gateways, serviceentries, sidecars, envoyfilters, proxyconfigs, workloadentries, workloadgroups], verbs: [get, list, watch]}
  - {apiGroups: [security.istio.io], resources: [authorizationpolicies, peerauthentications, requestauthentications], verbs: [get, list, watch]}
  - {apiGroups: [telemetry.istio.io], resources: [telemetries], verbs: [get, list, watch]}
  - {apiGroups: [extensions.istio.io], resources: [wasmplugins], verbs: [get, list, watch]}
  - {apiGroups: [extensions.istio.io], resources: [trafficextensions], verbs: [get, list, watch], versions: ">=1.30.0"}

- id: authenticate-proxies
  breaks: It cannot verify the token of a proxy, so new pods get no certificate and never become ready.
  severity: error
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- id: keep-ca
  breaks: It cannot store or renew its self-signed CA, so on a new install it exits at start-up.
  severity: error
  feature: built-in CA
  when: {isNot: {caServer: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}

- id: publish-root-certificate
  breaks: Namespaces get no istio-ca-root-cert ConfigMap, so pods with a sidecar cannot start.
  severity: error
  feature: built-in CA
  when: {isNot: {caServer: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update]}

- id: leader-election
  breaks: It wins none of its ConfigMap locks, so root certificates, Ingress status and addresses are not written.
  severity: error
  when: {isNot: {leaderElection: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, create, update], namespace: "${namespace}"}

- id: inject-webhook-ca
  breaks: It cannot put its CA into the injection webhook, so pods in the mesh cannot be created.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, list, watch, update]}

- id: enable-validation
  breaks: It cannot test and switch on its validation webhook, so invalid Istio configuration is accepted.
  severity: warning
  feature: global.configValidation
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch, update]}
  - {apiGroups: [networking.istio.io], resources: [gateways], verbs: [create], namespace: "${namespace}"}

- id: authorize-gateways
  breaks: It cannot check that a gateway may read a TLS Secret, so gateways get no certificates.
  severity: warning
  feature: gateway TLS credentials
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: ingress-status
  breaks: Ingresses of Istio's class show no address.
  severity: warning
  feature: Kubernetes Ingress
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update]}

- id: allocate-addresses
  breaks: ServiceEntries without an address are not given one.
  severity: warning
  versions: ">=1.25.0"
  feature: PILOT_ENABLE_IP_AUTOALLOCATE
  when: {isNot: {autoAllocate: "false"}}
  rules:
  - {apiGroups: [networking.istio.io], resources: [serviceentries/status], verbs: [patch]}

- id: allocate-addresses-if-asked
  breaks: ServiceEntries without an address are not given one.
  severity: warning
  versions: ">=1.23.0 <1.25.0"
  feature: PILOT_ENABLE_IP_AUTOALLOCATE
  when: {is: {autoAllocate: "true"}}
  rules:
  - {apiGroups: [networking.istio.io], resources: [serviceentries/status], verbs: [patch]}

- id: register-machines
  breaks: Virtual machines that connect are not registered, and their health is not recorded.
  severity: warning
  feature: PILOT_ENABLE_WORKLOAD_ENTRY_AUTOREGISTRATION
  when: {isNot: {autoRegistration: "false"}}
  rules:
  - {apiGroups: [networking.istio.io], resources: [workloadentries], verbs: [create, update, patch]}
  - {apiGroups: [networking.istio.io], resources: [workloadentries/status], verbs: [update]}

- id: unregister-machines
  breaks: The WorkloadEntry of a virtual machine that has gone stays behind.
  severity: warning
  feature: PILOT_ENABLE_WORKLOAD_ENTRY_AUTOREGISTRATION
  when: {isNot: {autoRegistration: "false"}}
  rules:
  - {apiGroups: [networking.istio.io], resources: [workloadentries], verbs: [delete]}

- id: watch-gateway-api
  breaks: It watches the Gateway API wherever that is installed, so its caches never fill and it is never ready.
  severity: error
  feature: PILOT_ENABLE_GATEWAY_API
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses, gateways, httproutes], verbs: [get, list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [get, list, watch], versions: ">=1.22.0"}

- id: watch-more-routes
  breaks: It cannot load these further kinds of the Gateway API where their CRDs are installed.
  severity: warning
  feature: PILOT_ENABLE_GATEWAY_API
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencepolicies], verbs: [get, list, watch], versions: "<1.17.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [get, list, watch], versions: "<1.18.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [get, list, watch], versions: "<1.18.0 || >=1.30.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies], verbs: [get, list, watch], versions: ">=1.28.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets], verbs: [get, list, watch], versions: ">=1.30.0"}

- id: gateway-leases
  breaks: It never leads its Gateway API controllers, so Gateways are not deployed and, from 1.27, get no status.
  severity: warning
  versions: ">=1.18.0"
  feature: PILOT_ENABLE_GATEWAY_API
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false", leaderElection: "false"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["istio-gateway-deployment-${revision}"], verbs: [get, update], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["istio-gateway-status-leader-${revision}"], verbs: [get, update], namespace: "${namespace}", versions: ">=1.27.0"}

- id: gateway-status
  breaks: Gateways and routes never show whether Istio accepted them.
  severity: warning
  feature: PILOT_ENABLE_GATEWAY_API_STATUS
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false", gatewayStatus: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status, gateways/status, httproutes/status], verbs: [update, patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes/status], verbs: [update, patch], versions: "<1.18.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes/status], verbs: [update, patch], versions: "<1.18.0 || >=1.30.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes/status], verbs: [update, patch], versions: ">=1.22.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies/status], verbs: [update, patch], versions: ">=1.28.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets/status], verbs: [update, patch], versions: ">=1.30.0"}

- id: gateway-classes
  breaks: The GatewayClass istio is not created, so Gateways that name it are ignored.
  severity: warning
  feature: PILOT_ENABLE_GATEWAY_API_GATEWAYCLASS_CONTROLLER
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false", gatewayClasses: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [create]}

- id: deploy-gateways
  breaks: A Gateway gets no proxy Deployment or Service.
  severity: warning
  feature: PILOT_ENABLE_GATEWAY_API_DEPLOYMENT_CONTROLLER
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false", gatewayDeployments: "false"}}
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [create, patch], versions: ">=1.17.0"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch], versions: ">=1.18.0"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch, create, patch], versions: ">=1.26.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch, create, patch], versions: ">=1.26.0"}

- id: alpha-routes
  breaks: It cannot load the experimental kinds of route and policy, or report on them.
  severity: info
  versions: ">=1.18.0"
  feature: PILOT_ENABLE_ALPHA_GATEWAY_API
  when: {served: [gateway.networking.k8s.io/tcproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes, udproutes], verbs: [get, list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes/status, udproutes/status], verbs: [update, patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [get, list, watch], versions: "<1.30.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes/status], verbs: [update, patch], versions: "<1.30.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies], verbs: [get, list, watch], versions: ">=1.26.0 <1.28.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies/status], verbs: [update, patch], versions: ">=1.26.0 <1.28.0"}

- id: alpha-policies
  breaks: It cannot load backend traffic policies and experimental listener sets, or report on them.
  severity: info
  versions: ">=1.26.0"
  feature: PILOT_ENABLE_ALPHA_GATEWAY_API
  when: {served: [gateway.networking.x-k8s.io]}
  rules:
  - {apiGroups: [gateway.networking.x-k8s.io], resources: [xbackendtrafficpolicies], verbs: [get, list, watch]}
  - {apiGroups: [gateway.networking.x-k8s.io], resources: [xbackendtrafficpolicies/status], verbs: [update, patch]}
  - {apiGroups: [gateway.networking.x-k8s.io], resources: [xlistenersets], verbs: [get, list, watch], versions: ">=1.27.0 <1.30.0"}
  - {apiGroups: [gateway.networking.x-k8s.io], resources: [xlistenersets/status], verbs: [update, patch], versions: ">=1.27.0 <1.30.0"}

- id: inference-pools
  breaks: Routes cannot send traffic to an InferencePool.
  severity: info
  versions: ">=1.28.0"
  feature: ENABLE_GATEWAY_API_INFERENCE_EXTENSION
  when: {served: [inference.networking.k8s.io]}
  rules:
  - {apiGroups: [inference.networking.k8s.io], resources: [inferencepools], verbs: [get, list, watch]}
  - {apiGroups: [inference.networking.k8s.io], resources: [inferencepools/status], verbs: [update, patch]}

- id: alpha-inference-pools
  breaks: Routes cannot send traffic to an InferencePool.
  severity: info
  versions: ">=1.27.0 <1.28.0"
  feature: the Gateway API inference extension
  when: {served: [inference.networking.x-k8s.io]}
  rules:
  - {apiGroups: [inference.networking.x-k8s.io], resources: [inferencepools], verbs: [get, list, watch]}
  - {apiGroups: [inference.networking.x-k8s.io], resources: [inferencepools/status], verbs: [update, patch]}

- id: ambient-status
  breaks: Services and policies do not show whether a waypoint or ztunnel took them up.
  severity: info
  versions: ">=1.24.0"
  feature: ambient mode
  rules:
  - {apiGroups: [""], resources: [services/status], verbs: [patch]}
  - {apiGroups: [security.istio.io], resources: [authorizationpolicies/status], verbs: [patch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [istio-status-leader], verbs: [get, update], namespace: "${namespace}"}

- id: multicluster-services
  breaks: It cannot export or import services through the Multi-Cluster Services API.
  severity: info
  feature: ENABLE_MCS_SERVICE_DISCOVERY
  when: {served: [multicluster.x-k8s.io]}
  rules:
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceexports], verbs: [get, list, watch, create, delete]}
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceimports], verbs: [get, list, watch]}

- id: unused-gateway-api
  breaks: Upstream grants these for the Gateway API, but no default feature evidently uses them.
  severity: info
  when: {served: [gateway.networking.k8s.io], isNot: {gatewayAPI: "false", gatewayDeployments: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [update, patch, delete]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants/status], verbs: [update, patch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [update, delete]}
  - {apiGroups: [""], resources: [services], verbs: [update, delete]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [update, delete], versions: ">=1.17.0"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [update, delete], versions: ">=1.26.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [update, delete], versions: ">=1.26.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [services/status], verbs: [get, list, watch, create, update, delete], versions: ">=1.24.0"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${namespace}", versions: ">=1.15.4"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [patch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [patch], namespace: "${namespace}", versions: ">=1.18.0"}
  - {apiGroups: [networking.istio.io], resources: [workloadentries/status], verbs: [get, list, watch, create, patch, delete]}
  - {apiGroups: [networking.istio.io], resources: [serviceentries/status], verbs: [get, list, watch, update], versions: ">=1.23.0"}
  - {apiGroups: [networking.istio.io], resources: [serviceentries/status], verbs: [create, delete], versions: ">=1.24.0"}
  - {apiGroups: [security.istio.io], resources: [authorizationpolicies/status], verbs: [get, list, watch, create, update, delete], versions: ">=1.24.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: istio-reader
summary: Lets the istiod of another cluster discover this cluster's services.
upstream:
  repository: istio/istio
  versions: ">=1.14.0 <1.31.0"
  checked: ["1.14.0", "1.18.7", "1.19.0", "1.21.6", "1.22.0", "1.25.5", "1.26.0", "1.26.8", "1.27.0", "1.28.10", "1.29.0", "1.29.6", "1.30.0", "1.30.3"]
match:
  accounts: [istio-reader-service-account, "*-istio-reader-service-account"]
  versionFrom: [istio/pilot]
operations:
- id: discover-services
  breaks: The other clusters of the mesh cannot see this cluster's endpoints and send no traffic here.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, nodes, services, namespaces], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}

- id: authenticate-proxies
  breaks: A control plane in another cluster cannot verify this cluster's proxies, so they get no certificates.
  severity: warning
  feature: remote clusters
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- id: gateway-credentials
  breaks: A control plane in another cluster cannot hand TLS credentials to this cluster's gateways.
  severity: warning
  feature: remote clusters
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], versions: ">=1.26.0 <1.27.0"}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: read-mesh-settings
  breaks: A control plane in another cluster cannot read this cluster's mesh settings, such as its trust domain.
  severity: warning
  versions: ">=1.29.0"
  feature: remote clusters
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${namespace}"}

- id: discover-machines
  breaks: Virtual machines registered in this cluster are unknown to the other clusters.
  severity: warning
  feature: cross-cluster workload entries
  rules:
  - {apiGroups: [networking.istio.io], resources: [workloadentries], verbs: [get, list, watch]}

- id: discover-gateways
  breaks: Other networks cannot find this cluster's east-west Gateways.
  severity: warning
  versions: ">=1.19.0"
  feature: multi-network meshes
  when: {served: [gateway.networking.k8s.io]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways], verbs: [get, list, watch]}

- id: read-configuration
  breaks: Tools in another cluster cannot read this cluster's Istio configuration.
  severity: info
  feature: multi-cluster analysis
  rules:
  - {apiGroups: [networking.istio.io], resources: [virtualservices, destinationrules, gateways, serviceentries, sidecars, envoyfilters, proxyconfigs, workloadgroups], verbs: [get, list, watch]}
  - {apiGroups: [security.istio.io], resources: [authorizationpolicies, peerauthentications, requestauthentications], verbs: [get, list, watch]}
  - {apiGroups: [telemetry.istio.io], resources: [telemetries], verbs: [get, list, watch], versions: ">=1.22.0"}
  - {apiGroups: [extensions.istio.io], resources: [wasmplugins], verbs: [get, list, watch], versions: ">=1.22.0"}
  - {apiGroups: [extensions.istio.io], resources: [trafficextensions], verbs: [get, list, watch], versions: ">=1.30.0"}

- id: multicluster-services
  breaks: This cluster's services cannot be exported or imported through the Multi-Cluster Services API.
  severity: info
  feature: ENABLE_MCS_SERVICE_DISCOVERY
  when: {served: [multicluster.x-k8s.io]}
  rules:
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceexports], verbs: [get, list, watch, create, delete]}
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceimports], verbs: [get, list, watch]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [endpoints, replicationcontrollers], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch]}
---
# An istiod that does run as this account matches the profile istiod by its image.
apiVersion: rbacdoctor/v1
kind: Profile
name: istiod-legacy-account
summary: Is left in the base chart before 1.19 for older control planes, and runs no pod.
upstream:
  repository: istio/istio
needsNothing: true
match:
  accounts: [istiod-service-account]
