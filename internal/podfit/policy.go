package podfit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The strategies for user IDs, group IDs and SELinux labels.
const (
	runAsAny         = "RunAsAny"
	mustRunAs        = "MustRunAs"
	mustRunAsRange   = "MustRunAsRange"
	mustRunAsNonRoot = "MustRunAsNonRoot"
)

// Policy is what an SCC or a PodSecurityPolicy allows. Snapshots store it in this form.
type Policy struct {
	Name string `json:"name"`
	// Users and Groups may use an SCC without asking the authorizer.
	Users  []string `json:"users,omitempty"`
	Groups []string `json:"groups,omitempty"`

	Privileged  bool    `json:"privileged,omitempty"`
	HostNetwork bool    `json:"hostNetwork,omitempty"`
	HostPID     bool    `json:"hostPID,omitempty"`
	HostIPC     bool    `json:"hostIPC,omitempty"`
	HostPorts   []Range `json:"hostPorts,omitempty"`
	// HostPaths holds prefixes, and is empty for any path.
	HostPaths    []string `json:"hostPaths,omitempty"`
	Volumes      []string `json:"volumes,omitempty"`
	Capabilities []string `json:"capabilities,omitempty"`
	MustDrop     []string `json:"mustDrop,omitempty"`
	Escalation   bool     `json:"escalation,omitempty"`
	ReadOnlyRoot bool     `json:"readOnlyRoot,omitempty"`

	User               Strategy `json:"user"`
	FSGroup            Strategy `json:"fsGroup"`
	SupplementalGroups Strategy `json:"supplementalGroups"`
	// SELinux is nil for any label. An empty level stands for the namespace's.
	SELinux            *corev1.SELinuxOptions `json:"seLinux,omitempty"`
	Seccomp            []string               `json:"seccomp,omitempty"`
	UnsafeSysctls      []string               `json:"unsafeSysctls,omitempty"`
	NeedsUserNamespace bool                   `json:"needsUserNamespace,omitempty"`
}

// Strategy limits user or group IDs. A range rule with no ranges takes the namespace's.
type Strategy struct {
	Rule   string  `json:"rule"`
	Ranges []Range `json:"ranges,omitempty"`
}

// Range holds the numbers from Min to Max.
type Range struct {
	Min int64 `json:"min"`
	Max int64 `json:"max"`
}

func within(ranges []Range, id int64) bool {
	return slices.ContainsFunc(ranges, func(r Range) bool { return r.Min <= id && id <= r.Max })
}

func (s Strategy) allows(id int64, allocated []Range) bool {
	switch {
	case s.Rule == runAsAny:
		return true
	case s.Rule == mustRunAsNonRoot:
		return id != 0
	case len(s.Ranges) > 0:
		return within(s.Ranges, id)
	}
	return within(allocated, id)
}

// Misfits lists the fields of the pod that the policy refuses.
func (p *Policy) Misfits(d Demands, allocated Allocation) []string {
	var misfits []string
	refuse := func(refused bool, field string) {
		if refused {
			misfits = appendNew(misfits, field)
		}
	}
	refuse(d.Privileged && !p.Privileged, "privileged")
	refuse(d.hostNetwork && !p.HostNetwork, "hostNetwork")
	refuse(d.hostPID && !p.HostPID, "hostPID")
	refuse(d.hostIPC && !p.HostIPC, "hostIPC")
	refuse(d.escalation && !p.Escalation, "allowPrivilegeEscalation")
	refuse(d.writableRoot && p.ReadOnlyRoot, "readOnlyRootFilesystem=false")
	refuse(d.mayBeRoot && p.User.Rule == mustRunAsNonRoot, "runAsNonRoot=false")
	refuse(!d.userNamespace && p.NeedsUserNamespace, "hostUsers")
	for _, port := range d.hostPorts {
		refuse(!within(p.HostPorts, port), fmt.Sprintf("hostPort %d", port))
	}
	for _, volume := range d.volumes {
		refuse(!matchesAny(p.Volumes, volume), volume+" volume")
	}
	for _, path := range d.hostPaths {
		under := func(prefix string) bool { return strings.HasPrefix(path+"/", strings.TrimSuffix(prefix, "/")+"/") }
		refuse(len(p.HostPaths) > 0 && !slices.ContainsFunc(p.HostPaths, under), "hostPath "+path)
	}
	for _, capability := range d.capabilities {
		refuse(!matchesAny(p.Capabilities, capability), "capability "+capability)
	}
	for _, id := range d.users {
		refuse(!p.User.allows(id, allocated.users), fmt.Sprintf("runAsUser %d", id))
	}
	for _, id := range d.fsGroups {
		refuse(!p.FSGroup.allows(id, allocated.fsGroup()), fmt.Sprintf("fsGroup %d", id))
	}
	for _, id := range d.supplementalGroups {
		refuse(!p.SupplementalGroups.allows(id, allocated.groups), fmt.Sprintf("supplementalGroups %d", id))
	}
	for _, options := range d.seLinux {
		if p.SELinux != nil {
			required := *p.SELinux
			required.Level = cmp.Or(required.Level, allocated.level)
			refuse(options != required, "seLinuxOptions")
		}
	}
	for _, profile := range d.seccomp {
		refuse(!matchesAny(p.Seccomp, profile), "seccompProfile "+profile)
	}
	for _, sysctl := range d.unsafeSysctls {
		refuse(!matchesAny(p.UnsafeSysctls, sysctl), "sysctl "+sysctl)
	}
	return misfits
}

