apiVersion: rbacdoctor/v1
kind: Profile
name: fleet-controller
summary: Turns Bundles into deployments for each cluster, and registers those clusters and their agents.
upstream:
  repository: rancher/fleet
  versions: ">=0.10.0 <0.17.0"
  checked: ["0.10.2", "0.11.14", "0.12.0", "0.12.14", "0.12.15", "0.13.1", "0.13.10", "0.13.11", "0.14.0", "0.14.1", "0.14.5", "0.14.6", "0.15.0", "0.15.1", "0.15.2", "0.16.1"]
match:
  images: [rancher/fleet]
  args: [fleetcontroller]
  notArgs: [gitjob, helmops]
  accounts: ["*fleet*/fleet-controller"]
operations:
# Each container and shard has a Lease of its own.
- include: leader-election
- id: watch-bundles
  breaks: Its caches never fill, so nothing is deployed and no cluster registers.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundles, bundledeployments, bundlenamespacemappings, clusters, clustergroups, clusterregistrations, clusterregistrationtokens, gitrepos], verbs: [get, list, watch]}
  - {apiGroups: [fleet.cattle.io], resources: [schedules], verbs: [get, list, watch], versions: ">=0.14.0"}
  - {apiGroups: [fleet.cattle.io], resources: [contents], verbs: [get, list, watch], versions: ">=0.14.1"}
  - {apiGroups: [fleet.cattle.io], resources: [policies], verbs: [get, list, watch], versions: ">=0.12.15 <0.13.0 || >=0.13.11 <0.14.0 || >=0.14.6 <0.15.0 || >=0.15.2"}
  - {apiGroups: [""], resources: [namespaces, serviceaccounts, secrets, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], versions: ">=0.12.0"}
- id: deploy-bundles
  breaks: It cannot hand a Bundle to its clusters or record how far it got.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundles, clusters], verbs: [update]}
  - {apiGroups: [fleet.cattle.io], resources: [bundledeployments], verbs: [create, update]}
  - {apiGroups: [fleet.cattle.io], resources: [contents], verbs: [get, create]}
  - {apiGroups: [fleet.cattle.io], resources: [clusters/status, clustergroups/status], verbs: [update]}
  - {apiGroups: [fleet.cattle.io], resources: [bundles/status], verbs: [update], versions: "<0.11.0"}
  - {apiGroups: [fleet.cattle.io], resources: [bundles/status], verbs: [patch], versions: ">=0.11.0"}
  - {apiGroups: [fleet.cattle.io], resources: [bundledeployments/status], verbs: [update], versions: "<0.13.0"}
  - {apiGroups: [fleet.cattle.io], resources: [bundledeployments/status], verbs: [patch], versions: ">=0.13.0"}
  - {apiGroups: [""], resources: [secrets], verbs: [create, update]}
# It sets no Pod Security label or project on these namespaces, so Rancher's webhook asks for nothing more.
- id: set-up
  breaks: It cannot create its namespaces and the roles that agents share, so its agent management exits at start-up.
  severity: error
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [create, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [create, patch]}
  createsRoles:
  - kind: ClusterRole
    name: fleet-bundle-deployment
    rules:
    - {apiGroups: [fleet.cattle.io], resources: [bundledeployments], verbs: [get, list, watch]}
    - {apiGroups: [fleet.cattle.io], resources: [bundledeployments/status], verbs: [update, patch]}
    - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - kind: ClusterRole
    name: fleet-content
    rules:
    - {apiGroups: [fleet.cattle.io], resources: [contents], verbs: [get]}
- id: register-clusters
  breaks: It cannot give an agent its account, rights and Bundle, so a new cluster never checks in.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundles, clusters, clusterregistrationtokens], verbs: [create, patch]}
  - {apiGroups: [fleet.cattle.io], resources: [clusterregistrations/status, clusterregistrationtokens/status], verbs: [update]}
  - {apiGroups: [""], resources: [serviceaccounts, secrets], verbs: [create, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterrolebindings], verbs: [create, patch]}
  bindsRoles:
  - {kind: ClusterRole, name: fleet-bundle-deployment}
  - {kind: ClusterRole, name: fleet-content}
- id: clean-up
  breaks: Removed Bundles stay deployed, and the namespaces, accounts and roles of removed clusters stay behind.
  severity: warning
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundledeployments, contents, clusterregistrations, clusterregistrationtokens], verbs: [delete]}
  - {apiGroups: [""], resources: [namespaces, serviceaccounts, secrets], verbs: [delete]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterrolebindings], verbs: [delete]}
- include: events
  versions: "<0.15.1"
