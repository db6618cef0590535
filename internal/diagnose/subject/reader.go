package subject

import (
	"context"
	"slices"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/memo"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Reader reads subjects from one view. What they share, it reads once. It is safe for concurrent use.
type Reader struct {
	view *cluster.View

	environment func() (*Environment, error)
	// bindings indexes the bindings alone. roles adds the roles, which are many and which only a failure needs.
	bindings, roles func() (*rbac.Index, error)
	// misaddressed and sharedNames go by an account's name, and the others by a namespace.
	misaddressed memo.Map[string, []Misaddressed]
	sharedNames  memo.Map[string, bool]
	missingBound memo.Map[string, []probe.Account]
	accountsIn   memo.Map[string, []Sibling]
	unbound      memo.Map[string, []*rbac.Role]
}

// NewReader returns a Reader that lasts as long as ctx. assumed replaces the detection of distributions, unless
// it is empty. A caller who may not list roles and bindings everywhere gets those of ownNamespace.
func NewReader(ctx context.Context, view *cluster.View, assumed distro.Set, ownNamespace string) *Reader {
	r := &Reader{view: view}
	r.environment = sync.OnceValues(func() (*Environment, error) { return readEnvironment(ctx, view, assumed) })
	r.bindings = sync.OnceValues(func() (*rbac.Index, error) {
		bindings, err := view.AllBindings(ctx, ownNamespace)
		return rbac.NewIndex(nil, bindings), err
	})
	r.roles = sync.OnceValues(func() (*rbac.Index, error) {
		roles, rolesErr := view.AllRoles(ctx, ownNamespace)
		bindings, bindingsErr := r.bindings()
		return bindings.WithRoles(roles), gap.Worst(rolesErr, bindingsErr)
	})
	return r
}

// Environment returns what holds for the whole cluster.
func (r *Reader) Environment() (*Environment, error) { return r.environment() }

// PrefetchBindings starts to list the bindings, so that they arrive while the account is being read.
func (r *Reader) PrefetchBindings() {
	go func() { _, _ = r.bindings() }()
}

// Index returns all roles and bindings. With an error it holds those that could be read.
func (r *Reader) Index() (*rbac.Index, error) { return r.roles() }

// IndexOf is Index for what applies in some namespaces: their own objects, and the cluster-wide ones.
func (r *Reader) IndexOf(ctx context.Context, namespaces []string) (*rbac.Index, error) {
	var roles []rbac.Role
	var rolesErr error
	var reads sync.WaitGroup
	reads.Go(func() { roles, rolesErr = cluster.Usable(listIn(ctx, r.view.ClusterRoles, r.view.Roles, namespaces)) })
	bindings, err := listIn(ctx, r.view.ClusterRoleBindings, r.view.RoleBindings, namespaces)
	reads.Wait()
	err = gap.Worst(err, r.view.Excludes(namespaces...))
	return rbac.NewIndex(roles, bindings), gap.Worst(rolesErr, err)
}

func listIn[T interface{ Key() rbac.Ref }](ctx context.Context, clusterScoped, namespaced *cluster.Table[T], namespaces []string) ([]T, error) {
	all, err := clusterScoped.List(ctx, "")
	all = slices.Clone(all)
	for _, namespace := range namespaces {
		more, moreErr := namespaced.List(ctx, namespace)
		all, err = slices.Concat(all, more), gap.Worst(err, moreErr)
	}
	return all, err
}

// fatal returns an error if the server has failed a read without which the rest would be a guess.
// A read that is forbidden, or that files cannot answer, only leaves a gap.
func fatal(view *cluster.View, err error) error {
	if err == nil || view.Client == nil || gap.KindOf(err) != report.Unanswered {
		return nil
	}
	return view.Client.Explain(err)
}
