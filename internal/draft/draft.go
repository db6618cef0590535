// Package draft does the mechanical half of writing a profile. From what the releases of an operator grant one
// account, it proposes a match, operations with severities, and version bounds. It does no I/O.
package draft

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Release is what the manifests of one release say about an account.
type Release struct {
	// Version may be empty if there is only one release.
	Version string
	Own     catalog.Clues
	Granted []probe.Check
	// Others are the other accounts of the manifests, which the profile must not match.
	Others []catalog.Clues
}

// Profile returns a working profile for the account. It needs at least one release.
func Profile(releases []Release) *catalog.Profile {
	releases = oldestFirst(releases)
	account := releases[0].Own.Account
	name := account.Name
	if isCommonName(name) {
		name = account.Namespace + "-" + strings.TrimSuffix(name, "default")
	}
	profile := catalog.NewProfile(strings.TrimSuffix(name, "-"))
	profile.Summary = "Drafted from what the manifests grant " + account.String() + "."
	profile.Match = matchFor(releases)

	history := historyOf(releases)
	profile.Upstream = history.versions.upstream()
	profile.Operations = operationsFor(history, newShapes(releases), account)
	profile.NeedsNothing = len(profile.Operations) == 0
	return profile
}

func oldestFirst(releases []Release) []Release {
	return slices.SortedStableFunc(slices.Values(releases), func(a, b Release) int { return compareVersions(a.Version, b.Version) })
}

// operationsFor sorts the rights into an operation for each shape, and those into rules by their bounds.
func operationsFor(h history, shapes shapes, account probe.Account) []catalog.Operation {
	byShape := map[shape][]probe.Check{}
	for _, check := range h.checks() {
		byShape[shapes.of(check)] = append(byShape[shapes.of(check)], check)
	}
	var operations []catalog.Operation
	for shape := range shapeCount {
		checks := byShape[shape]
		if len(checks) == 0 {
			continue
		}
		op := shape.operation(checks)
		for _, group := range h.byBounds(checks) {
			op.Rules = append(op.Rules, rulesFor(group, account)...)
		}
		operations = append(operations, op)
	}
	slices.SortStableFunc(operations, func(a, b catalog.Operation) int { return b.Severity.Compare(a.Severity) })
	return operations
}

// rulesFor puts settings in place of the account's namespace and name, so that the rules hold for any install.
func rulesFor(group bounded, account probe.Account) []catalog.Rule {
	var rules []catalog.Rule
	for _, scoped := range rbac.Rules(group.checks) {
		for _, policy := range scoped.Rules {
			rule := catalog.Rule{PolicyRule: policy, Namespace: scoped.Namespace, Versions: group.versions}
			if rule.Namespace == account.Namespace {
				rule.Namespace = "${namespace}"
			}
			for i, name := range rule.ResourceNames {
				if name == account.Namespace && slices.Equal(rule.Resources, []string{"namespaces"}) {
					rule.ResourceNames[i] = "${namespace}"
				}
			}
			rules = append(rules, rule)
		}
	}
	return rules
}
