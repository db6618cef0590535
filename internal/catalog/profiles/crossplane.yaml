apiVersion: rbacdoctor/v1
kind: Profile
name: crossplane
summary: Installs Crossplane packages, and composes resources from Compositions.
upstream:
  repository: crossplane/crossplane
  versions: ">=1.16.0 <2.4.0"
  checked: ["1.16.0", "1.20.0", "2.3.4"]
match:
  images: [crossplane/crossplane, upbound/crossplane]
  args: [start]
  notArgs: [rbac]
  accounts: [crossplane]
settings:
  leaderElect: {flags: [--leader-election], env: LEADER_ELECTION, assumed: ["true"]}
  webhooks: {flags: [--enable-webhooks], env: ENABLE_WEBHOOKS}
  oldWebhooks: {flags: [--webhook-enabled], env: WEBHOOK_ENABLED}
operations:
- include: leader-election
  with: {lease: crossplane-leader-election-core}
  when: {is: {leaderElect: "true"}}
- include: events
- id: store-certificates
  breaks: Its init container cannot store its TLS certificates, so the pod never starts.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update], namespace: "${namespace}"}
- id: register-webhooks
  breaks: Its init container cannot register its webhooks, so the pod never starts.
  severity: error
  when: {isNot: {webhooks: "false", oldWebhooks: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, create, patch]}
- id: watch-runtimes
  breaks: Its caches never fill, so it keeps restarting and no package is installed.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}
- id: run-packages
  breaks: It cannot deploy a provider or a function, so the package never becomes healthy.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch], namespace: "${namespace}"}
  owns:
  - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, resource: providerrevisions, clusterScoped: true, namespace: "${namespace}", children: [apps/deployments, services, serviceaccounts, secrets]}
  - {apiVersion: pkg.crossplane.io/v1, kind: FunctionRevision, resource: functionrevisions, clusterScoped: true, namespace: "${namespace}", children: [apps/deployments, services, serviceaccounts, secrets]}
- id: stop-packages
  breaks: The Deployment of a replaced package revision keeps running.
  severity: warning
  feature: package upgrades
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [delete], namespace: "${namespace}"}
# Upstream grants wildcards on its own groups, CRDs, Services and ServiceAccounts. The next operations sample them.
- id: watch-own-kinds
  breaks: Its caches never fill, so it keeps restarting and nothing is installed or composed.
  severity: error
  sample: true
  rules:
  - {apiGroups: [pkg.crossplane.io], resources: [providers, configurations, functions, providerrevisions, configurationrevisions, functionrevisions, locks], verbs: [get, list, watch]}
  - {apiGroups: [pkg.crossplane.io], resources: [imageconfigs], verbs: [get, list, watch], versions: ">=1.20.0"}
  - {apiGroups: [apiextensions.crossplane.io], resources: [compositeresourcedefinitions, compositions, compositionrevisions], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [services, serviceaccounts], verbs: [get, list, watch]}
- id: define-kinds
  breaks: It cannot write its own CRDs at start-up, or those of a package or a composite resource later.
  severity: error
  sample: true
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, update, patch]}
  - {apiGroups: [apiextensions.crossplane.io], resources: [compositeresourcedefinitions, compositeresourcedefinitions/status], verbs: [update]}
  owns:
  - {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, resource: compositeresourcedefinitions, clusterScoped: true, children: [apiextensions.k8s.io/customresourcedefinitions]}
- id: install-packages
  breaks: Providers, Configurations and Functions never become installed and healthy.
  severity: error
  sample: true
  rules:
  - {apiGroups: [pkg.crossplane.io], resources: [providerrevisions, configurationrevisions, functionrevisions, locks], verbs: [create, update, patch]}
  - {apiGroups: [pkg.crossplane.io], resources: [providers/status, configurations/status, functions/status, providerrevisions/status, configurationrevisions/status, functionrevisions/status], verbs: [update]}
  - {apiGroups: [""], resources: [services, serviceaccounts], verbs: [create, patch], namespace: "${namespace}"}
  owns:
  - {apiVersion: pkg.crossplane.io/v1, kind: Provider, resource: providers, clusterScoped: true, children: [pkg.crossplane.io/providerrevisions]}
  - {apiVersion: pkg.crossplane.io/v1, kind: Configuration, resource: configurations, clusterScoped: true, children: [pkg.crossplane.io/configurationrevisions]}
  - {apiVersion: pkg.crossplane.io/v1, kind: Function, resource: functions, clusterScoped: true, children: [pkg.crossplane.io/functionrevisions]}
