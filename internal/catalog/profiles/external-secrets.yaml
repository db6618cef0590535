apiVersion: rbacdoctor/v1
kind: Profile
name: external-secrets
summary: Copies secrets from outside stores into Kubernetes Secrets, and back.
upstream:
  repository: external-secrets/external-secrets
  versions: ">=0.5.0 <2.10.0"
  checked: ["0.5.0", "0.5.9", "0.6.0", "0.6.1", "0.7.0", "0.7.2", "0.8.0", "0.9.1", "0.9.2", "0.9.12", "0.9.13", "0.9.14", "0.9.16", "0.9.19",
    "0.9.20", "0.10.7", "0.11.0", "0.12.1", "0.13.0", "0.14.0", "0.14.4", "0.15.0", "0.15.1", "0.16.0", "0.17.0", "0.18.0", "0.18.2", "0.19.0",
    "0.19.2", "0.20.1", "1.1.0", "1.1.1", "2.6.0", "2.7.0", "2.8.0", "2.9.0"]
match:
  images: [external-secrets/external-secrets]
  notArgs: [certcontroller, webhook]
  accounts: [external-secrets, "*-external-secrets"]
settings:
  watched: {flags: [--namespace]}
  leaderElect: {flags: [--enable-leader-election]}
  lease: {flags: [--leader-election-id], default: [external-secrets-controller]}
  stores: {flags: [--enable-secret-store-reconciler]}
  clusterStores: {flags: [--enable-cluster-store-reconciler]}
  clusterSecrets: {flags: [--enable-cluster-external-secret-reconciler]}
  pushes: {flags: [--enable-push-secret-reconciler]}
  clusterPushes: {flags: [--enable-cluster-push-secret-reconciler]}
  genericTargets: {flags: [--unsafe-allow-generic-targets]}
  metricsAuth: {flags: [--metrics-auth]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: config-map-lock
  breaks: It cannot take the ConfigMap that it locks beside its Lease, so it never leads and does no work.
  severity: error
  versions: "<0.6.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [external-secrets-controller], verbs: [get, update], namespace: "${namespace}"}
- include: events
  with: {namespace: "${watched}"}
- include: delegated-authentication
  severity: warning
  feature: chart value metrics.listen.auth.enabled
  when: {is: {metricsAuth: "true"}}
- id: watch-external-secrets
  breaks: Its caches never fill, so it exits after two minutes and no ExternalSecret is synced.
  severity: error
  rules:
  - {apiGroups: [external-secrets.io], resources: [externalsecrets, secretstores], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [generators.external-secrets.io], resources: [generatorstates], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.14.0"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: write-secrets
  breaks: ExternalSecrets never become Ready, and their Secrets are not created or refreshed.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${watched}"}
  # It adds a finalizer before it syncs.
  - {apiGroups: [external-secrets.io], resources: [externalsecrets], verbs: [update], namespace: "${watched}", versions: ">=0.20.0 <1.1.1"}
  - {apiGroups: [external-secrets.io], resources: [externalsecrets], verbs: [patch], namespace: "${watched}", versions: ">=1.1.1"}
- id: report-status
  breaks: Secrets are written, but ExternalSecrets never show as Ready.
  severity: error
  rules:
  - {apiGroups: [external-secrets.io], resources: [externalsecrets/status], verbs: [patch], namespace: "${watched}", versions: "<0.11.0"}
  - {apiGroups: [external-secrets.io], resources: [externalsecrets/status], verbs: [update], namespace: "${watched}", versions: ">=0.11.0"}
- id: own-secrets
  breaks: Where owner references are enforced, the Secrets of ExternalSecrets are not created or taken over.
  severity: error
  versions: ">=0.16.0"
  owns:
  - {apiVersion: external-secrets.io/v1, kind: ExternalSecret, resource: externalsecrets, namespace: "${watched}", children: [secrets], adopts: true}
  permanentOn: {openshift: Keep the chart value openshiftFinalizers=true}
- id: own-secrets-v1beta1
  breaks: Where owner references are enforced, the Secrets of ExternalSecrets are not created or taken over.
  severity: error
  versions: "<0.16.0"
  owns:
  - {apiVersion: external-secrets.io/v1beta1, kind: ExternalSecret, resource: externalsecrets, namespace: "${watched}", children: [secrets], adopts: true}
- id: merge-secrets
  breaks: An ExternalSecret that merges into a Secret made by something else fails to sync.
  severity: warning
  feature: Secrets that already exist
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [patch], namespace: "${watched}"}
- id: delete-secrets
  breaks: A Secret stays behind when its ExternalSecret changes target or its source is deleted.
  severity: warning
  feature: clean-up of Secrets
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${watched}"}
- id: validate-stores
  breaks: SecretStores never become Ready, so the ExternalSecrets that use them wait.
  severity: error
  when: {isNot: {stores: "false"}}
  rules:
  - {apiGroups: [external-secrets.io], resources: [secretstores/status], verbs: [patch], namespace: "${watched}"}
- id: validate-cluster-stores
  breaks: ClusterSecretStores never become Ready, and if it cannot list them it exits.
  severity: error
  when: {isNot: {clusterStores: "false"}}
  permanent: Set the chart value processClusterStore, which changes the flag and the role together
  rules:
  - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [get, list, watch]}
  - {apiGroups: [external-secrets.io], resources: [clustersecretstores/status], verbs: [patch]}
