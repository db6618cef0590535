package subject

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Surroundings is the RBAC objects that may show what an account was meant to have.
type Surroundings struct {
	// Own holds the bindings that name the account, and ThroughGroups those that name one of its groups.
	Own, ThroughGroups []Grant
	// Missed holds the bindings whose subject is nearly the account, and is nobody else's account.
	Missed []Grant
	// Unbound holds the ClusterRoles, and the Roles of its namespace, that nothing binds or aggregates.
	// It is read only if one of them may be the account's.
	Unbound []*rbac.Role
	// Siblings holds the other accounts of its namespace. It is read only if something may be theirs instead.
	Siblings []Sibling
	// NameIsShared means that pods of another namespace run as an account of this name. It is read only if that matters.
	NameIsShared bool
}

// Grant is a binding with its role.
type Grant struct {
	Binding *rbac.Binding
	// Subject is the position of the one that is, or nearly is, the account.
	Subject int
	Role    Lookup[rbac.Role]
	// OtherKind is read if Role is missing: the Role of that name in place of a ClusterRole, or the other way round. It may be nil.
	OtherKind *rbac.Role
	// RoleIsShared means that the role is a ClusterRole which another binding refers to as well.
	RoleIsShared bool
}

// Checks returns what the grant gives.
func (g *Grant) Checks() []probe.Check { return rbac.Checks(g.Role.Value.Rules, g.Binding.Namespace) }

// Sibling is another account of the namespace.
type Sibling struct {
	cluster.Account
	IsUsed, IsBound bool
	// Own is read only for an unused sibling of default.
	Own []Grant
}

// surroundings reads them. Files often lack a built-in role or another namespace's accounts. That matters
// only to a denied check, which then has a gap of its own, so it leaves none here.
func (r *Reader) surroundings(ctx context.Context, s *Subject) (Surroundings, []gap.Gap) {
	index, bindingsErr := r.bindings()
	var around Surroundings
	var missedErr, namedErr, unboundErr, siblingsErr error
	var hasNamedRole bool
	var reads sync.WaitGroup
	reads.Go(func() { around.Own = r.withRoles(ctx, grantsOf(index.DirectBindings(s.Account))) })
	reads.Go(func() { around.Missed, missedErr = r.missed(ctx, s.Account) })
	// A profile says what is needed, and so whether a role is missing. A fix may have been outdated by a grant to a group.
	hasFix := slices.ContainsFunc(index.DirectBindings(s.Account), (*rbac.Binding).IsFix)
	if isUsed := len(s.Workloads)+len(s.CSVs) > 0; hasFix || isUsed && !s.HasOwnProfile() {
		reads.Go(func() {
			around.ThroughGroups = r.withRoles(ctx, grantsOf(index.EffectiveBindings(probe.Identity{Groups: s.Identity.Groups})))
		})
	}
	reads.Go(func() { hasNamedRole, namedErr = r.hasUnboundNamesake(ctx, s.Account) })
	reads.Wait()

	danglingRef := false
	for i := range around.Own {
		if grant := &around.Own[i]; grant.Role.Missing() {
			danglingRef, grant.OtherKind = true, r.ofOtherKind(ctx, grant.Binding, s.Account)
		}
	}
	if hasNamedRole || danglingRef || !s.HasOwnProfile() && (len(around.Own) == 0 || s.Release().Name != "") {
		around.Unbound, unboundErr = r.unboundRoles(ctx, s.Account.Namespace)
	}
	if len(around.Unbound)+len(around.Missed) > 0 || s.Account.Name == cluster.DefaultAccount {
		around.Siblings, siblingsErr = r.siblings(ctx, s)
	}
	if len(around.Missed) > 0 || hasNamedRole {
		around.NameIsShared, _ = r.sharedNames.Get(s.Account.Name, func() (bool, error) { return r.isSharedName(ctx, s.Account.Name), nil })
	}

	for _, grant := range slices.Concat(around.Own, around.Missed) {
		missedErr = gap.Worst(missedErr, unlessNotFound(grant.Role.Err))
	}
	gaps := gap.Of("the account's bindings", gap.Worst(bindingsErr, unlessNotKnown(missedErr)))
	// Without a profile the report is incomplete anyway, and with one these roles hardly matter. Only a failure is news.
	if err := gap.Worst(namedErr, unboundErr, siblingsErr); r.view.Client != nil && gap.KindOf(err) == report.Unanswered {
		gaps = append(gaps, gap.Of("whether a role was meant for the account", err)...)
	}
	return around, gaps
}

