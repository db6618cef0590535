package need

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Write is something that the operator writes. A dry run of it meets admission, which no access review does.
type Write struct {
	Purpose
	// What names the object: "namespace web".
	What    string
	Request probe.Write
	// IfMissing is sent if the object of Request turns out not to exist.
	IfMissing *probe.Write
	// Obstacle says why it cannot be tried, if it cannot.
	Obstacle error

	// Operation is set on the write of a namespace, to find the needs that are its cost.
	Operation string
	// TargetUnread means that the namespace could not be read, so the write may change nothing.
	TargetUnread bool
	// Namespace is that of a role or binding, and so where its rules must be held.
	Namespace string

	role *rbacv1.Role
}

// Create returns the request that creates an object of a built-in kind.
func Create(apiVersion, kind, namespace string, object runtime.Object) probe.Write {
	object.GetObjectKind().SetGroupVersionKind(schema.FromAPIVersionAndKind(apiVersion, kind))
	path := cluster.Path(apiVersion, strings.ToLower(kind)+"s", rbac.Ref{Namespace: namespace})
	return probe.Write{Method: http.MethodPost, Path: path, Body: encode(object)}
}

// encode cannot fail: it gets Kubernetes' own types alone.
func encode(object runtime.Object) []byte {
	data, _ := json.Marshal(object)
	return data
}

// joinWrites makes one write of those to the same role or binding. Several operations may each add rules
// to a role that the operator creates whole. It matters as much as the most severe of them.
func joinWrites(writes []Write) []Write {
	var joined []Write
	for _, write := range writes {
		i := slices.IndexFunc(joined, func(w Write) bool { return w.What == write.What && w.Namespace == write.Namespace })
		if i < 0 || write.Operation != "" {
			joined = append(joined, write)
			continue
		}
		if write.Severity.Compare(joined[i].Severity) > 0 {
			joined[i].Purpose = write.Purpose
		}
		if role := joined[i].role; role != nil {
			role.Rules = slices.Concat(role.Rules, write.role.Rules)
			joined[i].Request.Body = encode(role)
		}
	}
	return joined
}
