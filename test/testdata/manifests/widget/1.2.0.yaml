apiVersion: v1
kind: ServiceAccount
metadata: {namespace: ops, name: widget-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: ops, name: widget-operator, labels: {app.kubernetes.io/version: 1.2.0, helm.sh/chart: widget-4.1.0}}
spec:
  selector: {matchLabels: {app: widget}}
  template:
    metadata: {labels: {app: widget}}
    spec:
      serviceAccountName: widget-operator
      containers:
      - {name: proxy, image: "registry.example/brancz/kube-rbac-proxy:v0.18.0"}
      - {name: manager, image: "registry.example/acme/widget-operator:v1.2.0", args: [--leader-elect]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: widget-operator, labels: {app.kubernetes.io/version: 1.2.0, helm.sh/chart: widget-4.1.0}}
rules:
- {apiGroups: [acme.example], resources: [widgets], verbs: [get, list, watch]}
- {apiGroups: [acme.example], resources: [widgets/status, widgets/finalizers], verbs: [update]}
- {apiGroups: [apps], resources: [deployments], verbs: ["*"]}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, create, update]}
- {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
- {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
- {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: [create]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: widget-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: widget-operator}
subjects: [{kind: ServiceAccount, namespace: ops, name: widget-operator}]
