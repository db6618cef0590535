// Command kubectl-rbacdoctor finds out why an operator is forbidden, and prints the smallest fix.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/go-logr/logr"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth"
	"k8s.io/klog/v2"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
)

// version is set by the linker.
var version = "dev"

const (
	// exitInterrupted is what shells report for Ctrl-C.
	exitInterrupted = 130
	gcPercent       = 160
)

func main() {
	// A run changes nothing, so there is nothing to clean up, even in the middle of a read.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		<-interrupts
		os.Exit(exitInterrupted)
	}()

	// The heap is small and short-lived, so the default pace spends a sixth of the CPU time collecting.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	klog.SetLogger(logr.Discard()) // Until -v asks for client-go's log.
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(cli.Run(context.Background(), os.Args[1:], streams, version))
}
