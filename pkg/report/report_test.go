package report

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

func sample() *Report {
	r := New()
	r.Cluster = Cluster{Version: "v1.34.3", Distributions: []string{"rancher"}}
	r.Subjects = []Subject{{Namespace: "web", Name: "app", Method: probe.Impersonation, Profiles: []Profile{{"widget", "1.2.0"}}, Checks: 302, Passed: []probe.Check{{Verb: "get", Path: "/metrics"}}}}
	r.Summary = Summary{Checks: 302, Allowed: 1, Denied: 301}
	many := Finding{
		Code: BrokenBinding, Severity: Error, Subject: "web/app", Message: "ClusterRoleBinding app names default/app, but the account is web/app",
		Impact:      []string{"Its caches never fill."},
		Remediation: Remediation{Summary: "Bind ClusterRole app", Manifest: "kind: Role\n---\nkind: ClusterRoleBinding\n", Harmless: "kind: Role\n", Caution: "It is only a claim", Risk: "It can read Secrets", Permanent: "Set the subject's namespace", Confirm: "kubectl rbacdoctor sa web/app"},
	}
	for i := range 300 {
		many.Denied = append(many.Denied, probe.Check{Verb: []string{"get", "list", "watch"}[i%3], Group: "example.com", Resource: fmt.Sprintf("kind%02ds", i/3)})
	}
	r.Findings = []Finding{many, {
		Code: PodSecurity, Severity: Warning, Subject: "web/app", Message: "Pod Security refuses the pods", Evidence: []string{`dry run: violates PodSecurity "baseline:latest"`},
		Remediation: Remediation{Summary: "Relabel the namespace", Commands: []string{"kubectl label namespace web pod-security.kubernetes.io/enforce=privileged"}},
	}, {Code: MissingRule, Severity: Info, Subject: "web/app", Message: "Nothing grants get nodes", Remediation: Remediation{Summary: "Grant it", Manifest: "kind: Optional\n"}}}
	r.Skipped = []Skipped{{Subject: "web/app", What: "dry runs", Why: "--skip-dry-run"}}
	return r
}

func written(t *testing.T, r *Report, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	table := written(t, sample(), Options{Format: Table})
	golden.Check(t, "testdata/table.txt", table)
	for line := range strings.Lines(table) {
		if len(line) > defaultWidth+1 {
			t.Errorf("too wide: %s", line)
		}
	}
	short := sample()
	short.Findings[0].Denied = short.Findings[0].Denied[:4]
	for name, options := range map[string]Options{
		"wide.txt": {Format: Wide, Width: 160}, "colour.txt": {Format: Table, Color: true}, "scan.txt": {Format: Table, ListAccounts: true},
		"brief.txt": {Format: Table, ListAccounts: true, Brief: true},
		"reply.md":  {Format: Markdown}, "fix.yaml": {Format: Fix}, "report.json": {Format: JSON}, "report.yaml": {Format: YAML},
	} {
		golden.Check(t, "testdata/"+name, written(t, short, options))
	}
}

func TestOnlyWhatIsLongerThanAScreenEndsWithItsFailures(t *testing.T) {
	const end = "2  warning   pod-security    Pod Security refuses the pods\n\n1 error"
	for height, want := range map[int]bool{24: true, 100: false} {
		if out := written(t, sample(), Options{Format: Table, Height: height}); strings.Contains(out, end) != want {
			t.Errorf("at %d lines, got\n%s", height, out)
		}
	}
}

func TestList(t *testing.T) {
	list := NewList()
	for _, context := range []string{"prod-a", "prod-b"} {
		r := sample()
		r.Cluster.Context, list.Items = context, append(list.Items, r)
	}
	list.Items[1].Findings = list.Items[1].Findings[:1]
	list.Errors = []ContextError{{Context: "edge", Error: "cannot reach it"}}
	var out strings.Builder
	if err := list.Write(&out, Options{Format: Table}); err != nil || list.Write(&out, Options{Format: Fix}) == nil {
		t.Errorf("want a table and no fix, got %v", err)
	}
	golden.Check(t, "testdata/list.txt", out.String())
}

func TestTextStaysText(t *testing.T) {
	const hostile = "x\x1b[2J\u009b\u202e\u2028kind: Evil\nkind: Evil\r```\n<script> [a](http://b) @all"
	r := New()
	r.Subjects = []Subject{{Namespace: hostile, Name: "app"}}
	r.Skipped = []Skipped{{What: hostile, Why: hostile}}
	r.Findings = []Finding{{
		Code: MissingRule, Severity: Error, Message: hostile, Evidence: []string{hostile}, Denied: []probe.Check{{Verb: "get", Resource: "pods", Name: hostile}},
		Remediation: Remediation{Summary: hostile, Risk: hostile, Permanent: hostile, Commands: []string{hostile}},
	}}
	for _, format := range Formats() {
		if out := written(t, r, Options{Format: format}) + written(t, r, Options{Format: format, Brief: true}); strings.ContainsAny(out, "\x1b\u009b\u202e\u2028\r") {
			t.Errorf("-o %s lets a control character through: %q", format, out)
		}
	}
	for line := range strings.Lines(written(t, r, Options{Format: Fix})) {
		if !strings.HasPrefix(line, "# ") {
			t.Errorf("-o fix has a line that is no comment: %q", line)
		}
	}
	prose := regexp.MustCompile("(?s)````.*?````\n|`[^`\n]*`").ReplaceAllString(strings.ReplaceAll(written(t, r, Options{Format: Markdown}), "\\`", ""), "")
	if regexp.MustCompile(`[^\\]<script|http://|@all`).MatchString(prose) {
		t.Errorf("-o markdown has live markup:\n%s", prose)
	}
}

func TestEveryCodeIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/findings.md")
	source, sourceErr := os.ReadFile("codes.go")
	if err := errors.Join(err, sourceErr); err != nil {
		t.Fatal(err)
	}
	if declared := bytes.Count(source, []byte(` Code = "`)); declared != len(Codes()) {
		t.Errorf("%d codes are declared, but Codes lists %d", declared, len(Codes()))
	}
	for _, code := range Codes() {
		_, section, _ := strings.Cut(string(page), "\n## "+string(code)+"\n")
		if section, _, _ = strings.Cut(section, "\n## "); !strings.Contains(section, "\n    ") || !strings.Contains(section, "Fix:") {
			t.Errorf("docs/findings.md needs a section for %s, with an example and a fix", code)
		}
	}
}
