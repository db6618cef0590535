apiVersion: rbacdoctor/v1
kind: Profile
name: linkerd-destination
summary: Tells Linkerd's proxies where to send traffic, and which policies apply.
upstream:
  repository: linkerd/linkerd2
  versions: ">=2.14.0 <2.15.0 || >=23.8.2 <26.9.0"
  checked: ["2.14.10", "23.8.2", "24.1.1", "24.1.2", "24.6.3", "24.6.4", "24.9.2", "24.10.3", "24.10.4", "24.11.1", "24.11.2", "25.9.1", "26.8.3"]
match:
  images: [linkerd/controller]
  args: [destination]
  accounts: [linkerd-destination]
settings:
  slices: {flags: [-enable-endpoint-slices]}
# Stable releases are 2.x, and edge releases count by year and month: edge-26.8.3 is 26.8.3.
operations:
- id: discover-endpoints
  breaks: Its caches never fill, so proxies cannot resolve destinations and new meshed pods do not become ready.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods, endpoints, services, nodes], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
  - {apiGroups: [linkerd.io], resources: [serviceprofiles], verbs: [list, watch]}
  - {apiGroups: [workload.linkerd.io], resources: [externalworkloads], verbs: [list, watch], versions: ">=24.1.2"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}
- id: watch-endpoint-slices
  breaks: It cannot list EndpointSlices, so it exits at start-up.
  severity: error
  when: {isNot: {slices: "false"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
- id: watch-policies
  breaks: The policy controller never becomes ready, so new meshed pods get no policy and do not start.
  severity: error
  rules:
  - {apiGroups: [policy.linkerd.io], resources: [servers, serverauthorizations, authorizationpolicies, meshtlsauthentications, networkauthentications, httproutes], verbs: [list, watch]}
  - {apiGroups: [policy.linkerd.io], resources: [egressnetworks], verbs: [list, watch], versions: ">=24.10.4"}
  - {apiGroups: [policy.linkerd.io], resources: [httplocalratelimitpolicies], verbs: [list, watch], versions: ">=24.11.2"}
- id: watch-http-routes
  breaks: The policy controller watches HTTPRoutes wherever they are served, so it never becomes ready.
  severity: error
  when: {served: [gateway.networking.k8s.io/httproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [list, watch]}
- id: watch-grpc-routes
  breaks: The policy controller watches GRPCRoutes wherever they are served, so it never becomes ready.
  severity: error
  versions: ">=24.6.4"
  when: {served: [gateway.networking.k8s.io/grpcroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [list, watch]}
- id: watch-tls-routes
  breaks: The policy controller watches TLSRoutes wherever they are served, so it never becomes ready.
  severity: error
  versions: ">=24.10.4"
  when: {served: [gateway.networking.k8s.io/tlsroutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, watch]}
- id: watch-tcp-routes
  breaks: The policy controller watches TCPRoutes wherever they are served, so it never becomes ready.
  severity: error
  versions: ">=24.10.4"
  when: {served: [gateway.networking.k8s.io/tcproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [list, watch]}
# It makes the Lease by server-side apply, whose create is checked by name.
- id: policy-lease
  breaks: The policy controller cannot set up its Lease, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: [linkerd-destination], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [policy-controller-write], verbs: [create, get, patch], namespace: "${namespace}"}
- id: accept-routes
  breaks: Routes and policies are never marked as accepted, so new ones may not take effect.
  severity: warning
  feature: routes
  rules:
  - {apiGroups: [policy.linkerd.io], resources: [httproutes/status], verbs: [patch]}
  - {apiGroups: [policy.linkerd.io], resources: [egressnetworks/status], verbs: [patch], versions: ">=24.11.2"}
  - {apiGroups: [policy.linkerd.io], resources: [httplocalratelimitpolicies/status], verbs: [patch], versions: ">=25.9.1"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes/status], verbs: [patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes/status], verbs: [patch], versions: ">=24.9.2"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes/status, tcproutes/status], verbs: [patch], versions: ">=24.11.2"}
- id: external-workloads
  breaks: Workloads outside the cluster get no EndpointSlices, so Services do not reach them.
  severity: info
  feature: mesh expansion
  versions: ">=24.9.2"
  when: {isNot: {slices: "false"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [linkerd-destination-endpoint-write], verbs: [get, update], namespace: "${namespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [create, update, delete]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: linkerd-identity
summary: Issues the certificates of Linkerd's proxies.
upstream:
  repository: linkerd/linkerd2
  versions: ">=2.14.0 <2.15.0 || >=23.8.2 <26.9.0"
  checked: ["2.14.10", "24.9.2", "25.9.1", "26.8.3"]
match:
  images: [linkerd/controller]
  args: [identity]
  accounts: [linkerd-identity]
operations:
- id: review-tokens
  breaks: It cannot check the token of a proxy, so meshed pods get no certificate and do not start.
  severity: error
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: linkerd-proxy-injector
summary: Adds Linkerd's proxy to new pods.
upstream:
  repository: linkerd/linkerd2
  versions: ">=2.14.0 <2.15.0 || >=23.8.2 <26.9.0"
  checked: ["2.14.10", "24.9.2", "25.9.1", "26.8.3"]
match:
  images: [linkerd/controller]
  args: [proxy-injector]
  accounts: [linkerd-proxy-injector]
operations:
- id: watch-workloads
  breaks: Its caches never fill, so its webhook does not start and new pods get no proxy, or are refused.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces, pods, replicationcontrollers], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, daemonsets, statefulsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [list, watch]}
- id: look-up-owners
  breaks: It cannot look up an owner that its cache lacks, so a new pod's proxy can name the wrong workload.
  severity: warning
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get]}
- include: events
---
apiVersion: rbacdoctor/v1
kind: Profile
name: linkerd-heartbeat
summary: Sends a daily usage report to Linkerd's makers.
upstream:
  repository: linkerd/linkerd2
match:
  images: [linkerd/controller]
  args: [heartbeat]
  accounts: [linkerd-heartbeat]
operations:
- id: describe-install
  breaks: The Job logs errors, and its usage report is incomplete.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [linkerd-config], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
  - {apiGroups: [linkerd.io], resources: [serviceprofiles], verbs: [list]}
