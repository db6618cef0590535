apiVersion: rbacdoctor/v1
kind: Profile
name: flink-kubernetes-operator
summary: Deploys and upgrades Flink clusters and jobs.
upstream:
  repository: apache/flink-kubernetes-operator
  versions: ">=1.8.0 <1.16.0"
  checked: ["1.8.0", "1.9.0", "1.10.0", "1.12.0", "1.13.0", "1.14.0", "1.15.0"]
match:
  images: [apache/flink-kubernetes-operator]
  accounts: [flink-operator, flink-kubernetes-operator]
settings:
  # The chart value watchNamespaces goes into a configuration file, and shows in the roles.
  watched: {granted: {apiGroup: flink.apache.org, resource: flinkdeployments, namespaces: true}}
operations:
- include: leader-election
  severity: info
  feature: kubernetes.operator.leader-election.enabled
- id: watch-deployments
  breaks: An informer fails, so it exits at start-up and Flink jobs go unmanaged.
  severity: error
  rules:
  - {apiGroups: [flink.apache.org], resources: [flinkdeployments, flinksessionjobs], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [flink.apache.org], resources: [flinkbluegreendeployments], verbs: [get, list, watch], namespace: "${watched}", versions: ">=1.14.0"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-snapshots
  breaks: The informer for FlinkStateSnapshots fails, so it exits at start-up.
  severity: error
  feature: kubernetes.operator.snapshot.resource.enabled
  versions: ">=1.10.0"
  when: {served: [flink.apache.org/flinkstatesnapshots]}
  rules:
  - {apiGroups: [flink.apache.org], resources: [flinkstatesnapshots], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-ingresses
  breaks: Unless Ingress management is turned off, an informer fails and it exits at start-up.
  severity: warning
  feature: kubernetes.operator.ingress.manage
  versions: ">=1.13.0"
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}"}
- id: deploy-clusters
  breaks: It cannot add its finalizer, record its progress or create a JobManager, so no job starts.
  severity: error
  rules:
  - {apiGroups: [flink.apache.org], resources: [flinkdeployments, flinksessionjobs], verbs: [update], namespace: "${watched}", versions: "<1.13.0"}
  - {apiGroups: [flink.apache.org], resources: [flinkdeployments, flinksessionjobs], verbs: [patch], namespace: "${watched}", versions: ">=1.13.0"}
  - {apiGroups: [flink.apache.org], resources: [flinkdeployments/status, flinksessionjobs/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [services, configmaps], verbs: [get, create], namespace: "${watched}"}
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${watched}"}
  owns:
  - {apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, resource: flinkdeployments, namespace: "${watched}", children: [apps/deployments]}
  - {apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: "${watched}", children: [services, configmaps]}
- id: upgrade-clusters
  breaks: It cannot stop a cluster or handle its high-availability data, so upgrades and deletions hang.
  severity: warning
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [delete], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [list, update, delete], namespace: "${watched}"}
- id: events
  breaks: Its events are lost, so kubectl describe does not show why a job failed or restarted.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [events], verbs: [get, create, update], namespace: "${watched}"}
- id: take-snapshots
  breaks: Savepoints and checkpoints are not taken or cleaned up through FlinkStateSnapshots.
  severity: warning
  feature: kubernetes.operator.snapshot.resource.enabled
  versions: ">=1.10.0"
  when: {served: [flink.apache.org/flinkstatesnapshots]}
  rules:
  - {apiGroups: [flink.apache.org], resources: [flinkstatesnapshots], verbs: [create, delete], namespace: "${watched}"}
  - {apiGroups: [flink.apache.org], resources: [flinkstatesnapshots/status], verbs: [patch], namespace: "${watched}"}
- id: blue-green
  breaks: A FlinkBlueGreenDeployment cannot create, switch or retire its two deployments.
  severity: warning
  feature: FlinkBlueGreenDeployment
  versions: ">=1.14.0"
  rules:
  - {apiGroups: [flink.apache.org], resources: [flinkdeployments], verbs: [create, update, delete], namespace: "${watched}"}
  - {apiGroups: [flink.apache.org], resources: [flinkbluegreendeployments/status], verbs: [patch], namespace: "${watched}"}
- id: expose-ui
  breaks: A deployment that asks for an Ingress gets none.
  severity: info
  feature: spec.ingress
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, create, update], namespace: "${watched}"}
- id: scale-standalone
  breaks: It cannot change the number of TaskManagers in place.
  severity: info
  feature: standalone mode
  rules:
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [get, update], namespace: "${watched}"}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: flink-jobs
summary: Lets a Flink JobManager start TaskManagers and keep its high-availability data.
upstream:
  repository: apache/flink-kubernetes-operator
match:
  accounts: [flink]
operations:
# A standalone cluster runs under the same name with no rights, so this is not an error.
- id: run-task-managers
  breaks: A JobManager in native mode cannot start TaskManagers, so its jobs never run.
  severity: warning
  feature: native mode
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create, delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get], namespace: "${namespace}"}
- id: high-availability
  breaks: JobManagers cannot elect a leader or record checkpoints.
  severity: info
  feature: Kubernetes high availability
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
