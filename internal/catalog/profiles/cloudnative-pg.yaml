apiVersion: rbacdoctor/v1
kind: Profile
name: cloudnative-pg
summary: Runs PostgreSQL clusters, their backups and their connection poolers.
upstream:
  repository: cloudnative-pg/cloudnative-pg
  versions: ">=1.15.0 <1.31.0"
  checked: ["1.15.0", "1.15.1", "1.15.2", "1.15.3", "1.15.5", "1.16.0", "1.16.1", "1.18.2", "1.18.3", "1.18.5", "1.19.0", "1.19.1", "1.20.6", "1.21.0",
    "1.21.5", "1.21.6", "1.22.0", "1.22.3", "1.22.4", "1.22.5", "1.23.0", "1.23.1", "1.23.2", "1.23.6", "1.24.0", "1.24.4", "1.25.0", "1.26.3",
    "1.27.0", "1.28.3", "1.28.4", "1.29.0", "1.29.1", "1.29.2", "1.30.0"]
match:
  images: [cloudnative-pg/cloudnative-pg, bitnami/cloudnative-pg, bitnamilegacy/cloudnative-pg]
  # Database pods copy their instance manager from the same image.
  args: [controller]
  accounts: [cnpg-manager, "*-cnpg-manager", cloudnative-pg, "*-cloudnative-pg"]
settings:
  watched: {env: WATCH_NAMESPACE}
  leaderElect: {flags: [--leader-elect, --enable-leader-election], assumed: "true", default: "false"}
  certDir: {env: WEBHOOK_CERT_DIR}
  manageWebhooks: {env: MANAGE_WEBHOOK_CONFIGURATIONS, default: "true"}
  webhookSuffix: {env: ENABLE_WEBHOOK_NAMESPACE_SUFFIX, default: "false"}
operations:
- include: leader-election
  with: {lease: db9c8771.cnpg.io}
  when: {is: {leaderElect: "true"}}

- id: config-map-lock
  breaks: It never becomes the leader, so no PostgreSQL cluster is reconciled.
  severity: error
  versions: "<1.15.1"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [db9c8771.cnpg.io], verbs: [update], namespace: "${namespace}"}

- id: read-configuration
  breaks: It cannot read its own configuration, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get], namespace: "${namespace}"}

- id: read-namespaces
  breaks: It cannot read kube-system and each cluster's namespace, so it exits at start-up or reconciles no cluster.
  severity: error
  versions: "<1.21.6 || >=1.22.0 <1.22.4 || >=1.23.0 <1.23.2"
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}

