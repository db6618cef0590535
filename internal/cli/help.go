package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// printHelp leads with examples, and leaves most of kubectl's many flags to the options command.
func printHelp(cmd *cobra.Command, _ []string) {
	const width = 80
	var help strings.Builder
	section := func(title, body string) {
		if body = strings.TrimRight(body, "\n"); body != "" {
			fmt.Fprintf(&help, "\n%s:\n%s\n", title, body)
		}
	}
	help.WriteString(cmp.Or(strings.TrimSpace(cmd.Long), cmd.Short+".") + "\n")
	section("Examples", cmd.Example)
	var commands strings.Builder
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&commands, "  %-11s %s\n", sub.Name(), sub.Short)
		}
	}
	section("Commands", commands.String())
	if cmd.HasAvailableSubCommands() {
		section("Usage", "  "+cmd.CommandPath()+" COMMAND [flags]")
	} else {
		section("Usage", "  "+cmd.UseLine())
	}
	shown := pflag.NewFlagSet("", pflag.ContinueOnError)
	shown.AddFlagSet(cmd.LocalNonPersistentFlags())
	for _, name := range []string{"namespace", "context", "kubeconfig"} {
		shown.AddFlag(cmd.Root().PersistentFlags().Lookup(name))
	}
	section("Flags", shown.FlagUsagesWrapped(width))
	help.WriteString("\n" + commandName + " options lists the other flags that it shares with kubectl.\n")
	_, _ = io.WriteString(cmd.OutOrStdout(), help.String())
}

func optionsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "options",
		Short: "List the connection flags that every command takes",
		Args:  exactly(0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), cmd.Root().PersistentFlags().FlagUsagesWrapped(100))
			return err
		},
	}
}
