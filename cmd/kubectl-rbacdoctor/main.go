// Command kubectl-rbacdoctor finds out why an operator is forbidden, and prints the smallest fix.
package main

import (
	"context"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth"
	"k8s.io/klog/v2"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cli"
)

// version is set by the linker.
var version = "dev"

// The run changes nothing and so has nothing to clean up. Signals keep their default effect:
// Ctrl-C ends it at once, and so does a closed pipe, quietly.
func main() {
	klog.SetLogger(logr.Discard()) // Until -v asks for client-go's log.
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(cli.Run(context.Background(), os.Args[1:], streams, version))
}
