package podfit

import (
	"fmt"
	"slices"
)

// Misfits lists the fields of the pod that the policy refuses.
func (p *Policy) Misfits(d Demands, allocated Allocation) []string {
	var misfits []string
	p.judge(d, allocated, func(field string, allowed bool) {
		if !allowed {
			misfits = appendNew(misfits, field)
		}
	})
	return misfits
}

func (p *Policy) admits(d Demands, allocated Allocation) bool {
	return len(p.Misfits(d, allocated)) == 0
}

// fields names every demand, in the words of Misfits.
func (d Demands) fields() []string {
	var fields []string
	new(Policy).judge(d, Allocation{}, func(field string, _ bool) { fields = appendNew(fields, field) })
	return fields
}

// judge gives the policy's verdict on each demand.
func (p *Policy) judge(d Demands, allocated Allocation, verdict func(field string, allowed bool)) {
	for _, flag := range []struct {
		field             string
		demanded, allowed bool
	}{
		{"privileged", d.Privileged, p.Privileged},
		{"hostNetwork", d.hostNetwork, p.HostNetwork},
		{"hostPID", d.hostPID, p.HostPID},
		{"hostIPC", d.hostIPC, p.HostIPC},
		{"allowPrivilegeEscalation", d.escalation, p.Escalation},
		{"readOnlyRootFilesystem=false", d.writableRoot, !p.ReadOnlyRoot},
		{"runAsNonRoot=false", d.mayBeRoot, p.User.Rule != mustRunAsNonRoot},
	} {
		if flag.demanded {
			verdict(flag.field, flag.allowed)
		}
	}
	if p.NeedsUserNamespace {
		verdict("hostUsers", d.userNamespace)
	}
	for _, port := range d.hostPorts {
		verdict(fmt.Sprintf("hostPort %d", port), within(p.HostPorts, port))
	}
	for _, volume := range d.volumes {
		verdict(volume+" volume", p.allowsVolume(volume, d.onlyTokenProjected))
	}
	for _, path := range d.hostPaths {
		verdict("hostPath "+path, p.allowsHostPath(path))
	}
	for _, driver := range d.flexDrivers {
		verdict("flexVolume driver "+driver, len(p.FlexDrivers) == 0 || slices.Contains(p.FlexDrivers, driver))
	}
	for _, capability := range d.capabilities {
		verdict("capability "+capability, listed(p.Capabilities, capability))
	}
	for _, id := range d.users {
		verdict(fmt.Sprintf("runAsUser %d", id), p.User.allows(id, allocated.users))
	}
	for _, id := range d.fsGroups {
		verdict(fmt.Sprintf("fsGroup %d", id), p.FSGroup.allows(id, allocated.fsGroup()))
	}
	for _, id := range d.supplementalGroups {
		verdict(fmt.Sprintf("supplementalGroups %d", id), p.SupplementalGroups.allows(id, allocated.groups))
	}
	for _, label := range d.seLinux {
		verdict(describeLabel(label), p.allowsLabel(label, allocated))
	}
	for _, profile := range d.seccomp {
		verdict(describeSeccomp(profile), p.allowsSeccomp(profile))
	}
	for _, sysctl := range d.sysctls {
		verdict("sysctl "+sysctl, p.allowsSysctl(sysctl, !slices.Contains(d.unsafeSysctls, sysctl)))
	}
}
