package report

import "testing"

func TestCoverage(t *testing.T) {
	for _, c := range []struct {
		kinds []GapKind
		want  Coverage
	}{
		{nil, Coverage{Complete: true, Answered: true}},
		{[]GapKind{""}, Coverage{Complete: true, Answered: true}},
		{[]GapKind{NotKnown, ""}, Coverage{Answered: true}},
		{[]GapKind{NotPermitted}, Coverage{Answered: true}},
		{[]GapKind{Unanswered, NotKnown, ""}, Coverage{}},
	} {
		var gaps []Skipped
		for _, kind := range c.kinds {
			gaps = append(gaps, Skipped{Kind: kind})
		}
		if got := CoverageOf(gaps); got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.kinds, got, c.want)
		}
	}
}

func TestAnAccountWithUnansweredChecksIsNotOK(t *testing.T) {
	for severity, want := range map[Severity]string{"": "unknown", Info: "unknown", Warning: "warning", Error: "error"} {
		r := &Report{
			Subjects: []Subject{{Namespace: "web", Name: "app", Sources: []string{"--needs"}}},
			Findings: []Finding{{Subject: "web/app", Severity: severity}}, Skipped: []Skipped{{Subject: "web/app", Kind: Unanswered}},
		}
		if got := r.accountRows()[0][3]; got != want {
			t.Errorf("with a finding at %q the row says %s, want %s", severity, got, want)
		}
	}
}
