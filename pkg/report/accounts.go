package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The results of an account, besides the severities.
const (
	resultOK       = "ok"
	resultUnknown  = "unknown"
	resultAccepted = "accepted"
	resultNoNeeds  = "-"
)

// accountRows returns ACCOUNT, PROFILE, CHECKS and RESULT for each account.
func (r *Report) accountRows() [][]string {
	var rows [][]string
	for i, result := range r.accountResults() {
		s := &r.Subjects[i]
		rows = append(rows, []string{s.String(), cmp.Or(s.needs(), "(no profile)"), fmt.Sprint(s.Checks), result})
	}
	return rows
}

func (r *Report) accountResults() []string {
	worst := map[string]Severity{}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Severity.Compare(worst[f.Subject]) > 0 {
			worst[f.Subject] = f.Severity
		}
	}
	unanswered := map[string]bool{}
	for _, skipped := range r.Skipped {
		unanswered[skipped.Subject] = unanswered[skipped.Subject] || skipped.Kind == Unanswered
	}
	var results []string
	for i := range r.Subjects {
		s := &r.Subjects[i]
		result := string(worst[s.String()])
		switch {
		case s.Error != "" || unanswered[s.String()] && worst[s.String()].Compare(Warning) < 0:
			result = resultUnknown
		case s.Accepted > 0 && worst[s.String()].Compare(Warning) < 0:
			result = resultAccepted
		case result == "" && s.needs() == "":
			result = resultNoNeeds
		case result == "":
			result = resultOK
		}
		results = append(results, result)
	}
	return results
}

// onFixes returns the accounts that are healthy only through an earlier fix, and the others that have rights through one.
func (r *Report) onFixes() (healthy, others []*Subject) {
	for i, result := range r.accountResults() {
		s := &r.Subjects[i]
		if (result == resultOK || result == string(Info)) && slices.ContainsFunc(s.Fixes, func(fix AppliedFix) bool { return fix.Needed }) {
			healthy = append(healthy, s)
		} else if len(s.Fixes) > 0 {
			others = append(others, s)
		}
	}
	return healthy, others
}

func (r *Report) appliedLines() []string {
	var lines []string
	healthy, others := r.onFixes()
	for i, s := range slices.Concat(healthy, others) {
		var bindings []string
		for _, fix := range s.Fixes {
			bindings = append(bindings, fix.Binding)
		}
		how := " has some rights only through a fix: "
		if i < len(healthy) {
			how = " is healthy only through a fix: "
		}
		lines = append(lines, s.String()+how+strings.Join(bindings, ", "))
	}
	return lines
}

// countAccounts says how many accounts have each result.
func (r *Report) countAccounts() string {
	counts := map[string]int{}
	for _, result := range r.accountResults() {
		counts[result]++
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