func unlessNotKnown(err error) error {
	if gap.KindOf(err) == report.NotKnown && !errors.Is(err, cluster.ErrTooLarge) {
		return nil
	}
	return err
}

func grantsOf(bindings []*rbac.Binding) []Grant {
	grants := make([]Grant, len(bindings))
	for i, binding := range bindings {
		grants[i].Binding = binding
	}
	return grants
}

func (r *Reader) withRoles(ctx context.Context, grants []Grant) []Grant {
	refs := make([]rbac.Ref, len(grants))
	for i := range grants {
		refs[i] = grants[i].Binding.Role()
	}
	roles := readEach(refs, func(ref rbac.Ref) (rbac.Role, error) { return r.view.Role(ctx, ref) })
	index, _ := r.bindings()
	for i := range grants {
		grants[i].Role, grants[i].RoleIsShared = roles[refs[i]], refs[i].Namespace == "" && len(index.BindingsOfRole(refs[i])) > 1
	}
	return grants
}

func (r *Reader) ofOtherKind(ctx context.Context, binding *rbac.Binding, account probe.Account) *rbac.Role {
	ref := rbac.Ref{Name: binding.RoleName}
	if binding.RoleKind == rbac.ClusterRoleKind {
		ref.Namespace = cmp.Or(binding.Namespace, account.Namespace)
	}
	// Without it the binding is still reported, only with no manifest.
	if role, err := r.view.Role(ctx, ref); err == nil {
		return &role
	}
	return nil
}

// missed returns the bindings to a namesake that does not exist, to a missing account of its namespace with a name
// like its own, and to a user or a group whose name is a spelling of the account's.
func (r *Reader) missed(ctx context.Context, account probe.Account) ([]Grant, error) {
	index, _ := r.bindings()
	misaddressed, err := r.misaddressedTo(ctx, account.Name)
	// Names are slow to compare, so of many accounts only the missing ones are.
	const fewAccounts = 16
	bound := index.AccountsBoundIn(account.Namespace)
	if len(bound) > fewAccounts {
		if missing, err := r.missingBoundIn(ctx, account.Namespace); err == nil {
			bound = missing
		}
	}
	alike := slices.DeleteFunc(slices.Clone(bound), func(other probe.Account) bool {
		return other == account || account.Name == cluster.DefaultAccount || !spelling.Alike(other.Name, account.Name)
	})
	missing, alikeErr := r.missingAmong(ctx, alike)
	misaddressed = slices.Clone(misaddressed)
	for _, other := range alike {
		for _, binding := range index.DirectBindings(other) {
			if missing[other] {
				misaddressed = append(misaddressed, Misaddressed{binding, other})
			}
		}
	}

	var grants []Grant
	for _, m := range misaddressed {
		position := slices.IndexFunc(m.Binding.Subjects, func(s rbacv1.Subject) bool { named, _ := m.Binding.AccountOf(s); return named == m.To })
		grants = append(grants, Grant{Binding: m.Binding, Subject: position})
	}
	for _, name := range rbac.Spellings(account) {
		for _, binding := range index.BindingsToName(name) {
			position := slices.IndexFunc(binding.Subjects, func(s rbacv1.Subject) bool { return s.Name == name && s.Kind != rbacv1.ServiceAccountKind })
			grants = append(grants, Grant{Binding: binding, Subject: position})
		}
	}
	grants = slices.DeleteFunc(grants, func(g Grant) bool { return g.Binding.Names(account) })
	return r.withRoles(ctx, slices.CompactFunc(grants, func(a, b Grant) bool { return a.Binding == b.Binding })), gap.Worst(err, alikeErr)
}

