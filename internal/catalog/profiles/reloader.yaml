apiVersion: rbacdoctor/v1
kind: Profile
name: reloader
summary: Restarts workloads when their ConfigMaps or Secrets change.
upstream:
  repository: stakater/Reloader
  versions: ">=1.4.6 <1.5.0"
  checked: ["1.4.6", "1.4.21"]
match:
  images: [stakater/reloader]
  accounts: ["*reloader-reloader", "*stakater-reloader", "*reloader*/*reloader"]
settings:
  watched: {flags: [--namespaces], env: KUBERNETES_NAMESPACE}
  ignored: {flags: [--resources-to-ignore]}
  ignoredWorkloads: {flags: [--ignored-workload-types]}
  selector: {flags: [--namespace-selector]}
  webhook: {flags: [--webhook-url]}
  highAvailability: {flags: [--enable-ha]}
  rollouts: {flags: [--is-Argo-Rollouts]}
  csi: {flags: [--enable-csi-integration]}
operations:
- include: leader-election
  with: {lease: stakater-reloader-lock}
  when: {is: {highAvailability: "true"}}
- id: watch-config-maps
  breaks: It sees no change to a ConfigMap, so workloads keep their old configuration.
  severity: error
  when: {isNot: {ignored: "?onfig?aps"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-secrets
  breaks: It sees no change to a Secret, so workloads keep their old credentials.
  severity: error
  when: {isNot: {ignored: "?ecrets"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-namespaces
  breaks: It finds no namespace that its selector matches, so nothing is restarted.
  severity: error
  when: {is: {selector: "?*"}, isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: restart-workloads
  breaks: It sees changes, but cannot restart the workloads that use them.
  severity: error
  when: {isNot: {webhook: "?*"}}
  rules:
  - {apiGroups: [apps], resources: [deployments, daemonsets, statefulsets], verbs: [get, list, patch], namespace: "${watched}"}
- id: run-cron-jobs
  breaks: An annotated CronJob is not run after a change.
  severity: warning
  feature: reloading CronJobs
  when: {isNot: {ignoredWorkloads: cronjobs, webhook: "?*"}}
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list], namespace: "${watched}"}
- id: rerun-jobs
  breaks: An annotated Job is not run again after a change.
  severity: warning
  feature: reloading Jobs
  when: {isNot: {ignoredWorkloads: jobs, webhook: "?*"}}
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, create, delete], namespace: "${watched}"}
- id: own-jobs
  breaks: Where owner references are enforced, the Job for an annotated CronJob is refused.
  severity: info
  feature: reloading CronJobs
  when: {isNot: {ignoredWorkloads: cronjobs, webhook: "?*"}}
  owns:
  - {apiVersion: batch/v1, kind: CronJob, resource: cronjobs, namespace: "${watched}", children: [batch/jobs], ungranted: true}
- id: restart-rollouts
  breaks: Argo Rollouts are not restarted after a change.
  severity: warning
  feature: reloader.isArgoRollouts
  when: {served: [argoproj.io/rollouts], is: {rollouts: "true"}, isNot: {webhook: "?*"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [get, list, update, patch], namespace: "${watched}"}
- id: watch-secret-providers
  breaks: It sees no change to a secret that the Secrets Store CSI driver mounts.
  severity: warning
  feature: reloader.enableCSIIntegration
  when: {served: [secrets-store.csi.x-k8s.io], is: {csi: "true"}}
  rules:
  - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasspodstatuses], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasses], verbs: [get], namespace: "${watched}"}
- include: events
  with: {namespace: "${watched}"}
