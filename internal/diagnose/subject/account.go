package subject

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Request says whom to read.
type Request struct {
	Who
	// Workload limits the account's workloads to this one. It may be nil.
	Workload *cluster.Workload
	// Catalog is where to look for the account's profiles. With none, no profile is used.
	Catalog *catalog.Catalog
	// Profile is NAME[@VERSION], to use in place of a recognised one.
	Profile string
	// Roles and Namespaces name further objects to read, and ClusterRoles asks for all of those.
	Roles        []rbac.Ref
	Namespaces   []string
	ClusterRoles bool
	// Surroundings asks for the RBAC objects that may be meant for the account.
	Surroundings bool
	// NoProbes means that nothing will be asked as the account, so the caller need not be able to.
	NoProbes bool
}

// Read returns the subject of a diagnosis.
func (r *Reader) Read(ctx context.Context, request Request) (*Subject, error) {
	account, isAccount := request.Account()
	if !isAccount {
		s, err := r.readPerson(ctx, request.Who)
		if err == nil {
			s.Namespaces, s.Roles, s.ClusterRoles = r.readReferred(ctx, request)
		}
		return s, err
	}
	s, err := r.readAccount(ctx, account, request)
	if err != nil {
		return nil, err
	}
	if s.Profiles, err = Recognise(request, s); err != nil {
		return nil, err
	}
	if s.Missing {
		s.SimilarAccounts = r.similarAccounts(ctx, s.Account)
		return s, nil
	}
	s.Profiles, s.NeedGaps = r.withoutIdle(ctx, s.Profiles, s.Account)
	var around Surroundings
	var aroundGaps []gap.Gap
	var reads sync.WaitGroup
	if request.Surroundings {
		reads.Go(func() { around, aroundGaps = r.surroundings(ctx, s) })
	}
	// The subject stays as it is while the surroundings are read from it.
	profiles := slices.Clone(s.Profiles)
	var profileGaps []gap.Gap
	for i := range profiles {
		operations, gaps := r.operationsOf(ctx, &profiles[i], s.Env, s.Account)
		profiles[i].Operations, profileGaps = operations, append(profileGaps, gaps...)
	}
	request.Namespaces = slices.Concat(request.Namespaces, namespacesUsed(profiles), []string{account.Namespace})
	request.Roles, request.ClusterRoles = slices.Concat(request.Roles, rolesBound(profiles)), request.ClusterRoles || looksUpRoles(profiles)
	namespaces, roles, clusterRoles := r.readReferred(ctx, request)
	reads.Wait()
	s.Profiles, s.Namespaces, s.Roles, s.ClusterRoles = profiles, namespaces, roles, clusterRoles
	s.Around, s.NeedGaps = around, slices.Concat(s.NeedGaps, profileGaps, aroundGaps)
	return s, nil
}

// readReferred reads the objects that the needs will refer to.
func (r *Reader) readReferred(ctx context.Context, request Request) (namespaces map[string]Lookup[cluster.Namespace], roles map[rbac.Ref]Lookup[rbac.Role], all Lookup[[]rbac.Role]) {
	namespaces = readEach(request.Namespaces, func(name string) (cluster.Namespace, error) { return r.view.Namespaces.Get(ctx, rbac.Ref{Name: name}) })
	roles = readEach(request.Roles, func(ref rbac.Ref) (rbac.Role, error) { return r.view.Role(ctx, ref) })
	if request.ClusterRoles {
		all = NewLookup(r.view.RolesIn(ctx, ""))
	}
	return namespaces, roles, all
}

