apiVersion: rbacdoctor/v1
kind: Profile
name: datadog-operator
summary: Runs Datadog's node agents and cluster agent for each DatadogAgent.
upstream:
  repository: DataDog/datadog-operator
  versions: ">=1.8.0 <1.30.0"
  checked: ["1.8.0", "1.9.0", "1.17.0", "1.21.0", "1.22.0", "1.29.0"]
match:
  images: [datadoghq/operator, datadog/operator]
  accounts: [datadog-operator, "*-datadog-operator", datadog-agent-operator, datadog-operator-controller-manager]
settings:
  # DD_AGENT_WATCH_NAMESPACE and its like override this for one kind. They are not read here.
  watched: {env: WATCH_NAMESPACE, assumed: "${namespace}"}
  leaderElect: {flags: [--enable-leader-election], env: DD_LEADER_ELECTION_ENABLED}
  agents: {flags: [--datadogAgentEnabled], env: DD_AGENT_CONTROLLER_ENABLED}
  internals: {flags: [--datadogAgentInternalEnabled]}
  monitors: {flags: [--datadogMonitorEnabled], env: DD_MONITOR_CONTROLLER_ENABLED}
  slos: {flags: [--datadogSLOEnabled], env: DD_SLO_CONTROLLER_ENABLED}
  dashboards: {flags: [--datadogDashboardEnabled], env: DD_DASHBOARD_CONTROLLER_ENABLED}
  generic: {flags: [--datadogGenericResourceEnabled], env: DD_GENERIC_RESOURCE_CONTROLLER_ENABLED}
  profiles: {flags: [--datadogAgentProfileEnabled], env: DD_AGENT_PROFILE_CONTROLLER_ENABLED}
  drivers: {flags: [--datadogCSIDriverEnabled], env: DD_CSI_DRIVER_CONTROLLER_ENABLED}
  extendedDaemonSets: {flags: [--supportExtendedDaemonset]}
  cilium: {flags: [--supportCilium], env: DD_SUPPORT_CILIUM}
  secureMetrics: {flags: [--metrics-secure], env: DD_METRICS_SECURE}
operations:
- include: leader-election
  with: {lease: datadog-operator-lock}
  when: {isNot: {leaderElect: "false"}}

- id: watch-agents
  breaks: A cache never fills, so it hangs or keeps restarting and no DatadogAgent is reconciled.
  severity: error
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogagents], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets, serviceaccounts, services], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [get, list, watch]}
  # Each pass lists these to find leftovers, whether or not a feature makes any.
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch], versions: ">=1.9.0"}

- id: run-agents
  breaks: The agents of a DatadogAgent are not deployed or updated.
  severity: error
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogagents], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets, serviceaccounts, services], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [create, update], namespace: "${watched}"}
  owns:
  - {apiVersion: datadoghq.com/v2alpha1, kind: DatadogAgent, resource: datadogagents, namespace: "${watched}", children: [configmaps, secrets, services]}

- id: run-internals
  breaks: It deploys agents by way of a DatadogAgentInternal, so none is deployed or updated.
  severity: error
  versions: ">=1.22.0"
  when: {isNot: {agents: "false", internals: "false"}}
  permanent: Keep the chart value datadogAgentInternal.enabled on
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogagentinternals], verbs: [get, list, watch, create, update], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadogagentinternals/status], verbs: [update], namespace: "${watched}"}
  owns:
  - {apiVersion: datadoghq.com/v1alpha1, kind: DatadogAgentInternal, resource: datadogagentinternals, namespace: "${watched}", children: [apps/daemonsets, apps/deployments]}

- id: grant-agents
  breaks: It cannot create the roles that the agents run with, so they collect nothing from Kubernetes.
  severity: error
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [create, update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update], namespace: "${watched}"}
  createsRoles:
  # Named after each DatadogAgent. These are the rules that every one gets; its features add more.
  - kind: ClusterRole
    name: example-agent
    binds: true
    rules:
    - {apiGroups: [""], resources: [nodes/metrics, nodes/spec, nodes/stats, endpoints], verbs: [get]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
  - kind: ClusterRole
    name: example-cluster-agent
    binds: true
    rules:
    - {apiGroups: [""], resources: [services, events, endpoints, pods, nodes, componentstatuses, configmaps, namespaces], verbs: [get, list, watch]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
    - {apiGroups: [quota.openshift.io], resources: [clusterresourcequotas], verbs: [get, list]}

- id: report-status
  breaks: The status of a DatadogAgent stays empty or stale.
  severity: warning
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogagents/status], verbs: [update], namespace: "${watched}"}

