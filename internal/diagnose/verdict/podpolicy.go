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
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// PolicyRefusal means that no SCC or PodSecurityPolicy that the pod may use admits it.
type PolicyRefusal struct {
	Kind podfit.Kind
	// Grantable holds the policies that would admit the pod if its account could use them.
	Grantable []podfit.Policy
	// Required is the one SCC that the pod insists on, if it does.
	Required string
	// Demands and Allocation are what the pod asks for, and what its namespace has been given.
	Demands    podfit.Demands
	Allocation podfit.Allocation
	// OnlyEmptySELinux means that the pod would be admitted without its empty seLinuxOptions.
	OnlyEmptySELinux bool
	Evidence         []string
}

// findPolicyRefusal returns nil if a policy that the pod may use fits it, or if that cannot be told. The server's
// word decides where there is one: a dry run, or OpenShift's review API. The policies then only supply the fix.
func findPolicyRefusal(ctx context.Context, judge Judge, s *subject.Subject, pod *need.Pod, attempt podAttempt) (*PolicyRefusal, []gap.Gap) {
	w := &pod.Workload
	found := &PolicyRefusal{Kind: podfit.SCCKind, Required: w.Template.Annotations[podfit.RequiredSCCAnnotation]}
	refusedInDryRun := attempt.refusal.Kind == denial.SCC || attempt.refusal.Kind == denial.PSP
	refused := refusedInDryRun
	switch {
	case attempt.refusal.Kind == denial.PSP:
		// Nothing but a refusal shows that this plugin is on.
		found = &PolicyRefusal{Kind: podfit.PSPKind}
	case refused:
	case attempt.gotSCC || !isAdmittedBySCC(s.Env, pod):
		return nil, nil
	case found.Required == "" && w.Kind != "Pod" && pod.Uninstalled == nil && s.Env.APIs.Lists(distro.SCCGroup, "podsecuritypolicysubjectreviews"):
		template := w.Template
		template.Spec.ServiceAccountName = w.Account().Name
		scc, err := judge.Cluster.AdmittingSCC(ctx, w.Namespace, template)
		if refused = err == nil; scc != "" {
			return nil, nil
		}
	}

	found.Demands, found.Allocation = podfit.DemandsOf(&w.Template, s.Env.OpenShiftRelease()), podfit.AllocationOf(pod.Namespace.Value.Annotations)
	choice := policiesFor(ctx, judge, s, pod, found.Kind, found.Demands)
	if len(choice.usable) > 0 && !refused {
		// Only assumed SCCs leave a doubt: the cluster's own may have been changed.
		return nil, gap.Of("the cluster's SCCs, so the default ones were assumed", choice.assumedFor)
	}
	gaps := gap.Of(fmt.Sprintf("which %s fits the pods of %s", found.Kind, w.Title()), gap.Worst(choice.err, unknownLabels(pod)))
	if len(gaps) > 0 && !refused {
		if w.HasPods && judge.Method == probe.Offline {
			gaps[0].Kind = report.NotKnown // One has admitted the pods that run.
		}
		return nil, gaps
	}

	found.Grantable = choice.grantable
	found.OnlyEmptySELinux = found.Demands.EmptySELinux() && len(policiesFor(ctx, judge, s, pod, found.Kind, found.Demands.WithoutEmptySELinux()).usable) > 0
	for _, policy := range choice.all {
		if misfits := policy.Misfits(found.Demands, found.Allocation); len(misfits) > 0 && (found.Required != "" || policy.Name == podfit.DefaultSCC) {
			found.Evidence = append(found.Evidence, fmt.Sprintf("%s refuses: %s", policy.Name, strings.Join(misfits, ", ")))
		}
	}
	if refusedInDryRun {
		found.Evidence = append(found.Evidence, "dry run: "+attempt.refusal.Words)
	}
	return found, gaps
}

