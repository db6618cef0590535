apiVersion: rbacdoctor/v1
kind: Profile
name: grafana
summary: Serves dashboards. Only the sidecars that load them from ConfigMaps and Secrets use the API.
upstream:
  repository: grafana/grafana
needsNothing: true
match:
  images: [grafana/grafana, grafana/grafana-oss, grafana/grafana-enterprise, bitnami/grafana, bitnamilegacy/grafana]
  accounts: [grafana, "*kube-prometheus-stack-grafana"]
