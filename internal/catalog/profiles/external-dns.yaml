apiVersion: rbacdoctor/v1
kind: Profile
name: external-dns
summary: Publishes DNS records for Services, Ingresses and other sources.
upstream:
  repository: kubernetes-sigs/external-dns
  versions: ">=0.12.0 <0.22.0"
  checked: ["0.12.0", "0.13.4", "0.13.5", "0.13.6", "0.15.1", "0.16.1", "0.17.0", "0.18.0", "0.19.0", "0.20.0", "0.21.0"]
match:
  images: [external-dns]
  accounts: [external-dns, "*-external-dns"]
settings:
  sources: {flags: [--source], env: EXTERNAL_DNS_SOURCE, assumed: [service, ingress]}
  watched: {flags: [--namespace], env: EXTERNAL_DNS_NAMESPACE}
  gatewayNamespace: {flags: [--gateway-namespace], env: EXTERNAL_DNS_GATEWAY_NAMESPACE}
  serviceTypes: {flags: [--service-type-filter], default: [ClusterIP, NodePort, LoadBalancer, ExternalName]}
  listenerSets: {flags: [--gateway-listener-sets]}
  crdAPI: {flags: [--crd-source-apiversion], default: [externaldns.k8s.io/v1alpha1]}
  noNewTraefik: {flags: [--traefik-disable-new]}
  oldTraefik: {flags: [--traefik-enable-legacy]}
  noOldTraefik: {flags: [--traefik-disable-legacy]}
  glooNamespaces: {flags: [--gloo-namespace], default: [gloo-system]}
  onEvents: {flags: [--events]}
  emit: {flags: [--events-emit]}
operations:
# Every source waits for its caches at start-up, so one denied source stops them all.
- id: service-source
  breaks: It cannot list Services, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: service}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch], namespace: "${watched}"}
# Before 0.19, --service-type-filter spares none of these caches.
- id: service-caches
  breaks: It cannot list the pods, endpoints and nodes behind Services, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: "<0.19.0"
  when: {is: {sources: service}}
  permanent: Name the source in the chart value sources, not in extraArgs, and leave the chart value namespaced off
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}", versions: "<0.18.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}", versions: ">=0.18.0"}
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
# "*P*" is ClusterIP or NodePort.
- id: service-backends
  breaks: It cannot list the pods behind headless and NodePort Services, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: ">=0.19.0"
  when: {is: {sources: service, serviceTypes: "*P*"}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
# Needed even with --namespace, where the chart does not grant it.
- id: service-nodes
  breaks: It cannot list the nodes behind NodePort Services, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: ">=0.19.0"
  when: {is: {sources: service, serviceTypes: NodePort}}
  permanent: With the chart value namespaced=true, pass --service-type-filter for each type but NodePort
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: ingress-source
  breaks: It cannot list Ingresses, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: ingress}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: node-source
  breaks: It cannot list nodes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: node}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: pod-source
  breaks: It cannot list pods and their nodes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: pod}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: crd-source
  breaks: It cannot list DNSEndpoints, so no DNS record is updated.
  severity: error
  when: {is: {sources: crd, crdAPI: externaldns.k8s.io/v1alpha1}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [externaldns.k8s.io], resources: [dnsendpoints], verbs: [list], namespace: "${watched}"}
  - {apiGroups: [externaldns.k8s.io], resources: [dnsendpoints], verbs: [watch], namespace: "${watched}", versions: ">=0.21.0"}
- id: crd-events
  breaks: A changed DNSEndpoint is published late, not at once.
  severity: warning
  versions: ">=0.13.5 <0.21.0"
  feature: --events
  when: {is: {sources: crd, crdAPI: externaldns.k8s.io/v1alpha1, onEvents: "true"}}
  rules:
  - {apiGroups: [externaldns.k8s.io], resources: [dnsendpoints], verbs: [watch], namespace: "${watched}"}
