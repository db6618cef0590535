package podfit

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

const pspSeccompAnnotation = "seccomp.security.alpha.kubernetes.io/allowedProfileNames"

// PSP is the wire form of a PodSecurityPolicy, which k8s.io/api no longer has.
type PSP struct {
	APIVersion string  `json:"apiVersion"`
	Kind       string  `json:"kind"`
	Metadata   Meta    `json:"metadata"`
	Spec       pspSpec `json:"spec"`
}

type pspSpec struct {
	Privileged               bool          `json:"privileged,omitempty"`
	HostNetwork              bool          `json:"hostNetwork,omitempty"`
	HostPID                  bool          `json:"hostPID,omitempty"`
	HostIPC                  bool          `json:"hostIPC,omitempty"`
	HostPorts                []Range       `json:"hostPorts,omitempty"`
	Volumes                  []string      `json:"volumes,omitempty"`
	AllowedHostPaths         []pspHostPath `json:"allowedHostPaths,omitempty"`
	AllowedCapabilities      []string      `json:"allowedCapabilities,omitempty"`
	DefaultAddCapabilities   []string      `json:"defaultAddCapabilities,omitempty"`
	RequiredDropCapabilities []string      `json:"requiredDropCapabilities,omitempty"`
	AllowPrivilegeEscalation *bool         `json:"allowPrivilegeEscalation,omitempty"`
	AllowedUnsafeSysctls     []string      `json:"allowedUnsafeSysctls,omitempty"`
	ForbiddenSysctls         []string      `json:"forbiddenSysctls,omitempty"`
	AllowedFlexVolumes       []flexVolume  `json:"allowedFlexVolumes,omitempty"`
	ReadOnlyRootFilesystem   bool          `json:"readOnlyRootFilesystem,omitempty"`
	RunAsUser                Strategy      `json:"runAsUser"`
	FSGroup                  Strategy      `json:"fsGroup"`
	SupplementalGroups       Strategy      `json:"supplementalGroups"`
	SELinux                  struct {
		Rule    string                 `json:"rule"`
		Options *corev1.SELinuxOptions `json:"seLinuxOptions,omitempty"`
	} `json:"seLinux"`
}

type pspHostPath struct {
	PathPrefix string `json:"pathPrefix"`
}

// Policy returns what the PodSecurityPolicy allows.
func (s *PSP) Policy() Policy {
	spec := &s.Spec
	p := Policy{
		Name: s.Metadata.Name, Privileged: spec.Privileged, HostNetwork: spec.HostNetwork, HostPID: spec.HostPID, HostIPC: spec.HostIPC,
		HostPorts: spec.HostPorts, Volumes: spec.Volumes, MustDrop: spec.RequiredDropCapabilities,
		Capabilities: slices.Concat(spec.AllowedCapabilities, spec.DefaultAddCapabilities),
		Escalation:   ptr.Deref(spec.AllowPrivilegeEscalation, true), ReadOnlyRoot: spec.ReadOnlyRootFilesystem,
		User: spec.RunAsUser, FSGroup: spec.FSGroup, SupplementalGroups: spec.SupplementalGroups,
		UnsafeSysctls: spec.AllowedUnsafeSysctls, ForbiddenSysctls: spec.ForbiddenSysctls,
		Dialect: pspDialect, FlexDrivers: driversOf(spec.AllowedFlexVolumes), DefaultCapabilities: spec.DefaultAddCapabilities,
	}
	if spec.SELinux.Rule == mustRunAs {
		p.SELinux = spec.SELinux.Options
	}
	if profiles := s.Metadata.Annotations[pspSeccompAnnotation]; profiles != "" {
		p.Seccomp = strings.Split(profiles, ",")
	}
	for _, path := range spec.AllowedHostPaths {
		p.HostPaths = append(p.HostPaths, path.PathPrefix)
	}
	return p
}

// PSP writes a tailored policy as a PodSecurityPolicy. Namespaces have no ID ranges
// outside OpenShift, so a pod that names no user runs as its image's.
func (p *Policy) PSP(meta Meta) PSP {
	// With a list of profiles, a pod that names none is refused unless there is a default.
	meta.Annotations = map[string]string{
		pspSeccompAnnotation: strings.Join(p.Seccomp, ","), "seccomp.security.alpha.kubernetes.io/defaultProfileName": runtimeDefault,
	}
	free := Strategy{Rule: runAsAny}
	spec := pspSpec{
		Privileged: p.Privileged, HostNetwork: p.HostNetwork, HostPID: p.HostPID, HostIPC: p.HostIPC, HostPorts: p.HostPorts,
		AllowedCapabilities: p.Capabilities, AllowPrivilegeEscalation: &p.Escalation, AllowedUnsafeSysctls: p.UnsafeSysctls,
		RunAsUser: free, FSGroup: free, SupplementalGroups: free,
	}
	spec.SELinux.Rule = runAsAny
	if p.User.Rule == mustRunAsNonRoot {
		spec.RunAsUser = p.User
	}
	for _, name := range p.Volumes {
		spec.Volumes = append(spec.Volumes, pspDialect.volumeName(p.Dialect.volumeType(name)))
	}
	for _, path := range p.HostPaths {
		spec.AllowedHostPaths = append(spec.AllowedHostPaths, pspHostPath{path})
	}
	return PSP{APIVersion: "policy/v1beta1", Kind: "PodSecurityPolicy", Metadata: meta, Spec: spec}
}
