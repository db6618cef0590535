package diagnose

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// installedClusterWide takes any cluster-wide trace of the account's name as a yes:
// that is a broken cluster-wide install, not a namespaced one.
func (e *exam) installedClusterWide(ctx context.Context) bool {
	index, err := e.bindings()
	if err != nil || len(index.DirectBindings(e.account)) == 0 || slices.ContainsFunc(index.BindingsToAccountsNamed(e.account.Name), func(b *rbac.Binding) bool {
		// A binding to an account that exists elsewhere is another install's.
		return b.Namespace == "" && slices.ContainsFunc(b.Subjects, func(subject rbacv1.Subject) bool {
			named, _ := b.AccountOf(subject)
			return named == e.account || named.Name == e.account.Name && e.isAbsent(ctx, named)
		})
	}) {
		return true
	}
	namesake := rbac.Ref{Name: e.account.Name}
	if _, err := e.view.Role(ctx, namesake); err == nil && !slices.ContainsFunc(index.BindingsOfRole(namesake), func(b *rbac.Binding) bool { return !b.Names(e.account) }) {
		return true
	}
	e.skip("the profile's cluster-wide operations", "only RoleBindings name the account, so the install is taken as namespaced")
	return false
}

// grantedNames returns the resource names in the account's rules for a resource.
func (e *exam) grantedNames(ctx context.Context, granted catalog.Granted) []string {
	var rules []rbacv1.PolicyRule
	if e.prober != nil && e.prober.Fallback() == nil {
		rules, _, _ = e.prober.Rules(ctx, e.account.Namespace)
	}
	if rules == nil {
		index, _ := e.roles()
		for _, binding := range index.DirectBindings(e.account) {
			if role := index.Role(binding.Role()); role != nil && binding.Covers(probe.Check{Namespace: e.account.Namespace}) {
				rules = append(rules, role.Rules...)
			}
		}
	}
	var names []string
	for _, rule := range rules {
		if isFor(rule, granted) {
			names = append(names, rule.ResourceNames...)
		}
	}
	return names
}

// grantedNamespaces returns where RoleBindings give the account a resource: its own namespace only if no other.
func (e *exam) grantedNamespaces(ctx context.Context, granted catalog.Granted) []string {
	index, _ := e.bindings()
	var namespaces []string
	for _, binding := range index.DirectBindings(e.account) {
		if role, _ := e.view.Role(ctx, binding.Role()); slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return isFor(rule, granted) }) {
			namespaces = appendNew(namespaces, binding.Namespace)
		}
	}
	if len(namespaces) > 1 {
		return slices.DeleteFunc(namespaces, func(namespace string) bool { return namespace == e.account.Namespace })
	}
	return namespaces
}

func isFor(rule rbacv1.PolicyRule, granted catalog.Granted) bool {
	return (slices.Contains(rule.APIGroups, granted.APIGroup) || slices.Contains(rule.APIGroups, "*")) && slices.Contains(rule.Resources, granted.Resource)
}
