package podfit

import corev1 "k8s.io/api/core/v1"

// DefaultSCC is the SCC that OpenShift lets every account use, since 4.11.
const DefaultSCC = "restricted-v2"

func restrictedV2() Policy {
	return Policy{
		Name:    DefaultSCC,
		Volumes: []string{"configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "persistentVolumeClaim", "projected", "secret"},
		User:    Strategy{Rule: mustRunAsRange}, FSGroup: Strategy{Rule: mustRunAs}, SupplementalGroups: Strategy{Rule: runAsAny},
		SELinux: &corev1.SELinuxOptions{}, Seccomp: []string{corev1.SeccompProfileRuntimeDefault},
		Capabilities: []string{"NET_BIND_SERVICE"}, MustDrop: []string{"ALL"},
	}
}

// DefaultSCCs returns the SCCs that every OpenShift since 4.11 has, for when the cluster's cannot be read.
func DefaultSCCs() []Policy {
	free := Strategy{Rule: runAsAny}
	legacy := func(p *Policy) {
		p.Escalation, p.Seccomp, p.Capabilities, p.MustDrop = true, nil, nil, []string{"MKNOD"}
	}
	nonRoot := func(p *Policy) { p.User, p.FSGroup = Strategy{Rule: mustRunAsNonRoot}, free }
	anyUser := func(p *Policy) { p.User, p.FSGroup = free, free }
	hostNetwork := func(p *Policy) { p.HostNetwork, p.HostPorts = true, anyPort() }
	ownGroups := func(p *Policy) { p.SupplementalGroups = Strategy{Rule: mustRunAs} }
	hostMount := func(p *Policy) { p.Volumes = append(p.Volumes, "hostPath", "nfs") }
	hostAccess := func(p *Policy) { p.HostPID, p.HostIPC, p.Volumes = true, true, append(p.Volumes, "hostPath") }
	everything := func(p *Policy) {
		all := []string{"*"}
		p.Privileged, p.Volumes, p.Capabilities, p.Seccomp, p.UnsafeSysctls, p.SELinux, p.MustDrop = true, all, all, all, all, nil, nil
	}
	scc := func(name string, changes ...func(*Policy)) Policy {
		p := restrictedV2()
		p.Name = name
		for _, change := range changes {
			change(&p)
		}
		return p
	}
	return []Policy{
		scc(DefaultSCC), scc("restricted", legacy),
		scc("nonroot-v2", nonRoot), scc("nonroot", legacy, nonRoot),
		scc("hostnetwork-v2", hostNetwork, ownGroups), scc("hostnetwork", legacy, hostNetwork, ownGroups),
		scc("anyuid", legacy, anyUser), scc("hostmount-anyuid", legacy, anyUser, hostMount),
		scc("hostaccess", legacy, hostNetwork, hostAccess),
		scc("privileged", legacy, anyUser, hostNetwork, hostAccess, everything),
	}
}
