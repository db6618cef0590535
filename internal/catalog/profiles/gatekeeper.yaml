apiVersion: rbacdoctor/v1
kind: Profile
name: gatekeeper
summary: Enforces OPA constraints at admission and audits the cluster against them.
upstream:
  repository: open-policy-agent/gatekeeper
  versions: ">=3.9.0 <3.24.0"
  checked: ["3.9.0", "3.9.2", "3.10.0", "3.11.0", "3.11.1", "3.12.0", "3.13.0", "3.14.2", "3.15.0", "3.15.1", "3.16.0", "3.17.2", "3.18.0", "3.19.3",
    "3.20.0", "3.20.1", "3.21.0", "3.23.0"]
match:
  images: [openpolicyagent/gatekeeper, open-policy-agent/gatekeeper, gatekeeper/gatekeeper]
  accounts: [gatekeeper-admin]
# The webhook and the audit Deployment share the account, so a setting holds the values of both.
settings:
  operation: {flags: [--operation], default: [webhook, audit, status, generate, mutation-webhook, mutation-status]}
  validatingWebhook: {flags: [--validating-webhook-configuration-name], default: [gatekeeper-validating-webhook-configuration]}
  mutatingWebhook: {flags: [--mutating-webhook-configuration-name], default: [gatekeeper-mutating-webhook-configuration]}
  noCertRotation: {flags: [--disable-cert-rotation], default: ["false"]}
  externalData: {flags: [--enable-external-data], default: ["true"]}
  expansion: {flags: [--enable-generator-resource-expansion], default: ["true"]}
  # The same two flags, which were off by default before 3.11 and 3.13.
  externalDataEarly: {flags: [--enable-external-data], default: ["false"]}
  expansionEarly: {flags: [--enable-generator-resource-expansion], default: ["false"]}
  nativeValidation: {flags: [--enable-k8s-native-validation], default: ["true"]}
  emitEvents: {flags: [--emit-admission-events, --emit-audit-events], default: ["false"]}
  eventsEverywhere: {flags: [--admission-events-involved-namespace, --audit-events-involved-namespace], default: ["false"]}
  export: {flags: [--enable-violation-export], default: ["false"]}
# Each ConstraintTemplate adds a resource to constraints.gatekeeper.sh. No install shows their names, so none is checked.
operations:
- id: watch-policies
  breaks: Its caches never fill, so its pods never become ready and no constraint is enforced.
  severity: error
  rules:
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [get, list, watch]}
  - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [get, list, watch]}
  - {apiGroups: [syncset.gatekeeper.sh], resources: [syncsets], verbs: [list, watch], versions: ">=3.15.0"}
  - {apiGroups: [status.gatekeeper.sh], resources: [constrainttemplatepodstatuses, constraintpodstatuses], verbs: [get, list, watch]}
  - {apiGroups: [status.gatekeeper.sh], resources: [configpodstatuses], verbs: [get, list, watch], versions: ">=3.18.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}

- id: report-status
  breaks: Its pods cannot record which templates and constraints they have loaded, so loading them fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [status.gatekeeper.sh], resources: [constrainttemplatepodstatuses, constraintpodstatuses], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [status.gatekeeper.sh], resources: [configpodstatuses], verbs: [create, update], namespace: "${namespace}", versions: ">=3.18.0"}
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates/status], verbs: [update]}

- id: clear-status
  breaks: The status objects of deleted templates, constraints and Configs stay behind.
  severity: warning
  feature: status
  rules:
  - {apiGroups: [status.gatekeeper.sh], resources: [constrainttemplatepodstatuses, constraintpodstatuses], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [status.gatekeeper.sh], resources: [configpodstatuses], verbs: [delete], namespace: "${namespace}", versions: ">=3.18.0"}

- id: report-config
  breaks: The Config's status does not show which pods have loaded it.
  severity: warning
  feature: status
  versions: ">=3.18.0"
  when: {is: {operation: status}}
  rules:
  - {apiGroups: [config.gatekeeper.sh], resources: [configs/status], verbs: [update], namespace: "${namespace}"}

