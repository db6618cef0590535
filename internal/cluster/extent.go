package cluster

import (
	"fmt"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The resources, as snapshots name them.
const (
	namespacesResource          = "namespaces"
	accountsResource            = "serviceaccounts"
	rolesResource               = "roles"
	roleBindingsResource        = "rolebindings"
	clusterRolesResource        = "clusterroles"
	clusterRoleBindingsResource = "clusterrolebindings"
	sccsResource                = "securitycontextconstraints"
	pspsResource                = "podsecuritypolicies"
	csvsResource                = "clusterserviceversions"
	webhooksResource            = "validatingwebhookconfigurations"
	templatesResource           = "podsecurityadmissionconfigurationtemplates"
	discoveryResource           = "discovery"
)

// An extent says whether absent from the files means absent from the cluster.
type extent interface {
	// doubt returns nil if the files hold every object of the resource in the namespace, or in the
	// whole cluster for "". Otherwise it says why they may not.
	doubt(resource, namespace string) error
}

// nothing is the extent of a diagnosis that has only a text to go by.
type nothing struct{}

func (nothing) doubt(string, string) error { return gap.ErrOutOfScope }

// recorded is the extent of a snapshot, which says itself what it lacks.
type recorded struct {
	unread    map[string]string
	namespace string
}

// What a snapshot records of a read that failed.
const (
	readForbidden = "forbidden"
	readFailed    = "the request failed"
)

func (r recorded) doubt(resource, namespace string) error {
	// A snapshot of one namespace still has every role and binding that reaches its accounts.
	limited := resource == namespacesResource || resource == accountsResource || resource == csvsResource || isWorkloadResource(resource)
	if limited && r.namespace != "" && namespace != r.namespace {
		return gap.Error{Kind: report.NotKnown, Why: "the snapshot is limited to namespace " + r.namespace}
	}
	why, unread := r.unread[resource]
	if !unread {
		return nil
	}
	doubt := gap.Error{Kind: report.Unanswered, Why: fmt.Sprintf("the snapshot lacks %s: %s", resource, why)}
	if why == readForbidden {
		doubt.Kind = report.NotPermitted
	}
	return doubt
}

// rendered is the extent of manifests that were never applied. They are the whole install, so an RBAC object
// that they lack does not exist. They say nothing of the cluster around it.
type rendered struct{ hasAccounts bool }

func (r rendered) doubt(resource, _ string) error {
	switch {
	case resource == namespacesResource || resource == webhooksResource:
		return gap.ErrOutOfScope
	case resource == templatesResource:
		return gap.Error{Kind: report.NotKnown, Why: "the files do not hold it"}
	case resource == accountsResource && !r.hasAccounts:
		return gap.Error{Kind: report.NotKnown, Why: "the files hold no ServiceAccount"}
	}
	return nil
}

func isWorkloadResource(resource string) bool {
	return slices.ContainsFunc(WorkloadKinds(), func(kind WorkloadKind) bool { return kind.Resource == resource })
}

// doubtAboutRole says why a role that the files lack may exist all the same, and is nil if it does not.
func (s *Snapshot) doubtAboutRole(ref rbac.Ref) error {
	switch extent := s.extent.(type) {
	case rendered:
		if ref.BuiltIn() {
			return gap.Error{Kind: report.NotKnown, Why: "the files lack the built-in " + ref.AsRole()}
		}
	case recorded:
		// Of other namespaces' Roles, a limited snapshot keeps only those that its bindings refer to.
		referredTo := slices.ContainsFunc(s.RoleBindings, func(b rbac.Binding) bool { return b.Role() == ref })
		if ref.Namespace != "" && extent.namespace != "" && ref.Namespace != extent.namespace && !referredTo {
			return extent.doubt(accountsResource, ref.Namespace)
		}
	}
	return nil
}
