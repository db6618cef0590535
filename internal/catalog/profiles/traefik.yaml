apiVersion: rbacdoctor/v1
kind: Profile
name: traefik
summary: Routes traffic by Ingresses, IngressRoutes and the Gateway API.
upstream:
  repository: traefik/traefik
  versions: ">=2.5.0 <3.8.0"
  checked: ["2.5.0", "2.5.7", "2.6.0", "2.9.10", "2.10.0", "2.11.53", "3.0.0", "3.0.4", "3.1.0", "3.1.1", "3.1.2", "3.1.3", "3.1.7", "3.2.0", "3.3.7", "3.4.0",
    "3.4.5", "3.5.0", "3.5.1", "3.5.6", "3.6.0", "3.6.24", "3.7.0", "3.7.11"]
match:
  images: [traefik, rancher/mirrored-library-traefik, rancher/library-traefik]
  accounts: [traefik, "*-traefik", traefik-ingress-controller]
  mayNotUseAPI: true
# Any option of a provider turns that provider on, and only its own switch turns it off.
settings:
  ingress:
    flags: [--providers.kubernetesingress, "--providers.kubernetesingress.*"]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESS
    assumed: "true"
  ingressSwitch: {flags: [--providers.kubernetesingress], env: TRAEFIK_PROVIDERS_KUBERNETESINGRESS}
  ingressNamespaces:
    flags: [--providers.kubernetesingress.namespaces]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESS_NAMESPACES
  ingressNoClusterScope:
    flags: [--providers.kubernetesingress.disableclusterscoperesources]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESS_DISABLECLUSTERSCOPERESOURCES
  ingressNoClasses:
    flags: [--providers.kubernetesingress.disableingressclasslookup]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESS_DISABLEINGRESSCLASSLOOKUP
  crd:
    flags: [--providers.kubernetescrd, "--providers.kubernetescrd.*"]
    env: TRAEFIK_PROVIDERS_KUBERNETESCRD
    assumed: "true"
  crdSwitch: {flags: [--providers.kubernetescrd], env: TRAEFIK_PROVIDERS_KUBERNETESCRD}
  crdNamespaces:
    flags: [--providers.kubernetescrd.namespaces]
    env: TRAEFIK_PROVIDERS_KUBERNETESCRD_NAMESPACES
  crdNoClusterScope:
    flags: [--providers.kubernetescrd.disableclusterscoperesources]
    env: TRAEFIK_PROVIDERS_KUBERNETESCRD_DISABLECLUSTERSCOPERESOURCES
  gateway:
    flags: [--providers.kubernetesgateway, "--providers.kubernetesgateway.*"]
    env: TRAEFIK_PROVIDERS_KUBERNETESGATEWAY
  gatewaySwitch: {flags: [--providers.kubernetesgateway], env: TRAEFIK_PROVIDERS_KUBERNETESGATEWAY}
  gatewayNamespaces:
    flags: [--providers.kubernetesgateway.namespaces]
    env: TRAEFIK_PROVIDERS_KUBERNETESGATEWAY_NAMESPACES
  gatewayExperimental:
    flags: [--providers.kubernetesgateway.experimentalchannel]
    env: TRAEFIK_PROVIDERS_KUBERNETESGATEWAY_EXPERIMENTALCHANNEL
  nginx:
    flags: [--providers.kubernetesingressnginx, "--providers.kubernetesingressnginx.*"]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESSNGINX
  nginxSwitch: {flags: [--providers.kubernetesingressnginx], env: TRAEFIK_PROVIDERS_KUBERNETESINGRESSNGINX}
  nginxNamespace:
    flags: [--providers.kubernetesingressnginx.watchnamespace]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESSNGINX_WATCHNAMESPACE
  nginxSelector:
    flags: [--providers.kubernetesingressnginx.watchnamespaceselector]
    env: TRAEFIK_PROVIDERS_KUBERNETESINGRESSNGINX_WATCHNAMESPACESELECTOR
  knative:
    flags: [--providers.knative, "--providers.knative.*"]
    env: TRAEFIK_PROVIDERS_KNATIVE
  knativeSwitch: {flags: [--providers.knative], env: TRAEFIK_PROVIDERS_KNATIVE}
  knativeNamespaces:
    flags: [--providers.knative.namespaces]
    env: TRAEFIK_PROVIDERS_KNATIVE_NAMESPACES
  otlp: {flags: [--tracing.otlp, --metrics.otlp, --log.otlp, --accesslog.otlp]}
  grantedNamespaces: {granted: {apiGroup: "", resource: services, namespaces: true}}
