apiVersion: rbacdoctor/v1
kind: Profile
name: gatekeeper-operator
summary: Installs Gatekeeper from a Gatekeeper resource.
upstream:
  # Releases other than 0.2.0, 0.2.1 and 3.11.1 are from the maintained fork, stolostron/gatekeeper-operator.
  repository: gatekeeper/gatekeeper-operator
  versions: ">=0.2.0 <3.22.0"
  checked: ["0.2.0", "0.2.4", "0.2.6", "3.11.1", "3.11.2", "3.14.0", "3.14.1", "3.14.2", "3.14.3", "3.15.1", "3.15.2", "3.15.5", "3.17.0", "3.17.1",
    "3.17.3", "3.18.0", "3.18.1", "3.19.0", "3.21.0"]
match:
  images: [gatekeeper/gatekeeper-operator, gatekeeper/gatekeeper-rhel9-operator]
  accounts: [gatekeeper-operator-controller-manager, "*-gatekeeper-operator-controller-manager"]
settings:
  # On OpenShift the program's default is openshift-gatekeeper-system, which a setting cannot express.
  target: {env: GATEKEEPER_TARGET_NAMESPACE, default: ["${namespace}"]}
  leaderElection: {flags: [--leader-elect], assumed: ["true"], default: ["false"]}
operations:
- include: leader-election
  with: {lease: 5ff985cc.gatekeeper.sh}
  when: {is: {leaderElection: "true"}}

- id: lock-configmap
  breaks: It takes a ConfigMap lock as well as the Lease, and never becomes the leader without both.
  severity: error
  versions: "<0.3.0"
  when: {is: {leaderElection: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [5ff985cc.gatekeeper.sh], verbs: [get, update], namespace: "${namespace}"}

- include: events
  with: {namespace: "${namespace}"}

# Each release branch dropped the sidecar in a patch of its own.
- include: delegated-authentication
  breaks: Its kube-rbac-proxy sidecar cannot check callers, so its metrics cannot be scraped.
  severity: warning
  feature: metrics
  versions: "<3.14.2 || >=3.15.0 <3.15.2 || >=3.17.0 <3.17.1"

- id: watch-gatekeepers
  breaks: Its cache never fills, so Gatekeeper is not installed.
  severity: error
  rules:
  - {apiGroups: [operator.gatekeeper.sh], resources: [gatekeepers], verbs: [get, list, watch]}

- id: watch-children
  breaks: Its caches of the objects that it owns never fill, so it exits without installing Gatekeeper.
  severity: error
  versions: ">=3.21.0"
  rules:
  - {apiGroups: [""], resources: [services, secrets, serviceaccounts], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [list, watch]}

- id: write-namespace
  breaks: It cannot create or label Gatekeeper's namespace, so the install fails at its first step.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${target}"], verbs: [get, update]}

- id: restrict-namespace
  breaks: It cannot put the restricted Pod Security level on Gatekeeper's namespace, so the install fails at its first step.
  severity: error
  versions: ">=3.11.0"
  writesNamespace:
    name: "${target}"
    verb: update
    creates: true
    labels:
      admission.gatekeeper.sh/ignore: no-self-managing
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.24
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest

- id: create-namespace
  breaks: It cannot install Gatekeeper into a namespace that does not exist yet.
  severity: warning
  feature: a target namespace other than its own, as on OpenShift
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [create]}

- id: deploy-gatekeeper
  breaks: It cannot create or change Gatekeeper's CRDs, Deployments, Service or certificate Secret.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, update]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, create, update], namespace: "${target}"}
  - {apiGroups: [""], resources: [resourcequotas, secrets, serviceaccounts, services], verbs: [get, create, update], namespace: "${target}"}
  owns:
  - apiVersion: operator.gatekeeper.sh/v1alpha1
    kind: Gatekeeper
    resource: gatekeepers
    clusterScoped: true
    namespace: "${target}"
    children: [apps/deployments, services, secrets, serviceaccounts, resourcequotas]
    adopts: true

# The fork's 0.2.5 and 0.2.6 create neither this nor a PodSecurityPolicy.
- id: create-disruption-budget
  breaks: It cannot create or change the PodDisruptionBudget of Gatekeeper's webhook, so the install fails.
  severity: error
  versions: "<0.2.5 || >=3.11.0"
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, update], namespace: "${target}"}

- id: register-webhooks
  breaks: It cannot register Gatekeeper's webhooks, so no constraint is enforced at admission.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], verbs: [create]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [gatekeeper-validating-webhook-configuration], verbs: [get, update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [gatekeeper-mutating-webhook-configuration], verbs: [get, update]}

- id: remove-webhooks
  breaks: A webhook that the Gatekeeper resource turns off stays registered, and the reconcile stops there.
  severity: warning
  feature: spec.validatingWebhook or spec.mutatingWebhook set to Disabled
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [gatekeeper-validating-webhook-configuration], verbs: [delete]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [gatekeeper-mutating-webhook-configuration], verbs: [delete]}

