package podfit

import (
	"slices"
	"testing"
)

func TestReleaseOf(t *testing.T) {
	for _, c := range []struct {
		openShift, kubernetes string
		want                  Release
	}{
		{"4.20", "", 20}, {"4.20.3", "v1.29.1", 20}, {"v4.9.0-rc.1", "", 9}, {"5.0.1", "", 23},
		{"", "v1.33.5+abc", 20}, {"latest", "v1.24.0", 11}, {"4", "v1.16.2", 3},
		{"", "", 0}, {"3.11", "v1.11.0", 0}, {"4.-1", "nonsense", 0},
	} {
		if got := ReleaseOf(c.openShift, c.kubernetes); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestDefaultsByRelease(t *testing.T) {
	const v2 = "restricted-v2; nonroot-v2; hostnetwork-v2"
	old := []string{"anyuid", "hostaccess", "hostmount-anyuid", "hostnetwork", "nonroot", "privileged", "restricted"}
	for _, c := range []struct {
		release                             Release
		newer, mayBeAbsent, forAll, volumes string
	}{
		{10, "", "", "restricted", ""},
		{11, v2, "", "restricted-v2", ""},
		{12, v2, "", "restricted-v2", "ephemeral"},
		{16, v2, "", "restricted-v2", "csi; ephemeral"},
		{17, v2 + "; hostmount-anyuid-v2", "hostmount-anyuid-v2", "restricted-v2", "csi; ephemeral"},
		{19, v2 + "; hostmount-anyuid-v2", "", "restricted-v2", "csi; ephemeral"},
		{20, "restricted-v2; restricted-v3; nested-container; nonroot-v2; hostnetwork-v2; hostmount-anyuid-v2", "", "restricted-v2; restricted-v3", "csi; ephemeral; image"},
		{0, "restricted-v2; restricted-v3; nested-container; nonroot-v2; hostnetwork-v2; hostmount-anyuid-v2",
			"restricted-v3; nested-container; hostmount-anyuid-v2", "restricted-v2; restricted-v3", "csi; ephemeral; image"},
	} {
		policies := DefaultSCCs(c.release)
		newer := slices.DeleteFunc(namesOf(policies), func(name string) bool { return slices.Contains(old, name) })
		if len(policies) != len(newer)+len(old) {
			t.Errorf("release %d lacks one of %v", c.release, old)
		}
		wantList(t, "newer SCCs", newer, c.newer)
		wantList(t, "usable by all", UsableByAll(c.release), c.forAll)
		wantList(t, "volumes", slices.DeleteFunc([]string{"csi", "ephemeral", "image"}, func(v string) bool { return !listed(policies[0].Volumes, v) }), c.volumes)
		wantList(t, "may be absent", namesOf(slices.DeleteFunc(policies, func(p Policy) bool { return !p.MayBeAbsent })), c.mayBeAbsent)
	}
}
