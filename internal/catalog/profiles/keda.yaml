# The chart before 2.14, and the plain manifests, run all three programs as keda-operator, which then has all three profiles.
apiVersion: rbacdoctor/v1
kind: Profile
name: keda-operator
summary: Scales workloads and starts Jobs from event sources.
upstream:
  repository: kedacore/keda
  versions: ">=2.7.0 <2.21.0"
  checked: ["2.7.0", "2.7.1", "2.8.0", "2.8.2", "2.9.0", "2.9.3", "2.10.0", "2.11.2", "2.12.0", "2.12.1", "2.13.0", "2.15.1", "2.16.0", "2.18.3",
    "2.19.0", "2.20.0", "2.20.2"]
match:
  images: [kedacore/keda]
  accounts: [keda-operator, "*-keda-operator"]
settings:
  watched: {env: WATCH_NAMESPACE}
  objectNamespace: {env: KEDA_CLUSTER_OBJECT_NAMESPACE, default: "${namespace}"}
  restrictSecrets: {env: KEDA_RESTRICT_SECRET_ACCESS, default: "false"}
  leaderElect: {flags: [--leader-elect], assumed: "true", default: "false"}
  leaseName: {flags: [--leader-election-id], default: operator.keda.sh}
  certRotation: {flags: [--enable-cert-rotation], assumed: "true", default: "false"}
  certSecret: {flags: [--cert-secret-name], default: kedaorg-certs}
  patchWebhook: {flags: [--enable-webhook-patching], default: "true"}
  webhookName: {flags: [--validating-webhook-name], default: keda-admission}
  patchService: {flags: [--enable-apiservice-patching], default: "true"}
operations:
- include: leader-election
  with: {lease: "${leaseName}"}
  when: {is: {leaderElect: "true"}}

- id: leader-election-configmap
  breaks: It locks a ConfigMap as well as a Lease, so it never becomes the leader and its controllers do not start.
  severity: error
  versions: "<2.8.0"
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${leaseName}"], verbs: [get, update], namespace: "${namespace}"}

- id: watch-scalers
  breaks: Its caches never fill, so nothing is scaled.
  severity: error
  rules:
  - {apiGroups: [keda.sh], resources: [scaledobjects, scaledjobs, triggerauthentications], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${objectNamespace}", versions: ">=2.9.0"}
  - {apiGroups: [eventing.keda.sh], resources: [cloudeventsources], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.13.0"}
  - {apiGroups: [eventing.keda.sh], resources: [clustercloudeventsources], verbs: [get, list, watch], versions: ">=2.16.0"}

- id: scale-workloads
  breaks: It cannot write autoscalers or change replica counts, so a ScaledObject has no effect.
  severity: error
  rules:
  - {apiGroups: [keda.sh], resources: [scaledobjects], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [scaledobjects/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments/scale, statefulsets/scale], verbs: [get, update], namespace: "${watched}"}
  owns:
  - {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, resource: scaledobjects, namespace: "${watched}", children: [autoscaling/horizontalpodautoscalers]}

- id: remove-autoscalers
  breaks: The old autoscaler stays behind when a ScaledObject is paused or gives its autoscaler another name.
  severity: warning
  versions: ">=2.8.0"
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [delete], namespace: "${watched}"}

- id: scale-jobs
  breaks: A ScaledJob starts no Jobs.
  severity: warning
  feature: ScaledJob
  rules:
  - {apiGroups: [keda.sh], resources: [scaledjobs], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [scaledjobs/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}
  owns:
  - {apiVersion: keda.sh/v1alpha1, kind: ScaledJob, resource: scaledjobs, namespace: "${watched}", children: [batch/jobs]}

- id: remove-jobs
  breaks: A ScaledJob's finished Jobs stay behind, and a change to it cannot replace the Jobs that it started before.
  severity: warning
  feature: ScaledJob
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [delete], namespace: "${watched}"}

- id: read-secrets
  breaks: Triggers that take their credentials from a Secret cannot reach their event source.
  severity: warning
  feature: permissions.operator.restrict.secret=false
  when: {isNot: {restrictSecrets: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${watched}"}

- id: resolve-triggers
  breaks: Triggers cannot read their ConfigMaps and pod identity.
  severity: warning
  feature: trigger authentication
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}

- id: track-authentications
  breaks: A trigger authentication does not show which scalers use it, and a deleted one can keep its finalizer.
  severity: warning
  versions: ">=2.9.0"
  feature: trigger authentication
  rules:
  - {apiGroups: [keda.sh], resources: [triggerauthentications], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [update]}
  - {apiGroups: [keda.sh], resources: [triggerauthentications/status], verbs: [patch], namespace: "${watched}", versions: ">=2.12.0"}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications/status], verbs: [patch], versions: ">=2.12.0"}

- id: issue-certificates
  breaks: It cannot store the certificate that KEDA's components use with each other, so they never become ready.
  severity: error
  versions: ">=2.10.0"
  feature: certificates.autoGenerated
  when: {is: {certRotation: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${certSecret}"], verbs: [get, update], namespace: "${namespace}"}

- id: inject-webhook-ca
  breaks: It cannot put its CA into KEDA's webhook configuration, so the API server does not trust the webhook.
  severity: error
  versions: ">=2.10.0"
  feature: certificates.autoGenerated
  when: {is: {certRotation: "true"}, isNot: {patchWebhook: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhookName}"], verbs: [get, update]}

- id: inject-metrics-ca
  breaks: It cannot put its CA into the external metrics APIService, so autoscalers get no metrics.
  severity: error
  versions: ">=2.10.0"
  feature: certificates.autoGenerated
  when: {is: {certRotation: "true"}, isNot: {patchService: "false"}}
  rules:
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], resourceNames: [v1beta1.external.metrics.k8s.io], verbs: [get, update]}

- id: record-events
  breaks: It keeps scaling, but kubectl describe shows no events on ScaledObjects and ScaledJobs.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], namespace: "${watched}", versions: "<2.20.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${watched}", versions: ">=2.20.0"}

