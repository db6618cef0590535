package podfit

import (
	"fmt"
	"strings"
)

// Release is the x of OpenShift 4.x, and 0 where it is unknown.
//
// An unknown release is judged like the newest, which admits the most, so it raises no false alarm.
// The SCCs that came after 4.11 are then marked MayBeAbsent, so no fix names them.
type Release int

// ReleaseOf reads an OpenShift version such as "4.20.3", or else the API server's Kubernetes version.
// Since 4.3, OpenShift 4.x runs Kubernetes 1.(x+13). OpenShift 5.0 has the SCCs of 4.23 and counts as it.
func ReleaseOf(openShiftVersion, kubernetesGitVersion string) Release {
	switch major, minor := majorAndMinor(openShiftVersion); major {
	case 4:
		return Release(minor)
	case 5:
		return Release(23 + minor)
	}
	if major, minor := majorAndMinor(kubernetesGitVersion); major == 1 && minor >= 16 {
		return Release(minor - 13)
	}
	return 0
}

// majorAndMinor returns zeros for a text that is no version.
func majorAndMinor(version string) (major, minor int) {
	if _, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "%d.%d", &major, &minor); err != nil || minor < 0 {
		return 0, 0
	}
	return major, minor
}

// has reports whether the release is judged to have what first came with another.
func (r Release) has(first Release) bool { return r == 0 || r >= first }
