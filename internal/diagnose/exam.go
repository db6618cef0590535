package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// exam is the diagnosis of one account.
type exam struct {
	*Doctor
	outcome
	account probe.Account
	subject report.Subject
	// only limits the workloads to one.
	only *cluster.Workload
	// meant is the account that the manifests of --needs give that workload, if it runs as another.
	meant probe.Account
	// logged holds denials from logs. With logOnly they are the only needs.
	logged  []denial.Denial
	logOnly bool

	env   *environment
	judge judge
	// prober is nil unless the cluster is live.
	prober *probe.Prober
	// object is the ServiceAccount, and absent means that it is known not to exist.
	object cluster.Account
	absent bool
	// neighbours holds the workloads of the namespace, and workloads those that run as the account.
	neighbours, workloads []cluster.Workload
	csvs                  []cluster.CSV
	recognitions          []catalog.Recognition

	needs    []*need
	trials   []*trial
	pods     []*pod
	required []requirement
	verdicts map[probe.Check]probe.Verdict
	// unknown counts the checks that got no answer.
	unknown int
}

// ProbeError means that the caller lacks the right to ask about an account.
type ProbeError struct {
	Account probe.Account
	Err     error
}

func (e *ProbeError) Error() string { return fmt.Sprintf("cannot check %s: %v", e.Account, e.Err) }

func (d *Doctor) newExam(account probe.Account) *exam {
	return &exam{
		Doctor: d, account: account, verdicts: map[probe.Check]probe.Verdict{},
		subject: report.Subject{Namespace: account.Namespace, Name: account.Name, Profiles: []report.Profile{}},
	}
}

func (e *exam) run(ctx context.Context) error {
	if err := e.gather(ctx); err != nil {
		return err
	}
	if err := e.recognise(); err != nil {
		return err
	}
	if e.absent {
		e.missingAccount(ctx)
		return nil
	}
	if err := e.collectNeeds(ctx); err != nil {
		return err
	}

	var general []cause.Cause
	var generalErr error
	jobs := []func(){func() { general, generalErr = e.suspectBindings(ctx) }}
	for _, t := range e.trials {
		jobs = append(jobs, func() { e.try(ctx, t) })
	}
	for _, p := range e.pods {
		jobs = append(jobs, func() { e.admit(ctx, p) })
	}
	together(append(jobs, func() { e.ask(ctx, e.needs) })...)
	e.weighTrials(ctx)
	e.weighOwnership(ctx)
	e.askWaivers(ctx)

	e.weighTrust(ctx)
	blamed := e.explainDenials(ctx)
	for _, p := range e.pods {
		e.reportPod(p)
	}
	e.checkRequired(ctx)
	e.reportLogged()
	if !e.logOnly {
		e.checkIdentity(ctx)
		e.reportSuspects(general, generalErr, blamed)
	}
	e.count()
	return nil
}

// gather sends the reads that depend on nothing else, all at once.
func (e *exam) gather(ctx context.Context) error {
	if e.view == nil {
		e.env, _ = e.environment()
		e.judge, e.subject.Method = believer{}, probe.Offline
		return nil
	}
	go func() { _, _ = e.bindings() }()
	var envErr, judgeErr, accountErr, namespaceErr, workloadsErr, csvErr error
	together(
		func() {
			if e.env, envErr = e.environment(); envErr == nil && (!e.live() || e.env.apis.Serves(cluster.CSVAPI)) {
				e.csvs, csvErr = e.view.CSVs.List(ctx, e.account.Namespace)
			}
		},
		func() { e.judge, e.prober, judgeErr = e.judgeFor(ctx, e.account) },
		func() { e.object, accountErr = e.view.Accounts.Get(ctx, refOf(e.account)) },
		func() { _, namespaceErr = e.view.Namespaces.Get(ctx, rbac.Ref{Name: e.account.Namespace}) },
		func() { e.neighbours, workloadsErr = e.view.Workloads(ctx, e.account.Namespace) },
	)
	if err := cmp.Or(judgeErr, envErr, e.vital(workloadsErr), e.vital(csvErr)); err != nil {
		return err
	}
	if stored := e.view.Stored; stored != nil && stored.Namespace != "" && stored.Namespace != e.account.Namespace {
		return fmt.Errorf("the snapshot is limited to namespace %s: take one with -n %s, or without -n", stored.Namespace, e.account.Namespace)
	}
	e.subject.Method = probe.Offline
	if e.prober != nil {
		e.subject.Method = e.prober.Method()
		if why := e.prober.Fallback(); why != nil {
			e.skip("dry runs, and impersonation (SubjectAccessReviews were used)", reason(why))
			e.incomplete = e.incomplete || apierrors.IsForbidden(why) && !e.SkipDryRun
		}
	}

	e.absent = errors.Is(accountErr, cluster.ErrNotFound)
	if e.account.Name == cluster.DefaultAccount {
		e.absent = e.absent && errors.Is(namespaceErr, cluster.ErrNotFound) // Every namespace gets one.
	} else if !e.absent {
		e.unread("whether the account exists", accountErr)
	}
	if !e.logOnly {
		e.unread("the account's workloads, so its version, settings and pods", workloadsErr)
		e.unread("the account's ClusterServiceVersion", csvErr)
	}
	e.csvs = slices.DeleteFunc(slices.Clone(e.csvs), func(csv cluster.CSV) bool { return !csv.Names(e.account.Name) })
	e.workloads = slices.DeleteFunc(slices.Clone(e.neighbours), func(w cluster.Workload) bool { return w.Account() != e.account })
	if e.only != nil {
		e.workloads = []cluster.Workload{*e.only}
	}
	// A finished Job may be from before an upgrade, so the others tell the version.
	slices.SortStableFunc(e.workloads, func(a, b cluster.Workload) int { return cmp.Compare(fmt.Sprint(a.Finished), fmt.Sprint(b.Finished)) })
	return nil
}

func refOf(account probe.Account) rbac.Ref {
	return rbac.Ref{Namespace: account.Namespace, Name: account.Name}
}

func (e *exam) isAbsent(ctx context.Context, account probe.Account) bool {
	_, err := e.view.Accounts.Get(ctx, refOf(account))
	return errors.Is(err, cluster.ErrNotFound) && account.Name != cluster.DefaultAccount
}

// count fills in the subject's figures, and says which checks got no answer.
func (e *exam) count() {
	outcomes := map[probe.Check]probe.Outcome{}
	for _, n := range e.needs {
		if known, seen := outcomes[n.Check]; !seen || known == probe.Allowed {
			outcomes[n.Check] = e.outcomeOf(n)
		}
	}
	unanswered := map[string]int{}
	for _, check := range slices.SortedFunc(maps.Keys(outcomes), probe.Check.Compare) {
		switch outcomes[check] {
		case probe.Allowed:
			e.subject.Passed = append(e.subject.Passed, check)
		case probe.Unknown:
			e.unknown++
			unanswered[cmp.Or(strings.TrimPrefix(e.verdicts[check].Reason, "gave up on the server: "), "no answer")]++
		case probe.Denied:
		}
	}
	e.subject.Checks += len(outcomes)
	const maxReasons = 5
	reasons := slices.Sorted(maps.Keys(unanswered))
	for _, why := range reasons[:min(len(reasons), maxReasons)] {
		e.skip(fmt.Sprintf("%d of the access checks", unanswered[why]), why)
	}
	e.incomplete = e.incomplete || e.unknown > 0
}
