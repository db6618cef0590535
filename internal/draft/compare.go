package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Compared is a release, with what the profile says that it does.
type Compared struct {
	Release
	Operations []catalog.AppliedOperation
	// OfSidecars holds the rules that the profiles of its sidecars list.
	OfSidecars []catalog.Rule
}

// Difference is what to change in a profile so that it holds for more releases.
type Difference struct {
	// Upstream names the releases too. It is empty if the profile has them all.
	Upstream catalog.Upstream
	// Added holds the rights that the releases grant and no operation has.
	Added []catalog.Operation
	// Dropped holds the rights that operations have and the releases do not grant.
	Dropped []Dropped
}

// Dropped is some rights of one operation, and the versions that lack them.
type Dropped struct {
	Operation string
	Versions  string
	Rules     []catalog.Rule
}

// Compare returns how the releases differ from the profile. It needs at least one.
func Compare(profile *catalog.Profile, compared []Compared) Difference {
	releases := make([]Release, len(compared))
	for i := range compared {
		releases[i] = compared[i].Release
	}
	unlistedIn := slices.Clone(releases)
	for i := range compared {
		unlistedIn[i].Granted = unlisted(compared[i].Granted, append(profile.RulesOf(compared[i].Version), compared[i].OfSidecars...))
	}
	releases = oldestFirst(releases)
	account, checked := releases[0].Own.Account, profile.Upstream.Checked
	added := historyOf(unlistedIn, checked...)
	difference := Difference{Added: operationsFor(added, newShapes(releases), account)}
	if len(added.versions) > len(checked) {
		difference.Upstream = added.versions.upstream()
	}

	lacking := map[string]map[probe.Check]map[string]bool{}
	for i := range compared {
		release := &compared[i]
		for id, checks := range ungranted(release) {
			for _, check := range checks {
				if lacking[id] == nil {
					lacking[id] = map[probe.Check]map[string]bool{}
				}
				if lacking[id][check] == nil {
					lacking[id][check] = map[string]bool{}
				}
				lacking[id][check][plainVersion(release.Version)] = true
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(lacking)) {
		h := history{versions: added.versions, having: lacking[id]}
		for _, group := range h.byBounds(h.checks()) {
			difference.Dropped = append(difference.Dropped, Dropped{Operation: id, Versions: group.versions, Rules: rulesFor(bounded{checks: group.checks}, account)})
		}
	}
	return difference
}

// unlisted returns what is granted and none of the rules lists, whatever their names and
// namespaces. A wildcard counts as listed if a rule lists some of it.
func unlisted(granted []probe.Check, rules []catalog.Rule) []probe.Check {
	listed := map[probe.Check]bool{}
	for _, rule := range rules {
		rule.ResourceNames = nil
		for _, check := range rbac.Checks([]rbacv1.PolicyRule{rule.PolicyRule}, "") {
			listed[check] = true
		}
	}
	return slices.DeleteFunc(rbac.SpellOutVerbs(granted), func(granted probe.Check) bool {
		granted.Name, granted.Namespace = "", ""
		if granted.Group != "*" && granted.Resource != "*" && granted.Path != "*" {
			return listed[granted]
		}
		wildcard := rbac.Rules([]probe.Check{granted})[0].Rules
		return slices.ContainsFunc(slices.Collect(maps.Keys(listed)), func(check probe.Check) bool { return check.AllowedByAny(wildcard) })
	})
}

// ungranted returns, by operation, the rights above info that the release does not grant. Those at info are for
// features that are off by default, which a default install has no reason to grant.
func ungranted(release *Compared) map[string][]probe.Check {
	granted := rbac.Rules(release.Granted)
	checks := map[string][]probe.Check{}
	for i := range release.Operations {
		op := &release.Operations[i]
		for _, rule := range op.Rules {
			for _, check := range rbac.Checks([]rbacv1.PolicyRule{rule.PolicyRule}, rule.Namespace) {
				if op.Rated != report.Info && !rbac.Allows(granted, check) {
					checks[op.ID] = append(checks[op.ID], check)
				}
			}
		}
	}
	return checks
}

// Text returns the difference as YAML to paste into the profile, with comments on where.
func (d Difference) Text(profile string) (string, error) {
	var text strings.Builder
	write := func(comment string, excerpt catalog.Excerpt) error {
		data, err := excerpt.YAML()
		fmt.Fprintf(&text, "\n# %s\n%s", comment, data)
		return err
	}
	if len(d.Added)+len(d.Dropped) == 0 {
		fmt.Fprintf(&text, "# The manifests grant just what profile %s lists.\n", profile)
	} else {
		fmt.Fprintf(&text, "# The manifests differ from profile %s.\n", profile)
	}
	var errs []error
	if len(d.Upstream.Checked) > 0 {
		errs = append(errs, write("Record that they were checked:", catalog.Excerpt{Upstream: d.Upstream}))
	}
	if len(d.Added) > 0 {
		errs = append(errs, write("Granted, and in no operation. Move each rule to the operation that uses it, or keep these:", catalog.Excerpt{Operations: d.Added}))
	}
	for _, dropped := range d.Dropped {
		fmt.Fprintf(&text, "\n# In operation %s, and not granted by %s. Bound these with versions, unless upstream forgot them:\n",
			report.Printable(dropped.Operation), cmp.Or(dropped.Versions, "any version"))
		for _, rule := range dropped.Rules {
			for _, line := range rule.Phrases() {
				fmt.Fprintf(&text, "#   %s\n", report.Printable(line))
			}
		}
	}
	return text.String(), errors.Join(errs...)
}
