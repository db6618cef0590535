// Package cause finds, among the RBAC objects, the nearest miss that explains denied checks. It does no I/O.
package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Case is an account's denied checks, with what is known around them.
type Case struct {
	Account probe.Account
	Denied  []probe.Check
	// Needed holds every check of the account, denied or not.
	Needed map[probe.Check]bool
	// Indirect holds the denied checks that have an explanation of their own, such as a role
	// that the account creates. Only clear evidence takes one away from it.
	Indirect map[probe.Check]report.Code
	Index    *rbac.Index
	// Absent and RoleAbsent report whether an account or a role is known not to exist.
	Absent     func(probe.Account) bool
	RoleAbsent func(rbac.Ref) bool
	// Serves reports whether discovery lists the resource.
	Serves func(group, resource string) bool
}

// Cause is one mistake in the RBAC objects.
type Cause struct {
	Code    report.Code
	Checks  []probe.Check
	Message string
	// Edit mends it at the source, and Owner is the installer that holds that source.
	Edit  string
	Owner string
	// Bindings holds the bindings at fault, and Named the account that they name by mistake.
	Bindings []rbac.Ref
	Named    probe.Account
	// Rebinds holds the existing roles that were evidently meant for the account.
	Rebinds []Rebind

	evidence evidence
}

// Rebind is a role to bind in a namespace, or cluster-wide for "".
type Rebind struct {
	Role      *rbac.Role
	Namespace string
}

// Cures reports whether the binding would grant the check.
func (r Rebind) Cures(check probe.Check) bool {
	return (r.Namespace == "" || r.Namespace == check.Namespace) && check.AllowedByAny(r.Role.Rules)
}

// evidence says how surely an object is the mistake.
type evidence int

const (
	// plain is an object that is wrong whatever the account needs, and holds the denied rights.
	plain evidence = iota
	// likely is an object that is close, but may be meant as it is.
	likely
	// blind is a binding to a missing role, which may have held anything.
	blind
)

// Find returns the causes, each check under one at most. It prefers the cause that explains the most.
func Find(c Case) []Cause {
	s := newSearch(c)
	candidates := slices.Concat(s.misdirected(), s.dangling(), s.unaggregated(), s.nearMisses(), s.outOfScope(), s.unbound())
	var causes []Cause
	for len(candidates) > 0 {
		best := slices.MinFunc(candidates, func(a, b Cause) int { return b.score() - a.score() })
		// A chart that was rendered for the wrong account is one mistake, in however many bindings.
		if i := slices.IndexFunc(causes, func(c Cause) bool { return c.Named == best.Named }); i >= 0 && best.Named.Name != "" {
			causes[i].absorb(&best)
		} else {
			causes = append(causes, best)
		}
		explained := setOf(best.Checks)
		for i := range candidates {
			candidates[i].Checks = filter(candidates[i].Checks, func(check probe.Check) bool { return !explained[check] })
		}
		candidates = slices.DeleteFunc(candidates, func(c Cause) bool { return len(c.Checks) == 0 })
	}
	return causes
}

func (c *Cause) absorb(other *Cause) {
	const more = "; more bindings with that subject: "
	first, _, _ := strings.Cut(c.Message, more)
	c.Message = fmt.Sprint(first, more, len(c.Bindings))
	if len(c.Bindings) == 1 {
		c.Edit += "; likewise in "
	} else {
		c.Edit += ", "
	}
	c.Edit += other.Bindings[0].AsBinding()
	c.Checks, c.Bindings, c.Rebinds = append(c.Checks, other.Checks...), append(c.Bindings, other.Bindings...), append(c.Rebinds, other.Rebinds...)
}

// score gives plain evidence more weight for each check, and breaks ties by evidence.
func (c *Cause) score() int {
	weight := 8
	if c.evidence == plain {
		weight = 12
	}
	return len(c.Checks)*weight - int(c.evidence)
}

