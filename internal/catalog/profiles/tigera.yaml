apiVersion: rbacdoctor/v1
kind: Profile
name: tigera-operator
summary: Installs and upgrades Calico in the namespace calico-system.
upstream:
  repository: tigera/operator
  versions: ">=1.28.0 <1.43.0"
  checked: ["1.28.0", "1.28.1", "1.28.3", "1.30.11", "1.32.3", "1.32.12", "1.34.0", "1.34.8", "1.34.10", "1.34.13", "1.36.0", "1.36.16", "1.38.0", "1.38.1",
    "1.38.6", "1.38.7", "1.38.9", "1.38.11", "1.38.13", "1.40.0", "1.40.15", "1.42.0", "1.42.3"]
match:
  images: [tigera/operator, rancher/mirrored-calico-operator]
  # The uninstall Job shares the image and the account, but not the flags.
  notArgs: [-pre-delete, --pre-delete]
  accounts: [tigera-operator]
settings:
  leaderElection: {flags: [-enable-leader-election, --enable-leader-election], default: ["true"]}
  manageCRDs: {flags: [-manage-crds, --manage-crds], assumed: ["true"], default: ["false"]}
  ownAccount: {env: OPERATOR_SERVICEACCOUNT}
# calico-system is fixed in the program, wherever the operator itself runs.
operations:
- include: leader-election
  with: {lease: operator-lock}
  when: {isNot: {leaderElection: "false"}}

- id: hold-configmap-lock
  breaks: It never becomes the leader, so its controllers do not start.
  severity: error
  versions: "<1.28.2"
  when: {isNot: {leaderElection: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [operator-lock], verbs: [update], namespace: "${namespace}"}

- id: watch-configuration
  breaks: A cache that its controllers wait for never fills, so it exits or stalls without installing Calico.
  severity: error
  rules:
  - {apiGroups: [operator.tigera.io], resources: [installations, apiservers, imagesets, tigerastatuses], verbs: [get, list, watch]}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes, whiskers, gatewayapis, managementclusterconnections], verbs: [get, list, watch], versions: ">=1.38.0"}
  - {apiGroups: [operator.tigera.io], resources: [istios], verbs: [get, list, watch], versions: ">=1.41.0"}
  - {apiGroups: [crd.projectcalico.org], resources: [felixconfigurations, bgpconfigurations, kubecontrollersconfigurations, ippools], verbs: [get, list, watch]}
  - {apiGroups: [crd.projectcalico.org], resources: [clusterinformations], verbs: [get, list, watch], versions: ">=1.38.0"}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch], versions: "<1.32.0"}
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [list, watch], versions: ">=1.33.0"}

- id: watch-cluster
  breaks: It reads what it manages through cluster-wide caches, so Calico's install or upgrade stalls at the first that cannot fill.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces, nodes, pods, services, serviceaccounts, configmaps, secrets], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings, roles, rolebindings], verbs: [get, list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch]}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [get, list, watch]}

- id: report-status
  breaks: It cannot save the Installation's defaults or report progress, so the install stalls.
  severity: error
  rules:
  - {apiGroups: [operator.tigera.io], resources: [installations], verbs: [patch]}
  - {apiGroups: [operator.tigera.io], resources: [installations/status, tigerastatuses/status], verbs: [update]}
  - {apiGroups: [operator.tigera.io], resources: [tigerastatuses], verbs: [create]}

- id: install-crds
  breaks: It cannot install or upgrade Calico's CRDs, so it exits at start-up or stops before it deploys Calico.
  severity: error
  feature: manageCRDs
  when: {is: {manageCRDs: "true"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch, create]}
  # One name for each group of CRDs that upstream lists by name.
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [installations.operator.tigera.io, ippools.crd.projectcalico.org], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [adminnetworkpolicies.policy.networking.k8s.io], verbs: [update], versions: ">=1.36.0 <1.41.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [clusternetworkpolicies.policy.networking.k8s.io], verbs: [update], versions: ">=1.41.0"}

- id: write-namespace
  breaks: It cannot create calico-system or label it for privileged pods, so Calico is not installed.
  severity: error
  permanentOn:
    rancher: The chart has no value for extra rules, so keep the fix as a ClusterRole and binding of your own
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [create]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: [calico-system], verbs: [update]}
  writesNamespace:
    name: calico-system
    verb: update
    creates: true
    labels:
      name: calico-system
      pod-security.kubernetes.io/enforce: privileged
      pod-security.kubernetes.io/enforce-version: latest

