package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
)

func TestCauses(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	right := rule("apps", "deployments", "get,list,watch")
	const list = "get deployments -A"
	bound := func(rules ...string) string { return grant("NS", "NS/app", rules...) }
	for i, c := range []struct {
		name string
		// NS stands for the case's own namespace, which also names its cluster-wide objects.
		objects []string
		need    string
		command string
		code    report.Code
		names   []string
		rebinds bool
	}{
		{name: "nothing close", objects: []string{bound(rule("", "pods", "get"))}, code: report.MissingRule},
		{name: "singular", objects: []string{bound(rule("", "pods", "get"), rule("apps", "deployment", "get,list,watch"))}, code: report.NearMissRule,
			names: []string{`ClusterRole NS, rule 2: resources has "deployment"`, `write "deployments"`}},
		{name: "Kind", objects: []string{bound(rule("apps", "Deployment", "get,list,watch"))}, code: report.NearMissRule, names: []string{`"Deployment"`}},
		{name: "wrong case", objects: []string{bound(rule("apps", "deployments", "GET,LIST,WATCH"))}, code: report.NearMissRule, names: []string{"lower case"}},
		{name: "wrong group", objects: []string{bound(rule("extensions", "deployments", "get,list,watch"))}, code: report.NearMissRule, names: []string{`"extensions"`, `write "apps"`}},
		{name: "versioned group", objects: []string{bound(rule("apps/v1", "deployments", "get,list,watch"))}, code: report.NearMissRule,
			names: []string{`apiGroups has "apps/v1"; a group has no version: write "apps"`}},
		{name: "missing subresource", objects: []string{bound(rule("", "namespaces", "get"))}, need: rule("", "namespaces/status", "get"),
			command: "get --raw /api/v1/namespaces/default/status", code: report.NearMissRule, names: []string{`add "namespaces/status"`}},
		{name: "resourceNames on create", objects: []string{bound(rule("", "configmaps", "create", "resourceNames: [lock]"))}, need: rule("", "configmaps", "create"),
			command: "create configmap lock -n NS", code: report.NearMissRule, names: []string{`resourceNames has "lock"`}},
		{name: "stale resourceNames", objects: []string{bound(rule("", "namespaces", "get", "resourceNames: [old]"))}, need: rule("", "namespaces", "get", "resourceNames: [default]"),
			command: "get --raw /api/v1/namespaces/default", code: report.NearMissRule, names: []string{`add "default"`}},
		{name: "a path's trailing slash", objects: []string{bound(`{nonResourceURLs: [/metrics/], verbs: [get]}`)}, need: `{nonResourceURLs: [/metrics], verbs: [get]}`,
			command: "get --raw /metrics", code: report.NearMissRule, names: []string{"match exactly"}},
		{name: "granted in a namespace", objects: []string{grant("NS/local", "NS/app", right)}, code: report.WrongScope, names: []string{"RoleBinding NS/local", "cluster-wide"}},
		{name: "subject in another namespace", objects: []string{grant("NS", "gone/app", right)}, code: report.BrokenBinding, rebinds: true,
			names: []string{"ClusterRoleBinding NS names gone/app, but the account is NS/app"}},
		{name: "subject of another name", objects: []string{grant("NS", "NS/app-old", right)}, code: report.BrokenBinding, rebinds: true, names: []string{"names NS/app-old"}},
		{name: "subject of another kind", objects: []string{grant("NS", user("app"), right)}, code: report.BrokenBinding, rebinds: true, names: []string{`the User "app"`}},
		{name: "subject that exists", objects: []string{tenant("NS-twin"), grant("NS", "NS-twin/app", right)}, code: report.BrokenBinding, names: []string{"NS-twin/app"}},
		{name: "cluster-admin is never borrowed", objects: []string{binding("NS", "cluster-admin", "gone/app")}, code: report.BrokenBinding, names: []string{"ClusterRoleBinding NS"}},
		{name: "roleRef missing", objects: []string{binding("NS", "NS-absent", "NS/app")}, code: report.BrokenBinding, names: []string{"ClusterRole NS-absent, which does not exist"}},
		{name: "no binding", objects: []string{role("app", right)}, code: report.BrokenBinding, rebinds: true, names: []string{"ClusterRole app holds the rights"}},
		{name: "a broader role that nothing binds", objects: []string{role("NS-ops", right, rule("", "secrets,pods,nodes", "*"))}, code: report.MissingRule},
	} {
		w.sub(c.name, func(w world) {
			own := strings.NewReplacer("NS", fmt.Sprint("case", i)).Replace
			w.apply(tenant(own("NS")))
			w.applyForNow(own(strings.Join(c.objects, "\n---\n")))
			args, op := sa(own("NS/app"), w.needs(role("needed", cmp.Or(c.need, right)))), by(own("NS/app"), own(cmp.Or(c.command, list)))
			w.refused(op, "orbidden")
			f := w.finds(c.code, report.Error, args...)
			for _, name := range c.names {
				w.contains(f.Message, own(name))
			}
			if rebinds := !strings.Contains(f.Remediation.Manifest, "rules:"); rebinds != c.rebinds || f.Remediation.Permanent == "" {
				w.Errorf("rebinds is %v, want %v, and a permanent fix: %+v", rebinds, c.rebinds, f.Remediation)
			}
			w.fix(args...)
			w.succeeds(op)
			w.clean(args...)
			if w.can(own("NS/app"), authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets"}) {
				w.Error("the fix granted more than was denied")
			}
		})
	}

	w.sub("needed in another namespace", func(w world) {
		w.apply(tenant("here"), namespace("there"), grant("here/app", "here/app", right))
		args := sa("here/app", w.needs(grant("there/app", "here/app", right)))
		w.contains(w.finds(report.WrongScope, report.Error, args...).Message, "RoleBinding here/app", "in namespace there")
		w.fix(args...)
		w.succeeds(by("here/app", "get deployments -n there"))
		w.clean(args...)
	})
	w.sub("roleRef of the wrong kind", func(w world) {
		w.apply(tenant("kind"), role("kind/reader", right), binding("kind/reader", "reader", "kind/app"))
		args := sa("kind/app", w.needs(role("kind/reader", right)))
		w.contains(w.finds(report.BrokenBinding, report.Error, args...).Message, "RoleBinding kind/reader", "wrong kind")
		w.fix(args...)
		w.succeeds(by("kind/app", "get deployments -n kind"))
		w.clean(args...)
	})
	w.sub("hundreds of checks are one finding, which names the release", func(w world) {
		account := w.install(fixtures.Trident())
		w.apply(binding("trident-operator", "trident-operator", "default/trident-operator"))
		w.kubectl("annotate", "clusterrolebinding", "trident-operator", "meta.helm.sh/release-name=storage")
		f := w.finds(report.BrokenBinding, report.Error, "sa", account)
		if w.contains(f.Remediation.Permanent, "Helm release storage"); len(f.Denied) < 300 {
			w.Errorf("the finding has only %d checks", len(f.Denied))
		}
		w.fix("sa", account, "--profile", "trident-operator")
		w.clean("sa", account)
	})
	w.sub("one wrong subject in several bindings is one finding", func(w world) {
		pods, nodes := rule("", "pods", "list"), rule("", "nodes", "list")
		w.applyForNow(tenant("chart"), grant("chart-a", "gone/app", right), grant("chart/b", "gone/app", pods), grant("chart-c", "gone/app", nodes, rule("", "secrets", "*")))
		args := sa("chart/app", w.needs(role("a", right, nodes), role("chart/b", pods)))
		f := w.finds(report.BrokenBinding, report.Error, args...)
		w.contains(text(f), "more bindings with that subject: 2", "RoleBinding chart/b", "ClusterRoleBinding chart-c")
		w.lacks(f.Remediation.Manifest, "name: chart-c")
		w.fix(args...)
		w.clean(args...)
	})
	w.sub("two fixes both stay in force", func(w world) {
		w.apply(tenant("twice"))
		first, second := sa("twice/app", w.needs(role("a", rule("", "pods", "list")))), sa("twice/app", w.needs(role("a", rule("", "nodes", "list"))))
		w.fix(first...)
		w.fix(second...)
		w.succeeds(by("twice/app", "get pods,nodes -A"))
	})
	w.sub("pods run as default", func(w world) {
		account := w.install(fixtures.Trident())
		w.kubectl("patch", "deployment", "trident-operator", "-n", "trident", "-p", `{"spec":{"template":{"spec":{"serviceAccountName":null,"serviceAccount":null}}}}`)
		args := []string{"workload", "deploy/trident-operator", "-n", "trident"}
		w.finds(report.WrongIdentity, report.Error, "sa", account)
		f := w.finds(report.WrongIdentity, report.Error, args...)
		if w.contains(text(f), "runs as trident/default", "serviceAccountName: trident-operator"); f.Remediation.Manifest != "" {
			w.Errorf("want no grant to default, got:\n%s", f.Remediation.Manifest)
		}
		w.runCommands(f)
		w.clean(args...)
	})
	w.sub("an operator's pods mount no token", func(w world) {
		account := w.install(fixtures.Trident())
		w.kubectl("patch", "serviceaccount", "trident-operator", "-n", "trident", "-p", `{"automountServiceAccountToken":false}`)
		w.runCommands(w.finds(report.WrongIdentity, report.Error, "sa", account))
		w.clean("sa", account)
	})
	w.sub("left-over bindings and a pod with no token are advice", func(w world) {
		w.applyForNow(tenant("lint"), binding("lint/dangling", "lint/absent", "lint/app"), grant("stray", "gone/app", right), grant("lint/own", "lint/app", right),
			deployment("lint/quiet", "serviceAccountName: app", "automountServiceAccountToken: false", plainContainer),
			deployment("lint/projected", "serviceAccountName: app", "automountServiceAccountToken: false", plainContainer,
				"volumes: [{name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}]"))
		d := w.clean("sa", "lint/app")
		w.contains(d.stdout, "Role lint/absent", "ClusterRoleBinding stray names gone/app", "Deployment lint/quiet")
		w.lacks(d.stdout, "lint/projected")
	})
	w.sub("needs that bind another account", func(w world) {
		w.fails(w.run(sa("lint/default", w.needs(grant("a", "web/other", right)))...), "web/other")
	})
	w.sub("a need for everything gets no manifest", func(w world) {
		f := w.finds(report.MissingRule, report.Error, sa("twice/app", w.needs(binding("a", "cluster-admin", "twice/app")))...)
		if f.Remediation.Manifest != "" {
			w.Errorf("want advice alone, got:\n%s", f.Remediation.Manifest)
		}
	})
	w.sub("every kind of workload", everyWorkloadKind)
}

