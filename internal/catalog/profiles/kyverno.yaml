apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno
summary: Kyverno before 1.10, where one account does admission, generation and reports.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.5.0 <1.10.0"
  checked: ["1.5.0", "1.5.1", "1.5.2", "1.5.8", "1.6.0", "1.6.1", "1.6.2", "1.6.3", "1.7.0", "1.7.5", "1.8.0", "1.8.1", "1.8.5", "1.9.0",
    "1.9.5"]
match:
  images: [kyverno/kyverno]
  versions: ">=1.5.0 <1.10.0"
  accounts: [kyverno, "*-kyverno", kyverno-service-account]
settings:
  deployment: {env: KYVERNO_DEPLOYMENT, default: [kyverno]}
operations:
# It holds several Leases, whose names change between releases.
- include: leader-election

- id: watch-policies
  breaks: Its caches never fill, so it does not start and enforces no policy.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, clusterrolebindings], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${namespace}"}

- id: watch-roles
  breaks: Its caches of roles never fill, so it does not start.
  severity: error
  versions: "<1.8.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, clusterroles], verbs: [list, watch]}

- id: watch-secrets
  breaks: Its cache of Secrets, which spans the cluster in this release, never fills, so it does not start.
  severity: error
  versions: "<1.6.0"
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}

- id: keep-certificates
  breaks: It cannot store or renew its webhook certificate, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update], namespace: "${namespace}"}

- id: replace-certificates
  breaks: It cannot remove a certificate Secret that it wants to replace.
  severity: warning
  feature: certificate renewal
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${namespace}"}

- id: register-webhooks
  breaks: It cannot register its webhooks, so no policy is enforced at admission.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get, list, watch, create, update]}

- id: remove-webhooks
  breaks: Its old webhooks stay behind when it restarts or stops, and can block requests.
  severity: warning
  feature: webhook clean-up
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [delete]}

# The role only becomes the owner of the webhook configurations. Its rules and bindings play no part.
- id: find-webhook-owner
  breaks: It finds no ClusterRole to own its webhook configurations, so registering them fails at start-up.
  severity: error
  versions: ">=1.5.2 <=1.8.0"
  permanent: Keep the chart's ClusterRole whose name ends in webhook, and leave nameOverride unset, as it changes the role's label
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [list]}
  requiresObject:
    kind: ClusterRole
    labels: {app.kubernetes.io/name: kyverno}
    name: "*webhook"
    startupError: failed to get cluster role with suffix webhook

- id: watch-webhook-owner
  breaks: Its cache of ClusterRoles never fills, so it registers no webhook.
  severity: error
  versions: ">=1.9.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [list, watch]}

- id: annotate-deployment
  breaks: It cannot note its webhook's health on its own Deployment, or restart itself with a renewed certificate.
  severity: warning
  feature: webhook monitor and certificate renewal
  versions: "<1.8.0"
  rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: ["${deployment}"], verbs: [update], namespace: "${namespace}"}

- id: report-policy-status
  breaks: It cannot add the rules for pod controllers to a policy or mark the policy ready.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, policies/status, clusterpolicies/status], verbs: [update]}

- id: write-policy-reports
  breaks: It cannot keep policy reports, so violations go unreported.
  severity: error
  rules:
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [get, list, watch, create, update]}

- id: queue-report-changes
  breaks: It cannot queue results as change requests, so they never reach a policy report.
  severity: error
  versions: "<1.8.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [reportchangerequests, clusterreportchangerequests], verbs: [get, list, watch, create, update, delete, deletecollection]}

- id: queue-results
  breaks: It cannot store admission and scan results, so they never reach a policy report.
  severity: error
  versions: ">=1.8.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports, backgroundscanreports, clusterbackgroundscanreports], verbs: [get, list, watch, create, update]}

- id: clear-reports
  breaks: Reports and results that no longer apply stay behind and pile up.
  severity: warning
  feature: policy reports
  rules:
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [delete]}
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports, backgroundscanreports, clusterbackgroundscanreports], verbs: [delete], versions: ">=1.8.0"}

- id: queue-generate-requests
  breaks: It cannot watch or queue GenerateRequests, so it does not start or generate rules do nothing.
  severity: error
  versions: "<1.7.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [generaterequests], verbs: [get, list, watch]}
  - {apiGroups: [kyverno.io], resources: [generaterequests], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [generaterequests/status], verbs: [update], namespace: "${namespace}"}

- id: queue-update-requests
  breaks: It cannot watch or queue UpdateRequests, so it does not start or generate rules do nothing.
  severity: error
  versions: ">=1.7.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [get, list, watch]}
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [updaterequests/status], verbs: [update], namespace: "${namespace}"}

- id: clear-requests
  breaks: Requests for generate rules stay behind when they are done with.
  severity: warning
  feature: generate rules
  rules:
  - {apiGroups: [kyverno.io], resources: [generaterequests], verbs: [delete], namespace: "${namespace}", versions: "<1.7.0"}
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [delete], namespace: "${namespace}", versions: ">=1.7.0"}

# Policies decide which kinds it reads. These stand for the ones that they most often match.
- id: scan-workloads
  breaks: Background scans skip the workloads that it cannot read, so their violations go unreported.
  severity: warning
  sample: true
  feature: background scans
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, daemonsets, statefulsets], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, watch]}

