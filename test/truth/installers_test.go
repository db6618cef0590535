//go:build truth

package truth

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// deployment is one user who installs one chart with one tool, on a control plane that is theirs for the time.
type deployment struct {
	*testing.T
	plane              *controlplane.Plane
	user, kubeconfig   string
	tool, chart, space string
}

func startForInstalls(t *testing.T) *controlplane.Plane {
	t.Helper()
	// No pod runs, so the charts' webhooks would refuse everything.
	plane, err := controlplane.Start(controlplane.Options{Aggregation: true, Flags: map[string]string{"disable-admission-plugins": "MutatingAdmissionWebhook,ValidatingAdmissionWebhook"}})
	must(t, err)
	t.Cleanup(plane.Stop)
	go finishJobs(t.Context(), plane)
	return plane
}

// finishJobs stands in for the Job controller and the kubelet, since Helm waits for its hooks.
func finishJobs(ctx context.Context, plane *controlplane.Plane) {
	const done = `{"status":{"succeeded":1,"startTime":"2030-01-01T00:00:00Z","completionTime":"2030-01-01T00:00:00Z",` +
		`"conditions":[{"type":"SuccessCriteriaMet","status":"True"},{"type":"Complete","status":"True"}]}}`
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		jobs, err := plane.Client.BatchV1().Jobs("").List(ctx, metav1.ListOptions{})
		for i := 0; err == nil && i < len(jobs.Items); i++ {
			if job := &jobs.Items[i]; job.Status.Succeeded == 0 {
				_, _ = plane.Client.BatchV1().Jobs(job.Namespace).Patch(ctx, job.Name, types.MergePatchType, []byte(done), metav1.PatchOptions{}, "status")
			}
		}
	}
}

func newDeployment(t *testing.T, plane *controlplane.Plane, tool, chart, space string) deployment {
	t.Helper()
	d := deployment{T: t, plane: plane, user: "deployer-" + tool, tool: tool, chart: chart, space: space}
	var err error
	_, d.kubeconfig, err = plane.User(d.user)
	must(t, err)
	return d
}

// helm runs Helm 3 or 4 with a home of its own. Schemas are skipped, since one may refer to a URL.
func (d deployment) helm(version, kubeconfig string, args ...string) (string, error) {
	home := d.TempDir()
	cmd := exec.Command(os.Getenv(strings.ToUpper(version)), append(args, "--namespace", d.space)...)
	cmd.Env = []string{"HOME=" + home, "KUBECONFIG=" + kubeconfig, "HELM_BURST_LIMIT=1000", "HELM_QPS=1000"}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %v: %w\n%s", version, args, err, &stderr)
	}
	return string(out), err
}

func (d deployment) render(revision int) string {
	d.Helper()
	out, err := d.helm("helm3", os.DevNull, "template", "release", d.chart, "--include-crds", "--skip-schema-validation", fmt.Sprint("--set=rev=", revision))
	must(d.T, err)
	return out
}

// deploy installs a revision, or upgrades to it, as the user.
func (d deployment) deploy(revision int) error {
	if !strings.HasPrefix(d.tool, "kubectl") {
		_, err := d.helm(d.tool, d.kubeconfig, "upgrade", "--install", "release", d.chart, "--skip-schema-validation", "--timeout=30s", fmt.Sprint("--set=rev=", revision))
		return err
	}
	// As with any rights, kubectl finds no kind for a custom resource until a second run. Objects without a namespace take the context's.
	_, err := d.plane.Kubectl("", "--kubeconfig", d.kubeconfig, "config", "set-context", "--current", "--namespace", d.space)
	for attempt := 0; attempt == 0 && err == nil || attempt < 3 && err != nil && strings.Contains(err.Error(), "ensure CRDs are installed first") && !strings.Contains(err.Error(), "orbidden"); attempt++ {
		_, err = d.plane.Kubectl(d.render(revision), "--kubeconfig", d.kubeconfig, "apply", "--filename=-", fmt.Sprint("--server-side=", d.tool != "kubectl"))
	}
	return err
}

