package podfit

import (
	"strconv"
	"strings"
	"testing"
)

func notUsable(names ...string) string {
	var entries []string
	for _, name := range names {
		entries = append(entries, `provider "`+name+`": Forbidden: not usable by user or serviceaccount`)
	}
	return strings.Join(entries, ", ")
}

func TestWholeRefusals(t *testing.T) {
	const both = "restricted-v2; restricted-v3"
	for _, c := range []struct{ file, fields, refusing, candidates string }{
		{"scc-seccomp-root.txt", "runAsUser 0; seccompProfile runtime/default", DefaultSCC, "privileged"},
		{"scc-selinux.txt", "seLinuxOptions type=spc_t", DefaultSCC, "privileged"},
		{"scc-unconfined.txt", "seccompProfile unconfined", "restricted-v3", "privileged"},
		{"scc-sysctl.txt", "sysctl net.core.somaxconn", "restricted-v3", "privileged"},
		{"scc-exec.txt", "privileged", DefaultSCC, "privileged"},
		{"scc-cilium-envoy.txt", "hostNetwork; hostPort 9964; hostPath volume; capability NET_ADMIN; capability SYS_ADMIN; seLinuxOptions type=spc_t level=s0", both, "privileged"},
	} {
		text := testdata(t, c.file)
		for _, form := range []string{text, strconv.Quote(text), strings.ReplaceAll(text, " ", "\n   ")} {
			r := ReadRefusal(form)
			wantList(t, c.file, r.Fields, c.fields)
			wantList(t, c.file, r.Refusing, c.refusing)
			wantList(t, c.file, namesOf(r.Candidates(0)), c.candidates)
			wantList(t, c.file, namesOf(r.Candidates(20)), c.candidates)
			if r.CutShort || r.Demands.EmptySELinux() {
				t.Errorf("%s is neither cut short nor about an empty label", c.file)
			}
		}
	}
	wantList(t, "unusable", ReadRefusal(testdata(t, "scc-seccomp-root.txt")).Unusable, "restricted; nonroot-v2; privileged")
}

func TestFieldsInEachWording(t *testing.T) {
	const v2, v3 = "provider restricted-v2: ", "provider restricted-v3: "
	for _, c := range []struct{ list, want string }{
		{"", ""},
		{`spec.containers[0].securityContext.securityContext.runAsUser: Invalid value: 1001: must be in the ranges: [1000, 1000] fsGroup: Invalid value: []int64{7}: 7 is not an allowed group`, "runAsUser 1001; fsGroup 7"},
		{`capabilities.add: Invalid value: "NET_RAW": capability may not be added capabilities.add: Invalid value: "chown": capability may not be added`, "capability NET_RAW; capability chown"},
		{`provider hostnetwork: .spec.securityContext.supplementalGroups: Invalid value: []int64{5, 6}: 5 is not an allowed group`, "supplementalGroups 5; supplementalGroups 6"},
		{`provider hostnetwork: .spec.securityContext.supplementalGroups: Invalid value: [5,6]: 5 is not an allowed group`, "supplementalGroups 5; supplementalGroups 6"},
		{v2 + `.initContainers[0].runAsUser: Invalid value: 1: must be: 5, ` + v2 + `.containers[0].runAsUser: Invalid value: 2: must be: 5`, "runAsUser 1; runAsUser 2"},
		{v2 + `.spec.securityContext.hostPID: Invalid value: true: no, ` + v2 + `.containers[0].hostIPC: Invalid value: true: no`, "hostPID; hostIPC"},
		{v2 + `.containers[0].allowPrivilegeEscalation: Invalid value: true: no, no access to scc/restricted: Forbidden: the pod fails to validate against the restricted-v2 security context constraint`, "allowPrivilegeEscalation"},
		{`provider x: .containers[0].readOnlyRootFilesystem: Invalid value: false: no, provider x: .containers[0].runAsNonRoot: Invalid value: false: must be true`, "readOnlyRootFilesystem=false; runAsNonRoot=false"},
		{`spec.volumes[0]: Invalid value: "cephFS": cephFS volumes are not allowed to be used, spec.volumes[12]: Invalid value: "vsphere": no`, "cephfs volume; vsphereVolume volume"},
		{`provider x: .spec.securityContext.volumes[0].driver: Invalid value: "a/b": Flexvolume driver is not allowed to be used`, "flexVolume volume; flexVolume driver a/b"},
		{`pod.spec.securityContext.sysctls[0]: Forbidden: sysctl "kernel.shm_rmid_forced" is not allowed`, "sysctl kernel.shm_rmid_forced"},
		{`pod.metadata.annotations.container.seccomp.security.alpha.kubernetes.io/privileged: Forbidden: seccomp may not be set ` + notUsable("anyuid"), "seccompProfile"},
		{`pod.metadata.annotations[seccomp.security.alpha.kubernetes.io/pod]: Forbidden: localhost/a.json is not an allowed seccomp profile. Valid values are [runtime/default]`, "seccompProfile localhost/a.json"},
		{v2 + `.containers[0].seLinuxOptions.level: Invalid value: "": must be s0:c27,c4`, "seLinuxOptions {}"},
		{v2 + `.containers[0].seLinuxOptions.level: Invalid value: "s0:c1,c2": must be s0:c27,c4, ` + v2 + `.containers[0].seLinuxOptions.role: Invalid value: "r": must be , ` +
			v2 + `.containers[1].seLinuxOptions.user: Invalid value: "u": must be `, "seLinuxOptions role=r level=s0:c1,c2; seLinuxOptions user=u"},
		{`provider nested-container: .containers[0].seLinuxOptions.type: Invalid value: "": must be container_engine_t`, ""},
		{v3 + `.spec.securityContext.hostUsers: Invalid value: null: Host Users must be set to false, ` + v3 + `.spec.securityContext.fsGroup: Invalid value: [1000700000]: no, ` +
			v3 + `.containers[0].runAsUser: Invalid value: 1000700000: must be in the ranges: [1000, 65534]`, ""},
		{v3 + `.containers[0].runAsUser: Invalid value: 0: must be in the ranges: [1000, 65534]`, "runAsUser 0"},
	} {
		wantList(t, c.list, ReadRefusal("["+c.list+"]").Fields, c.want)
	}
}

