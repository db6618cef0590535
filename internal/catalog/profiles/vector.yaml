apiVersion: rbacdoctor/v1
kind: Profile
name: vector
summary: As an agent, ships a node's container logs. As an aggregator, it makes no request.
upstream:
  repository: vectordotdev/vector
  versions: ">=0.39.0 <0.57.0"
  checked: ["0.39.0", "0.47.0", "0.56.0"]
match:
  images: [timberio/vector, vectordotdev/vector]
  accounts: [vector, "*-vector", vector-agent, "*-vector-agent"]
  mayNotUseAPI: true
settings:
  # Its configuration cannot be seen. Only an agent is given this variable, or rights on nodes.
  agent: {env: VECTOR_SELF_POD_NAMESPACE, granted: {apiGroup: "", resource: nodes, anywhere: true}}
operations:
- id: find-logs
  breaks: The source kubernetes_logs reads only the files of pods that it knows, in namespaces that it knows, so it collects nothing.
  severity: error
  when: {is: {agent: "?*"}}
  rules:
  - {apiGroups: [""], resources: [pods, namespaces], verbs: [list, watch]}
- id: read-node
  breaks: Logs are shipped without their node's labels, and Vector keeps logging errors about it.
  severity: warning
  when: {is: {agent: "?*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
