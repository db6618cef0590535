apiVersion: rbacdoctor/v1
kind: Profile
name: kueue
summary: Holds jobs in queues, and admits them when their quota allows.
upstream:
  repository: kubernetes-sigs/kueue
  versions: ">=0.8.0 <0.20.0"
  checked: ["0.8.1", "0.8.4", "0.9.0", "0.11.0", "0.11.1", "0.13.3", "0.13.10", "0.14.0", "0.14.8", "0.15.0", "0.15.8", "0.16.0", "0.17.8", "0.18.0", "0.19.2"]
match:
  images: [kueue/kueue]
  accounts: [kueue-controller-manager, "*-kueue-controller-manager"]
settings:
  gates: {flags: [--feature-gates]}
  # These names come from the configuration file and the release.
  lockName: {granted: {apiGroup: coordination.k8s.io, resource: leases, like: "*"}, default: [c1f6bfd2.kueue.x-k8s.io]}
  mutating: {granted: {apiGroup: admissionregistration.k8s.io, resource: mutatingwebhookconfigurations, like: "*"}, default: [kueue-mutating-webhook-configuration]}
  validating: {granted: {apiGroup: admissionregistration.k8s.io, resource: validatingwebhookconfigurations, like: "*"}, default: [kueue-validating-webhook-configuration]}
operations:
- include: leader-election
  with: {lease: "${lockName}"}
- include: events
  versions: "<0.18.0"
- include: events
  id: events-api
  versions: ">=0.18.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
- id: watch-queues
  breaks: Its caches never fill, so it keeps restarting and no job is admitted.
  severity: error
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [workloads, clusterqueues, localqueues, resourceflavors, admissionchecks, workloadpriorityclasses], verbs: [get, list, watch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [cohorts], verbs: [get, list, watch], versions: ">=0.9.0"}
  - {apiGroups: [""], resources: [namespaces, limitranges], verbs: [get, list, watch]}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get, list, watch]}
  - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, list, watch]}
- id: admit-workloads
  breaks: Queues never become active, or jobs get no Workload and stay suspended.
  severity: error
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [workloads], verbs: [create, update]}
  - {apiGroups: [kueue.x-k8s.io], resources: [workloads/status], verbs: [patch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [clusterqueues, resourceflavors], verbs: [update]}
  - {apiGroups: [kueue.x-k8s.io], resources: [clusterqueues/status, localqueues/status], verbs: [update]}
- id: queue-jobs
  breaks: It cannot watch, start or suspend Jobs, so queued Jobs never run.
  severity: error
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: batch/v1, kind: Job, resource: jobs, children: [kueue.x-k8s.io/workloads]}
- id: preempt-jobs
  breaks: A preempted Job is not reset, and a Workload that no longer matches its job is not replaced.
  severity: warning
  feature: preemption and changed jobs
  rules:
  - {apiGroups: [batch], resources: [jobs/status], verbs: [patch]}
  - {apiGroups: [kueue.x-k8s.io], resources: [workloads], verbs: [delete]}
- id: report-cohorts
  breaks: Cohorts show no status.
  severity: warning
  versions: ">=0.11.1"
  feature: Cohorts
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [cohorts/status], verbs: [update]}
- id: issue-certificate
  breaks: It cannot issue its webhooks' certificate, so it never becomes ready unless cert-manager does that.
  severity: warning
  feature: internalCertManagement
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, update], namespace: "${namespace}"}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], resourceNames: ["${mutating}"], verbs: [update]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: ["${validating}"], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch], versions: ">=0.15.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [clusterqueues.kueue.x-k8s.io, localqueues.kueue.x-k8s.io, workloads.kueue.x-k8s.io], verbs: [update], versions: ">=0.15.0"}
- include: authentication-config
  versions: ">=0.9.0"
  when: {isNot: {gates: "VisibilityOnDemand=false"}}
- include: delegated-authentication
  breaks: It cannot check who asks for pending workloads or metrics, so it turns them away.
  severity: warning
  versions: ">=0.9.0"
  feature: the visibility API and metrics
- id: visibility-flow-control
  breaks: The visibility API cannot load its priority and fairness rules, and logs errors.
  severity: warning
  versions: ">=0.9.0"
  feature: the visibility API
  when: {isNot: {gates: "VisibilityOnDemand=false"}}
  rules:
  - {apiGroups: [flowcontrol.apiserver.k8s.io], resources: [flowschemas, prioritylevelconfigurations], verbs: [list, watch]}
- id: watch-worker-clusters
  breaks: Its MultiKueue controllers cannot fill their caches, so it keeps restarting.
  severity: error
  versions: ">=0.9.0"
  when: {isNot: {gates: "MultiKueue=false"}}
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [multikueueclusters, multikueueconfigs], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], versions: "<0.15.0"}
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${namespace}", versions: ">=0.15.0"}
- id: admission-checks
  breaks: AdmissionChecks and MultiKueueClusters never become active.
  severity: info
  feature: AdmissionChecks and MultiKueue
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [admissionchecks], verbs: [update]}
  - {apiGroups: [kueue.x-k8s.io], resources: [admissionchecks/status, multikueueclusters/status], verbs: [update]}
- id: watch-topology
  breaks: Its topology controllers cannot fill their caches, so it keeps restarting.
  severity: error
  versions: ">=0.14.0"
  when: {isNot: {gates: "TopologyAwareScheduling=false"}}
  rules:
  - {apiGroups: [kueue.x-k8s.io], resources: [topologies], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [nodes, pods], verbs: [get, list, watch]}