- id: crd-status
  breaks: Records are published, but a DNSEndpoint never shows which generation was seen.
  severity: warning
  feature: --source=crd
  when: {is: {sources: crd, crdAPI: externaldns.k8s.io/v1alpha1}}
  rules:
  - {apiGroups: [externaldns.k8s.io], resources: [dnsendpoints/status], verbs: [update], namespace: "${watched}"}
# It watches all namespaces even with --gateway-namespace, where the chart does not grant that.
- id: gateways
  breaks: It cannot list Gateways and the namespaces of their routes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: "gateway-*"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways], verbs: [list, watch], namespace: "${gatewayNamespace}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: listener-sets
  breaks: It cannot list ListenerSets, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: "gateway-*", listenerSets: "true"}}
  permanent: Add the rule with the chart value rbac.additionalPermissions
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets], verbs: [list, watch]}
- id: gateway-httproute-source
  breaks: It cannot list HTTPRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: gateway-httproute}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [list, watch], namespace: "${watched}"}
- id: gateway-grpcroute-source
  breaks: It cannot list GRPCRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: gateway-grpcroute}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [list, watch], namespace: "${watched}"}
- id: gateway-tlsroute-source
  breaks: It cannot list TLSRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: gateway-tlsroute}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, watch], namespace: "${watched}"}
- id: gateway-tcproute-source
  breaks: It cannot list TCPRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: gateway-tcproute}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes], verbs: [list, watch], namespace: "${watched}"}
- id: gateway-udproute-source
  breaks: It cannot list UDPRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: gateway-udproute}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [udproutes], verbs: [list, watch], namespace: "${watched}"}
- id: istio-backends
  breaks: It cannot list what exposes Istio Gateways, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: "istio-*"}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}", versions: ">=0.19.0"}
- id: istio-ingress-targets
  breaks: An Istio Gateway that takes its address from an Ingress gets no DNS record.
  severity: info
  versions: ">=0.13.6 <0.19.0"
  feature: annotation external-dns.alpha.kubernetes.io/ingress
  when: {is: {sources: "istio-*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get], namespace: "${watched}"}
- id: istio-gateways
  breaks: It cannot list Istio Gateways, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: istio-gateway}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [networking.istio.io], resources: [gateways], verbs: [list, watch], namespace: "${watched}"}
- id: istio-virtualservice-source
  breaks: It cannot read Istio VirtualServices or their Gateways, so no DNS record is updated.
  severity: error
  when: {is: {sources: istio-virtualservice}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [networking.istio.io], resources: [virtualservices], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.istio.io], resources: [gateways], verbs: [get], namespace: "${watched}", versions: "<0.16.0"}
  - {apiGroups: [networking.istio.io], resources: [gateways], verbs: [list, watch], namespace: "${watched}", versions: ">=0.16.0"}
- id: openshift-route-source
  breaks: It cannot list OpenShift Routes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: openshift-route}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [list, watch], namespace: "${watched}"}
- id: contour-httpproxy-source
  breaks: It cannot list Contour HTTPProxies, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: contour-httpproxy}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [projectcontour.io], resources: [httpproxies], verbs: [list, watch], namespace: "${watched}"}
- id: ambassador-host-source
  breaks: It cannot list Ambassador Hosts, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: ambassador-host}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [getambassador.io], resources: [hosts], verbs: [list, watch], namespace: "${watched}"}
- id: ambassador-targets
  breaks: A Host that takes its address from Ambassador's Service gets no DNS record.
  severity: warning
  feature: --source=ambassador-host
  when: {is: {sources: ambassador-host}}
  permanent: Add the rule with the chart value rbac.additionalPermissions
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get], namespace: "${watched}"}
- id: kong-tcpingress-source
  breaks: It cannot list Kong TCPIngresses, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: kong-tcpingress}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [tcpingresses], verbs: [list, watch], namespace: "${watched}"}
