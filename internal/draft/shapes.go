package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// A shape is what a right is evidently for. Manifests show only what is granted, so a shape is an error
// only where programs that hold such a right can hardly work without it.
type shape int

const (
	election shape = iota
	ownWatch
	watch
	apiServer
	ownStatus
	write
	cleanUp
	read
	events
	leases
	callers
	special
	wildcard
	finalizers
	integration
	retired
	spare
	shapeCount
)

// operation returns the operation for checks of the shape, without its rules.
func (s shape) operation(checks []probe.Check) catalog.Operation {
	described := [shapeCount]struct {
		id       string
		severity report.Severity
		breaks   string
	}{
		election:    {"leader-election", report.Error, "It never becomes the leader, so its controllers do not start."},
		ownWatch:    {"watch-own-kinds", report.Error, "It does not see KINDS, so it does not act on them."},
		watch:       {"watch-cluster", report.Error, "Its caches of KINDS do not fill, so whatever waits for them does not start."},
		apiServer:   {"serve-api", report.Error, "It cannot check who calls its API, so it exits or turns every caller away."},
		ownStatus:   {"report-status", report.Warning, "It cannot record its progress in KINDS."},
		write:       {"write-objects", report.Warning, "It cannot create or change KINDS."},
		cleanUp:     {"clean-up", report.Warning, "It cannot delete KINDS, so old ones stay behind."},
		read:        {"read-objects", report.Warning, "It cannot look up KINDS."},
		events:      {"events", report.Warning, "It keeps working, but its events are lost and kubectl describe shows none."},
		leases:      {"hold-leases", report.Warning, "It cannot hold a lock. If it elects a leader by one, its controllers do not start."},
		callers:     {"delegated-authentication", report.Warning, "It cannot check who calls its own endpoint, such as that for metrics, so it turns them away."},
		special:     {"special-verbs", report.Warning, "The API server refuses the requests that it checks these verbs for, on KINDS."},
		wildcard:    {"wildcard", report.Warning, "Its manifests grant a wildcard. A narrower role may be enough: list here what it really uses."},
		finalizers:  {"own-children", report.Info, "Where rights on owner references are enforced, as on OpenShift, it cannot create the objects that it owns."},
		integration: {"other-projects", report.Info, "It cannot work with KINDS, where those are installed."},
		retired:     {"other-kubernetes-versions", report.Info, "It cannot use KINDS, which current Kubernetes does not serve by default."},
		spare:       {"spare-rights", report.Info, "Its manifests grant these too, but programs like it seldom use them."},
	}[s]
	return catalog.Operation{ID: described.id, Severity: described.severity, Breaks: strings.Replace(described.breaks, "KINDS", kindsOf(checks), 1)}
}

func kindsOf(checks []probe.Check) string {
	const maxNamed = 3
	var kinds []string
	for _, check := range checks {
		kinds = distinct.Append(kinds, check.RuleResource(), check.Path)
	}
	switch last := len(kinds) - 1; {
	case last == 0:
		return kinds[0]
	case last < maxNamed:
		return strings.Join(kinds[:last], ", ") + " and " + kinds[last]
	}
	return fmt.Sprintf("%s and %d more", strings.Join(kinds[:maxNamed], ", "), len(kinds)-maxNamed)
}

// shapes holds what tells a right's shape, beyond the right itself.
type shapes struct {
	granted   map[probe.Check]bool
	served    cluster.APIs
	ownGroups map[string]bool
	// elects is the value of a flag such as --leader-elect, or "" if the pods have none.
	elects string
	// readsClientCA marks an aggregated API server.
	readsClientCA bool
}

func newShapes(releases []Release) shapes {
	newest := releases[len(releases)-1].Own
	s := shapes{granted: map[probe.Check]bool{}, served: cluster.BuiltInAPIs(), ownGroups: map[string]bool{}}
	for _, template := range newest.Templates {
		elects, _ := catalog.Election(template, newest.Account)
		s.elects = cmp.Or(s.elects, elects)
	}
	words := nameWords(newest)
	for i := range releases {
		for _, check := range rbac.SpellOutVerbs(releases[i].Granted) {
			s.granted[check] = true
			s.readsClientCA = s.readsClientCA || check.Name == clientCAName
			// A group is the operator's own if it bears its name, or if the operator writes the status of its kinds.
			writesStatus := check.Subresource == "status" && check.Verb != "get" && !isSharedGroup(check.Group)
			if !cluster.IsKubernetesGroup(check.Group) && (writesStatus || slices.ContainsFunc(words, func(word string) bool { return strings.Contains(check.Group, word) })) {
				s.ownGroups[check.Group] = true
			}
		}
	}
	return s
}

const clientCAName = "extension-apiserver-authentication"

// isSharedGroup knows the APIs whose status many programs write, each only where that API is installed.
func isSharedGroup(group string) bool {
	return strings.HasSuffix(group, ".openshift.io") || strings.HasPrefix(group, "gateway.networking.") || strings.HasSuffix(group, "snapshot.storage.k8s.io")
}

func (s shapes) of(check probe.Check) shape {
	isRead := slices.Contains([]string{"get", "list", "watch"}, check.Verb)
	switch {
	case check.Path != "":
		return read
	case check.Group == "*" || check.Resource == "*" && !s.ownGroups[check.Group]:
		return wildcard
	case check.Resource == "*":
		return ownWatch
	case check.Resource == "leases" || power.IsLockName(check.Name) && (check.Resource == "configmaps" || check.Resource == "endpoints"):
		return s.ofLock(check)
	case check.Resource == "events" && (check.Verb == "create" || check.Verb == "patch"):
		return events
	case check.Name == clientCAName || s.readsClientCA && strings.HasSuffix(check.Resource, "reviews"):
		return apiServer
	case strings.HasSuffix(check.Resource, "reviews") && check.Verb == "create":
		return callers
	case check.Subresource == "finalizers" && check.Verb == "update":
		return finalizers
	case check.Subresource == "finalizers" || check.Subresource != "" && (check.Verb == "list" || check.Verb == "watch"):
		return spare
	case !s.ownGroups[check.Group] && !cluster.IsKubernetesGroup(check.Group):
		return integration
	case !s.ownGroups[check.Group] && !s.served.Lists(check.Group, check.Resource) && check.Resource != "signers":
		return retired
	case check.Subresource == "status" && (check.Verb == "update" || check.Verb == "patch"):
		return ownStatus
	case check.Subresource == "status" || check.Resource == "events" && !isRead || check.Verb == "deletecollection":
		return spare
	case isRead:
		return s.ofRead(check)
	case check.Verb == "delete":
		return cleanUp
	case check.Verb == "create" || check.Verb == "update" || check.Verb == "patch":
		return write
	}
	return special
}

// ofLock knows that client-go's election only gets, creates and updates its lock.
func (s shapes) ofLock(check probe.Check) shape {
	switch {
	case s.elects == "false" || !slices.Contains([]string{"get", "create", "update"}, check.Verb):
		return spare
	case s.elects != "" && check.Resource == "leases":
		return election
	}
	return leases
}

// ofRead takes list with watch for an informer. A program that has one mostly reads from its cache, and not by get.
func (s shapes) ofRead(check probe.Check) shape {
	list, watched := check, check
	list.Verb, watched.Verb = "list", "watch"
	switch hasInformer := s.granted[list] && s.granted[watched]; {
	case !hasInformer || check.Verb == "get" || check.Resource == "events":
		return read
	case s.ownGroups[check.Group]:
		return ownWatch
	}
	return watch
}
