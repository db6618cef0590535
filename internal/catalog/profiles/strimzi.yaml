apiVersion: rbacdoctor/v1
kind: Profile
name: strimzi-cluster-operator
summary: Runs Kafka clusters, Kafka Connect, MirrorMaker and the HTTP bridge.
upstream:
  repository: strimzi/strimzi-kafka-operator
  versions: ">=0.29.0 <1.3.0"
  checked: ["0.29.0", "0.30.0", "0.31.0", "0.32.0", "0.33.0", "0.33.2", "0.34.0", "0.35.0", "0.35.1", "0.36.0", "0.38.0", "0.39.0", "0.40.0", "0.41.0",
    "0.42.0", "0.43.0", "0.44.0", "0.45.2", "0.46.0", "0.48.0", "0.49.0", "0.51.0", "1.0.0", "1.0.1", "1.1.0", "1.2.0"]
match:
  images: [strimzi/operator]
  # The topic and user operators run from the same image.
  args: [cluster_operator_run.sh]
  accounts: [strimzi-cluster-operator, "*-strimzi-cluster-operator"]
settings:
  # A star means every namespace: the pattern turns it into the empty one.
  watched: {env: STRIMZI_NAMESPACE, pattern: '^\*?(.*)$', assumed: "${namespace}"}
  # Where it deploys. When it watches every namespace, upstream allows binding the role for that in only some.
  managed: {env: STRIMZI_NAMESPACE, pattern: '^([^*]+)$', granted: {apiGroup: "", resource: services, namespaces: true}, assumed: "${namespace}"}
  gates: {env: STRIMZI_FEATURE_GATES}
  createClusterRoles: {env: STRIMZI_CREATE_CLUSTER_ROLES, default: "false"}
  leaderElection: {env: STRIMZI_LEADER_ELECTION_ENABLED, assumed: "true", default: "false"}
  leaseName: {env: STRIMZI_LEADER_ELECTION_LEASE_NAME, default: strimzi-cluster-operator}
  leaseNamespace: {env: STRIMZI_LEADER_ELECTION_LEASE_NAMESPACE, default: "${namespace}"}
  networkPolicies: {env: STRIMZI_NETWORK_POLICY_GENERATION, default: "true"}
  disruptionBudgets: {env: STRIMZI_POD_DISRUPTION_BUDGET_GENERATION, default: "true"}
operations:
- id: leader-election
  breaks: It never becomes or stays the leader, so no Kafka resource is reconciled.
  severity: error
  versions: ">=0.31.0"
  when: {is: {leaderElection: "true"}}
  # From 0.35 its Java client renews the Lease by patch, unlike client-go.
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${leaseNamespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [get], namespace: "${leaseNamespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [update], namespace: "${leaseNamespace}", versions: "<0.35.0"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [patch], namespace: "${leaseNamespace}", versions: ">=0.35.0"}

- id: create-cluster-roles
  breaks: It cannot write its own ClusterRoles, so it exits at start-up.
  severity: error
  feature: STRIMZI_CREATE_CLUSTER_ROLES
  versions: "<0.42.0"
  when: {is: {createClusterRoles: "true"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [get, create, patch]}

- id: watch-kafka
  breaks: It cannot watch one of its kinds of resource, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkaconnects, kafkaconnectors, kafkabridges, kafkamirrormaker2s, kafkarebalances], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkamirrormakers], verbs: [get, list, watch], namespace: "${watched}", versions: "<0.46.0"}

- id: watch-node-pools
  breaks: It cannot watch KafkaNodePools, so it exits at start-up.
  severity: error
  versions: ">=0.39.0"
  when: {isNot: {gates: "-KafkaNodePools"}}
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools], verbs: [get, list, watch], namespace: "${watched}"}

- id: gated-node-pools
  breaks: It cannot watch KafkaNodePools or write their status, so it exits at start-up or their Kafka is never Ready.
  severity: error
  feature: the feature gate KafkaNodePools
  versions: ">=0.36.0 <0.39.0"
  when: {is: {gates: "+KafkaNodePools"}}
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [update], namespace: "${watched}"}

- id: report-status
  breaks: Kafka resources never become Ready, because it cannot write their status.
  severity: error
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [update], namespace: "${watched}", versions: ">=0.46.0"}

