apiVersion: rbacdoctor/v1
kind: Profile
name: aws-load-balancer-controller
summary: Runs AWS load balancers for Ingresses, Services and Gateways.
upstream:
  repository: kubernetes-sigs/aws-load-balancer-controller
  versions: ">=2.4.7 <3.6.0"
  checked: ["2.4.7", "2.5.0", "2.5.4", "2.8.0", "2.8.1", "2.8.2", "2.13.3", "2.13.4", "2.14.0", "2.17.1", "3.1.0", "3.2.0", "3.5.0"]
match:
  images: [aws-load-balancer-controller]
  accounts: [aws-load-balancer-controller, "*-aws-load-balancer-controller"]
settings:
  watched: {flags: [--watch-namespace]}
  leaderElect: {flags: [--enable-leader-election], default: "true"}
  lock: {flags: [--leader-election-id], default: aws-load-balancer-controller-leader}
  lockNamespace: {flags: [--leader-election-namespace], pattern: "(.+)", default: "${namespace}"}
  endpointSlices: {flags: [--enable-endpoint-slices]}
  gates: {flags: [--feature-gates]}
operations:
- include: leader-election
  with: {lease: "${lock}", namespace: "${lockNamespace}"}
  versions: ">=2.5.0"
  when: {isNot: {leaderElect: "false"}}
- id: config-map-lock
  breaks: It never becomes the leader, so its controllers do not start.
  severity: error
  versions: "<2.8.1"
  when: {isNot: {leaderElect: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${lockNamespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${lock}"], verbs: [get, update], namespace: "${lockNamespace}"}
- id: watch-ingresses
  breaks: A cache never fills, so it hangs or keeps restarting and no load balancer is updated.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, pods], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get, list, watch]}
  - {apiGroups: [elbv2.k8s.aws], resources: [targetgroupbindings], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [elbv2.k8s.aws], resources: [ingressclassparams], verbs: [get, list, watch]}
