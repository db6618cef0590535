package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

// codeBlocks returns the fenced blocks of a language in a page of the manual.
func codeBlocks(w world, page, language string) []string {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(repository, page))
	w.must(err)
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^( *)```"+language+"\n(.*?)^ *```$").FindAllStringSubmatch(string(data), -1) {
		blocks = append(blocks, strings.ReplaceAll("\n"+match[2], "\n"+match[1], "\n")[1:])
	}
	return blocks
}

// TestTheExamplesInTheDocs runs each command of the console blocks, and expects the lines shown after it.
func TestTheExamplesInTheDocs(t *testing.T) {
	w := start(t, controlplane.Options{})
	install, err := fixtures.Trident().Manifest()
	w.must(errors.Join(err, standin.Rancher{Minor: 9}.Install(w.plane), w.plane.Apply(install)))
	plugin, dir := w.build(), filepath.Dir(w.file("new.yaml", install))
	w.must(os.WriteFile(filepath.Join(dir, "operator.log"), []byte(codeBlocks(w, "docs/triage.md", "text")[0]), 0o600))

	for _, page := range []string{"README.md", "docs/scan.md", "docs/triage.md", "docs/catalog.md"} {
		for _, example := range strings.Split("\n"+strings.Join(codeBlocks(w, page, "console"), ""), "\n$ ")[1:] {
			command, shown, _ := strings.Cut(example, "\n")
			cmd := w.plane.Shell(command, plugin)
			cmd.Dir = dir
			out, _ := cmd.CombinedOutput()
			if w.must(w.plane.Settle()); cmd.ProcessState.ExitCode() > 1 {
				t.Errorf("%s: %s failed:\n%s", page, command, out)
			}
			// The server's version and the number of checks depend on the release under test.
			varying := regexp.MustCompile(`v1\.\d+\.\d+|\d+ (checks|allowed)`)
			w.contains(varying.ReplaceAllString(string(out), ""), strings.Split(varying.ReplaceAllString(shown, ""), "...")...)
		}
	}

	profile := w.file("profile.yaml", codeBlocks(w, "docs/profiles.md", "yaml")[0]+
		"- id: actions\n  breaks: Everything.\n  severity: info\n  "+strings.ReplaceAll(codeBlocks(w, "docs/profiles.md", "yaml")[1], "\n", "\n  "))
	w.contains(w.run("catalog", "show", "widget-operator", "--catalog", profile).stdout, "creates ClusterRole widget-agent", "looks up a ClusterRole")
}

// TestTheCronJobInTheDocs runs its command with its rights. No kubelet runs here, so the pod itself is only admitted.
func TestTheCronJobInTheDocs(t *testing.T) {
	w := start(t, controlplane.Options{})
	manifests := codeBlocks(w, "docs/scan.md", "yaml")[1]
	w.must(standin.Rancher{Minor: 9}.Install(w.plane))
	w.install(fixtures.Trident())
	w.apply(manifests, namespace("rbacdoctor", "labels: {pod-security.kubernetes.io/enforce: restricted}"),
		tenant("web"), deployment("web/app", asApp, plainContainer), grant("app", "nowhere/app", rule("", "nodes", "list")))
	w.clean("scan", "-n", "rbacdoctor")

	args := strings.Split(regexp.MustCompile(`args: \[(.*)\]`).FindStringSubmatch(manifests)[1], ", ")
	got, want := w.as("system:serviceaccount:rbacdoctor:scan").diagnose(args...), w.diagnose(args...)
	if len(want.problems()) != 2 || !slices.Equal(got.verdicts(), want.verdicts()) || slices.ContainsFunc(got.Skipped, func(gap report.Skipped) bool {
		return gap.Kind == report.NotPermitted || gap.Kind == report.Unanswered
	}) {
		t.Errorf("an administrator gets %v, and the CronJob:\n%s", want.verdicts(), got.stdout)
	}
	w.contains(w.as("system:serviceaccount:rbacdoctor:scan").run(append(args, "-o", "wide")...).stdout, "2 accounts: dry runs, and impersonation")
}
