package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// WrongAccount means that the pods run as the subject, while the rights were given to Holder.
type WrongAccount struct {
	Holder probe.Account
	Denied []Denied
}

// rightfulAccount returns the sibling whose own bindings grant four in five of the denied checks, if the pods were
// evidently meant to run as it. They were not if OLM chose their account, if that account has bindings and most of
// its rights, or if a binding that misses it explains the denials.
func rightfulAccount(s *subject.Subject, plan need.Plan, results verdict.Results, denied []Denied, mistakes []Mistake, objects subject.Objects) (probe.Account, bool) {
	hasBindings := len(objects.Index.DirectBindings(s.Account)) > 0
	misaddressed := slices.ContainsFunc(mistakes, func(m Mistake) bool {
		return m.Named.Name != "" && slices.ContainsFunc(m.Intended, func(role IntendedRole) bool { return role.Fits })
	})
	if len(s.Workloads) == 0 || len(s.CSVs) > 0 || hasBindings && 2*len(denied) < len(verdict.Outcomes(results.Needs)) || misaddressed {
		return probe.Account{}, false
	}
	var holder probe.Account
	most, used := 0, make(map[probe.Account]bool, len(s.Neighbours))
	for i := range s.Neighbours {
		used[s.Neighbours[i].Account()] = true
	}
	for _, object := range objects.Siblings {
		sibling := probe.Account(object.Ref)
		// A sibling that has pods of its own is taken only from default.
		isTaken := used[sibling] && s.Account.Name != cluster.DefaultAccount
		if sibling == s.Account || sibling.Name == cluster.DefaultAccount || isTaken || !isIntendedForWorkloads(s, plan, object, hasBindings, !used[sibling]) {
			continue
		}
		bindings := objects.Index.DirectBindings(sibling)
		if held := len(filter(checksOf(denied), func(check probe.Check) bool { return objects.Index.Grants(bindings, check) })); held > most {
			holder, most = sibling, held
		}
	}
	return holder, most > 0 && 5*most >= 4*len(denied)
}

// isIntendedForWorkloads asks for evidence that the subject's pods were meant to run as the sibling. That it holds the
// rights is none: so may a deployer. The evidence is the name that the operator's installer gives its account, the
// workload's own name, or the same Helm release. The last two count only if the subject was not meant for anything
// itself.
func isIntendedForWorkloads(s *subject.Subject, plan need.Plan, sibling cluster.Account, subjectHasBindings, unused bool) bool {
	account, isDefault := probe.Account(sibling.Ref), s.Account.Name == cluster.DefaultAccount
	namedByInstaller := func(account probe.Account) bool {
		return account == plan.IntendedAccount || slices.ContainsFunc(s.Profiles, func(p subject.Profile) bool { return p.Suits(account) })
	}
	namesake := slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool { return rbac.IsNamedFor(sibling.Name, w.Name) })
	sameRelease := unused && slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool {
		return w.Release.IsSame(sibling.Release) || w.Release.Name == "" && w.Owner != "" && w.Owner == sibling.Owner
	})
	return namedByInstaller(account) && !namedByInstaller(s.Account) || (isDefault || !subjectHasBindings) && (namesake || sameRelease)
}
