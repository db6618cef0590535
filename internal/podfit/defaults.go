package podfit

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// DefaultSCC is the SCC that OpenShift lets every account use, since 4.11.
const DefaultSCC = "restricted-v2"

// userNamespaceSCC is the one that every account may also use since 4.20, for pods with hostUsers: false.
const userNamespaceSCC = "restricted-v3"

// nestedContainerSCC also wants hostUsers: false, and needs a grant.
const nestedContainerSCC = "nested-container"

// The releases that changed the default SCCs.
const (
	firstRelease           Release = 1
	firstWithV2            Release = 11
	firstWithEphemeral     Release = 12
	firstWithCSI           Release = 13
	firstWithUserNamespace Release = 20
	firstWithImageVolumes  Release = 20
)

// UsableByAll names the default SCCs that every authenticated user may use.
func UsableByAll(release Release) []string {
	switch {
	case release.has(firstWithUserNamespace):
		return []string{DefaultSCC, userNamespaceSCC}
	case release.has(firstWithV2):
		return []string{DefaultSCC}
	}
	return []string{"restricted"}
}

// DefaultSCCs returns the SCCs that a release comes with, for when the cluster's cannot be read.
func DefaultSCCs(release Release) []Policy {
	var policies []Policy
	for _, scc := range defaultSCCTable() {
		if !release.has(scc.since) {
			continue
		}
		p := restrictedV2(release)
		p.Name, p.MayBeAbsent = scc.name, cmp.Or(release, firstWithV2) < max(scc.since, scc.inEveryPatchSince)
		for _, change := range scc.changes {
			change(&p)
		}
		policies = append(policies, p)
	}
	return policies
}

func restrictedV2(release Release) Policy {
	volumes := []string{"configMap", "downwardAPI", "emptyDir", "persistentVolumeClaim", "projected", "secret"}
	for volume, first := range map[string]Release{"ephemeral": firstWithEphemeral, "csi": firstWithCSI, "image": firstWithImageVolumes} {
		if release.has(first) {
			volumes = append(volumes, volume)
		}
	}
	slices.Sort(volumes)
	return Policy{
		Name: DefaultSCC, Dialect: sccDialect, Volumes: volumes,
		User: Strategy{Rule: mustRunAsRange}, FSGroup: Strategy{Rule: mustRunAs}, SupplementalGroups: Strategy{Rule: runAsAny},
		SELinux: &corev1.SELinuxOptions{}, Seccomp: []string{runtimeDefault},
		Capabilities: []string{netBindService}, MustDrop: []string{"ALL"},
	}
}

// defaultSCC describes an SCC by how it differs from restricted-v2.
type defaultSCC struct {
	name  string
	since Release
	// inEveryPatchSince is set for an SCC that earlier releases got only in a late patch.
	inEveryPatchSince Release
	changes           []sccChange
}

type sccChange func(*Policy)

func defaultSCCTable() []defaultSCC {
	free := Strategy{Rule: runAsAny}
	v1 := func(p *Policy) {
		p.Escalation, p.Seccomp, p.Capabilities, p.MustDrop = true, nil, nil, []string{"KILL", "MKNOD", "SETUID", "SETGID"}
	}
	nonRoot := func(p *Policy) { p.User, p.FSGroup = Strategy{Rule: mustRunAsNonRoot}, free }
	anyUser := func(p *Policy) { p.User, p.FSGroup, p.MustDrop = free, free, []string{"MKNOD"} }
	preferred := func(p *Policy) { p.Priority = 10 }
	anyLabel := func(p *Policy) { p.SELinux = nil }
	hostNetwork := func(p *Policy) { p.HostNetwork, p.HostPorts = true, anyPort() }
	ownGroups := func(p *Policy) { p.SupplementalGroups = Strategy{Rule: mustRunAs} }
	hostMount := func(p *Policy) { p.Volumes = append(p.Volumes, "hostPath", "nfs") }
	hostAccess := func(p *Policy) { p.HostPID, p.HostIPC, p.Volumes = true, true, append(p.Volumes, "hostPath") }
	userNamespaceFrom := func(lowestID int64) sccChange {
		return func(p *Policy) {
			ids := []Range{{lowestID, 65534}}
			p.NeedsUserNamespace = true
			p.User, p.FSGroup, p.SupplementalGroups = Strategy{mustRunAsRange, ids}, Strategy{mustRunAs, ids}, Strategy{mustRunAs, ids}
		}
	}
	containerEngine := func(p *Policy) {
		p.Escalation, p.Seccomp, p.Capabilities, p.MustDrop = true, []string{wildcard}, []string{"SETUID", "SETGID"}, nil
		p.SELinux = &corev1.SELinuxOptions{Type: "container_engine_t"}
	}
	everything := func(p *Policy) {
		all := []string{wildcard}
		p.Privileged, p.Volumes, p.Capabilities, p.Seccomp, p.UnsafeSysctls, p.MustDrop = true, all, all, all, all, nil
	}
	return []defaultSCC{
		{name: DefaultSCC, since: firstWithV2},
		{name: userNamespaceSCC, since: firstWithUserNamespace, changes: []sccChange{userNamespaceFrom(1000)}},
		{name: "restricted", changes: []sccChange{v1}},
		{name: nestedContainerSCC, since: firstWithUserNamespace, changes: []sccChange{userNamespaceFrom(0), containerEngine}},
		{name: "nonroot-v2", since: firstWithV2, changes: []sccChange{nonRoot}},
		{name: "nonroot", changes: []sccChange{v1, nonRoot}},
		{name: "hostnetwork-v2", since: firstWithV2, changes: []sccChange{hostNetwork, ownGroups}},
		{name: "hostnetwork", changes: []sccChange{v1, hostNetwork, ownGroups}},
		{name: "anyuid", changes: []sccChange{v1, anyUser, preferred}},
		{name: "hostmount-anyuid", changes: []sccChange{v1, anyUser, hostMount}},
		{name: "hostmount-anyuid-v2", since: 17, inEveryPatchSince: 19, changes: []sccChange{v1, anyUser, hostMount, anyLabel}},
		{name: "hostaccess", changes: []sccChange{v1, hostNetwork, hostAccess}},
		{name: "privileged", changes: []sccChange{v1, anyUser, hostNetwork, hostAccess, anyLabel, everything}},
	}
}
