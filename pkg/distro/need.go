package distro

import (
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Need is a check that must pass, with all that a finding says if it does not.
type Need struct {
	Check probe.Check
	// Unless waives the need if all of these pass, as escalate waives holding a role's rules.
	Unless []probe.Check
	// Code is empty for a plain RBAC need.
	Code report.Code
	// Severity is the highest that the need can have; empty means no limit.
	Severity report.Severity
	// Message says who asks for the right, where the operator's own request does not.
	Message string
	// Distribution is the one that adds the need, if any.
	Distribution string
}