- id: check-store-conditions
  breaks: It cannot read a namespace's labels, so a ClusterSecretStore with conditions serves no namespace.
  severity: warning
  versions: ">=0.6.1"
  feature: ClusterSecretStore conditions
  when: {isNot: {clusterStores: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: watch-cluster-external-secrets
  breaks: Its caches of ClusterExternalSecrets and namespaces never fill, so it exits after two minutes.
  severity: error
  when: {isNot: {clusterSecrets: "false"}}
  permanent: Set the chart value processClusterExternalSecret, which changes the flag and the role together
  rules:
  - {apiGroups: [external-secrets.io], resources: [clusterexternalsecrets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch], versions: ">=0.9.2"}
- id: cluster-external-secrets
  breaks: ClusterExternalSecrets reach no namespace, or do not show which they reached.
  severity: warning
  feature: ClusterExternalSecrets
  when: {isNot: {clusterSecrets: "false"}}
  permanent: Set the chart value processClusterExternalSecret, which changes the flag and the role together
  rules:
  - {apiGroups: [external-secrets.io], resources: [clusterexternalsecrets], verbs: [update], versions: ">=0.20.0 <1.1.1"}
  - {apiGroups: [external-secrets.io], resources: [clusterexternalsecrets], verbs: [patch], versions: ">=1.1.1"}
  - {apiGroups: [external-secrets.io], resources: [clusterexternalsecrets/status], verbs: [patch]}
  - {apiGroups: [external-secrets.io], resources: [externalsecrets], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch], versions: "<0.9.2"}
  # It updates a namespace to add and remove a finalizer, and sets no label.
  - {apiGroups: [""], resources: [namespaces], verbs: [update], versions: ">=0.20.0"}
- id: own-external-secrets
  breaks: Where owner references are enforced, ClusterExternalSecrets reach no namespace.
  severity: warning
  versions: ">=0.16.0"
  feature: ClusterExternalSecrets
  when: {isNot: {clusterSecrets: "false"}}
  owns:
  - {apiVersion: external-secrets.io/v1, kind: ClusterExternalSecret, resource: clusterexternalsecrets, clusterScoped: true, namespace: "${watched}", children: [external-secrets.io/externalsecrets]}
- id: own-external-secrets-v1beta1
  breaks: Where owner references are enforced, ClusterExternalSecrets reach no namespace.
  severity: warning
  versions: "<0.16.0"
  feature: ClusterExternalSecrets
  when: {isNot: {clusterSecrets: "false"}}
  owns:
  - {apiVersion: external-secrets.io/v1beta1, kind: ClusterExternalSecret, resource: clusterexternalsecrets, clusterScoped: true, namespace: "${watched}", children: [external-secrets.io/externalsecrets]}
- id: delete-external-secrets
  breaks: An ExternalSecret stays behind in a namespace that its ClusterExternalSecret no longer selects.
  severity: warning
  feature: ClusterExternalSecrets
  when: {isNot: {clusterSecrets: "false"}}
  permanent: Use a chart from 0.6.1 on, with the value processClusterExternalSecret
  rules:
  - {apiGroups: [external-secrets.io], resources: [externalsecrets], verbs: [delete], namespace: "${watched}"}
- id: watch-push-secrets
  breaks: Its cache of PushSecrets never fills, so it exits after two minutes.
  severity: error
  versions: ">=0.7.0"
  when: {isNot: {pushes: "false"}}
  permanent: Set the chart value processPushSecret, which changes the flag and the role together
  rules:
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: push-secrets
  breaks: PushSecrets show no status, and one with deletionPolicy Delete sends nothing to the outside store.
  severity: warning
  versions: ">=0.7.0"
  feature: PushSecrets
  when: {isNot: {pushes: "false"}}
  permanent: Set the chart value processPushSecret, which changes the flag and the role together
  rules:
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [external-secrets.io], resources: [pushsecrets/status], verbs: [patch], namespace: "${watched}"}
- id: hold-stores
  breaks: A SecretStore that a PushSecret with deletionPolicy Delete uses gets no finalizer, and is no longer validated.
  severity: warning
  versions: ">=0.20.0"
  feature: PushSecrets
  when: {isNot: {pushes: "false", stores: "false"}}
  rules:
  - {apiGroups: [external-secrets.io], resources: [secretstores], verbs: [update], namespace: "${watched}"}
