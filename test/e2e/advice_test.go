package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// The texts are re-created from public reports, and what each wants is model-labelled.
func TestAdviceOnTexts(t *testing.T) {
	w := offline(t)
	findsCause := []string{"was denied", "explain --live"}
	wants := map[string]struct {
		// says and never are words in and not in the findings, with their checks and their fixes.
		says, never []string
		flags       []string
	}{
		"alb-leases": {says: []string{
			"create leases.coordination.k8s.io in namespace kube-system", `get leases.coordination.k8s.io "aws-load-balancer-controller-leader"`, `update leases.coordination.k8s.io "aws-load-balancer-controller-leader"`,
		}},
		"lock-create":         {says: []string{"create configmaps in namespace edge", "update configmaps"}},
		"calico-wrapped-user": {says: []string{"list endpointslices", "watch endpointslices"}},
		"gitlab-helm-secrets": {says: []string{"create secrets in", "delete secrets in", "get secrets in", "list secrets in", "update secrets in", "chart's own kinds", "install --via helm"}},
		"argocd-cache":        {says: []string{"every kind", "resource.exclusions", "watch authorizationpolicies"}},
		"argo-wf-fallback":    {says: []string{"patch workflowtaskresults", "only as a fallback"}, never: []string{"resourceNames"}},

		"argocd-default-ns":      {says: findsCause},
		"gitops-binding-name":    {says: findsCause},
		"dask-namespaced":        {says: append([]string{"limit its watch"}, findsCause...)},
		"dask-client-default-ns": {says: []string{"probably has no namespace set"}},
		"azdo-masked":            {says: []string{"--account", "get services"}, never: []string{"system identity"}},

		"kubelet-anonymous":      {says: []string{"--kubelet-client-certificate", "--kubelet-client-key"}},
		"kubelet-apiserver-user": {says: []string{"system:kubelet-api-admin", "does not help"}},
		"gke-iam":                {says: []string{"permission container.clusterRoles.create"}},
		"aks-azure-rbac":         {says: []string{"Azure role assignment"}},
		"terraform-eks-arn":      {says: []string{"access entry", "aws-auth"}},
		"eks-logged-in":          {says: []string{"EKS", "access entry"}},
		"eks-node-role":          {says: []string{"node's credentials", "another identity"}, never: []string{"kind: ClusterRole"}},
		"oidc-subject-name":      {says: []string{"kind: User\n  name: alex\n", "kubectl auth whoami"}},
		"kyverno-scc-seccomp":    {says: []string{"can do without seccomp"}, never: []string{"--account"}, flags: []string{"--account", "kyverno/kyverno"}},
	}
	for line := range strings.Lines(w.read("../testdata/advice.jsonl")) {
		var c struct{ ID, Input string }
		w.must(json.Unmarshal([]byte(line), &c))
		w.sub(c.ID, func(w world) {
			want, all := wants[c.ID], ""
			for _, f := range w.diagnose(append([]string{"explain", w.file("text", c.Input)}, want.flags...)...).problems() {
				all += fmt.Sprintln(text(f), f.Denied, f.Remediation.Manifest, f.Remediation.Next)
			}
			if len(want.says) == 0 {
				w.Fatal("nothing is wanted of it")
			}
			w.contains(all, want.says...)
			w.lacks(all, append(want.never, "Nothing grants")...)
		})
	}
}

func TestWhatExplainTakes(t *testing.T) {
	w := offline(t)
	const denied = `pods is forbidden: User "system:serviceaccount:web:app" cannot list resource "pods" in API group "" in the namespace "web"`
	w.finds(report.MissingRule, report.Error, "explain", denied)
	w.finds(report.MissingRule, report.Error, append([]string{"explain"}, strings.Fields(denied)...)...)
	w.fails(w.run("explain", "forbidden.log"), "check the path")

	if d := w.clean("explain", w.file("empty.log", "\n")); d.Summary.Complete || !strings.Contains(d.skips(), "it is empty") {
		t.Errorf("an empty text: %s", d.stdout)
	}
	for _, magic := range []string{"\x28\xb5\x2f\xfd", "\xfd7zXZ\x00", "BZh91AY"} {
		w.fails(w.pipe(magic+"\x01\x02", "explain"), "unpack it first")
	}
	for _, namespace := range []string{"$(NAMESPACE)", "{{ .Release.Namespace }}"} {
		f := w.diagnose("explain", strings.Replace(denied, `namespace "web"`, `namespace "`+namespace+`"`, 1)).problems()[0]
		if !strings.Contains(f.Message, "namespace") || f.Remediation.Manifest != "" {
			t.Errorf("%s: %+v", namespace, f)
		}
	}
	const refusal = `admission webhook "policy.example.com" denied the request: `
	if d := w.diagnose("explain", w.file("two.log", refusal+"images must be signed\n"+refusal+"a team label is required\n")); len(d.problems()) != 2 {
		t.Errorf("want two refusals by one webhook to stay apart:\n%s", d.stdout)
	}
}

func TestExplainLiveJudgesTheWholeOperation(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.sub("an election", func(w world) {
		w.apply(tenant("web"), deployment("web/app", asApp, plainContainer))
		args := []string{"explain", w.file("lock.log", "error retrieving resource lock web/lock: "+w.refused(by("web/app", "get lease lock -n web"), "orbidden")), "--live"}
		w.apply(grant("web/app", "web/app", rule("coordination.k8s.io", "leases", "get")))
		w.contains(fmt.Sprint(w.finds(report.MissingRule, report.Error, args...).Denied), "create leases", "update leases")
		w.lacks(w.run(args...).stdout, "Nothing to grant")
		w.fix(args...)
		w.contains(w.clean(args...).stdout, "Nothing to grant")
	})
	w.sub("the cause is that of sa", func(w world) {
		const account = "metrics/kube-state-metrics"
		w.apply(tenant("metrics"), serviceAccount(account), role("exporter", rule("", "pods,nodes,services", "list,watch")), binding("exporter", "exporter", "default/kube-state-metrics"))
		log := w.file("exporter.log", w.refused(by(account, "get pods -A"), "orbidden"))
		fromLog, fromProfile := w.finds(report.BrokenBinding, report.Error, "explain", log, "--live"), w.diagnose("sa", account).problems()
		if !strings.Contains(fmt.Sprint(fromProfile), fromLog.Message) || !strings.Contains(fromLog.Remediation.Next, "sa "+account) {
			w.Errorf("explain says %+v\nsa says %+v", fromLog, fromProfile)
		}
	})
}
