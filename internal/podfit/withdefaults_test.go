package podfit

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"
)

func TestWhatAnSCCFillsIn(t *testing.T) {
	const (
		label    = "seLinuxOptions: {level: 's0:c26,c25'}"
		profile  = "metadata: {annotations: {" + PodSeccompAnnotation + ": runtime/default}}, spec: {securityContext: {seccompProfile: {type: RuntimeDefault}, "
		hardened = "runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}"
		own      = "metadata: {annotations: {" + ContainerSeccompAnnotationPrefix + "c: unconfined}}, "
	)
	custom := sccOf(t, "defaultAddCapabilities: [CHOWN, KILL], defaultAllowPrivilegeEscalation: false, readOnlyRootFilesystem: true, supplementalGroups: {type: MustRunAs, ranges: [{min: 7, max: 9}]}")
	for _, c := range []struct {
		scc       *Policy
		pod, want string
	}{
		{builtIn(t, DefaultSCC), "", profile + "fsGroup: 1000700000, " + label + "}, " + inContainer("runAsUser: 1000700000, "+hardened) + "}"},
		{builtIn(t, "nonroot-v2"), "", profile + label + "}, " + inContainer(hardened) + "}"},
		{builtIn(t, "anyuid"), "", "securityContext: {" + label + "}, " + inContainer("capabilities: {drop: [MKNOD]}")},
		{builtIn(t, "privileged"), "securityContext: {runAsUser: 5}", "securityContext: {runAsUser: 5}, " + inContainer("runAsNonRoot: true")},
		{builtIn(t, "privileged"), "securityContext: {runAsUser: 5, runAsNonRoot: false}", "securityContext: {runAsUser: 5, runAsNonRoot: false}, " + inContainer("")},
		{builtIn(t, "privileged"), own + "spec: {}", own + "spec: {securityContext: {}, " + inContainer("seccompProfile: {type: Unconfined}") + "}"},
		{&custom, inContainer("capabilities: {drop: [KILL]}"), "securityContext: {supplementalGroups: [7]}, " +
			inContainer("capabilities: {add: [CHOWN], drop: [KILL]}, allowPrivilegeEscalation: false, readOnlyRootFilesystem: true")},
		{&custom, inContainer("privileged: true"), "securityContext: {supplementalGroups: [7]}, " +
			inContainer("privileged: true, capabilities: {add: [CHOWN, KILL]}, readOnlyRootFilesystem: true")},
	} {
		pod := podOf(t, c.pod)
		if got := c.scc.WithDefaults(pod, namespace()); !equality.Semantic.DeepEqual(got, podOf(t, c.want)) {
			text, _ := yaml.Marshal(got)
			t.Errorf("%s on {%s}: want {%s}, got\n%s", c.scc.Name, c.pod, c.want, text)
		}
		if !equality.Semantic.DeepEqual(pod, podOf(t, c.pod)) {
			t.Errorf("%s changed the original of {%s}", c.scc.Name, c.pod)
		}
	}
}

func TestPodSecurityAfterTheSCC(t *testing.T) {
	judge, err := NewPodSecurity("v1.33.0")
	if err != nil {
		t.Fatal(err)
	}
	pod, known := manifest(t, "openshift-restricted-level.yaml")
	pod.Spec.InitContainers = podOf(t, "").Spec.Containers
	for name, want := range map[string]string{DefaultSCC: "restricted", "restricted-v3": "restricted", "nonroot-v2": "restricted", "restricted": "baseline", "anyuid": "baseline"} {
		for _, allocated := range []Allocation{known, {}} {
			if got := judge.Fitting(builtIn(t, name).WithDefaults(pod, allocated), nil); got != want {
				t.Errorf("%s with %v: got %s, want %s", name, allocated, got, want)
			}
		}
	}
}
