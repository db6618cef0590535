apiVersion: rbacdoctor/v1
cluster:
  distributions:
  - rancher
  version: v1.34.3
findings:
- code: broken-binding
  denied:
  - group: example.com
    resource: kind00s
    verb: get
  - group: example.com
    resource: kind00s
    verb: list
  - group: example.com
    resource: kind00s
    verb: watch
  - group: example.com
    resource: kind01s
    verb: get
  evidence: null
  id: ""
  impact:
  - Its caches never fill.
  message: ClusterRoleBinding app names default/app, but the account is web/app
  remediation:
    caution: It is only a claim
    commands: null
    confirm: kubectl rbacdoctor sa web/app
    manifest: |
      kind: Role
      ---
      kind: ClusterRoleBinding
    permanent: Set the subject's namespace
    risk: It can read Secrets
    summary: Bind ClusterRole app
  severity: error
  subject: web/app
- code: pod-security
  denied: null
  evidence:
  - 'dry run: violates PodSecurity "baseline:latest"'
  id: ""
  message: Pod Security refuses the pods
  remediation:
    commands:
    - kubectl label namespace web pod-security.kubernetes.io/enforce=privileged
    summary: Relabel the namespace
  severity: warning
  subject: web/app
- code: missing-rule
  denied: null
  evidence: null
  id: ""
  message: Nothing grants get nodes
  remediation:
    commands: null
    manifest: |
      kind: Optional
    summary: Grant it
  severity: info
  subject: web/app
kind: Report
skipped:
- subject: web/app
  what: dry runs
  why: --skip-dry-run
subjects:
- checks: 302
  method: impersonation
  name: app
  namespace: web
  profiles:
  - name: widget
    version: 1.2.0
summary:
  accepted: 0
  allowed: 1
  checks: 302
  complete: false
  denied: 301
  ignored: 0
  unknown: 0
