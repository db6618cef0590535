// Package diagnose is the pipeline, and the only place where its stages meet:
// subject, needs, verdicts, causes, fixes, report.
package diagnose

import (
	"cmp"
	"context"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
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
	Needs      *cluster.Files
	AllowRisky bool
	SkipDryRun bool
	FixFormat  remedy.Format
	// Namespace is where to list roles and bindings if the caller may not list them everywhere.
	Namespace string
	// Progress is told how many accounts of a scan are done. It may be nil.
	Progress func(done, total int)
}

// Doctor runs one command. What it reads, it reads once.
type Doctor struct {
	Options
	view *cluster.View
	// scanning trades one review for each check for rules reviews.
	scanning bool

	environment func() (*environment, error)
	// bindings indexes the bindings alone. roles adds the roles, which only a denial needs.
	// With an error, each holds what could be read.
	bindings, roles func() (*rbac.Index, error)
	podSecurity     func() (*podfit.PodSecurity, error)
	controllers     memo[string, *probe.Prober]
	strays          memo[string, []stray]
	declared        memo[string, declaration]
}

// New returns a Doctor that lasts as long as ctx. With no view it can only explain text.
func New(ctx context.Context, view *cluster.View, options Options) *Doctor {
	d := &Doctor{Options: options, view: view}
	d.environment = sync.OnceValues(func() (*environment, error) { return d.readEnvironment(ctx) })
	d.bindings = sync.OnceValues(func() (*rbac.Index, error) {
		bindings, err := d.view.AllBindings(ctx, d.Namespace)
		return rbac.NewIndex(nil, bindings), err
	})
	d.roles = sync.OnceValues(func() (*rbac.Index, error) {
		roles, rolesErr := d.view.AllRoles(ctx, d.Namespace)
		bindings, err := d.bindings()
		return bindings.WithRoles(roles), cmp.Or(rolesErr, err)
	})
	d.podSecurity = sync.OnceValues(func() (*podfit.PodSecurity, error) { return podfit.NewPodSecurity(d.view.Version()) })
	return d
}

// Account diagnoses one account.
func (d *Doctor) Account(ctx context.Context, account probe.Account) (*report.Report, error) {
	e := d.newExam(account)
	if err := e.run(ctx); err != nil {
		return nil, err
	}
	return d.report(ctx, []*exam{e}, &outcome{})
}
