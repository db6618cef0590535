package podfit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func parse[T corev1.PodTemplateSpec | corev1.PodSpec | SCC | PSP | Policy](t *testing.T, text string) *T {
	t.Helper()
	var value T
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return &value
}

// podOf reads a template, or only the fields of its spec, and gives it a container if it has none.
func podOf(t *testing.T, fields string) *corev1.PodTemplateSpec {
	t.Helper()
	if !strings.HasPrefix(fields, "metadata:") {
		fields = "spec: {" + fields + "}"
	}
	pod := parse[corev1.PodTemplateSpec](t, "{"+fields+"}")
	if len(pod.Spec.Containers) == 0 {
		pod.Spec.Containers = []corev1.Container{{Name: "c"}}
	}
	return pod
}

// inContainer gives the spec of a pod whose container has these fields in its security context.
func inContainer(fields string) string {
	return "containers: [{name: c, securityContext: {" + fields + "}}]"
}

func sccOf(t *testing.T, fields string) Policy {
	t.Helper()
	return parse[SCC](t, "{"+fields+"}").Policy()
}

func namespace() Allocation {
	return AllocationOf(map[string]string{UIDRangeAnnotation: "1000700000/10000", LevelAnnotation: "s0:c26,c25"})
}

func builtIn(t *testing.T, name string) *Policy {
	t.Helper()
	policies := DefaultSCCs(22)
	at := slices.Index(namesOf(policies), name)
	if at < 0 {
		t.Fatalf("no SCC %s", name)
	}
	return &policies[at]
}

func usableByAll(release Release) []Policy {
	return slices.DeleteFunc(DefaultSCCs(release), func(p Policy) bool { return !slices.Contains(UsableByAll(release), p.Name) })
}

func namesOf(policies []Policy) []string {
	var names []string
	for _, p := range policies {
		names = append(names, p.Name)
	}
	return names
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../test/testdata", map[string]string{".txt": "texts", ".yaml": "manifests"}[filepath.Ext(name)], name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// manifest reads the pod and the namespace of a file in testdata.
func manifest(t *testing.T, name string) (*corev1.PodTemplateSpec, Allocation) {
	t.Helper()
	var pod *corev1.PodTemplateSpec
	var allocated Allocation
	for document := range strings.SplitSeq(testdata(t, name), "---\n") {
		var object appsv1.Deployment
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			t.Fatal(err)
		}
		switch object.Kind {
		case "Namespace":
			allocated = AllocationOf(object.Annotations)
		case "Deployment":
			pod = &object.Spec.Template
		}
	}
	return pod, allocated
}

func wantList(t *testing.T, subject string, got []string, want string) {
	t.Helper()
	if text := strings.Join(got, "; "); text != want {
		t.Errorf("%s:\n got %s\nwant %s", subject, text, want)
	}
}
