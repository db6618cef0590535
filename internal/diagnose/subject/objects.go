package subject

import (
	"context"
	"maps"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Objects is the RBAC objects around an account, in which the causes of its failures are looked for.
type Objects struct {
	// Index holds all bindings. It holds the roles too only after WithRoles.
	Index *rbac.Index
	// SeesAllClusterScoped means that no ClusterRole or ClusterRoleBinding is out of sight.
	// Only then can it be said that nothing binds or aggregates a role.
	SeesAllClusterScoped bool
	// MissingRoles and MissingAccounts hold what bindings refer to and is known not to exist.
	MissingRoles    map[rbac.Ref]bool
	MissingAccounts map[probe.Account]bool
	// Misaddressed holds the bindings to the account's name in a namespace that has no such account.
	Misaddressed []Misaddressed
	// Siblings holds the accounts of the same namespace, after WithRoles.
	Siblings []cluster.Account
	Gaps     []gap.Gap
}

// Misaddressed is a binding to an account that does not exist.
type Misaddressed struct {
	Binding *rbac.Binding
	To      probe.Account
}

// Bindings reads what every diagnosis checks: the account's bindings, and those that may be meant for it.
func (r *Reader) Bindings(ctx context.Context, account probe.Account) Objects {
	index, err := r.bindings()
	objects := Objects{Index: index, MissingRoles: map[rbac.Ref]bool{}, MissingAccounts: map[probe.Account]bool{}}
	var refs []rbac.Ref
	for _, binding := range index.DirectBindings(account) {
		refs = append(refs, binding.Role())
	}
	roles := readEach(refs, func(ref rbac.Ref) (rbac.Role, error) { return r.view.Role(ctx, ref) })
	var lookupErr error
	objects.Misaddressed, lookupErr = r.misaddressedTo(ctx, account.Name)
	for _, ref := range refs {
		objects.MissingRoles[ref], lookupErr = roles[ref].Missing(), gap.Worst(lookupErr, unlessNotFound(roles[ref].Err))
	}
	// Files often lack a built-in role or another namespace's accounts. That matters only to a denied check,
	// which then has a gap of its own.
	if gap.KindOf(lookupErr) != report.NotKnown {
		err = gap.Worst(err, lookupErr)
	}
	objects.Gaps = gap.Of("the account's bindings", err)
	return objects
}

// WithRoles adds what it takes to explain denied checks: all roles, and which accounts nearby exist.
func (r *Reader) WithRoles(ctx context.Context, account probe.Account, objects Objects, denied []probe.Check) Objects {
	index, indexErr := r.roles()
	_, rolesErr := r.view.ClusterRoles.List(ctx, "")
	_, bindingsErr := r.view.ClusterRoleBindings.List(ctx, "")
	objects.Index, objects.SeesAllClusterScoped = index, rolesErr == nil && bindingsErr == nil

	var siblingsErr error
	objects.Siblings, siblingsErr = r.view.Accounts.List(ctx, account.Namespace)
	// A binding that was meant for the account names a sibling, or a namesake elsewhere.
	deniedIn := map[string]bool{"": true}
	for _, check := range denied {
		deniedIn[check.Namespace] = true
	}
	named := slices.Clone(index.AccountsBoundIn(account.Namespace))
	for _, binding := range index.BindingsToAccountsNamed(account.Name) {
		if deniedIn[binding.Namespace] {
			named = append(named, binding.AccountsNamed(account.Name)...)
		}
	}
	var missingErr error
	objects.MissingAccounts, missingErr = r.missingAmong(ctx, named)
	if len(denied) > 0 {
		objects.Gaps = slices.Concat(objects.Gaps, gap.Of("why the checks are denied (the RBAC objects)", indexErr),
			gap.Of("whether the rights were given to another account", gap.Worst(siblingsErr, missingErr)))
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

// missingAmong returns which of the accounts are known not to exist. Accounts named default always do.
// For more than a few namespaces, one list of all accounts costs less than a request for each.
func (r *Reader) missingAmong(ctx context.Context, accounts []probe.Account) (map[probe.Account]bool, error) {
	const maxNamespaces = 4
	wanted, namespaces := map[probe.Account]bool{}, map[string]bool{}
	for _, account := range accounts {
		if account.Name != cluster.DefaultAccount {
			wanted[account], namespaces[account.Namespace] = true, true
		}
	}
	if len(namespaces) > maxNamespaces {
		if _, err := r.view.Accounts.List(ctx, ""); err != nil && r.view.Client != nil {
			return nil, err
		}
	}
	accounts = slices.SortedFunc(maps.Keys(wanted), probe.Account.Compare)
	lookups := readEach(accounts, func(account probe.Account) (cluster.Account, error) { return r.view.Accounts.Get(ctx, refOf(account)) })
	missing := map[probe.Account]bool{}
	var err error
	for _, account := range accounts {
		missing[account], err = lookups[account].Missing(), gap.Worst(err, unlessNotFound(lookups[account].Err))
	}
	return missing, err
}
