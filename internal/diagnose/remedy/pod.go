package remedy

import (
	"fmt"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Relabel lowers a namespace's Pod Security level. It is a command, since it affects every pod there.
func Relabel(namespace, level string) report.Remediation {
	fix := report.Remediation{
		Summary: fmt.Sprintf("Change the offending fields, or enforce the level %s, the strictest that fits, on the namespace", level),
		Risk:    fmt.Sprintf("Everyone who can create pods in the namespace can then run them at the level %s", level),
	}
	if level == "privileged" {
		fix.Risk += ", and so take over a node"
	}
	if namespace != "" {
		fix.Commands = []string{Command("kubectl", "label", "--overwrite", "namespace", namespace, "pod-security.kubernetes.io/enforce="+level)}
	}
	return fix
}

// CriticalQuota lets pods with a critical priority class into a namespace, as GKE requires.
func (r Request) CriticalQuota() report.Remediation {
	ref := rbac.Ref{Namespace: r.To.Namespace, Name: manager + "-critical-pods"}
	return report.Remediation{
		Summary: "Add a ResourceQuota for the critical priority classes to namespace " + ref.Namespace + ", or drop the pod's priorityClassName",
		Risk:    "Pods in the namespace can then take a critical priority, and evict others",
		Manifest: header("v1", "ResourceQuota", ref) + `spec:
  hard:
    pods: "1000"
  scopeSelector:
    matchExpressions:
    - scopeName: PriorityClass
      operator: In
      values: ["system-node-critical", "system-cluster-critical"]
`,
	}
}
