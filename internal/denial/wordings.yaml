# Refusals that stand for a check which they do not spell out, or whose cure is no grant.
# The fields are described in table.go. Where two entries match one text, the earlier one wins.
#
# Patterns see the text with no white space and with " for every kind of quote, so their own
# spaces are only for the reader. Write "+ for a quote, since CSV and some loggers double it.

refusals:

# Kubernetes

- phrase: must have cluster-admin privileges to use the aggregationRule
  kind: escalation
  checks: [{verb: escalate, group: rbac.authorization.k8s.io, resource: clusterroles}]
  problem: A ClusterRole with an aggregationRule can gather any right, so writing one needs escalate on clusterroles, or every right
  cure: Have an administrator apply this ClusterRole, or list its rules in place of the aggregationRule, since escalate is as strong as cluster-admin
  example: 'clusterroles.rbac.authorization.k8s.io "agg" is forbidden: must have cluster-admin privileges to use the aggregationRule'

- phrase: permission on all objects of the referenced paramKind
  before: '(?:user &\{(?P<words>[^{}]*)\})? must have "+get"+ $'
  words: '^(?P<user>\S+)'
  after: '^\(kind=(?P<kind>[A-Za-z0-9]+), apiVersion=(?:(?P<group>[a-z0-9.-]+)/)?[a-z0-9]+\)'
  kind: rbac
  checks: [{verb: get, group: '${group}', resource: '${resource}'}]
  problem: The author of an admission policy must be able to get every ${kind}, which is its paramKind
  cure: If the cluster does not serve ${kind} yet, install its CRD first, or the server asks for get on every resource of the group
  example: 'spec.paramKind: Forbidden: user &{dev  [system:authenticated] map[]} must have "get" permission on all objects of the referenced paramKind (kind=Limit, apiVersion=example.com/v1)'

- phrase: permission on the object referenced by paramRef
  before: &binder '(?:user &\{(?P<words>[^{}]*)\} does not have "+(?P<verb>get|list)"+)? $'
  words: '^(?P<user>\S+)'
  defaults: {verb: get}
  kind: policy
  code: missing-rule
  problem: The author of an admission policy's binding must be able to ${verb} the parameters that its paramRef names
  cure: Grant ${verb} on the policy's spec.paramKind in the namespace of the binding's spec.paramRef, or cluster-wide if that has none; the text names neither
  example: 'spec.paramRef: Forbidden: user &{dev  [system:authenticated] map[]} does not have "list" permission on the object referenced by paramRef'

- phrase: permission for all groups, versions and resources
  before: *binder
  words: '^(?P<user>\S+)'
  kind: policy
  code: not-permission
  problem: The server cannot find the policy or the paramKind of a binding with a paramRef, so it asks for the right to read everything
  cure: Create the admission policy and the CRD of its paramKind before the binding
  example: 'unable to get policy p to determine minimum required permissions and user &{dev  [] map[]} does not have "get" permission for all groups, versions and resources'

- phrase: admin access to devices requires the
  sieve: [admin-access]
  after: '^"*(?P<label>[a-z0-9.]+/admin-access): true"* label(?: on the containing namespace)?'
  kind: not-permission
  problem: A claim asks for admin access to devices in a namespace that is not labelled for it
  cure: Remove adminAccess from the claim, or have an administrator label its namespace ${label}=true, which opens devices in use to all who may create claims there
  example: 'adminAccess: Forbidden: admin access to devices requires the `resource.k8s.io/admin-access: true` label on the containing namespace'

# The reason is empty if a closing quote follows it. A line that merely ends there may have been cut.
- &stream
  phrase: 'is forbidden:'
  before: '(?P<refused>pods) "+(?P<name>[a-z0-9.-]*[a-z0-9])"+ $'
  after: '^"+(?:[,})\]]|[A-Za-z]+=|$)'
  kind: rbac
  checks:
  - {verb: get, resource: pods, subresource: exec, name: '${name}'}
  - {verb: create, resource: pods, subresource: exec, name: '${name}'}
  unscoped: true
  problem: A WebSocket request for exec, attach or portforward needs create as well as get, from Kubernetes 1.35
  cure: The text names no subresource, so for attach or portforward put that in place of exec
  example: '{"kind":"Status","message":"pods \"db-0\" is forbidden: ","reason":"Forbidden"}'

