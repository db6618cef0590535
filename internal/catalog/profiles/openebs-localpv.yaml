apiVersion: rbacdoctor/v1
kind: Profile
name: openebs-localpv
summary: Makes volumes from directories or disks on the nodes.
upstream:
  repository: openebs/dynamic-localpv-provisioner
  versions: ">=3.1.0 <4.1.0"
  checked: ["3.1.0", "3.3.0", "3.4.0", "3.5.0", "4.0.0"]
match:
  images: [provisioner-localpv]
  accounts: [localpv-provisioner, "*-localpv-provisioner"]
settings:
  leaderElect: {env: LEADER_ELECTION_ENABLED}
  helperNamespace: {env: OPENEBS_NAMESPACE, default: "${namespace}"}
  helperAccount: {env: OPENEBS_SERVICE_ACCOUNT, default: "${account}"}
operations:
- include: leader-election
  with: {lease: openebs.io-local}
  versions: ">=3.5.0"
  when: {isNot: {leaderElect: "false"}}
- id: endpoints-lock
  breaks: It never becomes the leader, so claims stay Pending.
  severity: error
  when: {isNot: {leaderElect: "false"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [endpoints], resourceNames: [openebs.io-local], verbs: [get, update], namespace: "${namespace}"}
- id: watch-claims
  breaks: It exits at start-up or its caches never fill, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
- id: create-volumes
  breaks: It cannot look up the chosen node or create the volume, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [create]}
- id: run-helpers
  breaks: It cannot run the pod that makes a volume's directory, so hostpath claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, create], namespace: "${helperNamespace}"}
  runsPods:
  - name: init-pvc
    namespace: "${helperNamespace}"
    controller: Pod
    spec:
      serviceAccountName: "${helperAccount}"
      containers: [{name: local-path-init, securityContext: {privileged: true}}]
      volumes: [{name: data, hostPath: {path: /var/openebs/local}}]
- id: clean-up
  breaks: Finished helper pods and released volumes stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${helperNamespace}"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
- id: claim-disks
  breaks: It cannot claim or release a disk, so device claims stay Pending.
  severity: info
  feature: device volumes
  rules:
  - {apiGroups: [openebs.io], resources: [blockdeviceclaims], verbs: [get, create, update, delete], namespace: "${helperNamespace}"}
  - {apiGroups: [openebs.io], resources: [blockdevices], verbs: [get], namespace: "${helperNamespace}"}
- include: events
