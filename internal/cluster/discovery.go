package cluster

import (
	"context"
	"encoding/json"
	"sync"

	discoveryv2 "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/discovery"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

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
func (v *View) GuessesAPIs() bool {
	return v.Stored != nil && v.Stored.Kind != SnapshotKind && !v.Stored.hasDiscovery
}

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
	d.apis.AddAggregated(answer.Items)
	for _, version := range answer.Versions {
		d.reads.Go(func() { d.groupVersion(ctx, "", path+"/"+version) })
	}
	for _, group := range answer.Groups {
		d.apis.AddGroup(group.Name)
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
	d.apis.AddList(&list)
}
