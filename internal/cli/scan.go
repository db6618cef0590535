package cli

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (a *app) scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [-n NAMESPACE | -A]",
		Short: "Diagnose every account that a workload or a CSV uses",
		Example: `  # Is any operator on the cluster short of rights?
  kubectl rbacdoctor scan -A

  # Would this chart work on Rancher?
  helm template ./chart | kubectl rbacdoctor scan -A --from - --distro rancher`,
		Args:              exactly(0, "no arguments; choose a namespace with -n, or all with -A"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	// A fix for many accounts at once is not one that anybody reviews.
	d := a.newDiagnosis(cmd, slices.DeleteFunc(report.Formats(), func(f report.Format) bool { return f == report.Fix }))
	d.addNeedsFlag(cmd)
	d.addLogsFlag(cmd)
	var all bool
	cmd.Flags().BoolVarP(&all, "all-namespaces", "A", false, "Scan every namespace")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if d.output == string(report.Fix) {
			return errors.New("scan has no -o fix: run sa NAMESPACE/NAME -o fix for each account that you want to mend")
		}
		doctor, namespace, err := d.doctor(cmd.Context(), "")
		if err != nil {
			return err
		}
		if all || d.offline() && *a.connection.Namespace == "" {
			namespace = ""
		}
		progress, erase := a.showProgress()
		r, err := doctor.Scan(cmd.Context(), namespace, progress)
		erase()
		if err != nil {
			return err
		}
		whole := []string{"scan", "-A"}
		if namespace != "" {
			whole = []string{"scan", "-n", namespace}
		}
		return d.finish(r, ending{listAccounts: true, again: checkAccount, whole: whole})
	}
	return cmd
}

// showProgress keeps a count on a terminal's last line, until it is erased.
func (a *app) showProgress() (progress func(done, total int), erase func()) {
	if _, isTerminal := descriptorOf(a.ErrOut); !isTerminal || a.verbosity > 0 {
		return nil, func() {}
	}
	var mu sync.Mutex
	show := func(text string) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = fmt.Fprintf(a.ErrOut, "\r%-40s\r", text)
	}
	show("Reading the cluster")
	return func(done, total int) { show(fmt.Sprintf("Diagnosed %d of %d accounts", done, total)) }, func() { show("") }
}
