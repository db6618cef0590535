apiVersion: rbacdoctor/v1
kind: Profile
name: jenkins
summary: Starts build agents as pods, through the Kubernetes plugin.
upstream:
  repository: jenkinsci/kubernetes-plugin
match:
  images: [jenkins/jenkins]
  # Elsewhere, an account of this name is usually one that a Jenkins deploys with.
  accounts: ["*jenkins*/jenkins", "*jenkins*/*-jenkins"]
  mayNotUseAPI: true
settings:
  # Only Jenkins' own configuration names the agents' namespace.
  agents: {granted: {apiGroup: "", resource: pods/exec, namespaces: true}, default: "${namespace}"}
operations:
- id: run-agents
  breaks: Jenkins runs, but builds that need a Kubernetes agent wait in the queue.
  severity: warning
  feature: Kubernetes agents
  permanent: Set the chart value rbac.create, and agent.namespace if the agents run elsewhere
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create], namespace: "${agents}"}
- id: run-steps
  breaks: Steps in a container block fail, and a failed agent's log is not shown.
  severity: warning
  feature: Kubernetes agents
  rules:
  - {apiGroups: [""], resources: [pods/exec], verbs: [get, create], namespace: "${agents}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${agents}"}
- id: clean-up
  breaks: The pods of finished agents stay behind.
  severity: warning
  feature: Kubernetes agents
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${agents}"}
- id: claim-workspaces
  breaks: An agent that asks for a volume of its own does not start.
  severity: info
  feature: dynamicPVC workspaces
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create], namespace: "${agents}"}
