package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

func group(name string) string { return fmt.Sprintf("{kind: Group, name: %q}", name) }

// answers expects one outcome for each question, and the exit code that goes with them.
func (w world) answers(commandLine string, outcomes ...report.AnswerOutcome) diagnosis {
	w.Helper()
	d := w.diagnose(strings.Fields("can " + commandLine)...)
	var got []report.AnswerOutcome
	for _, answer := range d.Answers {
		got = append(got, answer.Outcome)
	}
	exitCode := 0
	if slices.Contains(outcomes, no) {
		exitCode = 1
	} else if slices.Contains(outcomes, report.AnswerUnknown) {
		exitCode = 2
	}
	if !slices.Equal(got, outcomes) || d.exitCode != exitCode {
		w.Fatalf("can %s: want %v, got exit code %d and:\n%s", commandLine, outcomes, d.exitCode, w.run(strings.Fields("can "+commandLine)...).stdout)
	}
	return d
}

const yes, no = report.AnswerAllowed, report.AnswerDenied

// TestEachTaskWithTheRealKubectl gives a new user exactly the fix. There is no kubelet, so a stream ends after the API server's
// check, at the node that does not answer. The audit log shows whether the server refused anything on the way.
func TestEachTaskWithTheRealKubectl(t *testing.T) {
	w := start(t, controlplane.Options{Version: controlplane.Current, Audit: true})
	w.must(standin.Serve(w.plane, "metrics.k8s.io", "v1beta1", "PodMetrics", "pods", "Namespaced"))
	w.must(standin.Serve(w.plane, "metrics.k8s.io", "v1beta1", "NodeMetrics", "nodes", "Cluster"))
	pod := func(name, node string) string {
		return "apiVersion: v1\nkind: Pod\nmetadata: " + metadata("team/"+name, "labels: {app: main}") + "\nspec: {nodeName: " + node + ", " + plainContainer + "}"
	}
	node := func(name string) string { return "apiVersion: v1\nkind: Node\nmetadata: {name: " + name + "}" }
	w.apply(tenant("team"), node("one"), node("two"), pod("web", "one"), pod("leaving", "two"), deployment("team/web", plainContainer), signingRequest(w),
		"apiVersion: v1\nkind: Service\nmetadata: {namespace: team, name: web}\nspec: {selector: {app: main}, ports: [{port: 80}]}")
	_, err := w.plane.Kubectl("apiVersion: metrics.k8s.io/v1beta1\nkind: NodeMetrics\nmetadata: {name: one}\n---\napiVersion: metrics.k8s.io/v1beta1\nkind: PodMetrics\nmetadata: {namespace: team, name: web}", "create", "-f", "-")
	w.must(err)
	w.kubectl("patch", "pod", "web", "-n", "team", "--subresource=status", "--type=merge", "-p", `{"status":{"phase":"Running"}}`)

	tested := map[string]bool{}
	for i, c := range []struct{ question, kubectl, last string }{
		{"logs", "logs web", "get pods/log"},
		{"logs deploy/web", "logs deploy/web", "get pods/log"},
		{"exec pod/web", "exec web -- true", "create pods/exec"},
		{"exec deploy/web", "exec deploy/web -- true", "create pods/exec"},
		{"cp", "cp " + w.file("file", "text") + " web:/tmp/file", "create pods/exec"},
		{"attach", "attach web", "create pods/attach"},
		{"port-forward", "port-forward web :80", "create pods/portforward"},
		{"port-forward svc/web", "port-forward svc/web :80", "create pods/portforward"},
		{"debug", "debug web --image=example/debug --profile=general", "patch pods/ephemeralcontainers"},
		{"debug node/one", "debug node/one --image=example/debug --profile=general", "create pods"},
		{"top", "top pod", "list pods.metrics.k8s.io"},
		{"top node/one", "top node one", "get nodes"},
		{"top nodes", "top node", "list nodes"},
		{"describe", "describe pod web", "list events"},
		{"edit svc/web", "label svc web edited=yes", "patch services"},
		{"scale", "scale deploy web --replicas=2", "patch deployments.apps/scale"},
		{"rollout deploy/web", "rollout restart deploy/web", "patch deployments.apps"},
		{"rollout deploy/web", "rollout status deploy/web --timeout=1s", "watch deployments.apps"},
		{"rollout", "rollout history deploy/web", "list replicasets.apps"},
		{"cordon", "cordon one", "patch nodes"},
		{"drain node/two", "drain two --force --timeout=1s", "create pods/eviction"},
		{"token sa/app", "create token app", "create serviceaccounts/token"},
		{"approve csr/request", "certificate approve request", "update certificatesigningrequests.certificates.k8s.io/approval"},
	} {
		tested[strings.Fields(c.question)[0]] = true
		w.sub(c.question, func(w world) {
			name := fmt.Sprint("user-", i)
			asked := "user/" + name + " " + c.question + " -n team"
			w.answers(asked, no)
			w.fix(strings.Fields("can " + asked)...)
			w.answers(asked, yes)

			_, kubectlErr := w.plane.Kubectl("", append([]string{"--as=" + name, "-n", "team"}, strings.Fields(c.kubectl)...)...)
			var requests map[probe.Check]bool
			w.must(controlplane.Eventually(func() (err error) {
				requests, err = w.plane.RequestsOf(name, 0)
				for check := range requests {
					if check.Verb+" "+check.Target() == c.last {
						return err
					}
				}
				return fmt.Errorf("kubectl (%w) never came to %s: %v", kubectlErr, c.last, requests)
			}))
			for check, refused := range requests {
				// kubectl tries a WebSocket first, and falls back.
				if refused && (check.Verb != "get" || !strings.HasSuffix(c.last, check.RuleResource()) || !strings.HasPrefix(c.last, "create")) {
					w.Errorf("the server refused %s: %v", check, kubectlErr)
				}
			}
		})
	}
	if untested := slices.DeleteFunc(question.TaskNames(), func(name string) bool { return tested[name] }); len(untested) > 0 {
		t.Errorf("no case for %v", untested)
	}

	w.sub("a lack that is silent", func(w world) {
		w.apply(node("three"), grant("drainer", user("drainer"), rule("", "nodes,pods", "get,list"), rule("", "pods/eviction", "create"), rule("apps", "daemonsets", "get")))
		w.contains(w.kubectl("--as=drainer", "drain", "three"), "drained")
		w.lacks(w.kubectl("get", "node", "three"), "SchedulingDisabled")
		w.contains(strings.Join(w.answers("user/drainer drain", no).Findings[0].Impact, ""), "silent", `"drained"`)
	})
	w.contains(w.run("can", "user/x", "approve", "csr/request", "-o", "fix").stdout, `resourceNames: ["example.com/ca"]`)
	w.fails(w.run("can", "user/x", "approve", "csr/other"), "no CertificateSigningRequest other")
}

