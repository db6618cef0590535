package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

// build returns a folder that holds the plugin and its completion helper.
func (w world) build() string {
	w.Helper()
	dir := w.TempDir()
	cmd := exec.Command("go", "build", "-o", dir, "./cmd/kubectl-rbacdoctor")
	cmd.Dir = repository
	if out, err := cmd.CombinedOutput(); err != nil {
		w.Fatalf("%v\n%s", err, out)
	}
	helper, err := os.ReadFile(repository + "/krew/kubectl_complete-rbacdoctor")
	w.must(errors.Join(err, os.WriteFile(filepath.Join(dir, "kubectl_complete-rbacdoctor"), helper, 0o700)))
	return dir
}

// binaryHabits tests what only a process of its own shows.
func binaryHabits(w world, account string) {
	dir := w.build()
	shell := func(w world, line string) string {
		out, _ := w.plane.Shell("export KUBECONFIG="+w.kubeconfig+"; "+line, dir).CombinedOutput()
		return string(out)
	}

	w.sub("Ctrl-C ends a run that hangs", func(w world) {
		waiting := make(chan struct{}, 1)
		w, _ = w.through(proxy.Options{Intercept: func(_ http.ResponseWriter, in *http.Request) bool {
			waiting <- struct{}{}
			return hang(in)
		}})
		var out bytes.Buffer
		cmd := exec.Command(filepath.Join(dir, "kubectl-rbacdoctor"), "sa", account, "--kubeconfig", w.kubeconfig, "--request-timeout", "1h")
		cmd.Stdout, cmd.Stderr = &out, &out
		w.must(cmd.Start())
		<-waiting
		w.must(cmd.Process.Signal(os.Interrupt))
		if err := cmd.Wait(); err == nil || out.Len() > 0 {
			w.Errorf("want a quiet failure, got %v and %q", err, &out)
		}
	})
	w.sub("a closed pipe is quiet", func(w world) {
		if out := shell(w, "kubectl rbacdoctor catalog list -o yaml | head -n 1"); out != "apiVersion: rbacdoctor/v1\n" {
			w.Errorf("got %q", out)
		}
	})
	w.sub("a credential plugin runs once", func(w world) {
		w, _ = w.through(proxy.Options{})
		runs := w.file("runs", "")
		config, err := clientcmd.LoadFromFile(w.kubeconfig)
		w.must(err)
		config.AuthInfos["proxy"] = &clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: clientcmdapi.NeverExecInteractiveMode, Command: "sh",
			Args: []string{"-c", "echo run >> " + runs + `; echo '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"t"}}'`},
		}}
		w.must(clientcmd.WriteToFile(*config, w.kubeconfig))
		if out := shell(w, "kubectl rbacdoctor scan -A >/dev/null && cat "+runs); out != "run\n" {
			w.Errorf("got %q", out)
		}
	})
	w.sub("client-go logs only with -v", func(w world) {
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, _ *http.Request) bool {
			out.Header().Set("Warning", `299 - "this API is deprecated"`)
			return false
		}})
		if out := shell(w, "kubectl rbacdoctor sa "+account+" >/dev/null"); out != "" {
			w.Errorf("got %q", out)
		}
		w.contains(shell(w, "kubectl rbacdoctor sa "+account+" -v 6 2>&1 | grep -m 1 selfsubjectaccessreviews"), "POST")
	})
	w.sub("completion", func(w world) {
		for typed, want := range map[string]string{
			"wor": "workload", "sa -n tri": "trident\n", "sa trident/t": account + "\n", "sa -n trident t": "trident-operator\n",
			"workload -n trident deploy/": "deploy/trident-operator\n", "sa --profile tig": "tigera-operator\n", "catalog show vel": "velero\n",
			"sa -o ''": "markdown\n", "scan --distro ''": "rancher\n", "explain --ignore ''": "missing-rule\n",
		} {
			w.contains(shell(w, "kubectl_complete-rbacdoctor "+typed), want)
		}
	})
}
