package finding

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const sampleAdvice = "Upstream grants far more here, and the profile checks only a sample of it"

// cure writes the fix for denied checks. It binds the intended roles that fit, and grants the checks that those leave.
// Markers and CSVs have no bindings, so in those formats it grants all.
//
// A profile may check only a sample of a wildcard. To grant the sample would make the report clean and leave the
// operator broken. So the role that holds the wildcard is given to the account by a command, and if there is no
// such role and most of the sample is denied, there is only advice.
func (w writer) cure(denied []rated, intended []cause.IntendedRole) report.Remediation {
	if denied[0].Lead.Question != "" {
		return w.cureAsked(denied)
	}
	var fixes []report.Remediation
	var granted []probe.Check
	rest := mostSevereFirst(denied)
	for _, role := range intended {
		cured := slices.DeleteFunc(slices.Clone(rest), func(d rated) bool { return !role.Cures(d.Lead.Check) })
		if w.Format == remedy.RBAC && (role.Fits || slices.ContainsFunc(cured, isSample) || slices.ContainsFunc(cured, isIntendedWildcard)) && len(cured) > 0 {
			fixes = append(fixes, remedy.HoldBack(w.give(role), w.trust().doubtOfRole(role, cured)))
			granted = append(granted, rbac.Checks(role.Role.Rules, role.Namespace)...)
			rest = slices.DeleteFunc(rest, func(d rated) bool { return role.Cures(d.Lead.Check) })
		}
	}

	var sampleNote string
	if slices.ContainsFunc(rest, isSample) {
		if sampleNote = sampleAdvice + ", so other kinds may be denied too"; w.lacksWildcard() {
			sampleNote = sampleAdvice + ", which would not cure it: restore upstream's role and binding, or grant the kinds that it handles on this cluster"
			rest = slices.DeleteFunc(rest, isSample)
		}
	}
	if len(rest) > 0 {
		live, held, caution := w.trust().split(rest)
		fixes, granted = append(fixes, w.request().GrantInPart(w.checksToGrant(live), w.checksToGrant(held), caution)), append(granted, w.checksToGrant(rest)...)
	}
	fix := remedy.Join(fixes, power.Risk(granted))
	fix.Summary = w.withAccountAdvice(strings.Join(distinct.Append(nil, fix.Summary, sampleNote), ". "), denied)
	return fix
}

// give hands the account an existing role: by a new binding if the role fits, and else by a command.
func (w writer) give(role cause.IntendedRole) report.Remediation {
	switch {
	case role.Fits:
		return w.request().Bind(role.Role, role.Namespace)
	case role.Binding == nil:
		return w.request().BindByCommand(role.Role, role.Namespace)
	case role.Shared:
		return w.request().AddSubject(role.Binding, role.Role)
	}
	return w.request().ReplaceSubject(role.Binding, role.Subject, role.Role)
}

// isSample reports whether nothing needs the check but as an example of a wildcard.
func isSample(d rated) bool {
	return !slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return !n.Sample && n.Code == "" }) &&
		slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return n.Sample })
}

// isIntendedWildcard reports whether the check is every verb on every resource, from a role that was meant for the account.
func isIntendedWildcard(d rated) bool {
	check := d.Lead.Check
	return d.Lead.Origin.Kind == need.IntentOrigin && check.Verb == "*" && check.Group == "*" && check.Resource == "*"
}

// lacksWildcard tells a wildcard that is gone from a role that was narrowed on purpose and lacks a kind or two.
func (w writer) lacksWildcard() bool {
	for _, sample := range outcomesByProfile(w.results.Needs, func(n *verdict.Need) bool { return n.Sample }) {
		if mostDenied(sample) {
			return true
		}
	}
	return false
}

func (w writer) checksToGrant(denied []rated) []probe.Check {
	var checks []probe.Check
	for _, d := range denied {
		check := d.Lead.Check
		if d.Lead.ScopedByOLM && w.Format != remedy.RBAC {
			check.Namespace = w.subject.Account.Namespace // In source code it has no scope but the operator's own.
		}
		checks = append(checks, check)
	}
	return checks
}

// withAccountAdvice adds what to know before granting anything to this kind of account.
func (w writer) withAccountAdvice(summary string, denied []rated) string {
	if slices.ContainsFunc(denied, func(d rated) bool { return d.Lead.Origin.Profile != nil && d.Lead.Origin.Profile.Transient }) {
		summary += ". The account is transient: remove the grant once its Job has succeeded, or a later account of this name inherits it"
	}
	if w.subject.IsUnclaimedDefault() {
		summary = "If the pod lacks serviceAccountName, set that and grant nothing. If default is meant, as in old OLM bundles: " + summary
	}
	return summary
}
