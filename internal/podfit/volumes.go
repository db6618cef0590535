package podfit

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// VolumeType returns the name of the volume's source field, as a pod spells it.
func VolumeType(volume *corev1.Volume) string {
	var fields map[string]json.RawMessage
	data, _ := json.Marshal(volume.VolumeSource)
	_ = json.Unmarshal(data, &fields)
	for name := range fields {
		return name
	}
	return "emptyDir"
}

func allVolumeTypes() []string {
	var types []string
	for field := range reflect.TypeFor[corev1.VolumeSource]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		types = append(types, name)
	}
	return types
}

// respelledVolumes maps a pod's name for a volume type to the dialect's, where they differ.
func (d Dialect) respelledVolumes() map[string]string {
	if d == pspDialect {
		return map[string]string{"cephfs": "cephFS"}
	}
	return map[string]string{"cephfs": "cephFS", "storageos": "storageOS", "vsphereVolume": "vsphere"}
}

func (d Dialect) volumeName(volumeType string) string {
	return cmp.Or(d.respelledVolumes()[volumeType], volumeType)
}

func (d Dialect) volumeNames(volumeTypes []string) []string {
	var names []string
	for _, volumeType := range volumeTypes {
		names = append(names, d.volumeName(volumeType))
	}
	return names
}

// volumeType is the reverse of volumeName.
func (d Dialect) volumeType(name string) string {
	for volumeType, respelled := range d.respelledVolumes() {
		if respelled == name {
			return volumeType
		}
	}
	return name
}

// allowsVolume wants the type in the policy's own spelling; a policy of no dialect may use any.
// Allowing secrets also allows a projected volume that holds just the account's token.
func (p *Policy) allowsVolume(volumeType string, onlyTokenProjected bool) bool {
	return listed(p.Volumes, p.Dialect.volumeName(volumeType)) ||
		p.Dialect == "" && listed(p.Volumes, volumeType) ||
		volumeType == "projected" && onlyTokenProjected && listed(p.Volumes, "secret")
}

func (p *Policy) allowsHostPath(path string) bool {
	under := func(prefix string) bool { return strings.HasPrefix(path+"/", strings.TrimSuffix(prefix, "/")+"/") }
	return len(p.HostPaths) == 0 || slices.ContainsFunc(p.HostPaths, under)
}

func (d *Demands) addVolumes(volumes []corev1.Volume) {
	d.onlyTokenProjected = true
	for i := range volumes {
		volume := &volumes[i]
		d.volumes = appendNew(d.volumes, VolumeType(volume))
		switch {
		case volume.HostPath != nil:
			d.hostPaths = appendNew(d.hostPaths, volume.HostPath.Path)
		case volume.FlexVolume != nil && volume.FlexVolume.Driver != "":
			d.flexDrivers = appendNew(d.flexDrivers, volume.FlexVolume.Driver)
		case volume.Projected != nil:
			// A volume without sources is one whose sources a snapshot has left out.
			sources := volume.Projected.Sources
			if len(sources) == 0 || slices.ContainsFunc(sources, foreignToTokenVolume) {
				d.onlyTokenProjected = false
			}
		}
	}
}

// foreignToTokenVolume is false for the sources of the volume that the API server adds to pods:
// the token for the default audience, the CA certificates and the name of the namespace.
func foreignToTokenVolume(source corev1.VolumeProjection) bool {
	switch {
	case source.ServiceAccountToken != nil:
		return source.ServiceAccountToken.Path != "token" || source.ServiceAccountToken.Audience != ""
	case source.ConfigMap != nil:
		file, known := map[string]string{"kube-root-ca.crt": "ca.crt", "openshift-service-ca.crt": "service-ca.crt"}[source.ConfigMap.Name]
		items := source.ConfigMap.Items
		return !known || len(items) != 1 || items[0].Key != file || items[0].Path != file
	case source.DownwardAPI != nil:
		return slices.ContainsFunc(source.DownwardAPI.Items, func(item corev1.DownwardAPIVolumeFile) bool {
			return item.Path != "namespace" || item.FieldRef == nil || item.FieldRef.FieldPath != "metadata.namespace"
		})
	}
	return true
}

// flexVolume is an entry of allowedFlexVolumes, in an SCC or a PodSecurityPolicy.
type flexVolume struct {
	Driver string `json:"driver"`
}

func driversOf(volumes []flexVolume) []string {
	var drivers []string
	for _, volume := range volumes {
		drivers = append(drivers, volume.Driver)
	}
	return drivers
}