- include: events

- id: generate-resources
  breaks: A generate rule cannot create or synchronize these kinds.
  severity: info
  feature: generate rules
  rules:
  - {apiGroups: [""], resources: [namespaces, configmaps, secrets], verbs: [get, list, create, update, delete]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, create, update, delete]}

# The manifests of 1.6.0 and 1.6.1 put these two in the wrong API group.
- id: generate-quotas
  breaks: A generate rule cannot create or synchronize ResourceQuotas and LimitRanges.
  severity: info
  feature: generate rules
  versions: "<1.6.0 || >=1.6.2"
  rules:
  - {apiGroups: [""], resources: [resourcequotas, limitranges], verbs: [get, list, create, update, delete]}

- id: remove-old-crds
  breaks: It cannot remove the policy violation CRDs that an old release left behind.
  severity: info
  feature: upgrade from a release that had PolicyViolations
  versions: "<1.6.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [policyviolations.kyverno.io, clusterpolicyviolations.kyverno.io], verbs: [delete]}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [patch, delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, update, delete]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [patch]}
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies], verbs: [create, patch, delete, deletecollection]}
  - {apiGroups: [kyverno.io], resources: [policies/status, clusterpolicies/status], verbs: [get, patch]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [patch, deletecollection]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports/status, clusterpolicyreports/status], verbs: [get, update, patch]}

- id: spare-old-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: "<1.6.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [generaterequests], verbs: [patch, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [generaterequests/status], verbs: [get, patch], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [reportchangerequests, clusterreportchangerequests], verbs: [patch]}
  - {apiGroups: [kyverno.io], resources: [reportchangerequests/status, clusterreportchangerequests/status], verbs: [get, update, patch]}
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/approval, certificatesigningrequests/status], verbs: [get, update]}
  - {apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: [kubernetes.io/legacy-unknown], verbs: [approve]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-admission-controller
summary: Kyverno's webhook, which validates and mutates requests against policies.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.10.0 <1.20.0"
  checked: ["1.10.0", "1.10.1", "1.10.7", "1.11.0", "1.11.1", "1.11.5", "1.12.0", "1.12.4", "1.12.5", "1.13.6", "1.14.0", "1.14.5", "1.15.0", "1.15.1",
    "1.15.3", "1.16.0", "1.16.4", "1.17.0", "1.17.1", "1.17.2", "1.18.0", "1.18.2", "1.19.0"]
match:
  images: [kyverno/kyverno]
  versions: ">=1.10.0"
  accounts: [kyverno-admission-controller, "*-kyverno-admission-controller"]
settings:
  config: {env: INIT_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*kyverno"}, default: [kyverno]}
  metricsConfig: {env: METRICS_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*-metrics"}, default: [kyverno-metrics]}
  configMapCaching: {flags: [--enableConfigMapCaching], default: ["true"]}
  externalCertificates: {flags: [--disableCertManagerController], default: ["false"]}
  admissionReports: {flags: [--admissionReports], default: ["true"]}
  generateValidating: {flags: [--generateValidatingAdmissionPolicy], default: ["true"]}
  generateMutating: {flags: [--generateMutatingAdmissionPolicy], default: ["false"]}
  crdWatcher: {flags: [--crdWatcher], default: ["false"]}
  # The same flag, which was off by default before 1.15.
  generateValidatingEarly: {flags: [--generateValidatingAdmissionPolicy], default: ["false"]}
  exceptions: {flags: [--enablePolicyException], default: ["false"]}
operations:
- include: leader-election
  with: {lease: kyverno}

- id: hold-leases
  breaks: Its init container cannot take its lock, or it cannot record its webhook's health, so policies never become ready.
  severity: error
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kyvernopre, kyverno-health], verbs: [get, update], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kyvernopre-lock], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch], namespace: "${namespace}"}

- id: load-configuration
  breaks: It cannot load Kyverno's two ConfigMaps, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${config}", "${metricsConfig}"], verbs: [get, list, watch], namespace: "${namespace}"}

- id: check-crds
  breaks: It cannot confirm that Kyverno's CRDs are installed, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}

- id: watch-policies
  breaks: Its caches never fill, so it does not start and enforces no policy.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, updaterequests], verbs: [get, list, watch]}
  - {apiGroups: [kyverno.io], resources: [policyexceptions], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings, rolebindings], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${namespace}"}

- id: watch-exceptions
  breaks: Its cache of PolicyExceptions never fills, so it does not start.
  severity: error
  feature: features.policyExceptions.enabled
  versions: "<1.15.0"
  when: {is: {exceptions: "true"}}
  rules:
  - {apiGroups: [kyverno.io], resources: [policyexceptions], verbs: [get, list, watch]}

- id: watch-cel-policies
  breaks: Its caches of CEL policies never fill, so it does not start and enforces no policy.
  severity: error
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies, imagevalidatingpolicies, policyexceptions], verbs: [get, list, watch], versions: ">=1.14.0"}
  - {apiGroups: [policies.kyverno.io], resources: [mutatingpolicies, generatingpolicies], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies, namespacedimagevalidatingpolicies], verbs: [get, list, watch], versions: ">=1.16.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedmutatingpolicies, namespacedgeneratingpolicies], verbs: [get, list, watch], versions: ">=1.17.0"}

