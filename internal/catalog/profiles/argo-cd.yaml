# One image serves every account, so the program's name tells them apart.
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-application-controller
summary: Compares Applications with the cluster, and syncs them.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "2.4.28", "2.5.0", "2.8.21", "2.9.0", "3.5.1"]
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-application-controller]
  accounts: [argocd-application-controller, "*-argocd-application-controller"]
settings:
  appNamespaces: {flags: [--application-namespaces], env: ARGOCD_APPLICATION_NAMESPACES}
operations:
- id: read-settings
  breaks: It cannot load its settings or its cluster and repository credentials, so no Application is reconciled.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${namespace}"}
- id: reconcile-applications
  breaks: Applications never get a sync or health status, and no sync starts.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, appprojects], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [patch], namespace: "${namespace}"}
- id: release-projects
  breaks: A deleted AppProject keeps its finalizer and never goes away.
  severity: warning
  feature: AppProjects with a finalizer
  rules:
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [patch], namespace: "${namespace}"}
- id: record-events
  breaks: Syncs still run, but an Application's events no longer show them.
  severity: warning
  feature: Kubernetes events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${namespace}"}
- id: applications-in-any-namespace
  breaks: With application namespaces set it watches the whole cluster, so without this no Application is reconciled.
  severity: error
  versions: ">=2.5.0"
  when: {is: {appNamespaces: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list, watch, patch]}
# Upstream grants everything. The next three operations sample the kinds that most clusters have and most Applications hold.
- id: cache-cluster
  breaks: It caches every kind in the cluster, so one that it cannot list leaves Applications there in ComparisonError.
  severity: warning
  sample: true
  feature: Applications that deploy to this cluster
  when: {is: {clusterInstall: "true"}}
  permanent: To run with fewer rights, set resource.respectRBAC or resource.exclusions in the ConfigMap argocd-cm
  rules:
  - {apiGroups: [""], resources: [namespaces, pods, services, configmaps, secrets, serviceaccounts, persistentvolumeclaims], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
- id: sync-workloads
  breaks: A sync fails on the first object of these common kinds that it cannot apply or prune.
  severity: warning
  sample: true
  feature: Applications that deploy to any namespace of this cluster
  when: {is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [""], resources: [services, configmaps, secrets, serviceaccounts], verbs: [create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch, delete]}
- id: sync-other-kinds
  breaks: An Application that holds one of these kinds, or asks for CreateNamespace, fails to sync.
  severity: info
  sample: true
  feature: Applications with namespaces, CRDs, roles or other workloads
  when: {is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, persistentvolumeclaims], verbs: [create, patch, delete]}
  - {apiGroups: [apps], resources: [statefulsets, daemonsets], verbs: [create, patch, delete]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [create, patch, delete]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, patch, delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, watch, create, update, patch, delete]}
- id: count-shards
  breaks: It cannot read its own replica count, so clusters are not spread over its shards.
  severity: info
  versions: ">=2.9.0"
  feature: dynamic cluster distribution
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${namespace}"}
- id: sync-own-kinds
  breaks: An Application that holds other Applications, ApplicationSets or AppProjects fails to sync.
  severity: info
  feature: app of apps
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [get, list, watch, patch], namespace: "${namespace}"}
- id: spare-rights
  breaks: The install grants this too, but no default feature is known to use it.
  severity: info
  rules:
  - {apiGroups: [""], resources: [events], verbs: [list], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-server
summary: Serves Argo CD's API and web UI.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "2.4.28", "2.5.0", "2.7.18", "2.8.0", "2.8.21", "2.9.0", "3.5.1"]
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-server]
  accounts: [argocd-server, "*-argocd-server"]
settings:
  appNamespaces: {flags: [--application-namespaces], env: ARGOCD_APPLICATION_NAMESPACES}
operations:
- id: load-settings
  breaks: It cannot load its settings or store its signing key and first admin password, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}
- id: watch-applications
  breaks: Its caches never fill, so the UI and the API show no Application or project.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, appprojects], verbs: [get, list, watch], namespace: "${namespace}"}
- id: edit-applications
  breaks: Users cannot create, change, sync or delete Applications and projects through the UI or the CLI.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, appprojects], verbs: [create, update, patch, delete], namespace: "${namespace}"}
- id: manage-application-sets
  breaks: Users cannot see, create, change or delete ApplicationSets through the API or the CLI.
  severity: warning
  versions: ">=2.5.0"
  feature: the ApplicationSet API
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [get, list, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [watch], namespace: "${namespace}", versions: ">=2.9.0"}
- id: edit-settings
  breaks: Users cannot change or remove repositories, clusters, certificates or GPG keys through the UI or the CLI.
  severity: warning
  feature: settings in the UI and the CLI
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${namespace}"}
- id: audit-events
  breaks: What users do to Applications and projects is neither recorded as events nor shown.
  severity: warning
  feature: Kubernetes events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, list], namespace: "${namespace}"}
