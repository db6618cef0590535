package subject

import (
	"context"
	"errors"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// operationsOf fills in a profile for one install. Some settings show only in the account's own
// roles, and those are read only if the profile asks.
func (r *Reader) operationsOf(ctx context.Context, p *Profile, env *Environment, account probe.Account) ([]catalog.AppliedOperation, []gap.Gap) {
	gaps := p.versionGaps()
	install := catalog.Install{
		Account: account, Serves: env.Serves,
		ClusterWide: func() bool {
			namespaced, err := r.isNamespacedInstall(ctx, account)
			if gaps = append(gaps, gap.Of("whether the install is limited to namespaces", err)...); namespaced {
				gaps = append(gaps, gap.Note("the profile's cluster-wide operations", "only RoleBindings name the account, so the install is taken as namespaced"))
			}
			return !namespaced
		},
		Granted: func(granted catalog.Granted) []string {
			read := r.grantedNames
			if granted.Namespaces || granted.Anywhere {
				read = r.grantedNamespaces
			}
			values, err := read(ctx, account, granted)
			gaps = append(gaps, gap.Of("the settings that only the account's roles show", err)...)
			return values
		},
	}
	operations := p.recognition.Operations(install)
	if env.APIsGuessed {
		gaps = append(gaps, unservedAPIs(p.Name, p.recognition.ForUnservedAPIs(install), env)...)
	}
	return operations, gaps
}

// unservedAPIs says which of a profile's operations were left out because the files do not define their APIs.
// Those of a distribution are no news: --distro decides them. If the pod's own flags ask for one, it may hide a finding.
func unservedAPIs(profile string, skipped []*catalog.Operation, env *Environment) []gap.Gap {
	var apis []string
	newGap := gap.Note
	for _, op := range skipped {
		for _, api := range op.When.Served {
			if op.Severity == report.Info || env.Serves(api) || !isOtherProjects(api) {
				continue
			}
			if apis = distinct.Append(apis, api); len(op.When.Is) > 0 {
				newGap = gap.NotKnown
			}
		}
	}
	if len(apis) == 0 {
		return nil
	}
	return []gap.Gap{newGap("what "+profile+" does where these APIs are served: "+strings.Join(apis, ", "),
		"the files do not define them; add their CustomResourceDefinitions with another --from")}
}

// isOtherProjects reports whether an API is neither Kubernetes' own, such as a retired one, nor a distribution's.
func isOtherProjects(api string) bool {
	group, _, _ := strings.Cut(api, "/")
	return !cluster.IsKubernetesGroup(group) && !strings.HasSuffix(group, ".openshift.io") && group != distro.RancherGroup
}

// isNamespacedInstall reports whether only RoleBindings name the account, and nothing cluster-wide bears its name.
// A ClusterRoleBinding to a namesake that does not exist, or an unbound ClusterRole of its name, is the trace of a
// cluster-wide install that is broken. A binding to a namesake that does exist belongs to another install.
func (r *Reader) isNamespacedInstall(ctx context.Context, account probe.Account) (bool, error) {
	index, _ := r.bindings()
	if _, err := r.view.ClusterRoleBindings.List(ctx, ""); err != nil {
		return false, err
	}
	own := index.DirectBindings(account)
	if len(own) == 0 || slices.ContainsFunc(own, isClusterWide) {
		return false, nil
	}
	misaddressed, accountsErr := r.misaddressedTo(ctx, account.Name)
	if slices.ContainsFunc(misaddressed, func(m Misaddressed) bool { return isClusterWide(m.Binding) }) {
		return false, nil
	}
	namesake := rbac.Ref{Name: account.Name}
	_, roleErr := r.view.Role(ctx, namesake)
	if roleErr == nil && !slices.ContainsFunc(index.BindingsOfRole(namesake), func(b *rbac.Binding) bool { return !b.Names(account) }) {
		return false, nil
	}
	return true, gap.Worst(accountsErr, unlessNotFound(roleErr))
}

func isClusterWide(binding *rbac.Binding) bool { return binding.Namespace == "" }

func unlessNotFound(err error) error {
	if errors.Is(err, cluster.ErrNotFound) {
		return nil
	}
	return err
}

// grantedNames returns the resource names in the account's rules for a resource.
func (r *Reader) grantedNames(ctx context.Context, account probe.Account, granted catalog.Granted) ([]string, error) {
	rules, err := r.rulesInOwnNamespace(ctx, account)
	var names []string
	for _, rule := range rules {
		if isRuleFor(rule, granted) {
			names = append(names, rule.ResourceNames...)
		}
	}
	return names, err
}

// rulesInOwnNamespace asks the server where it can, since that is one request and needs no right to read roles.
func (r *Reader) rulesInOwnNamespace(ctx context.Context, account probe.Account) ([]rbacv1.PolicyRule, error) {
	if prober, _ := r.view.Prober(ctx, account.Identity()); prober != nil {
		if rules, _, _ := prober.Rules(ctx, account.Namespace); rules != nil {
			return rules, nil
		}
	}
	var rules []rbacv1.PolicyRule
	index, err := r.roles()
	for _, binding := range index.DirectBindings(account) {
		if role := index.Role(binding.Role()); role != nil && binding.Covers(probe.Check{Namespace: account.Namespace}) {
			rules = append(rules, role.Rules...)
		}
	}
	return rules, err
}

// grantedNamespaces returns where bindings give the account a resource. Its own namespace counts only if no other does.
// For a setting that asks whether it is given anywhere, it returns "true" or nothing.
func (r *Reader) grantedNamespaces(ctx context.Context, account probe.Account, granted catalog.Granted) ([]string, error) {
	index, err := r.bindings()
	var namespaces []string
	for _, binding := range index.DirectBindings(account) {
		role, roleErr := r.view.Role(ctx, binding.Role())
		if err = gap.Worst(err, unlessNotFound(roleErr)); slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return isRuleFor(rule, granted) }) {
			if granted.Anywhere {
				return []string{"true"}, nil
			}
			namespaces = distinct.Append(namespaces, binding.Namespace)
		}
	}
	if len(namespaces) > 1 {
		namespaces = slices.DeleteFunc(namespaces, func(namespace string) bool { return namespace == account.Namespace })
	}
	return namespaces, err
}

func isRuleFor(rule rbacv1.PolicyRule, granted catalog.Granted) bool {
	return (slices.Contains(rule.APIGroups, granted.APIGroup) || slices.Contains(rule.APIGroups, "*")) && slices.Contains(rule.Resources, granted.Resource)
}
