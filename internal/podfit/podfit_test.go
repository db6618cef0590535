package podfit

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestTheWeakestFitAndATailoredOne(t *testing.T) {
	allocated := AllocationOf(map[string]string{UIDRangeAnnotation: "1000600000/10000"})
	for spec, want := range map[string]string{
		"{}": "restricted-v2", "{securityContext: {runAsUser: 1000609999, fsGroup: 1000600000}}": "restricted-v2",
		"{securityContext: {runAsUser: 1000610000}}": "nonroot-v2", "{securityContext: {fsGroup: 1000600001}}": "nonroot-v2",
		"{securityContext: {runAsUser: 0}}": "anyuid", "{hostNetwork: true}": "hostnetwork-v2", "{hostPID: true}": "hostaccess",
		"{volumes: [{name: v, hostPath: {path: /}}]}":                                  "hostmount-anyuid",
		"{initContainers: [{securityContext: {allowPrivilegeEscalation: true}}]}":      "restricted",
		"{initContainers: [{securityContext: {capabilities: {add: [NET_ADMIN]}}}]}":    "privileged",
		"{securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}}":    "privileged",
		"{securityContext: {seLinuxOptions: {type: spc_t}, sysctls: [{name: net.x}]}}": "privileged",
	} {
		var pod corev1.PodSpec
		if err := yaml.UnmarshalStrict([]byte(spec), &pod); err != nil {
			t.Fatal(err)
		}
		pod.Containers = []corev1.Container{{}}
		demands := DemandsOf(&pod)
		if got := Fitting(DefaultSCCs(), demands, allocated)[0].Name; got != want {
			t.Errorf("%s fits %s, want %s", spec, got, want)
		}
		tailored := Tailored(demands, allocated)
		scc := tailored.SCC(Meta{})
		if written := scc.Policy(); written.Privileged || len(written.Misfits(demands, allocated)) > 0 {
			t.Errorf("%s: its own SCC is privileged, or refuses %v", spec, written.Misfits(demands, allocated))
		}
	}
}

func TestDemandsInARefusal(t *testing.T) {
	const refusal = `[provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: must be in the ranges, provider restricted-v2: .spec.securityContext.fsGroup: Invalid value: []int64{1001}: not allowed]`
	if got := Fitting(DefaultSCCs(), DemandsIn(refusal), Allocation{})[0].Name; got != "nonroot-v2" {
		t.Errorf("got %s", got)
	}
}