// policyChoice is the policies that admission would try for a pod.
type policyChoice struct {
	all []podfit.Policy
	// usable and grantable hold those that fit the pod, by whether it may use them.
	usable, grantable []podfit.Policy
	// err says why the choice may be wrong. assumedFor is the failed read for which the default SCCs stand in.
	err, assumedFor error
}

func policiesFor(ctx context.Context, judge Judge, s *subject.Subject, pod *need.Pod, kind podfit.Kind, demands podfit.Demands) policyChoice {
	var choice policyChoice
	var usableByAll []string
	if choice.all, choice.err = judge.Cluster.Policies(ctx, kind); len(choice.all) == 0 && kind == podfit.SCCKind {
		choice.all, choice.assumedFor = podfit.DefaultSCCs(s.Env.OpenShiftRelease()), choice.err
		usableByAll = podfit.UsableByAll(s.Env.OpenShiftRelease())
	}
	var planned []rbac.Scoped
	if pod.Uninstalled != nil {
		choice.all, planned = slices.Concat(choice.all, pod.Uninstalled.SCCs), pod.Uninstalled.Grants
	}
	if required := pod.Workload.Template.Annotations[podfit.RequiredSCCAnnotation]; required != "" && kind == podfit.SCCKind {
		choice.all = slices.DeleteFunc(choice.all, func(policy podfit.Policy) bool { return policy.Name != required })
	}
	fitting := podfit.Fitting(choice.all, demands, podfit.AllocationOf(pod.Namespace.Value.Annotations))
	unusable, err := unusablePolicies(ctx, judge, s.Identity, &pod.Workload, kind, fitting)
	choice.err = gap.Worst(choice.err, err)
	for _, policy := range fitting {
		granted := slices.Contains(usableByAll, policy.Name) || rbac.Allows(planned, kind.Use(policy.Name, pod.Workload.Namespace))
		if granted || !slices.ContainsFunc(unusable, func(p podfit.Policy) bool { return p.Name == policy.Name }) {
			choice.usable = append(choice.usable, policy)
		} else {
			choice.grantable = append(choice.grantable, policy)
		}
	}
	return choice
}

func isAdmittedBySCC(env *subject.Environment, pod *need.Pod) bool {
	os := pod.Workload.Template.Spec.OS
	return (os == nil || os.Name != corev1.Windows) && env.Distros.AdmitsBySCC(pod.Workload.Namespace, pod.Namespace.Value.Labels)
}

// asSCCFillsItIn returns the pod as Pod Security will see it. On OpenShift an SCC first fills in the user, the seccomp
// profile and more. That is the SCC which admission would choose, or if there is none, the one that a fix would grant.
func asSCCFillsItIn(ctx context.Context, judge Judge, s *subject.Subject, pod *need.Pod) *corev1.PodTemplateSpec {
	template := &pod.Workload.Template
	if !isAdmittedBySCC(s.Env, pod) {
		return template
	}
	demands, allocated := podfit.DemandsOf(template, s.Env.OpenShiftRelease()).WithoutEmptySELinux(), podfit.AllocationOf(pod.Namespace.Value.Annotations)
	choice := policiesFor(ctx, judge, s, pod, podfit.SCCKind, demands)
	if scc, found := podfit.Admitting(choice.usable, demands, allocated); found {
		return scc.WithDefaults(template, allocated)
	}
	if len(choice.grantable) > 0 {
		return choice.grantable[0].WithDefaults(template, allocated)
	}
	return template
}

// unusablePolicies returns the policies that the pod may not use. With an error it also returns those in doubt.
// A pod may use a policy that lists its account, or that the account has the verb use on. The rights of whoever
// creates the pod count too, which for a bare pod is the operator.
func unusablePolicies(ctx context.Context, judge Judge, operator probe.Identity, w *cluster.Workload, kind podfit.Kind, policies []podfit.Policy) ([]podfit.Policy, error) {
	identities := []probe.Identity{w.Account().Identity()}
	if w.Kind == "Pod" && operator.User != identities[0].User {
		identities = append(identities, operator)
	}
	var unanswered error
	for _, identity := range identities {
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
