package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Mistake is one mistake in the RBAC objects.
type Mistake struct {
	Code    report.Code
	Message string
	// Checks are the denied checks that it explains, and Denied the same with their needs.
	Checks []probe.Check
	Denied []Denied
	// Edit mends it at the source, and Owner is the installer that holds that source.
	Edit  string
	Owner string
	// Bindings holds the bindings at fault, and Named the account that they name by mistake.
	Bindings []rbac.Ref
	Named    probe.Account
	// Role is the role at fault, if no binding is. Slip is what it has wrong, if that is a value in a rule.
	Role rbac.Ref
	Slip string
	// Intended holds the existing roles that were meant for the account and do not reach it.
	Intended []IntendedRole
	// Replaced means that the account has other bindings of that scope, which may be a narrower choice made on purpose.
	Replaced bool

	certainty certainty
}

// Objects names those at fault.
func (m *Mistake) Objects() []string {
	var objects []string
	for _, binding := range m.Bindings {
		objects = distinct.Append(objects, binding.AsBinding())
	}
	if m.Role.Name != "" {
		objects = append(objects, m.Role.AsRole())
	}
	return objects
}

// IntendedRole is a role that was meant for the account in a namespace, or cluster-wide for "".
type IntendedRole struct {
	Role      *rbac.Role
	Namespace string
	// Fits means that it gives little beyond the needs, so that to bind it is a small fix.
	Fits bool
	// Binding is the one that gives the role to someone else, and Subject the position of that someone.
	// It is nil if nothing binds the role.
	Binding *rbac.Binding
	Subject int
	// Shared means that this someone may exist, and so must keep the role.
	Shared bool
}

// Cures reports whether a binding of the role would grant the check.
func (r IntendedRole) Cures(check probe.Check) bool {
	return (r.Namespace == "" || r.Namespace == check.Namespace) && r.Role.Allows(check)
}

// certainty says how surely an object is the mistake.
type certainty int

const (
	// evident is an object that is the very reason why the checks are needs.
	evident certainty = iota - 1
	// certain is an object that is wrong whatever the account needs, and holds the denied rights.
	certain
	// likely is an object that is close, but may be meant as it is.
	likely
	// possible is a binding to a missing role, which may have held anything.
	possible
)

// score counts the checks that a mistake explains, half as much again if it is certain. Certainty also breaks ties.
// An evident one comes before all others.
func (m *Mistake) score() int {
	weight := map[certainty]int{evident: 1 << 16, certain: 12, likely: 8, possible: 8}[m.certainty]
	return len(m.Checks)*weight - int(m.certainty)
}

// choose picks the candidate with the best score, takes its checks away from the others, and repeats.
// So each check ends up under one mistake at most.
func choose(candidates []Mistake) []Mistake {
	var chosen []Mistake
	for len(candidates) > 0 {
		best := slices.MinFunc(candidates, func(a, b Mistake) int { return b.score() - a.score() })
		chosen = append(chosen, best)
		explained := setOf(best.Checks)
		for i := range candidates {
			candidates[i].Checks = filter(candidates[i].Checks, func(check probe.Check) bool { return !explained[check] })
		}
		candidates = slices.DeleteFunc(candidates, func(m Mistake) bool { return len(m.Checks) == 0 })
	}
	return chosen
}

// joinBySubject makes one mistake of all the bindings that name the same wrong account,
// as those of a chart do that was rendered for another namespace.
func joinBySubject(mistakes []Mistake) []Mistake {
	var joined []Mistake
	for _, m := range mistakes {
		i := slices.IndexFunc(joined, func(first Mistake) bool { return first.Named == m.Named && m.Named.Name != "" })
		if i < 0 {
			joined = append(joined, m)
			continue
		}
		first := &joined[i]
		first.Checks, first.Bindings, first.Intended = slices.Concat(first.Checks, m.Checks), slices.Concat(first.Bindings, m.Bindings), slices.Concat(first.Intended, m.Intended)
	}
	for i := range joined {
		if m := &joined[i]; len(m.Bindings) > 1 {
			var others []string
			for _, binding := range m.Bindings[1:] {
				others = append(others, binding.AsBinding())
			}
			m.Message += fmt.Sprintf("; more bindings with that subject: %d", len(others))
			m.Edit += "; likewise in " + strings.Join(others, ", ")
		}
	}
	return joined
}
