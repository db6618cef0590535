package cause

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// slip is what one field of a rule has, where the check wants something close.
type slip struct {
	field, has, why string
	// verb and want make the edit: write "x", or add "x".
	verb, want string
	certainty  certainty
}

// slips returns what keeps the rule from granting the check, or nil if it was not meant to. Each field of the rule
// must either match or be a recognisable slip. A slip that is only likely counts if it is the only one, and if
// the check has no explanation of its own.
func (s *search) slips(rule *rbacv1.PolicyRule, check probe.Check) []slip {
	if check.Path != "" {
		return pathSlip(rule, check)
	}
	var slips []slip
	for _, field := range []struct {
		only func(*rbacv1.PolicyRule)
		find func(*rbacv1.PolicyRule, probe.Check) (slip, bool)
	}{
		{func(r *rbacv1.PolicyRule) { r.Resources = rule.Resources }, s.resourceSlip},
		{func(r *rbacv1.PolicyRule) { r.Verbs = rule.Verbs }, verbSlip},
		{func(r *rbacv1.PolicyRule) { r.APIGroups = rule.APIGroups }, s.groupSlip},
		{func(r *rbacv1.PolicyRule) { r.ResourceNames = rule.ResourceNames }, s.nameSlip},
	} {
		all := []string{rbacv1.ResourceAll}
		alone := rbacv1.PolicyRule{Verbs: all, APIGroups: all, Resources: all}
		if field.only(&alone); check.AllowedBy(&alone) {
			continue
		}
		found, near := field.find(rule, check)
		if !near {
			return nil
		}
		slips = append(slips, found)
	}
	doubtful := slices.ContainsFunc(slips, func(found slip) bool { return found.certainty != certain })
	if doubtful && (len(slips) > 1 || s.askedBy[check] != "") {
		return nil
	}
	return slips
}

func replace(field, has, why, want string) slip {
	return slip{field: field, has: fmt.Sprintf("%q", has), why: why, verb: "write", want: fmt.Sprintf("%q", want)}
}

func verbSlip(rule *rbacv1.PolicyRule, check probe.Check) (slip, bool) {
	for _, verb := range rule.Verbs {
		if strings.EqualFold(strings.TrimSpace(verb), check.Verb) {
			return replace("verbs", verb, "verbs are lower case", check.Verb), true
		}
		if slices.Contains(rbac.VerbsMeantBy(verb), check.Verb) {
			found := replace("verbs", verb, "there is no such verb", check.Verb)
			found.want = `"` + strings.Join(rbac.VerbsMeantBy(verb), `", "`) + `"`
			return found, true
		}
	}
	return slip{}, false
}

// groupSlip finds "core" or a version for a group, the wrong case, or the resource under a group that lacks it.
func (s *search) groupSlip(rule *rbacv1.PolicyRule, check probe.Check) (slip, bool) {
	for _, group := range rule.APIGroups {
		name, _, versioned := strings.Cut(group, "/")
		switch {
		case check.Group == "" && (name == "core" || name == "v1" || name == ""):
			return replace("apiGroups", group, "the core group has an empty name", ""), true
		case versioned && name == check.Group:
			return replace("apiGroups", group, "a group has no version", check.Group), true
		case strings.EqualFold(group, check.Group):
			return replace("apiGroups", group, "groups are lower case", check.Group), true
		}
	}
	// The same resource name in another group is a slip unless it means something there.
	meaningful := slices.ContainsFunc(rule.APIGroups, func(group string) bool {
		return s.neededResources[group+"/"+check.RuleResource()] || s.apis.Lists(group, check.Resource) && check.Resource != "events"
	})
	if meaningful || len(rule.APIGroups) == 0 || slices.Contains(rule.Resources, rbacv1.ResourceAll) {
		return slip{}, false
	}
	found := replace("apiGroups", rule.APIGroups[0], "the request for "+check.Resource+" goes to another group", check.Group)
	found.certainty = likely
	if len(rule.Resources) > 1 || strings.Contains(rule.APIGroups[0], ".") {
		found.verb = "add a rule with"
	}
	return found, true
}

// resourceSlip finds a singular, a Kind, a typo, the group or a wildcard in the name, or a missing subresource.
// An entry that the account needs as it stands is no slip.
func (s *search) resourceSlip(rule *rbacv1.PolicyRule, check probe.Check) (slip, bool) {
	want := check.RuleResource()
	for _, has := range rule.Resources {
		parent, subresource, _ := strings.Cut(has, "/")
		lower := strings.ToLower(parent)
		sameSubresource := strings.EqualFold(subresource, check.Subresource)
		switch {
		case s.neededResources[check.Group+"/"+has] || has == want:
		case strings.EqualFold(has, want):
			return replace("resources", has, "resources are lower case", want), true
		case sameSubresource && slices.Contains(pluralsOf(lower), check.Resource):
			return replace("resources", has, "a rule takes the plural in lower case", want), true
		case parent == check.Resource && subresource == "*" && check.Subresource != "":
			return replace("resources", has, "a subresource takes no wildcard", want), true
		case sameSubresource && parent == check.Resource+"."+check.Group:
			return replace("resources", has, "the group goes under apiGroups alone", want), true
		case parent == check.Resource && check.Subresource != "" && strings.TrimSuffix(strings.ReplaceAll(subresource, "-", ""), "s") == strings.TrimSuffix(check.Subresource, "s"),
			sameSubresource && s.apis.Lists(check.Group, check.Resource) && !s.apis.Lists(check.Group, parent) && spelling.Typo(parent, check.Resource):
			return replace("resources", has, "there is no such resource", want), true
		}
	}
	if check.Subresource != "" && slices.Contains(rule.Resources, check.Resource) && !s.byIntent[check] {
		found := replace("resources", check.Resource, "that does not cover its subresources", want)
		found.verb, found.certainty = "add", likely
		return found, true
	}
	return slip{}, false
}

// nameSlip finds resourceNames that the request cannot match.
func (s *search) nameSlip(rule *rbacv1.PolicyRule, check probe.Check) (slip, bool) {
	found := slip{field: "resourceNames", has: fmt.Sprintf("%q", rule.ResourceNames), certainty: likely}
	if len(rule.ResourceNames) == 1 {
		found.has = fmt.Sprintf("%q", rule.ResourceNames[0])
	}
	// Names that are needed with this verb are there on purpose. So are any, if only the rules show what is needed.
	if s.byIntent[check] || slices.ContainsFunc(rule.ResourceNames, func(name string) bool {
		named := check
		named.Name = name
		return s.isNeeded[named]
	}) {
		return slip{}, false
	}
	switch {
	case check.Name == "":
		found.why, found.verb, found.want = "the request names no object", "move "+check.Verb+" to a rule without", "resourceNames"
	case strings.Contains(found.has, "*"):
		found.why, found.verb, found.want = "names take no wildcard", "write", fmt.Sprintf("%q", check.Name)
	default:
		found.why, found.verb, found.want = "the request names another object", "add", fmt.Sprintf("%q", check.Name)
	}
	return found, true
}

func pathSlip(rule *rbacv1.PolicyRule, check probe.Check) []slip {
	for _, url := range rule.NonResourceURLs {
		near := check
		if near.Path = url; url != check.Path && strings.Trim(url, "/*") == strings.Trim(check.Path, "/") && near.AllowedBy(rule) {
			return []slip{replace("nonResourceURLs", url, "a path must match exactly", check.Path)}
		}
	}
	return nil
}

func pluralsOf(singular string) []string {
	return []string{singular + "s", singular + "es", strings.TrimSuffix(singular, "y") + "ies"}
}
