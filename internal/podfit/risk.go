package podfit

import (
	"cmp"
	"slices"
	"strings"
)

// power is one thing that a policy allows. One with a name is a way out of the container.
type power struct {
	held   bool
	weight int
	name   string
}

func (p *Policy) powers() []power {
	return []power{
		{p.Privileged, 1 << 12, "privileged containers"},
		{p.allowsKernelCapabilities(), 1 << 11, "the strongest capabilities"},
		{listed(p.Volumes, "hostPath"), 1 << 10, "host paths"},
		{p.HostPID || p.HostIPC, 1 << 9, "the host's processes"},
		{p.HostNetwork || len(p.HostPorts) > 0, 1 << 8, "the host's network"},
		{p.allowsHostRoot(), 1 << 7, "the root user"},
		{slices.ContainsFunc(p.Capabilities, func(c string) bool { return c != netBindService }), 1 << 6, "added capabilities"},
		{p.SELinux == nil, 1 << 5, "any SELinux label"},
		{len(p.UnsafeSysctls) > 0, 1 << 5, "unsafe sysctls"},
		{p.allowsSeccomp(unconfined), 1 << 4, "no seccomp profile"},
		{p.User.Rule == mustRunAsNonRoot, 1 << 3, ""},
		{p.Escalation, 1 << 2, ""},
		{!slices.Contains(p.MustDrop, "ALL"), 1 << 1, ""},
		{p.FSGroup.Rule == runAsAny, 1, ""},
	}
}

func (p *Policy) allowsHostRoot() bool { return p.User.allows(0, nil) && !p.NeedsUserNamespace }

// allowsKernelCapabilities looks for those that mount, load modules or reach devices, in any spelling.
func (p *Policy) allowsKernelCapabilities() bool {
	return slices.ContainsFunc(p.Capabilities, func(capability string) bool {
		return slices.Contains([]string{wildcard, "ALL", "SYS_ADMIN", "SYS_MODULE", "SYS_RAWIO"}, strings.TrimPrefix(strings.ToUpper(capability), "CAP_"))
	})
}

func (p *Policy) weight() int {
	total := 0
	for _, power := range p.powers() {
		if power.held {
			total += power.weight
		}
	}
	return total
}

// Risk says what pods that may use the policy gain on the node, and is empty for a weak policy.
func (p *Policy) Risk() string {
	var names []string
	for _, power := range p.powers() {
		if power.held && power.name != "" {
			names = append(names, power.name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Whoever can run a pod as the account can then use " + strings.Join(names, ", ")
}

// AllowsNodeTakeover reports whether the policy allows privileged containers, or what equals them:
//   - host paths, since an SCC cannot limit them, and a limited one may still hold the node's credentials;
//   - SYS_ADMIN, SYS_MODULE, SYS_RAWIO or all capabilities, unless a user namespace is required;
//   - the host's process namespace together with the host's root user.
//
// It does not count on SELinux to stop any of these.
func (p *Policy) AllowsNodeTakeover() bool {
	return p.Privileged || listed(p.Volumes, "hostPath") ||
		p.allowsKernelCapabilities() && !p.NeedsUserNamespace || p.HostPID && p.allowsHostRoot()
}

// Fitting returns the policies that admit the pod, the best to grant first: the weakest, but one that
// may be absent only after all others. Among the default SCCs, privileged thus always precedes it.
func Fitting(policies []Policy, d Demands, allocated Allocation) []Policy {
	fitting := slices.DeleteFunc(slices.Clone(policies), func(p Policy) bool { return !p.admits(d, allocated) })
	slices.SortFunc(fitting, func(a, b Policy) int {
		return cmp.Or(oneIf(a.MayBeAbsent)-oneIf(b.MayBeAbsent), a.weight()-b.weight(), cmp.Compare(a.Name, b.Name))
	})
	return fitting
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
