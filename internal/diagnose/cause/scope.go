package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// outOfScope finds the account's RoleBindings whose role holds denied rights, but gives them in the wrong place.
// A grant that the account also needs where it is, is no mistake. Nor is a wildcard that covers a distribution's
// hidden verbs by chance.
func (s *search) outOfScope() []Mistake {
	var mistakes []Mistake
	for _, binding := range s.own {
		role := s.Index.Role(binding.Role())
		if role == nil || binding.Namespace == "" {
			continue
		}
		checks := filter(s.cured(role, ""), func(check probe.Check) bool {
			return !binding.Covers(check) && !s.hasCopyIn(check.Namespace, binding) && (s.askedBy[check] == "" || s.askedBy[check] == report.Escalation || !hasWildcard(role))
		})
		if !slices.ContainsFunc(checks, func(check probe.Check) bool { return !s.usedIn(binding.Namespace, check) }) {
			continue
		}
		mistake := Mistake{Code: report.WrongScope, Checks: checks, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner, certainty: likely}
		granted := fmt.Sprintf("%s grants %s only in namespace %s", binding.AsBinding(), role.AsRole(), binding.Namespace)
		if slices.ContainsFunc(checks, func(check probe.Check) bool { return check.Namespace == "" }) {
			mistake.Message = granted + ", but the rights are needed cluster-wide"
			mistake.Edit = fmt.Sprintf("Grant these rules of %s through a ClusterRole and a ClusterRoleBinding, or limit the operator to namespace %s", role.AsRole(), binding.Namespace)
		} else {
			mistake.Message = granted + ", but the rights are needed in namespace " + checks[0].Namespace
			mistake.Edit = fmt.Sprintf("Bind these rules of %s in namespace %s too, or point the operator at namespace %s", role.AsRole(), checks[0].Namespace, binding.Namespace)
		}
		if s.asked || s.account.Name == "" {
			mistake.Edit, _, _ = strings.Cut(mistake.Edit, ", or ") // There is no operator to limit.
		}
		mistakes = append(mistakes, mistake)
	}
	return mistakes
}

// hasCopyIn reports whether the account has the like of a binding in another namespace, as OLM makes one in each
// target. The scope is then right, and it is that copy's role which lacks the rule.
func (s *search) hasCopyIn(namespace string, binding *rbac.Binding) bool {
	return slices.ContainsFunc(s.own, func(other *rbac.Binding) bool {
		return other.Namespace == namespace && namespace != "" && (other.RoleName == binding.RoleName || other.Owner != "" && other.Owner == binding.Owner)
	})
}

// usedIn reports whether the grant in that namespace has a purpose other than the denied check.
// The same need in two namespaces is one purpose, as with an operator's target namespaces.
func (s *search) usedIn(namespace string, denied probe.Check) bool {
	there := denied
	if there.Namespace = namespace; denied.Namespace != "" && s.isNeeded[there] {
		return false
	}
	for check := range s.isNeeded {
		if check.Name = there.Name; check == there {
			return true
		}
	}
	return false
}
