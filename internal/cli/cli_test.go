package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

type result struct {
	stdout, stderr string
	exitCode       int
}

// run has no cluster to reach: its kubeconfig does not exist.
func run(t *testing.T, stdin, commandLine string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	streams := genericiooptions.IOStreams{In: strings.NewReader(stdin), Out: &stdout, ErrOut: &stderr}
	exitCode := Run(t.Context(), append(strings.Fields(commandLine), "--kubeconfig", "testdata/absent"), streams, "test")
	return result{stdout.String(), stderr.String(), exitCode}
}

func TestBadInputGetsOneMessage(t *testing.T) {
	const snapshot = " --from testdata/snapshot-format-1.json"
	for _, c := range [][3]string{
		{"sa", "", "NAMESPACE/NAME"}, {"sa a/b -n c", "", "drop one"}, {"sa a/b --frob", "", "--help"}, {"scna", "", "scan"},
		{"sa a/b -o xml", "", "markdown"}, {"sa a/b --fail-on all", "", "incomplete"}, {"sa a/b --ignore x", "", "missing-rule"},
		{"sa a/b --distro ranger", "", "rancher"}, {"sa a/b --profile trident", "", "did you mean trident-operator"}, {"sa a/b --profile velero@new", "", "not a version"},
		{"scan --contexts x -o fix", "", "no -o fix"}, {"scan --contexts x --token t", "", "one cluster"}, {"scan --contexts x" + snapshot, "", "one cluster"},
		{"scan --baseline testdata/snapshot-format-1.json", "", "-o json"}, {"scan --baseline -", "No findings.", "-o json"}, {"scan --baseline -", "", "-o json"},
		{"scan --baseline testdata/absent.json", "", "check the path"}, {"scan --baseline - --from -", "", "only once"},
		{"workload service/x", "", "KIND/NAME"}, {"catalog draft", "", "--account"},
		{"explain --live" + snapshot, "", "one of them"}, {"explain testdata/absent.log", "", "check the path"}, {"explain --account app", "", "NAMESPACE/NAME"},
		{"sa a/b --from - --needs -", "", "only once"}, {"sa a/b --from -", "# nothing", "no Kubernetes object"},
		{"sa web/app --needs testdata/snapshot-format-1.json" + snapshot, "", "pass it to --from"},
		{"sa a/b --from -", `{"apiVersion":"rbacdoctor/v1","kind":"Snapshot","clusterRoles":7,"formatVersion":2}`, "newer format"},
		{"sa a/b --from -", `{"apiVersion":"rbacdoctor/v1","kind":"Snapshot","formatVersion":1}`, "incomplete"},
		{"sa a/b --from -", "kind: Role\nmetadata: {name: r}\nrules: [{apiGroup: [apps], resources: [x], verbs: [get]}]", `unknown field "rules[0].apiGroup"`},
		{"sa a/b --from -", "kind: Rolebinding\nmetadata: {name: r}", "write RoleBinding"},
		{"sa a/b --from -", "kind: ClusterRoleBinding\nmetadata: {name: r}\nroleRef: {kind: Role, name: r}", "no valid roleRef"},
	} {
		if r := run(t, c[1], c[0]); r.exitCode != exitFailed || r.stdout != "" || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, c[2]) {
			t.Errorf("%s: want one message with %q, got %+v", c[0], c[2], r)
		}
	}
}

func TestExplain(t *testing.T) {
	denied := func(user, resource string) string {
		return fmt.Sprintf(`forbidden: User %q cannot create resource %q in API group "" in the namespace "web"`, user, resource)
	}
	const app, rancher = "system:serviceaccount:web:app", `admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`
	for _, c := range []struct {
		text, flags, code string
		exitCode          int
		// grants is in the live part of -o fix, and says in the rest or in the table.
		grants, says string
	}{
		{"all is well", "", "", 0, "", "No denial found"},
		{"failed to sync *v1.Pod: context deadline exceeded", "", "possible-denial", 0, "", "kubectl rbacdoctor scan"},
		{denied(app, "events"), "", "missing-rule", 1, "events", ""},
		{denied(app, "configmaps"), "", "missing-rule", 1, "", "--allow-risky"},
		{denied(app, "secrets"), "", "missing-rule", 1, "", "--allow-risky"},
		{denied(app, "secrets"), "--allow-risky", "missing-rule", 1, "secrets", ""},
		{denied("system:serviceaccount:web:default", "events"), "", "missing-rule", 1, "", "serviceAccountName"},
		{denied("dev@example.com", "events"), "", "missing-rule", 1, "", "can user/dev@example.com create events"},
		{denied("dev@example.com", "configmaps"), "--allow-risky", "missing-rule", 1, "kind: User", ""},
		{denied("system:serviceaccount:kube-system:job-controller", "configmaps"), "--allow-risky", "missing-rule", 1, "", "system"},
		{denied("system:anonymous", "configmaps"), "--allow-risky", "authentication", 1, "", ""},
		{denied(app, "pods") + `: RBAC: clusterrole.rbac.authorization.k8s.io "x" not found`, "", "broken-binding", 1, "", ""},
		{`User "` + app + `" cannot create resource "tokenreviews" in API group "authentication.k8s.io" at the cluster scope`, "--allow-risky", "missing-rule", 1, "system:auth-delegator", ""},
		{rancher, "--allow-risky", "rancher-updatepsa", 1, "", "--account"},
		{rancher, "--allow-risky --account web/app", "rancher-updatepsa", 1, "updatepsa", ""},
		{`pods "p" is forbidden: exceeded quota: compute`, "--allow-risky --account web/app", "not-permission", 1, "", ""},
		{`Warning: would violate PodSecurity "restricted:latest": seccompProfile`, "", "not-permission", 0, "", ""},
		{"failed to get cluster role with suffix webhook", "", "required-object", 1, "app.kubernetes.io/name", ""},
	} {
		table, fix := run(t, c.text, "explain "+c.flags), run(t, c.text, "explain -o fix "+c.flags)
		live := regexp.MustCompile(`(?m)^(#.*|---)\n`).ReplaceAllString(fix.stdout, "")
		if table.exitCode != c.exitCode || !strings.Contains(table.stdout, c.code) || !strings.Contains(table.stdout, c.says) || !strings.Contains(live, c.grants) || (live == "") != (c.grants == "") {
			t.Errorf("%s %s: got exit code %d and\n%s\n%s", c.text, c.flags, table.exitCode, table.stdout, fix.stdout)
		}
	}
}

