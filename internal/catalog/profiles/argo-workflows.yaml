apiVersion: rbacdoctor/v1
kind: Profile
name: argo-workflows
summary: Runs the pods of each Workflow, and starts CronWorkflows.
upstream:
  repository: argoproj/argo-workflows
  versions: ">=3.5.0 <4.1.0"
  checked: ["3.5.8", "3.6.10", "4.0.6"]
match:
  images: [argoproj/workflow-controller]
  accounts: ["*argo-workflows-workflow-controller", argo/argo]
settings:
  namespaced: {flags: [--namespaced], env: ARGO_NAMESPACED}
  managed: {flags: [--managed-namespace], env: ARGO_MANAGED_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  configMap: {flags: [--configmap], granted: {apiGroup: "", resource: configmaps, like: "*workflow-controller-configmap"}, default: workflow-controller-configmap}
  noElection: {env: LEADER_ELECTION_DISABLE}
  # An instance ID, which only the ConfigMap holds, is added to the name.
  lease: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "workflow-controller*"}, default: workflow-controller}
operations:
- include: leader-election
  with: {lease: "${lease}"}
  when: {isNot: {noElection: "true"}}
- id: read-configuration
  breaks: It cannot read its ConfigMap, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${configMap}"], verbs: [get], namespace: "${namespace}"}
- id: watch-workflows
  breaks: Its caches never fill, so no Workflow starts.
  severity: error
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows, workflowtemplates, workflowtasksets, workflowartifactgctasks], verbs: [get, list, watch]}
  - {apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods, configmaps], verbs: [get, list, watch]}
- id: run-workflows
  breaks: It cannot start a Workflow's pods or record its progress.
  severity: error
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [update]}
  - {apiGroups: [""], resources: [pods], verbs: [create]}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Workflow, resource: workflows, children: [pods]}
- id: stop-pods
  breaks: It cannot signal a step's containers, so sidecars and stopped steps keep running.
  severity: warning
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods/exec], verbs: [create]}
- id: clean-up
  breaks: Finished pods are not marked or removed, and task results and expired Workflows stay behind.
  severity: warning
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch, delete]}
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [patch, delete]}
  - {apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [deletecollection]}
- id: run-cron-workflows
  breaks: CronWorkflows do not start on schedule.
  severity: warning
  feature: CronWorkflows
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [cronworkflows], verbs: [get, list, watch, patch]}
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [create]}
- id: optional-fields
  breaks: A Workflow that uses one of these features fails, or leaves its objects behind.
  severity: info
  feature: volumeClaimTemplates, podDisruptionBudget, HTTP and plugin templates, artifact garbage collection
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, create, update, delete]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, delete]}
  - {apiGroups: [argoproj.io], resources: [workflowtasksets], verbs: [create, patch]}
  - {apiGroups: [argoproj.io], resources: [workflowartifactgctasks], verbs: [create, delete]}
- include: events
  when: {isNot: {namespaced: "true"}}
# The same for --namespaced.
- id: namespaced-watch-workflows
  breaks: Its caches never fill, so no Workflow starts.
  severity: error
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows, workflowtemplates, workflowtasksets, workflowartifactgctasks], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [list, watch], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods, configmaps], verbs: [get, list, watch], namespace: "${managed}"}
- id: namespaced-run-workflows
  breaks: It cannot start a Workflow's pods or record its progress.
  severity: error
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [update], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${managed}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Workflow, resource: workflows, namespace: "${managed}", children: [pods]}
- id: namespaced-stop-pods
  breaks: It cannot signal a step's containers, so sidecars and stopped steps keep running.
  severity: warning
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods/exec], verbs: [create], namespace: "${managed}"}
- id: namespaced-clean-up
  breaks: Finished pods are not marked or removed, and task results and expired Workflows stay behind.
  severity: warning
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch, delete], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [patch, delete], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflowtaskresults], verbs: [deletecollection], namespace: "${managed}"}
- id: namespaced-run-cron-workflows
  breaks: CronWorkflows do not start on schedule.
  severity: warning
  feature: CronWorkflows
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [cronworkflows], verbs: [get, list, watch, patch], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [create], namespace: "${managed}"}
- id: namespaced-optional-fields
  breaks: A Workflow that uses one of these features fails, or leaves its objects behind.
  severity: info
  feature: volumeClaimTemplates, podDisruptionBudget, HTTP and plugin templates, artifact garbage collection
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, create, update, delete], namespace: "${managed}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get], namespace: "${managed}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, delete], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflowtasksets], verbs: [create, patch], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflowartifactgctasks], verbs: [create, delete], namespace: "${managed}"}
- include: events
  id: namespaced-events
  with: {namespace: "${managed}"}
  when: {is: {namespaced: "true"}}