- id: applications-in-any-namespace
  breaks: With application namespaces set it watches the whole cluster, so without this it shows no Application.
  severity: error
  versions: ">=2.5.0"
  when: {is: {appNamespaces: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list, watch]}
- id: application-sets-in-any-namespace
  breaks: With application namespaces set it watches the whole cluster, so without this it shows no ApplicationSet.
  severity: warning
  versions: ">=2.9.0"
  feature: the ApplicationSet API
  when: {is: {appNamespaces: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [get, list, watch]}
# Upstream grants get, patch and delete on everything. The next two operations sample common kinds.
- id: show-live-resources
  breaks: The UI cannot show the live manifest, the events or the logs of what an Application deployed.
  severity: warning
  sample: true
  feature: Applications that deploy to this cluster
  when: {is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods, pods/log, services, configmaps], verbs: [get]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets, daemonsets], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [list]}
- id: change-live-resources
  breaks: Users cannot restart, edit or delete a deployed resource, or start a Job from a CronJob, in the UI.
  severity: info
  sample: true
  feature: resource actions
  when: {is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods, services, configmaps], verbs: [patch, delete]}
  - {apiGroups: [apps], resources: [deployments, statefulsets, daemonsets], verbs: [patch, delete]}
  - {apiGroups: [batch], resources: [jobs], verbs: [create], versions: ">=2.8.0"}
- id: start-workflows
  breaks: Users cannot start an Argo Workflow from a template in the UI.
  severity: info
  versions: ">=2.8.0"
  feature: resource actions
  when: {served: [argoproj.io/workflows], is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [create]}
- id: spare-rights
  breaks: The install grants these too, but no default feature is known to use them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [patch], namespace: "${namespace}", versions: ">=2.5.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-applicationset-controller
summary: Generates Applications from ApplicationSets.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "2.7.18", "2.8.0", "2.8.21", "2.9.0", "2.9.22", "2.10.0", "2.10.1", "2.11.14", "2.12.0", "2.13.9", "2.14.0", "3.5.1"]
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-applicationset-controller]
  accounts: [argocd-applicationset-controller, "*-argocd-applicationset-controller"]
settings:
  setNamespaces: {flags: [--applicationset-namespaces], env: ARGOCD_APPLICATIONSET_CONTROLLER_NAMESPACES}
  leaderElect: {flags: [--enable-leader-election], env: ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_LEADER_ELECTION}
operations:
- include: leader-election
  with: {lease: 58ac56fa.applicationsets.argoproj.io}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<2.10.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [58ac56fa.applicationsets.argoproj.io], verbs: [get, update], namespace: "${namespace}"}
# The switch is usually in the ConfigMap argocd-cmd-params-cm, where it cannot be seen.
# Before 2.10.1 the manifests grant no lock, so only a switch that is seen counts.
- include: leader-election
  id: leader-election-if-configured
  with: {lease: 58ac56fa.applicationsets.argoproj.io}
  severity: info
  versions: ">=2.10.1"
  feature: leader election
  when: {isNot: {leaderElect: "?*"}}
- include: events
  with: {namespace: "${namespace}"}
- id: watch-application-sets
  breaks: Its caches never fill, so no ApplicationSet generates anything.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets, applications], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${namespace}"}
- id: read-projects
  breaks: It cannot check the project of an Application that it generates, so none is created or changed.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [list, watch], namespace: "${namespace}", versions: ">=2.14.0"}
- id: read-signature-keys
  breaks: An ApplicationSet with a Git generator generates nothing.
  severity: warning
  versions: ">=2.12.0 <2.14.0"
  feature: the Git generator
  rules:
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [list, watch], namespace: "${namespace}"}
- id: generate-applications
  breaks: The Applications of an ApplicationSet are not created or changed, and its status goes stale.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], namespace: "${namespace}", versions: "<2.9.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [patch], namespace: "${namespace}", versions: ">=2.9.0"}
  - {apiGroups: [argoproj.io], resources: [applicationsets/status], verbs: [update], namespace: "${namespace}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, resource: applicationsets, namespace: "${namespace}", children: [argoproj.io/applications], adopts: true}
- id: prune-applications
  breaks: An Application that its ApplicationSet no longer generates stays behind.
  severity: warning
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [delete], namespace: "${namespace}"}
- id: update-application-sets
  breaks: An ApplicationSet keeps the annotation that a webhook refresh sets, and one with a finalizer never goes away.
  severity: warning
  feature: webhooks and finalizers
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [update], namespace: "${namespace}"}
- id: keep-applications
  breaks: An ApplicationSet whose policy keeps its Applications cannot let go of them when it is deleted.
  severity: info
  versions: ">=2.10.0"
  feature: the policies create-only and create-update
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], namespace: "${namespace}"}
- id: application-sets-in-any-namespace
  breaks: With ApplicationSet namespaces set it watches the whole cluster, so without this it generates nothing.
  severity: error
  versions: ">=2.8.0"
  when: {is: {setNamespaces: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets, applications], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [list, watch], versions: ">=2.14.0"}
