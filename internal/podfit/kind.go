package podfit

import (
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Kind is SCCs or PodSecurityPolicies.
type Kind string

// The kinds of pod policy.
const (
	SCCKind Kind = "SCC"
	PSPKind Kind = "PodSecurityPolicy"
)

// Use returns the check that admission makes for a pod in the namespace.
func (k Kind) Use(name, namespace string) probe.Check {
	if k == SCCKind {
		return probe.Check{Verb: "use", Group: distro.SCCGroup, Resource: "securitycontextconstraints", Name: name, Namespace: namespace}
	}
	return probe.Check{Verb: "use", Group: "policy", Resource: "podsecuritypolicies", Name: name, Namespace: namespace}
}
