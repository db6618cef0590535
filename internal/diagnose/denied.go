package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	for _, n := range e.needs {
		if e.outcomeOf(n) != probe.Denied {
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

// explainDenials makes one finding for each cause, and returns the bindings that it blamed.
func (e *exam) explainDenials(ctx context.Context) (blamed []rbac.Ref) {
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
			blamed = append(blamed, c.Binding)
		}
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
		return !complete && (found.Code == report.Aggregation || found.Code == report.BrokenBinding && found.Binding == rbac.Ref{})
	})
}

// finding gathers what the needs say, and returns the source that is least to be trusted.
func (e *exam) finding(lacks []*lack) (f report.Finding, from *source, permanent []string) {
	for _, l := range lacks {
		f.Denied, f.Severity = append(f.Denied, l.lead.Check), highest(f.Severity, l.lead.Severity)
		if other := l.source(); from == nil || from.doubt == "" || other.impostor {
			from = other
		}
		f.Impact, permanent = appendNew(f.Impact, l.lead.breaks), appendNew(permanent, l.lead.permanent)
		for _, n := range l.needs {
			f.Evidence = appendNew(f.Evidence, n.evidence...)
		}
		// Azure's webhook says this of every ServiceAccount.
		if why := e.verdicts[l.lead.Check].Reason; why != "" && !strings.Contains(why, "does not have opinion") {
			f.Evidence = appendNew(f.Evidence, "access review: "+why)
		}
	}
	return f, from, permanent
}

func (e *exam) reportPlatform(lacks []*lack) {
	f, _, _ := e.finding(lacks)
	f.Code, f.Message = report.PlatformPolicy, "An authorizer of the platform explicitly denies "+summarise(f.Denied)
	f.Remediation.Summary = platformAdvice
	e.add(f)
}

const platformAdvice = "No Role helps. Point the operator at a namespace that the platform does not manage, turn off the feature that needs this, or ask the provider"

func (e *exam) reportCause(lacks []*lack, c cause.Cause) {
	f, from, _ := e.finding(lacks)
	f.Code, f.Message = c.Code, c.Message
	if c.Rebind != nil {
		f.Remediation = e.request(from).Bind(c.Rebind.Role, c.Rebind.Namespace, f.Denied)
	} else {
		f.Remediation = e.request(from).Grant(f.Denied)
	}
	f.Remediation.Permanent = permanentEdit(c)
	e.addGrant(f, from)
}

func permanentEdit(c cause.Cause) string {
	if c.Owner == "" {
		return c.Edit
	}
	return c.Edit + ". Make the change in the " + c.Owner + ", which would undo an edit by hand"
}

// reportLack reports checks that no RBAC object explains. index may be nil.
func (e *exam) reportLack(lacks []*lack, index *rbac.Index) {
	const maxHints = 3
	f, from, permanent := e.finding(lacks)
	lead := lacks[0].lead
	f.Code, f.Message = cmp.Or(lead.Code, report.MissingRule), lead.Message
	switch {
	case f.Message != "":
	case f.Code == report.Escalation:
		f.Message = "The account creates or binds a role with rights that it does not hold: " + summarise(f.Denied)
	case f.Code == report.OwnerReference:
		f.Message = "The cluster checks rights on owner references, and the account lacks " + summarise(f.Denied)
	default:
		f.Message = "Nothing grants " + summarise(f.Denied)
	}
	if lead.builtIn != nil {
		f.Remediation = e.request(from).Bind(lead.builtIn, lead.builtIn.Namespace, f.Denied)
	} else {
		f.Remediation = e.request(from).Grant(f.Denied)
	}
	permanent = permanent[:min(len(permanent), maxHints)]
	if index != nil && lead.Distribution == "" && !lead.diagnosed {
		permanent = appendNew(permanent, cause.ExtendByLabel(index, e.account))
	}
	f.Remediation.Permanent = cmp.Or(strings.Join(permanent, ". "), e.installerAdvice(index))
	e.addGrant(f, from)
}

// installerAdvice names the installer that owns the account's roles, if one does.
func (e *exam) installerAdvice(index *rbac.Index) string {
	if index != nil {
		for _, binding := range index.Naming(e.account) {
			if binding.Owner != "" {
				return "Add the rules in the " + binding.Owner + ", or keep this fix beside it"
			}
		}
	}
	return "Add the rules to the manifests that install the operator, or keep this fix beside them"
}

func (e *exam) addGrant(f report.Finding, from *source) {
	if from.profile != nil && from.profile.Transient {
		f.Remediation.Summary += ". The account is transient: remove the grant once its Job has succeeded, or a later account of this name inherits it"
	}
	if e.account.Name == cluster.DefaultAccount && len(e.csvs) == 0 {
		f.Remediation.Summary = "If the pod lacks serviceAccountName, set that and grant nothing. If default is meant, as in old OLM bundles: " + f.Remediation.Summary
	}
	e.add(f)
}

// summarise names the first check and counts the rest.
func summarise(checks []probe.Check) string {
	if len(checks) == 1 {
		return checks[0].String()
	}
	return fmt.Sprintf("%s and %d more", checks[0], len(checks)-1)
}
