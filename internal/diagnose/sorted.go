package diagnose

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// sortedDenials is the denials of a text, by whom they are about.
type sortedDenials struct {
	// accounts is in order of first appearance, but for the fallback, which comes first.
	accounts  []probe.Account
	byAccount map[probe.Account][]denial.Denial
	// others holds the denials that are no account's.
	others []denial.Denial
}

func sortDenials(denials []denial.Denial, fallback *probe.Account) sortedDenials {
	sorted := sortedDenials{byAccount: map[probe.Account][]denial.Denial{}}
	for _, logged := range denials {
		account, isAccount := probe.AccountOfUser(logged.User)
		meant := cmp.Or(logged.Writer, ptr.Deref(fallback, probe.Account{}))
		switch {
		case logged.Kind == denial.StartupError:
			continue
		case logged.User == "" && meant.Name != "" && !logged.OfCollector:
			// OLM names the account of its own namespace alone.
			account = probe.Account{Namespace: meant.Namespace, Name: cmp.Or(logged.Account, meant.Name)}
		case !isAccount || logged.OfCollector || subject.IsKnownController(account):
			sorted.others = append(sorted.others, logged)
			continue
		}
		if sorted.byAccount[account] == nil {
			position := len(sorted.accounts)
			if fallback != nil && account == *fallback {
				position = 0
			}
			sorted.accounts = slices.Insert(sorted.accounts, position, account)
		}
		sorted.byAccount[account] = append(sorted.byAccount[account], logged)
	}
	return sorted
}

// and returns the denials of both texts.
func (s sortedDenials) and(other sortedDenials) sortedDenials {
	if s.byAccount == nil {
		return other
	}
	for _, account := range other.accounts {
		if s.byAccount[account] == nil {
			s.accounts = append(s.accounts, account)
		}
		s.byAccount[account] = append(s.byAccount[account], other.byAccount[account]...)
	}
	s.others = append(s.others, other.others...)
	return s
}
