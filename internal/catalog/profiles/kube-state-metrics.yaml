apiVersion: rbacdoctor/v1
kind: Profile
name: kube-state-metrics
summary: Turns the state of the cluster's objects into Prometheus metrics.
upstream:
  repository: kubernetes/kube-state-metrics
  versions: ">=2.5.0 <2.21.0"
  checked: ["2.5.0", "2.6.0", "2.7.0", "2.8.0", "2.8.2", "2.9.0", "2.15.0", "2.16.0", "2.17.0", "2.18.0", "2.19.1", "2.20.0"]
match:
  images: [kube-state-metrics, kube-state-metrics/kube-state-metrics]
  accounts: [kube-state-metrics, "*-kube-state-metrics"]
settings:
  watched: {flags: [--namespaces]}
  resources:
    flags: [--resources]
    default: [
      pods, nodes, namespaces, services, configmaps, secrets, persistentvolumes, persistentvolumeclaims,
      limitranges, resourcequotas, replicationcontrollers, deployments, replicasets, statefulsets, daemonsets, jobs,
      cronjobs, horizontalpodautoscalers, poddisruptionbudgets, certificatesigningrequests, leases, ingresses,
      networkpolicies, storageclasses, volumeattachments, mutatingwebhookconfigurations,
      validatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings]
  chosen: {flags: [--resources]}
  customOnly: {flags: [--custom-resource-state-only]}
  custom: {flags: [--custom-resource-state-config-file, --custom-resource-state-config]}
  authFilter: {flags: [--auth-filter]}
  shardPod: {flags: [--pod]}
  shardSet: {granted: {apiGroup: apps, resource: statefulsets, like: "*"}}
operations:
# One operation for each kind, since --resources turns each on or off, and the Helm chart grants only those that are on.
- id: pods
  breaks: It exports no Pod metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: pods}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch], namespace: "${watched}"}
- id: nodes
  breaks: It exports no Node metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: nodes}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- id: namespaces
  breaks: It exports no Namespace metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: namespaces}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
- id: services
  breaks: It exports no Service metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: services}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [services], verbs: [list, watch], namespace: "${watched}"}
- id: configmaps
  breaks: It exports no ConfigMap metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: configmaps}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [list, watch], namespace: "${watched}"}
- id: secrets
  breaks: It exports no Secret metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: secrets}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch], namespace: "${watched}"}
- id: persistentvolumes
  breaks: It exports no PersistentVolume metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: persistentvolumes}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch]}
- id: persistentvolumeclaims
  breaks: It exports no PersistentVolumeClaim metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: persistentvolumeclaims}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch], namespace: "${watched}"}
- id: limitranges
  breaks: It exports no LimitRange metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: limitranges}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [limitranges], verbs: [list, watch], namespace: "${watched}"}
- id: resourcequotas
  breaks: It exports no ResourceQuota metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: resourcequotas}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [resourcequotas], verbs: [list, watch], namespace: "${watched}"}
- id: replicationcontrollers
  breaks: It exports no ReplicationController metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: replicationcontrollers}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [replicationcontrollers], verbs: [list, watch], namespace: "${watched}"}
- id: deployments
  breaks: It exports no Deployment metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: deployments}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [list, watch], namespace: "${watched}"}
- id: replicasets
  breaks: It exports no ReplicaSet metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: replicasets}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [apps], resources: [replicasets], verbs: [list, watch], namespace: "${watched}"}
- id: statefulsets
  breaks: It exports no StatefulSet metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: statefulsets}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [apps], resources: [statefulsets], verbs: [list, watch], namespace: "${watched}"}
- id: daemonsets
  breaks: It exports no DaemonSet metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: daemonsets}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [apps], resources: [daemonsets], verbs: [list, watch], namespace: "${watched}"}
- id: jobs
  breaks: It exports no Job metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: jobs}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [batch], resources: [jobs], verbs: [list, watch], namespace: "${watched}"}
- id: cronjobs
  breaks: It exports no CronJob metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: cronjobs}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [batch], resources: [cronjobs], verbs: [list, watch], namespace: "${watched}"}
- id: horizontalpodautoscalers
  breaks: It exports no HorizontalPodAutoscaler metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: horizontalpodautoscalers}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch], namespace: "${watched}"}
- id: poddisruptionbudgets
  breaks: It exports no PodDisruptionBudget metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: poddisruptionbudgets}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch], namespace: "${watched}"}
- id: certificatesigningrequests
  breaks: It exports no CertificateSigningRequest metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: certificatesigningrequests}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [list, watch]}
- id: leases
  breaks: It exports no Lease metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: leases}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch], namespace: "${watched}"}
- id: ingresses
  breaks: It exports no Ingress metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: ingresses}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch], namespace: "${watched}"}
- id: networkpolicies
  breaks: It exports no NetworkPolicy metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: networkpolicies}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list, watch], namespace: "${watched}"}
- id: storageclasses
  breaks: It exports no StorageClass metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: storageclasses}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
- id: volumeattachments
  breaks: It exports no VolumeAttachment metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: volumeattachments}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch]}
- id: mutatingwebhookconfigurations
  breaks: It exports no MutatingWebhookConfiguration metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: mutatingwebhookconfigurations}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [list, watch]}