- id: f5-virtualserver-source
  breaks: It cannot list F5 VirtualServers, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: f5-virtualserver}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [cis.f5.com], resources: [virtualservers], verbs: [list, watch], namespace: "${watched}"}
- id: f5-transportserver-source
  breaks: It cannot list F5 TransportServers, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: f5-transportserver}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [cis.f5.com], resources: [transportservers], verbs: [list, watch], namespace: "${watched}"}
- id: traefik-proxy-source
  breaks: It cannot list Traefik IngressRoutes, so it exits at start-up and no DNS record is updated.
  severity: error
  when: {is: {sources: traefik-proxy}, isNot: {noNewTraefik: "true"}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [traefik.io], resources: [ingressroutes, ingressroutetcps, ingressrouteudps], verbs: [list, watch], namespace: "${watched}"}
- id: traefik-legacy
  breaks: It cannot list IngressRoutes in the old Traefik group, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: ">=0.19.0"
  when: {is: {sources: traefik-proxy, oldTraefik: "true"}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [traefik.containo.us], resources: [ingressroutes, ingressroutetcps, ingressrouteudps], verbs: [list, watch], namespace: "${watched}"}
- id: traefik-legacy-by-default
  breaks: It cannot list IngressRoutes in the old Traefik group, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: "<0.19.0"
  when: {is: {sources: traefik-proxy}, isNot: {noOldTraefik: "true"}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [traefik.containo.us], resources: [ingressroutes, ingressroutetcps, ingressrouteudps], verbs: [list, watch], namespace: "${watched}"}
# This source ignores --namespace.
- id: gloo-proxy-source
  breaks: It cannot list Gloo proxies and what exposes them, so it exits at start-up and no DNS record is updated.
  severity: error
  versions: ">=0.21.0"
  when: {is: {sources: gloo-proxy}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gloo.solo.io], resources: [proxies], verbs: [list, watch]}
  - {apiGroups: [gateway.solo.io], resources: [virtualservices, gateways], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services], verbs: [list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch]}
- id: gloo-proxy-source-uncached
  breaks: It cannot read Gloo proxies and their Services, so no DNS record is updated.
  severity: error
  versions: "<0.21.0"
  when: {is: {sources: gloo-proxy}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gloo.solo.io], resources: [proxies], verbs: [list], namespace: "${glooNamespaces}"}
  - {apiGroups: [""], resources: [services], verbs: [get], namespace: "${glooNamespaces}"}
# A warning, since it asks only in the namespaces that the proxies name.
- id: gloo-virtual-services
  breaks: It cannot read the VirtualService behind a Gloo proxy's host, so no DNS record is updated.
  severity: warning
  versions: "<0.21.0"
  feature: --source=gloo-proxy
  when: {is: {sources: gloo-proxy}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [gateway.solo.io], resources: [virtualservices], verbs: [get]}
- id: skipper-routegroup-source
  breaks: It cannot list Skipper RouteGroups, so their hosts get no DNS record.
  severity: error
  when: {is: {sources: skipper-routegroup}}
  permanent: Name the source in the chart value sources, not in extraArgs, so that the chart grants its rules
  rules:
  - {apiGroups: [zalando.org], resources: [routegroups], verbs: [list], namespace: "${watched}"}
- id: record-events
  breaks: Records are published, but no event on the source object says so.
  severity: warning
  feature: --events-emit
  when: {is: {emit: "?*"}}
  permanent: Add the rule with the chart value rbac.additionalPermissions
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], namespace: "${watched}"}
- id: spare-service-rights
  breaks: The chart grants these too, but it reads Services and their backends from its caches.
  severity: info
  when: {is: {sources: service, serviceTypes: "*P*"}}
  rules:
  - {apiGroups: [""], resources: [services, pods], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get], namespace: "${watched}", versions: ">=0.18.0"}
- id: spare-ingress-rights
  breaks: The chart grants this too, but it reads Ingresses from its cache.
  severity: info
  when: {is: {sources: ingress}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get], namespace: "${watched}"}
