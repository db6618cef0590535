package finding

import (
	"fmt"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// refusedPods writes a finding for each objection that admission has to a pod.
func (w writer) refusedPods() []report.Finding {
	var findings []report.Finding
	for i := range w.results.Pods {
		pod := &w.results.Pods[i]
		request := remedy.Request{To: rbac.AccountHolder(pod.Workload.Account()), Format: w.Format}
		var objections []report.Finding
		if pod.Violation != "" {
			objections = append(objections, w.podSecurityRefusal(pod))
		}
		if pod.Policy != nil {
			objections = append(objections, w.policyRefusal(pod, request))
		}
		if pod.Refusal != nil {
			f := describeDryRun(pod.Refusal, pod.Title())
			if pod.Refusal.Topic == denial.CriticalQuota {
				f.Remediation = w.onOwnersWord(request.CriticalQuota())
			}
			objections = append(objections, f)
		}
		for _, f := range objections {
			f.Severity, f.Impact, f.Objects = pod.Severity, []string{pod.Breaks}, []string{pod.Workload.Title()}
			findings = append(findings, f)
		}
	}
	return findings
}

func (w writer) podSecurityRefusal(pod *verdict.Pod) report.Finding {
	fix := remedy.HoldBack(remedy.Relabel(pod.Workload.Namespace, pod.Level), w.trust().doubtOfChange(pod.Purpose))
	fix.Permanent = "Put that label in the manifest of namespace " + pod.Workload.Namespace + ", or change the pod in " + sourceOf(&pod.Workload)
	return report.Finding{
		Code: report.PodSecurity, Message: "Pod Security refuses " + pod.Title() + "; the level that fits is " + pod.Level,
		Evidence: []string{pod.Violation}, Remediation: fix,
	}
}

func (w writer) policyRefusal(pod *verdict.Pod, request remedy.Request) report.Finding {
	refusal := pod.Policy
	f := report.Finding{Code: report.OpenShiftSCC, Evidence: refusal.Evidence, Message: fmt.Sprintf("No %s that %s may use admits %s", refusal.Kind, request.To, pod.Title())}
	if refusal.Kind == podfit.PSPKind {
		f.Code = report.PodSecurityPolicy
	}
	var grant remedy.PolicyGrant
	switch {
	case refusal.OnlyEmptySELinux:
		f.Remediation = report.Remediation{Summary: removeEmptySELinux, Permanent: "Make that change in " + sourceOf(&pod.Workload)}
		return f
	case refusal.Required == "":
		grant = request.UsePolicy(refusal.Kind, refusal.Grantable, refusal.Demands, refusal.Allocation)
	case len(refusal.Grantable) > 0:
		grant = request.UseThis(refusal.Kind, refusal.Grantable[0], "which the pod requires")
	default:
		f.Remediation.Summary = fmt.Sprintf("No grant helps: the annotation %s names %s, which does not exist or does not fit. Change the annotation or the pod", podfit.RequiredSCCAnnotation, refusal.Required)
		return f
	}
	f.Denied, f.Remediation = grant.Cures, w.holdPolicy(grant, pod.Purpose)
	f.Remediation.Permanent = "Ship this grant with the operator, or drop the refused fields from the pod"
	return f
}

const removeEmptySELinux = "Remove the empty seLinuxOptions from the pod and its containers. OpenShift takes it for a wrong label, and fills in the right one only if the field is absent"

func (w writer) holdPolicy(grant remedy.PolicyGrant, purpose need.Purpose) report.Remediation {
	return remedy.HoldBack(grant.Remediation, w.trust().doubtOfPolicy(purpose, grant.Policy, w.subject.Profiles))
}
