package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const (
	snapshotKind = "Snapshot"
	// snapshotFormat goes up, with a migration in decodeSnapshot, when a field changes its meaning.
	snapshotFormat = 1
)

// Snapshot is a cluster held in memory, and the file that the snapshot command writes.
// Its fields are the allow-list of what leaves a cluster.
type Snapshot struct {
	APIVersion    string `json:"apiVersion"`
	Kind          string `json:"kind"`
	FormatVersion int    `json:"formatVersion"`
	// Namespace is the one that the snapshot was limited to, if any.
	Namespace string `json:"namespace,omitempty"`
	// Unread says why a resource is left out, so that absent is never taken for missing.
	Unread map[string]string `json:"unread"`

	Version string `json:"serverVersion"`
	// Distributions keeps what was detected, since the server's address is left out.
	Distributions    []string `json:"distributions"`
	AllowsEverything bool     `json:"allowsEverything,omitempty"`
	APIs             APIs     `json:"discovery"`

	Namespaces          []Namespace    `json:"namespaces"`
	Accounts            []Account      `json:"serviceAccounts"`
	Workloads           []Workload     `json:"workloads"`
	ClusterRoles        []rbac.Role    `json:"clusterRoles"`
	Roles               []rbac.Role    `json:"roles"`
	ClusterRoleBindings []rbac.Binding `json:"clusterRoleBindings"`
	RoleBindings        []rbac.Binding `json:"roleBindings"`
	Webhooks            []Webhooks     `json:"validatingWebhooks,omitempty"`
	SCCs                []Policy       `json:"securityContextConstraints,omitempty"`
	PSPs                []Policy       `json:"podSecurityPolicies,omitempty"`
	CSVs                []CSV          `json:"clusterServiceVersions,omitempty"`
	Templates           []Template     `json:"rancherTemplates,omitempty"`

	fromManifests bool
	// rancherVersion is the Setting among manifests. A snapshot has it under Distributions.
	rancherVersion string
}

func decodeSnapshot(object manifest.Object) (*Snapshot, error) {
	var head struct {
		APIVersion    string `json:"apiVersion"`
		FormatVersion int    `json:"formatVersion"`
	}
	if err := object.Decode(&head); err != nil {
		return nil, err
	}
	if head.APIVersion != report.APIVersion || head.FormatVersion > snapshotFormat {
		return nil, object.Source.Errorf(1, "the snapshot has a newer format (%s, formatVersion %d) than this release reads (%s, formatVersion %d): upgrade rbacdoctor",
			head.APIVersion, head.FormatVersion, report.APIVersion, snapshotFormat)
	}
	snapshot := &Snapshot{}
	if err := object.Decode(snapshot); err != nil {
		return nil, err
	}
	// Every snapshot has these lists, so one that lacks any was cut or edited.
	if head.FormatVersion < 1 || snapshot.Unread == nil || snapshot.Accounts == nil || snapshot.Workloads == nil ||
		snapshot.ClusterRoles == nil || snapshot.Roles == nil || snapshot.ClusterRoleBindings == nil || snapshot.RoleBindings == nil {
		return nil, object.Source.Errorf(1, "the snapshot is incomplete: take it again with kubectl rbacdoctor snapshot")
	}
	if snapshot.Namespace != "" {
		return snapshot, checkAccountName(object, snapshot.Namespace+"/"+DefaultAccount)
	}
	return snapshot, nil
}

func (s *Snapshot) unread(resource string) error {
	why, unread := s.Unread[resource]
	switch {
	case !unread:
		return nil
	case s.fromManifests:
		return errors.New(why)
	}
	return fmt.Errorf("the snapshot lacks %s: %s", resource, why)
}

// View returns a view of the snapshot.
func (s *Snapshot) View() *View {
	view := &View{
		Stored:     s,
		Namespaces: stored(s, "namespaces", s.Namespaces, true),
		Accounts:   stored(s, "serviceaccounts", s.Accounts, true),
		CSVs:       stored(s, "clusterserviceversions", s.CSVs, true),
		// A limited snapshot has every role and binding that reaches its accounts.
		Roles:               stored(s, "roles", s.Roles, false),
		RoleBindings:        stored(s, "rolebindings", s.RoleBindings, false),
		ClusterRoles:        stored(s, "clusterroles", s.ClusterRoles, false),
		ClusterRoleBindings: stored(s, "clusterrolebindings", s.ClusterRoleBindings, false),
		SCCs:                stored(s, "securitycontextconstraints", s.SCCs, false),
		PSPs:                stored(s, "podsecuritypolicies", s.PSPs, false),
		Webhooks:            stored(s, "validatingwebhookconfigurations", s.Webhooks, false),
		Templates:           stored(s, "podsecurityadmissionconfigurationtemplates", s.Templates, false),
		workloads:           map[string]*Table[Workload]{},
	}
	for _, kind := range WorkloadKinds() {
		ofKind := slices.DeleteFunc(slices.Clone(s.Workloads), func(w Workload) bool { return w.Kind != kind.Kind })
		view.workloads[kind.Kind] = stored(s, kind.Resource, ofKind, true)
	}
	return view
}

// stored returns a table of items. limited says that a snapshot of one namespace leaves others' out.
func stored[T keyed](s *Snapshot, resource string, items []T, limited bool) *Table[T] {
	all := newListing(items)
	gap := func(namespace string) error {
		if limited && s.Namespace != "" && namespace != s.Namespace {
			return fmt.Errorf("the snapshot is limited to namespace %s", s.Namespace)
		}
		return s.unread(resource)
	}
	list := func(_ context.Context, namespace string) ([]T, error) {
		if namespace == "" {
			return items, gap("")
		}
		return all.byNamespace()[namespace], gap(namespace)
	}
	get := func(_ context.Context, ref rbac.Ref) (T, error) {
		item, err := all.find(ref)
		if why := gap(ref.Namespace); err != nil && why != nil {
			err = why
		}
		return item, err
	}
	return newTable(list, get)
}
