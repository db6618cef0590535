apiVersion: rbacdoctor/v1
kind: Profile
name: coredns
summary: Answers DNS queries for the cluster's Services and pods.
upstream:
  repository: coredns/coredns
  versions: ">=1.6.0 <1.15.0"
  checked: ["1.6.2", "1.8.0", "1.8.1", "1.8.3", "1.8.4", "1.10.1", "1.11.3", "1.12.2", "1.13.1", "1.14.7"]
match:
  images: [coredns, rancher/hardened-coredns, rancher/mirrored-coredns-coredns, rancher/coredns-coredns]
  accounts: [coredns, "*-coredns"]
  # Only the Corefile shows whether the kubernetes plugin is on.
  mayNotUseAPI: true
operations:
- id: watch-services
  breaks: Its caches never fill, so it does not become ready and names in the cluster do not resolve.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, namespaces], verbs: [list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], versions: "<1.8.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], versions: ">=1.8.4"}
# These releases know EndpointSlices only as v1beta1, which Kubernetes 1.25 removed.
- id: watch-either-endpoints
  breaks: It watches EndpointSlices on Kubernetes 1.19 to 1.24 and Endpoints elsewhere, and does not become ready without the one that it picks.
  severity: warning
  versions: ">=1.8.1 <1.8.4"
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
- id: verify-pods
  breaks: Its pod cache never fills, so it does not become ready.
  severity: info
  feature: pods verified, in the Corefile
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: coredns-cluster-service
summary: CoreDNS as its chart installs it for the cluster's DNS, by default under the account named default.
upstream:
  repository: coredns/coredns
  versions: ">=1.6.0 <1.15.0"
  checked: ["1.6.2", "1.8.0", "1.8.1", "1.8.3", "1.8.4", "1.10.1", "1.11.3", "1.12.2", "1.13.1", "1.14.7"]
match:
  images: [coredns]
  # The chart sets this label with isClusterService, so the pod needs the API even if its account has no role.
  labels: {k8s-app: coredns}
operations:
- id: watch-services
  breaks: Its caches never fill, so it does not become ready and names in the cluster do not resolve.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, namespaces], verbs: [list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], versions: "<1.8.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], versions: ">=1.8.4"}
