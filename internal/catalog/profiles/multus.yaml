apiVersion: rbacdoctor/v1
kind: Profile
name: multus
summary: Attaches further networks to pods, as the thick plugin's daemon.
upstream:
  repository: k8snetworkplumbingwg/multus-cni
  versions: ">=4.0.0 <4.4.0"
  checked: ["4.0.2", "4.1.0", "4.2.1", "4.3.0"]
match:
  images: [multus-cni, rancher/hardened-multus-thick]
  args: [multus-daemon]
operations:
- id: set-up-pods
  breaks: It cannot read a new pod or record its networks, so the pod stays in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {apiGroups: [""], resources: [pods/status], verbs: [update]}
- id: read-networks
  breaks: A pod that asks for a further network stays in ContainerCreating.
  severity: error
  versions: "<4.1.0"
  rules:
  - {apiGroups: [k8s.cni.cncf.io], resources: [network-attachment-definitions], verbs: [get]}
- id: watch-pods
  breaks: Its caches never fill, so the daemon does not start and new pods on the node get no network.
  severity: error
  versions: ">=4.1.0"
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  - {apiGroups: [k8s.cni.cncf.io], resources: [network-attachment-definitions], verbs: [list, watch]}
- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: multus-thin
summary: Attaches further networks to pods, as a CNI binary that uses this account's token.
upstream:
  repository: k8snetworkplumbingwg/multus-cni
match:
  images: [multus-cni, rancher/hardened-multus-cni]
  notArgs: [multus-daemon, cp, sh, install_multus, generate-kubeconfig, kubeconfig_generator, cert-approver]
  # OpenShift has an account of this name too, but its Multus can authenticate with a certificate for each node.
  accounts: [kube-system/multus, "kube-system/*-multus"]
operations:
- id: set-up-pods
  breaks: It cannot read a new pod or record its networks, so the pod stays in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {apiGroups: [""], resources: [pods/status], verbs: [update]}
- id: read-networks
  breaks: A pod that asks for a further network stays in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [k8s.cni.cncf.io], resources: [network-attachment-definitions], verbs: [get]}
- include: events