func (d deployment) can(manifests string, flags ...string) (stdout string, exitCode int) {
	d.Helper()
	var out, stderr bytes.Buffer
	args := append([]string{"can", "user/" + d.user, "install", "-f", "-", "--via", d.tool, "-n", d.space, "--kubeconfig", d.plane.Kubeconfig}, flags...)
	if exitCode = cli.Run(d.Context(), args, genericiooptions.IOStreams{In: strings.NewReader(manifests), Out: &out, ErrOut: &stderr}, "test"); exitCode > 1 {
		d.Fatal(&stderr)
	}
	return out.String(), exitCode
}

// applyFix gives the user the one fix for the manifests, until the test ends, and returns its objects.
func (d deployment) applyFix(manifests string) []*unstructured.Unstructured {
	d.Helper()
	fix, _ := d.can(manifests, "-o", "fix")
	_, err := d.plane.Kubectl(fix, "apply", "-f", "-")
	objects, parseErr := controlplane.Objects(fix)
	must(d.T, err, parseErr, d.plane.Settle())
	d.Cleanup(func() { must(d.T, d.plane.Delete(objects...)) })
	return objects
}

// wantNoSpareRule takes away one rule of the fix at a time. It tries them on a snapshot, and a seeded sample on the server too.
func (d deployment) wantNoSpareRule(manifests string, fix []*unstructured.Unstructured) (rules int) {
	d.Helper()
	var snapshot bytes.Buffer
	cli.Run(d.Context(), []string{"snapshot", "--kubeconfig", d.plane.Kubeconfig}, genericiooptions.IOStreams{Out: &snapshot, ErrOut: &snapshot}, "test")
	stored, lessOne := filepath.Join(d.TempDir(), "snapshot.json"), filepath.Join(d.TempDir(), "role.json")
	must(d.T, os.WriteFile(stored, snapshot.Bytes(), 0o600))
	if out, exitCode := d.can(manifests, "--from", stored); exitCode != 0 {
		d.Fatalf("with the whole fix, the snapshot says no:\n%s", out)
	}
	// JSON is read several times as fast, and it is read for each rule.
	objects, err := controlplane.Objects(manifests)
	asJSON, encodeErr := json.Marshal(objects)
	must(d.T, err, encodeErr)
	manifests = string(asJSON)
	sample := rand.New(rand.NewPCG(1, 1))
	for _, role := range fix {
		all, _, _ := unstructured.NestedSlice(role.Object, "rules")
		for i := range all {
			short := role.DeepCopy()
			must(d.T, unstructured.SetNestedSlice(short.Object, slices.Delete(slices.Clone(all), i, i+1), "rules"))
			data, err := short.MarshalJSON()
			must(d.T, err, os.WriteFile(lessOne, data, 0o600))
			_, exitCode := d.can(manifests, "--from", stored, "--from", lessOne)
			if rules++; exitCode == 1 && sample.IntN(10) == 0 {
				must(d.T, d.plane.ApplyObjects(short))
				_, exitCode = d.can(manifests)
				must(d.T, d.plane.ApplyObjects(role))
			}
			if exitCode != 1 {
				d.Errorf("it still says yes without %v", all[i])
			}
		}
	}
	return rules
}

// fromNoRights wants one fix to make the tool install and upgrade. It leaves the cluster as it was, but for the namespace.
// minimal also tries the fix without each of its rules, which is slow.
func (d deployment) fromNoRights(minimal bool) {
	manifests := d.render(1) + d.render(2)
	if d.deploy(1) == nil {
		d.Fatal("it installs with no rights")
	}
	fix := d.applyFix(manifests)
	if out, exitCode := d.can(manifests); exitCode != 0 {
		d.Fatalf("after the fix:\n%s", out)
	}
	if minimal {
		d.Logf("%d rules, and none to spare", d.wantNoSpareRule(manifests, fix))
	}
	d.Cleanup(func() {
		_, _ = d.plane.Kubectl(manifests, "--kubeconfig", d.adminInNamespace(), "delete", "--filename=-", "--ignore-not-found")
		_, err := d.plane.Kubectl("", "delete", "secrets", "-n", d.space, "--selector=owner=helm")
		must(d.T, err)
	})
	must(d.T, d.deploy(1))
	must(d.T, d.deploy(2))
	if strings.HasPrefix(d.tool, "helm") {
		status, err := d.helm(d.tool, d.plane.Kubeconfig, "status", "release")
		if must(d.T, err); !strings.Contains(status, "STATUS: deployed") || !strings.Contains(status, "REVISION: 2") {
			d.Errorf("the release is:\n%s", status)
		}
	}
}

