package need

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// isFixedObject reports whether a refused request is about an object that the account will go on using by that name:
// a lock, a named configuration, a namespace, a role. A grant for such a one keeps the name. Any other object is one
// of many that the account handles, and a grant pinned to it would fail on the next.
// ownNamespace is empty for a person.
func isFixedObject(check probe.Check, ownNamespace string) bool {
	const fixedKinds = " configmaps secrets leases namespaces roles clusterroles apiservices customresourcedefinitions" +
		" mutatingwebhookconfigurations validatingwebhookconfigurations securitycontextconstraints "
	switch {
	case !slices.Contains([]string{"get", "list", "watch", "create", "update", "patch", "delete"}, check.Verb):
		return true // A verb such as use, bind or impersonate is granted for a name on purpose.
	case check.Resource == "endpoints":
		return power.IsLockName(check.Name)
	case check.Resource == "configmaps" || check.Resource == "secrets":
		// A program keeps its configuration beside it, or reads the cluster's. What it touches elsewhere is its users'.
		if ownNamespace != "" && check.Namespace != ownNamespace && !power.IsSystemNamespace(check.Namespace) && !power.IsLockName(check.Name) {
			return false
		}
	}
	return strings.Contains(fixedKinds, " "+check.Resource+" ") && !looksGenerated(check.Name)
}

// looksGenerated recognises a long number, such as a time, and the suffix that generateName adds. That has no vowel.
func looksGenerated(name string) bool {
	const suffixLength = 5
	suffix := name[strings.LastIndexAny(name, "-.")+1:]
	random := len(suffix) >= suffixLength && strings.Trim(suffix, "bcdfghjklmnpqrstvwxz2456789") == "" && strings.ContainsAny(suffix, "2456789")
	return random || slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' }), func(number string) bool { return len(number) >= 8 })
}
