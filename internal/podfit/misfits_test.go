package podfit

import (
	"fmt"
	"testing"
)

func TestWhatDefaultSCCsRefuse(t *testing.T) {
	annotated := func(key, profile, spec string) string {
		return fmt.Sprintf("metadata: {annotations: {%s: %s}}, spec: {%s}", key, profile, spec)
	}
	for _, c := range []struct{ scc, pod, want string }{
		{DefaultSCC, inContainer("seLinuxOptions: {}"), "seLinuxOptions {}"},
		{DefaultSCC, "securityContext: {seLinuxOptions: {}}, " + inContainer("seLinuxOptions: {level: 's0:c26,c25'}"), "seLinuxOptions {}"},
		{DefaultSCC, inContainer("seLinuxOptions: {level: 's0:c25,c26'}"), ""},
		{DefaultSCC, inContainer("seLinuxOptions: {level: 's1:c25,c26'}"), "seLinuxOptions level=s1:c25,c26"},
		{DefaultSCC, inContainer("seLinuxOptions: {level: 's0:c26,c25', type: spc_t}"), "seLinuxOptions type=spc_t level=s0:c26,c25"},
		{"hostmount-anyuid-v2", inContainer("seLinuxOptions: {}"), ""},
		{DefaultSCC, inContainer("capabilities: {add: [NET_BIND_SERVICE, net_bind_service]}"), "capability net_bind_service"},
		{DefaultSCC, annotated(PodSeccompAnnotation, "unconfined", ""), "seccompProfile unconfined"},
		{DefaultSCC, annotated(PodSeccompAnnotation, "docker/default", ""), ""},
		{"anyuid", annotated(PodSeccompAnnotation, "runtime/default", ""), "seccompProfile runtime/default"},
		{DefaultSCC, annotated(ContainerSeccompAnnotationPrefix+"c", "localhost/p", ""), "seccompProfile localhost/p"},
		{DefaultSCC, annotated(ContainerSeccompAnnotationPrefix+"absent", "unconfined", ""), ""},
		{DefaultSCC, annotated(ContainerSeccompAnnotationPrefix+"c", "runtime/default", inContainer("seccompProfile: {type: Unconfined}")), ""},
		{DefaultSCC, "securityContext: {seccompProfile: {type: Unconfined}}, " + inContainer("seccompProfile: {type: RuntimeDefault}"), "seccompProfile unconfined"},
		{DefaultSCC, "securityContext: {runAsUser: 0}, " + inContainer("runAsUser: 1000700001"), ""},
		{DefaultSCC, "hostNetwork: true, containers: [{ports: [{containerPort: 80}]}]", "hostNetwork; hostPort 80"},
		{"nonroot-v2", inContainer("runAsUser: 5, runAsNonRoot: false"), "runAsNonRoot=false"},
		{"restricted-v3", "", "hostUsers"},
		{"restricted-v3", "hostUsers: false, securityContext: {runAsUser: 999, fsGroup: 65534, supplementalGroups: [65535]}", "runAsUser 999; supplementalGroups 65535"},
		{"nested-container", "hostUsers: false, " + inContainer("runAsUser: 0, capabilities: {add: [SETUID]}"), ""},
	} {
		wantList(t, c.scc+" on "+c.pod, builtIn(t, c.scc).Misfits(DemandsOf(podOf(t, c.pod), 22), namespace()), c.want)
	}
}

