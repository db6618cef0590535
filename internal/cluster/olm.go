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

// install adds what OLM would create for a CSV.
func (s *Snapshot) install(wire *csvObject) {
	csv := &s.CSVs[slices.IndexFunc(s.CSVs, func(c CSV) bool { return c.Ref == refOf(&wire.Metadata) })]
	csv.Targets = csv.TargetsByItself()
	s.Workloads = append(s.Workloads, wire.workloads()...)
	for _, named := range csv.AllAccounts() {
		ref, account := rbac.Ref(named), named.Name
		if !slices.ContainsFunc(s.Accounts, func(a Account) bool { return a.Ref == ref }) {
			s.Accounts = append(s.Accounts, Account{Ref: ref})
		}
		s.grant(csv, account, rbac.Ref{Name: csv.Name + "-" + account + "-cluster"}, RulesFor(csv.ClusterPermissions, account))
		for _, namespace := range append([]string{csv.Namespace}, csv.Targets...) {
			s.grant(csv, account, rbac.Ref{Namespace: namespace, Name: csv.Name + "-" + account}, RulesFor(csv.Permissions, account))
		}
	}
	s.grantWhatOLMAdds(csv, wire)
	// A bundle cannot know the namespace, so a subject with none means the operator's.
	for i := range s.ClusterRoleBindings {
		for j, subject := range s.ClusterRoleBindings[i].Subjects {
			if subject.Kind == rbacv1.ServiceAccountKind && subject.Namespace == "" {
				s.ClusterRoleBindings[i].Subjects[j].Namespace = csv.Namespace
			}
		}
	}
}

// grantWhatOLMAdds gives the rights that no CSV lists. An account whose permissions are lifted to all namespaces may
// read the namespaces. Each deployment may update its OperatorCondition. One behind a webhook or an APIService gets
// the two built-in roles for delegated authentication.
func (s *Snapshot) grantWhatOLMAdds(csv *CSV, wire *csvObject) {
	for _, permission := range csv.Permissions {
		if slices.Contains(csv.Targets, "") {
			s.grant(csv, permission.Account, rbac.Ref{Name: csv.Name + "-" + permission.Account + "-namespaces"},
				[]rbacv1.PolicyRule{{Verbs: []string{"get", "list", "watch"}, APIGroups: []string{""}, Resources: []string{namespacesResource}}})
		}
	}
	for _, deployment := range wire.workloads() {
		account := deployment.Account().Name
		s.grant(csv, account, rbac.Ref{Namespace: csv.Namespace, Name: csv.Name + "-" + account + "-condition"}, []rbacv1.PolicyRule{{
			Verbs: []string{"get", "update", "patch"}, APIGroups: []string{"operators.coreos.com"}, Resources: []string{"operatorconditions"}, ResourceNames: []string{csv.Name},
		}})
		if wire.serves(deployment.Name) {
			for _, role := range rbac.DelegationRoles() {
				s.bind(csv, account, rbac.Ref{Namespace: role.Namespace, Name: deployment.Name + "-service-" + role.Name}, role)
			}
		}
	}
}

// grant adds a role and a binding of one name.
func (s *Snapshot) grant(csv *CSV, account string, ref rbac.Ref, rules []rbacv1.PolicyRule) {
	if len(rules) == 0 {
		return
	}
	if role := (rbac.Role{Ref: ref, Owner: CSVOwner + csv.Name, Rules: rules}); ref.Namespace == "" {
		s.ClusterRoles = append(s.ClusterRoles, role)
	} else {
		s.Roles = append(s.Roles, role)
	}
	s.bind(csv, account, ref, ref)
}

func (s *Snapshot) bind(csv *CSV, account string, ref, role rbac.Ref) {
	binding := rbac.Binding{
		Ref: ref, Owner: CSVOwner + csv.Name, RoleKind: rbac.RoleKind, RoleName: role.Name,
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: csv.Namespace, Name: account}},
	}
	if ref.Namespace != "" {
		s.RoleBindings = append(s.RoleBindings, binding)
		return
	}
	binding.RoleKind = rbac.ClusterRoleKind
	s.ClusterRoleBindings = append(s.ClusterRoleBindings, binding)
}
