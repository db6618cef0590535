//go:build truth

package truth

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// first is the namespace whose objects are there before any operator starts.
const first = "first"

// trial is one operator on a control plane of its own.
type trial struct {
	operator
	plane *controlplane.Plane
}

func TestRealOperators(t *testing.T) {
	for _, o := range operators() {
		t.Run(o.account.Name, func(t *testing.T) {
			plane, err := controlplane.Start(controlplane.Options{Audit: true})
			must(t, err)
			t.Cleanup(plane.Stop)
			tr := trial{o, plane}
			tr.install(t)
			tr.addObjects(t, first)

			t.Run("from its log", tr.worksFromItsLog)
			needs := tr.needs(t)
			sent := tr.worksAfterOneFix(t)
			for _, request := range sent {
				if !rbac.Allows(rbac.Rules(needs), request) && tr.serves(request) {
					t.Errorf("it sends %s, which its profile does not need above info", request)
				}
			}
			t.Logf("%d distinct requests, and %d needs above info", len(sent), len(needs))
			for i, lost := range tr.sample(needs) {
				t.Run("without "+lost.String(), func(t *testing.T) { tr.without(t, needs, lost, fmt.Sprint("later-", i)) })
			}
		})
	}
}

// install makes the account and the Deployment that shows what it runs. No pod starts, since there is no kubelet.
func (tr trial) install(t *testing.T) {
	t.Helper()
	args, err := json.Marshal(tr.args)
	must(t, err, tr.plane.Apply(fmt.Sprintf(`
apiVersion: v1
kind: Namespace
metadata: {name: %[1]s}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: %[1]s, name: %[2]s}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %[1]s, name: %[2]s}
spec:
  selector: {matchLabels: {app: main}}
  template: {metadata: {labels: {app: main}}, spec: {serviceAccountName: %[2]s, containers: [{name: main, image: %[3]q, args: %[4]s}]}}`,
		tr.account.Namespace, tr.account.Name, tr.image, args)))
}

func (tr trial) addObjects(t *testing.T, name string) {
	t.Helper()
	must(t, tr.plane.Apply(strings.ReplaceAll(objects, "NAME", name)))
	_, err := tr.plane.Kubectl("", "patch", "pod", name, "-n", name, "--subresource=status", "--type=merge", "-p", `{"status":{"podIP":"192.0.2.1"}}`)
	must(t, err)
}

func (tr trial) sa(t *testing.T, flags ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	args := append([]string{"sa", tr.account.String(), "--kubeconfig", tr.plane.Kubeconfig}, flags...)
	if cli.Run(t.Context(), args, genericiooptions.IOStreams{Out: &stdout, ErrOut: &stderr}, "test") > 1 {
		t.Fatal(&stderr)
	}
	return stdout.String()
}

func (tr trial) findings(t *testing.T) []report.Finding {
	t.Helper()
	var r report.Report
	must(t, json.Unmarshal([]byte(tr.sa(t, "-o", "json")), &r))
	return r.Findings
}

// needs returns those above info, as an account with no rights is denied them.
func (tr trial) needs(t *testing.T) []probe.Check {
	t.Helper()
	var checks []probe.Check
	for _, f := range tr.findings(t) {
		if f.Severity != report.Info {
			checks = append(checks, f.Denied...)
		}
	}
	return checks
}

// serves reports whether the server has the resource. No right helps with one that it lacks.
func (tr trial) serves(check probe.Check) bool {
	_, err := tr.plane.Kubectl("", "get", strings.TrimSuffix(check.Resource+"."+check.Group, "."))
	return err == nil || !strings.Contains(err.Error(), "doesn't have a resource type")
}