- id: watch-global-context
  breaks: Its cache of GlobalContextEntries never fills, so it does not start.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [globalcontextentries], verbs: [get, list, watch]}

- id: report-global-context
  breaks: The status of a GlobalContextEntry does not show whether it was loaded.
  severity: warning
  feature: GlobalContextEntries
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [globalcontextentries/status], verbs: [update]}

- id: cache-configmaps
  breaks: Its cache of the ConfigMaps that policies use as context never fills, so it does not start.
  severity: error
  feature: features.configMapCaching.enabled
  when: {is: {configMapCaching: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}

- id: keep-certificates
  breaks: It cannot store or renew its webhook certificate, so the API server cannot call it.
  severity: error
  when: {is: {externalCertificates: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}

- id: replace-certificates
  breaks: It cannot replace a certificate Secret that has the wrong type.
  severity: warning
  feature: certificate renewal
  when: {is: {externalCertificates: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${namespace}"}

- id: register-webhooks
  breaks: It cannot register its webhooks, so no policy is enforced at admission.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get, list, watch, create, update]}

- id: report-policy-status
  breaks: It cannot mark a Policy or ClusterPolicy as ready.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies/status, clusterpolicies/status], verbs: [update]}

- id: report-cel-policy-status
  breaks: A CEL policy is never shown as ready.
  severity: warning
  feature: CEL policies
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies/status, imagevalidatingpolicies/status], verbs: [update], versions: ">=1.14.0"}
  - {apiGroups: [policies.kyverno.io], resources: [mutatingpolicies/status, generatingpolicies/status], verbs: [update], versions: ">=1.15.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies/status, namespacedimagevalidatingpolicies/status], verbs: [update], versions: ">=1.16.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedmutatingpolicies/status], verbs: [update], versions: ">=1.17.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedgeneratingpolicies/status], verbs: [update], versions: ">=1.19.0"}

- id: check-controller-rights
  breaks: It cannot test whether Kyverno's other accounts may do what a new policy needs, so admitting such a policy fails.
  severity: error
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: queue-update-requests
  breaks: It cannot hand work to the background controller, so generate and mutate-existing rules do nothing.
  severity: warning
  feature: generate and mutate-existing rules
  rules:
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [updaterequests/status], verbs: [update], namespace: "${namespace}"}

- id: write-admission-reports
  breaks: It cannot store admission results, so they never reach a policy report.
  severity: warning
  feature: features.admissionReports.enabled
  when: {is: {admissionReports: "true"}}
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports], verbs: [create], versions: "<1.12.0"}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [create], versions: ">=1.12.0"}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [watch], versions: ">=1.12.5"}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [list], versions: ">=1.15.0"}

- id: count-reports
  breaks: It cannot count the results that wait for a report, so it exits at start-up.
  severity: error
  versions: ">=1.12.5 <1.15.0"
  when: {is: {admissionReports: "true"}}
  rules:
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [list]}

