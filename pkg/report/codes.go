package report

// Code names the deepest known cause of a finding. Codes are never renamed or removed.
type Code string

// The finding codes. docs/findings.md explains each.
const (
	MissingRule             Code = "missing-rule"
	NearMissRule            Code = "near-miss-rule"
	WrongScope              Code = "wrong-scope"
	BrokenBinding           Code = "broken-binding"
	Aggregation             Code = "aggregation"
	MissingAccount          Code = "missing-account"
	WrongIdentity           Code = "wrong-identity"
	Escalation              Code = "escalation"
	OwnerReference          Code = "owner-reference"
	RequiredObject          Code = "required-object"
	RancherUpdatePSA        Code = "rancher-updatepsa"
	RancherManageNamespaces Code = "rancher-manage-namespaces"
	RancherPSACTDrift       Code = "rancher-psact-drift"
	OpenShiftSCC            Code = "openshift-scc"
	PodSecurity             Code = "pod-security"
	PodSecurityPolicy       Code = "pod-security-policy"
	AdmissionDenied         Code = "admission-denied"
	PlatformPolicy          Code = "platform-policy"
	Authentication          Code = "authentication"
	NotPermission           Code = "not-permission"
	AuthorizationDisabled   Code = "authorization-disabled"
	CouldBeNamespaced       Code = "could-be-namespaced"
	PossibleDenial          Code = "possible-denial"
	StaleFix                Code = "stale-fix"
)

// Codes returns every finding code.
func Codes() []Code {
	return []Code{
		MissingRule, NearMissRule, WrongScope, BrokenBinding, Aggregation, MissingAccount, WrongIdentity,
		Escalation, OwnerReference, RequiredObject, RancherUpdatePSA, RancherManageNamespaces, RancherPSACTDrift,
		OpenShiftSCC, PodSecurity, PodSecurityPolicy, AdmissionDenied, PlatformPolicy, Authentication,
		NotPermission, AuthorizationDisabled, CouldBeNamespaced, PossibleDenial, StaleFix,
	}
}

// Severity says how soon a finding hurts.
type Severity string

// The severities.
const (
	// Error is for something that the operator always does, or that is failing now.
	Error Severity = "error"
	// Warning is for something that fails later, or with a feature that is on by default.
	Warning Severity = "warning"
	// Info is for features that are off by default, and advice.
	Info Severity = "info"
)

// Compare orders severities from Info up to Error. Anything else is below Info.
func (s Severity) Compare(other Severity) int { return s.rank() - other.rank() }

func (s Severity) rank() int {
	switch s {
	case Error:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	}
	return 0
}
