package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// LooseEnd is a binding that leads nowhere, and that no denied check was traced to.
type LooseEnd struct {
	Mistake
	Severity report.Severity
}

// strays turns the roles whose rules are needs, because they were evidently meant for the account, into mistakes.
// To bind such a role is the fix, unless it grants everything.
func (s *search) strays(strays []need.Stray) []Mistake {
	var mistakes []Mistake
	for _, stray := range strays {
		if stray.Role == nil || stray.Severity == report.Info && stray.Binding != nil {
			continue
		}
		mistake := unboundRole(stray.Role, s.account)
		if binding := stray.Binding; binding != nil && binding.Names(s.account) {
			mistake = misreferredRole(binding, stray.Role)
		} else if binding != nil {
			mistake = missedSubject(stray, s.account)
		}
		intended := IntendedRole{Role: stray.Role, Namespace: stray.Namespace, Fits: !grantsEverything(stray.Role)}
		if stray.Binding != nil && !stray.Binding.Names(s.account) {
			intended.Binding, intended.Subject, intended.Shared = stray.Binding, stray.Subject, stray.Binding.Subjects[stray.Subject].Name == s.account.Name && mistake.Named.Name == ""
		}
		mistake.Checks, mistake.Intended, mistake.certainty = s.cured(stray.Role, stray.Namespace), []IntendedRole{intended}, evident
		if len(mistake.Checks) > 0 {
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

func missedSubject(stray need.Stray, account probe.Account) Mistake {
	written := stray.Binding.Subjects[stray.Subject]
	if named, isAccount := stray.Binding.AccountOf(written); isAccount {
		return wrongSubject(stray.Binding, named, account)
	}
	return wrongKind(stray.Binding, written, account)
}

// looseEnds returns the bindings that miss and are not already blamed. If the role's rules are known, something else
// grants them or nothing needs them, so that is only untidy.
func looseEnds(account probe.Account, strays []need.Stray, blamed []Mistake) []LooseEnd {
	var loose []LooseEnd
	for _, stray := range strays {
		binding := stray.Binding
		if binding == nil || slices.ContainsFunc(blamed, func(m Mistake) bool { return slices.Contains(m.Bindings, binding.Ref) }) {
			continue
		}
		end := LooseEnd{missingRole(binding), stray.Severity}
		if !binding.Names(account) {
			end.Mistake = missedSubject(stray, account)
		}
		if stray.Role != nil {
			end.Severity = report.Info
		}
		loose = append(loose, end)
	}
	return loose
}
