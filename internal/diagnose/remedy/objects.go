package remedy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// CreateAccount creates the account, with no rights.
func CreateAccount(account probe.Account) string {
	// No label of ours: the operator's installer should be able to adopt it.
	return fmt.Sprintf("apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: %s\n  namespace: %s\n", scalar(account.Name), scalar(account.Namespace))
}

// CreateNamespaces puts the namespaces before a fix, whose Roles could not be applied without them.
func CreateNamespaces(fix report.Remediation, names []string) report.Remediation {
	var namespaces []string
	for _, name := range names {
		// No label of ours: an installer may have to adopt it.
		namespaces = append(namespaces, "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: "+scalar(name)+"\n")
	}
	if fix.Manifest = documents(append(slices.Clone(namespaces), fix.Manifest)...); fix.Harmless != "" {
		fix.Harmless = documents(append(namespaces, fix.Harmless)...)
	}
	return fix
}

// ImpersonationRole returns the Role that lets a caller probe the account.
func ImpersonationRole(account probe.Account) (name, manifest string) {
	rule := rbacv1.PolicyRule{Verbs: []string{"impersonate"}, APIGroups: []string{""}, Resources: []string{"serviceaccounts"}, ResourceNames: []string{account.Name}}
	ref := rbac.Ref{Namespace: account.Namespace, Name: manager + "-impersonate-" + account.Name}
	return ref.Name, header(rbacv1.SchemeGroupVersion.String(), rbac.RoleKind, ref) + "rules:\n" + rulesYAML([]rbacv1.PolicyRule{rule}, "")
}

// MarkerRole creates a ClusterRole with no rules, for an operator that looks one up by labels and name.
func MarkerRole(labels map[string]string, namePattern string) report.Remediation {
	name := strings.ReplaceAll(strings.Replace(namePattern, "*", manager+"-", 1), "*", "")
	if strings.HasSuffix(name, manager+"-") || name == "" {
		name = strings.TrimSuffix(name, manager+"-") + manager
	}
	var manifest strings.Builder
	manifest.WriteString(header(rbacv1.SchemeGroupVersion.String(), rbac.ClusterRoleKind, rbac.Ref{Name: name}))
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if key != managedByLabel {
			fmt.Fprintf(&manifest, "    %s: %s\n", scalar(key), scalar(labels[key]))
		}
	}
	// It grants nothing, so it needs no caution.
	return report.Remediation{
		Summary:  fmt.Sprintf("Create the ClusterRole %s, which has the labels and the name, and grants nothing", name),
		Manifest: manifest.String() + "rules: []\n",
	}
}

// SetAccount returns the command that makes a controller's pods run as the account.
func SetAccount(kind string, workload rbac.Ref, account string) []string {
	return patchPodSpec(kind, workload, fmt.Sprintf(`{"serviceAccountName":%q,"serviceAccount":%q}`, account, account))
}

// MountToken returns the command that gives a controller's pods their token.
func MountToken(kind string, workload rbac.Ref) []string {
	return patchPodSpec(kind, workload, `{"automountServiceAccountToken":true}`)
}

// patchPodSpec returns no command for a Pod or a Job, whose pod spec cannot be changed.
func patchPodSpec(kind string, workload rbac.Ref, fields string) []string {
	patch := `{"spec":{"template":{"spec":` + fields + `}}}`
	switch kind {
	case "Pod", "Job":
		return nil
	case "CronJob":
		patch = `{"spec":{"jobTemplate":` + patch + `}}`
	}
	return []string{Command("kubectl", "patch", strings.ToLower(kind)+"/"+workload.Name, "--namespace="+workload.Namespace, "--type=merge", "-p", patch)}
}

// Exempt returns the command that appends namespaces to a Rancher template's exemptions.
// A merge patch would replace the list, and lose the user's own entries.
func Exempt(template, resourceVersion string, hasExemptions, hasList bool, namespaces []string) string {
	var operations []string
	if resourceVersion != "" {
		operations = append(operations, patchOperation("test", "/metadata/resourceVersion", resourceVersion))
	}
	if !hasExemptions {
		operations = append(operations, patchOperation("add", "/configuration/exemptions", struct{}{}))
	}
	if !hasList {
		operations = append(operations, patchOperation("add", "/configuration/exemptions/namespaces", []string{}))
	}
	for _, namespace := range namespaces {
		operations = append(operations, patchOperation("add", "/configuration/exemptions/namespaces/-", namespace))
	}
	return Command("kubectl", "patch", "podsecurityadmissionconfigurationtemplates.management.cattle.io", template, "--type=json", "-p", "["+strings.Join(operations, ",")+"]")
}

// OnCluster adds connection flags to a kubectl command, so that it reaches the cluster that was diagnosed
// and not whichever is current when it is pasted.
func OnCluster(command string, flags []string) string {
	if len(flags) == 0 {
		return command
	}
	if before, after, found := strings.Cut(command, " -- "); found {
		return before + " " + Command(flags...) + " -- " + after
	}
	return command + " " + Command(flags...)
}

// Command joins words for a POSIX shell, so that text from a cluster or a log stays one argument.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || !only(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789./:=@_,-") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
