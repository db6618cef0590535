package distro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// ProjectAnnotation puts a namespace into a Rancher project. Its value is CLUSTER:PROJECT.
const ProjectAnnotation = "field.cattle.io/projectId"

// Metadata is the labels and annotations of a namespace.
type Metadata struct {
	Labels      map[string]string
	Annotations map[string]string
}

// NamespaceWrite is the action of setting labels or annotations on a namespace.
type NamespaceWrite struct {
	Namespace string
	Set       Metadata
	// Current is empty if the namespace does not exist or could not be read.
	Current Metadata
}

// NamespaceWrite returns what the write costs beyond the right to write namespaces.
// Rancher's webhook asks only when a value changes, so a need is a warning if the value is already there.
func (s Set) NamespaceWrite(write NamespaceWrite) []Need {
	version := s.version(Rancher)
	if !s.Has(Rancher) || before(version, "2.7.2") {
		return nil
	}
	projectID, setsProject := write.Set.Annotations[ProjectAnnotation]
	if !setsProject {
		projectID = write.Current.Annotations[ProjectAnnotation]
	}
	cluster, project, inProject := strings.Cut(projectID, ":")

	var needs []Need
	if sets, changes := podSecurityLabels(write); sets {
		need := rancherNeed("updatepsa", report.RancherUpdatePSA, "the Pod Security label", write.Namespace, changes)
		named := need.Check
		named.Namespace, named.Name = cluster, project
		switch {
		case inProject && version == nil:
			// The unnamed grant serves every version; the named one is enough from 2.12.
			need.Unless = []probe.Check{named}
		case inProject && !before(version, "2.12.0"):
			need.Check = named
		}
		needs = append(needs, need)
	}
	if setsProject && inProject && !before(version, "2.7.4") {
		changes := write.Current.Annotations[ProjectAnnotation] != projectID
		need := rancherNeed("manage-namespaces", report.RancherManageNamespaces, "the project annotation", write.Namespace, changes)
		need.Check.Name = project
		needs = append(needs, need)
	}
	return needs
}

// RancherWordsRefusalsApart reports whether Rancher is known to be 2.11 or later. Before, its webhook
// answers a lack of manage-namespaces with the same words as a lack of updatepsa.
func (s Set) RancherWordsRefusalsApart() bool {
	version := s.version(Rancher)
	return version != nil && !before(version, "2.11.0")
}

// NamespaceRestore returns what it costs to create any namespace with any labels and annotations.
func (s Set) NamespaceRestore() []Need {
	needs := s.NamespaceWrite(NamespaceWrite{Set: Metadata{
		Labels:      map[string]string{"pod-security.kubernetes.io/enforce": "any"},
		Annotations: map[string]string{ProjectAnnotation: ":"},
	}})
	for i := range needs {
		needs[i].Unless, needs[i].Severity = nil, report.Warning
	}
	return needs
}

func rancherNeed(verb string, code report.Code, what, namespace string, changes bool) Need {
	need := Need{Check: probe.Check{Verb: verb, Group: RancherGroup, Resource: "projects"}, Code: code, Distribution: Rancher}
	switch {
	case namespace == "":
		need.Message = fmt.Sprintf("Rancher will refuse %s on a namespace that this account restores", what)
	case changes:
		need.Message = fmt.Sprintf("Rancher will refuse %s that this account sets on namespace %s", what, namespace)
	default:
		need.Severity = report.Warning
		need.Message = fmt.Sprintf("Namespace %s already has %s, but Rancher will refuse this account when it has to be set again", namespace, what)
	}
	return need
}

func podSecurityLabels(write NamespaceWrite) (sets, changes bool) {
	for _, mode := range []string{"enforce", "audit", "warn", "enforce-version", "audit-version", "warn-version"} {
		key := "pod-security.kubernetes.io/" + mode
		if value, ok := write.Set.Labels[key]; ok {
			sets = true
			changes = changes || write.Current.Labels[key] != value
		}
	}
	return sets, changes
}

// RestrictedExemptions returns the namespaces that the template rancher-restricted
// exempts in this Rancher version, and false if the version is unknown.
func (s Set) RestrictedExemptions() ([]string, bool) {
	version := s.version(Rancher)
	if version == nil {
		return nil, false
	}
	var exempt []string
	for _, change := range []struct {
		from        string
		add, remove []string
	}{
		{from: "2.7.2", add: []string{
			"cattle-csp-adapter-system", "cattle-epinio-system", "cattle-externalip-system", "cattle-fleet-system",
			"cattle-gatekeeper-system", "cattle-istio-system", "cattle-logging-system", "cattle-monitoring-system",
			"cattle-neuvector-system", "cattle-sriov-system", "cattle-system", "cattle-ui-plugin-system",
			"cattle-windows-gmsa-system", "cis-operator-system", "ingress-nginx", "istio-system", "kube-system",
			"longhorn-system", "rancher-alerting-drivers", "tigera-operator",
		}},
		{from: "2.7.7", add: []string{"cattle-fleet-local-system", "cattle-provisioning-capi-system"}},
		{from: "2.12.0", add: []string{"compliance-operator-system"}},
		{from: "2.13.0", add: []string{"cattle-turtles-system"}},
		{from: "2.14.0", remove: []string{"cattle-provisioning-capi-system"}},
	} {
		if !before(version, change.from) {
			exempt = slices.DeleteFunc(append(exempt, change.add...), func(name string) bool { return slices.Contains(change.remove, name) })
		}
	}
	slices.Sort(exempt)
	return exempt, true
}
