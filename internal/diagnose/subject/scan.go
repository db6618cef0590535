package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// AccountsInUse returns the accounts of the unfinished workloads in a namespace, or in all for "", and those that
// a ClusterServiceVersion names: OLM makes no Deployment while rights are missing.
// It lists each kind once, so that reading those accounts afterwards sends few requests.
func (r *Reader) AccountsInUse(ctx context.Context, namespace string) ([]probe.Account, []gap.Gap, error) {
	var csvs []cluster.CSV
	var csvErr error
	var reads sync.WaitGroup
	reads.Go(func() { _, _ = r.view.Accounts.List(ctx, namespace) })
	reads.Go(func() { _, _ = r.view.Namespaces.List(ctx, "") })
	reads.Go(func() { _, _ = r.roles() })
	reads.Go(func() {
		if env, err := r.environment(); err == nil {
			csvs, csvErr = r.view.CSVsIn(ctx, env.APIs, namespace)
		}
	})
	workloads, err := r.view.Workloads(ctx, namespace)
	reads.Wait()
	if err := cmp.Or(fatal(r.view, err), fatal(r.view, csvErr)); err != nil {
		return nil, nil, err
	}
	if request := r.view.Request(); request != "" && len(workloads)+len(csvs) == 0 {
		if r.view.IsBundle() {
			return nil, []gap.Gap{gap.NotKnown("accounts", "the bundle holds no workload there")}, nil
		}
		return nil, nil, fmt.Errorf("%w; or %s", cmp.Or(r.checkNamespace(ctx, namespace), errors.New("the files hold no workload there: check one account with sa")), cluster.Advice(request))
	}
	if err != nil && len(workloads)+len(csvs) == 0 {
		return nil, nil, fmt.Errorf("cannot list the workloads: %s; scan one namespace with -n, or one account with sa", gap.Reason(err))
	}

	used := map[probe.Account]bool{}
	for i := range workloads {
		if !workloads[i].Finished {
			used[workloads[i].Account()] = true
		}
	}
	for i := range csvs {
		for _, account := range csvs[i].AllAccounts() {
			used[account] = true
		}
	}
	gaps := slices.Concat(gap.Of("some workloads", err), gap.Of("the accounts that only a ClusterServiceVersion names", csvErr))
	if len(used) > 0 {
		return slices.SortedFunc(maps.Keys(used), probe.Account.Compare), gaps, nil
	}
	where := "any namespace"
	if namespace != "" {
		where = "namespace " + namespace
	}
	return nil, append(gaps, gap.NotKnown("accounts", "no workload was found in "+where)), r.checkNamespace(ctx, namespace)
}

// checkNamespace keeps a mistyped namespace from passing as one with nothing wrong in it.
func (r *Reader) checkNamespace(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	others, err := r.view.NamespaceExists(ctx, name)
	if !errors.Is(err, cluster.ErrNotFound) {
		return fatal(r.view, err)
	}
	problem, hint := "there is no namespace "+name, "check -n, or scan all namespaces with -A"
	if r.view.Client == nil {
		problem = "the files hold nothing in namespace " + name
	}
	if near := spelling.Closest(name, others); len(near) > 0 {
		hint = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return fmt.Errorf("%s: %s", problem, hint)
}
