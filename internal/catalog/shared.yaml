# Operations that profiles include by id. "with" holds the defaults of their settings.
- id: leader-election
  breaks: It never becomes the leader, so its controllers do not start.
  severity: error
  with: {lease: "", namespace: "${namespace}"}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}

- id: events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  with: {namespace: ""}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], namespace: "${namespace}"}

- id: delegated-authentication
  breaks: It cannot check who calls its own endpoint, so it turns every caller away.
  severity: error
  permanent: Bind the built-in ClusterRole system:auth-delegator to the account
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: authentication-config
  breaks: It cannot load the cluster's client CA, so its API server exits at start-up.
  severity: error
  permanent: Bind the built-in Role extension-apiserver-authentication-reader to the account, in kube-system
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [extension-apiserver-authentication], verbs: [get, list, watch], namespace: kube-system}

- id: service-discovery
  breaks: It discovers no targets through Kubernetes, so it collects nothing from them.
  severity: error
  with: {namespace: ""}
  rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [list, watch], namespace: "${namespace}"}

- id: create-certificate
  breaks: The webhook's certificate is never stored, so the install stops at its first hook.
  severity: error
  with: {secret: "", namespace: "${namespace}"}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${namespace}"}
