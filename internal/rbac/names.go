package rbac

import (
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Spellings returns the names that people give a User or a Group subject when they mean the account. The first is
// its bare name, which a person or a group may really have.
func Spellings(account probe.Account) []string {
	short := account.Namespace + ":" + account.Name
	return []string{account.Name, account.String(), short, account.Username(), "system:serviceaccounts:" + short}
}

// Stem returns an account's name without the words that only say that it is one.
func Stem(account string) string {
	for _, affix := range []string{"sa", "serviceaccount", "service-account", "account"} {
		account = strings.TrimPrefix(strings.TrimSuffix(account, "-"+affix), affix+"-")
	}
	return account
}

// RoleNamesFor returns the names that installers give the main role of an account.
func RoleNamesFor(account string) []string {
	stem := Stem(account)
	names := []string{stem, stem + "-role", stem + "-clusterrole", stem + "-cluster-role"}
	if stem != account {
		names = append(names, account)
	}
	// These are kubebuilder's.
	if project, found := strings.CutSuffix(stem, "controller-manager"); found {
		names = append(names, project+"manager-role", project+"leader-election-role")
	}
	return names
}

// HasNameOf reports whether an account has a workload's or a role's name, but for a usual suffix or prefix.
func HasNameOf(account, other string) bool { return spelling.Typo(Stem(account), other) }

// IsNamedFor reports whether an account has the workload's name, or the start of it, but for a usual suffix or prefix.
// Another word after the name, as in payments-deployer, makes it another's.
func IsNamedFor(account, workload string) bool {
	return HasNameOf(account, workload) || strings.HasPrefix(workload, Stem(account)+"-")
}

// The name of a fix starts with FixPrefix, and ends in a dash and a hash of FixHashBytes.
const (
	FixPrefix    = "rbacdoctor-"
	FixHashBytes = 6
)

// IsFix reports whether a role or a binding has the name of a fix. Every release has named them so.
func (r Ref) IsFix() bool {
	hash := r.Name[strings.LastIndex(r.Name, "-")+1:]
	return strings.HasPrefix(r.Name, FixPrefix) && len(hash) == 2*FixHashBytes && strings.Trim(hash, "0123456789abcdef") == ""
}
