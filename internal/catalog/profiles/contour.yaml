apiVersion: rbacdoctor/v1
kind: Profile
name: contour
summary: Configures Envoy from Ingresses, HTTPProxies and the Gateway API.
upstream:
  repository: projectcontour/contour
  versions: ">=1.30.0 <1.34.0"
  checked: ["1.30.0", "1.32.1", "1.33.6"]
match:
  images: [projectcontour/contour, bitnami/contour, bitnamilegacy/contour]
  args: [serve]
  accounts: [contour, "*-contour"]
settings:
  watched: {flags: [--watch-namespaces]}
  disabled: {flags: [--disable-feature]}
  configuration: {flags: [--contour-config-name]}
  noElection: {flags: [--disable-leader-election]}
  lease: {flags: [--leader-election-resource-name], default: leader-elect}
  leaseNamespace: {flags: [--leader-election-resource-namespace], env: CONTOUR_NAMESPACE, assumed: "${namespace}", default: projectcontour}
operations:
- id: read-configuration
  breaks: It cannot read its ContourConfiguration, so it exits at start-up.
  severity: error
  when: {is: {configuration: "?*"}}
  rules:
  - {apiGroups: [projectcontour.io], resources: [contourconfigurations], resourceNames: ["${configuration}"], verbs: [get], namespace: "${namespace}"}
- id: watch-routes
  breaks: Its caches never fill, so Envoy gets no configuration from it.
  severity: error
  rules:
  - {apiGroups: [projectcontour.io], resources: [httpproxies, tlscertificatedelegations], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: watch-extensions
  breaks: It waits for its cache of ExtensionServices, so Envoy gets no configuration from it.
  severity: error
  when: {isNot: {disabled: extensionservices}}
  rules:
  - {apiGroups: [projectcontour.io], resources: [extensionservices], verbs: [list, watch], namespace: "${watched}"}
- include: leader-election
  breaks: Traffic flows, but no replica becomes the leader, so no status is written.
  severity: warning
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {isNot: {noElection: "true"}}
- id: announce-leader
  breaks: It keeps working, but no event records which replica leads.
  severity: warning
  when: {isNot: {noElection: "true"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${leaseNamespace}"}
- id: report-status
  breaks: Traffic flows, but Ingresses show no address and HTTPProxies do not show whether they are valid.
  severity: warning
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [projectcontour.io], resources: [httpproxies/status], verbs: [update], namespace: "${watched}"}
- id: report-extensions
  breaks: ExtensionServices do not show whether they are valid.
  severity: info
  feature: ExtensionService
  when: {isNot: {disabled: extensionservices}}
  rules:
  - {apiGroups: [projectcontour.io], resources: [extensionservices/status], verbs: [update], namespace: "${watched}"}
- id: serve-gateway
  breaks: If its configuration names a Gateway, its caches never fill or the status of routes is not written.
  severity: info
  feature: gateway, in its configuration file
  when: {served: [gateway.networking.k8s.io/gateways]}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes, grpcroutes, tlsroutes, tcproutes, backendtlspolicies, referencegrants], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways/status, httproutes/status, grpcroutes/status, tlsroutes/status, tcproutes/status, backendtlspolicies/status], verbs: [update], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: contour-certgen
summary: Makes the certificates by which Contour and Envoy trust each other.
upstream:
  repository: projectcontour/contour
match:
  images: [projectcontour/contour, bitnami/contour, bitnamilegacy/contour]
  args: [certgen]
  accounts: [contour-certgen, "*-contour-certgen"]
settings:
  target: {flags: [--namespace], env: CONTOUR_NAMESPACE, assumed: "${namespace}", default: projectcontour}
  overwrite: {flags: [--overwrite], assumed: "true"}
operations:
- id: store-certificates
  breaks: The certificates are never stored, so the pods of Contour and Envoy cannot mount them.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${target}"}
- id: replace-certificates
  breaks: The Job fails on an upgrade, and the old certificates stay.
  severity: warning
  when: {is: {overwrite: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [update], namespace: "${target}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: contour-envoy
summary: Runs Contour's Envoy proxies, which get their configuration from Contour.
upstream:
  repository: projectcontour/contour
match:
  images: [projectcontour/contour, bitnami/contour, bitnamilegacy/contour]
  args: [shutdown-manager, bootstrap]
  accounts: ["*contour*/envoy", "*contour-envoy"]
needsNothing: true