# These controllers start even with export and external data off.
- id: watch-statuses
  breaks: Its caches of Connections and of pod statuses never fill, so the audit pod exits.
  severity: error
  versions: ">=3.20.0"
  when: {is: {operation: status}}
  rules:
  - {apiGroups: [connection.gatekeeper.sh], resources: [connections], verbs: [get, list, watch]}
  - {apiGroups: [status.gatekeeper.sh], resources: [connectionpodstatuses], verbs: [get, list, watch]}
  - {apiGroups: [status.gatekeeper.sh], resources: [providerpodstatuses], verbs: [get, list, watch], versions: ">=3.21.0"}

- id: create-constraint-crds
  breaks: A ConstraintTemplate gets no CRD, so no constraint of its kind can be created.
  severity: error
  versions: ">=3.18.0"
  when: {is: {operation: generate}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, update]}
  owns:
  - {apiVersion: templates.gatekeeper.sh/v1beta1, kind: ConstraintTemplate, resource: constrainttemplates, clusterScoped: true, children: [apiextensions.k8s.io/customresourcedefinitions]}

# Before 3.18 there is no generate operation, and every pod that validates does this.
- id: create-constraint-crds-early
  breaks: A ConstraintTemplate gets no CRD, so no constraint of its kind can be created.
  severity: error
  versions: "<3.18.0"
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create, update]}
  owns:
  - {apiVersion: templates.gatekeeper.sh/v1beta1, kind: ConstraintTemplate, resource: constrainttemplates, clusterScoped: true, children: [apiextensions.k8s.io/customresourcedefinitions]}

- id: rotate-certificate
  breaks: It cannot issue its webhook certificate or publish the CA, so its pods never become ready.
  severity: error
  when: {is: {noCertRotation: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [gatekeeper-webhook-server-cert], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${validatingWebhook}"], verbs: [update]}

- id: publish-mutation-ca
  breaks: It cannot put its CA into the mutating webhook's configuration, so the API server does not trust that webhook.
  severity: error
  when: {is: {noCertRotation: "false", operation: mutation-webhook}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${mutatingWebhook}"], verbs: [update]}

- id: watch-mutators
  breaks: With mutation on, its caches of mutators never fill and its pods never become ready.
  severity: error
  when: {is: {operation: "mutation-*"}}
  rules:
  - {apiGroups: [mutations.gatekeeper.sh], resources: [assign, assignmetadata, modifyset], verbs: [get, list, watch]}
  - {apiGroups: [mutations.gatekeeper.sh], resources: [assignimage], verbs: [get, list, watch], versions: ">=3.12.0"}
  - {apiGroups: [status.gatekeeper.sh], resources: [mutatorpodstatuses], verbs: [get, list, watch]}

- id: report-mutators
  breaks: It cannot record whether a mutator was loaded or what is wrong with it.
  severity: warning
  feature: mutation
  when: {is: {operation: "mutation-*"}}
  rules:
  - {apiGroups: [mutations.gatekeeper.sh], resources: [assign/status, assignmetadata/status, modifyset/status], verbs: [update]}
  - {apiGroups: [mutations.gatekeeper.sh], resources: [assignimage/status], verbs: [update], versions: ">=3.12.0"}
  - {apiGroups: [status.gatekeeper.sh], resources: [mutatorpodstatuses], verbs: [create, update, delete], namespace: "${namespace}"}

# Audit lists every kind that it can. These stand for the ones that constraints most often match.
- id: audit
  breaks: Audit skips the kinds that it cannot list, so their violations go unreported.
  severity: warning
  sample: true
  feature: audit
  when: {is: {operation: audit}}
  rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [list]}
  - {apiGroups: [apps], resources: [deployments, daemonsets, statefulsets], verbs: [list]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list]}

- id: watch-providers
  breaks: Its cache of external data providers never fills, so its pods never become ready.
  severity: error
  feature: enableExternalData
  versions: ">=3.11.0"
  when: {is: {externalData: "true"}}
  rules:
  - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers], verbs: [get, list, watch]}

- id: watch-providers-early
  breaks: Its cache of external data providers never fills, so its pods never become ready.
  severity: error
  feature: enableExternalData
  versions: "<3.11.0"
  when: {is: {externalDataEarly: "true"}}
  rules:
  - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers], verbs: [get, list, watch]}