// worksAfterOneFix takes the account from no rights to its whole job, also for new objects. It returns what it has sent by then.
func (tr trial) worksAfterOneFix(t *testing.T) []probe.Check {
	t.Helper()
	p := tr.start(t, tr.plane)
	p.await(t, "a refusal", func() bool { return slices.Contains(slices.Collect(maps.Values(p.requests(t))), true) })
	if undone := p.undone(first); len(undone) < len(tr.parts) {
		t.Fatalf("with no rights, only %v are undone", undone)
	}
	p.stop()

	fix, err := controlplane.Objects(tr.sa(t, "-o", "fix", "--allow-risky"))
	must(t, err, tr.plane.ApplyObjects(fix...))
	p = tr.start(t, tr.plane)
	p.await(t, "its job", func() bool { return len(p.undone(first)) == 0 })
	tr.addObjects(t, "second")
	p.await(t, "its job for new objects", func() bool { return len(p.undone("second")) == 0 })
	sent := slices.SortedFunc(maps.Keys(p.requests(t)), probe.Check.Compare)
	p.stop()
	must(t, tr.plane.Delete(fix...))
	return sent
}

// sample draws rights to take away: a few lists and watches of what the job shows, and one of each other verb.
func (tr trial) sample(needs []probe.Check) []probe.Check {
	left := map[string]int{"list": 3, "watch": 1, "get": 1, "update": 1}
	needs = slices.Clone(needs)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(needs), func(i, j int) { needs[i], needs[j] = needs[j], needs[i] })
	return slices.DeleteFunc(needs, func(check probe.Check) bool {
		_, shows := tr.withoutList[check.Resource]
		if !shows || left[check.Verb] == 0 {
			return true
		}
		left[check.Verb]--
		return false
	})
}

// without runs the operator with all that it needs but one right, and compares what happens with what sa says.
func (tr trial) without(t *testing.T, needs []probe.Check, lost probe.Check, later string) {
	held := rbac.Rules(slices.DeleteFunc(slices.Clone(needs), func(check probe.Check) bool { return check == lost }))
	rules, err := json.Marshal(held[0].Rules)
	must(t, err, tr.plane.Apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: held}
rules: %s
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: held}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: held}
subjects: [{kind: ServiceAccount, namespace: %s, name: %s}]`, rules, tr.account.Namespace, tr.account.Name)))
	findings := tr.findings(t)
	i := slices.IndexFunc(findings, func(f report.Finding) bool { return slices.Contains(f.Denied, lost) })
	if i < 0 {
		t.Fatalf("it is not reported: %+v", findings)
	}
	severity, breaks := findings[i].Severity, strings.Join(findings[i].Impact, " ")

	var want effect
	switch lost.Verb {
	case "list":
		want = tr.withoutList[lost.Resource]
	case "watch":
		want.says = "sees a change only when it lists again"
	}
	p := tr.start(t, tr.plane)
	asExpected := func() bool { return slices.Equal(p.undone(first), want.undone) }
	p.await(t, fmt.Sprint("all of its job but ", want.undone), func() bool { return asExpected() && (len(want.undone) == 0 || p.wasRefused(t, lost)) })
	if len(want.undone) > 0 {
		// Prometheus publishes its targets every five seconds, and the others at once.
		time.Sleep(6 * time.Second)
	}
	if undone := p.undone(first); !asExpected() || len(undone) > 0 && severity != report.Error || !strings.Contains(breaks, want.says) {
		t.Errorf("%v are undone, and sa says: %s: %s", undone, severity, breaks)
	}
	if lost.Verb == "watch" {
		tr.addObjects(t, later)
		p.await(t, "a logged refusal, and then a new object", func() bool { return strings.Contains(p.log(), "Failed to watch") && len(p.undone(later)) == 0 })
	}
}

func (p *process) wasRefused(t *testing.T, lost probe.Check) bool {
	t.Helper()
	for request, refused := range p.requests(t) {
		if refused && rbac.Includes(lost, request) {
			return true
		}
	}
	return false
}

// await gives the process the minute that a client may wait before it lists again, and a margin.
func (p *process) await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !happened(); time.Sleep(200 * time.Millisecond) {
		if log := p.log(); time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s; undone: %v; its log ends:\n%s", what, p.undone(first), log[max(len(log)-2000, 0):])
		}
	}
}
