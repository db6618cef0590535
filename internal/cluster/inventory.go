package cluster

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

// Inventory takes in the objects of files one by one, and keeps only what the checks read.
type Inventory struct {
	snapshot *Snapshot
	// manifests holds what was passed as it is, and collected what vendors' bundles hold.
	manifests, collected decoded
	census               census
	places               places
	// damaged holds the resources of which a broken file may have held more.
	damaged map[string]bool
	// keepsWholePods is for an install, whose pods may be sent in a dry run.
	keepsWholePods bool
	// Collection is what bundles say beside their objects.
	Collection Collection
}

// Collection is what vendors' bundles say of their cluster, and of themselves.
type Collection struct {
	// Partial means that the objects are only some of a cluster's, but for the scopes in Whole.
	Partial bool
	Whole   map[Scope]bool
	// Version is the API server's, and KubeletVersion that of any node.
	Version, KubeletVersion string
	// OpenShift is set if the bundle is of that distribution, and has its version if the bundle shows it.
	OpenShift *distro.Distribution
	// APIs is empty if no bundle has discovery.
	APIs APIs
}

// NewInventory returns an empty Inventory.
func NewInventory() *Inventory {
	return &Inventory{
		manifests: newDecoded(), collected: newDecoded(), census: newCensus(), places: places{}, damaged: map[string]bool{},
		Collection: Collection{Whole: map[Scope]bool{}, APIs: APIs{}},
	}
}

func isSnapshot(object manifest.Object) bool {
	return object.Kind == SnapshotKind && strings.HasPrefix(object.Group, "rbacdoctor")
}

// Add takes in a manifest, an object of a dump, or a snapshot.
func (i *Inventory) Add(object manifest.Object) (err error) {
	if !isSnapshot(object) {
		i.census.count(object)
		i.places.add(object)
		return i.addTo(&i.manifests, object)
	}
	if i.snapshot != nil {
		return object.Source.Errorf(1, "this is a second snapshot: pass one at a time")
	}
	i.snapshot, err = decodeSnapshot(object)
	return err
}

// AddCollected takes in an object of a vendor's bundle.
func (i *Inventory) AddCollected(object manifest.Object) error {
	i.census.countSigns(object)
	return i.addTo(&i.collected, object)
}

func (i *Inventory) addTo(objects *decoded, object manifest.Object) error {
	known := len(objects.Workloads)
	err := objects.add(object)
	if len(objects.Workloads) > known && !i.keepsWholePods {
		objects.Workloads[known].dropWhatOnlyAServerReads()
	}
	return err
}

// Damaged notes that a file which could not be read may hold objects of the resource.
func (i *Inventory) Damaged(resource string) { i.damaged[resource] = true }

// Workloads returns all pods and controllers, also those that another stands for.
func (i *Inventory) Workloads() iter.Seq[*Workload] {
	return func(yield func(*Workload) bool) {
		for _, s := range i.parts() {
			for j := range s.Workloads {
				if !yield(&s.Workloads[j]) {
					return
				}
			}
		}
	}
}

// Count returns how many workloads and RBAC objects it holds. A pod does not count beside its controller.
func (i *Inventory) Count() (workloads, rbacObjects int) {
	seen := map[rbac.Ref]bool{}
	for w := range i.Workloads() {
		if !w.managed {
			seen[w.identity()] = true
		}
	}
	for _, s := range i.parts() {
		rbacObjects += len(s.Roles) + len(s.ClusterRoles) + len(s.RoleBindings) + len(s.ClusterRoleBindings)
	}
	return len(seen), rbacObjects
}

func (i *Inventory) parts() []*Snapshot {
	return []*Snapshot{&i.collected.Snapshot, cmp.Or(i.snapshot, &Snapshot{}), &i.manifests.Snapshot}
}

// Cluster returns the cluster that the files describe: the snapshot, or else what bundles have collected, after the
// manifests are applied to it. namespace is for the objects that have none. assumed holds the distributions that
// the user has named. It uses the Inventory up.
func (i *Inventory) Cluster(namespace string, assumed distro.Set) (*Snapshot, error) {
	s := i.snapshot
	if s != nil && i.census.objects == 0 {
		return s, nil
	}
	if s == nil {
		s = i.Collection.emptyCluster()
		s.apply(&i.collected, namespace)
	}
	for _, csv := range s.apply(&i.manifests, namespace) {
		s.install(csv)
	}
	if s.damaged = i.damaged; i.snapshot == nil {
		s.extent = rendered{hasAccounts: len(s.Accounts) > 0}
		if i.census.isDump() || i.Collection.Partial {
			s.adoptOrphans()
			s.extent = i.census.dump(s, i.Collection.Whole)
			s.addProvenAccounts()
		}
		if s.Distributions = i.Collection.distributions(s); assumed.Has(distro.OpenShift) || s.APIs.Serves(distro.SCCGroup) {
			s.supplyDefaultSCCs(podfit.ReleaseOf(assumed.Version(distro.OpenShift), s.Version))
		}
		if err := s.supplyBuiltIns(assumed.Version(distro.Kubernetes)); err != nil {
			return nil, err
		}
	}
	s.keepLatest()
	s.aggregate()
	return s, nil
}

func (c *Collection) emptyCluster() *Snapshot {
	s := &Snapshot{Version: c.Version, APIs: BuiltInAPIs(), collected: c.Partial, hasDiscovery: c.APIs.Serves(rbacGroup)}
	if s.hasDiscovery {
		s.APIs = APIs{"": s.APIs[""]}
	}
	s.APIs.addAll(c.APIs)
	if c.OpenShift != nil && !s.hasDiscovery {
		for _, group := range (distro.Set{*c.OpenShift}).Groups() {
			s.APIs.AddGroup(group)
		}
	}
	return s
}

// distributions returns them as a snapshot records them, or none if the bundles add nothing to what the objects show.
func (c *Collection) distributions(s *Snapshot) []string {
	if c.OpenShift == nil && c.KubeletVersion == "" {
		return nil
	}
	names := distro.Detect(distro.Facts{GitVersion: cmp.Or(c.Version, c.KubeletVersion), Groups: s.APIs.Groups()}).Names()
	if at := slices.Index(names, distro.OpenShift); at >= 0 && c.OpenShift != nil && c.OpenShift.Version != "" {
		names[at] += "@" + c.OpenShift.Version
	}
	return names
}
