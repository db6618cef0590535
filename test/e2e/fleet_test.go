package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

// fleet returns a world whose kubeconfig has a context for each of the others. login may replace a context's user.
func (w world) fleet(members map[string]world, login func(context string) *clientcmdapi.AuthInfo) world {
	w.Helper()
	merged := clientcmdapi.NewConfig()
	for name, member := range members {
		config, err := clientcmd.LoadFromFile(member.kubeconfig)
		w.must(err)
		current := config.Contexts[config.CurrentContext]
		merged.Clusters[name], merged.AuthInfos[name] = config.Clusters[current.Cluster], config.AuthInfos[current.AuthInfo]
		if merged.Contexts[name] = (&clientcmdapi.Context{Cluster: name, AuthInfo: name}); login != nil {
			merged.AuthInfos[name] = login(name)
		}
	}
	w.kubeconfig = w.file("fleet.kubeconfig", "")
	w.must(clientcmd.WriteToFile(*merged, w.kubeconfig))
	return w
}

func (w world) scanFleet(args ...string) (report.List, result) {
	w.Helper()
	r := w.run(append([]string{"scan", "-A", "-o", "json"}, args...)...)
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(r.stdout))
	if err != nil {
		w.Fatalf("%v gave no list: %+v", args, r)
	}
	schema, err := jsonschema.NewCompiler().Compile(repository + "/docs/schema/report-list.json")
	w.must(err)
	w.must(schema.Validate(value))
	var list report.List
	w.must(json.Unmarshal([]byte(r.stdout), &list))
	return list, r
}

func TestFleet(t *testing.T) {
	broken, healthy := start(t, controlplane.Options{}), start(t, controlplane.Options{})
	install := func(subject string) []string {
		return []string{tenant("web"), deployment("web/app", asApp, plainContainer), grant("app", subject, rule("", "nodes", "list"))}
	}
	broken.apply(install("nowhere/app")...)
	healthy.apply(install("web/app")...)
	down, stopped := healthy.through(proxy.Options{})
	stopped.Stop()
	w := broken.fleet(map[string]world{"prod-a": broken, "prod-b": broken, "prod-c": healthy, "prod-down": down, "staging": healthy}, nil)

	w.sub("a fault is grouped, and a cluster that is down stops no other", func(w world) {
		list, r := w.scanFleet("--contexts", "prod-*")
		if r.exitCode != 1 || len(list.Items) != 3 || len(list.Errors) != 1 || list.Errors[0].Context != "prod-down" || len(list.Items[2].Findings) > 0 {
			w.Fatalf("got %+v", r)
		}
		w.contains(list.Items[1].Findings[0].Remediation.Confirm, "--context prod-b")
		table := w.run("scan", "-A", "--contexts", "prod-*").stdout
		if w.contains(table, "Contexts:  prod-a, prod-b\n", "\nprod-c ", "prod-down: cannot reach"); strings.Count(table, "broken-binding") != 1 {
			w.Errorf("want the fault once in:\n%s", table)
		}
		w.fitsAScreen(table, 24)
	})
	w.sub("exit codes", func(w world) {
		for flags, want := range map[string]int{
			"--contexts=staging --contexts=*-c": 0, "--contexts=staging --contexts=prod-down": 2, "--contexts=prod-down": 2, "--contexts=* --fail-on=never": 2,
		} {
			if _, r := w.scanFleet(strings.Fields(flags)...); r.exitCode != want {
				w.Errorf("%s: want exit code %d, got %+v", flags, want, r)
			}
		}
		w.fails(w.run("scan", "--contexts", "staging", "--contexts", "dev-*"), `"dev-*"`)
	})
	w.sub("a baseline holds for its own context", func(w world) {
		_, earlier := w.scanFleet("--contexts", "prod-a")
		list, r := w.scanFleet("--contexts", "prod-a", "--contexts", "prod-b", "--baseline", w.file("baseline.json", earlier.stdout))
		if r.exitCode != 1 || list.Items[0].Summary.Accepted != 1 || list.Items[1].Summary.Accepted != 0 {
			w.Errorf("got %+v", r)
		}
	})
	w.sub("clusters are asked at once, and credential plugins run in turn", func(w world) {
		// No cluster answers until all have been asked.
		var asked sync.WaitGroup
		members := map[string]world{}
		for _, name := range []string{"a", "b", "c"} {
			asked.Add(1)
			arrive, expired := sync.OnceFunc(asked.Done), sync.Once{}
			members[name], _ = healthy.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) (answered bool) {
				arrive()
				asked.Wait()
				if strings.HasSuffix(in.URL.Path, "/deployments") {
					expired.Do(func() { out.WriteHeader(http.StatusUnauthorized); answered = true })
				}
				return answered
			}})
		}
		prompts := w.file("prompts", "")
		w = w.fleet(members, func(context string) *clientcmdapi.AuthInfo {
			script := fmt.Sprintf(`echo open >> %[1]s; sleep 0.2; echo close >> %[1]s; echo '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":%[2]q}}'`, prompts, context)
			return &clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
				APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: clientcmdapi.NeverExecInteractiveMode, Command: "sh", Args: []string{"-c", script},
			}}
		})
		// Each logs in at the start, and again after its 401.
		if w.scanFleet("--contexts", "*"); w.read(prompts) != strings.Repeat("open\nclose\n", 6) {
			w.Errorf("got the prompts %q", w.read(prompts))
		}
	})
}
