package cluster

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// These refuse what the API server would. An object that could never be applied grants nothing.

func checkRole(object manifest.Object, role *rbacv1.ClusterRole) error {
	for i, rule := range role.Rules {
		if err := object.CheckRendered(slices.Concat(rule.Verbs, rule.APIGroups, rule.Resources, rule.ResourceNames, rule.NonResourceURLs)...); err != nil {
			return err
		}
		if len(rule.Verbs) == 0 || len(rule.NonResourceURLs) == 0 && (len(rule.APIGroups) == 0 || len(rule.Resources) == 0) {
			return object.Source.Errorf(1, `%s %s, rule %d lacks verbs, apiGroups or resources, so the API server would reject it: add them; the core group is ""`, object.Kind, object.Name, i+1)
		}
	}
	return nil
}

func checkBinding(object manifest.Object, binding *rbacv1.RoleBinding) error {
	ref := binding.RoleRef
	if ref.Name == "" || ref.Kind != rbac.ClusterRoleKind && (ref.Kind != rbac.RoleKind || object.Kind != "RoleBinding") {
		return object.Source.Errorf(1, "%s %s has no valid roleRef, so the API server would reject it: give it the name of a role, and the kind Role or ClusterRole (a ClusterRoleBinding takes only a ClusterRole)", object.Kind, object.Name)
	}
	values := []string{ref.Name}
	for _, subject := range binding.Subjects {
		values = append(values, subject.Name, subject.Namespace)
	}
	return object.CheckRendered(values...)
}

func checkWorkload(object manifest.Object, workload *Workload) error {
	account := workload.Account()
	if err := object.CheckRendered(account.Name); err != nil {
		return err
	}
	return checkAccountName(object, account.String())
}

func checkAccountName(object manifest.Object, account string) error {
	if _, err := probe.ParseAccount(account, ""); err != nil {
		return object.Source.Errorf(1, "%s %s: %w", object.Kind, object.Name, err)
	}
	return nil
}

// checkRBACVersion refuses an RBAC kind whose apiVersion is mistyped, which would else be dropped as an unknown kind
// and its rights reported as missing. Other projects have kinds named Role too, in groups of their own.
func checkRBACVersion(object manifest.Object) error {
	if !slices.Contains([]string{"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"}, object.Kind) || object.APIVersion == "" {
		return nil
	}
	group := strings.ToLower(object.Group)
	meantAsRBAC := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") || strings.HasPrefix(group, "rbac.") ||
		strings.Contains(group, ".authorization.") || spelling.Typo(group, rbacGroup)
	if !meantAsRBAC || object.Group == rbacGroup && slices.Contains([]string{"v1", "v1beta1", "v1alpha1"}, object.Version) {
		return nil
	}
	return object.Source.Errorf(1, "%s %s has the apiVersion %q, so the API server would reject it: write %s", object.Kind, object.Name, object.APIVersion, rbacAPI)
}

// checkKindCase keeps a kind that the checks read from passing as an unknown one.
func checkKindCase(object manifest.Object) error {
	for _, kind := range []string{"ServiceAccount", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "Deployment", "StatefulSet", "DaemonSet", "CronJob"} {
		if object.Kind != kind && strings.EqualFold(object.Kind, kind) {
			return object.Source.Errorf(1, "there is no kind %s: write %s", object.Kind, kind)
		}
	}
	return nil
}
