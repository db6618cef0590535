apiVersion: rbacdoctor/v1
kind: Profile
name: kong
summary: Kong Ingress Controller, which configures Kong Gateway from Ingresses and the Gateway API.
upstream:
  repository: Kong/kubernetes-ingress-controller
  versions: ">=3.0.0 <3.6.0"
  checked: ["3.0.0", "3.1.0", "3.2.0", "3.3.0", "3.4.0", "3.5.0"]
match:
  images: [kong/kubernetes-ingress-controller, bitnami/kong-ingress-controller, bitnamilegacy/kong-ingress-controller]
  # Not RELEASE-kong: the chart gives that name to a gateway without the controller too.
  accounts: [kong-serviceaccount, kong-controller]
settings:
  watched: {flags: [--watch-namespace], env: CONTROLLER_WATCH_NAMESPACE}
  lease: {flags: [--election-id], env: CONTROLLER_ELECTION_ID, default: 5b374a9e.konghq.com}
  leaseNamespace: {flags: [--election-namespace], env: CONTROLLER_ELECTION_NAMESPACE, default: "${namespace}"}
  adminService: {flags: [--kong-admin-svc], env: CONTROLLER_KONG_ADMIN_SVC}
  updateStatus: {flags: [--update-status], env: CONTROLLER_UPDATE_STATUS}
  events: {flags: [--emit-kubernetes-events], env: CONTROLLER_EMIT_KUBERNETES_EVENTS}
  featureGates: {flags: [--feature-gates], env: CONTROLLER_FEATURE_GATES}
  ingresses: {flags: [--enable-controller-ingress-networkingv1], env: CONTROLLER_ENABLE_CONTROLLER_INGRESS_NETWORKINGV1}
  classes: {flags: [--enable-controller-ingress-class-networkingv1], env: CONTROLLER_ENABLE_CONTROLLER_INGRESS_CLASS_NETWORKINGV1}
  classParameters: {flags: [--enable-controller-ingress-class-parameters], env: CONTROLLER_ENABLE_CONTROLLER_INGRESS_CLASS_PARAMETERS}
  plugins: {flags: [--enable-controller-kongplugin], env: CONTROLLER_ENABLE_CONTROLLER_KONGPLUGIN}
  clusterPlugins: {flags: [--enable-controller-kongclusterplugin], env: CONTROLLER_ENABLE_CONTROLLER_KONGCLUSTERPLUGIN}
  consumers: {flags: [--enable-controller-kongconsumer], env: CONTROLLER_ENABLE_CONTROLLER_KONGCONSUMER}
  kongIngresses: {flags: [--enable-controller-kongingress], env: CONTROLLER_ENABLE_CONTROLLER_KONGINGRESS}
  tcp: {flags: [--enable-controller-tcpingress], env: CONTROLLER_ENABLE_CONTROLLER_TCPINGRESS}
  udp: {flags: [--enable-controller-udpingress], env: CONTROLLER_ENABLE_CONTROLLER_UDPINGRESS}
  upstreamPolicies: {flags: [--enable-controller-kong-upstream-policy], env: CONTROLLER_ENABLE_CONTROLLER_KONG_UPSTREAM_POLICY}
  vaults: {flags: [--enable-controller-kong-vault], env: CONTROLLER_ENABLE_CONTROLLER_KONG_VAULT}
  licenses: {flags: [--enable-controller-kong-license], env: CONTROLLER_ENABLE_CONTROLLER_KONG_LICENSE}
  customEntities: {flags: [--enable-controller-kong-custom-entity], env: CONTROLLER_ENABLE_CONTROLLER_KONG_CUSTOM_ENTITY}
  gateways: {flags: [--enable-controller-gwapi-gateway], env: CONTROLLER_ENABLE_CONTROLLER_GWAPI_GATEWAY}
  httpRoutes: {flags: [--enable-controller-gwapi-httproute], env: CONTROLLER_ENABLE_CONTROLLER_GWAPI_HTTPROUTE}
  grpcRoutes: {flags: [--enable-controller-gwapi-grpcroute], env: CONTROLLER_ENABLE_CONTROLLER_GWAPI_GRPCROUTE}
  grants: {flags: [--enable-controller-gwapi-reference-grant], env: CONTROLLER_ENABLE_CONTROLLER_GWAPI_REFERENCE_GRANT}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {adminService: "?*"}}
- include: leader-election
  id: leader-election-with-database
  breaks: If Kong has a database or syncs with Konnect, the controller never becomes the leader and configures nothing.
  severity: info
  feature: database mode
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {isNot: {adminService: "?*"}}
- id: watch-backends
  breaks: Its caches never fill, so the controller keeps restarting and Kong gets no configuration.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, secrets], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${watched}", versions: ">=3.4.0"}
- id: watch-ingresses
  breaks: Its cache of Ingresses never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {ingresses: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: watch-ingress-classes
  breaks: Its cache of IngressClasses never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {classes: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
- id: watch-class-parameters
  breaks: Its cache of IngressClassParameters never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {classParameters: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [ingressclassparameterses], verbs: [list, watch], namespace: "${watched}"}
- id: watch-plugins
  breaks: Its cache of KongPlugins never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {plugins: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongplugins], verbs: [list, watch], namespace: "${watched}"}
- id: watch-cluster-plugins
  breaks: Its cache of KongClusterPlugins never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {clusterPlugins: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongclusterplugins], verbs: [list, watch]}
