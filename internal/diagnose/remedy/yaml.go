package remedy

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

const (
	managedByLabel = "app.kubernetes.io/managed-by"
	manager        = "rbacdoctor"
	ownLabels      = "  labels:\n    " + managedByLabel + ": " + manager + "\n"
	maxLineWidth   = 80
	maxNameStem    = 200
)

// objectName ends in a hash of the content, so that a later fix never overwrites an earlier one.
func objectName(holder rbac.Holder, content ...string) string {
	sum := sha256.Sum256([]byte(holder.String() + "\n" + strings.Join(content, "\n")))
	// A person's name can be any text, such as a URL.
	stem := rbac.FixPrefix + regexp.MustCompile(`[^a-z0-9.-]+`).ReplaceAllString(strings.ToLower(holder.Name), "-")
	return fmt.Sprintf("%s-%x", strings.TrimRight(stem[:min(len(stem), maxNameStem)], "."), sum[:rbac.FixHashBytes])
}

func rolesAndBindings(holder rbac.Holder, scopes []rbac.Scoped) string {
	var out []string
	for _, scope := range scopes {
		rules := rulesYAML(scope.Rules, "")
		ref := rbac.Ref{Namespace: scope.Namespace, Name: objectName(holder, scope.Namespace, rules)}
		out = append(out, header(rbacv1.SchemeGroupVersion.String(), kindOf(ref), ref)+"rules:\n"+rules, binding(holder, ref, ref))
	}
	return documents(out...)
}

func binding(holder rbac.Holder, ref, role rbac.Ref) string {
	qualifier := "apiGroup: " + rbacv1.GroupName
	if holder.Namespace != "" {
		qualifier = "namespace: " + scalar(holder.Namespace)
	}
	return header(rbacv1.SchemeGroupVersion.String(), kindOf(ref)+"Binding", ref) + fmt.Sprintf(`roleRef:
  apiGroup: %s
  kind: %s
  name: %s
subjects:
- kind: %s
  name: %s
  %s
`, rbacv1.GroupName, kindOf(role), scalar(role.Name), holder.Kind, scalar(holder.Name), qualifier)
}

func kindOf(role rbac.Ref) string {
	if role.Namespace == "" {
		return rbac.ClusterRoleKind
	}
	return rbac.RoleKind
}

func header(apiVersion, kind string, ref rbac.Ref) string {
	text := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n", apiVersion, kind, scalar(ref.Name))
	if ref.Namespace != "" {
		text += "  namespace: " + scalar(ref.Namespace) + "\n"
	}
	return text + ownLabels
}

func rulesYAML(rules []rbacv1.PolicyRule, indent string) string {
	var out strings.Builder
	for _, rule := range rules {
		lead := indent + "- "
		for _, field := range []struct {
			key    string
			values []string
		}{
			{"apiGroups", rule.APIGroups}, {"resources", rule.Resources}, {"resourceNames", rule.ResourceNames},
			{"nonResourceURLs", rule.NonResourceURLs}, {"verbs", rule.Verbs},
		} {
			if len(field.values) > 0 {
				out.WriteString(list(lead+field.key, indent+"  ", field.values))
				lead = indent + "  "
			}
		}
	}
	return out.String()
}

// list writes the values on one line where they fit.
func list(key, indent string, values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.QuoteToASCII(value)
	}
	if line := key + ": [" + strings.Join(quoted, ", ") + "]"; len(line) <= maxLineWidth {
		return line + "\n"
	}
	return key + ":\n" + indent + "- " + strings.Join(quoted, "\n"+indent+"- ") + "\n"
}

// scalar quotes all but plain names. Go's ASCII escapes are valid in a double-quoted YAML string.
func scalar(value string) string {
	keywords := []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	if value != "" && value[0] >= 'a' && only(value, "abcdefghijklmnopqrstuvwxyz0123456789.-") && !slices.Contains(keywords, value) {
		return value
	}
	return strconv.QuoteToASCII(value)
}

func only(value, characters string) bool { return strings.Trim(value, characters) == "" }

func documents(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "---\n")
}
