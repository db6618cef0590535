# error missing-rule: Nothing grants list nodes
# Fix: Grant list on nodes, cluster-wide
# Permanent: Add the rules to the manifests that install the operator, or keep this fix beside them
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: rbacdoctor-app-8bd8fb9bdf59
  labels:
    app.kubernetes.io/managed-by: rbacdoctor
rules:
- apiGroups: [""]
  resources: ["nodes"]
  verbs: ["list"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: rbacdoctor-app-8bd8fb9bdf59
  labels:
    app.kubernetes.io/managed-by: rbacdoctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: rbacdoctor-app-8bd8fb9bdf59
subjects:
- kind: ServiceAccount
  name: app
  namespace: mended
