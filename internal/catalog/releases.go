package catalog

import (
	"cmp"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Standing says where an install's version lies among the releases that its profile was checked against.
type Standing int

// The standings.
const (
	// Covered is a version from the oldest checked minor to the newest, or one that the profile vouches for by its range.
	Covered Standing = iota
	// UnknownVersion is that of a digest or a tag such as latest.
	UnknownVersion
	// Older and Newer lie beyond the checked minors.
	Older
	Newer
	// OutOfRange is for a profile that has a range and names no checked release.
	OutOfRange
)

// basis says from which releases to tell what an install needs.
type basis struct {
	standing Standing
	// checked holds the profile's checked releases, oldest first.
	checked []*semver.Version
	// A right is asked for if one of askedOf needs it. If askedOf is empty, every right is.
	askedOf []*semver.Version
	// A right keeps its severity only if all of witnesses need it too. With doubtful, none does.
	witnesses []*semver.Version
	doubtful  bool
	// pastNewest means that no checked release is as new, even if one is of the same minor.
	pastNewest bool
	// essential returns the rights that every witness rates an error, by whichever rule. It may be nil.
	essential func() map[probe.Check]bool
	// rulings remembers those of ruling. Many rules have the same range, and ranges are slow to read.
	rulings map[[2]string]ruling
}

// basis applies the rules for versions:
//
//   - Between two checked releases, a right is certain only if both need it.
//   - With no version, the release that the label names is assumed, or else the newest. Only what all need is certain.
//   - Past the newest, what the last two both needed is certain.
//   - Before the oldest, what that one needs is asked for, and nothing is certain.
//
// A profile's range may reach beyond its checked releases. There its author's word is taken.
func (r *Recognition) basis() basis {
	const lastOnes = 2
	upstream, version := r.Profile.Upstream, ParseVersion(r.Version)
	b := basis{checked: parseVersions(upstream.Checked), askedOf: []*semver.Version{version}}
	vouched := version != nil && upstream.Versions != "" && parseRange(upstream.Versions).has(version)
	switch {
	case version == nil && len(b.checked) == 0:
		return basis{}
	case version == nil:
		b.standing, b.askedOf, b.witnesses = UnknownVersion, []*semver.Version{r.assumedVersion(b.checked)}, b.checked
		return b
	case len(b.checked) == 0:
		if upstream.Versions != "" && !vouched {
			b.standing, b.doubtful = OutOfRange, true
		}
		return b
	}

	oldest, newest := b.checked[0], b.checked[len(b.checked)-1]
	switch next, isChecked := slices.BinarySearchFunc(b.checked, version, (*semver.Version).Compare); {
	case isChecked || vouched && (version.LessThan(oldest) || minorOf(version).GreaterThan(newest)):
	case version.LessThan(oldest):
		if b.askedOf, b.doubtful = append(b.askedOf, oldest), true; version.LessThan(minorOf(oldest)) {
			b.standing = Older
		}
	case minorOf(version).GreaterThan(newest):
		b.standing, b.pastNewest, b.witnesses = Newer, true, b.checked[max(len(b.checked)-lastOnes, 0):]
	case version.GreaterThan(newest):
		b.pastNewest, b.witnesses = true, []*semver.Version{newest}
	default:
		b.witnesses = b.checked[next-1 : next+1]
	}
	return b
}

// assumedVersion returns the release to assume for an image with no version. The workload's version label is only
// a hint: some charts put their own version there. So it counts only among the checked minors.
func (r *Recognition) assumedVersion(checked []*semver.Version) *semver.Version {
	hint, newest := ParseVersion(r.Labels.Version), checked[len(checked)-1]
	if hint == nil || hint.LessThan(minorOf(checked[0])) || minorOf(hint).GreaterThan(newest) {
		return newest
	}
	return hint
}

// Standing returns where the version lies, and for an unknown one the release that is assumed.
func (r *Recognition) Standing() (_ Standing, assumed string) {
	b := r.basis()
	if b.standing == UnknownVersion {
		assumed = b.askedOf[0].String()
	}
	return b.standing, assumed
}

// necessity says whether an install needs a right that only some releases do.
type necessity int

const (
	needless necessity = iota
	// disputed is a right that a release as likely as any other does without.
	disputed
	// doubted is a right of the nearest known release, where that may be far off.
	doubted
	certain
)

// ruling is whether an install needs a right, and the release in which that was new.
type ruling struct {
	necessity necessity
	since     string
}

// ruling takes the ranges of an operation and of one of its rules.
func (b *basis) ruling(operation, rule string) ruling {
	key := [2]string{operation, rule}
	if _, known := b.rulings[key]; !known {
		if b.rulings == nil {
			b.rulings = map[[2]string]ruling{}
		}
		needing := parseRange(operation, rule)
		b.rulings[key] = ruling{b.necessityOf(needing), b.since(needing)}
	}
	return b.rulings[key]
}

func (b *basis) necessityOf(needing versionRange) necessity {
	switch {
	case len(b.askedOf) > 0 && !slices.ContainsFunc(b.askedOf, needing.has):
		return needless
	case !needing.hasAll(b.witnesses) || len(b.askedOf) == 0 && len(needing) > 0:
		return disputed
	case b.doubtful:
		return doubted
	}
	return certain
}

// since returns the checked release in which a right of this install was new, or "" if all earlier ones had it.
func (b *basis) since(needing versionRange) string {
	if len(needing) == 0 || len(b.askedOf) == 0 || b.standing == UnknownVersion {
		return ""
	}
	version := b.askedOf[0]
	var first *semver.Version
	for _, release := range slices.Backward(b.checked) {
		switch {
		case release.GreaterThan(version):
		case needing.has(release):
			first = release
		default:
			return cmp.Or(first, version).String()
		}
	}
	return ""
}
