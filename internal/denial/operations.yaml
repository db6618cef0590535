# What else is known of a request that the authorizer refused. companion.go describes the fields, and
# wordings.yaml how patterns are written. The first entry of each list that fits applies.

# A log shows the first request that failed. These widen it to the operation that was under way.
operations:

- &election
  verbs: [get, create, update, patch]
  targets: [leases.coordination.k8s.io, configmaps, endpoints]
  context: 'resource lock (?P<namespace>[a-z0-9-]+)/(?P<name>[a-z0-9.-]+):'
  checks:
  - {verb: get, group: '${group}', resource: '${resource}', name: '${name}', namespace: '${namespace}'}
  - {verb: create, group: '${group}', resource: '${resource}', namespace: '${namespace}'}
  - {verb: update, group: '${group}', resource: '${resource}', name: '${name}', namespace: '${namespace}'}
  because: leader election needs get, create and update on its lock
  example: 'error retrieving resource lock a/one: configmaps "one" is forbidden: User "dev" cannot get resource "configmaps" in API group ""'

- <<: *election
  context: '(?i)leader.?elect|(?:update|release|acquire|acquiring|renew) (?:the )?(?:leader )?lock|become (?:the )?leader'
  example: 'error initially creating leader election record: configmaps is forbidden: User "dev" cannot create resource "configmaps" in API group "" in the namespace "a"'

# A Lease has no other use, but for the nodes' own.
- <<: *election
  targets: [leases.coordination.k8s.io]
  user: '^(?:system:serviceaccount:|$)'
  context: ''
  example: 'User "system:serviceaccount:a:b" cannot update resource "leases" in API group "coordination.k8s.io" in the namespace "a"'

- verbs: [get, list, create, update, delete]
  targets: [secrets, configmaps]
  context: 'sh\.helm\.release | query: failed to query with labels | (?:list: failed to list|create: failed to create|update: failed to update|get: failed to get): (?:secrets|configmaps)'
  anyName: true
  topic: helm
  checks:
  - {verb: get, resource: '${resource}', namespace: '${namespace}'}
  - {verb: list, resource: '${resource}', namespace: '${namespace}'}
  - {verb: create, resource: '${resource}', namespace: '${namespace}'}
  - {verb: update, resource: '${resource}', namespace: '${namespace}'}
  - {verb: delete, resource: '${resource}', namespace: '${namespace}'}
  because: Helm keeps its releases there, and with only some of these verbs it leaves one pending
  cure: &chart The chart's own kinds are needed too, which can SUBJECT install finds all at once
  example: 'Error: query: failed to query with labels: secrets is forbidden: User "dev" cannot list resource "secrets" in API group "" in the namespace "a"'

- context: '(?:INSTALLATION|UPGRADE) FAILED | [Uu]nable to continue with (?:install|update)'
  topic: helm
  cure: *chart
  example: 'Error: INSTALLATION FAILED: services "a" is forbidden: User "dev" cannot get resource "services" in API group "" in the namespace "a"'

- &watcher
  verbs: [list, '*:list']
  context: 'failed to load initial state of resource | failed to sync cluster'
  checks:
  - {verb: '${mode}list', group: '${group}', resource: '${resource}', name: '${name}', namespace: '${namespace}'}
  - {verb: '${mode}watch', group: '${group}', resource: '${resource}', name: '${name}', namespace: '${namespace}'}
  because: a watcher needs both list and watch
  cure: Argo CD's cache lists and watches every kind, so this only moves the error to the next. Restore its controller's role, which sa checks, or set resource.exclusions or resource.respectRBAC in argocd-cm
  example: 'failed to load initial state of resource Pod: pods is forbidden: User "dev" cannot list resource "pods" in API group "" at the cluster scope'

- <<: *watcher
  context: '(?i)watch|informer|reflector|resync|cache|failed to list ("|\*|[a-z0-9.-]+/v[0-9])'
  cure: ''
  example: 'Watcher for pods has failed: pods is forbidden: User "dev" cannot list resource "pods" in API group "" at the cluster scope'

