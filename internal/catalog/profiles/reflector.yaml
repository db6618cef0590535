apiVersion: rbacdoctor/v1
kind: Profile
name: reflector
summary: Copies Secrets and ConfigMaps into other namespaces, and keeps the copies current.
upstream:
  repository: emberstack/kubernetes-reflector
  versions: ">=7.1.0 <10.1.0"
  checked: ["7.1.288", "9.1.25", "10.0.63"]
match:
  images: [emberstack/kubernetes-reflector]
  accounts: [reflector, "*reflector*/*-reflector"]
operations:
- id: watch-sources
  breaks: It cannot see sources or namespaces, so copies are not made or refreshed.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: write-copies
  breaks: It cannot create or refresh a copy, so other namespaces lack it or keep old data.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [create, patch]}
- id: clean-up
  breaks: Automatic copies stay behind when their source is deleted or no longer allows them.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [delete]}
