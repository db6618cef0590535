package verdict

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// PolicyRefusal means that no SCC or PodSecurityPolicy that the pod may use admits it.
type PolicyRefusal struct {
	Kind podfit.Kind
	// Grantable holds the policies that would admit the pod if its account could use them.
	Grantable []podfit.Policy
	// Required is the one SCC that the pod insists on, if it does.
	Required string
	Evidence []string
}

// findPolicyRefusal returns nil if a policy that the pod may use fits it, or if that cannot be told. The server's
// word decides where there is one: a dry run, or OpenShift's review API. The policies then only supply the fix.
func findPolicyRefusal(ctx context.Context, judge Judge, s *subject.Subject, pod *need.Pod, attempt podAttempt) (*PolicyRefusal, []gap.Gap) {
	w := &pod.Workload
	found := &PolicyRefusal{Kind: podfit.SCCKind, Required: w.Template.Annotations[podfit.RequiredSCCAnnotation]}
	refusedInDryRun := attempt.refusal.Kind == denial.SCC || attempt.refusal.Kind == denial.PSP
	refused, isWindows := refusedInDryRun, w.Template.Spec.OS != nil && w.Template.Spec.OS.Name == corev1.Windows
	switch {
	case attempt.refusal.Kind == denial.PSP:
		// Nothing but a refusal shows that this plugin is on.
		found = &PolicyRefusal{Kind: podfit.PSPKind}
	case refused:
	case attempt.gotSCC || isWindows || !s.Env.Distros.AdmitsBySCC(w.Namespace, pod.Namespace.Value.Labels):
		return nil, nil
	case found.Required == "" && w.Kind != "Pod" && s.Env.APIs.Lists(distro.SCCGroup, "podsecuritypolicysubjectreviews"):
		template := w.Template
		template.Spec.ServiceAccountName = w.Account().Name
		scc, err := judge.Cluster.AdmittingSCC(ctx, w.Namespace, template)
		if refused = err == nil; scc != "" {
			return nil, nil
		}
	}

	policies, readErr := judge.Cluster.Policies(ctx, found.Kind)
	assumed := len(policies) == 0 && found.Kind == podfit.SCCKind
	if assumed {
		policies = podfit.DefaultSCCs()
	}
	if found.Required != "" {
		policies = slices.DeleteFunc(policies, func(policy podfit.Policy) bool { return policy.Name != found.Required })
	}
	demands, allocated := podfit.DemandsOf(&w.Template.Spec), podfit.AllocationOf(pod.Namespace.Value.Annotations)
	fitting := podfit.Fitting(policies, demands, allocated)
	unusable, askErr := unusablePolicies(ctx, judge, s.Account, w, found.Kind, fitting)
	usable := len(unusable) < len(fitting) || assumed && slices.ContainsFunc(fitting, func(policy podfit.Policy) bool { return policy.Name == podfit.DefaultSCC })
	if usable && !refused {
		return nil, nil
	}
	gaps := gap.Of(fmt.Sprintf("which %s fits the pods of %s", found.Kind, w.Title()), gap.Worst(readErr, askErr, unknownLabels(pod)))
	if len(gaps) > 0 && !refused {
		return nil, gaps
	}

	found.Grantable = unusable
	for i := range policies {
		if misfits := policies[i].Misfits(demands, allocated); len(misfits) > 0 && (found.Required != "" || policies[i].Name == podfit.DefaultSCC) {
			found.Evidence = append(found.Evidence, fmt.Sprintf("%s refuses: %s", policies[i].Name, strings.Join(misfits, ", ")))
		}
	}
	if refusedInDryRun {
		found.Evidence = append(found.Evidence, "dry run: "+attempt.refusal.Words)
	}
	return found, gaps
}

// unusablePolicies returns the policies that the pod may not use. With an error it also returns those in doubt.
// A pod may use a policy that lists its account, or that the account has the verb use on. The rights of whoever
// creates the pod count too, which for a bare pod is the operator.
func unusablePolicies(ctx context.Context, judge Judge, operator probe.Account, w *cluster.Workload, kind podfit.Kind, policies []podfit.Policy) ([]podfit.Policy, error) {
	accounts := []probe.Account{w.Account()}
	if w.Kind == "Pod" {
		accounts = distinct.Append(accounts, operator)
	}
	var unanswered error
	for _, account := range accounts {
		identity := account.Identity()
		policies = slices.DeleteFunc(slices.Clone(policies), func(policy podfit.Policy) bool {
			return slices.Contains(policy.Users, identity.User) ||
				slices.ContainsFunc(identity.Groups, func(group string) bool { return slices.Contains(policy.Groups, group) })
		})
		reviewer, err := judge.Cluster.ReviewerFor(ctx, identity)
		if err != nil {
			return policies, err
		}
		checks := make([]probe.Check, len(policies))
		for i := range policies {
			checks[i] = kind.Use(policies[i].Name, w.Namespace)
		}
		var rest []podfit.Policy
		for i, verdict := range reviewer.Review(ctx, checks) {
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
