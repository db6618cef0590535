package cluster

import (
	"maps"
	"slices"
	"strings"

	discoveryv2 "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// APIs maps a group to its served resources. A group whose discovery is broken has none.
type APIs map[string]map[string]APIResource

// APIResource is what discovery says of a resource.
type APIResource struct {
	Kind       string `json:"kind"`
	Namespaced bool   `json:"namespaced"`
	// HasStatus means that it has the subresource status.
	HasStatus  bool     `json:"hasStatus,omitempty"`
	ShortNames []string `json:"shortNames,omitempty"`
}

// Groups returns the served groups.
func (a APIs) Groups() []string { return slices.Sorted(maps.Keys(a)) }

// Serves takes GROUP or GROUP/RESOURCE.
func (a APIs) Serves(api string) bool {
	group, resource, _ := strings.Cut(api, "/")
	resources, served := a[group]
	_, listed := resources[resource]
	return listed || served && (resource == "" || len(resources) == 0)
}

// Lists reports whether discovery names that very resource.
func (a APIs) Lists(group, resource string) bool {
	_, listed := a[group][resource]
	return listed
}

// ResourceOf returns the resource of a kind, or "" if discovery lacks it.
func (a APIs) ResourceOf(group, kind string) string {
	for name, resource := range a[group] {
		if resource.Kind == kind && kind != "" {
			return name
		}
	}
	return ""
}

// ClusterScoped reports whether the resource is known to have no namespace.
func (a APIs) ClusterScoped(group, resource string) bool {
	if served, listed := a[group][resource]; listed {
		return !served.Namespaced
	}
	return knownClusterScoped(group, resource)
}

func (a APIs) add(group, name string, resource APIResource) {
	if a[group] == nil {
		a[group] = map[string]APIResource{}
	}
	if name != "" && !strings.Contains(name, "/") {
		a[group][name] = resource
	}
}

// AddGroup adds a group whose resources may not be known.
func (a APIs) AddGroup(group string) { a.add(group, "", APIResource{}) }

// AddAggregated adds what aggregated discovery lists.
func (a APIs) AddAggregated(groups []discoveryv2.APIGroupDiscovery) {
	for _, group := range groups {
		a.AddGroup(group.Name)
		for _, version := range group.Versions {
			for _, r := range version.Resources {
				if r.ResponseKind != nil {
					hasStatus := slices.ContainsFunc(r.Subresources, func(sub discoveryv2.APISubresourceDiscovery) bool { return sub.Subresource == "status" })
					a.add(group.Name, r.Resource, APIResource{Kind: r.ResponseKind.Kind, Namespaced: r.Scope == discoveryv2.ScopeNamespace, HasStatus: hasStatus, ShortNames: r.ShortNames})
				}
			}
		}
	}
}

// AddList adds the resources of one group and version.
func (a APIs) AddList(list *metav1.APIResourceList) {
	group := schema.FromAPIVersionAndKind(list.GroupVersion, "").Group
	for _, r := range list.APIResources {
		hasStatus := slices.ContainsFunc(list.APIResources, func(other metav1.APIResource) bool { return other.Name == r.Name+"/status" })
		a.add(group, r.Name, APIResource{Kind: r.Kind, Namespaced: r.Namespaced, HasStatus: hasStatus, ShortNames: r.ShortNames})
	}
}

func (a APIs) addAll(others APIs) {
	for group, resources := range others {
		a.AddGroup(group)
		maps.Copy(a[group], resources)
	}
}

func knownClusterScoped(group, resource string) bool {
	switch group {
	case "admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "authentication.k8s.io",
		"flowcontrol.apiserver.k8s.io", "node.k8s.io", "config.openshift.io":
		return true
	case "storage.k8s.io":
		return resource != "csistoragecapacities"
	case "authorization.k8s.io":
		return resource != "localsubjectaccessreviews"
	}
	return slices.Contains([]string{
		"/nodes", "/namespaces", "/persistentvolumes", "/componentstatuses", "/users", "/groups", "metrics.k8s.io/nodes",
		"certificates.k8s.io/certificatesigningrequests", "certificates.k8s.io/signers", "certificates.k8s.io/clustertrustbundles",
		"rbac.authorization.k8s.io/clusterroles", "rbac.authorization.k8s.io/clusterrolebindings",
		"networking.k8s.io/ingressclasses", "networking.k8s.io/ipaddresses", "networking.k8s.io/servicecidrs",
		"resource.k8s.io/deviceclasses", "resource.k8s.io/resourceslices", "scheduling.k8s.io/priorityclasses",
		"policy/podsecuritypolicies", "extensions/podsecuritypolicies", "security.openshift.io/securitycontextconstraints",
	}, group+"/"+resource)
}

// IsKubernetesGroup reports whether the group is one of Kubernetes' own, now or in the past.
func IsKubernetesGroup(group string) bool {
	return scheme.Scheme.IsGroupRegistered(group) || group == "apiextensions.k8s.io" || group == "apiregistration.k8s.io"
}

// BuiltInAPIs returns the stable APIs of current Kubernetes, for when there is no server to ask.
func BuiltInAPIs() APIs {
	apis := APIs{}
	apis.add("apiextensions.k8s.io", "customresourcedefinitions", APIResource{Kind: "CustomResourceDefinition"})
	apis.add("apiregistration.k8s.io", "apiservices", APIResource{Kind: "APIService"})
	for kind := range scheme.Scheme.AllKnownTypes() {
		stable := kind.Version == "v1" || kind.Version == "v2"
		if stable && (scheme.Scheme.Recognizes(kind.GroupVersion().WithKind(kind.Kind+"List")) || strings.HasSuffix(kind.Kind, "Review")) {
			plural, _ := meta.UnsafeGuessKindToResource(kind)
			apis.add(kind.Group, plural.Resource, APIResource{Kind: kind.Kind, Namespaced: !knownClusterScoped(kind.Group, plural.Resource)})
		}
	}
	return apis
}
