apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus
summary: Discovers targets through the API and scrapes their metrics.
upstream:
  repository: prometheus/prometheus
  # These needs are the same in 2.34.0 and 3.14.0. With no list of releases, an account whose pods
  # prometheus-operator has yet to create is checked in full, though nothing shows its version.
  versions: ">=2.34.0"
match:
  images: [prometheus/prometheus, prom/prometheus, bitnami/prometheus, bitnamilegacy/prometheus, rancher/prom-prometheus]
  accounts: [prometheus, prometheus-server, "*-prometheus-server", prometheus-k8s, "*kube-prometheus-stack-prometheus", "*kube-prometheus-prometheus"]
  mayNotUseAPI: true
settings:
  # Its configuration cannot be seen, so its roles say where it looks. A cluster-wide grant names no namespace.
  watched: {granted: {apiGroup: "", resource: pods, namespaces: true}}
  servicesIn: {granted: {apiGroup: "", resource: services, namespaces: true}}
  endpointsIn: {granted: {apiGroup: "", resource: endpoints, namespaces: true}}
  slicesIn: {granted: {apiGroup: discovery.k8s.io, resource: endpointslices, namespaces: true}}
  hasSlices: {granted: {apiGroup: discovery.k8s.io, resource: endpointslices, anywhere: true}}
  hasNodes: {granted: {apiGroup: "", resource: nodes, anywhere: true}}
operations:
- include: service-discovery
  with: {namespace: "${watched}"}
  when: {is: {watched: "?*"}}
# Cluster-wide, unless namespaced roles have lost pods and kept Services.
- include: service-discovery
  id: discover-pods-and-services
  with: {namespace: "${servicesIn}"}
  when: {isNot: {watched: "?*"}}
- id: discover-endpoints
  breaks: Jobs with the role endpoints, which ServiceMonitors use by default, find no targets.
  severity: error
  when: {isNot: {hasSlices: "true", endpointsIn: "?*"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}"}
# A role that gives it EndpointSlices may be for jobs that use those alone. Namespaced ones often are.
- id: discover-endpoints-beside-slices
  breaks: Jobs with the role endpoints, which ServiceMonitors use by default, find no targets.
  severity: warning
  when: {is: {hasSlices: "true"}, isNot: {endpointsIn: "?*", slicesIn: "?*"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}"}
- id: discover-endpoints-in-namespaces
  breaks: Jobs with the role endpoints, which ServiceMonitors use by default, find no targets.
  severity: error
  when: {is: {endpointsIn: "?*"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${endpointsIn}"}
- id: discover-slices-instead
  breaks: Jobs with the role endpointslice find no targets.
  severity: warning
  when: {is: {slicesIn: "?*"}, isNot: {endpointsIn: "?*"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${slicesIn}"}
- id: discover-nodes
  breaks: Jobs with the role node find no targets, so the metrics of kubelets and containers that they collect are missing.
  severity: warning
  when: {isNot: {watched: "?*", servicesIn: "?*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
# An install that is limited to namespaces looks for nodes only if it is given some right on them.
- id: discover-nodes-beside-namespaces
  breaks: Jobs with the role node find no targets, so the metrics of kubelets and containers that they collect are missing.
  severity: warning
  when: {is: {watched: "?*", hasNodes: "true"}, isNot: {clusterInstall: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: discover-endpoint-slices
  breaks: Jobs with the role endpointslice find no targets.
  severity: info
  feature: discovery role endpointslice
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: discover-ingresses
  breaks: Jobs with the role ingress find no targets.
  severity: info
  feature: discovery role ingress
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: scrape-kubernetes
  breaks: Kubelets and the API server refuse its scrapes, so those targets are down.
  severity: info
  feature: jobs that scrape kubelets or the API server
  when: {isNot: {clusterInstall: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes/metrics], verbs: [get]}
  - {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-alertmanager
summary: Groups alerts and sends notifications.
upstream:
  repository: prometheus/alertmanager
needsNothing: true
match:
  images: [prometheus/alertmanager, prom/alertmanager, bitnami/alertmanager, bitnamilegacy/alertmanager]
  accounts: [alertmanager, "*prometheus-alertmanager", "*kube-prometheus-stack-alertmanager"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-node-exporter
summary: Serves the metrics of a node's hardware and kernel.
upstream:
  repository: prometheus/node_exporter
needsNothing: true
match:
  images: [prometheus/node-exporter, prom/node-exporter, bitnami/node-exporter, bitnamilegacy/node-exporter]
  accounts: ["*prometheus-node-exporter"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-pushgateway
summary: Holds the metrics that short jobs push, until they are scraped.
upstream:
  repository: prometheus/pushgateway
needsNothing: true
match:
  images: [prometheus/pushgateway, prom/pushgateway, bitnami/pushgateway, bitnamilegacy/pushgateway]
  accounts: ["*prometheus-pushgateway"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: prometheus-blackbox-exporter
summary: Probes endpoints over the network.
upstream:
  repository: prometheus/blackbox_exporter
needsNothing: true
match:
  images: [prometheus/blackbox-exporter, prom/blackbox-exporter, bitnami/blackbox-exporter, bitnamilegacy/blackbox-exporter]
  accounts: ["*prometheus-blackbox-exporter"]
