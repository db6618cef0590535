apiVersion: rbacdoctor/v1
kind: Profile
name: capsule
summary: Groups namespaces into Tenants, and gives their owners rights, quotas and policies in them.
upstream:
  repository: projectcapsule/capsule
  versions: ">=0.7.0 <0.15.0"
  checked: ["0.7.1", "0.9.0", "0.10.0", "0.10.9", "0.11.0", "0.11.2", "0.12.0", "0.12.4", "0.13.0", "0.13.11", "0.14.0"]
match:
  images: [projectcapsule/capsule, clastix/capsule]
  accounts: [capsule, "*-capsule"]
settings:
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
operations:
- include: leader-election
  with: {lease: 42c733ea.clastix.capsule.io}
  when: {is: {leaderElect: "true"}}
- include: events
  versions: "<0.13.0"
- include: events
  id: events-api
  versions: ">=0.13.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
# The chart binds cluster-admin by default. These operations sample it, and its narrower manager.rbac.minimal role meets them.
- id: watch-tenants
  breaks: Its caches never fill, so it keeps restarting and its webhooks refuse requests.
  severity: error
  sample: true
  rules:
  - {apiGroups: [capsule.clastix.io], resources: [tenants, capsuleconfigurations, tenantresources, globaltenantresources], verbs: [get, list, watch]}
  - {apiGroups: [capsule.clastix.io], resources: [resourcepools, resourcepoolclaims], verbs: [get, list, watch], versions: ">=0.10.0"}
  - {apiGroups: [capsule.clastix.io], resources: [tenantowners], verbs: [get, list, watch], versions: ">=0.12.0"}
  - {apiGroups: [capsule.clastix.io], resources: [rulestatuses, customquotas, globalcustomquotas, quantityledgers], verbs: [get, list, watch], versions: ">=0.13.0"}
  - {apiGroups: [capsule.clastix.io], resources: [globalresourcequotas], verbs: [get, list, watch], versions: ">=0.14.0"}
  - {apiGroups: [""], resources: [namespaces, pods, services, persistentvolumes, limitranges, resourcequotas], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch], versions: ">=0.11.0"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch], versions: ">=0.12.0"}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, list, watch], versions: ">=0.12.0"}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get, list, watch], versions: ">=0.12.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch], versions: ">=0.13.0"}
- id: reconcile-tenants
  breaks: Tenants do not list their namespaces, and those namespaces do not get the Tenant's labels and annotations.
  severity: error
  sample: true
  rules:
  - {apiGroups: [capsule.clastix.io], resources: [tenants/status], verbs: [update]}
  - {apiGroups: [capsule.clastix.io], resources: [tenants], verbs: [patch], versions: ">=0.13.0"}
  - {apiGroups: [capsule.clastix.io], resources: [rulestatuses], verbs: [create, update], versions: ">=0.13.0"}
  - {apiGroups: [""], resources: [namespaces], verbs: [update]}
  writesNamespace:
    name: tenant-example
    verb: update
    labels: {capsule.clastix.io/tenant: example}
- id: set-pod-security
  breaks: It cannot put the Pod Security labels that a Tenant asks for on its namespaces.
  severity: info
  feature: Pod Security labels in namespaceOptions
  writesNamespace:
    name: tenant-example
    verb: update
    labels: {pod-security.kubernetes.io/enforce: restricted}
- id: bind-owners
  breaks: Owners get no rights in their Tenant's namespaces.
  severity: error
  sample: true
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create, update]}
  owns:
  - {apiVersion: capsule.clastix.io/v1beta2, kind: Tenant, resource: tenants, clusterScoped: true, children: [rbac.authorization.k8s.io/rolebindings]}
- id: bind-default-roles
  breaks: It may not bind the admin role, so owners with the default roles get no rights in their namespaces.
  severity: warning
  feature: owners' default clusterRoles
  permanent: Keep admin in the chart value manager.rbac.bindableClusterRoles, from 0.14
  bindsRoles:
  - {kind: ClusterRole, name: admin}
