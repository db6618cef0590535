apiVersion: rbacdoctor/v1
kind: Profile
name: vault
summary: Stores secrets, and checks the ServiceAccount tokens that pods log in with.
upstream:
  repository: hashicorp/vault
match:
  images: [hashicorp/vault, hashicorp/vault-enterprise]
  # The same image is the agent or proxy in any application's pod, and the client in Jobs.
  labels: {component: server}
  notArgs: [agent, proxy]
  mayNotUseAPI: true
  accounts: ["*vault*/vault", "*vault*/*-vault"]
operations:
- id: review-tokens
  breaks: Pods cannot log in by the Kubernetes auth method, unless it is set up to review tokens with another account's token or the pod's own.
  severity: warning
  feature: the Kubernetes auth method
  permanent: Set the chart value server.authDelegator.enabled
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

# Only its configuration file says whether this is on.
- id: label-own-pod
  breaks: Its pods are not labelled as active or standby, so the Services that select by those labels have no endpoints.
  severity: info
  feature: service_registration "kubernetes", as with server.ha.enabled
  permanent: Set the chart value server.serviceAccount.serviceDiscovery.enabled
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, patch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: vault-agent-injector
summary: Adds a Vault agent to the pods that ask for one.
upstream:
  repository: hashicorp/vault-k8s
  versions: ">=1.4.0 <1.8.0"
  checked: ["1.4.2", "1.7.0", "1.7.6"]
match:
  images: [hashicorp/vault-k8s]
  accounts: [vault-agent-injector, "*-vault-agent-injector"]
settings:
  # Empty when it is given a certificate.
  webhook: {flags: [--tls-auto], env: AGENT_INJECT_TLS_AUTO, assumed: "${account}-cfg"}
  leaderElect: {flags: [--use-leader-elector], env: AGENT_INJECT_USE_LEADER_ELECTOR, default: "false"}
operations:
- id: watch-webhooks
  breaks: It loads no certificate until this cache fills, even one that it is given, so its webhook never answers.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [list, watch]}

- id: inject-ca
  breaks: It cannot put its CA into its webhook configuration, so pods start without an agent or are refused.
  severity: error
  when: {is: {webhook: "?*"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, patch]}

- id: watch-certificate
  breaks: It waits for its cache of Secrets at start-up, so the webhook is never served.
  severity: error
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}

- id: become-leader
  breaks: No replica becomes the leader, so each exits after a few tries.
  severity: error
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [vault-k8s-leader], verbs: [get], namespace: "${namespace}"}

- id: share-certificate
  breaks: The leader cannot store the webhook's certificate, so the other replicas have none to serve.
  severity: error
  when: {is: {leaderElect: "true", webhook: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [vault-injector-certs], verbs: [update], namespace: "${namespace}"}

- id: replace-leader
  breaks: A leader that was evicted, or whose node is down, keeps the lock until someone deletes its pod.
  severity: warning
  when: {is: {leaderElect: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
