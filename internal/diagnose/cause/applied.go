package cause

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// AppliedFix is a fix that was applied to the account earlier.
type AppliedFix struct {
	Binding *rbac.Binding
	// OwnsRole means that the role came with the fix, and that nothing else refers to it.
	OwnsRole bool
	// OutdatedBy holds bindings that are no fixes, if together they grant all of it.
	OutdatedBy []rbac.Ref
	// Needed means that it grants a known need, and that only fixes do.
	Needed bool
}

// appliedFixes compares each fix with the account's other bindings.
func appliedFixes(s *subject.Subject, needs []verdict.Need, index *rbac.Index) []AppliedFix {
	var fixes []AppliedFix
	_, others := split(slices.Concat(s.Around.Own, s.Around.ThroughGroups), func(g subject.Grant) bool { return g.Binding.IsFix() })
	allRead := !slices.ContainsFunc(others, func(g subject.Grant) bool { return g.Role.Unread() && !g.Binding.Role().BuiltIn() })
	for _, grant := range s.Around.Own {
		if !grant.Binding.IsFix() || grant.Role.Err != nil {
			continue
		}
		role := grant.Binding.Role()
		// A second label may make the role part of an aggregated one, and a gap may hide a binding of it.
		isUnshared := len(index.BindingsOfRole(role)) == 1 && len(grant.Role.Value.Labels) <= 1 && (role.Namespace != "" || len(s.Gaps) == 0)
		fix := AppliedFix{Binding: grant.Binding, OwnsRole: role.IsFix() && isUnshared}
		// Someone else who was added to the binding may still need it.
		if len(grant.Binding.Subjects) == 1 {
			fix.OutdatedBy = grantingAll(others, grant.Checks())
		}
		fix.Needed = allRead && slices.ContainsFunc(neededChecks(s, needs, grant), func(check probe.Check) bool {
			return grants(grant, check) && grantingAll(others, []probe.Check{check}) == nil
		})
		fixes = append(fixes, fix)
	}
	return fixes
}

// neededChecks returns the needs that are met, but for the optional ones. Two needs disappear once they are met, so they
// are read from the grant: use of a pod policy and, without a profile, the rules of an existing role that the fix bound.
func neededChecks(s *subject.Subject, needs []verdict.Need, grant subject.Grant) []probe.Check {
	wasMeant := !grant.Binding.Role().IsFix() && !s.HasOwnProfile()
	checks := filter(grant.Checks(), func(check probe.Check) bool { return wasMeant || check.Verb == "use" && len(s.Workloads) > 0 })
	for i := range needs {
		if n := &needs[i]; n.Outcome == probe.Allowed && n.Severity != report.Info {
			checks = append(append(checks, n.Check), n.Unless...)
		}
	}
	return checks
}

// grantingAll returns a binding for each check, or nil if one has none.
func grantingAll(candidates []subject.Grant, checks []probe.Check) []rbac.Ref {
	var bindings []rbac.Ref
	for _, check := range checks {
		i := slices.IndexFunc(candidates, func(g subject.Grant) bool { return grants(g, check) })
		if i < 0 {
			return nil
		}
		bindings = distinct.Append(bindings, candidates[i].Binding.Ref)
	}
	return bindings
}

func grants(g subject.Grant, check probe.Check) bool {
	return g.Binding.Covers(check) && g.Role.Value.Allows(check)
}
