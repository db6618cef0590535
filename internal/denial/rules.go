package denial

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// maxChecks bounds what a line of a log can multiply out to.
const maxChecks = 20_000

// addRules adds the checks of the rules, or marks the denial as cut if they would be too many.
func (d *Denial) addRules(rules []rbacv1.PolicyRule, namespace string) {
	total := len(d.Checks)
	for _, rule := range rules {
		total += len(rule.Verbs) * (len(rule.APIGroups)*len(rule.Resources)*max(len(rule.ResourceNames), 1) + len(rule.NonResourceURLs))
	}
	if total > maxChecks {
		d.Cut = true
		return
	}
	d.Checks = append(d.Checks, rbac.Checks(rules, namespace)...)
}

// listRules fills in the report's rules from the checks, with the verbs of each target together.
func (d *Denial) listRules() {
	positions := map[probe.Check]int{}
	for _, check := range d.Checks {
		target := probe.Check{Group: check.Group, Resource: check.RuleResource(), Path: check.Path}
		i, seen := positions[target]
		if !seen {
			i, positions[target] = len(d.Rules), len(d.Rules)
			d.Rules = append(d.Rules, report.DeniedRule{Group: strings.Clone(target.Group), Resource: strings.Clone(target.Resource), Path: strings.Clone(target.Path)})
		}
		if !slices.Contains(d.Rules[i].Verbs, check.Verb) {
			d.Rules[i].Verbs = append(d.Rules[i].Verbs, strings.Clone(check.Verb))
		}
	}
}
