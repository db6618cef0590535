package gate

import (
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// describe returns a finding as plain lines. It has no manifest, since nobody should apply one from a build log.
func describe(f *report.Finding) string {
	var lines []string
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+report.Printable(text))
		}
	}
	add("", strings.TrimPrefix(f.Subject+": "+f.Message, ": "))
	for _, impact := range f.Impact[:min(len(f.Impact), 3)] {
		add("Breaks: ", impact)
	}
	add("Fix: ", f.Remediation.Summary)
	add("Risk: ", f.Remediation.Risk)
	add("Caution: ", f.Remediation.Caution)
	add("Permanent: ", f.Remediation.Permanent)
	return strings.Join(lines, "\n")
}

func describeGap(gap report.Skipped) string {
	return report.Printable(strings.TrimPrefix(gap.Subject+": not checked: "+gap.What+": "+gap.Why, ": "))
}
