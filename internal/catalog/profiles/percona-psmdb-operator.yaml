apiVersion: rbacdoctor/v1
kind: Profile
name: percona-psmdb-operator
summary: Runs Percona Server for MongoDB, with its backups and restores.
upstream:
  repository: percona/percona-server-mongodb-operator
  versions: ">=1.15.0 <1.23.0"
  checked: ["1.15.0", "1.16.0", "1.17.0", "1.18.0", "1.19.1", "1.20.0", "1.22.0"]
match:
  images: [percona/percona-server-mongodb-operator]
  # Database pods copy their scripts from the same image.
  notArgs: [init-entrypoint.sh]
  accounts: [psmdb-operator, "*-psmdb-operator", percona-server-mongodb-operator]
settings:
  watched: {env: WATCH_NAMESPACE, assumed: "${namespace}"}
  leaderElect: {flags: [--leader-elect], default: "true"}
operations:
- include: leader-election
  with: {lease: 08db0feb.percona.com}
  when: {isNot: {leaderElect: "false"}}
- id: watch-clusters
  breaks: A cache never fills, so it keeps restarting and MongoDB clusters go unmanaged.
  severity: error
  rules:
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbs, perconaservermongodbbackups, perconaservermongodbrestores], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}
  # Its caches always include its own namespace.
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbs, perconaservermongodbbackups, perconaservermongodbrestores], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${namespace}"}
- id: run-clusters
  breaks: It cannot create or change the StatefulSets, services and credentials of a cluster, or record its state.
  severity: error
  rules:
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbs], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbs/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets, services], verbs: [get, list, create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, create, update], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, update], namespace: "${watched}"}
  # Later releases read these without a cache.
  - {apiGroups: [""], resources: [secrets, services, configmaps], verbs: [watch], namespace: "${watched}", versions: "<1.16.0"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [watch], namespace: "${watched}", versions: "<1.16.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list], namespace: "${watched}", versions: "<1.16.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch], namespace: "${watched}", versions: "<1.16.0"}
- id: change-clusters
  breaks: Custom configuration, rolling updates and disk resizes are not applied.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, update, patch], namespace: "${watched}"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [list], namespace: "${watched}", versions: ">=1.16.0"}
- id: clean-up
  breaks: Removing a member, a Service or a whole cluster does not complete, and a reconcile may stop there.
  severity: warning
  rules:
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbs], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets, services, configmaps, persistentvolumeclaims], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [delete], namespace: "${watched}"}
- id: take-backups
  breaks: Backups and restores do not run or expire, or do not show their result.
  severity: warning
  feature: backups and restores
  rules:
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbbackups], verbs: [create, delete], namespace: "${watched}"}
  - {apiGroups: [psmdb.percona.com], resources: [perconaservermongodbbackups/status, perconaservermongodbrestores/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, patch], namespace: "${watched}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, delete], namespace: "${watched}", versions: ">=1.20.0"}
- id: find-own-deployment
  breaks: It cannot read its own Deployment, so version checks and telemetry fail.
  severity: warning
  feature: telemetry and automatic upgrades
  rules:
  - {apiGroups: [apps], resources: [deployments, replicasets], verbs: [get], namespace: "${namespace}"}
- id: request-certificates
  breaks: A cluster without its own TLS Secrets gets none, because it uses cert-manager wherever that is installed.
  severity: warning
  feature: TLS by cert-manager
  when: {served: [cert-manager.io]}
  rules:
  - {apiGroups: [cert-manager.io], resources: [issuers, certificates], verbs: [get, create, update], namespace: "${watched}"}
  - {apiGroups: [cert-manager.io], resources: [certificaterequests], verbs: [create], namespace: "${watched}", versions: ">=1.18.0"}
  owns:
  - {apiVersion: psmdb.percona.com/v1, kind: PerconaServerMongoDB, resource: perconaservermongodbs, namespace: "${watched}", children: [cert-manager.io/issuers, cert-manager.io/certificates]}
