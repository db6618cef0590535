apiVersion: rbacdoctor/v1
kind: Profile
name: mongodb-community-operator
summary: Runs MongoDB Community replica sets.
upstream:
  repository: mongodb/mongodb-kubernetes-operator
  versions: ">=0.7.0 <0.14.0"
  checked: ["0.7.9", "0.9.0", "0.13.0"]
match:
  images: [mongodb/mongodb-kubernetes-operator]
  # Its successor, mongodb/mongodb-kubernetes, names its account the same, so the name alone decides nothing.
settings:
  watched: {env: WATCH_NAMESPACE, assumed: "${namespace}"}
  managedContext: {env: MANAGED_SECURITY_CONTEXT, assumed: "true", default: "false"}
operations:
- id: watch-replica-sets
  breaks: A cache never fills, so it hangs or keeps restarting and replica sets go unmanaged.
  severity: error
  rules:
  - {apiGroups: [mongodbcommunity.mongodb.com], resources: [mongodbcommunity], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods, services, configmaps, secrets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
- id: run-replica-sets
  breaks: It cannot create or change a replica set's StatefulSet, Service and configuration, or record its progress.
  severity: error
  rules:
  - {apiGroups: [mongodbcommunity.mongodb.com], resources: [mongodbcommunity], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [mongodbcommunity.mongodb.com], resources: [mongodbcommunity/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: mongodbcommunity.mongodb.com/v1, kind: MongoDBCommunity, resource: mongodbcommunity, namespace: "${watched}", children: [apps/statefulsets, services, secrets]}
- id: clean-up
  breaks: The Secrets of removed users and certificates stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${watched}"}
- id: run-fixed-user
  breaks: Database pods, which run as user 2000, are refused.
  severity: warning
  when: {isNot: {managedContext: "true"}}
  permanentOn: {openshift: Set the operator's variable MANAGED_SECURITY_CONTEXT to true}
  runsPods:
  - name: mongodb
    namespace: "${watched}"
    controller: StatefulSet
    spec:
      serviceAccountName: mongodb-database
      securityContext: {runAsUser: 2000, runAsNonRoot: true, fsGroup: 2000}
      containers: [{name: mongod, securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true}}]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: mongodb-community-database
summary: Lets the pods of a MongoDB Community replica set report their progress.
upstream:
  repository: mongodb/mongodb-kubernetes-operator
match:
  accounts: [mongodb-database]
operations:
- id: report-readiness
  breaks: The readiness probe cannot compare or publish the agent's configuration version, so the pods never become Ready.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, patch], namespace: "${namespace}"}
- id: change-version
  breaks: A pod cannot delete itself to restart on a new MongoDB version, so the upgrade hangs.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${namespace}"}
