apiVersion: rbacdoctor/v1
kind: Profile
name: flannel
summary: Connects the pod networks of the cluster's nodes.
upstream:
  repository: flannel-io/flannel
  versions: ">=0.19.0 <0.29.0"
  checked: ["0.19.2", "0.22.0", "0.25.1", "0.25.2", "0.25.6", "0.27.2", "0.28.9"]
match:
  images: [flannel, rancher/hardened-flannel, rancher/mirrored-flannelcni-flannel, rancher/mirrored-flannel-flannel]
  # An init container copies the CNI configuration from the same image.
  notArgs: [cp, install-conf]
  accounts: [flannel, "*-flannel"]
settings:
  # Without this flag it keeps its subnets in etcd.
  kubeSubnets: {flags: [--kube-subnet-mgr, -kube-subnet-mgr], env: FLANNELD_KUBE_SUBNET_MGR, assumed: "true", default: "false"}
  nodeName: {env: NODE_NAME, assumed: set}
operations:
- id: find-own-node
  breaks: It cannot read its own pod to learn the node's name, so it exits at start-up.
  severity: error
  when: {isNot: {kubeSubnets: "false", nodeName: "?*"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
- id: watch-nodes
  breaks: It never learns the nodes' subnets, so it sets up no pod network.
  severity: error
  when: {isNot: {kubeSubnets: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: publish-subnet
  breaks: It cannot record a new node's address for the other nodes, so that node gets no pod network.
  severity: error
  when: {isNot: {kubeSubnets: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes/status], verbs: [patch]}
- id: reuse-addresses
  breaks: At start-up it cannot read the MAC and public addresses recorded on its node, so it may pick others.
  severity: warning
  versions: ">=0.25.2"
  when: {isNot: {kubeSubnets: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
