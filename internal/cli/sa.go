package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

func (a *app) accountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sa NAMESPACE/NAME",
		Aliases: []string{"serviceaccount"},
		Short:   "Diagnose a ServiceAccount",
		Example: `  # Why is this operator failing?
  kubectl rbacdoctor sa trident/trident-operator

  # And one that has no profile: what do its logs say?
  kubectl rbacdoctor sa web/app --logs

  # Write the fix to a file, to review and apply
  kubectl rbacdoctor sa trident-operator -n trident -o fix > fix.yaml

  # Will the next release have its rights?
  helm template NEW -n web | kubectl rbacdoctor sa web/app --needs -`,
		Args:              exactly(1, "one account, as NAMESPACE/NAME"),
		ValidArgsFunction: a.completeAccounts,
	}
	d := a.newDiagnosis(cmd)
	d.addNeedsFlag(cmd)
	d.addLogsFlag(cmd)
	d.addProfileFlag(cmd)
	d.addBaselineFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		account, err := a.parseAccount(args[0], d.offline())
		if err != nil {
			return err
		}
		doctor, _, err := d.doctor(cmd.Context(), account.Namespace)
		if err != nil {
			return err
		}
		r, err := doctor.Account(cmd.Context(), account)
		if err != nil {
			return err
		}
		return d.finish(r, ending{again: checkAccount, whole: checkAccount(account.String())})
	}
	return cmd
}

// parseAccount also takes kubectl's sa/NAME. A namespace that is really called sa is written sa:NAME.
func (a *app) parseAccount(text string, offline bool) (probe.Account, error) {
	namespace, err := a.namespace(offline)
	if err != nil {
		return probe.Account{}, err
	}
	account, err := probe.ParseAccount(withoutAccountKind(text), namespace)
	if given := *a.connection.Namespace; err == nil && given != "" && given != account.Namespace {
		return account, fmt.Errorf("the account is in namespace %s, but -n says %s: drop one of them", account.Namespace, given)
	}
	return account, err
}

func withoutAccountKind(text string) string {
	for _, prefix := range []string{"sa/", "serviceaccount/", "serviceaccounts/"} {
		text = strings.TrimPrefix(text, prefix)
	}
	return text
}