# From 1.17.1 it starts these informers wherever the API is served, whatever the flags say.
- id: watch-admission-policies
  breaks: Its caches of ValidatingAdmissionPolicies never fill, so its leader registers no webhook.
  severity: error
  versions: ">=1.17.1"
  when: {served: [admissionregistration.k8s.io/validatingadmissionpolicies]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: watch-mutating-admission-policies
  breaks: Its caches of MutatingAdmissionPolicies never fill, so its leader registers no webhook.
  severity: error
  versions: ">=1.17.1"
  when: {served: [admissionregistration.k8s.io/mutatingadmissionpolicies]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: watch-generated-policies
  breaks: Its caches of ValidatingAdmissionPolicies never fill, so its leader registers no webhook.
  severity: error
  feature: features.generateValidatingAdmissionPolicy.enabled
  versions: ">=1.15.0 <1.17.1"
  when: {is: {generateValidating: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: watch-generated-policies-early
  breaks: Its caches of ValidatingAdmissionPolicies never fill, so its leader registers no webhook.
  severity: error
  feature: features.generateValidatingAdmissionPolicy.enabled
  versions: ">=1.11.0 <1.15.0"
  when: {is: {generateValidatingEarly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: watch-generated-mutating-policies
  breaks: Its caches of MutatingAdmissionPolicies never fill, so its leader registers no webhook.
  severity: error
  feature: features.generateMutatingAdmissionPolicy.enabled
  versions: ">=1.15.0 <1.17.1"
  when: {is: {generateMutating: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: generate-admission-policies
  breaks: It cannot turn CEL policies into ValidatingAdmissionPolicies and bindings.
  severity: warning
  feature: features.generateValidatingAdmissionPolicy.enabled
  versions: ">=1.15.0"
  when: {is: {generateValidating: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [create, update, delete]}

- id: generate-admission-policies-early
  breaks: It cannot turn CEL rules into ValidatingAdmissionPolicies and bindings.
  severity: warning
  feature: features.generateValidatingAdmissionPolicy.enabled
  versions: ">=1.11.0 <1.15.0"
  when: {is: {generateValidatingEarly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [create, update, delete]}

- id: generate-mutating-admission-policies
  breaks: It cannot turn MutatingPolicies into MutatingAdmissionPolicies and bindings.
  severity: info
  feature: features.generateMutatingAdmissionPolicy.enabled
  versions: ">=1.15.0"
  when: {is: {generateMutating: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [create, update, delete]}

- id: watch-crds
  breaks: It does not notice new CRDs, so policies on their kinds wait for its next discovery refresh.
  severity: info
  feature: crdWatcher
  versions: ">=1.15.0"
  when: {is: {crdWatcher: "true"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}

- id: events
  breaks: It keeps working, but the events that tell of policy results are lost.
  severity: warning
  feature: events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], versions: "<1.11.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], versions: ">=1.11.0"}

- id: remove-webhooks
  breaks: The chart's pre-delete Job cannot remove Kyverno's webhooks, which then outlive it and can block requests.
  severity: warning
  feature: webhooksCleanup.enabled
  versions: ">=1.10.1"
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [delete]}

- id: scale-to-zero
  breaks: The chart's pre-delete Job cannot stop Kyverno, which can then register its webhooks again and leave them behind.
  severity: warning
  feature: webhooksCleanup.enabled
  versions: ">=1.10.1"
  rules:
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [patch], namespace: "${namespace}", versions: "<1.18.0"}
  - {apiGroups: [apps], resources: [deployments], verbs: [update], namespace: "${namespace}", versions: ">=1.18.0"}

- id: remove-old-reports
  breaks: The chart's post-upgrade Job cannot remove the per-policy reports of older releases.
  severity: warning
  feature: policyReportsCleanup.enabled
  versions: ">=1.11.1 <1.15.1"
  rules:
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [list, delete]}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=1.19.0"
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [patch, deletecollection]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings, rolebindings], verbs: [get]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [get, list, watch]}
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, globalcontextentries], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [patch, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [policies/status, clusterpolicies/status, updaterequests/status, globalcontextentries/status], verbs: [get, patch]}
  - {apiGroups: [kyverno.io, policies.kyverno.io], resources: [policyexceptions], verbs: [create, update, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies, mutatingpolicies, generatingpolicies, imagevalidatingpolicies], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies, namespacedmutatingpolicies, namespacedgeneratingpolicies, namespacedimagevalidatingpolicies], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies/status, mutatingpolicies/status, generatingpolicies/status, imagevalidatingpolicies/status], verbs: [get, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies/status, namespacedmutatingpolicies/status, namespacedgeneratingpolicies/status, namespacedimagevalidatingpolicies/status], verbs: [get, patch]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [get, update, patch, delete, deletecollection]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [get, list, watch, create, update, patch, delete, deletecollection]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports/status, clusterpolicyreports/status], verbs: [get, update, patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, update, patch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [update, patch]}
  - {apiGroups: [""], resources: [secrets], verbs: [patch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch, create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-background-controller
summary: Applies Kyverno's generate and mutate-existing rules.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.10.0 <1.20.0"
  checked: ["1.10.0", "1.10.7", "1.11.0", "1.11.5", "1.12.0", "1.12.7", "1.13.0", "1.14.5", "1.15.0", "1.15.3", "1.16.0", "1.16.4", "1.17.0", "1.18.2",
    "1.19.0"]
match:
  images: [kyverno/background-controller]
  accounts: [kyverno-background-controller, "*-kyverno-background-controller"]
settings:
  config: {env: INIT_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*kyverno"}, default: [kyverno]}
  metricsConfig: {env: METRICS_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*-metrics"}, default: [kyverno-metrics]}
  configMapCaching: {flags: [--enableConfigMapCaching], default: ["true"]}
  exceptions: {flags: [--enablePolicyException], default: ["false"]}
  pullSecrets: {flags: [--imagePullSecrets]}
operations:
- include: leader-election
  with: {lease: kyverno-background-controller}

- id: load-configuration
  breaks: It cannot load Kyverno's two ConfigMaps, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${config}", "${metricsConfig}"], verbs: [get, list, watch], namespace: "${namespace}"}

- id: check-crds
  breaks: It cannot confirm that Kyverno's CRDs are installed, so it exits at start-up.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}

- id: watch-policies
  breaks: Its caches never fill, so no generate or mutate-existing rule is applied.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, updaterequests], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}

- id: watch-exceptions
  breaks: Its cache of PolicyExceptions never fills, so it does not start.
  severity: error
  feature: features.policyExceptions.enabled
  when: {is: {exceptions: "true"}}
  rules:
  - {apiGroups: [kyverno.io], resources: [policyexceptions], verbs: [get, list, watch]}

- id: watch-cel-policies
  breaks: Its caches of CEL policies never fill, so no generate or mutate-existing rule is applied.
  severity: error
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [generatingpolicies, mutatingpolicies, policyexceptions], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedgeneratingpolicies, namespacedmutatingpolicies], verbs: [get, list, watch], versions: ">=1.17.0"}

- id: watch-global-context
  breaks: Its cache of GlobalContextEntries never fills, so it does not start.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [globalcontextentries], verbs: [get, list, watch]}

- id: cache-configmaps
  breaks: Its cache of the ConfigMaps that policies use as context never fills, so it does not start.
  severity: error
  feature: features.configMapCaching.enabled
  when: {is: {configMapCaching: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}

- id: watch-pull-secrets
  breaks: Its cache of Secrets for image registries never fills, so it does not start.
  severity: error
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}

- id: watch-named-pull-secrets
  breaks: Its cache of Secrets for image registries never fills, so it does not start.
  severity: error
  feature: imagePullSecrets
  versions: "<1.13.0"
  when: {is: {pullSecrets: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}

- id: process-update-requests
  breaks: It cannot queue or complete UpdateRequests, so generate and mutate-existing rules stall.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [updaterequests/status], verbs: [update], namespace: "${namespace}"}

- id: clear-update-requests
  breaks: Completed UpdateRequests stay behind and pile up.
  severity: warning
  feature: generate and mutate-existing rules
  rules:
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [delete], namespace: "${namespace}"}

- id: write-reports
  breaks: It cannot store the results of generate and mutate-existing rules, so they never reach a policy report.
  severity: warning
  feature: features.reporting
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [watch, create]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [list], versions: ">=1.15.0"}