func everyWorkloadKind(w world) {
	const pod = "{serviceAccountName: app, restartPolicy: POLICY, " + plainContainer + "}"
	template := "{metadata: {labels: {a: b}}, spec: " + pod + "}"
	controller := "{selector: {matchLabels: {a: b}}, template: " + strings.Replace(template, "POLICY", "Always", 1) + "}"
	job := "{template: " + strings.Replace(template, "POLICY", "Never", 1) + "}"
	w.apply(tenant("kinds"))
	for short, object := range map[string][3]string{
		"po": {"v1", "Pod", strings.Replace(pod, "POLICY", "Never", 1)}, "deployments.apps": {"apps/v1", "Deployment", controller},
		"sts": {"apps/v1", "StatefulSet", controller}, "ds": {"apps/v1", "DaemonSet", controller}, "rs": {"apps/v1", "ReplicaSet", controller},
		"job": {"batch/v1", "Job", job}, "cj": {"batch/v1", "CronJob", `{schedule: "@daily", jobTemplate: {spec: ` + job + "}}"},
	} {
		w.apply(fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: %s\nspec: %s", object[0], object[1], metadata("kinds/one"), object[2]))
		d := w.clean("workload", short+"/one", "-n", "kinds")
		if w.lacks(d.skips(), "dry run"); d.Subjects[0].Name != "app" {
			w.Errorf("%s runs as %s, want app", short, d.Subjects[0].Name)
		}
	}
	w.fails(w.run("workload", "deploy/absent", "-n", "kinds"), "no Deployment absent")
}

func TestAggregation(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	w.snapshots = true
	right, list := rule("", "nodes", "list"), by("web/app", "get nodes")
	w.apply(tenant("web"), binding("web", "web", "web/app"), `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {example.com/aggregate-to-web: "true"}}]}`)
	args := sa("web/app", w.needs(role("needed", right)))

	w.sub("the label is missing", func(w world) {
		w.applyForNow(role("web:nodes", right))
		w.refused(list, "orbidden")
		f := w.finds(report.Aggregation, report.Error, args...)
		w.contains(f.Message+f.Remediation.Permanent, "ClusterRole web:nodes", "Label ClusterRole web:nodes with example.com/aggregate-to-web=true")
		w.lacks(f.Remediation.Manifest, "aggregate-to-web:") // As a label, the fix would reach all who hold the role.
		w.fix(args...)
		w.succeeds(list)
		w.clean(args...)
	})
	w.sub("the labels of view are never suggested", func(w world) {
		w.applyForNow(tenant("viewer"), binding("viewer", "view", "viewer/app"), labelledRole("nodes", `rbac.authorization.k8s.io/aggregate-to-veiw: "true"`, right))
		f := w.finds(report.Aggregation, report.Error, sa("viewer/app", w.needs(role("needed", right)))...)
		w.lacks(text(f)+f.Remediation.Manifest, "aggregate-to-view")
	})
	w.sub("with the label there is no finding", func(w world) {
		w.applyForNow(labelledRole("web:nodes", `example.com/aggregate-to-web: "true"`, right))
		w.succeeds(list)
		w.clean(args...)
	})
}
