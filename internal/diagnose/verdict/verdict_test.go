package verdict

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// server answers every dry run alike, and has no pod policies. How a real one answers is for the end-to-end tests.
type server struct {
	Cluster
	answer error
}

func (s server) DryRun(context.Context, probe.Write) ([]byte, error) { return nil, s.answer }

func (s server) DryRunPod(_ context.Context, pod corev1.Pod) (*corev1.Pod, error) {
	return &pod, s.answer
}

func (s server) DryRunnerFor(context.Context, probe.Account) (DryRunner, error) { return s, nil }

// decide judges rights from the objects. With a server it also sends the dry runs to that.
func decide(t *testing.T, operation string, dryRuns *server, objects ...string) Results {
	t.Helper()
	view := inline.View(t, objects...)
	reader := subject.NewReader(t.Context(), view, nil, "")
	s, readErr := reader.Read(t.Context(), subject.Request{Who: subject.OfAccount(inline.Account()), Catalog: inline.Catalog(t, "severity: error, "+operation)})
	judge, judgeErr := Judges{View: view, Reader: reader}.For(t.Context(), s)
	if err := errors.Join(readErr, judgeErr); err != nil {
		t.Fatal(err)
	}
	if dryRuns != nil {
		dryRuns.Cluster = judge.Cluster
		judge.DryRunner, judge.Cluster, judge.Parser = dryRuns, dryRuns, denial.NewParser
	}
	source := need.FromProfiles
	if operation == ownPod {
		source = need.FromWorkloads
	}
	plan, err := need.Collect(s, source)
	if err != nil {
		t.Fatal(err)
	}
	return Decide(t.Context(), judge, s, plan)
}

// ownPod stands for a profile that plays no part, so that the account's own pod is judged.
const ownPod = "rules: [{nonResourceURLs: [/version], verbs: [get]}]"

func summary(r Results) string {
	var parts []string
	for _, n := range r.Needs {
		parts = append(parts, map[probe.Outcome]string{probe.Allowed: "allowed", probe.Denied: "denied", probe.Unknown: "unknown"}[n.Outcome]+" "+n.Check.String())
	}
	for range r.RefusedWrites {
		parts = append(parts, "write refused")
	}
	for _, pod := range r.Pods {
		if pod.Refusal != nil || pod.Violation != "" {
			parts = append(parts, "pod refused")
		}
	}
	for _, g := range r.Gaps {
		parts = append(parts, cmp.Or(string(g.Kind), "note"))
	}
	return strings.Join(parts, ", ")
}

func forbidden(message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: message}}
}

func TestWhatADryRunShows(t *testing.T) {
	const (
		labels  = "writesNamespace: {name: web, verb: patch, labels: {pod-security.kubernetes.io/enforce: privileged}}"
		binds   = "bindsRoles: [{kind: ClusterRole, name: empty, namespace: web}]"
		operand = "runsPods: [{name: agent, namespace: web, controller: DaemonSet, spec: {containers: [{name: a}]}}]"
		owns    = "owns: [{apiVersion: v1, kind: Pod, resource: pods, namespace: web, children: [services]}]"
	)
	failed, notFound := apierrors.NewInternalError(errors.New("etcd")), apierrors.NewNotFound(schema.GroupResource{Resource: "roles"}, "r")
	webhook, unknown := forbidden(`admission webhook "a.example" denied the request: no`), forbidden("no PriorityClass with name gold was found")
	for _, c := range []struct {
		operation string
		answer    error
		want      string
	}{
		{labels, nil, ""},
		{labels, forbidden(`admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`), "denied updatepsa projects.management.cattle.io"},
		{labels, webhook, "write refused"},
		{labels, unknown, "not-known"},
		{labels, notFound, "not-known"},
		{labels, failed, "unanswered"},
		{labels, probe.ErrEmptyAnswer, "unanswered"},
		{labels, forbidden(`User "caller" cannot impersonate-on:serviceaccount:patch resource "namespaces" in API group "" in the namespace "web"`), "not-permitted"},
		{binds, notFound, "note"},
		{ownPod, nil, ""},
		{ownPod, unknown, "pod refused"},
		{ownPod, webhook, "pod refused"},
		{ownPod, failed, "unanswered"},
		{operand, webhook, "note"},
		{operand, unknown, "not-known"},
		{owns, nil, ""},
		{owns, forbidden("cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on: , <nil>"), "denied update pods/finalizers in namespace web"},
		{owns, webhook, "not-known"},
		{owns, failed, "unanswered"},
	} {
		if got := summary(decide(t, c.operation, &server{answer: c.answer}, inline.App("2.0.0"), "{kind: ClusterRole, metadata: {name: empty}}")); got != c.want {
			t.Errorf("%s, answered with %v: got %q, want %q", c.operation, c.answer, got, c.want)
		}
	}
}

func TestWhatFilesShow(t *testing.T) {
	const (
		fromCluster = "{kind: Pod, metadata: {name: p, uid: '1'}}"
		allBindings = "{kind: ClusterRoleBinding, metadata: {name: cluster-admin, uid: '1'}, roleRef: {kind: ClusterRole, name: cluster-admin}}"
		restricted  = "{kind: Namespace, metadata: {name: web, labels: {pod-security.kubernetes.io/enforce: restricted}}}"
		escalates   = "{apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [escalate]}"
	)
	wide, local := "rules: ["+inline.Rule("get", "pods")+"]", `rules: [{apiGroups: [""], resources: [pods], verbs: [get], namespace: web}]`
	creates := "createsRoles: [{kind: ClusterRole, name: agent, " + wide + "}]"
	for _, c := range []struct {
		operation, object, want string
	}{
		{wide, restricted, "denied get pods"},
		{wide, inline.Grant("r", "web", inline.Rule("get", "pods")), "allowed get pods"},
		{wide, fromCluster, "unknown get pods, unanswered"},
		{wide, allBindings, "denied get pods"},
		{local, allBindings, "unknown get pods in namespace web, unanswered"},
		{creates, restricted, "denied get pods"},
		{creates, inline.Grant("r", "web", escalates), "allowed get pods"},
		{ownPod, restricted, "pod refused"},
		{ownPod, fromCluster, "not-known"},
	} {
		if got := summary(decide(t, c.operation, nil, inline.App("2.0.0"), c.object)); got != c.want {
			t.Errorf("%s, with %s: got %q, want %q", c.operation, c.object, got, c.want)
		}
	}
}