- id: spare-rights
  breaks: The install grants these too, but no default feature is known to use them.
  severity: info
  rules:
  - {apiGroups: [argoproj.io], resources: [applicationsets], verbs: [create, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [applicationsets/status], verbs: [get, patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-notifications-controller
summary: Sends notifications when Applications change.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "2.7.14", "2.7.15", "2.7.18", "2.8.0", "2.8.4", "2.8.5", "2.9.22", "2.10.0", "3.5.1"]
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-notifications]
  accounts: [argocd-notifications-controller, "*-argocd-notifications-controller"]
settings:
  appNamespaces: {flags: [--application-namespaces], env: ARGOCD_APPLICATION_NAMESPACES}
  selfService: {flags: [--self-service-notification-enabled], env: ARGOCD_NOTIFICATION_CONTROLLER_SELF_SERVICE_NOTIFICATION_ENABLED}
  configMap: {flags: [--config-map-name], default: [argocd-notifications-cm]}
  secret: {flags: [--secret-name], default: [argocd-notifications-secret]}
operations:
- id: watch-applications
  breaks: It sees no Application change, so no notification is sent.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, appprojects], verbs: [list, watch], namespace: "${namespace}"}
- id: read-settings
  breaks: It cannot load its triggers, templates or service tokens, so no notification is sent.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch], namespace: "${namespace}"}
- id: remember-deliveries
  breaks: It cannot note on an Application what it has sent, so notifications repeat.
  severity: error
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [patch], namespace: "${namespace}"}
- id: applications-in-any-namespace
  breaks: With application namespaces set it watches the whole cluster, so without this it sends nothing.
  severity: error
  versions: ">=2.7.15 <2.8.0 || >=2.8.5"
  when: {is: {appNamespaces: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [list, watch, patch]}
- id: self-service
  breaks: With self-service on it looks for settings in every namespace, so without this it sends nothing.
  severity: error
  versions: ">=2.10.0"
  when: {is: {selfService: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch]}
- id: spare-rights
  breaks: The install grants these too, but no default feature is known to use them.
  severity: info
  rules:
  - {apiGroups: [argoproj.io], resources: [applications, appprojects], verbs: [get, update], namespace: "${namespace}"}
  - {apiGroups: [argoproj.io], resources: [appprojects], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${configMap}"], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-dex-server
summary: Runs Dex for single sign-on, configured from Argo CD's settings.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "3.5.1"]
# The Argo CD init container, not the Dex image: it copies in the program that calls the API, and has Argo CD's version.
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-dex]
  accounts: [argocd-dex-server, "*-argocd-dex-server"]
operations:
- id: read-settings
  breaks: It cannot read the connectors from Argo CD's settings, so Dex does not start and single sign-on fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-redis
summary: Creates the password of Argo CD's Redis before Redis starts.
upstream:
  repository: argoproj/argo-cd
  versions: ">=2.4.0 <3.6.0"
  checked: ["2.4.0", "2.8.18", "2.8.19", "2.8.21", "2.9.0", "2.9.14", "2.9.15", "2.9.22", "2.10.0", "2.10.9", "2.10.10", "2.10.20", "2.11.0", "2.11.1",
    "3.5.1"]
# The Argo CD init container, not the Redis image, which calls no API. The Helm chart runs the same command in a Job.
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [redis-initial-password]
  accounts: [argocd-redis, "*-argocd-redis", "*argocd-redis-secret-init", "*argocd-redis-ha-*"]
  versionFrom: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
settings:
  # Redis's own flag is seen only where the pod has no such init container.
  redisAlone: {flags: [--appendonly]}
operations:
- id: create-password
  breaks: The Secret argocd-redis is not created or confirmed, so Redis and the components that use it do not start.
  severity: error
  versions: ">=2.8.19 <2.9.0 || >=2.9.15 <2.10.0 || >=2.10.10 <2.11.0 || >=2.11.1"
  when: {isNot: {redisAlone: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [argocd-redis], verbs: [get], namespace: "${namespace}"}
---
# Both are granted get on Endpoints, but find their peers through DNS.
# Where the proxy's pod also creates the password, argocd-redis matches by its image instead.
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-redis-ha
summary: Runs Argo CD's replicated Redis, or the proxy in front of it.
upstream:
  repository: argoproj/argo-cd
needsNothing: true
match:
  accounts: ["*argocd-redis-ha", "*argocd-redis-ha-haproxy"]
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-repo-server
summary: Clones repositories and renders their manifests.
upstream:
  repository: argoproj/argo-cd
needsNothing: true
match:
  images: [argoproj/argocd, bitnami/argo-cd, bitnamilegacy/argo-cd]
  args: [argocd-repo-server]
  accounts: [argocd-repo-server, "*-argocd-repo-server"]
