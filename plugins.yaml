# The source of the krew manifest. make dist adds the version and the platforms, and writes dist/rbacdoctor.yaml.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: rbacdoctor
spec:
  homepage: https://github.com/rbacdoctor/kubectl-rbacdoctor
  shortDescription: Find why an operator is forbidden, and the fix
  description: |
    Impersonates a ServiceAccount, probes what known operators do on this
    distribution, and prints each failure with its cause and the smallest fix.
    It finds what kubectl auth can-i cannot: Rancher's hidden verbs, OpenShift's
    SCCs, Pod Security, escalation and broken bindings. It also explains pasted
    logs, and diagnoses snapshots and manifests with no cluster. It never
    changes the cluster.
  caveats: |
    For shell completion, link kubectl_complete-rbacdoctor from the plugin's
    folder (~/.krew/store/rbacdoctor/VERSION) into a folder on your PATH.
