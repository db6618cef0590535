package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const nothingGrants = "Nothing grants "

const platformAdvice = "No Role helps. Point the operator at a namespace that the platform does not manage, turn off the feature that needs this, or ask the provider"

// denials writes one finding for each cause of denied checks.
func (w writer) denials(causes cause.Causes) []report.Finding {
	if !w.results.Failed() {
		return nil
	}
	var findings []report.Finding
	rate := newRating(w.results.Needs)
	if len(causes.ByPlatform) > 0 {
		f := draft(rate.of(causes.ByPlatform))
		f.Code, f.Message = report.PlatformPolicy, "An authorizer of the platform explicitly denies "+summarise(f.Denied)
		f.Remediation.Summary = platformAdvice
		findings = append(findings, f)
	}
	if wrong := causes.WrongAccount; wrong != nil {
		findings = append(findings, w.wrongAccount(draft(rate.ofMisdelivered(wrong.Denied, false)), wrong.Holder))
	}
	for _, mistake := range causes.Mistakes {
		denied := rate.of(mistake.Denied)
		if len(mistake.Intended) > 0 {
			denied = rate.ofMisdelivered(mistake.Denied, mistake.Replaced)
		}
		f := w.blame(draft(denied), &mistake)
		f.Remediation = w.cure(denied, mistake.Intended)
		if f.Remediation.Permanent = permanentEdit(mistake); csvIsRight(mistake) {
			f.Remediation.Permanent = mistake.Denied[0].Lead.Permanent
		}
		findings = append(findings, w.withWhatTheTextShows(f, denied))
	}
	for _, denied := range w.group(rate.ofUnexplained(causes.Unexplained, causes.Releases.LeftOut), causes.Releases) {
		findings = append(findings, withRelease(w.unexplained(denied), denied, causes.Releases))
	}
	return findings
}

// blame words a finding as a mistake in the objects.
func (w writer) blame(f report.Finding, mistake *cause.Mistake) report.Finding {
	f.Code, f.Message, f.Objects, f.Variant = mistake.Code, mistake.Message, mistake.Objects(), mistake.Slip
	named, account := mistake.Named, w.subject.Account
	if named.Name != "" {
		f.Variant = named.String()
	}
	if named.Name == account.Name && named.Namespace != account.Namespace {
		f.Shared = report.SharedCause{
			Problem: fmt.Sprintf("The install is in namespace %s, but its bindings name accounts in namespace %s", account.Namespace, named.Namespace),
			Fix:     "Set the namespace of the bindings' subjects to " + account.Namespace,
		}
	}
	return f
}

// draft starts a finding with what the needs behind the denied checks say.
func draft(denied []rated) report.Finding {
	var f report.Finding
	for _, d := range mostSevereFirst(denied) {
		f.Denied, f.Severity, f.Impact = append(f.Denied, d.Lead.Check), higher(f.Severity, d.severity), distinct.Append(f.Impact, d.impact)
		for _, n := range d.Needs {
			if f.Evidence = distinct.Append(f.Evidence, n.Evidence...); n.Logged != nil {
				f.Location = cmp.Or(f.Location, n.Logged.Location)
			}
		}
		// Azure's webhook says this of every ServiceAccount.
		if why := d.Lead.Verdict.Reason; why != "" && !strings.Contains(why, "does not have opinion") {
			f.Evidence = distinct.Append(f.Evidence, "access review: "+why)
		}
	}
	return f
}

// mostSevereFirst puts what hurts most at the top, since a table shortens its lists.
func mostSevereFirst(denied []rated) []rated {
	return slices.SortedStableFunc(slices.Values(denied), func(a, b rated) int {
		return cmp.Or(b.severity.Compare(a.severity), higher(b.Lead.Severity, b.Lead.Rated).Compare(higher(a.Lead.Severity, a.Lead.Rated)))
	})
}

// group puts together the unexplained checks that one finding can describe. It keeps optional features
// and mere claims out of a fix that will be applied.
func (w writer) group(denied []rated, releases cause.Releases) [][]rated {
	type key struct {
		code                 report.Code
		message, missingRole string
		builtIn              *rbac.Role
		optional, trusted    bool
		outdated, leftOut    bool
		unverified           bool
	}
	var groups [][]rated
	positions := map[key]int{}
	for _, d := range denied {
		k := key{
			code: cmp.Or(d.Lead.Code, report.MissingRule), message: d.Lead.Message, missingRole: w.roleMissingInLog(d.Lead), builtIn: d.Lead.BuiltInRole,
			optional: d.severity == report.Info, trusted: w.trust().backs(d.Denied),
			outdated: releases.Outdated[d.Lead.Check] != nil, leftOut: releases.LeftOut[d.Lead.Check], unverified: d.Lead.Unverified,
		}
		if _, seen := positions[k]; !seen {
			positions[k], groups = len(groups), append(groups, nil)
		}
		groups[positions[k]] = append(groups[positions[k]], d)
	}
	return groups
}

