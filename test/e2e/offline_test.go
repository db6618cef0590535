package e2e

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
)

func TestOffline(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	w.sub("verdicts equal the server's", differential)
	w.sub("a snapshot holds no planted text", func(w world) {
		const mark = "PLANTED"
		marked := "annotations: {note: " + mark + `, kubectl.kubernetes.io/last-applied-configuration: ` + mark + "}, labels: {note: " + mark + "}"
		w.apply(namespace("web", marked), namespace("unrelated"), grant("unrelated/x", "unrelated/default", rule("", "pods", "get")),
			"apiVersion: v1\nkind: ServiceAccount\nmetadata: "+metadata("web/app", marked)+"\nimagePullSecrets: [{name: planted-"+mark+"}]",
			"apiVersion: v1\nkind: Secret\nmetadata: "+metadata("web/secret")+"\nstringData: {key: "+mark+"}",
			"apiVersion: v1\nkind: ConfigMap\nmetadata: "+metadata("web/config")+"\ndata: {key: "+mark+"}",
			annotatedDeployment("web/app", "note: "+mark, asApp, "volumes: [{name: v, csi: {driver: example.com, volumeAttributes: {key: "+mark+"}}}]",
				"containers: [{name: main, image: registry.example/external-dns/external-dns:v0.21.0, command: [/"+mark+"], args: [--source=ingress, --token="+mark+", "+mark+"],"+
					" env: [{name: KEY, value: "+mark+"}], livenessProbe: {exec: {command: ["+mark+"]}}}]"))
		snapshot := w.run("snapshot").stdout
		w.lacks(snapshot, mark, base64.StdEncoding.EncodeToString([]byte(mark)), strings.TrimPrefix(w.plane.Config.Host, "https://"))
		w.contains(snapshot, "--source=ingress", "unrelated")

		limited := w.file("limited.json", w.run("snapshot", "-n", "web").stdout)
		w.lacks(w.run("snapshot", "-n", "web").stdout, "unrelated")
		w.finds(report.MissingRule, report.Error, "sa", "web/app", "--from", limited)
		w.fails(w.run("sa", "unrelated/default", "--from", limited), "limited to namespace web")
	})
	w.sub("what the caller could not read is unknown, not missing", func(w world) {
		w.apply(grant("partial", user("partial"), rule(",apps,batch", "*", "list")))
		r := w.as("partial").run("snapshot")
		w.contains(r.stderr, "lacks clusterroles: forbidden")
		d := w.diagnose("sa", "web/app", "--from", w.file("partial.json", r.stdout))
		if d.exitCode != 2 || d.Summary.Denied > 0 || d.Summary.Unknown == 0 || len(d.problems()) > 0 {
			w.Errorf("want unknown checks and exit code 2, got %+v", d.result)
		}
	})
	w.sub("the output of kubectl get", func(w world) {
		account := w.install(fixtures.Trident())
		for _, format := range []string{"yaml", "json"} {
			dump := w.file("dump", w.kubectl("get", "namespaces,serviceaccounts,deployments,roles,rolebindings,clusterroles,clusterrolebindings", "-A", "-o", format))
			w.contains(offline(w.T).clean("sa", account, "--from", dump).skips(), "offline", "admission")
			offline(w.T).finds(report.RancherUpdatePSA, report.Error, "sa", account, "--from", dump, "--distro", "rancher")
		}
	})
}

func TestSuppliedBuiltInRolesEqualTheServers(t *testing.T) {
	w := start(t, controlplane.Options{Version: controlplane.Current, Aggregation: true})
	supplied, err := cluster.BuiltIns()
	w.must(err)
	sorted := func(rules []rbacv1.PolicyRule) []probe.Check {
		return slices.Compact(slices.SortedFunc(slices.Values(rbac.Checks(rules, "")), probe.Check.Compare))
	}
	for _, ours := range supplied.ClusterRoles {
		w.must(controlplane.Eventually(func() error {
			theirs, err := w.plane.Client.RbacV1().ClusterRoles().Get(t.Context(), ours.Name, metav1.GetOptions{})
			if err == nil && !slices.Equal(sorted(ours.Rules), sorted(theirs.Rules)) {
				err = errors.New(ours.Name + " differs")
			}
			return err
		}))
	}
}

