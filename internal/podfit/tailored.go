package podfit

import (
	"math"
	"slices"
)

// Tailored returns a policy that allows what the pod demands beyond OpenShift's restricted-v2.
// Where the demands leave a doubt, it allows enough to admit the pod either way.
func Tailored(d Demands, allocated Allocation) Policy {
	p := restrictedV2(firstWithCSI)
	p.Name = ""
	p.Privileged, p.HostNetwork, p.HostPID, p.HostIPC = d.Privileged, d.hostNetwork, d.hostPID, d.hostIPC
	p.HostPaths, p.Capabilities = slices.Clone(d.hostPaths), slices.Clone(d.capabilities)
	// The API server rejects a pod that is privileged or adds CAP_SYS_ADMIN, yet forbids escalation, which SYS_ADMIN implies.
	p.Escalation = d.escalation || d.Privileged || slices.Contains(d.capabilities, "SYS_ADMIN") || slices.Contains(d.capabilities, "CAP_SYS_ADMIN")
	// Dropping more than the pod does would get it admitted and then break it.
	p.MustDrop = nil
	p.Volumes = appendNew(p.Volumes, sccDialect.volumeNames(d.volumes)...)
	p.Seccomp = appendNew(p.Seccomp, d.seccomp...)
	p.User = tailoredUsers(d, allocated)
	for _, port := range d.hostPorts {
		p.HostPorts = append(p.HostPorts, Range{port, port})
	}
	// Whether a newer sysctl is safe also depends on the patch and the kernel, so it is listed regardless.
	for _, sysctl := range d.sysctls {
		if slices.Contains(d.unsafeSysctls, sysctl) || !safeSysctl(sysctl, firstRelease) {
			p.UnsafeSysctls = append(p.UnsafeSysctls, sysctl)
		}
	}
	if len(d.fsGroups) > 0 {
		p.FSGroup = Strategy{Rule: runAsAny}
	}
	if len(d.seLinux) > 0 {
		p.SELinux = nil
	}
	if d.fromRefusal {
		p.Capabilities, p.Volumes = appendNew(p.Capabilities, netBindService), appendNew(p.Volumes, "image")
		p.Escalation = p.Escalation || d.beforeV2
	}
	return p
}

// tailoredUsers keeps the namespace's IDs if they will do, and allows root only to a pod that asks for it.
// A refusal can hide runAsNonRoot: false, which MustRunAsNonRoot refuses, so there a range keeps root out.
func tailoredUsers(d Demands, allocated Allocation) Strategy {
	switch {
	case slices.Contains(d.users, 0) || d.mayBeRoot || d.Privileged:
		return Strategy{Rule: runAsAny}
	case !slices.ContainsFunc(d.users, func(id int64) bool { return !within(allocated.users, id) }):
		return Strategy{Rule: mustRunAsRange}
	case d.fromRefusal:
		return Strategy{Rule: mustRunAsRange, Ranges: []Range{{min(slices.Min(d.users), lowestAllocatedID), max(slices.Max(d.users), math.MaxInt32)}}}
	}
	return Strategy{Rule: mustRunAsNonRoot}
}
