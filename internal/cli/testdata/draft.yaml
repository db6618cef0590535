apiVersion: rbacdoctor/v1
kind: Profile
name: widget-operator
summary: Drafted from what the manifests grant ops/widget-operator.
upstream:
  versions: '>=1.0.2 <1.3.0'
  checked: [1.0.2, 1.2.0]
match:
  images: [acme/widget-operator]
  accounts: [widget-operator]
operations:
- id: leader-election
  breaks: It never becomes the leader, so its controllers do not start.
  severity: error
  rules:
  - {verbs: [create, get, update], apiGroups: [coordination.k8s.io], resources: [leases]}
- id: watch-own-kinds
  breaks: It does not see widgets, so it does not act on them.
  severity: error
  rules:
  - {verbs: [list, watch], apiGroups: [acme.example], resources: [widgets]}
- id: watch-cluster
  breaks: Its caches of endpoints, deployments and endpointslices do not fill, so whatever waits for them does not start.
  severity: error
  rules:
  - {verbs: [list, watch], apiGroups: [apps], resources: [deployments]}
  - {verbs: [list, watch], apiGroups: [""], resources: [endpoints], versions: <1.1.0}
  - {verbs: [list, watch], apiGroups: [discovery.k8s.io], resources: [endpointslices], versions: '>=1.2.0'}
- id: report-status
  breaks: It cannot record its progress in widgets/status.
  severity: warning
  rules:
  - {verbs: [update], apiGroups: [acme.example], resources: [widgets/status]}
- id: write-objects
  breaks: It cannot create or change deployments.
  severity: warning
  rules:
  - {verbs: [create, patch, update], apiGroups: [apps], resources: [deployments]}
- id: clean-up
  breaks: It cannot delete deployments, so old ones stay behind.
  severity: warning
  rules:
  - {verbs: [delete], apiGroups: [apps], resources: [deployments]}
- id: read-objects
  breaks: It cannot look up widgets and deployments.
  severity: warning
  rules:
  - {verbs: [get], apiGroups: [acme.example], resources: [widgets]}
  - {verbs: [get], apiGroups: [apps], resources: [deployments]}
- id: events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  rules:
  - {verbs: [create, patch], apiGroups: [""], resources: [events]}
- id: delegated-authentication
  breaks: It cannot check who calls its own endpoint, such as that for metrics, so it turns them away.
  severity: warning
  rules:
  - {verbs: [create], apiGroups: [authentication.k8s.io], resources: [tokenreviews]}
  - {verbs: [create], apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews]}
- id: own-children
  breaks: Where rights on owner references are enforced, as on OpenShift, it cannot create the objects that it owns.
  severity: info
  rules:
  - {verbs: [update], apiGroups: [acme.example], resources: [widgets/finalizers]}
- id: other-projects
  breaks: It cannot work with servicemonitors, where those are installed.
  severity: info
  rules:
  - {verbs: [create], apiGroups: [monitoring.coreos.com], resources: [servicemonitors]}
- id: spare-rights
  breaks: Its manifests grant these too, but programs like it seldom use them.
  severity: info
  rules:
  - {verbs: [list], apiGroups: [coordination.k8s.io], resources: [leases]}
