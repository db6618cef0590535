apiVersion: rbacdoctor/v1
kind: Profile
name: fluent-bit
summary: Ships a node's container logs, with the metadata of their pods.
upstream:
  repository: fluent/fluent-bit
  versions: ">=3.1.7 <5.2.0"
  checked: ["3.1.7", "4.0.7", "5.1.1"]
match:
  images: [fluent/fluent-bit, bitnami/fluent-bit, bitnamilegacy/fluent-bit]
  accounts: [fluent-bit, "*-fluent-bit"]
  mayNotUseAPI: true
operations:
- id: read-pods
  breaks: Logs are shipped without their pods' labels and annotations, and annotations that choose a parser or exclude a pod are ignored.
  severity: warning
  feature: the kubernetes filter
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
- id: read-namespaces
  breaks: Logs are shipped without their namespaces' labels and annotations.
  severity: info
  feature: Namespace_Labels or Namespace_Annotations in the kubernetes filter
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