- <<: *stream
  before: '(?:upgrade connection|upgrading connection|from server \(Forbidden\)): (?P<refused>pods) "+(?P<name>[a-z0-9.-]*[a-z0-9])"+ $'
  after: '^\.?$'
  example: 'error: unable to upgrade connection: pods "db-0" is forbidden: '

# Clients

# k9s checks its own rights before it asks. It writes all namespaces as "", "-" or "all".
- &k9s
  phrase: access denied
  before: '[\["](?P<verb>get|list|watch|create|update|patch|delete)[a-z]*\]? $'
  after: '^(?:for user on|on resource) "+(?:-|all|(?P<namespace>[a-z0-9-]*))"*: "*(?:(?P<group>[a-z0-9.-]+)/)? v[0-9][a-z0-9]*/(?P<words>[a-z0-9]+)'
  words: '^(?P<plural>\S+)'
  kind: rbac
  checks: [{verb: '${verb}', group: '${group}', resource: '${plural}', namespace: '${namespace}'}]
  problem: k9s finds that its user may not ${verb} ${plural}
  cure: k9s runs as you, so can me finds the cause; it also needs watch on what it lists
  example: 'error="[list] access denied on resource \"shop\":\"apps/v1/deployments\""'

# Go's HTTP client says so when a proxy refuses to connect. The API server always gives a sentence.
- phrase: ': Forbidden'
  sieve: [forbid]
  before: '(?:Get|Post|Put|Patch|Delete) "*https://[^"]+"* $'
  after: '^(?:[^!(:a-z]|$)'
  kind: not-permission
  problem: 'Not RBAC: an HTTP proxy on the way refuses the connection'
  cure: Add that address to NO_PROXY for the program that dials it. For a kubelet's port, 10250, that program is the API server
  example: 'Error from server: Get "https://192.0.2.11:10250/containerLogs/shop/web/nginx": Forbidden'

- phrase: 'permission denied:'
  after: '^(?P<what>applications|applicationsets|clusters|projects|repositories|logs|exec|accounts|certificates|gpgkeys|extensions), (?P<action>[a-z/]+),'
  kind: not-permission
  problem: 'Not Kubernetes RBAC: Argo CD''s own RBAC refuses ${action} on ${what}'
  cure: Add a line for it to policy.csv in the ConfigMap argocd-rbac-cm, or to a role of the AppProject
  example: 'rpc error: code = PermissionDenied desc = permission denied: applications, sync, default/shop'

- phrase: 'message=Required'
  sieve: [=403]
  after: '^"+(?P<permission>[A-Za-z.]+)"+ permission'
  kind: not-permission
  problem: 'Not Kubernetes RBAC: Google Cloud IAM refuses the call'
  cure: Give the caller an IAM role with the permission ${permission}
  example: 'ResponseError: code=403, message=Required "container.clusters.get" permission(s) for "projects/demo".'

# Rancher

- phrase: rancher.cattle.io.namespaces
  after: '^[a-z.-]*"+ denied the request: User "+(?P<user>[^"]+)"+ does not have permission "+manage-namespaces"+ on project "+(?P<project>[^"]+)"'
  kind: webhook
  topic: manage-namespaces
  code: rancher-manage-namespaces
  checks: [{verb: manage-namespaces, group: management.cattle.io, resource: projects, name: '${project}'}]
  problem: Rancher refuses to put a namespace into a project, for lack of manage-namespaces on it
  example: 'admission webhook "rancher.cattle.io.namespaces" denied the request: User "dev" does not have permission "manage-namespaces" on project "p-abcde"'

- phrase: rancher.cattle.io.namespaces
  after: '^[a-z.-]*"+ denied the request: "+(?P<name>[a-z0-9-]+)"+ namespace ma?y not be deleted'
  kind: webhook
  problem: Rancher lets nobody delete the namespace ${name}
  cure: Leave ${name} out of the deletion, since Rancher depends on it and no grant lifts this
  example: 'admission webhook "rancher.cattle.io.namespaces.delete-namespace" denied the request: "fleet-local" namespace my not be deleted'

