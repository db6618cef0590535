apiVersion: rbacdoctor/v1
kind: Profile
name: local-path-provisioner
summary: Makes volumes from directories on the nodes.
upstream:
  repository: rancher/local-path-provisioner
  versions: ">=0.0.22 <0.1.0"
  checked: ["0.0.22", "0.0.24", "0.0.25", "0.0.29", "0.0.32", "0.0.36", "0.0.37"]
match:
  images: [local-path-provisioner]
  accounts: [local-path-provisioner-service-account, local-path-provisioner, "*-local-path-provisioner"]
settings:
  helperNamespace: {flags: [--namespace], env: POD_NAMESPACE, assumed: "${namespace}", default: local-path-storage}
  helperAccount: {flags: [--service-account-name], env: SERVICE_ACCOUNT_NAME, assumed: "${account}", default: local-path-provisioner-service-account}
  helperFile: {flags: [--helper-pod-file]}
  # The chart makes the name configurable, so none is assumed.
  configMap: {flags: [--configmap-name], assumed: "", default: local-path-config}
operations:
- id: read-configuration
  breaks: It cannot read the helper pod's template, so it exits at start-up.
  severity: error
  when: {isNot: {helperFile: "?*"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${configMap}"], verbs: [get], namespace: "${helperNamespace}"}
- id: watch-claims
  breaks: Its caches never fill, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumes], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
- id: create-volumes
  breaks: It cannot look up the chosen node or create the volume, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [create]}
- id: run-helpers
  breaks: It cannot run the pod that makes a volume's directory, so claims stay Pending.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, create], namespace: "${helperNamespace}"}
  runsPods:
  - name: helper-pod
    namespace: "${helperNamespace}"
    controller: Pod
    spec:
      serviceAccountName: "${helperAccount}"
      containers: [{name: helper-pod}]
      volumes: [{name: data, hostPath: {path: /opt/local-path-provisioner}}]
- id: clean-up
  breaks: Finished helper pods and released volumes stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${helperNamespace}"}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [delete]}
- id: copy-helper-logs
  breaks: Volumes are made, but it logs an error in place of each helper pod's output.
  severity: info
  versions: ">=0.0.25"
  rules:
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${helperNamespace}"}
- id: report-ready
  breaks: Its readiness check fails, so a pod with that probe never becomes Ready.
  severity: warning
  versions: ">=0.0.37"
  rules:
  - {apiGroups: [""], resources: [configmaps, pods], verbs: [list], namespace: "${helperNamespace}"}
- include: events
