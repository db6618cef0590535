package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// finding gathers what the needs say, and returns the source that is least to be trusted.
func (e *exam) finding(lacks []*lack) (f report.Finding, from *source, permanent []string) {
	// What hurts most comes first, since a table shortens these lists.
	slices.SortStableFunc(lacks, func(a, b *lack) int { return b.lead.Severity.Compare(a.lead.Severity) })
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
	f.Remediation = e.cure(lacks, from, c.Rebinds...)
	f.Remediation.Permanent = permanentEdit(c)
	e.addGrant(f, from)
}

// cure binds the existing roles and grants the checks that those leave. Markers and CSVs have no bindings.
func (e *exam) cure(lacks []*lack, from *source, rebinds ...cause.Rebind) report.Remediation {
	if e.FixFormat != remedy.RBAC {
		rebinds = nil
	}
	var fixes []report.Remediation
	var rest, granted []probe.Check
	for _, rebind := range rebinds {
		fixes = append(fixes, e.request(from).Bind(rebind.Role, rebind.Namespace))
		granted = append(granted, rbac.Checks(rebind.Role.Rules, "")...)
	}
	for _, l := range lacks {
		check := l.lead.Check
		if l.lead.csvPermission && e.FixFormat != remedy.RBAC {
			check.Namespace = e.account.Namespace // In source it has no scope but the operator's own.
		}
		if !slices.ContainsFunc(rebinds, func(rebind cause.Rebind) bool { return rebind.Cures(check) }) {
			rest = append(rest, check)
		}
	}
	if len(rest) > 0 {
		fixes = append(fixes, e.request(from).Grant(rest))
	}
	return remedy.Join(fixes, remedy.Risk(append(granted, rest...)))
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
	var builtIn []cause.Rebind
	if lead.builtIn != nil {
		builtIn = []cause.Rebind{{Role: lead.builtIn, Namespace: lead.builtIn.Namespace}}
	}
	f.Remediation = e.cure(lacks, from, builtIn...)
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
		for _, binding := range index.DirectBindings(e.account) {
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
