package cluster

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The bounds on what is read of a workload's logs.
const (
	maxLogPods  = 3
	maxLogLines = "2000"
	maxLogBytes = "4194304"
)

// Logs returns the ends of the logs of a few of the workload's pods, and of their previous containers:
// unhealthy ones first, and then the newest.
// With an error they are those that could be read.
func (v *View) Logs(ctx context.Context, w *Workload) ([]byte, error) {
	pods, err := v.podsOf(ctx, w)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(pods, func(a, b *corev1.Pod) int {
		return cmp.Or(trouble(b)-trouble(a), b.CreationTimestamp.Compare(a.CreationTimestamp.Time))
	})
	type request struct {
		pod, container string
		previous       bool
	}
	var requests []request
	for _, pod := range pods[:min(len(pods), maxLogPods)] {
		statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			var status corev1.ContainerStatus
			if i := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == container.Name }); i >= 0 {
				status = statuses[i]
			}
			if status.RestartCount > 0 || status.LastTerminationState.Terminated != nil {
				requests = append(requests, request{pod.Name, container.Name, true})
			}
			if status.State.Waiting == nil {
				requests = append(requests, request{pod.Name, container.Name, false})
			}
		}
	}
	texts, errs := make([][]byte, len(requests)), make([]error, len(requests))
	var reads sync.WaitGroup
	for i, r := range requests {
		reads.Go(func() {
			query := url.Values{"container": {r.container}, "previous": {fmt.Sprint(r.previous)}, "tailLines": {maxLogLines}, "limitBytes": {maxLogBytes}}
			texts[i], errs[i] = v.Client.Get(ctx, Path("v1", "pods", rbac.Ref{Namespace: w.Namespace, Name: r.pod})+"/log", query, "*/*")
			if apierrors.IsBadRequest(errs[i]) || IsObjectNotFound(errs[i]) {
				// The container has not started, or the node has removed its log.
				errs[i] = gap.Error{Kind: report.NotKnown, Why: errs[i].Error()}
			}
		})
	}
	reads.Wait()
	return bytes.Join(texts, []byte("\n\n")), gap.Worst(errs...)
}

// trouble is 2 for a pod that has failed or has started and is not ready, 1 for one that has restarted, and else 0.
// One that has not started has no log.
func trouble(pod *corev1.Pod) int {
	worst := 0
	if pod.Status.Phase == corev1.PodFailed {
		return 2
	}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		restarted, ended := status.RestartCount > 0 || status.LastTerminationState.Terminated != nil, status.State.Terminated
		if !status.Ready && (restarted || status.State.Running != nil) && ended == nil || ended != nil && ended.ExitCode != 0 {
			return 2
		}
		if restarted {
			worst = 1
		}
	}
	return worst
}

func (v *View) podsOf(ctx context.Context, w *Workload) ([]*corev1.Pod, error) {
	pods := remote[corev1.Pod, *corev1.Pod]{
		client: v.Client, apiVersion: "v1", resource: "pods", pageSize: pageSize, convert: func(p *corev1.Pod) *corev1.Pod { return p },
	}
	switch selector, err := metav1.LabelSelectorAsSelector(w.selector); {
	case w.Kind == "Pod":
		pods.fields = "metadata.name=" + w.Name
	case w.selector != nil && err == nil:
		pods.selector = selector.String()
	default:
		// A CronJob has no selector.
		offspring := w.Offspring()
		pods.selector = labels.Set(w.Template.Labels).String()
		pods.drop = func(p *corev1.Pod) bool { return !offspring.MatchString("Pod/" + p.Name) }
	}
	return pods.list(ctx, w.Namespace)
}

// Events returns the messages of the warnings about the workload and its pods.
func (v *View) Events(ctx context.Context, w *Workload) ([]byte, error) {
	warnings, err := v.warnings.Get(w.Namespace, func() ([]warning, error) {
		events := remote[corev1.Event, warning]{
			client: v.Client, apiVersion: "v1", resource: "events", pageSize: pageSize, fields: "type!=" + corev1.EventTypeNormal,
			convert: func(e *corev1.Event) warning {
				return warning{e.InvolvedObject.Kind + "/" + e.InvolvedObject.Name, e.Message}
			},
		}
		return events.list(ctx, w.Namespace)
	})
	var messages []byte
	offspring := w.Offspring()
	for _, event := range warnings {
		if offspring.MatchString(event.about) {
			messages = append(messages, event.message+"\n\n"...)
		}
	}
	return messages, err
}

// warning is an event's message, with KIND/NAME of the object that it is about.
type warning struct{ about, message string }

// Offspring matches KIND/NAME of the workload and of what its controller makes, which may be gone by now.
func (w *Workload) Offspring() *regexp.Regexp {
	name, suffix := regexp.QuoteMeta(w.Name), `-[a-z0-9]{1,10}`
	pattern := w.Kind + "/" + name
	switch kind, _ := KindOfWorkload(w.Kind); kind.PodOwner {
	case "":
	case w.Kind:
		pattern += "|Pod/" + name + suffix
	default:
		pattern += "|" + kind.PodOwner + "/" + name + suffix + "|Pod/" + name + suffix + suffix
	}
	return regexp.MustCompile("^(" + pattern + ")$")
}
