apiVersion: rbacdoctor/v1
kind: Profile
name: ingress-nginx
summary: Configures NGINX from Ingresses, and publishes their address.
upstream:
  repository: kubernetes/ingress-nginx
  versions: ">=1.0.0 <1.16.0"
  checked: ["1.0.0", "1.2.1", "1.3.0", "1.3.1", "1.4.0", "1.5.1", "1.6.3", "1.15.1"]
match:
  # F5's nginx/nginx-ingress is another program, and its installs use names such as nginx-ingress-controller.
  images: [ingress-nginx/controller, ingress-nginx/controller-chroot, kubernetes-ingress-controller/nginx-ingress-controller,
    bitnami/nginx-ingress-controller, bitnamilegacy/nginx-ingress-controller, rancher/nginx-ingress-controller]
  accounts: [ingress-nginx, "*-ingress-nginx"]
settings:
  watched: {flags: [--watch-namespace]}
  namespaceSelector: {flags: [--watch-namespace-selector]}
  election:
    flags: [--election-id]
    granted: {apiGroup: coordination.k8s.io, resource: leases, like: "*leader*"}
    assumed: ["${account}-leader"]
    default: [ingress-controller-leader]
  electionConfigMap:
    flags: [--election-id]
    granted: {apiGroup: "", resource: configmaps, like: "*leader*"}
    default: [ingress-controller-leader]
  noElection: {flags: [--disable-leader-election]}
  updateStatus: {flags: [--update-status]}
  publishNamespace: {flags: [--publish-service], pattern: "^([^/]+)/", assumed: ["${namespace}"]}
  backendNamespace: {flags: [--default-backend-service], pattern: "^([^/]+)/"}
operations:
- include: leader-election
  versions: ">=1.3.0"
  with: {lease: "${election}"}
  breaks: No replica becomes the leader, so traffic flows but Ingresses never get an address.
  when: {isNot: {noElection: "true"}}
  permanent: Change the lease's name with the chart value controller.electionID, which also updates the Role
# 1.3.0 holds both locks.
- id: elect-by-configmap
  breaks: No replica becomes the leader, so traffic flows but Ingresses never get an address.
  severity: error
  versions: "<1.3.1"
  permanent: Change the lock's name with the chart value controller.electionID, which also updates the Role
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${electionConfigMap}"], verbs: [get, update], namespace: "${namespace}"}
- include: events
  with: {namespace: "${watched}"}
- id: find-own-pod
  breaks: It cannot read its own pod, and exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
- id: find-own-service
  breaks: It cannot read the Service whose address it publishes, and exits at start-up.
  severity: error
  when: {is: {publishNamespace: "?*"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get], namespace: "${publishNamespace}"}
- id: find-default-backend
  breaks: It cannot read the Service of its default backend, and exits at start-up.
  severity: error
  when: {is: {backendNamespace: "?*"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get], namespace: "${backendNamespace}"}
- id: find-watched-namespace
  breaks: It cannot confirm that the namespace to watch exists, and exits at start-up.
  severity: error
  when: {is: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${watched}"], verbs: [get]}
- id: watch-ingresses
  breaks: Its caches never fill, so NGINX gets no routes, backends or certificates and the pod is never ready.
  severity: error
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, secrets, configmaps], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}", versions: "<1.4.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}", versions: ">=1.4.0"}
# With the chart's rbac.scope it has no cluster-wide rights, and does without classes and nodes on purpose.
- id: watch-ingress-classes
  breaks: It turns IngressClass support off, and ignores Ingresses that choose it by ingressClassName.
  severity: error
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
- id: read-nodes
  breaks: It cannot learn its zone for topology-aware routing, or publish node addresses when it has no Service.
  severity: warning
  versions: ">=1.6.0"
  feature: node addresses and zones
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: read-node-addresses
  breaks: It has no Service to publish and cannot read the addresses of its nodes, so Ingresses show no address.
  severity: warning
  versions: "<1.6.0"
  feature: node addresses
  when: {isNot: {watched: "?*", publishNamespace: "?*", updateStatus: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
- id: select-namespaces
  breaks: It cannot match namespaces against its selector, so its caches never fill and it serves no Ingress.
  severity: error
  when: {is: {namespaceSelector: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: publish-address
  breaks: Ingresses show no address, so tools that wait for one, such as external-dns, do nothing.
  severity: warning
  feature: --update-status
  when: {isNot: {updateStatus: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${watched}"}
- id: find-replicas
  breaks: A leader that stops clears the address of every Ingress, and without --publish-service none is ever set.
  severity: warning
  feature: --update-status
  when: {isNot: {updateStatus: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${namespace}"}
- id: read-configuration
  breaks: It starts on default NGINX settings, and gets its own ConfigMap only if that is in a watched namespace.
  severity: warning
  feature: --configmap
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get], namespace: "${namespace}"}
- id: spare-rights
  breaks: The install grants these too, but no default feature is known to use them.
  severity: info
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [nodes, pods, namespaces], verbs: [list, watch]}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], versions: ">=1.4.0"}
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get]}
  - {apiGroups: [""], resources: [endpoints, secrets], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch], versions: ">=1.3.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get], versions: ">=1.4.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ingress-nginx-admission
summary: Two install Jobs that make the certificate of ingress-nginx's admission webhook.
upstream:
  repository: kubernetes/ingress-nginx
transient: true
# Other charts use this image too. Its tags are not the controller's, and some are dates.
match:
  images: [kube-webhook-certgen]
  labels: {app.kubernetes.io/name: ingress-nginx}
  accounts: [ingress-nginx-admission, "*-ingress-nginx-admission"]
settings:
  secret: {flags: [--secret-name]}
  secretNamespace: {flags: [--namespace], default: ["${namespace}"]}
  webhook:
    flags: [--webhook-name]
    granted: {apiGroup: admissionregistration.k8s.io, resource: validatingwebhookconfigurations, like: "*"}
operations:
- include: create-certificate
  with: {secret: "${secret}", namespace: "${secretNamespace}"}
  breaks: The webhook's certificate is never stored, so the controller's pod cannot mount it and does not start.
- id: publish-ca
  breaks: The webhook gets no CA bundle, so creating or changing an Ingress fails with a certificate error.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${webhook}"], verbs: [get, update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: ingress-nginx-backend
summary: Answers the requests that match no Ingress.
upstream:
  repository: kubernetes/ingress-nginx
needsNothing: true
match:
  accounts: [ingress-nginx-backend, "*-ingress-nginx-backend"]
