package cluster

import (
	_ "embed"
	"slices"

	"github.com/Masterminds/semver/v3"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// supplyBuiltIns adds the built-in roles and bindings. Unless the user names an older Kubernetes, they are the newest.
func (s *Snapshot) supplyBuiltIns(kubernetesVersion string) error {
	builtIns, err := BuiltIns()
	if err != nil {
		return err
	}
	if named, err := semver.NewVersion(kubernetesVersion); err != nil || named.Major() > 1 || named.Minor() > 34 {
		coverNewEventsAPI(builtIns.ClusterRoles)
	}
	if _, isDump := s.extent.(dump); isDump {
		// What view, edit and admin hold on that cluster depends on roles that the dump may lack.
		builtIns.ClusterRoles = slices.DeleteFunc(builtIns.ClusterRoles, func(role rbac.Role) bool { return len(role.Aggregates) > 0 || len(role.Labels) > 0 })
	}
	s.supply(builtIns)
	return nil
}

// coverNewEventsAPI gives roles the same rights on events.k8s.io as on core events, as Kubernetes does after 1.34.
func coverNewEventsAPI(roles []rbac.Role) {
	for i := range roles {
		for _, rule := range roles[i].Rules {
			if slices.Contains(rule.APIGroups, "") && slices.Contains(rule.Resources, "events") {
				roles[i].Rules = append(roles[i].Rules, rbacv1.PolicyRule{Verbs: rule.Verbs, APIGroups: []string{"events.k8s.io"}, Resources: []string{"events"}})
			}
		}
	}
}

// supplyDefaultSCCs adds OpenShift's default SCCs and their roles.
func (s *Snapshot) supplyDefaultSCCs(release podfit.Release) {
	var sccs []Policy
	var roles []rbac.Role
	for _, scc := range podfit.DefaultSCCs(release) {
		sccs = append(sccs, Policy{scc})
		roles = append(roles, rbac.Role{Ref: rbac.Ref{Name: "system:openshift:scc:" + scc.Name}, Rules: []rbacv1.PolicyRule{{
			Verbs: []string{"use"}, APIGroups: []string{distro.SCCGroup}, Resources: []string{sccsResource}, ResourceNames: []string{scc.Name},
		}}})
	}
	var bindings []rbac.Binding
	for _, scc := range podfit.UsableByAll(release) {
		name := "system:openshift:scc:" + scc
		bindings = append(bindings, rbac.Binding{
			Ref: rbac.Ref{Name: name}, RoleKind: rbac.ClusterRoleKind, RoleName: name,
			Subjects: []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:authenticated"}},
		})
	}
	s.supply(&Snapshot{SCCs: sccs, ClusterRoles: roles, ClusterRoleBindings: bindings})
}

// supply puts objects before the files' own, so that those win. A dump that holds all of a kind gets none of it:
// what it lacks, that cluster lacks.
func (s *Snapshot) supply(defaults *Snapshot) {
	mayLack := func(resource, namespace string) bool {
		_, isDump := s.extent.(dump)
		return !isDump || s.extent.doubt(resource, namespace) != nil
	}
	if mayLack(sccsResource, "") {
		s.SCCs = append(defaults.SCCs, s.SCCs...)
	}
	if mayLack(rolesResource, metav1.NamespaceSystem) {
		s.Roles = append(defaults.Roles, s.Roles...)
	}
	if mayLack(clusterRolesResource, "") {
		s.ClusterRoles = append(defaults.ClusterRoles, s.ClusterRoles...)
	}
	if mayLack(clusterRoleBindingsResource, "") {
		s.ClusterRoleBindings = append(defaults.ClusterRoleBindings, s.ClusterRoleBindings...)
	}
}
