apiVersion: rbacdoctor/v1
kind: Profile
name: alloy
summary: Discovers targets through the API and collects their metrics, logs and traces.
upstream:
  repository: grafana/alloy
  versions: ">=1.3.1 <1.19.0"
  checked: ["1.3.1", "1.10.1", "1.18.1"]
match:
  images: [grafana/alloy, bitnami/grafana-alloy, bitnamilegacy/grafana-alloy]
  accounts: [alloy, "*-alloy"]
  mayNotUseAPI: true
settings:
  # Its configuration cannot be seen, so its roles say where it looks. A cluster-wide grant names no namespace.
  watched: {granted: {apiGroup: "", resource: pods, namespaces: true}}
  servicesIn: {granted: {apiGroup: "", resource: services, namespaces: true}}
  hasServices: {granted: {apiGroup: "", resource: services, anywhere: true}}
operations:
- include: service-discovery
  with: {namespace: "${watched}"}
  when: {is: {watched: "?*", hasServices: "true"}}
# Cluster-wide, unless namespaced roles have lost pods and kept Services.
- include: service-discovery
  id: discover-pods-and-services
  with: {namespace: "${servicesIn}"}
  when: {is: {hasServices: "true"}, isNot: {watched: "?*"}}
# The chart value rbac.rules may leave Services out, as for a collector of pods' logs.
- id: discover-pods
  breaks: It discovers no pods, so it collects nothing from them.
  severity: error
  when: {isNot: {hasServices: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
- id: discover-services
  breaks: Discovery with the role service, endpoints or endpointslice finds no targets.
  severity: warning
  when: {isNot: {hasServices: "true"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch], namespace: "${watched}"}
- id: discover-endpoints
  breaks: Discovery with the role endpoints or endpointslice finds no targets.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: discover-nodes
  breaks: Discovery with the role node finds no targets.
  severity: warning
  when: {isNot: {watched: "?*", clusterInstall: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: discover-ingresses
  breaks: Discovery with the role ingress finds no targets.
  severity: info
  feature: discovery role ingress
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: tail-logs
  breaks: It cannot read pods' logs through the API.
  severity: info
  feature: loki.source.kubernetes
  rules:
  - {apiGroups: [""], resources: [pods, pods/log], verbs: [get], namespace: "${watched}"}
- id: collect-events
  breaks: It collects no Kubernetes events.
  severity: info
  feature: loki.source.kubernetes_events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [list, watch], namespace: "${watched}"}
- id: read-monitors
  breaks: It scrapes none of the targets that ServiceMonitors, PodMonitors and Probes describe.
  severity: info
  feature: the prometheus.operator components
  when: {served: [monitoring.coreos.com]}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors, podmonitors, probes], verbs: [list, watch], namespace: "${watched}"}
- id: add-workload-attributes
  breaks: Telemetry lacks the attributes that come from a pod's namespace and Deployment.
  severity: info
  feature: otelcol.processor.k8sattributes
  when: {isNot: {watched: "?*", clusterInstall: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch]}
- id: scrape-kubernetes
  breaks: Kubelets and the API server refuse its scrapes, so those targets are down.
  severity: info
  feature: scraping kubelets or the API server
  when: {isNot: {clusterInstall: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes/metrics], verbs: [get]}
  - {nonResourceURLs: [/metrics], verbs: [get]}