- id: hold-cluster-stores
  breaks: A ClusterSecretStore that a PushSecret with deletionPolicy Delete uses gets no finalizer, and is no longer validated.
  severity: warning
  versions: ">=0.20.0"
  feature: PushSecrets
  when: {isNot: {pushes: "false", clusterStores: "false"}}
  rules:
  - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [update]}
- id: watch-cluster-push-secrets
  breaks: Its caches of ClusterPushSecrets, PushSecrets and namespaces never fill, so it exits after two minutes.
  severity: error
  versions: ">=0.15.0"
  when: {isNot: {clusterPushes: "false"}}
  permanent: Set the chart values processClusterPushSecret and processPushSecret both on or both off
  rules:
  - {apiGroups: [external-secrets.io], resources: [clusterpushsecrets], verbs: [get, list, watch]}
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: cluster-push-secrets
  breaks: ClusterPushSecrets reach no namespace, or do not show which they reached.
  severity: warning
  versions: ">=0.15.0"
  feature: ClusterPushSecrets
  when: {isNot: {clusterPushes: "false"}}
  permanent: Set the chart values processClusterPushSecret and processPushSecret both on or both off
  rules:
  - {apiGroups: [external-secrets.io], resources: [clusterpushsecrets/status], verbs: [patch]}
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: external-secrets.io/v1alpha1, kind: ClusterPushSecret, resource: clusterpushsecrets, clusterScoped: true, namespace: "${watched}", children: [external-secrets.io/pushsecrets]}
- id: delete-push-secrets
  breaks: A PushSecret stays behind in a namespace that its ClusterPushSecret no longer selects.
  severity: warning
  versions: ">=0.15.0"
  feature: ClusterPushSecrets
  when: {isNot: {clusterPushes: "false"}}
  permanent: Set the chart values processClusterPushSecret and processPushSecret both on or both off
  rules:
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [delete], namespace: "${watched}"}
- id: read-references
  breaks: A store or template that refers to a ServiceAccount or a ConfigMap fails to sync.
  severity: warning
  feature: serviceAccountRef, caProvider and templateFrom
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${watched}"}
# Info, since the chart can drop this rule in favour of grants on single accounts, and no flag shows that.
- id: request-tokens
  breaks: A store that signs in with a ServiceAccount's token, as cloud workload identity does, cannot authenticate.
  severity: info
  feature: chart value rbac.serviceAccountTokenCreate
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create], namespace: "${watched}"}
- id: run-generators
  breaks: An ExternalSecret that takes its value from a generator, such as a password or a registry token, fails to sync.
  severity: warning
  feature: generators
  rules:
  - {apiGroups: [generators.external-secrets.io], resources: [acraccesstokens, ecrauthorizationtokens, gcraccesstokens, fakes, passwords], verbs: [get], namespace: "${watched}", versions: ">=0.7.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [vaultdynamicsecrets], verbs: [get], namespace: "${watched}", versions: ">=0.8.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [webhooks], verbs: [get], namespace: "${watched}", versions: ">=0.9.13"}
  - {apiGroups: [generators.external-secrets.io], resources: [githubaccesstokens], verbs: [get], namespace: "${watched}", versions: ">=0.9.16"}
  # From 0.11 it reads generators through its cache.
  - {apiGroups: [generators.external-secrets.io], resources: [acraccesstokens, ecrauthorizationtokens, gcraccesstokens, fakes, passwords, vaultdynamicsecrets, githubaccesstokens, webhooks], verbs: [list, watch], namespace: "${watched}", versions: ">=0.11.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [stssessiontokens, uuids], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.11.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [quayaccesstokens], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.13.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [grafanas], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.14.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [generatorstates], verbs: [create, update, delete], namespace: "${watched}", versions: ">=0.14.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [mfas], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.18.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [sshkeys], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.19.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [cloudsmithaccesstokens], verbs: [get, list, watch], namespace: "${watched}", versions: ">=0.20.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [beyondtrustworkloadcredentialsdynamicsecrets], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.7.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [gitlabdeploytokens], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.8.0"}
