package podfit

import (
	"strconv"
	"testing"

	"k8s.io/pod-security-admission/api"
)

func TestLevelThatFitsARealRefusal(t *testing.T) {
	judge, err := NewPodSecurity("")
	if err != nil {
		t.Fatal(err)
	}
	for want, pods := range map[string][]string{
		"baseline": {
			"", "containers: [{name: a}, {name: privileged}, {name: forbidden}]", "volumes: [{name: hostPath, nfs: {}}]",
			inContainer("runAsUser: 0"), inContainer("capabilities: {add: [CHOWN, SETUID]}"),
		},
		"privileged": {
			"hostPID: true", "volumes: [{name: v, hostPath: {}}]", "volumes: [{name: a, nfs: {}}, {name: b, hostPath: {}}]",
			"containers: [{ports: [{hostPort: 80}]}]", "containers: [{livenessProbe: {httpGet: {host: h}}}]", "securityContext: {sysctls: [{name: net.x}]}",
			inContainer("privileged: true"), inContainer("capabilities: {add: [CHOWN, NET_RAW]}"), inContainer("seccompProfile: {type: Unconfined}"),
			inContainer("seLinuxOptions: {type: spc_t}"), inContainer("procMount: Unmasked"), inContainer("appArmorProfile: {type: Unconfined}"),
			inContainer("windowsOptions: {hostProcess: true}"),
		},
	} {
		for _, fields := range pods {
			pod := podOf(t, fields)
			text := judge.Violation(pod, map[string]string{api.EnforceLevelLabel: "restricted"})
			for _, form := range []string{text, strconv.Quote(text)} {
				if got := LevelThatFitsRefusal("restricted:latest", form); got != want || judge.Fitting(pod, nil) != want {
					t.Errorf("%s: got %s, want %s", form, got, want)
				}
			}
		}
	}
}

func TestLevelThatFitsAText(t *testing.T) {
	for _, c := range []struct{ enforced, detail, want string }{
		{"restricted:latest", testdata(t, "pod-security-container-name.txt"), "baseline"},
		{"restricted:v1.24", `runAsNonRoot != true (pod or container "hostPort" must`, "baseline"},
		{"restricted:v1.18", `seccompProfile (forbidden annotation seccomp.security.alpha.kubernetes.io/pod="unconfined")`, "privileged"},
		{"restricted:v1.21", `non-default capabilities (container "c" must not include "NET_RAW" in securityContext.capabilities.add)`, "privileged"},
		{"baseline:latest", "", "privileged"},
	} {
		if got := LevelThatFitsRefusal(c.enforced, c.detail); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
