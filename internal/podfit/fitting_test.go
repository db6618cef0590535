package podfit

import (
	"slices"
	"testing"
)

func TestTheWeakestFit(t *testing.T) {
	const hostPathAsSPC = "securityContext: {seLinuxOptions: {type: spc_t}}, volumes: [{name: v, hostPath: {path: /}}]"
	for _, c := range []struct {
		release   Release
		pod, want string
	}{
		{0, "", "restricted-v2"},
		{10, "", "restricted"},
		{0, "securityContext: {runAsUser: 1000709999, fsGroup: 1000700000}", "restricted-v2"},
		{0, "securityContext: {runAsUser: 1000710000}", "nonroot-v2"},
		{0, "securityContext: {fsGroup: 1000700001}", "nonroot-v2"},
		{0, "securityContext: {runAsUser: 0}", "anyuid"},
		{0, "hostNetwork: true", "hostnetwork-v2"},
		{0, "hostPID: true", "hostaccess"},
		{0, "volumes: [{name: v, hostPath: {path: /}}]", "hostmount-anyuid"},
		{0, "initContainers: [{securityContext: {allowPrivilegeEscalation: true}}]", "restricted"},
		{0, "initContainers: [{securityContext: {capabilities: {add: [NET_ADMIN]}}}]", "privileged"},
		{0, "securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}", "privileged"},
		{0, "securityContext: {sysctls: [{name: net.x}]}", "privileged"},
		{20, "hostUsers: false, securityContext: {runAsUser: 0}", "nested-container"},
		{0, "hostUsers: false, securityContext: {runAsUser: 0}", "anyuid"},
		{19, hostPathAsSPC, "hostmount-anyuid-v2"},
		{18, hostPathAsSPC, "privileged"},
		{0, hostPathAsSPC, "privileged"},
	} {
		if got := Fitting(DefaultSCCs(c.release), DemandsOf(podOf(t, c.pod), c.release), namespace())[0].Name; got != c.want {
			t.Errorf("release %d: {%s} fits %s, want %s", c.release, c.pod, got, c.want)
		}
	}
	if got := namesOf(Fitting(DefaultSCCs(0), DemandsOf(podOf(t, hostPathAsSPC), 0), namespace())); !slices.Contains(got, "hostmount-anyuid-v2") {
		t.Errorf("a grant of an SCC that may be absent must still count, but only %v fit", got)
	}
}

func TestNodeTakeover(t *testing.T) {
	strong := slices.DeleteFunc(DefaultSCCs(22), func(p Policy) bool { return !p.AllowsNodeTakeover() })
	wantList(t, "default SCCs", namesOf(strong), "hostmount-anyuid; hostmount-anyuid-v2; hostaccess; privileged")
	for fields, want := range map[string]bool{
		"allowPrivilegedContainer: true":                                        true,
		"allowedCapabilities: [SYS_ADMIN]":                                      true,
		"defaultAddCapabilities: [cap_sys_module]":                              true,
		"allowedCapabilities: [SYS_ADMIN], userNamespaceLevel: RequirePodLevel": false,
		"allowedCapabilities: [NET_ADMIN], allowHostNetwork: true":              false,
		"allowHostPID: true, runAsUser: {type: RunAsAny}":                       true,
		"allowHostPID: true, runAsUser: {type: MustRunAsNonRoot}":               false,
	} {
		if p := sccOf(t, fields); p.AllowsNodeTakeover() != want || want && p.Risk() == "" {
			t.Errorf("{%s}: want %t, with a risk; the risk is %q", fields, want, p.Risk())
		}
	}
}

func TestSideEffects(t *testing.T) {
	const moves = "It has priority 10, so the account's other pods that fit it also move to it when they are next created"
	for name, want := range map[string]string{
		"restricted-v2": "", "privileged": "", "hostmount-anyuid": "",
		"anyuid":     moves + "; those that set no user then run as their image's user, which may be root",
		"nonroot-v2": "It gives a container that sets no user runAsNonRoot and no user ID, so the kubelet does not start an image that runs as root or names its user without a number",
	} {
		p := builtIn(t, name)
		p.Name = "renamed"
		wantList(t, name, p.SideEffects(), want)
	}
	custom := sccOf(t, "priority: 10, runAsUser: {type: MustRunAsRange}, readOnlyRootFilesystem: true, defaultAddCapabilities: [CHOWN]")
	wantList(t, "custom", custom.SideEffects(),
		moves+"; It makes the root file system of every container read-only; It adds CHOWN to the capabilities of every container")
}
