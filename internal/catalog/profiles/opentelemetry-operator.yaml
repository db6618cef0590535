apiVersion: rbacdoctor/v1
kind: Profile
name: opentelemetry-operator
summary: Runs OpenTelemetry collectors, and adds sidecars and instrumentation to pods.
upstream:
  repository: open-telemetry/opentelemetry-operator
  versions: ">=0.108.0 <0.159.0"
  checked: ["0.108.0", "0.126.0", "0.127.0", "0.131.0", "0.132.0", "0.141.0", "0.142.0", "0.148.0", "0.149.0", "0.153.0", "0.154.0", "0.157.0", "0.158.0"]
match:
  images: [opentelemetry-operator/opentelemetry-operator, otel/opentelemetry-operator]
  accounts: [opentelemetry-operator, "*-opentelemetry-operator", opentelemetry-operator-controller-manager]
settings:
  watched: {env: WATCH_NAMESPACE}
  leaderElect: {flags: [--enable-leader-election], env: ENABLE_LEADER_ELECTION, assumed: "true", default: "false"}
  webhooks: {env: ENABLE_WEBHOOKS}
  secureMetrics: {flags: [--metrics-secure], env: METRICS_SECURE}
  featureGates: {flags: [--feature-gates], env: FEATURE_GATES, assumed: -operator.networkpolicy}
operations:
- include: leader-election
  with: {lease: 9f7554c3.opentelemetry.io}
  when: {is: {leaderElect: "true"}}

- id: watch-collectors
  breaks: A cache never fills, so it keeps restarting and no collector is reconciled.
  severity: error
  rules:
  - {apiGroups: [opentelemetry.io], resources: [opentelemetrycollectors, opampbridges], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [opentelemetry.io], resources: [targetallocators], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.127.0"}
  - {apiGroups: [""], resources: [configmaps, serviceaccounts, services], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.132.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${watched}"}

- id: watch-monitors
  breaks: It watches Prometheus' monitors wherever they are served, so it keeps restarting.
  severity: error
  when: {served: [monitoring.coreos.com/servicemonitors, monitoring.coreos.com/podmonitors], isNot: {featureGates: -operator.observability.prometheus}}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors, podmonitors], verbs: [get, list, watch], namespace: "${watched}"}

- id: watch-routes
  breaks: It watches Routes wherever they are served, so it keeps restarting.
  severity: error
  when: {served: [route.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, list, watch], namespace: "${watched}"}

- id: watch-own-csv
  breaks: On OpenShift it watches ClusterServiceVersions, however it was installed, so it keeps restarting.
  severity: error
  versions: ">=0.154.0"
  when: {served: [route.openshift.io, operators.coreos.com/clusterserviceversions]}
  rules:
  - {apiGroups: [operators.coreos.com], resources: [clusterserviceversions], verbs: [get, list, watch], namespace: "${namespace}"}

- id: watch-http-routes
  breaks: It watches HTTPRoutes wherever the Gateway API is served, so it keeps restarting.
  severity: error
  versions: ">=0.149.0"
  when: {served: [gateway.networking.k8s.io]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [get, list, watch], namespace: "${watched}"}

- id: run-collectors
  breaks: A collector's workload, configuration or Services are not created or updated.
  severity: error
  rules:
  - {apiGroups: [opentelemetry.io], resources: [opentelemetrycollectors], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, serviceaccounts, services], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, resource: opentelemetrycollectors, namespace: "${watched}", children: [configmaps, services, apps/deployments]}

- id: protect-collectors
  breaks: A collector gets no disruption budget or network policy, and its reconciliation keeps failing.
  severity: warning
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update], namespace: "${watched}", versions: ">=0.158.0"}

- id: report-status
  breaks: A collector's status stays stale, and its configuration is not upgraded with the operator.
  severity: warning
  rules:
  - {apiGroups: [opentelemetry.io], resources: [opentelemetrycollectors, opentelemetrycollectors/status], verbs: [patch], namespace: "${watched}"}

- id: clean-up
  breaks: Old configurations stay behind, and a change that needs a workload to be replaced does not complete.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: "${watched}"}

- id: inject-pods
  breaks: Its pod webhook hangs, so new pods start late and get no sidecar or instrumentation.
  severity: warning
  feature: sidecars and auto-instrumentation
  when: {isNot: {webhooks: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [opentelemetry.io], resources: [instrumentations], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch], namespace: "${watched}"}

- id: upgrade-instrumentation
  breaks: Instrumentations keep their old default images after the operator is upgraded.
  severity: warning
  feature: auto-instrumentation
  rules:
  - {apiGroups: [opentelemetry.io], resources: [instrumentations], verbs: [update], namespace: "${watched}"}

- id: protect-itself
  breaks: It cannot create the NetworkPolicy for its own pod, so it exits at start-up.
  severity: error
  versions: ">=0.158.0"
  when: {isNot: {featureGates: -operator.networkpolicy}}
  permanent: Pass --feature-gates=-operator.networkpolicy, as the chart does
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create], namespace: "${namespace}"}
  owns:
  - {apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: "${namespace}", children: [networking.k8s.io/networkpolicies]}

- id: expose-and-scale
  breaks: A collector that asks for an Ingress or an autoscaler gets none.
  severity: info
  feature: spec.ingress and spec.autoscaler
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, update, delete], namespace: "${watched}"}

- id: write-routes
  breaks: A collector that asks for a Route gets none.
  severity: info
  feature: spec.ingress.type=route
  when: {served: [route.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [create, update, delete], namespace: "${watched}"}
  setsRouteHost: {namespace: "${watched}"}

- id: write-monitors
  breaks: Prometheus gets no monitor for a collector that asks for one.
  severity: info
  feature: spec.observability.metrics.enableMetrics
  when: {served: [monitoring.coreos.com/servicemonitors, monitoring.coreos.com/podmonitors]}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors, podmonitors], verbs: [create, update, delete], namespace: "${watched}"}

- id: run-target-allocators
  breaks: A collector that asks for a target allocator gets none.
  severity: info
  versions: ">=0.127.0"
  feature: spec.targetAllocator
  rules:
  - {apiGroups: [opentelemetry.io], resources: [targetallocators], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [opentelemetry.io], resources: [targetallocators/status], verbs: [patch], namespace: "${watched}"}
  owns:
  - {apiVersion: opentelemetry.io/v1alpha1, kind: TargetAllocator, resource: targetallocators, namespace: "${watched}", children: [configmaps, services, apps/deployments], ungranted: true}

- id: run-bridges
  breaks: An OpAMPBridge is not deployed, or shows no status.
  severity: info
  feature: OpAMPBridge
  rules:
  - {apiGroups: [opentelemetry.io], resources: [opampbridges/status], verbs: [patch], namespace: "${watched}"}
  owns:
  - {apiVersion: opentelemetry.io/v1alpha1, kind: OpAMPBridge, resource: opampbridges, namespace: "${watched}", children: [configmaps, services, apps/deployments]}

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so every scrape fails.
  severity: warning
  versions: ">=0.142.0"
  when: {isNot: {secureMetrics: "false"}}

- include: events
  with: {namespace: "${watched}"}
  versions: "<0.149.0"

- id: record-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  versions: ">=0.149.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${watched}"}