func TestWhyAPersonCannot(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	readPods := rule("", "pods", "get,list")
	w.apply(namespace("team"), namespace("other"), grant("team/dev", group("devs"), readPods, rule("", "pods/logs", "get"), rule("", "pods/exec", "create")))

	d := w.answers("user/alice logs,exec --group devs -n team", no, yes)
	w.contains(d.Answers[0].Reason, "Role team/dev, rule 2", `write "pods/log"`)
	if want := []report.Grant{{Binding: "RoleBinding team/dev", Role: "Role team/dev", Group: "devs"}}; !slices.Equal(d.Answers[1].GrantedBy, want) || d.Subjects[0].Kind != "User" {
		t.Errorf("got %+v of %+v", d.Answers[1], d.Subjects)
	}
	w.contains(d.skips(), "assumed: system:authenticated, devs")
	w.answers("group/devs exec -n team", yes)
	w.contains(text(w.answers("user/alice get po -n team", no).Findings[0]), "the group devs may")
	w.finds(report.WrongScope, report.Error, "can", "user/alice", "list", "pods", "--group", "devs", "-n", "other")

	for i, c := range []struct{ subject, asked, words string }{
		{user("bob"), "user/oidc:bob", "lacks the prefix"},
		{user("https://sso.example#carol"), "user/carol", "a prefix too many"},
		{user("Dan@example.com"), "user/dan@example.com", "in case and"},
		{user("admins"), "user/erin --group admins", "the kind is wrong"},
		{group("ops"), "group/oidc:ops", "lacks the prefix"},
		{user("https://sso.example#00000000-0000-4000-8000-000000000001"), "user/frank", "another claim"},
	} {
		w.sub(c.asked, func(w world) {
			w.applyForNow(grant(fmt.Sprint("other/reader-", i), c.subject, readPods, rule("", "secrets", "get")))
			args := strings.Fields("can " + c.asked + " list pods -n other")
			if c.subject != user("admins") && !strings.HasPrefix(c.asked, "group") {
				w.refused(byUser(strings.TrimPrefix(c.asked, "user/"), "get pods -n other"), "forbidden")
			}
			w.contains(w.finds(report.BrokenBinding, report.Error, args...).Message, c.words)
			w.fix(args...)
			w.clean(args...)
			w.answers(c.asked+" get secrets -n other", no)
		})
	}

	w.sub("a fix never names everyone", func(w world) {
		for _, everyone := range []string{"group/system:authenticated", "group/system:serviceaccounts", "group/system:unauthenticated", "user/system:anonymous"} {
			if f := w.answers(everyone+" get pods --allow-risky", no).Findings[0]; f.Remediation.Manifest != "" {
				w.Errorf("%s gets:\n%s", everyone, f.Remediation.Manifest)
			}
		}
		w.contains(w.run("can", "user/system:kube-scheduler", "get", "secrets", "-o", "fix", "--allow-risky").stdout, "# kind: Role\n")
	})
	w.sub("explain", func(w world) {
		log := w.file("log", w.refused(byUser("alice", "logs web -n team"), "forbidden"))
		w.contains(w.run("explain", log).stdout, "kubectl rbacdoctor can user/alice get pods --namespace=team")
		w.applyForNow(grant("team/old", user("oidc:alice"), readPods))
		w.snapshots = false
		for _, source := range [][]string{{"--live"}, {"--from", w.file("snapshot.json", w.run("snapshot").stdout)}} {
			if f := w.finds(report.BrokenBinding, report.Error, append([]string{"explain", log}, source...)...); f.Subject != "user/alice" || f.Remediation.Caution == "" {
				w.Errorf("a log's word is taken for a person: %+v", f)
			}
		}
		w.clean("explain", log, "--live", "--group", "devs")
		w.as("mallory").finds(report.MissingRule, report.Error, "explain", log, "--live")
	})
	w.sub("a snapshot of another namespace", func(w world) {
		w.snapshots = false
		w.answers("group/devs get pods -n team --from "+w.file("snapshot.json", w.run("snapshot", "-n", "other").stdout), report.AnswerUnknown)
	})
}

