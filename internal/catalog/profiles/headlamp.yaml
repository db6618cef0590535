apiVersion: rbacdoctor/v1
kind: Profile
name: headlamp
summary: Serves a web UI that acts with its users' tokens. By default it needs no rights of its own, though the chart binds cluster-admin.
upstream:
  repository: kubernetes-sigs/headlamp
match:
  images: [headlamp-k8s/headlamp, kinvolk/headlamp]
  accounts: [headlamp, "*-headlamp"]
settings:
  ownToken: {flags: [--unsafe-use-service-account-token], env: HEADLAMP_CONFIG_UNSAFE_USE_SERVICE_ACCOUNT_TOKEN, default: "false"}
  tokenPath: {flags: [--service-account-token-path], env: HEADLAMP_CONFIG_SERVICE_ACCOUNT_TOKEN_PATH}
  inventory: {flags: [--enable-cluster-inventory], env: HEADLAMP_CONFIG_ENABLE_CLUSTER_INVENTORY, default: "false"}
  inventoryNamespaces: {flags: [--cluster-inventory-namespaces], env: HEADLAMP_CONFIG_CLUSTER_INVENTORY_NAMESPACES, default: "${namespace}"}
operations:
- id: browse-for-everyone
  breaks: Every visitor acts as this account, so the UI's lists show only errors.
  severity: warning
  feature: -unsafe-use-service-account-token
  sample: true
  when: {is: {ownToken: "true"}, isNot: {tokenPath: "?*"}}
  permanent: Name a role that fits all of its visitors, such as view, in the chart value clusterRoleBinding.clusterRoleName
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}

- id: lend-token
  breaks: Whoever signs in with a token of this account, as the chart's notes suggest, sees only errors.
  severity: info
  feature: signing in as this account
  sample: true
  when: {isNot: {ownToken: "true"}}
  permanent: Sign in with a token or an identity of your own
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}

- id: discover-clusters
  breaks: The clusters that ClusterProfiles describe do not appear in the UI.
  severity: warning
  feature: -enable-cluster-inventory
  when: {is: {inventory: "true"}, served: [multicluster.x-k8s.io/clusterprofiles]}
  rules:
  - {apiGroups: [multicluster.x-k8s.io], resources: [clusterprofiles], verbs: [list, watch], namespace: "${inventoryNamespaces}"}
