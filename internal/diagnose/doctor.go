package diagnose

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/bundle"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Options says how to diagnose.
type Options struct {
	Catalog *catalog.Catalog
	// Profile is NAME[@VERSION], to use in place of a recognised one.
	Profile string
	// Distributions replaces detection, unless empty.
	Distributions distro.Set
	// Needs holds manifests whose grants are needs, or is nil.
	Needs *need.Manifests
	// Files is what --from and explain have read, or nil.
	Files *bundle.Contents
	// Logs adds the denials in the logs and events of each account's workloads.
	Logs bool
	// AllowRisky vouches for the needs. With Sweeping, it does so only for those of profiles and CSVs.
	AllowRisky, Sweeping bool
	SkipDryRun           bool
	FixFormat            remedy.Format
	// Groups holds those to assume for the users in a text.
	Groups []string
	// Namespace is where to list roles and bindings if the caller may not list them everywhere.
	Namespace string
}

// Doctor runs one command on one view. It holds what all subjects share, and nothing of any one diagnosis.
type Doctor struct {
	options  Options
	view     *cluster.View
	reader   *subject.Reader
	judges   verdict.Judges
	writing  finding.Options
	builtIns func() *rbac.Index
}

// New returns a Doctor that lasts as long as ctx.
func New(ctx context.Context, view *cluster.View, options Options) *Doctor {
	reader := subject.NewReader(ctx, view, options.Distributions, options.Namespace)
	builtIns := sync.OnceValue(cluster.BuiltInIndex)
	scale := sync.OnceValue(func() *power.Scale { return power.NewScale(builtIns()) })
	writing := finding.Options{Format: options.FixFormat, AllowRisky: options.AllowRisky, Sweeping: options.Sweeping, Scale: scale}
	if options.Files != nil && view.Client == nil {
		writing.Locate = options.Files.Objects.Locate
	}
	return &Doctor{
		options: options, view: view, reader: reader, builtIns: builtIns,
		judges:  verdict.Judges{View: view, Reader: reader, Parser: sync.OnceValue(denial.NewParser), SkipDryRuns: options.SkipDryRun},
		writing: writing,
	}
}

// Account diagnoses one account.
func (d *Doctor) Account(ctx context.Context, account probe.Account) (*report.Report, error) {
	d.reader.PrefetchBindings()
	if profiles := d.options.Catalog; profiles != nil {
		// Most accounts have their profile's usual name, so that one is decoded while the first answers are awaited.
		go func() { _, _ = profiles.Recognise(catalog.Clues{Account: account}) }()
	}
	sections, err := d.diagnoseWithLogs(ctx, d.judges, []inquiry{d.inFull(account, d.options.Needs.Required)}, nil)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, append(sections, d.rancherTemplate(ctx, account.Namespace))...)
}

// inFull returns the inquiry into all that an account needs. fromManifests is the source for Options.Needs.
func (d *Doctor) inFull(account probe.Account, fromManifests need.Source) inquiry {
	q := inquiry{
		Request: subject.Request{Who: subject.OfAccount(account), Catalog: d.options.Catalog, Profile: d.options.Profile, Surroundings: true},
		sources: []need.Source{need.FromWorkloads, need.FromProfiles, need.FromCSVs, need.FromIntent},
		logs:    d.options.Logs,
	}
	if d.options.Needs != nil {
		q.Roles, q.sources = d.options.Needs.ExternalRoles(), append(q.sources, fromManifests)
	}
	return q
}

// rancherTemplate checks Rancher's template for one namespace, or for all with "".
func (d *Doctor) rancherTemplate(ctx context.Context, namespace string) finding.Section {
	env, err := d.reader.Environment()
	if err != nil || !env.Distros.Has(distro.Rancher) {
		return finding.Section{}
	}
	return finding.OfRancherTemplate(env, subject.NewLookup(d.view.Templates.Get(ctx, rbac.Ref{Name: cluster.RestrictedTemplate})), namespace)
}

// report puts the sections together with what holds for the whole cluster.
func (d *Doctor) report(ctx context.Context, sections ...finding.Section) (*report.Report, error) {
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	general, described := finding.Section{}, report.Cluster{}
	if !d.view.IsNone() {
		general, described = finding.OfCluster(env), describeCluster(env)
	}
	general.Gaps = slices.Concat(general.Gaps, d.judges.Limits(), d.whatFilesLack())
	r := finding.Report(described, append([]finding.Section{general}, sections...)...)
	if files := d.options.Files; files != nil && files.Summary != nil {
		r.Input = new(*files.Summary)
		if request := d.view.Request(); request != "" {
			r.Input.Request = request + " > objects.yaml"
		}
	}
	return r, ctx.Err()
}

func describeCluster(env *subject.Environment) report.Cluster {
	return report.Cluster{Version: env.Version, Distributions: env.Distros.Names()}
}

func (d *Doctor) whatFilesLack() []gap.Gap {
	files := cmp.Or(d.options.Files, &bundle.Contents{})
	gaps := slices.Clone(files.Gaps)
	switch request := d.view.Request(); {
	case request == "" || d.view.IsNone():
	case len(files.LacksObjects) > 0:
		gaps = append(gaps, gap.NotKnown("the objects that the bundle leaves out", strings.Join(files.LacksObjects, "; ")))
	default:
		gaps = append(gaps, gap.Note("what the files leave out", cluster.Advice(request)))
	}
	return gaps
}