- id: release-pods
  breaks: Queued pods keep their scheduling gate, and preempted ones keep running.
  severity: warning
  versions: ">=0.16.0"
  feature: the pod, deployment and statefulset integrations
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, patch, delete]}
  - {apiGroups: [""], resources: [pods/status], verbs: [patch]}
  - {apiGroups: [apps], resources: [deployments, replicasets, statefulsets], verbs: [get, list, watch]}
  owns:
  - {apiVersion: v1, kind: Pod, resource: pods, children: [kueue.x-k8s.io/workloads]}
- id: watch-devices
  breaks: With dynamic resource allocation on, its caches of devices never fill and it keeps restarting.
  severity: warning
  versions: ">=0.19.0"
  feature: feature gate KueueDRAIntegration
  when: {served: [resource.k8s.io/resourceslices], isNot: {gates: "KueueDRAIntegration=false"}}
  rules:
  - {apiGroups: [resource.k8s.io], resources: [deviceclasses, resourceslices, resourceclaimtemplates], verbs: [get, list, watch]}
- id: request-capacity
  breaks: It cannot watch or create ProvisioningRequests, so Workloads that wait for new nodes are never admitted.
  severity: warning
  feature: ProvisioningRequest checks
  when: {served: [autoscaling.x-k8s.io/provisioningrequests]}
  rules:
  - {apiGroups: [autoscaling.x-k8s.io], resources: [provisioningrequests], verbs: [get, list, watch, create, delete]}
  - {apiGroups: [kueue.x-k8s.io], resources: [provisioningrequestconfigs], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [podtemplates], verbs: [get, list, watch, create]}
  owns:
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: Workload, resource: workloads, children: [autoscaling.x-k8s.io/provisioningrequests]}
# The configuration file lists the integrations, and cannot be seen.
- id: queue-jobsets
  breaks: With that integration on, it cannot watch, admit or suspend JobSets.
  severity: warning
  feature: integrations.frameworks
  when: {served: [jobset.x-k8s.io/jobsets]}
  rules:
  - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, resource: jobsets, children: [kueue.x-k8s.io/workloads]}
- id: queue-mpi-jobs
  breaks: With that integration on, it cannot watch, admit or suspend MPIJobs.
  severity: warning
  feature: integrations.frameworks
  when: {served: [kubeflow.org/mpijobs]}
  rules:
  - {apiGroups: [kubeflow.org], resources: [mpijobs], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, resource: mpijobs, children: [kueue.x-k8s.io/workloads]}
- id: queue-ray-jobs
  breaks: With that integration on, it cannot watch, admit or suspend RayJobs or RayClusters.
  severity: warning
  feature: integrations.frameworks
  when: {served: [ray.io/rayjobs]}
  rules:
  - {apiGroups: [ray.io], resources: [rayjobs, rayclusters], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: ray.io/v1, kind: RayJob, resource: rayjobs, children: [kueue.x-k8s.io/workloads]}
  - {apiVersion: ray.io/v1, kind: RayCluster, resource: rayclusters, children: [kueue.x-k8s.io/workloads]}
- id: queue-ray-services
  breaks: With that integration on, it cannot watch, admit or suspend RayServices.
  severity: warning
  versions: ">=0.17.0"
  feature: integrations.frameworks
  when: {served: [ray.io/rayservices]}
  rules:
  - {apiGroups: [ray.io], resources: [rayservices], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: ray.io/v1, kind: RayService, resource: rayservices, children: [kueue.x-k8s.io/workloads]}
- id: queue-training-jobs
  breaks: With that integration on, it cannot watch, admit or suspend PyTorchJobs, TFJobs, PaddleJobs or XGBoostJobs.
  severity: warning
  feature: integrations.frameworks
  when: {served: [kubeflow.org/pytorchjobs]}
  rules:
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs, tfjobs, paddlejobs, xgboostjobs], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, resource: pytorchjobs, children: [kueue.x-k8s.io/workloads]}
  - {apiVersion: kubeflow.org/v1, kind: TFJob, resource: tfjobs, children: [kueue.x-k8s.io/workloads]}
  - {apiVersion: kubeflow.org/v1, kind: PaddleJob, resource: paddlejobs, children: [kueue.x-k8s.io/workloads]}
  - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, resource: xgboostjobs, children: [kueue.x-k8s.io/workloads]}
- id: queue-app-wrappers
  breaks: With that integration on, it cannot watch, admit or suspend AppWrappers.
  severity: warning
  versions: ">=0.11.0"
  feature: integrations.frameworks
  when: {served: [workload.codeflare.dev/appwrappers]}
  rules:
  - {apiGroups: [workload.codeflare.dev], resources: [appwrappers], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, resource: appwrappers, children: [kueue.x-k8s.io/workloads]}
- id: queue-train-jobs
  breaks: With that integration on, it cannot watch, admit or suspend TrainJobs.
  severity: warning
  versions: ">=0.14.0"
  feature: integrations.frameworks
  when: {served: [trainer.kubeflow.org/trainjobs]}
  rules:
  - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list, watch, patch]}
  owns:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, resource: trainjobs, children: [kueue.x-k8s.io/workloads]}
- id: queue-leader-worker-sets
  breaks: With that integration on, it cannot watch LeaderWorkerSets.
  severity: warning
  versions: ">=0.16.0"
  feature: integrations.frameworks
  when: {served: [leaderworkerset.x-k8s.io/leaderworkersets]}
  rules:
  - {apiGroups: [leaderworkerset.x-k8s.io], resources: [leaderworkersets], verbs: [get, list, watch]}
