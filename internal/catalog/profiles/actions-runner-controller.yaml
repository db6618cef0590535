apiVersion: rbacdoctor/v1
kind: Profile
name: actions-runner-controller
summary: Runs GitHub Actions runners for each AutoscalingRunnerSet.
upstream:
  repository: actions/actions-runner-controller
  versions: ">=0.9.0 <0.15.0"
  checked: ["0.9.2", "0.11.0", "0.14.2"]
match:
  images: [actions/gha-runner-scale-set-controller]
  # Listeners run the same image.
  args: [--auto-scaling-runner-set-only]
  accounts: ["*-gha-rs-controller"]
settings:
  watched: {flags: [--watch-single-namespace]}
  leaderElect: {flags: [--enable-leader-election]}
  lease: {flags: [--leader-election-id], default: actions-runner-controller}
  # The chart of each scale set grants rights in its own namespace.
  runners: {granted: {apiGroup: "", resource: pods/status, namespaces: true}, default: "${namespace}"}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {is: {leaderElect: "true"}}
- id: watch-runner-sets
  breaks: Its caches never fill, so it keeps restarting and no runner starts.
  severity: error
  rules:
  - {apiGroups: [actions.github.com], resources: [autoscalingrunnersets, autoscalinglisteners, ephemeralrunnersets, ephemeralrunners], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods, serviceaccounts], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [list, watch], namespace: "${watched}"}
- id: watch-own-namespace
  breaks: Its caches cover its own namespace too and never fill, so no runner starts.
  severity: error
  when: {is: {watched: "?*"}}
  rules:
  - {apiGroups: [actions.github.com], resources: [autoscalingrunnersets, autoscalinglisteners, ephemeralrunnersets, ephemeralrunners], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods, serviceaccounts], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [list, watch], namespace: "${namespace}"}
- id: scale-runners
  breaks: It cannot create, track or retire runners, so jobs stay queued.
  severity: error
  rules:
  - {apiGroups: [actions.github.com], resources: [autoscalingrunnersets, autoscalingrunnersets/status, ephemeralrunnersets/status, ephemeralrunners/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [actions.github.com], resources: [ephemeralrunnersets, ephemeralrunners], verbs: [create, patch, delete], namespace: "${watched}"}
  owns:
  - {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingRunnerSet, resource: autoscalingrunnersets, namespace: "${watched}", children: [actions.github.com/ephemeralrunnersets]}
  - {apiVersion: actions.github.com/v1alpha1, kind: EphemeralRunnerSet, resource: ephemeralrunnersets, namespace: "${watched}", children: [actions.github.com/ephemeralrunners]}
  - {apiVersion: actions.github.com/v1alpha1, kind: EphemeralRunner, resource: ephemeralrunners, namespace: "${watched}", children: [pods, secrets]}
- id: run-listeners
  breaks: It cannot start or replace the listener of a scale set, so jobs stay queued.
  severity: error
  rules:
  - {apiGroups: [actions.github.com], resources: [autoscalinglisteners], verbs: [create, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [create], namespace: "${namespace}"}
  owns:
  - {apiVersion: actions.github.com/v1alpha1, kind: AutoscalingListener, resource: autoscalinglisteners, namespace: "${namespace}", children: [pods, secrets, serviceaccounts]}
- id: run-runners
  breaks: It cannot read a scale set's GitHub credentials or start its runner pods, so jobs stay queued.
  severity: error
  permanent: Name this account in the value controllerServiceAccount of the scale set's chart
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${runners}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, create], namespace: "${runners}"}
- id: clean-up
  breaks: The pods and Secrets of finished runners and removed listeners stay behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods, secrets], verbs: [delete], namespace: "${runners}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [delete], namespace: "${namespace}"}
