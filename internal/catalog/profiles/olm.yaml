apiVersion: rbacdoctor/v1
kind: Profile
name: olm
summary: Operator Lifecycle Manager v0, which installs and upgrades operators from catalogs.
upstream:
  repository: operator-framework/operator-lifecycle-manager
  versions: ">=0.28.0 <0.47.0"
  checked: ["0.28.0", "0.31.0", "0.32.0", "0.46.0"]
match:
  images: [operator-framework/olm]
  args: [olm]
  accounts: [olm-operator-serviceaccount]
operations:
# Upstream grants nearly every verb on everything, since a bundle may hold any kind. These operations sample it.
- id: watch-operators
  breaks: Its caches never fill, so no operator is installed or upgraded.
  severity: error
  sample: true
  rules:
  - {apiGroups: [operators.coreos.com], resources: [clusterserviceversions, subscriptions, installplans, catalogsources, operatorgroups, operatorconditions, operators, olmconfigs], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces, pods, services, configmaps, secrets, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch], versions: ">=0.32.0"}
- id: serve-catalogs
  breaks: It cannot run the pod of a CatalogSource or unpack a bundle, so Subscriptions do not resolve or install.
  severity: error
  sample: true
  rules:
  - {apiGroups: [""], resources: [pods, services, serviceaccounts, configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create], namespace: "${namespace}", versions: ">=0.32.0"}
  - {apiGroups: [operators.coreos.com], resources: [catalogsources/status], verbs: [update]}
  owns:
  - {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, resource: catalogsources, namespace: "${namespace}", children: [serviceaccounts]}
- id: install-operators
  breaks: An InstallPlan fails, or its ClusterServiceVersion never reaches Succeeded.
  severity: error
  sample: true
  rules:
  - {apiGroups: [operators.coreos.com], resources: [installplans, clusterserviceversions, operatorconditions], verbs: [create, update]}
  - {apiGroups: [operators.coreos.com], resources: [subscriptions/status, installplans/status, clusterserviceversions/status, operatorgroups/status], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, update]}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update]}
  - {apiGroups: [""], resources: [serviceaccounts, services, secrets, configmaps], verbs: [create, update]}
- id: grant-operators
  breaks: It cannot give an operator the rights that its bundle asks for, so the install fails.
  severity: error
  sample: true
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, clusterroles], verbs: [create, update, escalate, bind]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, clusterrolebindings], verbs: [create, update]}
- id: label-namespaces
  breaks: Namespaces lack their OperatorGroup's label, so an operator's webhooks skip them.
  severity: warning
  sample: true
  feature: OperatorGroups with target namespaces
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [update]}
- id: register-apis
  breaks: An operator with a webhook or an API server, such as the package server, fails to install.
  severity: warning
  sample: true
  feature: operators with webhooks or APIServices
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, create, update]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [create, update]}
- id: clean-up
  breaks: Replaced operators, their roles and outdated catalog pods stay behind.
  severity: warning
  sample: true
  feature: upgrades and uninstalls
  rules:
  - {apiGroups: [operators.coreos.com], resources: [clusterserviceversions, installplans], verbs: [delete]}
  - {apiGroups: [apps], resources: [deployments], verbs: [delete]}
  - {apiGroups: [""], resources: [pods], verbs: [delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [delete]}
- include: delegated-authentication
  breaks: The package server cannot check its callers, so kubectl get packagemanifests fails.
  severity: warning
  feature: the package server
- include: events
