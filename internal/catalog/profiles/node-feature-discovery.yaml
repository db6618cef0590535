apiVersion: rbacdoctor/v1
kind: Profile
name: node-feature-discovery
summary: Labels nodes with the features that its workers report.
upstream:
  repository: kubernetes-sigs/node-feature-discovery
  versions: ">=0.16.0 <0.20.0"
  checked: ["0.16.3", "0.17.3", "0.19.0"]
match:
  images: [nfd/node-feature-discovery]
  args: [nfd-master]
  notArgs: [-prune, --prune]
  accounts: [node-feature-discovery, "*-node-feature-discovery", nfd-master]
settings:
  leaderElect: {flags: [-enable-leader-election, --enable-leader-election], default: "false"}
  gates: {flags: [-feature-gates, --feature-gates]}
operations:
- include: leader-election
  with: {lease: nfd-master.nfd.kubernetes.io}
  when: {is: {leaderElect: "true"}}
- id: watch-features
  breaks: Its caches never fill, so nodes get no feature labels.
  severity: error
  when: {isNot: {gates: NodeFeatureAPI=false}}
  rules:
  - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeatures, nodefeaturerules], verbs: [get, list, watch]}
- id: label-nodes
  breaks: Nodes get no feature labels or extended resources.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}
- id: watch-groups
  breaks: The cache of NodeFeatureGroups never fills, so nodes get no feature labels.
  severity: error
  feature: NodeFeatureGroupAPI
  when: {is: {gates: NodeFeatureGroupAPI=true}}
  rules:
  - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeaturegroups], verbs: [get, list, watch]}
- id: update-groups
  breaks: A NodeFeatureGroup does not list its nodes.
  severity: warning
  feature: NodeFeatureGroupAPI
  when: {is: {gates: NodeFeatureGroupAPI=true}}
  rules:
  - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeaturegroups/status], verbs: [update], namespace: "${namespace}"}
- id: select-namespaces
  breaks: It waits at start-up for the namespaces whose NodeFeatures it may trust.
  severity: info
  feature: restrictions.nodeFeatureNamespaceSelector
  versions: ">=0.17.0"
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: node-feature-discovery-worker
summary: Detects a node's features and publishes them in a NodeFeature.
upstream:
  repository: kubernetes-sigs/node-feature-discovery
  versions: ">=0.16.2 <0.20.0"
  checked: ["0.16.3", "0.16.6", "0.16.7", "0.17.0", "0.17.1", "0.17.3", "0.19.0"]
match:
  images: [nfd/node-feature-discovery]
  args: [nfd-worker]
  accounts: [node-feature-discovery-worker, "*-node-feature-discovery-worker", nfd-worker]
settings:
  gates: {flags: [-feature-gates, --feature-gates]}
  ownerRefs: {flags: [-owner-refs, --owner-refs], default: [pod, ds]}
  noOwnerRefs: {flags: [-no-owner-refs, --no-owner-refs], default: "false"}
operations:
- id: publish-features
  breaks: It cannot publish what it detects, so its node gets no feature labels.
  severity: error
  when: {isNot: {gates: NodeFeatureAPI=false}}
  rules:
  - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeatures], verbs: [get, create, update], namespace: "${namespace}"}
- id: find-daemon-set
  breaks: It cannot read its own pod to find the DaemonSet that owns its NodeFeature, so it exits.
  severity: error
  when: {is: {ownerRefs: ds}, isNot: {noOwnerRefs: "true", gates: NodeFeatureAPI=false}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
- id: find-node
  breaks: It cannot read the node that is to own its NodeFeature, so it exits.
  severity: error
  versions: ">=0.19.0"
  when: {is: {ownerRefs: node}, isNot: {noOwnerRefs: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: change-owner
  breaks: A replaced worker pod cannot take over its node's NodeFeature, so the labels go stale.
  severity: warning
  versions: ">=0.16.7 <0.17.0 || >=0.17.1"
  when: {is: {ownerRefs: pod}, isNot: {noOwnerRefs: "true", gates: NodeFeatureAPI=false}}
  owns:
  - {apiVersion: v1, kind: Pod, resource: pods, namespace: "${namespace}", children: [nfd.k8s-sigs.io/nodefeatures], adopts: true, nonBlocking: true}
# These releases copy the pod's own blocking reference to its DaemonSet.
- id: block-daemon-set
  breaks: Where owner references are enforced, it cannot create its NodeFeature, so its node gets no feature labels.
  severity: error
  versions: "<0.16.7 || >=0.17.0 <0.17.1"
  when: {isNot: {noOwnerRefs: "true", gates: NodeFeatureAPI=false}}
  permanent: Upgrade to 0.16.7, or to 0.17.1 or later
  owns:
  - {apiVersion: apps/v1, kind: DaemonSet, resource: daemonsets, namespace: "${namespace}", children: [nfd.k8s-sigs.io/nodefeatures], ungranted: true}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: node-feature-discovery-gc
summary: Deletes the feature and topology objects of nodes that are gone.
upstream:
  repository: kubernetes-sigs/node-feature-discovery
match:
  images: [nfd/node-feature-discovery]
  args: [nfd-gc]
  accounts: [node-feature-discovery-gc, "*-node-feature-discovery-gc", nfd-gc]
operations:
- id: watch-nodes
  breaks: Its cache of nodes never fills, so it collects nothing.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: delete-features
  breaks: The NodeFeatures of deleted nodes stay behind.
  severity: warning
  rules:
  - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeatures], verbs: [list, delete]}
- id: delete-topologies
  breaks: The NodeResourceTopologies of deleted nodes stay behind.
  severity: warning
  when: {served: [topology.node.k8s.io]}
  rules:
  - {apiGroups: [topology.node.k8s.io], resources: [noderesourcetopologies], verbs: [list, delete]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: node-feature-discovery-prune
summary: Removes the feature labels from all nodes after an uninstall.
upstream:
  repository: kubernetes-sigs/node-feature-discovery
transient: true
match:
  images: [nfd/node-feature-discovery]
  args: [-prune, --prune]
  accounts: [node-feature-discovery-prune, "*-node-feature-discovery-prune"]
operations:
- id: prune-nodes
  breaks: Nodes keep their feature labels, and the uninstall fails at this hook.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, update, patch]}
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}
