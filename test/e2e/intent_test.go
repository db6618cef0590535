package e2e

import (
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

func TestAccountsWithNoProfile(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	w.sub("ordinary tenants", ordinaryTenants)
	w.sub("in-house apps", inHouseApps)
	w.sub("logs", accountLogs)
	w.sub("an operator that OLM holds back", heldBackByOLM)
}

func ordinaryTenants(w world) {
	for _, space := range []string{"red", "green", "blue"} {
		w.apply(tenant(space), serviceAccount(space+"/default"), serviceAccount(space+"/deployer"), serviceAccount(space+"/job-controller"),
			deployment(space+"/app", asApp, plainContainer), deployment(space+"/site", plainContainer), deployment(space+"/jobs", "serviceAccountName: job-controller", plainContainer),
			binding(space+"/view", "view", space+"/app"), binding(space+"/edit", "edit", space+"/deployer"), binding(space+"/admin", "admin", "{kind: User, name: app}"))
	}
	w.apply(grant("app", "departed/app", rule("", "nodes", "list")), binding("stale", "view", "departed/default"))
	for _, f := range w.clean("scan", "-A").Findings {
		w.lacks(f.Message, "system:")
	}
	w.kubectl("delete", "clusterrolebinding", "app", "stale")

	lines := strings.Split(strings.TrimSpace(w.run("sa", "red/site", "--from", w.file("none.yaml", serviceAccount("red/site"))).stdout), "\n")
	w.contains(lines[len(lines)-1], "Nothing is known of what it needs", "kubectl rbacdoctor sa red/site --logs")
	w.lacks(strings.Join(lines, "\n"), "No findings")
}

func inHouseApps(w world) {
	w.snapshots = true
	w.apply(w.read("../testdata/manifests/in-house.yaml"), serviceAccount("shop/default"))
	w.succeeds(by("kube-system/generic-garbage-collector", "get widgets -A"))
	if d := w.diagnose("scan", "-n", "shop"); d.exitCode != 1 {
		w.Errorf("got %+v", d.result)
	}
	for _, app := range []struct {
		account       string
		code          report.Code
		names, wanted string
	}{
		{"typos", report.NearMissRule, `write "apps"`, "get deployments,statefulsets,configmaps,pods,widgets -A"},
		{"wrongns", report.BrokenBinding, "names default/wrongns", "get nodes"},
		{"noroleref", report.BrokenBinding, "noroleref-role, which does not exist", "get nodes"},
		{"nobind", report.BrokenBinding, "no binding gives it", "get nodes"},
		{"scope", report.WrongScope, "only in namespace shop", "get nodes,namespaces"},
		{"userkind", report.BrokenBinding, `the User "userkind"`, "get nodes"},
	} {
		account := "shop/" + app.account
		f := w.diagnose("sa", account).Findings
		if !slices.ContainsFunc(f, func(f report.Finding) bool { return f.Code == app.code && strings.Contains(f.Message, app.names) }) {
			w.Errorf("%s: got %+v", account, f)
		}
		works := by(account, app.wanted)
		w.refused(works, "orbidden")
		w.fix("sa", account)
		w.refused(works, "orbidden")
		w.fix("sa", account, "--allow-risky")
		w.succeeds(works)
		w.clean("sa", account)
	}

	w.runCommands(w.finds(report.WrongIdentity, report.Warning, "sa", "shop/default"))
	w.contains(w.kubectl("get", "deployment", "asdefault", "-n", "shop", "-o", "jsonpath={.spec.template.spec.serviceAccountName}"), "asdefault")
	w.fix("sa", "shop/asdefault")
	w.clean("scan", "-n", "shop")
}

// No kubelet runs, so the proxy stands in for one and serves the logs.
func accountLogs(w world) {
	pod := func(name string) string {
		return "apiVersion: v1\nkind: Pod\nmetadata: " + metadata("logs/"+name, "labels: {app: main}",
			"ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: app-1, uid: '1', controller: true}]") + "\nspec: {" + asApp + ", " + plainContainer + "}"
	}
	w.apply(tenant("logs"), deployment("logs/app", asApp, plainContainer), pod("zz-crashing"))
	w.kubectl("patch", "pod", "zz-crashing", "-n", "logs", "--subresource=status", "--type=merge",
		"-p", `{"status":{"containerStatuses":[{"name":"main","image":"example/app","imageID":"","ready":false,"restartCount":3}]}}`)
	w.apply(pod("b"), pod("c"), pod("d"), pod("e"))
	var read sync.Map
	w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
		name, isLog := strings.CutSuffix(in.URL.Path, "/log")
		if isLog {
			read.Store(path.Base(name), true)
		}
		if isLog && path.Base(name) == "zz-crashing" {
			_, _ = io.WriteString(out, `services is forbidden: User "system:serviceaccount:logs:app" cannot list resource "services" in API group "" in the namespace "logs"`)
		}
		return isLog
	}})
	count := func() (pods int) {
		read.Range(func(_, _ any) bool { pods++; return true })
		return pods
	}
	if w.clean("sa", "logs/app"); count() > 0 {
		w.Error("logs were read unasked")
	}
	for _, args := range [][]string{{"sa", "logs/app", "--logs"}, {"scan", "-n", "logs", "--logs"}} {
		f := w.finds(report.MissingRule, report.Error, args...)
		w.contains(fmt.Sprint(f.Denied)+f.Remediation.Confirm, "list services in namespace logs", "sa logs/app --logs")
	}
	if count() != 3 {
		w.Errorf("the logs of %d pods were read", count())
	}
	w.fix("sa", "logs/app", "--logs")
	w.clean("sa", "logs/app", "--logs")
}

