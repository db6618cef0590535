apiVersion: rbacdoctor/v1
kind: Profile
name: chaos-mesh
summary: Chaos Mesh's controller manager, which injects and recovers faults.
upstream:
  repository: chaos-mesh/chaos-mesh
  versions: ">=2.6.0 <2.9.0"
  checked: ["2.6.3", "2.6.7", "2.7.0", "2.7.2", "2.8.3"]
match:
  images: [chaos-mesh/chaos-mesh, pingcap/chaos-mesh]
  accounts: [chaos-controller-manager]
settings:
  clusterScoped: {env: CLUSTER_SCOPED}
  target: {env: TARGET_NAMESPACE, pattern: "(.+)", default: ["${namespace}"]}
  securityMode: {env: SECURITY_MODE}
  leaderElect: {env: ENABLE_LEADER_ELECTION}
  filterNamespaces: {env: ENABLE_FILTER_NAMESPACE}
operations:
- include: leader-election
  with: {lease: chaos-mesh}
  when: {isNot: {leaderElect: "false"}}
- id: find-daemons
  breaks: It cannot find a node's chaos-daemon, so faults in the network, disks, clocks or load are not injected.
  severity: error
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [get, list, watch], namespace: "${namespace}", versions: "<2.7.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${namespace}", versions: ">=2.7.0"}
- id: authorize-users
  breaks: Its webhook cannot check a user's rights in the target namespaces, so it refuses new experiments.
  severity: error
  when: {isNot: {securityMode: "false"}}
  rules:
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
- id: select-by-node
  breaks: Experiments that select pods by node, or a volume by its claim, find no target.
  severity: warning
  feature: node selectors and BlockChaos
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [nodes, persistentvolumes, persistentvolumeclaims], verbs: [get, list, watch]}
- id: find-dns-server
  breaks: DNSChaos cannot find its DNS server.
  severity: warning
  feature: DNSChaos
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch]}
- id: filter-namespaces
  breaks: It cannot tell which namespaces allow faults, so experiments find no target.
  severity: error
  when: {is: {filterNamespaces: "true"}, isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
# TARGET_NAMESPACE is always set and counts only without CLUSTER_SCOPED, so each scope has its own operations.
# Upstream grants everything in chaos-mesh.org, which they sample.
- id: watch-experiments
  breaks: Its caches never fill, so it keeps restarting and no experiment runs.
  severity: error
  sample: true
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, podnetworkchaos, podiochaos, podhttpchaos, schedules, workflows, workflownodes, statuschecks], verbs: [get, list, watch]}
- id: run-experiments
  breaks: Experiments are not injected or recovered.
  severity: error
  sample: true
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos], verbs: [update]}
  - {apiGroups: [chaos-mesh.org], resources: [podnetworkchaos, podiochaos, podhttpchaos], verbs: [create, update]}
  - {apiGroups: [chaos-mesh.org], resources: [podnetworkchaos/status, podiochaos/status, podhttpchaos/status], verbs: [update]}
- id: select-pods
  breaks: It cannot find the pods that an experiment targets, so none runs.
  severity: error
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
- id: disrupt-pods
  breaks: The actions pod-kill and pod-failure fail.
  severity: warning
  feature: PodChaos
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch, delete]}
- id: run-workflows
  breaks: Schedules and Workflows start no experiment.
  severity: warning
  sample: true
  feature: Schedules and Workflows
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, workflows, workflownodes], verbs: [create, delete]}
  - {apiGroups: [chaos-mesh.org], resources: [schedules, workflows/status, workflownodes/status], verbs: [update]}
  owns:
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: Schedule, resource: schedules, children: [chaos-mesh.org/podchaos]}
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: Workflow, resource: workflows, children: [chaos-mesh.org/workflownodes]}
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: WorkflowNode, resource: workflownodes, children: [chaos-mesh.org/podchaos, pods]}
- id: run-tasks
  breaks: A Workflow's Task cannot start its pod or read its output.
  severity: info
  feature: Task nodes
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
- id: read-credentials
  breaks: Experiments on AWS, Azure or GCP cannot read their credentials.
  severity: info
  feature: cloud experiments
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
- include: events
  when: {isNot: {clusterScoped: "false"}}
- id: watch-experiments-in-namespace
  breaks: Its caches never fill, so it keeps restarting and no experiment runs.
  severity: error
  sample: true
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, podnetworkchaos, podiochaos, podhttpchaos, schedules, workflows, workflownodes, statuschecks], verbs: [get, list, watch], namespace: "${target}"}
- id: run-experiments-in-namespace
  breaks: Experiments are not injected or recovered.
  severity: error
  sample: true
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos], verbs: [update], namespace: "${target}"}
  - {apiGroups: [chaos-mesh.org], resources: [podnetworkchaos, podiochaos, podhttpchaos], verbs: [create, update], namespace: "${target}"}
  - {apiGroups: [chaos-mesh.org], resources: [podnetworkchaos/status, podiochaos/status, podhttpchaos/status], verbs: [update], namespace: "${target}"}
