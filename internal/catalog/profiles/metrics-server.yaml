apiVersion: rbacdoctor/v1
kind: Profile
name: metrics-server
summary: Collects CPU and memory use from the kubelets, and serves the Metrics API.
upstream:
  repository: kubernetes-sigs/metrics-server
  versions: ">=0.4.0 <0.10.0"
  checked: ["0.4.0", "0.5.2", "0.6.0", "0.9.0"]
match:
  images: [metrics-server/metrics-server, metrics-server-amd64, eks/metrics-server, bitnami/metrics-server,
    bitnamilegacy/metrics-server, rancher/mirrored-metrics-server, rancher/hardened-k8s-metrics-server]
  # No "*-metrics-server": KEDA and others name an unrelated account so.
  accounts: [metrics-server, rke2-metrics-server]
settings:
  skipLookup: {flags: [--authentication-skip-lookup]}
operations:
- include: delegated-authentication
  breaks: It cannot check who calls the Metrics API, so kubectl top and autoscalers are turned away.
- include: authentication-config
  when: {isNot: {skipLookup: "true"}}
- id: watch-nodes-and-pods
  breaks: Its caches never fill, so it is never ready and the Metrics API stays unavailable.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}
- id: scrape-kubelets
  breaks: Every kubelet answers 403 Forbidden, so kubectl top and autoscalers get no metrics.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes/stats], verbs: [get], versions: "<0.6.0"}
  - {apiGroups: [""], resources: [nodes/metrics], verbs: [get], versions: ">=0.6.0"}
- id: spare-rights
  breaks: The install grants these too, but it reads nodes and pods from its caches.
  severity: info
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [get]}
