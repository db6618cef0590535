# What installers ask of the API server, to install manifests and then to upgrade them. installers.go describes the keys.
- name: kubectl
  order: file
  steps:
  - &getAndPatch {for: [object], verbs: [get, patch], breaks: &refused The install or the upgrade is refused.}
  - &post {for: [object], verbs: [create], unnamed: true, breaks: *refused}
  - &listToPrune
    for: [object]
    verbs: [list]
    unnamed: true
    optional: &removal Only pruning or uninstalling needs more
    breaks: &stays An object that a later version drops cannot be removed, and neither can the install.
  - &delete {for: [object], verbs: [delete], optional: *removal, breaks: *stays}

- name: kubectl-server-side
  order: file
  steps:
  - {for: [object], verbs: [patch, create], breaks: *refused}
  - *listToPrune
  - *delete

- name: helm
  includes: [helm3, helm4]

- name: helm3
  order: kind
  hooks: helm
  steps:
  - *getAndPatch
  - *post
  - *delete
  - {for: [dropped], verbs: [delete], breaks: "The lack is silent: the upgrade exits 0, and an object that it drops stays."}
  - {for: [crdFolder], verbs: [get], breaks: *refused}
  - {for: [crdFolder, hook], verbs: [create], unnamed: true, breaks: *refused}
  - {for: [runningHook], verbs: [list, watch], breaks: &hookHangs Helm cannot see a hook finish.}
  - {for: [removedHook], verbs: [delete, get], breaks: &hookStays "Helm cannot remove a hook's object, and fails."}
  - &findRelease {for: [release], verbs: [list, create], resource: secrets, unnamed: true, breaks: Helm cannot find or store its record of the release.}
  - &finishRelease {for: [release], verbs: [update], resource: secrets, unnamed: true, breaks: "The lack is silent: helm install exits 0, and the release stays pending-install."}
  - &dropRelease
    for: [release]
    verbs: [get, delete]
    resource: secrets
    unnamed: true
    optional: *removal
    breaks: Helm cannot roll back or uninstall, nor upgrade past --history-max revisions, which is 10 by default.
  - &waitForReplicaSets
    for: [Deployment]
    verbs: [list]
    resource: replicasets.apps
    unnamed: true
    optional: &waiting Only --wait needs more
    breaks: &timesOut With --wait, Helm times out and names no cause.
  - &findHookPods {for: [loggedHook], verbs: [list], resource: pods, unnamed: true, optional: &hookLogs "Only a hook's logs need more", breaks: &noLogs Helm does not print them.}
  - &readHookLogs {for: [loggedHook], verbs: [get], resource: pods, subresource: log, unnamed: true, optional: *hookLogs, breaks: *noLogs}

- name: helm4
  order: kind
  hooks: helm
  steps:
  - *getAndPatch
  - {for: [object], verbs: [delete], optional: *removal, breaks: "An upgrade that drops an object fails, and so does an uninstall."}
  - {for: [object], verbs: [create], breaks: *refused}
  - {for: [dropped], verbs: [delete], breaks: The upgrade fails at an object that it drops.}
  - {for: [crdFolder, hook], verbs: [patch, create], breaks: *refused}
  - {for: [hook], verbs: [list, watch], unnamed: true, breaks: *hookHangs}
  - {for: [removedHook], verbs: [delete], breaks: *hookStays}
  - {for: [object, crdFolder], verbs: [list, watch], unnamed: true, optional: *waiting, breaks: *timesOut}
  - *findRelease
  - *finishRelease
  - *dropRelease
  - *waitForReplicaSets
  - *findHookPods
  - *readHookLogs

# A Kustomization. It tries each stage of objects in a dry run before it applies any.
- name: flux
  order: clusterRolesFirst
  steps:
  - {for: [object], verbs: [get, patch, create], breaks: *refused}
  - *delete

- name: argocd
  order: kind
  hooks: argocd
  steps:
  - *getAndPatch
  - *post
  - *delete
  - {for: [Replace], verbs: [update], breaks: *refused}
  - {for: [Force], verbs: [delete], breaks: *refused}
  - {for: [rbac], verbs: [update], breaks: "Argo CD runs kubectl auth reconcile first, which cannot change a role or a binding."}
  - {for: [removedHook], verbs: [delete], breaks: "Argo CD cannot remove a hook's object, and the sync fails."}
