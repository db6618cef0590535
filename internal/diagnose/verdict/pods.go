package verdict

import (
	"context"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	psapi "k8s.io/pod-security-admission/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Pod is a pod with what admission makes of it.
type Pod struct {
	need.Pod
	// Admitted means that a dry run as the pod's controller passed.
	Admitted bool
	// Violation is Pod Security's objection, if it has one, and Level the strictest level that fits.
	Violation, Level string
	// Policy is set if no SCC or PodSecurityPolicy that the pod may use admits it.
	Policy *PolicyRefusal
	// Refusal is set if the server refuses the pod for any other reason.
	Refusal *Refusal
	Gaps    []gap.Gap

	unanswered bool
}

// Title returns the pod as a phrase.
func (p *Pod) Title() string { return "the pods of " + p.Workload.Title() }

// podAttempt is the dry run of a pod. The zero value is one that was not sent.
type podAttempt struct {
	// admitted means that it passed as the controller, and gotSCC that an SCC was recorded on it.
	admitted, gotSCC bool
	answer
	gaps []gap.Gap
}

// admit finds out what admission would say of a pod: by a dry run where one can be sent, and from the objects
// for what that does not reach. A namespace is judged with the labels that the operator will give it.
func admit(ctx context.Context, judge Judge, s *subject.Subject, planned need.Pod) Pod {
	labels := map[string]string{}
	maps.Copy(labels, planned.Namespace.Value.Labels)
	maps.Copy(labels, planned.PlannedLabels)
	relabelled := labels[psapi.EnforceLevelLabel] != planned.Namespace.Value.Labels[psapi.EnforceLevelLabel]

	var attempt podAttempt
	switch {
	case judge.DryRunner == nil:
	case planned.Uninstalled != nil:
		attempt = tryUninstalledPod(ctx, judge, s, &planned)
	case !planned.SelfAdmitted || planned.PlannedLabels == nil:
		attempt = tryPod(ctx, judge, &planned.Workload)
	}
	if relabelled && attempt.refusal.Kind == denial.PodSecurity {
		attempt = podAttempt{gaps: attempt.gaps}
	}
	pod := Pod{Pod: planned, Admitted: attempt.admitted, Gaps: attempt.gaps}

	template, podSecurity := &planned.Workload.Template, s.Env.PodSecurity
	switch {
	case attempt.admitted && !relabelled:
	case attempt.refusal.Kind == denial.PodSecurity:
		pod.Violation, pod.Level = "dry run: "+attempt.refusal.Words, podSecurity.Fitting(template, labels)
		// A sidecar that a webhook adds can break a level that the template alone fits.
		if refused, _, _ := strings.Cut(attempt.refusal.By, ":"); psapi.CompareLevels(psapi.Level(pod.Level), psapi.Level(refused)) >= 0 {
			pod.Level = podfit.LevelThatFitsRefusal(attempt.refusal.By, attempt.refusal.Detail)
		}
	case planned.PlannedLabels == nil && unknownLabels(&planned) != nil:
		pod.Gaps = append(pod.Gaps, gap.Of("Pod Security in namespace "+planned.Workload.Namespace, unknownLabels(&planned))...)
	default:
		if podSecurity.Violation(template, labels) != "" {
			template = asSCCFillsItIn(ctx, judge, s, &planned)
		}
		pod.Violation, pod.Level = podSecurity.Violation(template, labels), podSecurity.Fitting(template, labels)
	}
	if !planned.SelfAdmitted {
		policy, gaps := findPolicyRefusal(ctx, judge, s, &planned, attempt)
		pod.Policy, pod.Gaps = policy, append(pod.Gaps, gaps...)
	}

	if attempt.err != nil && !attempt.refusal.IsPodPolicy() {
		if why := whyNoFinding(&planned, attempt); why == nil {
			pod.Refusal = &attempt.refusal
		} else {
			pod.Gaps, pod.unanswered = append(pod.Gaps, gap.Of("the dry run of "+pod.Title(), why)...), gap.KindOf(why) == report.Unanswered
		}
	}
	return pod
}

// unknownLabels says why the labels of the pod's namespace are not known, if they are not. A namespace that
// the operator has yet to create has none. One that holds a workload does exist, whatever the read says.
func unknownLabels(pod *need.Pod) error {
	switch {
	case !pod.Namespace.Missing():
		return pod.Namespace.Err
	case pod.IsSketch() || pod.Uninstalled != nil:
		return nil
	}
	return gap.Error{Kind: report.NotKnown, Why: "the namespace was not found"}
}

// whyNoFinding says why a failed dry run is no finding, and is nil if it is one. Any refusal of a workload's own pod is a
// finding, in a wording that we know or not, since its controller will get the same answer. A sketch is not the pod
// that will be sent, so only pod policies can judge it.
func whyNoFinding(pod *need.Pod, attempt podAttempt) error {
	refusal := &attempt.refusal
	switch {
	case refusal.Kind == denial.RBAC:
		return attempt.err
	case pod.IsSketch() && attempt.lacksDependency():
		return gap.Error{Why: dependencyMissing}
	case !attempt.refused() || refusal.Topic == denial.NoDryRun || refusal.Topic == denial.AbsentAccount,
		pod.IsSketch() && (refusal.Kind == "" || refusal.Topic == denial.WebhookDown):
		return attempt.inconclusive()
	case pod.IsSketch() || pod.Workload.HasPods && strings.Contains(refusal.Words, "exceeded quota"):
		// These come after the pod policies, which have therefore passed it. A quota may be just full of its own pods.
		return gap.Error{Why: refusal.Words}
	}
	return nil
}

// tryUninstalledPod shows the cluster's default for Pod Security, which no object does. The pod's account, and much else that
// it refers to, does not exist yet. So it is sent with the account default, and no other refusal counts.
func tryUninstalledPod(ctx context.Context, judge Judge, s *subject.Subject, pod *need.Pod) podAttempt {
	if pod.Namespace.Missing() || isAdmittedBySCC(s.Env, pod) {
		return podAttempt{}
	}
	w := pod.Workload
	spec := &w.Template.Spec
	spec.ServiceAccountName, spec.DeprecatedServiceAccount, spec.PriorityClassName, spec.RuntimeClassName = "", "", "", nil
	if attempt := tryPod(ctx, judge, &w); attempt.refusal.Kind == denial.PodSecurity {
		return podAttempt{answer: attempt.answer}
	}
	return podAttempt{}
}

// tryPod sends the pod as its controller would: most operators may not create pods, and an administrator
// passes SCC and PodSecurityPolicy checks that the controller fails. If that cannot be done it sends the pod
// as the caller, and then only a refusal counts.
func tryPod(ctx context.Context, judge Judge, w *cluster.Workload) podAttempt {
	kind, _ := cluster.KindOfWorkload(w.Kind)
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, GenerateName: w.Name + "-", Labels: w.PodLabels(), Annotations: w.Template.Annotations}, Spec: w.Template.Spec}
	if w.UID != "" {
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: kind.APIVersion, Kind: kind.PodOwner, Name: w.Name, UID: w.UID, Controller: new(true)}}
	}

	creator, unusable := judge.DryRunner, error(nil)
	if kind.PodCreator != "" {
		creator, unusable = judge.Cluster.DryRunnerFor(ctx, probe.Account{Namespace: metav1.NamespaceSystem, Name: kind.PodCreator})
	}
	if unusable == nil {
		stored, err := creator.DryRunPod(ctx, pod)
		attempt := podAttempt{admitted: err == nil, answer: judge.readAnswer(err)}
		attempt.gotSCC = err == nil && stored.Annotations["openshift.io/scc"] != "" && pod.Annotations["openshift.io/scc"] == ""
		if attempt.refusal.Kind != denial.RBAC {
			return attempt
		}
		unusable = err
	}
	_, err := judge.Cluster.Caller().DryRunPod(ctx, pod)
	return podAttempt{answer: judge.readAnswer(err), gaps: []gap.Gap{{
		What: "the dry run of pods as kube-system/" + kind.PodCreator, Kind: gap.KindOf(unusable),
		Why: gap.Reason(unusable) + "; so they were sent as you, and only refusals count",
	}}}
}