- id: clean-up
  breaks: What a feature no longer needs stays behind, and a deleted DatadogAgent keeps its finalizer.
  severity: warning
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [""], resources: [configmaps, secrets, serviceaccounts, services], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [delete]}

- id: optional-objects
  breaks: A DatadogAgent that asks for network policies, disruption budgets or the external metrics server is not reconciled.
  severity: info
  feature: options of a DatadogAgent
  when: {isNot: {agents: "false"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [create, update, delete]}

- id: sync-monitors
  breaks: No DatadogMonitor is synced to Datadog, and without its watch the operator keeps restarting.
  severity: error
  when: {is: {monitors: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogmonitors], verbs: [get, list, watch, update], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadogmonitors/status], verbs: [update], namespace: "${watched}"}

- id: sync-slos
  breaks: No DatadogSLO is synced to Datadog, and without its watch the operator keeps restarting.
  severity: error
  when: {is: {slos: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogslos], verbs: [get, list, watch, update], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadogslos/status], verbs: [update], namespace: "${watched}"}

- id: sync-dashboards
  breaks: No DatadogDashboard is synced to Datadog, and without its watch the operator keeps restarting.
  severity: error
  when: {is: {dashboards: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogdashboards], verbs: [get, list, watch, update], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadogdashboards/status], verbs: [update], namespace: "${watched}"}

- id: sync-generic-resources
  breaks: No DatadogGenericResource is synced to Datadog, and without its watch the operator keeps restarting.
  severity: error
  when: {is: {generic: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadoggenericresources], verbs: [get, list, watch, update], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadoggenericresources/status], verbs: [update], namespace: "${watched}"}

- id: apply-profiles
  breaks: It cannot read DatadogAgentProfiles or label the nodes that they select, so agents are not updated.
  severity: error
  when: {is: {profiles: "true"}, isNot: {agents: "false"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogagentprofiles], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch, patch]}

- id: watch-csi-drivers
  breaks: The cache of its CSI driver controller never fills, so the operator keeps restarting.
  severity: error
  when: {is: {drivers: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogcsidrivers], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [list, watch]}

- id: run-csi-driver
  breaks: Datadog's CSI driver is not installed or removed.
  severity: info
  feature: DatadogCSIDriver
  when: {is: {drivers: "true"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [datadogcsidrivers], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [datadoghq.com], resources: [datadogcsidrivers/status], verbs: [patch], namespace: "${watched}"}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], verbs: [create]}
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], resourceNames: [k8s.csi.datadoghq.com], verbs: [update, delete]}
  owns:
  - {apiVersion: datadoghq.com/v1alpha1, kind: DatadogCSIDriver, resource: datadogcsidrivers, namespace: "${watched}", children: [apps/daemonsets]}

- id: extended-daemon-sets
  breaks: It cannot watch or write the ExtendedDaemonSet of the node agents, so they are not deployed.
  severity: error
  when: {is: {extendedDaemonSets: "true"}, isNot: {agents: "false"}}
  rules:
  - {apiGroups: [datadoghq.com], resources: [extendeddaemonsets], verbs: [get, list, watch, create, update], namespace: "${watched}"}

- id: watch-cilium-policies
  breaks: Its cache of Cilium policies never fills, so the operator keeps restarting.
  severity: error
  when: {is: {cilium: "true"}, isNot: {agents: "false"}}
  rules:
  - {apiGroups: [cilium.io], resources: [ciliumnetworkpolicies], verbs: [get, list, watch], namespace: "${watched}"}

- include: delegated-authentication
  breaks: It cannot check who asks for its metrics, so every scrape fails.
  severity: warning
  when: {is: {secureMetrics: "true"}}

- include: events
  with: {namespace: "${watched}"}
