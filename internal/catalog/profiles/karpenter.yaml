apiVersion: rbacdoctor/v1
kind: Profile
name: karpenter
summary: Starts nodes for pods that do not fit, and removes nodes that are not needed.
upstream:
  repository: aws/karpenter-provider-aws
  versions: ">=1.0.0 <1.15.0"
  checked: ["1.0.2", "1.0.14", "1.1.0", "1.1.2", "1.1.3", "1.2.0", "1.2.1", "1.6.3", "1.7.0", "1.13.1", "1.14.0", "1.14.1"]
match:
  images: [karpenter/controller]
  accounts: [karpenter, "*-karpenter"]
settings:
  noElection: {flags: [--disable-leader-election], env: DISABLE_LEADER_ELECTION}
  lease: {flags: [--leader-election-name], env: LEADER_ELECTION_NAME, default: karpenter-leader-election}
  leaseNamespace: {flags: [--leader-election-namespace], env: LEADER_ELECTION_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
  noWebhook: {flags: [--disable-webhook], env: DISABLE_WEBHOOK, assumed: "true"}
  gates: {flags: [--feature-gates], env: FEATURE_GATES}
  ignoreDRA: {flags: [--ignore-dra-requests], env: IGNORE_DRA_REQUESTS}
  # Other clouds' builds use the same image and account names. The AWS chart always sets this variable.
  aws: {flags: [--reserved-enis], env: RESERVED_ENIS}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {isNot: {noElection: "true"}}
- id: watch-cluster
  breaks: A cache never fills, so it hangs or keeps restarting and starts no nodes.
  severity: error
  rules:
  - {apiGroups: [karpenter.sh], resources: [nodepools, nodeclaims], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods, nodes], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes, volumeattachments], verbs: [get, list, watch]}
- id: node-classes
  breaks: No EC2NodeClass becomes Ready, so it starts no nodes.
  severity: error
  when: {is: {aws: "?*"}}
  rules:
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses], verbs: [get, list, watch, patch]}
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses/status], verbs: [patch]}
- id: node-classes-where-served
  breaks: No EC2NodeClass becomes Ready, so it starts no nodes.
  severity: error
  when: {served: [karpenter.k8s.aws/ec2nodeclasses], isNot: {aws: "?*"}}
  rules:
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses], verbs: [get, list, watch, patch]}
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses/status], verbs: [patch]}
- id: launch-nodes
  breaks: It cannot create a NodeClaim or register its node, so pods stay Pending.
  severity: error
  rules:
  - {apiGroups: [karpenter.sh], resources: [nodeclaims], verbs: [create, patch]}
  - {apiGroups: [karpenter.sh], resources: [nodepools, nodepools/status, nodeclaims/status], verbs: [patch]}
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  owns:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, resource: nodepools, clusterScoped: true, children: [karpenter.sh/nodeclaims], ungranted: true}
  - {apiVersion: karpenter.sh/v1, kind: NodeClaim, resource: nodeclaims, clusterScoped: true, children: [nodes], adopts: true, ungranted: true}
- id: read-pod-constraints
  breaks: Scheduling stalls at the first pod that has a volume claim or an affinity with a namespace selector.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims, persistentvolumes, namespaces], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch]}
- id: remove-nodes
  breaks: Empty, expired and drifted nodes are not drained and removed.
  severity: warning
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [""], resources: [nodes, pods], verbs: [delete]}
  - {apiGroups: [karpenter.sh], resources: [nodeclaims], verbs: [delete]}
- id: find-cluster-dns
  breaks: Nodes of an IPv6 cluster are not told the address of the cluster's DNS.
  severity: info
  feature: IPv6 clusters
  when: {is: {aws: "?*"}}
  rules:
  - {apiGroups: [""], resources: [services], resourceNames: [kube-dns], verbs: [get], namespace: kube-system}
- id: watch-node-leases
  breaks: Its cache of node Leases never fills, so it keeps restarting.
  severity: error
  versions: "<1.1.0"
  when: {is: {aws: "?*"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch], namespace: kube-node-lease}
- id: delete-leftovers
  breaks: Orphaned node Leases stay behind, and a deleted EC2NodeClass keeps its finalizer.
  severity: warning
  versions: "<1.1.0"
  when: {is: {aws: "?*"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [delete], namespace: kube-node-lease}
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses], verbs: [update]}
- id: convert-v1beta1
  breaks: Its conversion webhook does not start, so objects stored as v1beta1 cannot be read.
  severity: warning
  feature: webhook.enabled
  versions: "<1.1.0"
  when: {is: {aws: "?*"}, isNot: {noWebhook: "true"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [ec2nodeclasses.karpenter.k8s.aws, nodepools.karpenter.sh, nodeclaims.karpenter.sh], verbs: [update]}
  - {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch], namespace: "${namespace}"}
- id: count-node-events
  breaks: It cannot watch the events that it counts for its metrics.
  severity: warning
  versions: ">=1.1.0 <1.1.3 || >=1.2.0 <1.2.1"
  when: {is: {aws: "?*"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
- id: node-overlays
  breaks: NodeOverlays are not applied, and it keeps restarting if it cannot watch them.
  severity: error
  feature: the feature gate NodeOverlay
  versions: ">=1.7.0"
  when: {is: {gates: "*NodeOverlay=true*"}}
  rules:
  - {apiGroups: [karpenter.sh], resources: [nodeoverlays], verbs: [get, list, watch]}
  - {apiGroups: [karpenter.sh], resources: [nodeoverlays/status], verbs: [patch]}
- id: capacity-buffers
  breaks: CapacityBuffers reserve nothing, and it keeps restarting if it cannot watch them.
  severity: error
  feature: the feature gate CapacityBuffer
  versions: ">=1.14.0"
  when: {is: {gates: "*CapacityBuffer=true*"}}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers/status], verbs: [patch]}
- id: size-capacity-buffers
  breaks: It cannot read the pod template or workload that a CapacityBuffer names.
  severity: warning
  feature: the feature gate CapacityBuffer
  versions: ">=1.14.0"
  when: {is: {gates: "*CapacityBuffer=true*"}}
  rules:
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets], verbs: [get, list, watch]}
- id: dynamic-resources
  breaks: It cannot see which devices are offered and claimed, so it cannot schedule pods that ask for them.
  severity: warning
  feature: IGNORE_DRA_REQUESTS=false
  versions: ">=1.14.0"
  when: {is: {ignoreDRA: "false"}}
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceclaims, resourceslices], verbs: [list, watch]}
- include: events