// unexplained writes the finding for checks that no RBAC object explains.
func (w writer) unexplained(denied []rated) report.Finding {
	denied = mostSevereFirst(denied)
	f, lead := draft(denied), denied[0].Lead
	f.Code, f.Message = cmp.Or(lead.Code, report.MissingRule), lead.Message
	if f.Severity == report.Info {
		f.Variant = "optional"
	}
	switch {
	case lead.WebhookMissing:
		f.Message = "Rancher's APIs are served, but its namespace webhook is not installed. With it: " + f.Message
	case f.Message != "":
	case f.Code == report.Escalation:
		f.Message = "The account creates or binds a role with rights that it does not hold: " + summarise(f.Denied)
	case f.Code == report.OwnerReference:
		f.Message = "The cluster checks rights on owner references, and the account lacks " + summarise(f.Denied)
	case lead.Unverified:
		f.Message = w.subject.String() + " was denied " + summarise(f.Denied[:1])
		if len(f.Denied) > 1 {
			f.Message += fmt.Sprintf(", and needs %d more", len(f.Denied)-1)
		}
	default:
		f.Message = nothingGrants + summarise(f.Denied)
	}
	if lead.Question != "" && f.Severity == report.Info && lead.Code == "" {
		f.Message += ": " + summarise(f.Denied)
	}
	if lead.Logged != nil && !lead.SecondGuess {
		f.Message += otherReading(lead.Logged, w.subject.Env.Distros)
	}
	var intended []cause.IntendedRole
	if role := lead.BuiltInRole; role != nil {
		intended = []cause.IntendedRole{{Role: role, Namespace: role.Namespace, Fits: true}}
	}
	f.Remediation = w.cure(denied, intended)
	f.Remediation.Permanent = w.permanentAdvice(denied)
	return w.withWhatTheTextShows(w.withLogsOwnCause(f, lead), denied)
}

// withLogsOwnCause uses the missing role that an authorizer's message names, where there are no objects to look at.
func (w writer) withLogsOwnCause(f report.Finding, lead *verdict.Need) report.Finding {
	if role := w.roleMissingInLog(lead); role != "" {
		f.Code, f.Message = report.BrokenBinding, fmt.Sprintf("A binding of the account refers to the role %s, which does not exist", role)
		f.Remediation.Permanent = "Create the role " + role + ", or re-create the binding with the right roleRef"
	}
	return f
}

func (w writer) roleMissingInLog(n *verdict.Need) string {
	if !n.Unverified || n.Logged == nil || n.Logged.Kind != denial.RBAC {
		return ""
	}
	return n.Logged.By
}

// permanentAdvice says how to get the rights from the installer: in the needs' own words, by an aggregation label,
// or else by naming the installer that owns the account's bindings.
func (w writer) permanentAdvice(denied []rated) string {
	const maxHints = 3
	var hints []string
	for _, d := range denied {
		hints = distinct.Append(hints, d.Lead.Permanent)
	}
	hints = hints[:min(len(hints), maxHints)]
	if lead := denied[0].Lead; lead.Distribution == "" && !lead.CauseKnown {
		hints = distinct.Append(hints, cause.ExtendByLabel(w.index, w.subject.Account))
	}
	if len(hints) > 0 || denied[0].Lead.Question != "" || w.subject.IsPerson() {
		return strings.Join(hints, ". ")
	}
	for _, binding := range w.index.DirectBindings(w.subject.Account) {
		if binding.Owner != "" {
			return "Add the rules in the " + binding.Owner + ", or keep this fix beside it"
		}
	}
	return "Add the rules to the manifests that install the operator, or keep this fix beside them"
}

// csvIsRight reports whether a mistake lies in what OLM made of a CSV that itself lists all the denied rights.
func csvIsRight(mistake cause.Mistake) bool {
	return strings.HasPrefix(mistake.Owner, cluster.CSVOwner) && !slices.ContainsFunc(mistake.Denied, func(d cause.Denied) bool {
		return d.Lead.Origin.Kind != need.CSVOrigin || d.Lead.Origin.Vouched
	})
}

func permanentEdit(mistake cause.Mistake) string {
	if mistake.Owner == "" {
		return mistake.Edit
	}
	return mistake.Edit + ". Make the change in the " + mistake.Owner + ", which would undo an edit by hand"
}

func (w writer) looseEnds(ends []cause.LooseEnd) []report.Finding {
	var findings []report.Finding
	for _, end := range ends {
		f := w.blame(report.Finding{Severity: end.Severity}, &end.Mistake)
		f.Remediation = report.Remediation{Summary: "No denied check leads here. Delete " + end.Bindings[0].AsBinding() + " if it is stale, or mend it", Permanent: permanentEdit(end.Mistake)}
		if end.Severity != report.Info {
			f.Impact, f.Remediation.Summary = []string{"It lacks whatever that role was to grant."}, end.Edit+". The role's rules are not in sight, so there is no manifest"
		}
		findings = append(findings, f)
	}
	return findings
}

func missingObjects(missing []cause.MissingObject) []report.Finding {
	var findings []report.Finding
	for _, m := range missing {
		fix := remedy.MarkerRole(m.Labels, m.Name)
		fix.Permanent = m.Permanent
		findings = append(findings, report.Finding{
			Code: report.RequiredObject, Severity: m.Severity, Variant: m.Name, Message: m.Message(), Impact: []string{m.Breaks}, Evidence: m.Nearest, Remediation: fix,
		})
	}
	return findings
}

func (w writer) narrowable(all []need.Narrowable) []report.Finding {
	var findings []report.Finding
	for _, n := range all {
		var resources []string
		for _, check := range n.Checks {
			resources = distinct.Append(resources, check.Target())
		}
		f := report.Finding{
			Code: report.CouldBeNamespaced, Severity: report.Info, Evidence: []string{"namespaced resources: " + strings.Join(resources, ", ")},
			Message:     "The operator targets one namespace, but the " + n.Source + " has rules for namespaced resources under clusterPermissions",
			Remediation: report.Remediation{Summary: "Move them to permissions, if the operator does not use them in other namespaces"},
		}
		if w.Format != remedy.RBAC {
			f.Remediation.Manifest = w.request().Grant(n.Checks).Manifest
		}
		findings = append(findings, f)
	}
	return findings
}
