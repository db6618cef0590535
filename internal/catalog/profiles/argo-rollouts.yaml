apiVersion: rbacdoctor/v1
kind: Profile
name: argo-rollouts
summary: Runs canary and blue-green updates for Rollouts, with their analyses and experiments.
upstream:
  repository: argoproj/argo-rollouts
  versions: ">=1.7.0 <1.10.0"
  checked: ["1.7.1", "1.8.3", "1.9.0"]
match:
  images: [argoproj/argo-rollouts]
  accounts: [argo-rollouts, "*-argo-rollouts"]
settings:
  namespaced: {flags: [--namespaced]}
  managed: {flags: [--namespace, -n], default: "${namespace}"}
  leaderElect: {flags: [--leader-elect]}
  controllers: {flags: [--controllers]}
  selfService: {flags: [--self-service-notification-enabled]}
  jobs: {env: ARGO_ROLLOUTS_ANALYSIS_JOB_NAMESPACE, pattern: "(.+)"}
  managedJobs: {flags: [--namespace, -n], env: ARGO_ROLLOUTS_ANALYSIS_JOB_NAMESPACE, pattern: "(.+)", default: "${namespace}"}
operations:
- include: leader-election
  with: {lease: argo-rollouts-controller-lock}
  when: {isNot: {leaderElect: "false"}}
- id: read-configuration
  breaks: It cannot look for its plugin configuration, so it exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [argo-rollouts-config], verbs: [get], namespace: "${namespace}"}
- id: watch-notification-settings
  breaks: It waits for its notification settings at start-up, even if there are none, so no Rollout progresses.
  severity: error
  when: {isNot: {controllers: analysis, selfService: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [argo-rollouts-notification-configmap], verbs: [list, watch], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [secrets], resourceNames: [argo-rollouts-notification-secret], verbs: [list, watch], namespace: "${namespace}"}
- id: watch-all-notification-settings
  breaks: It waits for every namespace's notification settings at start-up, so no Rollout progresses.
  severity: error
  when: {is: {selfService: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [argo-rollouts-notification-configmap], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [argo-rollouts-notification-secret], verbs: [list, watch]}
- id: watch-cluster-templates
  breaks: Its caches never fill, so none of its controllers starts.
  severity: error
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [clusteranalysistemplates], verbs: [get, list, watch]}
- id: watch-rollouts
  breaks: Its caches never fill, so no Rollout progresses.
  severity: error
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts, experiments], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
- id: watch-analyses
  breaks: Its caches never fill, so none of its controllers starts.
  severity: error
  when: {isNot: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [analysisruns, analysistemplates], verbs: [get, list, watch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch], namespace: "${jobs}"}
- id: roll-out
  breaks: It cannot create and scale ReplicaSets or record a Rollout's progress, so updates stall.
  severity: error
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts/status], verbs: [update, patch]}
  - {apiGroups: [apps], resources: [replicasets], verbs: [create, update, patch]}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Rollout, resource: rollouts, children: [apps/replicasets]}
- id: switch-services
  breaks: A Rollout that names Services cannot point them at the new version, so it stalls.
  severity: warning
  feature: blue-green and canary Services
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [patch]}
- id: run-analyses
  breaks: A Rollout stalls at an analysis or an experiment.
  severity: warning
  feature: analyses and experiments
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [analysisruns, experiments], verbs: [create, patch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [create], namespace: "${jobs}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Experiment, resource: experiments, children: [apps/replicasets, argoproj.io/analysisruns]}
  - {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, resource: analysisruns, children: [batch/jobs]}
- id: clean-up
  breaks: Old ReplicaSets, AnalysisRuns and Experiments stay behind.
  severity: warning
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [delete]}
  - {apiGroups: [argoproj.io], resources: [analysisruns, experiments], verbs: [delete]}
- id: optional-steps
  breaks: A Rollout that uses one of these features stalls or skips it.
  severity: info
  feature: workloadRef, restartAt, ephemeral metadata, Secrets in analyses, Services of experiments
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [update, patch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods], verbs: [list, update]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - {apiGroups: [""], resources: [services], verbs: [create, delete]}
- id: route-by-ingress
  breaks: A canary cannot shift traffic through an Ingress.
  severity: info
  feature: NGINX and ALB traffic routing
  when: {isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, update, patch]}
- include: events
  when: {isNot: {namespaced: "true"}}
# The same for --namespaced.
- id: namespaced-watch-rollouts
  breaks: Its caches never fill, so no Rollout progresses.
  severity: error
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts, experiments], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${managed}"}
- id: namespaced-watch-analyses
  breaks: Its caches never fill, so none of its controllers starts.
  severity: error
  when: {is: {namespaced: "true"}}
  rules:
  - {apiGroups: [argoproj.io], resources: [analysisruns, analysistemplates], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch], namespace: "${managedJobs}"}
- id: namespaced-roll-out
  breaks: It cannot create and scale ReplicaSets or record a Rollout's progress, so updates stall.
  severity: error
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts/status], verbs: [update, patch], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [replicasets], verbs: [create, update, patch], namespace: "${managed}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Rollout, resource: rollouts, namespace: "${managed}", children: [apps/replicasets]}
- id: namespaced-switch-services
  breaks: A Rollout that names Services cannot point them at the new version, so it stalls.
  severity: warning
  feature: blue-green and canary Services
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [patch], namespace: "${managed}"}
- id: namespaced-run-analyses
  breaks: A Rollout stalls at an analysis or an experiment.
  severity: warning
  feature: analyses and experiments
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [analysisruns, experiments], verbs: [create, patch], namespace: "${managed}"}
  - {apiGroups: [batch], resources: [jobs], verbs: [create], namespace: "${managedJobs}"}
  owns:
  - {apiVersion: argoproj.io/v1alpha1, kind: Experiment, resource: experiments, namespace: "${managed}", children: [apps/replicasets, argoproj.io/analysisruns]}
  - {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun, resource: analysisruns, namespace: "${managed}", children: [batch/jobs]}
- id: namespaced-clean-up
  breaks: Old ReplicaSets, AnalysisRuns and Experiments stay behind.
  severity: warning
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [delete], namespace: "${managed}"}
  - {apiGroups: [argoproj.io], resources: [analysisruns, experiments], verbs: [delete], namespace: "${managed}"}
- id: namespaced-optional-steps
  breaks: A Rollout that uses one of these features stalls or skips it.
  severity: info
  feature: workloadRef, restartAt, ephemeral metadata, Secrets in analyses, Services of experiments
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [update, patch], namespace: "${managed}"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods], verbs: [list, update], namespace: "${managed}"}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create], namespace: "${managed}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get], namespace: "${managed}"}
  - {apiGroups: [""], resources: [services], verbs: [create, delete], namespace: "${managed}"}
- id: namespaced-route-by-ingress
  breaks: A canary cannot shift traffic through an Ingress.
  severity: info
  feature: NGINX and ALB traffic routing
  when: {is: {namespaced: "true"}, isNot: {controllers: analysis}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, update, patch], namespace: "${managed}"}
- include: events
  id: namespaced-events
  with: {namespace: "${managed}"}
  when: {is: {namespaced: "true"}}
- id: route-by-istio
  breaks: A canary cannot shift traffic through Istio.
  severity: info
  feature: Istio traffic routing
  when: {served: [networking.istio.io], isNot: {namespaced: "true", controllers: analysis}}
  rules:
  - {apiGroups: [networking.istio.io], resources: [virtualservices, destinationrules], verbs: [get, list, watch, update]}
