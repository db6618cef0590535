package podfit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

func writtenAndRead[T SCC | PSP](t *testing.T, object T) *T {
	t.Helper()
	text, err := yaml.Marshal(object)
	if err != nil {
		t.Fatal(err)
	}
	return parse[T](t, string(text))
}

// randomFields gives each field one of its values, one time in three.
func randomFields(r seeded.Random, fields ...[]string) string {
	var chosen []string
	for _, field := range fields {
		if r.IntN(3) == 0 {
			chosen = append(chosen, field[0]+": "+seeded.Pick(r, field[1:]...))
		}
	}
	return strings.Join(chosen, ", ")
}

func randomPod(t *testing.T, r seeded.Random) *corev1.PodTemplateSpec {
	t.Helper()
	flag := func(name string) []string { return []string{name, "true", "false"} }
	user := []string{"runAsUser", "0", "1001", "1000700005", "2000000000"}
	label := []string{"seLinuxOptions", "{}", "{type: spc_t}", "{level: 's0:c25,c26'}"}
	profile := []string{"seccompProfile", "{type: RuntimeDefault}", "{type: Unconfined}", "{type: Localhost, localhostProfile: p}"}
	container := func(name string) string {
		return fmt.Sprintf("[{name: %s, ports: [{containerPort: 80, hostPort: %d}], securityContext: {%s}}]", name, seeded.Pick(r, 0, 0, 80), randomFields(r,
			user, label, profile, flag("privileged"), flag("allowPrivilegeEscalation"), flag("runAsNonRoot"), flag("readOnlyRootFilesystem"),
			[]string{"capabilities", "{add: [NET_BIND_SERVICE]}", "{add: [net_raw, SYS_ADMIN]}", "{add: [CAP_SYS_ADMIN], drop: [ALL]}"}))
	}
	return podOf(t, fmt.Sprintf("metadata: {annotations: {%s}}, spec: {securityContext: {%s}, initContainers: %s, containers: %s, volumes: [{%s: {}}, {%s: {}}], %s}",
		randomFields(r, []string{PodSeccompAnnotation, "docker/default", "unconfined"}, []string{ContainerSeccompAnnotationPrefix + "c", "localhost/q"}),
		randomFields(r, user, label, profile, flag("runAsNonRoot"), []string{"fsGroup", "0", "1000700000"}, []string{"supplementalGroups", "[5, 1000700001]"},
			[]string{"sysctls", "[{name: net.ipv4.tcp_rmem}]", "[{name: net.core.somaxconn}, {name: kernel.shm_rmid_forced}]"}),
		container("i"), container("c"), seeded.Pick(r, allVolumeTypes()...), seeded.Pick(r, "hostPath", "emptyDir", "cephfs", "storageos", "vsphereVolume"),
		randomFields(r, flag("hostNetwork"), flag("hostPID"), flag("hostIPC"), flag("hostUsers"))))
}

func TestATailoredPolicyAdmitsItsPod(t *testing.T) {
	seeded.Cases(t, 500, func(r seeded.Random) error {
		pod := randomPod(t, r)
		d := DemandsOf(pod, seeded.Pick[Release](r, 0, 12, 20, 22))
		tailored := Tailored(d, seeded.Pick(r, namespace(), Allocation{}))
		scc, psp := writtenAndRead(t, tailored.SCC(Meta{})).Policy(), writtenAndRead(t, tailored.PSP(Meta{})).Policy()
		// The oldest release refuses the most, and admission judges the pod again once it is filled in.
		misfits := slices.Concat(
			scc.Misfits(DemandsOf(pod, firstRelease), namespace()),
			scc.Misfits(DemandsOf(scc.WithDefaults(pod, namespace()), firstRelease), namespace()),
			psp.Misfits(DemandsOf(pod, firstRelease), Allocation{}))
		if len(misfits) > 0 || scc.Privileged != d.Privileged || scc.Priority != 0 {
			return fmt.Errorf("%+v allows too much, or refuses %v", scc, misfits)
		}
		return nil
	})
}

func TestATailoredSCCSpellsVolumesItsOwnWay(t *testing.T) {
	pod, allocated := manifest(t, "scc-cephfs.yaml")
	tailored := Tailored(DemandsOf(pod, 0), allocated)
	wantList(t, "volumes", tailored.SCC(Meta{}).Volumes, "configMap; csi; downwardAPI; emptyDir; ephemeral; persistentVolumeClaim; projected; secret; cephFS")
}

func TestAnSCCTailoredToARefusalAdmitsWhatTheTextHides(t *testing.T) {
	for _, c := range []struct{ text, pod string }{
		{testdata(t, "scc-seccomp-root.txt"), inContainer("runAsUser: 0, seccompProfile: {type: RuntimeDefault}, capabilities: {add: [NET_BIND_SERVICE]}")},
		{testdata(t, "scc-selinux.txt"), "volumes: [{image: {}}], " + inContainer("seLinuxOptions: {type: spc_t}, runAsUser: 1000700001")},
		{testdata(t, "scc-unconfined.txt"), inContainer("seccompProfile: {type: Unconfined}")},
		{testdata(t, "scc-sysctl.txt"), "securityContext: {fsGroup: 1000700000, supplementalGroups: [5], sysctls: [{name: net.core.somaxconn}]}"},
		{testdata(t, "scc-cilium-envoy.txt"), "hostNetwork: true, volumes: [{hostPath: {path: /run}}], containers: [{ports: [{containerPort: 9964}], " +
			"securityContext: {seLinuxOptions: {level: s0, type: spc_t}, capabilities: {add: [NET_ADMIN, SYS_ADMIN]}}}]"},
		{"[provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: no]",
			"initContainers: [{securityContext: {runAsUser: 1000700001}}], " + inContainer("runAsUser: 1001, runAsNonRoot: false")},
		{"[pod.metadata.annotations.seccomp.security.alpha.kubernetes.io/pod: Forbidden: seccomp may not be set]",
			inContainer("allowPrivilegeEscalation: true, seccompProfile: {type: Localhost, localhostProfile: p}")},
	} {
		d := DemandsOf(podOf(t, c.pod), 20)
		tailored := Tailored(ReadRefusal(c.text).Demands, Allocation{})
		scc := writtenAndRead(t, tailored.SCC(Meta{})).Policy()
		wantList(t, c.pod, scc.Misfits(d, namespace()), "")
		if scc.Privileged || scc.allowsHostRoot() != slices.Contains(d.users, 0) {
			t.Errorf("{%s} gets too much: %s", c.pod, scc.Risk())
		}
	}
}
