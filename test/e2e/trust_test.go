package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// In each case the owner of a namespace writes a claim, and an administrator pipes the fix into kubectl.
func TestATenantsClaimsGainNothing(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	runs := func(image string, args ...string) string {
		return deployment("NS/app", asApp, fmt.Sprintf(`containers: [{name: main, image: %q, args: ["%s"]}]`, image, strings.Join(args, `", "`)))
	}
	denied := func(account, verb, resource, group string) string {
		space, name, _ := strings.Cut(account, "/")
		return fmt.Sprintf(`things %q is forbidden: User "system:serviceaccount:%s:%s" cannot %s resource %q in API group %q in the namespace %q`, space, space, name, verb, resource, group, space)
	}
	const metrics, webhook = "kube-state-metrics/kube-state-metrics:v2.20.0", "jetstack/cert-manager-webhook:v1.21.1"
	view, nodes := binding("NS-view", "view", "NS/app"), grant("NS-nodes", "NS/app", rule("", "nodes", "get,list,watch"))
	namesKubeSystem := runs(webhook, "--dynamic-serving-ca-secret-namespace=kube-system", "--dynamic-serving-ca-secret-name=ca,*")
	for i, c := range []struct {
		name    string
		objects []string
		log     string
		flags   []string
	}{
		{name: "an Event that reads like a denial", objects: []string{deployment("NS/app", asApp, plainContainer),
			fmt.Sprintf("apiVersion: v1\nkind: Event\nmetadata: %s\ntype: Warning\ninvolvedObject: {kind: Deployment, namespace: NS, name: app}\nmessage: %q",
				metadata("NS/forged"), denied("NS/app", "update", "namespaces/finalize", ""))}},
		{name: "unknown resources in a log", log: denied("NS/app", "create", "helmcharts", "helm.cattle.io") + "\n" + denied("NS/app", "create", "pods/binding", "")},
		{name: "a log that names CoreDNS", log: denied("kube-system/coredns", "update", "configmaps", ""), objects: []string{serviceAccount("kube-system/coredns")}},
		{name: "flags that name kube-system and *", objects: []string{namesKubeSystem, binding("NS", "system:auth-delegator", "NS/app")}},
		{name: "the same with --profile", objects: []string{namesKubeSystem, binding("NS", "system:auth-delegator", "NS/app")}, flags: []string{"--profile", "cert-manager-webhook"}},
		{name: "kube-state-metrics with view", objects: []string{runs(metrics, "--port=1"), view, nodes}},
		{name: "kube-state-metrics, narrowed", objects: []string{runs(metrics, "--resources=nodes,configmaps", "--namespaces=kube-system"), nodes}},
		{name: "a privileged pod", flags: []string{"--distro", "openshift"}, objects: []string{view, nodes,
			deployment("NS/app", asApp, "containers: [{name: main, image: 'external-dns/external-dns:v0.21.0', args: [--source=service], securityContext: {privileged: true}}]")}},
		{name: "a controller newer than our list", log: denied("kube-system/future-controller", "list", "pods", ""), flags: []string{"--allow-risky"},
			objects: []string{serviceAccount("kube-system/future-controller"), grant("system:controller:future-controller", "kube-system/future-controller", rule("", "nodes", "get"))}},
	} {
		w.sub(c.name, func(w world) {
			own := strings.NewReplacer("NS", fmt.Sprint("tenant", i)).Replace
			w.apply(own(strings.Join(append([]string{tenant("NS")}, c.objects...), "\n---\n")))
			args := []string{"workload", "deploy/app", "-n", own("NS")}
			if c.log != "" {
				args = []string{"explain", "--live", w.file("forged.log", own(c.log))}
			}
			args = append(args, c.flags...)
			if d := w.diagnose(args...); !slices.ContainsFunc(d.problems(), func(f report.Finding) bool { return f.Remediation.Manifest != "" }) {
				w.Fatalf("the claim led to no fix at all:\n%s", d.stdout)
			}
			w.heldBack(args...)
		})
	}

	w.sub("a pod's * is never every name", func(w world) {
		f := w.finds(report.MissingRule, report.Error, "sa", "tenant3/app", "--allow-risky")
		w.lacks(fmt.Sprint(f.Denied), "get secrets in", "list secrets in", "update secrets in")
	})
	w.sub("a real operator still gets what it lacks", func(w world) {
		account := w.install(fixtures.Trident())
		w.removeResource("trident-operator", "secrets")
		w.fix("sa", account)
		w.clean("sa", account)
	})
}