- id: report-node-pools
  breaks: A Kafka that uses node pools never becomes Ready, because it cannot write their status.
  severity: warning
  feature: KafkaNodePool
  versions: ">=0.39.0 <0.46.0"
  when: {isNot: {gates: "-KafkaNodePools"}}
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [update], namespace: "${watched}"}

- id: report-clients
  breaks: Connect, connector, MirrorMaker, bridge and rebalance resources show no status, so they never become Ready.
  severity: warning
  feature: Kafka Connect, MirrorMaker, the bridge and rebalancing
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnects/status, kafkaconnectors/status, kafkabridges/status, kafkamirrormaker2s/status, kafkarebalances/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkamirrormakers/status], verbs: [update], namespace: "${watched}", versions: "<0.46.0"}

- id: run-brokers
  breaks: It cannot create or roll the pods of a Kafka cluster, or their configuration, certificates and disks.
  severity: error
  rules:
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, patch, delete], namespace: "${managed}"}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps, services, secrets, persistentvolumeclaims], verbs: [get, list, create, patch], namespace: "${managed}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, create, patch], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get], namespace: "${managed}", versions: "<0.46.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list], namespace: "${managed}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get], namespace: "${managed}"}

- id: run-anywhere
  breaks: It watches every namespace but may deploy only in its own, so a Kafka elsewhere is never Ready.
  severity: warning
  when: {is: {managed: "${namespace}"}, isNot: {watched: "?*"}}
  permanent: Bind the ClusterRole strimzi-cluster-operator-namespaced to the account, cluster-wide or in each namespace that has a Kafka
  rules:
  - {apiGroups: [""], resources: [services], verbs: [create]}

# StrimziPodSets replaced StatefulSets by default in 0.30, and for good in 0.35.
- id: run-pod-sets
  breaks: It cannot watch or write the StrimziPodSets that run its pods, so no broker starts.
  severity: error
  versions: ">=0.30.0"
  when: {isNot: {gates: "-UseStrimziPodSets"}}
  rules:
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [list, watch, create, patch], namespace: "${watched}"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [update], namespace: "${watched}", versions: ">=0.34.0"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [patch], namespace: "${watched}", versions: "<0.31.0"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [update], namespace: "${watched}", versions: ">=0.31.0"}
  - {apiGroups: [""], resources: [pods], verbs: [watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${managed}"}

- id: gated-pod-sets
  breaks: It cannot watch or write the StrimziPodSets that run its pods, so no broker starts.
  severity: error
  versions: "<0.30.0"
  when: {is: {gates: "+UseStrimziPodSets"}}
  rules:
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [list, watch, create, patch], namespace: "${watched}"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${managed}"}

- id: run-stateful-sets
  breaks: It cannot write the StatefulSets of Kafka and ZooKeeper, so no cluster is deployed.
  severity: error
  versions: "<0.30.0"
  when: {isNot: {gates: "+UseStrimziPodSets"}}
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, patch], namespace: "${managed}"}

- id: gated-stateful-sets
  breaks: It cannot write the StatefulSets of Kafka and ZooKeeper, so no cluster is deployed.
  severity: error
  versions: ">=0.30.0 <0.35.0"
  when: {is: {gates: "-UseStrimziPodSets"}}
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, patch], namespace: "${managed}"}

- id: replace-stateful-sets
  breaks: It cannot delete the StatefulSet of Kafka or ZooKeeper, so a cluster that has one cannot move to StrimziPodSets.
  severity: info
  feature: clusters that were created with StatefulSets
  versions: "<0.46.0"
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${managed}"}

# Before 0.49 its owner references did not block deletion.
- id: own-brokers
  breaks: A Kafka cannot own its pods, Secrets and Services, so it is not deployed.
  severity: error
  versions: ">=0.49.0"
  owns:
  - {apiVersion: kafka.strimzi.io/v1, kind: Kafka, resource: kafkas, namespace: "${managed}", children: [secrets, services, serviceaccounts, apps/deployments]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, resource: kafkanodepools, namespace: "${managed}", children: [core.strimzi.io/strimzipodsets, configmaps]}
  - {apiVersion: core.strimzi.io/v1, kind: StrimziPodSet, resource: strimzipodsets, namespace: "${managed}", children: [pods]}

# It watches each object that it deletes, until it is gone.
- id: clean-up
  breaks: What a scale-down or a changed spec leaves over stays behind, and that reconciliation fails.
  severity: warning
  rules:
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps, services, secrets, persistentvolumeclaims], verbs: [watch, delete], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [watch, delete], namespace: "${managed}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [watch, delete], namespace: "${managed}"}

