package e2e

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// install is manifests that a new user is to apply. The real Helm is in make truth.
type install struct {
	user string
	// question is what follows can.
	question string
	apply    operation
}

func (w world) newInstall(name, via string, manifests ...string) install {
	path := w.file("install.yaml", strings.Join(manifests, "\n---\n"))
	command := map[string]string{"kubectl": "apply", "kubectl-server-side": "apply --server-side"}[via] + " -n " + name + " -f " + path
	return install{name, "user/" + name + " install -n " + name + " -f " + path + " --via " + via, byUser(name, command)}
}

func (i install) args() []string { return strings.Fields("can " + i.question) }

// curedByOneFix takes the user from a no to a yes, and the real kubectl from a refusal to success.
func (w world) curedByOneFix(i install, refusal string) diagnosis {
	w.Helper()
	w.refused(i.apply, refusal)
	d := w.answers(i.question, no)
	w.fix(i.args()...)
	w.answers(i.question, yes)
	w.must(w.attempt(i.apply))
	return d
}

func TestInstalls(t *testing.T) {
	w := start(t, controlplane.Options{})
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
	for _, via := range []string{"kubectl", "kubectl-server-side"} {
		name := func(what string) string { return what + "-" + via }
		w.sub(name("a binding before its role"), func(w world) {
			space := name("early")
			w.apply(tenant(space))
			i := w.newInstall(space, via, binding(space+"/reader", space+"/reader", space+"/app"), role(space+"/reader", rule("", "pods", "get")))
			w.contains(strings.Join(w.curedByOneFix(i, "orbidden").verdicts(), "\n"), "bind roles")
		})
		w.sub(name("a namespace that the manifests create"), func(w world) {
			space := name("made")
			w.curedByOneFix(w.newInstall(space, via, namespace(space), configMap), "orbidden")
			if w.allows(space, "create", "namespaces") {
				w.Error("the fix has to create the namespace for its Role, and grants that too")
			}
		})
		w.sub(name("only a namespace"), func(w world) {
			w.apply(namespace(name("bare")))
			w.curedByOneFix(w.newInstall(name("bare"), via, namespace(name("new"))), "orbidden")
		})
	}
	w.sub("a namespace that nothing creates", func(w world) {
		w.contains(w.curedByOneFix(w.newInstall("absent", "kubectl", configMap), "orbidden").Findings[0].Remediation.Summary, "Create namespace absent")
	})
	w.sub("a wildcard and a path and a built-in role", func(w world) {
		w.apply(tenant("wild"))
		w.curedByOneFix(w.newInstall("wild", "kubectl", role("wild", rule("", "configmaps", "*", "resourceNames: [one]"), "{nonResourceURLs: [/metrics], verbs: [get]}"),
			binding("wild/own", "wild", "wild/app"), binding("wild", "system:auth-delegator", "wild/app")), "orbidden")
		if w.allows("wild", "get", "configmaps") {
			w.Error("a rule on one name became one on all")
		}
	})
	w.sub("a role that has bind and escalate itself", func(w world) {
		w.apply(tenant("boss"))
		w.curedByOneFix(w.newInstall("boss", "kubectl", grant("boss", "boss/app", rule("rbac.authorization.k8s.io", "clusterroles", "bind,escalate"), rule("", "secrets", "get"))), "orbidden")
		if w.allows("boss", "get", "secrets") {
			w.Error("escalate and bind waive that rule, and the fix grants it")
		}
	})
	w.sub("what only an administrator can apply", func(w world) {
		w.apply(tenant("all"))
		i := w.newInstall("all", "kubectl", binding("all", "cluster-admin", "all/app"), role("sum")+"\naggregationRule: {clusterRoleSelectors: [{matchLabels: {part: sum}}]}")
		w.fix(i.args()...)
		problems := w.answers(i.question, no).problems()
		if len(problems) != 2 || problems[0].Remediation.Manifest+problems[1].Remediation.Manifest != "" {
			w.Fatalf("want two findings with advice alone, got %+v", problems)
		}
		w.contains(text(problems[0])+text(problems[1]), "apply ClusterRoleBinding all", "apply ClusterRole sum", "aggregationRule")
		w.refused(i.apply, "cluster-admin privileges")
		w.answers("me install -f "+w.file("all.yaml", binding("all", "cluster-admin", "all/app")), yes)
	})
	w.sub("pods that admission will refuse", func(w world) {
		w.apply(namespace("strict", "labels: {"+enforceLabel+": baseline}"))
		pods := []string{serviceAccount("strict/app"), deployment("strict/app", asApp, plainContainer, "hostPID: true")}
		w.finds(report.PodSecurity, report.Error, "can", "me", "install", "-f", w.file("pods.yaml", strings.Join(pods, "\n---\n")))
		relabelled := append(pods, namespace("strict", "labels: {"+enforceLabel+": privileged}"))
		w.answers("me install -f "+w.file("pods.yaml", strings.Join(relabelled, "\n---\n")), yes)
	})
	w.sub("a Secret stays here", func(w world) {
		const content = "aHVudGVyMg=="
		var sent atomic.Bool
		watched, _ := w.through(proxy.Options{Intercept: func(_ http.ResponseWriter, in *http.Request) bool {
			body, _ := io.ReadAll(in.Body)
			in.Body = io.NopCloser(bytes.NewReader(body))
			if bytes.Contains(body, []byte(content)) || bytes.Contains(body, []byte("hunter2")) || strings.Contains(in.URL.Path, "secrets") {
				sent.Store(true)
			}
			return false
		}})
		i := w.newInstall("default", "kubectl", "apiVersion: v1\nkind: Secret\nmetadata: {name: key, annotations: {note: hunter2}}\ndata: {key: "+content+"}")
		out := watched.run(append(i.args(), "-o", "wide")...)
		w.contains(out.stdout, `secrets "key"`)
		if w.lacks(out.stdout+out.stderr, content, "hunter2"); sent.Load() {
			w.Error("the Secret was sent")
		}
	})
	w.sub("Rancher", func(w world) {
		w.must(standin.Rancher{Minor: 9}.Install(w.plane))
		w.apply(namespace("ranch"), grant("ranch", user("ranch"), rule("", "namespaces", "get,patch")))
		i := w.newInstall("ranch", "kubectl", namespace("ranch", "labels: {"+enforceLabel+": privileged}"))
		w.contains(strings.Join(w.curedByOneFix(i, rancherWords).verdicts(), "\n"), string(report.RancherUpdatePSA))
	})
}

