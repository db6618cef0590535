package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// pipeWidth is where prose is wrapped when there is no terminal.
const pipeWidth = 80

// Table returns the lines that people read. In a pipe, where terminalWidth is 0, each row is one line, so that grep finds it whole.
// A terminal that would break the rows gets a list.
func (w *WhoCan) Table(terminalWidth int) ([]string, error) {
	width := cmp.Or(terminalWidth, pipeWidth)
	lines := w.heading("Who can "+w.Question+"?", width)
	for i := 0; len(w.Checks) > 1 && i < len(w.Checks); i++ {
		lines = append(lines, "  - "+report.Printable(w.Checks[i].String()))
	}
	if len(w.Subjects) == 0 {
		return slices.Concat(lines, []string{"", "No binding in sight allows it."}, skippedLines(w.Skipped, width)), nil
	}
	rows := [][]string{{"KIND", "SUBJECT", "BINDING", "ROLE"}}
	for _, p := range w.Subjects {
		// A binding with a namespace is a RoleBinding, and a role with one a Role.
		_, binding, _ := strings.Cut(p.Binding, " ")
		_, role, _ := strings.Cut(p.Role, " ")
		rows = append(rows, []string{p.Kind, report.Printable(p.fullName()), report.Printable(binding), report.Printable(role)})
	}
	table, err := grid.Draw(rows)
	if terminalWidth > 0 && slices.ContainsFunc(table, func(row string) bool { return utf8.RuneCountInString(row) > width }) {
		table = w.list(width)
	}
	return slices.Concat(lines, []string{""}, table, skippedLines(w.Skipped, width)), err
}

// list returns each subject with its bindings below it.
func (w *WhoCan) list(width int) []string {
	var lines []string
	var last string
	for _, p := range w.Subjects {
		if subject := report.Printable(p.Kind + " " + p.fullName()); subject != last {
			lines, last = append(lines, subject), subject
		}
		lines = append(lines, grid.Hang("  - ", report.Printable(p.Role+", by "+p.Binding), width)...)
	}
	return lines
}

// Table returns the lines that people read: the rules under each binding.
func (r *Rights) Table(terminalWidth int) ([]string, error) {
	width := cmp.Or(terminalWidth, pipeWidth)
	title := "Rights of " + r.Subject.String()
	if len(r.Subject.Groups) > 0 {
		title += ", in the groups " + strings.Join(r.Subject.Groups, ", ")
	}
	for _, profile := range r.Subject.Profiles {
		title += ", with the profile " + strings.TrimSpace(profile.Name+" "+profile.Version)
	}
	lines, risky, spare := r.heading(title, width), 0, 0
	for i, right := range r.Rights {
		if i == 0 || right.source() != r.Rights[i-1].source() {
			lines = append(append(lines, ""), grid.Hang("", right.source(), width)...)
		}
		rule := describeRule(&right.Rule)
		if right.Needed != nil && !*right.Needed {
			rule, spare = "not needed: "+rule, spare+1
		}
		lines = append(lines, grid.Hang("  - ", report.Printable(rule), width)...)
		if right.Risk != "" {
			lines, risky = append(lines, grid.Hang("    risk: ", right.Risk, width)...), risky+1
		}
	}
	conclusion := fmt.Sprintf("Rules: %d. With a risk: %d.", len(r.Rights), risky)
	if len(r.Subject.Profiles) > 0 {
		conclusion += fmt.Sprintf(" Not needed: %d.", spare)
	}
	return slices.Concat(lines, skippedLines(r.Skipped, width), []string{"", conclusion}), nil
}

func (h *Header) heading(title string, width int) []string {
	if h.Cluster.Context != "" {
		title += " (context " + h.Cluster.Context + ")"
	}
	return grid.Hang("", report.Printable(title), width)
}

func (r *Right) source() string {
	where := "Cluster-wide"
	if r.Namespace != "" {
		where = "In namespace " + r.Namespace
	}
	if r.Binding != "" {
		where += ": " + r.Role + ", by " + r.Binding
	}
	if r.Group != "" {
		where += ", through group " + r.Group
	}
	return report.Printable(where)
}

func describeRule(rule *rbacv1.PolicyRule) string {
	targets := slices.Clone(rule.NonResourceURLs)
	for _, group := range rule.APIGroups {
		for _, written := range rule.Resources {
			resource, subresource, _ := strings.Cut(written, "/")
			targets = append(targets, probe.Check{Group: group, Resource: resource, Subresource: subresource}.Target())
		}
	}
	text := strings.Join(rule.Verbs, ",") + " " + cmp.Or(strings.Join(targets, ", "), "nothing")
	if len(rule.ResourceNames) > 0 {
		text += ", named " + strings.Join(rule.ResourceNames, ", ")
	}
	return text
}

func skippedLines(skipped []report.Skipped, width int) []string {
	lines := []string{"", "Not checked"}
	for _, gap := range skipped {
		lines = append(lines, grid.Hang("  - ", report.Printable(gap.What+": "+gap.Why), width)...)
	}
	return lines
}
