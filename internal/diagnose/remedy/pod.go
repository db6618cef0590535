package remedy

import (
	"fmt"

	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// UsePolicy grants the weakest of the policies that admits the pod, and returns the check that it cures.
// Where none does, or only one that allows privileged containers, it writes a policy for this pod.
func (r Request) UsePolicy(kind podfit.Kind, policies []podfit.Policy, demands podfit.Demands, allocated podfit.Allocation) (report.Remediation, []probe.Check) {
	fitting := podfit.Fitting(policies, demands, allocated)
	if len(fitting) > 0 && (demands.Privileged || !fitting[0].Privileged) {
		fix, use := r.UseThis(kind, &fitting[0])
		fix.Summary += ", the least powerful one that fits"
		return fix, use
	}

	policy := podfit.Tailored(demands, allocated)
	render := func(name string) string {
		meta := podfit.Meta{Name: name, Labels: map[string]string{managedByLabel: manager}}
		out, _ := yaml.Marshal(policy.SCC(meta))
		if kind == podfit.PSPKind {
			out, _ = yaml.Marshal(policy.PSP(meta))
		}
		return string(out)
	}
	name := objectName(r.Account, render(""))
	fix := r.policyGrant([]probe.Check{kind.Use(name, r.Account.Namespace)}, &policy, true)
	fix.Summary = fmt.Sprintf("Create a custom %s that allows what this pod asks for, and grant %s use of it: no existing one fits without allowing privileged containers", kind, r.Account)
	fix.Manifest, fix.Harmless = documents(render(name), fix.Manifest), ""
	return fix, nil
}

// UseThis grants one policy, and returns the check that it cures.
func (r Request) UseThis(kind podfit.Kind, policy *podfit.Policy) (report.Remediation, []probe.Check) {
	use := []probe.Check{kind.Use(policy.Name, r.Account.Namespace)}
	fix := r.policyGrant(use, policy, false)
	fix.Summary = fmt.Sprintf("Grant %s use of %s %s", r.Account, kind, policy.Name)
	return fix, use
}

// policyGrant takes its risk from the policy: use of a weak one opens nothing.
func (r Request) policyGrant(use []probe.Check, policy *podfit.Policy, custom bool) report.Remediation {
	fix := Request{Account: r.Account, Format: r.Format}.Grant(use)
	fix.Risk = policy.Risk()
	if r.Doubt != "" && (r.HoldAll || custom || fix.Risk != "") {
		if fix.Caution = r.Doubt; r.Format == RBAC {
			fix.Harmless = ""
		}
	}
	return fix
}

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
	ref := rbac.Ref{Namespace: r.Account.Namespace, Name: manager + "-critical-pods"}
	return report.Remediation{
		Summary: "Add a ResourceQuota for the critical priority classes to namespace " + ref.Namespace + ", or drop the pod's priorityClassName",
		Risk:    "Pods in the namespace can then take a critical priority, and evict others",
		Caution: r.Doubt,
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
