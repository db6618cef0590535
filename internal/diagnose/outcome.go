package diagnose

import (
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// outcome collects findings, and what was not checked.
type outcome struct {
	findings   []report.Finding
	skipped    []report.Skipped
	incomplete bool
}

// add merges a finding into an earlier one that has the same fix.
func (o *outcome) add(f report.Finding) {
	for i := range o.findings {
		known := &o.findings[i]
		if known.Code == f.Code && known.Subject == f.Subject && known.Remediation.Summary == f.Remediation.Summary &&
			known.Remediation.Manifest == f.Remediation.Manifest && slices.Equal(known.Remediation.Commands, f.Remediation.Commands) {
			if f.Message != known.Message {
				f.Evidence = append([]string{f.Message}, f.Evidence...)
			}
			known.Severity = highest(known.Severity, f.Severity)
			known.Evidence, known.Impact = appendNew(known.Evidence, f.Evidence...), appendNew(known.Impact, f.Impact...)
			known.Denied = appendNew(known.Denied, f.Denied...)
			return
		}
	}
	o.findings = append(o.findings, f)
}

func (o *outcome) skip(what, why string) {
	o.skipped = appendNew(o.skipped, report.Skipped{What: what, Why: why})
}

// unread notes what could not be checked because a read failed, if it did.
func (o *outcome) unread(what string, err error) {
	if err != nil {
		o.skip(what, reason(err))
		o.incomplete = true
	}
}

func (o *outcome) merge(other *outcome) {
	for _, f := range other.findings {
		o.add(f)
	}
	o.skipped, o.incomplete = appendNew(o.skipped, other.skipped...), o.incomplete || other.incomplete
}

// reason shortens the API server's refusal of the caller.
func reason(err error) string {
	if apierrors.IsForbidden(err) {
		for _, refusal := range denial.Parse(err.Error()) {
			if refusal.Kind == denial.RBAC {
				return "you may not " + refusal.Checks[0].String()
			}
		}
	}
	return err.Error()
}

func highest(a, b report.Severity) report.Severity {
	return slices.MaxFunc([]report.Severity{a, b}, report.Severity.Compare)
}

// atMost takes an empty limit as none.
func atMost(severity, limit report.Severity) report.Severity {
	if limit != "" && severity.Compare(limit) > 0 {
		return limit
	}
	return severity
}

// appendNew leaves out zero values, and those that the list has.
func appendNew[T comparable](list []T, values ...T) []T {
	var zero T
	for _, value := range values {
		if value != zero && !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
