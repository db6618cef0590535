apiVersion: rbacdoctor/v1
kind: Profile
name: tekton-pipelines
summary: Runs the pods of TaskRuns and PipelineRuns.
upstream:
  repository: tektoncd/pipeline
  versions: ">=0.62.0 <1.16.0"
  checked: ["0.62.2", "1.3.1", "1.15.0"]
match:
  images: [tektoncd/pipeline/controller-10a3e32792f33651396d02b6855a6e36, tektoncd/pipeline/cmd/controller]
  accounts: [tekton-pipelines-controller]
settings:
  watched: {flags: [-namespace, --namespace]}
  noElection: {flags: [-disable-ha, --disable-ha]}
  logging: {env: CONFIG_LOGGING_NAME, default: config-logging}
  election: {env: CONFIG_LEADERELECTION_NAME, assumed: config-leader-election-controller, default: config-leader-election}
operations:
# There is a Lease for each reconciler and bucket.
- include: leader-election
  when: {isNot: {noElection: "true"}}
- id: read-configuration
  breaks: It cannot read its ConfigMaps, so it never finishes starting.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${logging}", "${election}"], verbs: [get], namespace: "${namespace}"}
- id: watch-runs
  breaks: Its caches never fill, so no TaskRun or PipelineRun starts.
  severity: error
  rules:
  - {apiGroups: [tekton.dev], resources: [taskruns, pipelineruns, customruns, verificationpolicies], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [resolution.tekton.dev], resources: [resolutionrequests], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods, limitranges, secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: run-tasks
  breaks: It cannot read a Task, start its pod or record the result, so TaskRuns fail or hang.
  severity: error
  rules:
  - {apiGroups: [tekton.dev], resources: [tasks], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [tekton.dev], resources: [taskruns, taskruns/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create, patch], namespace: "${watched}"}
  owns:
  - {apiVersion: tekton.dev/v1, kind: TaskRun, resource: taskruns, namespace: "${watched}", children: [pods]}
- id: run-pipelines
  breaks: It cannot read a Pipeline, create its TaskRuns or record the result, so PipelineRuns fail or hang.
  severity: error
  rules:
  - {apiGroups: [tekton.dev], resources: [pipelines], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [tekton.dev], resources: [pipelineruns, pipelineruns/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [tekton.dev], resources: [taskruns], verbs: [create], namespace: "${watched}"}
  owns:
  - {apiVersion: tekton.dev/v1, kind: PipelineRun, resource: pipelineruns, namespace: "${watched}", children: [tekton.dev/taskruns]}
- id: cancel-runs
  breaks: A run that is cancelled or has timed out keeps running.
  severity: warning
  rules:
  - {apiGroups: [tekton.dev], resources: [taskruns, customruns], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${watched}"}
- id: provide-workspaces
  breaks: A run whose workspace is a volume claim fails, or leaves its affinity assistant behind.
  severity: warning
  feature: workspaces on PersistentVolumeClaims
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, create, delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
- id: resolve-references
  breaks: A run that refers to a remote Task, a StepAction or a custom task fails.
  severity: warning
  feature: resolvers, StepActions and custom tasks
  rules:
  - {apiGroups: [resolution.tekton.dev], resources: [resolutionrequests], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [resolution.tekton.dev], resources: [resolutionrequests/status], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [tekton.dev], resources: [stepactions], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [tekton.dev], resources: [customruns], verbs: [create], namespace: "${watched}"}
- include: events
  with: {namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: tekton-pipelines-webhook
summary: Validates, defaults and converts Tekton's resources.
upstream:
  repository: tektoncd/pipeline
  versions: ">=0.62.0 <1.16.0"
  checked: ["0.62.2", "1.3.1", "1.15.0"]
match:
  images: [tektoncd/pipeline/webhook-d4749e605405422fd87700164e31b2d1, tektoncd/pipeline/cmd/webhook]
  accounts: [tekton-pipelines-webhook]
settings:
  logging: {env: CONFIG_LOGGING_NAME, default: config-logging}
  election: {env: CONFIG_LEADERELECTION_NAME, assumed: config-leader-election-webhook, default: config-leader-election}
  secret: {env: WEBHOOK_SECRET_NAME, default: webhook-certs}
  webhook: {env: WEBHOOK_ADMISSION_CONTROLLER_NAME, default: webhook.pipeline.tekton.dev}
  noOwner: {env: WEBHOOK_DISABLE_NAMESPACE_OWNERSHIP}
operations:
- include: leader-election
  breaks: It never becomes the leader, so its certificate and webhook configurations are not filled in or renewed.
- id: read-configuration
  breaks: It cannot read its ConfigMaps, so it never finishes starting.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${logging}", "${election}"], verbs: [get], namespace: "${namespace}"}
- id: watch-webhooks
  breaks: Its caches never fill, so it admits nothing and Tekton's resources cannot be created.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
- id: publish-certificate
  breaks: It cannot store its certificate or tell the API server to trust it, so calls to it fail after an install or a renewal.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["validation.${webhook}", "config.${webhook}"], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [pipelines.tekton.dev, pipelineruns.tekton.dev, tasks.tekton.dev, taskruns.tekton.dev, resolutionrequests.resolution.tekton.dev], verbs: [update]}
- id: read-namespace
  breaks: It cannot make its namespace the owner of its webhook configurations, so it does not fill them in.
  severity: error
  when: {isNot: {noOwner: "true"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get]}
# Plain rules, because upstream grants these by name and "owns" takes no names.
- id: own-webhooks
  breaks: OpenShift refuses the owner reference on its webhook configurations, so after an install they are not filled in.
  severity: warning
  when: {served: [security.openshift.io], isNot: {noOwner: "true"}}
  rules:
  - {apiGroups: [""], resources: [namespaces/finalizers], resourceNames: ["${namespace}"], verbs: [update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [delete]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["validation.${webhook}", "config.${webhook}"], verbs: [delete]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: tekton-pipelines-resolvers
summary: Fetches Tasks and Pipelines from Git, bundles, hubs and other namespaces.
upstream:
  repository: tektoncd/pipeline
  versions: ">=0.62.0 <1.16.0"
  checked: ["0.62.2", "1.3.1", "1.15.0"]
match:
  images: [tektoncd/pipeline/resolvers-ff86b24f130c42b88983d3c13993056d, tektoncd/pipeline/cmd/resolvers]
  accounts: [tekton-pipelines-resolvers]
operations:
- include: leader-election
- id: read-configuration
  breaks: It cannot read its ConfigMaps, so it never finishes starting.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${namespace}"}
- id: resolve
  breaks: It cannot see or answer ResolutionRequests, so runs that refer to a remote Task or Pipeline time out.
  severity: error
  rules:
  - {apiGroups: [resolution.tekton.dev], resources: [resolutionrequests], verbs: [get, list, watch]}
  - {apiGroups: [resolution.tekton.dev], resources: [resolutionrequests/status], verbs: [update, patch]}
- id: resolve-from-cluster
  breaks: A reference to a Task or Pipeline in another namespace fails.
  severity: warning
  feature: the cluster resolver
  rules:
  - {apiGroups: [tekton.dev], resources: [tasks, pipelines], verbs: [get]}
- id: read-credentials
  breaks: References to bundles and private Git repositories fail.
  severity: warning
  feature: the bundle and Git resolvers
  rules:
  - {apiGroups: [""], resources: [secrets, serviceaccounts], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: tekton-events-controller
summary: Sends CloudEvents about Tekton's runs.
upstream:
  repository: tektoncd/pipeline
  versions: ">=0.62.0 <1.16.0"
  checked: ["0.62.2", "1.3.1", "1.11.0", "1.12.0", "1.15.0"]
match:
  images: [tektoncd/pipeline/events-a9042f7efb0cbade2a868a1ee5ddd52c, tektoncd/pipeline/cmd/events]
  accounts: [tekton-events-controller]
settings:
  logging: {env: CONFIG_LOGGING_NAME, default: config-logging}
  election: {env: CONFIG_LEADERELECTION_NAME, assumed: config-leader-election-events, default: config-leader-election}
operations:
- include: leader-election
- id: read-configuration
  breaks: It cannot read its ConfigMaps, so it never finishes starting.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${logging}", "${election}"], verbs: [get], namespace: "${namespace}"}
- id: watch-runs
  breaks: Its caches never fill, so it sends no CloudEvents.
  severity: error
  rules:
  - {apiGroups: [tekton.dev], resources: [customruns], verbs: [get, list, watch]}
  - {apiGroups: [tekton.dev], resources: [taskruns, pipelineruns], verbs: [get, list, watch], versions: ">=1.12.0"}
- include: events
  versions: ">=1.12.0"
