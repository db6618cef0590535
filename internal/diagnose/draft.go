package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Draft returns a profile that needs what the manifests grant the account.
func Draft(files *cluster.Files, account probe.Account) (*catalog.Profile, error) {
	d := declare(files, account.Namespace)
	builtIns, err := cluster.BuiltIns()
	if err = cmp.Or(d.err, err); err != nil {
		return nil, err
	}
	env, known := &environment{apis: d.objects.APIs}, rbac.NewIndex(slices.Concat(builtIns.ClusterRoles, builtIns.Roles), nil)
	checks := d.grants(env, account, func(ref rbac.Ref) []rbacv1.PolicyRule {
		if role := known.Role(ref); role != nil {
			return role.Rules
		}
		err = fmt.Errorf("the manifests bind %s but do not hold it: add it with another -f", ref.AsRole())
		return nil
	})
	for _, csv := range d.objects.CSVs {
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.ClusterPermissions, account.Name), "")...)
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.Permissions, account.Name), account.Namespace)...)
	}
	if err == nil && len(checks) == 0 {
		err = d.nothingFor(account)
	}
	if err != nil {
		return nil, err
	}
	var templates []*corev1.PodTemplateSpec
	for i := range d.objects.Workloads {
		if w := &d.objects.Workloads[i]; w.Account() == account {
			templates = append(templates, &w.Template)
		}
	}
	return catalog.Draft(account, checks, templates), nil
}
