package diagnose

import (
	"cmp"
	"context"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Scan diagnoses every account that a workload or a ClusterServiceVersion uses in a namespace, or in all for "".
// progress is told how many are done, and may be nil.
func (d *Doctor) Scan(ctx context.Context, namespace string, progress func(done, total int)) (*report.Report, error) {
	accounts, gaps, err := d.reader.AccountsInUse(ctx, cmp.Or(namespace, d.view.LimitedTo()))
	if err != nil {
		return nil, err
	}
	inquiries := make([]inquiry, len(accounts))
	for i, account := range accounts {
		inquiries[i] = d.inFull(account, d.options.Needs.Optional)
	}
	judges := d.judges
	judges.Batched = true
	sections, err := d.diagnoseWithLogs(ctx, judges, inquiries, progress)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, append(sections, finding.Section{Gaps: gaps}, d.rancherTemplate(ctx, ""))...)
}
