package gate

import (
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func TestNothingIsGoneThatWasOutOfSight(t *testing.T) {
	baseline := Baseline{Report: report.Report{Findings: []report.Finding{{ID: "1", Code: report.MissingRule, Subject: "web/app"}}}}
	app := []report.Subject{{Namespace: "web", Name: "app"}}
	for name, c := range map[string]struct {
		report        report.Report
		inScope, gone bool
	}{
		"mended":                        {report: report.Report{Subjects: app}, gone: true},
		"uninstalled":                   {inScope: true, gone: true},
		"in another namespace":          {},
		"its checks got no answer":      {report: report.Report{Subjects: app, Skipped: []report.Skipped{{Subject: "web/app", Kind: report.Unanswered}}}},
		"workloads may not be listed":   {report: report.Report{Skipped: []report.Skipped{{Kind: report.NotPermitted}}}, inScope: true},
		"still there, and worse by now": {report: report.Report{Subjects: app, Findings: []report.Finding{{ID: "1", Code: report.MissingRule, Subject: "web/app", Severity: report.Error}}}},
	} {
		if gone := baseline.Gone(&c.report, func(string) bool { return c.inScope }); len(gone) == 1 != c.gone {
			t.Errorf("%s: got %+v", name, gone)
		}
	}
}

func TestWhatIsAccepted(t *testing.T) {
	refusal := func(id string, objects ...string) report.Finding {
		return report.Finding{ID: id, Code: report.AdmissionDenied, Severity: report.Error, Objects: objects}
	}
	open := report.Finding{ID: "c-1", Code: report.AuthorizationDisabled, Severity: report.Error}
	baseline := Baseline{Report: report.Report{Findings: []report.Finding{refusal("a-1", "Deployment web/a", "Job web/migrate-1"), open}}}
	for name, c := range map[string]struct {
		finding  report.Finding
		accepted int
	}{
		"the Job alone, in its next run": {refusal("a-2", "Job web/migrate-2"), 1},
		"another Job too":                {refusal("a-1", "Deployment web/a", "Job web/backup"), 0},
		"by another webhook":             {refusal("b-1", "Deployment web/a"), 0},
		"a server that allows all":       {open, 0},
	} {
		if got := baseline.Accept(report.Report{Findings: []report.Finding{c.finding}}); got.Summary.Accepted != c.accepted || len(got.Findings) != 1-c.accepted {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
