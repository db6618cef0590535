# The versions are each controller's own, not those of Flux.
# With --watch-all-namespaces=false, the own-namespace operations stand in for the cluster-wide ones.
# A sharded controller adds a suffix to its lease's name, so a name that its rules list comes first.
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-source-controller
summary: Fetches Git repositories, OCI artifacts, buckets and Helm charts for the other Flux controllers.
upstream:
  repository: fluxcd/source-controller
  versions: ">=0.25.9 <1.9.0"
  checked: ["0.25.9", "0.26.1", "0.28.0", "0.29.0", "0.32.1", "0.34.0", "1.5.0", "1.6.0", "1.8.2"]
match:
  images: [fluxcd/source-controller]
  accounts: ["*flux*/source-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "source-controller-leader-election*"}
    default: [source-controller-leader-election]
  gates: {flags: [--feature-gates]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.29.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-sources
  breaks: Its caches never fill, so no source is fetched and Flux deploys nothing new.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets, helmrepositories, helmcharts], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], versions: ">=0.26.0"}
- id: publish-artifacts
  breaks: It cannot record what it fetched, so sources never become Ready and nothing that uses them is applied.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets, helmrepositories, helmcharts, gitrepositories/status, buckets/status, helmrepositories/status, helmcharts/status], verbs: [patch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories, ocirepositories/status], verbs: [patch], versions: ">=0.26.0"}
- id: read-credentials
  breaks: A source that needs credentials, a CA or a verification key cannot be fetched.
  severity: warning
  feature: sources with a secretRef
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: "<0.34.0"}
- id: read-pull-secrets
  breaks: An OCIRepository that takes its pull Secrets from a ServiceAccount cannot be fetched.
  severity: info
  versions: ">=0.26.0"
  feature: spec.serviceAccountName
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=1.6.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch or update the sources there, so none is fetched.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets, helmrepositories, helmcharts], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=0.26.0"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets, helmrepositories, helmcharts, gitrepositories/status, buckets/status, helmrepositories/status, helmcharts/status], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories, ocirepositories/status], verbs: [patch], namespace: "${namespace}", versions: ">=0.26.0"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: ">=0.34.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update, patch, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-kustomize-controller
summary: Applies the manifests of each Flux Kustomization, and prunes what was removed.
upstream:
  repository: fluxcd/kustomize-controller
  versions: ">=0.26.2 <1.9.0"
  checked: ["0.26.2", "0.27.0", "0.27.1", "0.28.0", "0.29.0", "0.30.0", "0.31.0", "0.33.0", "1.5.1", "1.6.0", "1.6.1", "1.7.1", "1.8.3"]
match:
  images: [fluxcd/kustomize-controller]
  accounts: [kustomize-controller, "*-kustomize-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "kustomize-controller-leader-election*"}
    default: [kustomize-controller-leader-election]
  gates: {flags: [--feature-gates]}
  tenant: {flags: [--default-service-account]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.28.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-kustomizations
  breaks: Its caches never fill, so no Kustomization is applied.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], versions: ">=0.27.0"}
- id: record-progress
  breaks: It cannot set its finalizer or record its inventory, so Kustomizations never become Ready.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations, kustomizations/status], verbs: [patch]}
- id: finish-deletions
  breaks: A deleted Kustomization keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.30.0"
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [update]}
- id: watch-configuration
  breaks: Its cache of ConfigMaps and Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.7.0"
  when: {isNot: {allNamespaces: "false", gates: "DisableConfigWatchers=true"}}
  permanent: From 1.7.3, pass --feature-gates=DisableConfigWatchers=true to run without these watches
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch]}
- id: watch-external-artifacts
  breaks: Its cache of ExternalArtifacts never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.7.0"
  when: {is: {gates: "ExternalArtifact=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [externalartifacts], verbs: [get, list, watch]}
- id: read-references
  breaks: A Kustomization that decrypts with SOPS, substitutes variables or uses a kubeconfig fails.
  severity: warning
  feature: decryption, substituteFrom and kubeConfig
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get]}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch], versions: "<0.33.0"}
# Upstream binds cluster-admin. The next two operations sample the kinds that most clusters deploy.
- id: apply-workloads
  breaks: A Kustomization fails on the first object of these common kinds that it cannot apply or prune.
  severity: warning
  sample: true
  feature: Kustomizations without serviceAccountName
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  permanent: Bind the account to cluster-admin as upstream does, or pass --default-service-account and give each tenant its own rights
  rules:
  - {apiGroups: [""], resources: [services, configmaps, secrets, serviceaccounts], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, create, patch, delete]}