func (d deployment) adminInNamespace() string {
	d.Helper()
	_, path, err := d.plane.User("cleaner", "system:masters")
	must(d.T, err)
	_, err = d.plane.Kubectl("", "--kubeconfig", path, "config", "set-context", "--current", "--namespace", d.space)
	must(d.T, err)
	return path
}

func TestRealInstallers(t *testing.T) {
	plane := startForInstalls(t)
	for _, tool := range []string{"helm3", "helm4", "kubectl", "kubectl-server-side"} {
		t.Run(tool, func(t *testing.T) { newDeployment(t, plane, tool, "testdata/chart", "new-"+tool).fromNoRights(true) })
	}
}

func TestRealInstallersOnUpstreamCharts(t *testing.T) {
	for name, space := range map[string]string{
		"aws-load-balancer-controller": "kube-system", "envoy-gateway": "envoy-gateway-system", "gpu-operator": "gpu-operator",
		"kube-prometheus-stack": "monitoring", "spark-operator": "spark-operator",
	} {
		t.Run(name, func(t *testing.T) {
			chart, plane := chartOf(t, name), startForInstalls(t)
			for _, tool := range []string{"helm3", "helm4", "kubectl"} {
				t.Run(tool, func(t *testing.T) { newDeployment(t, plane, tool, chart, space).fromNoRights(tool == "helm4") })
			}
		})
	}
}

func TestKueueNeedsAnAdministrator(t *testing.T) {
	chart := chartOf(t, "kueue")
	d := newDeployment(t, startForInstalls(t), "helm4", chart, "kueue-system")
	d.applyFix(d.render(1))
	out, _ := d.can(d.render(1), "-o", "json")
	var r report.Report
	must(t, json.Unmarshal([]byte(out), &r))
	if want := "Only an administrator can apply ClusterRole kueue-batch-admin-role and ClusterRole kueue-batch-user-role"; r.Answers[0].Reason != want {
		t.Errorf("got %+v", r.Answers)
	}
	if err := d.deploy(1); err == nil || !strings.Contains(err.Error(), "must have cluster-admin privileges") {
		t.Errorf("Helm says %v", err)
	}
}

// chartOf makes a chart of one that was rendered. Its CRDs go into crds/, and each other object gets a label that changes with rev.
func chartOf(t *testing.T, name string) string {
	t.Helper()
	rendered, err := os.ReadFile(filepath.Join(os.Getenv("RBACDOCTOR_UPSTREAM"), "charts", name+".yaml"))
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("RBACDOCTOR_UPSTREAM does not name a folder of real installs")
	}
	objects, parseErr := controlplane.Objects(string(rendered))
	must(t, err, parseErr)
	files := map[string]string{
		"Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
		// The objects may hold template actions of their own.
		"templates/all.yaml": `{{ .Files.Get "objects.txt" | replace "REVISION" (print "r" .Values.rev) }}`,
	}
	for _, object := range objects {
		file := "crds/" + object.GetName() + ".yaml"
		if object.GetKind() != "CustomResourceDefinition" {
			file = "objects.txt"
			must(t, unstructured.SetNestedField(object.Object, "REVISION", "metadata", "labels", "revision"))
		}
		text, err := yaml.Marshal(object.Object)
		must(t, err)
		files[file] += "---\n" + string(text)
	}
	dir := t.TempDir()
	for file, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755), os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600))
	}
	return dir
}