- id: grant-brokers
  breaks: It cannot give brokers the Role that lets them read their certificates, so the cluster is not deployed.
  severity: error
  versions: ">=0.49.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, patch], namespace: "${managed}"}
  createsRoles:
  # Named after each Kafka resource.
  - kind: Role
    name: my-cluster-kafka
    namespace: "${managed}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [secrets], verbs: [get]}

- id: grant-entity-operator
  breaks: It cannot create the Role of the topic and user operators, so a Kafka that asks for them is never Ready.
  severity: warning
  feature: spec.entityOperator
  permanent: Bind the ClusterRole strimzi-entity-operator to the account in each watched namespace
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, patch], namespace: "${managed}", versions: "<0.49.0"}
  createsRoles:
  - kind: Role
    name: my-cluster-entity-operator
    namespace: "${managed}"
    binds: true
    rules:
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkausers], verbs: [get, list, watch, create, update, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics/status, kafkausers/status], verbs: [get, update, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics/finalizers, kafkausers/finalizers], verbs: [update], versions: ">=0.49.0"}
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkausers], verbs: [delete], versions: "<0.39.0"}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkatopics/status, kafkausers/status], verbs: [list, watch, create, delete], versions: "<0.39.0"}
    - {apiGroups: [""], resources: [events], verbs: [create], versions: "<0.41.0"}

- id: network-policies
  breaks: It cannot write the NetworkPolicy of a Kafka cluster, so reconciling that cluster fails.
  severity: error
  feature: STRIMZI_NETWORK_POLICY_GENERATION
  when: {isNot: {networkPolicies: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, create, patch], namespace: "${managed}"}

- id: clean-up-network-policies
  breaks: The NetworkPolicy of a removed component stays behind, and that reconciliation fails.
  severity: warning
  feature: STRIMZI_NETWORK_POLICY_GENERATION
  when: {isNot: {networkPolicies: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [watch, delete], namespace: "${managed}"}

- id: disruption-budgets
  breaks: It cannot write the PodDisruptionBudget of a Kafka cluster, so reconciling that cluster fails.
  severity: error
  feature: STRIMZI_POD_DISRUPTION_BUDGET_GENERATION
  when: {isNot: {disruptionBudgets: "false"}}
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, patch], namespace: "${managed}"}

# Releases before 0.44 ignore the variable.
- id: fixed-disruption-budgets
  breaks: It cannot write the PodDisruptionBudget of a Kafka cluster, so reconciling that cluster fails.
  severity: error
  versions: "<0.44.0"
  when: {is: {disruptionBudgets: "false"}}
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, patch], namespace: "${managed}"}

- id: clean-up-disruption-budgets
  breaks: The PodDisruptionBudget of a removed component stays behind, and that reconciliation fails.
  severity: warning
  when: {isNot: {disruptionBudgets: "false"}}
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [watch, delete], namespace: "${managed}"}

- id: run-clients
  breaks: Kafka Connect, MirrorMaker 2 and bridge resources cannot own what runs them, so they are not deployed.
  severity: warning
  feature: Kafka Connect, MirrorMaker 2 and the bridge
  versions: ">=0.49.0"
  owns:
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaConnect, resource: kafkaconnects, namespace: "${managed}", children: [core.strimzi.io/strimzipodsets, services, configmaps]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaMirrorMaker2, resource: kafkamirrormaker2s, namespace: "${managed}", children: [core.strimzi.io/strimzipodsets, services, configmaps]}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaBridge, resource: kafkabridges, namespace: "${managed}", children: [apps/deployments, services, configmaps]}

- id: scale-clients
  breaks: It cannot lower the replicas of a bridge or another client that runs as a Deployment, so reconciling it fails.
  severity: warning
  feature: scaling down
  versions: ">=0.35.0"
  rules:
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [get, update], namespace: "${managed}"}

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
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], namespace: "${managed}"}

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
  breaks: It cannot start a rebalance by itself when brokers are added or removed, or remove it afterwards.
  severity: info
  feature: spec.cruiseControl.autoRebalance
  versions: ">=0.44.0"
  rules:
  - {apiGroups: [kafka.strimzi.io], resources: [kafkarebalances], verbs: [create, delete], namespace: "${watched}"}