- id: apply-other-kinds
  breaks: A Kustomization that holds one of these kinds fails.
  severity: info
  sample: true
  feature: Kustomizations with namespaces, CRDs, roles or other workloads
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, persistentvolumeclaims], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apps], resources: [statefulsets, daemonsets], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, create, patch, delete]}
- id: impersonate-tenants
  breaks: It cannot act as the default ServiceAccount of a tenant, so no Kustomization is applied.
  severity: error
  when: {is: {tenant: "?*"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: ["${tenant}"], verbs: [impersonate]}
- id: impersonate-named-accounts
  breaks: A Kustomization that names a ServiceAccount to act as fails.
  severity: info
  feature: spec.serviceAccountName
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [impersonate]}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=1.6.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch or update the Kustomizations there, so none is applied.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=0.27.0"}
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations, kustomizations/status], verbs: [patch], namespace: "${namespace}"}
- id: own-namespace-configuration
  breaks: Its cache of ConfigMaps and Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.7.0"
  when: {is: {allNamespaces: "false"}, isNot: {gates: "DisableConfigWatchers=true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch], namespace: "${namespace}"}
- id: own-namespace-finish-deletions
  breaks: A deleted Kustomization keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.30.0"
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [update], namespace: "${namespace}"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update, patch, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-helm-controller
summary: Installs and upgrades the chart of each Flux HelmRelease.
upstream:
  repository: fluxcd/helm-controller
  versions: ">=0.22.1 <1.6.0"
  checked: ["0.22.1", "0.23.1", "0.24.0", "0.27.0", "0.29.0", "0.36.2", "0.37.0", "0.37.4", "1.0.1", "1.3.0", "1.4.2", "1.5.3"]
match:
  images: [fluxcd/helm-controller]
  accounts: ["*flux*/helm-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "helm-controller-leader-election*"}
    default: [helm-controller-leader-election]
  gates: {flags: [--feature-gates]}
  tenant: {flags: [--default-service-account]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.24.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-releases
  breaks: Its caches never fill, so no HelmRelease is installed or upgraded.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], versions: ">=1.0.0"}
- id: record-progress
  breaks: It cannot set its finalizer or record a release, so HelmReleases never become Ready.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases, helmreleases/status], verbs: [patch]}
- id: request-charts
  breaks: It cannot ask source-controller for a chart, so a HelmRelease with spec.chart never installs.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [create]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [update], versions: "<0.37.0"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [patch], versions: ">=0.37.0"}
- id: finish-deletions
  breaks: A deleted HelmRelease never goes away, and a HelmChart that is no longer wanted can stay behind.
  severity: warning
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [delete]}
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [update], versions: "<0.37.0"}
- id: watch-configuration
  breaks: Its cache of ConfigMaps and Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.4.0"
  when: {isNot: {allNamespaces: "false", gates: "DisableConfigWatchers=true"}}
  permanent: From 1.4.4, pass --feature-gates=DisableConfigWatchers=true to run without these watches
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch]}
- id: watch-external-artifacts
  breaks: Its cache of ExternalArtifacts never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.4.0"
  when: {is: {gates: "ExternalArtifact=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [externalartifacts], verbs: [get, list, watch]}
- id: read-values
  breaks: A HelmRelease that takes values or a kubeconfig from a ConfigMap or Secret fails.
  severity: warning
  feature: valuesFrom and kubeConfig
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get]}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch], versions: "<0.28.0"}
- id: store-releases
  breaks: It cannot keep Helm's release history in Secrets, so installs and upgrades fail.
  severity: warning
  feature: HelmReleases without serviceAccountName
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, create, update, delete]}
# Upstream binds cluster-admin. The next two operations sample the kinds that most clusters deploy.
- id: apply-workloads
  breaks: A HelmRelease fails on the first object of these common kinds that it cannot install or remove.
  severity: warning
  sample: true
  feature: HelmReleases without serviceAccountName
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  permanent: Bind the account to cluster-admin as upstream does, or pass --default-service-account and give each tenant its own rights
  rules:
  - {apiGroups: [""], resources: [services, configmaps, secrets, serviceaccounts], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, create, patch, delete]}
- id: apply-other-kinds
  breaks: A HelmRelease that holds one of these kinds fails.
  severity: info
  sample: true
  feature: HelmReleases with namespaces, CRDs, roles or other workloads
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, persistentvolumeclaims], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apps], resources: [statefulsets, daemonsets], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, create, patch, delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, create, patch, delete]}
- id: impersonate-tenants
  breaks: It cannot act as the default ServiceAccount of a tenant, so no HelmRelease is applied.
  severity: error
  when: {is: {tenant: "?*"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], resourceNames: ["${tenant}"], verbs: [impersonate]}
