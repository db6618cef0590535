package draft

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// timeline is distinct versions, oldest first. It holds "" for the one release of manifests that show no version.
type timeline []string

func newTimeline(versions []string) timeline {
	var plain []string
	for _, version := range versions {
		plain = append(plain, plainVersion(version))
	}
	slices.SortFunc(plain, compareVersions)
	return slices.Compact(plain)
}

// plainVersion drops a v, zeros in front and a vendor's suffix.
func plainVersion(text string) string {
	if version := catalog.ParseVersion(text); version != nil {
		return version.String()
	}
	return ""
}

func compareVersions(a, b string) int {
	if x, y := catalog.ParseVersion(a), catalog.ParseVersion(b); x != nil && y != nil {
		return x.Compare(y)
	}
	return strings.Compare(a, b)
}

func nextMinor(text string) string {
	return catalog.ParseVersion(text).IncMinor().String()
}

func (t timeline) upstream() catalog.Upstream {
	if t[0] == "" {
		return catalog.Upstream{}
	}
	return catalog.Upstream{Versions: fmt.Sprintf(">=%s <%s", t[0], nextMinor(t[len(t)-1])), Checked: t}
}

// bounds returns the range of the versions in the set, which is "" for all. It is open at the timeline's ends.
// In a gap between two versions it stays close to the one in the set, since a right that is not asked for raises
// no false alarm: it starts with that version, and ends with its minor.
func (t timeline) bounds(in map[string]bool) string {
	var runs, limits []string
	for i, version := range t {
		if !in[version] {
			continue
		}
		if i > 0 && !in[t[i-1]] {
			limits = append(limits, ">="+version)
		}
		if i+1 < len(t) && in[t[i+1]] {
			continue
		}
		if i+1 < len(t) {
			limits = append(limits, "<"+slices.MinFunc([]string{t[i+1], nextMinor(version)}, compareVersions))
		}
		runs, limits = append(runs, strings.Join(limits, " ")), nil
	}
	return strings.Join(runs, " || ")
}

// history says which versions have each check.
type history struct {
	versions timeline
	having   map[probe.Check]map[string]bool
}

// historyOf goes by what the releases grant. A release has a check also through a wider one, as when a later role
// drops a rule's names. Where several releases have one version, as two charts of one image do, all must have it.
func historyOf(releases []Release, moreVersions ...string) history {
	h := history{having: map[probe.Check]map[string]bool{}}
	own := make([]map[probe.Check]bool, len(releases))
	for i := range releases {
		moreVersions, own[i] = append(moreVersions, releases[i].Version), map[probe.Check]bool{}
		for _, check := range rbac.SpellOutVerbs(releases[i].Granted) {
			own[i][check], h.having[check] = true, map[string]bool{}
		}
	}
	h.versions = newTimeline(moreVersions)
	for i := range releases {
		version := plainVersion(releases[i].Version)
		for check, having := range h.having {
			soFar, seen := having[version]
			having[version] = (soFar || !seen) && (own[i][check] || rbac.ImpliedByWider(check, own[i]))
		}
	}
	maps.DeleteFunc(h.having, func(_ probe.Check, having map[string]bool) bool {
		return !slices.Contains(slices.Collect(maps.Values(having)), true)
	})
	return h
}

func (h history) checks() []probe.Check {
	return slices.SortedFunc(maps.Keys(h.having), probe.Check.Compare)
}

// bounded is checks that the same versions have.
type bounded struct {
	versions string
	checks   []probe.Check
}

// byBounds groups the checks, those of every version first.
func (h history) byBounds(checks []probe.Check) []bounded {
	byVersions := map[string][]probe.Check{}
	for _, check := range checks {
		versions := h.versions.bounds(h.having[check])
		byVersions[versions] = append(byVersions[versions], check)
	}
	var groups []bounded
	for _, versions := range slices.Sorted(maps.Keys(byVersions)) {
		groups = append(groups, bounded{versions, byVersions[versions]})
	}
	return groups
}
