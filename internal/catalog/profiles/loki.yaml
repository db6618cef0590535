apiVersion: rbacdoctor/v1
kind: Profile
name: loki
summary: Stores and queries logs. Only the sidecar that loads its rules uses the API.
upstream:
  repository: grafana/loki
needsNothing: true
match:
  images: [grafana/loki, bitnami/grafana-loki, bitnamilegacy/grafana-loki]
  accounts: [loki]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: loki-canary
summary: Writes log lines and checks that Loki returns them.
upstream:
  repository: grafana/loki
needsNothing: true
match:
  images: [grafana/loki-canary]
  accounts: [loki-canary, "*-loki-canary"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: loki-gateway
summary: An nginx that routes requests to Loki's components.
upstream:
  repository: grafana-community/helm-charts
needsNothing: true
match:
  accounts: [loki-gateway, "*-loki-gateway"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: loki-memcached
summary: Caches Loki's chunks and query results.
upstream:
  repository: grafana-community/helm-charts
needsNothing: true
match:
  accounts: [loki-memcached, "*-loki-memcached"]
