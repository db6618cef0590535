package cause

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// nearMisses finds the bound rules that were meant to grant a denied check.
func (s *search) nearMisses() []Mistake {
	var mistakes []Mistake
	nearby := s.newNearby()
	for _, binding := range s.own {
		for _, role := range s.sourcesOf(s.Index.Role(binding.Role())) {
			for i := range role.Rules {
				mistakes = append(mistakes, s.missesOf(binding, role, i, nearby.of(&role.Rules[i]))...)
			}
		}
	}
	return mistakes
}

// sourcesOf returns the roles in which a role's rules can be edited.
func (s *search) sourcesOf(role *rbac.Role) []*rbac.Role {
	if role == nil || role.BuiltIn() {
		return nil
	}
	if len(role.Aggregates) == 0 {
		return []*rbac.Role{role}
	}
	var parts []*rbac.Role
	for i, roles := 0, s.Index.Roles(); i < len(roles); i++ {
		if role.Selects(&roles[i]) && len(roles[i].Aggregates) == 0 && !roles[i].BuiltIn() {
			parts = append(parts, &roles[i])
		}
	}
	return parts
}

// missesOf returns a cause for each way in which the rule misses, with all the checks that it explains.
func (s *search) missesOf(binding *rbac.Binding, role *rbac.Role, position int, denied []probe.Check) []Mistake {
	type group struct {
		slips  []slip
		checks []probe.Check
	}
	var groups []*group
	for _, check := range denied {
		if !binding.Covers(check) {
			continue
		}
		slips := s.slips(&role.Rules[position], check)
		if len(slips) == 0 {
			continue
		}
		i := slices.IndexFunc(groups, func(g *group) bool {
			return g.slips[0].field == slips[0].field && g.slips[0].certainty == slips[0].certainty
		})
		if i < 0 {
			i, groups = len(groups), append(groups, &group{})
		}
		for _, found := range slips {
			if !slices.Contains(groups[i].slips, found) {
				groups[i].slips = append(groups[i].slips, found)
			}
		}
		groups[i].checks = append(groups[i].checks, check)
	}
	var mistakes []Mistake
	for _, g := range groups {
		var faults, edits []string
		for _, found := range g.slips {
			faults = append(faults, fmt.Sprintf("%s has %s; %s: %s %s", found.field, found.has, found.why, found.verb, found.want))
			edits = append(edits, fmt.Sprintf("under %s, %s %s", found.field, found.verb, found.want))
		}
		place := fmt.Sprintf("%s, rule %d", role.AsRole(), position+1)
		mistakes = append(mistakes, Mistake{
			Code: report.NearMissRule, Checks: g.checks, Role: role.Ref, Slip: g.slips[0].has, Owner: role.Owner, certainty: g.slips[0].certainty,
			Message: place + ": " + strings.Join(faults, ". "), Edit: "In " + place + ": " + strings.Join(edits, "; "),
		})
	}
	return mistakes
}

// nearby finds the denied checks whose resource a rule may mean, so that a long role is not compared with all of them, rule by rule.
type nearby struct {
	*search
	// positions holds those in denied, by resource. served holds the resources that discovery lists.
	positions map[string][]int
	served    []string
}

func (s *search) newNearby() nearby {
	n := nearby{search: s, positions: map[string][]int{}}
	isServed := map[string]bool{}
	for i, check := range s.denied {
		n.positions[check.Resource] = append(n.positions[check.Resource], i)
		if s.apis.Lists(check.Group, check.Resource) && !isServed[check.Resource] {
			isServed[check.Resource], n.served = true, append(n.served, check.Resource)
		}
	}
	return n
}

func (n nearby) of(rule *rbacv1.PolicyRule) []probe.Check {
	positions := slices.Clone(n.positions[""]) // The checks on paths.
	for _, written := range rule.Resources {
		parent, _, _ := strings.Cut(strings.ToLower(written), "/")
		if parent == rbacv1.ResourceAll {
			return n.denied
		}
		bare, _, _ := strings.Cut(parent, ".")
		resources := append(pluralsOf(parent), parent, bare, strings.Split(written, "/")[0])
		if !slices.ContainsFunc(rule.APIGroups, func(group string) bool { return n.apis.Lists(group, parent) }) {
			resources = append(resources, slices.DeleteFunc(slices.Clone(n.served), func(served string) bool { return !spelling.Typo(parent, served) })...)
		}
		for _, resource := range resources {
			positions = append(positions, n.positions[resource]...)
		}
	}
	slices.Sort(positions)
	var checks []probe.Check
	for _, position := range slices.Compact(positions) {
		checks = append(checks, n.denied[position])
	}
	return checks
}
