package need

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// misspeltRules finds the account's rules that grant nothing, where one small edit makes them name something that is served.
func misspeltRules(s *subject.Subject) []clue {
	var clues []clue
	for _, grant := range s.Around.Own {
		role := &grant.Role.Value
		for i := range role.Rules {
			if role.BuiltIn() {
				break
			}
			for _, fix := range corrections(s.Env.APIs, &role.Rules[i], grant.Binding.Namespace) {
				clues = append(clues, clue{
					checks: fix.meant, severity: fix.severity, code: report.NearMissRule, breaks: "A rule that was written for it grants nothing.",
					message: role.AsRole() + " has a misspelt rule",
				})
			}
		}
	}
	return clues
}

// correction is what one entry of a rule's resources grants as it is written, and what it was meant to.
type correction struct {
	written, meant []probe.Check
	severity       report.Severity
}

// corrections returns one for each resource of the rule that is misspelt, or whose groups or verbs are.
//
// A rule's lists multiply out, and most products of a rule with several groups mean nothing. So a resource is
// misspelt only if none of the groups has it. A group that is not served may be a project that is not installed.
func corrections(apis cluster.APIs, rule *rbacv1.PolicyRule, namespace string) []correction {
	var verbs []string
	for _, verb := range rule.Verbs {
		verbs = append(verbs, rbac.VerbsMeantBy(verb)...)
	}
	// A verb such as impersonate or use is asked about resources that discovery does not list.
	hasSpecialVerb := slices.ContainsFunc(verbs, func(verb string) bool { return verb != "*" && !rbac.IsUsualVerb(verb) })
	var all []correction
	for _, resource := range rule.Resources {
		written := rbacv1.PolicyRule{Verbs: rule.Verbs, APIGroups: rule.APIGroups, Resources: []string{resource}, ResourceNames: rule.ResourceNames}
		meant, severity := written, report.Warning
		meant.Verbs = verbs
		if group, corrected, found := correctTarget(apis, rule.APIGroups, resource); found && !hasSpecialVerb {
			meant.APIGroups, meant.Resources = []string{group}, []string{corrected}
			// Charts keep the retired group for old clusters, in programs that have long stopped asking for these kinds.
			if slices.Contains(rule.APIGroups, retiredGroup) && corrected == resource && len(rule.APIGroups) > 1 {
				severity = report.Info
			}
		} else if parent, _, _ := strings.Cut(resource, "/"); slices.Equal(verbs, rule.Verbs) {
			continue
		} else {
			meant.APIGroups = slices.DeleteFunc(slices.Clone(rule.APIGroups), func(group string) bool { return !apis.Lists(group, parent) })
		}
		all = append(all, correction{rbac.Checks([]rbacv1.PolicyRule{written}, namespace), rbac.Checks([]rbacv1.PolicyRule{meant}, namespace), severity})
	}
	return all
}

// retiredGroup held Deployments and Ingresses before Kubernetes 1.16 and 1.22.
const retiredGroup = "extensions"

// correctTarget returns the served group and resource that an entry was meant to name, if it names none as it is.
func correctTarget(apis cluster.APIs, groups []string, entry string) (group, resource string, found bool) {
	parent, subresource, _ := strings.Cut(entry, "/")
	subresource = correctSubresource(parent, subresource)
	withSubresource := func(name string) string { return strings.TrimSuffix(name+"/"+subresource, "/") }
	var known []string
	for _, written := range groups {
		group := correctGroup(written)
		isJudged := len(apis[group]) > 0 || group == retiredGroup
		if !isJudged || parent == "*" && group == written || isUnlisted(parent) || apis.Lists(written, parent) && withSubresource(parent) == entry {
			return "", "", false
		}
		known = append(known, group)
	}
	for _, group := range known {
		if name := correctResource(apis[group], group, parent); name != "" {
			return group, withSubresource(name), true
		}
	}
	// The resource is spelt right, and lies in another group. Kubernetes' own come first, since many projects reuse their names.
	having := slices.DeleteFunc(apis.Groups(), func(group string) bool { return !apis.Lists(group, parent) })
	if own := slices.DeleteFunc(slices.Clone(having), func(group string) bool { return !cluster.IsKubernetesGroup(group) }); len(own) > 0 {
		return own[0], withSubresource(parent), !slices.ContainsFunc(known, func(group string) bool { return !cluster.IsKubernetesGroup(group) })
	}
	if len(having) == 1 {
		return having[0], withSubresource(parent), true
	}
	return "", "", false
}

// correctGroup drops a version, and knows the names that people give the core group.
func correctGroup(written string) string {
	group, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(written)), "/")
	if group == "core" || group == "v1" {
		return ""
	}
	return group
}

// correctResource finds the served resource for a plural in another case, a Kind, a singular, a name with its group, or a typo.
func correctResource(served map[string]cluster.APIResource, group, written string) string {
	name := strings.TrimSuffix(strings.ToLower(written), "."+group)
	if _, isServed := served[name]; isServed || name == "*" {
		return name
	}
	var typos []string
	for plural, resource := range served {
		if strings.EqualFold(resource.Kind, name) || name+"s" == plural {
			return plural
		}
		if spelling.OneSlip(plural, name) {
			typos = append(typos, plural)
		}
	}
	if len(typos) == 1 {
		return typos[0]
	}
	return ""
}

// correctSubresource knows only those of pods. Discovery does not list all that others have.
func correctSubresource(resource, written string) string {
	if meant := map[string]string{"logs": "log", "port-forward": "portforward", "portForward": "portforward", "evictions": "eviction"}[written]; meant != "" && strings.EqualFold(resource, "pods") {
		return meant
	}
	return written
}

// isUnlisted knows the resources that authorization asks about and that discovery never has, or no longer has.
func isUnlisted(resource string) bool {
	return slices.Contains([]string{"users", "groups", "userextras", "uids", "signers", "bindings", "componentstatuses", "podsecuritypolicies"}, resource)
}
