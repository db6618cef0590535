package catalog

import (
	"slices"

	"github.com/Masterminds/semver/v3"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// partsOf returns what this version does of an operation: a part for each necessity that its rights have.
// An error that is not certain is a warning.
func (b *basis) partsOf(op *Operation) []AppliedOperation {
	var parts []AppliedOperation
	whole := b.ruling(op.Versions, "")
	if whole.necessity == needless {
		return nil
	}
	for _, wanted := range []necessity{certain, doubted, disputed} {
		part := AppliedOperation{Operation: op.withoutActions(), Rated: op.Severity, Disputed: wanted == disputed}
		if whole.necessity == wanted {
			part.Operation, part.Since = *op, whole.since
		}
		part.Rules, part.CreatesRoles = b.rulesThatAre(wanted, op, op.Rules), nil
		for _, role := range op.CreatesRoles {
			isEmptyRole := len(role.Rules) == 0 && whole.necessity == wanted
			if role.Rules = b.rulesThatAre(wanted, op, role.scopedRules()); len(role.Rules) > 0 || isEmptyRole {
				part.CreatesRoles = append(part.CreatesRoles, role)
			}
		}
		if wanted != certain && part.Severity == report.Error {
			part.Severity = report.Warning
		}
		if len(part.Rules) > 0 || len(part.Actions()) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func (b *basis) rulesThatAre(wanted necessity, op *Operation, rules []Rule) []Rule {
	var kept []Rule
	for _, rule := range rules {
		ruling := b.ruling(op.Versions, rule.Versions)
		necessity := ruling.necessity
		if necessity == disputed && op.Severity == report.Error && b.essential != nil && !slices.ContainsFunc(rule.checks(), func(c probe.Check) bool { return !b.essential()[c] }) {
			necessity = certain
		}
		if necessity == wanted {
			rule.Since = ruling.since
			kept = append(kept, rule)
		}
	}
	return kept
}

// essentialToAll returns the rights that each of the versions needs for an operation rated error. A right can
// move from one rule to another between releases, as when a role that the operator creates is renamed.
func essentialToAll(versions []*semver.Version, operations []*Operation) map[probe.Check]bool {
	needing := map[probe.Check][]versionRange{}
	for _, op := range operations {
		if op.Severity != report.Error {
			continue
		}
		rules := op.Rules
		for _, role := range op.CreatesRoles {
			rules = slices.Concat(rules, role.scopedRules())
		}
		for i := range rules {
			within := parseRange(op.Versions, rules[i].Versions)
			for _, check := range rules[i].checks() {
				needing[check] = append(needing[check], within)
			}
		}
	}
	essential := map[probe.Check]bool{}
	for check, ranges := range needing {
		essential[check] = len(versions) > 0 && !slices.ContainsFunc(versions, func(version *semver.Version) bool {
			return !slices.ContainsFunc(ranges, func(r versionRange) bool { return r.has(version) })
		})
	}
	return essential
}

// scopedRules returns the role's rules, each with the namespace in which its creator must hold it.
func (r *CreatedRole) scopedRules() []Rule {
	rules := slices.Clone(r.Rules)
	for i := range rules {
		rules[i].Namespace = r.Ref().Namespace
	}
	return rules
}

func (r *Rule) checks() []probe.Check {
	return rbac.Checks([]rbacv1.PolicyRule{r.PolicyRule}, r.Namespace)
}

// RulesOf returns the rules that one version needs under any settings, with those of the roles that it creates
// and of the kinds that own its objects. Their names and namespaces are not filled in.
func (p *Profile) RulesOf(version string) []Rule {
	b := (&Recognition{Profile: p, Version: version}).basis()
	var rules []Rule
	for i := range p.Operations {
		for _, part := range b.partsOf(&p.Operations[i]) {
			rules = append(rules, part.Rules...)
			for _, role := range part.CreatesRoles {
				rules = append(rules, role.Rules...)
			}
			for _, owns := range part.Owns {
				group := schema.FromAPIVersionAndKind(owns.APIVersion, "").Group
				rules = append(rules, Rule{PolicyRule: rbacv1.PolicyRule{Verbs: []string{"update"}, APIGroups: []string{group}, Resources: []string{owns.Resource + "/finalizers"}}})
			}
		}
	}
	return rules
}

func (op *Operation) withoutActions() Operation {
	return Operation{
		ID: op.ID, Breaks: op.Breaks, Severity: op.Severity, Feature: op.Feature, Sample: op.Sample,
		Permanent: op.Permanent, PermanentOn: op.PermanentOn,
	}
}
