package podfit

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// WithDefaults returns a copy of the pod with what the SCC fills in, which is the pod that Pod Security judges.
// Where the namespace's allocation is unknown, a stand-in that is not root takes the place of its user,
// and its groups and SELinux level stay unset.
func (p *Policy) WithDefaults(template *corev1.PodTemplateSpec, allocated Allocation) *corev1.PodTemplateSpec {
	filled := template.DeepCopy()
	pod := cmp.Or(filled.Spec.SecurityContext, &corev1.PodSecurityContext{})
	filled.Spec.SecurityContext = pod
	pod.FSGroup = cmp.Or(pod.FSGroup, p.FSGroup.defaultID(allocated.groups))
	if group := p.SupplementalGroups.defaultID(allocated.groups); group != nil && len(pod.SupplementalGroups) == 0 {
		pod.SupplementalGroups = []int64{*group}
	}
	if pod.SELinuxOptions == nil && p.SELinux != nil {
		if label := p.prescribedLabel(allocated); !emptyLabel(label) {
			pod.SELinuxOptions = &label
		}
	}
	if profile := cmp.Or(podSeccomp(template), p.defaultSeccomp()); profile != "" {
		metav1.SetMetaDataAnnotation(&filled.ObjectMeta, PodSeccompAnnotation, profile)
		pod.SeccompProfile = seccompField(profile)
	}
	for _, container := range containersOf(&filled.Spec) {
		own := cmp.Or(container.SecurityContext, &corev1.SecurityContext{})
		container.SecurityContext = own
		own.SeccompProfile = seccompField(containerSeccomp(filled, container))
		p.fillUser(own, pod, allocated)
		p.fillCapabilities(own)
		p.fillEscalation(own)
		if p.ReadOnlyRoot {
			own.ReadOnlyRootFilesystem = cmp.Or(own.ReadOnlyRootFilesystem, ptr.To(true))
		}
	}
	return filled
}

// defaultID is the first ID of the strategy's range, and nil if it has none.
func (s Strategy) defaultID(allocated []Range) *int64 {
	switch {
	case s.Rule != mustRunAs && s.Rule != mustRunAsRange:
		return nil
	case len(s.Ranges) > 0:
		return ptr.To(s.Ranges[0].Min)
	case len(allocated) > 0:
		return ptr.To(allocated[0].Min)
	}
	return nil
}

// defaultSeccomp is the first profile that the policy names, and empty if it names none.
func (p *Policy) defaultSeccomp() string {
	for _, profile := range p.Seccomp {
		if profile != wildcard {
			return profile
		}
	}
	return ""
}

// fillUser gives a container without a user the default one. It then sets runAsNonRoot, unless the pod has,
// if the user is not root, or if there is none and the SCC forbids root.
func (p *Policy) fillUser(own *corev1.SecurityContext, pod *corev1.PodSecurityContext, allocated Allocation) {
	if own.RunAsUser == nil && pod.RunAsUser == nil {
		own.RunAsUser = p.User.defaultID(append(slices.Clone(allocated.users), Range{lowestAllocatedID, lowestAllocatedID}))
	}
	user := cmp.Or(own.RunAsUser, pod.RunAsUser)
	nonRoot := user != nil && *user > 0 || user == nil && p.User.Rule == mustRunAsNonRoot
	if nonRoot && own.RunAsNonRoot == nil && pod.RunAsNonRoot == nil {
		own.RunAsNonRoot = ptr.To(true)
	}
}

// fillCapabilities adds the default capabilities that the container does not drop, and drops the required ones.
func (p *Policy) fillCapabilities(own *corev1.SecurityContext) {
	if len(p.DefaultCapabilities)+len(p.MustDrop) == 0 {
		return
	}
	own.Capabilities = cmp.Or(own.Capabilities, &corev1.Capabilities{})
	for _, name := range p.DefaultCapabilities {
		if capability := corev1.Capability(name); !slices.Contains(own.Capabilities.Drop, capability) {
			own.Capabilities.Add = appendNew(own.Capabilities.Add, capability)
		}
	}
	for _, name := range p.MustDrop {
		own.Capabilities.Drop = appendNew(own.Capabilities.Drop, corev1.Capability(name))
	}
}

// fillEscalation turns escalation off if the SCC forbids it. Otherwise it applies the SCC's default,
// except to a container that cannot do without: one that is privileged or adds CAP_SYS_ADMIN.
func (p *Policy) fillEscalation(own *corev1.SecurityContext) {
	exempt := ptr.Deref(own.Privileged, false) || own.Capabilities != nil && slices.Contains(own.Capabilities.Add, "CAP_SYS_ADMIN")
	switch {
	case own.AllowPrivilegeEscalation != nil:
	case !p.Escalation:
		own.AllowPrivilegeEscalation = ptr.To(false)
	case p.DefaultEscalation != nil && !exempt:
		own.AllowPrivilegeEscalation = ptr.To(*p.DefaultEscalation)
	}
}
