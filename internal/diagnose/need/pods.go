package need

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	psapi "k8s.io/pod-security-admission/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Placeholder fills the names and images that a dry run must have and that nothing reads.
const Placeholder = "rbacdoctor-dry-run"

// Pod is a pod that must get through admission.
type Pod struct {
	Purpose
	Workload  cluster.Workload
	Namespace subject.Lookup[cluster.Namespace]
	// SelfAdmitted means that the operator creates or grants the SCC or PodSecurityPolicy for it.
	SelfAdmitted bool
	// PlannedLabels are those that the operator will put on the namespace before it runs the pod.
	PlannedLabels map[string]string
	// Uninstalled is set if the pod is from manifests that have yet to be applied.
	Uninstalled *Uninstalled
}

// Uninstalled is what will come with a pod, and so cannot be asked of the cluster.
type Uninstalled struct {
	// Grants holds the rules that the manifests give the pod's account.
	Grants []rbac.Scoped
	SCCs   []podfit.Policy
}

// IsSketch reports whether the pod comes from a profile, and so has only the fields that pod policies read.
func (p *Pod) IsSketch() bool { return p.Origin.Kind == ProfileOrigin }

// FromWorkloads is the source for what any account needs: that its pods are admitted, and the general checks.
func FromWorkloads(s *subject.Subject) (Plan, error) {
	return Plan{Pods: ownPods(s), General: true}, nil
}

func ownPods(s *subject.Subject) []Pod {
	var pods []Pod
	for _, w := range s.Workloads {
		if w.Finished || w.Kind == "Pod" && w.HasPods {
			continue // Admission will not be asked again.
		}
		purpose := Purpose{Origin: Origin{Kind: PodOrigin}, Severity: report.Error, Breaks: "Its pods cannot be created."}
		if w.HasPods {
			purpose.Severity, purpose.Breaks = report.Warning, "It has its pods for now, but the next one will be refused."
		}
		pods = append(pods, Pod{Purpose: purpose, Workload: w, Namespace: s.Namespaces[w.Namespace]})
	}
	return pods
}

// operandPod plans a pod that the operator runs under another account.
func operandPod(s *subject.Subject, profile *subject.Profile, operand *catalog.Pod, purpose Purpose) Pod {
	pod := Pod{Purpose: purpose, Namespace: s.Namespaces[operand.Namespace], SelfAdmitted: operand.SelfAdmitted}
	pod.Workload = cluster.Workload{Ref: rbac.Ref{Namespace: operand.Namespace, Name: operand.Name}, Kind: operand.Controller}
	spec := operand.Spec.DeepCopy()
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			containers[i].Image = cmp.Or(containers[i].Image, Placeholder)
		}
	}
	pod.Workload.Template.Spec = *spec
	for i := range profile.Operations {
		if write := profile.Operations[i].WritesNamespace; write != nil && write.Name == operand.Namespace && write.Labels[psapi.EnforceLevelLabel] != "" {
			pod.PlannedLabels = write.Labels
		}
	}
	return pod
}
