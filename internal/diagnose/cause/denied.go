package cause

import (
	"cmp"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Denied is one denied check, with all the needs behind it.
type Denied struct {
	// Lead is the need that speaks for the check: the most severe, and of those the one that says most about why.
	Lead  *verdict.Need
	Needs []*verdict.Need
}

// deniedChecks groups the denied needs by check, in the order of the needs.
func deniedChecks(needs []verdict.Need) []Denied {
	var denied []Denied
	positions, ownWaivers := map[probe.Check]int{}, waiversNeededAnyway(needs)
	for i := range needs {
		n := &needs[i]
		if n.Outcome != probe.Denied || waivedOnceFixed(n, ownWaivers) || n.SecondGuess && firstGuessHolds(needs, n) {
			continue
		}
		position, seen := positions[n.Check]
		if !seen {
			position, positions[n.Check], denied = len(denied), len(denied), append(denied, Denied{Lead: n})
		}
		d := &denied[position]
		if d.Needs = append(d.Needs, n); cmp.Or(n.Severity.Compare(d.Lead.Severity), directness(n)-directness(d.Lead)) > 0 {
			d.Lead = n
		}
	}
	return denied
}

// firstGuessHolds reports whether the check that a logged denial most likely means may still be denied.
func firstGuessHolds(needs []verdict.Need, second *verdict.Need) bool {
	return slices.ContainsFunc(needs, func(n verdict.Need) bool {
		return n.Logged == second.Logged && !n.SecondGuess && n.Outcome != probe.Allowed
	})
}

// directness is highest for a need whose cause is known. Next comes the operator's own request, and last
// a right that something else asks for on its behalf.
func directness(n *verdict.Need) int {
	switch {
	case n.CauseKnown:
		return 2
	case n.Code == "":
		return 1
	}
	return 0
}

// waiversNeededAnyway returns the checks for bind and escalate that the operator needs in its own right.
func waiversNeededAnyway(needs []verdict.Need) []probe.Check {
	var checks []probe.Check
	for i := range needs {
		if n := &needs[i]; n.Code == "" && n.Severity != report.Info && (n.Check.Verb == "bind" || n.Check.Verb == "escalate") {
			checks = append(checks, n.Check)
		}
	}
	return checks
}

// waivedOnceFixed reports whether the operator needs all of the need's waiver anyway. Such an operator is
// not meant to hold the rules of the roles that it creates, and the lack of bind or escalate is the one cause.
func waivedOnceFixed(n *verdict.Need, neededAnyway []probe.Check) bool {
	return len(n.Unless) > 0 && !slices.ContainsFunc(n.Unless, func(waiver probe.Check) bool {
		return !slices.ContainsFunc(neededAnyway, func(check probe.Check) bool { return rbac.Includes(check, waiver) })
	})
}

func (d Denied) byPlatform() bool {
	return d.Lead.Verdict.Explicit || denial.IsPlatformReason(d.Lead.Verdict.Reason)
}

// checksOf returns the checks.
func checksOf(denied []Denied) []probe.Check {
	checks := make([]probe.Check, len(denied))
	for i, d := range denied {
		checks[i] = d.Lead.Check
	}
	return checks
}
