package cluster

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	discoveryv2 "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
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

// APIs reads discovery. client-go's own discovery client would fail, and retry, over one broken group.
func (v *View) APIs(ctx context.Context) (APIs, error) {
	if v.Stored != nil {
		return v.Stored.APIs, v.Stored.extent.doubt(discoveryResource, "")
	}
	d := discoverer{view: v, apis: APIs{}}
	var coreErr, groupsErr error
	d.reads.Go(func() { coreErr = d.root(ctx, "/api") })
	d.reads.Go(func() { groupsErr = d.root(ctx, "/apis") })
	d.reads.Wait()
	if groupsErr != nil {
		return nil, groupsErr
	}
	// Any resource may be in the version that is missing. A group with none listed counts as serving them all.
	for _, group := range d.broken {
		d.apis[group] = map[string]APIResource{}
	}
	return d.apis, coreErr
}

// GuessesAPIs reports whether the view is of manifests alone, which do not say what else the cluster serves.
func (v *View) GuessesAPIs() bool { return v.Stored != nil && v.Stored.Kind != snapshotKind }

// Kubernetes 1.27 to 1.29 serve the aggregated form as v2beta1.
const acceptDiscovery = discovery.AcceptV2 + ",application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList," + discovery.AcceptV1

type discoverer struct {
	view  *View
	reads sync.WaitGroup
	mu    sync.Mutex
	apis  APIs
	// broken holds the groups with a version that did not answer.
	broken []string
}

func (d *discoverer) root(ctx context.Context, path string) error {
	body, err := d.view.Client.Get(ctx, path, nil, acceptDiscovery)
	if err != nil {
		return err
	}
	// An answer is aggregated (items), or from before 1.27 (versions under /api, groups under /apis).
	var answer struct {
		Items    []discoveryv2.APIGroupDiscovery `json:"items"`
		Versions []string                        `json:"versions"`
		Groups   []metav1.APIGroup               `json:"groups"`
	}
	if json.Unmarshal(body, &answer) != nil || len(answer.Items)+len(answer.Versions)+len(answer.Groups) == 0 {
		return probe.ErrEmptyAnswer
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, group := range answer.Items {
		d.apis.add(group.Name, "", APIResource{})
		for _, version := range group.Versions {
			for _, r := range version.Resources {
				if r.ResponseKind != nil {
					hasStatus := slices.ContainsFunc(r.Subresources, func(sub discoveryv2.APISubresourceDiscovery) bool { return sub.Subresource == "status" })
					d.apis.add(group.Name, r.Resource, APIResource{Kind: r.ResponseKind.Kind, Namespaced: r.Scope == discoveryv2.ScopeNamespace, HasStatus: hasStatus, ShortNames: r.ShortNames})
				}
			}
		}
	}
	for _, version := range answer.Versions {
		d.reads.Go(func() { d.groupVersion(ctx, "", path+"/"+version) })
	}
	for _, group := range answer.Groups {
		d.apis.add(group.Name, "", APIResource{})
		for _, version := range group.Versions {
			d.reads.Go(func() { d.groupVersion(ctx, group.Name, path+"/"+version.GroupVersion) })
		}
	}
	return nil
}

func (d *discoverer) groupVersion(ctx context.Context, group, path string) {
	var list metav1.APIResourceList
	body, err := d.view.Client.Get(ctx, path, nil, runtime.ContentTypeJSON)
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil || json.Unmarshal(body, &list) != nil || list.GroupVersion == "" {
		d.broken = append(d.broken, group)
	}
	for _, r := range list.APIResources {
		hasStatus := slices.ContainsFunc(list.APIResources, func(other metav1.APIResource) bool { return other.Name == r.Name+"/status" })
		d.apis.add(group, r.Name, APIResource{Kind: r.Kind, Namespaced: r.Namespaced, HasStatus: hasStatus, ShortNames: r.ShortNames})
	}
}
