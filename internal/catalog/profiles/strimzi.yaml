apiVersion: rbacdoctor/v1
kind: Profile
name: strimzi-cluster-operator
summary: Runs Kafka clusters, Kafka Connect, MirrorMaker 2 and the HTTP bridge.
upstream:
  repository: strimzi/strimzi-kafka-operator
  versions: ">=0.29.0 <1.3.0"
  checked: ["0.29.0", "0.30.0", "0.32.0", "0.33.0", "0.35.1", "0.36.0", "0.38.0", "0.39.0", "0.43.0", "0.44.0", "0.48.0", "0.49.0", "0.51.0", "1.0.0",
    "1.0.1", "1.1.0", "1.2.0"]
match:
  images: [strimzi/operator]
  # The topic and user operators run from the same image.
  args: [cluster_operator_run.sh]
  accounts: [strimzi-cluster-operator, "*-strimzi-cluster-operator"]
settings:
  # A star means every namespace: the pattern turns it into the empty one.
  watched: {env: STRIMZI_NAMESPACE, pattern: '^\*?(.*)$', assumed: "${namespace}"}
  leaderElection: {env: STRIMZI_LEADER_ELECTION_ENABLED, assumed: "true", default: "false"}
  leaseName: {env: STRIMZI_LEADER_ELECTION_LEASE_NAME, default: strimzi-cluster-operator}
  leaseNamespace: {env: STRIMZI_LEADER_ELECTION_LEASE_NAMESPACE, default: "${namespace}"}
  networkPolicies: {env: STRIMZI_NETWORK_POLICY_GENERATION, default: "true"}
  disruptionBudgets: {env: STRIMZI_POD_DISRUPTION_BUDGET_GENERATION, default: "true"}
operations:
- id: leader-election
  breaks: It never becomes the leader, so no Kafka resource is reconciled.
  severity: error
  when: {is: {leaderElection: "true"}}
  # Its Java client renews the Lease by patch, unlike client-go.
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${leaseNamespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [get, patch], namespace: "${leaseNamespace}"}

- id: watch-kafka
  breaks: It cannot watch Kafka resources and their pods, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkaconnects, kafkaconnectors, kafkabridges, kafkamirrormaker2s, kafkarebalances], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}

- id: report-status
  breaks: Kafka resources never become Ready, because it cannot write their status.
  severity: error
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas/status, kafkaconnects/status, kafkaconnectors/status, kafkabridges/status, kafkamirrormaker2s/status, kafkarebalances/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [update], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [update], namespace: "${watched}"}

- id: run-brokers
  breaks: It cannot create or roll the pods of a Kafka cluster, or their configuration, certificates and disks.
  severity: error
  rules:
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps, services, secrets, persistentvolumeclaims], verbs: [get, list, create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list], namespace: "${watched}"}
  owns:
  - {apiVersion: kafka.strimzi.io/v1, kind: Kafka, resource: kafkas, namespace: "${watched}", children: [secrets, services, serviceaccounts, apps/deployments]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, resource: kafkanodepools, namespace: "${watched}", children: [core.strimzi.io/strimzipodsets, configmaps]}
  - {apiVersion: core.strimzi.io/v1, kind: StrimziPodSet, resource: strimzipodsets, namespace: "${watched}", children: [pods]}

- id: grant-brokers
  breaks: It cannot give brokers the Role that lets them read their certificates, so the cluster is not deployed.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, create, patch, delete], namespace: "${watched}"}
  createsRoles:
  # Named after each Kafka resource.
  - kind: Role
    name: my-cluster-kafka
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: grant-entity-operator
  breaks: It cannot create the Role of the topic and user operators, so a Kafka that asks for them is never Ready.
  severity: warning
  feature: spec.entityOperator
  permanent: Bind the ClusterRole strimzi-entity-operator to the account in each watched namespace
  createsRoles:
  - kind: Role
    name: my-cluster-entity-operator
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkausers], verbs: [get, list, watch, create, update, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics/status, kafkausers/status], verbs: [get, update, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics/finalizers, kafkausers/finalizers], verbs: [update], versions: ">=0.49.0"}
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, patch, delete]}

- id: network-policies
  breaks: It cannot write the NetworkPolicy of a Kafka cluster, so reconciling that cluster fails.
  severity: error
  feature: STRIMZI_NETWORK_POLICY_GENERATION
  when: {isNot: {networkPolicies: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, create, patch, delete], namespace: "${watched}"}

- id: disruption-budgets
  breaks: It cannot write the PodDisruptionBudget of a Kafka cluster, so reconciling that cluster fails.
  severity: error
  feature: STRIMZI_POD_DISRUPTION_BUDGET_GENERATION
  when: {isNot: {disruptionBudgets: "false"}}
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, patch, delete], namespace: "${watched}"}

- id: run-clients
  breaks: Kafka Connect, MirrorMaker 2 and bridge resources cannot own what runs them, so they are not deployed.
  severity: warning
  feature: Kafka Connect, MirrorMaker 2 and the bridge
  owns:
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaConnect, resource: kafkaconnects, namespace: "${watched}", children: [core.strimzi.io/strimzipodsets, services, configmaps]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaMirrorMaker2, resource: kafkamirrormaker2s, namespace: "${watched}", children: [core.strimzi.io/strimzipodsets, services, configmaps]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaBridge, resource: kafkabridges, namespace: "${watched}", children: [apps/deployments, services, configmaps]}