# It holds little of what it grants to Calico, so escalate and bind are the check.
- id: grant-components
  breaks: It cannot create and bind the roles of Calico's components, so the install fails.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [create, update, escalate, bind]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [create, update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [create, update, escalate, bind], namespace: calico-system}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create, update], namespace: calico-system}

# These releases send the delete on every pass, whether or not the role exists.
- id: clear-migration-roles
  breaks: Each pass ends at a refused delete of a leftover role, so the install never completes.
  severity: error
  versions: "<1.40.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [delete]}

# This binding is how it gets to write Secrets in calico-system, so no rule asks for that.
- id: grant-itself-secrets
  breaks: It cannot give itself the right to write Secrets in calico-system, so the install fails.
  severity: error
  versions: ">=1.37.0"
  bindsRoles:
  - {kind: ClusterRole, name: tigera-operator-secrets, namespace: calico-system}

- id: keep-certificates
  breaks: It cannot store its CA and the certificates of Calico's components, so the install fails.
  severity: error
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: calico-system, versions: "<1.37.0"}

- id: deploy-calico
  breaks: It cannot create or change calico-node, Typha and the other components, so pods get no network.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [create, update], namespace: calico-system}
  - {apiGroups: [""], resources: [services, serviceaccounts, configmaps], verbs: [create, update], namespace: calico-system}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, update], namespace: calico-system}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [create, update]}
  owns:
  - apiVersion: operator.tigera.io/v1
    kind: Installation
    resource: installations
    clusterScoped: true
    namespace: calico-system
    children: [apps/deployments, apps/daemonsets, services, serviceaccounts, configmaps]

- id: write-pod-security-policies
  breaks: It cannot create the PodSecurityPolicies of Calico's components, so the install fails.
  severity: error
  versions: "<1.34.10"
  when: {served: [policy/podsecuritypolicies], notServed: [config.openshift.io]}
  rules:
  - {apiGroups: [policy], resources: [podsecuritypolicies], verbs: [get, list, watch, create, update]}

- id: remove-components
  breaks: Components that are turned off or outdated stay behind, and it reports Degraded when it tries to remove one.
  severity: warning
  feature: clean-up
  rules:
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [delete], namespace: calico-system}
  - {apiGroups: [""], resources: [services, serviceaccounts, configmaps], verbs: [delete], namespace: calico-system}
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [namespaces], resourceNames: [tigera-system], verbs: [delete]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: [calico-apiserver], verbs: [delete], versions: ">=1.39.0"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [delete], namespace: calico-system}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [delete], namespace: calico-system, versions: ">=1.39.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [delete], namespace: calico-system}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [delete], versions: ">=1.40.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [delete], versions: ">=1.36.0"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [delete]}
  - {apiGroups: [operator.tigera.io], resources: [tigerastatuses], verbs: [delete]}

- id: run-node-pods
  breaks: The calico-node pods do not start, so nodes stay NotReady and pods get no network.
  severity: error
  runsPods:
  - name: calico-node
    namespace: calico-system
    controller: DaemonSet
    selfAdmitted: true
    spec:
      serviceAccountName: calico-node
      hostNetwork: true
      containers: [{name: calico-node, securityContext: {privileged: true, allowPrivilegeEscalation: true, runAsUser: 0}}]
      volumes: [{name: var-run-calico, hostPath: {path: /var/run/calico}}]

- id: configure-felix
  breaks: It cannot write Felix's default settings, so it stops before it deploys Calico.
  severity: error
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [felixconfigurations], verbs: [create, patch]}

- id: create-ip-pool
  breaks: It cannot create the first IP pool, so on a new install pods get no addresses.
  severity: error
  versions: ">=1.34.0"
  rules:
  - {apiGroups: [crd.projectcalico.org], resources: [ippools], verbs: [create]}

- id: change-ip-pools
  breaks: Later changes to the Installation's IP pools do not reach Calico.
  severity: warning
  versions: ">=1.34.0"
  feature: installation.calicoNetwork.ipPools
  rules:
  - {apiGroups: [projectcalico.org], resources: [ippools], verbs: [get, list, watch, create, update, delete]}

