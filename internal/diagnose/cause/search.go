package cause

import (
	"maps"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// search is an account's denied checks, with the objects to look through. It is read-only once made.
type search struct {
	subject.Objects
	// account is the zero value for a person, who has names instead: their own, and then their groups'.
	account probe.Account
	names   []rbac.Holder
	// asked means that the needs are a question's. Any role may cover those by chance.
	asked bool
	apis  cluster.APIs

	denied []probe.Check
	// isNeeded holds every check of the account, denied or not, and neededResources their GROUP/RESOURCE.
	isNeeded        map[probe.Check]bool
	neededResources map[string]bool
	// askedBy holds the code of each denied check that something asks for on the account's behalf, as the server does
	// for a role that it creates. That is an explanation already, which only clear evidence takes away.
	askedBy map[probe.Check]report.Code
	// byIntent holds the denied checks that are needs only because of what the objects show.
	byIntent map[probe.Check]bool

	// own holds the bindings that name the account.
	own []*rbac.Binding
	// candidates holds the roles that have a rule for a denied check, in whatever scope.
	candidates []*rbac.Role
}

// findMistakes returns the mistakes that explain the denied checks.
func findMistakes(s *subject.Subject, needs []verdict.Need, strays []need.Stray, denied []Denied, objects subject.Objects) []Mistake {
	x := newSearch(s, needs, denied, objects)
	candidates := x.strays(strays)
	switch evident := setOf(checksExplained(candidates)); {
	case s.IsPerson():
		candidates = slices.Concat(x.misnamedPeople(), x.inOwnBindings())
	case len(evident) < len(x.denied):
		// Otherwise nothing could outrank the evident ones, and a search of all roles is saved.
		candidates = slices.Concat(candidates, x.wrongSubjects(), x.inOwnBindings(), x.unbound())
	}
	mistakes := joinBySubject(choose(candidates))
	return slices.DeleteFunc(mistakes, func(m Mistake) bool {
		saysNothingRefersToIt := m.Code == report.Aggregation || m.Code == report.BrokenBinding && len(m.Bindings) == 0
		return saysNothingRefersToIt && !objects.SeesAllClusterScoped
	})
}

func (s *search) inOwnBindings() []Mistake {
	return slices.Concat(s.wrongRoleRefs(), s.unaggregated(), s.nearMisses(), s.outOfScope())
}

func checksExplained(mistakes []Mistake) []probe.Check {
	var checks []probe.Check
	for i := range mistakes {
		checks = append(checks, mistakes[i].Checks...)
	}
	return checks
}

func newSearch(s *subject.Subject, needs []verdict.Need, denied []Denied, objects subject.Objects) *search {
	x := &search{
		Objects: objects, account: s.Account, apis: s.Env.APIs, denied: checksOf(denied), own: s.OwnBindings(objects.Index),
		names: namesOf(s.Holder, s.Identity), asked: denied[0].Lead.Question != "",
		isNeeded: map[probe.Check]bool{}, neededResources: map[string]bool{}, askedBy: map[probe.Check]report.Code{}, byIntent: map[probe.Check]bool{},
	}
	for i := range needs {
		check := needs[i].Check
		x.isNeeded[check], x.neededResources[check.Group+"/"+check.RuleResource()] = true, true
	}
	for _, d := range denied {
		if x.byIntent[d.Lead.Check] = d.Lead.Origin.Kind == need.IntentOrigin; !x.byIntent[d.Lead.Check] {
			x.askedBy[d.Lead.Check] = d.Lead.Code
		}
	}
	roles := objects.Index.Roles()
	for i := range roles {
		if slices.ContainsFunc(x.denied, func(check probe.Check) bool { return roles[i].Allows(check) }) {
			x.candidates = append(x.candidates, &roles[i])
		}
	}
	return x
}

// cured returns the denied checks that the role would grant if it were bound in the namespace.
func (s *search) cured(role *rbac.Role, namespace string) []probe.Check {
	return filter(s.denied, IntendedRole{Role: role, Namespace: namespace}.Cures)
}

// isNoticeablyMissing reports whether at least a quarter of the needs that the role would meet are denied. If fewer are,
// the account has a role of its own with a hole in it, and this one only happens to cover the hole.
func (s *search) isNoticeablyMissing(role *rbac.Role, namespace string) bool {
	met := filter(slices.Collect(maps.Keys(s.isNeeded)), IntendedRole{Role: role, Namespace: namespace}.Cures)
	return 4*len(s.cured(role, namespace)) >= len(met)
}

// isAboutNeededResources reports whether at least half of the role is about resources that the account needs.
func (s *search) isAboutNeededResources(role *rbac.Role) bool {
	checks := rbac.Checks(role.Rules, "")
	related := filter(checks, func(check probe.Check) bool { return s.neededResources[check.Group+"/"+check.RuleResource()] })
	return len(checks) > 0 && 2*len(related) >= len(checks) && !isGeneralPurpose(role)
}

// matchesNeeds reports whether the account needs four in five of the rights that the role would give it in that scope.
func (s *search) matchesNeeds(role *rbac.Role, namespace string) bool {
	checks := rbac.Checks(role.Rules, namespace)
	needed := filter(checks, func(check probe.Check) bool {
		ownNamespace := check
		ownNamespace.Namespace = check.Name
		return s.isNeeded[check] || check.Resource == "namespaces" && s.isNeeded[ownNamespace]
	})
	return len(checks) > 0 && 5*len(needed) >= 4*len(checks) && !isGeneralPurpose(role)
}

// fits reports whether the role gives little beyond the needs. One that evidently is the account's own may also
// give other verbs on the same resources, since a profile lists less than a chart grants.
func (s *search) fits(role *rbac.Role, namespace string, evidentlyOwn bool) bool {
	inScope := slices.ContainsFunc(s.cured(role, namespace), func(check probe.Check) bool { return check.Namespace == namespace })
	return s.matchesNeeds(role, namespace) || evidentlyOwn && inScope && s.isAboutNeededResources(role) && !hasWildcard(role)
}

func hasWildcard(role *rbac.Role) bool {
	return slices.ContainsFunc(rbac.Checks(role.Rules, ""), func(check probe.Check) bool { return check.Verb == "*" || check.Resource == "*" })
}

// isGeneralPurpose reports whether the role is one for people or for everything. It covers any account's needs by chance.
func isGeneralPurpose(role *rbac.Role) bool {
	return role.BuiltIn() && !role.ForDelegation() || grantsEverything(role)
}

func grantsEverything(role *rbac.Role) bool {
	return probe.Check{Verb: "*", Group: "*", Resource: "*"}.AllowedByAny(role.Rules)
}

func setOf(checks []probe.Check) map[probe.Check]bool {
	set := make(map[probe.Check]bool, len(checks))
	for _, check := range checks {
		set[check] = true
	}
	return set
}

func filter(checks []probe.Check, keep func(probe.Check) bool) []probe.Check {
	kept, _ := split(checks, keep)
	return kept
}