- id: watch-consumers
  breaks: Its cache of consumers and their groups never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {consumers: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongconsumers, kongconsumergroups], verbs: [list, watch], namespace: "${watched}"}
- id: watch-kong-ingresses
  breaks: Its cache of KongIngresses never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {kongIngresses: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongingresses], verbs: [list, watch], namespace: "${watched}"}
- id: watch-tcp-ingresses
  breaks: Its cache of TCPIngresses never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {tcp: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [tcpingresses], verbs: [list, watch], namespace: "${watched}"}
- id: watch-udp-ingresses
  breaks: Its cache of UDPIngresses never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {udp: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [udpingresses], verbs: [list, watch], namespace: "${watched}"}
- id: watch-upstream-policies
  breaks: Its cache of KongUpstreamPolicies never fills, so the controller keeps restarting.
  severity: error
  when: {isNot: {upstreamPolicies: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongupstreampolicies], verbs: [list, watch], namespace: "${watched}"}
- id: watch-vaults
  breaks: Its cache of KongVaults never fills, so the controller keeps restarting.
  severity: error
  versions: ">=3.1.0"
  when: {isNot: {vaults: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongvaults], verbs: [list, watch]}
- id: watch-licenses
  breaks: Its cache of KongLicenses never fills, so the controller keeps restarting.
  severity: error
  versions: ">=3.1.0"
  when: {served: [configuration.konghq.com/konglicenses], isNot: {licenses: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [konglicenses], verbs: [list, watch]}
- id: watch-custom-entities
  breaks: Its cache of KongCustomEntities never fills, so the controller keeps restarting.
  severity: error
  versions: ">=3.3.0"
  when: {isNot: {customEntities: "false", featureGates: KongCustomEntity=false}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongcustomentities], verbs: [list, watch], namespace: "${watched}"}
- id: await-gateway-api
  breaks: It watches CRDs until the Gateway API is installed, so the controller keeps restarting.
  severity: error
  when: {notServed: [gateway.networking.k8s.io/gateways], isNot: {gateways: "false"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
- id: watch-gateways
  breaks: It watches Gateways wherever they are served, so the controller keeps restarting.
  severity: error
  when: {served: [gateway.networking.k8s.io/gateways], isNot: {gateways: "false"}}
  permanent: Upgrade the Helm release; the chart grants this only if the Gateway API is installed when it is rendered
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [list, watch]}
- id: watch-http-routes
  breaks: It watches HTTPRoutes wherever they are served, so the controller keeps restarting.
  severity: error
  when: {served: [gateway.networking.k8s.io/gateways, gateway.networking.k8s.io/httproutes], isNot: {httpRoutes: "false"}}
  permanent: Upgrade the Helm release; the chart grants this only if the Gateway API is installed when it is rendered
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-grpc-routes
  breaks: It watches GRPCRoutes wherever they are served, so the controller keeps restarting.
  severity: error
  versions: ">=3.2.0"
  when: {served: [gateway.networking.k8s.io/gateways, gateway.networking.k8s.io/grpcroutes], isNot: {grpcRoutes: "false"}}
  permanent: Upgrade the Helm release; the chart grants this only if the Gateway API is installed when it is rendered
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-reference-grants
  breaks: It watches ReferenceGrants wherever they are served, so the controller keeps restarting.
  severity: error
  when: {served: [gateway.networking.k8s.io/gateways, gateway.networking.k8s.io/referencegrants], isNot: {grants: "false"}}
  permanent: Upgrade the Helm release; the chart grants this only if the Gateway API is installed when it is rendered
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [referencegrants], verbs: [list, watch], namespace: "${watched}"}
- id: accept-gateways
  breaks: Its Gateways and their routes are never marked as accepted.
  severity: warning
  feature: Gateway API
  when: {served: [gateway.networking.k8s.io/gateways], isNot: {gateways: "false"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status], verbs: [update]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, gateways/status, httproutes/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [grpcroutes/status], verbs: [update], namespace: "${watched}", versions: ">=3.2.0"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: alpha-routes
  breaks: It cannot watch or accept TCP, TLS and UDP routes, so the controller keeps restarting or does not serve them.
  severity: error
  when: {served: [gateway.networking.k8s.io/tcproutes, gateway.networking.k8s.io/tlsroutes, gateway.networking.k8s.io/udproutes], is: {featureGates: GatewayAlpha=true}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes, tlsroutes, udproutes], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes/status, tlsroutes/status, udproutes/status], verbs: [update], namespace: "${watched}"}
- id: publish-address
  breaks: Traffic flows, but Ingresses show no address.
  severity: warning
  when: {isNot: {updateStatus: "false", ingresses: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${watched}"}
- id: report-status
  breaks: Kong's own kinds do not show their address, or whether they were programmed.
  severity: warning
  when: {isNot: {updateStatus: "false"}}
  rules:
  - {apiGroups: [configuration.konghq.com], resources: [kongconsumers/status, kongconsumergroups/status, tcpingresses/status, udpingresses/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [configuration.konghq.com], resources: [kongupstreampolicies/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [configuration.konghq.com], resources: [kongvaults/status], verbs: [update], versions: ">=3.1.0"}
  - {apiGroups: [configuration.konghq.com], resources: [kongcustomentities/status], verbs: [update], namespace: "${watched}", versions: ">=3.3.0"}
- include: events
  with: {namespace: "${watched}"}
  when: {isNot: {events: "false"}}
