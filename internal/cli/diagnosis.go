package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/bundle"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gate"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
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

func (d *diagnosis) offline() bool { return len(d.from) > 0 }

// options checks the flags and reads the files, all before any connection is made.
// inputs holds the command's other paths. With no namespace, the files of --needs show their own.
func (d *diagnosis) options(namespace string, inputs ...string) (diagnose.Options, error) {
	options := diagnose.Options{
		Profile: d.profile, Groups: d.groups, Logs: d.logs, AllowRisky: d.allowRisky, Sweeping: d.sweeping, SkipDryRun: d.skipDryRun, FixFormat: remedy.Format(d.fixFormat),
	}
	err := cmp.Or(oneOf("output", d.output, names(d.formats)), oneOf("fail-on", d.failOn, names(gate.Levels())), oneOf("fix-format", d.fixFormat, names(remedy.Formats())))
	for _, code := range d.ignore {
		err = cmp.Or(err, oneOf("ignore", code, names(report.Codes())))
	}
	paths := slices.Concat(d.from, d.needs, d.catalogs, inputs, []string{d.baselinePath})
	if len(paths)-len(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == manifest.Stdin })) > 1 {
		err = cmp.Or(err, errors.New("standard input can be read only once: put one of the inputs in a file"))
	}
	if err != nil {
		return options, err
	}
	if d.baselinePath != "" {
		if d.baseline, err = gate.ReadBaseline(d.baselinePath, d.In); err != nil {
			return options, err
		}
	}
	if options.Distributions, err = distro.Parse(d.distros); err != nil {
		return options, err
	}
	if options.Catalog, err = d.loadCatalog(d.catalogs); err != nil {
		return options, err
	}
	if d.profile != "" {
		if _, err = options.Catalog.Assume(d.profile, catalog.Clues{}); err != nil {
			return options, err
		}
	}
	if len(d.needs) == 0 {
		return options, nil
	}
	files, err := cluster.ReadFiles(d.needs, d.In)
	if err == nil && namespace == "" {
		namespace, err = files.Namespace()
	}
	if err == nil {
		options.Needs, err = need.ParseManifests(files, namespace)
	}
	return options, err
}

// fromInputs returns the paths of --from.
func (d *diagnosis) fromInputs(logs bool) []bundle.Input {
	inputs := make([]bundle.Input, len(d.from))
	for i, path := range d.from {
		inputs[i] = bundle.Input{Path: path, Logs: logs}
	}
	return inputs
}

// viewOf returns the cluster that files describe, and the namespace of their objects that have none:
// that of -n, or the one given, or else the one that they show.
func (d *diagnosis) viewOf(files *bundle.Contents, namespace string, assumed distro.Set) (view *cluster.View, chosen string, err error) {
	if chosen = cmp.Or(*d.connection.Namespace, namespace); chosen == "" {
		if chosen, err = files.Objects.Namespace(); err != nil {
			return nil, "", err
		}
	}
	stored, err := files.Objects.Cluster(chosen, assumed)
	if err != nil {
		return nil, "", err
	}
	return stored.View(), chosen, nil
}

// open reads the files of --from, or else connects. It completes the options with what it has read, and with the namespace.
func (d *diagnosis) open(ctx context.Context, namespace string, options diagnose.Options) (view *cluster.View, _ diagnose.Options, err error) {
	if options.Namespace = namespace; !d.offline() {
		view, err = d.connect(ctx)
	} else if options.Files, err = bundle.Read(d.fromInputs(d.logs || d.alwaysLogs), d.In, nil); err == nil {
		view, options.Namespace, err = d.viewOf(options.Files, namespace, options.Distributions)
	}
	return view, options, err
}

// doctor returns one for a command about a namespace, and that namespace. Given "", it is that of -n. Without -n it is
// the context's, or offline the one that the files show.
func (d *diagnosis) doctor(ctx context.Context, namespace string) (*diagnose.Doctor, string, error) {
	if namespace == "" && (!d.offline() || *d.connection.Namespace != "") {
		var err error
		if namespace, err = d.namespace(d.offline()); err != nil {
			return nil, "", err
		}
	}
	options, err := d.options(namespace)
	if err != nil {
		return nil, "", err
	}
	view, options, err := d.open(ctx, namespace, options)
	if err != nil {
		return nil, "", err
	}
	return diagnose.New(ctx, view, options), options.Namespace, nil
}
