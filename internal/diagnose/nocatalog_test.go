package diagnose

import (
	"slices"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// faultsInTheObjects names the real files that give a warning with no catalog, each for a fault that is there.
func faultsInTheObjects() map[string]report.Code {
	return map[string]report.Code{
		// Its hook's rule for jobs names the core group.
		"releases/capsule/0.14.0": report.NearMissRule,
		// ClusterTrustBundles have no namespace, and are in a Role.
		"releases/envoy-gateway/1.9.0": report.WrongScope,
	}
}

// mainBinding returns the binding that gives the account the most.
func (f realFile) mainBinding(account probe.Account) *rbac.Binding {
	index := f.stored.Index()
	size := func(binding *rbac.Binding) int {
		if role := index.Role(binding.Role()); role != nil {
			return len(rbac.SpellOutVerbs(rbac.Checks(role.Rules, "")))
		}
		return 0
	}
	return slices.MaxFunc(index.DirectBindings(account), func(a, b *rbac.Binding) int { return size(a) - size(b) })
}

func hasFinding(r *report.Report, code report.Code, severity report.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Code == code && f.Severity.Compare(severity) >= 0 })
}

func TestEveryOperatorWithNoCatalog(t *testing.T) {
	t.Parallel()
	var bound, oneMovedCaught, unboundCaught int
	for _, releases := range releasesByOperator(t) {
		f := releases[len(releases)-1]
		var problems, want []report.Code
		for _, finding := range f.scan(t, nil).Findings {
			if finding.Severity == report.Error {
				t.Errorf("%s: %s", f.name, finding.Message)
			}
			if finding.Severity == report.Warning {
				problems = append(problems, finding.Code)
			}
		}
		if want = distinct.Append(want, faultsInTheObjects()[f.name]); !slices.Equal(problems, want) {
			t.Errorf("%s: got the warnings %v, want %v", f.name, problems, want)
		}

		account := f.mainAccount()
		if len(f.grantsOf(account)) == 0 {
			continue
		}
		bound++
		if r := f.boundElsewhere(account, everyBinding).diagnose(t, nil, account); !hasFinding(r, report.BrokenBinding, report.Error) {
			t.Errorf("%s, bound in another namespace: the worst is %q", f.name, worstOf(r))
		}
		main := f.mainBinding(account).Ref
		if hasFinding(f.boundElsewhere(account, func(b *rbac.Binding) bool { return b.Ref == main }).diagnose(t, nil, account), report.BrokenBinding, report.Error) {
			oneMovedCaught++
		}
		if hasFinding(f.unbound(account).diagnose(t, nil, account), report.BrokenBinding, report.Warning) {
			unboundCaught++
		}
	}
	t.Logf("of %d main accounts that hold rights: %d caught with only the largest binding in another namespace, %d with all deleted", bound, oneMovedCaught, unboundCaught)
	if 4*unboundCaught < 3*bound || 10*oneMovedCaught < 9*bound {
		t.Error("want 75% of the deleted ones caught, and 90% of the others")
	}
}
