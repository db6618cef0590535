// Package power says how much a right lets an account do. A fix that nobody has vouched for is printed live only
// if it is harmless, or if it does not outrank what an administrator has given the account already.
// docs/security.md states the rule. It does no I/O.
package power

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Rank is a step of power. Each is taken to include those below it.
type Rank int

// The ranks.
const (
	// Nothing is what every authenticated user may do.
	Nothing Rank = iota
	// Inventory is reading cluster-scoped objects such as nodes, and asking the server about others' tokens and rights.
	Inventory
	// Reading is reading namespaced objects, but for Secrets.
	Reading
	// Changing is writing objects that open no way to more power.
	Changing
	// Secrets is reading Secrets.
	Secrets
	// Workloads is writing pod specs, and whatever else reaches the credentials of pods.
	Workloads
	// Delegating is writing ClusterRoles and their bindings.
	Delegating
	// Everything is cluster-admin's power, and any right whose effect is not known.
	Everything
)

// Scale ranks rights. It is read-only once made.
type Scale struct {
	apis   cluster.APIs
	view   []rbacv1.PolicyRule
	rights []right
}

// NewScale takes the roles that Kubernetes ships. It goes by those and by the built-in APIs alone, never by
// the cluster's, where a tenant's CRD or an aggregated role could make anything look ordinary.
func NewScale(builtIns *rbac.Index) *Scale {
	return &Scale{apis: cluster.BuiltInAPIs(), view: builtIns.Role(rbac.Ref{Name: "view"}).Rules, rights: rankedRights()}
}

// Of returns the most that a granted right could mean: the highest of the listed rights that it includes. Of the
// rest, reading or deleting a built-in resource and writing its status are ordinary. All else is not known.
func (s *Scale) Of(check probe.Check) Rank {
	rank, listed := Nothing, false
	for _, r := range s.rights {
		if r.includedIn(check) && (!r.inSystemNamespaces || check.Namespace == "" || IsSystemNamespace(check.Namespace)) {
			rank, listed = max(rank, r.rank), true
		}
	}
	hasWildcard := strings.Contains(check.Group+check.Resource+check.Subresource+check.Path, "*")
	isBuiltIn := s.apis.Lists(check.Group, check.Resource) || check.Group == "extensions" || check.Resource == "podsecuritypolicies" && check.Group == "policy"
	isOrdinary := isBuiltIn && slices.Contains([]string{"", "status", "scale"}, check.Subresource)
	switch access := accessOf(check.Verb); {
	case hasWildcard:
		return Everything
	case check.Verb == "use" && check.Name != "" && listed:
		return OfPolicy(strings.Contains(check.Name, "privileged")) // Here the policy is known by its name alone.
	case listed:
		return rank
	case check.Path != "" && check.Verb == "get":
		return rankOfPath(check.Path)
	case isOrdinary && access == read && isAuthenticationConfig(check):
		return Inventory
	case isOrdinary && access == read && s.apis.ClusterScoped(check.Group, check.Resource):
		return Inventory
	case isOrdinary && access == read:
		return Reading
	case isOrdinary && (access == remove || access == edit && check.Subresource != ""):
		return Changing
	}
	return Everything
}

func rankOfPath(path string) Rank {
	switch first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); first {
	case "api", "apis", "openapi", "version", "healthz", "livez", "readyz":
		return Nothing
	case "metrics":
		return Inventory
	}
	return Everything // /logs and /debug show credentials.
}

// isAuthenticationConfig picks out the ConfigMap that holds only the cluster's public client CAs.
func isAuthenticationConfig(check probe.Check) bool {
	return check.Resource == "configmaps" && check.Namespace == metav1.NamespaceSystem && check.Name == "extension-apiserver-authentication"
}

// IsSystemNamespace reports whether Kubernetes or a distribution keeps its own configuration in the namespace.
func IsSystemNamespace(namespace string) bool {
	return slices.ContainsFunc([]string{"kube-", "openshift-", "cattle-"}, func(prefix string) bool { return strings.HasPrefix(namespace+"-", prefix) })
}

// access is a group of verbs that give the same power over a resource.
type access int

const (
	// other is any verb that is not listed, and the wildcard.
	other access = iota
	read
	create
	edit
	remove
)

func accessOf(verb string) access {
	switch verb {
	case "get", "list", "watch":
		return read
	case "create":
		return create
	case "update", "patch":
		return edit
	case "delete", "deletecollection":
		return remove
	}
	return other
}
