// Package e2e tests the plugin against real API servers. Rancher, OpenShift and a denying authorizer are stand-ins.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

const repository = "../.."

// world is a control plane, as one caller in one test sees it.
type world struct {
	*testing.T
	plane      *controlplane.Plane
	kubeconfig string
	// snapshots has each diagnosis repeated from a snapshot, which must agree.
	snapshots bool
}

func start(t *testing.T, options controlplane.Options) world {
	t.Helper()
	plane, err := controlplane.Start(options)
	if errors.Is(err, controlplane.ErrUnavailable) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(plane.Stop)
	return world{T: t, plane: plane, kubeconfig: plane.Kubeconfig}
}

// offline is a world with no cluster, for commands that must not need one.
func offline(t *testing.T) world {
	t.Helper()
	return world{T: t, kubeconfig: filepath.Join(t.TempDir(), "absent")}
}

func (w world) sub(name string, test func(world)) {
	w.Run(name, func(t *testing.T) {
		w.T = t
		test(w)
	})
}

func (w world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w world) apply(manifests ...string) {
	w.Helper()
	w.must(w.plane.Apply(strings.Join(manifests, "\n---\n")))
}

// applyForNow removes the objects again when the test ends.
func (w world) applyForNow(manifests ...string) {
	w.Helper()
	objects, err := controlplane.Objects(strings.Join(manifests, "\n---\n"))
	w.must(err)
	w.Cleanup(func() { w.must(w.plane.Delete(objects...)) })
	w.must(w.plane.ApplyObjects(objects...))
}

func (w world) kubectl(args ...string) string {
	w.Helper()
	out, err := w.plane.Kubectl("", args...)
	w.must(errors.Join(err, w.plane.Settle()))
	return out
}

func (w world) file(name, content string) string {
	w.Helper()
	path := filepath.Join(w.TempDir(), name)
	w.must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// as returns the world as a user with no rights of their own sees it.
func (w world) as(user string, groups ...string) world {
	w.Helper()
	var err error
	_, w.kubeconfig, err = w.plane.User(user, groups...)
	w.must(err)
	return w
}

// through returns the world as the administrator sees it through a proxy.
func (w world) through(options proxy.Options) (world, *proxy.Proxy) {
	w.Helper()
	p, err := proxy.Start(w.plane.Config, w.TempDir(), options)
	w.must(err)
	w.Cleanup(p.Stop)
	w.kubeconfig = p.Kubeconfig
	return w, p
}

type result struct {
	stdout, stderr string
	exitCode       int
}

func (w world) pipe(stdin string, args ...string) result {
	var stdout, stderr bytes.Buffer
	streams := genericiooptions.IOStreams{In: strings.NewReader(stdin), Out: &stdout, ErrOut: &stderr}
	exitCode := cli.Run(w.Context(), slices.Concat(args[:1], []string{"--kubeconfig", w.kubeconfig}, args[1:]), streams, "test")
	return result{stdout.String(), stderr.String(), exitCode}
}

// anywhere leaves out what names the connection or a file, so that the results of two callers can be compared.
func (r result) anywhere() result {
	r.stdout = regexp.MustCompile(` --kubeconfig [^"]*|"context": "[^"]*",|"file": "[^"]*",`).ReplaceAllString(r.stdout, "")
	return r
}

func (w world) run(args ...string) result { return w.pipe("", args...) }

// fails expects exit code 2 with one message that holds the words.
func (w world) fails(r result, words ...string) {
	w.Helper()
	if r.exitCode != 2 || r.stdout != "" || strings.Count(r.stderr, "error: ") < 1 || strings.Count(strings.Split(r.stderr, "\n\n")[0], "\n") > 1 {
		w.Errorf("want exit code 2 and one message, got %+v", r)
	}
	w.contains(r.stderr, words...)
}

func (w world) contains(text string, words ...string) {
	w.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			w.Errorf("want %q in:\n%s", word, text)
		}
	}
}

func (w world) lacks(text string, words ...string) {
	w.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			w.Errorf("want no %q in:\n%s", word, text)
		}
	}
}

type diagnosis struct {
	report.Report
	result
}

// diagnose runs a command with -o json, and checks the report against the published schema.
func (w world) diagnose(args ...string) diagnosis {
	w.Helper()
	d := diagnosis{result: w.run(append(slices.Clone(args), "-o", "json")...)}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(d.stdout))
	if err != nil {
		w.Fatalf("%v gave no report: %+v", args, d.result)
	}
	reportSchema, err := jsonschema.NewCompiler().Compile(repository + "/docs/schema/report.json")
	w.must(err)
	w.must(reportSchema.Validate(value))
	w.must(json.Unmarshal([]byte(d.stdout), &d.Report))
	if w.snapshots {
		w.snapshots = false
		stored := w.diagnose(append(slices.Clone(args), "--from", w.file("snapshot.json", w.run("snapshot").stdout))...)
		if live, stored := d.verdicts(), stored.verdicts(); !slices.Equal(live, stored) {
			w.Errorf("the snapshot disagrees:\nlive:     %v\nsnapshot: %v", live, stored)
		}
	}
	return d
}