- id: clear-annotations
  breaks: It cannot remove the annotation that asked for a restart or rebalance once it has acted on it.
  severity: warning
  feature: restart and rebalance annotations
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnectors, kafkamirrormaker2s, kafkarebalances], verbs: [patch], namespace: "${watched}"}

- id: resize-disks
  breaks: It cannot tell whether a StorageClass allows expansion, so disks are not resized.
  severity: warning
  feature: storage resizing
  rules:
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}

- id: restart-events
  breaks: No event says why it restarted a broker.
  severity: warning
  versions: ">=0.30.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], namespace: "${watched}"}

- id: read-node-labels
  breaks: It cannot let pods read their node, so rack awareness and node port listeners fail.
  severity: info
  feature: rack awareness and nodeport listeners
  permanent: Bind the ClusterRoles strimzi-kafka-broker and strimzi-kafka-client to the account, cluster-wide
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get, create, patch, delete]}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
  bindsRoles:
  - {kind: ClusterRole, name: strimzi-kafka-broker}
  - {kind: ClusterRole, name: strimzi-kafka-client}

- id: auto-rebalance
  breaks: It cannot start a rebalance by itself when brokers are added or removed.
  severity: info
  feature: spec.cruiseControl.autoRebalance
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkarebalances], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkarebalances], verbs: [delete], namespace: "${watched}", versions: "<0.39.0 || >=0.44.0"}

- id: resize-pods
  breaks: It cannot change the CPU and memory of a running pod.
  severity: info
  versions: ">=1.0.0"
  feature: in-place pod resizing
  rules:
  - {apiGroups: [""], resources: [pods/resize], verbs: [update, patch], namespace: "${watched}"}

- id: ingress-listeners
  breaks: It cannot expose brokers through an Ingress.
  severity: info
  feature: ingress listeners
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, patch, delete], namespace: "${watched}"}

- id: find-routes
  breaks: It looks for a cluster's Routes in every pass, so reconciling any Kafka fails.
  severity: error
  when: {served: [route.openshift.io/routes]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [list], namespace: "${watched}"}

- id: route-listeners
  breaks: It cannot expose brokers through an OpenShift Route.
  severity: info
  feature: route listeners
  when: {served: [route.openshift.io/routes]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, create, patch, delete], namespace: "${watched}"}
  setsRouteHost: {namespace: "${watched}", changes: true}

- id: find-tls-routes
  breaks: Once TLSRoute is served at v1 it looks for them in every pass, so reconciling any Kafka fails.
  severity: warning
  versions: ">=1.1.0"
  feature: Gateway API v1 TLSRoutes
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list], namespace: "${watched}"}

- id: tls-route-listeners
  breaks: It cannot expose brokers through a Gateway API TLSRoute.
  severity: info
  versions: ">=1.1.0"
  feature: tlsroute listeners
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [get, watch, create, update, patch, delete], namespace: "${watched}"}

- id: build-connectors
  breaks: It cannot build a Kafka Connect image with an OpenShift build.
  severity: info
  feature: Kafka Connect builds
  when: {served: [build.openshift.io, image.openshift.io]}
  rules:
  - {apiGroups: [build.openshift.io], resources: [buildconfigs, builds], verbs: [get, list, watch, create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [build.openshift.io], resources: [buildconfigs/instantiate], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [image.openshift.io], resources: [imagestreams], verbs: [get], namespace: "${watched}", versions: ">=0.33.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps, services, persistentvolumeclaims], verbs: [watch, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch, create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [watch, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch, create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [get, update, patch], namespace: "${watched}"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [get, patch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkaconnects, kafkabridges], verbs: [create, update, patch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools], verbs: [create, update, patch], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnectors, kafkamirrormaker2s], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas/status, kafkaconnects/status, kafkaconnectors/status, kafkabridges/status, kafkamirrormaker2s/status, kafkarebalances/status], verbs: [get, patch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [get, patch], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnectors/finalizers, kafkarebalances/finalizers], verbs: [update], namespace: "${watched}", versions: ">=0.49.0"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch, update], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [watch, update], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch, update], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [list, watch, update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, roles], verbs: [list, watch, update], namespace: "${watched}"}

- id: unused-lease
  breaks: Upstream grants more on its Lease than an election evidently needs.
  severity: info
  when: {is: {leaderElection: "true"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [list, watch, update, delete], namespace: "${leaseNamespace}"}

- id: unused-openshift
  breaks: Upstream grants these on Routes and builds, but no default feature evidently uses them.
  severity: info
  when: {served: [route.openshift.io/routes, build.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [watch, update], namespace: "${watched}"}
  - {apiGroups: [route.openshift.io], resources: [routes/custom-host], verbs: [get, list, watch, create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [build.openshift.io], resources: [buildconfigs/instantiate], verbs: [get, list, watch, update, patch, delete], namespace: "${watched}"}
