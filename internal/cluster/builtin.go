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

// BuiltIns returns the built-in roles and bindings that manifests commonly rely on.
func BuiltIns() (*Snapshot, error) {
	builtIns := &Snapshot{}
	if err := yaml.UnmarshalStrict(builtInYAML, builtIns); err != nil {
		return nil, err
	}
	rbac.Aggregate(builtIns.ClusterRoles)
	return builtIns, nil
}

// supplyBuiltIns puts them before the files' own objects, so that those win.
func (s *Snapshot) supplyBuiltIns() error {
	builtIns, err := BuiltIns()
	if err != nil {
		return err
	}
	s.Roles = append(builtIns.Roles, s.Roles...)
	s.ClusterRoles = append(builtIns.ClusterRoles, s.ClusterRoles...)
	s.ClusterRoleBindings = append(builtIns.ClusterRoleBindings, s.ClusterRoleBindings...)
	return nil
}

// AssumeOpenShift adds the default SCCs and their roles to manifests that lack them.
func (s *Snapshot) AssumeOpenShift() {
	if !s.fromManifests {
		return
	}
	var sccs []Policy
	var roles []rbac.Role
	for _, scc := range podfit.DefaultSCCs() {
		sccs = append(sccs, Policy{scc})
		roles = append(roles, rbac.Role{Ref: rbac.Ref{Name: "system:openshift:scc:" + scc.Name}, Rules: []rbacv1.PolicyRule{{
			Verbs: []string{"use"}, APIGroups: []string{distro.SCCGroup}, Resources: []string{"securitycontextconstraints"}, ResourceNames: []string{scc.Name},
		}}})
	}
	forAll := "system:openshift:scc:" + podfit.DefaultSCC
	s.SCCs, s.ClusterRoles = append(sccs, s.SCCs...), append(roles, s.ClusterRoles...)
	s.ClusterRoleBindings = slices.Insert(s.ClusterRoleBindings, 0, rbac.Binding{
		Ref: rbac.Ref{Name: forAll}, RoleKind: rbac.ClusterRoleKind, RoleName: forAll,
		Subjects: []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:authenticated"}},
	})
	s.keepLatest()
}
