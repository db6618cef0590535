package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

func TestOpenShiftStandIn(t *testing.T) {
	w := start(t, controlplane.Options{Flags: map[string]string{"enable-admission-plugins": ownerEnforcement}})
	w.snapshots = true
	openShift := standin.OpenShift{Plane: w.plane}
	w.must(openShift.Install())
	project := func(name string, more ...string) string {
		return tenant(name, append(more, "annotations: {"+standin.UIDRange+"}")...)
	}
	container := func(context string) string {
		return "containers: [{name: main, image: example/app, securityContext: {" + context + "}}]"
	}
	const required = "openshift.io/required-scc: "

	for space, c := range map[string]struct{ annotations, spec, grants string }{
		"nonroot":    {"", container("runAsUser: 1000"), `["nonroot-v2"]`},
		"root":       {"", container("runAsUser: 0"), `["anyuid"]`},
		"network":    {"", plainContainer + ", hostNetwork: true", `["hostnetwork-v2"]`},
		"mount":      {"", plainContainer + ", " + hostPathVolume, `["hostmount-anyuid"]`},
		"privileged": {"", container("privileged: true"), `["privileged"]`},
		"capability": {"", container("capabilities: {add: [NET_RAW]}") + ", hostNetwork: true", "allowPrivilegedContainer: false"},
		"seccomp":    {"", container("runAsUser: 0, seccompProfile: {type: RuntimeDefault}"), "kind: SecurityContextConstraints"},
		"required":   {required + "anyuid", plainContainer, `["anyuid"]`},
	} {
		w.sub(space, func(w world) {
			w.apply(project(space), annotatedDeployment(space+"/app", c.annotations, asApp, c.spec))
			pod := createPod(space, c.annotations, asApp, c.spec)
			w.refused(pod, "security context constraint")
			f := w.finds(report.OpenShiftSCC, report.Error, "sa", space+"/app")
			w.contains(f.Remediation.Manifest+text(f), c.grants, "kind: Role\n", "dry run:")
			w.lacks(f.Remediation.Manifest, "ClusterRole")
			w.contains(f.Remediation.Risk, map[string]string{"nonroot": "an image that runs as root", "root": "priority 10"}[space])
			w.heldBack("sa", space+"/app")
			w.fix("sa", space+"/app", "--allow-risky")
			w.succeeds(pod)
			w.clean("sa", space+"/app")
		})
	}

	w.sub("healthy twins", func(w world) {
		w.apply(project("fine"), deployment("fine/app", asApp, container("runAsUser: 1000600005")),
			serviceAccount("kube-system/app"), deployment("kube-system/app", asApp, container("privileged: true")),
			project("legacy"), deployment("legacy/app", asApp, container("runAsUser: 0")),
			project("early", `labels: {openshift.io/run-level: "1"}`), deployment("early/app", asApp, container("privileged: true")))
		w.kubectl("patch", "securitycontextconstraints", "anyuid", "--type=merge", "-p", `{"users":["system:serviceaccount:legacy:app"]}`)
		for _, space := range []string{"fine", "kube-system", "legacy"} {
			w.clean("sa", space+"/app")
		}
		w.clean("sa", "early/app", "--skip-dry-run")
	})
	w.sub("an operand's own account gets the grant", func(w world) {
		w.apply(project("operand"), serviceAccount("operand/agent"))
		args := sa("operand/app", w.profile(`runsPods: [{name: agent, namespace: "${namespace}", controller: Deployment, spec: {serviceAccountName: agent, hostNetwork: true, containers: [{name: agent}]}}]`))
		w.contains(w.finds(report.OpenShiftSCC, report.Error, args...).Remediation.Manifest, "  name: agent\n")
		w.fix(args...)
		w.succeeds(createPod("operand", "", "serviceAccountName: agent", "hostNetwork: true", plainContainer))
		w.clean(args...)
	})
	w.sub("gatekeeper-operator 0.2.1 lacks use of anyuid", func(w world) {
		account := w.install(gatekeeperOperator("v0.2.1"))
		op := by(account, "create --dry-run=server -f -", role("gatekeeper-system/manager", rule("security.openshift.io", "securitycontextconstraints", "use", "resourceNames: [anyuid]")))
		w.refused(op, "attempting to grant")
		f := w.finds(report.Escalation, report.Error, "sa", account)
		if got := fmt.Sprint(f.Denied); got != `[use securitycontextconstraints.security.openshift.io "anyuid" in namespace gatekeeper-system]` {
			w.Errorf("denied %s", got)
		}
		w.fix("sa", account)
		w.succeeds(op)
		w.clean("sa", account)
	})
	w.sub("gatekeeper-operator 3.11.1 needs none", func(w world) { w.clean("sa", w.install(gatekeeperOperator("v3.11.1"))) })
	w.sub("a Route's host", func(w world) {
		w.must(standin.Serve(w.plane, "route.openshift.io", "v1", "Route", "routes", "Namespaced"))
		w.apply(project("router"), grant("router/app", "router/app", rule("route.openshift.io", "routes", "create")))
		op := by("router/app", "create --dry-run=server -f -", "apiVersion: route.openshift.io/v1\nkind: Route\nmetadata: "+metadata("router/web")+"\nspec: {host: web.example.com}")
		_, err := standin.Webhook{Configuration: "routes", Name: "routes.stand-in.example", Group: "route.openshift.io", Resource: "routes", Judge: openShift.JudgeRoute}.
			Install(w.plane, func() { _ = w.attempt(op) })
		w.must(err)
		args := sa("router/app", w.profile(`setsRouteHost: {namespace: "${namespace}"}`))
		w.refused(op, "host field")
		w.contains(w.finds(report.MissingRule, report.Error, args...).Remediation.Manifest, "routes/custom-host")
		w.fix(args...)
		w.succeeds(op)
		w.clean(args...)
	})
	w.sub("the review API decides where it is served", func(w world) {
		w.snapshots = false
		w.must(standin.Serve(w.plane, "security.openshift.io", "v1", "PodSecurityPolicySubjectReview", "podsecuritypolicysubjectreviews", "Namespaced"))
		w.apply(project("reviewed"), deployment("reviewed/app", asApp, container("runAsUser: 1000")))
		var reviews atomic.Int32
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
			isReview := strings.HasSuffix(in.URL.Path, "/podsecuritypolicysubjectreviews")
			if isReview {
				reviews.Add(1)
				openShift.Review(out, in, "reviewed")
			}
			return isReview
		}})
		args := []string{"sa", "reviewed/app", "--skip-dry-run"}
		w.finds(report.OpenShiftSCC, report.Error, args...)
		w.fix(append(args, "--allow-risky")...)
		if w.clean(args...); reviews.Load() != 3 {
			w.Errorf("three runs sent %d reviews", reviews.Load())
		}
	})
}