- id: select-pods-in-namespace
  breaks: It cannot find the pods that an experiment targets, so none runs.
  severity: error
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch], namespace: "${target}"}
- id: disrupt-pods-in-namespace
  breaks: The actions pod-kill and pod-failure fail.
  severity: warning
  feature: PodChaos
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [patch, delete], namespace: "${target}"}
- id: run-workflows-in-namespace
  breaks: Schedules and Workflows start no experiment.
  severity: warning
  sample: true
  feature: Schedules and Workflows
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, workflows, workflownodes], verbs: [create, delete], namespace: "${target}"}
  - {apiGroups: [chaos-mesh.org], resources: [schedules, workflows/status, workflownodes/status], verbs: [update], namespace: "${target}"}
  owns:
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: Schedule, resource: schedules, namespace: "${target}", children: [chaos-mesh.org/podchaos]}
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: Workflow, resource: workflows, namespace: "${target}", children: [chaos-mesh.org/workflownodes]}
  - {apiVersion: chaos-mesh.org/v1alpha1, kind: WorkflowNode, resource: workflownodes, namespace: "${target}", children: [chaos-mesh.org/podchaos, pods]}
- id: run-tasks-in-namespace
  breaks: A Workflow's Task cannot start its pod or read its output.
  severity: info
  feature: Task nodes
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [create], namespace: "${target}"}
  - {apiGroups: [""], resources: [pods/log], verbs: [get], namespace: "${target}"}
- id: read-credentials-in-namespace
  breaks: Experiments on AWS, Azure or GCP cannot read their credentials.
  severity: info
  feature: cloud experiments
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${target}"}
- include: events
  id: events-in-namespace
  with: {namespace: "${target}"}
  when: {is: {clusterScoped: "false"}}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: chaos-mesh-dashboard
summary: Chaos Mesh's web interface, which also archives experiments and their events.
upstream:
  repository: chaos-mesh/chaos-mesh
  versions: ">=2.6.0 <2.9.0"
  checked: ["2.6.3", "2.6.7", "2.7.0", "2.7.2", "2.8.3"]
match:
  images: [chaos-mesh/chaos-dashboard, pingcap/chaos-dashboard]
  accounts: [chaos-dashboard]
settings:
  clusterScoped: {env: CLUSTER_SCOPED}
  target: {env: TARGET_NAMESPACE, pattern: "(.+)", default: ["${namespace}"]}
  securityMode: {env: SECURITY_MODE}
operations:
# TARGET_NAMESPACE is always set and counts only without CLUSTER_SCOPED, so each scope has its own operations.
# Upstream grants everything in chaos-mesh.org, which they sample.
- id: archive-experiments
  breaks: Its caches never fill, so it records no experiment.
  severity: error
  sample: true
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, schedules, workflows], verbs: [get, list, watch]}
- id: archive-events
  breaks: Its cache never fills, so it records no experiment's events.
  severity: error
  when: {isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch]}
- id: act-for-users
  breaks: With security mode off it acts with its own rights, so users cannot pick pods or start, pause and delete experiments.
  severity: warning
  sample: true
  feature: dashboard.securityMode=false
  when: {is: {securityMode: "false"}, isNot: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, schedules, workflows], verbs: [create, patch, delete]}
- id: archive-experiments-in-namespace
  breaks: Its caches never fill, so it records no experiment.
  severity: error
  sample: true
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, schedules, workflows], verbs: [get, list, watch], namespace: "${target}"}
- id: archive-events-in-namespace
  breaks: Its cache never fills, so it records no experiment's events.
  severity: error
  when: {is: {clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, list, watch], namespace: "${target}"}
- id: act-for-users-in-namespace
  breaks: With security mode off it acts with its own rights, so users cannot pick pods or start, pause and delete experiments.
  severity: warning
  sample: true
  feature: dashboard.securityMode=false
  when: {is: {securityMode: "false", clusterScoped: "false"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${target}"}
  - {apiGroups: [chaos-mesh.org], resources: [podchaos, networkchaos, iochaos, stresschaos, timechaos, httpchaos, dnschaos, schedules, workflows], verbs: [create, patch, delete], namespace: "${target}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: chaos-mesh-dns-server
summary: Answers the DNS queries of the pods that a DNSChaos targets.
upstream:
  repository: chaos-mesh/chaos-mesh
match:
  images: [chaos-mesh/chaos-coredns]
  accounts: [chaos-dns-server]
operations:
- id: watch-services
  breaks: Its caches never fill, so pods under DNSChaos cannot resolve names in the cluster.
  severity: error
  rules:
  - {apiGroups: [""], resources: [services, endpoints, namespaces], verbs: [list, watch]}
- id: find-pods
  breaks: It cannot look up the pods that a DNSChaos targets, so the fault is not injected.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: chaos-mesh-daemon
summary: Injects faults on each node at the controller manager's request.
upstream:
  repository: chaos-mesh/chaos-mesh
needsNothing: true
match:
  images: [chaos-mesh/chaos-daemon, pingcap/chaos-daemon]
  accounts: [chaos-daemon]
