apiVersion: rbacdoctor/v1
kind: Profile
name: spark-operator
summary: Submits and tracks Spark applications.
upstream:
  repository: kubeflow/spark-operator
  versions: ">=2.2.0 <2.6.0"
  checked: ["2.2.1", "2.3.0", "2.4.0", "2.5.0", "2.5.2"]
match:
  images: [spark-operator/controller, kubeflow/spark-operator]
  args: [controller]
  accounts: ["*spark-operator-controller"]
settings:
  # For all namespaces the chart passes two quotation marks.
  watched: {flags: [--namespaces], pattern: '^"?([^"]*)"?$', assumed: default}
  selector: {flags: [--namespace-selector]}
  leaderElect: {flags: [--leader-election], default: "false"}
  lease: {flags: [--leader-election-lock-name], default: spark-operator-lock}
  leaseNamespace: {flags: [--leader-election-lock-namespace], default: spark-operator}
  uiService: {flags: [--enable-ui-service], default: "true"}
  ingressURL: {flags: [--ingress-url-format]}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}
- include: events
  with: {namespace: "${watched}"}
- id: watch-applications
  breaks: A cache never fills, so it keeps restarting and no application is submitted.
  severity: error
  rules:
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications, scheduledsparkapplications], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkconnects], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.3.0"}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [get, list, watch], namespace: "${watched}", versions: ">=2.3.0"}
- id: watch-selected
  breaks: With a namespace selector its caches span the cluster, and one never fills, so no application is submitted.
  severity: error
  feature: spark.jobNamespaceSelector
  versions: ">=2.5.0"
  when: {is: {selector: "?*"}}
  rules:
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications, scheduledsparkapplications, sparkconnects], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces, pods, configmaps, services], verbs: [get, list, watch]}
- id: submit-applications
  breaks: It cannot create a driver or record an application's state, so submissions fail.
  severity: error
  rules:
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [create, patch], namespace: "${watched}"}
- id: expose-ui
  breaks: An application gets no Service for its web UI.
  severity: warning
  feature: controller.uiService.enable
  when: {isNot: {uiService: "false"}}
  owns:
  - {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, resource: sparkapplications, namespace: "${watched}", children: [services]}
- id: ui-ingress
  breaks: An application gets no Ingress for its web UI, or keeps an old one.
  severity: warning
  feature: controller.uiIngress.enable
  when: {is: {ingressURL: "?*"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, update, delete], namespace: "${watched}"}
- id: clean-up
  breaks: It cannot remove an old driver or an expired application, so retries and reruns hang.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications], verbs: [delete], namespace: "${watched}"}
- id: run-schedules
  breaks: A ScheduledSparkApplication starts no runs.
  severity: warning
  feature: ScheduledSparkApplication
  rules:
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [sparkoperator.k8s.io], resources: [scheduledsparkapplications/status], verbs: [update], namespace: "${watched}"}
  owns:
  - {apiVersion: sparkoperator.k8s.io/v1beta2, kind: ScheduledSparkApplication, resource: scheduledsparkapplications, namespace: "${watched}", children: [sparkoperator.k8s.io/sparkapplications]}
- id: run-connect
  breaks: A SparkConnect server is not kept up to date, or does not show its state.
  severity: warning
  feature: SparkConnect
  versions: ">=2.3.0"
  rules:
  - {apiGroups: [""], resources: [pods, configmaps, services], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkconnects/status], verbs: [update], namespace: "${watched}"}
- id: own-connect
  breaks: Where owner references are enforced, a SparkConnect gets no server.
  severity: warning
  feature: SparkConnect
  versions: ">=2.4.0"
  owns:
  - {apiVersion: sparkoperator.k8s.io/v1alpha1, kind: SparkConnect, resource: sparkconnects, namespace: "${watched}", children: [pods, configmaps, services]}
- id: own-connect-ungranted
  breaks: Where owner references are enforced, a SparkConnect gets no server.
  severity: warning
  feature: SparkConnect
  versions: ">=2.3.0 <2.4.0"
  permanent: Upgrade to 2.4.0 or later, whose chart grants it
  owns:
  - {apiVersion: sparkoperator.k8s.io/v1alpha1, kind: SparkConnect, resource: sparkconnects, namespace: "${watched}", children: [pods, configmaps, services], ungranted: true}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: spark-operator-webhook
summary: Validates Spark applications and completes their pods.
upstream:
  repository: kubeflow/spark-operator
  versions: ">=2.2.0 <2.6.0"
  checked: ["2.3.0", "2.5.2"]
match:
  images: [spark-operator/controller, kubeflow/spark-operator]
  args: [webhook]
  accounts: ["*spark-operator-webhook"]
settings:
  watched: {flags: [--namespaces], pattern: '^"?([^"]*)"?$', assumed: default}
  leaderElect: {flags: [--leader-election], default: "false"}
  lease: {flags: [--leader-election-lock-name], default: spark-operator-lock}
  leaseNamespace: {flags: [--leader-election-lock-namespace], default: spark-operator}
  secret: {flags: [--webhook-secret-name], assumed: "${account}-certs", default: spark-operator-webhook-certs}
  secretNamespace: {flags: [--webhook-secret-namespace], assumed: "${namespace}", default: spark-operator}
  mutating: {flags: [--mutating-webhook-name], assumed: "${account}", default: spark-operator-webhook}
  validating: {flags: [--validating-webhook-name], assumed: "${account}", default: spark-operator-webhook}
  certManager: {flags: [--enable-cert-manager], default: "false"}
  quotas: {flags: [--enable-resource-quota-enforcement], default: "false"}
operations:
- include: leader-election
  breaks: It never becomes the leader, so it does not put its CA into its webhook configurations.
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}, isNot: {certManager: "true"}}
- id: read-certificate
  breaks: It cannot read its serving certificate, so it does not start.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [get], namespace: "${secretNamespace}"}
- id: issue-certificate
  breaks: It cannot store its certificate or publish its CA, so Spark applications and their pods are refused.
  severity: error
  when: {isNot: {certManager: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${secretNamespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: ["${secret}"], verbs: [update], namespace: "${secretNamespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${mutating}"], verbs: [get, list, watch, update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${validating}"], verbs: [get, list, watch, update]}
- id: read-applications
  breaks: It cannot look up the application that a pod belongs to, so driver and executor pods are refused.
  severity: error
  rules:
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications], verbs: [get, list, watch], namespace: "${watched}"}
- id: enforce-quotas
  breaks: It cannot read ResourceQuotas, so new applications are refused.
  severity: error
  feature: webhook.resourceQuotaEnforcement.enable
  when: {is: {quotas: "true"}}
  rules:
  - {apiGroups: [""], resources: [resourcequotas], verbs: [list], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: spark-operator-driver
summary: Lets a Spark driver run its executors.
upstream:
  repository: kubeflow/spark-operator
match:
  accounts: ["*spark-operator-spark"]
operations:
- id: run-executors
  breaks: A driver cannot start or follow its executors, so the application fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
- id: clean-up
  breaks: A driver cannot remove its executors and what it made for them, and logs errors when it stops.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [pods, configmaps, services, persistentvolumeclaims], verbs: [deletecollection], namespace: "${namespace}"}
- id: claim-volumes
  breaks: Executors get no volumes of their own.
  severity: info
  feature: on-demand PersistentVolumeClaims
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, create, delete], namespace: "${namespace}"}
