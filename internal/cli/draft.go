package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
)

func (a *app) catalogDraftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft -f FILE --account NAMESPACE/NAME",
		Short: "Print a profile made from manifests or a CSV, or how they differ from a profile",
		Example: `  # Teach rbacdoctor an operator of your own
  kubectl rbacdoctor catalog draft -f install.yaml --account web/app > app.yaml
  kubectl rbacdoctor sa web/app --catalog app.yaml

  # From several releases, with version bounds
  kubectl rbacdoctor catalog draft -f v1.yaml -f v2.yaml --account web/app

  # What has a new release changed?
  kubectl rbacdoctor catalog draft -f v3.yaml --account web/app --profile app --catalog app.yaml`,
		Args: exactly(0, "no arguments; pass the manifests with -f"),
	}
	var paths, catalogs []string
	var name, profile string
	cmd.Flags().StringArrayVarP(&paths, "filename", "f", nil, "The manifests or CSV, as a `path`. Repeat it for several releases")
	cmd.Flags().StringVar(&name, "account", "", "The account that the profile is for, as `namespace/name`")
	cmd.Flags().StringVar(&profile, "profile", "", "Print how the manifests differ from the profile of this `name`")
	addCatalogFlag(cmd, &catalogs)
	_ = cmd.RegisterFlagCompletionFunc("profile", a.completeProfiles(&catalogs))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if len(paths) == 0 || name == "" {
			return usageError(cmd, "draft needs both -f and --account")
		}
		if len(catalogs) > 0 && profile == "" {
			return usageError(cmd, "--catalog only says where --profile is: pass that too")
		}
		account, err := a.parseAccount(name, true)
		if err != nil {
			return err
		}
		files, err := cluster.ReadFiles(paths, a.In)
		if err != nil {
			return err
		}
		releases, err := diagnose.ReadReleases(files, withReleaseFolders(paths), account)
		if err != nil {
			return err
		}
		if profile == "" {
			return a.writeProfiles(releases.Draft())
		}
		profiles, err := a.loadCatalog(catalogs)
		if err != nil {
			return err
		}
		difference, err := releases.CompareWith(cmd.Context(), profiles, profile)
		if err != nil {
			return err
		}
		profileName, _, _ := strings.Cut(profile, "@")
		text, err := difference.Text(profileName)
		if err == nil {
			_, err = fmt.Fprint(a.Out, text)
		}
		return err
	}
	return cmd
}

// withReleaseFolders replaces a folder by its entries, if several of them are named for versions.
func withReleaseFolders(paths []string) []string {
	var all []string
	for _, path := range paths {
		// A path that is no folder has no entries.
		entries, _ := os.ReadDir(path)
		var inside []string
		versioned := 0
		for _, entry := range entries {
			if inside = append(inside, filepath.Join(path, entry.Name())); diagnose.VersionOfPath(entry.Name()) != "" {
				versioned++
			}
		}
		if versioned < 2 {
			inside = []string{path}
		}
		all = append(all, inside...)
	}
	return all
}
