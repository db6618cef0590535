package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// OfOtherUser describes a logged denial whose user is unknown, a person or a part of the system. It gets no manifest.
func OfOtherUser(logged *denial.Denial, distros distro.Set, allowedByNow bool) report.Finding {
	f := describeForOther(logged, distros)
	switch {
	case logged.OfCollector:
		f.Severity, f.Message = report.Info, "The tool that collected the bundle was refused, so the bundle lacks a part"
		f.Remediation = report.Remediation{Summary: "Nothing to grant to a workload. If that part matters, collect it again as an administrator"}
	case allowedByNow:
		return resolved(f)
	case logged.Quiet > 0:
		f.Remediation.Summary = ifItComesBack + f.Remediation.Summary
	case logged.Unasked && strings.HasPrefix(logged.User, "system:") && f.Severity == report.Error:
		// The logs of a healthy cluster have such lines too, from a node that asks about a pod just deleted, or from a probe.
		f.Severity = report.Warning
	}
	return f
}

// WithoutOldNews keeps an account from being reported as missing if all that names it stopped long ago.
func WithoutOldNews(section Section, denials []denial.Denial) Section {
	if len(section.Findings) != 1 || section.Findings[0].Code != report.MissingAccount {
		return section
	}
	f := section.Findings[0]
	f.Evidence, f.Location = append(slices.Clone(f.Evidence), need.Quote(&denials[0])), denials[0].Location
	if !slices.ContainsFunc(denials, func(logged denial.Denial) bool { return logged.Quiet == 0 }) {
		f.Severity, f.Evidence = report.Info, append(f.Evidence, need.Stopped(&denials[0]))
	}
	section.Findings = []report.Finding{f}
	return section
}

func describeForOther(logged *denial.Denial, distros distro.Set) report.Finding {
	f := describeLogged(logged)
	if len(logged.Checks) == 0 {
		if logged.Kind == denial.RBAC && f.Code == report.MissingRule {
			f.Denied = []probe.Check{logged.Refused()}
		}
		return f
	}
	f.Code, f.Denied = cmp.Or(need.CodeOf(logged), report.MissingRule), logged.Checks
	f.Message = cmp.Or(logged.Problem, fmt.Sprintf("%s was denied %s", cmp.Or(logged.User, "The account"), summarise(logged.Checks))) + otherReading(logged, distros)
	f.Remediation = report.Remediation{Risk: power.Risk(logged.Checks)}
	switch {
	case logged.User == "":
		f.Remediation.Summary = "Grant " + remedy.Describe(logged.Checks) + ". The text does not name the account, or masks it: pass --account NAMESPACE/NAME to get the manifest"
	case strings.HasPrefix(logged.User, "system:"):
		f.Remediation.Summary = logged.User + " is a system identity, whose roles Kubernetes maintains. Check the component's version and credentials before you grant it anything"
	default:
		f.Remediation.Summary = "The text does not show why. On that cluster, this finds the cause and the fix; the user can run it too, with me as the subject"
		f.Remediation.Next = canCommand(rbac.UserHolder(logged.User), logged.Checks[0])
	}
	f.Remediation.Summary = strings.Join(distinct.Append(nil, f.Remediation.Summary, logged.Cure), ". ")
	f.Evidence = distinct.Append(f.Evidence, logged.Because)
	return f
}

// canCommand returns the command that asks whether a user may.
func canCommand(user rbac.Holder, check probe.Check) string {
	words := []string{"kubectl", "rbacdoctor", "can", user.String(), check.Verb, check.Target()}
	if check.Name != "" && !strings.HasPrefix(check.Name, "-") {
		words = append(words, check.Name)
	}
	if check.Namespace == "" {
		return remedy.Command(append(words, "-A")...)
	}
	return remedy.Command(append(words, "--namespace="+check.Namespace)...)
}

// OfStartupError describes an operator's own message that it found no object. The log is evidence by itself,
// so it holds unless the roles show that the object is there by now.
func OfStartupError(logged *denial.Denial, required need.RequiredObject, roles subject.Lookup[[]rbac.Role]) Section {
	nearest, found := cause.LookUp(required, roles.Value)
	f := missingObjects([]cause.MissingObject{{RequiredObject: required, Nearest: nearest}})[0]
	if logged.Quiet > 0 {
		f.Severity, f.Evidence = report.Info, append(f.Evidence, need.Stopped(logged))
	}
	if f.Evidence, f.Location = append(f.Evidence, need.Quote(logged)), logged.Location; found {
		return Section{Findings: []report.Finding{resolved(f)}}
	}
	return Section{Findings: []report.Finding{f}, Gaps: gap.Of("the ClusterRole that the operator looks up", roles.Err)}
}

// OfHints describes text that may stem from a denial but names none. account may be nil.
func OfHints(hints []denial.Hint, account *probe.Account) Section {
	command := "kubectl rbacdoctor scan -A"
	if account != nil {
		command = remedy.Command("kubectl", "rbacdoctor", "sa", account.String())
	}
	var section Section
	for _, hint := range hints {
		f := report.Finding{
			Code: report.PossibleDenial, Severity: report.Info, Message: hint.Problem, Evidence: []string{"log: " + hint.Text}, Remediation: report.Remediation{Summary: hint.Cure},
		}
		if hint.Problem == "" {
			f.Message = "The text names no denial, but this is often how one shows"
			f.Remediation = report.Remediation{Summary: "Diagnose the account of the workload that wrote it", Commands: []string{command}}
		}
		section.Findings = append(section.Findings, f)
	}
	return section
}