- id: impersonate-named-accounts
  breaks: A HelmRelease that names a ServiceAccount to act as fails.
  severity: info
  feature: spec.serviceAccountName
  when: {isNot: {allNamespaces: "false", tenant: "?*"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [impersonate]}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=1.4.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch or update the HelmReleases there, so none is installed.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.0.0"}
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases, helmreleases/status], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [update], namespace: "${namespace}", versions: "<0.37.0"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [patch], namespace: "${namespace}", versions: ">=0.37.0"}
- id: own-namespace-configuration
  breaks: Its cache of ConfigMaps and Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.4.0"
  when: {is: {allNamespaces: "false"}, isNot: {gates: "DisableConfigWatchers=true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [list, watch], namespace: "${namespace}"}
- id: own-namespace-finish-deletions
  breaks: A deleted HelmRelease never goes away, and a HelmChart that is no longer wanted can stay behind.
  severity: warning
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [helmcharts], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [update], namespace: "${namespace}", versions: "<0.37.0"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update, patch, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-notification-controller
summary: Forwards Flux's events to chat and Git providers, and receives webhooks.
upstream:
  repository: fluxcd/notification-controller
  versions: ">=0.24.0 <1.9.0"
  checked: ["0.24.0", "0.25.1", "0.25.2", "0.26.0", "0.29.0", "0.31.0", "1.1.0", "1.2.2", "1.5.0", "1.6.0", "1.7.3", "1.8.3"]
match:
  images: [fluxcd/notification-controller]
  accounts: ["*flux*/notification-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "notification-controller-leader-election*"}
    default: [notification-controller-leader-election]
  gates: {flags: [--feature-gates]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.26.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-alerts
  breaks: Its caches never fill, so no alert is sent and no webhook is received.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [alerts, providers, receivers], verbs: [get, list, watch]}
- id: publish-receivers
  breaks: It cannot record a Receiver's webhook path, so calls to it are turned away.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [receivers, receivers/status], verbs: [patch]}
- id: ready-alerts
  breaks: Alerts and Providers never become Ready, so no alert is sent.
  severity: error
  versions: "<1.2.0"
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [alerts, providers, alerts/status, providers/status], verbs: [patch]}
- id: watch-configuration
  breaks: Its cache of Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.7.0"
  when: {isNot: {allNamespaces: "false", gates: "DisableConfigWatchers=true"}}
  permanent: From 1.7.5, pass --feature-gates=DisableConfigWatchers=true to run without these watches
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
- id: read-tokens
  breaks: It cannot read a Provider's address or a Receiver's token, so alerts and webhooks fail.
  severity: warning
  feature: Providers and Receivers with a secretRef
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: "<0.31.0"}
- id: trigger-sources
  breaks: A webhook cannot make Flux fetch at once, so changes wait for the next interval.
  severity: warning
  feature: Receivers
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories, buckets, helmrepositories], verbs: [get, list, watch, patch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [ocirepositories], verbs: [get, list, watch, patch], versions: ">=0.25.0"}
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories], verbs: [get, list, watch, patch]}
- id: match-labels
  breaks: An Alert that selects Kustomizations or HelmReleases by label never fires.
  severity: info
  feature: Alerts with matchLabels
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list, watch]}
  - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list, watch]}
- id: migrate-alerts
  breaks: Alerts and Providers from an older API version keep their finalizer and cannot be deleted.
  severity: info
  versions: ">=1.2.0"
  feature: upgrades from older API versions
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [alerts], verbs: [patch]}
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [providers], verbs: [patch], versions: "<1.6.0"}
- id: finalize-providers
  breaks: It cannot set or remove the finalizer of a Provider, so one that has it cannot be deleted.
  severity: warning
  versions: ">=1.6.0"
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [providers], verbs: [patch]}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=1.6.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch the Alerts and Receivers there, so none works.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [alerts, providers, receivers], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [receivers, receivers/status], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [notification.toolkit.fluxcd.io], resources: [alerts, providers, alerts/status, providers/status], verbs: [patch], namespace: "${namespace}", versions: "<1.2.0"}
- id: own-namespace-configuration
  breaks: Its cache of Secrets never fills, so it exits and reconciles nothing.
  severity: error
  versions: ">=1.7.0"
  when: {is: {allNamespaces: "false"}, isNot: {gates: "DisableConfigWatchers=true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, configmaps, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update, patch, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-image-reflector-controller
summary: Scans registries for image tags, and picks the latest for each ImagePolicy.
upstream:
  repository: fluxcd/image-reflector-controller
  versions: ">=0.19.2 <1.2.0"
  checked: ["0.19.2", "0.20.1", "0.21.0", "0.23.0", "0.24.0", "0.26.0", "0.34.0", "0.35.1", "1.1.1"]
match:
  images: [fluxcd/image-reflector-controller]
  accounts: [image-reflector-controller, "*-image-reflector-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "image-reflector-controller-leader-election*"}
    default: [image-reflector-controller-leader-election]
  gates: {flags: [--feature-gates]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.21.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-repositories
  breaks: Its caches never fill, so no registry is scanned.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies], verbs: [get, list, watch]}
- id: publish-tags
  breaks: It cannot record a scan or the chosen tag, so image automation sees no new image.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies, imagerepositories/status, imagepolicies/status], verbs: [patch]}
