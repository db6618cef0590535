package diagnose

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	psapi "k8s.io/pod-security-admission/api"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// pod is a pod that must get through admission, and what admission makes of it.
type pod struct {
	workload cluster.Workload
	// template says how much a refusal matters. Its source is nil for the account's own workloads.
	template need
	// sketch marks a pod from a profile, which has only the fields that pod admission reads.
	sketch       bool
	selfAdmitted bool
	// planned holds the labels that the operator will put on the namespace.
	planned map[string]string

	namespace cluster.Namespace
	// refusal is the dry run's, and err its error, recognised or not.
	refusal denial.Denial
	err     error
	// admitted means that a dry run as the pod's controller passed; bySCC, that it got an SCC.
	admitted, bySCC bool
	// violation and level are Pod Security's objection, and the level that fits.
	violation, level string
	policy           *policyLack
	notes            outcome
}

func (e *exam) addWorkloadPods() {
	for _, w := range e.workloads {
		if w.Finished || w.Kind == "Pod" && w.HasPods {
			continue
		}
		p := &pod{workload: w, template: need{breaks: "Its pods cannot be created."}}
		if p.template.Severity = report.Error; w.HasPods {
			p.template.Severity, p.template.breaks = report.Warning, "It has its pods for now, but the next one will be refused."
		}
		e.pods = append(e.pods, p)
	}
}

func (e *exam) addOperandPod(operand *catalog.Pod, template need, operations []catalog.Operation) {
	if operand.Namespace == "" {
		return // It runs wherever its users put their resources.
	}
	p := &pod{template: template, sketch: true, selfAdmitted: operand.SelfAdmitted}
	p.workload = cluster.Workload{Ref: rbac.Ref{Namespace: operand.Namespace, Name: operand.Name}, Kind: operand.Controller}
	spec := operand.Spec.DeepCopy()
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			containers[i].Image = cmp.Or(containers[i].Image, probeName)
		}
	}
	p.workload.Template.Spec = *spec
	for i := range operations {
		if write := operations[i].WritesNamespace; write != nil && write.Name == operand.Namespace && write.Labels[psapi.EnforceLevelLabel] != "" {
			p.planned = write.Labels
		}
	}
	e.pods = append(e.pods, p)
}

// admit finds out what admission would say. It changes nothing but p, so pods can be tried at once.
func (e *exam) admit(ctx context.Context, p *pod) {
	var namespaceErr error
	p.namespace, namespaceErr = e.view.Namespaces.Get(ctx, rbac.Ref{Name: p.workload.Namespace})
	labels := map[string]string{}
	maps.Copy(labels, p.namespace.Labels)
	maps.Copy(labels, p.planned)
	relabelled := labels[psapi.EnforceLevelLabel] != p.namespace.Labels[psapi.EnforceLevelLabel]
	if e.dryRuns() && (!p.selfAdmitted || p.planned == nil) {
		e.tryPod(ctx, p)
	}
	if relabelled && p.refusal.Kind == denial.PodSecurity {
		p.refusal, p.err = denial.Denial{}, nil
	}

	judge, err := e.podSecurity()
	p.notes.unread("Pod Security", err)
	switch {
	case err != nil || p.admitted && !relabelled:
	case p.refusal.Kind == denial.PodSecurity:
		p.violation, p.level = "dry run: "+p.err.Error(), judge.Fitting(&p.workload.Template, labels)
		// A sidecar that a webhook adds can break a level that the template alone fits.
		if refused, _, _ := strings.Cut(p.refusal.By, ":"); psapi.CompareLevels(psapi.Level(p.level), psapi.Level(refused)) >= 0 {
			p.level = levelBelow(&p.refusal)
		}
	case apierrors.IsForbidden(namespaceErr) && p.planned == nil:
		p.notes.unread("Pod Security in namespace "+p.workload.Namespace, namespaceErr)
	default:
		p.violation, p.level = judge.Violation(&p.workload.Template, labels), judge.Fitting(&p.workload.Template, labels)
	}
	if !p.selfAdmitted {
		p.policy = e.findPolicyLack(ctx, p)
	}
}

