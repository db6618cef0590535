package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

const csvHeader = "apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\nmetadata: "

func csv(meta, permissions, clusterPermissions string) string {
	return csvHeader + meta + `
spec:
  installModes: [{type: OwnNamespace, supported: true}, {type: AllNamespaces, supported: true}]
  install:
    spec:
      permissions: [{serviceAccountName: app, rules: [` + permissions + `]}]
      clusterPermissions: [{serviceAccountName: app, rules: [` + clusterPermissions + `]}]
      deployments: [{name: app, spec: {template: {spec: {serviceAccountName: app, ` + plainContainer + `}}}}]`
}

func targeting(name, targets string) string {
	return metadata(name, fmt.Sprintf("annotations: {olm.targetNamespaces: %q}", targets))
}

func (w world) serveCSVs() {
	w.must(standin.Serve(w.plane, "operators.coreos.com", "v1alpha1", "ClusterServiceVersion", "clusterserviceversions", "Namespaced"))
}

// OLM itself does not run: the tests create the CSVs and roles that it would.
func TestOLM(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	w.serveCSVs()
	pods, nodes := rule("", "pods", "list"), rule("", "nodes", "list")

	w.sub("permissions are needs in each target", func(w world) {
		w.apply(tenant("multi"), namespace("a"), namespace("b"), csv(targeting("multi/app.v1", "a,b"), pods, ""), grant("multi/app", "multi/app", pods), grant("a/app", "multi/app", pods))
		f := w.finds(report.WrongScope, report.Error, "sa", "multi/app")
		w.contains(fmt.Sprint(f.Denied)+f.Remediation.Caution, "[list pods in namespace b]", "ClusterServiceVersion")
		w.fix("sa", "multi/app", "--allow-risky")
		w.succeeds(by("multi/app", "get pods -n b"))
		w.clean("sa", "multi/app")
	})
	w.sub("and cluster-wide for all namespaces", func(w world) {
		w.apply(tenant("all"), csv(targeting("all/app.v1", ""), pods, nodes))
		w.contains(fmt.Sprint(w.finds(report.MissingRule, report.Error, "sa", "all/app").Denied), "[list nodes list pods]")
		fragment := w.finds(report.MissingRule, report.Error, "sa", "all/app", "--fix-format", "csv").Remediation.Manifest
		var install map[string][]struct{ Rules []rbacv1.PolicyRule }
		w.must(yaml.Unmarshal([]byte(fragment), &install))
		if install["permissions"][0].Rules[0].Resources[0] != "pods" || install["clusterPermissions"][0].Rules[0].Resources[0] != "nodes" {
			w.Errorf("the rules are under the wrong keys:\n%s", fragment)
		}
	})
	w.sub("a copy names nobody", func(w world) {
		w.apply(tenant("copy"), csv(metadata("copy/app.v1", "labels: {olm.copiedFrom: all}"), pods, nodes))
		w.clean("sa", "copy/app")
	})
	w.sub("a cluster-scoped resource under permissions", func(w world) {
		rules := []string{nodes, rule("", "namespaces", "get"), rule("security.openshift.io", "securitycontextconstraints", "use")}
		w.apply(tenant("own"), csv(targeting("own/app.v1", "own"), strings.Join(rules, ", "), ""), grant("own/app", "own/app", rules...))
		w.refused(by("own/app", "get nodes"), "orbidden")
		f := w.finds(report.WrongScope, report.Error, "sa", "own/app")
		w.contains(fmt.Sprint(f.Denied)+f.Remediation.Permanent, "[list nodes]", "to clusterPermissions")
		w.fix("sa", "own/app", "--allow-risky")
		w.succeeds(by("own/app", "get nodes"))
		w.clean("sa", "own/app")
	})
	w.sub("what could be namespaced", func(w world) {
		w.apply(tenant("wide"), csv(targeting("wide/app.v1", "wide"), "", pods+", "+nodes), grant("wide", "wide/app", pods, nodes))
		advice := text(w.advises(report.CouldBeNamespaced, "sa", "wide/app"))
		w.contains(advice, "resources: pods")
		w.lacks(advice, "nodes")
	})
	w.sub("a bundle's loose Role", func(w world) {
		bundle := filepath.Dir(w.file("app.clusterserviceversion.yaml", csv(metadata("placeholder/app.v1"), pods, "")))
		loose := strings.Replace(role("x/manager-role", pods, rule("", "services", "list")), "namespace: x, ", "", 1)
		w.must(os.WriteFile(filepath.Join(bundle, "roles.yaml"), []byte(loose+"\n---\n"+role("metrics-reader", nodes)), 0o600))
		w.apply(tenant("loose"), grant("loose/app", "loose/app", pods))
		f := w.finds(report.BrokenBinding, report.Warning, "sa", "loose/app", "--needs", bundle)
		w.contains(fmt.Sprint(f.Denied)+text(f), "[list services in namespace loose]", "roleRef.kind: Role", "config/rbac/role_binding.yaml")
		offline(w.T).finds(report.BrokenBinding, report.Warning, "scan", "--from", bundle)
		w.fix("sa", "loose/app", "--needs", bundle)
		w.clean("sa", "loose/app", "--needs", bundle)
	})
}

func TestMarkersGiveTheSameRulesThroughControllerGen(t *testing.T) {
	w := offline(t)
	generator, err := exec.LookPath("controller-gen")
	if err != nil {
		t.Skip("controller-gen is not on PATH; make test puts it there")
	}
	needs := grant("wide", "web/app", rule(",apps", "pods,deployments/scale", "get,list"), rule("example.com", "*", "watch"), `{nonResourceURLs: [/metrics, "/debug/*"], verbs: [get]}`) +
		"\n---\n" + grant("web/local", "web/app", rule("", "configmaps", "get,update", `resourceNames: [lock, "123", "a:b"]`))
	args := sa("web/app", w.needs(needs), []string{"--from", w.file("cluster.yaml", tenant("web"))})
	want := w.finds(report.MissingRule, report.Error, args...).Denied
	markers := w.finds(report.MissingRule, report.Error, append(args, "--fix-format", "kubebuilder")...).Remediation.Manifest

	cmd := exec.Command(generator, "rbac:roleName=generated", "paths=.", "output:stdout")
	cmd.Dir = filepath.Dir(w.file("markers.go", "package markers\n\n"+markers))
	w.must(os.WriteFile(filepath.Join(cmd.Dir, "go.mod"), []byte("module markers\n"), 0o600))
	generated, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, generated, markers)
	}
	args[3] = w.file("generated.yaml", string(generated))
	if got := w.finds(report.MissingRule, report.Error, args...).Denied; !slices.Equal(got, want) {
		t.Errorf("the markers\n%s\ngave %v\nwant %v", markers, got, want)
	}
}