- phrase: rancher.cattle.io.namespaces
  after: '^[a-z.-]*"+ denied the request: (?:invalid resource limits annotation | invalid (?:requests|limits)(?:Cpu|Memory) value | requests(?:Cpu|Memory) \([^)]*\) cannot be greater than)'
  rest: true
  kind: webhook
  problem: Rancher refuses the default resource limits of a namespace
  cure: Make the annotation field.cattle.io/containerDefaultResourceLimit valid JSON, with valid quantities and no request above its limit
  example: 'admission webhook "rancher.cattle.io.namespaces" denied the request: requestsCpu (2) cannot be greater than limitsCpu (1)'

# The webhook answers 500 with the whole review, which the API server cuts before the reason.
# A label of the same name rightly has no colon, and the old object is not judged.
- &project
  phrase: rancher.cattle.io.namespaces
  after: '^[a-z.-]*"+: [^{]{0,100} \{"+kind"+:"+AdmissionReview" .*? "annotations"+:\{ .*? (?P<words>"oldObject" | field\.cattle\.io/projectId"+:"+[^"]*?"*[,}]) (?:.*? too few values)?'
  words: 'projectId[^:]*:[^:]*$'
  kind: webhook
  problem: Rancher's webhook refuses a namespace whose annotation field.cattle.io/projectId lacks its colon
  cure: Write the annotation as CLUSTER:PROJECT, such as c-m-abcd1234:p-abcde, or remove it
  example: 'failed calling webhook "rancher.cattle.io.namespaces": failed to call webhook: an error on the server ("{\"kind\":\"AdmissionReview\",\"request\":{\"object\":{\"metadata\":{\"annotations\":{\"field.cattle.io/projectId\":\"p-abcde\"}'

- <<: *project
  after: '^[a-z.-]*"+ (?:denied the request)?: (?:[^{"]{0,100} | [^{]{0,100} \{"+kind"+:"+AdmissionReview" .*?) unable to retrieve project id from annotation, too few values'
  words: ''
  example: 'admission webhook "rancher.cattle.io.namespaces" denied the request: Internal error occurred: unable to retrieve project id from annotation, too few values'

- <<: *project
  phrase: unable to retrieve project id from annotation
  sieve: [too few values]
  after: ''
  words: ''
  example: 'level=error msg="unable to retrieve project id from annotation, too few values"'

- phrase: rancher.cattle.io.namespaces
  after: '^[a-z.-]*"+: [^{]{0,100} \{"+kind"+:"+AdmissionReview"'
  kind: webhook
  problem: Rancher's webhook is up, but answers a change to a namespace with an error
  cure: Read the reason in the log of cattle-system/rancher-webhook, and check that the annotation field.cattle.io/projectId reads CLUSTER:PROJECT
  example: 'failed calling webhook "rancher.cattle.io.namespaces": failed to call webhook: an error on the server ("{\"kind\":\"AdmissionReview\",\"apiVersion\":'

# Any other message is the reason that an authorizer gave, or Unauthorized if it gave none.
# Up to Rancher 2.10 a lack of manage-namespaces reads the same.
- &updatepsa
  phrase: rancher.cattle.io.namespaces
  after: '^(?:\.create[a-z-]*)?"+ denied the request: (?:Unauthorized | RBAC: [^"]*"+[^"]+"+ not found)'
  kind: webhook
  topic: updatepsa
  code: rancher-updatepsa
  checks: [{verb: updatepsa, group: management.cattle.io, resource: projects}]
  alternatives: [{verb: manage-namespaces, group: management.cattle.io, resource: projects}]
  problem: Rancher refuses a Pod Security label on a namespace, for lack of updatepsa on projects.management.cattle.io
  example: 'admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized, requeuing'

- <<: *updatepsa
  after: '^(?:\.create[a-z-]*)?"+ denied the request:?'
  rest: true
  example: 'admission webhook "rancher.cattle.io.namespaces" denied the request: Azure does not have opinion for this user.'

