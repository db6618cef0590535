package need

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// outOfScopeRules finds cluster-scoped resources that reach the account only through a RoleBinding, which cannot
// grant them. It leaves out roles that serve others too: built-in and aggregated ones, and a ClusterRole that has
// another binding. OLM's copies of a CSV's permissions have a source of their own.
func outOfScopeRules(s *subject.Subject) []clue {
	var clues []clue
	for _, grant := range s.Around.Own {
		binding, role := grant.Binding, &grant.Role.Value
		if binding.Namespace == "" || role.BuiltIn() || len(role.Aggregates) > 0 || role.IsForPeople() || grant.RoleIsShared || len(s.CSVs) > 0 {
			continue
		}
		checks := slices.DeleteFunc(grant.Checks(), func(check probe.Check) bool { return !s.Env.NeverAskedInNamespace(check) || isAboutOneNamespace(check) })
		for i := range checks {
			checks[i].Namespace = ""
		}
		if len(checks) > 0 {
			clues = append(clues, clue{
				checks: rbac.SpellOutVerbs(checks), severity: report.Warning, code: report.WrongScope, breaks: lacksIntended,
				message: binding.AsBinding() + " cannot grant the cluster-scoped resources in " + role.AsRole(),
			})
		}
	}
	return clues
}

// isAboutOneNamespace reports whether the check is a named request on namespaces. A RoleBinding does grant
// that, for its own namespace.
func isAboutOneNamespace(check probe.Check) bool {
	return check.Group == "" && check.Resource == "namespaces" && (check.Name != "" || !slices.Contains([]string{"list", "watch", "create"}, check.Verb))
}
