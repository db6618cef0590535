package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// kindOfRequest names a request without its namespace and object: "GET /apis/apps/v1/deployments".
func kindOfRequest(in *http.Request) string {
	path := regexp.MustCompile(`/namespaces/[^/]+/`).ReplaceAllString(in.URL.Path, "/")
	return in.Method + " " + regexp.MustCompile(`^((/api|/apis/[^/]+)/[^/]+/[^/]+)/[^/]+`).ReplaceAllString(path, "$1/NAME")
}

// failures returns the ways in which a request can fail. The 500 asks for a long wait, which spares the retries.
func failures() map[string]func(http.ResponseWriter) {
	return map[string]func(http.ResponseWriter){
		"403": func(out http.ResponseWriter) { status(out, http.StatusForbidden, metav1.StatusReasonForbidden) },
		"404": func(out http.ResponseWriter) { status(out, http.StatusNotFound, metav1.StatusReasonNotFound) },
		"500": func(out http.ResponseWriter) {
			out.Header().Set("Retry-After", "30")
			status(out, http.StatusInternalServerError, metav1.StatusReasonInternalError)
		},
		"an empty 200": func(out http.ResponseWriter) {
			out.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(out, "{}")
		},
	}
}

// Each install has one fault, which only some requests can show. Whichever request fails, the fault is either
// still found, or the report admits that it is not complete.
func TestNoFailedRequestGivesAnAllClear(t *testing.T) {
	w := start(t, controlplane.Options{Flags: map[string]string{"enable-admission-plugins": ownerEnforcement}})
	w.must(standin.Rancher{Minor: 9}.Install(w.plane))
	w.serveCSVs()
	pods, nodes := rule("", "pods", "list"), rule("", "nodes", "list")
	profile := func(operation string) []string {
		return []string{"--catalog", w.file("profile.yaml", "apiVersion: rbacdoctor/v1\nkind: Profile\nname: app\nupstream: {versions: 2.x}\nmatch: {images: [example/app]}\n"+
			"operations:\n- {id: work, breaks: It cannot work., severity: error, "+operation+"}")}
	}
	app := func(name, tag string, spec ...string) string {
		return deployment(name+"/app", append(spec, asApp, "containers: [{name: main, image: 'example/app:"+tag+"'}]")...)
	}
	lists := profile("rules: [" + pods + "]")
	w.apply(
		tenant("rule"), app("rule", "2.0.0"),
		tenant("old"), app("old", "1.0.0"), grant("old", "old/app", pods), grant("old-nodes", "gone/app", nodes),
		tenant("level", "labels: {"+enforceLabel+": baseline}"), app("level", "2.0.0", "hostPID: true"), grant("level", "level/app", pods),
		tenant("priority"), app("priority", "2.0.0", "priorityClassName: absent"), grant("priority", "priority/app", pods),
		tenant("label"), app("label", "2.0.0"), grant("label", "label/app", rule("", "namespaces", "patch")),
		tenant("owner"), app("owner", "2.0.0"), grant("owner", "owner/app", rule("", "configmaps", "create")),
		tenant("olm"), app("olm", "2.0.0"), grant("olm", "olm/app", pods), csv(targeting("olm/app.v1", "olm"), "", rule("", "secrets", "list")),
		namespace("nobody"), app("nobody", "2.0.0"), grant("nobody", "nobody/app", pods))
	installs := [][]string{
		sa("rule/app", lists), sa("old/app", profile("rules: ["+pods+", "+nodes+"]")), sa("level/app", lists), sa("level/app", lists, []string{"--skip-dry-run"}),
		sa("priority/app", lists), sa("olm/app", lists), sa("nobody/app", lists),
		sa("label/app", profile(`writesNamespace: {name: "${namespace}", verb: patch, labels: {`+enforceLabel+`: privileged}}`)),
		sa("owner/app", profile(fmt.Sprintf(ownsConfigMaps, false))),
	}

	seeded.Cases(t, 1, func(r seeded.Random) error {
		for _, args := range installs {
			space, _, _ := strings.Cut(args[1], "/")
			if space != "nobody" {
				args = append(seeded.Pick(r, args[:2:2], []string{"scan", "-n", space}, []string{"workload", "deploy/app", "-n", space}), args[2:]...)
			}
			w.sub(strings.Join(slices.DeleteFunc(slices.Clone(args), filepath.IsAbs), " "), func(w world) { failEachRequest(w, args) })
		}
		return nil
	})
}