- id: count-reports
  breaks: It cannot count the results that wait for a report, so it exits at start-up.
  severity: error
  versions: ">=1.13.0 <1.15.0"
  rules:
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [list]}

- id: events
  breaks: It keeps working, but the events that tell of policy results are lost.
  severity: warning
  feature: events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], versions: "<1.11.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], versions: ">=1.11.0"}

# Policies decide which kinds it writes. These are the ones that the chart allows by default.
- id: generate-resources
  breaks: A generate or mutate-existing rule cannot write these kinds.
  severity: info
  feature: generate and mutate-existing rules
  permanent: Add the rule to the chart value backgroundController.rbac.clusterRole.extraResources
  rules:
  - {apiGroups: [""], resources: [configmaps, resourcequotas, limitranges], verbs: [create, update, patch, delete]}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update, patch, delete], versions: "<1.13.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses, ingressclasses, networkpolicies], verbs: [create, update, patch, delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update, patch, delete]}

- id: generate-resource-claims
  breaks: A generate or mutate-existing rule cannot write ResourceClaims and their templates.
  severity: info
  feature: generate and mutate-existing rules
  versions: ">=1.16.0"
  permanent: Add the rule to the chart value backgroundController.rbac.clusterRole.extraResources
  rules:
  - {apiGroups: [resource.k8s.io], resources: [resourceclaims, resourceclaimtemplates], verbs: [create, update, patch, delete, deletecollection]}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=1.19.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, policyexceptions, globalcontextentries], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [patch, deletecollection], namespace: "${namespace}"}
  - {apiGroups: [kyverno.io], resources: [policies/status, clusterpolicies/status, updaterequests/status, globalcontextentries/status], verbs: [get, update, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [generatingpolicies, namespacedgeneratingpolicies, mutatingpolicies, namespacedmutatingpolicies, policyexceptions], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [get, update, patch, delete, deletecollection]}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, create, update, patch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kyverno-background-controller], verbs: [patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-cleanup-controller
summary: Deletes the resources that Kyverno's cleanup policies and TTL labels select.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.9.0 <1.20.0"
  checked: ["1.9.0", "1.9.5", "1.10.0", "1.10.7", "1.11.0", "1.11.5", "1.12.0", "1.12.7", "1.13.0", "1.14.5", "1.15.0", "1.15.3", "1.16.0", "1.18.2",
    "1.19.0"]
match:
  images: [kyverno/cleanup-controller]
  accounts: [kyverno-cleanup-controller, "*-kyverno-cleanup-controller"]
settings:
  config: {env: INIT_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*kyverno"}, default: [kyverno]}
  metricsConfig: {env: METRICS_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*-metrics"}, default: [kyverno-metrics]}
  caSecret: {flags: [--caSecretName], granted: {apiGroup: "", resource: secrets, like: "*.svc.kyverno-tls-ca"}}
  tlsSecret: {flags: [--tlsSecretName], granted: {apiGroup: "", resource: secrets, like: "*.svc.kyverno-tls-pair"}}
  externalCertificates: {flags: [--disableCertManagerController], default: ["false"]}
  configMapCaching: {flags: [--enableConfigMapCaching], default: ["true"]}
# The chart grants no right to delete anything that a policy selects. That is left to whoever writes the policy.
operations:
- include: leader-election
  with: {lease: kyverno-cleanup-controller}

- id: load-configuration
  breaks: It cannot load Kyverno's configuration, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${metricsConfig}"], verbs: [get], namespace: "${namespace}", versions: "<1.10.0"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${config}", "${metricsConfig}"], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.10.0"}

- id: check-crds
  breaks: It cannot confirm that Kyverno's CRDs are installed, so it exits at start-up.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}

- id: watch-policies
  breaks: Its caches never fill, so it does not start and nothing is cleaned up.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [cleanuppolicies, clustercleanuppolicies], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}", versions: "<1.11.0"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${caSecret}", "${tlsSecret}"], verbs: [get, list, watch], namespace: "${namespace}", versions: ">=1.11.0"}

- id: schedule-policies
  breaks: It cannot keep a CronJob for each cleanup policy, so no policy runs.
  severity: error
  versions: "<1.11.0"
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [list, watch, create, update]}

- id: watch-own-deployment
  breaks: Its cache of its own Deployment never fills, so it does not start.
  severity: error
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch], namespace: "${namespace}"}

