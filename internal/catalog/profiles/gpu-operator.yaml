apiVersion: rbacdoctor/v1
kind: Profile
name: gpu-operator
summary: Deploys NVIDIA's driver, container toolkit, device plugin and monitoring on GPU nodes.
upstream:
  repository: NVIDIA/gpu-operator
  versions: ">=24.6.0 <26.8.0"
  checked: ["24.6.1", "24.9.2", "25.3.0", "25.3.2", "25.10.0", "25.10.1", "26.3.3", "26.7.0"]
match:
  images: [nvidia/gpu-operator]
  # The validator and the CRD hook run the same image under other accounts.
  args: [gpu-operator]
  accounts: [gpu-operator]
settings:
  leaderElect: {flags: [--leader-elect], assumed: "true", default: "false"}
  leaseNamespace: {flags: [--leader-elect-namespace], pattern: "(.+)", default: "${namespace}"}
operations:
- include: leader-election
  with: {lease: 53822513.nvidia.com, namespace: "${leaseNamespace}"}
  when: {is: {leaderElect: "true"}}
- id: watch-policies
  breaks: A cache never fills, so it hangs or keeps restarting and GPU nodes are not set up.
  severity: error
  rules:
  - {apiGroups: [nvidia.com], resources: [clusterpolicies, nvidiadrivers], verbs: [get, list, watch]}
  - {apiGroups: [nvidia.com], resources: [gpuclusters], verbs: [get, list, watch], versions: ">=26.7.0"}
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
  # Its caches span its own namespace and one named openshift, on every distribution.
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [services], verbs: [get, list, watch], namespace: "${namespace}"}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get, list, watch]}
- id: label-nodes
  breaks: GPU nodes never get the labels that its DaemonSets select, so nothing is deployed on them.
  severity: error
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [update], versions: "<25.10.1"}
  - {apiGroups: [""], resources: [nodes], verbs: [patch], versions: ">=25.10.1"}
- id: deploy-components
  breaks: It cannot create or update its components, so the ClusterPolicy stays notReady and new nodes offer no GPUs.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps, services], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [create], namespace: "${namespace}"}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [create, update]}
  owns:
  - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, resource: clusterpolicies, clusterScoped: true, namespace: "${namespace}", children: [apps/daemonsets, configmaps, services, serviceaccounts]}
- id: grant-components
  breaks: It cannot create the roles of the validator and the device plugin, so neither is deployed.
  severity: error
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, update], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [create, update]}
  createsRoles:
  # The rule for SCCs is in its Roles on every distribution.
  - kind: Role
    name: nvidia-operator-validator
    namespace: "${namespace}"
    binds: true
    rules:
    - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [privileged], verbs: [use]}
    - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create, update, patch, delete]}
    - {apiGroups: [apps], resources: [daemonsets], verbs: [get, list, watch]}
  - kind: ClusterRole
    name: nvidia-operator-validator
    binds: true
    rules:
    - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
    - {apiGroups: [nvidia.com], resources: [clusterpolicies/finalizers, nvidiadrivers/finalizers], verbs: [get, list, watch, create, update, patch, delete]}
- id: run-node-pods
  breaks: Its privileged pods are refused, so GPU nodes are never validated and offer no GPUs.
  severity: error
  runsPods:
  - name: nvidia-operator-validator
    namespace: "${namespace}"
    controller: DaemonSet
    selfAdmitted: true
    spec:
      serviceAccountName: nvidia-operator-validator
      containers: [{name: nvidia-operator-validator, securityContext: {privileged: true}}]
      volumes: [{name: run-nvidia-validations, hostPath: {path: /run/nvidia/validations}}]
- id: grant-driver
  breaks: It cannot create the driver's ClusterRole, so neither the driver nor the components after it are deployed.
  severity: warning
  feature: driver.enabled
  createsRoles:
  - kind: ClusterRole
    name: nvidia-driver
    binds: true
    rules:
    - {apiGroups: [config.openshift.io], resources: [clusterversions], verbs: [get, list]}
    - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update, patch]}
    - {apiGroups: [""], resources: [pods], verbs: [get, list]}
    - {apiGroups: [""], resources: [pods], verbs: [watch], versions: ">=25.3.0"}
    - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
    - {apiGroups: [""], resources: [pods, pods/eviction], verbs: [get, list, create, update, patch, delete], versions: "<25.3.0"}
    - {apiGroups: [apps], resources: [daemonsets], verbs: [get]}
    - {apiGroups: [resource.k8s.io], resources: [resourceclaims], verbs: [get, list], versions: ">=26.7.0"}