- id: finish-deletions
  breaks: A deleted ImageRepository or ImagePolicy keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.25.0"
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies], verbs: [update]}
- id: read-credentials
  breaks: A private registry cannot be scanned, since its pull Secret, or the ServiceAccount that names it, cannot be read.
  severity: warning
  feature: private registries
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: "<0.24.0"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
- id: check-access
  breaks: An ImagePolicy cannot use an ImageRepository in another namespace.
  severity: info
  feature: spec.accessFrom
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=0.35.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch or update the ImageRepositories there, so none is scanned.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies, imagerepositories/status, imagepolicies/status], verbs: [patch], namespace: "${namespace}"}
- id: own-namespace-finish-deletions
  breaks: A deleted ImageRepository or ImagePolicy keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.25.0"
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imagerepositories, imagepolicies], verbs: [update], namespace: "${namespace}"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: ">=0.24.0"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-image-automation-controller
summary: Commits new image tags to Git.
upstream:
  repository: fluxcd/image-automation-controller
  versions: ">=0.23.4 <1.2.0"
  checked: ["0.23.4", "0.24.2", "0.25.0", "0.27.0", "0.29.0", "0.37.1", "0.38.0", "0.40.0", "0.41.0", "1.1.1"]
match:
  images: [fluxcd/image-automation-controller]
  accounts: [image-automation-controller, "*-image-automation-controller"]
settings:
  allNamespaces: {flags: [--watch-all-namespaces]}
  leaderElect: {flags: [--enable-leader-election], assumed: ["true"]}
  lease:
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "image-automation-controller-leader-election*"}
    default: [image-automation-controller-leader-election]
  gates: {flags: [--feature-gates]}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<0.25.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lease}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  when: {isNot: {allNamespaces: "false"}}
- id: watch-automations
  breaks: Its caches never fill, so no new image tag is committed.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations, imagepolicies], verbs: [get, list, watch]}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories], verbs: [get, list, watch]}
- id: record-progress
  breaks: It cannot set its finalizer or record a push, so ImageUpdateAutomations never become Ready.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations, imageupdateautomations/status], verbs: [patch]}
- id: finish-deletions
  breaks: A deleted ImageUpdateAutomation keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.38.0"
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations], verbs: [update]}
- id: read-credentials
  breaks: It cannot read the Git credentials or the signing key, so it pushes no commit.
  severity: error
  when: {isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: "<0.29.0"}
- id: workload-identity
  breaks: An object that signs in to a cloud as its own ServiceAccount gets no token, so it fails to reconcile.
  severity: warning
  versions: ">=0.41.0"
  feature: feature gate ObjectLevelWorkloadIdentity
  when: {is: {gates: "ObjectLevelWorkloadIdentity=true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
- id: own-namespace-only
  breaks: Limited to its own namespace, it cannot watch or update the automations there, so it commits nothing.
  severity: error
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations, imagepolicies], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [source.toolkit.fluxcd.io], resources: [gitrepositories], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations, imageupdateautomations/status], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}", versions: "<0.29.0"}
- id: own-namespace-finish-deletions
  breaks: A deleted ImageUpdateAutomation keeps its finalizer and never goes away.
  severity: warning
  versions: "<0.38.0"
  when: {is: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [image.toolkit.fluxcd.io], resources: [imageupdateautomations], verbs: [update], namespace: "${namespace}"}
- include: events
  id: own-namespace-events
  with: {namespace: "${namespace}"}
  when: {is: {allNamespaces: "false"}}
- id: spare-rights
  breaks: The role that all Flux controllers share grants these too, but this one is not known to use them by default.
  severity: info
  when: {is: {leaderElect: "true"}, isNot: {allNamespaces: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces, configmaps, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: ">=0.29.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, update, patch, delete]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
---
# Its one request is for the server's version, which any account may read.
apiVersion: rbacdoctor/v1
kind: Profile
name: flux-check
summary: Checks the version of Kubernetes before the Helm chart installs Flux.
upstream:
  repository: fluxcd-community/helm-charts
transient: true
needsNothing: true
match:
  accounts: ["*-flux-check"]