# Info, since the chart can drop this rule and no flag shows that.
- id: run-cluster-generators
  breaks: An ExternalSecret that refers to a ClusterGenerator fails to sync.
  severity: info
  versions: ">=0.11.0"
  feature: chart value processClusterGenerator
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [generators.external-secrets.io], resources: [clustergenerators], verbs: [get, list, watch]}
- id: write-config-maps
  breaks: An ExternalSecret whose target is a ConfigMap fails to sync.
  severity: warning
  feature: chart value genericTargets.enabled
  when: {is: {genericTargets: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch, create, update, delete], namespace: "${watched}"}
- id: spare-rights
  breaks: The chart grants these too, but no default feature is known to use them.
  severity: info
  when: {isNot: {watched: "?*", clusterStores: "false", clusterSecrets: "false", pushes: "false", clusterPushes: "false"}}
  rules:
  - {apiGroups: [external-secrets.io], resources: [secretstores, clustersecretstores], verbs: [patch]}
  - {apiGroups: [external-secrets.io], resources: [secretstores/status, clustersecretstores/status, clusterexternalsecrets/status], verbs: [update]}
  - {apiGroups: [external-secrets.io], resources: [pushsecrets], verbs: [patch], versions: ">=0.7.0"}
  - {apiGroups: [external-secrets.io], resources: [pushsecrets/status], verbs: [update], versions: ">=0.7.0"}
  - {apiGroups: [external-secrets.io], resources: [externalsecrets/status, secretstores/status, clustersecretstores/status, clusterexternalsecrets/status, pushsecrets/status], verbs: [get], versions: ">=0.9.20"}
  - {apiGroups: [external-secrets.io], resources: [externalsecrets/status], verbs: [patch], versions: ">=0.11.0"}
  - {apiGroups: [generators.external-secrets.io], resources: [generatorstates], verbs: [patch, deletecollection], versions: ">=0.14.0"}
  - {apiGroups: [external-secrets.io], resources: [clusterpushsecrets], verbs: [update, patch], versions: ">=0.15.0"}
  - {apiGroups: [external-secrets.io], resources: [clusterpushsecrets/status], verbs: [get, update], versions: ">=0.15.0"}
  - {apiGroups: [external-secrets.io], resources: [clusterexternalsecrets], verbs: [update], versions: ">=1.1.1"}
  - {apiGroups: [""], resources: [namespaces], verbs: [patch], versions: ">=0.20.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}", versions: ">=0.6.0"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [update, patch], namespace: "${namespace}", versions: ">=0.6.0"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update, patch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: external-secrets-cert-controller
summary: Makes and renews the certificate of the External Secrets webhook.
upstream:
  repository: external-secrets/external-secrets
  versions: ">=0.5.0 <2.10.0"
  checked: ["0.5.0", "0.5.9", "0.6.0", "0.8.1", "0.8.2", "0.19.0", "0.19.1", "2.9.0"]
match:
  images: [external-secrets/external-secrets]
  args: [certcontroller]
  accounts: [external-secrets-cert-controller, "*-external-secrets-cert-controller"]
settings:
  secret:
    flags: [--secret-name]
    granted: {apiGroup: "", resource: secrets, like: "*-webhook"}
    default: [external-secrets-webhook]
  secretNamespace: {flags: [--secret-namespace], assumed: ["${namespace}"], default: [default]}
  crds:
    flags: [--crd-names]
    default: [externalsecrets.external-secrets.io, secretstores.external-secrets.io, clustersecretstores.external-secrets.io]
  leaderElect: {flags: [--enable-leader-election]}
  metricsAuth: {flags: [--metrics-auth]}
operations:
- include: leader-election
  with: {lease: crd-certs-controller}
  when: {is: {leaderElect: "true"}}
- id: config-map-lock
  breaks: It cannot take the ConfigMap that it locks beside its Lease, so it never leads and does no work.
  severity: error
  versions: "<0.6.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [crd-certs-controller], verbs: [get, update], namespace: "${namespace}"}
- include: events
- include: delegated-authentication
  severity: warning
  feature: chart value certController.metrics.listen.auth.enabled
  when: {is: {metricsAuth: "true"}}
- id: store-certificate
  breaks: The webhook gets no certificate and is never ready, so no ExternalSecret or store can be written.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get, update], namespace: "${secretNamespace}"}
