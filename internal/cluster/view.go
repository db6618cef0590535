// Package cluster is a read-only view of a cluster's objects, live or from files.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/memo"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// View reads each kind of object on first use, and keeps it.
type View struct {
	// Client is nil for a view of files.
	Client *probe.Client
	// Stored is nil for a live view.
	Stored *Snapshot

	Namespaces          *Table[Namespace]
	Accounts            *Table[Account]
	Roles               *Table[rbac.Role]
	ClusterRoles        *Table[rbac.Role]
	RoleBindings        *Table[rbac.Binding]
	ClusterRoleBindings *Table[rbac.Binding]
	SCCs                *Table[Policy]
	PSPs                *Table[Policy]
	CSVs                *Table[CSV]
	Webhooks            *Table[Webhooks]
	Templates           *Table[Template]

	workloads   map[string]*Table[Workload]
	topLevel    memo.Map[string, []Workload]
	usableRoles memo.Map[rbac.Ref, rbac.Role]
	probers     memo.Map[string, *probe.Prober]
	// warnings holds the events of each namespace.
	warnings memo.Map[string, []warning]
}

// None returns the view of a diagnosis that has only a text to go by. It holds no object, and denies none.
func None() *View { return (&Snapshot{APIs: BuiltInAPIs(), extent: nothing{}}).View() }

// IsNone reports whether this is the view of None.
func (v *View) IsNone() bool {
	if v.Stored == nil {
		return false
	}
	_, none := v.Stored.extent.(nothing)
	return none
}

// Version returns the server's gitVersion, if it is known.
func (v *View) Version() string {
	if v.Stored != nil {
		return v.Stored.Version
	}
	return v.Client.Version()
}

// Excludes returns a gap's error if it is a snapshot of one namespace, and one of these is another.
func (v *View) Excludes(namespaces ...string) error {
	if limit := v.LimitedTo(); limit != "" && slices.ContainsFunc(namespaces, func(namespace string) bool { return namespace != limit }) {
		return gap.Error{Kind: report.NotKnown, Why: "the snapshot is limited to namespace " + limit}
	}
	return nil
}

// LimitedTo returns the one namespace that a snapshot was taken of, or "".
func (v *View) LimitedTo() string {
	if v.Stored == nil {
		return ""
	}
	return v.Stored.Namespace
}

// CSVsIn returns the ClusterServiceVersions of a namespace, or of all for "".
func (v *View) CSVsIn(ctx context.Context, apis APIs, namespace string) ([]CSV, error) {
	csvs, err := listIfServed(ctx, v, v.CSVs, apis, csvAPI, namespace)
	csvs, sizeErr := withoutOversized(csvs, checkCSVSize)
	return csvs, gap.Worst(err, sizeErr)
}

// Policies returns the SCCs or the PodSecurityPolicies.
func (v *View) Policies(ctx context.Context, apis APIs, kind podfit.Kind) ([]podfit.Policy, error) {
	table, use := v.SCCs, kind.Use("", "")
	if kind == podfit.PSPKind {
		table = v.PSPs
	}
	stored, err := listIfServed(ctx, v, table, apis, use.Group+"/"+use.Resource, "")
	policies := make([]podfit.Policy, len(stored))
	for i := range stored {
		policies[i] = stored[i].Policy
	}
	return policies, err
}

// listIfServed lists a kind that only some clusters have. A 404 means none, unless discovery lists the kind.
func listIfServed[T keyed](ctx context.Context, v *View, table *Table[T], apis APIs, api, namespace string) ([]T, error) {
	if v.Stored == nil && apis != nil && !apis.Serves(api) {
		return nil, nil
	}
	items, err := table.List(ctx, namespace)
	if group, resource, _ := strings.Cut(api, "/"); errors.Is(err, ErrNotServed) && !apis.Lists(group, resource) {
		return nil, nil
	}
	return items, err
}

// Role returns a Role or a ClusterRole.
func (v *View) Role(ctx context.Context, ref rbac.Ref) (rbac.Role, error) {
	return v.usableRoles.Get(ref, func() (rbac.Role, error) { return v.readRole(ctx, ref) })
}

func (v *View) readRole(ctx context.Context, ref rbac.Ref) (rbac.Role, error) {
	table := v.Roles
	if ref.Namespace == "" {
		table = v.ClusterRoles
	}
	role, err := table.Get(ctx, ref)
	if errors.Is(err, ErrNotFound) && v.Stored != nil {
		err = cmp.Or(v.Stored.doubtAboutRole(ref), err)
	}
	if sizeErr := checkRoleSize(&role); sizeErr != nil {
		return rbac.Role{}, sizeErr
	}
	return role.Indexed(), err
}

