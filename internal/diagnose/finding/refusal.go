package finding

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (w writer) refusedWrites() []report.Finding {
	var findings []report.Finding
	for i := range w.results.RefusedWrites {
		refused := &w.results.RefusedWrites[i]
		f := describeDryRun(&refused.Refusal, "its write of "+refused.Write.What)
		f.Severity, f.Impact = refused.Write.Severity, []string{refused.Write.Breaks}
		findings = append(findings, f)
	}
	return findings
}

// describeDryRun makes a finding of a dry run's refusal. For a wording that we do not know, it repeats the server's.
func describeDryRun(refusal *verdict.Refusal, what string) report.Finding {
	f := describe(&refusal.Denial, what)
	if refusal.Kind == "" {
		// The server first names the object, whose name has a random suffix.
		reason := regexp.MustCompile(`^\S+ "[^"]*" is (forbidden|invalid): `).ReplaceAllString(refusal.Words, "")
		f.Code, f.Message = report.AdmissionDenied, "The API server refuses "+what+": "+reason
		f.Remediation.Summary = "Change the pod, or the object that the server names, as its message says"
	}
	f.Evidence = []string{"dry run: " + refusal.Words}
	return f
}

// describe makes a finding of a refusal that no grant is known to cure. what is the thing refused.
func describe(refusal *denial.Denial, what string) report.Finding {
	f := report.Finding{Code: cmp.Or(need.CodeOf(refusal), report.MissingRule), Severity: report.Error, Variant: variantOf(refusal)}
	say := func(message, advice string) { f.Message, f.Remediation.Summary = message, advice }
	by := "Admission webhook " + refusal.Webhook
	if refusal.Kind == denial.Policy {
		by = cmp.Or(strings.TrimSuffix("Admission policy "+refusal.By, "Admission policy "), "An authorizer")
	}
	switch {
	case refusal.Problem != "":
		say(refusal.Problem, cmp.Or(refusal.Cure, "The refusal says that this user lacks it: "+refusal.User))
	case refusal.Topic == denial.Platform:
		say(by+" of the platform refuses "+what, platformAdvice)
	case refusal.Kind == denial.Webhook || refusal.Kind == denial.Policy:
		f.Code = report.AdmissionDenied
		say(by+" refuses "+what, "Follow its message: change the request, or have the policy's owner exempt it. Some webhooks and policies ask RBAC themselves, so if it names a right, grant that")
	case refusal.Kind == denial.Authentication && refusal.Topic == denial.NoToken:
		say("The pod has no token, so no identity reaches the API server", "Set automountServiceAccountToken: true in the pod spec, or project a token")
	case refusal.Kind == denial.Authentication:
		say("No valid identity reached the API server", "Grant nothing, least of all to anonymous users. Check that the client sends a token or certificate, that it has not expired, and that it is for this cluster. On EKS, a valid IAM identity also gets this if it has no access entry and no mapping in aws-auth")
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

// lookalike describes a refusal that reads like a lack of rights, and is none.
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
