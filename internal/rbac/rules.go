package rbac

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Scoped is rules for one namespace, or cluster-wide for "".
type Scoped struct {
	Namespace string
	Rules     []rbacv1.PolicyRule
}

// Rules returns rules that grant the checks and nothing else, cluster-wide ones first.
func Rules(checks []probe.Check) []Scoped {
	granted := make(map[probe.Check]bool, len(checks))
	for _, check := range checks {
		granted[check] = true
	}
	checks = slices.Compact(slices.SortedFunc(slices.Values(checks), probe.Check.Compare))
	checks = slices.DeleteFunc(checks, func(c probe.Check) bool { return ImpliedByWider(c, granted) })

	var scopes []Scoped
	for _, check := range checks {
		i := slices.IndexFunc(scopes, func(s Scoped) bool { return s.Namespace == check.Namespace })
		if i < 0 {
			i, scopes = len(scopes), append(scopes, Scoped{Namespace: check.Namespace})
		}
		scopes[i].Rules = append(scopes[i].Rules, ruleFor(check))
	}
	for i := range scopes {
		// Rules that differ in one field alone can be joined without granting more.
		rules := join(scopes[i].Rules, func(r *rbacv1.PolicyRule) *[]string { return &r.Verbs })
		rules = join(rules, func(r *rbacv1.PolicyRule) *[]string { return &r.ResourceNames })
		rules = join(rules, func(r *rbacv1.PolicyRule) *[]string { return &r.Resources })
		scopes[i].Rules = join(rules, func(r *rbacv1.PolicyRule) *[]string { return &r.NonResourceURLs })
	}
	slices.SortFunc(scopes, func(a, b Scoped) int { return strings.Compare(a.Namespace, b.Namespace) })
	return scopes
}

// Redundant returns the checks that another of them includes, by a wildcard, or for every name or namespace.
func Redundant(checks []probe.Check) map[probe.Check]bool {
	redundant := map[probe.Check]bool{}
	for _, wide := range checks {
		rule := ruleFor(wide)
		for _, narrow := range checks {
			if wide != narrow && !redundant[wide] && (wide.Namespace == "" || wide.Namespace == narrow.Namespace) && narrow.AllowedBy(&rule) {
				redundant[narrow] = true
			}
		}
	}
	return redundant
}

// Allows reports whether one of the scopes has a rule for the check, and reaches where it lies.
func Allows(scopes []Scoped, check probe.Check) bool {
	return slices.ContainsFunc(scopes, func(scope Scoped) bool {
		return (scope.Namespace == "" || scope.Namespace == check.Namespace) && check.AllowedByAny(scope.Rules)
	})
}

// Includes reports whether wide is the same check as narrow, or that check for every name or namespace.
func Includes(wide, narrow probe.Check) bool {
	wide.Name, wide.Namespace = cmp.Or(wide.Name, narrow.Name), cmp.Or(wide.Namespace, narrow.Namespace)
	return wide == narrow
}

// ImpliedByWider reports whether the same check is granted for every name, or in every namespace.
func ImpliedByWider(check probe.Check, granted map[probe.Check]bool) bool {
	for _, name := range []string{"", check.Name} {
		for _, namespace := range []string{"", check.Namespace} {
			wider := check
			if wider.Name, wider.Namespace = name, namespace; wider != check && granted[wider] {
				return true
			}
		}
	}
	return false
}

func ruleFor(check probe.Check) rbacv1.PolicyRule {
	if check.Path != "" {
		return rbacv1.PolicyRule{Verbs: []string{check.Verb}, NonResourceURLs: []string{check.Path}}
	}
	rule := rbacv1.PolicyRule{Verbs: []string{check.Verb}, APIGroups: []string{check.Group}, Resources: []string{check.RuleResource()}}
	if check.Name != "" {
		rule.ResourceNames = []string{check.Name}
	}
	return rule
}

func join(rules []rbacv1.PolicyRule, field func(*rbacv1.PolicyRule) *[]string) []rbacv1.PolicyRule {
	var joined []rbacv1.PolicyRule
	positions := map[string]int{}
	for _, rule := range rules {
		values, rest := *field(&rule), rule
		*field(&rest) = nil
		var key strings.Builder
		for _, list := range [][]string{rest.Verbs, rest.APIGroups, rest.Resources, rest.ResourceNames, rest.NonResourceURLs} {
			key.WriteString(strings.Join(list, "\x00") + "\x01")
		}
		if i, seen := positions[key.String()]; seen && len(values) > 0 {
			*field(&joined[i]) = append(*field(&joined[i]), values...)
			continue
		}
		if len(values) > 0 {
			positions[key.String()] = len(joined)
		}
		joined = append(joined, rule)
	}
	return joined
}
