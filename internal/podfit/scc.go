package podfit

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// The annotations in which OpenShift records what it has allocated to a namespace.
const (
	UIDRangeAnnotation = "openshift.io/sa.scc.uid-range"
	GroupsAnnotation   = "openshift.io/sa.scc.supplemental-groups"
	LevelAnnotation    = "openshift.io/sa.scc.mcs"
)

// RequiredSCCAnnotation on a pod makes OpenShift try that SCC alone.
const RequiredSCCAnnotation = "openshift.io/required-scc"

// Allocation is the IDs and the SELinux level of a namespace. Where none is known, no fixed ID fits.
type Allocation struct {
	users, groups []Range
	level         string
}

// AllocationOf reads a namespace's annotations.
func AllocationOf(annotations map[string]string) Allocation {
	a := Allocation{users: blocks(annotations[UIDRangeAnnotation]), groups: blocks(annotations[GroupsAnnotation]), level: annotations[LevelAnnotation]}
	if len(a.groups) == 0 {
		a.groups = a.users
	}
	return a
}

// fsGroup returns the one ID that OpenShift allows by default: the first of the range.
func (a Allocation) fsGroup() []Range {
	if len(a.groups) == 0 {
		return nil
	}
	return []Range{{a.groups[0].Min, a.groups[0].Min}}
}

// blocks reads a list of START/SIZE or START-END.
func blocks(text string) []Range {
	var ranges []Range
	for block := range strings.SplitSeq(text, ",") {
		var first, second int64
		if _, err := fmt.Sscanf(block, "%d/%d", &first, &second); err == nil {
			ranges = append(ranges, Range{first, first + second - 1})
		} else if _, err := fmt.Sscanf(block, "%d-%d", &first, &second); err == nil {
			ranges = append(ranges, Range{first, second})
		}
	}
	return ranges
}

// SCC is the wire form of a SecurityContextConstraints, with the fields that admission reads.
type SCC struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   Meta   `json:"metadata"`

	AllowHostDirVolumePlugin bool     `json:"allowHostDirVolumePlugin"`
	AllowHostIPC             bool     `json:"allowHostIPC"`
	AllowHostNetwork         bool     `json:"allowHostNetwork"`
	AllowHostPID             bool     `json:"allowHostPID"`
	AllowHostPorts           bool     `json:"allowHostPorts"`
	AllowPrivilegeEscalation *bool    `json:"allowPrivilegeEscalation"`
	AllowPrivilegedContainer bool     `json:"allowPrivilegedContainer"`
	AllowedCapabilities      []string `json:"allowedCapabilities"`
	AllowedUnsafeSysctls     []string `json:"allowedUnsafeSysctls,omitempty"`
	DefaultAddCapabilities   []string `json:"defaultAddCapabilities"`
	RequiredDropCapabilities []string `json:"requiredDropCapabilities"`
	// Priority is always written as 0, so that no other pod of the account changes its SCC.
	Priority               int      `json:"priority"`
	ReadOnlyRootFilesystem bool     `json:"readOnlyRootFilesystem"`
	SeccompProfiles        []string `json:"seccompProfiles,omitempty"`
	UserNamespaceLevel     string   `json:"userNamespaceLevel,omitempty"`
	Volumes                []string `json:"volumes"`
	Users                  []string `json:"users,omitempty"`
	Groups                 []string `json:"groups,omitempty"`

	RunAsUser          sccStrategy `json:"runAsUser"`
	FSGroup            sccStrategy `json:"fsGroup"`
	SupplementalGroups sccStrategy `json:"supplementalGroups"`
	SELinuxContext     sccStrategy `json:"seLinuxContext"`
}