- include: events
  breaks: No event records which replica became the leader.
  versions: ">=2.20.0"
  with: {namespace: "${namespace}"}
  when: {is: {leaderElect: "true"}}

- id: cloud-events
  breaks: A CloudEventSource gets no finalizer or status and sends nothing.
  severity: info
  versions: ">=2.13.0"
  feature: CloudEventSource
  rules:
  - {apiGroups: [eventing.keda.sh], resources: [cloudeventsources, cloudeventsources/status], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [eventing.keda.sh], resources: [clustercloudeventsources, clustercloudeventsources/status], verbs: [update, patch], versions: ">=2.16.0"}

- id: scale-replica-sets
  breaks: A ScaledObject whose target is a ReplicaSet cannot read its replica count.
  severity: info
  versions: ">=2.20.0"
  feature: ReplicaSets as targets
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch], namespace: "${watched}"}

- id: find-metrics-endpoints
  breaks: A metrics-api trigger cannot find the endpoints of the Service whose values it combines.
  severity: info
  versions: ">=2.19.0"
  feature: aggregateFromKubeServiceEndpoints
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], namespace: "${watched}"}

- id: unused-for-certificates
  breaks: Upstream grants these too, but the CA is written by update.
  severity: info
  versions: ">=2.10.0"
  when: {is: {certRotation: "true"}, isNot: {patchWebhook: "false", patchService: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhookName}"], verbs: [patch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], resourceNames: [v1beta1.external.metrics.k8s.io], verbs: [patch]}

- id: unused
  breaks: Upstream grants these too, but no default feature evidently uses them.
  severity: info
  rules:
  - {apiGroups: [""], resources: [configmaps/status, services], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [limitranges], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.13.0"}
  - {apiGroups: [apps], resources: [deployments/scale, statefulsets/scale], verbs: [list, watch, patch], namespace: "${watched}"}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [eventing.keda.sh], resources: [cloudeventsources/status], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.13.0"}
  - {apiGroups: [eventing.keda.sh], resources: [clustercloudeventsources/status], verbs: [get, list, watch], versions: ">=2.16.0"}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [patch]}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications/status], verbs: [get, list, watch, update]}
  - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects, triggerauthentications], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [scaledjobs/finalizers, scaledobjects/finalizers], verbs: [get, list, watch, patch], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [scaledjobs/status, scaledobjects/status, triggerauthentications/status], verbs: [get, list, watch, update], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: keda-metrics-server
summary: Serves KEDA's values to autoscalers as the external metrics API.
upstream:
  repository: kedacore/keda
  versions: ">=2.7.0 <2.21.0"
  checked: ["2.7.0", "2.8.2", "2.9.0", "2.10.1", "2.11.0", "2.20.2"]
match:
  images: [kedacore/keda-metrics-apiserver]
  accounts: [keda-metrics-server, "*-keda-metrics-server"]
settings:
  watched: {env: WATCH_NAMESPACE}
  objectNamespace: {env: KEDA_CLUSTER_OBJECT_NAMESPACE, default: "${namespace}"}
operations:
- include: delegated-authentication

- include: authentication-config

- id: watch-scalers
  breaks: Its caches never fill, so autoscalers get no metrics.
  severity: error
  versions: "<2.11.0"
  rules:
  - {apiGroups: [keda.sh], resources: [scaledobjects], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${objectNamespace}", versions: ">=2.9.0"}

# From 2.9 it asks the operator for the values.
- id: query-triggers
  breaks: It cannot read a trigger's target and credentials or record its health, so the autoscaler gets no value from it.
  severity: warning
  versions: "<2.9.0"
  rules:
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [triggerauthentications], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [get, list, watch]}
  - {apiGroups: [keda.sh], resources: [scaledobjects/status], verbs: [patch], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: keda-webhook
summary: Validates ScaledObjects and KEDA's other resources on admission.
upstream:
  repository: kedacore/keda
  versions: ">=2.10.0 <2.21.0"
  checked: ["2.10.0", "2.12.1", "2.13.0", "2.19.0", "2.20.0", "2.20.2"]
match:
  images: [kedacore/keda-admission-webhooks]
  accounts: [keda-webhook, "*-keda-webhook"]
operations:
# Its cache is cluster-wide whatever WATCH_NAMESPACE says.
- id: find-conflicts
  breaks: It cannot check whether a workload already has an autoscaler, so it cannot validate a ScaledObject.
  severity: error
  rules:
  - {apiGroups: [keda.sh], resources: [scaledobjects], verbs: [list, watch]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}

- id: check-requests
  breaks: It cannot check that the target of a CPU or memory trigger has resource requests.
  severity: warning
  feature: cpu and memory triggers
  rules:
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [limitranges], verbs: [list], versions: ">=2.13.0"}

- id: record-events
  breaks: Its advice on a ScaledObject's settings does not appear as an event.
  severity: warning
  versions: ">=2.20.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
