package cli

import (
	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
)

func (a *app) catalogDraftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft -f FILE --account NAMESPACE/NAME",
		Short: "Print a profile made from manifests or a CSV",
		Example: `  # Teach rbacdoctor an operator of your own
  kubectl rbacdoctor catalog draft -f install.yaml --account web/app > app.yaml
  kubectl rbacdoctor sa web/app --catalog app.yaml`,
		Args: exactly(0, "no arguments; pass the manifests with -f"),
	}
	var paths []string
	var name string
	cmd.Flags().StringArrayVarP(&paths, "filename", "f", nil, "The manifests or CSV, as a `path`")
	cmd.Flags().StringVar(&name, "account", "", "The account that the profile is for, as `namespace/name`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if len(paths) == 0 || name == "" {
			return usageError(cmd, "draft needs both -f and --account")
		}
		account, err := a.parseAccount(name, true)
		if err != nil {
			return err
		}
		files, err := cluster.ReadFiles(paths, a.In)
		if err != nil {
			return err
		}
		profile, err := diagnose.Draft(files, account)
		if err != nil {
			return err
		}
		return a.writeProfiles(profile)
	}
	return cmd
}
