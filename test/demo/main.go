// Command demo shows the plugin at work on a real API server, with a stand-in for Rancher's webhook.
// Its argument is the folder that holds the plugin.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[len(os.Args)-1])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, pluginDir string) error {
	pluginDir, err := filepath.Abs(pluginDir)
	if err != nil {
		return err
	}
	fmt.Println("# Starting etcd and kube-apiserver on loopback, with a stand-in for Rancher's namespace webhook")
	plane, err := controlplane.Start(controlplane.Options{})
	if err != nil {
		return err
	}
	defer plane.Stop()
	install, err := fixtures.Trident().Manifest()
	if err != nil {
		return err
	}
	if err := errors.Join(standin.Rancher{Minor: 9}.Install(plane), plane.Apply(install)); err != nil {
		return err
	}

	const label = "kubectl --as=system:serviceaccount:trident:trident-operator label namespace trident pod-security.kubernetes.io/enforce=privileged"
	for _, step := range []struct {
		say, command string
		exitCode     int
	}{
		{"A Trident-like operator may patch its namespace", "kubectl --as=system:serviceaccount:trident:trident-operator auth can-i patch namespace/trident -A", 0},
		{"Yet its patch is refused, and the message names no right", label, 1},
		{"The diagnosis", "kubectl rbacdoctor sa trident/trident-operator", 1},
		{"Write the fix to a file, to review it", "kubectl rbacdoctor sa trident/trident-operator -o fix > fix.yaml", 1},
		{"Apply it", "kubectl apply -f fix.yaml", 0},
		{"Now the patch succeeds", label, 0},
		{"And nothing is left to find", "kubectl rbacdoctor sa trident/trident-operator", 0},
	} {
		if err := cmp.Or(ctx.Err(), plane.Settle()); err != nil {
			return err
		}
		fmt.Printf("\n# %s\n$ %s\n", step.say, step.command)
		cmd := plane.Shell(step.command, pluginDir)
		cmd.Dir, cmd.Stdout, cmd.Stderr = plane.Dir(), os.Stdout, os.Stdout
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != step.exitCode {
			return fmt.Errorf("expected exit code %d, got: %w", step.exitCode, cmp.Or(err, errors.New("0")))
		}
	}
	fmt.Println("\n# Stopping the servers and removing their files")
	return nil
}
