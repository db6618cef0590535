package rbac

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Index answers questions about roles and bindings. It is read-only once made.
type Index struct {
	roles      []Role
	roleByRef  map[Ref]*Role
	aggregated []*Role
	byRole     map[Ref][]*Binding
	// bySubject is keyed by the last part of a subject's name, so that near misses are found too.
	bySubject map[string][]*Binding
}

// NewIndex indexes the objects, and keeps the slices.
func NewIndex(roles []Role, bindings []Binding) *Index {
	x := &Index{roles: roles, roleByRef: make(map[Ref]*Role, len(roles)), byRole: map[Ref][]*Binding{}, bySubject: map[string][]*Binding{}}
	for i := range roles {
		role := &roles[i]
		x.roleByRef[role.Ref] = role
		if len(role.Aggregates) > 0 {
			x.aggregated = append(x.aggregated, role)
		}
	}
	for i := range bindings {
		binding := &bindings[i]
		x.byRole[binding.Role()] = append(x.byRole[binding.Role()], binding)
		for _, subject := range binding.Subjects {
			key := lastPart(subject.Name)
			if known := x.bySubject[key]; len(known) == 0 || known[len(known)-1] != binding {
				x.bySubject[key] = append(known, binding)
			}
		}
	}
	return x
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ":/")+1:] }

// Roles returns every role.
func (x *Index) Roles() []Role { return x.roles }

// Role returns nil for a role that the index lacks.
func (x *Index) Role(ref Ref) *Role { return x.roleByRef[ref] }

// Aggregated returns the roles that have an aggregation rule.
func (x *Index) Aggregated() []*Role { return x.aggregated }

// BindingsOf returns the bindings that refer to the role.
func (x *Index) BindingsOf(role Ref) []*Binding { return x.byRole[role] }

// Mentioning returns the bindings with a subject of that name, of any kind and in any namespace.
func (x *Index) Mentioning(name string) []*Binding { return x.bySubject[lastPart(name)] }

// Naming returns the bindings that name the account itself.
func (x *Index) Naming(account probe.Account) []*Binding {
	return slices.DeleteFunc(slices.Clone(x.Mentioning(account.Name)), func(b *Binding) bool { return !b.Names(account) })
}

// Reaching returns the bindings that apply to the account, by name or through a group.
func (x *Index) Reaching(account probe.Account) []*Binding {
	bindings := x.Naming(account)
	for _, group := range account.Groups() {
		for _, binding := range x.Mentioning(group) {
			inGroup := slices.ContainsFunc(binding.Subjects, func(s rbacv1.Subject) bool { return s.Kind == rbacv1.GroupKind && s.Name == group })
			if inGroup && !slices.Contains(bindings, binding) {
				bindings = append(bindings, binding)
			}
		}
	}
	return bindings
}

// Grants reports whether one of the bindings grants the check.
func (x *Index) Grants(bindings []*Binding, check probe.Check) bool {
	return slices.ContainsFunc(bindings, func(binding *Binding) bool {
		role := x.Role(binding.Role())
		return role != nil && binding.Covers(check) && check.AllowedByAny(role.Rules)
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