// readAccount sends the reads that depend on nothing else, all at once.
func (r *Reader) readAccount(ctx context.Context, account probe.Account, request Request) (*Subject, error) {
	s := &Subject{Who: request.Who, Identity: request.Identity(request.Groups...), Account: account, Chosen: request.Workload}
	var csvs []cluster.CSV
	var envErr, proofErr, accountErr, namespaceErr, workloadsErr, csvErr error
	var reads sync.WaitGroup
	reads.Go(func() {
		if s.Env, envErr = r.environment(); envErr == nil {
			csvs, csvErr = r.view.CSVsIn(ctx, s.Env.APIs, account.Namespace)
		}
	})
	if !request.IsCaller && !request.NoProbes {
		reads.Go(func() { _, proofErr = r.view.Prober(ctx, s.Identity) })
	}
	reads.Go(func() { s.Object, accountErr = r.view.Accounts.Get(ctx, refOf(account)) })
	reads.Go(func() { _, namespaceErr = r.view.Namespaces.Get(ctx, rbac.Ref{Name: account.Namespace}) })
	reads.Go(func() { s.Neighbours, workloadsErr = r.view.Workloads(ctx, account.Namespace) })
	reads.Wait()
	if err := cmp.Or(proofErr, envErr, fatal(r.view, workloadsErr), fatal(r.view, csvErr)); err != nil {
		return nil, err
	}
	if limit := r.view.LimitedTo(); limit != "" && limit != account.Namespace {
		return nil, fmt.Errorf("the snapshot is limited to namespace %s: take one with -n %s, or without -n", limit, account.Namespace)
	}

	switch notFound := errors.Is(accountErr, cluster.ErrNotFound); {
	case account.Name == cluster.DefaultAccount:
		// Every namespace gets this account, so it is missing only with its namespace.
		s.Missing = notFound && errors.Is(namespaceErr, cluster.ErrNotFound)
		if gap.KindOf(accountErr) != report.NotKnown && !notFound {
			s.Gaps = gap.Of("whether the account mounts its token", accountErr)
		}
	case notFound:
		s.Missing = true
	default:
		s.Gaps = gap.Of("whether the account exists", accountErr)
	}
	s.Gaps = slices.Concat(s.Gaps,
		gap.Of("the account's workloads, so its version, settings and pods", workloadsErr), gap.Of("the account's ClusterServiceVersion", csvErr))
	s.CSVs = slices.DeleteFunc(slices.Clone(csvs), func(csv cluster.CSV) bool { return !csv.Names(account.Name) })
	if s.Workloads = workloadsOf(account, s.Neighbours); s.Chosen != nil {
		s.Workloads = []cluster.Workload{*s.Chosen}
	}
	return s, nil
}

// workloadsOf puts finished Jobs last. They may be from before an upgrade, and the first workload gives the version.
func workloadsOf(account probe.Account, all []cluster.Workload) []cluster.Workload {
	var running, finished []cluster.Workload
	for i := range all {
		switch w := &all[i]; {
		case w.Account() != account:
		case w.Finished:
			finished = append(finished, *w)
		default:
			running = append(running, *w)
		}
	}
	return append(running, finished...)
}

// similarAccounts returns the nearest names in the account's namespace, and then its namesakes elsewhere.
func (r *Reader) similarAccounts(ctx context.Context, account probe.Account) []probe.Account {
	const maxElsewhere = 3
	all, err := r.view.Accounts.List(ctx, "")
	if err != nil && len(all) == 0 {
		all, _ = r.view.Accounts.List(ctx, account.Namespace)
	}
	var namesHere []string
	var similar, elsewhere []probe.Account
	for _, other := range all {
		switch {
		case other.Namespace == account.Namespace:
			namesHere = append(namesHere, other.Name)
		case other.Name != cluster.DefaultAccount && spelling.Typo(other.Name, account.Name) && len(elsewhere) < maxElsewhere:
			elsewhere = append(elsewhere, probe.Account(other.Ref))
		}
	}
	for _, name := range spelling.Closest(account.Name, namesHere) {
		similar = append(similar, probe.Account{Namespace: account.Namespace, Name: name})
	}
	return append(similar, elsewhere...)
}

func refOf(account probe.Account) rbac.Ref { return rbac.Ref(account) }

// readEach reads several objects at once.
func readEach[Key comparable, T any](keys []Key, read func(Key) (T, error)) map[Key]Lookup[T] {
	const maxAtOnce = 16
	lookups := make([]Lookup[T], len(keys))
	var reads errgroup.Group
	reads.SetLimit(maxAtOnce)
	for i, key := range keys {
		reads.Go(func() error {
			lookups[i] = NewLookup(read(key))
			return nil
		})
	}
	_ = reads.Wait()
	byKey := make(map[Key]Lookup[T], len(keys))
	for i, key := range keys {
		byKey[key] = lookups[i]
	}
	return byKey
}
