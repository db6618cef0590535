package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

type explanation struct {
	*diagnosis
	account string
	live    bool
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FILE... | TEXT]",
		Short: "Turn error text or logs into findings, without a cluster",
		Example: `  # What does this log mean?
  kubectl logs deploy/trident-operator -n trident | kubectl rbacdoctor explain

  # Get the fix where the text does not name the account
  kubectl rbacdoctor explain case.log --account trident/trident-operator

  # Do these denials still hold, and why?
  kubectl rbacdoctor explain case.log --live`,
	}
	e := &explanation{diagnosis: a.newDiagnosis(cmd, report.Formats())}
	cmd.Flags().StringVar(&e.account, "account", "", "The account meant where the text names none, as `namespace/name`")
	e.addGroupFlag(cmd)
	cmd.Flags().BoolVar(&e.live, "live", false, "Ask the current cluster whether each denial still holds, and why")
	_ = cmd.RegisterFlagCompletionFunc("account", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.completeAccounts(cmd, nil, typed)
	})
	cmd.RunE = func(cmd *cobra.Command, files []string) error { return e.run(cmd.Context(), files) }
	return cmd
}

func (e *explanation) run(ctx context.Context, files []string) error {
	if e.live && e.offline() {
		return errors.New("--live asks the cluster and --from asks files: pass one of them")
	}
	if len(files) == 0 {
		files = []string{manifest.Stdin}
		if _, isTerminal := descriptorOf(e.In); isTerminal {
			e.notef("Paste the text, then press Ctrl-D.")
		}
	}
	namespace, err := e.namespace(!e.live)
	if err != nil {
		return err
	}
	var fallback *probe.Account
	if e.account != "" {
		if !strings.ContainsAny(e.account, "/:") && *e.connection.Namespace == "" {
			return errors.New("--account needs the namespace too: write NAMESPACE/NAME")
		}
		account, err := e.parseAccount(e.account, !e.live)
		if err != nil {
			return err
		}
		fallback, namespace = &account, account.Namespace
	}
	options, err := e.options(namespace, files...)
	if err != nil {
		return err
	}
	// The log may come from another cluster than the current context, so by default nothing is asked.
	view := cluster.None()
	if e.live || e.offline() {
		if fallback == nil && e.offline() {
			namespace = ""
		}
		if view, options.Namespace, err = e.view(ctx, namespace, options.Distributions); err != nil {
			return err
		}
	}
	doctor := diagnose.New(ctx, view, options)
	phrases, err := doctor.StartupErrors()
	if err != nil {
		return err
	}
	scanner := denial.NewScanner(phrases)
	if err := e.scanAll(scanner, files); err != nil {
		return err
	}
	r, err := doctor.Explain(ctx, scanner.Result(), fallback)
	if err != nil {
		return err
	}
	return e.finish(r, ending{fromTextAlone: view.IsNone(), again: func(string) []string {
		again := slices.Concat([]string{"explain", "--live"}, files)
		if fallback != nil {
			again = append(again, "--account", fallback.String())
		}
		return again
	}})
}

// scanAll reads the files. An argument that is no file but reads like an error is the text itself,
// and so are all together if they were pasted without quotes.
func (e *explanation) scanAll(scanner *denial.Scanner, args []string) error {
	isFile := func(arg string) bool {
		_, err := os.Stat(arg)
		return err == nil || arg == manifest.Stdin
	}
	if joined := strings.Join(args, " "); !slices.ContainsFunc(args, isFile) && denial.ReadsLikeError(joined) {
		args = []string{joined}
	}
	for _, arg := range args {
		var err error
		if !isFile(arg) && denial.ReadsLikeError(arg) {
			err = scanner.Scan(strings.NewReader(arg))
		} else {
			err = manifest.Stream(arg, e.In, scanner.Scan)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
