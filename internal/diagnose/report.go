package diagnose

import (
	"cmp"
	"context"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// report puts the exams together with the cluster-wide checks.
func (d *Doctor) report(ctx context.Context, exams []*exam, general *outcome) (*report.Report, error) {
	env, err := d.environment()
	if err != nil {
		return nil, err
	}
	r := report.New()
	if d.view != nil {
		r.Cluster = report.Cluster{Version: d.view.Version(), Distributions: env.distros.Names()}
		general.merge(&env.outcome)
		general.merge(d.clusterWide(ctx, env, exams))
	}
	collect := func(o *outcome, subject string) {
		for _, f := range o.findings {
			f.Subject = cmp.Or(f.Subject, subject)
			f.Denied, f.Evidence = append([]probe.Check{}, f.Denied...), append([]string{}, f.Evidence...)
			f.Remediation.Commands = append([]string{}, f.Remediation.Commands...)
			slices.SortFunc(f.Denied, probe.Check.Compare)
			r.Findings = append(r.Findings, f)
		}
		for _, skipped := range o.skipped {
			skipped.Subject = subject
			r.Skipped = append(r.Skipped, skipped)
		}
		r.Summary.Complete = r.Summary.Complete && !o.incomplete
	}
	collect(general, "")
	for _, e := range exams {
		collect(&e.outcome, e.account.String())
		r.Subjects = append(r.Subjects, e.subject)
		r.Summary.Checks += e.subject.Checks
		r.Summary.Allowed += len(e.subject.Passed)
		r.Summary.Unknown += e.unknown
	}
	r.Summary.Denied = r.Summary.Checks - r.Summary.Allowed - r.Summary.Unknown
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int {
		return cmp.Or(b.Severity.Compare(a.Severity), cmp.Compare(a.Subject, b.Subject))
	})
	return r, ctx.Err()
}
