// Command kubectl-rbacdoctor finds out why an operator is forbidden, and prints the smallest fix.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/go-logr/logr"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth"
	"k8s.io/klog/v2"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
)

// version is set by the linker.
var version = "dev"

// exitInterrupted is what shells report for Ctrl-C.
const exitInterrupted = 130

func main() {
	// A run changes nothing, so there is nothing to clean up, even in the middle of a read.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		<-interrupts
		os.Exit(exitInterrupted)
	}()

	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	klog.SetLogger(logr.Discard()) // Until -v asks for client-go's log.
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(cli.Run(context.Background(), os.Args[1:], streams, version))
}