- id: report-providers
  breaks: It cannot record whether an external data provider was loaded or what is wrong with it.
  severity: warning
  feature: enableExternalData
  versions: ">=3.21.0"
  when: {is: {externalData: "true"}}
  rules:
  - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers/status], verbs: [update]}
  - {apiGroups: [status.gatekeeper.sh], resources: [providerpodstatuses], verbs: [create, update, delete], namespace: "${namespace}"}

- id: watch-expansion
  breaks: Its caches of ExpansionTemplates never fill, so its pods never become ready.
  severity: error
  feature: enableGeneratorResourceExpansion
  versions: ">=3.13.0"
  when: {is: {expansion: "true"}}
  rules:
  - {apiGroups: [expansion.gatekeeper.sh], resources: [expansiontemplate], verbs: [get, list, watch]}
  - {apiGroups: [status.gatekeeper.sh], resources: [expansiontemplatepodstatuses], verbs: [get, list, watch]}

- id: watch-expansion-early
  breaks: Its cache of ExpansionTemplates never fills, so its pods exit.
  severity: error
  feature: enableGeneratorResourceExpansion
  versions: ">=3.10.0 <3.13.0"
  when: {is: {expansionEarly: "true"}}
  rules:
  - {apiGroups: [expansion.gatekeeper.sh], resources: [expansiontemplate], verbs: [get, list, watch]}

- id: report-expansion
  breaks: It cannot record whether an ExpansionTemplate was loaded or what is wrong with it.
  severity: warning
  feature: enableGeneratorResourceExpansion
  versions: ">=3.13.0"
  when: {is: {expansion: "true"}}
  rules:
  - {apiGroups: [expansion.gatekeeper.sh], resources: [expansiontemplate/status], verbs: [update]}
  - {apiGroups: [status.gatekeeper.sh], resources: [expansiontemplatepodstatuses], verbs: [create, update, delete], namespace: "${namespace}"}

- id: watch-admission-policies
  breaks: Its cache of ValidatingAdmissionPolicies never fills, so the audit pod exits.
  severity: error
  versions: ">=3.21.0"
  when: {is: {operation: generate}, served: [admissionregistration.k8s.io/validatingadmissionpolicies]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies], verbs: [get, list, watch]}

- id: generate-admission-policies
  breaks: It cannot turn CEL templates and their constraints into ValidatingAdmissionPolicies and bindings.
  severity: warning
  feature: enableK8sNativeValidation
  versions: ">=3.20.0"
  when: {is: {nativeValidation: "true", operation: generate}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies], verbs: [get, list, watch], versions: "<3.21.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicybindings], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [create, update, delete]}
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [update]}

- id: find-admission-policies
  breaks: It cannot look for the ValidatingAdmissionPolicy of a template, which it does even when it generates none.
  severity: warning
  feature: ValidatingAdmissionPolicy generation
  versions: ">=3.16.0 <3.20.0"
  when: {served: [admissionregistration.k8s.io/validatingadmissionpolicies]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies], verbs: [get, list, watch]}

- id: generate-admission-policies-early
  breaks: It cannot turn CEL templates and their constraints into ValidatingAdmissionPolicies and bindings.
  severity: info
  feature: templates that ask for a ValidatingAdmissionPolicy
  versions: ">=3.16.0 <3.20.0"
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicybindings], verbs: [get, list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [create, update, delete]}
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [update], versions: ">=3.18.0"}

- include: events
  with: {namespace: "${namespace}"}
  severity: info
  feature: emitAdmissionEvents or emitAuditEvents
  when: {is: {emitEvents: "true"}, isNot: {eventsEverywhere: "true"}}

- include: events
  id: events-everywhere
  severity: info
  feature: admissionEventsInvolvedNamespace or auditEventsInvolvedNamespace
  versions: ">=3.12.0"
  when: {is: {emitEvents: "true", eventsEverywhere: "true"}}

