package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

func (d diagnosis) ids() []string {
	var ids []string
	for _, f := range d.Findings {
		ids = append(ids, f.ID)
	}
	return ids
}

func TestBaseline(t *testing.T) {
	w := start(t, controlplane.Options{})
	const privileged = "containers: [{name: main, image: example/app, securityContext: {privileged: true}}]"
	misdirected := func(verbs string) string { return grant("app", "nowhere/app", rule("", "nodes", verbs)) }
	w.apply(tenant("web"), deployment("web/app", asApp, plainContainer), misdirected("get,list"),
		namespace("strict", "labels: {pod-security.kubernetes.io/enforce: baseline}"), serviceAccount("strict/agent"), deployment("strict/one", "serviceAccountName: agent", privileged))
	first := w.diagnose("scan", "-A")
	if len(first.problems()) != 2 || first.exitCode != 1 {
		t.Fatalf("want two errors, got %v", first.verdicts())
	}
	scan := []string{"scan", "-A", "--baseline", w.file("baseline.json", first.stdout)}
	accepts := func(w world, accepted, gone int, args ...string) {
		w.Helper()
		if d := w.clean(args...); d.Summary.Accepted != accepted || len(d.Gone) != gone {
			w.Errorf("%v: got %+v, and gone %+v", args, d.Summary, d.Gone)
		}
	}

	w.sub("known findings are counted", func(w world) {
		accepts(w, 2, 0, scan...)
		w.contains(w.run(scan...).stdout, "2 accepted")
		accepts(w, 1, 0, "sa", "web/app", scan[2], scan[3])
		accepts(w, 1, 0, "scan", "-n", "web", scan[2], scan[3])
	})
	w.sub("in whatever form the report was saved", func(w world) {
		for _, saved := range []string{
			w.run("scan", "-A", "-o", "yaml").stdout, "\ufeff" + strings.ReplaceAll(first.stdout, "\n", "\r\n"),
			regexp.MustCompile(`"id": "\w+",`).ReplaceAllString(first.stdout, ""), regexp.MustCompile(`"message": ".*",`).ReplaceAllString(first.stdout, `"message": "other words",`),
		} {
			accepts(w, 2, 0, "scan", "-A", "--baseline", w.file("saved", saved))
		}
	})
	w.sub("a fault that shrinks stays accepted, and one that grows fails", func(w world) {
		w.apply(misdirected("get"))
		accepts(w, 2, 0, scan...)
		w.apply(misdirected("get,list,watch"))
		if f := w.finds(report.BrokenBinding, report.Error, scan...); !slices.Contains(first.ids(), f.ID) {
			w.Errorf("the count has changed the id to %s", f.ID)
		}
		w.apply(misdirected("get,list"))
	})
	w.sub("a severity that has risen fails", func(w world) {
		milder := w.file("milder.json", strings.ReplaceAll(first.stdout, `"severity": "error"`, `"severity": "warning"`))
		w.finds(report.BrokenBinding, report.Error, "sa", "web/app", "--baseline", milder)
	})
	w.sub("another refused workload fails", func(w world) {
		w.applyForNow(deployment("strict/two", "serviceAccountName: agent", privileged))
		w.finds(report.PodSecurity, report.Error, scan...)
	})
	w.sub("what is gone is named, unless it is only ignored", func(w world) {
		accepts(w, 1, 0, append(scan, "--ignore", "broken-binding")...)
		w.apply(binding("app", "app", "web/app"))
		accepts(w, 1, 1, scan...)
		w.kubectl("delete", "deployment", "one", "-n", "strict")
		accepts(w, 0, 2, scan...)
		w.contains(w.run(scan...).stdout, "Gone since the baseline", "broken-binding web/app", "pod-security strict/agent")
	})
}

func TestGeneratedNamesChangeNoID(t *testing.T) {
	w := offline(t)
	manifests := func(suffixes ...string) []string {
		objects := []string{tenant("web", "labels: {pod-security.kubernetes.io/enforce: baseline}")}
		for _, suffix := range suffixes {
			objects = append(objects, fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: %s\nspec: {%s, hostPID: true, %s}", metadata("web/run-"+suffix), asApp, plainContainer))
		}
		return []string{"scan", "--from", w.file("pods.yaml", strings.Join(objects, "\n---\n"))}
	}
	log := func(suffixes ...string) []string {
		var lines []string
		for _, s := range suffixes {
			lines = append(lines,
				fmt.Sprintf(`pods "run-%[1]s" is forbidden: User "system:serviceaccount:web:app" cannot get resource "pods" in API group "" in the namespace "web"`, s),
				fmt.Sprintf(`pods "run-%[1]s" is forbidden: User "system:node:a" cannot get resource "pods" in API group "" in the namespace "web"`, s),
				fmt.Sprintf(`pods "run-%[1]s" is forbidden: exceeded quota: compute`, s))
		}
		return []string{"explain", w.file("app.log", strings.Join(lines, "\n"))}
	}
	for _, input := range []func(...string) []string{manifests, log} {
		before := w.diagnose(input("x7k2p")...)
		after := w.diagnose(input("abcde", "9zq4w")...)
		if len(before.Findings) == 0 || !slices.Equal(before.ids(), after.ids()) {
			t.Errorf("the ids were %v, and are %v:\n%s", before.ids(), after.ids(), after.stdout)
		}
		w.clean(append(input("abcde", "9zq4w"), "--baseline", w.file("baseline.json", before.stdout))...)
	}
}