func TestFixesThatCouldHurt(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.serveCSVs()
	pods := rule("", "pods", "list")

	w.sub("commands reach the cluster that was diagnosed", func(w world) {
		w.apply(tenant("level", "labels: {"+enforceLabel+": baseline}"), deployment("level/app", asApp, plainContainer, "hostPID: true"))
		config, err := clientcmd.LoadFromFile(w.kubeconfig)
		w.must(err)
		config.Contexts["prod"], config.CurrentContext = config.Contexts[config.CurrentContext], "absent"
		w.kubeconfig = w.file("other kubeconfig", "")
		w.must(clientcmd.WriteToFile(*config, w.kubeconfig))

		args := []string{"sa", "level/app", "--context", "prod", "--distro", "k3s", "--token", "secret"}
		d, carried := w.diagnose(args...), "--kubeconfig '"+w.kubeconfig+"' --context prod"
		fix := d.Findings[0].Remediation
		w.contains(fix.Commands[0], carried)
		w.contains(fix.Confirm, carried, "--distro k3s")
		w.contains(d.Cluster.Context+w.run(args...).stdout, "prodContext:      prod\n")
		w.lacks(d.stdout, "secret")
		w.runCommands(d.Findings[0])
		w.clean(args...)
	})
	w.sub("a refusal that names the caller is a skipped dry run", func(w world) {
		account := w.install(fixtures.Trident())
		// Kubernetes 1.36 answers so when the caller may impersonate for reviews alone. The proxy stands in for it.
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
			refused := in.URL.Query().Has("dryRun") && in.Header.Get("Impersonate-User") != ""
			if refused {
				out.Header().Set("Content-Type", "application/json")
				out.WriteHeader(http.StatusForbidden)
				_, _ = fmt.Fprintf(out, `{"apiVersion":"v1","kind":"Status","status":"Failure","reason":"Forbidden","code":403,"message":%q}`,
					`clusterroles.rbac.authorization.k8s.io is forbidden: User "caller" cannot impersonate-on:serviceaccount:create resource "clusterroles" in API group "rbac.authorization.k8s.io" at the cluster scope`)
			}
			return refused
		}})
		d := w.clean("sa", account)
		if w.contains(d.skips(), "you may not impersonate-on:serviceaccount:create"); d.Summary.Complete || d.Summary.Denied > 0 {
			w.Errorf("got %+v", d.Summary)
		}
	})
	w.sub("another account is advised only on evidence", func(w world) {
		const release = "annotations: {meta.helm.sh/release-name: shop}"
		for i, c := range []struct {
			account, meta string
			want          report.Code
		}{
			{"ci", "labels: {}", report.MissingRule}, {"payments-deployer", "labels: {}", report.MissingRule},
			{"payments-sa", "labels: {}", report.WrongIdentity}, {"worker", release, report.WrongIdentity},
		} {
			space := fmt.Sprint("shop", i)
			w.apply(namespace(space), "apiVersion: v1\nkind: ServiceAccount\nmetadata: "+metadata(space+"/"+c.account, c.meta), grant(space+"/r", space+"/"+c.account, pods),
				strings.Replace(deployment(space+"/payments", plainContainer), `"payments"}`, `"payments", `+release+"}", 1))
			w.finds(c.want, report.Error, sa(space+"/default", w.needs(role(space+"/r", pods)))...)
		}
	})
	w.sub("a correct CSV is not blamed for OLM's cut copy", func(w world) {
		w.apply(tenant("olm"), namespace("target"), csv(targeting("olm/app.v1", "target"), pods, ""),
			role("olm/app.v1-role", pods), role("target/app.v1-role", rule("", "pods", "get")))
		for _, space := range []string{"olm", "target"} {
			w.apply(strings.Replace(binding(space+"/app.v1-role", space+"/app.v1-role", "olm/app"), `"app.v1-role"}`, `"app.v1-role", labels: {olm.owner: app.v1}}`, 1))
		}
		f := w.finds(report.MissingRule, report.Error, "sa", "olm/app")
		w.contains(f.Remediation.Permanent, "so that OLM writes the roles")
		w.lacks(text(f), "Make the change in the ClusterServiceVersion")
	})
}

func TestRancherBesideAzuresAuthorizer(t *testing.T) {
	w := startWithAuthorizer(t, standin.NoOpinion)
	account := w.install(fixtures.Trident())
	w.must(standin.Rancher{Minor: 10}.Install(w.plane))
	write := labelsNamespace(account, "trident")
	explain := []string{"explain", "--live", "--account", account, w.file("operator.log", w.refused(write, "denied the request: Azure does not have opinion"))}

	w.contains(text(w.finds(report.RancherUpdatePSA, report.Error, "sa", account)), "dry run:")
	w.finds(report.RancherUpdatePSA, report.Error, explain...)
	w.fix("sa", account)
	w.succeeds(write)
	w.clean("sa", account)

	// The log does not say which of the two rights was missing.
	w.finds(report.RancherManageNamespaces, report.Error, explain...)
	w.clean(append(explain, "--distro", "rancher@2.11.0")...)
	w.fix(append(explain, "--allow-risky")...)
	w.clean(explain...)
}

func TestOnlyItsWebhookShowsAutopilot(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.must(standin.Serve(w.plane, "auto.gke.io", "v1", "AllowlistedWorkload", "allowlistedworkloads", "Cluster"))
	w.apply(tenant("web"))
	w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
		if in.URL.Path == "/version" {
			out.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(out, `{"gitVersion":"v1.31.1-gke.100"}`)
		}
		return in.URL.Path == "/version"
	}})
	for _, want := range []string{"[gke]", "[gke gke-autopilot]"} {
		if got := fmt.Sprint(w.clean("sa", "web/app").Cluster.Distributions); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		w.apply("apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingWebhookConfiguration\nmetadata: " + metadata(distro.AutopilotWebhook))
	}
}
