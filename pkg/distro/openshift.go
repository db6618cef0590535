package distro

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// EnforcesOwnerReferences reports whether the admission plugin OwnerReferencesPermissionEnforcement
// is always on. Elsewhere only a dry run can tell.
func (s Set) EnforcesOwnerReferences() bool { return s.Has(OpenShift) }

// RouteHost returns what it costs to create a Route with a host of one's own, and to change it.
func (s Set) RouteHost(namespace string, changes bool) []Need {
	if !s.Has(OpenShift) {
		return nil
	}
	verbs := []string{"create"}
	if changes {
		verbs = append(verbs, "update")
	}
	var needs []Need
	for _, verb := range verbs {
		needs = append(needs, Need{
			Check:   probe.Check{Verb: verb, Group: routeGroup, Resource: "routes", Subresource: "custom-host", Namespace: namespace},
			Code:    report.MissingRule,
			Message: "OpenShift will refuse a Route whose host this account sets", Distribution: OpenShift,
		})
	}
	return needs
}

// AdmitsBySCC reports whether pods in the namespace must fit a SecurityContextConstraints.
func (s Set) AdmitsBySCC(namespace string, labels map[string]string) bool {
	exempt := []string{"default", "kube-system", "kube-public", "openshift", "openshift-infra", "openshift-node"}
	runLevel := labels["openshift.io/run-level"]
	return s.Has(OpenShift) && !slices.Contains(exempt, namespace) && runLevel != "0" && runLevel != "1"
}
