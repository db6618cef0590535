package cli

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gate"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// covers reports whether a scan would have met the account.
func (e ending) covers(subject string) bool {
	return e.isScan && (e.scanned == "" || strings.HasPrefix(subject, e.scanned+"/"))
}

// outcome is a report as the user gets it.
type outcome struct {
	report   *report.Report
	exitCode int
	// failure says why the exit code is 2.
	failure string
}

// settle leaves out what is ignored or accepted, aims the commands at this cluster, and decides the exit code.
func (d *diagnosis) settle(found *report.Report, end ending) outcome {
	r := *found
	r.Cluster.Context = d.context
	r.Gone = d.baseline.Gone(&r, end.covers)
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return slices.Contains(d.ignore, string(f.Code)) })
	r.Summary.Ignored = len(found.Findings) - len(r.Findings)
	r = d.baseline.Accept(r)
	for i := range r.Findings {
		r.Findings[i].Remediation = d.onThisCluster(&r.Findings[i], end)
	}

	level := gate.Level(d.failOn)
	switch {
	case slices.ContainsFunc(found.Findings, func(f report.Finding) bool { return f.Code == report.AuthorizationDisabled }):
		return outcome{&r, exitFailed, "the API server allows everything, so the results mean nothing: enable RBAC"}
	case level.Fails(&r) || r.HasAnswer(report.AnswerDenied) && level != gate.Never:
		return outcome{report: &r, exitCode: exitFindings}
	case r.Answers != nil && !r.HasAnswer(report.AnswerUnknown):
		// What went unanswered did not decide anything.
	case !report.CoverageOf(r.Skipped).Answered:
		return outcome{&r, exitFailed, "some checks got no answer, so this is no all-clear: see what the report lists as not checked"}
	}
	return outcome{report: &r, exitCode: exitClean}
}
