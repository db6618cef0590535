package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func addCatalogFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "catalog", nil, "Load more profiles from this `path`; they win over built-in ones")
}

func (a *app) loadCatalog(paths []string) (*catalog.Catalog, error) {
	documents, err := manifest.Read(paths, a.In)
	if err != nil {
		return nil, err
	}
	if len(paths) > 0 && len(documents) == 0 {
		return nil, fmt.Errorf("no profile in %s: make one with catalog draft", strings.Join(paths, ", "))
	}
	return catalog.Load(documents)
}

func (a *app) catalogCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "catalog",
		Short: "See the operators' profiles, or draft a new one",
		Example: `  # Which operators are known?
  kubectl rbacdoctor catalog list

  # What is checked for this one?
  kubectl rbacdoctor catalog show trident-operator`,
		Args: exactly(0, "one of list, show and draft"),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.catalogListCommand(), a.catalogShowCommand(), a.catalogDraftCommand())
	return cmd
}

// profilePrinter holds the flags of the commands that print profiles.
type profilePrinter struct {
	*app
	catalogs []string
	output   string
}

func (a *app) newProfilePrinter(cmd *cobra.Command) *profilePrinter {
	p := &profilePrinter{app: a}
	addCatalogFlag(cmd, &p.catalogs)
	cmd.Flags().StringVarP(&p.output, "output", "o", "table", "Output `format`: "+strings.Join(profileFormats(), ", "))
	completeValues(cmd, map[string][]string{"output": profileFormats()})
	return p
}

func profileFormats() []string { return []string{"table", "wide", "json", "yaml"} }

func (p *profilePrinter) load() (*catalog.Catalog, error) {
	if err := oneOf("output", p.output, profileFormats()); err != nil {
		return nil, err
	}
	return p.loadCatalog(p.catalogs)
}

func (a *app) writeProfiles(profiles ...*catalog.Profile) error {
	documents := make([][]byte, len(profiles))
	for i, profile := range profiles {
		var err error
		if documents[i], err = profile.YAML(); err != nil {
			return err
		}
	}
	_, err := a.Out.Write(bytes.Join(documents, []byte("---\n")))
	return err
}

func (a *app) catalogListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [WORD]",
		Short:   "List the profiles, or those that mention a word",
		Example: "  # Which operators are known, and from where?\n  kubectl rbacdoctor catalog list -o wide\n\n  # Which of them are about storage?\n  kubectl rbacdoctor catalog list csi",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageError(cmd, "list takes at most one word to filter by")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	p := a.newProfilePrinter(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		loaded, err := p.load()
		if err != nil {
			return err
		}
		profiles, err := loaded.Search(strings.Join(args, ""))
		switch {
		case err != nil:
			return err
		case len(profiles) == 0 && p.output == "json":
			return writeJSON(a.Out, []*catalog.Profile{})
		case len(profiles) == 0:
			a.notef("No profile mentions %s. catalog draft makes one from manifests.", report.Printable(args[0]))
			return nil
		case p.output == "json":
			return writeJSON(a.Out, profiles)
		case p.output == "yaml":
			return a.writeProfiles(profiles...)
		}
		var rows [][]string
		row := func(cells ...string) {
			if p.output != "wide" {
				cells = cells[:2]
			}
			for i := range cells {
				cells[i] = report.Printable(cmp.Or(cells[i], "-"))
			}
			rows = append(rows, cells)
		}
		row("NAME", "VERSIONS", "UPSTREAM", "SUMMARY")
		for _, profile := range profiles {
			row(profile.Name, profile.Upstream.Versions, profile.Upstream.Repository, profile.Summary)
		}
		lines, err := grid.Draw(rows)
		if err == nil {
			_, err = fmt.Fprintln(a.Out, strings.Join(lines, "\n"))
		}
		return err
	}
	return cmd
}

func (a *app) catalogShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show NAME",
		Short:   "Show what a profile checks",
		Example: "  # Start a profile of your own from a built-in one\n  kubectl rbacdoctor catalog show trident-operator -o yaml",
		Args:    exactly(1, "the name of one profile"),
	}
	p := a.newProfilePrinter(cmd)
	cmd.ValidArgsFunction = a.completeProfiles(&p.catalogs)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		loaded, err := p.load()
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(args[0], "@")
		profile, err := loaded.Profile(name)
		switch {
		case err != nil:
			return err
		case p.output == "json":
			return writeJSON(a.Out, profile)
		case p.output == "yaml":
			return a.writeProfiles(profile)
		}
		for _, line := range describeProfile(profile) {
			if _, err := fmt.Fprintln(a.Out, report.Printable(line)); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func describeProfile(profile *catalog.Profile) []string {
	lines := []string{profile.Name + ": " + profile.Summary}
	add := func(label, value string) {
		if value != "" {
			lines = append(lines, label+value)
		}
	}
	add("Upstream: ", strings.TrimSpace(profile.Upstream.Repository+" "+profile.Upstream.Versions))
	add("Images:   ", strings.Join(profile.Match.Images, ", "))
	add("Accounts: ", strings.Join(profile.Match.Accounts, ", "))
	if profile.NeedsNothing {
		lines = append(lines, "", "It needs no rights.")
	}
	for i := range profile.Operations {
		op := &profile.Operations[i]
		lines = append(lines, "", fmt.Sprintf("%s (%s)", op.ID, op.Severity), "  "+op.Breaks)
		add("  Feature: ", op.Feature)
		add("  Versions: ", op.Versions)
		add("  When: ", op.When.String())
		for _, rule := range op.Rules {
			for _, phrase := range rule.Phrases() {
				add("  - ", phrase)
			}
		}
		for _, action := range op.Actions() {
			add("  - ", action)
		}
	}
	return lines
}
