package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"
)

// brief writes a scan on one screen: the problems, and counts for the rest.
func (t *terminal) brief(r *Report) {
	t.heading(r)
	t.short(fmt.Sprintf("%-14s", "Accounts:"), r.countAccounts(), 2)
	t.short(fmt.Sprintf("%-14s", "Fixes:"), r.countFixes(), 2)
	problems := problemsOf(r)
	t.problems(problems, false)
	t.section(goneTitle, r.goneLines())
	t.excerpt(skippedTitle, r.skippedLinesWorstFirst())
	t.ending(r)
	if r.request() != "" {
		return // The report ends with that command.
	}
	if len(problems) > 0 {
		t.line("-o wide has every account and finding in full, and -o fix writes the fixes.")
	} else {
		t.line("-o wide has every account and finding in full.")
	}
}

func (t *terminal) problems(problems []*problem, withContexts bool) {
	const maxNameLines = 3
	for i, p := range problems {
		wrong, fix := p.words()
		t.gap()
		t.title(i+1, p.first)
		if withContexts {
			t.field(plainOrPlural("Context", p.contexts), strings.Join(p.contexts, ", "))
		}
		t.short(fieldLabel(plainOrPlural("Account", p.subjects)+":"), strings.Join(p.subjects, ", "), maxNameLines)
		t.short(fieldLabel("Problem:"), wrong, 4)
		if more := len(p.faults) - 1; more > 0 && p.first.Shared.Problem == "" {
			t.line(fieldLabel("") + "and " + plural(more, "more finding") + " of this kind")
		}
		t.field("Where", p.first.Location.String())
		t.short(fieldLabel("Fix:"), fix, 1)
		t.short(fieldLabel("Risk:"), p.first.Remediation.Risk, 1)
		t.short(fieldLabel("Caution:"), p.first.Remediation.Caution, 1)
	}
}

func plainOrPlural(label string, names []string) string {
	if len(names) > 1 {
		return label + "s"
	}
	return label
}

// excerpt is a section of at most a few lines.
func (t *terminal) excerpt(title string, items []string) {
	const maxItems = 3
	if len(items) == 0 {
		return
	}
	t.gap()
	t.line(t.paint(title, color.Bold))
	for _, item := range items[:min(len(items), maxItems)] {
		t.short(indent+"- ", item, 2)
	}
	if len(items) > maxItems {
		t.line(fmt.Sprintf("%s- and %d more", indent, len(items)-maxItems))
	}
}

// countAccounts says how many accounts have each result.
func (r *Report) countAccounts() string {
	counts := map[string]int{}
	for _, row := range r.accountRows() {
		counts[row[len(row)-1]]++
	}
	var parts []string
	for _, result := range [][2]string{
		{string(Error), "with errors"}, {string(Warning), "with warnings"}, {resultUnknown, "unknown"}, {resultAccepted, "accepted"},
		{resultOK, "ok"}, {string(Info), "with info only"}, {resultNoNeeds, "with no known needs"},
	} {
		if count := counts[result[0]]; count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", result[1]))
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%d (%s)", len(r.Subjects), strings.Join(parts, ", ")), " ()")
}

// countFixes names the accounts that depend on a fix, or is empty.
func (r *Report) countFixes() string {
	healthy, others := r.onFixes()
	var parts, names []string
	for _, s := range healthy {
		names = append(names, s.String())
	}
	if len(healthy) > 0 {
		parts = append(parts, plural(len(healthy), "account")+" healthy only through a fix: "+strings.Join(names, ", "))
	}
	if len(others) > 0 {
		parts = append(parts, plural(len(others), "account")+" with some rights only through a fix")
	}
	return strings.Join(parts, "; ")
}

// skippedLinesWorstFirst puts the gaps that fail the run before those that could hide a finding, and mere notes last.
func (r *Report) skippedLinesWorstFirst() []string {
	order := []GapKind{Unanswered, NotPermitted, NotKnown, ""}
	sorted := *r
	sorted.Skipped = slices.SortedStableFunc(slices.Values(r.Skipped), func(a, b Skipped) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return sorted.skippedLines()
}
