// Package cli turns flags into options and reports into output, with one file for each command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/klog/v2"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

const (
	pluginName  = "rbacdoctor"
	commandName = "kubectl " + pluginName
)

// app is the state of one run.
type app struct {
	genericiooptions.IOStreams
	version    string
	connection *genericclioptions.ConfigFlags
	// context is the one that was connected to, if any.
	context string
	// credentialTurn is shared by the connections of a fleet, and nil otherwise.
	credentialTurn sync.Locker
	verbosity      int
	exitCode       int
}

// Run runs the plugin and returns its exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams, version string) int {
	a := &app{IOStreams: streams, version: version, connection: genericclioptions.NewConfigFlags(false)}
	root := a.rootCommand()
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		a.printError(err)
		return exitFailed
	}
	return a.exitCode
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   pluginName,
		Short: "Find out why an operator is forbidden, and print the smallest fix",
		Example: `  # Why is this operator failing?
  kubectl rbacdoctor sa trident/trident-operator

  # What does this log mean?
  kubectl logs deploy/trident-operator -n trident | kubectl rbacdoctor explain

  # Is any operator on the cluster short of rights?
  kubectl rbacdoctor scan -A

  # Why can't this person read logs?
  kubectl rbacdoctor can user/alice logs -n team`,
		Annotations:      map[string]string{cobra.CommandDisplayNameAnnotation: commandName},
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.configureLogging() },
	}
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, err.Error()) })
	root.SetHelpFunc(printHelp)

	flags := root.PersistentFlags()
	a.connection.AddFlags(flags)
	flags.IntVarP(&a.verbosity, "v", "v", 0, "Log requests at this level, as in kubectl: 6 shows each one")
	flags.Lookup("request-timeout").Usage = "How long to wait for each request, such as 10s or 1m; 0 means 30s"
	root.AddCommand(a.accountCommand(), a.workloadCommand(), a.scanCommand(), a.explainCommand(),
		a.canCommand(), a.whoCanCommand(), a.rightsCommand(),
		a.snapshotCommand(), a.catalogCommand(), a.versionCommand(), optionsCommand())
	a.completeConnection(root)
	return root
}

// configureLogging keeps client-go's own log lines from the user, unless -v asks for them.
func (a *app) configureLogging() {
	if a.verbosity == 0 {
		return
	}
	flags := flag.NewFlagSet(pluginName, flag.ContinueOnError)
	klog.InitFlags(flags)
	_ = flags.Set("v", strconv.Itoa(a.verbosity))
	klog.ClearLogger()
}

func usageError(cmd *cobra.Command, problem string) error {
	return fmt.Errorf("%s; see %s --help", problem, cmd.CommandPath())
}

// exactly checks the number of arguments, and says what they are.
func exactly(count int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != count {
			return usageError(cmd, cmd.Name()+" takes "+what)
		}
		return nil
	}
}

func (a *app) printError(err error) {
	if errors.Is(err, context.Canceled) || errors.Is(err, syscall.EPIPE) {
		return
	}
	// Cobra's suggestions come on lines of their own.
	a.notef("error: %s", strings.Join(strings.Fields(err.Error()), " "))
	var denied *cluster.ProbeError
	if !errors.As(err, &denied) {
		return
	}
	if account, isAccount := denied.Identity.Account(); isAccount {
		name, role := remedy.ImpersonationRole(account)
		_, _ = fmt.Fprintf(a.ErrOut, "\nAsk an administrator to apply this Role and bind it to you:\n\n%s\n%s\n\n%s\n", role,
			remedy.Command("kubectl", "create", "rolebinding", name, "--namespace="+account.Namespace, "--role="+name, "--user=YOU"),
			"Where impersonation cannot work (Rancher's local cluster, or with --as), you need a ClusterRole\nwith create on subjectaccessreviews.authorization.k8s.io instead.")
	} else {
		_, _ = fmt.Fprintln(a.ErrOut, "\nAsk an administrator for create on subjectaccessreviews.authorization.k8s.io, or have that person ask about me, which needs no right.")
	}
}

// notef writes one line to standard error.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(a.ErrOut, report.Printable(fmt.Sprintf(format, args...)))
}