- id: issue-certificates
  breaks: It cannot issue its CA and webhook certificate, so it exits at start-up.
  severity: error
  when: {isNot: {certDir: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [patch], namespace: "${namespace}", versions: ">=1.18.3"}
  - {apiGroups: [apps], resources: [deployments], verbs: [list], namespace: "${namespace}"}

- id: inject-ca
  breaks: It cannot put its CA into its webhook configurations, so it exits at start-up.
  severity: error
  when: {isNot: {certDir: "?*", manageWebhooks: "false", webhookSuffix: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [get]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [get]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [update], versions: "<1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [update], versions: "<1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [patch], versions: ">=1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [patch], versions: ">=1.18.3"}

# Releases before 1.30 ignore MANAGE_WEBHOOK_CONFIGURATIONS.
- id: inject-ca-always
  breaks: It cannot put its CA into its webhook configurations, so it exits at start-up.
  severity: error
  versions: "<1.30.0"
  when: {is: {manageWebhooks: "false"}, isNot: {certDir: "?*"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [get]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [get]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [update], versions: "<1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [update], versions: "<1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [cnpg-mutating-webhook-configuration], verbs: [patch], versions: ">=1.18.3"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [cnpg-validating-webhook-configuration], verbs: [patch], versions: ">=1.18.3"}

# The CRDs have no such webhook, but the first releases wrote them back all the same.
- id: inject-ca-crds
  breaks: It cannot offer its CA to conversion webhooks in its CRDs, so it exits at start-up.
  severity: error
  versions: "<1.24.0"
  when: {isNot: {certDir: "?*"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [backups.postgresql.cnpg.io, clusters.postgresql.cnpg.io, scheduledbackups.postgresql.cnpg.io], verbs: [get]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [backups.postgresql.cnpg.io, clusters.postgresql.cnpg.io, scheduledbackups.postgresql.cnpg.io], verbs: [update], versions: "<1.15.3 || >=1.16.0 <1.16.1"}

- id: inject-ca-suffixed
  breaks: It cannot put its CA into the webhook configurations named for its namespace, so it exits at start-up.
  severity: error
  feature: ENABLE_WEBHOOK_NAMESPACE_SUFFIX
  versions: ">=1.30.0"
  when: {is: {webhookSuffix: "true"}, isNot: {certDir: "?*", manageWebhooks: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["cnpg-mutating-webhook-configuration-${namespace}"], verbs: [get, patch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["cnpg-validating-webhook-configuration-${namespace}"], verbs: [get, patch]}

- id: watch-clusters
  breaks: A cache never fills, so it hangs or keeps restarting and PostgreSQL clusters go unmanaged.
  severity: error
  rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters, backups, scheduledbackups, poolers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [imagecatalogs], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.23.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [failoverquorums], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.27.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.30.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [clusterimagecatalogs], verbs: [get, list, watch], versions: ">=1.23.0"}
  - {apiGroups: [""], resources: [pods, persistentvolumeclaims, services, secrets, configmaps, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.30.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${namespace}", versions: ">=1.28.4 <1.29.0 || >=1.29.2"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch], namespace: "${watched}"}

- id: run-instances
  breaks: It cannot create or replace the pods, disks, services and credentials of a PostgreSQL cluster.
  severity: error
  rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters/status], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, secrets, configmaps], verbs: [create, update, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create, update], namespace: "${watched}", versions: ">=1.30.0"}
  owns:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, resource: clusters, namespace: "${watched}", children: [pods, batch/jobs]}

- id: clean-up
  breaks: Finished Jobs stay behind, and a scale-down or a change that removes a disk, Service, Secret or budget does not complete.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, services, secrets, configmaps], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: "${watched}"}

- id: grant-instances
  breaks: It cannot create the Role that database pods run with, so no new cluster starts.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, patch], namespace: "${watched}"}
  createsRoles:
  # Named after each Cluster, and in part limited to that Cluster's objects.
  - kind: Role
    name: cluster-example
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, watch]}
    - {apiGroups: [""], resources: [events], verbs: [create, patch]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, update], versions: ">=1.30.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [clusters], verbs: [get, list, watch]}
    - {apiGroups: [postgresql.cnpg.io], resources: [failoverquorums], verbs: [get, list, watch], versions: ">=1.27.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [clusters/status], verbs: [get, watch, update, patch]}
    - {apiGroups: [postgresql.cnpg.io], resources: [failoverquorums/status], verbs: [get, watch, update, patch], versions: ">=1.27.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups], verbs: [get, list, delete]}
    - {apiGroups: [postgresql.cnpg.io], resources: [databases, publications, subscriptions], verbs: [get, list, watch, update], versions: ">=1.25.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles], verbs: [get, list, watch, update], versions: ">=1.30.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups/status], verbs: [get, update, patch]}
    - {apiGroups: [postgresql.cnpg.io], resources: [databases/status, publications/status, subscriptions/status], verbs: [get, update, patch], versions: ">=1.25.0"}
    - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles/status], verbs: [get, update, patch], versions: ">=1.30.0"}

- id: take-backups
  breaks: Backups are not scheduled or started, and their result is not recorded.
  severity: warning
  feature: Backup and ScheduledBackup
  rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [backups], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [backups/status, scheduledbackups/status], verbs: [update], namespace: "${watched}", versions: "<1.18.3 || >=1.19.0 <1.19.1"}
  - {apiGroups: [postgresql.cnpg.io], resources: [backups/status, scheduledbackups/status], verbs: [patch], namespace: "${watched}", versions: ">=1.18.3 <1.19.0 || >=1.19.1"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [get, create], namespace: "${watched}"}