- id: export-violations
  breaks: It cannot record whether a Connection for exporting violations works.
  severity: info
  feature: enableViolationExport
  versions: ">=3.20.0"
  when: {is: {export: "true"}}
  rules:
  - {apiGroups: [connection.gatekeeper.sh], resources: [connections/status], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [status.gatekeeper.sh], resources: [connectionpodstatuses], verbs: [create, update, delete], namespace: "${namespace}"}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [patch, delete]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [patch], versions: ">=3.16.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${validatingWebhook}"], verbs: [patch, delete]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${mutatingWebhook}"], verbs: [patch]}
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [create, patch, delete]}
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates/status], verbs: [get, patch]}
  - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [create, update, patch, delete], namespace: "${namespace}"}
  - {apiGroups: [config.gatekeeper.sh], resources: [configs/status], verbs: [get, patch], namespace: "${namespace}"}
  - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers], verbs: [create, update, patch, delete]}
  - {apiGroups: [externaldata.gatekeeper.sh], resources: [providers/status], verbs: [get, patch], versions: ">=3.21.0"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: gatekeeper-update-namespace-label
summary: The Gatekeeper chart's hook Job that labels the release namespace.
upstream:
  repository: open-policy-agent/gatekeeper
  versions: ">=3.9.0 <3.24.0"
  checked: ["3.9.0", "3.23.0"]
transient: true
match:
  images: [openpolicyagent/gatekeeper-crds, open-policy-agent/gatekeeper-crds]
  args: [label]
  # The container for extraNamespaces labels other namespaces, and with no Pod Security level.
  notArgs: [admission.gatekeeper.sh/ignore=extra-namespaces]
  accounts: [gatekeeper-update-namespace-label, gatekeeper-update-namespace-label-post-upgrade]
settings:
  ignore: {flags: [admission.gatekeeper.sh/ignore], assumed: [no-self-managing]}
  enforce: {flags: [pod-security.kubernetes.io/enforce], assumed: [restricted]}
  enforceVersion: {flags: [pod-security.kubernetes.io/enforce-version], assumed: [v1.24]}
  audit: {flags: [pod-security.kubernetes.io/audit], assumed: [restricted]}
  auditVersion: {flags: [pod-security.kubernetes.io/audit-version], assumed: [latest]}
  warn: {flags: [pod-security.kubernetes.io/warn], assumed: [restricted]}
  warnVersion: {flags: [pod-security.kubernetes.io/warn-version], assumed: [latest]}
operations:
- id: label-namespace
  breaks: The hook Job cannot label Gatekeeper's namespace, so the Helm release fails.
  severity: error
  permanentOn:
    rancher: Add the rule to the chart value postInstall.labelNamespace.extraRules, or empty postInstall.labelNamespace.podSecurity (postUpgrade has only podSecurity)
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [get, patch]}
  writesNamespace:
    name: "${namespace}"
    verb: patch
    labels:
      admission.gatekeeper.sh/ignore: "${ignore}"
      pod-security.kubernetes.io/enforce: "${enforce}"
      pod-security.kubernetes.io/enforce-version: "${enforceVersion}"
      pod-security.kubernetes.io/audit: "${audit}"
      pod-security.kubernetes.io/audit-version: "${auditVersion}"
      pod-security.kubernetes.io/warn: "${warn}"
      pod-security.kubernetes.io/warn-version: "${warnVersion}"

- id: spare-rights
  breaks: Probably nothing; the chart grants update on the namespace, but kubectl label sends a patch.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [update]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: gatekeeper-upgrade-crds
summary: The Gatekeeper chart's hook Job that applies the CRDs before an install or upgrade.
upstream:
  repository: open-policy-agent/gatekeeper
  versions: ">=3.9.0 <3.24.0"
  checked: ["3.9.0", "3.23.0"]
transient: true
match:
  images: [openpolicyagent/gatekeeper-crds, open-policy-agent/gatekeeper-crds]
  args: [apply]
  accounts: [gatekeeper-admin-upgrade-crds]
operations:
- id: apply-crds
  breaks: The hook Job cannot apply Gatekeeper's CRDs, so the Helm install or upgrade fails.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, create, patch]}

- id: spare-rights
  breaks: Probably nothing; the chart grants update on CRDs, but kubectl apply sends a patch.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [update]}
