package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// policyLack means that no SCC or PodSecurityPolicy that the pod may use admits it.
type policyLack struct {
	kind remedy.PolicyKind
	// unusable holds the policies that the pod's account would have to be granted.
	unusable []podfit.Policy
	// required is the one SCC that the pod insists on, if it does.
	required string
	evidence []string
}

// findPolicyLack returns nil if a usable policy fits the pod, or if that cannot be told.
func (e *exam) findPolicyLack(ctx context.Context, p *pod) *policyLack {
	template := &p.workload.Template
	lack := &policyLack{kind: remedy.SCC, required: template.Annotations[podfit.RequiredSCCAnnotation]}
	table, refused := e.view.SCCs, p.refusal.Kind == denial.SCC || p.refusal.Kind == denial.PSP
	switch {
	case p.refusal.Kind == denial.PSP:
		// Nothing but a refusal shows that the plugin is on.
		lack, table = &policyLack{kind: remedy.PSP}, e.view.PSPs
	case refused:
	case p.bySCC || template.Spec.OS != nil && template.Spec.OS.Name == corev1.Windows || !e.env.distros.AdmitsBySCC(p.workload.Namespace, p.namespace.Labels):
		return nil
	case lack.required == "" && e.live() && p.workload.Kind != "Pod" && e.env.apis.Lists(distro.SCCGroup, "podsecuritypolicysubjectreviews"):
		review := *template
		review.Spec.ServiceAccountName = p.workload.Account().Name
		scc, err := e.view.Client.AdmittingSCC(ctx, p.workload.Namespace, review)
		if refused = err == nil; scc != "" {
			return nil
		}
	}

	stored, readErr := table.List(ctx, "")
	var policies []podfit.Policy
	for _, policy := range stored {
		policies = append(policies, policy.Policy)
	}
	assumed := len(policies) == 0 && lack.kind == remedy.SCC
	if assumed {
		policies = podfit.DefaultSCCs()
	}
	if lack.required != "" {
		policies = slices.DeleteFunc(policies, func(policy podfit.Policy) bool { return policy.Name != lack.required })
	}
	demands, allocated := podfit.DemandsOf(&template.Spec), podfit.AllocationOf(p.namespace.Annotations)
	for i := range policies {
		if misfits := policies[i].Misfits(demands, allocated); len(misfits) > 0 && (lack.required != "" || policies[i].Name == podfit.DefaultSCC) {
			lack.evidence = append(lack.evidence, fmt.Sprintf("%s refuses: %s", policies[i].Name, strings.Join(misfits, ", ")))
		}
	}
	fitting := podfit.Fitting(policies, demands, allocated)
	unusable, err := e.unusable(ctx, p, lack.kind, fitting)
	usable := len(unusable) < len(fitting) || assumed && slices.ContainsFunc(fitting, func(policy podfit.Policy) bool { return policy.Name == podfit.DefaultSCC })
	if !refused && usable && err == nil {
		return nil
	}
	if err = cmp.Or(readErr, err); err != nil {
		p.notes.unread(fmt.Sprintf("which %s fits the pods of %s", lack.kind, p.workload.Title()), err)
		if !refused {
			return nil
		}
	}
	lack.unusable = unusable
	return lack
}

// unusable returns the policies that the pod may not use. With an error it also returns those in doubt.
func (e *exam) unusable(ctx context.Context, p *pod, kind remedy.PolicyKind, policies []podfit.Policy) ([]podfit.Policy, error) {
	accounts := []probe.Account{p.workload.Account()}
	if p.workload.Kind == "Pod" {
		accounts = appendNew(accounts, e.account) // The rights of whoever creates a pod count too.
	}
	var unanswered error
	for _, account := range accounts {
		policies = slices.DeleteFunc(slices.Clone(policies), func(policy podfit.Policy) bool {
			return slices.Contains(policy.Users, account.Username()) ||
				slices.ContainsFunc(account.Groups(), func(group string) bool { return slices.Contains(policy.Groups, group) })
		})
		asker := e.judge
		if account != e.account {
			var err error
			if asker, _, err = e.judgeFor(ctx, account); err != nil {
				return policies, err
			}
		}
		checks := make([]probe.Check, len(policies))
		for i := range policies {
			checks[i] = kind.Use(policies[i].Name, p.workload.Namespace)
		}
		var rest []podfit.Policy
		for i, verdict := range asker.Review(ctx, checks) {
			if verdict.Outcome == probe.Unknown {
				unanswered = errors.New(verdict.Reason)
			}
			if verdict.Outcome != probe.Allowed {
				rest = append(rest, policies[i])
			}
		}
		policies = rest
	}
	return policies, unanswered
}

func (l *policyLack) finding(p *pod, title string, request remedy.Request) report.Finding {
	f := report.Finding{Code: report.OpenShiftSCC, Evidence: l.evidence}
	if l.kind == remedy.PSP {
		f.Code = report.PodSecurityPolicy
	}
	f.Message = fmt.Sprintf("No %s that %s may use admits %s", l.kind, request.Account, title)
	if p.refusal.Kind == denial.SCC || p.refusal.Kind == denial.PSP {
		f.Evidence = append(f.Evidence, "dry run: "+p.err.Error())
	}
	switch {
	case l.required == "":
		f.Remediation, f.Denied = request.UsePolicy(l.kind, l.unusable, podfit.DemandsOf(&p.workload.Template.Spec), podfit.AllocationOf(p.namespace.Annotations))
	case len(l.unusable) > 0:
		f.Remediation, f.Denied = request.UseThis(l.kind, &l.unusable[0])
		f.Remediation.Summary += ", which the pod requires"
	default:
		f.Remediation.Summary = fmt.Sprintf("No grant helps: the annotation %s names %s, which does not exist or does not fit. Change the annotation or the pod", podfit.RequiredSCCAnnotation, l.required)
	}
	f.Remediation.Permanent = "Ship this grant with the operator, or drop the refused fields from the pod"
	return f
}
