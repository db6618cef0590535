package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// lack is a denied check, with the needs behind it.
type lack struct {
	// lead is the need that speaks for it: the most severe, and of those the most direct.
	lead  *need
	needs []*need
}

// source returns a source that is beyond doubt, if one of the needs has one.
func (l *lack) source() *source {
	for _, n := range l.needs {
		if n.source.doubt == "" {
			return n.source
		}
	}
	return l.lead.source
}

func (n *need) directness() int {
	switch {
	case n.diagnosed:
		return 2
	case n.Code == "":
		return 1
	}
	return 0
}

func (e *exam) lacks() (checks []probe.Check, byCheck map[probe.Check]*lack) {
	byCheck = map[probe.Check]*lack{}
	var direct []probe.Check
	for _, n := range e.needs {
		if n.Code == "" && n.Severity != report.Info && (n.Check.Verb == "bind" || n.Check.Verb == "escalate") {
			direct = append(direct, n.Check)
		}
	}
	for _, n := range e.needs {
		if e.outcomeOf(n) != probe.Denied || e.waivedByOwnFix(n, direct) {
			continue
		}
		l := byCheck[n.Check]
		if l == nil {
			l = &lack{lead: n}
			checks, byCheck[n.Check] = append(checks, n.Check), l
		}
		if l.needs = append(l.needs, n); cmp.Or(n.Severity.Compare(l.lead.Severity), n.directness()-l.lead.directness()) > 0 {
			l.lead = n
		}
	}
	return checks, byCheck
}

// waivedByOwnFix reports whether the operator needs bind or escalate in its own right. It then never
// holds the role's rules, and the finding for that verb is the one cause.
func (e *exam) waivedByOwnFix(n *need, direct []probe.Check) bool {
	return len(n.Unless) > 0 && !slices.ContainsFunc(n.Unless, func(waiver probe.Check) bool {
		return !slices.ContainsFunc(direct, func(check probe.Check) bool { return widens(check, waiver) })
	})
}

// explainDenials makes one finding for each cause, and returns the causes that it found among the RBAC objects.
func (e *exam) explainDenials(ctx context.Context) (blamed []cause.Cause) {
	checks, lacks := e.lacks()
	take := func(taken []probe.Check) []*lack {
		group := make([]*lack, len(taken))
		for i, check := range taken {
			group[i] = lacks[check]
			delete(lacks, check)
		}
		checks = slices.DeleteFunc(checks, func(check probe.Check) bool { return lacks[check] == nil })
		return group
	}
	where := func(keep func(probe.Check) bool) []probe.Check {
		return slices.DeleteFunc(slices.Clone(checks), func(check probe.Check) bool { return !keep(check) })
	}

	if forbidden := where(e.forbiddenByPlatform); len(forbidden) > 0 {
		e.reportPlatform(take(forbidden))
	}
	var index *rbac.Index
	if open := where(func(check probe.Check) bool { return !lacks[check].lead.diagnosed }); len(open) > 0 && e.view != nil {
		var err error
		index, err = e.roles()
		e.unread("why the checks are denied (the RBAC objects)", err)
		causes := e.findCauses(ctx, index, err == nil, open, lacks)
		if holder, found := e.holder(ctx, index, open, causes); found {
			e.reportWrongAccount(take(slices.Clone(checks)), holder)
			return nil
		}
		for _, c := range causes {
			e.reportCause(take(c.Checks), c)
		}
		blamed = causes
	}
	for len(checks) > 0 {
		first := lacks[checks[0]]
		e.reportLack(take(where(func(check probe.Check) bool { return sameFinding(first, lacks[check]) })), index)
	}
	return blamed
}

// sameFinding keeps optional features and mere claims out of a fix that will be applied.
func sameFinding(a, b *lack) bool {
	return cmp.Or(a.lead.Code, report.MissingRule) == cmp.Or(b.lead.Code, report.MissingRule) && a.lead.Message == b.lead.Message &&
		a.lead.builtIn == b.lead.builtIn && (a.lead.Severity == report.Info) == (b.lead.Severity == report.Info) &&
		(a.source().doubt == "") == (b.source().doubt == "")
}

func (e *exam) forbiddenByPlatform(check probe.Check) bool {
	verdict := e.verdicts[check]
	return verdict.Explicit || strings.Contains(verdict.Reason, "GKE Warden authz") || strings.Contains(verdict.Reason, "GKEAutopilot authz")
}

func (e *exam) findCauses(ctx context.Context, index *rbac.Index, complete bool, denied []probe.Check, lacks map[probe.Check]*lack) []cause.Cause {
	c := cause.Case{
		Account: e.account, Denied: denied, Index: index, Serves: e.env.apis.Lists,
		Needed: map[probe.Check]bool{}, Indirect: map[probe.Check]report.Code{},
		Absent: func(account probe.Account) bool { return e.isAbsent(ctx, account) },
		RoleAbsent: func(ref rbac.Ref) bool {
			_, err := e.view.Role(ctx, ref)
			return errors.Is(err, cluster.ErrNotFound)
		},
	}
	for _, n := range e.needs {
		c.Needed[n.Check] = true
	}
	for _, check := range denied {
		c.Indirect[check] = lacks[check].lead.Code
	}
	// That nothing binds or selects a role can be said only with every object in sight.
	return slices.DeleteFunc(cause.Find(c), func(found cause.Cause) bool {
		return !complete && (found.Code == report.Aggregation || found.Code == report.BrokenBinding && len(found.Bindings) == 0)
	})
}