# It holds neither escalate nor bind, so it must hold every right in the roles below, wildcards included.
- id: grant-gatekeeper
  breaks: It cannot create and bind Gatekeeper's roles, so the install fails.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, create, update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, create, update], namespace: "${target}"}
  createsRoles:
  - kind: ClusterRole
    name: gatekeeper-manager-role
    binds: true
    rules:
    - {apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [config.gatekeeper.sh], resources: [configs/status], verbs: [get, update, patch]}
    - {apiGroups: [constraints.gatekeeper.sh, status.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates/status], verbs: [get, update, patch]}
    - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates/finalizers], verbs: [update]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [gatekeeper-validating-webhook-configuration], verbs: [get, list, watch, update, patch, delete]}
  - kind: Role
    name: gatekeeper-manager-role
    namespace: "${target}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [events], verbs: [create, patch]}
    - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, patch, delete]}

# The fork's 0.2 releases do this too. 3.11 fits the pods to the restricted SCC instead.
- id: grant-anyuid
  breaks: On OpenShift it cannot create the Role that lets Gatekeeper use the SCC anyuid, so the install fails.
  severity: error
  versions: "<0.3.0"
  when: {served: [security.openshift.io]}
  permanent: Install it from its OLM bundle or with its OpenShift overlay, which grant this, or upgrade to 3.11.1, which needs no SCC
  createsRoles:
  - kind: Role
    name: gatekeeper-manager-role
    namespace: "${target}"
    binds: true
    rules:
    - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [anyuid], verbs: [use]}

- id: grant-old-rights
  breaks: It cannot grant the PodSecurityPolicy and finalizer rights in Gatekeeper's ClusterRole, so the install fails.
  severity: error
  versions: "<3.20.0"
  createsRoles:
  - kind: ClusterRole
    name: gatekeeper-manager-role
    binds: true
    rules:
    # The role names this API whether or not the cluster serves it.
    - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [gatekeeper-admin], verbs: [use], versions: "<0.2.5 || >=3.11.0"}
    - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates/finalizers], verbs: [get, patch, delete], versions: "<3.19.0"}

- id: grant-mutation
  breaks: It cannot grant Gatekeeper its rights on mutators and their webhook, so an install with mutation fails.
  severity: warning
  feature: spec.mutatingWebhook
  createsRoles:
  - kind: ClusterRole
    name: gatekeeper-manager-role
    binds: true
    rules:
    - {apiGroups: [mutations.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [gatekeeper-mutating-webhook-configuration], verbs: [get, list, watch, update, patch]}

- id: grant-external-data
  breaks: It cannot grant Gatekeeper its rights on external data providers, so the install fails.
  severity: error
  versions: ">=3.11.0"
  createsRoles:
  - kind: ClusterRole
    name: gatekeeper-manager-role
    binds: true
    rules:
    - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers], verbs: [get, list, watch, create, update, patch, delete]}

- id: grant-new-rights
  breaks: It cannot grant Gatekeeper the rights that its newer releases added, so the install fails.
  severity: error
  versions: ">=3.14.0"
  createsRoles:
  - kind: ClusterRole
    name: gatekeeper-manager-role
    binds: true
    rules:
    - {apiGroups: [""], resources: [events], verbs: [create, patch]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch, create, update, patch, delete], versions: ">=3.17.0"}
    - {apiGroups: [expansion.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [config.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, update, patch, delete], versions: ">=3.18.0"}
    - {apiGroups: [connection.gatekeeper.sh], resources: ["*"], verbs: [get, list, watch, create, update, patch, delete], versions: ">=3.21.0"}
    - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers/status], verbs: [get, list, watch, update, patch], versions: ">=3.21.0"}

- id: create-pod-security-policy
  breaks: It cannot create the PodSecurityPolicy that admits Gatekeeper's pods, so the install fails.
  severity: error
  versions: "<0.2.5"
  when: {served: [policy/podsecuritypolicies]}
  rules:
  - {apiGroups: [policy], resources: [podsecuritypolicies], verbs: [create]}
  - {apiGroups: [policy], resources: [podsecuritypolicies], resourceNames: [gatekeeper-admin], verbs: [get, update]}

- id: maintain-config
  breaks: It cannot exempt system namespaces in Gatekeeper's Config.
  severity: warning
  feature: spec.config
  versions: ">=3.15.0"
  rules:
  - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [get, list, watch, create, update], namespace: "${target}"}

- id: sync-audited-kinds
  breaks: It cannot add the kinds that constraints match to Gatekeeper's Config, so an audit from the cache misses them.
  severity: info
  feature: spec.audit.auditFromCache set to Automatic
  versions: ">=3.14.0"
  rules:
  - {apiGroups: [status.gatekeeper.sh], resources: [constraintpodstatuses], verbs: [get, list, watch]}
  - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [get, create, update], namespace: "${target}", versions: "<3.15.0"}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [operator.gatekeeper.sh], resources: [gatekeepers], verbs: [create, update, patch, delete]}
  - {apiGroups: [operator.gatekeeper.sh], resources: [gatekeepers/status], verbs: [get, update, patch]}
  - {apiGroups: [operator.gatekeeper.sh], resources: [gatekeepers/finalizers], verbs: [get, update, patch, delete]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch, patch, delete]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [resourcequotas, serviceaccounts, services], verbs: [list, watch, patch, delete], namespace: "${target}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch, patch, delete], namespace: "${target}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [list, watch, patch, delete], namespace: "${target}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [list, watch, patch, delete]}

- id: spare-event-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=3.14.0"
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, update, delete]}