- id: inject-crds
  breaks: It cannot put the webhook's CA into the CRDs, so it never finishes and its pod stays unready.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: ["${crds}"], verbs: [update]}
- id: inject-webhooks
  breaks: The validating webhooks get no CA bundle, so writing an ExternalSecret or a store fails with a certificate error.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [secretstore-validate, externalsecret-validate], verbs: [update]}
- id: check-webhook
  breaks: Its readiness probe cannot see the webhook's endpoints, so its pod stays unready.
  severity: error
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: "<0.19.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], versions: ">=0.19.1"}
- id: spare-rights
  breaks: The chart grants these too, but no default feature is known to use them.
  severity: info
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: ["${crds}"], verbs: [patch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [secretstore-validate, externalsecret-validate], verbs: [patch]}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [list, watch, patch], namespace: "${secretNamespace}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=0.19.1"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get], namespace: "${namespace}", versions: ">=0.19.1"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update, patch], namespace: "${namespace}", versions: ">=0.8.2"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: external-secrets-webhook
summary: Validates External Secrets resources, and makes no request unless it guards its metrics.
upstream:
  repository: external-secrets/external-secrets
  versions: ">=0.5.0 <2.10.0"
  checked: ["0.5.0", "2.9.0"]
match:
  images: [external-secrets/external-secrets]
  args: [webhook]
  accounts: [external-secrets-webhook, "*-external-secrets-webhook"]
settings:
  metricsAuth: {flags: [--metrics-auth]}
operations:
- include: delegated-authentication
  severity: warning
  feature: chart value webhook.metrics.listen.auth.enabled
  when: {is: {metricsAuth: "true"}}
