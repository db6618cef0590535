package diagnose

import (
	"cmp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// codeOf returns the code that a refusal's wording gives, and "" for a plain RBAC denial.
func codeOf(refusal *denial.Denial) report.Code {
	switch refusal.Topic {
	case denial.UpdatePSA:
		return report.RancherUpdatePSA
	case denial.ManageNamespaces:
		return report.RancherManageNamespaces
	case denial.Platform:
		return report.PlatformPolicy
	default:
	}
	if refusal.Kind == denial.Webhook && len(refusal.Checks) > 0 {
		return ""
	}
	return map[string]report.Code{
		denial.Escalation: report.Escalation, denial.OwnerReference: report.OwnerReference,
		denial.SCC: report.OpenShiftSCC, denial.PodSecurity: report.PodSecurity, denial.PSP: report.PodSecurityPolicy,
		denial.Webhook: report.AdmissionDenied, denial.Policy: report.AdmissionDenied,
		denial.Authentication: report.Authentication, denial.NotPermission: report.NotPermission, denial.StartupError: report.RequiredObject,
	}[refusal.Kind]
}

// describe makes a finding of a refusal that no grant is known to cure. what is the thing refused.
func (d *Doctor) describe(refusal *denial.Denial, what string) report.Finding {
	f := report.Finding{Code: cmp.Or(codeOf(refusal), report.MissingRule), Severity: report.Error}
	say := func(message, advice string) { f.Message, f.Remediation.Summary = message, advice }
	by := "Admission webhook " + refusal.Webhook
	if refusal.Kind == denial.Policy {
		by = cmp.Or(strings.TrimSuffix("Admission policy "+refusal.By, "Admission policy "), "An authorizer")
	}
	switch {
	case refusal.Topic == denial.Platform:
		say(by+" of the platform refuses "+what, platformAdvice)
	case refusal.Kind == denial.Webhook || refusal.Kind == denial.Policy:
		f.Code = report.AdmissionDenied
		say(by+" refuses "+what, by+" decides this, not RBAC: change the request as its message says, or have the policy's owner exempt it")
	case refusal.Kind == denial.Authentication && refusal.Topic == denial.NoToken:
		say("The pod has no token, so no identity reaches the API server", "Set automountServiceAccountToken: true in the pod spec, or project a token")
	case refusal.Kind == denial.Authentication:
		say("No valid identity reached the API server", "Grant nothing, least of all to anonymous users. Check that the client sends a token or certificate, that it has not expired, and that it is for this cluster")
	case refusal.Kind == denial.NotPermission:
		say(lookalike(refusal, what))
		if refusal.Topic == denial.MereWarning || refusal.Topic == denial.NoDryRun {
			f.Severity = report.Info
		}
	case refusal.Kind == denial.OwnerReference && refusal.Topic == denial.AbsentObject:
		say("The owner of "+what+" is of a kind that the API server does not serve", "Install the owner's CRD, or correct the owner reference's apiVersion and kind")
	case refusal.Kind == denial.OwnerReference:
		say("The cluster checks rights on owner references, and refuses "+what,
			"Grant update on OWNERS/finalizers, where OWNERS is the resource that the controller reconciles, not the one in the message. Pass the whole log line: its controllerKind names it")
	default:
		say("The API server refuses "+what, "Pass the whole message: this part does not list the missing rights")
	}
	return f
}

func lookalike(refusal *denial.Denial, what string) (message, advice string) {
	switch refusal.Topic {
	case denial.Quota:
		return "Not RBAC: a ResourceQuota refuses " + what, "Raise the quota, free some of it, or give the pod the requests and limits that it demands"
	case denial.CriticalQuota:
		return "Not RBAC: the namespace has no quota for the critical priority class of " + what,
			"Add a ResourceQuota whose scopeSelector names the priority class, or drop the pod's priorityClassName"
	case denial.Terminating:
		return "Not RBAC: namespace " + refusal.Namespace + " is being deleted", "Wait until the namespace is gone and create it again; if it hangs, its status.conditions say what is left in it"
	case denial.AbsentAccount:
		return "Not RBAC: the pod's ServiceAccount " + refusal.By + " does not exist", "Create the account " + refusal.By + ", or correct the pod's serviceAccountName"
	case denial.AbsentObject:
		return "Not RBAC: the ConfigMap kube-system/extension-apiserver-authentication does not exist",
			"The hint about a RoleBinding misleads. The API server writes that ConfigMap when it starts with --client-ca-file or --requestheader-client-ca-file"
	case denial.CloudIAM:
		return "Not Kubernetes RBAC: the cloud provider's IAM refuses the call", "Grant the action that the message names to the cloud identity that it names"
	case denial.MereWarning:
		return "Only a warning: Pod Security let the object in", "Nothing fails now. Change the fields that it names before that level is enforced"
	case denial.NoDryRun:
		return "Not RBAC: admission webhook " + refusal.Webhook + " does not support dry runs", "Nothing fails outside a dry run"
	default:
		return "Not RBAC: admission webhook " + refusal.Webhook + " is down, so the API server refuses " + what,
			"Bring the pods and the Service of " + refusal.Webhook + " back, or remove its configuration if its owner is gone"
	}
}
