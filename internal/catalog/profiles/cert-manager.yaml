apiVersion: rbacdoctor/v1
kind: Profile
name: cert-manager
summary: Issues and renews certificates, and stores them in Secrets.
upstream:
  repository: cert-manager/cert-manager
  versions: ">=1.8.0 <1.22.0"
  checked: ["1.8.0", "1.14.7", "1.15.0", "1.15.5", "1.16.0", "1.19.6", "1.20.0", "1.20.2", "1.20.3", "1.21.0", "1.21.1"]
match:
  images: [cert-manager-controller, bitnami/cert-manager, bitnamilegacy/cert-manager]
  accounts: [cert-manager, "*-cert-manager", cert-manager-controller, "*-cert-manager-controller"]
settings:
  watched: {flags: [--namespace]}
  leaderElect: {flags: [--leader-elect]}
  leaseNamespace: {flags: [--leader-election-namespace], default: [kube-system]}
  controllers: {flags: [--controllers]}
  gatewayAPI: {flags: [--enable-gateway-api]}
  featureGates: {flags: [--feature-gates]}
  # The chart value approveSignerNames shows only in the role.
  signers:
    granted: {apiGroup: cert-manager.io, resource: signers}
    default: ["issuers.cert-manager.io/*", "clusterissuers.cert-manager.io/*"]
operations:
- include: leader-election
  with: {lease: cert-manager-controller, namespace: "${leaseNamespace}"}
  when: {isNot: {leaderElect: "false"}}
  permanent: Set the chart value global.leaderElection.namespace to a namespace where the chart may create a Role
- include: events
  with: {namespace: "${watched}"}
- id: watch-certificates
  breaks: Its caches never fill, so no certificate is issued or renewed.
  severity: error
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates, certificaterequests, issuers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: cluster-issuers
  breaks: No ClusterIssuer becomes Ready, and the controllers that wait to read them sign nothing.
  severity: error
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [clusterissuers], verbs: [get, list, watch]}
  - {apiGroups: [cert-manager.io], resources: [clusterissuers/status], verbs: [update]}
- id: issue-certificates
  breaks: Certificates never become Ready, because it cannot request them or record their progress.
  severity: error
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificaterequests], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [cert-manager.io], resources: [certificates/status, certificaterequests/status, issuers/status], verbs: [update], namespace: "${watched}"}
  owns:
  - {apiVersion: cert-manager.io/v1, kind: Certificate, resource: certificates, namespace: "${watched}", children: [cert-manager.io/certificaterequests, secrets]}
- id: store-keys
  breaks: It cannot store private keys or signed certificates, so TLS Secrets never appear or renew.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, patch], namespace: "${watched}"}
- id: clean-up-requests
  breaks: Certificates are issued, but temporary key Secrets and old CertificateRequests stay behind, and a failed request is not replaced.
  severity: warning
  feature: clean-up after issuing
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificaterequests], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${watched}"}
- id: approve-requests
  breaks: Its webhook refuses its approvals, so CertificateRequests wait forever.
  severity: error
  when: {isNot: {controllers: "-certificaterequests-approver"}}
  permanent: Name the issuers to approve in the chart value approveSignerNames, or set disableAutoApproval if another approver does it
  rules:
  - {apiGroups: [cert-manager.io], resources: [signers], resourceNames: ["${signers}"], verbs: [approve]}
