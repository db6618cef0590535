apiVersion: rbacdoctor/v1
kind: Profile
name: sealed-secrets
summary: Decrypts SealedSecrets into Secrets, and keeps the sealing keys.
upstream:
  repository: bitnami-labs/sealed-secrets
  versions: ">=0.18.0 <0.37.0"
  checked: ["0.18.0", "0.18.5", "0.19.1", "0.30.0", "0.31.0", "0.36.6"]
match:
  images: [sealed-secrets-controller, bitnami/sealed-secrets, bitnamilegacy/sealed-secrets]
  accounts: [sealed-secrets, "*-sealed-secrets", sealed-secrets-controller]
settings:
  allNamespaces: {flags: [--all-namespaces], env: SEALED_SECRETS_ALL_NAMESPACES}
  # With this list it watches these namespaces and its own, not the whole cluster.
  additional: {flags: [--additional-namespaces], env: SEALED_SECRETS_ADDITIONAL_NAMESPACES}
  additionalOrOwn: {flags: [--additional-namespaces], env: SEALED_SECRETS_ADDITIONAL_NAMESPACES, default: ["${namespace}"]}
  keyPrefix:
    flags: [--key-prefix]
    env: SEALED_SECRETS_KEY_PREFIX
    granted: {apiGroup: "", resource: secrets, like: "*key"}
    default: [sealed-secrets-key]
  updateStatus: {flags: [--update-status], env: SEALED_SECRETS_UPDATE_STATUS}
  skipRecreate: {flags: [--skip-recreate], env: SEALED_SECRETS_SKIP_RECREATE}
  watchKeys: {flags: [--watch-for-secrets], env: SEALED_SECRETS_WATCH_FOR_SECRETS}
operations:
- include: events
  with: {namespace: "${additional}"}
  when: {isNot: {allNamespaces: "false"}}
- id: keep-keys
  breaks: It cannot load or create its sealing keys, and exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${keyPrefix}"], verbs: [get], namespace: "${namespace}"}
- id: watch-keys
  breaks: A sealing key that is added from outside is picked up late, or only at a restart.
  severity: warning
  versions: ">=0.31.0"
  feature: --watch-for-secrets
  when: {is: {watchKeys: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [watch], namespace: "${namespace}"}
- id: unseal
  breaks: SealedSecrets are not turned into Secrets, so pods that mount them do not start.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [list, watch], namespace: "${additional}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update], namespace: "${additional}"}
- id: report-status
  breaks: SealedSecrets show no Synced condition, so GitOps tools wait on them.
  severity: warning
  feature: --update-status
  when: {isNot: {allNamespaces: "false", updateStatus: "false"}}
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets/status], verbs: [update], namespace: "${additional}"}
- id: watch-secrets
  breaks: It waits for its cache of Secrets, which it keeps to recreate deleted ones, and never starts unsealing.
  severity: error
  versions: ">=0.19.0"
  when: {isNot: {allNamespaces: "false", skipRecreate: "true"}}
  permanent: From 0.20.0, pass --skip-recreate to run without watching Secrets
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${additional}"}
- id: recreate-secrets
  breaks: A Secret that is deleted is not made again until its SealedSecret changes or the controller restarts.
  severity: warning
  versions: ">=0.19.0"
  feature: recreation of deleted Secrets
  when: {isNot: {allNamespaces: "false", skipRecreate: "true"}}
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get], namespace: "${additional}"}
- id: adopt-secrets
  breaks: Where owner references are enforced, it cannot take over a Secret that already exists.
  severity: warning
  feature: annotation sealedsecrets.bitnami.com/managed
  when: {isNot: {allNamespaces: "false"}}
  owns:
  - {apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, resource: sealedsecrets, namespace: "${additional}", children: [secrets], adopts: true, nonBlocking: true}
- id: delete-secrets
  breaks: With the old clean-up, a Secret stays behind when its SealedSecret is deleted.
  severity: info
  feature: --old-gc-behavior
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${additional}"}
- id: find-additional-namespaces
  breaks: It cannot confirm that the additional namespaces exist, and exits at start-up.
  severity: error
  when: {is: {additional: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${additional}"], verbs: [get]}
- id: unseal-own-namespace-too
  breaks: SealedSecrets in its own namespace are not unsealed, and it logs a denied watch without end.
  severity: warning
  feature: --additional-namespaces
  when: {is: {additional: "?*"}}
  permanent: With rbac.namespacedRoles, list the release's namespace in the chart value additionalNamespaces too
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, update], namespace: "${namespace}"}
- id: unseal-without-cluster-scope
  breaks: SealedSecrets in the namespaces that it is limited to are not turned into Secrets.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [list, watch], namespace: "${additionalOrOwn}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create, update], namespace: "${additionalOrOwn}"}
- id: watch-secrets-without-cluster-scope
  breaks: It waits for its cache of Secrets in a namespace that it is limited to, and never starts unsealing there.
  severity: error
  versions: ">=0.19.0"
  when: {is: {allNamespaces: "false"}, isNot: {skipRecreate: "true"}}
  permanent: From 0.20.0, pass --skip-recreate to run without watching Secrets
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${additionalOrOwn}"}
- id: report-status-without-cluster-scope
  breaks: SealedSecrets show no Synced condition, so GitOps tools wait on them.
  severity: warning
  feature: --update-status
  when: {is: {allNamespaces: "false"}, isNot: {updateStatus: "false"}}
  rules:
  - {apiGroups: [bitnami.com], resources: [sealedsecrets/status], verbs: [update], namespace: "${additionalOrOwn}"}