type search struct {
	Case
	denied map[probe.Check]bool
	// own holds the bindings that name the account.
	own []*rbac.Binding
	// holders holds the roles that have a rule for a denied check, in whatever scope.
	holders []*rbac.Role
	// neededResources holds GROUP/RESOURCE of every need.
	neededResources map[string]bool
}

func newSearch(c Case) *search {
	s := &search{Case: c, denied: setOf(c.Denied), own: c.Index.DirectBindings(c.Account), neededResources: map[string]bool{}}
	roles := c.Index.Roles()
	for i := range roles {
		if slices.ContainsFunc(c.Denied, func(check probe.Check) bool { return check.AllowedByAny(roles[i].Rules) }) {
			s.holders = append(s.holders, &roles[i])
		}
	}
	for check := range c.Needed {
		s.neededResources[check.Group+"/"+check.RuleResource()] = true
	}
	return s
}

// cured returns the denied checks that the role would grant if it were bound in the namespace.
func (s *search) cured(role *rbac.Role, namespace string) []probe.Check {
	return filter(s.Denied, Rebind{role, namespace}.Cures)
}

// lacked reports whether a good part of what the role would give is denied. If not, the account
// has a role of its own with a gap, and this one only happens to cover the gap.
func (s *search) lacked(role *rbac.Role, namespace string) bool {
	covered, denied := 0, 0
	for check := range s.Needed {
		if (namespace == "" || check.Namespace == namespace) && check.AllowedByAny(role.Rules) {
			covered++
			if s.denied[check] {
				denied++
			}
		}
	}
	return 4*denied >= covered
}

// resembles reports whether at least half of the role is about resources that the account needs.
func (s *search) resembles(role *rbac.Role) bool {
	checks := rbac.Checks(role.Rules, "")
	related := filter(checks, func(check probe.Check) bool { return s.neededResources[check.Group+"/"+check.RuleResource()] })
	return len(checks) > 0 && 2*len(related) >= len(checks) && !broad(role)
}

// tailored reports whether the account needs nearly every right that the role would give it in that scope.
func (s *search) tailored(role *rbac.Role, namespace string) bool {
	checks := rbac.Checks(role.Rules, namespace)
	needed := filter(checks, func(check probe.Check) bool {
		ownNamespace := check
		ownNamespace.Namespace = check.Name
		return s.Needed[check] || check.Resource == "namespaces" && s.Needed[ownNamespace]
	})
	return len(checks) > 0 && 5*len(needed) >= 4*len(checks) && !broad(role)
}

// rebind returns the role to bind, if it gives little beyond the needs. A role that bears the account's
// own name may also give other verbs on the same resources, since a profile lists less than a chart grants.
func (s *search) rebind(role *rbac.Role, namespace string, bearsName bool) []Rebind {
	inScope := slices.ContainsFunc(s.cured(role, namespace), func(check probe.Check) bool { return check.Namespace == namespace })
	if s.tailored(role, namespace) || bearsName && inScope && s.resembles(role) && !hasWildcard(role) {
		return []Rebind{{Role: role, Namespace: namespace}}
	}
	return nil
}

func hasWildcard(role *rbac.Role) bool {
	return slices.ContainsFunc(rbac.Checks(role.Rules, ""), func(check probe.Check) bool { return check.Verb == "*" || check.Resource == "*" })
}

// broad reports whether the role is one for people or for everything, and so never a fix.
func broad(role *rbac.Role) bool {
	delegation := role.Name == "system:auth-delegator" || role.Name == "extension-apiserver-authentication-reader"
	return role.BuiltIn() && !delegation || probe.Check{Verb: "*", Group: "*", Resource: "*"}.AllowedByAny(role.Rules)
}

func setOf(checks []probe.Check) map[probe.Check]bool {
	set := make(map[probe.Check]bool, len(checks))
	for _, check := range checks {
		set[check] = true
	}
	return set
}

func filter(checks []probe.Check, keep func(probe.Check) bool) []probe.Check {
	var kept []probe.Check
	for _, check := range checks {
		if keep(check) {
			kept = append(kept, check)
		}
	}
	return kept
}