# An external issuer's chart adds an approve rule of its own, which must not hide the loss of cert-manager's.
- id: approve-built-in-issuers
  breaks: It may approve only for external issuers, so CertificateRequests for an Issuer or a ClusterIssuer wait forever.
  severity: warning
  feature: built-in issuers
  when: {isNot: {controllers: "-certificaterequests-approver", signers: "*issuers.cert-manager.io/*"}}
  permanent: Keep issuers.cert-manager.io/* and clusterissuers.cert-manager.io/* in the chart value approveSignerNames
  rules:
  - {apiGroups: [cert-manager.io], resources: [signers], resourceNames: ["issuers.cert-manager.io/*", "clusterissuers.cert-manager.io/*"], verbs: [approve]}
- id: watch-acme
  breaks: Its ACME controllers never start, so certificates from an ACME issuer such as Let's Encrypt stay pending.
  severity: warning
  feature: ACME issuers
  rules:
  - {apiGroups: [acme.cert-manager.io], resources: [orders, challenges], verbs: [get, list, watch], namespace: "${watched}"}
  # The challenge controller waits for these caches even when no issuer uses HTTP-01.
  - {apiGroups: [""], resources: [pods, services], verbs: [list, watch], namespace: "${watched}"}
- id: watch-ingresses
  breaks: An Ingress annotated with an issuer gets no Certificate, and no ACME challenge is solved.
  severity: warning
  feature: ingress-shim and ACME issuers
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: acme-orders
  breaks: Certificates from an ACME issuer such as Let's Encrypt stay pending, with no Order or Challenge completed.
  severity: warning
  feature: ACME issuers
  rules:
  - {apiGroups: [acme.cert-manager.io], resources: [orders, challenges], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [update], namespace: "${watched}", versions: "<1.20.0"}
  - {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [patch], namespace: "${watched}", versions: ">=1.20.0"}
  - {apiGroups: [acme.cert-manager.io], resources: [orders/status, challenges/status], verbs: [update], namespace: "${watched}"}
  owns:
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, resource: certificaterequests, namespace: "${watched}", children: [acme.cert-manager.io/orders]}
  - {apiVersion: acme.cert-manager.io/v1, kind: Order, resource: orders, namespace: "${watched}", children: [acme.cert-manager.io/challenges]}
- id: issuers-own-challenges
  breaks: Where owner references are enforced, no Challenge can be created for an ACME Issuer, so its certificates stay pending.
  severity: warning
  versions: ">=1.20.0 <1.20.3"
  feature: ACME issuers
  permanent: Upgrade to 1.20.1 or later, whose chart grants it
  owns:
  - {apiVersion: cert-manager.io/v1, kind: Issuer, resource: issuers, namespace: "${watched}", children: [acme.cert-manager.io/challenges]}
- id: cluster-issuers-own-challenges
  breaks: Where owner references are enforced, no Challenge can be created for an ACME ClusterIssuer, so its certificates stay pending.
  severity: warning
  versions: ">=1.20.0 <1.20.3"
  feature: ACME issuers
  when: {isNot: {watched: "?*"}}
  permanent: Upgrade to 1.20.1 or later, whose chart grants it
  owns:
  - {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, resource: clusterissuers, clusterScoped: true, children: [acme.cert-manager.io/challenges]}
- id: solve-http01
  breaks: It cannot start the solver pod, Service and Ingress, so HTTP-01 challenges never pass.
  severity: warning
  feature: ACME HTTP-01 solvers
  rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: acme.cert-manager.io/v1, kind: Challenge, resource: challenges, namespace: "${watched}", children: [pods, services, networking.k8s.io/ingresses]}
- id: clean-up-acme
  breaks: Finished Challenges and their solver pods, Services and Ingresses stay behind, and an Order with an unusable certificate is not replaced.
  severity: warning
  feature: ACME issuers
  rules:
  - {apiGroups: [acme.cert-manager.io], resources: [orders, challenges], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [delete], namespace: "${watched}"}
- id: solver-host
  breaks: An OpenShift cluster that guards the hosts of Ingresses refuses the one for an HTTP-01 challenge.
  severity: info
  feature: ACME HTTP-01 solvers on OpenShift
  when: {served: [route.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes/custom-host], verbs: [create], namespace: "${watched}"}
- id: ingress-certificates
  breaks: An Ingress annotated with an issuer gets no Certificate.
  severity: warning
  feature: ingress-shim
  when: {isNot: {controllers: "-ingress-shim"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: networking.k8s.io/v1, kind: Ingress, resource: ingresses, namespace: "${watched}", children: [cert-manager.io/certificates]}
- id: clean-up-ingress-certificates
  breaks: A Certificate stays behind when its Ingress no longer names its Secret.
  severity: warning
  feature: ingress-shim
  when: {isNot: {controllers: "-ingress-shim"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [delete], namespace: "${watched}"}
- id: watch-gateways
  breaks: With Gateway API support on, an annotated Gateway gets no Certificate, and without HTTPRoutes no ACME challenge is solved.
  severity: warning
  versions: ">=1.15.0"
  feature: Gateway API support
  when: {is: {gatewayAPI: "true"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes], verbs: [list, watch], namespace: "${watched}"}
- id: watch-gateways-by-feature-gate
  breaks: With Gateway API support on, an annotated Gateway gets no Certificate, and without HTTPRoutes no ACME challenge is solved.
  severity: warning
  versions: "<1.15.0"
  feature: Gateway API support
  when: {is: {featureGates: "ExperimentalGatewayAPISupport=true"}}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes], verbs: [list, watch], namespace: "${watched}"}
# Not gated on the flag: the configuration file can turn it on as well.
- id: gateway-certificates
  breaks: An annotated Gateway gets no Certificate, and HTTP-01 challenges get no HTTPRoute.
  severity: info
  feature: Gateway API support
  when: {served: [gateway.networking.k8s.io]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, httproutes], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [create, update, delete], namespace: "${watched}"}
  owns:
  - {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, resource: gateways, namespace: "${watched}", children: [cert-manager.io/certificates]}
- id: listener-set-certificates
  breaks: An annotated ListenerSet gets no Certificate.
  severity: info
  versions: ">=1.20.0"
  feature: feature gate ListenerSets
  when: {served: [gateway.networking.k8s.io/listenersets]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [listenersets], verbs: [get, list, watch], namespace: "${watched}"}
  owns:
  - {apiVersion: gateway.networking.k8s.io/v1, kind: ListenerSet, resource: listenersets, namespace: "${watched}", children: [cert-manager.io/certificates]}
- id: annotate-requests
  breaks: It cannot note a request's pickup ID, so certificates from a Venafi issuer are never collected.
  severity: info
  feature: Venafi issuers
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificaterequests], verbs: [update], namespace: "${watched}"}
- id: request-own-token
  breaks: An issuer whose serviceAccountRef names cert-manager's own account cannot sign in.
  severity: info
  versions: ">=1.16.0 <1.21.0"
  feature: serviceAccountRef of Vault and Route 53
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: ["${account}"], verbs: [create], namespace: "${namespace}"}
- id: sign-kubernetes-requests
  breaks: CertificateSigningRequests that name a cert-manager issuer as their signer are never signed.
  severity: info
  feature: feature gate ExperimentalCertificateSigningRequestControllers
  when: {isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [get, list, watch, update]}
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/status], verbs: [update, patch]}
  - {apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: ["issuers.cert-manager.io/*", "clusterissuers.cert-manager.io/*"], verbs: [sign]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
- id: server-side-apply
  breaks: With server-side apply on, it cannot record progress on its own resources, so nothing is issued.
  severity: info
  feature: feature gate ServerSideApply
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates, certificaterequests, certificates/status, certificaterequests/status, issuers/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [acme.cert-manager.io], resources: [orders/status, challenges/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [patch], namespace: "${watched}", versions: "<1.20.0"}
- id: spare-rights
  breaks: The chart grants these too, but no default feature is known to use them.
  severity: info
  when: {isNot: {watched: "?*", leaderElect: "false"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [issuers, clusterissuers], verbs: [update, patch]}
  - {apiGroups: [cert-manager.io], resources: [clusterissuers/status], verbs: [patch]}
  - {apiGroups: [acme.cert-manager.io], resources: [orders], verbs: [update, patch]}
  - {apiGroups: [acme.cert-manager.io], resources: [challenges], verbs: [update], versions: ">=1.20.0"}
  - {apiGroups: [""], resources: [pods, services], verbs: [get]}
  - {apiGroups: [""], resources: [secrets], verbs: [update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [cert-manager-controller], verbs: [patch], namespace: "${leaseNamespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cert-manager-cainjector
summary: Copies CA certificates into webhook configurations, CRDs and APIServices.
upstream:
  repository: cert-manager/cert-manager
  versions: ">=1.8.0 <1.22.0"
  checked: ["1.8.0", "1.11.5", "1.12.0", "1.20.3", "1.21.0", "1.21.1"]
match:
  images: [cert-manager-cainjector, bitnami/cainjector, bitnamilegacy/cainjector]
  accounts: [cert-manager-cainjector, "*-cert-manager-cainjector"]
settings:
  watched: {flags: [--namespace]}
  leaderElect: {flags: [--leader-elect]}
  leaseNamespace: {flags: [--leader-election-namespace], default: [kube-system]}
  fromCertificates: {flags: [--enable-certificates-data-source]}
  validating: {flags: [--enable-validatingwebhookconfigurations-injectable]}
  mutating: {flags: [--enable-mutatingwebhookconfigurations-injectable]}
  crds: {flags: [--enable-customresourcedefinitions-injectable]}
  apiServices: {flags: [--enable-apiservices-injectable]}
operations:
- include: leader-election
  with: {lease: cert-manager-cainjector-leader-election, namespace: "${leaseNamespace}"}
  when: {isNot: {leaderElect: "false"}}
  permanent: Set the chart value global.leaderElection.namespace to a namespace where the chart may create a Role
- include: events
  breaks: CAs are injected, but no event says which replica leads.
  severity: info
  with: {namespace: "${watched}"}
- id: read-secrets
  breaks: It cannot read any CA, so nothing is injected and the API server distrusts cert-manager's own webhook.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}"}
- id: read-certificates
  breaks: Its cache of Certificates never fills, so it injects no CA.
  severity: error
  versions: ">=1.12.0"
  when: {isNot: {fromCertificates: "false"}}
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [get, list, watch], namespace: "${watched}"}
- id: inject-from-certificates
  breaks: An object that takes its CA from a Certificate gets none, though injection from Secrets works.
  severity: warning
  versions: "<1.12.0"
  feature: annotation cert-manager.io/inject-ca-from
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [get, list, watch], namespace: "${watched}"}
- id: inject-validating-webhooks
  breaks: Validating webhooks get no CA bundle, so the API server rejects their certificates, cert-manager's own included.
  severity: error
  when: {isNot: {validating: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [update], versions: "<1.21.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [patch], versions: ">=1.21.0"}
- id: inject-mutating-webhooks
  breaks: Mutating webhooks get no CA bundle, so the API server rejects their certificates, cert-manager's own included.
  severity: error
  when: {isNot: {mutating: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [update], versions: "<1.21.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [patch], versions: ">=1.21.0"}
- id: inject-crds
  breaks: The conversion webhooks of CRDs get no CA bundle, so their resources cannot be converted between versions.
  severity: error
  when: {isNot: {crds: "false"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [update], versions: "<1.21.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [patch], versions: ">=1.21.0"}
- id: inject-api-services
  breaks: APIServices get no CA bundle, so aggregated APIs that rely on injection stay unavailable.
  severity: error
  when: {isNot: {apiServices: "false"}}
  rules:
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get, list, watch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [update], versions: "<1.21.0"}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [patch], versions: ">=1.21.0"}
- id: server-side-apply
  breaks: With server-side apply on, it injects no CA.
  severity: info
  versions: ">=1.12.0 <1.21.0"
  feature: feature gate ServerSideApply
  when: {isNot: {validating: "false", mutating: "false", crds: "false", apiServices: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], verbs: [patch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [patch]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [patch]}
- id: spare-rights
  breaks: The chart grants these too, but this version is not known to use them.
  severity: info
  when: {isNot: {watched: "?*", leaderElect: "false", validating: "false", mutating: "false", crds: "false", apiServices: "false"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], verbs: [update], versions: ">=1.21.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [update], versions: ">=1.21.0"}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [update], versions: ">=1.21.0"}
  - {apiGroups: [""], resources: [events], verbs: [get, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [cert-manager-cainjector-leader-election], verbs: [patch], namespace: "${leaseNamespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cert-manager-webhook
summary: Validates cert-manager's resources, and keeps its own serving CA in a Secret.
upstream:
  repository: cert-manager/cert-manager
  versions: ">=1.8.0 <1.22.0"
  checked: ["1.8.0", "1.21.1"]
match:
  images: [cert-manager-webhook]
  accounts: [cert-manager-webhook, "*-cert-manager-webhook"]
settings:
  caSecret: {flags: [--dynamic-serving-ca-secret-name], assumed: ["${account}-ca"]}
  caNamespace: {flags: [--dynamic-serving-ca-secret-namespace], default: ["${namespace}"]}
operations:
- id: serving-ca
  breaks: It has no certificate to serve with, so every write of a cert-manager resource is refused.
  severity: error
  when: {is: {caSecret: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${caNamespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${caSecret}"], verbs: [get, list, watch, update], namespace: "${caNamespace}"}
- id: check-approvers
  breaks: It cannot check who may approve a CertificateRequest, so it refuses every approval and nothing is issued.
  severity: error
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: cert-manager-startupapicheck
summary: A Helm hook that waits until cert-manager's webhook answers.
upstream:
  repository: cert-manager/cert-manager
  versions: ">=1.8.0 <1.22.0"
  checked: ["1.8.0", "1.15.5", "1.16.0", "1.21.1"]
transient: true
match:
  # Before 1.14 the check was a command of the general client.
  images: [cert-manager-startupapicheck, cert-manager-ctl]
  args: [check]
  accounts: [cert-manager-startupapicheck, "*-cert-manager-startupapicheck"]
operations:
- id: probe-webhook
  breaks: Its trial CertificateRequest is refused, so the Job fails and so does helm install.
  severity: error
  versions: ">=1.16.0"
  permanent: Set the chart value startupapicheck.enabled=false to install without the check
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificaterequests], verbs: [create], namespace: "${namespace}"}
- id: probe-webhook-by-certificate
  breaks: Its trial Certificate is refused, so the Job fails and so does helm install.
  severity: error
  versions: "<1.16.0"
  permanent: Set the chart value startupapicheck.enabled=false to install without the check
  rules:
  - {apiGroups: [cert-manager.io], resources: [certificates], verbs: [create], namespace: "${namespace}"}
