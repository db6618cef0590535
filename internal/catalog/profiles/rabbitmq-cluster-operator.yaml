apiVersion: rbacdoctor/v1
kind: Profile
name: rabbitmq-cluster-operator
summary: Runs RabbitMQ clusters.
upstream:
  repository: rabbitmq/cluster-operator
  versions: ">=2.9.0 <2.23.0"
  checked: ["2.9.0", "2.16.0", "2.17.0", "2.17.1", "2.17.2", "2.20.1", "2.21.0", "2.21.1", "2.22.3"]
match:
  images: [rabbitmq/cluster-operator, rabbitmqoperator/cluster-operator, rabbitmq-cluster-operator]
  accounts: [rabbitmq-cluster-operator, "*-rabbitmq-cluster-operator"]
settings:
  watched: {env: OPERATOR_SCOPE_NAMESPACE}
  leaseNamespace: {env: OPERATOR_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  secureMetrics: {flags: [--metrics-secure], default: "false"}
operations:
- include: leader-election
  with: {lease: rabbitmq-cluster-operator-leader-election, namespace: "${leaseNamespace}"}
- include: events
  with: {namespace: "${watched}"}
- include: delegated-authentication
  breaks: It cannot check who reads its metrics, so every scrape is refused.
  severity: warning
  when: {is: {secureMetrics: "true"}}
- id: watch-clusters
  breaks: A cache never fills, so it hangs or keeps restarting and RabbitMQ clusters go unmanaged.
  severity: error
  rules:
  - {apiGroups: [rabbitmq.com], resources: [rabbitmqclusters], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets, services, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${watched}", versions: "<2.17.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list], namespace: "${watched}", versions: ">=2.17.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [watch], namespace: "${watched}", versions: ">=2.17.2"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch], namespace: "${watched}"}
- id: run-clusters
  breaks: It cannot create or change the StatefulSet, services, configuration and credentials of a cluster, or record its state.
  severity: error
  rules:
  - {apiGroups: [rabbitmq.com], resources: [rabbitmqclusters], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [rabbitmq.com], resources: [rabbitmqclusters/status], verbs: [update], namespace: "${watched}", versions: "<2.21.1"}
  - {apiGroups: [rabbitmq.com], resources: [rabbitmqclusters/status], verbs: [patch], namespace: "${watched}", versions: ">=2.21.1"}
  - {apiGroups: [""], resources: [configmaps, secrets, services, serviceaccounts], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: rabbitmq.com/v1beta1, kind: RabbitmqCluster, resource: rabbitmqclusters, namespace: "${watched}", children: [apps/statefulsets, configmaps, secrets, services, serviceaccounts]}
- id: grant-peer-discovery
  breaks: It cannot create the Role by which nodes find each other, or delete it where a cluster needs none, so the reconcile stops before the StatefulSet.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [delete], namespace: "${watched}", versions: ">=2.21.0"}
  createsRoles:
  # Named after each RabbitmqCluster.
  - kind: Role
    name: example-peer-discovery
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [endpoints], verbs: [get]}
    - {apiGroups: [""], resources: [events], verbs: [create]}
- id: run-commands
  breaks: It cannot enable feature flags, change plugins or rebalance queues on a running cluster.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${watched}"}
- id: delete-clusters
  breaks: A deleted cluster keeps its finalizer, because its pods cannot be marked to skip their shutdown checks.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, update], namespace: "${watched}"}
- id: expand-disks
  breaks: A larger storage size is not applied.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${watched}"}
