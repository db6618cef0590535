apiVersion: rbacdoctor/v1
kind: Profile
name: fluentd
summary: Ships a node's container logs, with the metadata of their pods.
upstream:
  repository: fluent/fluentd-kubernetes-daemonset
  versions: ">=1.16.2 <1.20.0"
  checked: ["1.16.2", "1.17.1", "1.19.3"]
match:
  # Only this image comes configured to use the API. Aggregators, which make no request, share its account's name.
  images: [fluent/fluentd-kubernetes-daemonset]
operations:
- id: watch-pods-and-namespaces
  breaks: The filter kubernetes_metadata cannot start its watches, so Fluentd exits and ships no logs.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [list, watch]}
- id: read-metadata
  breaks: The logs of a pod or namespace that is not in its cache are shipped without that object's labels.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [get]}
