apiVersion: rbacdoctor/v1
kind: Profile
name: trust-manager
summary: Copies bundles of CA certificates into ConfigMaps and Secrets in many namespaces.
upstream:
  repository: cert-manager/trust-manager
  versions: ">=0.12.0 <0.25.0"
  checked: ["0.12.0", "0.18.0", "0.20.3", "0.21.0", "0.24.0"]
match:
  images: [trust-manager]
  accounts: [trust-manager, "*-trust-manager"]
settings:
  leaderElect: {flags: [--leader-elect]}
  trustNamespace: {flags: [--trust-namespace], default: cert-manager}
  targets: {flags: [--target-namespaces]}
  secretTargets: {flags: [--secret-targets-enabled], default: "false"}
  # The chart value secretTargets.authorizedSecrets shows only in the role.
  secrets: {granted: {apiGroup: "", resource: secrets, like: "?*"}}
operations:
- include: leader-election
  with: {lease: trust-manager-leader-election}
  when: {isNot: {leaderElect: "false"}}

- id: watch-bundles
  breaks: A cache never fills, so it keeps restarting and no Bundle is synced.
  severity: error
  rules:
  - {apiGroups: [trust.cert-manager.io], resources: [bundles], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${trustNamespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${targets}"}

- id: write-config-maps
  breaks: Namespaces get no ConfigMap for a Bundle, or keep old certificates.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create, patch], namespace: "${targets}"}
  owns:
  - {apiVersion: trust.cert-manager.io/v1alpha1, kind: Bundle, resource: bundles, clusterScoped: true, namespace: "${targets}", children: [configmaps]}

- id: clean-up
  breaks: A ConfigMap stays behind in a namespace that its Bundle no longer selects.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [delete], namespace: "${targets}"}

- id: report-status
  breaks: A Bundle never shows as Synced.
  severity: warning
  rules:
  - {apiGroups: [trust.cert-manager.io], resources: [bundles/status], verbs: [patch]}

- id: watch-secret-targets
  breaks: Its cache of target Secrets never fills, so it keeps restarting and no Bundle is synced.
  severity: error
  when: {is: {secretTargets: "true"}}
  permanent: Name the Secrets that it may write in the chart value secretTargets.authorizedSecrets
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${targets}"}

- id: write-secrets
  breaks: A Bundle whose target is a Secret is not synced.
  severity: warning
  feature: secretTargets.enabled
  when: {is: {secretTargets: "true"}}
  permanent: Name the Secrets that it may write in the chart value secretTargets.authorizedSecrets
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secrets}"], verbs: [create, patch, delete], namespace: "${targets}"}

# A Bundle has no namespace, so its events go to default. With target namespaces the chart gives them up.
- include: events
  with: {namespace: default}
  versions: "<0.21.0"
  when: {isNot: {targets: "?*"}}

- id: record-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  versions: ">=0.21.0"
  when: {isNot: {targets: "?*"}}
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: default}