- phrase: A secret which owns RBAC objects cannot be deleted
  kind: webhook
  problem: Rancher refuses to orphan the Roles and RoleBindings that a Secret owns
  cure: Delete the Secret with --cascade=background or --cascade=foreground
  example: 'admission webhook "rancher.cattle.io.secrets" denied the request: A secret which owns RBAC objects cannot be deleted with OrphanDependents: true or PropagationPolicy: Orphan'

- phrase: rancher.cattle.io.secrets
  after: '^"+ denied the request: invalid plan'
  rest: true
  kind: webhook
  problem: Rancher refuses a machine-plan Secret whose plan is malformed
  cure: Correct the JSON under the key plan, or leave Secrets of type rke.cattle.io/machine-plan to Rancher
  example: 'admission webhook "rancher.cattle.io.secrets" denied the request: invalid plan: unexpected end of JSON input'

- phrase: cannot modify or remove label
  after: '^(?P<label>authz\.management\.cattle\.io/grb?-owner)'
  kind: webhook
  problem: Rancher lets nobody change the label ${label}, which ties an object to a global role
  cure: Keep the label as it is, and make the change on the GlobalRole or GlobalRoleBinding that it names
  example: 'admission webhook "rancher.cattle.io.roles.rbac.authorization.k8s.io" denied the request: cannot modify or remove label authz.management.cattle.io/gr-owner'

# OpenShift

- phrase: security context exceeds your permissions
  before: '(?:(?:(?P<refused>pods) "+(?P<name>[a-z0-9.-]+)"+ is forbidden:)? (?P<operation>exec|attach) operation is not allowed because the pod"*s)? $'
  after: '^(?:: pods (?:"+[^"]*"+)? is forbidden: (?:unable to validate against any security context constraint | failed to retrieve the required SCC))?'
  defaults: {operation: exec}
  kind: scc
  topic: exec
  problem: The pod runs, but OpenShift refuses ${operation} because neither the caller nor the pod's account may use an SCC that admits it
  cure: Grant the caller use of the SCC that the pod's annotation openshift.io/scc names, in the pod's namespace
  example: 'pods "db-0" is forbidden: attach operation is not allowed because the pod''s security context exceeds your permissions: pods "db-0" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount]'

# A create says Forbidden, and an update says Invalid value.
- &host
  phrase: 'Invalid value:'
  before: '(?:spec\.(?:host|subdomain):)? $'
  after: '^"+[^"]*"+: you do not have permission to set the (?:host|subdomain) field(?: of the route)?'
  kind: rbac
  checks: [{verb: update, group: route.openshift.io, resource: routes, subresource: custom-host}]
  unscoped: true
  problem: Changing the host or subdomain of a Route needs update on routes/custom-host
  example: 'spec.subdomain: Invalid value: "shop": you do not have permission to set the subdomain field of the route'

# Older releases call the field immutable. Other kinds and fields say so too, and mean it.
- <<: *host
  sieve: [immutable]
  before: '(?:Route\.route\.openshift\.io|The Route|(?:^|[:"])Route) "+[^"]+"+ is invalid: (?:\[(?:[^\]]*,)?)? spec\.(?:host|subdomain): $'
  after: '^"+[^"]*"+: field is immutable'
  example: 'The Route "web" is invalid: spec.host: Invalid value: "new.example.com": field is immutable'

- phrase: you do not have permission to set the
  sieve: [host field]
  after: '^(?:host|subdomain) field of the route'
  kind: rbac
  checks: &createHost [{verb: create, group: route.openshift.io, resource: routes, subresource: custom-host}]
  unscoped: true
  problem: Creating a Route with a host of its own needs create on routes/custom-host
  example: 'spec.host: Forbidden: you do not have permission to set the host field of the route'

# An update of the certificates passes with either verb, so create serves both requests.
- &certificate
  phrase: you do not have permission to set certificate fields on the route
  kind: rbac
  checks: *createHost
  unscoped: true
  problem: Setting the certificates of a Route needs create on routes/custom-host
  example: 'spec.tls: Forbidden: you do not have permission to set certificate fields on the route'

