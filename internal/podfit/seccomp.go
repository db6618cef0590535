package podfit

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// The annotations that set a seccomp profile. SCC admission prefers them to the seccompProfile fields.
const (
	PodSeccompAnnotation             = "seccomp.security.alpha.kubernetes.io/pod"
	ContainerSeccompAnnotationPrefix = "container.seccomp.security.alpha.kubernetes.io/"
)

// The names of seccomp profiles, in annotations and policies.
const (
	runtimeDefault  = "runtime/default"
	dockerDefault   = "docker/default"
	unconfined      = "unconfined"
	localhostPrefix = "localhost/"
	// unnamedProfile is a profile that a refusal does not name. Only a policy that allows all is sure to allow it.
	unnamedProfile = wildcard
)

// podSeccomp names the pod's profile, and is empty if it sets none.
func podSeccomp(template *corev1.PodTemplateSpec) string {
	field := ptr.Deref(template.Spec.SecurityContext, corev1.PodSecurityContext{}).SeccompProfile
	return cmp.Or(template.Annotations[PodSeccompAnnotation], seccompName(field))
}

// containerSeccomp names the container's own profile, and is empty if it sets none.
func containerSeccomp(template *corev1.PodTemplateSpec, container *corev1.Container) string {
	field := ptr.Deref(container.SecurityContext, corev1.SecurityContext{}).SeccompProfile
	return cmp.Or(template.Annotations[ContainerSeccompAnnotationPrefix+container.Name], seccompName(field))
}

func seccompName(profile *corev1.SeccompProfile) string {
	switch {
	case profile == nil:
		return ""
	case profile.Type == corev1.SeccompProfileTypeRuntimeDefault:
		return runtimeDefault
	case profile.Type == corev1.SeccompProfileTypeLocalhost:
		return localhostPrefix + ptr.Deref(profile.LocalhostProfile, "")
	}
	return unconfined
}

// seccompField is the reverse of seccompName, and nil for a name that no field expresses.
func seccompField(name string) *corev1.SeccompProfile {
	switch file, local := strings.CutPrefix(name, localhostPrefix); {
	case name == runtimeDefault || name == dockerDefault:
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	case name == unconfined:
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeUnconfined}
	case local && file != "":
		return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeLocalhost, LocalhostProfile: &file}
	}
	return nil
}

func (d *Demands) addSeccomp(profile string) {
	if profile == dockerDefault {
		profile = runtimeDefault
	}
	if profile != "" {
		d.seccomp = appendNew(d.seccomp, profile)
	}
}

// allowsSeccomp wants the whole name: localhost/* is no pattern. The two names of the default are alike.
func (p *Policy) allowsSeccomp(profile string) bool {
	return listed(p.Seccomp, profile) || profile == runtimeDefault && listed(p.Seccomp, dockerDefault)
}

func describeSeccomp(profile string) string {
	if profile == unnamedProfile {
		return "seccompProfile"
	}
	return "seccompProfile " + profile
}
