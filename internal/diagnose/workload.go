package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Workload diagnoses the account that a pod or controller runs as, with the denials in its logs and events.
func (d *Doctor) Workload(ctx context.Context, kind string, ref rbac.Ref) (*report.Report, error) {
	workload, err := d.view.Workload(ctx, kind, ref)
	if err != nil {
		return nil, d.workloadError(ctx, kind, ref, err)
	}
	account := workload.Account()
	go d.reader.Bindings(ctx, account)
	found, gaps, err := d.scanLogs(ctx, &workload)
	if err != nil {
		return nil, err
	}
	sorted := sortDenials(found.Denials, &account)
	log := need.Log{Denials: sorted.byAccount[account], BuiltIns: d.builtIns, Gaps: gaps}
	own := d.inFull(account, d.options.Needs.Required)
	own.Workload, own.sources = &workload, append([]need.Source{log.Needs}, own.sources...)
	others := slices.DeleteFunc(slices.Clone(sorted.accounts), func(other probe.Account) bool { return other == account })

	sections, err := d.diagnoseAll(ctx, d.judges, append([]inquiry{own}, d.logInquiries(sorted, others)...), nil)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, append(sections, d.ofOthers(sorted), d.rancherTemplate(ctx, account.Namespace))...)
}

func (d *Doctor) workloadError(ctx context.Context, kind string, ref rbac.Ref, err error) error {
	if !errors.Is(err, cluster.ErrNotFound) {
		return fmt.Errorf("cannot read %s %s/%s: %w; if you know its account, use sa NAMESPACE/NAME", kind, ref.Namespace, ref.Name, err)
	}
	workloads, _ := d.view.Workloads(ctx, ref.Namespace)
	hint := "check the name, and the namespace (-n)"
	for i := range workloads {
		if w := &workloads[i]; spelling.Similar(w.Name, ref.Name) {
			hint = fmt.Sprintf("did you mean %s/%s?", strings.ToLower(w.Kind), w.Name)
		}
	}
	return fmt.Errorf("there is no %s %s in namespace %s: %s", kind, ref.Name, ref.Namespace, hint)
}

// scanLogs returns the denials in a workload's events and logs, and what it could not read of them.
func (d *Doctor) scanLogs(ctx context.Context, w *cluster.Workload) (denial.Result, []gap.Gap, error) {
	events, eventsErr := d.view.Events(ctx, w)
	logs, logsErr := d.view.Logs(ctx, w)
	scanner := denial.NewScanner(nil)
	if err := cmp.Or(scanner.Scan(bytes.NewReader(events)), scanner.Scan(bytes.NewReader(logs))); err != nil {
		return denial.Result{}, nil, err
	}
	found := scanner.Result()
	return found, slices.Concat(gap.Of("the events of "+w.Title(), eventsErr), gap.Of("the logs of "+w.Title(), logsErr), scannerGaps(found)), nil
}
