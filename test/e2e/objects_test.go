package e2e

import (
	"fmt"
	"slices"
	"strings"
)

// These write the tests' objects. A name is NAMESPACE/NAME, or NAME for a cluster-scoped object.

func metadata(name string, more ...string) string {
	fields := []string{fmt.Sprintf("name: %q", name)}
	if space, local, namespaced := strings.Cut(name, "/"); namespaced {
		fields = []string{fmt.Sprintf("namespace: %s, name: %q", space, local)}
	}
	return "{" + strings.Join(append(fields, more...), ", ") + "}"
}

func namespace(name string, more ...string) string {
	return "apiVersion: v1\nkind: Namespace\nmetadata: " + metadata(name, more...)
}

func serviceAccount(name string) string {
	return "apiVersion: v1\nkind: ServiceAccount\nmetadata: " + metadata(name)
}

// tenant is a namespace with the account app.
func tenant(name string, more ...string) string {
	return namespace(name, more...) + "\n---\n" + serviceAccount(name+"/app")
}

func scoped(kind, name string) string {
	if strings.Contains(name, "/") {
		return kind
	}
	return "Cluster" + kind
}

// rule takes lists with commas. more holds further fields.
func rule(groups, resources, verbs string, more ...string) string {
	list := func(values string) string { return `["` + strings.ReplaceAll(values, ",", `", "`) + `"]` }
	return "{" + strings.Join(append([]string{"apiGroups: " + list(groups), "resources: " + list(resources), "verbs: " + list(verbs)}, more...), ", ") + "}"
}

func role(name string, rules ...string) string { return labelledRole(name, "", rules...) }

func labelledRole(name, labels string, rules ...string) string {
	return fmt.Sprintf("apiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata: %s\nrules: [%s]", scoped("Role", name), metadata(name, "labels: {"+labels+"}"), strings.Join(rules, ", "))
}

// binding takes its subject as an account's name, or as YAML.
func binding(name, roleName, subject string) string {
	if !strings.HasPrefix(subject, "{") {
		subject = metadata(subject, "kind: ServiceAccount")
	}
	return fmt.Sprintf("apiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata: %s\nroleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %q}\nsubjects: [%s]",
		scoped("RoleBinding", name), metadata(name), scoped("Role", roleName), roleName[strings.Index(roleName, "/")+1:], subject)
}

// grant is a role and a binding of one name.
func grant(name, subject string, rules ...string) string {
	return role(name, rules...) + "\n---\n" + binding(name, name, subject)
}

const plainContainer = "containers: [{name: main, image: example/app}]"

// deployment takes the fields of its pod spec.
func deployment(name string, spec ...string) string { return annotatedDeployment(name, "", spec...) }

func annotatedDeployment(name, annotations string, spec ...string) string {
	return fmt.Sprintf("apiVersion: apps/v1\nkind: Deployment\nmetadata: %s\nspec:\n  selector: {matchLabels: {app: main}}\n  template: {metadata: {labels: {app: main}, annotations: {%s}}, spec: {%s}}",
		metadata(name), annotations, strings.Join(spec, ", "))
}

// createPod is what the ReplicaSet controller does for such a Deployment.
func createPod(space, annotations string, spec ...string) operation {
	return by("kube-system/replicaset-controller", "create --dry-run=server -f -",
		fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: %s\nspec: {%s}", metadata(space+"/app-1", "annotations: {"+annotations+"}"), strings.Join(spec, ", ")))
}

// profile writes a profile named app with one operation, and returns the flags that use it.
func (w world) profile(operation ...string) []string {
	return []string{"--profile", "app", "--catalog", w.file("profile.yaml", `
apiVersion: rbacdoctor/v1
kind: Profile
name: app
operations:
- {id: work, breaks: It cannot work., severity: error, `+strings.Join(operation, ", ")+"}\n")}
}

func sa(account string, flags ...[]string) []string {
	return slices.Concat(append([][]string{{"sa", account}}, flags...)...)
}

func (w world) needs(manifests ...string) []string {
	return []string{"--needs", w.file("needs.yaml", strings.Join(manifests, "\n---\n"))}
}