- id: let-owners-create-namespaces
  breaks: Owners may not create or delete namespaces.
  severity: error
  sample: true
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [create, update]}
  createsRoles:
  - kind: ClusterRole
    name: capsule-namespace-provisioner
    binds: true
    rules:
    - {apiGroups: [""], resources: [namespaces], verbs: [create]}
  - kind: ClusterRole
    name: capsule-namespace-deleter
    rules:
    - {apiGroups: [""], resources: [namespaces], verbs: [delete]}
- id: register-webhooks
  breaks: It cannot register its webhooks, so the rules of Tenants are not enforced.
  severity: error
  sample: true
  versions: ">=0.13.0"
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [create]}
- id: enforce-limits
  breaks: A Tenant's quotas, limit ranges and network policies do not reach its namespaces.
  severity: warning
  sample: true
  feature: quotas and policies of Tenants
  rules:
  - {apiGroups: [""], resources: [resourcequotas, limitranges], verbs: [create, update]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update]}
  owns:
  - {apiVersion: capsule.clastix.io/v1beta2, kind: Tenant, resource: tenants, clusterScoped: true, children: [resourcequotas, limitranges, networking.k8s.io/networkpolicies]}
- id: clean-up
  breaks: A removed owner keeps its rights, and removed quotas, policies and a deleted Tenant's namespaces stay behind.
  severity: warning
  sample: true
  feature: changing or deleting a Tenant
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [deletecollection]}
  - {apiGroups: [""], resources: [resourcequotas, limitranges], verbs: [deletecollection]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [deletecollection]}
  - {apiGroups: [""], resources: [namespaces], verbs: [delete], versions: ">=0.13.0"}
- id: label-tenant-objects
  breaks: A Tenant's volumes, pods and Services do not get its labels.
  severity: warning
  sample: true
  feature: volume ownership and additionalMetadata
  rules:
  - {apiGroups: [""], resources: [persistentvolumes, pods, services], verbs: [update]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [update]}
- id: issue-certificate
  breaks: It cannot issue its webhooks' certificate, so it exits at start-up if it manages that itself.
  severity: warning
  sample: true
  versions: "<0.13.0"
  feature: tls.enableController
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, update], namespace: "${namespace}"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [tenants.capsule.clastix.io], verbs: [get, update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get, list, watch, update]}
- id: replicate-resources
  breaks: TenantResources and GlobalTenantResources cannot act as the account that they name.
  severity: info
  sample: true
  versions: ">=0.13.0"
  feature: replication with a serviceAccount
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [impersonate]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: capsule-crds
summary: The Capsule chart's hook Job that applies its CRDs.
upstream:
  repository: projectcapsule/capsule
transient: true
match:
  accounts: [capsule-crds, "*-capsule-crds"]
operations:
# The chart also grants jobs in the core group, where no such resource exists. The hook only applies CRDs.
- id: apply-crds
  breaks: The hook Job cannot apply Capsule's CRDs, so the Helm install or upgrade fails.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [capsuleconfigurations.capsule.clastix.io, tenants.capsule.clastix.io, tenantresources.capsule.clastix.io, globaltenantresources.capsule.clastix.io], verbs: [create, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: capsule-post-install
summary: The Capsule chart's hook Job that waits for the webhooks' certificate.
upstream:
  repository: projectcapsule/capsule
transient: true
match:
  accounts: [capsule-post-install, "*-capsule-post-install"]
operations:
- id: wait-for-certificate
  breaks: The hook Job never sees the certificate, so the Helm install times out.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: capsule-pre-delete
summary: The Capsule chart's hook Job that deletes its certificate and generated roles on uninstall.
upstream:
  repository: projectcapsule/capsule
transient: true
match:
  accounts: [capsule-pre-delete, "*-capsule-pre-delete"]
settings:
  certificate: {granted: {apiGroup: "", resource: secrets, like: "*"}, default: [capsule-tls]}
operations:
- id: delete-leftovers
  breaks: The hook Job cannot delete what Capsule created, so the Helm uninstall fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${certificate}"], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], resourceNames: [capsule-namespace-deleter, capsule-namespace-provisioner], verbs: [delete]}
