package remedy

import (
	"strconv"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// markers writes rules for controller-gen.
func markers(scopes []rbac.Scoped) string {
	var out strings.Builder
	for _, scope := range scopes {
		for _, rule := range scope.Rules {
			var arguments []string
			add := func(key string, values ...string) {
				quoted := make([]string, len(values))
				for i, value := range values {
					if quoted[i] = value; value == "" || value[0] < 'a' || !only(value, "abcdefghijklmnopqrstuvwxyz0123456789./-") {
						quoted[i] = strconv.QuoteToASCII(value)
					}
				}
				if len(values) > 0 {
					arguments = append(arguments, key+"="+strings.Join(quoted, ";"))
				}
			}
			add("groups", rule.APIGroups...)
			add("resources", rule.Resources...)
			add("resourceNames", rule.ResourceNames...)
			add("urls", rule.NonResourceURLs...)
			add("verbs", rule.Verbs...)
			if scope.Namespace != "" {
				add("namespace", scope.Namespace)
			}
			out.WriteString("// +kubebuilder:rbac:" + strings.Join(arguments, ",") + "\n")
		}
	}
	return out.String()
}

// csvFragment writes rules as entries for spec.install.spec of a ClusterServiceVersion.
func csvFragment(account rbac.Holder, scopes []rbac.Scoped) string {
	var clusterWide, namespaced []probe.Check
	for _, scope := range scopes {
		if scope.Namespace == "" {
			clusterWide = rbac.Checks(scope.Rules, "")
		} else {
			// OLM copies permissions to every target namespace.
			namespaced = append(namespaced, rbac.Checks(scope.Rules, account.Namespace)...)
		}
	}
	entry := func(key string, checks []probe.Check) string {
		if len(checks) == 0 {
			return ""
		}
		return key + ":\n- serviceAccountName: " + scalar(account.Name) + "\n  rules:\n" + rulesYAML(rbac.Rules(checks)[0].Rules, "  ")
	}
	return entry("clusterPermissions", clusterWide) + entry("permissions", namespaced)
}
