package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
)

// List is the reports of several clusters.
type List struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	Items      []*Report `json:"items"`
	// Errors holds the contexts that gave no report.
	Errors []ContextError `json:"errors"`
}

// ContextError says why a cluster could not be diagnosed.
type ContextError struct {
	Context string `json:"context"`
	Error   string `json:"error"`
}

// NewList returns an empty List whose lists encode as [] and not as null.
func NewList() *List {
	return &List{APIVersion: APIVersion, Kind: "ReportList", Items: []*Report{}, Errors: []ContextError{}}
}

// Write writes the reports in any format but Fix, since one stream must not mix clusters.
func (l *List) Write(w io.Writer, options Options) error {
	var out []byte
	var err error
	switch options.Format {
	case Table, Wide:
		t := newTerminal(options)
		t.list(l)
		out, err = t.out.Bytes(), t.err
	case Markdown:
		out = l.markdown(options)
	case JSON, YAML:
		out, err = Encode(l, options.Format)
	default:
		err = fmt.Errorf("several clusters cannot be written as %q", options.Format)
	}
	if err != nil {
		return err
	}
	_, err = w.Write(out)
	return err
}

const failedTitle = "Not diagnosed"

func (t *terminal) list(l *List) {
	for i := 0; t.Format == Wide && i < len(l.Items); i++ {
		t.inFull(l.Items[i], false)
		t.gap()
	}
	t.grid([]string{"CONTEXT", "VERSION", "ACCOUNTS", "ERRORS", "WARNINGS", "RESULT"}, l.rows(), 1)
	problems := problemsOf(l.Items...)
	t.problems(problems, true)
	var applied, gone []string
	for _, r := range l.Items {
		applied, gone = append(applied, r.inContext(r.appliedLines())...), append(gone, r.inContext(r.goneLines())...)
	}
	t.excerpt(appliedTitle, applied)
	t.section(goneTitle, gone)
	t.section(failedTitle, l.failures())
	t.conclude(l.conclusion(len(problems)))
	if t.Format == Table {
		t.line("-o wide has each report in full, with what was not checked.")
	}
}

func (l *List) conclusion(problems int) string {
	var ignored, accepted int
	for _, r := range l.Items {
		ignored, accepted = ignored+r.Summary.Ignored, accepted+r.Summary.Accepted
	}
	text := plural(problems, "problem") + " in " + plural(len(l.Items), "cluster")
	for i, count := range []int{len(l.Errors), ignored, accepted} {
		if count > 0 {
			text += fmt.Sprintf("; %d %s", count, []string{"not diagnosed", "ignored", "accepted"}[i])
		}
	}
	return text + "."
}

func (l *List) markdown(options Options) []byte {
	m := newReply()
	m.out.WriteString("# Clusters\n")
	m.table([]string{"Context", "Version", "Accounts", "Errors", "Warnings", "Result"}, l.rows())
	m.section(failedTitle, l.failures())
	for _, r := range l.Items {
		m.printf("\n%s", r.markdown(options))
	}
	return m.out.Bytes()
}

func (r *Report) inContext(lines []string) []string {
	for i := range lines {
		lines[i] = r.Cluster.Context + ": " + lines[i]
	}
	return lines
}

func (l *List) failures() []string {
	var lines []string
	for _, failure := range l.Errors {
		lines = append(lines, failure.Context+": "+failure.Error)
	}
	return lines
}

// rows returns one for each context, by name.
func (l *List) rows() [][]string {
	var rows [][]string
	for _, r := range l.Items {
		rows = append(rows, []string{r.Cluster.Context, r.Cluster.Version, fmt.Sprint(len(r.Subjects)), fmt.Sprint(r.Count(Error)), fmt.Sprint(r.Count(Warning)), r.result()})
	}
	for _, failure := range l.Errors {
		rows = append(rows, []string{failure.Context, "-", "-", "-", "-", resultUnknown})
	}
	slices.SortFunc(rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	return rows
}

// result sums up a cluster in a word.
func (r *Report) result() string {
	switch {
	case r.Count(Error) > 0:
		return string(Error)
	case r.Count(Warning) > 0:
		return string(Warning)
	case !CoverageOf(r.Skipped).Answered:
		return resultUnknown
	case slices.ContainsFunc(r.Subjects, func(s Subject) bool { return s.Accepted > 0 }):
		return resultAccepted
	case !r.Summary.Complete:
		return "incomplete"
	}
	return resultOK
}
