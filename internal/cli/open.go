package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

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
