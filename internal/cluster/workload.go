package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// DefaultAccount is the account of a pod that names none.
const DefaultAccount = "default"

// Workload is a pod, or a controller with a pod template.
type Workload struct {
	rbac.Ref
	Kind    string       `json:"kind"`
	Owner   string       `json:"owner,omitempty"`
	Release rbac.Release `json:"release,omitzero"`
	// Controller is the custom resource that runs it, if any.
	Controller string                 `json:"controller,omitempty"`
	Template   corev1.PodTemplateSpec `json:"template"`
	// HasPods means that all the pods it wants exist, so admission has passed them.
	HasPods bool `json:"hasPods,omitempty"`
	// Unready means that some of its pods are not ready, so that its logs matter more.
	Unready bool `json:"-"`
	// Finished means that it will start no more pods.
	Finished bool      `json:"finished,omitempty"`
	UID      types.UID `json:"-"`

	selector *metav1.LabelSelector
	// managed marks what another workload stands for, such as a Deployment's pods.
	managed bool
	// orphan marks a pod that stands for a controller which the files lack.
	orphan bool
}

// WorkloadKind describes a kind of workload.
type WorkloadKind struct {
	Kind, Resource, ShortName string
	// PodCreator is the account in kube-system that creates its pods, and PodOwner their owner's kind.
	PodCreator, PodOwner string
	APIVersion           string
}

// WorkloadKinds returns the kinds of workload.
func WorkloadKinds() []WorkloadKind {
	kinds := workloadKinds()
	return kinds[:]
}

// workloadKinds is an array, so that looking up each object of a large dump allocates nothing.
func workloadKinds() [7]WorkloadKind {
	return [...]WorkloadKind{
		{"Deployment", "deployments", "deploy", "replicaset-controller", "ReplicaSet", "apps/v1"},
		{"StatefulSet", "statefulsets", "sts", "statefulset-controller", "StatefulSet", "apps/v1"},
		{"DaemonSet", "daemonsets", "ds", "daemon-set-controller", "DaemonSet", "apps/v1"},
		{"ReplicaSet", "replicasets", "rs", "replicaset-controller", "ReplicaSet", "apps/v1"},
		{"CronJob", "cronjobs", "cj", "job-controller", "Job", "batch/v1"},
		{"Job", "jobs", "job", "job-controller", "Job", "batch/v1"},
		{"Pod", "pods", "po", "", "", "v1"},
	}
}

// KindOfWorkload returns the description of a kind, and false if it is no workload.
func KindOfWorkload(kind string) (WorkloadKind, bool) {
	for _, known := range workloadKinds() {
		if known.Kind == kind {
			return known, true
		}
	}
	return WorkloadKind{}, false
}

// Account returns the account that the pods run as.
func (w *Workload) Account() probe.Account {
	spec := &w.Template.Spec
	return probe.Account{Namespace: w.Namespace, Name: cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, DefaultAccount)}
}

// PodLabels returns the template's labels, with those that the controller adds to each pod.
func (w *Workload) PodLabels() map[string]string {
	const hash = "0000000000"
	labels := map[string]string{}
	switch w.Kind {
	case "Deployment":
		labels[appsv1.DefaultDeploymentUniqueLabelKey] = hash
	case "DaemonSet":
		labels[appsv1.ControllerRevisionHashLabelKey], labels["pod-template-generation"] = hash, "1"
	case "StatefulSet":
		labels[appsv1.ControllerRevisionHashLabelKey], labels[appsv1.StatefulSetPodNameLabel], labels[appsv1.PodIndexLabel] = hash, w.Name+"-0", "0"
	case "CronJob":
		labels["job-name"], labels[batchv1.JobNameLabel] = w.Name, w.Name
	}
	maps.Copy(labels, w.Template.Labels)
	return labels
}

// identity tells it from a workload of another kind that has its name.
func (w *Workload) identity() rbac.Ref {
	return rbac.Ref{Namespace: w.Namespace, Name: w.Kind + "/" + w.Name}
}

// IsStaticPod reports whether it is the mirror of a pod that a node runs by itself, with no account.
func (w *Workload) IsStaticPod() bool { return strings.HasPrefix(w.Controller, "Node/") }

