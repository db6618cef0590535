apiVersion: rbacdoctor/v1
kind: Profile
name: aws-vpc-cni
summary: Gives pods their addresses from an AWS VPC.
upstream:
  repository: aws/amazon-vpc-cni-k8s
  versions: ">=1.17.1 <1.24.0"
  checked: ["1.17.1", "1.18.3", "1.20.0", "1.23.0"]
match:
  images: [amazon-k8s-cni]
  accounts: [aws-node, "*-aws-vpc-cni"]
settings:
  customNetworking: {env: AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG}
  podENI: {env: ENABLE_POD_ENI}
  annotatePods: {env: ANNOTATE_POD_IP}
operations:
- id: watch-own-node
  breaks: It waits for its caches at start-up, so it hands out no addresses and a new node stays NotReady.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch]}
- id: custom-networking
  breaks: It cannot read the node's ENIConfig, so it attaches no interface for pods and they get no address.
  severity: error
  feature: AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG
  when: {is: {customNetworking: "true"}}
  rules:
  - {apiGroups: [crd.k8s.amazonaws.com], resources: [eniconfigs], verbs: [get, list, watch]}
- id: security-groups-for-pods
  breaks: It cannot ask for a trunk interface, so pods with their own security groups do not start.
  severity: error
  feature: ENABLE_POD_ENI
  when: {is: {podENI: "true"}}
  rules:
  - {apiGroups: [vpcresources.k8s.aws], resources: [cninodes], verbs: [get, list, watch, patch]}
- id: annotate-pods
  breaks: Pods do not get the annotation with their address, which Calico's policies read.
  severity: warning
  feature: ANNOTATE_POD_IP
  when: {is: {annotatePods: "true"}}
  permanent: Set the chart value env.ANNOTATE_POD_IP, so that the chart grants it
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch]}
- id: events
  breaks: It keeps working, but its events, such as those on missing IAM permissions, are lost.
  severity: warning
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: aws-network-policy-agent
summary: Enforces network policies beside the VPC CNI, under the same account.
upstream:
  repository: aws/aws-network-policy-agent
  versions: ">=1.0.2 <1.5.0"
  checked: ["1.0.2", "1.1.2", "1.2.0", "1.2.1", "1.2.7", "1.3.0", "1.4.1"]
match:
  images: [aws-network-policy-agent]
settings:
  enforce: {flags: [--enable-network-policy], default: "false"}
operations:
- id: watch-policies
  breaks: Its caches never fill, so it keeps restarting and changes to network policies are not enforced.
  severity: error
  feature: --enable-network-policy
  when: {is: {enforce: "true"}}
  rules:
  - {apiGroups: [networking.k8s.aws], resources: [policyendpoints], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.aws], resources: [clusterpolicyendpoints], verbs: [get, list, watch], versions: ">=1.3.0"}
- id: watch-policies-when-off
  breaks: It starts its controller even with enforcement off, so it keeps restarting.
  severity: error
  versions: "<1.2.1"
  when: {isNot: {enforce: "true"}}
  rules:
  - {apiGroups: [networking.k8s.aws], resources: [policyendpoints], verbs: [get, list, watch]}
