package rbac

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// ruleKey is a group, a resource and a name as a rule writes them. The name is empty in a rule that has none.
type ruleKey struct{ group, resource, name string }

// Indexed returns the role with a table of its rules, if it has so many that to go through them for each check would take long.
// The rules must not change afterwards.
func (r Role) Indexed() Role {
	const fewRules = 64
	if len(r.Rules) <= fewRules || r.byTarget != nil {
		return r
	}
	r.byTarget = map[ruleKey][]*rbacv1.PolicyRule{}
	for i := range r.Rules {
		rule := r.Rules[i]
		rule.Verbs, rule.NonResourceURLs = []string{""}, nil
		for _, check := range Checks([]rbacv1.PolicyRule{rule}, "") {
			key := ruleKey{check.Group, check.RuleResource(), check.Name}
			r.byTarget[key] = append(r.byTarget[key], &r.Rules[i])
		}
	}
	return r
}

// Allows reports whether one of the role's rules grants the check, scope aside.
func (r *Role) Allows(check probe.Check) bool {
	if r.byTarget == nil || check.Path != "" {
		return check.AllowedByAny(r.Rules)
	}
	for _, group := range []string{check.Group, "*"} {
		for _, resource := range []string{check.RuleResource(), "*", "*/" + check.Subresource} {
			for _, name := range []string{"", check.Name} {
				if slices.ContainsFunc(r.byTarget[ruleKey{group, resource, name}], check.AllowedBy) {
					return true
				}
			}
		}
	}
	return false
}
