package subject

import (
	"context"
	"maps"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Objects is the RBAC objects among which the causes of an account's failures are looked for.
type Objects struct {
	Index *rbac.Index
	// SeesAllClusterScoped means that no ClusterRole or ClusterRoleBinding is out of sight.
	// Only then can it be said that nothing binds or aggregates a role.
	SeesAllClusterScoped bool
	// LacksRoleBindings means that those of some namespace are out of sight, so a ClusterRole that looks unbound may be in use there.
	LacksRoleBindings bool
	// MissingRoles and MissingAccounts hold what bindings refer to and is known not to exist.
	MissingRoles    map[rbac.Ref]bool
	MissingAccounts map[probe.Account]bool
	// Siblings holds the accounts of the same namespace.
	Siblings []cluster.Account
	Gaps     []gap.Gap
}

// Misaddressed is a binding to an account that does not exist.
type Misaddressed struct {
	Binding *rbac.Binding
	To      probe.Account
}

// BindingsAlone is for a diagnosis with nothing to explain. Roles are many, so only a failure lists them all.
func (r *Reader) BindingsAlone() Objects {
	index, _ := r.bindings()
	return Objects{Index: index}
}

// Objects reads what it takes to explain denied checks: all roles and bindings, and which accounts nearby exist.
func (r *Reader) Objects(ctx context.Context, s *Subject, denied []probe.Check) Objects {
	index, indexErr := r.roles()
	_, rolesErr := r.view.ClusterRoles.List(ctx, "")
	_, bindingsErr := r.view.ClusterRoleBindings.List(ctx, "")
	_, namespacedErr := r.view.RoleBindings.List(ctx, "")
	objects := Objects{
		Index: index, MissingRoles: map[rbac.Ref]bool{},
		SeesAllClusterScoped: rolesErr == nil && bindingsErr == nil, LacksRoleBindings: namespacedErr != nil || r.view.LimitedTo() != "",
	}
	for _, grant := range r.withRoles(ctx, grantsOf(s.OwnBindings(index))) {
		objects.MissingRoles[grant.Binding.Role()] = grant.Role.Missing()
	}

	if len(denied) > 0 {
		objects.Gaps = gap.Of("why the checks are denied (the RBAC objects)", indexErr)
	}
	if s.IsPerson() {
		return objects
	}

	account := s.Account
	var siblingsErr error
	objects.Siblings, siblingsErr = r.view.Accounts.List(ctx, account.Namespace)
	// A binding that was meant for the account names a sibling, or a namesake elsewhere.
	deniedIn := map[string]bool{"": true}
	for _, check := range denied {
		deniedIn[check.Namespace] = true
	}
	named, boundErr := r.missingBoundIn(ctx, account.Namespace)
	named = slices.Clone(named)
	for _, binding := range index.BindingsToAccountsNamed(account.Name) {
		if deniedIn[binding.Namespace] {
			named = append(named, binding.AccountsNamed(account.Name)...)
		}
	}
	var missingErr error
	objects.MissingAccounts, missingErr = r.missingAmong(ctx, named)
	if len(denied) > 0 {
		objects.Gaps = append(objects.Gaps, gap.Of("whether the rights were given to another account", gap.Worst(siblingsErr, boundErr, missingErr))...)
	}
	return objects
}

// misaddressedTo finds the bindings to accounts of this name that do not exist. A RoleBinding to an account
// of its own namespace is left out: that is how every tenant binds its own namesake.
func (r *Reader) misaddressedTo(ctx context.Context, name string) ([]Misaddressed, error) {
	return r.misaddressed.Get(name, func() ([]Misaddressed, error) {
		index, _ := r.bindings()
		var candidates []Misaddressed
		var accounts []probe.Account
		for _, binding := range index.BindingsToAccountsNamed(name) {
			for _, account := range binding.AccountsNamed(name) {
				if account.Namespace != binding.Namespace {
					candidates, accounts = append(candidates, Misaddressed{binding, account}), append(accounts, account)
				}
			}
		}
		missing, err := r.missingAmong(ctx, accounts)
		return slices.DeleteFunc(candidates, func(m Misaddressed) bool { return !missing[m.To] }), err
	})
}

// missingBoundIn returns the accounts of a namespace that bindings name, and that are known not to exist.
func (r *Reader) missingBoundIn(ctx context.Context, namespace string) ([]probe.Account, error) {
	return r.missingBound.Get(namespace, func() ([]probe.Account, error) {
		index, _ := r.bindings()
		_, _ = r.view.Accounts.List(ctx, namespace) // One list answers for all of them.
		missing, err := r.missingAmong(ctx, index.AccountsBoundIn(namespace))
		return slices.DeleteFunc(slices.Clone(index.AccountsBoundIn(namespace)), func(account probe.Account) bool { return !missing[account] }), err
	})
}

// missingAmong returns which of the accounts are known not to exist. One named default is missing only with its namespace.
// For more than a few namespaces, one list of all accounts costs less than a request for each.
func (r *Reader) missingAmong(ctx context.Context, accounts []probe.Account) (map[probe.Account]bool, error) {
	const maxNamespaces = 4
	wanted, namespaces := map[probe.Account]bool{}, map[string]bool{}
	for _, account := range accounts {
		wanted[account], namespaces[account.Namespace] = true, true
	}
	if len(namespaces) > maxNamespaces {
		if _, err := r.view.Accounts.List(ctx, ""); err != nil && r.view.Client != nil {
			return nil, err
		}
	}
	accounts = slices.SortedFunc(maps.Keys(wanted), probe.Account.Compare)
	lookups := readEach(accounts, func(account probe.Account) (cluster.Account, error) {
		if account.Name == cluster.DefaultAccount {
			return cluster.Account{}, r.view.LacksNamespace(ctx, account.Namespace)
		}
		return r.view.Accounts.Get(ctx, refOf(account))
	})
	missing := map[probe.Account]bool{}
	var err error
	for _, account := range accounts {
		missing[account], err = lookups[account].Missing(), gap.Worst(err, unlessNotFound(lookups[account].Err))
	}
	return missing, err
}