func matchesAny(patterns []string, value string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, wild := strings.CutSuffix(pattern, "*")
		return strings.EqualFold(pattern, value) || wild && strings.HasPrefix(value, prefix)
	})
}

// power is one thing that a policy allows. One with a name is a way out of the container.
type power struct {
	held   bool
	weight int
	name   string
}

func (p *Policy) powers() []power {
	extra := slices.DeleteFunc(slices.Clone(p.Capabilities), func(c string) bool { return c == "NET_BIND_SERVICE" })
	return []power{
		{p.Privileged, 1 << 12, "privileged containers"},
		{slices.Contains(extra, "*") || slices.Contains(extra, "SYS_ADMIN"), 1 << 11, "the strongest capabilities"},
		{matchesAny(p.Volumes, "hostPath"), 1 << 10, "host paths"},
		{p.HostPID || p.HostIPC, 1 << 9, "the host's processes"},
		{p.HostNetwork || len(p.HostPorts) > 0, 1 << 8, "the host's network"},
		{p.User.allows(0, nil) && !p.NeedsUserNamespace, 1 << 7, "the root user"},
		{len(extra) > 0, 1 << 6, "added capabilities"},
		{p.SELinux == nil, 1 << 5, "any SELinux label"},
		{len(p.UnsafeSysctls) > 0, 1 << 5, "unsafe sysctls"},
		{matchesAny(p.Seccomp, corev1.SeccompProfileNameUnconfined), 1 << 4, "no seccomp profile"},
		{p.User.Rule == mustRunAsNonRoot, 1 << 3, ""},
		{p.Escalation, 1 << 2, ""},
		{!slices.Contains(p.MustDrop, "ALL"), 1 << 1, ""},
		{p.FSGroup.Rule == runAsAny, 1, ""},
	}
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

// Fitting returns the policies that admit the pod, weakest first.
func Fitting(policies []Policy, d Demands, allocated Allocation) []Policy {
	fitting := slices.DeleteFunc(slices.Clone(policies), func(p Policy) bool { return len(p.Misfits(d, allocated)) > 0 })
	slices.SortFunc(fitting, func(a, b Policy) int { return cmp.Or(a.weight()-b.weight(), cmp.Compare(a.Name, b.Name)) })
	return fitting
}

// Tailored returns a policy that allows what the pod demands beyond OpenShift's restricted-v2, and no more.
func Tailored(d Demands, allocated Allocation) Policy {
	p := restrictedV2()
	p.Name = ""
	p.Privileged, p.HostNetwork, p.HostPID, p.HostIPC = d.Privileged, d.hostNetwork, d.hostPID, d.hostIPC
	p.HostPaths, p.Capabilities, p.UnsafeSysctls = d.hostPaths, d.capabilities, d.unsafeSysctls
	// The API server rejects a pod that is privileged or has SYS_ADMIN, yet forbids escalation.
	p.Escalation = d.escalation || d.Privileged || slices.Contains(d.capabilities, "SYS_ADMIN")
	// Dropping more than the pod does would get it admitted and then break it.
	p.MustDrop = nil
	for _, port := range d.hostPorts {
		p.HostPorts = append(p.HostPorts, Range{port, port})
	}
	for _, volume := range d.volumes {
		p.Volumes = appendNew(p.Volumes, volume)
	}
	for _, profile := range d.seccomp {
		p.Seccomp = appendNew(p.Seccomp, profile)
	}
	switch {
	case slices.Contains(d.users, 0) || d.mayBeRoot || d.Privileged:
		p.User = Strategy{Rule: runAsAny}
	case slices.ContainsFunc(d.users, func(id int64) bool { return !within(allocated.users, id) }):
		p.User = Strategy{Rule: mustRunAsNonRoot}
	}
	if len(d.fsGroups) > 0 {
		p.FSGroup = Strategy{Rule: runAsAny}
	}
	if len(d.seLinux) > 0 {
		p.SELinux = nil
	}
	return p
}
