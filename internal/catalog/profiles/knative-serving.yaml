apiVersion: rbacdoctor/v1
kind: Profile
name: knative-serving
summary: Runs, routes and scales Knative Services; the controller, autoscaler and webhook share it.
upstream:
  repository: knative/serving
  versions: ">=1.15.0 <1.24.0"
  checked: ["1.15.2", "1.19.0", "1.21.3", "1.22.0", "1.23.0"]
match:
  images: [serving/cmd/controller, serving/cmd/autoscaler, serving/cmd/webhook]
  accounts: ["*knative-serving*/controller"]
operations:
- include: leader-election
- id: watch-services
  breaks: Its caches never fill, so no Knative Service is reconciled or scaled.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [serving.knative.dev], resources: [services, configurations, revisions, routes, domainmappings], verbs: [list, watch]}
  - {apiGroups: [autoscaling.internal.knative.dev], resources: [podautoscalers, metrics], verbs: [list, watch]}
  - {apiGroups: [networking.internal.knative.dev], resources: [ingresses, serverlessservices, certificates, clusterdomainclaims], verbs: [list, watch]}
  - {apiGroups: [caching.internal.knative.dev], resources: [images], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces, services, endpoints, pods], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], versions: ">=1.22.0"}
- id: serve-webhooks
  breaks: Its webhooks get no certificate or rules, so Knative objects are refused or go unchecked.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [webhook-certs], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [webhook.serving.knative.dev], verbs: [update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [validation.webhook.serving.knative.dev, config.webhook.serving.knative.dev], verbs: [update]}
  owns:
  - {apiVersion: v1, kind: Namespace, resource: namespaces, clusterScoped: true, children: [admissionregistration.k8s.io/mutatingwebhookconfigurations, admissionregistration.k8s.io/validatingwebhookconfigurations], adopts: true}
- id: run-revisions
  breaks: A new Knative Service or revision gets no pods, and never becomes Ready.
  severity: error
  rules:
  - {apiGroups: [serving.knative.dev], resources: [configurations, routes], verbs: [create, update]}
  - {apiGroups: [serving.knative.dev], resources: [revisions], verbs: [create]}
  - {apiGroups: [serving.knative.dev], resources: [configurations, revisions], verbs: [patch]}
  - {apiGroups: [serving.knative.dev], resources: [services/status, configurations/status, revisions/status, routes/status], verbs: [update]}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update]}
  - {apiGroups: [autoscaling.internal.knative.dev], resources: [podautoscalers, metrics], verbs: [create, update]}
  - {apiGroups: [autoscaling.internal.knative.dev], resources: [podautoscalers/status, metrics/status], verbs: [update]}
  - {apiGroups: [caching.internal.knative.dev], resources: [images], verbs: [create]}
  owns:
  - {apiVersion: serving.knative.dev/v1, kind: Service, resource: services, children: [serving.knative.dev/configurations, serving.knative.dev/routes]}
  - {apiVersion: serving.knative.dev/v1, kind: Configuration, resource: configurations, children: [serving.knative.dev/revisions]}
  - {apiVersion: serving.knative.dev/v1, kind: Revision, resource: revisions, children: [apps/deployments, autoscaling.internal.knative.dev/podautoscalers, caching.internal.knative.dev/images]}
- id: route-traffic
  breaks: Revisions get no Service or route, so requests do not reach them.
  severity: error
  rules:
  - {apiGroups: [serving.knative.dev], resources: [routes], verbs: [patch]}
  - {apiGroups: [networking.internal.knative.dev], resources: [ingresses, serverlessservices], verbs: [create, update]}
  - {apiGroups: [networking.internal.knative.dev], resources: [serverlessservices/status], verbs: [update]}
  - {apiGroups: [""], resources: [services, endpoints], verbs: [create, update]}
  owns:
  - {apiVersion: serving.knative.dev/v1, kind: Route, resource: routes, children: [services, networking.internal.knative.dev/ingresses]}
  - {apiVersion: autoscaling.internal.knative.dev/v1alpha1, kind: PodAutoscaler, resource: podautoscalers, children: [autoscaling.internal.knative.dev/metrics, networking.internal.knative.dev/serverlessservices]}
  - {apiVersion: networking.internal.knative.dev/v1alpha1, kind: ServerlessService, resource: serverlessservices, children: [services, endpoints]}
