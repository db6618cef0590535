# Stand-ins for some of OpenShift's default SCCs, with the fields that decide what fits.
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: restricted-v2}
runAsUser: {type: MustRunAsRange}
fsGroup: {type: MustRunAs}
seLinuxContext: {type: MustRunAs}
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret]
allowPrivilegeEscalation: false
allowedCapabilities: [NET_BIND_SERVICE]
requiredDropCapabilities: [ALL]
seccompProfiles: [runtime/default]
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: nonroot-v2}
runAsUser: {type: MustRunAsNonRoot}
fsGroup: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret]
allowPrivilegeEscalation: false
allowedCapabilities: [NET_BIND_SERVICE]
requiredDropCapabilities: [ALL]
seccompProfiles: [runtime/default]
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: hostnetwork-v2}
runAsUser: {type: MustRunAsRange}
fsGroup: {type: MustRunAs}
seLinuxContext: {type: MustRunAs}
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret]
allowPrivilegeEscalation: false
allowedCapabilities: [NET_BIND_SERVICE]
requiredDropCapabilities: [ALL]
seccompProfiles: [runtime/default]
allowHostNetwork: true
allowHostPorts: true
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: anyuid}
runAsUser: {type: RunAsAny}
fsGroup: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret]
priority: 10
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: hostmount-anyuid}
runAsUser: {type: RunAsAny}
fsGroup: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret, hostPath, nfs]
allowHostDirVolumePlugin: true
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: privileged}
runAsUser: {type: RunAsAny}
fsGroup: {type: RunAsAny}
seLinuxContext: {type: RunAsAny}
volumes: ["*"]
allowPrivilegedContainer: true
allowHostDirVolumePlugin: true
allowHostNetwork: true
allowHostPorts: true
allowHostPID: true
allowHostIPC: true
allowedCapabilities: ["*"]
seccompProfiles: ["*"]
groups: ["system:masters"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:scc:restricted-v2"}
rules: [{apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [restricted-v2], verbs: [use]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:scc:restricted-v2"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:openshift:scc:restricted-v2"}
subjects: [{kind: Group, name: "system:authenticated"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: scc-wake}
