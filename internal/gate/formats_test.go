package gate

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

func sample() *report.List {
	r := report.New()
	r.Cluster.Context = "prod"
	for _, name := range []string{"broken", "warned", "healthy", "unanswered", "unknown"} {
		r.Subjects = append(r.Subjects, report.Subject{Namespace: "web", Name: name})
	}
	fix := report.Remediation{Summary: "Bind it", Risk: "It can read Secrets", Caution: "It is only a claim", Manifest: "kind: Role\n"}
	r.Findings = []report.Finding{
		{ID: "1", Code: report.BrokenBinding, Severity: report.Error, Subject: "web/broken", Message: "It names {0} <b>\x1b & [a](http://b)", Remediation: fix, Location: &report.Location{File: "/work/my chart/rbac.yaml", Line: 12}},
		{ID: "2", Code: report.MissingRule, Severity: report.Warning, Subject: "web/warned", Message: "Nothing grants it", Remediation: fix, Location: &report.Location{File: "standard input", Line: 3}},
		{ID: "3", Code: report.MissingRule, Severity: report.Info, Subject: "web/warned", Message: "Nothing grants that", Remediation: fix, Location: &report.Location{File: "/tmp/a.yaml", Line: 1}},
		{ID: "4", Code: report.RancherPSACTDrift, Severity: report.Warning, Message: "The template has drifted"},
	}
	r.Skipped = []report.Skipped{
		{Subject: "web/unanswered", What: "3 checks", Why: "timeout", Kind: report.Unanswered}, {Subject: "web/unknown", What: report.UnknownNeeds, Why: "no profile", Kind: report.NotKnown},
	}
	return &report.List{Items: []*report.Report{r, report.New()}, Errors: []report.ContextError{{Context: "edge", Error: "cannot reach it"}}}
}

// The golden file is valid against OASIS's schema, which is not part of the project. Validate it again when it changes.
func TestSARIF(t *testing.T) {
	out, err := SARIF(sample(), "v1.2.3", "/work")
	if err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/report.sarif", string(out))
}

func TestJUnit(t *testing.T) {
	out, err := JUnit(sample(), Error)
	if err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/junit.xml", string(out))
	for level, want := range map[Level]junitCounts{
		Never: {7, 1, 2, 1}, Error: {7, 1, 2, 1}, Warning: {7, 3, 2, 1}, Incomplete: {7, 4, 2, 0},
	} {
		out, err := JUnit(sample(), level)
		var got junitSuites
		if err != nil || xml.NewDecoder(strings.NewReader(string(out))).Decode(&got) != nil || got.junitCounts != want {
			t.Errorf("%s: want %+v, got %v and\n%s", level, want, err, out)
		}
	}
}