// hasUnboundNamesake asks for the few roles that would bear the account's name. A cluster may have thousands
// of roles, so they are listed only if this or another sign says that one may be unbound.
func (r *Reader) hasUnboundNamesake(ctx context.Context, account probe.Account) (bool, error) {
	index, _ := r.bindings()
	var refs []rbac.Ref
	for _, name := range rbac.RoleNamesFor(account.Name) {
		refs = append(refs, rbac.Ref{Name: name}, rbac.Ref{Namespace: account.Namespace, Name: name})
	}
	refs = slices.DeleteFunc(refs, func(ref rbac.Ref) bool { return ref.BuiltIn() || len(index.BindingsOfRole(ref)) > 0 })
	var found bool
	var err error
	for _, role := range readEach(refs, func(ref rbac.Ref) (rbac.Role, error) { return r.view.Role(ctx, ref) }) {
		found, err = found || role.Err == nil, gap.Worst(err, unlessNotFound(role.Err))
	}
	return found, err
}

// unboundRoles returns none unless every binding and every ClusterRole is in sight.
func (r *Reader) unboundRoles(ctx context.Context, namespace string) ([]*rbac.Role, error) {
	bindings, err := r.bindings()
	if err != nil {
		return nil, err
	}
	in := func(namespace string) ([]*rbac.Role, error) {
		return r.unbound.Get(namespace, func() ([]*rbac.Role, error) {
			roles, err := r.view.RolesIn(ctx, namespace)
			index := bindings.WithRoles(roles)
			var unbound []*rbac.Role
			for i := range roles {
				if role := &roles[i]; err == nil && !role.BuiltIn() && len(index.BindingsOfRole(role.Ref)) == 0 && !role.IsForPeople() && !index.IsAggregated(role) {
					unbound = append(unbound, role)
				}
			}
			return unbound, err
		})
	}
	wide, wideErr := in("")
	narrow, narrowErr := in(namespace)
	return slices.Concat(wide, narrow), gap.Worst(wideErr, narrowErr)
}

func (r *Reader) siblings(ctx context.Context, s *Subject) ([]Sibling, error) {
	index, _ := r.bindings()
	all, err := r.accountsIn.Get(s.Account.Namespace, func() ([]Sibling, error) {
		accounts, err := r.view.Accounts.List(ctx, s.Account.Namespace)
		used := map[probe.Account]bool{}
		for i := range s.Neighbours {
			used[s.Neighbours[i].Account()] = true
		}
		siblings := make([]Sibling, len(accounts))
		for i, object := range accounts {
			account := probe.Account(object.Ref)
			siblings[i] = Sibling{Account: object, IsUsed: used[account], IsBound: len(index.DirectBindings(account)) > 0}
		}
		return siblings, err
	})
	siblings := slices.DeleteFunc(slices.Clone(all), func(other Sibling) bool { return other.Name == s.Account.Name || other.Name == cluster.DefaultAccount })
	for i := 0; i < len(siblings) && s.Account.Name == cluster.DefaultAccount; i++ {
		if sibling := &siblings[i]; !sibling.IsUsed {
			sibling.Own = r.withRoles(ctx, grantsOf(index.DirectBindings(probe.Account(sibling.Ref))))
		}
	}
	return siblings, err
}

// isSharedName reports whether pods of several namespaces run as an account of this name. What cannot be read shows nothing.
func (r *Reader) isSharedName(ctx context.Context, name string) bool {
	accounts, _ := r.view.Accounts.List(ctx, "")
	running := 0
	for _, account := range accounts {
		if account.Name != name {
			continue
		}
		workloads, _ := r.view.Workloads(ctx, account.Namespace)
		if len(workloadsOf(probe.Account(account.Ref), workloads)) > 0 {
			if running++; running > 1 {
				return true
			}
		}
	}
	return false
}
