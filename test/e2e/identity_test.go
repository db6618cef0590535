package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// documentedRole returns a ClusterRole from docs/security.md, so that the tests use exactly what users are told.
func (w world) documentedRole(name string) string {
	w.Helper()
	for _, block := range codeBlocks(w, "docs/security.md", "yaml") {
		if strings.Contains(block, "name: "+name+"\n") {
			return block
		}
	}
	w.Fatalf("docs/security.md has no role %s", name)
	return ""
}

func user(name string) string { return "{kind: User, name: " + name + "}" }

func TestCallers(t *testing.T) {
	w := start(t, controlplane.Options{Audit: true})
	trident := w.install(fixtures.Trident())
	w.apply(tenant("web"), grant("web/app", "web/app", rule("", "pods", "get")))
	lacking := sa("web/app", w.needs(role("web/app", rule("", "pods", "get,list"))))

	w.sub("every spelling of an account", func(w world) {
		for _, args := range [][]string{{"web/app"}, {"app", "-n", "web"}, {"web:app"}, {"sa/app", "-n", "web"}, {"system:serviceaccount:web:app"}} {
			d := w.clean(append([]string{"sa"}, args...)...)
			if s := d.Subjects[0]; s.Namespace != "web" || s.Name != "app" || s.Method != probe.Impersonation || d.Summary.Complete {
				w.Errorf("%v gave %+v, %+v", args, s, d.Summary)
			}
		}
		if r := w.run("sa", "web/app", "--fail-on", "incomplete"); r.exitCode != 1 {
			w.Errorf("--fail-on incomplete gave exit code %d for an account with no needs", r.exitCode)
		}
	})
	w.sub("a missing account", func(w world) {
		w.contains(w.finds(report.MissingAccount, report.Error, "sa", "trident/trident-opertor").Message, trident)
		w.contains(w.finds(report.MissingAccount, report.Error, "sa", "default/trident-operator").Message, trident)
		w.advises(report.MissingAccount, "sa", "web/gatekeeper-update-namespace-label")
		w.applyForNow(deployment("web/orphan", "serviceAccountName: gone", plainContainer))
		w.refused(createPod("web", "", "serviceAccountName: gone", plainContainer), "not found")
		w.fix("workload", "deploy/orphan", "-n", "web")
		w.succeeds(createPod("web", "", "serviceAccountName: gone", plainContainer))
	})
	w.sub("an account that may do anything, behind a proxy that drops impersonation", func(w world) {
		w.apply(tenant("boss"), binding("boss", "cluster-admin", "boss/app"))
		dropped, _ := w.through(proxy.Options{Intercept: proxy.DropImpersonation})
		for method, caller := range map[probe.Method]world{probe.Impersonation: w, probe.SubjectAccessReview: dropped} {
			if got := caller.clean("sa", "boss/app").Subjects[0].Method; got != method {
				w.Errorf("the method is %s, want %s", got, method)
			}
		}
	})
	w.sub("a caller who already uses --as", func(w world) {
		args := append(slices.Clone(lacking), "--as", "other", "--as-group", "system:masters")
		w.finds(report.MissingRule, report.Error, args...)
		w.contains(w.diagnose(args...).skips(), "--as", "SubjectAccessReviews")
	})
	w.sub("a caller who may only review", func(w world) {
		w.apply(grant("reviewer", user("reviewer"), rule("authorization.k8s.io", "subjectaccessreviews", "create")))
		w.as("reviewer").finds(report.MissingRule, report.Error, lacking...)
	})
	w.sub("a caller who may do neither gets the Role", func(w world) {
		nobody := w.as("nobody")
		r := nobody.run(lacking...)
		w.fails(r, "neither impersonate", "kind: Role")
		parts := strings.Split(r.stderr, "\n\n")
		w.apply(parts[2])
		w.runCommands(report.Finding{Remediation: report.Remediation{Commands: []string{strings.Replace(parts[3], "YOU", "nobody", 1)}}})
		w.must(w.plane.Settle())
		nobody.finds(report.MissingRule, report.Error, lacking...)
	})
	w.sub("the documented role for probing only", func(w world) {
		w.apply(w.documentedRole("rbacdoctor-probe"), binding("prober", "rbacdoctor-probe", user("prober")))
		d := w.as("prober").clean("sa", trident)
		if len(d.Subjects[0].Profiles) != 1 || d.Summary.Checks < 300 || d.Summary.Complete {
			w.Errorf("want an incomplete diagnosis by the account's name, got %+v", d.Report)
		}
		w.contains(d.skips(), "workloads", "you may not list")
		w.contains(w.as("prober").diagnose(lacking...).skips(), "why the checks are denied")
	})
	w.sub("the documented role for a full diagnosis", func(w world) {
		w.apply(w.documentedRole("rbacdoctor-full"), binding("doctor", "rbacdoctor-full", user("doctor")))
		doctor := w.as("doctor")
		for _, args := range [][]string{{"sa", trident}, lacking, {"scan", "-n", "trident"}, {"workload", "deploy/trident-operator", "-n", "trident"}} {
			got, want := doctor.diagnose(args...), w.diagnose(args...)
			if got.anywhere() != want.anywhere() || !got.Summary.Complete {
				w.Errorf("%v differs from an administrator's:\n%s\n%s", args, got.stdout, want.stdout)
			}
		}
		if r := doctor.run("snapshot"); r.stderr != "" {
			w.Errorf("the snapshot lacks something: %s", r.stderr)
		}
	})
	w.sub("the audit log holds only reads, reviews and dry runs", auditedRun)
	w.sub("one clear message", func(w world) {
		w.fails(w.run("sa", "Not/An/Account"), "NAMESPACE/NAME")
		w.fails(offline(w.T).run("sa", "web/app"), "kubeconfig", "absent")
		empty := w
		empty.kubeconfig = w.file("empty", "")
		w.fails(empty.run("sa", "web/app"), "no kubeconfig")
		w.fails(w.run("sa", "web/app", "--token", "expired", "--user", "none", "--kubeconfig", w.tokenKubeconfig()), "credentials", "log in again")
		closed, p := w.through(proxy.Options{})
		p.Stop()
		w.fails(closed.run("sa", "web/app"), "cannot reach", p.URL)
	})
}