- id: revise-compositions
  breaks: A new or changed Composition gets no revision, so no composite resource uses it.
  severity: error
  sample: true
  rules:
  - {apiGroups: [apiextensions.crossplane.io], resources: [compositionrevisions], verbs: [create, update]}
  owns:
  - {apiVersion: apiextensions.crossplane.io/v1, kind: Composition, resource: compositions, clusterScoped: true, children: [apiextensions.crossplane.io/compositionrevisions]}
- id: watch-version-2-kinds
  breaks: The controllers of managed resource definitions and Usages cannot fill their caches, so it keeps restarting.
  severity: warning
  sample: true
  versions: ">=2.0.0"
  feature: managed resource definitions and Usages
  rules:
  - {apiGroups: [apiextensions.crossplane.io], resources: [managedresourcedefinitions, managedresourceactivationpolicies], verbs: [get, list, watch]}
  - {apiGroups: [protection.crossplane.io], resources: [usages, clusterusages], verbs: [get, list, watch]}
- id: publish-connection-details
  breaks: A composite resource or a claim gets no connection Secret.
  severity: warning
  feature: writeConnectionSecretToRef
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, patch]}
- id: run-operations
  breaks: Operations are not run.
  severity: info
  sample: true
  versions: ">=2.0.0"
  feature: --enable-operations
  rules:
  - {apiGroups: [ops.crossplane.io], resources: [operations, cronoperations, watchoperations], verbs: [get, list, watch]}
# Only info: a DeploymentRuntimeConfig, which cannot be seen here, may replace the user.
- id: admit-package-pods
  breaks: The pods of providers and functions ask for user 2000, and are refused where that is not allowed.
  severity: info
  feature: packages whose DeploymentRuntimeConfig sets no security context
  permanent: Set the security contexts in the DeploymentRuntimeConfig named default
  runsPods:
  - name: provider-example
    namespace: "${namespace}"
    controller: Deployment
    spec:
      serviceAccountName: provider-example
      securityContext: {runAsNonRoot: true, runAsUser: 2000, runAsGroup: 2000}
      containers: [{name: package-runtime, securityContext: {allowPrivilegeEscalation: false}}]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: crossplane-rbac-manager
summary: Grants Crossplane and its providers the rights to the kinds that they handle.
upstream:
  repository: crossplane/crossplane
  versions: ">=1.16.0 <2.4.0"
  checked: ["1.16.0", "1.20.0", "2.3.4"]
match:
  images: [crossplane/crossplane, upbound/crossplane]
  args: [start]
  notArgs: [core]
  accounts: ["*crossplane*/rbac-manager", upbound-system/rbac-manager]
settings:
  leaderElect: {flags: [--leader-election], env: LEADER_ELECTION, assumed: ["true"]}
operations:
- include: leader-election
  with: {lease: crossplane-leader-election-rbac}
  when: {is: {leaderElect: "true"}}
- include: events
- id: watch-definitions
  breaks: Its caches never fill, so no new provider or composite kind gets its roles.
  severity: error
  rules:
  - {apiGroups: [apiextensions.crossplane.io], resources: [compositeresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [pkg.crossplane.io], resources: [providerrevisions], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, list, watch]}
# The roles' rules depend on the packages, so only escalate and bind cover them.
- id: grant-rights
  breaks: A new provider runs without rights, and Crossplane may not read a new composite kind.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [create, update, escalate, bind]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [create, update]}
  owns:
  - {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, resource: compositeresourcedefinitions, clusterScoped: true, children: [rbac.authorization.k8s.io/clusterroles]}
  - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, resource: providerrevisions, clusterScoped: true, children: [rbac.authorization.k8s.io/clusterroles, rbac.authorization.k8s.io/clusterrolebindings]}
