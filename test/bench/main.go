// Command bench measures the plugin beside its baselines, on real API servers. Its arguments are the paths of the plugin
// and of its last release.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

func main() {
	var err error
	if len(os.Args) == 4 && os.Args[1] == bareCommand {
		err = bareLoop(os.Args[2], os.Args[3])
	} else if os.Args[1] == listCommand {
		err = bareListing(os.Args[2])
	} else {
		err = run(os.Args[1], os.Args[2])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench holds the first error, so that the cases read as lists of measurements.
type bench struct {
	// released is the plugin as it was last released.
	plugin, released string
	plane            *controlplane.Plane
	err              error
}

func (b *bench) check(err error) { b.err = cmp.Or(b.err, err) }

func (b *bench) row(name, measured, target string) {
	if b.err == nil {
		fmt.Printf("%-50s %-44s %s\n", name, measured, target)
	}
}

func run(plugin, released string) error {
	b := &bench{plugin: plugin, released: released}
	b.row("CASE", "MEASURED", "TARGET")
	for _, cases := range []func(){b.oneAccount, b.realInstalls, b.largeCluster} {
		var err error
		if b.plane, err = controlplane.Start(controlplane.Options{Aggregation: true}); err != nil {
			return err
		}
		cases()
		if b.plane.Stop(); b.err != nil {
			return b.err
		}
	}
	b.largeLog()
	b.largeFiles()
	return b.err
}

func (b *bench) command(kubeconfig string, args ...string) []string {
	return append([]string{b.plugin, "--kubeconfig", kubeconfig}, args...)
}

func (b *bench) installTrident() fixtures.Operator {
	trident := fixtures.Trident()
	install, err := trident.Manifest()
	b.check(cmp.Or(err, b.plane.Apply(install)))
	return trident
}

func (b *bench) through(options proxy.Options) *proxy.Proxy {
	p, err := proxy.Start(b.plane.Config, b.plane.Dir(), options)
	b.check(err)
	b.plane.Defer(p.Stop)
	return p
}

func (b *bench) oneAccount() {
	account := b.installTrident().Account
	work := b.checksOf(func(ctx context.Context, doctor *diagnose.Doctor) (*report.Report, error) {
		return doctor.Account(ctx, account)
	})
	sa := b.command(b.plane.Kubeconfig, "sa", account.String())
	times := b.times(41, sa, work.bare(b.plane.Kubeconfig))
	b.row(fmt.Sprintf("sa, %d checks, against a bare loop", work.count), ratio(times[0], times[1]), "at most 1.3x")
	b.row("  its peak memory", b.memory(sa, nil), "at most 45 MiB")

	b.offlineStart(account)

	const sample = 20
	start := time.Now()
	for range sample {
		_, err := b.plane.Kubectl("", "auth", "can-i", "list", "nodes", "--as", account.Username())
		b.check(err)
	}
	b.row("  a kubectl auth can-i loop, against sa", ratio(time.Since(start)*time.Duration(work.count)/sample, times[0]), fmt.Sprintf("none (scaled from %d calls)", sample))

	distant := b.through(proxy.Options{Intercept: proxy.Delay(50 * time.Millisecond)}).Kubeconfig
	times = b.times(7, b.command(distant, "sa", account.String()), work.bare(distant))
	b.row("sa at a 50 ms round trip, against that loop", ratio(times[0], times[1]), "at most 1.5x")
}

// offlineStart is mostly the cost of starting, and of loading the catalog.
func (b *bench) offlineStart(account probe.Account) {
	snapshot, path := b.command(b.plane.Kubeconfig, "snapshot", "-n", account.Namespace), filepath.Join(b.plane.Dir(), "snapshot.json")
	snapshot[0] = b.released
	stored, err := exec.Command(snapshot[0], snapshot[1:]...).Output()
	b.check(cmp.Or(err, os.WriteFile(path, stored, 0o600)))
	args := []string{"sa", account.String(), "--from", path, "--fail-on", "never"}
	times := b.times(41, append([]string{b.plugin}, args...), append([]string{b.released}, args...))
	b.row("sa from a snapshot, against the last release", ratio(times[0], times[1]), "at most 1x")
}

func (b *bench) realInstalls() {
	installs, err := fixtures.NewestThatFit(os.Getenv("RBACDOCTOR_UPSTREAM"))
	if b.check(err); len(installs) == 0 {
		b.row("scan -A of the real installs", "skipped: set RBACDOCTOR_UPSTREAM", "")
		return
	}
	b.check(b.plane.Apply(strings.Join(installs, "\n---\n")))
	work := b.checksOf(func(ctx context.Context, doctor *diagnose.Doctor) (*report.Report, error) {
		return doctor.Scan(ctx, "", nil)
	})
	times := b.times(9, work.bare(b.plane.Kubeconfig), b.command(b.plane.Kubeconfig, "scan", "-A"))
	b.row(fmt.Sprintf("a bare loop of %d checks, against scan -A", work.count), ratio(times[0], times[1]), "at least 5x")
	counted := b.through(proxy.Options{})
	b.times(1, b.command(counted.Kubeconfig, "scan", "-A"))
	requests := counted.Requests.Load()
	b.row("  the scan's share of its requests", fmt.Sprintf("%.3f (%d requests)", float64(requests)/float64(work.count), requests), "at most 0.1")
}

func (b *bench) largeCluster() {
	account := b.installTrident().Account
	sa, scan := b.command(b.plane.Kubeconfig, "sa", account.String()), b.command(b.plane.Kubeconfig, "scan", "-A")
	b.populate(0, 2000)
	// The smaller cluster runs beside it, so that the two are measured in turns.
	plane, err := controlplane.Start(controlplane.Options{})
	if b.check(err); err != nil {
		return
	}
	small := &bench{plugin: b.plugin, plane: plane}
	small.installTrident()
	times := b.times(11, sa, b.command(plane.Kubeconfig, "sa", account.String()))
	b.row("sa on a large cluster, against an empty one", ratio(times[0], times[1]), "at most 3x")
	small.populate(0, 200)
	times = b.times(11, scan, b.command(plane.Kubeconfig, "scan", "-A"))
	plane.Stop()
	b.check(small.err)
	b.row("scan -A there, against a tenth its size", ratio(times[0], times[1]), "at most 12x")
	b.row("  its peak memory", b.memory(scan, nil), "at most 300 MiB")
	times = b.times(9, b.command(b.plane.Kubeconfig, "who-can", "get", "pods", "-n", "team-1"), []string{os.Args[0], listCommand, b.plane.Kubeconfig})
	b.row("who-can there, against listing all RBAC", ratio(times[0], times[1]), "at most 1.5x")
	_, err = b.plane.Kubectl("", "delete", "clusterrolebinding", account.Name)
	b.check(cmp.Or(err, b.plane.Settle()))
	b.row("sa there with checks denied, peak memory", b.memory(append(sa, "--fail-on", "never"), nil), "at most 150 MiB")
}

// logBlock is a thousand lines and a denial.
func logBlock() string {
	const noise = `{"level":"info","ts":"2030-01-02T03:04:05Z","msg":"Reconciled the object","controller":"widget","namespace":"team-a","name":"widget-17"}` + "\n"
	const denied = `E0102 03:04:05.000000 1 reflector.go:1] pods is forbidden: User "system:serviceaccount:a:b" cannot list resource "pods" in API group "" at the cluster scope` + "\n"
	return strings.Repeat(noise, 1000) + denied
}

func (b *bench) largeLog() {
	block := logBlock()
	blocks := 1 << 30 / len(block)
	stream := func() io.Reader {
		readers := make([]io.Reader, blocks)
		for i := range readers {
			readers[i] = strings.NewReader(block)
		}
		return io.MultiReader(readers...)
	}
	start := time.Now()
	peak := b.memory([]string{b.plugin, "explain", "--fail-on", "never"}, stream())
	b.row("explain of 1 GiB, a denial in 1,000 lines", fmt.Sprintf("%.0f MB/s", float64(blocks*len(block))/1e6/time.Since(start).Seconds()), "at least 100 MB/s")
	b.row("  its peak memory", peak, "at most 100 MiB")
}
