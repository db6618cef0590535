package power

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Harmless reports whether anyone may be granted the check in their own namespace, on their own word. The list is
// fixed: the reads that the stock role view gives, events, leases, and a lock by its name. A system namespace
// holds the cluster's own locks and configuration, so no write there is harmless.
func (s *Scale) Harmless(check probe.Check, ownNamespace string) bool {
	access := accessOf(check.Verb)
	switch {
	case check.Namespace != ownNamespace || access == other:
		return false
	case access == read && check.AllowedByAny(s.view):
		return true
	case access != read && IsSystemNamespace(ownNamespace) || check.Subresource != "":
		return false
	}
	switch check.Group + "/" + check.Resource {
	case "/events", "events.k8s.io/events", "coordination.k8s.io/leases":
		return true
	case "/configmaps", "/endpoints":
		return access == edit && IsLockName(check.Name)
	}
	return false
}

// IsLockName reports whether a ConfigMap or Endpoints of this name is evidently the lock of a leader election.
func IsLockName(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' }), func(word string) bool {
		return word == "lock" || word == "election" || strings.HasPrefix(word, "leader")
	})
}