- id: watch-deleting-policies
  breaks: Its caches of DeletingPolicies never fill, so nothing is cleaned up.
  severity: error
  versions: ">=1.15.0"
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [deletingpolicies, policyexceptions], verbs: [get, list, watch]}
  - {apiGroups: [policies.kyverno.io], resources: [namespaceddeletingpolicies], verbs: [get, list, watch], versions: ">=1.16.0"}

- id: watch-global-context
  breaks: Its cache of GlobalContextEntries never fills, so it does not start.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [globalcontextentries], verbs: [get, list, watch]}

- id: keep-certificates
  breaks: It cannot store or renew its webhook certificate, so the API server cannot call it.
  severity: error
  when: {is: {externalCertificates: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${caSecret}", "${tlsSecret}"], verbs: [update], namespace: "${namespace}"}

- id: replace-certificates
  breaks: It cannot replace a certificate Secret that has the wrong type.
  severity: warning
  feature: certificate renewal
  versions: ">=1.10.0"
  when: {is: {externalCertificates: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${caSecret}", "${tlsSecret}"], verbs: [delete], namespace: "${namespace}"}

- id: register-webhooks
  breaks: It cannot register the webhooks that check cleanup policies and TTL labels.
  severity: error
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch, create, update]}

- id: check-own-rights
  breaks: It cannot test which kinds it may delete, so new cleanup policies are refused.
  severity: error
  versions: ">=1.10.0"
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

- id: record-runs
  breaks: It cannot record when a cleanup policy last ran, so the policy's schedule is not kept.
  severity: error
  versions: ">=1.11.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [cleanuppolicies/status, clustercleanuppolicies/status], verbs: [update]}

- id: record-deleting-runs
  breaks: It cannot record when a DeletingPolicy last ran, so the policy's schedule is not kept.
  severity: error
  versions: ">=1.15.0"
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [deletingpolicies/status], verbs: [update]}
  - {apiGroups: [policies.kyverno.io], resources: [namespaceddeletingpolicies/status], verbs: [update], versions: ">=1.16.0"}

- id: cache-configmaps
  breaks: Its cache of the ConfigMaps that policies use as context never fills, so it does not start.
  severity: error
  versions: ">=1.11.0"
  when: {is: {configMapCaching: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}

- id: events
  breaks: It keeps working, but the events that tell of policy results are lost.
  severity: warning
  feature: events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], versions: "<1.11.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], versions: ">=1.11.0"}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=1.19.0"
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [delete]}
  - {apiGroups: [kyverno.io], resources: [globalcontextentries], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [kyverno.io], resources: [globalcontextentries/status], verbs: [get, update, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [policyexceptions], verbs: [update, patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, update, patch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [update, patch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kyverno-cleanup-controller], verbs: [patch, delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-reports-controller
summary: Scans existing resources against Kyverno's policies and writes the policy reports.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.10.0 <1.20.0"
  checked: ["1.10.0", "1.10.7", "1.11.0", "1.11.5", "1.12.0", "1.12.7", "1.13.0", "1.13.6", "1.14.0", "1.14.5", "1.15.0", "1.15.3", "1.16.0", "1.17.0",
    "1.17.1", "1.18.2", "1.19.0"]
match:
  images: [kyverno/reports-controller]
  accounts: [kyverno-reports-controller, "*-kyverno-reports-controller"]
settings:
  config: {env: INIT_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*kyverno"}, default: [kyverno]}
  metricsConfig: {env: METRICS_CONFIG, granted: {apiGroup: "", resource: configmaps, like: "*-metrics"}, default: [kyverno-metrics]}
  configMapCaching: {flags: [--enableConfigMapCaching], default: ["true"]}
  backgroundScan: {flags: [--backgroundScan], default: ["true"]}
  policyReports: {flags: [--policyReports], default: ["true"]}
  openReports: {flags: [--openreportsEnabled], default: ["false"]}
  validatingReports: {flags: [--validatingAdmissionPolicyReports], default: ["true"]}
  mutatingReports: {flags: [--mutatingAdmissionPolicyReports], default: ["false"]}
  # The same flag as validatingReports, which was off by default before 1.15.
  validatingReportsEarly: {flags: [--validatingAdmissionPolicyReports], default: ["false"]}
  exceptions: {flags: [--enablePolicyException], default: ["false"]}
  pullSecrets: {flags: [--imagePullSecrets]}
operations:
- include: leader-election
  with: {lease: kyverno-reports-controller}

- id: load-configuration
  breaks: It cannot load Kyverno's two ConfigMaps, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${config}", "${metricsConfig}"], verbs: [get, list, watch], namespace: "${namespace}"}

- id: check-crds
  breaks: It cannot confirm that Kyverno's CRDs are installed, so it exits at start-up.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}

- id: watch-policies
  breaks: Its caches never fill, so no policy report is written.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies], verbs: [get, list, watch]}
  - {apiGroups: [kyverno.io], resources: [policyexceptions], verbs: [get, list, watch], versions: ">=1.12.0"}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}

- id: watch-exceptions
  breaks: Its cache of PolicyExceptions never fills, so it does not start.
  severity: error
  feature: features.policyExceptions.enabled
  versions: "<1.12.0"
  when: {is: {exceptions: "true"}}
  rules:
  - {apiGroups: [kyverno.io], resources: [policyexceptions], verbs: [get, list, watch]}

- id: watch-cel-policies
  breaks: Its caches of CEL policies never fill, so no policy report is written.
  severity: error
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies, imagevalidatingpolicies, policyexceptions], verbs: [get, list, watch], versions: ">=1.14.0"}
  - {apiGroups: [policies.kyverno.io], resources: [mutatingpolicies, generatingpolicies], verbs: [get, list, watch], versions: ">=1.15.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies, namespacedimagevalidatingpolicies], verbs: [get, list, watch], versions: ">=1.16.0"}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedmutatingpolicies, namespacedgeneratingpolicies], verbs: [get, list, watch], versions: ">=1.17.1"}

- id: watch-global-context
  breaks: Its cache of GlobalContextEntries never fills, so it does not start.
  severity: error
  versions: ">=1.12.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [globalcontextentries], verbs: [get, list, watch]}

- id: cache-configmaps
  breaks: Its cache of the ConfigMaps that policies use as context never fills, so it does not start.
  severity: error
  feature: features.configMapCaching.enabled
  when: {is: {configMapCaching: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}

- id: watch-pull-secrets
  breaks: Its cache of Secrets for image registries never fills, so it does not start.
  severity: error
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}

- id: watch-named-pull-secrets
  breaks: Its cache of Secrets for image registries never fills, so it does not start.
  severity: error
  feature: imagePullSecrets
  versions: "<1.13.0"
  when: {is: {pullSecrets: "?*"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}

- id: collect-results
  breaks: It cannot store scan results or collect admission results, so they never reach a policy report.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports, backgroundscanreports, clusterbackgroundscanreports], verbs: [get, list, watch, create, update], versions: "<1.12.0"}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [get, list, watch, create, update], versions: ">=1.12.0"}