- id: watch-targets
  breaks: Its cache of Service backends never fills, so it keeps restarting and registers no targets.
  severity: error
  when: {isNot: {endpointSlices: "?*"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${watched}", versions: "<2.14.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.14.0"}
- id: watch-endpoint-slices
  breaks: Its cache of Service backends never fills, so it keeps restarting and registers no targets.
  severity: error
  when: {is: {endpointSlices: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-endpoints
  breaks: Its cache of Service backends never fills, so it keeps restarting and registers no targets.
  severity: error
  when: {is: {endpointSlices: "false"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${watched}"}
- id: serve-ingresses
  breaks: It cannot set an Ingress's finalizer or publish its address, so a new Ingress gets no usable load balancer.
  severity: error
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses, ingresses/status], verbs: [patch], namespace: "${watched}"}
- id: serve-services
  breaks: It cannot set a Service's finalizer or publish its address, so a LoadBalancer Service stays pending.
  severity: error
  when: {isNot: {gates: EnableServiceController=false}}
  rules:
  - {apiGroups: [""], resources: [services, services/status], verbs: [patch], namespace: "${watched}"}
- id: bind-targets
  breaks: It cannot create or claim a TargetGroupBinding, so new load balancers have no targets.
  severity: error
  rules:
  - {apiGroups: [elbv2.k8s.aws], resources: [targetgroupbindings], verbs: [create, patch], namespace: "${watched}"}
- id: maintain-bindings
  breaks: TargetGroupBindings show no status, and unused ones stay behind with their target groups.
  severity: warning
  rules:
  - {apiGroups: [elbv2.k8s.aws], resources: [targetgroupbindings], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [elbv2.k8s.aws], resources: [targetgroupbindings/status], verbs: [patch], namespace: "${watched}"}
- id: readiness-gates
  breaks: Pods that have its readiness gate never become Ready.
  severity: warning
  feature: pod readiness gates
  rules:
  - {apiGroups: [""], resources: [pods/status], verbs: [patch], namespace: "${watched}"}
- id: select-namespaces
  breaks: An Ingress whose class is limited to some namespaces is not reconciled.
  severity: info
  feature: namespaceSelector in IngressClassParams
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
- id: multi-cluster-targets
  breaks: It cannot record which targets are this cluster's, so a shared target group is not updated.
  severity: info
  feature: multi-cluster target groups
  versions: ">=2.10.0"
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, create, update, delete], namespace: "${watched}"}
- include: events
  with: {namespace: "${watched}"}

# From 3.2 the Gateway controllers start wherever their CRDs are served. Before that a feature gate starts them.
- id: watch-gateways
  breaks: A Gateway cache never fills, so it keeps restarting.
  severity: error
  versions: ">=3.2.0"
  when:
    served: [gateway.networking.k8s.io/gateways, gateway.networking.k8s.io/httproutes, gateway.networking.k8s.io/grpcroutes, gateway.k8s.aws/listenerruleconfigurations]
    isNot: {gates: ALBGatewayAPI=false}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, list, watch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes, grpcroutes, referencegrants], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.k8s.aws], resources: [loadbalancerconfigurations, targetgroupconfigurations, listenerruleconfigurations], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-layer-4-routes
  breaks: Where these routes are served in the version that it knows, their caches never fill and it keeps restarting.
  severity: warning
  feature: NLBGatewayAPI
  versions: ">=3.2.0"
  when:
    served: [gateway.networking.k8s.io/tcproutes, gateway.networking.k8s.io/udproutes, gateway.networking.k8s.io/tlsroutes, gateway.k8s.aws/listenerruleconfigurations]
    isNot: {gates: NLBGatewayAPI=false}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes, udproutes, tlsroutes], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-listener-sets
  breaks: While a Gateway controller is on, its cache of ListenerSets never fills and it keeps restarting.
  severity: warning
  feature: GatewayListenerSet
  versions: ">=3.2.0"
  when:
    served: [gateway.networking.k8s.io/listenersets, gateway.k8s.aws/listenerruleconfigurations]
    isNot: {gates: GatewayListenerSet=false}
  permanent: Upgrade to 3.2.1 or later, whose chart grants it
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets], verbs: [get, list, watch], namespace: "${watched}"}
- id: serve-gateways
  breaks: It cannot accept a GatewayClass, claim a Gateway or publish its address.
  severity: warning
  feature: Gateway API
  versions: ">=3.2.0"
  when:
    served: [gateway.networking.k8s.io/gateways, gateway.k8s.aws/listenerruleconfigurations]
    isNot: {gates: ALBGatewayAPI=false}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses, gatewayclasses/status], verbs: [patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, gateways/status, httproutes/status, grpcroutes/status], verbs: [patch], namespace: "${watched}"}
- id: gated-gateways
  breaks: It cannot watch or claim Gateways, so it keeps restarting or they get no load balancer.
  severity: error
  feature: ALBGatewayAPI or NLBGatewayAPI
  versions: ">=2.13.4 <3.2.0"
  when: {is: {gates: "*LBGatewayAPI=true"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, list, watch, patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses/status], verbs: [patch]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, referencegrants], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, gateways/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [gateway.k8s.aws], resources: [loadbalancerconfigurations, targetgroupconfigurations, listenerruleconfigurations], verbs: [get, list, watch], namespace: "${watched}"}
- id: gated-http-routes
  breaks: A cache of routes never fills, so it keeps restarting.
  severity: error
  feature: ALBGatewayAPI
  versions: ">=2.13.4 <3.2.0"
  when: {is: {gates: ALBGatewayAPI=true}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes, grpcroutes], verbs: [get, list, watch], namespace: "${watched}"}
- id: gated-layer-4-routes
  breaks: A cache of routes never fills, so it keeps restarting.
  severity: error
  feature: NLBGatewayAPI
  versions: ">=2.13.4 <3.2.0"
  when: {is: {gates: NLBGatewayAPI=true}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [tcproutes, udproutes, tlsroutes], verbs: [get, list, watch], namespace: "${watched}"}
- id: global-accelerators
  breaks: GlobalAccelerators are not reconciled.
  severity: warning
  feature: GlobalAcceleratorController
  versions: ">=2.17.1"
  when: {is: {gates: GlobalAcceleratorController=true}}
  rules:
  - {apiGroups: [aga.k8s.aws], resources: [globalaccelerators], verbs: [get, list, watch, patch], namespace: "${watched}"}
