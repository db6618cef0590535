apiVersion: rbacdoctor/v1
kind: Profile
name: node-problem-detector
summary: Reports faults of a node as node conditions and events.
upstream:
  repository: kubernetes/node-problem-detector
match:
  images: [node-problem-detector]
  accounts: [node-problem-detector, "*-node-problem-detector"]
settings:
  exporter: {flags: [--enable-k8s-exporter]}
  conditions: {flags: [--k8s-exporter-update-node-conditions]}
  writeEvents: {flags: [--k8s-exporter-write-events]}
  eventNamespace: {flags: [--event-namespace], default: default}
  # This can name a kubeconfig, which is then used in place of the account.
  server: {flags: [--apiserver-override]}
operations:
- id: set-conditions
  breaks: It keeps running, but no problem that it finds shows in a node's conditions.
  severity: error
  when: {isNot: {exporter: "false", conditions: "false", server: "*auth=*"}}
  rules:
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}

- include: events
  breaks: Passing problems, such as an OOM kill or a hung task, are not reported.
  with: {namespace: "${eventNamespace}"}
  when: {isNot: {exporter: "false", writeEvents: "false", server: "*auth=*"}}

- id: read-node
  breaks: Its test of the API server fails at start-up, which it logs before it carries on.
  severity: info
  when: {isNot: {exporter: "false", server: "*auth=*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
