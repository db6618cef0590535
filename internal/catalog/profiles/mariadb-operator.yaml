apiVersion: rbacdoctor/v1
kind: Profile
name: mariadb-operator
summary: Runs MariaDB and MaxScale, with their users, databases and backups.
upstream:
  repository: mariadb-operator/mariadb-operator
  versions: ">=0.38.0 <26.7.0"
  checked: ["0.38.1", "25.8.0", "25.8.3", "25.8.4", "25.10.4", "26.3.0", "26.6.0"]
match:
  images: [mariadb-operator/mariadb-operator]
  # The last four are helpers in database and backup pods.
  notArgs: [cert-controller, webhook, agent, init, backup, pitr]
  accounts: [mariadb-operator, "*-mariadb-operator"]
settings:
  watched: {env: WATCH_NAMESPACE}
  leaderElect: {flags: [--leader-elect], default: "false"}
operations:
- include: leader-election
  with: {lease: mariadb-operator.mariadb.com}
  when: {is: {leaderElect: "true"}}
- id: events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], namespace: "${watched}", versions: "<26.3.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${watched}", versions: ">=26.3.0"}
- id: watch-databases
  breaks: A cache never fills, so it keeps restarting and databases go unmanaged.
  severity: error
  rules:
  - {apiGroups: [k8s.mariadb.com], resources: [mariadbs, maxscales, backups, restores, connections, databases, grants, users, sqljobs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [physicalbackups], verbs: [get, list, watch], namespace: "${watched}", versions: ">=25.8.0"}
  - {apiGroups: [k8s.mariadb.com], resources: [externalmariadbs], verbs: [get, list, watch], namespace: "${watched}", versions: ">=25.8.4"}
  - {apiGroups: [""], resources: [pods, configmaps, secrets, services, serviceaccounts, persistentvolumeclaims, events], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [list, watch], namespace: "${watched}"}
- id: watch-cluster-bindings
  breaks: The cache of ClusterRoleBindings never fills, so it keeps restarting.
  severity: error
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [list, watch]}
- id: watch-snapshots
  breaks: The cache of VolumeSnapshots never fills, so it keeps restarting.
  severity: error
  versions: ">=25.8.0"
  when: {served: [snapshot.storage.k8s.io/volumesnapshots]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list, watch], namespace: "${watched}"}
- id: run-servers
  breaks: It cannot create or change the StatefulSet, services, configuration and credentials of a MariaDB.
  severity: error
  rules:
  - {apiGroups: [k8s.mariadb.com], resources: [mariadbs, mariadbs/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets, serviceaccounts], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [create, patch], namespace: "${watched}"}
  owns:
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, resource: mariadbs, namespace: "${watched}", children: [apps/statefulsets, services, configmaps, secrets, serviceaccounts]}
- id: manage-sql
  breaks: Users, grants, databases and connections are not created, or never become Ready.
  severity: warning
  feature: User, Grant, Database and Connection
  rules:
  - {apiGroups: [k8s.mariadb.com], resources: [users, grants, databases, connections], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [users/status, grants/status, databases/status, connections/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [externalmariadbs/status], verbs: [patch], namespace: "${watched}", versions: ">=25.8.4"}
  owns:
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: Connection, resource: connections, namespace: "${watched}", children: [secrets]}
- id: change-servers
  breaks: Rolling updates, disk resizes and certificate renewals do not complete.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets, persistentvolumeclaims], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${watched}"}
- id: high-availability
  breaks: A Galera or replicated MariaDB does not start, or does not recover after an outage.
  severity: warning
  feature: Galera and replication
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch, create, patch], namespace: "${watched}", versions: "<25.8.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch, create, patch], namespace: "${watched}", versions: ">=25.8.0"}
  createsRoles:
  # Named after each MariaDB.
  - kind: Role
    name: mariadb-example
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [pods], verbs: [get]}
    - {apiGroups: [k8s.mariadb.com], resources: [mariadbs], verbs: [get]}
    - {apiGroups: [k8s.mariadb.com], resources: [physicalbackups, pointintimerecoveries], verbs: [get], versions: ">=26.3.0"}
    - {apiGroups: [k8s.mariadb.com], resources: [mariadbs/status, pointintimerecoveries/status], verbs: [get, update, patch], versions: ">=26.3.0"}
    - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], versions: ">=26.3.0"}
