package catalog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// versionIn returns the part of an image tag that starts with the version, without a v.
// Vendors put words before it and anything after it, as in nginx-1.0.2-hardened2. It returns "" for a text
// that holds no version, such as latest or a commit.
func versionIn(text string) string {
	if version := strings.TrimPrefix(text, "v"); len(numbersOf(version)) >= 2 {
		return version
	}
	const digits = "0123456789"
	for {
		// After a date or a commit, a number is some other thing's version. A word such as ubi9 is neither.
		word, rest, more := strings.Cut(text, "-")
		if letters := strings.TrimRight(word, digits); !more || strings.ContainsAny(letters, digits) || len(word)-len(letters) > 2 || letters == "" {
			return ""
		}
		if text = rest; len(numbersOf(strings.TrimPrefix(text, "v"))) == 3 {
			return strings.TrimPrefix(text, "v")
		}
	}
}

// numbersOf returns the numbers, three at most, with which a text starts.
func numbersOf(text string) []uint64 {
	end := strings.IndexFunc(text+"-", func(r rune) bool { return r != '.' && (r < '0' || r > '9') })
	parts := strings.Split(text[:end], ".")
	var numbers []uint64
	for _, part := range parts[:min(len(parts), 3)] {
		number, err := strconv.ParseUint(part, 10, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// ParseVersion reads an image tag or a label. A suffix such as -rc.1 or -eksbuild.1 counts as its release.
// It returns nil for a text that holds no version.
func ParseVersion(text string) *semver.Version {
	numbers := numbersOf(versionIn(text))
	if len(numbers) < 2 {
		return nil
	}
	numbers = append(numbers, 0)
	return semver.New(numbers[0], numbers[1], numbers[2], "", "")
}

// parseVersions returns the versions among the texts, oldest first.
func parseVersions(texts []string) []*semver.Version {
	var versions []*semver.Version
	for _, text := range texts {
		if version := ParseVersion(text); version != nil {
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, (*semver.Version).Compare)
	return versions
}

// minorOf returns the first release of a version's minor series.
func minorOf(version *semver.Version) *semver.Version {
	return semver.New(version.Major(), version.Minor(), 0, "", "")
}

// versionRange is the versions that lie in all of its constraints. An empty one holds every version.
type versionRange []*semver.Constraints

// parseRange leaves out the texts that are empty. Profiles are validated, so the others are ranges.
func parseRange(texts ...string) versionRange {
	var all versionRange
	for _, text := range texts {
		if text == "" {
			continue
		}
		if constraints, err := semver.NewConstraint(text); err == nil {
			all = append(all, constraints)
		}
	}
	return all
}

func (r versionRange) has(version *semver.Version) bool {
	return !slices.ContainsFunc(r, func(c *semver.Constraints) bool { return !c.Check(version) })
}

func (r versionRange) hasAll(versions []*semver.Version) bool {
	return !slices.ContainsFunc(versions, func(version *semver.Version) bool { return !r.has(version) })
}
