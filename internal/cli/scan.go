package cli

import (
	"context"

	"github.com/spf13/cobra"
)

type scan struct {
	*diagnosis
	contexts []string
}

func (a *app) scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [-n NAMESPACE | -A]",
		Short: "Diagnose every account that a workload or a CSV uses",
		Example: `  # Is any operator on the cluster short of rights?
  kubectl rbacdoctor scan -A

  # Would this chart work on Rancher?
  helm template ./chart | kubectl rbacdoctor scan -A --from - --distro rancher

  # Has anything become worse?
  kubectl rbacdoctor scan -A -o json > accepted.json
  kubectl rbacdoctor scan -A --baseline accepted.json

  # And on every production cluster?
  kubectl rbacdoctor scan -A --contexts 'prod-*'`,
		Args:              exactly(0, "no arguments; choose a namespace with -n, or all with -A, and quote a pattern for --contexts"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	s := &scan{diagnosis: a.newDiagnosis(cmd)}
	s.sweeping = true
	s.addNeedsFlag(cmd)
	s.addLogsFlag(cmd)
	s.addBaselineFlag(cmd)
	s.addAllNamespacesFlag(cmd, "Scan every namespace")
	cmd.Flags().Lookup("allow-risky").Usage = "Vouch for the needs of profiles and CSVs, so that -o fix does not comment them out"
	cmd.Flags().StringArrayVar(&s.contexts, "contexts", nil, "Scan each kubeconfig context that matches this `pattern`, where * is any text")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if len(s.contexts) > 0 {
			return s.runOnFleet(cmd)
		}
		return s.run(cmd.Context())
	}
	return cmd
}

func (s *scan) run(ctx context.Context) error {
	doctor, namespace, err := s.doctor(ctx, "")
	if err != nil {
		return err
	}
	if s.allNamespaces || s.offline() && *s.connection.Namespace == "" {
		namespace = ""
	}
	progress, erase := s.showProgress("accounts")
	r, err := doctor.Scan(ctx, namespace, progress)
	erase()
	if err != nil {
		return err
	}
	return s.finish(r, endingOfScan(namespace))
}

func endingOfScan(namespace string) ending {
	end := ending{isScan: true, scanned: namespace, again: checkAccount, whole: []string{"scan", "-A"}}
	if namespace != "" {
		end.whole = []string{"scan", "-n", namespace}
	}
	return end
}