// Title returns the workload as a phrase: "Deployment web/api".
func (w *Workload) Title() string { return w.Kind + " " + w.Namespace + "/" + w.Name }

func newWorkload(kind string, meta *metav1.ObjectMeta, template *corev1.PodTemplateSpec, selector *metav1.LabelSelector) Workload {
	w := Workload{Ref: refOf(meta), Kind: kind, Owner: ownerOf(meta), Template: *template, UID: meta.UID, selector: selector}
	w.Release = releaseOf(meta).Or(releaseOf(&template.ObjectMeta))
	if controller := metav1.GetControllerOfNoCopy(meta); controller != nil {
		owner, _ := KindOfWorkload(controller.Kind)
		// A Node controls the mirror of a static pod, which has no account.
		w.managed = owner.APIVersion == controller.APIVersion || controller.Kind == "Node"
		if kind == "Pod" {
			w.Controller = controller.Kind + "/" + controller.Name
		}
	}
	return w
}

func hasAll(have int32, want *int32) bool { return have >= ptr.Deref(want, 1) }

func deploymentOf(o *appsv1.Deployment) Workload {
	w := newWorkload("Deployment", &o.ObjectMeta, &o.Spec.Template, o.Spec.Selector)
	w.Unready = o.Status.ReadyReplicas < o.Status.Replicas
	w.HasPods = hasAll(o.Status.Replicas, o.Spec.Replicas) && !slices.ContainsFunc(o.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue
	})
	return w
}

func statefulSetOf(o *appsv1.StatefulSet) Workload {
	w := newWorkload("StatefulSet", &o.ObjectMeta, &o.Spec.Template, o.Spec.Selector)
	w.HasPods, w.Unready = hasAll(o.Status.Replicas, o.Spec.Replicas), o.Status.ReadyReplicas < o.Status.Replicas
	for i := range o.Spec.VolumeClaimTemplates {
		name := o.Spec.VolumeClaimTemplates[i].Name
		claim := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name + "-" + o.Name + "-0"}
		w.Template.Spec.Volumes = append(slices.DeleteFunc(w.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == name }),
			corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: claim}})
	}
	return w
}

func daemonSetOf(o *appsv1.DaemonSet) Workload {
	w := newWorkload("DaemonSet", &o.ObjectMeta, &o.Spec.Template, o.Spec.Selector)
	w.HasPods = o.Status.ObservedGeneration > 0 || o.Status.CurrentNumberScheduled > 0
	w.HasPods = w.HasPods && o.Status.CurrentNumberScheduled >= o.Status.DesiredNumberScheduled
	w.Unready = o.Status.NumberReady < o.Status.CurrentNumberScheduled
	return w
}

func replicaSetOf(o *appsv1.ReplicaSet) Workload {
	w := newWorkload("ReplicaSet", &o.ObjectMeta, &o.Spec.Template, o.Spec.Selector)
	w.HasPods = hasAll(o.Status.Replicas, o.Spec.Replicas)
	w.Finished = len(o.OwnerReferences) > 0 && ptr.Deref(o.Spec.Replicas, 1) == 0
	return w
}

func cronJobOf(o *batchv1.CronJob) Workload {
	w := newWorkload("CronJob", &o.ObjectMeta, &o.Spec.JobTemplate.Spec.Template, nil)
	w.HasPods = ptr.Deref(o.Spec.Suspend, false) || o.Status.LastSuccessfulTime != nil && len(o.Status.Active) == 0
	return w
}

func jobOf(o *batchv1.Job) Workload {
	w := newWorkload("Job", &o.ObjectMeta, &o.Spec.Template, o.Spec.Selector)
	w.HasPods, w.Unready = o.Status.Active > 0, o.Status.Failed > 0
	w.Finished = slices.ContainsFunc(o.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == batchv1.JobComplete && c.Status == corev1.ConditionTrue
	})
	return w
}

func podOf(o *corev1.Pod) Workload {
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: o.Labels, Annotations: o.Annotations}, Spec: o.Spec}
	w := newWorkload("Pod", &o.ObjectMeta, &template, nil)
	w.HasPods, w.Unready = o.UID != "", trouble(o) > 1
	w.Finished = o.Status.Phase == corev1.PodSucceeded
	return w
}
