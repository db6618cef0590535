package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	discoveryv2 "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// noteFacts takes what the groups of a pattern find: the server's version, a kubelet's, that of openshift, the time of the
// collection, the account of a pod in a namespace, and a resource whose listing has failed there. The pattern may be nil.
func (r *reader) noteFacts(pattern *regexp.Regexp, data []byte) {
	if pattern == nil {
		return
	}
	c := &r.objects.Collection
	for _, match := range pattern.FindAllStringSubmatch(strings.ReplaceAll(string(data), "\r", ""), -1) {
		found := groups(pattern, match)
		c.Version, c.KubeletVersion = cmp.Or(c.Version, versionOf(found["version"])), cmp.Or(c.KubeletVersion, versionOf(found["kubelet"]))
		if c.OpenShift != nil {
			c.OpenShift.Version = cmp.Or(c.OpenShift.Version, strings.TrimPrefix(versionOf(found["openshift"]), "v"))
		}
		for _, layout := range []string{time.RFC3339, time.UnixDate, "2006-01-02 15:04:05 -0700"} {
			if at, err := time.Parse(layout, found["time"]); err == nil && at.After(r.collected) {
				r.collected = at
			}
		}
		if found["account"] != "" {
			r.accounts[rbac.Ref{Namespace: found["namespace"], Name: found["pod"]}] = found["account"]
		}
		if found["failed"] != "" {
			r.failed[cluster.Scope{Resource: found["failed"], Namespace: found["namespace"]}] = true
		}
	}
}

// versionOf returns a version as a server writes it, and "" for text that is none.
func versionOf(text string) string {
	if _, err := semver.StrictNewVersion(strings.TrimPrefix(text, "v")); err != nil {
		return ""
	}
	return "v" + strings.TrimPrefix(text, "v")
}

// addDiscovery reads aggregated discovery, an array of groups or of resource lists, or the table of kubectl api-resources.
func addDiscovery(apis cluster.APIs, data []byte) error {
	if bytes.Contains(data, []byte(" APIVERSION ")) {
		for line := range strings.Lines(string(data)) {
			// The short names are the only column that may be empty.
			cells := strings.Fields(line)
			if at := slices.IndexFunc(cells, func(cell string) bool { return cell == "true" || cell == "false" }); (at == 2 || at == 3) && at+1 < len(cells) {
				resource := metav1.APIResource{Name: cells[0], Namespaced: cells[at] == "true", Kind: cells[at+1]}
				apis.AddList(&metav1.APIResourceList{GroupVersion: cells[at-1], APIResources: []metav1.APIResource{resource}})
			}
		}
		return nil
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		var aggregated discoveryv2.APIGroupDiscoveryList
		err := yaml.Unmarshal(data, &aggregated)
		apis.AddAggregated(aggregated.Items)
		return err
	}
	var entries []struct {
		metav1.APIResourceList
		Group string `json:"name"`
	}
	err := json.Unmarshal(data, &entries)
	for i := range entries {
		apis.AddList(&entries[i].APIResourceList)
		apis.AddGroup(entries[i].Group)
	}
	return err
}