- id: authenticate-agents
  breaks: It cannot let the agents in database pods check its token, so a Galera MariaDB does not start.
  severity: warning
  feature: agent.kubernetesAuth
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [create]}
  bindsRoles:
  - {kind: ClusterRole, name: "system:auth-delegator"}
- id: run-jobs
  breaks: Backups, restores and SQL jobs do not run, or do not show their result.
  severity: warning
  feature: Backup, PhysicalBackup, Restore and SqlJob
  rules:
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [backups, restores, sqljobs, backups/status, restores/status, sqljobs/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [restores], verbs: [create, delete], namespace: "${watched}"}
  - {apiGroups: [k8s.mariadb.com], resources: [physicalbackups/status], verbs: [patch], namespace: "${watched}", versions: ">=25.8.0"}
  owns:
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: Backup, resource: backups, namespace: "${watched}", children: [batch/jobs]}
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: Restore, resource: restores, namespace: "${watched}", children: [batch/jobs]}
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: SqlJob, resource: sqljobs, namespace: "${watched}", children: [batch/jobs]}
- id: physical-backups
  breaks: A PhysicalBackup gets no Job, or its old Jobs stay behind.
  severity: warning
  feature: PhysicalBackup
  versions: ">=25.8.0"
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [delete], namespace: "${watched}"}
  owns:
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: PhysicalBackup, resource: physicalbackups, namespace: "${watched}", children: [batch/jobs]}
- id: run-maxscale
  breaks: A MaxScale is not deployed, or cannot be deleted.
  severity: warning
  feature: MaxScale
  rules:
  - {apiGroups: [k8s.mariadb.com], resources: [maxscales, maxscales/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [deletecollection], namespace: "${watched}"}
  owns:
  - {apiVersion: k8s.mariadb.com/v1alpha1, kind: MaxScale, resource: maxscales, namespace: "${watched}", children: [apps/statefulsets, services]}
- id: take-snapshots
  breaks: It cannot take or expire volume snapshots.
  severity: info
  feature: PhysicalBackup to a VolumeSnapshot
  versions: ">=25.8.0"
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [create, delete], namespace: "${watched}"}
- id: recover-to-time
  breaks: It cannot read a PointInTimeRecovery, so a MariaDB that names one is not reconciled.
  severity: info
  feature: PointInTimeRecovery
  versions: ">=26.3.0"
  rules:
  - {apiGroups: [k8s.mariadb.com], resources: [pointintimerecoveries], verbs: [get, list, watch], namespace: "${watched}"}
- id: export-metrics
  breaks: A server that asks for metrics gets no exporter or ServiceMonitor.
  severity: info
  feature: spec.metrics
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: [list, watch, create, patch], namespace: "${watched}"}
- id: request-certificates
  breaks: A server that names an issuer gets no certificate.
  severity: info
  feature: TLS by cert-manager
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [list, watch, create, patch], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: mariadb-operator-cert-controller
summary: Issues the certificate of the MariaDB operator's webhook.
upstream:
  repository: mariadb-operator/mariadb-operator
  versions: ">=0.38.0 <26.7.0"
  checked: ["0.38.1", "25.8.0", "26.6.0"]
match:
  images: [mariadb-operator/mariadb-operator]
  args: [cert-controller]
  accounts: ["*mariadb-operator-cert-controller", "*mariadb-operator-cert-controller-cert-controller"]
settings:
  leaderElect: {flags: [--leader-elect], default: "false"}
  caNamespace: {flags: [--ca-secret-namespace], assumed: "${namespace}", default: default}
  certNamespace: {flags: [--cert-secret-namespace], assumed: "${namespace}", default: default}
operations:
- include: leader-election
  with: {lease: cert-controller.mariadb-operator.mariadb.com}
  when: {is: {leaderElect: "true"}}
- id: issue-certificate
  breaks: The webhook gets no trusted certificate, so changes to MariaDB resources are refused.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get, list, watch, patch]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [create, patch], namespace: "${caNamespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [create, patch], namespace: "${certNamespace}"}
- id: check-webhook
  breaks: It cannot see whether the webhook has endpoints, so its own pod never becomes Ready.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: "<25.8.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], versions: ">=25.8.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: mariadb-operator-webhook
summary: Validates MariaDB resources.
upstream:
  repository: mariadb-operator/mariadb-operator
needsNothing: true
match:
  images: [mariadb-operator/mariadb-operator]
  args: [webhook]
  accounts: ["*mariadb-operator-webhook"]
