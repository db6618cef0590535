apiVersion: rbacdoctor/v1
kind: Profile
name: nginx-ingress
summary: F5's NGINX Ingress Controller, which routes traffic by Ingresses and VirtualServers.
upstream:
  repository: nginx/kubernetes-ingress
  versions: ">=3.6.0 <5.6.0"
  checked: ["3.6.1", "3.7.2", "4.0.0", "5.0.0", "5.1.0", "5.5.4"]
match:
  images: [nginx/nginx-ingress, nginx-plus-ingress]
  accounts: [nginx-ingress, "*-nginx-ingress"]
settings:
  watched: {flags: [-watch-namespace]}
  secretNamespaces: {flags: [-watch-secret-namespace]}
  namespaceLabel: {flags: [-watch-namespace-label]}
  class: {flags: [-ingress-class], default: nginx}
  configNamespace: {flags: [-nginx-configmaps], pattern: "^([^/]+)/", assumed: "${namespace}"}
  globalNamespace: {flags: [-global-configuration], pattern: "^([^/]+)/"}
  customResources: {flags: [-enable-custom-resources]}
  reportStatus: {flags: [-report-ingress-status], assumed: "true"}
  leaderElect: {flags: [-enable-leader-election]}
  lease: {flags: [-leader-election-lock-name], default: nginx-ingress-leader-election}
  certManager: {flags: [-enable-cert-manager]}
  externalDNS: {flags: [-enable-external-dns]}
  ingressLink: {flags: [-ingresslink]}
  plus: {flags: [-nginx-plus]}
  appProtect: {flags: [-enable-app-protect]}
  appProtectDos: {flags: [-enable-app-protect-dos]}
  telemetry: {flags: [-enable-telemetry-reporting]}
operations:
- id: start
  breaks: It cannot read its IngressClass or its own pod, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], resourceNames: ["${class}"], verbs: [get]}
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}", versions: ">=4.0.0"}
- id: read-configuration
  breaks: It cannot read its ConfigMap, so it exits at start-up or never becomes ready.
  severity: error
  when: {is: {configNamespace: "?*"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${configNamespace}"}
- id: watch-ingresses
  breaks: Its caches never fill, so it never becomes ready and serves no Ingress.
  severity: error
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, pods], verbs: [list, watch], namespace: "${watched}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: watch-secrets
  breaks: It waits for its cache of Secrets, so it never becomes ready.
  severity: error
  when: {isNot: {secretNamespaces: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${watched}"}
- id: watch-chosen-secrets
  breaks: It waits for its cache of Secrets, so it never becomes ready.
  severity: error
  when: {is: {secretNamespaces: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${secretNamespaces}"}
- id: select-namespaces
  breaks: It cannot find the namespaces that have its label, so it serves none of them.
  severity: error
  when: {is: {namespaceLabel: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: watch-virtual-servers
  breaks: It waits for the caches of its own kinds, so it never becomes ready.
  severity: error
  when: {isNot: {customResources: "false"}}
  rules:
  - {apiGroups: [k8s.nginx.org], resources: [virtualservers, virtualserverroutes, transportservers, policies], verbs: [list, watch], namespace: "${watched}"}
- id: watch-global-configuration
  breaks: It waits for its GlobalConfiguration, so it never becomes ready.
  severity: error
  when: {is: {globalNamespace: "?*"}, isNot: {customResources: "false"}}
  rules:
  - {apiGroups: [k8s.nginx.org], resources: [globalconfigurations], verbs: [list, watch], namespace: "${globalNamespace}"}
- include: leader-election
  breaks: Traffic flows, but no replica becomes the leader, so no status is written.
  severity: warning
  with: {lease: "${lease}"}
  when: {isNot: {leaderElect: "false"}}
- id: publish-address
  breaks: Traffic flows, but Ingresses show no address.
  severity: warning
  when: {is: {reportStatus: "true"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get], namespace: "${watched}"}
- id: report-virtual-servers
  breaks: VirtualServers, TransportServers and Policies do not show whether they are valid.
  severity: warning
  when: {isNot: {customResources: "false"}}
  rules:
  - {apiGroups: [k8s.nginx.org], resources: [virtualservers/status, virtualserverroutes/status, transportservers/status, policies/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [k8s.nginx.org], resources: [virtualservers, virtualserverroutes, transportservers, policies], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [""], resources: [events], verbs: [list], namespace: "${watched}"}
- id: label-own-pod
  breaks: It logs errors at start-up, and its pod lacks the labels that give its versions.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, update], namespace: "${namespace}"}
- include: events
  with: {namespace: "${watched}"}
- id: request-certificates
  breaks: It cannot keep Certificates for VirtualServers, so their TLS Secrets never appear.
  severity: error
  when: {is: {certManager: "true"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [list, watch, create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: k8s.nginx.org/v1, kind: VirtualServer, resource: virtualservers, namespace: "${watched}", children: [cert-manager.io/certificates], ungranted: true}
- id: publish-dns
  breaks: It cannot keep DNSEndpoints for VirtualServers, so their hosts get no DNS records.
  severity: error
  when: {is: {externalDNS: "true"}}
  rules:
  - {apiGroups: [externaldns.nginx.org], resources: [dnsendpoints], verbs: [list, watch, create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: k8s.nginx.org/v1, kind: VirtualServer, resource: virtualservers, namespace: "${watched}", children: [externaldns.nginx.org/dnsendpoints], ungranted: true}
- id: watch-ingress-link
  breaks: It cannot read its IngressLink, so it does not learn the address of the BIG-IP.
  severity: error
  when: {is: {ingressLink: "?*"}}
  rules:
  - {apiGroups: [cis.f5.com], resources: [ingresslinks], verbs: [list, watch], namespace: "${namespace}"}
- id: watch-waf
  breaks: It waits for the caches of App Protect, so it never becomes ready.
  severity: error
  when: {is: {appProtect: "true"}}
  rules:
  - {apiGroups: [appprotect.f5.com], resources: [appolicies, aplogconfs, apusersigs], verbs: [list, watch], namespace: "${watched}"}
- id: watch-dos
  breaks: It waits for the caches of App Protect DoS, so it never becomes ready.
  severity: error
  when: {is: {appProtectDos: "true"}}
  rules:
  - {apiGroups: [appprotectdos.f5.com], resources: [apdospolicies, apdoslogconfs, dosprotectedresources], verbs: [list, watch], namespace: "${watched}"}
- id: zone-sync
  breaks: It cannot keep the headless Service by which NGINX Plus replicas share state.
  severity: info
  feature: zone-sync
  versions: ">=5.0.0"
  when: {is: {plus: "true"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get, create, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [services], verbs: [update], namespace: "${namespace}", versions: ">=5.1.0"}
  owns:
  - {apiVersion: v1, kind: ConfigMap, resource: configmaps, namespace: "${namespace}", children: [services], ungranted: true}
- id: telemetry
  breaks: Its usage reports to F5 are incomplete.
  severity: info
  feature: usage reports
  when: {isNot: {telemetry: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get]}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list]}
  - {apiGroups: [apps], resources: [replicasets, daemonsets], verbs: [get], namespace: "${namespace}"}
