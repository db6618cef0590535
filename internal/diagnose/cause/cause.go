// Package cause is the fourth stage of a diagnosis. It answers: why not? It looks among the RBAC objects
// for the one mistake that explains the most denied checks. It does no I/O.
package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Causes sorts the denied checks by why they are denied. Each is in exactly one group.
type Causes struct {
	// ByPlatform holds those that an authorizer denies outright, so that no role helps.
	ByPlatform []Denied
	// WrongAccount is set if the rights were given to another account than the pods run as.
	WrongAccount *WrongAccount
	// Mistakes are in the RBAC objects.
	Mistakes []Mistake
	// Unexplained holds those for which nothing comes close, and those whose need has a cause of its own.
	Unexplained []Denied
	// Releases says of the unexplained checks how the account's roles stand to the operator's release.
	Releases Releases

	LooseEnds []LooseEnd
	// MissingObjects are those that the operator looks up and would not find.
	MissingObjects []MissingObject
	AppliedFixes   []AppliedFix

	// Index holds the objects that were searched.
	Index *rbac.Index
	Gaps  []gap.Gap
}

// Explain finds the causes of what the results deny.
func Explain(s *subject.Subject, plan need.Plan, results verdict.Results, objects subject.Objects) Causes {
	causes := Causes{Index: objects.Index, Gaps: slices.Clone(objects.Gaps)}
	causes.ByPlatform, causes.Unexplained = split(deniedChecks(results.Needs), Denied.byPlatform)

	if open, _ := split(causes.Unexplained, func(d Denied) bool { return !d.Lead.CauseKnown }); len(open) > 0 {
		mistakes := findMistakes(s, results.Needs, plan.Strays, open, objects)
		if holder, found := rightfulAccount(s, plan, results, open, mistakes, objects); found {
			causes.WrongAccount, causes.Unexplained = &WrongAccount{Holder: holder, Denied: causes.Unexplained}, nil
		} else {
			causes.Mistakes, causes.Unexplained = attribute(mistakes, causes.Unexplained)
		}
	}
	causes = withoutBackground(causes)
	causes.Releases = compareReleases(s.Account, causes.Unexplained, objects.Index)
	causes.LooseEnds = looseEnds(s.Account, plan.Strays, causes.Mistakes)
	if plan.General {
		causes.AppliedFixes = appliedFixes(s, results.Needs, objects.Index)
	}
	if len(plan.Lookups) > 0 {
		missing, gaps := MissingObjects(plan.Lookups, s.ClusterRoles)
		causes.MissingObjects, causes.Gaps = missing, append(causes.Gaps, gaps...)
	}
	return causes
}

// withoutBackground drops what explains only needs that nobody asked about.
func withoutBackground(causes Causes) Causes {
	asked := func(d Denied) bool {
		return slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return !n.Background })
	}
	causes.ByPlatform, _ = split(causes.ByPlatform, asked)
	causes.Unexplained, _ = split(causes.Unexplained, asked)
	causes.Mistakes, _ = split(causes.Mistakes, func(m Mistake) bool { return slices.ContainsFunc(m.Denied, asked) })
	if causes.WrongAccount != nil && !slices.ContainsFunc(causes.WrongAccount.Denied, asked) {
		causes.WrongAccount = nil
	}
	return causes
}

// attribute hands each mistake the denied checks that it explains, and returns the rest.
func attribute(mistakes []Mistake, denied []Denied) (_ []Mistake, rest []Denied) {
	byCheck := map[probe.Check]Denied{}
	for _, d := range denied {
		byCheck[d.Lead.Check] = d
	}
	mistakes = slices.Clone(mistakes)
	for i := range mistakes {
		for _, check := range mistakes[i].Checks {
			mistakes[i].Denied = append(mistakes[i].Denied, byCheck[check])
			delete(byCheck, check)
		}
	}
	rest, _ = split(denied, func(d Denied) bool { _, left := byCheck[d.Lead.Check]; return left })
	return mistakes, rest
}

func split[T any](items []T, matches func(T) bool) (matching, rest []T) {
	for _, item := range items {
		if matches(item) {
			matching = append(matching, item)
		} else {
			rest = append(rest, item)
		}
	}
	return matching, rest
}
