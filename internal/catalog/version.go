package catalog

import "github.com/Masterminds/semver/v3"

// parseVersion reads an image tag. A suffix such as -rc.1 or -ubi counts as its release.
// It returns nil for a tag that is no version, such as latest or a commit.
func parseVersion(tag string) *semver.Version {
	var parts [3]uint64
	count, digits := 0, 0
	if len(tag) > 0 && tag[0] == 'v' {
		tag = tag[1:]
	}
	for _, c := range []byte(tag) {
		if c >= '0' && c <= '9' {
			parts[count] = parts[count]*10 + uint64(c-'0')
			digits++
		} else if c == '.' && digits > 0 && count < len(parts)-1 {
			count, digits = count+1, 0
		} else {
			break
		}
	}
	if count == 0 || digits == 0 {
		return nil
	}
	return semver.New(parts[0], parts[1], parts[2], "", "")
}

// inRange takes an empty range as any version.
func inRange(version *semver.Version, versions string) bool {
	constraint, err := semver.NewConstraint(versions)
	return versions == "" || err == nil && constraint.Check(version)
}

// newest returns the last version that the profile was checked against.
func (p *Profile) newest() *semver.Version {
	if checked := p.Upstream.Checked; len(checked) > 0 && parseVersion(checked[len(checked)-1]) != nil {
		return parseVersion(checked[len(checked)-1])
	}
	return semver.New(0, 0, 0, "", "")
}

// Unchecked reports whether the version is outside those that the profile holds for.
func (r *Recognition) Unchecked() bool {
	version := parseVersion(r.Version)
	return version != nil && !inRange(version, r.Profile.Upstream.Versions)
}

// does reports whether this version has the operation, and whether that is certain.
func (r *Recognition) does(op *Operation) (does, certain bool) {
	if version := parseVersion(r.Version); version != nil {
		return inRange(version, op.Versions), !r.Unchecked()
	}
	certain = true
	for _, tag := range r.Profile.Upstream.Checked {
		certain = certain && inRange(parseVersion(tag), op.Versions)
	}
	if len(r.Profile.Upstream.Checked) == 0 {
		return true, op.Versions == ""
	}
	return inRange(r.Profile.newest(), op.Versions), certain
}
