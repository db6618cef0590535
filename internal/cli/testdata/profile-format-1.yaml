apiVersion: rbacdoctor/v1
kind: Profile
name: widget
summary: Runs a Deployment for each Widget.
upstream: {repository: example/widget, versions: ">=1.0.0 <2.0.0", checked: ["1.2.0"]}
transient: false
match: {images: [example/widget], versions: ">=1.0.0", args: [serve], notArgs: [migrate], labels: {app: widget}, accounts: [widget]}
settings:
  watched: {flags: [--namespace], env: WATCHED, pattern: "^(.*)$", assumed: "${namespace}", default: [""]}
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "*-lock"}, default: widget-lock}
operations:
- {include: leader-election, with: {lease: "${lease}"}, severity: info, feature: high availability}
- id: watch
  breaks: It sees no pod.
  severity: error
  versions: ">=1.1.0"
  when: {served: [apps], notServed: [example.org], isNot: {watched: ""}}
  permanent: Set the chart value rbac.create=true
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${watched}"}
- id: install
  breaks: It cannot start its agent.
  severity: error
  permanentOn: {rancher: Set the chart value rancher=true}
  writesNamespace: {name: "${namespace}", verb: patch, creates: true, labels: {pod-security.kubernetes.io/enforce: privileged}}
  createsRoles: [{kind: ClusterRole, name: agent, binds: true, rules: [{apiGroups: [""], resources: [persistentvolumes], verbs: [get]}]}]
  bindsRoles: [{kind: ClusterRole, name: "system:openshift:scc:restricted-v2"}]
  owns: [{apiVersion: example.com/v1, kind: Widget, resource: widgets, namespace: "${namespace}", children: [services], adopts: true}]
  runsPods: [{name: agent, namespace: "${namespace}", controller: DaemonSet, selfAdmitted: true, spec: {containers: [{name: agent}]}}]
  setsRouteHost: {namespace: "${namespace}", changes: true}
  restoresNamespaces: true
  requiresObject: {kind: ClusterRole, name: "widget*", startupError: no widget role}