// OLM itself does not run: the test creates the CSV, and like OLM no Deployment.
func heldBackByOLM(w world) {
	w.snapshots = true
	w.serveCSVs()
	w.apply(tenant("held"), csv(targeting("held/app.v1", "held"), rule("", "pods", "list"), ""))
	for _, args := range [][]string{{"scan", "-n", "held"}, {"workload", "csv/app.v1", "-n", "held"}} {
		w.snapshots = args[0] == "scan"
		if f := w.finds(report.MissingRule, report.Error, args...); f.Subject != "held/app" {
			w.Errorf("%v: got %+v", args, f)
		}
	}
	w.fails(w.run("workload", "csv/app", "-n", "held"), "no ClusterServiceVersion app")
}

func TestSetupsFromPublicReports(t *testing.T) {
	w := offline(t)
	// The faults of the others show only in a log, or to a question.
	shown := strings.Fields("sealed-secrets-list autoscaler-default ingress-nginx-old-image argocd-default-ns gatekeeper-hook-psa kcp-new-crd " +
		"rollouts-binding-ns f5-ipam-scc grafana-agent-psa gitops-binding-name")
	for line := range strings.Lines(w.read("../testdata/setups/EXPECTED.tsv")) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		name, account, check, codes := fields[0], fields[2], strings.Fields(fields[3]), fields[4]
		if !slices.Contains(shown, name) {
			continue
		}
		shown = slices.DeleteFunc(shown, func(other string) bool { return other == name })
		args := []string{"sa", account, "--from", "../testdata/setups/" + name + ".yaml"}
		if codes == string(report.OpenShiftSCC) {
			args = append(args, "--distro", "openshift")
		}
		d := w.diagnose(args...)
		if !slices.ContainsFunc(d.Findings, func(f report.Finding) bool {
			return strings.Contains(codes, string(f.Code)) && (check[0] == "pods" || strings.Contains(fmt.Sprint(f.Denied), check[0]+" "+check[1]))
		}) {
			t.Errorf("%s: want %s for %v, got %v", name, codes, check, d.verdicts())
		}
	}
	if len(shown) > 0 {
		t.Errorf("no set-up is named %v", shown)
	}
}

func TestRenderedCharts(t *testing.T) {
	w := offline(t)
	unplaced := func(subjectNamespaces ...string) string {
		objects := []string{serviceAccount("app"), deployment("app", asApp, plainContainer)}
		for _, space := range subjectNamespaces {
			objects = append(objects, grant("app-"+space, space+"/app", rule("", "nodes", "list")))
		}
		return w.file("chart.yaml", strings.Join(objects, "\n---\n"))
	}
	w.sub("objects with no namespace take that of their bindings", func(w world) {
		if d := w.clean("scan", "-A", "--from", unplaced("web")); len(d.Findings) > 0 || d.Subjects[0].Namespace != "web" {
			w.Errorf("got %+v", d.Report)
		}
		w.finds(report.BrokenBinding, report.Error, "scan", "-n", "other", "--from", unplaced("web"))
		w.fails(w.run("scan", "-A", "--from", unplaced("web", "shop")), "shop and web", "-n")
	})
	w.sub("a pod with no token and no rights is no finding", func(w world) {
		if d := w.clean("scan", "--from", w.file("ui.yaml", tenant("web")+"\n---\n"+deployment("web/ui", asApp, plainContainer, "automountServiceAccountToken: false"))); len(d.Findings) > 0 {
			w.Errorf("got %v", d.verdicts())
		}
	})
	w.sub("the instance label need not be a release", func(w world) {
		for instance, want := range map[string]string{"shop": "in the Helm release shop,", "web": "in the Helm chart shop,"} {
			labels := "app.kubernetes.io/managed-by: Helm, helm.sh/chart: shop-1.0.0, app.kubernetes.io/instance: " + instance
			chart := strings.Join([]string{tenant("web"), deployment("web/app", asApp, plainContainer), labelledRole("r", labels, rule("", "pod", "get")), binding("b", "r", "web/app")}, "\n---\n")
			w.contains(w.finds(report.NearMissRule, report.Warning, "scan", "--from", w.file("chart.yaml", chart)).Remediation.Permanent, want)
		}
	})
	w.sub("a misspelt rule is not checked against itself", func(w world) {
		chart := w.file("chart.yaml", tenant("web")+"\n---\n"+grant("web/app", "web/app", rule("", "configmap,pods", "get")))
		w.contains(fmt.Sprint(w.finds(report.NearMissRule, report.Warning, "sa", "web/app", "--from", chart, "--needs", chart).Denied), "get configmaps")
	})
}