- id: run-poolers
  breaks: It cannot deploy PgBouncer or create its Role, so a Pooler never serves connections.
  severity: warning
  feature: Pooler
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [poolers/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [update], namespace: "${watched}"}
  createsRoles:
  - kind: Role
    name: pooler-example
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [postgresql.cnpg.io], resources: [poolers], verbs: [get, watch]}
    - {apiGroups: [postgresql.cnpg.io], resources: [poolers/status], verbs: [get, watch, update, patch]}
    - {apiGroups: [""], resources: [secrets], verbs: [get, watch]}
  owns:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Pooler, resource: poolers, namespace: "${watched}", children: [apps/deployments, services, serviceaccounts, rbac.authorization.k8s.io/roles, rbac.authorization.k8s.io/rolebindings]}

- id: release-finalizers
  breaks: Databases, publications and subscriptions keep their finalizers after their cluster is deleted.
  severity: warning
  feature: declarative databases
  rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [databases, publications, subscriptions], verbs: [list, watch, patch], namespace: "${watched}", versions: ">=1.25.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles], verbs: [patch], namespace: "${watched}", versions: ">=1.30.0"}

- id: role-certificates
  breaks: It cannot issue the client certificate of a DatabaseRole.
  severity: info
  feature: DatabaseRole client certificates
  versions: ">=1.30.0"
  owns:
  - {apiVersion: postgresql.cnpg.io/v1, kind: DatabaseRole, resource: databaseroles, namespace: "${watched}", children: [secrets]}

- id: failover-quorum
  breaks: It cannot keep the record that decides whether a failover is safe.
  severity: info
  versions: ">=1.27.0"
  feature: quorum-based failover
  rules:
  - {apiGroups: [postgresql.cnpg.io], resources: [failoverquorums], verbs: [create, delete], namespace: "${watched}"}

- id: watch-snapshots
  breaks: It watches VolumeSnapshots wherever they are served, so its backup controller does not start and the operator keeps restarting.
  severity: error
  versions: ">=1.21.0"
  when: {served: [snapshot.storage.k8s.io/volumesnapshots]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list, watch], namespace: "${watched}"}

- id: take-snapshots
  breaks: A backup by volume snapshot fails.
  severity: info
  versions: ">=1.21.0"
  feature: volume snapshot backups
  when: {served: [snapshot.storage.k8s.io/volumesnapshots]}
  rules:
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [create, patch], namespace: "${watched}"}

- id: find-pod-monitors
  breaks: It looks for a cluster's PodMonitor in every pass, wanted or not, so reconciling any cluster stalls.
  severity: error
  when: {served: [monitoring.coreos.com/podmonitors]}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [podmonitors], verbs: [get, list, watch], namespace: "${watched}"}

- id: write-pod-monitors
  breaks: Prometheus gets no PodMonitor for a cluster that asks for one.
  severity: info
  feature: spec.monitoring.enablePodMonitor
  when: {served: [monitoring.coreos.com/podmonitors]}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [podmonitors], verbs: [create, patch, delete], namespace: "${watched}"}

- include: events
  with: {namespace: "${watched}"}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps/status, secrets/status], verbs: [get, update, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [list, watch, patch, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods/status], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [update, delete], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get], namespace: "${watched}", versions: ">=1.28.4 <1.29.0 || >=1.29.2"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [backups], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [clusters], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [databases, publications, subscriptions], verbs: [create, delete], namespace: "${watched}", versions: ">=1.25.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles], verbs: [create, delete], namespace: "${watched}", versions: ">=1.30.0"}
  - {apiGroups: [postgresql.cnpg.io], resources: [poolers, scheduledbackups], verbs: [create, update, patch, delete], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [scheduledbackups/status], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [postgresql.cnpg.io], resources: [scheduledbackups/status], verbs: [update], namespace: "${watched}", versions: ">=1.18.3 <1.19.0 || >=1.19.1"}
  - {apiGroups: [postgresql.cnpg.io], resources: [databaseroles/status], verbs: [watch], namespace: "${watched}", versions: ">=1.30.0"}