- id: validatingwebhookconfigurations
  breaks: It exports no ValidatingWebhookConfiguration metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: validatingwebhookconfigurations}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [list, watch]}
- id: validatingadmissionpolicies
  breaks: It exports no ValidatingAdmissionPolicy metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.20.0"
  when: {is: {resources: validatingadmissionpolicies}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicies], verbs: [list, watch]}
- id: validatingadmissionpolicybindings
  breaks: It exports no ValidatingAdmissionPolicyBinding metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.20.0"
  when: {is: {resources: validatingadmissionpolicybindings}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicybindings], verbs: [list, watch]}
# Kinds that are on by default only in some releases or clusters.
- id: default-endpoints
  breaks: It exports no Endpoints metrics, so alerts on them stay silent.
  severity: error
  versions: "<2.18.0"
  when: {isNot: {chosen: "?*", customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}"}
- id: default-endpointslices
  breaks: It exports no EndpointSlice metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.18.0"
  when: {isNot: {chosen: "?*", customOnly: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: default-mutating-policies
  breaks: It exports no metrics of MutatingAdmissionPolicies or their bindings, so alerts on them stay silent.
  severity: error
  versions: ">=2.20.0"
  when: {served: [admissionregistration.k8s.io/mutatingadmissionpolicies], isNot: {chosen: "?*", customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies, mutatingadmissionpolicybindings], verbs: [list, watch]}
# The operations on kinds from here on apply only when --resources names the kind.
- id: mutatingadmissionpolicies
  breaks: It exports no MutatingAdmissionPolicy metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.20.0"
  when: {is: {resources: mutatingadmissionpolicies}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicies], verbs: [list, watch]}
- id: mutatingadmissionpolicybindings
  breaks: It exports no MutatingAdmissionPolicyBinding metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.20.0"
  when: {is: {resources: mutatingadmissionpolicybindings}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingadmissionpolicybindings], verbs: [list, watch]}
- id: endpoints
  breaks: It exports no Endpoints metrics, so alerts on them stay silent.
  severity: error
  when: {is: {resources: endpoints}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], namespace: "${watched}"}
- id: endpointslices
  breaks: It exports no EndpointSlice metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.8.0"
  when: {is: {resources: endpointslices}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], namespace: "${watched}"}
- id: serviceaccounts
  breaks: It exports no ServiceAccount metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.6.0"
  when: {is: {resources: serviceaccounts}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [list, watch], namespace: "${watched}"}
- id: ingressclasses
  breaks: It exports no IngressClass metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.7.0"
  when: {is: {resources: ingressclasses}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
- id: roles
  breaks: It exports no Role metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.6.0"
  when: {is: {resources: roles}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [list, watch], namespace: "${watched}"}
- id: rolebindings
  breaks: It exports no RoleBinding metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.6.0"
  when: {is: {resources: rolebindings}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [list, watch], namespace: "${watched}"}
- id: clusterroles
  breaks: It exports no ClusterRole metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.6.0"
  when: {is: {resources: clusterroles}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [list, watch]}
- id: clusterrolebindings
  breaks: It exports no ClusterRoleBinding metrics, so alerts on them stay silent.
  severity: error
  versions: ">=2.6.0"
  when: {is: {resources: clusterrolebindings}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [list, watch]}
- id: verticalpodautoscalers
  breaks: It exports no VerticalPodAutoscaler metrics, so alerts on them stay silent.
  severity: error
  versions: "<2.9.0"
  when: {is: {resources: verticalpodautoscalers}, isNot: {customOnly: "true"}}
  rules:
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [list, watch], namespace: "${watched}"}
- id: optional-kinds
  breaks: The standard role grants these too, but it reads them only when --resources names them.
  severity: info
  feature: --resources
  when: {isNot: {chosen: "?*", watched: "?*", customOnly: "true"}}
  rules:
  - {apiGroups: [""], resources: [endpoints], verbs: [list, watch], versions: ">=2.18.0"}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch], versions: ">=2.8.0 <2.18.0"}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [list, watch], versions: ">=2.6.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch], versions: ">=2.7.0"}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings, clusterroles, clusterrolebindings], verbs: [list, watch], versions: ">=2.6.0"}
- id: discover-custom-resources
  breaks: It cannot find the CRDs that its configuration names, so it exports no custom resource metrics.
  severity: error
  versions: ">=2.9.0"
  when: {is: {custom: "?*"}}
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
- id: find-own-shard
  breaks: It cannot work out its shard from its own pod and StatefulSet, so it exports nothing.
  severity: error
  when: {is: {shardPod: "?*"}}
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get], namespace: "${namespace}"}
  - {apiGroups: [apps], resources: [statefulsets], resourceNames: ["${shardSet}"], verbs: [get, list, watch], namespace: "${namespace}"}
- include: delegated-authentication
  versions: ">=2.16.0"
  when: {is: {authFilter: "true"}}
- include: delegated-authentication
  id: authenticating-proxy
  breaks: A proxy in front of it, such as kube-rbac-proxy, cannot check who scrapes and turns Prometheus away.
  severity: info
  feature: authenticated metrics
  when: {isNot: {authFilter: "?*", chosen: "?*", watched: "?*"}}
