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
	t.short(headerLabel("Accounts"), r.countAccounts(), 2)
	t.short(headerLabel("Fixes"), r.countFixes(), 2)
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

// skippedLinesWorstFirst puts the gaps that fail the run before those that could hide a finding, and mere notes last.
func (r *Report) skippedLinesWorstFirst() []string {
	order := []GapKind{Unanswered, NotPermitted, NotKnown, ""}
	sorted := slices.SortedStableFunc(slices.Values(r.Skipped), func(a, b Skipped) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return mergeSkipped(sorted, true)
}
