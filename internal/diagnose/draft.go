package diagnose

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Draft returns a profile that needs what the manifests grant the account.
func Draft(files *cluster.Files, account probe.Account) (*catalog.Profile, error) {
	manifests, err := need.ParseManifests(files, account.Namespace)
	if err != nil {
		return nil, err
	}
	builtIns, external := cluster.BuiltInIndex(), map[rbac.Ref]subject.Lookup[rbac.Role]{}
	for _, ref := range manifests.ExternalRoles() {
		if external[ref] = subject.NewLookup(rbac.Role{}, cluster.ErrNotFound); builtIns.Role(ref) != nil {
			external[ref] = subject.NewLookup(*builtIns.Role(ref), nil)
		}
	}
	checks, unread := manifests.Grants(&subject.Environment{APIs: manifests.APIs}, account, external)
	if len(unread) > 0 {
		return nil, fmt.Errorf("the manifests bind %s but do not hold it: add it with another -f", unread[0].AsRole())
	}
	for _, csv := range manifests.CSVs {
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.ClusterPermissions, account.Name), "")...)
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.Permissions, account.Name), account.Namespace)...)
	}
	if len(checks) == 0 {
		return nil, manifests.NothingFor(account)
	}
	var templates []*corev1.PodTemplateSpec
	for i := range manifests.Workloads {
		if w := &manifests.Workloads[i]; w.Account() == account {
			templates = append(templates, &w.Template)
		}
	}
	return catalog.Draft(account, checks, templates), nil
}
