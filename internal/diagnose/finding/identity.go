package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// MissingAccount returns the section for an account that does not exist.
func MissingAccount(s *subject.Subject, method probe.Method, options Options) Section {
	f := missingAccount(s)
	if len(f.Remediation.Commands) > 0 {
		f.Remediation = options.onOwnersWord(f.Remediation)
	}
	return Section{Subject: Describe(s, method), Findings: options.located([]report.Finding{f}, s), Gaps: s.Gaps}
}

func missingAccount(s *subject.Subject) report.Finding {
	f := report.Finding{Code: report.MissingAccount, Severity: report.Error, Message: "ServiceAccount " + s.Account.String() + " does not exist"}
	if slices.ContainsFunc(s.Profiles, func(p subject.Profile) bool { return p.Transient }) {
		f.Severity = report.Info
		f.Message += ", which is normal: its installer deletes it when its Job succeeds"
		f.Remediation.Summary = "Nothing to do. If an install or upgrade hangs, run this again while the Job exists"
		return f
	}
	f.Remediation.Summary = "Check the name and the namespace, or install the operator"
	var names []string
	for _, similar := range s.SimilarAccounts {
		names = append(names, similar.String())
	}
	if len(names) > 0 {
		f.Message += "; did you mean " + strings.Join(names, " or ") + "?"
		f.Evidence = []string{"closest names: " + strings.Join(names, ", ")}
	}
	if len(s.Workloads) == 0 {
		return f
	}
	for i := range s.Workloads {
		f.Evidence = append(f.Evidence, s.Workloads[i].Title()+" names it, so its pods cannot be created")
	}
	f.Remediation.Summary = "Create the account, or correct serviceAccountName; then run this again to check its rights"
	f.Remediation.Manifest = remedy.CreateAccount(s.Account)
	if len(names) > 0 {
		if nearest := s.SimilarAccounts[0]; nearest.Namespace == s.Account.Namespace && spelling.Typo(nearest.Name, s.Account.Name) {
			f.Remediation = switchAccount(s.Workloads, nearest)
		}
	}
	return f
}

// wrongAccount moves only the workloads that the rights are evidently for: others may share the account.
func (w writer) wrongAccount(f report.Finding, holder probe.Account) report.Finding {
	all := w.subject.Workloads
	intended := slices.DeleteFunc(slices.Clone(all), func(workload cluster.Workload) bool {
		return len(all) > 1 && !w.subject.RunsOperator(&workload, holder)
	})
	if len(intended) > 0 {
		return w.runsAsOther(f, intended, holder)
	}
	f = w.runsAsOther(f, all, holder)
	f.Message = fmt.Sprintf("The pods run as %s, but the rights were given to %s", w.subject.Account, holder)
	f.Remediation.Summary += " of the workload that needs them"
	f.Remediation.Commands, f.Remediation.Permanent = nil, ""
	return f
}

func (w writer) misassigned() []report.Finding {
	var findings []report.Finding
	for _, other := range w.results.Misassigned {
		f := report.Finding{Severity: other.Severity, Denied: other.Denied, Evidence: []string{"the denied checks are a sample, asked as " + other.Workload.Account().String()}}
		findings = append(findings, w.runsAsOther(f, []cluster.Workload{other.Workload}, w.subject.Account))
	}
	return findings
}

func (w writer) runsAsOther(f report.Finding, workloads []cluster.Workload, holder probe.Account) report.Finding {
	f.Code, f.Remediation = report.WrongIdentity, w.onOwnersWord(switchAccount(workloads, holder))
	f.Message = fmt.Sprintf("%s runs as %s, but the rights were given to %s", workloads[0].Title(), workloads[0].Account(), holder)
	for i := range workloads {
		f.Objects = append(f.Objects, workloads[i].Title())
	}
	return f
}

func switchAccount(workloads []cluster.Workload, account probe.Account) report.Remediation {
	fix := report.Remediation{
		Summary:   "Set serviceAccountName: " + account.Name + " in the pod spec",
		Risk:      "The pods restart, with all the rights of " + account.String(),
		Permanent: "Set serviceAccountName in " + sourceOf(&workloads[0]),
	}
	for i := range workloads {
		fix.Commands = append(fix.Commands, remedy.SetAccount(workloads[i].Kind, workloads[i].Ref, account.Name)...)
	}
	return fix
}

// sourceOf names where a change to the workload belongs.
func sourceOf(w *cluster.Workload) string {
	if w.Owner != "" {
		return "the " + w.Owner
	}
	return "the manifest of " + w.Title()
}

// podsWithoutToken finds pods that cannot use the account's rights, however complete those are. That is advice,
// unless the pod is known to be an operator: then it is as severe as the loss of all its rights.
func (w writer) podsWithoutToken() []report.Finding {
	if len(w.subject.Around.Own)+len(w.results.Needs) == 0 {
		return nil // It has no rights to use.
	}
	var findings []report.Finding
	for i := range w.subject.Workloads {
		workload := &w.subject.Workloads[i]
		if workload.Finished || workload.HasToken(w.subject.Object) {
			continue
		}
		f := report.Finding{
			Code: report.WrongIdentity, Severity: report.Info, Objects: []string{workload.Title()}, Variant: "token",
			Message: workload.Title() + " neither mounts nor projects a token, so its pods cannot act as the account",
			Remediation: w.onOwnersWord(report.Remediation{
				Risk:      "The pods restart, with all the rights of " + w.subject.Account.String(),
				Summary:   "If the pods call the API server, set automountServiceAccountToken: true in the pod spec",
				Commands:  remedy.MountToken(workload.Kind, workload.Ref),
				Permanent: "Set automountServiceAccountToken in " + sourceOf(workload),
			}),
		}
		for j := range w.results.Needs {
			if n := &w.results.Needs[j]; n.Origin.Profile != nil && n.Origin.Profile.Runs(&workload.Template) ||
				n.Origin.Kind == need.CSVOrigin && strings.HasPrefix(workload.Owner, cluster.CSVOwner) {
				f.Severity = higher(f.Severity, higher(n.Severity, n.Rated))
			}
		}
		findings = append(findings, f)
	}
	return findings
}
