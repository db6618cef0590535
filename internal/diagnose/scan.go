package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// maxExams bounds the accounts that are diagnosed at once. The client bounds their requests.
const maxExams = 24

// Scan diagnoses every account that a workload uses in a namespace, or in all for "".
func (d *Doctor) Scan(ctx context.Context, namespace string) (*report.Report, error) {
	d.scanning = true
	if stored := d.view.Stored; stored != nil && namespace == "" {
		namespace = stored.Namespace
	}
	// Each kind is read once here; the exams then find it in the view.
	var workloads []cluster.Workload
	var workloadsErr error
	together(
		func() { workloads, workloadsErr = d.view.Workloads(ctx, namespace) },
		func() { _, _ = d.view.Accounts.List(ctx, namespace) },
		func() { _, _ = d.view.Namespaces.List(ctx, "") },
		func() { _, _ = d.roles() },
		func() {
			if env, err := d.environment(); err == nil && env.apis.Serves(cluster.CSVAPI) {
				_, _ = d.view.CSVs.List(ctx, namespace)
			}
		},
	)
	if err := d.vital(workloadsErr); err != nil {
		return nil, err
	}
	if workloadsErr != nil && len(workloads) == 0 {
		return nil, fmt.Errorf("cannot list the workloads: %s; scan one namespace with -n, or one account with sa", reason(workloadsErr))
	}
	general := &outcome{}
	general.unread("some workloads", workloadsErr)

	used := map[probe.Account]bool{}
	for i := range workloads {
		if !workloads[i].Finished {
			used[workloads[i].Account()] = true
		}
	}
	var exams []*exam
	for _, account := range slices.SortedFunc(maps.Keys(used), func(a, b probe.Account) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	}) {
		exams = append(exams, d.newExam(account))
	}
	if len(exams) == 0 {
		general.skip("accounts", "no workload was found in "+cmp.Or(strings.TrimSuffix("namespace "+namespace, "namespace "), "any namespace"))
		general.incomplete = true
	}
	if err := runAll(ctx, exams); err != nil {
		return nil, err
	}
	return d.report(ctx, exams, general)
}

// runAll goes on when an account fails, and returns an error only if all do.
func runAll(ctx context.Context, exams []*exam) error {
	errs := make([]error, len(exams))
	var done atomic.Int64
	var running errgroup.Group
	running.SetLimit(maxExams)
	for i, e := range exams {
		running.Go(func() error {
			if errs[i] = ctx.Err(); errs[i] == nil {
				errs[i] = e.run(ctx)
			}
			if errs[i] != nil {
				e.subject.Error = errs[i].Error()
				e.unread("the account", errs[i])
			}
			e.release()
			if e.Progress != nil {
				e.Progress(int(done.Add(1)), len(exams))
			}
			return nil
		})
	}
	_ = running.Wait()
	if len(errs) > 0 && !slices.Contains(errs, nil) {
		return errs[0]
	}
	return nil
}

// release drops what the report does not need, since a scan keeps every exam to its end.
func (e *exam) release() {
	e.needs, e.trials, e.pods, e.verdicts, e.neighbours, e.workloads = nil, nil, nil, nil, nil, nil
}