func (w world) allows(name, verb, resource string) bool {
	w.Helper()
	allowed, err := w.plane.Allows(name, nil, authorizationv1.ResourceAttributes{Verb: verb, Resource: resource, Namespace: name})
	w.must(err)
	return allowed
}

// A cloud's IAM can allow a right, and the server still refuses to let its holder grant it.
func TestOnlyRBACCountsAsHeld(t *testing.T) {
	flags, stop, err := standin.Authorizer(t.TempDir(), func(request authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus {
		return authorizationv1.SubjectAccessReviewStatus{Allowed: request.Namespace == "cloud" && request.Verb != "escalate" && request.Verb != "bind"}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	w := start(t, controlplane.Options{Flags: flags})
	w.apply(namespace("cloud"))
	w.curedByOneFix(w.newInstall("cloud", "kubectl", role("cloud/reader", rule("", "pods", "get"))), "attempting to grant")
}

func TestAnInstallOnTheOpenShiftStandIn(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.must(standin.OpenShift{Plane: w.plane}.Install())
	w.apply(namespace("shop", "annotations: {"+standin.UIDRange+"}"))
	asRoot := []string{serviceAccount("shop/app"), deployment("shop/app", asApp, "containers: [{name: main, image: example/app, securityContext: {runAsUser: 0}}]")}
	question := func(manifests ...string) []string {
		return []string{"can", "me", "install", "-f", w.file("shop.yaml", strings.Join(manifests, "\n---\n"))}
	}
	use := func(scc string) string {
		return grant("shop/scc", "shop/app", rule("security.openshift.io", "securitycontextconstraints", "use", "resourceNames: ["+scc+"]"))
	}
	w.contains(w.finds(report.OpenShiftSCC, report.Error, question(asRoot...)...).Remediation.Manifest, "anyuid", "kind: ServiceAccount")
	w.finds(report.OpenShiftSCC, report.Error, question(append(asRoot, use("nonroot-v2"))...)...)
	w.clean(question(append(asRoot, use("anyuid"))...)...)

	route := "apiVersion: route.openshift.io/v1\nkind: Route\nmetadata: {name: shop}\nspec: {host: shop.example}"
	w.apply(grant("shop/routes", user("shop"), rule("route.openshift.io", "routes", "*")))
	w.contains(w.finds(report.MissingRule, report.Error, w.newInstall("shop", "kubectl", route).args()...).Remediation.Manifest, "routes/custom-host")
}
