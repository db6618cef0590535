package draft

import (
	"fmt"
	"testing"

	"github.com/Masterminds/semver/v3"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

func TestBounds(t *testing.T) {
	versions := newTimeline([]string{"v1.10.0", "1.2.3", "1.2.5-ubi", "1.4.0", "1.4.0"})
	for want, in := range map[string]map[string]bool{
		"":                   {"1.2.3": true, "1.2.5": true, "1.4.0": true, "1.10.0": true},
		">=1.4.0":            {"1.4.0": true, "1.10.0": true},
		">=1.2.5 <1.3.0":     {"1.2.5": true},
		"<1.2.5 || >=1.10.0": {"1.2.3": true, "1.10.0": true},
	} {
		if got := versions.bounds(in); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBoundsHoldJustTheirVersions(t *testing.T) {
	seeded.Cases(t, 500, func(r seeded.Random) error {
		var texts []string
		for range 1 + r.IntN(8) {
			texts = append(texts, fmt.Sprintf("%d.%d.%d", r.IntN(2), r.IntN(12), r.IntN(3)))
		}
		versions, in := newTimeline(texts), map[string]bool{texts[0]: true}
		for _, text := range texts[1:] {
			in[text] = in[text] || r.IntN(2) == 0
		}
		bounds := versions.bounds(in)
		constraint, err := semver.NewConstraint(bounds)
		for _, version := range versions {
			if holds := bounds == "" || err == nil && constraint.Check(semver.MustParse(version)); holds != in[version] {
				return fmt.Errorf("%q is wrong for %s among %v", bounds, version, in)
			}
		}
		return nil
	})
}
