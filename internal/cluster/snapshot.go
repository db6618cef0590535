package cluster

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const (
	// SnapshotKind is the kind of the stored file.
	SnapshotKind = "Snapshot"
	// snapshotAPIVersion is the stored format's own, and does not follow the report's.
	snapshotAPIVersion = "rbacdoctor/v1"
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

	extent extent
	// damaged holds the resources of which a broken file may have held more.
	damaged map[string]bool
	// collected and hasDiscovery are about a vendor's bundle.
	collected, hasDiscovery bool
	// rancherVersion is the Setting among manifests. A snapshot has it under Distributions.
	rancherVersion string
	groups         []Group
}

func decodeSnapshot(object manifest.Object) (*Snapshot, error) {
	snapshot := &Snapshot{}
	// A newer format may not decode, but its first fields do, and it gets the better message.
	err := object.Decode(snapshot)
	if object.APIVersion != snapshotAPIVersion || snapshot.FormatVersion > snapshotFormat {
		return nil, object.Source.Errorf(1, "the snapshot has a newer format (%s, formatVersion %d) than this release reads (%s, formatVersion %d): upgrade rbacdoctor",
			object.APIVersion, snapshot.FormatVersion, snapshotAPIVersion, snapshotFormat)
	}
	if err != nil {
		return nil, err
	}
	// Every snapshot has these lists, so one that lacks any was cut or edited.
	if snapshot.FormatVersion < 1 || snapshot.Unread == nil || snapshot.Accounts == nil || snapshot.Workloads == nil ||
		snapshot.ClusterRoles == nil || snapshot.Roles == nil || snapshot.ClusterRoleBindings == nil || snapshot.RoleBindings == nil {
		return nil, object.Source.Errorf(1, "the snapshot is incomplete: take it again with kubectl rbacdoctor snapshot")
	}
	snapshot.extent = recorded{unread: snapshot.Unread, namespace: snapshot.Namespace}
	if snapshot.Namespace != "" {
		return snapshot, checkAccountName(object, snapshot.Namespace+"/"+DefaultAccount)
	}
	return snapshot, nil
}

func (s *Snapshot) doubt(resource, namespace string) error {
	if s.damaged[resource] {
		return gap.Error{Kind: report.NotKnown, Why: "a file that could not be read may hold more " + resource}
	}
	return s.extent.doubt(resource, namespace)
}

// View returns a view of the snapshot.
func (s *Snapshot) View() *View {
	view := &View{
		Stored:              s,
		Namespaces:          stored(s, namespacesResource, s.Namespaces),
		Accounts:            stored(s, accountsResource, s.Accounts),
		CSVs:                stored(s, csvsResource, s.CSVs),
		Roles:               stored(s, rolesResource, s.Roles),
		RoleBindings:        stored(s, roleBindingsResource, s.RoleBindings),
		ClusterRoles:        stored(s, clusterRolesResource, s.ClusterRoles),
		ClusterRoleBindings: stored(s, clusterRoleBindingsResource, s.ClusterRoleBindings),
		SCCs:                stored(s, sccsResource, s.SCCs),
		PSPs:                stored(s, pspsResource, s.PSPs),
		Webhooks:            stored(s, webhooksResource, s.Webhooks),
		Templates:           stored(s, templatesResource, s.Templates),
		workloads:           map[string]*Table[Workload]{},
	}
	workloads := s.Workloads
	if !slices.IsSortedFunc(workloads, byKind) {
		workloads = slices.SortedStableFunc(slices.Values(workloads), byKind)
	}
	for _, kind := range WorkloadKinds() {
		start := sort.Search(len(workloads), func(i int) bool { return workloads[i].Kind >= kind.Kind })
		end := sort.Search(len(workloads), func(i int) bool { return workloads[i].Kind > kind.Kind })
		view.workloads[kind.Kind] = stored(s, kind.Resource, workloads[start:end:end])
	}
	return view
}

// stored returns a table of items. An object that is not among them is ErrNotFound only within the extent.
func stored[T keyed](extent extent, resource string, items []T) *Table[T] {
	all := newListing(items)
	list := func(_ context.Context, namespace string) ([]T, error) {
		if namespace == "" {
			return items, extent.doubt(resource, "")
		}
		return all.byNamespace()[namespace], extent.doubt(resource, namespace)
	}
	get := func(_ context.Context, ref rbac.Ref) (T, error) {
		item, err := all.find(ref)
		if resource == namespacesResource {
			ref.Namespace = ref.Name // A snapshot of one namespace knows whether that one exists.
		}
		if err != nil {
			err = cmp.Or(extent.doubt(resource, ref.Namespace), err)
		}
		return item, err
	}
	return newTable(list, get)
}

func byKind(a, b Workload) int { return cmp.Compare(a.Kind, b.Kind) }
