package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (a *app) whoCanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "who-can (VERB RESOURCE [NAME] | VERB /PATH | TASK [TYPE/NAME])",
		Short: "List the subjects that RBAC lets do something",
		Example: `  # Who can read this Secret?
  kubectl rbacdoctor who-can get secrets tls -n web

  # Who can open a shell in any pod?
  kubectl rbacdoctor who-can exec -A`,
		ValidArgsFunction: a.completeQuestion,
	}
	d := a.newListing(cmd)
	d.addAllNamespacesFlag(cmd, "Ask about the whole cluster")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.Contains(args[:min(len(args), 1)], installTask) {
			return errors.New("an install is asked about one subject: use can SUBJECT install")
		}
		asked, err := question.Parse(args)
		if err != nil {
			return usageError(cmd, err.Error())
		}
		namespace, err := d.askedNamespace()
		if err != nil {
			return err
		}
		doctor, err := d.listingDoctor(cmd.Context())
		if err != nil {
			return err
		}
		result, err := doctor.WhoCan(cmd.Context(), asked, namespace)
		if err != nil {
			return err
		}
		result.Cluster.Context = d.context
		return d.finishListing(result, result.Skipped)
	}
	return cmd
}

func (a *app) rightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rights SUBJECT",
		Short: "List what a person or an account holds, with each risk",
		Example: `  # What may alice do, and through which bindings?
  kubectl rbacdoctor rights user/alice --group devs

  # What does this operator hold and not need?
  kubectl rbacdoctor rights cert-manager/cert-manager`,
		Args: exactly(1, "one subject: user/NAME, group/NAME, me, or NAMESPACE/NAME for a ServiceAccount"),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return a.completeCan(cmd, nil, typed)
		},
	}
	d := a.newListing(cmd)
	d.addGroupFlag(cmd)
	d.addAllNamespacesFlag(cmd, "List the rights in all namespaces, as without -n")
	addCatalogFlag(cmd, &d.catalogs)
	d.addProfileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		who, err := d.parseWho(args[0])
		if _, namespaceErr := d.askedNamespace(); err != nil || namespaceErr != nil {
			return cmp.Or(err, namespaceErr)
		}
		doctor, err := d.listingDoctor(cmd.Context())
		if err != nil {
			return err
		}
		if who, err = identify(cmd.Context(), doctor, who); err != nil {
			return err
		}
		result, err := doctor.Rights(cmd.Context(), who, *d.connection.Namespace)
		if err != nil {
			return err
		}
		result.Cluster.Context = d.context
		return d.finishListing(result, result.Skipped)
	}
	return cmd
}

func (d *diagnosis) listingDoctor(ctx context.Context) (*diagnose.Doctor, error) {
	options, err := d.options("")
	if err != nil {
		return nil, err
	}
	namespace, err := d.namespace(d.offline())
	if err != nil {
		return nil, err
	}
	view, options, err := d.open(ctx, "", options)
	if err != nil {
		return nil, err
	}
	options.Namespace = namespace
	return diagnose.New(ctx, view, options), nil
}

// listing is the result of who-can or of rights.
type listing interface {
	Table(terminalWidth int) ([]string, error)
}

// finishListing writes the result, and fails if it may lack entries for a reason other than the caller's rights.
func (d *diagnosis) finishListing(result listing, skipped []report.Skipped) error {
	var out []byte
	var err error
	if format := report.Format(d.output); format == report.Table {
		width, _, _ := terminalSize(d.Out)
		var lines []string
		lines, err = result.Table(width)
		out = []byte(strings.Join(lines, "\n") + "\n")
	} else {
		out, err = report.Encode(result, format)
	}
	if err != nil {
		return err
	}
	if _, err = d.Out.Write(out); err == nil && !report.CoverageOf(skipped).Answered {
		d.notef("error: the list may be short: see what it gives as not checked")
		d.exitCode = exitFailed
	}
	return err
}
