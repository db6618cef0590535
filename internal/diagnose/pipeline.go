// Package diagnose runs the pipeline for each command. Its stages are the packages below it, and
// pipeline.go is the place to start reading.
package diagnose

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// inquiry is one run of the pipeline. Commands differ in whom they ask about, and in their sources of needs.
type inquiry struct {
	subject.Request
	sources []need.Source
	// logs asks for the logs of the account's workloads to be read first, as one more source.
	logs bool
}

// account returns the account of an inquiry that is about one.
func (q inquiry) account() probe.Account {
	account, _ := q.Account()
	return account
}

// diagnose is the pipeline. Each stage takes values and returns one, and none changes what an earlier one made.
func (d *Doctor) diagnose(ctx context.Context, judges verdict.Judges, q inquiry) (finding.Section, error) {
	s, err := d.reader.Read(ctx, q.Request)
	if err != nil {
		return finding.Section{}, err
	}
	judge, err := judges.For(ctx, s)
	if err != nil {
		return finding.Section{}, err
	}
	if s.Missing {
		return finding.MissingAccount(s, judge.Method, d.writing), nil
	}
	plan, err := need.Collect(s, q.sources...)
	if err != nil {
		return finding.Section{}, err
	}
	results := verdict.Decide(ctx, judge, s, plan)
	objects := d.reader.BindingsAlone()
	if results.Failed() || len(plan.Questions) > 0 {
		objects = d.reader.Objects(ctx, s, results.Denied())
	}
	causes := cause.Explain(s, plan, results, objects)
	return finding.Write(s, plan, results, causes, d.writing), nil
}

// diagnoseAll runs several inquiries at once. It goes on when one fails, and returns an error only if all do.
// progress is told how many are done, and may be nil.
func (d *Doctor) diagnoseAll(ctx context.Context, judges verdict.Judges, inquiries []inquiry, progress func(done, total int)) ([]finding.Section, error) {
	const maxAtOnce = 24 // The client bounds their requests.
	sections, errs := make([]finding.Section, len(inquiries)), make([]error, len(inquiries))
	var done atomic.Int64
	var running errgroup.Group
	running.SetLimit(maxAtOnce)
	for i, q := range inquiries {
		running.Go(func() error {
			if sections[i], errs[i] = d.diagnose(ctx, judges, q); errs[i] != nil {
				sections[i] = finding.Undiagnosed(q.Holder, errs[i])
			}
			if progress != nil {
				progress(int(done.Add(1)), len(inquiries))
			}
			return ctx.Err()
		})
	}
	if err := running.Wait(); err != nil {
		return nil, err
	}
	if len(errs) > 0 && !slices.Contains(errs, nil) {
		return nil, errs[0]
	}
	return sections, nil
}
