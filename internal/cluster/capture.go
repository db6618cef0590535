package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

// Capture says what to put into a snapshot.
type Capture struct {
	// Namespace limits it, unless empty.
	Namespace string
	// OtherNamespaces are those that the operators of Namespace write to.
	OtherNamespaces []string
	// Reads returns the part of a pod template's labels, arguments and environment that profiles read.
	Reads func(*Workload) (labels map[string]string, containers map[string]corev1.Container)
}

// Capture copies the allow-listed fields of the cluster's objects.
func (v *View) Capture(ctx context.Context, apis APIs, options Capture) *Snapshot {
	s := &Snapshot{
		APIVersion: snapshotAPIVersion, Kind: SnapshotKind, FormatVersion: snapshotFormat,
		Namespace: options.Namespace, Version: v.Version(), APIs: apis, Unread: map[string]string{},
	}
	c := &capturer{snapshot: s}
	if apis == nil {
		c.note(discoveryResource, errors.New("failed"))
	}
	captureList(ctx, c, v.Accounts, accountsResource, options.Namespace, &s.Accounts)
	captureList(ctx, c, v.ClusterRoles, clusterRolesResource, "", &s.ClusterRoles)
	captureList(ctx, c, v.ClusterRoleBindings, clusterRoleBindingsResource, "", &s.ClusterRoleBindings)
	captureList(ctx, c, v.Roles, rolesResource, "", &s.Roles)
	captureList(ctx, c, v.RoleBindings, roleBindingsResource, "", &s.RoleBindings)
	captureList(ctx, c, v.Webhooks, webhooksResource, "", &s.Webhooks)
	if options.Namespace == "" {
		captureList(ctx, c, v.Namespaces, namespacesResource, "", &s.Namespaces)
	} else {
		c.reads.Go(func() { c.namedNamespaces(ctx, v, append(options.OtherNamespaces, options.Namespace)) })
	}
	if apis.Serves(distro.SCCGroup) {
		captureList(ctx, c, v.SCCs, sccsResource, "", &s.SCCs)
	}
	if apis.Serves("policy/podsecuritypolicies") {
		captureList(ctx, c, v.PSPs, pspsResource, "", &s.PSPs)
	}
	if apis.Serves(csvAPI) {
		captureList(ctx, c, v.CSVs, csvsResource, options.Namespace, &s.CSVs)
	}
	if apis.Serves(distro.RancherGroup + "/" + templatesResource) {
		captureList(ctx, c, v.Templates, templatesResource, "", &s.Templates)
	}
	workloads, _ := v.Workloads(ctx, options.Namespace)
	for _, kind := range WorkloadKinds() {
		_, err := v.workloads[kind.Kind].List(ctx, options.Namespace)
		c.note(kind.Resource, err)
	}
	c.reads.Wait()

	s.Workloads = make([]Workload, len(workloads))
	for i, workload := range workloads {
		labels, read := options.Reads(&workload)
		workload.Template = pruneTemplate(&workload.Template, labels, read)
		s.Workloads[i] = workload
	}
	for i := range s.Namespaces {
		s.Namespaces[i] = pruneNamespace(s.Namespaces[i])
	}
	if options.Namespace != "" {
		s.limitRBAC()
	}
	return s
}

// csvAPI is the API of ClusterServiceVersions, as APIs.Serves takes it.
const csvAPI = "operators.coreos.com/clusterserviceversions"

type capturer struct {
	snapshot *Snapshot
	reads    sync.WaitGroup
	mu       sync.Mutex
}

// note keeps the kind of error alone, since its text can hold the caller's name and the server's address.
func (c *capturer) note(resource string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case apierrors.IsForbidden(err):
		c.snapshot.Unread[resource] = readForbidden
	case err != nil:
		c.snapshot.Unread[resource] = readFailed
	}
}

func captureList[T keyed](ctx context.Context, c *capturer, table *Table[T], resource, namespace string, into *[]T) {
	c.reads.Go(func() {
		items, err := table.List(ctx, namespace)
		if err != nil && namespace == "" && (resource == rolesResource || resource == roleBindingsResource) && c.snapshot.Namespace != "" {
			items, _ = table.List(ctx, c.snapshot.Namespace)
		}
		*into = append([]T{}, items...)
		c.note(resource, err)
	})
}

func (c *capturer) namedNamespaces(ctx context.Context, v *View, names []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if namespace, err := v.Namespaces.Get(ctx, rbac.Ref{Name: name}); err == nil {
			c.snapshot.Namespaces = append(c.snapshot.Namespaces, namespace)
		} else if !errors.Is(err, ErrNotFound) {
			c.note(namespacesResource, err)
		}
	}
}

// limitRBAC drops other namespaces' roles and bindings, but for those that reach this one's accounts.
func (s *Snapshot) limitRBAC() {
	groups := []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + s.Namespace}
	bound := map[rbac.Ref]bool{}
	s.RoleBindings = slices.DeleteFunc(s.RoleBindings, func(b rbac.Binding) bool {
		keep := b.Namespace == s.Namespace || slices.ContainsFunc(b.Subjects, func(subject rbacv1.Subject) bool {
			account, _ := b.AccountOf(subject)
			return account.Namespace == s.Namespace || subject.Kind == rbacv1.GroupKind && slices.Contains(groups, subject.Name)
		})
		bound[b.Role()] = bound[b.Role()] || keep
		return !keep
	})
	s.Roles = slices.DeleteFunc(s.Roles, func(r rbac.Role) bool { return r.Namespace != s.Namespace && !bound[r.Ref] })
}

func pruneNamespace(namespace Namespace) Namespace {
	return Namespace{
		Ref:    namespace.Ref,
		Labels: onlyKeys(namespace.Labels, "pod-security.kubernetes.io/", "openshift.io/run-level"),
		Annotations: onlyKeys(namespace.Annotations,
			distro.ProjectAnnotation, podfit.UIDRangeAnnotation, podfit.GroupsAnnotation, podfit.LevelAnnotation),
	}
}

// onlyKeys keeps the listed keys. One that ends in a slash is a prefix.
func onlyKeys(values map[string]string, keys ...string) map[string]string {
	kept := maps.Clone(values)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		return !slices.ContainsFunc(keys, func(k string) bool { return k == key || strings.HasSuffix(k, "/") && strings.HasPrefix(key, k) })
	})
	return kept
}
