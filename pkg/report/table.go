package report

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"
)

// report writes the table and wide formats. What is longer than a screen ends with its failures, since that is what stays in sight.
func (t *terminal) report(r *Report) {
	whole := newTerminal(t.Options)
	whole.inFull(r, false)
	t.inFull(r, bytes.Count(whole.out.Bytes(), []byte("\n")) > t.Height)
}

func (t *terminal) inFull(r *Report, isLong bool) {
	t.heading(r)
	if t.ListAccounts && len(r.Subjects) > 0 {
		t.grid([]string{"ACCOUNT", "PROFILE", "CHECKS", "RESULT"}, r.accountRows(), 1)
	}
	withSubject := len(r.Subjects) > 1 || t.ListAccounts
	if r.Answers != nil {
		t.answers(r.answerRows())
	} else if len(r.Findings) > 1 {
		t.findingGrid(r.Findings, withSubject, Info)
	}
	for i := range r.Findings {
		t.finding(i+1, &r.Findings[i], withSubject, r.Answers != nil)
	}
	for i := range r.Subjects {
		if s := &r.Subjects[i]; t.Format == Wide {
			t.section("Passed checks of "+s.String(), checkLines(s.Passed))
		}
	}
	t.section(appliedTitle, r.appliedLines())
	t.section(goneTitle, r.goneLines())
	t.section(skippedTitle, r.skippedLines())
	if isLong {
		t.findingGrid(r.Findings, withSubject, Warning)
	}
	t.ending(r)
}

func (t *terminal) heading(r *Report) {
	if r.Input != nil {
		t.hanging("", r.whatWasRead())
	}
	for _, line := range r.header(t.Options) {
		t.hanging(headerLabel(line[0]), line[1])
	}
}

func (t *terminal) ending(r *Report) {
	t.conclude(r.conclusion())
	// A command must stay on one line to be copied. For one account, the last line is the whole caveat.
	caveat := r.caveat(t.Options)
	switch sentence, command, _ := strings.Cut(caveat, ": "); {
	case caveat == "":
	case command == "":
		t.hanging("", sentence)
	case len(r.Subjects) == 1 || columns(caveat) <= t.Width:
		t.line(Printable(caveat))
	default:
		t.hanging("", sentence+":")
		t.line(Printable(command))
	}
	if request := r.request(); request != "" {
		t.gap()
		t.hanging("", askForMore)
		t.line(Printable(request))
	}
}

func (t *terminal) conclude(text string) {
	t.gap()
	for _, line := range wrap(text, t.Width) {
		t.line(t.paint(line, color.Bold))
	}
}

// answers writes a row for each question. A long question gets a line of its own, which leaves room for the reason.
func (t *terminal) answers(rows [][]string) {
	t.gap()
	questions, words := 0, 0
	for _, row := range rows {
		questions, words = max(questions, columns(row[0])), max(words, len(row[1]))
	}
	for _, row := range rows {
		question := fmt.Sprintf("%-*s  ", questions, Printable(row[0]))
		if questions > t.Width/4 {
			t.line(Printable(row[0]))
			question = indent
		}
		margin := columns(question) + words + 2
		why := strings.Join(wrap(row[2], min(t.Width, maxProseWidth)-margin), "\n"+strings.Repeat(" ", margin))
		t.line(question + t.paintResult(row[1]) + strings.Repeat(" ", words-len(row[1])+2) + why)
	}
}

// findingGrid writes a row for each finding that has at least that severity.
func (t *terminal) findingGrid(findings []Finding, withSubject bool, least Severity) {
	last := "PROBLEM"
	if withSubject {
		last = "ACCOUNT"
	}
	var rows [][]string
	for i := range findings {
		if f := &findings[i]; f.Severity.Compare(least) >= 0 {
			about := f.Message
			if withSubject {
				about = cmp.Or(f.Subject, f.Message)
			}
			rows = append(rows, []string{fmt.Sprint(i + 1), string(f.Severity), string(f.Code), about})
		}
	}
	if len(rows) > 0 {
		t.grid([]string{"#", "SEVERITY", "CODE", last}, rows, 3)
	}
}

func (t *terminal) title(number int, f *Finding) {
	t.line(t.paint(fmt.Sprintf("%d. %s", number, f.Code), color.Bold) + " (" + t.paintResult(string(f.Severity)) + ")")
}

func (t *terminal) finding(number int, f *Finding, withSubject, answering bool) {
	t.gap()
	t.title(number, f)
	if withSubject {
		t.field("Account", f.Subject)
	}
	t.field("Problem", f.Message)
	fix := &f.Remediation
	t.field("Where", f.Location.String())
	t.field("Denied", t.shortened(checkLines(f.Denied))...)
	t.field("Breaks", t.shortened(f.Impact)...)
	t.field("Evidence", t.shortened(f.Evidence)...)
	t.field("Fix", fix.Summary)
	t.field("Risk", fix.Risk)
	t.field("Caution", fix.Caution)
	t.field("Permanent", fix.Permanent)
	if fix.Next != "" {
		t.line(fieldLabel("Next:") + Printable(fix.Next))
	}
	// Snippets are not indented or wrapped, so that they can be pasted.
	// The manifest for what an answer does without is left to the wide table.
	if fix.Manifest != "" && (!answering || f.Severity != Info || t.Format == Wide) {
		t.gap()
		t.out.WriteString(printableLines(fix.Manifest))
	}
	if len(fix.Commands) > 0 {
		t.gap()
		for _, command := range fix.Commands {
			t.line(Printable(command))
		}
	}
}