- id: new-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: info
  versions: ">=0.15.1"
  permanent: The chart grants only core events, so add this rule beside it
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
- id: own-bundle-secrets
  breaks: Where owner references are enforced, a BundleDeployment gets no Secret with its values or credentials.
  severity: info
  feature: Helm values and OCI storage
  owns:
  - {apiVersion: fleet.cattle.io/v1alpha1, kind: BundleDeployment, resource: bundledeployments, children: [secrets]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: fleet-gitjob
summary: Polls Git repositories, and runs a Job that turns each new commit into Bundles.
upstream:
  repository: rancher/fleet
  versions: ">=0.10.0 <0.17.0"
  checked: ["0.10.2", "0.11.14", "0.12.0", "0.12.14", "0.12.15", "0.13.1", "0.13.10", "0.13.11", "0.14.5", "0.14.6", "0.15.0", "0.15.1", "0.15.2", "0.16.1"]
match:
  images: [rancher/fleet]
  args: [gitjob]
  notArgs: [cleanup]
  accounts: ["*fleet*/gitjob"]
settings:
  leaderElect: {flags: [--leader-elect]}
operations:
- include: leader-election
  when: {isNot: {leaderElect: "false"}}
- id: watch-repositories
  breaks: A cache never fills, so no new commit is picked up.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [gitrepos, gitreporestrictions, bundles, bundledeployments], verbs: [get, list, watch]}
  - {apiGroups: [fleet.cattle.io], resources: [policies], verbs: [get, list, watch], versions: ">=0.12.15 <0.13.0 || >=0.13.11 <0.14.0 || >=0.14.6 <0.15.0 || >=0.15.2"}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], versions: ">=0.12.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch], versions: ">=0.12.0"}
- id: run-jobs
  breaks: It cannot start the Job for a commit or record its result, so no change in Git is deployed.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [gitrepos, gitrepos/status], verbs: [update]}
  - {apiGroups: [fleet.cattle.io], resources: [gitrepos/status], verbs: [patch], versions: ">=0.13.0"}
  - {apiGroups: [batch], resources: [jobs], verbs: [create, delete]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, update]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [create]}
  owns:
  - {apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, resource: gitrepos, children: [batch/jobs, configmaps, serviceaccounts, rbac.authorization.k8s.io/roles, rbac.authorization.k8s.io/rolebindings], ungranted: true}
# It may not create Bundles itself, so escalate and bind are the check.
- id: grant-jobs
  breaks: It cannot give a GitRepo's Job its rights, so no Bundle is made from that repository.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create]}
  createsRoles:
  - kind: Role
    name: git-example
    binds: true
    rules:
    - {apiGroups: [fleet.cattle.io], resources: [bundles], verbs: [get, list, create, update, delete]}
    - {apiGroups: [fleet.cattle.io], resources: [gitrepos], verbs: [get]}
- id: update-job-rights
  breaks: It cannot bring the Role of an existing GitRepo up to date, so that repository stalls after an upgrade that changes it.
  severity: warning
  versions: ">=0.12.0"
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [update]}
- id: copy-certificates
  breaks: A GitRepo that needs a CA bundle gets no Job.
  severity: warning
  feature: CA bundles
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [create, update]}
- id: clean-up
  breaks: A deleted GitRepo keeps its finalizer, and its Bundles stay deployed.
  severity: warning
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundles], verbs: [delete]}
- include: events
  versions: "<0.15.1"
- id: new-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: warning
  versions: ">=0.15.1"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: fleet-helmops
summary: Makes a Bundle from the chart that each HelmOp names.
upstream:
  repository: rancher/fleet
  versions: ">=0.13.0 <0.17.0"
  checked: ["0.13.1", "0.13.10", "0.13.11", "0.14.5", "0.14.6", "0.15.1", "0.15.2", "0.16.1"]
match:
  images: [rancher/fleet]
  args: [helmops]
  accounts: ["*fleet*/helmops"]
settings:
  leaderElect: {flags: [--leader-elect]}
operations:
- include: leader-election
  when: {isNot: {leaderElect: "false"}}
- id: watch-helm-ops
  breaks: A cache never fills, so no HelmOp is deployed.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [helmops, bundles, bundledeployments], verbs: [get, list, watch]}
  - {apiGroups: [fleet.cattle.io], resources: [policies], verbs: [get, list, watch], versions: ">=0.12.15 <0.13.0 || >=0.13.11 <0.14.0 || >=0.14.6 <0.15.0 || >=0.15.2"}
- id: write-bundles
  breaks: It cannot make a HelmOp's Bundle or record the result.
  severity: error
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [helmops], verbs: [update]}
  - {apiGroups: [fleet.cattle.io], resources: [helmops/status], verbs: [patch]}
  - {apiGroups: [fleet.cattle.io], resources: [bundles], verbs: [create, update]}
- id: read-credentials
  breaks: A HelmOp that needs credentials or a CA bundle stalls.
  severity: warning
  feature: private chart repositories
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
- id: follow-versions
  breaks: A HelmOp does not move to a newer chart, and the Bundle of a deleted one stays deployed.
  severity: warning
  rules:
  - {apiGroups: [fleet.cattle.io], resources: [bundles], verbs: [patch, delete]}
- include: events
  versions: "<0.15.1"
- id: new-events
  breaks: It keeps working, but its events are lost and kubectl describe shows none.
  severity: info
  versions: ">=0.15.1"
  permanent: The chart grants only core events, so add this rule beside it
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: fleet-controller-bootstrap
summary: Lends its token to Fleet's controller, which installs the local cluster's agent with it.
upstream:
  repository: rancher/fleet
match:
  accounts: [fleet-controller-bootstrap]
operations:
- id: install-agent
  breaks: The local cluster's agent is not installed or upgraded, so Fleet deploys nothing to this cluster.
  severity: error
  sample: true
  permanent: Set the chart value bootstrap.enabled, which binds it to a ClusterRole with every right
  rules:
  - {apiGroups: [""], resources: [namespaces, serviceaccounts, secrets, configmaps], verbs: [list, create, patch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list, create, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [list, create, patch]}
  # The agent's ClusterRole has every right.
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [escalate, bind]}
