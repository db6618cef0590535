# The layouts of vendors' bundles. vendor.go describes the fields. The first rule whose path matches applies.

- name: troubleshoot.sh
  marker: 'cluster-info/cluster_version\.json|cluster-resources/(?:(?:resources|groups|namespaces|nodes|cluster[Rr]oles|cluster[Rr]ole[Bb]indings)\.json|(?:pods|deployments|events|serviceaccounts)/[^/]+\.json)'
  lacksObjects: it leaves out the namespaces that its collector may not read, and before v0.71 accounts or RBAC objects
  lacksLogs: by default it has only the last 500 lines of unhealthy pods
  rules:
  - {path: 'cluster-info/cluster_version\.json', holds: facts, pattern: '"(?:string|gitVersion)": *"(?P<version>[^"]+)"'}
  - {path: 'cluster-resources/(?:resources|groups)\.json', holds: discovery}
  - {path: '(?:.*[-/])?errors?\.(?:json|log)', holds: complaints}
  - {path: 'cluster-resources/pods/logs/(?P<namespace>[^/]+)/(?P<pod>[^/]+)/.+\.log', holds: log}
  - {path: 'cluster-resources/custom-resources/(?P<resource>[a-z]+)\.[^/]+(?:/[^/]+)?\.json', holds: objects}
  - {path: 'cluster-resources/(?P<resource>[A-Za-z-]+)(?:/(?P<namespace>[^/]+))?\.json', holds: list}
  - {path: '.*\.(?:log|txt)', holds: log}

- name: must-gather
  marker: 'cluster-scoped-resources/(?:core|[^/]+\.[^/]+)/.+|namespaces/[^/]+/(?:core/(?:pods|events)\.yaml|apps/replicasets\.yaml|pods/[^/]+/[^/]+/[^/]+/logs/.+)'
  openShift: true
  lacksObjects: it has only the accounts and RBAC objects that an operator lists as related, and no application namespace
  lacksLogs: it has those of the namespaces that were gathered
  rules:
  - {path: timestamp, holds: facts, pattern: '(?m)^(?P<time>[\d-]+ [\d:.]+ [-+]\d{4})'}
  - {path: 'cluster-scoped-resources/config\.openshift\.io/clusterversions(?:/version)?\.yaml', holds: facts, pattern: '(?s)\n +desired:.*?\n +version: "?(?P<openshift>\d+\.\d+\.\d+)'}
  - {path: 'cluster-scoped-resources/config\.openshift\.io/clusteroperators(?:/kube-apiserver)?\.yaml', holds: facts, pattern: '- name: kube-apiserver\n +version: "?(?P<version>[\d.]+)'}
  - {path: 'aggregated-discovery-apis?\.yaml', holds: discovery}
  - {path: 'gather(?:-debug)?\.logs?', holds: complaints}
  - {path: 'namespaces/(?P<namespace>[^/]+)/pods/(?P<pod>[^/]+)/[^/]+/[^/]+/logs/.+', holds: log}
  - {path: 'namespaces/[^/]+/(?P<resource>pods)/[^/]+/[^/]+\.yaml', holds: objects}
  - {path: '(?P<resource>namespaces)/[^/]+/[^/]+\.yaml', holds: objects}
  - {path: '(?:cluster-scoped-resources|namespaces/(?P<namespace>[^/]+))/(?P<group>[^/]+)/(?P<resource>[a-z]+)\.yaml', holds: list}
  - {path: '(?:cluster-scoped-resources|namespaces/[^/]+)/(?P<group>[^/]+)/(?P<resource>[a-z]+)/[^/]+\.yaml', holds: objects}
  - {path: '.*\.log(?:\.[^/]+)?', holds: log}

- name: Rancher logs collector
  marker: '(?:rke2|k3s|rke|kubeadm|pod)/(?:kubectl|podlogs)/[^/.]+|systeminfo/(?:date|hostname)'
  lacksObjects: it has only kubectl's tables, with no rules and no accounts
  lacksLogs: it has those of a fixed list of system namespaces
  rules:
  - {path: systeminfo/date, holds: facts, pattern: '(?P<time>.* UTC \d{4})'}
  - {path: '[^/]+/kubectl/version', holds: facts, pattern: 'Server Version: (?:.*GitVersion:")?(?P<version>v[^\s",]+)'}
  - {path: '(?:rke2|k3s)/version', holds: facts, pattern: '(?:rke2|k3s) version (?P<kubelet>v\S+)'}
  - {path: '[^/]+/kubectl/api-resources', holds: discovery}
  - {path: '[^/]+/kubectl/poddescribe/[^/]+', holds: facts, pattern: '(?m)^Name: +(?P<pod>\S+)\nNamespace: +(?P<namespace>\S+)\n(?:Priority.*\n|Runtime.*\n)*Service Account: +(?P<account>\S+)'}
  - {path: '[^/]+/kubectl/.+', holds: output}
  - {path: '[^/]+/podlogs/(?P<pod>[^/]+?)(?:-previous)?', holds: log}
  - {path: '(?:journald|systemlogs|[^/]+/(?:[a-z-]*logs))/.+', holds: log}

- name: support-bundle-kit
  marker: 'yamls/(?:cluster|namespaced)/.+\.yaml'
  lacksObjects: it has only default, kube-system, cattle-system and the product's namespaces
  lacksLogs: it has those of the product's namespaces
  writesNull: true
  omitsEmptyLists: true
  rules:
  - {path: 'metadata\.yaml', holds: facts, pattern: '(?im)^kubernetesversion: "?(?P<version>[^\s"]+)|^bundlecreatedat: "?(?P<time>[^\s"]+)'}
  - {path: 'bundleGenerationError\.log', holds: complaints, pattern: '/namespaces/(?P<namespace>[a-z0-9-]+)/(?P<failed>[a-z]+)'}
  - {path: 'yamls/(?:cluster|namespaced/(?P<namespace>[^/]+))/(?:(?P<group>[^/]+)/)?v\d\w*/(?P<resource>[a-z]+)\.yaml', holds: list}
  - {path: 'logs/(?P<namespace>[^/]+)/(?P<pod>[^/]+)/[^/]+', holds: log}
  - {path: '.*\.log(?:\.[^/]+)?', holds: log}

- name: kubectl cluster-info dump
  marker: '[^/]+/replication-controllers\.(?:json|yaml)'
  lacksObjects: it has no namespaces, accounts or RBAC objects, and by default only kube-system and the current namespace
  lacksLogs: it has no previous logs
  rules:
  - {path: 'nodes\.(?:json|yaml)', holds: facts, pattern: 'kubeletVersion"?: "?(?P<kubelet>v[^\s",]+)'}
  - {path: '(?P<namespace>[^/]+)/(?P<resource>[a-z]+)\.(?:json|yaml)', holds: list}
  - {path: '(?P<namespace>[^/]+)/(?P<pod>[^/]+)/logs\.txt', holds: log}

- name: tridentctl logs
  marker: 'trident-(?:controller|node-[^/]+)-(?:previous|sidecar-[^/.]+)|trident-controller'
  lacksObjects: it has only Trident's own objects
  lacksLogs: the operator's log takes tridentctl logs -l trident-operator, even after -l all
  rules:
  - {path: errors, holds: complaints}
  - {path: 'trident-[^/]+|[^/]+/describe-[^/]+', holds: log}
