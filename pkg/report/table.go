package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
)

const (
	defaultWidth = 80
	// maxProseWidth keeps sentences readable on a wide terminal.
	maxProseWidth = 120
	// maxListLines keeps a finding with 300 denied checks on one screen.
	maxListLines = 8
	labelWidth   = 12
	indent       = "  "
)

// terminal writes the table and wide formats.
type terminal struct {
	Options
	// answering means that the report answers questions.
	answering bool
	out       bytes.Buffer
	err       error
}

func (r *Report) table(options Options) ([]byte, error) {
	t := &terminal{Options: options, answering: r.Answers != nil}
	t.Width = max(cmp.Or(t.Width, defaultWidth), 40)
	if r.Input != nil {
		t.hanging("", r.whatWasRead())
	}
	for _, line := range r.header(options) {
		t.hanging(fmt.Sprintf("%-14s", line[0]+":"), line[1])
	}
	if options.ListAccounts && len(r.Subjects) > 0 {
		t.grid([]string{"ACCOUNT", "PROFILE", "CHECKS", "RESULT"}, r.accountRows(), 1)
	}
	withSubject := len(r.Subjects) > 1 || options.ListAccounts
	if r.Answers == nil {
		t.findingGrid(r.Findings, withSubject)
	} else {
		t.answers(r.answerRows())
	}
	for i := range r.Findings {
		t.finding(i+1, &r.Findings[i], withSubject)
	}
	for i := range r.Subjects {
		if s := &r.Subjects[i]; options.Format == Wide {
			t.section("Passed checks of "+s.String(), checkLines(s.Passed))
		}
	}
	t.section("Not checked", r.skippedLines())
	t.gap()
	for _, line := range wrap(r.conclusion(), t.Width) {
		t.line(t.paint(line, color.Bold))
	}
	// It ends in a command, which must stay on one line to be copied.
	if caveat := r.caveat(options); caveat != "" {
		t.line(Printable(caveat))
	}
	if request := r.request(); request != "" {
		t.gap()
		t.hanging("", askForMore)
		t.line(Printable(request))
	}
	return t.out.Bytes(), t.err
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

func (t *terminal) findingGrid(findings []Finding, withSubject bool) {
	if len(findings) == 0 {
		return
	}
	last := "PROBLEM"
	if withSubject {
		last = "ACCOUNT"
	}
	rows := make([][]string, len(findings))
	for i := range findings {
		f := &findings[i]
		rows[i] = []string{fmt.Sprint(i + 1), string(f.Severity), string(f.Code), f.Message}
		if withSubject {
			rows[i][3] = cmp.Or(f.Subject, "-")
		}
	}
	t.grid([]string{"#", "SEVERITY", "CODE", last}, rows, 3)
}

func (t *terminal) finding(number int, f *Finding, withSubject bool) {
	t.gap()
	title := fmt.Sprintf("%d. %s", number, f.Code)
	if withSubject && f.Subject != "" {
		title += ": " + Printable(f.Subject)
	}
	t.line(t.paint(title, color.Bold) + " (" + t.paintResult(string(f.Severity)) + ")")
	if withSubject || t.answering {
		t.field("Problem", f.Message)
	}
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
		t.line(fmt.Sprintf("%s%-*s%s", indent, labelWidth-1, "Next:", Printable(fix.Next)))
	}
	// Snippets are not indented or wrapped, so that they can be pasted.
	// The manifest for what an answer does without is left to the wide table.
	if fix.Manifest != "" && (!t.answering || f.Severity != Info || t.Format == Wide) {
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

func (t *terminal) shortened(lines []string) []string {
	if t.Format == Wide || len(lines) <= maxListLines {
		return lines
	}
	kept := maxListLines - 1
	return append(slices.Clone(lines[:kept]), fmt.Sprintf("and %d more (-o wide lists all)", len(lines)-kept))
}

func (t *terminal) field(label string, values ...string) {
	label += ":"
	for _, value := range values {
		if value != "" {
			t.hanging(fmt.Sprintf("%s%-*s", indent, labelWidth-1, label), value)
			label = ""
		}
	}
}

func (t *terminal) section(title string, items []string) {
	if len(items) == 0 {
		return
	}
	t.gap()
	t.line(t.paint(Printable(title), color.Bold))
	for _, item := range items {
		t.hanging(indent+"- ", item)
	}
}

// hanging writes text after prefix, with later lines indented to match.
func (t *terminal) hanging(prefix, text string) {
	t.line(strings.Join(grid.Hang(prefix, Printable(text), min(t.Width, maxProseWidth)), "\n"))
}

// grid writes a table, and wraps the flexible column to fit the terminal. The first column takes at most
// half the width, so a longer NAMESPACE/NAME there is broken after the slash.
func (t *terminal) grid(titles []string, rows [][]string, flexible int) {
	widths := make([]int, len(titles))
	rows = append([][]string{titles}, rows...)
	for _, row := range rows {
		for i := range row {
			if row[i] = Printable(row[i]); i == 0 && columns(row[i]) > t.Width/2 {
				row[i] = strings.Replace(row[i], "/", "/\n", 1)
			}
			for line := range strings.SplitSeq(row[i], "\n") {
				widths[i] = max(widths[i], columns(line))
			}
		}
	}
	room := t.Width + widths[flexible] + len(grid.Gutter)
	for _, width := range widths {
		room -= width + len(grid.Gutter)
	}
	for _, row := range rows {
		row[flexible] = strings.Join(wrap(row[flexible], max(room, len(titles[flexible]))), "\n")
		for i := range row {
			row[i] = t.paintResult(row[i])
		}
	}
	lines, err := grid.Draw(rows)
	if t.err = cmp.Or(t.err, err); err == nil {
		t.gap()
		lines[0] = t.paint(lines[0], color.Bold)
		t.line(strings.Join(lines, "\n"))
	}
}

func (t *terminal) paintResult(word string) string {
	switch word {
	case string(Error), "no":
		return t.paint(word, color.FgRed)
	case string(Warning), "unknown":
		return t.paint(word, color.FgYellow)
	case string(Info):
		return t.paint(word, color.FgCyan)
	case "ok", "yes":
		return t.paint(word, color.FgGreen)
	}
	return word
}

func (t *terminal) paint(text string, attribute color.Attribute) string {
	if !t.Color {
		return text
	}
	brush := color.New(attribute)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (t *terminal) line(text string) { t.out.WriteString(text + "\n") }

func (t *terminal) gap() {
	if t.out.Len() > 0 {
		t.line("")
	}
}