- id: grant-feature-discovery
  breaks: It cannot create the Role of GPU feature discovery, so nodes get no labels that describe their GPUs.
  severity: warning
  feature: gfd.enabled
  versions: ">=25.10.0"
  createsRoles:
  - kind: Role
    name: nvidia-gpu-feature-discovery
    namespace: "${namespace}"
    binds: true
    rules:
    - {apiGroups: [nfd.k8s-sigs.io], resources: [nodefeatures], verbs: [get, list, watch, create, update]}
- id: remove-disabled
  breaks: Each pass stops at the first disabled component, whose objects it tries to delete, so the ClusterPolicy stays notReady.
  severity: warning
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [""], resources: [configmaps, services, serviceaccounts], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [delete]}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [delete]}
- id: report-status
  breaks: The ClusterPolicy does not show whether its components are ready.
  severity: warning
  rules:
  - {apiGroups: [nvidia.com], resources: [clusterpolicies/status], verbs: [update]}
- id: upgrade-driver
  breaks: A new driver version is not rolled out, because it cannot drain nodes and restart their driver pods.
  severity: warning
  feature: driver.upgradePolicy.autoUpgrade
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [""], resources: [pods], verbs: [delete], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [controllerrevisions], verbs: [list], namespace: "${namespace}"}
- id: service-monitors
  breaks: It cannot keep its ServiceMonitors, and the components after the failed step are not deployed.
  severity: warning
  when: {served: [monitoring.coreos.com/servicemonitors]}
  rules:
  - {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: [get, list, watch, create, update, delete], namespace: "${namespace}"}
- id: openshift
  breaks: It cannot read OpenShift's version and proxy or create its components' SCCs, so they are not deployed.
  severity: error
  when: {served: [config.openshift.io]}
  rules:
  - {apiGroups: [config.openshift.io], resources: [clusterversions], resourceNames: [version], verbs: [get]}
  - {apiGroups: [config.openshift.io], resources: [proxies], resourceNames: [cluster], verbs: [get]}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], verbs: [get, list, watch, create, update]}
- id: openshift-monitoring
  breaks: It cannot opt its namespace into cluster monitoring, and unless the label is already there it deploys nothing.
  severity: warning
  when: {served: [config.openshift.io], is: {namespace: nvidia-gpu-operator}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [patch]}
- id: label-namespace
  breaks: It cannot label its namespace for privileged pods, and stops before it deploys anything.
  severity: info
  feature: psa.enabled
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces], resourceNames: ["${namespace}"], verbs: [patch]}
  writesNamespace:
    name: "${namespace}"
    verb: patch
    labels: {pod-security.kubernetes.io/enforce: privileged, pod-security.kubernetes.io/audit: privileged, pod-security.kubernetes.io/warn: privileged}
- id: driver-resources
  breaks: An NVIDIADriver gets no DaemonSet, or does not show its state.
  severity: info
  feature: driver.nvidiaDriverCRD.enabled
  rules:
  - {apiGroups: [nvidia.com], resources: [nvidiadrivers/status], verbs: [update]}
  owns:
  - {apiVersion: nvidia.com/v1alpha1, kind: NVIDIADriver, resource: nvidiadrivers, clusterScoped: true, namespace: "${namespace}", children: [apps/daemonsets]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: gpu-operator-upgrade-crd
summary: Applies the GPU Operator's CRDs before a Helm upgrade.
upstream:
  repository: NVIDIA/gpu-operator
  versions: ">=24.9.0 <26.8.0"
  checked: ["24.9.2", "25.3.2", "25.10.1", "26.3.0", "26.7.0"]
transient: true
match:
  accounts: [gpu-operator-upgrade-crd-hook-sa]
  versionFrom: [nvidia/gpu-operator]
operations:
- id: update-crds
  breaks: The CRDs keep their old schema, and the upgrade may stop at this hook.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [patch], versions: "<26.3.0"}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [update], versions: ">=26.3.0"}
- id: create-crds
  breaks: An upgrade that brings a new CRD stops at this hook.
  severity: warning
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create]}
