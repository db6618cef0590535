package podfit

import (
	"cmp"
	"slices"
	"strings"
)

// Admitting returns the SCC that admission gives the pod: the first usable one that fits, in admissionOrder.
func Admitting(usable []Policy, d Demands, allocated Allocation) (Policy, bool) {
	for _, p := range slices.SortedFunc(slices.Values(usable), admissionOrder) {
		if p.admits(d, allocated) {
			return p, true
		}
	}
	return Policy{}, false
}

// admissionOrder puts the higher priority first, then the more restrictive SCC, then goes by name.
func admissionOrder(a, b Policy) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), slices.Compare(a.laxity(), b.laxity()), cmp.Compare(a.Name, b.Name))
}

// laxity is OpenShift's measure of an SCC. Each number outweighs all that follow it.
// It overlooks much that Risk counts, such as the host's processes and seccomp.
func (p *Policy) laxity() []int {
	return []int{
		oneIf(p.Privileged), oneIf(len(p.HostPorts) > 0), oneIf(p.HostNetwork),
		p.volumeLaxity(), p.strategyLaxity(), p.capabilityLaxity(),
	}
}

// volumeLaxity ranks host paths above other storage, and that above what only the API server fills.
func (p *Policy) volumeLaxity() int {
	if listed(p.Volumes, "hostPath") {
		return 2
	}
	trivial := []string{"configMap", "downwardAPI", "emptyDir", "none", "projected", "secret"}
	return oneIf(slices.ContainsFunc(p.Volumes, func(volume string) bool { return !slices.Contains(trivial, volume) }))
}

// strategyLaxity adds up the strategies for the user and for the SELinux label.
func (p *Policy) strategyLaxity() int {
	points := map[string]int{mustRunAs: 1, mustRunAsRange: 2, mustRunAsNonRoot: 3, runAsAny: 4}
	if p.SELinux == nil {
		return points[p.User.Rule] + points[runAsAny]
	}
	return points[p.User.Rule] + points[mustRunAs]
}

// capabilityLaxity rises with each capability that is added or allowed, and falls with each that is dropped.
func (p *Policy) capabilityLaxity() int {
	const (
		start, highest       = 5000, 9999
		addOne               = 300
		allowOne, allowEvery = 10, 4000
		dropOne, dropEvery   = 50, 3000
	)
	every := func(capability string) bool { return strings.EqualFold(capability, "ALL") }
	allowed := allowOne * (len(p.Capabilities) - len(p.DefaultCapabilities))
	if slices.Contains(p.Capabilities, wildcard) || slices.ContainsFunc(p.Capabilities, every) {
		allowed = allowEvery
	}
	dropped := dropOne * len(p.MustDrop)
	if slices.ContainsFunc(p.MustDrop, every) {
		dropped = dropEvery
	}
	return min(max(start+addOne*len(p.DefaultCapabilities)+allowed-dropped, 0), highest)
}