- id: clear-results
  breaks: Admission and scan results stay behind when they are done with, and pile up.
  severity: warning
  feature: policy reports
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports, backgroundscanreports, clusterbackgroundscanreports], verbs: [delete], versions: "<1.12.0"}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [delete], versions: ">=1.12.0"}

- id: write-policy-reports
  breaks: It cannot keep PolicyReports, so violations go unreported.
  severity: error
  when: {is: {policyReports: "true", openReports: "false"}}
  rules:
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [get, list, watch, create, update]}

- id: clear-policy-reports
  breaks: A PolicyReport stays behind when none of its results applies any more.
  severity: warning
  feature: policy reports
  when: {is: {policyReports: "true", openReports: "false"}}
  rules:
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [delete]}

- id: write-open-reports
  breaks: It cannot keep reports in the openreports.io API, so violations go unreported.
  severity: error
  feature: openreports.enabled
  versions: ">=1.15.0"
  when: {is: {policyReports: "true", openReports: "true"}}
  rules:
  - {apiGroups: [openreports.io], resources: [reports, clusterreports], verbs: [get, list, watch, create, update]}

- id: clear-open-reports
  breaks: A report stays behind when none of its results applies any more.
  severity: warning
  feature: openreports.enabled
  versions: ">=1.15.0"
  when: {is: {policyReports: "true", openReports: "true"}}
  rules:
  - {apiGroups: [openreports.io], resources: [reports, clusterreports], verbs: [delete]}

# Policies decide which kinds it reads. These stand for the ones that they most often match.
- id: scan-workloads
  breaks: Background scans skip the workloads that it cannot read, so their violations go unreported.
  severity: warning
  sample: true
  feature: features.backgroundScan.enabled
  when: {is: {backgroundScan: "true"}}
  permanent: Keep the chart value reportsController.rbac.createViewRoleBinding, or add the rule to reportsController.rbac.clusterRole.extraResources
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, daemonsets, statefulsets], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs, cronjobs], verbs: [get, list, watch]}