// tokenKubeconfig leads to the server, and has a user named none with no credentials.
func (w world) tokenKubeconfig() string {
	config, err := clientcmd.LoadFromFile(w.kubeconfig)
	w.must(err)
	config.AuthInfos["none"] = &clientcmdapi.AuthInfo{}
	path := w.file("kubeconfig", "")
	w.must(clientcmd.WriteToFile(*config, path))
	return path
}

func auditedRun(w world) {
	for _, args := range [][]string{{"sa", "trident/trident-operator"}, {"scan", "-A"}, {"workload", "deploy/trident-operator", "-n", "trident"}, {"snapshot"}} {
		w.run(args...)
	}
	events, err := os.ReadFile(w.plane.AuditLog())
	w.must(err)
	seen := map[string]int{}
	for line := range bytes.Lines(events) {
		var event struct {
			UserAgent, Verb, RequestURI string
			ObjectRef                   struct{ Resource string }
		}
		if json.Unmarshal(line, &event) != nil || !strings.HasPrefix(event.UserAgent, "kubectl-rbacdoctor") {
			continue
		}
		switch {
		case event.ObjectRef.Resource == "secrets":
			w.Errorf("a request on a Secret: %s", line)
		case event.Verb == "get" || event.Verb == "list":
			seen["read"]++
		case event.Verb == "create" && strings.HasSuffix(event.ObjectRef.Resource, "reviews"):
			seen["review"]++
		case event.Verb != "delete" && strings.Contains(event.RequestURI, "dryRun=All"):
			seen["dry run"]++
		default:
			w.Errorf("a write: %s", line)
		}
	}
	if len(seen) != 3 {
		w.Errorf("want reads, reviews and dry runs in the log, got %v", seen)
	}
}

func startWithAuthorizer(t *testing.T, decide func(authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus) world {
	t.Helper()
	flags, stop, err := standin.Authorizer(t.TempDir(), decide)
	t.Cleanup(stop)
	if err != nil {
		t.Fatal(err)
	}
	return start(t, controlplane.Options{Flags: flags})
}

func TestAuthorizationDisabled(t *testing.T) {
	w := startWithAuthorizer(t, standin.AllowEverything)
	w.snapshots = true
	account := w.install(fixtures.Trident())
	for _, args := range [][]string{{"sa", account}, {"scan", "-A"}} {
		if d := w.diagnose(args...); d.exitCode != 2 || len(d.Findings) != 1 || d.Findings[0].Code != report.AuthorizationDisabled {
			w.Errorf("%v: want authorization-disabled and exit code 2, got %+v", args, d.result)
		}
	}
}

func TestDenyingAuthorizerStandIn(t *testing.T) {
	w := startWithAuthorizer(t, standin.DenyManagedNamespace)
	w.apply(tenant("web"), grant("web", "web/app", rule("", "configmaps", "get,create")), deployment("web/app", "serviceAccountName: app", plainContainer))
	needs := func(space string) []string {
		return w.needs(grant(space+"/lock", "web/app", rule("", "configmaps", "get,create")))
	}

	w.refused(by("web/app", "create configmap lock -n kube-system"), "is managed")
	// A rules review cannot show this denial, so a scan must not trust it here.
	for _, command := range [][]string{{"sa", "web/app"}, {"scan", "-n", "web"}} {
		f := w.finds(report.PlatformPolicy, report.Error, slices.Concat(command, needs("kube-system"))...)
		if w.contains(text(f), "is managed", "No Role helps"); f.Remediation.Manifest != "" {
			w.Errorf("want no Role, got:\n%s", f.Remediation.Manifest)
		}
	}
	w.succeeds(by("web/app", "create configmap lock -n web"))
	w.clean(sa("web/app", needs("web"))...)
}