func TestMeNeedsNoRight(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.apply(namespace("team"), grant("team/dev", group("devs"), rule("", "pods", "get")))
	alice := w.as("alice", "devs")
	d := alice.answers("me get pods -n team", yes)
	if want := []report.Grant{{Binding: "RoleBinding team/dev", Role: "Role team/dev", Group: "devs"}}; !slices.Equal(d.Answers[0].GrantedBy, want) || !d.Summary.Complete {
		t.Errorf("got %s", d.stdout)
	}
	alice.answers("me logs -n team", no)
	alice.contains(alice.run("rights", "me", "-n", "team").stdout, "In namespace team", "get pods")
	alice.fails(alice.run("can", "user/bob", "get", "pods"), "cannot check user/bob", "ask about me")
	alice.fails(alice.run("who-can", "get", "pods"), "can me")

	_, err := w.plane.Kubectl(alice.run("can", "me", "logs", "-n", "team", "-o", "fix").stdout, "apply", "-f", "-")
	w.must(err)
	w.must(w.plane.Settle())
	alice.answers("me logs -n team", yes)
	w.answers("me delete nodes", yes)
}

func TestResourcesAsKubectlTakesThem(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.apply(tenant("team"), serviceAccount("team/reader"), grant("team/app", "team/app", rule("apps", "deployments,deployments/scale", "get"), rule("", "nodes", "get")),
		grant("psa", "team/app", rule("management.cattle.io", "projects", "updatepsa"), `{nonResourceURLs: [/metrics], verbs: [get]}`))
	for _, resource := range []string{"deploy", "deploy.apps", "Deployment", "deployments.v1.apps", "deploy/scale web"} {
		w.answers("sa/team/app get "+resource+" -n team", yes)
	}
	w.answers("team/app get deploy -A", no)
	w.answers("system:serviceaccount:team:app get /metrics", yes)
	// The Role has the rule, and grants nothing by it.
	w.finds(report.WrongScope, report.Error, "can", "team/app", "get", "nodes", "-n", "team")

	w.refused(by("team/app", "auth can-i updatepsa projects.management.cattle.io"), "doesn't have a resource type")
	w.contains(w.answers("team/app updatepsa projects.management.cattle.io", yes).skips(), "asked as written")
	w.contains(w.answers("team/app get deploymnets -n team", no).Answers[0].Hint, "did you mean deployments.apps?")
	w.contains(w.answers("team/raeder get deploy -n team", no).Answers[0].Reason, "does not exist; did you mean team/reader?")
}

func TestPeopleOnDistributions(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.must(standin.Serve(w.plane, "user.openshift.io", "v1", "Group", "groups", "Cluster"))
	w.apply("apiVersion: user.openshift.io/v1\nkind: Group\nmetadata: {name: devs}\nusers: [alice]",
		grant("readers", group("devs"), rule("", "pods", "get")))
	w.answers("user/alice get pods", no)
	w.answers("user/alice get pods --distro openshift", yes)
	w.answers("user/bob get pods --distro openshift", no)
	for cloud, words := range map[string]string{"eks": "access policies", "gke": "IAM", "aks": "role assignments"} {
		w.contains(w.answers("user/bob get pods --distro "+cloud, no).skips(), words)
	}
}