- id: report-validating-admission-policies
  breaks: Its caches of ValidatingAdmissionPolicies never fill, so no policy report is written.
  severity: error
  feature: features.validatingAdmissionPolicyReports.enabled
  versions: ">=1.15.0"
  when: {is: {validatingReports: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: report-validating-admission-policies-early
  breaks: Its caches of ValidatingAdmissionPolicies never fill, so no policy report is written.
  severity: error
  feature: features.validatingAdmissionPolicyReports.enabled
  versions: ">=1.11.0 <1.15.0"
  when: {is: {validatingReportsEarly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicybindings], verbs: [get, list, watch], versions: ">=1.12.0"}

- id: report-mutating-admission-policies
  breaks: Its caches of MutatingAdmissionPolicies never fill, so no policy report is written.
  severity: error
  feature: features.mutatingAdmissionPolicyReports.enabled
  versions: ">=1.15.0"
  when: {is: {mutatingReports: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [get, list, watch]}

- id: events
  breaks: It keeps working, but the events that tell of policy results are lost.
  severity: warning
  feature: events
  rules:
  - {apiGroups: [""], resources: [events], verbs: [create, patch], versions: "<1.11.0"}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create], versions: ">=1.11.0"}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=1.19.0"
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, policyexceptions, globalcontextentries], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [kyverno.io], resources: [globalcontextentries/status], verbs: [get, update, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies, mutatingpolicies, generatingpolicies, imagevalidatingpolicies], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies, namespacedmutatingpolicies, namespacedgeneratingpolicies, namespacedimagevalidatingpolicies], verbs: [create, update, patch, delete, deletecollection]}
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies/status, namespacedvalidatingpolicies/status, imagevalidatingpolicies/status, namespacedimagevalidatingpolicies/status], verbs: [get, update, patch]}
  - {apiGroups: [policies.kyverno.io], resources: [policyexceptions/status], verbs: [get]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [patch, deletecollection]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports, clusterpolicyreports], verbs: [patch, deletecollection]}
  - {apiGroups: [wgpolicyk8s.io], resources: [policyreports/status, clusterpolicyreports/status], verbs: [get, update, patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [patch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [kyverno-reports-controller], verbs: [patch, delete], namespace: "${namespace}"}

- id: spare-open-reports-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  versions: ">=1.19.0"
  when: {served: [openreports.io]}
  rules:
  - {apiGroups: [openreports.io], resources: [reports, clusterreports], verbs: [patch, deletecollection]}
  - {apiGroups: [openreports.io], resources: [reports/status, clusterreports/status], verbs: [get, update, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-migrate-resources
summary: The Kyverno chart's hook Job that rewrites stored objects in their current API version after an upgrade.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.12.0 <1.20.0"
  checked: ["1.12.0", "1.12.7", "1.13.0", "1.15.3", "1.16.0", "1.16.4", "1.17.0", "1.19.0"]
transient: true
match:
  images: [kyverno/kyverno-cli]
  args: [migrate]
  accounts: ["*kyverno-migrate-resources"]
settings:
  crds: {flags: [--resource]}
operations:
- id: update-stored-versions
  breaks: The hook Job cannot read or update the stored versions of Kyverno's CRDs, so the Helm upgrade fails.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: ["${crds}"], verbs: [get]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions/status], resourceNames: ["${crds}"], verbs: [update]}

- id: rewrite-policies
  breaks: The hook Job cannot rewrite Kyverno's policies and requests, so the Helm upgrade fails.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [policies, clusterpolicies, cleanuppolicies, clustercleanuppolicies], verbs: [list, update]}
  - {apiGroups: [kyverno.io], resources: [policyexceptions, updaterequests, globalcontextentries], verbs: [list, update]}
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports, backgroundscanreports, clusterbackgroundscanreports], verbs: [list, update], versions: "<1.13.0"}

- id: rewrite-cel-policies
  breaks: The hook Job cannot rewrite Kyverno's CEL policies, so the Helm upgrade fails.
  severity: error
  versions: ">=1.16.0"
  rules:
  - {apiGroups: [policies.kyverno.io], resources: [validatingpolicies, mutatingpolicies, generatingpolicies, deletingpolicies, imagevalidatingpolicies, policyexceptions], verbs: [list, update]}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedvalidatingpolicies, namespaceddeletingpolicies, namespacedimagevalidatingpolicies], verbs: [list, update]}
  - {apiGroups: [policies.kyverno.io], resources: [namespacedmutatingpolicies, namespacedgeneratingpolicies], verbs: [list, update], versions: ">=1.17.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-cleanup-jobs
summary: The CronJobs of Kyverno 1.10 to 1.12 that delete intermediate reports when too many pile up.
upstream:
  repository: kyverno/kyverno
  versions: ">=1.10.0 <1.13.0"
  checked: ["1.10.0", "1.12.2", "1.12.3", "1.12.5", "1.12.6", "1.12.7"]
match:
  accounts: ["*kyverno-cleanup-jobs"]
  versionFrom: [kyverno/kyverno]
operations:
- id: count-reports
  breaks: The CronJobs cannot count intermediate reports, so they never clear a backlog.
  severity: error
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports], verbs: [list]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [list], versions: ">=1.12.3"}

# kubectl deletes them one by one, so deletecollection is not enough.
- id: delete-reports
  breaks: A backlog of intermediate reports stays in etcd.
  severity: warning
  feature: cleanupJobs
  rules:
  - {apiGroups: [kyverno.io], resources: [admissionreports, clusteradmissionreports], verbs: [delete]}
  - {apiGroups: [reports.kyverno.io], resources: [ephemeralreports, clusterephemeralreports], verbs: [delete], versions: ">=1.12.3"}

# This CronJob is off by default from 1.12.6.
- id: delete-update-requests
  breaks: A backlog of UpdateRequests stays in etcd.
  severity: warning
  feature: cleanupJobs.updateRequests.enabled
  versions: ">=1.12.3 <1.12.6"
  rules:
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [list]}
  - {apiGroups: [kyverno.io], resources: [updaterequests], verbs: [delete], namespace: "${namespace}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: kyverno-remove-configmap
summary: The hook Job of Kyverno 1.12.5 to 1.15.0 that deletes its ConfigMap on uninstall.
upstream:
  repository: kyverno/kyverno
transient: true
match:
  accounts: ["*kyverno-remove-configmap"]
settings:
  config: {granted: {apiGroup: "", resource: configmaps, like: "*"}, default: [kyverno]}
operations:
- id: delete-configuration
  breaks: The hook Job cannot delete Kyverno's ConfigMap, so the Helm uninstall fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: ["${config}"], verbs: [delete], namespace: "${namespace}"}
