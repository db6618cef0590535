package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Holder returns the one of the candidates whose own bindings grant nearly all of the denied checks.
func Holder(index *rbac.Index, candidates []probe.Account, denied []probe.Check) (probe.Account, bool) {
	var holder probe.Account
	most := 0
	for _, candidate := range candidates {
		bindings := index.DirectBindings(candidate)
		if held := len(filter(denied, func(check probe.Check) bool { return index.Grants(bindings, check) })); held > most {
			holder, most = candidate, held
		}
	}
	return holder, most > 0 && 5*most >= 4*len(denied)
}

// Almighty reports whether the account is bound to a role for people or for everything.
func Almighty(index *rbac.Index, account probe.Account) bool {
	return slices.ContainsFunc(index.DirectBindings(account), func(binding *rbac.Binding) bool {
		role := index.Role(binding.Role())
		return role != nil && broad(role)
	})
}