// verdicts returns each finding's subject, code, severity and denied checks.
func (d diagnosis) verdicts() []string {
	var lines []string
	for _, f := range d.Findings {
		lines = append(lines, fmt.Sprint(f.Subject, " ", f.Code, " ", f.Severity, " ", f.Denied))
	}
	return lines
}

func (d diagnosis) problems() []report.Finding {
	return slices.DeleteFunc(slices.Clone(d.Findings), func(f report.Finding) bool { return f.Severity == report.Info })
}

// finds expects exactly one error or warning, and the exit code that goes with it.
func (w world) finds(code report.Code, severity report.Severity, args ...string) report.Finding {
	w.Helper()
	d := w.diagnose(args...)
	problems := d.problems()
	if len(problems) != 1 || problems[0].Code != code || problems[0].Severity != severity || (d.exitCode == 1) != (severity == report.Error) {
		w.Fatalf("%v: want one %s %s, got exit code %d and:\n%s", args, code, severity, d.exitCode, w.run(args...).stdout)
	}
	return problems[0]
}

// advises expects exit code 0 and an info finding with the code.
func (w world) advises(code report.Code, args ...string) report.Finding {
	w.Helper()
	d := w.clean(args...)
	i := slices.IndexFunc(d.Findings, func(f report.Finding) bool { return f.Code == code })
	if i < 0 {
		w.Fatalf("%v: want an info %s, got:\n%s", args, code, d.stdout)
	}
	return d.Findings[i]
}

// clean expects exit code 0, and no error or warning.
func (w world) clean(args ...string) diagnosis {
	w.Helper()
	d := w.diagnose(args...)
	if d.exitCode != 0 || len(d.problems()) > 0 {
		w.Fatalf("%v: want a clean result, got exit code %d and:\n%s%s", args, d.exitCode, w.run(args...).stdout, d.stderr)
	}
	return d
}

// fix pipes -o fix into the real kubectl apply, until the test ends.
func (w world) fix(args ...string) {
	w.Helper()
	fix := w.run(append(slices.Clone(args), "-o", "fix")...).stdout
	if _, err := w.plane.Kubectl(fix, "apply", "-f", "-"); err != nil {
		w.Fatalf("kubectl apply: %v\n%s", err, fix)
	}
	objects, err := controlplane.Objects(fix)
	w.must(errors.Join(err, w.plane.Settle()))
	w.Cleanup(func() { w.must(w.plane.Delete(objects...)) })
}

// runCommands runs a finding's commands in a shell.
func (w world) runCommands(f report.Finding) {
	w.Helper()
	if len(f.Remediation.Commands) == 0 {
		w.Fatalf("the finding has no command: %+v", f)
	}
	for _, command := range f.Remediation.Commands {
		if out, err := w.plane.Shell(command).CombinedOutput(); err != nil {
			w.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
}

// operation is something that an account or a user really does, through kubectl.
type operation struct {
	user  string
	stdin string
	args  []string
}

func by(account, commandLine string, stdin ...string) operation {
	return byUser("system:serviceaccount:"+strings.Replace(account, "/", ":", 1), commandLine, stdin...)
}

func byUser(name, commandLine string, stdin ...string) operation {
	return operation{user: name, stdin: strings.Join(stdin, "\n---\n"), args: strings.Fields(commandLine)}
}

func (w world) attempt(op operation) error {
	_, err := w.plane.Kubectl(op.stdin, append([]string{"--as=" + op.user}, op.args...)...)
	return err
}

// refused waits for the refusal, since admission learns of a change by a cache. It returns the message.
func (w world) refused(op operation, words string) string {
	w.Helper()
	var message string
	w.must(controlplane.Eventually(func() error {
		err := w.attempt(op)
		if err == nil || !strings.Contains(err.Error(), words) {
			return fmt.Errorf("%v: want a refusal with %q, got: %w", op.args, words, err)
		}
		message = err.Error()
		return nil
	}))
	return message
}

func (w world) succeeds(op operation) {
	w.Helper()
	w.must(controlplane.Eventually(func() error { return w.attempt(op) }))
}

func (w world) can(account string, attributes authorizationv1.ResourceAttributes) bool {
	w.Helper()
	parsed, err := probe.ParseAccount(account, "")
	w.must(err)
	allowed, err := w.plane.Allows(parsed.Username(), parsed.Groups(), attributes)
	w.must(err)
	return allowed
}

func (w world) install(operator fixtures.Operator) string {
	w.Helper()
	objects, err := operator.Manifest()
	w.must(err)
	w.applyForNow(objects)
	return operator.Account.String()
}

func text(f report.Finding) string {
	return strings.Join(slices.Concat([]string{f.Message, f.Remediation.Summary, f.Remediation.Permanent, f.Remediation.Risk}, f.Evidence), "\n")
}

func (d diagnosis) skips() string { return fmt.Sprint(d.Skipped) }
