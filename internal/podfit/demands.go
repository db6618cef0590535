package podfit

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Demands is what a pod asks for that an SCC or a PodSecurityPolicy can refuse.
// What the pod leaves unset is no demand: admission fills it in.
type Demands struct {
	Privileged bool

	hostNetwork, hostPID, hostIPC bool
	hostPorts                     []int64
	hostPaths                     []string
	// volumes holds the types as a pod spells them.
	volumes []string
	// onlyTokenProjected means that each projected volume is like the one that holds the account's token.
	onlyTokenProjected bool
	flexDrivers        []string
	capabilities       []string
	escalation         bool
	writableRoot       bool
	// mayBeRoot is runAsNonRoot: false.
	mayBeRoot          bool
	users              []int64
	fsGroups           []int64
	supplementalGroups []int64
	seLinux            []corev1.SELinuxOptions
	seccomp            []string
	sysctls            []string
	// unsafeSysctls are those of sysctls that the release does not count as safe.
	unsafeSysctls []string
	userNamespace bool

	// fromRefusal means that the pod may also ask for whatever the SCC that everyone may use allows,
	// since a refusal is silent on that. beforeV2 means that this SCC may be restricted, not restricted-v2.
	fromRefusal, beforeV2 bool
}

// DemandsOf reads a pod's demands. The pod's own SELinux label and seccomp profile count even if every
// container overrides them; its user counts only through the containers that inherit it.
func DemandsOf(template *corev1.PodTemplateSpec, release Release) Demands {
	pod := &template.Spec
	podContext := ptr.Deref(pod.SecurityContext, corev1.PodSecurityContext{})
	d := Demands{
		hostNetwork: pod.HostNetwork, hostPID: pod.HostPID, hostIPC: pod.HostIPC,
		supplementalGroups: podContext.SupplementalGroups, userNamespace: !ptr.Deref(pod.HostUsers, true),
	}
	if podContext.FSGroup != nil {
		d.fsGroups = []int64{*podContext.FSGroup}
	}
	for _, sysctl := range podContext.Sysctls {
		d.addSysctl(sysctl.Name, safeSysctl(sysctl.Name, release))
	}
	d.addVolumes(pod.Volumes)
	d.addLabel(podContext.SELinuxOptions)
	d.addSeccomp(podSeccomp(template))
	for _, container := range containersOf(pod) {
		d.addContainer(container, &podContext)
		d.addSeccomp(containerSeccomp(template, container))
	}
	return d
}

func (d *Demands) addContainer(container *corev1.Container, pod *corev1.PodSecurityContext) {
	for _, port := range container.Ports {
		if d.hostNetwork {
			port.HostPort = cmp.Or(port.HostPort, port.ContainerPort)
		}
		if port.HostPort != 0 {
			d.hostPorts = appendNew(d.hostPorts, int64(port.HostPort))
		}
	}
	own := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
	d.Privileged = d.Privileged || ptr.Deref(own.Privileged, false)
	d.escalation = d.escalation || ptr.Deref(own.AllowPrivilegeEscalation, false)
	d.writableRoot = d.writableRoot || !ptr.Deref(own.ReadOnlyRootFilesystem, true)
	if own.Capabilities != nil {
		for _, capability := range own.Capabilities.Add {
			d.capabilities = appendNew(d.capabilities, string(capability))
		}
	}
	if user := cmp.Or(own.RunAsUser, pod.RunAsUser); user != nil {
		d.users = appendNew(d.users, *user)
	}
	d.mayBeRoot = d.mayBeRoot || !ptr.Deref(cmp.Or(own.RunAsNonRoot, pod.RunAsNonRoot), true)
	d.addLabel(own.SELinuxOptions)
}

func containersOf(pod *corev1.PodSpec) []*corev1.Container {
	var all []*corev1.Container
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			all = append(all, &containers[i])
		}
	}
	return all
}

func appendNew[T comparable](values []T, more ...T) []T {
	for _, value := range more {
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