func TestWhatCustomSCCsRefuse(t *testing.T) {
	const (
		respelled = "volumes: [{cephfs: {}}, {storageos: {}}, {vsphereVolume: {}}]"
		hostPath  = "volumes: [{hostPath: {path: /}}, {nfs: {}}, {cephfs: {}}]"
		sysctls   = "securityContext: {sysctls: [{name: kernel.shm_rmid_forced}, {name: net.core.somaxconn}]}"
	)
	for _, c := range []struct{ scc, pod, want string }{
		{"volumes: [cephFS, storageOS, vsphere]", respelled, ""},
		{"volumes: [cephfs, storageos, vsphereVolume]", respelled, "cephfs volume; storageos volume; vsphereVolume volume"},
		{"volumes: [configmap]", "volumes: [{configMap: {}}]", "configMap volume"},
		{"volumes: ['*']", hostPath, "hostPath volume"},
		{"", hostPath, "hostPath volume"},
		{"volumes: [hostPath, nfs, cephFS]", hostPath, "hostPath volume"},
		{"allowHostDirVolumePlugin: true", hostPath, ""},
		{"volumes: [], allowHostDirVolumePlugin: true", hostPath, "nfs volume; cephfs volume"},
		{"volumes: [secret]", "volumes: [{projected: {sources: [{serviceAccountToken: {path: token}}, {configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}}]}}]", ""},
		{"volumes: [secret]", "volumes: [{projected: {sources: [{serviceAccountToken: {path: token, audience: vault}}]}}]", "projected volume"},
		{"volumes: [secret]", "volumes: [{projected: {sources: [{secret: {name: s}}]}}]", "projected volume"},
		{"allowedFlexVolumes: [{driver: a}]", "volumes: [{flexVolume: {driver: a}}, {flexVolume: {driver: b}}, {flexVolume: {}}]", "flexVolume driver b"},
		{"allowedUnsafeSysctls: ['net.*']", sysctls, ""},
		{"allowedUnsafeSysctls: ['net.*'], forbiddenSysctls: ['kernel.*', net.core.somaxconn]", sysctls, "sysctl kernel.shm_rmid_forced; sysctl net.core.somaxconn"},
		{"allowedCapabilities: ['NET_*', ALL]", inContainer("capabilities: {add: [NET_RAW]}"), "capability NET_RAW"},
		{"seccompProfiles: ['localhost/*']", inContainer("seccompProfile: {type: Localhost, localhostProfile: p}"), "seccompProfile localhost/p"},
		{"seccompProfiles: [docker/default]", inContainer("seccompProfile: {type: RuntimeDefault}"), ""},
		{"readOnlyRootFilesystem: true", inContainer("readOnlyRootFilesystem: false"), "readOnlyRootFilesystem=false"},
	} {
		p := sccOf(t, c.scc)
		wantList(t, c.scc+" on "+c.pod, p.Misfits(DemandsOf(podOf(t, c.pod), 22), namespace()), c.want)
	}
}

func TestPoliciesThatAreNoSCC(t *testing.T) {
	d := DemandsOf(podOf(t, "volumes: [{cephfs: {}}, {storageos: {}}, {vsphereVolume: {}}], "+inContainer("seLinuxOptions: {type: a_t}")), 0)
	for spec, want := range map[string]string{
		"volumes: [cephFS, storageos, vsphereVolume], seLinux: {rule: MustRunAs, seLinuxOptions: {type: a_t}}": "",
		"volumes: [cephfs, storageOS, vsphere], seLinux: {rule: RunAsAny, seLinuxOptions: {type: b_t}}":        "cephfs volume; storageos volume; vsphereVolume volume",
	} {
		p := parse[PSP](t, "spec: {"+spec+"}").Policy()
		wantList(t, spec, p.Misfits(d, Allocation{}), want)
	}
	for _, stored := range []string{"{volumes: [cephFS, storageOS, vsphere]}", "{volumes: [cephFS, storageos, vsphereVolume], seLinux: {type: a_t}}"} {
		wantList(t, "stored without a dialect: "+stored, parse[Policy](t, stored).Misfits(d, Allocation{}), "")
	}
}

func TestSafeSysctlsByRelease(t *testing.T) {
	for _, c := range []struct {
		name    string
		release Release
		safe    bool
	}{
		{"net.ipv4.tcp_syncookies", 10, true},
		{"net.ipv4.tcp_keepalive_time", 15, false}, {"net.ipv4.tcp_keepalive_time", 16, true}, {"net.ipv4.tcp_keepalive_x", 22, false},
		{"net.ipv4.ip_local_reserved_ports", 20, false}, {"net.ipv4.ip_local_reserved_ports", 21, true},
		{"net.ipv4.tcp_rmem", 20, false}, {"net.ipv4.tcp_rmem", 22, true}, {"net.ipv4.tcp_wmem", 0, true},
		{"net.core.somaxconn", 0, false},
	} {
		d := DemandsOf(podOf(t, "securityContext: {sysctls: [{name: "+c.name+"}]}"), c.release)
		if builtIn(t, DefaultSCC).admits(d, namespace()) != c.safe {
			t.Errorf("want %+v", c)
		}
	}
}

func TestRemovingAnEmptyLabel(t *testing.T) {
	pod, allocated := manifest(t, "scc-selinux-empty.yaml")
	d := DemandsOf(pod, 0)
	if cured := d.WithoutEmptySELinux(); !d.EmptySELinux() || cured.EmptySELinux() || !builtIn(t, DefaultSCC).admits(cured, allocated) {
		t.Error("removing the empty label must be the cure, and leave the original demands alone")
	}
	both := DemandsOf(podOf(t, "securityContext: {seLinuxOptions: {type: spc_t}}, "+inContainer("seLinuxOptions: {}")), 0)
	wantList(t, "another label stays", both.WithoutEmptySELinux().fields(), "seLinuxOptions type=spc_t")
}