- id: learn-own-account
  breaks: It assumes that its account is named tigera-operator, and under another name cannot write Secrets in calico-system.
  severity: info
  versions: ">=1.38.7 <1.39.0 || >=1.40.0"
  feature: an account with another name
  when: {isNot: {ownAccount: "?*"}}
  rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}

- id: register-api-server
  breaks: It cannot finish setting up Calico's API server, which stays Degraded and may not serve projectcalico.org/v3.
  severity: warning
  feature: apiServer.enabled
  rules:
  - {apiGroups: [operator.tigera.io], resources: [apiservers/status], verbs: [update]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [create, update]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch], versions: ">=1.32.0"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create, update], namespace: kube-system}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, list, watch], versions: ">=1.40.0"}
  bindsRoles:
  - {kind: ClusterRole, name: "system:auth-delegator"}
  - {kind: Role, name: extension-apiserver-authentication-reader, namespace: kube-system}

- id: deploy-api-server
  breaks: It cannot deploy Calico's API server, so kubectl cannot reach the projectcalico.org/v3 resources.
  severity: warning
  versions: ">=1.39.0"
  feature: apiServer.enabled
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update], namespace: calico-system}
  owns:
  - {apiVersion: operator.tigera.io/v1, kind: APIServer, resource: apiservers, clusterScoped: true, namespace: calico-system, children: [apps/deployments, services]}

- id: deploy-api-server-apart
  breaks: It cannot deploy Calico's API server in calico-apiserver, so kubectl cannot reach the projectcalico.org/v3 resources.
  severity: warning
  versions: "<1.39.0"
  feature: apiServer.enabled
  rules:
  - {apiGroups: [""], resources: [namespaces], resourceNames: [calico-apiserver], verbs: [update]}
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update], namespace: calico-apiserver}
  - {apiGroups: [""], resources: [services, serviceaccounts], verbs: [create, update], namespace: calico-apiserver}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update], namespace: calico-apiserver, versions: "<1.37.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create, update], namespace: calico-apiserver, versions: ">=1.37.0"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update], namespace: calico-apiserver}
  owns:
  - {apiVersion: operator.tigera.io/v1, kind: APIServer, resource: apiservers, clusterScoped: true, namespace: calico-apiserver, children: [apps/deployments, services]}

- id: deploy-flow-logs
  breaks: It cannot set up Goldmane and Whisker, so there are no flow logs to browse.
  severity: warning
  versions: ">=1.38.0"
  feature: goldmane.enabled and whisker.enabled
  rules:
  - {apiGroups: [operator.tigera.io], resources: [whiskers], verbs: [patch]}
  owns:
  - {apiVersion: operator.tigera.io/v1, kind: Goldmane, resource: goldmanes, clusterScoped: true, namespace: calico-system, children: [apps/deployments, services]}
  - {apiVersion: operator.tigera.io/v1, kind: Whisker, resource: whiskers, clusterScoped: true, namespace: calico-system, children: [apps/deployments, services]}

# Calico's API server also authorizes each policy against its tier, through the tier.* names.
- id: protect-components
  breaks: It cannot write the tier and network policies that keep Calico's own components reachable, so its status never settles.
  severity: warning
  versions: ">=1.42.0"
  feature: apiServer.enabled
  rules:
  - {apiGroups: [projectcalico.org], resources: [tiers], verbs: [get, list, watch, create]}
  - {apiGroups: [projectcalico.org], resources: [tiers], resourceNames: [calico-system], verbs: [update, delete]}
  - {apiGroups: [projectcalico.org], resources: [networkpolicies, globalnetworkpolicies], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [projectcalico.org], resources: [tier.networkpolicies, tier.globalnetworkpolicies], verbs: [get, list, watch]}
  - {apiGroups: [projectcalico.org], resources: [tier.networkpolicies, tier.globalnetworkpolicies], resourceNames: ["calico-system.*"], verbs: [update, delete]}

- id: uninstall
  breaks: The chart's pre-delete Job cannot remove Calico, so helm uninstall fails.
  severity: warning
  feature: helm uninstall
  rules:
  - {apiGroups: [operator.tigera.io], resources: [installations, apiservers], verbs: [delete], versions: ">=1.32.0"}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes, whiskers], verbs: [delete], versions: ">=1.38.1"}

