package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gate"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// diagnosis holds the flags that the diagnosing commands share.
type diagnosis struct {
	*app
	output        string
	failOn        string
	fixFormat     string
	profile       string
	ignore        []string
	distros       []string
	catalogs      []string
	needs         []string
	from          []string
	groups        []string
	allNamespaces bool
	allowRisky    bool
	skipDryRun    bool
	logs          bool

	baselinePath string

	formats []report.Format
	// baseline is what baselinePath holds, once options has read it.
	baseline gate.Baseline
	// alwaysLogs marks a command that reads logs without --logs.
	alwaysLogs bool
	// sweeping marks a command whose --allow-risky is given for many accounts at once.
	sweeping bool
}

// The formats that only the commands write.
const (
	sarifFormat report.Format = "sarif"
	junitFormat report.Format = "junit"
)

// newListing adds the flags of a command that lists, and finds no fault.
func (a *app) newListing(cmd *cobra.Command) *diagnosis {
	return a.newReading(cmd, []report.Format{report.Table, report.JSON, report.YAML})
}

// newReading adds the flags of every command that reads a cluster or files.
func (a *app) newReading(cmd *cobra.Command, formats []report.Format) *diagnosis {
	d := &diagnosis{app: a, formats: formats, failOn: string(gate.Error), fixFormat: string(remedy.RBAC)}
	flags := cmd.Flags()
	flags.StringVarP(&d.output, "output", "o", string(report.Table), "Output `format`: "+strings.Join(names(formats), ", "))
	flags.StringSliceVar(&d.distros, "distro", nil, "Assume this distribution, as `name[@version]`")
	flags.StringArrayVar(&d.from, "from", nil, "Use the snapshot, manifests or support bundle at this `path` instead of a cluster")
	completeValues(cmd, map[string][]string{"output": names(formats), "distro": distro.Names()})
	return d
}

// newDiagnosis adds the flags that the diagnosing commands share.
func (a *app) newDiagnosis(cmd *cobra.Command) *diagnosis {
	d, flags := a.newReading(cmd, append(report.Formats(), sarifFormat, junitFormat)), cmd.Flags()
	flags.StringVar(&d.failOn, "fail-on", d.failOn, "Exit 1 at this `level`: "+strings.Join(names(gate.Levels()), ", "))
	flags.StringVar(&d.fixFormat, "fix-format", d.fixFormat, "Write fixes in this `format`: "+strings.Join(names(remedy.Formats()), ", "))
	flags.StringSliceVar(&d.ignore, "ignore", nil, "Leave out the findings with this `code`")
	flags.BoolVar(&d.allowRisky, "allow-risky", false, "Vouch for the needs, so that -o fix comments nothing out")
	flags.BoolVar(&d.skipDryRun, "skip-dry-run", false, "Send reads and reviews only")
	addCatalogFlag(cmd, &d.catalogs)
	completeValues(cmd, map[string][]string{"fail-on": names(gate.Levels()), "fix-format": names(remedy.Formats()), "ignore": names(report.Codes())})
	return d
}

func (d *diagnosis) addNeedsFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&d.needs, "needs", nil, "Also need what the manifests or CSV at this `path` grant the account")
}

func (d *diagnosis) addLogsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&d.logs, "logs", false, "Also read the workloads' logs and events for denials")
}

func (d *diagnosis) addBaselineFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&d.baselinePath, "baseline", "", "Accept the findings of the earlier JSON report at this `path`")
}

func (d *diagnosis) addProfileFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&d.profile, "profile", "", "Use this profile, as `name[@version]`, instead of recognising one")
	_ = cmd.RegisterFlagCompletionFunc("profile", d.completeProfiles(&d.catalogs))
}

func names[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

func oneOf(flagName, value string, allowed []string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("--%s does not take %q here: use one of %s", flagName, value, strings.Join(allowed, ", "))
}
