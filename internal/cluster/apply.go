package cluster

import (
	"cmp"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// apply adds objects, and gives those that have no namespace this one. It returns the CSVs that OLM has not installed yet.
func (s *Snapshot) apply(objects *decoded, namespace string) (bundled []*csvObject) {
	place := func(ref *rbac.Ref) {
		if ref.Namespace == unplaced {
			ref.Namespace = namespace
		}
	}
	moveInto(&s.Accounts, &objects.Accounts, func(a *Account) { place(&a.Ref) })
	moveInto(&s.Roles, &objects.Roles, func(r *rbac.Role) { place(&r.Ref) })
	moveInto(&s.RoleBindings, &objects.RoleBindings, func(b *rbac.Binding) { place(&b.Ref) })
	moveInto(&s.Workloads, &objects.Workloads, func(w *Workload) { place(&w.Ref) })
	moveInto(&s.ClusterRoles, &objects.ClusterRoles, nil)
	moveInto(&s.ClusterRoleBindings, &objects.ClusterRoleBindings, nil)
	moveInto(&s.Namespaces, &objects.Namespaces, nil)
	s.Webhooks, s.SCCs, s.Templates = append(s.Webhooks, objects.Webhooks...), append(s.SCCs, objects.SCCs...), append(s.Templates, objects.Templates...)
	s.groups, s.rancherVersion = append(s.groups, objects.groups...), cmp.Or(objects.rancherVersion, s.rancherVersion)
	if s.APIs != nil {
		s.APIs.addAll(objects.APIs)
	}
	for _, wire := range objects.csvs {
		// operator-sdk writes this namespace into every bundle.
		if wire.Metadata.Namespace == "" || wire.Metadata.Namespace == "placeholder" {
			wire.Metadata.Namespace = namespace
		}
		if csv := csvOf(wire); !csv.inactive {
			s.CSVs = append(s.CSVs, csv)
			if wire.Metadata.UID == "" && wire.Status.Phase == "" {
				bundled = append(bundled, wire)
			}
		}
	}
	s.keepLatest()
	s.findLooseRoles(bundled)
	return bundled
}

// moveInto copies nothing if the target is empty, since the list may be most of the memory in use. adjust may be nil.
func moveInto[T any](target, items *[]T, adjust func(*T)) {
	for i := 0; adjust != nil && i < len(*items); i++ {
		adjust(&(*items)[i])
	}
	if len(*target) == 0 {
		*target, *items = *items, nil
	}
	*target, *items = append(*target, *items...), nil
}

// aggregate fills the aggregated roles. In a dump that may lack some of their parts, they also keep the rules
// that the cluster gave them.
func (s *Snapshot) aggregate() {
	before := slices.Clone(s.ClusterRoles)
	rbac.Aggregate(s.ClusterRoles)
	if s.extent.doubt(clusterRolesResource, "") == nil {
		return
	}
	for i := range s.ClusterRoles {
		if role := &s.ClusterRoles[i]; len(role.Aggregates) > 0 {
			role.Rules = slices.Concat(before[i].Rules, role.Rules)
		}
	}
}

// keepLatest lets a later object replace an earlier one of its name, as applying them would.
func (s *Snapshot) keepLatest() {
	s.Namespaces, s.Accounts, s.CSVs = latest(s.Namespaces, Namespace.Key), latest(s.Accounts, Account.Key), latest(s.CSVs, CSV.Key)
	s.Roles, s.ClusterRoles, s.SCCs = latest(s.Roles, rbac.Role.Key), latest(s.ClusterRoles, rbac.Role.Key), latest(s.SCCs, Policy.Key)
	s.RoleBindings, s.ClusterRoleBindings = latest(s.RoleBindings, rbac.Binding.Key), latest(s.ClusterRoleBindings, rbac.Binding.Key)
	s.Workloads = latest(s.Workloads, func(w Workload) rbac.Ref { return rbac.Ref{Namespace: w.Kind + " " + w.Namespace, Name: w.Name} })
}

// latest keeps the last item of each name, in the API server's order.
func latest[T any](items []T, key func(T) rbac.Ref) []T {
	keys, order := make([]rbac.Ref, len(items)), make([]int, len(items))
	for i := range items {
		keys[i], order[i] = key(items[i]), i
	}
	// Positions are sorted in place of the items, which are large.
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(keys[a].Namespace, keys[b].Namespace), cmp.Compare(keys[a].Name, keys[b].Name), b-a)
	})
	if order = slices.CompactFunc(order, func(a, b int) bool { return keys[a] == keys[b] }); len(order) == len(items) && slices.IsSorted(order) {
		return items
	}
	kept := make([]T, len(order))
	for i, position := range order {
		kept[i] = items[position]
	}
	return kept
}
