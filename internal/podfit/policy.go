package podfit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// The strategies for user IDs, group IDs and SELinux labels.
const (
	runAsAny         = "RunAsAny"
	mustRunAs        = "MustRunAs"
	mustRunAsRange   = "MustRunAsRange"
	mustRunAsNonRoot = "MustRunAsNonRoot"
)

// wildcard in a policy's list stands for every value.
const wildcard = "*"

// netBindService is the one capability that restricted-v2 lets a pod add.
const netBindService = "NET_BIND_SERVICE"

// Dialect says whether a policy is an SCC or a PodSecurityPolicy, which spell some volume types differently.
type Dialect string

const (
	sccDialect Dialect = "scc"
	pspDialect Dialect = "psp"
)

// Policy is what an SCC or a PodSecurityPolicy allows. Snapshots store it in this form.
type Policy struct {
	Name string `json:"name"`
	// Dialect is empty for a policy that may be either kind.
	Dialect Dialect `json:"dialect,omitempty"`
	// Priority puts an SCC ahead of those with a lower one.
	Priority int `json:"priority,omitempty"`
	// MayBeAbsent marks a default SCC that the cluster is not sure to have. A grant of it counts, but no fix should name it.
	MayBeAbsent bool `json:"mayBeAbsent,omitempty"`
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
	// ForbiddenSysctls are refused even if they are safe, or among UnsafeSysctls.
	ForbiddenSysctls []string `json:"forbiddenSysctls,omitempty"`
	// FlexDrivers is empty for any driver of a flexVolume.
	FlexDrivers []string `json:"flexDrivers,omitempty"`

	// DefaultCapabilities are those of Capabilities that a container gets without asking.
	DefaultCapabilities []string `json:"defaultCapabilities,omitempty"`
	// DefaultEscalation is the allowPrivilegeEscalation of a container that sets none.
	DefaultEscalation *bool `json:"defaultEscalation,omitempty"`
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

// listed reports whether the list has the value, in the same case, or the wildcard.
func listed(list []string, value string) bool {
	return slices.Contains(list, value) || slices.Contains(list, wildcard)
}
