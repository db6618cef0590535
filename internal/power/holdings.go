package power

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Holdings is what an account holds in the whole cluster.
type Holdings struct {
	scale *Scale
	all   rbac.Role
	// verbsInGroup holds, for each API group, the verbs of the rules that no names limit.
	verbsInGroup map[string][]string
	rank         Rank
}

// Holdings ranks rules at the least that they could mean: an account has a rank only if its rules prove it.
// A rule with resourceNames proves none, and neither does one that only deletes, or one on an unknown resource.
func (s *Scale) Holdings(rules []rbacv1.PolicyRule) Holdings {
	h := Holdings{scale: s, all: rbac.Role{Rules: rules}.Indexed(), verbsInGroup: map[string][]string{}}
	for _, rule := range rules {
		for _, group := range rule.APIGroups {
			if len(rule.ResourceNames) == 0 {
				h.verbsInGroup[group] = distinct.Append(h.verbsInGroup[group], rule.Verbs...)
			}
		}
	}
	holdsAny := func(verbs, group, resources string) bool {
		proof := rbacv1.PolicyRule{Verbs: strings.Fields(verbs), APIGroups: []string{group}, Resources: strings.Fields(resources)}
		return slices.ContainsFunc(rbac.Checks([]rbacv1.PolicyRule{proof}, ""), h.Has)
	}
	const reads, writes = "get list watch", "create update patch"
	delegates := holdsAny(writes, rbacv1.GroupName, "clusterroles") && holdsAny(writes, rbacv1.GroupName, "clusterrolebindings")
	switch {
	case delegates && holdsAny("bind", rbacv1.GroupName, "clusterroles") && holdsAny("escalate", rbacv1.GroupName, "clusterroles"):
		h.rank = Everything
	case delegates:
		h.rank = Delegating
	case holdsAny("create", "", "pods") || holdsAny(writes, "apps", "deployments daemonsets statefulsets replicasets") || holdsAny("create", "batch", "jobs cronjobs"):
		h.rank = Workloads
	case holdsAny(reads, "", "secrets"):
		h.rank = Secrets
	case holdsAny("update patch", "", "configmaps services endpoints persistentvolumeclaims persistentvolumes nodes namespaces"):
		h.rank = Changing
	case holdsAny("list watch", "", "pods configmaps services endpoints") || holdsAny("list watch", "apps", "deployments"):
		h.rank = Reading
	case holdsAny(reads, "", "nodes namespaces persistentvolumes") || holdsAny("create", "authorization.k8s.io", "subjectaccessreviews"):
		h.rank = Inventory
	}
	return h
}

// Has reports whether the account holds the very check, in any namespace.
func (h Holdings) Has(check probe.Check) bool { return h.all.Allows(check) }

// Reach reports whether the account has a rank.
func (h Holdings) Reach(rank Rank) bool { return h.rank >= rank }

// RankWith reports whether a grant of the check would make the account no more powerful. It would not if the account
// has that rank, or has the same access to the same objects by another verb. For a resource that is not built in,
// the same access to another resource of its API group will do, since nothing ranks one above another.
func (h Holdings) RankWith(check probe.Check) bool {
	if h.Reach(h.scale.Of(check)) || h.Has(check) {
		return true
	}
	access := accessOf(check.Verb)
	for _, verb := range []string{"get", "list", "watch", "update", "patch", "delete", "deletecollection"} {
		sibling := check
		// On a subresource, get may be a way in, as on pods/exec, while list means nothing.
		if sibling.Verb = verb; accessOf(verb) == access && h.Has(sibling) && (check.Subresource == "" || access == edit) {
			return true
		}
	}
	return h.scale.isUnknownGroup(check) && slices.ContainsFunc(h.verbsInGroup[check.Group], func(verb string) bool {
		return access == read && accessOf(verb) == read || verb == "*" || accessOf(verb) == create || accessOf(verb) == edit
	})
}

// isUnknownGroup reports whether the check is on a custom resource that has no rank of its own.
func (s *Scale) isUnknownGroup(check probe.Check) bool {
	_, builtIn := s.apis[check.Group]
	return !builtIn && strings.Contains(check.Group, ".") && !slices.ContainsFunc(s.rights, func(r right) bool { return r.includedIn(check) })
}

// OfPolicy ranks the use of an SCC or a PodSecurityPolicy. One that allows privileged containers is a way onto
// every node. Any other ranks with writing ClusterRoles and their bindings, as operators that hand out SCCs do.
func OfPolicy(privileged bool) Rank {
	if privileged {
		return Everything
	}
	return Delegating
}
