package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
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
	most := 0
	for _, sibling := range objects.Siblings {
		if sibling == s.Account || sibling.Name == cluster.DefaultAccount || !meantForWorkloads(s, plan, sibling, objects.Index) {
			continue
		}
		bindings := objects.Index.DirectBindings(sibling)
		if held := len(filter(ChecksOf(denied), func(check probe.Check) bool { return objects.Index.Grants(bindings, check) })); held > most {
			holder, most = sibling, held
		}
	}
	return holder, most > 0 && 5*most >= 4*len(denied)
}

// meantForWorkloads reports whether the subject's pods may be meant to run as the sibling. A subject with bindings of
// its own was meant for something, so only the installer's own naming outweighs it.
func meantForWorkloads(s *subject.Subject, plan need.Plan, sibling probe.Account, index *rbac.Index) bool {
	namedByInstaller := func(account probe.Account) bool {
		return account == plan.IntendedAccount || slices.ContainsFunc(s.Profiles, func(p subject.Profile) bool { return p.Suits(account) })
	}
	isDefault, hasBindings := s.Account.Name == cluster.DefaultAccount, len(index.DirectBindings(s.Account)) > 0
	unused := !slices.ContainsFunc(s.Neighbours, func(w cluster.Workload) bool { return w.Account() == sibling })
	namesake := slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool { return spelling.Similar(w.Name, sibling.Name) })
	generalPurpose := slices.ContainsFunc(index.DirectBindings(sibling), func(binding *rbac.Binding) bool {
		role := index.Role(binding.Role())
		return role != nil && isGeneralPurpose(role)
	})
	return namedByInstaller(sibling) && !namedByInstaller(s.Account) && (isDefault || unused) || namesake && isDefault ||
		(isDefault || !hasBindings) && unused && (namesake || !generalPurpose)
}
