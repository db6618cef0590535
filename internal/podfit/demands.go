package podfit

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	volumes                       []string
	capabilities                  []string
	escalation                    bool
	writableRoot                  bool
	// mayBeRoot is runAsNonRoot: false with no user set.
	mayBeRoot          bool
	users              []int64
	fsGroups           []int64
	supplementalGroups []int64
	seLinux            []corev1.SELinuxOptions
	seccomp            []string
	unsafeSysctls      []string
	userNamespace      bool
}

// DemandsOf reads a pod's demands.
func DemandsOf(pod *corev1.PodSpec) Demands {
	podContext := ptr.Deref(pod.SecurityContext, corev1.PodSecurityContext{})
	d := Demands{
		hostNetwork: pod.HostNetwork, hostPID: pod.HostPID, hostIPC: pod.HostIPC,
		supplementalGroups: podContext.SupplementalGroups, userNamespace: !ptr.Deref(pod.HostUsers, true),
	}
	if podContext.FSGroup != nil {
		d.fsGroups = []int64{*podContext.FSGroup}
	}
	for _, sysctl := range podContext.Sysctls {
		if !safeSysctl(sysctl.Name) {
			d.unsafeSysctls = append(d.unsafeSysctls, sysctl.Name)
		}
	}
	for i := range pod.Volumes {
		d.volumes = appendNew(d.volumes, VolumeType(&pod.Volumes[i]))
		if hostPath := pod.Volumes[i].HostPath; hostPath != nil {
			d.hostPaths = appendNew(d.hostPaths, hostPath.Path)
		}
	}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		d.addContainer(&container, &podContext)
	}
	return d
}

func (d *Demands) addContainer(container *corev1.Container, pod *corev1.PodSecurityContext) {
	for _, port := range container.Ports {
		if d.hostNetwork {
			port.HostPort = port.ContainerPort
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
	if options := cmp.Or(own.SELinuxOptions, pod.SELinuxOptions); options != nil && *options != (corev1.SELinuxOptions{}) {
		d.seLinux = appendNew(d.seLinux, *options)
	}
	for _, profile := range []*corev1.SeccompProfile{pod.SeccompProfile, own.SeccompProfile} {
		if profile != nil {
			d.seccomp = appendNew(d.seccomp, seccompName(profile))
		}
	}
}

// DemandsIn reads a pod's demands from the fields that an SCC's refusal lists.
func DemandsIn(refusal string) Demands {
	has := func(field string) bool { return strings.Contains(refusal, field+": Invalid value") }
	values := func(field string) []string {
		var found []string
		for _, match := range regexp.MustCompile(field+`: Invalid value: (?:\[\]int64\{|\[)?"?([\w/]+)`).FindAllStringSubmatch(refusal, -1) {
			found = appendNew(found, match[1])
		}
		return found
	}
	numbers := func(field string) []int64 {
		var found []int64
		for _, value := range values(field) {
			if number, err := strconv.ParseInt(value, 10, 64); err == nil {
				found = append(found, number)
			}
		}
		return found
	}
	return Demands{
		Privileged: has("privileged"), hostNetwork: has("hostNetwork"), hostPID: has("hostPID"), hostIPC: has("hostIPC"),
		escalation: has("allowPrivilegeEscalation"), hostPorts: numbers("hostPort"), volumes: values(`volumes\[\d+\]`),
		capabilities: values(`capabilities\.add`), users: numbers("runAsUser"), fsGroups: numbers("fsGroup"),
	}
}

func seccompName(profile *corev1.SeccompProfile) string {
	switch profile.Type {
	case corev1.SeccompProfileTypeRuntimeDefault:
		return corev1.SeccompProfileRuntimeDefault
	case corev1.SeccompProfileTypeLocalhost:
		return corev1.SeccompLocalhostProfileNamePrefix + ptr.Deref(profile.LocalhostProfile, "")
	default:
		return corev1.SeccompProfileNameUnconfined
	}
}

// VolumeType returns the name of the volume's source field, which is how policies list volume types.
func VolumeType(volume *corev1.Volume) string {
	var fields map[string]json.RawMessage
	data, _ := json.Marshal(volume.VolumeSource)
	_ = json.Unmarshal(data, &fields)
	for name := range fields {
		return name
	}
	return "emptyDir"
}

func safeSysctl(name string) bool {
	return strings.HasPrefix(name, "net.ipv4.tcp_keepalive_") || slices.Contains([]string{
		"kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range", "net.ipv4.ip_local_reserved_ports",
		"net.ipv4.ip_unprivileged_port_start", "net.ipv4.ping_group_range", "net.ipv4.tcp_fin_timeout", "net.ipv4.tcp_syncookies",
	}, name)
}

func appendNew[T comparable](values []T, value T) []T {
	if slices.Contains(values, value) {
		return values
	}
	return append(values, value)
}