# It asks whether it has these rights, and starts without them.
- id: cluster-templates
  breaks: A Workflow that refers to a ClusterWorkflowTemplate fails.
  severity: info
  feature: ClusterWorkflowTemplates
  when: {isNot: {namespaced: "true"}}
  permanent: Set the chart value controller.clusterWorkflowTemplates.enabled
  rules:
  - {apiGroups: [argoproj.io], resources: [clusterworkflowtemplates], verbs: [get, list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argo-workflows-server
summary: Serves the API and the web interface of Argo Workflows.
upstream:
  repository: argoproj/argo-workflows
  versions: ">=3.5.8 <4.1.0"
  checked: ["3.5.8", "3.6.10", "3.7.0", "4.0.6"]
match:
  images: [argoproj/argocli]
  args: [server]
  accounts: [argo-server, "*argo-workflows-server"]
settings:
  namespaced: {flags: [--namespaced], env: ARGO_NAMESPACED}
  managed: {flags: [--managed-namespace], env: ARGO_MANAGED_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  configMap: {flags: [--configmap], granted: {apiGroup: "", resource: configmaps, like: "*workflow-controller-configmap"}, default: workflow-controller-configmap}
  authMode: {flags: [--auth-mode], env: ARGO_AUTH_MODE}
operations:
- id: read-configuration
  breaks: It cannot read the controller's ConfigMap, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${configMap}"], verbs: [get], namespace: "${namespace}"}
- id: single-sign-on
  breaks: It cannot store the key for its sessions, so it exits at start-up.
  severity: error
  feature: --auth-mode=sso
  when: {is: {authMode: sso}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [sso], verbs: [get], namespace: "${namespace}"}
- id: watch-workflows
  breaks: Its cache never fills, so its lists leave out every Workflow that is not archived.
  severity: error
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [get, list, watch]}
- id: watch-templates
  breaks: It waits for its cache of WorkflowTemplates, so it never starts to serve.
  severity: error
  versions: ">=3.7.0"
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflowtemplates], verbs: [get, list, watch]}
- id: act-for-users
  breaks: Users who act with its rights cannot submit or change Workflows, or read their logs.
  severity: warning
  feature: --auth-mode=server
  when: {is: {authMode: server}, isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [create, update, patch, delete]}
  - {apiGroups: [argoproj.io], resources: [workflowtemplates, cronworkflows], verbs: [get, list]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
# The same for --namespaced.
- id: namespaced-watch-workflows
  breaks: Its cache never fills, so its lists leave out every Workflow that is not archived.
  severity: error
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [get, list, watch], namespace: "${managed}"}
- id: namespaced-watch-templates
  breaks: It waits for its cache of WorkflowTemplates, so it never starts to serve.
  severity: error
  versions: ">=3.7.0"
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflowtemplates], verbs: [get, list, watch], namespace: "${managed}"}
- id: namespaced-act-for-users
  breaks: Users who act with its rights cannot submit or change Workflows, or read their logs.
  severity: warning
  feature: --auth-mode=server
  when: {is: {namespaced: "true", authMode: server}}
  rules:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [create, update, patch, delete], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [workflowtemplates, cronworkflows], verbs: [get, list], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${managed}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: argo-workflows-crd-install
summary: Applies the CRDs of Argo Workflows, as a Helm hook.
transient: true
upstream:
  repository: argoproj/argo-helm
match:
  accounts: ["*argo-workflows-crd-install"]
operations:
- id: apply-crds
  breaks: The CRDs are not applied, so the install or upgrade stops at its hook.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, patch]}
