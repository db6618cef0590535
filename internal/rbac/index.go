package rbac

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Index answers questions about roles and bindings. It is read-only once made.
type Index struct {
	roles         []Role
	roleByRef     map[Ref]*Role
	aggregated    []*Role
	byRole        map[Ref][]*Binding
	byUser        map[string][]*Binding
	byGroup       map[string][]*Binding
	byAccountName map[string][]*Binding
	accountsIn    map[string][]probe.Account
}

// NewIndex indexes the objects, and keeps the slices.
func NewIndex(roles []Role, bindings []Binding) *Index {
	x := &Index{
		byRole: map[Ref][]*Binding{}, accountsIn: map[string][]probe.Account{},
		byUser: map[string][]*Binding{}, byGroup: map[string][]*Binding{}, byAccountName: map[string][]*Binding{},
	}
	for i := range bindings {
		binding := &bindings[i]
		x.byRole[binding.Role()] = append(x.byRole[binding.Role()], binding)
		for _, subject := range binding.Subjects {
			if account, isAccount := binding.AccountOf(subject); isAccount {
				user := account.Username()
				if len(x.byUser[user]) == 0 {
					x.accountsIn[account.Namespace] = append(x.accountsIn[account.Namespace], account)
				}
				addOnce(x.byUser, user, binding)
				addOnce(x.byAccountName, account.Name, binding)
			} else if subject.Kind == rbacv1.UserKind {
				addOnce(x.byUser, subject.Name, binding)
			} else if subject.Kind == rbacv1.GroupKind {
				addOnce(x.byGroup, subject.Name, binding)
			}
		}
	}
	return x.WithRoles(roles)
}

// WithRoles returns an index of the same bindings and these roles.
func (x Index) WithRoles(roles []Role) *Index {
	x.roles, x.roleByRef, x.aggregated = roles, make(map[Ref]*Role, len(roles)), nil
	for i := range roles {
		role := &roles[i]
		x.roleByRef[role.Ref] = role
		if len(role.Aggregates) > 0 {
			x.aggregated = append(x.aggregated, role)
		}
	}
	return &x
}

// addOnce keeps a binding that lists one subject twice from being indexed twice.
func addOnce(index map[string][]*Binding, key string, binding *Binding) {
	if filed := index[key]; len(filed) == 0 || filed[len(filed)-1] != binding {
		index[key] = append(filed, binding)
	}
}

// Roles returns every role.
func (x *Index) Roles() []Role { return x.roles }

// Role returns nil for a role that the index lacks.
func (x *Index) Role(ref Ref) *Role { return x.roleByRef[ref] }

// Aggregated returns the roles that have an aggregation rule.
func (x *Index) Aggregated() []*Role { return x.aggregated }

// IsAggregated reports whether some aggregated role selects the role.
func (x *Index) IsAggregated(role *Role) bool {
	return slices.ContainsFunc(x.aggregated, func(parent *Role) bool { return parent.Selects(role) })
}

// BindingsToName returns the bindings whose subject is a user or a group of exactly that name, and no account.
func (x *Index) BindingsToName(name string) []*Binding {
	if _, isAccount := probe.AccountOfUser(name); isAccount {
		return x.byGroup[name]
	}
	return slices.Concat(x.byUser[name], x.byGroup[name])
}

// BindingsOfRole returns the bindings that refer to the role.
func (x *Index) BindingsOfRole(role Ref) []*Binding { return x.byRole[role] }

// BindingsToAccountsNamed returns the bindings whose subject is an account of that name, in any namespace.
func (x *Index) BindingsToAccountsNamed(name string) []*Binding { return x.byAccountName[name] }

// AccountsBoundIn returns the accounts of a namespace that any binding names, whether or not they exist.
func (x *Index) AccountsBoundIn(namespace string) []probe.Account { return x.accountsIn[namespace] }

// DirectBindings returns the bindings whose subject is the account itself, and not one of its groups.
func (x *Index) DirectBindings(account probe.Account) []*Binding { return x.byUser[account.Username()] }

// EffectiveBindings returns the bindings that apply to the identity, by its name or through a group.
func (x *Index) EffectiveBindings(identity probe.Identity) []*Binding {
	bindings := slices.Clone(x.byUser[identity.User])
	for _, group := range identity.Groups {
		bindings = append(bindings, x.byGroup[group]...)
	}
	return bindings
}

// BindingsThatGrant returns all bindings that grant the check to anyone, in the order of their roles.
func (x *Index) BindingsThatGrant(check probe.Check) []*Binding {
	var granting []*Binding
	for i := range x.roles {
		if role := &x.roles[i]; role.Allows(check) {
			granting = append(granting, slices.DeleteFunc(slices.Clone(x.byRole[role.Ref]), func(b *Binding) bool { return !b.Covers(check) })...)
		}
	}
	return granting
}

// Grants reports whether one of the bindings grants the check.
func (x *Index) Grants(bindings []*Binding, check probe.Check) bool {
	return slices.ContainsFunc(bindings, func(binding *Binding) bool {
		role := x.Role(binding.Role())
		return role != nil && binding.Covers(check) && role.Allows(check)
	})
}

// Aggregate fills each aggregated role with the rules that the cluster's controller would give it.
func Aggregate(roles []Role) {
	x := NewIndex(roles, nil)
	parts := map[*Role][]*Role{}
	for _, aggregated := range x.aggregated {
		for i := range roles {
			if aggregated.Selects(&roles[i]) {
				parts[aggregated] = append(parts[aggregated], &roles[i])
			}
		}
	}
	for _, aggregated := range x.aggregated {
		var rules []rbacv1.PolicyRule
		// Aggregated roles can select each other, also in a circle.
		for reached, next := []*Role{aggregated}, 0; next < len(reached); next++ {
			role := reached[next]
			if len(role.Aggregates) == 0 {
				rules = append(rules, role.Rules...)
			}
			for _, part := range parts[role] {
				if !slices.Contains(reached, part) {
					reached = append(reached, part)
				}
			}
		}
		// With no part in sight, as in a dump of this role alone, the rules that it came with stand.
		if len(parts[aggregated]) > 0 {
			aggregated.Rules = rules
		}
	}
}