// tryPod sends the pod as its controller would: most operators may not create pods,
// and an administrator passes SCC and PodSecurityPolicy checks that the controller fails.
func (e *exam) tryPod(ctx context.Context, p *pod) {
	w := &p.workload
	kind, _ := cluster.KindOfWorkload(w.Kind)
	object := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: w.Name + "-", Labels: w.PodLabels(), Annotations: w.Template.Annotations}, Spec: w.Template.Spec}
	if w.UID != "" {
		object.OwnerReferences = []metav1.OwnerReference{{APIVersion: kind.APIVersion, Kind: kind.PodOwner, Name: w.Name, UID: w.UID, Controller: ptr.To(true)}}
	}
	write := create("v1", "Pod", w.Namespace, object)

	sender := e.prober
	if kind.PodCreator != "" {
		sender = e.controllers.get(kind.PodCreator, func() *probe.Prober {
			controller, _ := e.view.Client.Impersonate(ctx, probe.Account{Namespace: metav1.NamespaceSystem, Name: kind.PodCreator})
			return controller
		})
	}
	var stored []byte
	if sender != nil {
		stored, p.err = sender.DryRun(ctx, write)
		p.refusal, _ = refusalIn(p.err)
		p.admitted = p.err == nil
		p.bySCC = p.admitted && bytes.Contains(stored, []byte(`"openshift.io/scc":`)) && w.Template.Annotations["openshift.io/scc"] == ""
	}
	if sender == nil || p.refusal.Kind == denial.RBAC {
		_, p.err = e.view.Client.DryRun(ctx, write)
		p.refusal, _ = refusalIn(p.err)
		p.notes.skip("the dry run of pods as kube-system/"+kind.PodCreator, "that impersonation was refused, so they were sent as you, and only refusals count")
		p.notes.incomplete = true
	}
}

func (e *exam) reportPod(p *pod) {
	e.merge(&p.notes)
	from, title := cmp.Or(p.template.source, e.podSource()), "the pods of "+p.workload.Title()
	request := e.request(from)
	request.Account = p.workload.Account()
	add := func(f report.Finding) {
		f.Severity, f.Impact = p.template.Severity, []string{p.template.breaks}
		e.add(f)
	}
	if p.violation != "" {
		fix := remedy.Relabel(p.workload.Namespace, p.level)
		fix.Permanent = "Put that label in the manifest of namespace " + p.workload.Namespace + ", or change the pod in " + sourceOf(&p.workload)
		add(report.Finding{Code: report.PodSecurity, Message: "Pod Security refuses " + title + "; the level that fits is " + p.level, Evidence: []string{p.violation}, Remediation: fix})
	}
	if p.policy != nil {
		add(p.policy.finding(p, title, request))
	}

	refusal := &p.refusal
	policyRefusal := refusal.Kind == denial.PodSecurity || refusal.Kind == denial.SCC || refusal.Kind == denial.PSP
	// Admission must pass a pod as the controller will send it, which a sketch is not.
	counts := !p.sketch && (refusal.Kind == denial.Webhook || refusal.Kind == denial.Policy || refusal.Topic == denial.WebhookDown ||
		refusal.Topic == denial.CriticalQuota || refusal.Topic == denial.Terminating || refusal.Topic == denial.Quota && !p.workload.HasPods)
	switch {
	case p.err == nil || policyRefusal:
	case counts:
		f := e.describe(refusal, title)
		if f.Evidence = []string{"dry run: " + p.err.Error()}; refusal.Topic == denial.CriticalQuota {
			f.Remediation = request.CriticalQuota()
		}
		add(f)
	case refusal.Kind == denial.RBAC:
		e.unread("the dry run of "+title, p.err)
	default:
		e.skip("the dry run of "+title, e.whySkipped(p.err))
	}
}

// levelBelow returns the level that fits a pod that Pod Security has refused.
func levelBelow(refusal *denial.Denial) string {
	baselineChecks := []string{"host namespaces", "hostPath", "hostPort", "privileged", "non-default capabilities", "procMount", "forbidden", "seLinuxOptions", "must not include"}
	if strings.HasPrefix(refusal.By, string(psapi.LevelRestricted)) &&
		!slices.ContainsFunc(baselineChecks, func(check string) bool { return strings.Contains(refusal.Detail, check) }) {
		return string(psapi.LevelBaseline)
	}
	return string(psapi.LevelPrivileged)
}
