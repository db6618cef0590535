package podfit

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// RequiredSCCAnnotation on a pod makes OpenShift try that SCC alone.
const RequiredSCCAnnotation = "openshift.io/required-scc"

// requirePodLevel is the userNamespaceLevel that admits only pods with hostUsers: false.
const requirePodLevel = "RequirePodLevel"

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
	Priority                 int      `json:"priority"`
	ReadOnlyRootFilesystem   bool     `json:"readOnlyRootFilesystem"`
	SeccompProfiles          []string `json:"seccompProfiles,omitempty"`
	UserNamespaceLevel       string   `json:"userNamespaceLevel,omitempty"`
	Volumes                  []string `json:"volumes"`
	Users                    []string `json:"users,omitempty"`
	Groups                   []string `json:"groups,omitempty"`

	AllowedFlexVolumes              []flexVolume `json:"allowedFlexVolumes,omitempty"`
	DefaultAllowPrivilegeEscalation *bool        `json:"defaultAllowPrivilegeEscalation,omitempty"`
	ForbiddenSysctls                []string     `json:"forbiddenSysctls,omitempty"`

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
		Volumes: s.storedVolumes(), Capabilities: slices.Concat(s.AllowedCapabilities, s.DefaultAddCapabilities), MustDrop: s.RequiredDropCapabilities,
		Escalation: ptr.Deref(s.AllowPrivilegeEscalation, true), ReadOnlyRoot: s.ReadOnlyRootFilesystem,
		User: s.RunAsUser.strategy(), FSGroup: s.FSGroup.strategy(), SupplementalGroups: s.SupplementalGroups.strategy(),
		Seccomp: s.SeccompProfiles, UnsafeSysctls: s.AllowedUnsafeSysctls, NeedsUserNamespace: s.UserNamespaceLevel == requirePodLevel,
		Dialect: sccDialect, Priority: s.Priority, ForbiddenSysctls: s.ForbiddenSysctls, FlexDrivers: driversOf(s.AllowedFlexVolumes),
		DefaultCapabilities: s.DefaultAddCapabilities, DefaultEscalation: s.DefaultAllowPrivilegeEscalation,
	}
	if s.AllowHostPorts {
		p.HostPorts = anyPort()
	}
	if s.SELinuxContext.Type == mustRunAs {
		p.SELinux = &s.SELinuxContext.SELinuxOptions
	}
	return p
}

// storedVolumes returns the volume types as OpenShift stores them. No list means every type, an empty
// one means none, and allowHostDirVolumePlugin alone decides on hostPath, whatever the list says.
func (s *SCC) storedVolumes() []string {
	volumes := slices.Clone(s.Volumes)
	if s.Volumes == nil || slices.Contains(volumes, wildcard) {
		if s.AllowHostDirVolumePlugin {
			return []string{wildcard}
		}
		volumes = sccDialect.volumeNames(allVolumeTypes())
	}
	if s.AllowHostDirVolumePlugin {
		return appendNew(volumes, "hostPath")
	}
	return slices.DeleteFunc(volumes, func(volume string) bool { return volume == "hostPath" })
}

// SCC writes a tailored policy as a SecurityContextConstraints.
// Its priority is 0, so that it is not put ahead of the SCCs that the account's other pods have.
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
	if ids := p.User.Ranges; len(ids) > 0 {
		scc.RunAsUser.UIDRangeMin, scc.RunAsUser.UIDRangeMax = &ids[0].Min, &ids[0].Max
	}
	if p.SELinux == nil {
		scc.SELinuxContext.Type = runAsAny
	}
	return scc
}