- <<: *watcher
  verbs: [watch, '*:watch']
  context: ''
  cure: ''
  example: 'pods is forbidden: User "dev" cannot watch resource "pods" in API group "" at the cluster scope'

- verbs: [create, patch]
  targets: [events, events.events.k8s.io]
  anyName: true
  checks:
  - {verb: create, group: '${group}', resource: events, namespace: '${namespace}'}
  - {verb: patch, group: '${group}', resource: events, namespace: '${namespace}'}
  because: a recorder creates an event, and patches it when it repeats
  example: 'events is forbidden: User "dev" cannot create resource "events" in API group "" in the namespace "a"'

- verbs: [create, patch]
  targets: [workflowtaskresults.argoproj.io]
  anyName: true
  checks:
  - {verb: create, group: argoproj.io, resource: workflowtaskresults, namespace: '${namespace}'}
  - {verb: patch, group: argoproj.io, resource: workflowtaskresults, namespace: '${namespace}'}
  because: Argo Workflows' executor creates its result, and then patches it
  example: 'User "dev" cannot create resource "workflowtaskresults" in API group "argoproj.io" in the namespace "a"'

# Requests whose refusal names one check, while the cure takes more.
companions:

- verbs: [get, create]
  targets: [pods/exec, pods/attach, pods/portforward]
  checks:
  - {verb: get, resource: pods, subresource: '${subresource}', name: '${name}', namespace: '${namespace}'}
  - {verb: create, resource: pods, subresource: '${subresource}', name: '${name}', namespace: '${namespace}'}
  problem: 'pods/${subresource} needs both get and create: a WebSocket client sends get, an older one sends create, and from Kubernetes 1.35 the first needs both'
  example: 'pods "db-0" is forbidden: User "dev" cannot create resource "pods/attach" in API group "" in the namespace "a"'

# Constrained impersonation asks first for impersonate-on:MODE:VERB on the request's target, and then
# for impersonate:MODE on the identity. So a refusal of the second shows that the first is held.
- verbs: ['impersonate-on:serviceaccount:*']
  namespaced: true
  anyName: true
  checks: [{verb: 'impersonate:serviceaccount', group: authentication.k8s.io, resource: serviceaccounts, namespace: '${namespace}'}]
  problem: The caller may not act as a ServiceAccount for this request
  cure: The text does not name that account, so limit impersonate:serviceaccount to it by resourceNames, and move that rule to its namespace if that is not ${namespace}
  example: 'configmaps "c" is forbidden: User "dev" cannot impersonate-on:serviceaccount:patch resource "configmaps" in API group "" in the namespace "a"'

# Without a namespace or a name, the second right would reach every account, or every user.
- verbs: ['impersonate-on:serviceaccount:*']
  anyName: true
  partial: true
  problem: The caller may not act as a ServiceAccount for this request
  cure: Also grant impersonate:serviceaccount on serviceaccounts.authentication.k8s.io in that account's namespace, limited to it by resourceNames; the text does not name it
  example: 'forbidden: User "dev" cannot impersonate-on:serviceaccount:get path "/apis"'

- verbs: ['impersonate-on:user-info:*']
  anyName: true
  partial: true
  problem: The caller may not act as another user for this request
  cure: Also grant impersonate:user-info on users.authentication.k8s.io, and on any groups, uids and userextras that it sends, each limited by resourceNames; the text does not name them
  example: 'pods is forbidden: User "dev" cannot impersonate-on:user-info:list resource "pods" in API group "" in the namespace "a"'

- verbs: ['impersonate-on:arbitrary-node:*']
  anyName: true
  partial: true
  problem: The caller may not act as a node for this request
  cure: Also grant impersonate:arbitrary-node on nodes.authentication.k8s.io cluster-wide, limited by resourceNames if the nodes are known; the text does not name the node
  example: 'pods is forbidden: User "dev" cannot impersonate-on:arbitrary-node:list resource "pods" in API group "" at the cluster scope'

