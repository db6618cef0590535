package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

// Files is what a set of files holds: manifests, and at most one snapshot.
type Files struct {
	snapshot *Snapshot
	objects  []manifest.Object
}

// ReadFiles reads files, folders or standard input.
func ReadFiles(paths []string, stdin io.Reader) (*Files, error) {
	documents, err := manifest.Read(paths, stdin)
	if err != nil {
		return nil, err
	}
	objects, err := manifest.Objects(documents)
	if err != nil {
		return nil, err
	}
	if len(objects) == 0 {
		names := make([]string, len(paths))
		for i, path := range paths {
			names[i] = manifest.Name(path)
		}
		return nil, fmt.Errorf("no Kubernetes object in %s: pass a snapshot, the output of kubectl get -o yaml or of helm template, or an OLM bundle", strings.Join(names, ", "))
	}
	files := &Files{}
	for _, object := range objects {
		if object.Kind != snapshotKind || !strings.HasPrefix(object.Group, "rbacdoctor") {
			files.objects = append(files.objects, object)
			continue
		}
		if files.snapshot != nil {
			return nil, object.Source.Errorf(1, "this is a second snapshot: pass one at a time")
		}
		if files.snapshot, err = decodeSnapshot(object); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Under returns the manifests that were read from a file, or from the files in a folder.
func (f *Files) Under(path string) *Files {
	name := manifest.Name(path)
	return &Files{snapshot: f.snapshot, objects: slices.DeleteFunc(slices.Clone(f.objects), func(o manifest.Object) bool {
		below, err := filepath.Rel(name, o.Source.File)
		return err != nil || !filepath.IsLocal(below)
	})}
}

// With returns these manifests, and then the others.
func (f *Files) With(others *Files) *Files {
	return &Files{snapshot: f.snapshot, objects: slices.Concat(f.objects, others.objects)}
}

// Declared returns the manifests' objects as written. Those with no namespace take the one given.
func (f *Files) Declared(namespace string) (*Snapshot, error) {
	if f.snapshot != nil {
		return nil, errors.New("a snapshot says what a cluster has, not what an account needs: pass it to --from, and manifests here")
	}
	s := &Snapshot{APIs: BuiltInAPIs(), extent: rendered{}}
	bundled, err := s.addObjects(f.objects, namespace)
	for _, csv := range bundled {
		s.Workloads = append(s.Workloads, csv.workloads()...)
	}
	return s, err
}

// Cluster returns the cluster that the files describe: the snapshot, or else an empty one, after the
// manifests are applied to it. assumed holds the distributions that the user has named.
func (f *Files) Cluster(namespace string, assumed distro.Set) (*Snapshot, error) {
	s := f.snapshot
	if s != nil && len(f.objects) == 0 {
		return s, nil
	}
	if s == nil {
		s = &Snapshot{APIs: BuiltInAPIs()}
	}
	bundled, err := s.addObjects(f.objects, namespace)
	if err != nil {
		return nil, err
	}
	for _, csv := range bundled {
		s.install(csv)
	}
	if f.snapshot == nil {
		if s.extent = (rendered{hasAccounts: len(s.Accounts) > 0}); isDump(f.objects) {
			s.extent = dumpOf(f.objects, s.Workloads)
		}
		if assumed.Has(distro.OpenShift) || s.APIs.Serves(distro.SCCGroup) {
			s.supplyDefaultSCCs(podfit.ReleaseOf(assumed.Version(distro.OpenShift), ""))
		}
		if err := s.supplyBuiltIns(assumed.Version(distro.Kubernetes)); err != nil {
			return nil, err
		}
	}
	s.keepLatest()
	s.aggregate()
	return s, nil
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

// addObjects also returns the CSVs that OLM has not installed yet.
func (s *Snapshot) addObjects(objects []manifest.Object, namespace string) ([]*csvObject, error) {
	var bundled []*csvObject
	for _, object := range objects {
		if object.Kind != "ClusterServiceVersion" {
			if err := s.addObject(object, namespace); err != nil {
				return nil, err
			}
			continue
		}
		wire := &csvObject{}
		if err := object.Decode(wire); err != nil {
			return nil, err
		}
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
	return bundled, nil
}

func (s *Snapshot) addObject(o manifest.Object, namespace string) error {
	group := o.Group
	if group == "extensions" {
		group = "apps"
	}
	// A hand-written excerpt may lack its apiVersion.
	is := func(wantGroup, wantKind string) bool {
		return o.Kind == wantKind && (group == wantGroup || o.Version == "")
	}
	if err := checkRBACVersion(o); err != nil {
		return err
	}
	switch {
	case is("", "Namespace"):
		return add(o, "", namespaceOf, &s.Namespaces)
	case is("", "ServiceAccount"):
		return cmp.Or(add(o, namespace, accountOf, &s.Accounts), checkAccountName(o, "default/"+o.Name))
	case is(rbacGroup, "Role"):
		return cmp.Or(add(o, namespace, roleOf, &s.Roles), checkRole(o))
	case is(rbacGroup, "ClusterRole"):
		return cmp.Or(add(o, "", clusterRoleOf, &s.ClusterRoles), checkRole(o))
	case is(rbacGroup, "RoleBinding"):
		return cmp.Or(add(o, namespace, roleBindingOf, &s.RoleBindings), checkBinding(o))
	case is(rbacGroup, "ClusterRoleBinding"):
		return cmp.Or(add(o, "", clusterRoleBindingOf, &s.ClusterRoleBindings), checkBinding(o))
	case is("apps", "Deployment"):
		return add(o, namespace, deploymentOf, &s.Workloads)
	case is("apps", "StatefulSet"):
		return add(o, namespace, statefulSetOf, &s.Workloads)
	case is("apps", "DaemonSet"):
		return add(o, namespace, daemonSetOf, &s.Workloads)
	case is("apps", "ReplicaSet"):
		return add(o, namespace, replicaSetOf, &s.Workloads)
	case is("batch", "CronJob"):
		return add(o, namespace, cronJobOf, &s.Workloads)
	case is("batch", "Job"):
		return add(o, namespace, jobOf, &s.Workloads)
	case is("", "Pod"):
		return add(o, namespace, podOf, &s.Workloads)
	case is("admissionregistration.k8s.io", "ValidatingWebhookConfiguration"):
		return add(o, "", webhooksOf, &s.Webhooks)
	case o.Kind == "SecurityContextConstraints":
		return add(o, "", sccOf, &s.SCCs)
	case o.Group == UserGroup && o.Kind == "Group":
		return add(o, "", groupOf, &s.groups)
	case is(distro.RancherGroup, "PodSecurityAdmissionConfigurationTemplate"):
		return add(o, "", templateOf, &s.Templates)
	case is(distro.RancherGroup, "Setting") && o.Name == serverVersionName:
		var version setting
		err := o.Decode(&version)
		s.rancherVersion = version.Value
		return err
	case is("apiextensions.k8s.io", "CustomResourceDefinition"):
		return s.addCRD(o)
	}
	return checkKindCase(o)
}

func add[Wire, T any](object manifest.Object, namespace string, convert func(*Wire) T, into *[]T) error {
	wire := new(Wire)
	if err := object.Decode(wire); err != nil {
		return err
	}
	if meta, ok := any(wire).(metav1.Object); ok {
		if meta.GetName()+meta.GetGenerateName() == "" {
			return object.Source.Errorf(1, "the %s has no metadata.name, so the API server would reject it: give it one", object.Kind)
		}
		meta.SetNamespace(cmp.Or(meta.GetNamespace(), namespace))
	}
	item := convert(wire)
	*into = append(*into, item)
	if workload, ok := any(item).(Workload); ok {
		return checkWorkload(object, &workload)
	}
	return nil
}

func (s *Snapshot) addCRD(object manifest.Object) error {
	var crd struct {
		Spec struct {
			Group string `json:"group"`
			Scope string `json:"scope"`
			Names struct {
				Plural     string   `json:"plural"`
				Kind       string   `json:"kind"`
				ShortNames []string `json:"shortNames"`
			} `json:"names"`
			Versions []struct {
				Subresources struct {
					Status *struct{} `json:"status"`
				} `json:"subresources"`
			} `json:"versions"`
		} `json:"spec"`
	}
	err := object.Decode(&crd)
	resource := APIResource{Kind: crd.Spec.Names.Kind, Namespaced: crd.Spec.Scope != "Cluster", ShortNames: crd.Spec.Names.ShortNames}
	for _, version := range crd.Spec.Versions {
		resource.HasStatus = resource.HasStatus || version.Subresources.Status != nil
	}
	if s.APIs != nil {
		s.APIs.add(crd.Spec.Group, crd.Spec.Names.Plural, resource)
	}
	return err
}

// keepLatest lets a later object replace an earlier one of its name, as applying them would.
func (s *Snapshot) keepLatest() {
	s.Namespaces, s.Accounts, s.CSVs = latest(s.Namespaces, Namespace.Key), latest(s.Accounts, Account.Key), latest(s.CSVs, CSV.Key)
	s.Roles, s.ClusterRoles, s.SCCs = latest(s.Roles, rbac.Role.Key), latest(s.ClusterRoles, rbac.Role.Key), latest(s.SCCs, Policy.Key)
	s.RoleBindings, s.ClusterRoleBindings = latest(s.RoleBindings, rbac.Binding.Key), latest(s.ClusterRoleBindings, rbac.Binding.Key)
	s.Workloads = latest(s.Workloads, func(w Workload) rbac.Ref { return rbac.Ref{Namespace: w.Namespace, Name: w.Kind + "/" + w.Name} })
}

// latest keeps the last item of each name, in the API server's order.
func latest[T any](items []T, key func(T) rbac.Ref) []T {
	slices.Reverse(items)
	slices.SortStableFunc(items, func(a, b T) int {
		return cmp.Or(cmp.Compare(key(a).Namespace, key(b).Namespace), cmp.Compare(key(a).Name, key(b).Name))
	})
	return slices.CompactFunc(items, func(a, b T) bool { return key(a) == key(b) })
}