func TestARefusalCutAnywhereInventsNothing(t *testing.T) {
	text := `[provider restricted-v2: .spec.securityContext.fsGroup: Invalid value: []int64{1001}: no, provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: must be in the ranges: [5, 6]]`
	for end := 1; end < len(text); end++ {
		r := ReadRefusal(text[:end])
		if got := strings.Join(r.Fields, "; "); !r.CutShort || got != "" && got != "fsGroup 1001" && got != "runAsUser 1001; fsGroup 1001" {
			t.Errorf("%s: got %+v", text[:end], r)
		}
	}
}

func TestCandidates(t *testing.T) {
	const (
		user    = "provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: must be in the ranges: [1000700000, 1000709999]"
		oldUser = "spec.containers[0].securityContext.runAsUser: Invalid value: 1001: must be in the ranges: [1000700000, 1000709999]"
		label   = `provider restricted-v2: .containers[0].seLinuxOptions.type: Invalid value: "spc_t": must be `
	)
	for _, c := range []struct {
		name       string
		release    Release
		text, want string
	}{
		{"only those called unusable", 20, "[" + user + ", " + notUsable("restricted", "nonroot-v2", "privileged") + "]", "nonroot-v2; privileged"},
		{"named, so present", 0, "[" + label + ", " + notUsable("hostmount-anyuid-v2") + "]", "hostmount-anyuid-v2"},
		{"unnamed, so maybe absent", 0, "[" + label + "]", "privileged"},
		{"those after the cut", 16, "[" + user + ", " + notUsable("nonroot") + ", prov", "nonroot; hostmount-anyuid; privileged"},
		{"none called unusable", 16, "[" + user + "]", "nonroot-v2; nonroot; anyuid; hostmount-anyuid; privileged"},
		{"old wording", 0, "[" + oldUser + "]", "nonroot; anyuid; hostmount-anyuid; privileged"},
		{"shown refusing", 7, "[" + oldUser + " provider anyuid: .spec.x: Invalid value: 1: no]", "nonroot; hostmount-anyuid; privileged"},
		{"usable by all", 16, `[spec.volumes[0]: Invalid value: "csi": no, provider restricted: .containers[0].capabilities.add: Invalid value: "NET_BIND_SERVICE": no]`, "nonroot-v2; hostnetwork-v2; privileged"},
	} {
		candidates := ReadRefusal(c.text).Candidates(c.release)
		wantList(t, c.name, namesOf(candidates), c.want)
		for _, p := range candidates {
			if p.MayBeAbsent {
				t.Errorf("%s: %s may be absent", c.name, p.Name)
			}
		}
	}
}
