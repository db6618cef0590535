package cluster

import (
	_ "embed"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

//go:embed builtin.yaml
var builtInYAML []byte

// BuiltIns returns the built-in roles and bindings that manifests commonly rely on. It parses them on each call.
func BuiltIns() (*Snapshot, error) {
	builtIns := &Snapshot{}
	if err := yaml.UnmarshalStrict(builtInYAML, builtIns); err != nil {
		return nil, err
	}
	rbac.Aggregate(builtIns.ClusterRoles)
	return builtIns, nil
}

// BuiltInIndex indexes them. They are embedded, and a test parses them, so that cannot fail.
func BuiltInIndex() *rbac.Index {
	builtIns, _ := BuiltIns()
	return builtIns.Index()
}

// Index indexes the roles and bindings.
func (s *Snapshot) Index() *rbac.Index {
	return rbac.NewIndex(slices.Concat(s.ClusterRoles, s.Roles), slices.Concat(s.ClusterRoleBindings, s.RoleBindings))
}

// supplyBuiltIns puts the built-in objects before the files' own, so that those win.
func (s *Snapshot) supplyBuiltIns() error {
	builtIns, err := BuiltIns()
	if err != nil {
		return err
	}
	if _, isDump := s.extent.(dump); isDump {
		// What view, edit and admin hold on that cluster depends on roles that the dump may lack.
		builtIns.ClusterRoles = slices.DeleteFunc(builtIns.ClusterRoles, func(role rbac.Role) bool { return len(role.Aggregates) > 0 || len(role.Labels) > 0 })
	}
	s.Roles = append(builtIns.Roles, s.Roles...)
	s.ClusterRoles = append(builtIns.ClusterRoles, s.ClusterRoles...)
	s.ClusterRoleBindings = append(builtIns.ClusterRoleBindings, s.ClusterRoleBindings...)
	return nil
}

// supplyDefaultSCCs does the same for OpenShift's default SCCs and their roles.
func (s *Snapshot) supplyDefaultSCCs() {
	var sccs []Policy
	var roles []rbac.Role
	for _, scc := range podfit.DefaultSCCs() {
		sccs = append(sccs, Policy{scc})
		roles = append(roles, rbac.Role{Ref: rbac.Ref{Name: "system:openshift:scc:" + scc.Name}, Rules: []rbacv1.PolicyRule{{
			Verbs: []string{"use"}, APIGroups: []string{distro.SCCGroup}, Resources: []string{sccsResource}, ResourceNames: []string{scc.Name},
		}}})
	}
	forAll := "system:openshift:scc:" + podfit.DefaultSCC
	s.SCCs, s.ClusterRoles = append(sccs, s.SCCs...), append(roles, s.ClusterRoles...)
	s.ClusterRoleBindings = slices.Insert(s.ClusterRoleBindings, 0, rbac.Binding{
		Ref: rbac.Ref{Name: forAll}, RoleKind: rbac.ClusterRoleKind, RoleName: forAll,
		Subjects: []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:authenticated"}},
	})
}
