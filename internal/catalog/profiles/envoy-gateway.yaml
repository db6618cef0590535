apiVersion: rbacdoctor/v1
kind: Profile
name: envoy-gateway
summary: Runs and configures Envoy proxies for Gateways.
upstream:
  repository: envoyproxy/gateway
  versions: ">=1.1.0 <1.10.0"
  checked: ["1.1.1", "1.2.0", "1.3.0", "1.4.0", "1.5.0", "1.7.0", "1.8.0", "1.9.0"]
match:
  images: [envoyproxy/gateway, envoyproxy/gateway-dev]
  args: [server]
  accounts: [envoy-gateway]
settings:
  # The list is in a ConfigMap, and the chart makes a Role in each of its namespaces.
  watched: {granted: {apiGroup: gateway.networking.k8s.io, resource: gateways, namespaces: true}}
# From 1.5 it watches ClusterTrustBundles where they are served. The chart's rule for them is in a Role, where it has no effect,
# but Kubernetes lets every ServiceAccount read them.
operations:
- include: leader-election
  breaks: It never becomes the leader, so it deploys no proxy and writes no status.
  with: {lease: 5b9825d2.gateway.envoyproxy.io}
- id: watch-gateways
  breaks: Its caches never fill, so no Gateway is programmed.
  severity: error
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [list, watch]}
  - {apiGroups: [""], resources: [nodes, namespaces], verbs: [list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes, referencegrants], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [envoyproxies, clienttrafficpolicies, backendtrafficpolicies, securitypolicies, envoyextensionpolicies], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [httproutefilters], verbs: [list, watch], namespace: "${watched}", versions: ">=1.2.0"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [backends], verbs: [list, watch], namespace: "${watched}", versions: ">=1.5.0"}
  - {apiGroups: [""], resources: [services, secrets, configmaps], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch], namespace: "${watched}", versions: "<1.8.0"}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [list, watch], namespace: "${watched}", versions: ">=1.2.0 <1.8.0"}
- id: watch-grpc-routes
  breaks: It watches GRPCRoutes wherever they are served, so its controller does not start.
  severity: error
  when: {served: [gateway.networking.k8s.io/grpcroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-tls-routes
  breaks: It watches TLSRoutes wherever they are served, so its controller does not start.
  severity: error
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-tcp-routes
  breaks: It watches TCPRoutes wherever they are served, so its controller does not start.
  severity: error
  when: {served: [gateway.networking.k8s.io/tcproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-udp-routes
  breaks: It watches UDPRoutes wherever they are served, so its controller does not start.
  severity: error
  when: {served: [gateway.networking.k8s.io/udproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [udproutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-backend-tls
  breaks: It watches BackendTLSPolicies wherever they are served, so its controller does not start.
  severity: error
  when: {served: [gateway.networking.k8s.io/backendtlspolicies]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies], verbs: [list, watch], namespace: "${watched}"}
- id: watch-listener-sets
  breaks: It watches ListenerSets wherever they are served, so its controller does not start.
  severity: error
  versions: ">=1.8.0"
  when: {served: [gateway.networking.k8s.io/listenersets]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets], verbs: [list, watch], namespace: "${watched}"}
- id: watch-service-imports
  breaks: It watches ServiceImports wherever they are served, so its controller does not start.
  severity: error
  when: {served: [multicluster.x-k8s.io/serviceimports]}
  rules:
  - {apiGroups: [multicluster.x-k8s.io], resources: [serviceimports], verbs: [list, watch], namespace: "${watched}"}
- id: watch-proxies
  breaks: It reads its proxies through caches that never fill, so it cannot deploy or update one.
  severity: error
  versions: ">=1.8.0"
  rules:
  - {apiGroups: [""], resources: [serviceaccounts, services], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${namespace}"}
- id: run-proxies
  breaks: It cannot deploy Envoy, so a new Gateway gets no proxy and no address.
  severity: error
  rules:
  - {apiGroups: [""], resources: [serviceaccounts, services, configmaps], verbs: [create, patch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch], namespace: "${namespace}"}
- id: remove-proxies
  breaks: It cannot remove what a proxy no longer needs, and a pass over a Gateway can stop at that step.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [serviceaccounts, services], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts, services], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.2.0"}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.2.0"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.2.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.2.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${namespace}", versions: "<1.2.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [deletecollection], namespace: "${namespace}", versions: ">=1.2.0"}
- id: protect-classes
  breaks: It cannot add or remove its finalizer, so a GatewayClass is unprotected or stays Terminating.
  severity: warning
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [patch]}
- id: report-status
  breaks: Gateways show no address, and routes and policies do not show whether they were accepted.
  severity: warning
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status], verbs: [update]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways/status, httproutes/status, grpcroutes/status, tlsroutes/status, tcproutes/status, backendtlspolicies/status, udproutes/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets/status], verbs: [update], namespace: "${watched}", versions: ">=1.8.0"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [clienttrafficpolicies/status, backendtrafficpolicies/status, securitypolicies/status, envoyextensionpolicies/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [envoyproxies/status], verbs: [update], namespace: "${watched}", versions: ">=1.9.0"}
- id: inject-topology
  breaks: Its webhook cannot look up proxy pods, so they do not learn their zone.
  severity: warning
  feature: topologyInjector
  versions: ">=1.4.0"
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}
- include: events
  with: {namespace: "${namespace}"}
- id: shape-proxies
  breaks: It cannot make the DaemonSet, autoscaler or disruption budget that an EnvoyProxy asks for.
  severity: info
  feature: EnvoyProxy
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, patch], namespace: "${namespace}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, patch], namespace: "${namespace}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, patch], namespace: "${namespace}"}
- id: extension-apis
  breaks: With an extension API turned on, its controller does not start or that status is not written.
  severity: info
  feature: extensionApis
  rules:
  - {apiGroups: [gateway.envoyproxy.io], resources: [envoypatchpolicies], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [backends], verbs: [list, watch], namespace: "${watched}", versions: "<1.5.0"}
  - {apiGroups: [gateway.envoyproxy.io], resources: [envoypatchpolicies/status, backends/status], verbs: [update], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: envoy-gateway-certgen
summary: Makes the certificates of the control plane, as a Helm hook.
upstream:
  repository: envoyproxy/gateway
  versions: ">=1.1.0 <1.10.0"
  checked: ["1.1.1", "1.2.0", "1.3.0", "1.4.0", "1.5.0", "1.7.0", "1.8.0", "1.9.0"]
match:
  images: [envoyproxy/gateway, envoyproxy/gateway-dev]
  args: [certgen]
  accounts: ["*gateway-helm-certgen", "*envoy-gateway-certgen"]
  versionFrom: [envoyproxy/gateway]
settings:
  noInjector: {flags: [--disable-topology-injector]}
  overwrite: {flags: [--overwrite, -o]}
operations:
- include: create-certificate
  breaks: The control plane's certificates are never stored, so the install stops at its first hook.
- id: replace-certificates
  breaks: It cannot replace the certificates, so the upgrade stops at its first hook.
  severity: error
  when: {is: {overwrite: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [update], namespace: "${namespace}"}
- id: inject-ca
  breaks: It cannot put the CA into the webhook of the topology injector, so the hook fails.
  severity: error
  versions: ">=1.4.0"
  when: {isNot: {noInjector: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["envoy-gateway-topology-injector.${namespace}"], verbs: [get, update]}
