package finding

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// wholeFix is what the fixes for a question must know of each other, so that together they are whole and hold no spare rule.
type wholeFix struct {
	// redundant holds the denied checks that the grant of another one includes or waives.
	redundant map[probe.Check]bool
	// namespaces holds those that the fix creates: a Role cannot be applied before its namespace exists.
	namespaces []need.NewNamespace
	doubt      string
}

func newWholeFix(plan need.Plan, needs []verdict.Need) wholeFix {
	open := slices.DeleteFunc(slices.Clone(needs), func(n verdict.Need) bool {
		return n.Outcome != probe.Denied || n.Severity == report.Info || n.Advice != "" || n.Verdict.Explicit
	})
	var whole wholeFix
	for _, namespace := range plan.NewNamespaces {
		if !namespace.InManifests || slices.ContainsFunc(unwaived(open), func(check probe.Check) bool { return needsRoleIn(namespace.Name, check) }) {
			whole.namespaces = append(whole.namespaces, namespace)
			open = slices.DeleteFunc(open, func(n verdict.Need) bool { return n.CreatesNamespace == namespace.Name })
		}
	}
	toGrant := unwaived(open)
	whole.redundant = rbac.Redundant(toGrant)
	for i := range open {
		if _, isGranted := slices.BinarySearchFunc(toGrant, open[i].Check, probe.Check.Compare); !isGranted {
			whole.redundant[open[i].Check] = true
		}
	}
	whole.doubt = doubtOf(plan.Questions)
	return whole
}

// doubtOf returns why the fix is held back, if a question seems to have a slip.
func doubtOf(questions []question.Question) string {
	for _, q := range questions {
		if hint := q.Hint(); hint != "" {
			return "It is for the question as written, which may name nothing: " + hint
		}
	}
	return ""
}

// unwaived returns the checks of the needs, sorted, but for those whose waiver is among them. Whoever must hold bind and
// escalate anyway, because a role of the install has them, need not hold that role's other rules too.
func unwaived(needs []verdict.Need) []probe.Check {
	var waiving, checks []probe.Check
	for i := range needs {
		if check := needs[i].Check; slices.Contains([]string{"bind", "escalate", "*"}, check.Verb) && (check.Group == rbacv1.GroupName || check.Group == "*") {
			waiving = append(waiving, check)
		}
	}
	granted := rbac.Rules(waiving)
	for i := range needs {
		n := &needs[i]
		if len(n.Unless) == 0 || slices.Contains(waiving, n.Check) || slices.ContainsFunc(n.Unless, func(waiver probe.Check) bool { return !rbac.Allows(granted, waiver) }) {
			checks = append(checks, n.Check)
		}
	}
	return slices.Compact(slices.SortedFunc(slices.Values(checks), probe.Check.Compare))
}

// needsRoleIn leaves out a request on the Namespace object itself, which a ClusterRole grants by name.
func needsRoleIn(namespace string, check probe.Check) bool {
	return check.Namespace == namespace && (check.Resource != "namespaces" || check.Name == "")
}

// cureAsked writes the fix for a question. The question vouches for its own checks and for no wider role, so it is always a plain grant.
func (w writer) cureAsked(denied []rated) report.Remediation {
	var checks []probe.Check
	var namespaces, sentences []string
	for _, d := range denied {
		if d.Lead.Advice != "" {
			return report.Remediation{Summary: d.Lead.Advice}
		}
		stillNeeded := slices.Clone(d.Needs)
		for _, namespace := range w.whole().namespaces {
			creates := func(n *verdict.Need) bool { return n.CreatesNamespace == namespace.Name }
			if needsRoleIn(namespace.Name, d.Lead.Check) || slices.ContainsFunc(d.Needs, creates) {
				namespaces = distinct.Append(namespaces, namespace.Name)
				sentences = distinct.Append(sentences, "Create namespace "+namespace.Name+", which does not exist yet", namespace.Afterwards)
			}
			stillNeeded = slices.DeleteFunc(stillNeeded, creates)
		}
		if len(stillNeeded) > 0 && !w.whole().redundant[d.Lead.Check] {
			checks = append(checks, d.Lead.Check)
		}
	}
	fix := report.Remediation{Summary: "The grants for the other findings cover this"}
	if len(checks) > 0 {
		doubt := w.trust().never
		if !w.AllowRisky {
			doubt = cmp.Or(doubt, w.whole().doubt)
		}
		fix = remedy.HoldBack(w.request().Grant(checks), doubt)
	} else if len(namespaces) > 0 {
		fix.Summary = ""
	}
	if w.Format == remedy.RBAC {
		fix = remedy.CreateNamespaces(fix, namespaces)
	}
	fix.Summary = strings.Join(distinct.Append(sentences, fix.Summary), ". ")
	return fix
}
