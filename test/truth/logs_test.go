//go:build truth

package truth

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// fixFor returns the fix for a text, with no cluster in sight.
func fixFor(t *testing.T, text string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	streams := genericiooptions.IOStreams{In: strings.NewReader(text), Out: &stdout, ErrOut: &stderr}
	if cli.Run(t.Context(), []string{"explain", "-o", "fix", "--allow-risky", "--kubeconfig", "absent"}, streams, "test") != 1 {
		t.Fatalf("no error is found in:\n%s\n%s", text, &stderr)
	}
	return stdout.String()
}

// worksFromItsLog takes the account from no rights to its whole job, also for new objects, in at most two rounds of explain.
func (tr trial) worksFromItsLog(t *testing.T) {
	const maxRounds = 2
	for round := 0; ; round++ {
		p := tr.start(t, tr.plane)
		refused := func() bool { return slices.Contains(slices.Collect(maps.Values(p.requests(t))), true) }
		works := func() bool { return len(p.undone(first)) == 0 }
		p.await(t, "its job, or a logged refusal", func() bool { return works() || refused() && strings.Contains(p.log(), "forbidden") })
		// A user would take the log some seconds after the start. Prometheus publishes its targets every five.
		for deadline := time.Now().Add(6 * time.Second); !works() && time.Now().Before(deadline); {
			time.Sleep(200 * time.Millisecond)
		}
		if works() {
			tr.addObjects(t, "after-log")
			p.await(t, "its job for new objects", func() bool { return len(p.undone("after-log")) == 0 })
			t.Logf("rounds: %d", round)
			return
		}
		p.stop()
		if round == maxRounds {
			t.Fatalf("it does not work after %d rounds:\n%s", round, p.log())
		}
		fix, err := controlplane.Objects(fixFor(t, p.log()))
		must(t, err, tr.plane.ApplyObjects(fix...))
		t.Cleanup(func() { must(t, tr.plane.Delete(fix...)) })
	}
}

// Whoever follows Helm's errors one by one still fails on the chart's own kinds, and must be able to try again.
func TestHelmIsNeverLeftPending(t *testing.T) {
	const maxRounds = 12
	for _, tool := range []string{"helm3", "helm4"} {
		t.Run(tool, func(t *testing.T) {
			d := newDeployment(t, startForInstalls(t), tool, "testdata/chart", "default")
			for range maxRounds {
				refusal := d.deploy(1)
				pending, err := d.plane.Kubectl("", "get", "secrets", "--selector=status in (pending-install,pending-upgrade)", "--output=name")
				if must(t, err); pending != "" {
					t.Fatalf("%s is pending after: %v", pending, refusal)
				}
				if refusal == nil {
					return
				}
				_, err = d.plane.Kubectl(fixFor(t, refusal.Error()), "apply", "-f", "-")
				must(t, err, d.plane.Settle())
			}
			// The step that explain names.
			d.applyFix(d.render(1))
			must(t, d.deploy(1))
		})
	}
}