operations:
- id: watch-ingresses
  breaks: Its Ingress provider never starts, so requests for the hosts of an Ingress get 404.
  severity: error
  when: {is: {ingress: "?*"}, isNot: {ingressSwitch: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${ingressNamespaces}"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${ingressNamespaces}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${ingressNamespaces}", versions: "<3.1.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${ingressNamespaces}", versions: ">=3.1.0"}
- id: watch-ingress-classes
  breaks: Its Ingress provider waits for IngressClasses, so no Ingress is served.
  severity: error
  when: {is: {ingress: "?*"}, isNot: {ingressSwitch: "false", ingressNoClusterScope: "true", ingressNoClasses: "true"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
# From 3.1.2, disableIngressClassLookup alone no longer stops the watch of IngressClasses.
- id: watch-nodes-for-ingresses
  breaks: Its Ingress provider waits for nodes, so no Ingress is served.
  severity: error
  versions: ">=3.1.0"
  when: {is: {ingress: "?*"}, isNot: {ingressSwitch: "false", ingressNoClusterScope: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch], versions: ">=3.1.2"}
- id: publish-address
  breaks: Traffic flows, but Ingresses do not get the address that it is told to publish.
  severity: warning
  feature: ingressEndpoint, which the chart sets
  when: {is: {ingress: "?*"}, isNot: {ingressSwitch: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${ingressNamespaces}"}
- id: watch-routes
  breaks: Its CRD provider never starts, so no IngressRoute is served and no Middleware is found.
  severity: error
  when: {is: {crd: "?*"}, isNot: {crdSwitch: "false"}}
  rules:
  - {apiGroups: [traefik.io], resources: [ingressroutes, ingressroutetcps, ingressrouteudps, middlewares, middlewaretcps, serverstransports, tlsoptions, tlsstores, traefikservices], verbs: [list, watch], namespace: "${crdNamespaces}", versions: ">=2.10.0"}
  - {apiGroups: [traefik.io], resources: [serverstransporttcps], verbs: [list, watch], namespace: "${crdNamespaces}", versions: ">=3.0.0"}
  - {apiGroups: [traefik.containo.us], resources: [ingressroutes, ingressroutetcps, ingressrouteudps, middlewares, middlewaretcps, serverstransports, tlsoptions, tlsstores, traefikservices], verbs: [list, watch], namespace: "${crdNamespaces}", versions: "<3.0.0"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${crdNamespaces}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${crdNamespaces}", versions: "<3.1.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${crdNamespaces}", versions: ">=3.1.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${crdNamespaces}", versions: ">=3.4.0"}
- id: watch-nodes-for-routes
  breaks: Its CRD provider waits for nodes, so no IngressRoute is served.
  severity: error
  versions: ">=3.1.0"
  when: {is: {crd: "?*"}, isNot: {crdSwitch: "false", crdNoClusterScope: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: watch-gateways
  breaks: Its Gateway API provider never starts, so no Gateway or route is served.
  severity: error
  versions: ">=2.6.0"
  when: {is: {gateway: "?*"}, isNot: {gatewaySwitch: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes], verbs: [list, watch], namespace: "${gatewayNamespaces}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: "<3.0.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: "<3.0.0 || >=3.7.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.0.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.2.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.6.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.6.0"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${gatewayNamespaces}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: "<3.1.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.1.0"}
- id: watch-experimental-routes
  breaks: Its Gateway API provider waits for the experimental kinds, so no Gateway or route is served.
  severity: error
  versions: ">=3.0.0"
  when: {is: {gateway: "?*", gatewayExperimental: "true"}, isNot: {gatewaySwitch: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [list, watch], namespace: "${gatewayNamespaces}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: "<3.7.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.2.0 <3.6.0"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${gatewayNamespaces}", versions: ">=3.2.0 <3.6.0"}
- id: report-gateways
  breaks: The status of GatewayClasses, Gateways and routes does not show whether it accepted them.
  severity: warning
  versions: ">=2.6.0"
  when: {is: {gateway: "?*"}, isNot: {gatewaySwitch: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status], verbs: [update]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways/status], verbs: [update], namespace: "${gatewayNamespaces}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes/status], verbs: [update], namespace: "${gatewayNamespaces}", versions: ">=3.1.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes/status], verbs: [update], namespace: "${gatewayNamespaces}", versions: ">=3.2.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [backendtlspolicies/status], verbs: [update], namespace: "${gatewayNamespaces}", versions: ">=3.6.0"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes/status], verbs: [update], namespace: "${gatewayNamespaces}", versions: ">=3.7.0"}
- id: report-experimental-routes
  breaks: The status of TCPRoutes and TLSRoutes does not show whether it accepted them.
  severity: warning
  versions: ">=3.1.0"
  when: {is: {gateway: "?*", gatewayExperimental: "true"}, isNot: {gatewaySwitch: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes/status, tlsroutes/status], verbs: [update], namespace: "${gatewayNamespaces}"}
- id: watch-nginx-ingresses
  breaks: Its Ingress NGINX provider never starts, so no Ingress written for ingress-nginx is served.
  severity: error
  versions: ">=3.5.0"
  when: {is: {nginx: "?*"}, isNot: {nginxSwitch: "false", nginxSelector: "?*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${nginxNamespace}"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${nginxNamespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${nginxNamespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${nginxNamespace}", versions: ">=3.7.0"}
- id: select-nginx-namespaces
  breaks: Its Ingress NGINX provider cannot find the namespaces to watch, so it never starts.
  severity: error
  versions: ">=3.5.0"
  when: {is: {nginxSelector: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
- id: publish-nginx-address
  breaks: Traffic flows, but Ingresses written for ingress-nginx do not get the address that it is told to publish.
  severity: warning
  feature: publishService or publishStatusAddress
  versions: ">=3.5.0"
  when: {is: {nginx: "?*"}, isNot: {nginxSwitch: "false", nginxSelector: "?*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${nginxNamespace}"}
- id: nginx-ingress-classes
  breaks: Its Ingress NGINX provider carries on without IngressClasses, so it cannot select an Ingress by one.
  severity: warning
  versions: ">=3.5.0"
  when: {is: {nginx: "?*", clusterInstall: "true"}, isNot: {nginxSwitch: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
- id: serve-knative
  breaks: Knative Services get no route, or never become Ready.
  severity: error
  versions: ">=3.6.0"
  when: {is: {knative: "?*"}, isNot: {knativeSwitch: "false"}}
  rules:
  - {apiGroups: [networking.internal.knative.dev], resources: [ingresses], verbs: [list, watch], namespace: "${knativeNamespaces}"}
  - {apiGroups: [networking.internal.knative.dev], resources: [ingresses/status], verbs: [update], namespace: "${knativeNamespaces}"}
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${knativeNamespaces}"}
# No flag names a provider, so they are set in a file. These are the needs that they have in common.
- id: watch-backends
  breaks: If its configuration file turns on a Kubernetes provider, that provider never starts.
  severity: warning
  feature: providers set in a file
  when: {isNot: {ingress: "?*", crd: "?*", gateway: "?*", nginx: "?*", knative: "?*", nginxSelector: "?*"}}
  rules:
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${grantedNamespaces}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${grantedNamespaces}", versions: "<3.1.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${grantedNamespaces}", versions: ">=3.1.0"}
- id: describe-own-pod
  breaks: It logs an error, and its OpenTelemetry data lacks the pod's name and namespace.
  severity: warning
  feature: OpenTelemetry
  versions: ">=3.5.0"
  when: {is: {otlp: "?*"}, isNot: {otlp: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
