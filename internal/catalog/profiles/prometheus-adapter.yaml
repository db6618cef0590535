apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-adapter
summary: Serves Kubernetes' metrics APIs from Prometheus queries.
upstream:
  repository: kubernetes-sigs/prometheus-adapter
  versions: ">=0.11.2 <0.13.0"
  checked: ["0.11.2", "0.12.0"]
match:
  images: [prometheus-adapter/prometheus-adapter]
  accounts: [prometheus-adapter, "*-prometheus-adapter"]
settings:
  skipLookup: {flags: [--authentication-skip-lookup]}
  # Its configuration cannot be seen. The chart grants nodes only with rules for resource metrics.
  hasNodes: {granted: {apiGroup: "", resource: nodes, anywhere: true}}
operations:
- include: delegated-authentication
  breaks: It cannot check who calls its metrics APIs, so autoscalers are turned away.
- include: authentication-config
  when: {isNot: {skipLookup: "true"}}
- id: select-pods
  breaks: It cannot resolve a label selector, so autoscalers get no custom metrics of pods.
  severity: warning
  feature: custom metrics
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
- id: select-other-objects
  breaks: A query for a custom metric of several Services or namespaces fails.
  severity: info
  feature: custom metrics of objects chosen by labels
  rules:
  - {apiGroups: [""], resources: [services, namespaces], verbs: [list]}
- id: resource-metrics
  breaks: Its caches of nodes and pods never fill, so kubectl top and autoscalers get no CPU or memory figures from it.
  severity: warning
  feature: chart value rules.resource
  when: {is: {hasNodes: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}
- id: resource-metrics-if-configured
  breaks: With rules for resource metrics, kubectl top and autoscalers get no CPU or memory figures from it.
  severity: info
  feature: chart value rules.resource
  when: {isNot: {hasNodes: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}