func TestManifestsThatBindBuiltInRoles(t *testing.T) {
	const bound = "kind: ClusterRoleBinding\napiVersion: rbac.authorization.k8s.io/v1beta1\nmetadata: {name: b}\nsubjects: [{kind: ServiceAccount, namespace: web, name: app}]\nroleRef: {kind: ClusterRole, name: %q}"
	for role, want := range map[string]int{"cluster-admin": exitClean, "view": exitFindings, "system:monitoring": exitFailed} {
		if r := run(t, fmt.Sprintf(bound, role), "sa web/app --profile metrics-server --from -"); r.exitCode != want || strings.Contains(r.stdout, "broken-binding") {
			t.Errorf("%s: want exit code %d and no broken binding, got %+v", role, want, r)
		}
	}
}

func TestTheRoleViewDoesNotVouchForSecrets(t *testing.T) {
	const tenant = "kind: ClusterRoleBinding\nmetadata: {name: b}\nsubjects: [{kind: ServiceAccount, namespace: web, name: kube-state-metrics}]\nroleRef: {kind: ClusterRole, name: view}"
	if r := run(t, tenant, "sa web/kube-state-metrics --from - -o fix"); !strings.Contains(r.stdout, "secrets") || !strings.Contains(r.stderr, "Nothing to apply") {
		t.Errorf("want the grant commented out, got %+v", r)
	}
}

// These two files are as the first release wrote and read them. They are never regenerated.
func TestReleasedFormatsStillOpen(t *testing.T) {
	r := run(t, "", "scan -o wide --from testdata/snapshot-format-1.json --catalog testdata/profile-format-1.yaml")
	for _, want := range []string{"rancher, openshift", "widget 1.2.0", "ClusterServiceVersion app.v1", "rancher-updatepsa", "rancher-psact-drift", "near-miss-rule", "openshift-scc", "pod-security", "escalation", "wrong-scope", "in namespace watched"} {
		if !strings.Contains(strings.Join(strings.Fields(r.stdout), " "), want) {
			t.Errorf("want %q in:\n%s%s", want, r.stdout, r.stderr)
		}
	}
}

func TestCatalogListTakesAWord(t *testing.T) {
	if r := run(t, "", "catalog list CSI"); !strings.Contains(r.stdout, "aws-ebs-csi-driver") || !strings.Contains(r.stdout, "csi-attacher") || strings.Contains(r.stdout, "coredns") {
		t.Errorf("got %+v", r)
	}
	if r := run(t, "", "catalog list zzz"); r.stdout != "" || !strings.Contains(r.stderr, "No profile mentions zzz") {
		t.Errorf("got %+v", r)
	}
}

func TestHelp(t *testing.T) {
	golden.Check(t, "testdata/help.txt", run(t, "", "help").stdout+"\n"+run(t, "", "sa --help").stdout)
}

func TestEveryFlagIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	commands := (&app{connection: genericclioptions.NewConfigFlags(false)}).rootCommand().Commands()
	for i := 0; i < len(commands); i++ {
		commands = append(commands, commands[i].Commands()...)
		commands[i].LocalNonPersistentFlags().VisitAll(func(f *pflag.Flag) {
			if !bytes.Contains(page, []byte("`--"+f.Name)) {
				t.Errorf("docs/commands.md lacks --%s", f.Name)
			}
		})
	}
}

func TestTheListOfOperatorsIsCurrent(t *testing.T) {
	const path, heading = "../../docs/catalog.md", "\n## Operators\n"
	page, err := os.ReadFile(path)
	var profiles []catalog.Profile
	headings, headingsErr := catalog.BuiltInHeadings()
	if err := errors.Join(err, headingsErr, json.Unmarshal([]byte(run(t, "", "catalog list -o json").stdout), &profiles)); err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(page), heading)
	list := "\n`make generate` writes this table. The versions and the summary are those of the first profile, and versions are image tags.\n" +
		"`catalog list WORD` finds a profile.\n\n| Operator | Upstream | Versions | Profiles | What it does |\n| --- | --- | --- | --- | --- |\n"
	counts := map[string]int{}
	for _, h := range headings {
		counts[h.Operator]++
	}
	for _, h := range headings {
		if p := profiles[slices.IndexFunc(profiles, func(p catalog.Profile) bool { return p.Name == h.Name })]; h.Position == 0 && !p.Sidecar {
			list += fmt.Sprintf("| %s | %s | `%s` | %d | %s |\n", h.Operator, p.Upstream.Repository, cmp.Or(strings.ReplaceAll(p.Upstream.Versions, "|", `\|`), "*"), counts[h.Operator], p.Summary)
		}
	}
	golden.Check(t, path, prose+heading+list)
}