- id: read-openshift-network
  breaks: It cannot read or update OpenShift's network configuration, so Calico is not installed.
  severity: error
  when: {served: [config.openshift.io]}
  permanent: Set the chart value installation.kubernetesProvider=OpenShift
  rules:
  - {apiGroups: [config.openshift.io], resources: [networks, infrastructures], verbs: [get, list, watch]}
  - {apiGroups: [config.openshift.io], resources: [networks], verbs: [patch]}

- id: migrate-from-manifests
  breaks: It cannot take over, node by node, a Calico that was installed in kube-system from manifests.
  severity: info
  feature: migration from a manifest install
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [patch, delete], namespace: kube-system}
  - {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [patch], namespace: calico-system}

- id: follow-certificate-requests
  breaks: Its status does not show that components wait for their certificates to be approved.
  severity: info
  versions: "<1.33.0"
  feature: installation.certificateManagement
  rules:
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [list, watch]}

- id: deploy-windows
  breaks: It cannot read Calico's IPAM settings, so it does not deploy Calico on Windows nodes.
  severity: info
  versions: ">=1.32.0"
  feature: installation.calicoNetwork.windowsDataplane
  rules:
  - {apiGroups: [projectcalico.org], resources: [ipamconfigurations], verbs: [get, list, watch]}

- id: set-cluster-routing
  breaks: It cannot record the routing mode in the BGPConfiguration, so the Installation is not applied.
  severity: info
  versions: ">=1.42.0"
  feature: installation.calicoNetwork.clusterRoutingMode
  rules:
  - {apiGroups: [crd.projectcalico.org, projectcalico.org], resources: [bgpconfigurations], verbs: [create, patch]}

- id: bootstrap-ebpf
  breaks: It cannot find the API server's addresses, which the eBPF data plane needs in place of kube-proxy.
  severity: info
  versions: ">=1.40.0"
  feature: installation.calicoNetwork.bpfNetworkBootstrap
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}

# Upstream limits create to these names too, which no create request can match.
- id: critical-pod-quota
  breaks: It cannot maintain the quota that lets Calico's critical pods run on GKE.
  severity: info
  feature: installation.kubernetesProvider=GKE
  rules:
  - {apiGroups: [""], resources: [resourcequotas], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [resourcequotas], resourceNames: [calico-critical-pods], verbs: [update, delete], namespace: calico-system}

- id: use-v3-crds
  breaks: It cannot read or configure Calico, or register its webhooks, when Calico's v3 API is served from CRDs.
  severity: info
  versions: ">=1.42.0"
  feature: projectcalico.org/v3 as CRDs
  rules:
  - {apiGroups: [projectcalico.org], resources: [felixconfigurations, bgpconfigurations, kubecontrollersconfigurations], verbs: [get, list, watch]}
  - {apiGroups: [projectcalico.org], resources: [felixconfigurations], verbs: [create, patch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [delete]}

- id: default-v3-resources
  breaks: It cannot install the admission policies that fill in defaults when Calico's v3 API is served from CRDs.
  severity: info
  versions: ">=1.42.0"
  feature: projectcalico.org/v3 as CRDs
  when: {is: {manageCRDs: "true"}, served: [admissionregistration.k8s.io/mutatingadmissionpolicies]}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [get, list, watch, create, update, delete]}

- id: protect-built-in-tiers
  breaks: It cannot install the admission policy that guards the built-in tiers when Calico's v3 API is served from CRDs.
  severity: info
  feature: projectcalico.org/v3 as CRDs
  versions: ">=1.42.3"
  when: {is: {manageCRDs: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies, validatingadmissionpolicybindings], verbs: [get, list, watch, create, update, delete]}

- id: follow-datastore-migration
  breaks: It does not notice a migration of Calico's data to the v3 CRDs.
  severity: info
  versions: ">=1.42.0"
  feature: DatastoreMigration
  rules:
  - {apiGroups: [migration.projectcalico.org], resources: [datastoremigrations], verbs: [get, list, watch]}