- <<: *certificate
  phrase: 'Invalid value:'
  sieve: [immutable]
  before: '(?:Route\.route\.openshift\.io|The Route|(?:^|[:"])Route) "+[^"]+"+ is invalid: (?:\[(?:[^\]]*,)?)? spec\.tls(?:\.(?:key|[A-Za-z]*[Cc]ertificate))?: $'
  after: '^(?:"+[^"]*"+ | [A-Za-z0-9.]*\{[^}]*\}+ | null): field is immutable'
  example: 'Route.route.openshift.io "web" is invalid: spec.tls.certificate: Invalid value: "-----BEGIN CERTIFICATE-----": field is immutable'

- phrase: endpoint address
  after: '^[0-9a-f.:]+ is not allowed'
  kind: rbac
  checks: [{verb: create, resource: endpoints, subresource: restricted}]
  unscoped: true
  problem: An endpoint inside the cluster's own networks needs create on endpoints/restricted
  example: 'endpoints "db" is forbidden: endpoint address 10.128.0.7 is not allowed'

- phrase: externalIPs have been disabled
  sieve: [externalips]
  kind: rbac
  checks: [{verb: create, group: network.openshift.io, resource: service, subresource: externalips}]
  problem: A Service with externalIPs needs create on service/externalips, unless the cluster's network policy allows the addresses
  example: 'services "web" is forbidden: spec.externalIPs: Forbidden: externalIPs have been disabled'

# Operator Lifecycle Manager

- phrase: 'rule:{'
  sieve: ['rule:{', notsatisfied]
  before: 'cluster $'
  list: requirement-status
  kind: rbac
  problem: OLM holds a ClusterServiceVersion back, because its account lacks a cluster rule that it lists
  example: 'message: cluster rule:{"verbs":["get"],"apiGroups":[""],"resources":["nodes"]} status: NotSatisfied'

- phrase: 'rule:{'
  before: 'namespaced $'
  list: requirement-status
  kind: rbac
  unscoped: true
  problem: OLM holds a ClusterServiceVersion back, because its account lacks a namespaced rule that it lists
  example: 'Message: namespaced rule:{"verbs":["get"],"apiGroups":[""],"resources":["pods"]} Status: NotSatisfied'

- phrase: 'requires the following permissions to manage cluster extension:'
  list: pre-authorization
  kind: rbac
  problem: The account in a ClusterExtension's spec.serviceAccount lacks rights that OLM needs to install it
  example: 'pre-authorization failed: service account requires the following permissions to manage cluster extension: Namespace:"" APIGroups:[] Resources:[services] Verbs:[list,watch]'

# Other webhooks

- &clone
  phrase: has insufficient permissions in clone source namespace
  before: '(?:User (?P<user>[a-z0-9:@._+|/#-]+|[A-Za-z0-9@._+-]+))? $'
  after: '^(?P<words>[a-z0-9-]+)'
  words: '^(?P<namespace>\S+)'
  kind: webhook
  code: missing-rule
  checks: [{verb: create, group: cdi.kubevirt.io, resource: datavolumes, subresource: source, namespace: '${namespace}'}]
  problem: Cloning a volume out of namespace ${namespace} needs create on datavolumes/source there
  example: 'admission webhook "datavolume-mutate.cdi.kubevirt.io" denied the request: User dev has insufficient permissions in clone source namespace golden'

- <<: *clone
  phrase: has insufficient permissions in intermediate datasource namespace
  checks: [{verb: get, group: cdi.kubevirt.io, resource: datasources, namespace: '${namespace}'}]
  problem: Cloning through a DataSource in namespace ${namespace} needs get on it
  example: 'User system:serviceaccount:vms:default has insufficient permissions in intermediate datasource namespace images'

