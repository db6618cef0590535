package rbac

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

const usualVerbs = "get list watch create update patch delete"

// IsUsualVerb reports whether requests have the verb.
func IsUsualVerb(verb string) bool {
	return slices.Contains(strings.Fields(usualVerbs+" deletecollection"), verb)
}

// VerbsMeantBy returns what someone meant who wrote a verb in upper case, or a word such as read that is none.
// Any other verb stands for itself: projects define their own.
func VerbsMeantBy(written string) []string {
	verb := strings.ToLower(strings.TrimSpace(written))
	if IsUsualVerb(verb) {
		return []string{verb}
	}
	return strings.Fields(cmp.Or(map[string]string{
		"read": "get list watch", "write": "create update patch", "put": "update", "post": "create", "modify": "update patch", "remove": "delete",
	}[verb], written))
}

// SpellOutVerbs replaces * on a named resource with the usual verbs. A review for * itself
// would refuse a role that was narrowed to those and is enough.
func SpellOutVerbs(checks []probe.Check) []probe.Check {
	var spelt []probe.Check
	for _, check := range checks {
		verbs := []string{check.Verb}
		switch {
		case check.Verb != "*" || check.Group == "*" || check.Resource == "*":
		case check.Path != "":
			verbs = []string{"get"}
		case check.Subresource == "":
			verbs = strings.Fields(usualVerbs)
		default:
			verbs = strings.Fields(cmp.Or(map[string]string{"status": "get update patch", "scale": "get update patch", "finalizers": "update"}[check.Subresource], "get create"))
		}
		for _, check.Verb = range verbs {
			spelt = append(spelt, check)
		}
	}
	return spelt
}
