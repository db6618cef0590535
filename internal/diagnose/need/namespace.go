package need

import (
	"cmp"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// writeNamespace plans the action of labelling or annotating a namespace: what the distribution charges
// for it, and a dry run by the verb that the operator uses.
func writeNamespace(s *subject.Subject, op *catalog.AppliedOperation, purpose Purpose) Plan {
	action := op.WritesNamespace
	if len(action.Labels)+len(action.Annotations) == 0 {
		return Plan{}
	}
	current := s.Namespaces[action.Name]
	writes := []probe.Check{{Verb: action.Verb, Resource: "namespaces", Name: action.Name}}
	if action.Creates {
		writes = append(writes, probe.Check{Verb: "create", Resource: "namespaces"})
	}
	plan := costs(s.Env, op.ID, op.PermanentOn, purpose, s.Env.Distros.NamespaceWrite(distro.NamespaceWrite{
		Namespace: action.Name,
		Set:       distro.Metadata{Labels: action.Labels, Annotations: action.Annotations},
		Current:   distro.Metadata{Labels: current.Value.Labels, Annotations: current.Value.Annotations},
	}), writes...)

	write := Write{Purpose: purpose, What: "namespace " + action.Name, Operation: op.ID, TargetUnread: current.Unread()}
	meta := metav1.ObjectMeta{Name: action.Name, Labels: action.Labels, Annotations: action.Annotations}
	path := cluster.Path("v1", "namespaces", rbac.Ref{Name: action.Name})
	if action.Creates {
		write.IfMissing = new(Create("v1", "Namespace", "", &corev1.Namespace{ObjectMeta: meta}))
	}
	switch {
	case current.Missing() && action.Creates:
		write.Request, write.IfMissing = *write.IfMissing, nil
	case current.Missing():
		write.Obstacle = gap.Error{Why: "it does not exist yet"}
	case action.Verb == "patch":
		write.Request = probe.Write{Method: http.MethodPatch, Path: path, Body: encode(&metav1.PartialObjectMetadata{ObjectMeta: meta})}
	case current.Value.Object == nil:
		// An update sends the whole object, which files do not keep.
		write.Obstacle = cmp.Or(current.Err, gap.ErrOutOfScope)
	default:
		write.Request = probe.Write{Method: http.MethodPut, Path: path, Body: encode(withMetadata(current.Value.Object, action))}
	}
	plan.Writes = []Write{write}
	return plan
}

func withMetadata(namespace *corev1.Namespace, action *catalog.NamespaceWrite) *corev1.Namespace {
	updated := namespace.DeepCopy()
	for key, value := range action.Labels {
		metav1.SetMetaDataLabel(&updated.ObjectMeta, key, value)
	}
	for key, value := range action.Annotations {
		metav1.SetMetaDataAnnotation(&updated.ObjectMeta, key, value)
	}
	updated.ResourceVersion = "" // So that a change since the read is no conflict.
	return updated
}
