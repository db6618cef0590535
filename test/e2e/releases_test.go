package e2e

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
)

func TestANewerImageOnOlderRBAC(t *testing.T) {
	const releases, account = "../testdata/manifests/widget", "ops/widget-operator"
	w := start(t, controlplane.Options{})
	profile := w.file("widget.yaml", w.pipe("", "catalog", "draft", "-f", releases, "--account", account).stdout)
	sa := []string{"sa", account, "--catalog", profile}
	w.apply(namespace("ops"), w.read(releases+"/1.0.2.yaml"))
	w.clean(sa...)

	for name, upgrade := range map[string]func(){
		"by kubectl set image": func() {
			w.kubectl("set", "image", "-n", "ops", "deployment/widget-operator", "manager=registry.example/acme/widget-operator:v1.2.0")
		},
		"by a chart that leaves the RBAC out": func() {
			w.kubectl("apply", "-f", w.file("deployment.json", w.damaged(releases+"/1.2.0.yaml", func(o *unstructured.Unstructured) bool { return o.GetKind() == "Deployment" })))
		},
	} {
		upgrade()
		w.refused(by(account, "get endpointslices -A"), "forbidden")
		stored := offline(t).finds(report.MissingRule, report.Error, append(sa, "--from", w.file("snapshot.json", w.run("snapshot", "--catalog", profile).stdout))...)
		for _, f := range []report.Finding{w.finds(report.MissingRule, report.Error, sa...), stored} {
			if !strings.Contains(f.Message, "The image is 1.2.0, and these rights are new in it; ClusterRole widget-operator is from chart 4.0.0") {
				t.Errorf("%s: got %q", name, f.Message)
			}
			w.contains(f.Remediation.Permanent, "Upgrade the RBAC")
		}
	}
	w.kubectl("apply", "-f", releases+"/1.2.0.yaml")
	w.succeeds(by(account, "get endpointslices -A"))
	w.clean(sa...)
}

func TestTheNewestReleasesInOneCluster(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	installs, err := fixtures.NewestThatFit(w.upstream(""))
	w.must(err)
	w.apply(installs...)
	d := w.scansClean()
	t.Logf("%d operators, %d accounts, %+v", len(installs), len(d.Subjects), d.Summary)
	if w.lacks(d.skips(), report.UnknownNeeds); len(installs) < 90 || !d.Summary.Complete {
		t.Errorf("got %d installs, and the gaps %+v", len(installs), slices.DeleteFunc(d.Skipped, func(gap report.Skipped) bool { return gap.Kind == "" }))
	}
	healthy := w.run("scan", "-A", "--fail-on", "incomplete")
	if w.fitsAScreen(healthy.stdout, 24); healthy.exitCode != 0 {
		t.Errorf("--fail-on incomplete gives %+v", healthy)
	}
	w.kubectl("delete", "clusterrolebinding", "kube-state-metrics", "keda-operator", "cert-manager-cainjector")
	broken := w.run("scan", "-A").stdout
	w.contains(broken, "3 with errors")
	w.fitsAScreen(broken, 50)
}
