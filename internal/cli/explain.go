package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/bundle"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

type explanation struct {
	*diagnosis
	account string
	live    bool
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [PATH... | TEXT]",
		Short: "Turn error text, logs or a support bundle into findings",
		Example: `  # What does this log mean?
  kubectl logs deploy/trident-operator -n trident | kubectl rbacdoctor explain

  # What is wrong in the bundle that a customer sent?
  kubectl rbacdoctor explain support-bundle.tar.gz

  # Get the fix where the text does not name the account
  kubectl rbacdoctor explain case.log --account trident/trident-operator

  # Do these denials still hold, and why?
  kubectl rbacdoctor explain case.log --live`,
	}
	e := &explanation{diagnosis: a.newDiagnosis(cmd)}
	cmd.Flags().StringVar(&e.account, "account", "", "The account meant where the text names none, as `namespace/name`")
	e.addGroupFlag(cmd)
	e.addBaselineFlag(cmd)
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
	var found denial.Result
	if options.Files, found, err = e.read(files, options.Catalog); err != nil {
		return err
	}
	// The log may come from another cluster than the current context, so by default nothing is asked.
	view := cluster.None()
	if e.live {
		options.Namespace = namespace
		view, err = e.connect(ctx)
	} else if options.Files.HasObjects {
		view, options.Namespace, err = e.viewOf(options.Files, ptr.Deref(fallback, probe.Account{}).Namespace, options.Distributions)
	}
	if err != nil {
		return err
	}
	r, err := diagnose.New(ctx, view, options).Explain(ctx, found, fallback)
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

// read reads the arguments and --from, and returns the denials in the former. An argument that is no file but reads
// like an error is the text itself, and so are all together if they were pasted without quotes.
func (e *explanation) read(args []string, profiles *catalog.Catalog) (*bundle.Contents, denial.Result, error) {
	phrases, err := diagnose.StartupErrors(profiles)
	if err != nil {
		return nil, denial.Result{}, err
	}
	isFile := func(arg string) bool {
		_, err := os.Stat(arg)
		return err == nil || arg == manifest.Stdin
	}
	if joined := strings.Join(args, " "); !slices.ContainsFunc(args, isFile) && denial.ReadsLikeError(joined) {
		args = []string{joined}
	}
	var inputs []bundle.Input
	var results []denial.Result
	for _, arg := range args {
		if isFile(arg) || !denial.ReadsLikeError(arg) {
			inputs = append(inputs, bundle.Input{Path: arg, Logs: true, Text: true})
			continue
		}
		found, _ := denial.NewScanner(phrases).Scan("", strings.NewReader(arg)) // Reading a string cannot fail.
		results = append(results, found)
	}
	files, err := bundle.Read(append(inputs, e.fromInputs(false)...), e.In, phrases)
	if err != nil {
		return nil, denial.Result{}, err
	}
	for i := range files.Logs {
		results = append(results, files.Logs[i].Found)
	}
	return files, denial.Merge(results...), nil
}
