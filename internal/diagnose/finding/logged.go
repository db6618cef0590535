package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// withLogged adds the logged denials that the findings so far do not cover. One whose rights are all allowed now no
// longer holds. One that names no right becomes evidence on a finding of its kind if there is one. Otherwise it is
// over if a dry run of the pod has passed, and a warning if the cluster cannot be asked.
func (w writer) withLogged(findings []report.Finding, logged []*denial.Denial) []report.Finding {
	hasNeeds, stillDenied := map[*denial.Denial]bool{}, map[*denial.Denial]bool{}
	allAllowed := true
	for i := range w.results.Needs {
		n := &w.results.Needs[i]
		// The first need of a denial is its own request.
		hasNeeds[n.Logged], stillDenied[n.Logged] = true, stillDenied[n.Logged] || n.Outcome == probe.Denied || n.Outcome == probe.Unknown && !hasNeeds[n.Logged]
		allAllowed = allAllowed && (n.Logged == nil || n.Outcome == probe.Allowed)
	}
	findings = slices.Clone(findings)
	var added []report.Finding
	for _, refusal := range logged {
		if stillDenied[refusal] {
			continue
		}
		if hasNeeds[refusal] && !refusal.Partial {
			f := resolved(report.Finding{Code: cmp.Or(need.CodeOf(refusal), report.MissingRule), Evidence: []string{need.Quote(refusal)}, Location: refusal.Location})
			if !allAllowed {
				f.Remediation.Summary = "That request is allowed by now. What else the log shows to be needed may not be"
			}
			added = append(added, f)
			continue
		}
		f := w.withFix(describeLogged(refusal), refusal)
		same := slices.IndexFunc(findings, func(known report.Finding) bool {
			return known.Code == f.Code && (refusal.Webhook == "" || strings.Contains(known.Message, refusal.Webhook))
		})
		switch {
		case same >= 0:
			findings[same].Evidence, findings[same].Location = distinct.Append(findings[same].Evidence, f.Evidence...), cmp.Or(findings[same].Location, f.Location)
			continue
		case w.isOver(refusal):
			f = resolved(f)
		case refusal.Quiet > 0:
			f.Remediation.Summary = ifItComesBack + f.Remediation.Summary
		case w.results.Unverified:
		default:
			if f.Evidence = append(f.Evidence, "the cluster cannot be asked whether this still holds"); f.Severity == report.Error {
				f.Severity = report.Warning
			}
		}
		added = append(added, f)
	}
	return append(findings, added...)
}

// isOver reports whether this diagnosis has shown that a refusal of the account's own pods no longer holds.
func (w writer) isOver(logged *denial.Denial) bool {
	if logged.Topic == denial.AbsentAccount {
		return logged.By == w.subject.Account.String() && w.subject.Object.Name != ""
	}
	return slices.ContainsFunc(w.results.Pods, func(pod verdict.Pod) bool {
		ours := logged.Name == "" || strings.HasPrefix(logged.Name, pod.Workload.Name+"-")
		// A webhook's refusal does not say what it refused, so it is the pod's only if an event says so.
		return pod.Admitted && ours && (need.IsAboutPod(logged) || logged.OfPod)
	})
}

// resolved turns a finding into the note that its denial no longer holds.
func resolved(f report.Finding) report.Finding {
	return report.Finding{
		Code: f.Code, Severity: report.Info, Variant: "over", Message: "A denial in the log no longer holds", Evidence: f.Evidence, Location: f.Location,
		Remediation: report.Remediation{Summary: "Nothing to grant. Restart the pods if they have not recovered"},
	}
}

// describeLogged makes a finding of a logged refusal that names no missing right.
func describeLogged(logged *denial.Denial) report.Finding {
	what := "the request"
	if logged.Resource != "" {
		what = strings.TrimSpace(logged.Resource + " " + logged.Name)
	}
	f := describe(logged, what)
	f.Evidence, f.Location = []string{need.Quote(logged)}, logged.Location
	if logged.Quiet > 0 {
		f.Severity, f.Evidence = report.Info, append(f.Evidence, need.Stopped(logged))
	}
	switch {
	case logged.Problem != "":
	case f.Code == report.AdmissionDenied && logged.Detail != "":
		// With its own words in the fix, one refusal by a webhook is not merged with another.
		const maxWords = 30
		words := strings.Fields(logged.Detail)
		f.Remediation.Summary += ". It says: " + strings.Join(words[:min(len(words), maxWords)], " ")
	case logged.Kind == denial.PodSecurity:
		level := podfit.LevelThatFitsRefusal(logged.By, logged.Detail)
		f.Message, f.Remediation = fmt.Sprintf("Pod Security (%s) refuses %s; the level that fits is %s", logged.By, what, level), remedy.Relabel("", level)
	case logged.Kind == denial.SCC:
		f.Message = "No SCC that the pod's account may use admits " + what
		if fields := podfit.ReadRefusal(logged.Detail).Fields; len(fields) > 0 {
			f.Message += ", which asks for " + strings.Join(fields, ", ")
		}
		f.Remediation.Summary = "Grant the pod's account use of an SCC that fits. A manifest needs the refused fields, and --account NAMESPACE/NAME; on the cluster, workload KIND/NAME finds both"
	case logged.Kind == denial.PSP:
		f.Message = "No PodSecurityPolicy that the pod's account may use admits " + what
		f.Remediation.Summary = "Grant the pod's account use of a policy that allows the refused fields. On the cluster, workload KIND/NAME finds the weakest one"
	}
	return f
}

// withFix adds the fix for a logged refusal of a pod, which takes the account.
func (w writer) withFix(f report.Finding, logged *denial.Denial) report.Finding {
	fromLog := need.Purpose{Origin: need.Origin{Kind: need.LogOrigin}}
	switch refusal := podfit.ReadRefusal(logged.Detail); {
	case logged.Problem != "":
	case logged.Kind == denial.PodSecurity:
		relabel := remedy.Relabel(w.subject.Account.Namespace, podfit.LevelThatFitsRefusal(logged.By, logged.Detail))
		f.Remediation = remedy.HoldBack(relabel, w.trust().doubtOfChange(fromLog))
	case logged.Topic == denial.CriticalQuota:
		f.Remediation = remedy.HoldBack(w.request().CriticalQuota(), w.trust().doubtOfChange(fromLog))
	case logged.Kind != denial.SCC || len(refusal.Fields) == 0:
	case len(refusal.Fields) == 1 && refusal.Demands.EmptySELinux():
		f.Remediation = report.Remediation{Summary: removeEmptySELinux}
	default:
		grant := w.request().UsePolicy(podfit.SCCKind, refusal.Candidates(w.subject.Env.OpenShiftRelease()), refusal.Demands, podfit.Allocation{})
		f.Denied, f.Remediation = grant.Cures, w.holdPolicy(grant, fromLog)
		f.Remediation.Summary = "If the pod can do without " + strings.Join(refusal.Fields, ", ") + ", remove that and grant nothing. Otherwise: " +
			f.Remediation.Summary + ". This goes by the refused fields alone; workload KIND/NAME judges the whole pod"
	}
	return f
}

// otherReading completes the message of a denial whose text can also mean the lack of another right.
func otherReading(logged *denial.Denial, distros distro.Set) string {
	if len(logged.Alternatives) == 0 || distros.RancherWordsRefusalsApart() {
		return ""
	}
	return ". Up to Rancher 2.10, a request that puts the namespace into a project gets the same words for lack of " + logged.Alternatives[0].Verb
}
