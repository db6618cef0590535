package finding

import (
	"fmt"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// refusedPods writes a finding for each objection that admission has to a pod.
func (w writer) refusedPods() []report.Finding {
	var findings []report.Finding
	for i := range w.results.Pods {
		pod := &w.results.Pods[i]
		request := w.request(w.ofPod(pod))
		request.Account = pod.Workload.Account()
		var objections []report.Finding
		if pod.Violation != "" {
			objections = append(objections, podSecurityRefusal(pod))
		}
		if pod.Policy != nil {
			objections = append(objections, policyRefusal(pod, request))
		}
		if pod.Refusal != nil {
			f := describeDryRun(pod.Refusal, pod.Title())
			if pod.Refusal.Topic == denial.CriticalQuota {
				f.Remediation = request.CriticalQuota()
			}
			objections = append(objections, f)
		}
		for _, f := range objections {
			f.Severity, f.Impact = pod.Severity, []string{pod.Breaks}
			findings = append(findings, f)
		}
	}
	return findings
}

func podSecurityRefusal(pod *verdict.Pod) report.Finding {
	fix := remedy.Relabel(pod.Workload.Namespace, pod.Level)
	fix.Permanent = "Put that label in the manifest of namespace " + pod.Workload.Namespace + ", or change the pod in " + sourceOf(&pod.Workload)
	return report.Finding{
		Code: report.PodSecurity, Message: "Pod Security refuses " + pod.Title() + "; the level that fits is " + pod.Level,
		Evidence: []string{pod.Violation}, Remediation: fix,
	}
}

func policyRefusal(pod *verdict.Pod, request remedy.Request) report.Finding {
	refusal := pod.Policy
	f := report.Finding{Code: report.OpenShiftSCC, Evidence: refusal.Evidence, Message: fmt.Sprintf("No %s that %s may use admits %s", refusal.Kind, request.Account, pod.Title())}
	if refusal.Kind == podfit.PSPKind {
		f.Code = report.PodSecurityPolicy
	}
	switch {
	case refusal.Required == "":
		f.Remediation, f.Denied = request.UsePolicy(refusal.Kind, refusal.Grantable, podfit.DemandsOf(&pod.Workload.Template.Spec), podfit.AllocationOf(pod.Namespace.Value.Annotations))
	case len(refusal.Grantable) > 0:
		f.Remediation, f.Denied = request.UseThis(refusal.Kind, &refusal.Grantable[0])
		f.Remediation.Summary += ", which the pod requires"
	default:
		f.Remediation.Summary = fmt.Sprintf("No grant helps: the annotation %s names %s, which does not exist or does not fit. Change the annotation or the pod", podfit.RequiredSCCAnnotation, refusal.Required)
	}
	f.Remediation.Permanent = "Ship this grant with the operator, or drop the refused fields from the pod"
	return f
}