- id: resize-pods
  breaks: It cannot change the CPU and memory of a running pod.
  severity: info
  versions: ">=1.0.0"
  feature: in-place pod resizing
  rules:
  - {apiGroups: [""], resources: [pods/resize], verbs: [update, patch], namespace: "${managed}"}

- id: ingress-listeners
  breaks: It cannot expose brokers through an Ingress.
  severity: info
  feature: ingress listeners
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, patch, delete], namespace: "${managed}"}

- id: find-routes
  breaks: It looks for a cluster's Routes in every pass, so reconciling any Kafka fails.
  severity: error
  when: {served: [route.openshift.io/routes]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [list], namespace: "${managed}"}

- id: route-listeners
  breaks: It cannot expose brokers through an OpenShift Route.
  severity: info
  feature: route listeners
  when: {served: [route.openshift.io/routes]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, create, patch, delete], namespace: "${managed}"}
  setsRouteHost: {namespace: "${managed}", changes: true}

- id: find-tls-routes
  breaks: Once TLSRoute is served at v1 it looks for them in every pass, so reconciling any Kafka fails.
  severity: warning
  versions: ">=1.1.0"
  feature: Gateway API v1 TLSRoutes
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list], namespace: "${managed}"}

- id: tls-route-listeners
  breaks: It cannot expose brokers through a Gateway API TLSRoute.
  severity: info
  versions: ">=1.1.0"
  feature: tlsroute listeners
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [get, watch, create, update, patch, delete], namespace: "${managed}"}

- id: build-connectors
  breaks: It cannot build a Kafka Connect image with an OpenShift build.
  severity: info
  feature: Kafka Connect builds
  when: {served: [build.openshift.io, image.openshift.io]}
  rules:
  - {apiGroups: [build.openshift.io], resources: [buildconfigs, builds], verbs: [get, list, watch, create, update, patch, delete], namespace: "${managed}"}
  - {apiGroups: [build.openshift.io], resources: [buildconfigs/instantiate], verbs: [create], namespace: "${managed}"}
  - {apiGroups: [image.openshift.io], resources: [imagestreams], verbs: [get], namespace: "${managed}", versions: ">=0.33.0"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [update], namespace: "${managed}"}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps, services, persistentvolumeclaims], verbs: [update], namespace: "${managed}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch, create, update, patch, delete], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [update], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch, create, update, patch, delete], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [patch], namespace: "${managed}"}
  - {apiGroups: [core.strimzi.io], resources: [strimzipodsets/status], verbs: [get, patch], namespace: "${watched}", versions: ">=0.31.0"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas, kafkaconnects, kafkabridges], verbs: [create, update, patch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools], verbs: [create, update, patch], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnectors, kafkamirrormaker2s], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkarebalances], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkas/status, kafkaconnects/status, kafkaconnectors/status, kafkabridges/status, kafkamirrormaker2s/status, kafkarebalances/status], verbs: [get, patch], namespace: "${watched}"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkanodepools/status], verbs: [get, patch], namespace: "${watched}", versions: ">=0.36.0"}
  - {apiGroups: [kafka.strimzi.io], resources: [kafkaconnectors/finalizers, kafkarebalances/finalizers], verbs: [update], namespace: "${watched}", versions: ">=0.49.0"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, update], namespace: "${managed}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [watch, update], namespace: "${managed}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, update], namespace: "${managed}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [list, watch, update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, roles], verbs: [list, update], namespace: "${managed}"}

- id: unused-lease
  breaks: Upstream grants more on its Lease than an election evidently needs.
  severity: info
  versions: ">=0.31.0"
  when: {is: {leaderElection: "true"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [list, watch, delete], namespace: "${leaseNamespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${leaseName}"], verbs: [update], namespace: "${leaseNamespace}", versions: ">=0.35.0"}

- id: unused-openshift
  breaks: Upstream grants these on Routes and builds, but no default feature evidently uses them.
  severity: info
  when: {served: [route.openshift.io/routes, build.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [watch, update], namespace: "${managed}"}
  - {apiGroups: [route.openshift.io], resources: [routes/custom-host], verbs: [get, list, watch, create, update, patch, delete], namespace: "${managed}"}
  - {apiGroups: [build.openshift.io], resources: [buildconfigs/instantiate], verbs: [get, list, watch, update, patch, delete], namespace: "${managed}"}
