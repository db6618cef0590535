// Package inline turns the YAML in a unit test into the values that the stages take.
package inline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// View returns the cluster that manifests describe. An object may leave out its apiVersion.
func View(t *testing.T, objects ...string) *cluster.View {
	t.Helper()
	stored, err := Files(t, objects...).Cluster("default", nil)
	if err != nil {
		t.Fatal(err)
	}
	return stored.View()
}

// Files returns the objects as if read from a file.
func Files(t *testing.T, objects ...string) *cluster.Files {
	t.Helper()
	files, err := cluster.ReadFiles([]string{manifest.Stdin}, strings.NewReader(strings.Join(objects, "\n---\n")))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Catalog returns the catalog with one more profile. It is named app, matches the image example/app,
// and was checked against 2.0.0, 2.1.0 and 2.2.0. operations holds YAML flow mappings without their braces.
func Catalog(t *testing.T, operations ...string) *catalog.Catalog {
	t.Helper()
	text := "apiVersion: rbacdoctor/v1\nkind: Profile\nname: app\nupstream: {versions: '>=2.0.0 <2.3.0', checked: ['2.0.0', '2.1.0', '2.2.0']}\nmatch: {images: [example/app]}\noperations:\n"
	for i, operation := range operations {
		text += fmt.Sprintf("- {id: op%d, breaks: It breaks., %s}\n", i, operation)
	}
	profiles, err := catalog.Load([]manifest.Document{{File: "profile.yaml", Line: 1, Text: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return profiles
}

// App returns the account web/app, and a Deployment that runs as it. spec holds more fields of the pod spec.
func App(tag string, spec ...string) string {
	return "kind: ServiceAccount\nmetadata: {namespace: web, name: app}\n---\nkind: Deployment\nmetadata: {namespace: web, name: app}\n" +
		"spec: {template: {spec: {" + strings.Join(append(spec, "serviceAccountName: app", "containers: [{name: main, image: 'example/app:"+tag+"'}]"), ", ") + "}}}"
}

// Account is the one of App.
func Account() probe.Account { return probe.Account{Namespace: "web", Name: "app"} }

// Grant returns a ClusterRole, and a ClusterRoleBinding of it to the account app in a namespace.
func Grant(name, namespace string, rules ...string) string {
	return fmt.Sprintf("kind: ClusterRole\nmetadata: {name: %[1]s}\nrules: [%[3]s]\n---\nkind: ClusterRoleBinding\nmetadata: {name: %[1]s}\n"+
		"roleRef: {kind: ClusterRole, name: %[1]s}\nsubjects: [{kind: ServiceAccount, namespace: %[2]s, name: app}]", name, namespace, strings.Join(rules, ", "))
}

// Rule returns a rule on resources of the core group. Both arguments are lists with commas.
func Rule(verbs, resources string) string {
	return fmt.Sprintf(`{apiGroups: [""], resources: [%s], verbs: [%s]}`, resources, verbs)
}
