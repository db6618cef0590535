# What kubectl's commands ask of the API server. tasks.go describes the keys.
- name: logs
  targets: &runPods [pods, deployments.apps, statefulsets.apps, daemonsets.apps, replicasets.apps, replicationcontrollers, jobs.batch, services]
  steps:
  - &getTarget {verbs: [get], breaks: kubectl cannot look the object up.}
  - &findPod {except: [pods], verbs: [list], resource: pods, unnamed: true, breaks: kubectl cannot find one of its pods.}
  - {verbs: [get], resource: pods, subresource: log, breaks: kubectl logs is refused.}

- name: exec
  targets: *runPods
  steps:
  - *getTarget
  - *findPod
  - &exec {verbs: [create], resource: pods, subresource: exec, breaks: No command can be run in the pod.}
  - &execSocket
    verbs: [get]
    resource: pods
    subresource: exec
    optional: &webSocket Only a WebSocket needs get on the stream
    breaks: &fallback kubectl falls back to the older protocol and works. A client that speaks only WebSocket is refused.

- name: cp
  targets: [pods]
  steps: [*getTarget, *exec, *execSocket]

- name: attach
  targets: *runPods
  steps:
  - *getTarget
  - *findPod
  - {verbs: [create], resource: pods, subresource: attach, breaks: kubectl attach is refused.}
  - {verbs: [get], resource: pods, subresource: attach, optional: *webSocket, breaks: *fallback}

- name: port-forward
  targets: *runPods
  steps:
  - *getTarget
  - *findPod
  - {except: [pods], verbs: [get], resource: pods, breaks: kubectl cannot look the pod up.}
  - {verbs: [create], resource: pods, subresource: portforward, breaks: kubectl port-forward is refused.}
  - {verbs: [get], resource: pods, subresource: portforward, optional: *webSocket, breaks: *fallback}

- name: debug
  targets: [pods, nodes]
  steps:
  - *getTarget
  - {for: [pods], verbs: [patch], subresource: ephemeralcontainers, breaks: The debugging container cannot be added.}
  - {for: [nodes], verbs: [create], resource: pods, unnamed: true, breaks: The debugging pod cannot be created.}
  - {verbs: [list, watch], resource: pods, optional: &interactive Only kubectl debug -i needs more, breaks: "With -i and without list, kubectl hangs and prints no error."}
  - {verbs: [create], resource: pods, subresource: attach, optional: *interactive, breaks: "With -i, kubectl cannot attach to the container."}

- name: top
  targets: [pods, nodes]
  steps:
  - {for: [pods], when: all, verbs: [list], resource: pods.metrics.k8s.io, breaks: &top kubectl top is refused.}
  - {for: [pods], when: one, verbs: [get], resource: pods.metrics.k8s.io, breaks: *top}
  - {for: [nodes], when: all, verbs: [list], resource: nodes.metrics.k8s.io, breaks: *top}
  - {for: [nodes], when: one, verbs: [get], resource: nodes.metrics.k8s.io, breaks: *top}
  - {for: [nodes], when: all, verbs: [list], breaks: *top}
  - {for: [nodes], when: one, verbs: [get], breaks: *top}

- name: describe
  targets: [pods, "*"]
  steps:
  - *getTarget
  - {verbs: [list], resource: events, unnamed: true, inScopeOfTarget: true, breaks: 'The lack is silent: kubectl describe prints "Events: <none>" and exits 0.'}

- name: edit
  targets: [deployments.apps, "*"]
  steps:
  - *getTarget
  - {verbs: [patch], breaks: "kubectl edit, label and annotate cannot save the change."}

- name: scale
  targets: [deployments.apps, "*"]
  steps:
  - *getTarget
  - {verbs: [patch], subresource: scale, breaks: kubectl scale is refused.}

- name: rollout
  targets: [deployments.apps, statefulsets.apps, daemonsets.apps]
  steps:
  - *getTarget
  - {verbs: [patch], breaks: "kubectl rollout restart, pause and undo are refused."}
  - {verbs: [list, watch], breaks: "Without list, kubectl rollout status hangs. Without watch, it prints errors."}
  - {for: [deployments.apps], verbs: [list], resource: replicasets.apps, unnamed: true, breaks: &history kubectl rollout history and undo are refused.}
  - {except: [deployments.apps], verbs: [list], resource: controllerrevisions.apps, unnamed: true, breaks: *history}

- name: cordon
  targets: [nodes]
  steps:
  - *getTarget
  - {verbs: [patch], breaks: "The lack is silent: kubectl cordon exits 0, and the node still takes pods."}

- name: drain
  targets: [nodes]
  steps:
  - *getTarget
  - {verbs: [patch], breaks: 'The lack is silent: kubectl drain evicts the pods, prints "drained" and exits 0, and the node still takes pods.'}
  - {verbs: [list, get], resource: pods, unnamed: true, everywhere: true, breaks: &halfDrained "kubectl drain stops, and leaves the node cordoned."}
  - {verbs: [create], resource: pods, subresource: eviction, everywhere: true, breaks: *halfDrained}
  - {verbs: [get], resource: daemonsets.apps, everywhere: true, breaks: *halfDrained}

- name: token
  targets: [serviceaccounts]
  steps:
  - {verbs: [create], subresource: token, breaks: kubectl create token is refused.}

- name: approve
  targets: [certificatesigningrequests.certificates.k8s.io]
  steps:
  - *getTarget
  - {verbs: [update], subresource: approval, breaks: kubectl certificate approve is refused.}
  - {verbs: [approve], resource: signers.certificates.k8s.io, ofSigner: true, breaks: Admission refuses the approval for that signer.}
