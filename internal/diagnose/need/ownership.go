package need

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// own returns what the admission plugin OwnerReferencesPermissionEnforcement asks for. A reference that blocks
// the owner's deletion takes update on the owner's finalizers. Adding one to an existing child takes delete on it.
func own(env *subject.Environment, owns *catalog.Ownership, purpose Purpose) []Need {
	var checks []probe.Check
	if !owns.NonBlocking {
		checks = append(checks, finalizersOf(owns))
	}
	if owns.Adopts {
		for _, child := range owns.Children {
			group, resource, grouped := strings.Cut(child, "/")
			if !grouped {
				group, resource = "", child
			}
			checks = append(checks, probe.Check{Verb: "delete", Group: group, Resource: resource, Namespace: owns.Namespace})
		}
	}
	return forEach(env, Need{Purpose: purpose, Code: report.OwnerReference, Ownership: owns, Evidence: []string{"it sets owner references to a " + owns.Kind}}, checks...)
}

func finalizersOf(owns *catalog.Ownership) probe.Check {
	check := probe.Check{Verb: "update", Group: schema.FromAPIVersionAndKind(owns.APIVersion, "").Group, Resource: owns.Resource, Subresource: "finalizers"}
	if !owns.ClusterScoped {
		check.Namespace = owns.Namespace
	}
	return check
}
