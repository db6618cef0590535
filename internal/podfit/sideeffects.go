package podfit

import (
	"fmt"
	"strings"
)

// SideEffects says what a grant of the policy does to the account's pods, besides admitting them.
// Like Risk, its sentences have no full stop.
func (p *Policy) SideEffects() []string {
	var effects []string
	if p.Priority > 0 {
		effect := fmt.Sprintf("It has priority %d, so the account's other pods that fit it also move to it when they are next created", p.Priority)
		if p.User.Rule == runAsAny {
			effect += "; those that set no user then run as their image's user, which may be root"
		}
		effects = append(effects, effect)
	}
	if p.User.Rule == mustRunAsNonRoot {
		effects = append(effects, "It gives a container that sets no user runAsNonRoot and no user ID, so the kubelet does not start an image that runs as root or names its user without a number")
	}
	if p.ReadOnlyRoot {
		effects = append(effects, "It makes the root file system of every container read-only")
	}
	if len(p.DefaultCapabilities) > 0 {
		effects = append(effects, "It adds "+strings.Join(p.DefaultCapabilities, ", ")+" to the capabilities of every container")
	}
	return effects
}