- id: restricted-endpoints
  breaks: OpenShift refuses its Endpoints, which hold pods' addresses, so requests do not reach revisions.
  severity: error
  when: {served: [security.openshift.io]}
  rules:
  - {apiGroups: [""], resources: [endpoints/restricted], verbs: [create]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices/restricted], verbs: [create], namespace: "${namespace}", versions: ">=1.22.0"}
- id: scale
  breaks: Revisions do not scale with their load, nor from zero.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [patch], versions: "<1.22.0"}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [patch], versions: ">=1.22.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [create, update], namespace: "${namespace}", versions: ">=1.22.0"}
- id: resolve-images
  breaks: It cannot read a revision's pull credentials, so it cannot resolve the image's tag to a digest.
  severity: warning
  feature: tag resolution
  rules:
  - {apiGroups: [""], resources: [serviceaccounts, secrets], verbs: [get]}
- id: clean-up
  breaks: Old revisions, and the Services of removed traffic tags, stay behind.
  severity: warning
  rules:
  - {apiGroups: [serving.knative.dev], resources: [revisions], verbs: [delete]}
  - {apiGroups: [""], resources: [services, endpoints], verbs: [delete]}
- id: map-domains
  breaks: A DomainMapping never becomes Ready.
  severity: warning
  feature: DomainMapping
  rules:
  - {apiGroups: [serving.knative.dev], resources: [domainmappings], verbs: [patch]}
  - {apiGroups: [serving.knative.dev], resources: [domainmappings/status], verbs: [update]}
  owns:
  - {apiVersion: serving.knative.dev/v1beta1, kind: DomainMapping, resource: domainmappings, children: [networking.internal.knative.dev/ingresses]}
- include: events
- id: claim-domains
  breaks: It cannot claim or release the domain of a DomainMapping.
  severity: info
  feature: autocreate-cluster-domain-claims
  rules:
  - {apiGroups: [networking.internal.knative.dev], resources: [clusterdomainclaims], verbs: [create, delete]}
- id: request-certificates
  breaks: With TLS turned on, its controller does not start or routes get no certificate.
  severity: info
  feature: TLS by cert-manager
  rules:
  - {apiGroups: [networking.internal.knative.dev], resources: [certificates], verbs: [create, update, delete]}
  - {apiGroups: [networking.internal.knative.dev], resources: [certificates/status], verbs: [update]}
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [list, watch, create, update]}
  - {apiGroups: [cert-manager.io], resources: [certificaterequests, clusterissuers, issuers], verbs: [list, watch]}
  - {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [list, watch]}
- id: scale-by-hpa
  breaks: A revision of the HPA class gets no autoscaler.
  severity: info
  feature: autoscaler-hpa
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch, create, update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: knative-activator
summary: Holds requests for a Knative revision until it has pods.
upstream:
  repository: knative/serving
  versions: ">=1.15.0 <1.24.0"
  checked: ["1.15.2", "1.19.0", "1.21.3", "1.22.0", "1.23.0"]
match:
  images: [serving/cmd/activator]
  accounts: ["*knative-serving*/activator"]
operations:
- id: watch-revisions
  breaks: Its caches never fill, so requests for a revision that is scaled to zero fail.
  severity: error
  rules:
  - {apiGroups: [serving.knative.dev], resources: [revisions], verbs: [list, watch]}
  - {apiGroups: [""], resources: [services, endpoints], verbs: [list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}"}
