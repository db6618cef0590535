# The manifests differ from profile widget-operator.

# Record that they were checked:
upstream:
  versions: '>=1.0.2 <1.3.0'
  checked: [1.0.2, 1.2.0]

# Granted, and in no operation. Move each rule to the operation that uses it, or keep these:
operations:
- id: watch-cluster
  breaks: Its caches of endpointslices do not fill, so whatever waits for them does not start.
  severity: error
  rules:
  - {verbs: [list, watch], apiGroups: [discovery.k8s.io], resources: [endpointslices], versions: '>=1.2.0'}

# In operation watch-cluster, and not granted by >=1.2.0. Bound these with versions, unless upstream forgot them:
#   list,watch endpoints