- id: deploy-gateway
  breaks: It cannot install Envoy Gateway and its GatewayClass for a GatewayAPI resource.
  severity: info
  versions: ">=1.38.0"
  feature: GatewayAPI
  when: {served: [gateway.envoyproxy.io]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [gateway.envoyproxy.io], resources: [envoyproxies], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch, create]}
  - {apiGroups: [batch], resources: [jobs], resourceNames: [tigera-gateway-api-gateway-helm-certgen], verbs: [update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get, list, watch], versions: ">=1.38.11 <1.39.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [create], versions: ">=1.38.11 <1.39.0 || >=1.40.0"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: [envoy-gateway-topology-injector.tigera-gateway], verbs: [update], versions: ">=1.38.11 <1.39.0 || >=1.40.0"}
  - {apiGroups: [operator.tigera.io], resources: [gatewayapis], verbs: [patch]}
  - {apiGroups: [operator.tigera.io], resources: [gatewayapis/finalizers], verbs: [update]}

- id: deploy-istio
  breaks: It cannot install Istio's control plane for an Istio resource.
  severity: info
  versions: ">=1.41.0"
  feature: Istio
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch, create]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], resourceNames: [istiod], verbs: [update], namespace: calico-system}
  - {apiGroups: [operator.tigera.io], resources: [istios], verbs: [patch]}
  - {apiGroups: [operator.tigera.io], resources: [istios/status, istios/finalizers], verbs: [update]}

- id: connect-management-cluster
  breaks: It cannot set up the tunnel to a management cluster.
  severity: info
  versions: ">=1.38.0"
  feature: ManagementClusterConnection
  rules:
  - {apiGroups: [operator.tigera.io], resources: [managementclusterconnections], verbs: [patch]}
  - {apiGroups: [operator.tigera.io], resources: [managementclusterconnections/status, managementclusterconnections/finalizers], verbs: [update]}
  - {apiGroups: [projectcalico.org], resources: [clusterinformations], verbs: [get, list, watch], versions: ">=1.39.0"}

- id: spare-rights
  breaks: Probably nothing; upstream grants these rights, but no default feature evidently uses them.
  severity: info
  feature: none known
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create, update, delete], namespace: calico-system}
  - {apiGroups: [""], resources: [podtemplates, endpoints], verbs: [get, list, watch, create, update, delete], namespace: calico-system}
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, update, patch, delete], namespace: calico-system}
  - {apiGroups: [apps], resources: [deployments/finalizers], resourceNames: [tigera-operator], verbs: [update], namespace: "${namespace}"}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, delete], namespace: "${namespace}"}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [clusternetworkpolicies.policy.networking.k8s.io], verbs: [delete], versions: ">=1.42.0"}
  - {apiGroups: [crd.projectcalico.org, projectcalico.org], resources: [ippools], verbs: [patch], versions: ">=1.34.0"}
  - {apiGroups: [projectcalico.org], resources: [networksets], verbs: [get, list, watch, create, update, patch, delete], versions: ">=1.42.0"}
  - {apiGroups: [projectcalico.org], resources: [networkpolicies, globalnetworkpolicies], verbs: [patch], versions: ">=1.42.0"}
  - {apiGroups: [operator.tigera.io], resources: [installations, apiservers, imagesets, tigerastatuses], verbs: [update]}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes, whiskers, gatewayapis, managementclusterconnections], verbs: [update], versions: ">=1.38.0"}
  - {apiGroups: [operator.tigera.io], resources: [istios], verbs: [update], versions: ">=1.41.0"}
  - {apiGroups: [operator.tigera.io], resources: [apiservers, imagesets, tigerastatuses], verbs: [patch]}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes], verbs: [patch], versions: ">=1.38.0"}
  - {apiGroups: [operator.tigera.io], resources: [installations/status, apiservers/status, tigerastatuses/status], verbs: [get, patch]}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes/status, whiskers/status, managementclusterconnections/status], verbs: [get, patch], versions: ">=1.38.0"}
  - {apiGroups: [operator.tigera.io], resources: [istios/status], verbs: [get, patch], versions: ">=1.41.0"}
  - {apiGroups: [operator.tigera.io], resources: [tigerastatuses/finalizers], verbs: [update]}
  - {apiGroups: [operator.tigera.io], resources: [goldmanes/status, whiskers/status], verbs: [update], versions: ">=1.38.0"}

- id: spare-kubevirt-rights
  breaks: Probably nothing; upstream lets it read KubeVirt migrations, but only Calico's components evidently do.
  severity: info
  versions: ">=1.42.0"
  feature: none known
  when: {served: [kubevirt.io]}
  rules:
  - {apiGroups: [kubevirt.io], resources: [virtualmachineinstancemigrations], verbs: [get, list, watch]}
