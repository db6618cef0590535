package podfit

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAdmissionOrderIsThatOfARealRefusal(t *testing.T) {
	var want []string
	for _, match := range regexp.MustCompile(`provider "?([\w-]+)`).FindAllStringSubmatch(testdata(t, "scc-cilium-envoy.txt"), -1) {
		want = appendNew(want, match[1])
	}
	wantList(t, "order", namesOf(slices.SortedFunc(slices.Values(DefaultSCCs(22)), admissionOrder)), strings.Join(want, "; "))
}

func TestAdmittingPrefers(t *testing.T) {
	for _, c := range []struct{ first, second string }{
		{"priority: 1, allowPrivilegedContainer: true", ""},
		{"allowPrivilegedContainer: true", "priority: -1"},
		{"allowHostPorts: true, allowHostNetwork: true", "allowPrivilegedContainer: true"},
		{"allowHostNetwork: true, allowHostDirVolumePlugin: true", "allowHostPorts: true"},
		{"volumes: [nfs]", "volumes: [], allowHostDirVolumePlugin: true"},
		{"volumes: [secret]", "volumes: [csi], runAsUser: {type: MustRunAsRange}"},
		{"runAsUser: {type: MustRunAs, uid: 5}, allowedCapabilities: ['*']", "runAsUser: {type: MustRunAsRange}"},
		{"seLinuxContext: {type: MustRunAs}", "runAsUser: {type: MustRunAsRange}"},
		{"allowedCapabilities: [CHOWN, KILL], allowHostPID: true", "defaultAddCapabilities: [CHOWN]"},
		{"requiredDropCapabilities: [all]", "requiredDropCapabilities: [KILL, MKNOD]"},
	} {
		first, second := sccOf(t, c.first), sccOf(t, c.second)
		first.Name, second.Name = "z", "a"
		if got, _ := Admitting([]Policy{second, first}, Demands{}, namespace()); got.Name != "z" {
			t.Errorf("{%s} must come before {%s}", c.first, c.second)
		}
	}
	for pod, want := range map[string]string{"": "anyuid", inContainer("seccompProfile: {type: RuntimeDefault}"): DefaultSCC} {
		if got, _ := Admitting(DefaultSCCs(22), DemandsOf(podOf(t, pod), 22), namespace()); got.Name != want {
			t.Errorf("{%s} gets %s, want %s", pod, got.Name, want)
		}
	}
}

func TestAdmittingWithoutAGrant(t *testing.T) {
	for _, c := range []struct {
		file    string
		release Release
		want    string
	}{
		{"openshift-restricted-level.yaml", 0, DefaultSCC}, {"scc-selinux-order.yaml", 0, DefaultSCC},
		{"scc-image-volume.yaml", 20, DefaultSCC}, {"scc-image-volume.yaml", 0, DefaultSCC}, {"scc-image-volume.yaml", 19, ""},
		{"scc-restricted-v3.yaml", 20, "restricted-v3"}, {"scc-restricted-v3.yaml", 0, "restricted-v3"}, {"scc-restricted-v3.yaml", 19, ""},
		{"scc-selinux-empty.yaml", 0, ""}, {"scc-cephfs.yaml", 0, ""},
	} {
		pod, allocated := manifest(t, c.file)
		if got, ok := Admitting(usableByAll(c.release), DemandsOf(pod, c.release), allocated); got.Name != c.want || ok != (c.want != "") {
			t.Errorf("%+v: got %q, %t", c, got.Name, ok)
		}
	}
}
