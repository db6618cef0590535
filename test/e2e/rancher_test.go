package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

const (
	enforceLabel = "pod-security.kubernetes.io/enforce"
	rancherWords = `admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`
)

func labelsNamespace(account, space string) operation {
	return by(account, "label --dry-run=server --overwrite namespace "+space+" "+enforceLabel+"=privileged")
}

func TestThreeOperatorsOnTheRancherStandIn(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	writes := map[string]operation{
		w.install(fixtures.Trident()):  labelsNamespace("trident/trident-operator", "trident"),
		w.install(fixtures.LabelJob()): labelsNamespace(fixtures.LabelJob().Account.String(), "gatekeeper-system"),
		w.install(fixtures.Tigera()): by("tigera-operator/tigera-operator", "create --dry-run=server -f -",
			namespace("calico-system", "labels: {"+enforceLabel+": privileged}")),
	}
	for account, write := range writes {
		w.succeeds(write)
		w.clean("sa", account)
	}

	w.must(standin.Rancher{Minor: 9}.Install(w.plane))
	for account, write := range writes {
		w.sub(account, func(w world) {
			w.refused(write, rancherWords)
			f := w.finds(report.RancherUpdatePSA, report.Error, "sa", account)
			w.contains(text(f), "dry run: "+rancherWords, "any Pod Security level")
			if transient := strings.Contains(f.Remediation.Summary, "remove the grant"); transient != strings.HasPrefix(account, "gatekeeper") {
				w.Errorf("only the label Job's grant is to be removed: %s", f.Remediation.Summary)
			}
			w.fix("sa", account)
			w.succeeds(write)
			w.clean("sa", account)
		})
	}

	const trident = "trident/trident-operator"
	w.snapshots = false
	w.sub("a proxy that drops impersonation", func(w world) {
		w, _ = w.through(proxy.Options{Prefix: "/k8s/clusters/local", Intercept: proxy.DropImpersonation})
		w.finds(report.RancherUpdatePSA, report.Error, "sa", trident)
		d := w.diagnose("sa", trident)
		w.contains(string(d.Subjects[0].Method)+d.skips(), "subject-access-review", "dropped")
	})
	w.sub("a proxy that refuses impersonation", func(w world) {
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
			impersonates := in.Header.Get("Impersonate-User") != ""
			if impersonates {
				http.Error(out, "unable to create impersonator account: not found", http.StatusInternalServerError)
			}
			return impersonates
		}})
		w.finds(report.RancherUpdatePSA, report.Error, "sa", trident)
	})
	w.sub("a namesake with no rights gains nothing", func(w world) {
		w.apply(namespace("tenant"), serviceAccount("tenant/trident-operator"),
			deployment("tenant/fake", "serviceAccountName: trident-operator", "containers: [{name: main, image: netapp/trident-operator:26.06.0}]"))
		r := w.run("sa", "tenant/trident-operator", "-o", "fix")
		if objects, err := controlplane.Objects(r.stdout); err != nil || len(objects) > 0 || r.exitCode != 1 {
			w.Errorf("want exit code 1 and only comments, got %d objects (%v)", len(objects), err)
		}
		w.contains(r.stdout+r.stderr, "only claims to be trident-operator", "--allow-risky", "Nothing to apply")
		w.fix("sa", "tenant/trident-operator", "--allow-risky")
		w.clean("sa", "tenant/trident-operator")
	})
	w.sub("a tenant's own Role does not vouch for the label Job", func(w world) {
		const account = "faker/gatekeeper-update-namespace-label"
		w.apply(namespace("faker"), serviceAccount(account), grant("faker/all", account, rule("*", "*", "*")))
		w.contains(w.finds(report.RancherUpdatePSA, report.Error, "sa", account).Remediation.Caution, "lacks most")
	})
	w.sub("a label that is already there", func(w world) {
		w.kubectl("label", "namespace", "trident", enforceLabel+"=privileged")
		w.finds(report.RancherUpdatePSA, report.Warning, "sa", trident)
		if r := w.run("sa", trident, "--fail-on", "warning"); r.exitCode != 1 {
			w.Errorf("--fail-on warning gave exit code %d", r.exitCode)
		}
		if d := w.clean("sa", trident, "--ignore", "rancher-updatepsa"); d.Summary.Ignored != 1 {
			w.Errorf("ignored %d findings, want 1", d.Summary.Ignored)
		}
		w.contains(w.diagnose("sa", trident).skips(), "management cluster")
	})
	w.sub("no webhook, no alarm", func(w world) {
		w.kubectl("delete", "validatingwebhookconfiguration", "rancher.cattle.io")
		w.advises(report.RancherUpdatePSA, "sa", "tigera-operator/tigera-operator")
	})
}

func rancherVersion(version string) string {
	return "apiVersion: management.cattle.io/v3\nkind: Setting\nmetadata: {name: server-version}\nvalue: " + version
}

func TestProjectsAndTemplatesOnTheRancherStandIn(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	w.must(standin.Rancher{Minor: 12, Local: true}.Install(w.plane))
	w.apply(rancherVersion("v2.12.1"))

	w.sub("updatepsa names the project", func(w world) {
		w.apply(namespace("trident", `annotations: {field.cattle.io/projectId: "c-m-1:p-7"}`))
		account := w.install(fixtures.Trident())
		w.kubectl("annotate", "namespace", "trident", "field.cattle.io/projectId=c-m-1:p-7")
		w.refused(labelsNamespace(account, "trident"), rancherWords)
		w.contains(w.finds(report.RancherUpdatePSA, report.Error, "sa", account).Remediation.Manifest, `resourceNames: ["p-7"]`)
		w.fix("sa", account)
		w.succeeds(labelsNamespace(account, "trident"))
		w.clean("sa", account)
	})
	w.sub("manage-namespaces", func(w world) {
		w.apply(tenant("mover"), grant("mover", "mover/app", rule("", "namespaces", "get,patch")))
		args := sa("mover/app", w.profile(`writesNamespace: {name: "${namespace}", verb: patch, annotations: {field.cattle.io/projectId: "c-m-1:p-9"}}`))
		move := by("mover/app", "annotate --dry-run=server namespace mover field.cattle.io/projectId=c-m-1:p-9")
		w.refused(move, "manage-namespaces")
		w.contains(text(w.finds(report.RancherManageNamespaces, report.Error, args...)), "dry run:", "p-9")
		w.fix(args...)
		w.succeeds(move)
		w.clean(args...)
	})
	w.sub("a stale template", func(w world) {
		old, _ := distro.Set{{Name: distro.Rancher, Version: "2.7.2"}}.RestrictedExemptions()
		w.apply(rancherVersion("v2.7.7"), tenant("cattle-fleet-local-system"), tenant("other"), `
apiVersion: management.cattle.io/v3
kind: PodSecurityAdmissionConfigurationTemplate
metadata: {name: rancher-restricted}
configuration: {exemptions: {namespaces: [our-own, `+strings.Join(old, ", ")+"]}}")
		w.clean("sa", "other/app")
		w.finds(report.RancherPSACTDrift, report.Warning, "scan", "-A")
		f := w.finds(report.RancherPSACTDrift, report.Warning, "sa", "cattle-fleet-local-system/app")
		w.contains(text(f), "cattle-fleet-local-system, cattle-provisioning-capi-system", "update each cluster")
		w.runCommands(f)
		w.contains(w.kubectl("get", "podsecurityadmissionconfigurationtemplates", "-o", "yaml"), "our-own", "cattle-provisioning-capi-system")
		w.clean("scan", "-A")
	})
}
