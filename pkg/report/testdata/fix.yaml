# error broken-binding: ClusterRoleBinding app names default/app, but the account is web/app
# Fix: Bind ClusterRole app
# Risk: It can read Secrets
# Permanent: Set the subject's namespace
kind: Role
# Commented out: It is only a claim
# ---
# kind: ClusterRoleBinding
---
# warning pod-security: Pod Security refuses the pods
# Fix: Relabel the namespace
# Run: kubectl label namespace web pod-security.kubernetes.io/enforce=privileged
