// Package subject is the first stage of a diagnosis. It answers: who is it, and what is known of it?
// It does all the reading of objects, so that the later stages can work on values.
package subject

import (
	"errors"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Subject is an account or a person, with what is known of it and of its cluster.
type Subject struct {
	Who
	Identity probe.Identity
	// Assumptions says what of a person's identity is not known.
	Assumptions []gap.Gap
	// Account is the zero value for a person, and so is all that is read of an account.
	Account probe.Account
	Env     *Environment

	// Object is the ServiceAccount, if it could be read.
	Object cluster.Account
	// Missing means that the account is known not to exist. SimilarAccounts then holds those that may be meant.
	Missing         bool
	SimilarAccounts []probe.Account

	// Workloads run as the account, and Neighbours are all the workloads of its namespace.
	Workloads, Neighbours []cluster.Workload
	// Chosen is the one workload that the user asked about, if any. Workloads then holds it alone.
	Chosen *cluster.Workload
	// CSVs are the installed ClusterServiceVersions that name the account.
	CSVs     []cluster.CSV
	Profiles []Profile

	// Around is read only if the request asks for it.
	Around Surroundings

	// Namespaces and Roles hold the objects that the account's needs refer to.
	Namespaces map[string]Lookup[cluster.Namespace]
	Roles      map[rbac.Ref]Lookup[rbac.Role]
	// ClusterRoles is read only for an operator that looks one up, or on request.
	ClusterRoles Lookup[[]rbac.Role]

	// Gaps says what could not be read of the account, and NeedGaps what that leaves unknown of its needs.
	Gaps, NeedGaps []gap.Gap
}

// Lookup is the result of a read: a value, or why there is none.
type Lookup[T any] struct {
	Value T
	Err   error
}

// NewLookup takes the two results of a read.
func NewLookup[T any](value T, err error) Lookup[T] { return Lookup[T]{Value: value, Err: err} }

// Missing reports whether the object is known not to exist.
func (l Lookup[T]) Missing() bool { return errors.Is(l.Err, cluster.ErrNotFound) }

// Unread reports whether it is unknown what the object holds, and whether it exists.
func (l Lookup[T]) Unread() bool { return l.Err != nil && !l.Missing() }

// Release returns what the labels of the account, or else of its workloads, say of its install.
// The workloads of default may be of many installs, so they count only if there is one.
func (s *Subject) Release() rbac.Release {
	release := s.Object.Release
	if len(s.Workloads) > 0 && (s.Account.Name != cluster.DefaultAccount || len(s.Workloads) == 1) {
		release = release.Or(s.Workloads[0].Release)
	}
	return release
}

// HasOwnProfile reports whether a profile says what the account's main program needs. Those of sidecars do not.
func (s *Subject) HasOwnProfile() bool {
	return slices.ContainsFunc(s.Profiles, func(p Profile) bool { return !p.Sidecar })
}

// IsUnclaimedDefault reports whether the account is a namespace's default one, which pods get by omission.
// Old OLM bundles do run as default on purpose, and say so in their CSV.
func (s *Subject) IsUnclaimedDefault() bool {
	return s.Account.Name == cluster.DefaultAccount && len(s.CSVs) == 0
}

// RunsOperator reports whether a workload is the one that an account's rights are for:
// by its image where there is a profile, and else by its name.
func (s *Subject) RunsOperator(w *cluster.Workload, account probe.Account) bool {
	if !s.HasOwnProfile() {
		return rbac.HasNameOf(account.Name, w.Name)
	}
	return slices.ContainsFunc(s.Profiles, func(p Profile) bool { return !p.Sidecar && p.Runs(&w.Template) })
}
