package cli

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
)

func (a *app) snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Write what a diagnosis needs, without Secrets, for use elsewhere",
		Example: `  # On the customer's side
  kubectl rbacdoctor snapshot > case.json

  # On support's side
  kubectl rbacdoctor sa trident/trident-operator --from case.json -o markdown`,
		Args:              exactly(0, "no arguments; it writes to standard output"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var catalogs []string
	addCatalogFlag(cmd, &catalogs)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, err := a.namespace(true); err != nil {
			return err
		}
		profiles, err := a.loadCatalog(catalogs)
		if err != nil {
			return err
		}
		view, err := a.connect(cmd.Context())
		if err != nil {
			return err
		}
		snapshot, err := diagnose.New(cmd.Context(), view, diagnose.Options{Catalog: profiles}).Snapshot(cmd.Context(), *a.connection.Namespace)
		if err != nil {
			return err
		}
		for _, resource := range slices.Sorted(maps.Keys(snapshot.Unread)) {
			a.notef("warning: the snapshot lacks %s: %s", resource, snapshot.Unread[resource])
		}
		return writeJSON(a.Out, snapshot)
	}
	return cmd
}

func writeJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
