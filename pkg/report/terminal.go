package report

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
)

const (
	defaultWidth, defaultHeight = 80, 24
	// maxProseWidth keeps sentences readable on a wide terminal.
	maxProseWidth = 120
	// maxListLines keeps a finding with 300 denied checks on one screen.
	maxListLines = 8
	labelWidth   = 12
	indent       = "  "
)

// terminal lays out text for people.
type terminal struct {
	Options
	piped bool
	out   bytes.Buffer
	err   error
}

func newTerminal(options Options) *terminal {
	t := &terminal{Options: options, piped: options.Width == 0}
	t.Width, t.Height = max(cmp.Or(t.Width, defaultWidth), 40), cmp.Or(t.Height, defaultHeight)
	return t
}

func (t *terminal) shortened(lines []string) []string {
	if t.Format == Wide || len(lines) <= maxListLines {
		return lines
	}
	kept := maxListLines - 1
	return append(slices.Clone(lines[:kept]), fmt.Sprintf("and %d more (-o wide lists all)", len(lines)-kept))
}

func headerLabel(name string) string { return fmt.Sprintf("%-14s", name+":") }

func fieldLabel(label string) string { return fmt.Sprintf("%s%-*s", indent, labelWidth-1, label) }

func (t *terminal) field(label string, values ...string) {
	label += ":"
	for _, value := range values {
		if value != "" {
			t.hanging(fieldLabel(label), value)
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

// short writes text after prefix, cut to a number of lines.
func (t *terminal) short(prefix, text string, maxLines int) {
	if text == "" {
		return
	}
	width := min(t.Width, maxProseWidth)
	lines := grid.Hang(prefix, Printable(text), width)
	if len(lines) > maxLines {
		last := lines[maxLines-1] + " " + strings.TrimSpace(lines[maxLines])
		lines = append(lines[:maxLines-1], grid.Shorten(last, width))
	}
	t.line(strings.Join(lines, "\n"))
}

// grid writes a table whose rows never break. The flexible column is cut to fit, unless the wide format goes into a pipe.
func (t *terminal) grid(titles []string, rows [][]string, flexible int) {
	rows = append([][]string{titles}, rows...)
	for _, row := range rows {
		for i := range row {
			row[i] = Printable(row[i])
		}
	}
	width := t.Width
	if t.Format == Wide && t.piped {
		width = math.MaxInt
	}
	lines, err := grid.Fit(rows, flexible, width, t.paintResult)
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