- verbs: ['impersonate-on:associated-node:*']
  anyName: true
  checks: [{verb: 'impersonate:associated-node', group: authentication.k8s.io, resource: nodes}]
  problem: The caller may not act as its own pod's node for this request
  example: 'nodes "n" is forbidden: User "dev" cannot impersonate-on:associated-node:get resource "nodes" in API group "" at the cluster scope'

- verbs: ['impersonate:*']
  problem: The caller may make this request as someone else, but not as this identity
  cure: Each other kind of request that it makes as this identity needs an impersonate-on verb of its own
  example: 'serviceaccounts.authentication.k8s.io "deployer" is forbidden: User "dev" cannot impersonate:serviceaccount resource "serviceaccounts" in API group "authentication.k8s.io" in the namespace "a"'

# What the text itself says of the cause.
signs:

# Only a kubelet words its refusal so, and "from server" shows that the API server was its client.
- targets: &kubelet [nodes/proxy, nodes/log]
  user: '^system:anonymous$'
  context: &relayed '(?:from server|upgrade connection|upgrading connection|[Ii]nternal error)[^=]*Forbidden \(user='
  instead: true
  problem: The kubelet refused the API server, which came with no certificate. Your own rights are not in question
  cure: Start kube-apiserver with --kubelet-client-certificate and --kubelet-client-key
  example: 'Error from server (Forbidden): Forbidden (user=system:anonymous, verb=get, resource=nodes, subresource=proxy)'

- targets: *kubelet
  user: '^(?:system:)?(?:kube-?)?(?:api-?server|[Kk]ubernetes)[a-z-]*$'
  instead: true
  code: missing-rule
  problem: The kubelet refused the API server, whose own identity there is ${user}. Another context or user does not help
  cure: Bind the built-in ClusterRole system:kubelet-api-admin to the User ${user}, with a ClusterRoleBinding
  example: 'Forbidden (user=kube-apiserver-kubelet-client, verb=get, resource=nodes, subresource=proxy)'

- user: '^system:node:'
  instead: true
  code: missing-rule
  problem: The client has a node's credentials, which give it only what that node's kubelet needs
  cure: Grant nothing, and use another identity. On EKS this is the node's IAM role, which a client on the node takes if it has no other. If it is the kubelet itself, check that it asks only about its own node and pods
  example: 'User "system:node:a" cannot list resource "namespaces" in API group "" at the cluster scope'

- after: '^[:.]? (?:Required|requires one of \[) "+(?P<permission>container\.[A-Za-z.]+)"'
  cure: On GKE an IAM role with the permission ${permission} would allow it too
  example: 'User "dev" cannot list resource "pods" in API group "" at the cluster scope: requires one of ["container.pods.list"] permission(s).'

- after: '^[:.]? User does not have access to the resource in Azure'
  cure: Azure RBAC decides on this cluster, so the usual cure is an Azure role assignment, such as Azure Kubernetes Service RBAC Reader or Writer, on the cluster or the namespace
  example: 'User "dev" cannot list resource "pods" in API group "" at the cluster scope: User does not have access to the resource in Azure.'

- user: '^arn:aws[a-z-]*:(?:sts|iam):'
  cure: This is an IAM principal on EKS, so first check its access entry and access policy, or its groups in the ConfigMap aws-auth. A binding to this name holds only for this session name
  example: 'User "arn:aws:sts::111122223333:assumed-role/a/b" cannot list resource "pods" in API group "" at the cluster scope'

- verbs: [patch]
  targets: [pods]
  context: 'executor error'
  cure: Argo Workflows' executor patches its pod only as a fallback, so from 3.4 grant create and patch on workflowtaskresults.argoproj.io in place of patch on pods
  example: 'executor error: pods "a" is forbidden: User "dev" cannot patch resource "pods" in API group "" in the namespace "a"'
