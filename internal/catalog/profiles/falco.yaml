apiVersion: rbacdoctor/v1
kind: Profile
name: falco
summary: Watches each node's system calls for threats. Only its driver loader calls the API.
upstream:
  repository: falcosecurity/falco
  versions: ">=0.38.0 <0.45.0"
  checked: ["0.38.1", "0.41.2", "0.44.1"]
match:
  images: [falcosecurity/falco, falcosecurity/falco-no-driver, falcosecurity/falco-distroless, falcosecurity/falco-driver-loader, falcosecurity/falco-driver-loader-legacy]
  accounts: [falco, "*-falco"]
settings:
  # The chart sets these only with driver.kind=auto, and the second only for loaders that no longer rewrite the ConfigMap.
  configNamespace: {env: FALCOCTL_DRIVER_CONFIG_NAMESPACE, assumed: "${namespace}"}
  configMap: {env: FALCOCTL_DRIVER_CONFIG_CONFIGMAP, assumed: "${account}"}
operations:
- id: read-configuration
  breaks: The driver that the loader picks for a node is not passed to Falco, which may then fail to start there.
  severity: warning
  feature: driver.kind=auto
  when: {is: {configNamespace: "?*", configMap: "?*"}}
  permanent: Set the chart value rbac.create, or name a driver in driver.kind
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${configMap}"], verbs: [get], namespace: "${configNamespace}"}

- id: rewrite-configuration
  breaks: The driver that the loader picks is not written to Falco's ConfigMap, so Falco may fail to start.
  severity: warning
  feature: driver.kind=auto
  when: {is: {configNamespace: "?*"}, isNot: {configMap: "?*"}}
  permanent: Set the chart value rbac.create, or name a driver in driver.kind
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, update], namespace: "${configNamespace}"}
