apiVersion: rbacdoctor/v1
kind: Profile
name: argocd-image-updater
summary: Moves Argo CD Applications to newer container images.
upstream:
  repository: argoproj-labs/argocd-image-updater
  versions: ">=0.14.0 <1.3.0"
  checked: ["0.14.0", "0.15.0", "0.16.0", "0.17.0", "0.18.0", "1.0.0", "1.1.1", "1.2.0", "1.2.2"]
match:
  images: [argocd-image-updater]
  accounts: [argocd-image-updater, "*-argocd-image-updater", argocd-image-updater-controller]
settings:
  api: {flags: [--applications-api], env: APPLICATIONS_API}
  argoCD: {flags: [--argocd-namespace], pattern: "(.+)", default: "${namespace}"}
  applications: {flags: [--application-namespace]}
  watched: {flags: [--watch-namespaces], env: IMAGE_UPDATER_WATCH_NAMESPACES, pattern: "(.+)", default: "${namespace}"}
  leaderElect: {flags: [--leader-election]}
  leaseNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  metrics: {flags: [--metrics-bind-address], default: "0"}
  secureMetrics: {flags: [--metrics-secure]}
operations:
- include: leader-election
  with: {lease: c21b75f2.argoproj.io, namespace: "${leaseNamespace}"}
  versions: ">=1.0.0"
  when: {isNot: {leaderElect: "false"}}
- id: list-applications
  breaks: It finds no Application, so no image is updated.
  severity: error
  versions: "<1.0.0"
  when: {isNot: {api: argocd}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list], namespace: "${argoCD}", versions: "<0.15.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list], namespace: "${applications}", versions: ">=0.15.0"}
- id: update-applications
  breaks: It cannot write a new image into an Application, which is the default way to record it.
  severity: error
  versions: "<1.0.0"
  when: {isNot: {api: argocd}}
  rules:
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], namespace: "${argoCD}", versions: "<0.15.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], namespace: "${applications}", versions: ">=0.15.0"}
- id: watch-updaters
  breaks: Its caches never fill, so no image is updated.
  severity: error
  versions: ">=1.0.0"
  rules:
  - {apiGroups: [argocd-image-updater.argoproj.io], resources: [imageupdaters], verbs: [get, list, watch], versions: "<1.2.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list, watch], versions: "<1.2.0"}
  - {apiGroups: [argocd-image-updater.argoproj.io], resources: [imageupdaters], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.2.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.2.0"}
- id: update-images
  breaks: It cannot add its finalizer to an ImageUpdater, or write a new image into an Application.
  severity: error
  versions: ">=1.0.0"
  rules:
  - {apiGroups: [argocd-image-updater.argoproj.io], resources: [imageupdaters], verbs: [update], versions: "<1.2.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], versions: "<1.2.0"}
  - {apiGroups: [argocd-image-updater.argoproj.io], resources: [imageupdaters], verbs: [update], namespace: "${watched}", versions: ">=1.2.0"}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [update], namespace: "${watched}", versions: ">=1.2.0"}
- id: report-status
  breaks: An ImageUpdater does not show what was checked or updated.
  severity: warning
  versions: ">=1.2.0"
  rules:
  - {apiGroups: [argocd-image-updater.argoproj.io], resources: [imageupdaters/status], verbs: [update], namespace: "${watched}"}
- id: read-credentials
  breaks: It cannot read credentials from Secrets, so updates that need a private registry or Git fail.
  severity: warning
  feature: registry and Git credentials
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${namespace}"}
- id: events
  breaks: Images are updated, but the Application gets no event about it.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${argoCD}", versions: "<0.15.0"}
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${applications}", versions: ">=0.15.0 <1.0.0"}
  - {apiGroups: [""], resources: [events], verbs: [create], versions: ">=1.0.0 <1.2.0"}
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${watched}", versions: ">=1.2.0"}
- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so every scrape is refused.
  severity: info
  versions: ">=1.0.0"
  feature: metrics over HTTPS
  when: {isNot: {metrics: "0", secureMetrics: "false"}}
