apiVersion: rbacdoctor/v1
kind: Profile
name: kiali-operator
summary: Installs Kiali, the console for Istio, for each Kiali resource.
upstream:
  repository: kiali/kiali-operator
  versions: ">=1.88.0 <2.30.0"
  checked: ["1.88.0", "1.89.0", "2.0.0", "2.7.0", "2.8.0", "2.13.0", "2.16.0", "2.17.0", "2.25.0", "2.26.0", "2.27.0", "2.28.0", "2.29.0"]
match:
  images: [kiali/kiali-operator]
  accounts: [kiali-operator, "*-kiali-operator"]
settings:
  watched: {env: WATCH_NAMESPACE}
  # Upstream names a lease, but does not turn the election on.
  leaderElect: {flags: [--leader-elect, --enable-leader-election], default: "false"}
  lease: {flags: [--leader-election-id]}
  leaseNamespace: {flags: [--leader-election-namespace], default: "${namespace}"}
  watches: {env: WATCHES_FILE}
  allNamespaces: {env: ALLOW_ALL_ACCESSIBLE_NAMESPACES, assumed: "true", default: "false"}
operations:
- include: leader-election
  with: {lease: "${lease}", namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}

- id: watch-kialis
  breaks: A cache never fills, so it keeps restarting and no Kiali is installed.
  severity: error
  rules:
  - {apiGroups: [kiali.io], resources: [kialis], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${watched}", versions: ">=2.8.0"}

- id: watch-namespaces
  breaks: Its cache of namespaces never fills, so it keeps restarting.
  severity: error
  when: {is: {watches: "*-ns.yaml"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}

- id: install-kiali
  breaks: Its playbook fails, so Kiali is not installed or updated.
  severity: error
  rules:
  - {apiGroups: [kiali.io], resources: [kialis], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [kiali.io], resources: [kialis/status], verbs: [update, patch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
  - {apiGroups: [""], resources: [configmaps, serviceaccounts, services], verbs: [get, create, patch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, create, patch], namespace: "${watched}"}
  # It looks for each of these even when none is wanted.
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get], namespace: "${watched}", versions: ">=2.17.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get], namespace: "${watched}", versions: ">=2.26.0"}

- id: create-signing-key
  breaks: It cannot store the key that signs logins, so a Kiali that names none is not installed.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [kiali-signing-key], verbs: [get, patch], namespace: "${watched}"}

- id: protect-kiali
  breaks: It cannot create Kiali's NetworkPolicy, so its playbook fails.
  severity: warning
  versions: ">=2.17.0"
  feature: deployment.network_policy.enabled
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, patch], namespace: "${watched}"}

- id: grant-kiali
  breaks: It cannot create the role that Kiali reads the mesh with, so Kiali is not installed.
  severity: error
  createsRoles:
  # A ClusterRole with the same rules, for a Kiali with cluster-wide access.
  - kind: Role
    name: kiali-viewer
    namespace: "${watched}"
    binds: true
    rules:
    - {apiGroups: [""], resources: [configmaps, namespaces, pods, pods/log, replicationcontrollers, services], verbs: [get, list, watch]}
    - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], versions: "<2.28.0"}
    - {apiGroups: [""], resources: [pods/portforward], verbs: [create]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [list], versions: ">=2.0.0"}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, watch], versions: ">=2.0.0 <2.28.0"}
    - {apiGroups: [apps], resources: [daemonsets, deployments, replicasets, statefulsets], verbs: [get, list, watch]}
    - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, list, watch]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses, gateways, grpcroutes, httproutes, referencegrants, tcproutes, tlsroutes], verbs: [get, list, watch]}
    - {apiGroups: [networking.istio.io, security.istio.io, extensions.istio.io, telemetry.istio.io], resources: ["*"], verbs: [get, list, watch]}

- id: cluster-wide-access
  breaks: A Kiali with cluster-wide access, which is the default, is not installed or removed.
  severity: warning
  feature: deployment.cluster_wide_access
  when: {is: {allNamespaces: "true"}}
  permanent: Set the chart value clusterRoleCreator, or turn off allowAllAccessibleNamespaces and cluster-wide access
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, create, patch, delete]}

- id: access-by-namespace
  breaks: A Kiali that is limited to some namespaces is not installed or removed.
  severity: info
  feature: deployment.cluster_wide_access=false
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, create, patch, delete], namespace: "${watched}"}

- id: clean-up
  breaks: An upgrade cannot remove the old Deployment, and a deleted Kiali leaves its objects behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [configmaps, serviceaccounts, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [kiali-signing-key], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [delete], namespace: "${watched}"}

- id: find-ingress
  breaks: It looks for Kiali's Ingress even when none is wanted, so its playbook fails.
  severity: warning
  when: {notServed: [route.openshift.io]}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get], namespace: "${watched}"}

- id: optional-objects
  breaks: A Kiali that asks for an Ingress, an autoscaler or a disruption budget is not installed.
  severity: info
  feature: options of a Kiali
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, patch, delete], namespace: "${watched}", versions: ">=2.26.0"}

- id: join-openshift
  breaks: Kiali gets no Route, OpenShift login or link in the console.
  severity: warning
  feature: OpenShift
  when: {served: [route.openshift.io, oauth.openshift.io]}
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, create, patch, delete], namespace: "${watched}"}
  - {apiGroups: [oauth.openshift.io], resources: [oauthclients], verbs: [get, create, patch, delete]}
  - {apiGroups: [console.openshift.io], resources: [consolelinks], verbs: [get, list, create, patch, delete]}
