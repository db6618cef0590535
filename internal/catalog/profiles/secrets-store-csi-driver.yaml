apiVersion: rbacdoctor/v1
kind: Profile
name: secrets-store-csi-driver
summary: Mounts secrets from an external store into pods, and can copy them to Secrets.
upstream:
  repository: kubernetes-sigs/secrets-store-csi-driver
  versions: ">=1.4.0 <1.7.0"
  checked: ["1.4.3", "1.5.0", "1.5.6", "1.6.0"]
match:
  images: [csi-secrets-store/driver, secrets-store/driver]
  accounts: [secrets-store-csi-driver, "*-secrets-store-csi-driver"]
settings:
  driver: {flags: [--drivername], default: secrets-store.csi.k8s.io}
  rotation: {flags: [--enable-secret-rotation]}
operations:
- include: events
- id: mount-secrets
  breaks: No volume of the driver is mounted, so the pods that use one stay in ContainerCreating.
  severity: error
  rules:
  - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasses], verbs: [get, list, watch]}
  - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasspodstatuses], verbs: [get, list, watch, create]}
- id: watch-own-driver
  breaks: It waits at start-up for its CSIDriver object, so it mounts nothing.
  severity: error
  versions: "<1.6.0"
  rules:
  - {apiGroups: [storage.k8s.io], resources: [csidrivers], resourceNames: ["${driver}"], verbs: [list, watch]}
- id: record-remounts
  breaks: It cannot record a rotation, nor mount for a pod that takes over the name of one whose status is still there.
  severity: warning
  rules:
  - {apiGroups: [secrets-store.csi.x-k8s.io], resources: [secretproviderclasspodstatuses], verbs: [update]}
  owns:
  - {apiVersion: v1, kind: Pod, resource: pods, children: [secrets-store.csi.x-k8s.io/secretproviderclasspodstatuses], adopts: true, nonBlocking: true}
- id: watch-pods
  breaks: Its controller cannot read the pods on its node, so it copies nothing to Secrets.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
- id: sync-secrets
  breaks: The Secrets in a SecretProviderClass's secretObjects never appear.
  severity: info
  feature: syncSecret.enabled
  permanent: Set the chart value syncSecret.enabled to true
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch, create, patch]}
  - {apiGroups: [""], resources: [secrets], verbs: [update], versions: ">=1.6.0"}
- id: rotate-secrets
  breaks: Rotation waits for its cache of Secrets, so mounted secrets keep their old values.
  severity: warning
  versions: "<1.6.0"
  feature: enableSecretRotation
  when: {is: {rotation: "true"}}
  permanent: Turn rotation on with the chart value enableSecretRotation, which adds its role
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, watch]}
- id: request-tokens
  breaks: If its CSIDriver has tokenRequests, it gets no token for a pod's account and cannot rotate that pod's secrets.
  severity: info
  versions: "<1.6.0"
  feature: tokenRequests
  when: {is: {rotation: "true"}}
  permanent: Set the audiences in the chart value tokenRequests, which adds its role
  rules:
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: secrets-store-csi-driver-upgrade-crds
summary: A Helm hook that applies the driver's CRDs.
upstream:
  repository: kubernetes-sigs/secrets-store-csi-driver
transient: true
match:
  images: [csi-secrets-store/driver-crds, secrets-store/driver-crds]
  args: [apply]
  accounts: ["*secrets-store-csi-driver-upgrade-crds"]
operations:
- id: apply-crds
  breaks: The CRDs are not applied, so the install or upgrade stops at this hook.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [secretproviderclasses.secrets-store.csi.x-k8s.io, secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io], verbs: [get, patch]}
---
apiVersion: rbacdoctor/v1
kind: Profile
name: secrets-store-csi-driver-keep-crds
summary: A Helm hook that marks the driver's CRDs so that Helm does not delete them.
upstream:
  repository: kubernetes-sigs/secrets-store-csi-driver
transient: true
match:
  images: [csi-secrets-store/driver-crds, secrets-store/driver-crds]
  args: [patch]
  accounts: ["*secrets-store-csi-driver-keep-crds"]
operations:
- id: keep-crds
  breaks: The CRDs are not marked, so the upgrade stops at this hook.
  severity: error
  rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], resourceNames: [secretproviderclasses.secrets-store.csi.x-k8s.io, secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io], verbs: [get, patch]}