# The name of one signer holds the request's namespace if the issuer has one, and the text tells neither.
- phrase: does not have permissions to set approved/denied conditions for issuer
  before: '(?:user "+(?P<user>[^"]+)"+)? $'
  after: '^\{(?P<words>[A-Za-z0-9.-]+)\}'
  words: '^(?P<issuer>[a-z0-9.-]+)(?: (?P<kind>[A-Z][A-Za-z0-9]*))?(?: (?P<group>[a-z0-9.-]+))?$'
  defaults: {kind: Issuer, group: cert-manager.io}
  kind: webhook
  code: missing-rule
  checks: [{verb: approve, group: cert-manager.io, resource: signers, name: '${resource}.${group}/*'}]
  problem: Approving or denying a CertificateRequest for the ${kind} ${issuer} needs approve on its signer
  cure: To allow this issuer alone, end the signer's name in /${issuer} in place of /*, or in /NAMESPACE.${issuer} if ${kind} is namespaced
  example: 'admission webhook "webhook.cert-manager.io" denied the request: status.conditions: Forbidden: user "dev" does not have permissions to set approved/denied conditions for issuer {ca  }'

- &unbound
  phrase: No CertificateRequestPolicies bound or applicable
  sieve: [bound or, or applicable]
  kind: webhook
  code: missing-rule
  checks: [{verb: use, group: policy.cert-manager.io, resource: certificaterequestpolicies}]
  unscoped: true
  partial: true
  problem: approver-policy finds no CertificateRequestPolicy that both selects a request and is bound to its requester
  cure: Make sure that a ready policy selects the request, and limit use to that policy by resourceNames, for the user in the request's spec.username
  example: No CertificateRequestPolicies bound or applicable

- <<: *unbound
  phrase: Request is not applicable for any policy so ignoring
  sieve: [any policy, so ignoring]
  example: Normal  Unprocessed  5s  policy.cert-manager.io  Request is not applicable for any policy so ignoring

# Harvester puts the name first here, and the namespace first in the two wordings that follow.
- &claim
  phrase: user has no permission to get the pvc resource
  after: '^(?P<name>[a-z0-9.-]+)/(?P<words>[a-z0-9-]+)'
  words: '^(?P<namespace>\S+)'
  kind: webhook
  code: missing-rule
  checks: [{verb: get, resource: persistentvolumeclaims, name: '${name}', namespace: '${namespace}'}]
  problem: Harvester makes an image of the claim ${namespace}/${name} only for a user who may get it
  example: 'admission webhook "validator.harvesterhci.io" denied the request: user has no permission to get the pvc resource disk-0/vms'

- &access
  <<: *claim
  phrase: is not authorized to access PVC
  before: 'user "+(?P<user>[^"]+)"+ $'
  after: '^(?P<namespace>[a-z0-9-]+)/(?P<words>[a-z0-9.-]*[a-z0-9])'
  words: '^(?P<name>\S*[a-z0-9])'
  example: 'admission webhook "validator.harvesterhci.io" denied the request: user "dev" is not authorized to access PVC vms/disk-0'

- <<: *access
  phrase: is not authorized to access source image
  checks: [{verb: get, group: harvesterhci.io, resource: virtualmachineimages, name: '${name}', namespace: '${namespace}'}]
  problem: Harvester clones the image ${namespace}/${name} only for a user who may get it
  example: 'admission webhook "validator.harvesterhci.io" denied the request: user "dev" is not authorized to access source image images/base'

- &tenant
  phrase: You do not have any Tenant assigned
  sieve: [any tenant, tenant assigned]
  kind: webhook
  problem: Capsule lets its users create namespaces only in a Tenant that they own
  cure: Add the user or one of its groups to spec.owners of the Tenant, since no Role cures this
  example: 'admission webhook "owner.namespace.projectcapsule.dev" denied the request: You do not have any Tenant assigned: please, reach out to the system administrators'

- <<: *tenant
  phrase: assign the desired namespace to a non-owned Tenant
  sieve: [non-owned]
  before: '(?:[Cc]an not)? $'
  example: 'admission webhook "owner.namespace.projectcapsule.dev" denied the request: can not assign the desired namespace to a non-owned Tenant'

- phrase: Unable to assign namespace to tenant
  sieve: [assign namespace, to tenant.]
  rest: true
  kind: webhook
  problem: Capsule cannot tell which Tenant a new namespace is for
  cure: Give the namespace the label capsule.clastix.io/tenant, with the name of a Tenant that the user owns
  example: 'admission webhook "owner.namespace.projectcapsule.dev" denied the request: Unable to assign namespace to tenant. Please use capsule.clastix.io/tenant label when creating a namespace'
