apiVersion: rbacdoctor/v1
kind: Profile
name: crunchy-pgo
summary: Runs PostgreSQL clusters with Patroni, pgBackRest and PgBouncer.
upstream:
  repository: CrunchyData/postgres-operator
  versions: ">=5.7.0 <6.1.0"
  checked: ["5.7.9", "5.8.5", "5.8.9", "6.0.0", "6.0.3"]
match:
  images: [crunchydata/postgres-operator]
  # Database pods run their OpenTelemetry collector from the same image.
  notArgs: [collector]
  accounts: [pgo]
settings:
  # PGO_TARGET_NAMESPACES, the list form, is told by where the account has its rights.
  watched: {env: PGO_TARGET_NAMESPACE, pattern: "(.+)", granted: {apiGroup: postgres-operator.crunchydata.com, resource: postgresclusters, namespaces: true}}
  target: {env: PGO_TARGET_NAMESPACE, assumed: unknown}
  targets: {env: PGO_TARGET_NAMESPACES}
  lease: {env: PGO_CONTROLLER_LEASE_NAME}
  leaseNamespace: {env: PGO_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  gates: {env: PGO_FEATURE_GATES}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {lease: "?*"}}
- include: events
  with: {namespace: "${watched}"}
- include: delegated-authentication
  breaks: It cannot check who reads its metrics, so every scrape is refused.
  severity: info
  feature: scraping the operator's metrics
  versions: ">=5.8.0"
- id: watch-clusters
  breaks: A cache never fills, so it keeps restarting and PostgreSQL clusters go unmanaged.
  severity: error
  rules:
  - {apiGroups: [postgres-operator.crunchydata.com], resources: [postgresclusters, pgadmins, pgupgrades], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [postgres-operator.crunchydata.com], resources: [crunchybridgeclusters], verbs: [get, list, watch], namespace: "${watched}", versions: "<6.0.0"}
  - {apiGroups: [""], resources: [pods, configmaps, endpoints, persistentvolumeclaims, secrets, services, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-all-namespaces
  breaks: With no target namespace its caches span the cluster, and never fill.
  severity: error
  when: {isNot: {target: "?*", targets: "?*"}}
  permanent: Bind its role with a ClusterRoleBinding, or name its namespaces in PGO_TARGET_NAMESPACES
  rules:
  - {apiGroups: [postgres-operator.crunchydata.com], resources: [postgresclusters], verbs: [list, watch]}
- id: run-instances
  breaks: It cannot create or change the instances, disks, services and credentials of a PostgreSQL cluster.
  severity: error
  rules:
  - {apiGroups: [postgres-operator.crunchydata.com], resources: [postgresclusters, postgresclusters/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, persistentvolumeclaims, secrets, services, serviceaccounts, endpoints], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, patch], namespace: "${watched}"}
  owns:
  - {apiVersion: postgres-operator.crunchydata.com/v1beta1, kind: PostgresCluster, resource: postgresclusters, namespace: "${watched}", children: [apps/statefulsets, configmaps, secrets, services, persistentvolumeclaims]}
- id: grant-instances
  breaks: It cannot create the Role that Patroni runs with, so no new cluster starts.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, patch], namespace: "${watched}"}
  createsRoles:
  # Named after each PostgresCluster.
  - kind: Role
    name: example-instance
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch, create, patch, deletecollection]}
    - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, patch]}
    - {apiGroups: [""], resources: [services], verbs: [create]}
- id: grant-instances-openshift
  breaks: It cannot let Patroni publish pod addresses on OpenShift, so no new cluster starts.
  severity: error
  when: {served: [security.openshift.io]}
  rules:
  - {apiGroups: [""], resources: [endpoints/restricted], verbs: [create], namespace: "${watched}"}
- id: take-backups
  breaks: No backup or restore Job runs, and backup schedules are not set up.
  severity: warning
  feature: pgBackRest
  rules:
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [create, patch], namespace: "${watched}"}
- id: limit-disruption
  breaks: A cluster with replicas gets no PodDisruptionBudget, and its reconcile stops there.
  severity: warning
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, patch], namespace: "${watched}"}
- id: clean-up
  breaks: Rolling updates, scale-downs, restores and the deletion of a cluster do not complete.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods, configmaps, endpoints, persistentvolumeclaims, secrets, services, serviceaccounts], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [delete], namespace: "${watched}"}
- id: run-pgbouncer
  breaks: A cluster that asks for a connection pooler gets none.
  severity: warning
  feature: spec.proxy.pgBouncer
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch], namespace: "${watched}"}
- id: run-tools
  breaks: A PGAdmin or PGUpgrade is not carried out, or does not show its state.
  severity: warning
  feature: PGAdmin and PGUpgrade
  rules:
  - {apiGroups: [postgres-operator.crunchydata.com], resources: [pgadmins/status, pgupgrades/status], verbs: [patch], namespace: "${watched}"}
  owns:
  - {apiVersion: postgres-operator.crunchydata.com/v1beta1, kind: PGAdmin, resource: pgadmins, namespace: "${watched}", children: [apps/statefulsets]}
  - {apiVersion: postgres-operator.crunchydata.com/v1beta1, kind: PGUpgrade, resource: pgupgrades, namespace: "${watched}", children: [batch/jobs]}
- id: take-snapshots
  breaks: It cannot take or find the volume snapshots that speed up clones.
  severity: warning
  feature: VolumeSnapshots
  when: {served: [snapshot.storage.k8s.io], is: {gates: VolumeSnapshots=true}}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list, watch, create, patch, delete], namespace: "${watched}"}
