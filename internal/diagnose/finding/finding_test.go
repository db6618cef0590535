package finding

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// write runs the earlier stages on manifests, and returns the findings.
func write(t *testing.T, operations []string, objects ...string) []report.Finding {
	t.Helper()
	view := inline.View(t, objects...)
	reader := subject.NewReader(t.Context(), view, nil, "")
	s, readErr := reader.Read(t.Context(), subject.Request{Who: subject.OfAccount(inline.Account()), Catalog: inline.Catalog(t, operations...)})
	judge, judgeErr := verdict.Judges{View: view, Reader: reader}.For(t.Context(), s)
	if err := errors.Join(readErr, judgeErr); err != nil {
		t.Fatal(err)
	}
	plan, err := need.Collect(s, need.FromWorkloads, need.FromProfiles)
	if err != nil {
		t.Fatal(err)
	}
	results := verdict.Decide(t.Context(), judge, s, plan)
	causes := cause.Explain(s, plan, results, reader.Objects(t.Context(), s, results.Denied()))
	return Write(s, plan, results, causes, Options{Format: remedy.RBAC, Scale: func() *power.Scale { return power.NewScale(cluster.BuiltInIndex()) }}).Findings
}

func needs(severity, verbs, resources string) string {
	return "severity: " + severity + ", rules: [" + inline.Rule(verbs, resources) + "]"
}

func TestDeadIsDeadAtAnyVersion(t *testing.T) {
	essential := []string{needs("error", "get", "pods, services, endpoints, nodes")}
	mostlyWarnings := []string{needs("error", "get", "pods"), needs("warning", "get", "services, endpoints, nodes")}
	holds := func(resources string) string { return inline.Grant("own", "web", inline.Rule("get", resources)) }
	misdelivered := func(resources string) string { return inline.Grant("stray", "gone", inline.Rule("get", resources)) }
	for name, c := range map[string]struct {
		operations, objects []string
		want                string
	}{
		"one need may be new":          {essential, []string{holds("pods, services, endpoints")}, "warning missing-rule"},
		"half may be":                  {essential, []string{holds("pods, services")}, "warning missing-rule"},
		"over half may not":            {essential, []string{holds("pods")}, "error missing-rule"},
		"one in a role meant for it":   {essential, []string{holds("pods, services, endpoints"), misdelivered("nodes")}, "error broken-binding"},
		"one warning in such a role":   {mostlyWarnings, []string{holds("pods, services, endpoints"), misdelivered("nodes")}, "warning broken-binding"},
		"most of its work in that one": {mostlyWarnings, []string{holds("pods"), misdelivered("services, endpoints, nodes")}, "error broken-binding"},
		"a role narrowed on purpose": {mostlyWarnings, []string{holds("pods"), "{kind: ClusterRole, metadata: {name: app}, rules: [" + inline.Rule("get", "pods, services, endpoints, nodes") + "]}"},
			"warning broken-binding"},
	} {
		findings := write(t, c.operations, append(c.objects, inline.App("1.0.0"))...)
		if len(findings) != 1 || fmt.Sprint(findings[0].Severity, " ", findings[0].Code) != c.want {
			t.Errorf("%s: want one %s, got %+v", name, c.want, findings)
		}
	}
}

func TestASampleIsNeverTheCure(t *testing.T) {
	sampled := []string{"sample: true, " + needs("error", "get, list", "pods, services")}
	const everything = `{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}`
	for name, c := range map[string]struct {
		object, command, says string
		grants                bool
	}{
		"a binding that misses": {object: inline.Grant("all", "gone", everything), command: "kubectl patch clusterrolebinding all"},
		"an unbound role":       {object: "{kind: ClusterRole, metadata: {name: app}, rules: [" + everything + "]}", command: "--clusterrole=app --serviceaccount=web:app"},
		"no role at all":        {object: inline.Grant("none", "web"), says: "would not cure it"},
		"a narrowed role":       {object: inline.Grant("most", "web", inline.Rule("get, list", "pods"), inline.Rule("get", "services")), says: "may be denied too", grants: true},
	} {
		fix := write(t, sampled, inline.App("2.0.0"), c.object)[0].Remediation
		if (fix.Manifest != "") != c.grants || !strings.Contains(fmt.Sprint(fix.Commands), c.command) || !strings.Contains(fix.Summary, c.says) {
			t.Errorf("%s: got %+v", name, fix)
		}
	}
}

func TestReportCountsAndOrders(t *testing.T) {
	r := Report(report.Cluster{},
		Section{Subject: report.Subject{Namespace: "a", Name: "a", Checks: 3, Passed: []probe.Check{{}}}, Unknown: 1, Findings: []report.Finding{{Severity: report.Info}}},
		Undiagnosed(rbac.AccountHolder(probe.Account{Namespace: "b", Name: "b"}), errors.New("timeout")),
		Section{Findings: []report.Finding{{Severity: report.Error}}, Gaps: []gap.Gap{gap.Note("x", "y"), gap.Note("x", "y")}})
	if want := (report.Summary{Checks: 3, Allowed: 1, Denied: 1, Unknown: 1}); r.Summary != want || len(r.Skipped) != 2 || r.Findings[0].Subject != "" || r.Findings[1].Subject != "a/a" {
		t.Errorf("got %+v", r)
	}
}
