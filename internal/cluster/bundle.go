package cluster

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// findLooseRoles gives each CSV of a bundle the Roles that no binding refers to. operator-sdk leaves
// such a file when a marker sets namespace= and the binding still names a ClusterRole.
func (s *Snapshot) findLooseRoles(bundled []*csvObject) {
	if len(bundled) == 0 {
		return
	}
	index := s.Index()
	for i := range s.CSVs {
		csv := &s.CSVs[i]
		if !slices.ContainsFunc(bundled, func(o *csvObject) bool { return refOf(&o.Metadata) == csv.Ref }) {
			continue
		}
		for _, role := range s.Roles {
			if len(index.BindingsOfRole(role.Ref)) == 0 && !role.BuiltIn() {
				csv.Loose = append(csv.Loose, role)
			}
		}
		for _, account := range csv.Accounts {
			for _, binding := range index.BindingsToAccountsNamed(account) {
				if role := index.Role(binding.Role()); role != nil {
					csv.BoundInBundle = append(csv.BoundInBundle, Permission{Account: account, Rules: role.Rules})
				}
			}
		}
	}
}

// install adds what OLM would create for a CSV. With no OperatorGroup to say otherwise it takes
// the operator's own namespace, the strictest mode, unless the CSV supports only all namespaces.
func (s *Snapshot) install(wire *csvObject) {
	csv := &s.CSVs[slices.IndexFunc(s.CSVs, func(c CSV) bool { return c.Ref == refOf(&wire.Metadata) })]
	switch {
	case csv.Targets != nil:
	case csv.AllNamespacesOnly:
		csv.Targets = []string{""}
	default:
		csv.Targets = []string{csv.Namespace}
	}
	s.Workloads = append(s.Workloads, wire.workloads()...)
	accounts := slices.Clone(csv.Accounts)
	for _, permission := range slices.Concat(csv.Permissions, csv.ClusterPermissions) {
		accounts = append(accounts, permission.Account)
	}
	for _, account := range slices.Compact(slices.Sorted(slices.Values(accounts))) {
		ref := rbac.Ref{Namespace: csv.Namespace, Name: account}
		if !slices.ContainsFunc(s.Accounts, func(a Account) bool { return a.Ref == ref }) {
			s.Accounts = append(s.Accounts, Account{Ref: ref})
		}
		s.grant(csv, account, rbac.Ref{Name: csv.Name + "-" + account + "-cluster"}, RulesFor(csv.ClusterPermissions, account))
		for _, namespace := range append([]string{csv.Namespace}, csv.Targets...) {
			s.grant(csv, account, rbac.Ref{Namespace: namespace, Name: csv.Name + "-" + account}, RulesFor(csv.Permissions, account))
		}
	}
	// A bundle cannot know the namespace, so a subject with none means the operator's.
	for i := range s.ClusterRoleBindings {
		for j, subject := range s.ClusterRoleBindings[i].Subjects {
			if subject.Kind == rbacv1.ServiceAccountKind && subject.Namespace == "" {
				s.ClusterRoleBindings[i].Subjects[j].Namespace = csv.Namespace
			}
		}
	}
}

func (s *Snapshot) grant(csv *CSV, account string, ref rbac.Ref, rules []rbacv1.PolicyRule) {
	if len(rules) == 0 {
		return
	}
	owner := "ClusterServiceVersion " + csv.Name
	role := rbac.Role{Ref: ref, Owner: owner, Rules: rules}
	binding := rbac.Binding{
		Ref: ref, Owner: owner, RoleKind: rbac.RoleKind, RoleName: ref.Name,
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: csv.Namespace, Name: account}},
	}
	if ref.Namespace != "" {
		s.Roles, s.RoleBindings = append(s.Roles, role), append(s.RoleBindings, binding)
		return
	}
	binding.RoleKind = rbac.ClusterRoleKind
	s.ClusterRoles, s.ClusterRoleBindings = append(s.ClusterRoles, role), append(s.ClusterRoleBindings, binding)
}