// RolesIn returns the Roles of a namespace, or the ClusterRoles for "". With an error they are those that could be read.
func (v *View) RolesIn(ctx context.Context, namespace string) ([]rbac.Role, error) {
	table := v.Roles
	if namespace == "" {
		table = v.ClusterRoles
	}
	roles, err := table.List(ctx, namespace)
	return Usable(slices.Clone(roles), err)
}

// AllRoles returns the roles of both kinds. With an error they are those that could be read,
// which include the Roles of the fallback namespace if the caller may list only that one.
func (v *View) AllRoles(ctx context.Context, fallback string) ([]rbac.Role, error) {
	return Usable(bothScopes(ctx, v.ClusterRoles, v.Roles, fallback))
}

// AllBindings is AllRoles for bindings.
func (v *View) AllBindings(ctx context.Context, fallback string) ([]rbac.Binding, error) {
	return bothScopes(ctx, v.ClusterRoleBindings, v.RoleBindings, fallback)
}

func bothScopes[T keyed](ctx context.Context, clusterScoped, namespaced *Table[T], fallback string) ([]T, error) {
	var wide []T
	var wideErr error
	var reads sync.WaitGroup
	reads.Go(func() { wide, wideErr = clusterScoped.List(ctx, "") })
	narrow, narrowErr := namespaced.List(ctx, "")
	if narrowErr != nil && len(narrow) == 0 && fallback != "" {
		narrow, _ = namespaced.List(ctx, fallback)
	}
	reads.Wait()
	return slices.Concat(wide, narrow), gap.Worst(wideErr, narrowErr)
}

// Workload returns one pod or controller. kind is one of WorkloadKinds.
func (v *View) Workload(ctx context.Context, kind string, ref rbac.Ref) (Workload, error) {
	return v.workloads[kind].Get(ctx, ref)
}

// Workloads returns the top-level workloads of a namespace, or of all for "".
// With an error they are those that could be read. The caller must not change them.
func (v *View) Workloads(ctx context.Context, namespace string) ([]Workload, error) {
	return v.topLevel.Get(namespace, func() ([]Workload, error) { return v.listWorkloads(ctx, namespace) })
}

func (v *View) listWorkloads(ctx context.Context, namespace string) ([]Workload, error) {
	kinds := WorkloadKinds()
	lists, errs := make([][]Workload, len(kinds)), make([]error, len(kinds))
	var reads sync.WaitGroup
	for i, kind := range kinds {
		reads.Go(func() { lists[i], errs[i] = v.workloads[kind.Kind].List(ctx, namespace) })
	}
	reads.Wait()

	// One pod stands for all that a custom controller runs as one account.
	type siblings struct {
		controller string
		account    probe.Account
	}
	seen := map[siblings]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(w Workload) bool {
		key := siblings{w.Controller, w.Account()}
		repeated := w.Controller != "" && seen[key]
		seen[key] = seen[key] || !w.Finished
		return w.managed || repeated
	}), gap.Worst(errs...)
}

// NamespaceExists returns ErrNotFound for a namespace that is known not to exist, or that files hold nothing in.
// It also returns the names of the others.
func (v *View) NamespaceExists(ctx context.Context, name string) (others []string, err error) {
	namespaces, _ := v.Namespaces.List(ctx, "")
	for _, namespace := range namespaces {
		others = append(others, namespace.Name)
	}
	if v.Stored == nil {
		_, err = v.Namespaces.Get(ctx, rbac.Ref{Name: name})
		return others, err
	}
	for _, account := range v.Stored.Accounts {
		others = append(others, account.Namespace)
	}
	for i := range v.Stored.Workloads {
		others = append(others, v.Stored.Workloads[i].Namespace)
	}
	if others = slices.Compact(slices.Sorted(slices.Values(others))); !slices.Contains(others, name) {
		err = ErrNotFound
	}
	return others, err
}

// LacksNamespace returns ErrNotFound if the namespace is known not to exist, and else nil. Rendered manifests know that
// of one in which they put nothing, but for the namespaces that every cluster has.
func (v *View) LacksNamespace(ctx context.Context, name string) error {
	_, err := v.Namespaces.Get(ctx, rbac.Ref{Name: name})
	if errors.Is(err, gap.ErrOutOfScope) && !v.IsNone() && name != metav1.NamespaceDefault && !strings.HasPrefix(name, "kube-") {
		_, err = v.NamespaceExists(ctx, name)
	}
	if errors.Is(err, ErrNotFound) {
		return ErrNotFound
	}
	return nil
}

// Policy is an SCC or a PodSecurityPolicy.
type Policy struct{ podfit.Policy }

// Key returns the policy's name.
func (p Policy) Key() rbac.Ref { return rbac.Ref{Name: p.Name} }
