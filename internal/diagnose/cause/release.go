package cause

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Releases is what the labels of the account's own roles say about denied checks.
type Releases struct {
	// Outdated holds, for a right that is new in some release, a role from before that release.
	Outdated map[probe.Check]*rbac.Role
	// LeftOut holds the rights that the roles of a release past the newest checked one do not grant.
	LeftOut map[probe.Check]bool
}

// compareReleases looks at the roles that the installer gave the account in the scope of each check.
func compareReleases(account probe.Account, denied []Denied, index *rbac.Index) Releases {
	releases := Releases{Outdated: map[probe.Check]*rbac.Role{}, LeftOut: map[probe.Check]bool{}}
	for _, d := range denied {
		profile, check := d.Lead.Origin.Profile, d.Lead.Check
		if profile == nil || profile.Version == "" {
			continue
		}
		roles := labelledRolesOver(check, account, index)
		if i := slices.IndexFunc(roles, func(role *rbac.Role) bool { return d.Lead.Since != "" && profile.Predates(role, d.Lead.Since) }); i >= 0 {
			releases.Outdated[check] = roles[i]
		}
		// A log, a CSV or a distribution asks for a right whatever the release.
		onlyByProfile := !slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool {
			return n.Origin.Profile != profile || n.Code != "" && n.Code != report.Escalation
		})
		releases.LeftOut[check] = onlyByProfile && len(roles) > 0 && !slices.ContainsFunc(roles, func(role *rbac.Role) bool { return !profile.IsUncheckedRole(role) })
	}
	return releases
}

// labelledRolesOver returns the account's roles that name a release and are bound where the check lies.
// Those that would most likely hold it come first: the ones with rules for its API group.
func labelledRolesOver(check probe.Check, account probe.Account, index *rbac.Index) []*rbac.Role {
	var roles []*rbac.Role
	for _, binding := range index.DirectBindings(account) {
		if role := index.Role(binding.Role()); role != nil && role.Release.Version+role.Release.Chart != "" && binding.Covers(check) {
			roles = append(roles, role)
		}
	}
	likely, others := split(roles, func(role *rbac.Role) bool {
		return slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.APIGroups, check.Group) })
	})
	return append(likely, others...)
}
