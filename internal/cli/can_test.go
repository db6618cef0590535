package cli

import (
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

const team = " -n team --from testdata/team.yaml"

func TestQuestionsAsPeopleReadThem(t *testing.T) {
	for name, commandLine := range map[string]string{
		"can.txt":     "can user/alice logs,exec --group devs",
		"can.md":      "can user/alice get,list deploymnets -o markdown",
		"who-can.txt": "who-can exec",
		"rights.txt":  "rights group/devs",
	} {
		golden.Check(t, "testdata/"+name, run(t, "", commandLine+team).stdout)
	}
}

func TestBadQuestionsGetOneMessage(t *testing.T) {
	const role = "kind: Role\nmetadata: {name: r}"
	for _, c := range [][3]string{
		{"can user/alice", "", "a subject and a question"}, {"can alice@example.com get pods", "", "user/NAME"}, {"can user/ get pods", "", "lacks the name"},
		{"can user/a get", "", "add a resource"}, {"can user/a get pods a b", "", "VERB RESOURCE"}, {"can user/a get pods -A -n a", "", "one of them"},
		{"can me get pods" + team, "", "user/NAME"}, {"can me get pods --group a", "", "drop --group"}, {"can user/a get pods --via helm", "", "install"},
		{"can user/a get pods --fix-format csv", "", "drop --fix-format"},
		{"can user/a install", "", "-f"}, {"can user/a install -f - --via make", role, "helm3"}, {"can user/a install -f - -A", role, "-n"},
		{"can user/a install -f -", "kind: Secret\nmetadata: {}", "metadata.name"}, {"can user/a install -f - --from -", role, "only once"},
		{"can user/a install -f testdata/snapshot-format-1.json", "", "--from"},
		{"can user/a install -f -", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", "kubectl kustomize"},
		{"who-can", "", "VERB RESOURCE"}, {"who-can install", "", "can SUBJECT install"}, {"who-can get pods -o fix", "", "json"},
		{"rights", "", "one subject"}, {"rights web/ap --from testdata/snapshot-format-1.json", "", "does not exist"},
	} {
		if r := run(t, c[1], c[0]); r.exitCode != exitFailed || r.stdout != "" || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, c[2]) {
			t.Errorf("%s: want one message with %q, got %+v", c[0], c[2], r)
		}
	}
}

func TestFixesForInstalls(t *testing.T) {
	const rbacAPI = "apiVersion: rbac.authorization.k8s.io/v1\n"
	configMaps := func(names ...string) (text string) {
		for _, name := range names {
			text += "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n"
		}
		return text
	}
	role := func(rule string) string {
		return "---\n" + rbacAPI + "kind: ClusterRole\nmetadata: {name: mine}\nrules: [" + rule + "]\n"
	}
	const binding = "---\n" + rbacAPI + "kind: ClusterRoleBinding\nmetadata: {name: mine}\nroleRef: {kind: ClusterRole, name: mine}\n"
	for name, c := range map[string]struct{ via, manifests, has, lacks string }{
		"no bind on a role that holds everything": {"kubectl", binding + role(`{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}`), "Only an administrator", `"bind"`},
		"a waived rule that the install needs itself": {"kubectl", "apiVersion: v1\nkind: Namespace\nmetadata: {name: new}\n" +
			role(`{apiGroups: ["", rbac.authorization.k8s.io], resources: [namespaces, clusterroles], verbs: [create, escalate]}`), "resources: [\"namespaces\"]\n  verbs: [\"create\"]", ""},
		"what an upgrade drops":     {"helm4", configMaps("a", "b", "a"), "[\"b\"]\n  verbs: [\"create\", \"delete\"", ""},
		"one version drops nothing": {"helm4", configMaps("a", "b"), `["a", "b"]`, `"delete"`},
		"a kind that has no CRD":    {"kubectl", "apiVersion: example.com/v1\nkind: ClusterIssuer\nmetadata: {name: a}", "kind: ClusterRole\n", "kind: Role\n"},
	} {
		if fix := run(t, c.manifests, "can user/ci install -f - -o fix --via "+c.via+team).stdout; !strings.Contains(fix, c.has) || c.lacks != "" && strings.Contains(fix, c.lacks) {
			t.Errorf("%s:\n%s", name, fix)
		}
	}
	if r := run(t, "kind: Secret\nmetadata: {name: a}\nstringData: {password: *hunter2}", "can user/ci install -f -"+team); r.exitCode != exitFailed || strings.Contains(r.stderr, "hunter2") {
		t.Errorf("a Secret that is not valid YAML: %+v", r)
	}
	if r := run(t, "", "can user/root get secrets --group system:masters"+team); r.exitCode != exitClean {
		t.Errorf("system:masters: %+v", r)
	}
}
