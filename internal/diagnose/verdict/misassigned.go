package verdict

import (
	"context"
	"errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Misassigned is a workload that runs the subject's operator as another account, which lacks the subject's rights.
type Misassigned struct {
	Workload cluster.Workload
	// Denied is a sample of what that account lacks.
	Denied []probe.Check
	// Severity is a warning if only the names show that the workload was meant to have the subject's rights.
	Severity report.Severity
}

// findMisassigned catches the account that has all its rights while the operator's pods do not use it. It looks at
// workloads that run the operator as default, or as any account if none uses the subject. One with an account of
// its own, beside pods that do use the subject, may be a second install.
func findMisassigned(ctx context.Context, judge Judge, s *subject.Subject, needs []Need) (misassigned []Misassigned, gaps []gap.Gap) {
	if s.Chosen != nil || len(needs) == 0 {
		return nil, nil
	}
	for i := range s.Neighbours {
		w := &s.Neighbours[i]
		suspect := w.Account().Name == cluster.DefaultAccount || len(s.Workloads) == 0
		if !suspect || w.Finished || w.Account() == s.Account || !s.RunsOperator(w, s.Account) {
			continue
		}
		sample, severity := sampleOf(needs, isEssential), report.Error
		if len(sample) == 0 {
			sample, severity = sampleOf(needs, func(n *Need) bool { return n.Origin.Kind == need.IntentOrigin }), report.Warning
		}
		denied, err := deniedAmong(ctx, judge.Cluster, w.Account(), sample)
		if 2*len(denied) > len(sample) {
			misassigned = append(misassigned, Misassigned{Workload: *w, Denied: denied, Severity: severity})
		} else {
			gaps = append(gaps, gap.Of("the rights of "+w.Title()+", which runs the operator as another account", err)...)
		}
	}
	return misassigned, gaps
}

func isEssential(n *Need) bool { return n.Severity == report.Error || n.Rated == report.Error }

// sampleOf returns a few of the checks that match and that the subject holds.
func sampleOf(needs []Need, matches func(*Need) bool) []probe.Check {
	const size = 16
	var sample []probe.Check
	for i := range needs {
		if n := &needs[i]; matches(n) && n.Verdict.Outcome == probe.Allowed && len(sample) < size {
			sample = distinct.Append(sample, n.Check)
		}
	}
	return sample
}

func deniedAmong(ctx context.Context, others Cluster, account probe.Account, checks []probe.Check) (denied []probe.Check, err error) {
	reviewer, err := others.ReviewerFor(ctx, account.Identity())
	if err != nil {
		return nil, err
	}
	for i, verdict := range reviewer.Review(ctx, checks) {
		switch verdict.Outcome {
		case probe.Denied:
			denied = append(denied, checks[i])
		case probe.Unknown:
			err = errors.New(verdict.Reason)
		case probe.Allowed:
		}
	}
	return denied, err
}
