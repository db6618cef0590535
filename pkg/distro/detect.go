// Package distro knows Kubernetes distributions: how to tell them from facts about a cluster,
// and which extra rights an operator's actions cost on each. It does no I/O.
package distro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// The distributions that change what is checked. Names lists the others too.
const (
	Kubernetes = "kubernetes"
	Rancher    = "rancher"
	OpenShift  = "openshift"
)

const (
	// RancherWebhook is the webhook that guards namespaces. Its siblings' names begin with it.
	RancherWebhook = "rancher.cattle.io.namespaces"
	// RancherGroup is served on every cluster that Rancher manages.
	RancherGroup = "management.cattle.io"
	// SCCGroup is the API group of SecurityContextConstraints.
	SCCGroup = "security.openshift.io"

	// AutopilotWebhook is a mutating webhook configuration that only GKE Autopilot has.
	// The API group auto.gke.io shows nothing, since GKE Standard serves it too.
	AutopilotWebhook = "sasecret-redacter.config.common-webhooks.networking.gke.io"

	routeGroup           = "route.openshift.io"
	openShiftConfigGroup = "config.openshift.io"
)

// Facts is what is known of a cluster.
type Facts struct {
	// GitVersion is the API server's.
	GitVersion string
	// Host is the API server's host name, without the port.
	Host string
	// Groups holds the served API groups.
	Groups []string
	// RancherWebhooks holds the webhooks in the configuration rancher.cattle.io.
	RancherWebhooks []string
	// RancherVersion is empty when unknown.
	RancherVersion string
	// HasAutopilotWebhook means that the mutating webhook configuration AutopilotWebhook exists.
	HasAutopilotWebhook bool
}

// Distribution is a name, with a version where one is known.
type Distribution struct {
	Name    string
	Version string
}

// Set holds the distributions of one cluster. They stack: Rancher on RKE2, ROSA on OpenShift.
type Set []Distribution

// signature says how a distribution shows itself. Any one signal is enough.
type signature struct {
	name string
	// base is the distribution that this one is a variant of.
	base        string
	version     string
	hostSuffix  string
	groupSuffix string
	// unlessGroup cancels the signals, and needsBase makes them count only on top of base.
	unlessGroup string
	needsBase   bool
	webhook     string
	autopilot   bool
	// serves holds the groups to assume when there is no cluster to ask.
	serves []string
}

func signatures() []signature {
	return []signature{
		{name: Rancher, groupSuffix: RancherGroup, webhook: RancherWebhook, serves: []string{RancherGroup}},
		{name: OpenShift, groupSuffix: SCCGroup, serves: []string{SCCGroup, routeGroup, openShiftConfigGroup, "authorization.openshift.io"}},
		{name: "rosa", base: OpenShift, needsBase: true, groupSuffix: "managed.openshift.io"},
		{name: "aro", base: OpenShift, needsBase: true, groupSuffix: "aro.openshift.io"},
		{name: "microshift", base: OpenShift, needsBase: true, groupSuffix: routeGroup, unlessGroup: openShiftConfigGroup},
		{name: "okd", base: OpenShift},
		{name: "eks", version: "-eks-"},
		{name: "gke", version: "-gke."},
		{name: "gke-autopilot", base: "gke", needsBase: true, autopilot: true},
		{name: "aks", hostSuffix: ".azmk8s.io"},
		{name: "k3s", version: "+k3s"},
		{name: "rke2", version: "+rke2"},
		{name: "k0s", version: "+k0s", groupSuffix: "k0sproject.io"},
		{name: "tanzu", version: "+vmware", groupSuffix: "run.tanzu.vmware.com"},
		{name: Kubernetes},
	}
}

func (s signature) shownBy(facts Facts) bool {
	if s.unlessGroup != "" && slices.Contains(facts.Groups, s.unlessGroup) {
		return false
	}
	return s.version != "" && strings.Contains(facts.GitVersion, s.version) ||
		s.hostSuffix != "" && strings.HasSuffix(facts.Host, s.hostSuffix) ||
		s.autopilot && facts.HasAutopilotWebhook ||
		s.webhook != "" && slices.Contains(facts.RancherWebhooks, s.webhook) ||
		s.groupSuffix != "" && slices.ContainsFunc(facts.Groups, func(group string) bool {
			return strings.HasSuffix("."+group, "."+s.groupSuffix)
		})
}

// Names returns every distribution that Parse accepts.
func Names() []string {
	var names []string
	for _, s := range signatures() {
		names = append(names, s.name)
	}
	return names
}

// Detect returns the distributions that the facts show, or plain Kubernetes.
func Detect(facts Facts) Set {
	var set Set
	for _, s := range signatures() {
		if s.shownBy(facts) && (!s.needsBase || set.Has(s.base)) {
			found := Distribution{Name: s.name}
			if s.name == Rancher {
				found.Version = facts.RancherVersion
			}
			set = append(set, found)
		}
	}
	if len(set) == 0 {
		return Set{{Name: Kubernetes}}
	}
	return set
}

// Parse reads values of the form NAME[@VERSION]. A variant brings its base with it.
func Parse(values []string) (Set, error) {
	versions := map[string]string{}
	for _, value := range values {
		name, version, hasVersion := strings.Cut(strings.ToLower(value), "@")
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("unknown distribution %q: use one of %s", name, strings.Join(Names(), ", "))
		}
		if _, err := semver.NewVersion(version); hasVersion && err != nil {
			return nil, fmt.Errorf("%q is not a version: write it like rancher@2.9.3", version)
		}
		versions[name] = version
	}
	var set Set
	for _, s := range signatures() {
		if version, named := versions[s.name]; named {
			if s.base != "" && !set.Has(s.base) {
				set = append(set, Distribution{Name: s.base})
			}
			set = append(set, Distribution{Name: s.name, Version: version})
		}
	}
	return set, nil
}

// Has reports whether the set holds the distribution.
func (s Set) Has(name string) bool { return slices.Contains(s.Names(), name) }

// Names returns the names in the set.
func (s Set) Names() []string {
	names := make([]string, len(s))
	for i, d := range s {
		names[i] = d.Name
	}
	return names
}

// Groups returns the API groups that the distributions always serve.
func (s Set) Groups() []string {
	var groups []string
	for _, signature := range signatures() {
		if s.Has(signature.name) {
			groups = append(groups, signature.serves...)
		}
	}
	return groups
}

// Version returns the version of one of the distributions, or "".
func (s Set) Version(name string) string {
	if i := slices.Index(s.Names(), name); i >= 0 {
		return s[i].Version
	}
	return ""
}

// version returns nil when the version is unknown. A release candidate counts as its release.
func (s Set) version(name string) *semver.Version {
	for _, d := range s {
		if v, err := semver.NewVersion(d.Version); d.Name == name && err == nil {
			return semver.New(v.Major(), v.Minor(), v.Patch(), "", "")
		}
	}
	return nil
}

func before(v *semver.Version, release string) bool {
	return v != nil && v.LessThan(semver.MustParse(release))
}
