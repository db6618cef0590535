package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

const csvKind = "ClusterServiceVersion"

// ReadKinds returns the kinds that the checks read, by their resources.
func ReadKinds() map[string]schema.GroupVersionKind {
	kinds := map[string]schema.GroupVersionKind{}
	for apiVersion, names := range map[string]string{
		"v1": "Namespace ServiceAccount Pod", "apps/v1": "Deployment StatefulSet DaemonSet ReplicaSet", "batch/v1": "Job CronJob",
		rbacAPI: "Role ClusterRole RoleBinding ClusterRoleBinding", "admissionregistration.k8s.io/v1": "ValidatingWebhookConfiguration",
		"apiextensions.k8s.io/v1": "CustomResourceDefinition", "operators.coreos.com/v1alpha1": csvKind, userGroup + "/v1": "Group",
		distro.SCCGroup + "/v1": "SecurityContextConstraints", distro.RancherGroup + "/v3": "Setting PodSecurityAdmissionConfigurationTemplate",
	} {
		for kind := range strings.FieldsSeq(names) {
			kinds[strings.TrimSuffix(strings.ToLower(kind), "s")+"s"] = schema.FromAPIVersionAndKind(apiVersion, kind)
		}
	}
	return kinds
}

// decoded is objects in the form that the checks read. Those with no namespace are in unplaced.
type decoded struct {
	Snapshot
	csvs []*csvObject
	// lists holds the lists that rules share.
	lists map[string][]string
}

func newDecoded() decoded {
	return decoded{Snapshot: Snapshot{APIs: APIs{}}, lists: map[string][]string{}}
}

func (s *decoded) add(o manifest.Object) error {
	const namespace = unplaced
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
	case o.Kind == csvKind:
		return add(o, "", func(csv *csvObject) *csvObject { return csv }, &s.csvs)
	case is("", "Namespace"):
		return add(o, "", namespaceOf, &s.Namespaces)
	case is("", "ServiceAccount"):
		return cmp.Or(checkAccountName(o, "default/"+cmp.Or(o.Name, "unnamed")), add(o, namespace, accountOf, &s.Accounts))
	case is(rbacGroup, "Role"):
		return add(o, namespace, func(role *rbacv1.ClusterRole) rbac.Role {
			return roleOf(&rbacv1.Role{ObjectMeta: role.ObjectMeta, Rules: s.compact(role.Rules)})
		}, &s.Roles)
	case is(rbacGroup, "ClusterRole"):
		return add(o, "", func(role *rbacv1.ClusterRole) rbac.Role {
			role.Rules = s.compact(role.Rules)
			return clusterRoleOf(role)
		}, &s.ClusterRoles)
	case is(rbacGroup, "RoleBinding"):
		return add(o, namespace, roleBindingOf, &s.RoleBindings)
	case is(rbacGroup, "ClusterRoleBinding"):
		return add(o, "", func(b *rbacv1.RoleBinding) rbac.Binding {
			return clusterRoleBindingOf(&rbacv1.ClusterRoleBinding{ObjectMeta: b.ObjectMeta, RoleRef: b.RoleRef, Subjects: b.Subjects})
		}, &s.ClusterRoleBindings)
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
	case o.Group == userGroup && o.Kind == "Group":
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
	if err := decodeChecked(object, wire); err != nil {
		return err
	}
	if meta, ok := any(wire).(metav1.Object); ok {
		if meta.GetName()+meta.GetGenerateName() == "" {
			return object.Source.Errorf(1, "the %s has no metadata.name, so the API server would reject it: give it one", object.Kind)
		}
		meta.SetNamespace(cmp.Or(meta.GetNamespace(), namespace))
	}
	item := convert(wire)
	if workload, ok := any(&item).(*Workload); ok {
		if err := checkWorkload(object, workload); err != nil {
			return err
		}
	}
	*into = append(*into, item)
	return nil
}

func decodeChecked(object manifest.Object, wire any) error {
	switch wire := wire.(type) {
	case *rbacv1.ClusterRole:
		return cmp.Or(object.DecodeStrictly(wire), checkRole(object, wire))
	case *rbacv1.RoleBinding:
		return cmp.Or(object.DecodeStrictly(wire), checkBinding(object, wire))
	}
	return object.Decode(wire)
}

// compact lets rules share their equal lists, which in a large dump take more memory than their text.
func (s *decoded) compact(rules []rbacv1.PolicyRule) []rbacv1.PolicyRule {
	const maxShared = 10_000
	for i := range rules {
		for _, list := range []*[]string{&rules[i].Verbs, &rules[i].APIGroups, &rules[i].Resources} {
			key := strconv.Itoa(len(*list)) + strings.Join(*list, "\x00")
			if shared, known := s.lists[key]; known {
				*list = shared
			} else if *list = slices.Clone(*list); len(s.lists) < maxShared {
				s.lists[key] = slices.Clip(*list)
			}
		}
	}
	return slices.Clone(rules)
}

func (s *decoded) addCRD(object manifest.Object) error {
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
	s.APIs.add(crd.Spec.Group, crd.Spec.Names.Plural, resource)
	return err
}