// Meta is the metadata of an SCC or a PodSecurityPolicy.
type Meta struct {
	Name        string            `json:"name"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

type sccStrategy struct {
	Type           string                `json:"type"`
	UID            *int64                `json:"uid,omitempty"`
	UIDRangeMin    *int64                `json:"uidRangeMin,omitempty"`
	UIDRangeMax    *int64                `json:"uidRangeMax,omitempty"`
	Ranges         []Range               `json:"ranges,omitempty"`
	SELinuxOptions corev1.SELinuxOptions `json:"seLinuxOptions,omitzero"`
}

func (s sccStrategy) strategy() Strategy {
	strategy := Strategy{Rule: s.Type, Ranges: s.Ranges}
	switch {
	case s.Type == "":
		strategy.Rule = runAsAny
	case s.Type == mustRunAs && s.UID != nil:
		strategy.Ranges = []Range{{*s.UID, *s.UID}}
	case s.UIDRangeMin != nil && s.UIDRangeMax != nil:
		strategy.Ranges = []Range{{*s.UIDRangeMin, *s.UIDRangeMax}}
	}
	return strategy
}

func anyPort() []Range { return []Range{{0, 65535}} }

// Policy returns what the SCC allows.
func (s *SCC) Policy() Policy {
	p := Policy{
		Name: s.Metadata.Name, Users: s.Users, Groups: s.Groups,
		Privileged: s.AllowPrivilegedContainer, HostNetwork: s.AllowHostNetwork, HostPID: s.AllowHostPID, HostIPC: s.AllowHostIPC,
		Volumes: s.Volumes, Capabilities: slices.Concat(s.AllowedCapabilities, s.DefaultAddCapabilities), MustDrop: s.RequiredDropCapabilities,
		Escalation: ptr.Deref(s.AllowPrivilegeEscalation, true), ReadOnlyRoot: s.ReadOnlyRootFilesystem,
		User: s.RunAsUser.strategy(), FSGroup: s.FSGroup.strategy(), SupplementalGroups: s.SupplementalGroups.strategy(),
		Seccomp: s.SeccompProfiles, UnsafeSysctls: s.AllowedUnsafeSysctls, NeedsUserNamespace: s.UserNamespaceLevel == "RequirePodLevel",
	}
	if len(p.Volumes) == 0 {
		p.Volumes = []string{"*"}
	}
	if s.AllowHostDirVolumePlugin {
		p.Volumes = appendNew(slices.Clone(p.Volumes), "hostPath")
	}
	if s.AllowHostPorts {
		p.HostPorts = anyPort()
	}
	if s.SELinuxContext.Type == mustRunAs {
		p.SELinux = &s.SELinuxContext.SELinuxOptions
	}
	return p
}

// SCC writes a tailored policy as a SecurityContextConstraints.
func (p *Policy) SCC(meta Meta) SCC {
	scc := SCC{
		APIVersion: "security.openshift.io/v1", Kind: "SecurityContextConstraints", Metadata: meta,
		AllowHostDirVolumePlugin: slices.Contains(p.Volumes, "hostPath"), AllowHostIPC: p.HostIPC, AllowHostNetwork: p.HostNetwork,
		AllowHostPID: p.HostPID, AllowHostPorts: len(p.HostPorts) > 0, AllowPrivilegeEscalation: &p.Escalation, AllowPrivilegedContainer: p.Privileged,
		AllowedCapabilities: append([]string{}, p.Capabilities...), AllowedUnsafeSysctls: p.UnsafeSysctls,
		DefaultAddCapabilities: []string{}, RequiredDropCapabilities: append([]string{}, p.MustDrop...),
		SeccompProfiles: p.Seccomp, Volumes: p.Volumes,
		RunAsUser: sccStrategy{Type: p.User.Rule}, FSGroup: sccStrategy{Type: p.FSGroup.Rule},
		SupplementalGroups: sccStrategy{Type: p.SupplementalGroups.Rule}, SELinuxContext: sccStrategy{Type: mustRunAs},
	}
	if p.SELinux == nil {
		scc.SELinuxContext.Type = runAsAny
	}
	return scc
}
