package cluster

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
)

// pruneTemplate copies the fields of a pod template that the checks read, and no other.
func pruneTemplate(template *corev1.PodTemplateSpec, labels map[string]string, read map[string]corev1.Container) corev1.PodTemplateSpec {
	spec := &template.Spec
	pruned := corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		ServiceAccountName: spec.ServiceAccountName, DeprecatedServiceAccount: spec.DeprecatedServiceAccount,
		AutomountServiceAccountToken: spec.AutomountServiceAccountToken, PriorityClassName: spec.PriorityClassName,
		HostNetwork: spec.HostNetwork, HostPID: spec.HostPID, HostIPC: spec.HostIPC, HostUsers: spec.HostUsers,
		OS: spec.OS, SecurityContext: spec.SecurityContext,
		InitContainers: pruneContainers(spec.InitContainers, read), Containers: pruneContainers(spec.Containers, read),
	}}
	pruned.Labels = labels
	pruned.Annotations = onlyKeys(template.Annotations,
		podfit.RequiredSCCAnnotation, targetsAnnotation, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix,
		podfit.PodSeccompAnnotation, podfit.ContainerSeccompAnnotationPrefix)
	for i := range spec.Volumes {
		pruned.Spec.Volumes = append(pruned.Spec.Volumes, pruneVolume(&spec.Volumes[i]))
	}
	return pruned
}

func pruneContainers(containers []corev1.Container, read map[string]corev1.Container) []corev1.Container {
	var pruned []corev1.Container
	for i := range containers {
		c := &containers[i]
		kept := corev1.Container{
			Name: c.Name, Image: c.Image, Ports: c.Ports, SecurityContext: c.SecurityContext,
			Args: read[c.Name].Args, Env: read[c.Name].Env,
		}
		for _, mount := range c.VolumeMounts {
			if mount.MountPath == tokenPath {
				kept.VolumeMounts = []corev1.VolumeMount{{Name: mount.Name, MountPath: tokenPath}}
			}
		}
		pruned = append(pruned, kept)
	}
	return pruned
}

// pruneVolume keeps a volume's type, a host path, a flex driver, and whether it projects a token.
func pruneVolume(volume *corev1.Volume) corev1.Volume {
	pruned := corev1.Volume{Name: volume.Name}
	_ = json.Unmarshal([]byte(`{"`+podfit.VolumeType(volume)+`":{}}`), &pruned.VolumeSource)
	if volume.HostPath != nil {
		pruned.HostPath = &corev1.HostPathVolumeSource{Path: volume.HostPath.Path}
	}
	if volume.FlexVolume != nil {
		pruned.FlexVolume = &corev1.FlexVolumeSource{Driver: volume.FlexVolume.Driver}
	}
	if projectsToken(*volume) {
		pruned.Projected.Sources = []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token"}}}
	}
	return pruned
}

// dropWhatOnlyAServerReads frees the bulkiest fields of a workload that is judged offline.
func (w *Workload) dropWhatOnlyAServerReads() {
	spec := &w.Template.Spec
	w.selector, spec.Affinity, spec.Tolerations, spec.NodeSelector, spec.TopologySpreadConstraints = nil, nil, nil, nil, nil
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			containers[i].Resources = corev1.ResourceRequirements{}
		}
	}
}

// tokenPath is where clients look for the account's token.
const tokenPath = "/var/run/secrets/kubernetes.io/serviceaccount" //nolint:gosec // A path, not a credential.

func projectsToken(volume corev1.Volume) bool {
	return volume.Projected != nil && slices.ContainsFunc(volume.Projected.Sources, func(s corev1.VolumeProjection) bool { return s.ServiceAccountToken != nil })
}

// HasToken reports whether the pods get a token of the account. The pod's setting wins over the account's.
func (w *Workload) HasToken(account Account) bool {
	spec := &w.Template.Spec
	automount := spec.AutomountServiceAccountToken
	if automount == nil {
		automount = account.AutomountToken
	}
	return automount == nil || *automount || slices.ContainsFunc(spec.Volumes, projectsToken) ||
		slices.ContainsFunc(spec.Containers, func(c corev1.Container) bool {
			return slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenPath })
		})
}
