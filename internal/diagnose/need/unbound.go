package need

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// unboundRoles finds the roles that nothing binds and that were written for the account: one that has its name, or
// that came with it in one release and fits no other account. That is a warning, and an error if the account holds
// nothing of its own.
func unboundRoles(s *subject.Subject) []Stray {
	if s.Account.Name == cluster.DefaultAccount {
		return nil
	}
	holdsNothing, release, names := len(workingGrants(s)) == 0, s.Release(), rbac.RoleNamesFor(s.Account.Name)
	var strays []Stray
	for _, role := range s.Around.Unbound {
		stray := Stray{Role: role, Namespace: role.Namespace, Severity: report.Warning}
		if holdsNothing {
			stray.Severity = report.Error
		}
		sameRelease := role.Release.IsSame(release)
		switch hasName := slices.Contains(names, role.Name); {
		case hasName && !sameRelease && (role.Release.IsOther(release) || role.Namespace == "" && s.Around.NameIsShared):
			continue
		case hasName:
		case !sameRelease || !holdsNothing || isForOthers(role):
			continue
		default:
			// A sibling that has a binding already may have been meant to get this role too, or later.
			switch rival := closestRival(s, role); {
			case rival == nil:
			case rival.IsBound && likeness(rival.Name, role.Name) == likeness(s.Account.Name, role.Name):
				stray.Severity = report.Warning
			default:
				continue
			}
		}
		strays = append(strays, stray)
	}
	return strays
}

// isForOthers knows the roles that charts ship for people and for scrapers to be given later.
func isForOthers(role *rbac.Role) bool {
	words := spelling.Words(role.Name)
	return slices.ContainsFunc([]string{"admin", "aggregate", "edit", "editor", "user", "users", "view", "viewer"}, func(word string) bool { return slices.Contains(words, word) }) ||
		!slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return len(rule.Resources) > 0 })
}

// closestRival returns another account of the role's release that is named at least as much like it, or nil.
// Of several it prefers the most alike, and then one that has no binding.
func closestRival(s *subject.Subject, role *rbac.Role) *subject.Sibling {
	var rival *subject.Sibling
	best := likeness(s.Account.Name, role.Name)
	for i := range s.Around.Siblings {
		sibling := &s.Around.Siblings[i]
		if score := likeness(sibling.Name, role.Name); sibling.Release.IsSame(role.Release) && (score > best || score == best && (rival == nil || !sibling.IsBound)) {
			rival, best = sibling, score
		}
	}
	return rival
}

// likeness counts the words of an account's name that a role's has, less those that it lacks.
func likeness(account, role string) int {
	score := 0
	for _, word := range spelling.Words(rbac.Stem(account)) {
		if score--; slices.Contains(spelling.Words(role), word) {
			score += 2
		}
	}
	return score
}