func failEachRequest(w world, args []string) {
	var mu sync.Mutex
	seen, failing, fail := map[string]bool{}, "", func(http.ResponseWriter) {}
	w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
		mu.Lock()
		defer mu.Unlock()
		kind := kindOfRequest(in)
		if seen[kind] = true; kind == failing {
			fail(out)
		}
		return kind == failing
	}})
	args = append(args, "-o", "json", "--request-timeout", "20s")
	if r := w.run(args...); r.exitCode != 1 {
		w.Fatalf("the install is not broken: %+v", r)
	}
	mu.Lock()
	kinds := slices.Sorted(maps.Keys(seen))
	mu.Unlock()
	for _, kind := range kinds {
		// Before 1.27 discovery takes a request for each group. No fault here shows in one of those.
		if regexp.MustCompile(`^GET /apis/[^/]+/[^/]+$`).MatchString(kind) {
			continue
		}
		for name, failure := range failures() {
			mu.Lock()
			failing, fail = kind, failure
			mu.Unlock()
			if r := w.run(args...); r.exitCode == 0 && strings.Contains(r.stdout, `"complete": true`) {
				w.Errorf("with %s for %s, it gave an all-clear:\n%s", name, kind, r.stdout)
			}
		}
	}
}

func TestGaps(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.apply(tenant("web"), deployment("web/app", asApp, plainContainer), grant("web/app", "web/app", rule("", "pods", "get")))
	needs := w.needs(role("web/app", rule("", "pods", "get")))
	failing := func(w world, kind, failure string) world {
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
			if kindOfRequest(in) == kind {
				failures()[failure](out)
			}
			return kindOfRequest(in) == kind
		}})
		return w
	}
	expect := func(w world, exitCode int, words string, args ...string) {
		w.Helper()
		d := w.diagnose(slices.Concat(args, needs, []string{"--request-timeout", "20s"})...)
		if w.contains(d.skips(), words); d.exitCode != exitCode || d.Summary.Complete || len(d.Findings) > 0 {
			w.Errorf("want exit code %d, incomplete and no finding, got %+v", exitCode, d.result)
		}
	}
	if !w.clean(sa("web/app", needs)...).Summary.Complete {
		t.Fatal("the healthy account is not complete")
	}

	w.sub("the namespace cannot be read", func(w world) {
		expect(failing(w, "GET /api/v1/namespaces/NAME", "500"), 2, "Pod Security in namespace web", "sa", "web/app", "--skip-dry-run")
		expect(failing(w, "GET /api/v1/namespaces/NAME", "403"), 0, "Pod Security in namespace web", "sa", "web/app", "--skip-dry-run")
	})
	w.sub("the kubelet is unreachable", func(w world) {
		w.applyForNow("apiVersion: v1\nkind: Pod\nmetadata: " + metadata("web/app-1", "labels: {app: main}") + "\nspec: {" + asApp + ", " + plainContainer + "}")
		expect(failing(w, "GET /api/v1/pods/NAME/log", "500"), 2, "the logs of Deployment web/app", "workload", "deploy/app", "-n", "web")
	})
	w.sub("impersonation is dropped", func(w world) {
		w, _ = w.through(proxy.Options{Intercept: proxy.DropImpersonation})
		expect(w, 0, "dry runs", "sa", "web/app")
	})
	w.sub("an empty answer is no denial", func(w world) {
		expect(failing(w, "POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews", "an empty 200"), 2, "a proxy may have answered", "sa", "web/app")
	})
	w.sub("the server refuses the pod in words that we do not know", func(w world) {
		w.apply(tenant("gold"), deployment("gold/app", asApp, plainContainer, "priorityClassName: gold"))
		w.contains(w.finds(report.AdmissionDenied, report.Error, "sa", "gold/app").Message, "no PriorityClass with name gold")
		w.apply(tenant("small"), deployment("small/app", asApp, "containers: [{name: main, image: example/app, resources: {limits: {cpu: 2}}}]"),
			"apiVersion: v1\nkind: LimitRange\nmetadata: "+metadata("small/cpu")+"\nspec: {limits: [{type: Container, max: {cpu: 1}}]}")
		w.contains(w.finds(report.AdmissionDenied, report.Error, "sa", "small/app").Message, "maximum cpu usage per Container is 1")
	})
	w.sub("a scan of a namespace that does not exist", func(w world) {
		w.fails(w.run("scan", "-n", "smal"), "no namespace smal", "did you mean small?")
	})
	w.sub("a person and their groups", func(w world) {
		w.apply(grant("web/devs", "{kind: Group, name: devs}", rule("", "pods", "get")))
		dropping, _ := w.through(proxy.Options{Intercept: proxy.DropImpersonation})
		for _, caller := range []world{w, dropping} {
			config, err := clientcmd.BuildConfigFromFlags("", caller.kubeconfig)
			w.must(err)
			client, err := probe.Connect(w.Context(), config)
			w.must(err)
			for group, want := range map[string]probe.Outcome{"devs": probe.Allowed, "sales": probe.Denied} {
				prober, err := client.ProbeIdentity(w.Context(), probe.UserIdentity("alice", group))
				w.must(err)
				verdicts := prober.Review(w.Context(), []probe.Check{{Verb: "get", Resource: "pods", Namespace: "web"}, {Verb: "get", Path: "/apis"}})
				if verdicts[0].Outcome != want || verdicts[1].Outcome != probe.Allowed {
					w.Errorf("by %s, in group %s: got %v", prober.Method(), group, verdicts)
				}
			}
		}
	})
}
