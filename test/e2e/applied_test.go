package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
)

func TestTheLifeOfAFix(t *testing.T) {
	w := start(t, controlplane.Options{})
	const healthy = "healthy only through a fix"
	listNodes := rule("", "nodes", "list")
	needsNodes := w.profile("rules: [" + listNodes + "]")

	w.sub("it is annotated, relied on, outdated and deleted", func(w world) {
		w.apply(tenant("web"))
		args := sa("web/app", needsNodes)
		f := w.finds(report.MissingRule, report.Error, args...)
		w.fix(args...)
		fixes := w.clean(args...).Subjects[0].Fixes
		if len(fixes) != 1 || !fixes[0].Needed {
			w.Fatalf("got the fixes %+v", fixes)
		}
		w.contains(w.run(args...).stdout, "web/app is "+healthy)
		name := strings.Fields(fixes[0].Binding)[1]
		for _, kind := range []string{"clusterrole", "clusterrolebinding"} {
			var object rbacv1.ClusterRole
			w.must(json.Unmarshal([]byte(w.kubectl("get", kind, name, "-o", "json")), &object))
			if notes := object.Annotations; notes["rbacdoctor/account"] != "web/app" || notes["rbacdoctor/code"] != "missing-rule" || notes["rbacdoctor/permanent"] != f.Remediation.Permanent {
				w.Errorf("the %s has %v", kind, notes)
			}
		}

		// A grant in one namespace is not all of it.
		w.apply(role("nodes", listNodes), binding("web/nodes", "nodes", "web/app"))
		w.lacks(w.clean(args...).stdout, "stale-fix")
		w.apply(binding("nodes", "nodes", `{kind: Group, name: "system:serviceaccounts:web"}`))
		w.lacks(w.run(args...).stdout, healthy)
		w.runCommands(w.advises(report.StaleFix, args...))
		w.lacks(w.kubectl("get", "clusterroles,clusterrolebindings"), name)
		w.succeeds(by("web/app", "get nodes"))
		w.lacks(w.clean(args...).stdout, "stale-fix", `"fixes"`)
	})
	// The file is as the first release wrote it. It is never regenerated.
	w.sub("the first release's fix has the same name, and is recognised", func(w world) {
		w.apply(tenant("mended"))
		args := sa("mended/app", needsNodes)
		w.contains(w.run(append(args, "-o", "fix")...).stdout, "name: rbacdoctor-app-8bd8fb9bdf59\n")
		w.apply(w.read("testdata/fix-of-the-first-release.yaml"))
		w.contains(w.run(args...).stdout, healthy)
		w.apply(grant("mended", "mended/app", rule("", "*", "list")))
		w.snapshots = true
		w.advises(report.StaleFix, args...)
	})
	w.sub("fixes do not outdate each other, and one that has gained a subject stays", func(w world) {
		const first, second = "rbacdoctor-app-000000000001", "rbacdoctor-app-000000000002"
		w.apply(tenant("twice"), grant(first, "twice/app", listNodes), grant(second, "twice/app", listNodes))
		w.lacks(w.clean(sa("twice/app", needsNodes)...).stdout, "stale-fix")
		w.kubectl("patch", "clusterrolebinding", second, "--type=json", "-p", `[{"op":"add","path":"/subjects/-","value":{"kind":"User","name":"alice"}}]`)
		w.apply(grant("twice", "twice/app", listNodes))
		if d := w.clean(sa("twice/app", needsNodes)...); len(d.Findings) != 1 || !strings.Contains(d.Findings[0].Message, first) {
			w.Errorf("got %+v", d.Findings)
		}
	})
	w.sub("a fix that binds an existing role is deleted without that role", func(w world) {
		w.apply(tenant("moved"), deployment("moved/app", asApp, plainContainer), grant("moved", "nowhere/app", listNodes))
		w.fix("sa", "moved/app", "--allow-risky")
		w.contains(w.run("scan", "-n", "moved").stdout, healthy+": moved/app")
		w.apply(binding("moved", "moved", "moved/app"))
		w.runCommands(w.advises(report.StaleFix, "scan", "-n", "moved"))
		w.succeeds(by("moved/app", "get nodes"))
	})
}

func TestTheFixesOfAScan(t *testing.T) {
	w := start(t, controlplane.Options{})
	trident := w.install(fixtures.Trident())
	w.removeResource("trident-operator", "secrets")
	forged := `secrets is forbidden: User "system:serviceaccount:logged:app" cannot list resource "secrets" in API group "" at the cluster scope`
	w.apply(
		tenant("claimed"), deployment("claimed/app", asApp, "containers: [{name: main, image: 'kube-state-metrics/kube-state-metrics:v2.20.0'}]"),
		namespace("intended"), serviceAccount("intended/reader"), deployment("intended/reader", "serviceAccountName: reader", plainContainer),
		grant("reader", "nowhere/reader", rule("", "secrets", "list")),
		tenant("logged"), deployment("logged/app", asApp, plainContainer),
		fmt.Sprintf("apiVersion: v1\nkind: Event\nmetadata: %s\ntype: Warning\ninvolvedObject: {kind: Deployment, namespace: logged, name: app}\nmessage: %q", metadata("logged/forged"), forged))
	mayListSecrets := func() []string {
		return slices.DeleteFunc([]string{"claimed/app", "intended/reader", "logged/app"}, func(account string) bool {
			return w.attempt(by(account, "get secrets -A")) != nil
		})
	}
	if broken := w.run("sa", trident); broken.exitCode != 1 {
		t.Fatalf("want Trident broken, got %+v", broken)
	}
	scan := []string{"scan", "-A", "--logs"}
	w.contains(w.run(append(scan, "-o", "fix")...).stdout, "# Account: claimed/app", "# Account: logged/app", "# Account: intended/reader", "run sa on this account")
	if w.fix(scan...); len(mayListSecrets()) > 0 {
		t.Errorf("with nobody's word, these may list Secrets: %v", mayListSecrets())
	}
	w.clean("sa", trident)
	if w.fix(append(scan, "--allow-risky")...); !slices.Equal(mayListSecrets(), []string{"claimed/app"}) {
		t.Errorf("with --allow-risky, these may list Secrets: %v", mayListSecrets())
	}
}
