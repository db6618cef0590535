package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/bundle"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// diagnoseWithLogs is diagnoseAll, after reading the logs that the inquiries ask for. A denial goes to the account
// that it names, whichever log it is in. An account that was not asked about gets an inquiry into those alone.
func (d *Doctor) diagnoseWithLogs(ctx context.Context, judges verdict.Judges, inquiries []inquiry, progress func(done, total int)) ([]finding.Section, error) {
	if !slices.ContainsFunc(inquiries, func(q inquiry) bool { return q.logs }) {
		return d.diagnoseAll(ctx, judges, inquiries, progress)
	}
	const maxAtOnce = 4 // Each holds up to a few logs in memory.
	found, gaps := make([]denial.Result, len(inquiries)), make([][]gap.Gap, len(inquiries))
	var reading errgroup.Group
	reading.SetLimit(maxAtOnce)
	for i, q := range inquiries {
		reading.Go(func() (err error) {
			found[i], gaps[i], err = d.scanLogs(ctx, q)
			return err
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}

	var sorted sortedDenials
	for i, q := range inquiries {
		sorted = sorted.and(sortDenials(found[i].Denials, new(q.account())))
	}
	inquiries = slices.Clone(inquiries)
	others := slices.Clone(sorted.accounts)
	for i := range inquiries {
		q := &inquiries[i]
		log := need.Log{Denials: sorted.byAccount[q.account()], BuiltIns: d.builtIns, Gaps: gaps[i]}
		q.sources = append([]need.Source{log.Needs}, q.sources...)
		others = slices.DeleteFunc(others, func(other probe.Account) bool { return other == q.account() })
	}
	sections, err := d.diagnoseAll(ctx, judges, append(inquiries, d.logInquiries(sorted, others)...), progress)
	return append(sections, d.ofOthers(ctx, sorted.others)), err
}

// scanLogs returns the denials in the events and logs of an inquiry's workloads, and what it could not read of them.
func (d *Doctor) scanLogs(ctx context.Context, q inquiry) (denial.Result, []gap.Gap, error) {
	if d.view.Client == nil {
		found, gaps := d.logsInFiles(ctx, q)
		return found, append(gaps, scannerGaps(found)...), nil
	}
	workloads, gaps := d.workloadsToRead(ctx, q)
	scanner := denial.NewScanner(nil)
	var results []denial.Result
	for i := range workloads {
		w := &workloads[i]
		events, eventsErr := d.view.Events(ctx, w)
		logs, logsErr := d.view.Logs(ctx, w)
		for _, text := range [][]byte{events, logs} {
			found, err := scanner.Scan("", bytes.NewReader(text))
			if err != nil {
				return denial.Result{}, nil, err
			}
			results = append(results, found)
		}
		gaps = slices.Concat(gaps, gap.Of("the events of "+w.Title(), eventsErr), gap.Of("the logs of "+w.Title(), logsErr))
	}
	found := denial.Merge(results...)
	return found, append(gaps, scannerGaps(found)...), nil
}

// logsInFiles is scanLogs for files. A denial that names the account also counts in a log whose pod is not known.
func (d *Doctor) logsInFiles(ctx context.Context, q inquiry) (denial.Result, []gap.Gap) {
	logs := cmp.Or(d.options.Files, &bundle.Contents{}).Logs
	workloads, gaps := d.workloadsToRead(ctx, q)
	var results []denial.Result
	taken := map[int]bool{}
	for i := range workloads {
		w, offspring, hasLog := &workloads[i], workloads[i].Offspring(), false
		for j := range logs {
			if l := &logs[j]; l.Namespace == w.Namespace && offspring.MatchString(l.About) && (l.Account.Name == "" || l.Account == w.Account()) {
				hasLog, taken[j] = hasLog || !l.IsEvent, true
			}
		}
		if !hasLog {
			gaps = append(gaps, gap.NotKnown("the logs of "+w.Title(), "the files hold none"))
		}
	}
	for j := range logs {
		found := logs[j].Found
		switch {
		case taken[j] || q.Workload == nil && logs[j].Account == q.account():
			results = append(results, found)
		case logs[j].Account.Name == "":
			naming := slices.DeleteFunc(slices.Clone(found.Denials), func(logged denial.Denial) bool { return logged.User != q.account().Username() })
			results = append(results, denial.Result{Denials: naming})
		}
	}
	return denial.Merge(results...), gaps
}

// workloadsToRead returns the chosen workload, or else the account's, those that lack pods first.
// If they cannot be listed, the diagnosis says so itself.
func (d *Doctor) workloadsToRead(ctx context.Context, q inquiry) ([]cluster.Workload, []gap.Gap) {
	const maxWorkloads = 10
	if q.Workload != nil {
		return []cluster.Workload{*q.Workload}, nil
	}
	all, _ := d.view.Workloads(ctx, q.account().Namespace)
	var troubled, others []cluster.Workload
	for i := range all {
		switch w := &all[i]; {
		case w.Account() != q.account() || w.Finished:
		case !w.HasPods || w.Unready:
			troubled = append(troubled, *w)
		default:
			others = append(others, *w)
		}
	}
	own := slices.Concat(troubled, others)
	if len(own) <= maxWorkloads {
		return own, nil
	}
	return own[:maxWorkloads], []gap.Gap{gap.NotKnown(fmt.Sprintf("the logs of %d more workloads", len(own)-maxWorkloads),
		fmt.Sprintf("the limit is %d for an account: read one with workload KIND/NAME", maxWorkloads))}
}
