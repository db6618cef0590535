package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// judge gives verdicts for one account.
type judge interface {
	Review(ctx context.Context, checks []probe.Check) []probe.Verdict
}

// judgeFor also returns the prober behind the judge, if the cluster is live.
func (d *Doctor) judgeFor(ctx context.Context, account probe.Account) (judge, *probe.Prober, error) {
	if !d.live() {
		return fileJudge{d, account}, nil, nil
	}
	prober, err := d.view.Client.Probe(ctx, account)
	switch {
	case errors.Is(err, probe.ErrCannotProbe):
		return nil, nil, &ProbeError{Account: account, Err: err}
	case err != nil:
		return nil, nil, err
	case d.scanning:
		return settler{prober}, prober, nil
	}
	return prober, prober, nil
}

// settler asks in fewer requests.
type settler struct{ prober *probe.Prober }

func (s settler) Review(ctx context.Context, checks []probe.Check) []probe.Verdict {
	return s.prober.Settle(ctx, checks)
}

// believer takes a log's word for it, when there is no cluster to ask.
type believer struct{}

func (believer) Review(_ context.Context, checks []probe.Check) []probe.Verdict {
	return slices.Repeat([]probe.Verdict{{Outcome: probe.Denied}}, len(checks))
}

// fileJudge follows RBAC over the objects in files.
type fileJudge struct {
	*Doctor
	account probe.Account
}

func (j fileJudge) Review(ctx context.Context, checks []probe.Check) []probe.Verdict {
	index, unread := j.roles()
	bindings := index.EffectiveBindings(j.account.Identity())
	verdicts := make([]probe.Verdict, len(checks))
	for i, check := range checks {
		if index.Grants(bindings, check) {
			verdicts[i].Outcome = probe.Allowed
			continue
		}
		// What the files lack might have granted it.
		gap := unread
		for _, binding := range bindings {
			if binding.Covers(check) && index.Role(binding.Role()) == nil {
				if _, err := j.view.Role(ctx, binding.Role()); !errors.Is(err, cluster.ErrNotFound) {
					gap = cmp.Or(gap, err)
				}
			}
		}
		if verdicts[i].Outcome = probe.Denied; gap != nil {
			verdicts[i] = probe.Verdict{Reason: gap.Error()}
		}
	}
	return verdicts
}

// ask gets a verdict for each need that has none yet.
func (e *exam) ask(ctx context.Context, needs []*need) {
	checks := make([]probe.Check, len(needs))
	for i, n := range needs {
		checks[i] = n.Check
	}
	e.askChecks(ctx, checks)
}

func (e *exam) askChecks(ctx context.Context, checks []probe.Check) {
	var open []probe.Check
	for _, check := range checks {
		if _, asked := e.verdicts[check]; !asked {
			e.verdicts[check] = probe.Verdict{}
			open = append(open, check)
		}
	}
	for i, verdict := range e.judge.Review(ctx, open) {
		e.verdicts[open[i]] = verdict
	}
}

// askWaivers asks for what would excuse the needs that are denied.
func (e *exam) askWaivers(ctx context.Context) {
	var checks []probe.Check
	for _, n := range e.needs {
		if e.verdicts[n.Check].Outcome != probe.Allowed {
			checks = append(checks, n.Unless...)
		}
	}
	e.askChecks(ctx, checks)
}

func (e *exam) outcomeOf(n *need) probe.Outcome {
	own := e.verdicts[n.Check].Outcome
	if own == probe.Allowed || len(n.Unless) == 0 {
		return own
	}
	waiver := probe.Allowed
	for _, check := range n.Unless {
		switch e.verdicts[check].Outcome {
		case probe.Denied:
			return own
		case probe.Unknown:
			waiver = probe.Unknown
		case probe.Allowed:
		}
	}
	return waiver
}