// differential asks the server and the offline judge the same questions about random RBAC objects.
func differential(w world) {
	random := rand.New(rand.NewPCG(7, 7))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	some := func(values ...string) string { return pick(values...) + "," + pick(values...) }
	spaces, names := []string{"d0", "d1", "d2"}, []string{"ann", "bob", "cy"}
	var objects, accounts, clusterRoles []string
	for _, space := range spaces {
		objects = append(objects, namespace(space))
		for _, name := range names {
			objects, accounts = append(objects, serviceAccount(space+"/"+name)), append(accounts, space+"/"+name)
		}
	}
	rules := func(paths bool) []string {
		list := []string{
			rule(some("", "apps", "g.example", "h.example", "*"), some("pods", "pods/log", "pods/*", "*/log", "*/scale", "things", "things/scale", "*"), some("get", "list", "use", "create", "delete", "*"), "resourceNames: "+pick("[]", "[a]", "[a, b]", `["*"]`)),
			rule(pick("", "apps", "g.example"), pick("pods", "things", "things/scale"), pick("get", "list", "use")),
		}
		if paths {
			list = append(list, fmt.Sprintf("{nonResourceURLs: [%q], verbs: [%q]}", pick("/a", "/a/", "/a/*", "/a*", "/b", "/b/c"), pick("get", "post", "*")))
		}
		return list
	}
	subject := func(namespaced bool) string {
		space, name := pick(spaces...), pick(names...)
		options := []string{
			space + "/" + name, space + "/" + name, user(name), user(`"system:serviceaccount:` + space + ":" + name + `"`),
			`{kind: Group, name: "system:serviceaccounts:` + space + `"}`, `{kind: Group, name: "system:serviceaccount:` + space + ":" + name + `"}`,
		}
		if namespaced {
			options = append(options, "{kind: ServiceAccount, name: "+name+"}", `{kind: Group, name: "system:serviceaccounts"}`)
		}
		return pick(options...)
	}
	for i := range 16 {
		name := fmt.Sprint("random", i)
		objects, clusterRoles = append(objects, labelledRole(name, "part: "+pick("a", "b", "c", "d", "e", "f"), rules(true)...)), append(clusterRoles, name)
	}
	for name, selector := range map[string]string{"sum-a": "{matchLabels: {part: a}}", "sum-b": "{matchExpressions: [{key: part, operator: In, values: [b, sum-a]}]}"} {
		objects = append(objects, "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: "+metadata(name, "labels: {part: "+name+"}")+"\naggregationRule: {clusterRoleSelectors: ["+selector+"]}")
	}
	objects = append(objects, binding("sum", "sum-b", accounts[0]), binding("d1/sum", "sum-a", accounts[1]), binding("d2/view", "view", accounts[2]))
	for i := range 12 {
		local := fmt.Sprint(pick(spaces...), "/random", i)
		objects = append(objects, role(local, rules(false)...), binding(local, pick(local, local, pick(clusterRoles...), "absent"), subject(true)),
			binding(fmt.Sprint("random", i), pick(clusterRoles...), subject(false)))
	}
	w.applyForNow(objects...)

	questions := []string{
		rule(",apps,g.example,i.example", "pods,pods/log,pods/exec,things,things/scale,*", "get,list,use,delete,*"),
		rule(",apps,g.example,i.example", "pods,pods/log,things,things/scale", "get,list,use,delete,*", "resourceNames: [a, c]"),
	}
	files, compared, allowed := w.file("objects.yaml", strings.Join(objects, "\n---\n")), 0, 0
	needs := w.needs(role("wide", append(questions, `{nonResourceURLs: [/a, /a/, /a/b, /ab, /b, /b/c/d, /version], verbs: [get, post]}`)...),
		role("d0/q", questions...), role("d1/q", questions...), role("d2/q", questions...))
	denied := func(d diagnosis) []probe.Check {
		var checks []probe.Check
		for _, f := range d.Findings {
			checks = append(checks, f.Denied...)
		}
		return slices.SortedFunc(slices.Values(checks), probe.Check.Compare)
	}
	for _, account := range accounts {
		stored := offline(w.T).diagnose(sa(account, needs, []string{"--from", files})...)
		w.must(controlplane.Eventually(func() error { // The aggregation controller takes a moment.
			if live := w.diagnose(sa(account, needs)...); live.Summary != stored.Summary || !slices.Equal(denied(live), denied(stored)) {
				return fmt.Errorf("%s: the server says %+v, the files %+v", account, live.Summary, stored.Summary)
			}
			return nil
		}))
		compared, allowed = compared+stored.Summary.Checks, allowed+stored.Summary.Allowed
	}
	w.Logf("compared %d verdicts, %d of them allowed", compared, allowed)
	if compared < 10_000 || allowed < compared/20 || allowed > compared*19/20 {
		w.Errorf("the sample is too small or too one-sided")
	}
}
