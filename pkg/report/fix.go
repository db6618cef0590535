package report

import (
	"bytes"
	"strings"
)

// Applicable reports whether the fix format holds anything that is not a comment.
func (r *Report) Applicable() bool {
	for i := range r.Findings {
		if live, _ := r.Findings[i].Remediation.split(); live != "" && r.Findings[i].Severity != Info {
			return true
		}
	}
	return false
}

// split returns the part of the manifest that may be applied unseen, and the rest.
func (r *Remediation) split() (live, held string) {
	if r.Caution == "" {
		return r.Manifest, ""
	}
	return r.Harmless, strings.TrimPrefix(r.Manifest, r.Harmless)
}

func (r *Report) fix() []byte {
	var out bytes.Buffer
	comment := func(label, text string) {
		if text == "" {
			return
		}
		for _, line := range wrap(label+text, maxProseWidth-20) {
			out.WriteString("# " + line + "\n")
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Severity == Info {
			continue
		}
		if out.Len() > 0 {
			out.WriteString("---\n")
		}
		fix := &f.Remediation
		comment(string(f.Severity)+" "+string(f.Code)+": ", f.Message)
		if len(r.Subjects) > 1 && f.Subject != "" {
			comment("Account: ", f.Subject)
		}
		comment("Fix: ", fix.Summary)
		comment("Risk: ", fix.Risk)
		comment("Permanent: ", fix.Permanent)
		for _, command := range fix.Commands {
			out.WriteString("# Run: " + Printable(command) + "\n")
		}
		if fix.Next != "" {
			out.WriteString("# Next: " + Printable(fix.Next) + "\n")
		}
		live, held := fix.split()
		if held == "" {
			comment("Caution: ", fix.Caution)
		}
		out.WriteString(printableLines(live))
		if held != "" {
			comment("Commented out: ", fix.Caution)
			for line := range strings.Lines(printableLines(held)) {
				out.WriteString("# " + line)
			}
		}
	}
	return out.Bytes()
}
