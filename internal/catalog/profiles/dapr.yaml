apiVersion: rbacdoctor/v1
kind: Profile
name: dapr-operator
summary: Hands components and configuration to Dapr's sidecars, and makes a Service for each app.
upstream:
  repository: dapr/dapr
  versions: ">=1.14.0 <1.19.0"
  checked: ["1.14.3", "1.14.4", "1.15.0", "1.15.11", "1.16.0", "1.17.0", "1.18.0", "1.18.3"]
match:
  images: [dapr/operator, daprio/operator]
  accounts: [dapr-operator]
settings:
  watched: {flags: [--watch-namespace]}
  noElection: {flags: [--disable-leader-election]}
  noServices: {flags: [--disable-service-reconciler]}
  rollouts: {flags: [--enable-argo-rollout-service-reconciler]}
  watchdog: {flags: [--watch-interval], default: "0"}
  labelPods: {flags: [--watchdog-can-patch-pod-labels]}
  webhooks: {env: ENABLE_WEBHOOKS}
operations:
- include: leader-election
  with: {lease: operator.dapr.io}
  when: {isNot: {noElection: "true"}}
- id: read-configuration
  breaks: It cannot read the Configuration of the control plane, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [dapr.io], resources: [configurations], verbs: [get], namespace: "${namespace}"}
- id: inject-ca
  breaks: It cannot put its CA into the conversion webhook of Subscriptions, so it exits at start-up.
  severity: error
  when: {isNot: {webhooks: "false"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [subscriptions.dapr.io], verbs: [get, patch]}
- id: serve-sidecars
  breaks: Its caches never fill, so sidecars cannot load their components and configuration.
  severity: error
  rules:
  - {apiGroups: [dapr.io], resources: [components, configurations, subscriptions, resiliencies, httpendpoints], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [dapr.io], resources: [mcpservers, workflowaccesspolicies], verbs: [list, watch], namespace: "${watched}", versions: ">=1.18.0"}
- id: resolve-secrets
  breaks: A sidecar cannot load a component that refers to a Secret.
  severity: warning
  feature: secretKeyRef in components
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: make-services
  breaks: Apps get no Service for their sidecars, so they cannot invoke one another.
  severity: error
  when: {isNot: {noServices: "true"}}
  rules:
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services], verbs: [list, watch, create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: "${watched}", children: [services]}
  - {apiVersion: apps/v1, kind: StatefulSet, resource: statefulsets, namespace: "${watched}", children: [services]}
- id: watch-rollouts
  breaks: Its cache of Argo Rollouts never fills, so it keeps restarting.
  severity: error
  when: {is: {rollouts: "true"}, isNot: {noServices: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [list, watch], namespace: "${watched}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Rollout, resource: rollouts, namespace: "${watched}", children: [services]}
- id: watchdog
  breaks: Pods that missed their sidecar are not restarted.
  severity: warning
  feature: watchInterval
  when: {isNot: {watchdog: "0"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch, delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch], namespace: "${watched}"}
- id: label-pods
  breaks: The watchdog cannot label the pods that have a sidecar.
  severity: warning
  when: {is: {labelPods: "true"}, isNot: {watchdog: "0"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch], namespace: "${watched}"}
- id: announce-leader
  breaks: It keeps working, but no event records which replica leads.
  severity: warning
  when: {isNot: {noElection: "true"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: dapr-sentry
summary: Issues the certificates of Dapr's sidecars and control plane.
upstream:
  repository: dapr/dapr
  versions: ">=1.14.0 <1.19.0"
  checked: ["1.14.3", "1.14.4", "1.15.0", "1.15.11", "1.16.0", "1.17.0", "1.18.0", "1.18.3"]
match:
  images: [dapr/sentry, daprio/sentry]
  accounts: [dapr-sentry]
operations:
- id: read-configuration
  breaks: It cannot read the Configuration of the control plane, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [dapr.io], resources: [configurations], verbs: [get], namespace: "${namespace}"}
- id: keep-trust-bundle
  breaks: It cannot load or store its CA, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], resourceNames: [dapr-trust-bundle], verbs: [get, update], namespace: "${namespace}"}
- id: check-identities
  breaks: It cannot check who asks for a certificate, so sidecars get none and do not start.
  severity: error
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [dapr.io], resources: [configurations], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: dapr-injector
summary: Adds Dapr's sidecar to new pods.
upstream:
  repository: dapr/dapr
  versions: ">=1.14.0 <1.19.0"
  checked: ["1.14.3", "1.14.4", "1.15.0", "1.15.11", "1.16.0", "1.17.0", "1.18.0", "1.18.3"]
match:
  images: [dapr/injector, daprio/injector]
  accounts: [dapr-injector]
operations:
- id: find-controllers
  breaks: It cannot look up the accounts that may create pods, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [list]}
- id: inject-ca
  breaks: It cannot put its CA into its webhook, so it exits and new pods get no sidecar.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [dapr-sidecar-injector], verbs: [patch]}
- id: read-configuration
  breaks: It logs an error for each pod, and turns on mTLS whatever the Configuration says.
  severity: warning
  rules:
  - {apiGroups: [dapr.io], resources: [configurations], resourceNames: [daprsystem], verbs: [get], namespace: "${namespace}"}
- id: find-scheduler
  breaks: It cannot count the replicas of the scheduler, so it cannot give sidecars their addresses.
  severity: warning
  feature: scheduler
  versions: "<1.17.0"
  rules:
  - {apiGroups: [apps], resources: [statefulsets], resourceNames: [dapr-scheduler-server], verbs: [get], namespace: "${namespace}"}
- id: pluggable-components
  breaks: A pod that asks for pluggable components does not get their containers.
  severity: info
  feature: pluggable components
  when: {is: {clusterInstall: "true"}}
  rules:
  - {apiGroups: [dapr.io], resources: [components], verbs: [list]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: dapr-scheduler
summary: Stores and triggers Dapr's jobs and reminders.
upstream:
  repository: dapr/dapr
  versions: ">=1.14.0 <1.19.0"
  checked: ["1.14.3", "1.14.4", "1.15.0", "1.15.11", "1.16.0", "1.17.0", "1.18.0", "1.18.3"]
match:
  images: [dapr/scheduler, daprio/scheduler]
  accounts: [dapr-scheduler]
operations:
- id: watch-namespaces
  breaks: Its cache of namespaces never fills, so it never becomes ready.
  severity: error
  versions: ">=1.15.0"
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: dapr-placement
summary: Tells Dapr's sidecars where each actor runs.
upstream:
  repository: dapr/dapr
match:
  images: [dapr/placement, daprio/placement]
  accounts: [dapr-placement]
needsNothing: true
