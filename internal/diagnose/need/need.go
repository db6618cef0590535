// Package need is the second stage of a diagnosis. It answers: what must the subject be able to do?
// Each source of needs has a file, and turns what it knows into a Plan. It does no I/O.
package need

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// OriginKind is a kind of source.
type OriginKind int

// The kinds of source.
const (
	ProfileOrigin OriginKind = iota + 1
	CSVOrigin
	ManifestsOrigin
	LogOrigin
	// PodOrigin is the spec of one of the account's own workloads.
	PodOrigin
	// IntentOrigin is what the RBAC objects around the account were evidently meant to give it.
	IntentOrigin
	// QuestionOrigin is what the user asks about.
	QuestionOrigin
)

// Origin says who claims that something is needed, which decides how far its fix can be trusted.
type Origin struct {
	Kind OriginKind
	// Profile is set for a ProfileOrigin.
	Profile *subject.Profile
	// Vouched means that the user supplied or named the source.
	Vouched bool
}

// Purpose says who claims a need, and what happens if it is not met.
type Purpose struct {
	Origin   Origin
	Severity report.Severity
	// Rated is the severity that a profile gives it. Severity is lower if the operator's version may not need it.
	Rated report.Severity
	// Disputed means that one of the releases which the operator may be does without it.
	Disputed bool
	// Breaks says what fails, and Permanent how to get the right from the operator's own installer.
	Breaks, Permanent string
	// Since is the release of the operator in which the need was new, if an earlier checked one lacks it.
	Since string
	// Sample means that the operator needs a wildcard, of which this is only an example.
	Sample bool
	// SetByTenant means that it lies outside the account's namespace, at a name or in a namespace that was
	// taken from a pod or another object of that namespace's owner.
	SetByTenant bool
	// OperationID is that of the profile's operation, if it is part of one.
	OperationID string
	// Question is the one that it is part of, if any.
	Question string
}

// Need is a check that must pass, with all that a finding says if it does not.
// So the later stages know nothing of operators or distributions.
type Need struct {
	Purpose
	Check probe.Check
	// Unless waives the need if all of these pass, as escalate waives holding a role's rules.
	Unless []probe.Check
	// OnlyByRBAC means that it must be held through a role. Another authorizer's yes does not count.
	OnlyByRBAC bool
	// Unknowable says why the need may be met in a way that cannot be seen. If its check is denied, it is unknown.
	Unknowable string

	// Code and Message are empty for a plain request. Otherwise they say who else asks for the right.
	Code     report.Code
	Message  string
	Evidence []string
	// CauseKnown means that Code is the cause already, so the RBAC objects have nothing to add.
	CauseKnown bool
	// Advice replaces the grant, where that would be an administrator's power.
	Advice string
	// CreatesNamespace is set if the check is only needed until that namespace exists.
	CreatesNamespace string

	// Distribution is the one that charges this right for an action, and CostOf the operation that holds the action.
	Distribution, CostOf string
	// Writes holds, for the cost of writing a namespace, the rights by which the operator may make that write.
	Writes []probe.Check
	// WebhookMissing means that the webhook which would ask for the right seems not to be installed.
	WebhookMissing bool
	// Ownership is set on a need that counts only where rights on owner references are enforced.
	Ownership *catalog.Ownership
	// ScopedByOLM marks a need from the permissions of a CSV, which have no namespace in the source.
	ScopedByOLM bool
	// BuiltInRole is a role that Kubernetes ships for just this need.
	BuiltInRole *rbac.Role
	// Logged is the denial that the need comes from, if it comes from a log.
	Logged *denial.Denial
	// Background marks a need that is only asked about to find the cause of others.
	Background bool
	// SecondGuess marks a right whose lack gives the same text as that of the denial's own checks.
	// It counts only once those are allowed.
	SecondGuess bool
}

// Plan is everything to find out about a subject.
type Plan struct {
	// Questions holds those that the user asks, in their order.
	Questions []question.Question
	Needs     []Need
	Writes    []Write
	Pods      []Pod
	Lookups   []RequiredObject
	// Logged holds the denials of the logs. Those that name no right have no Need.
	Logged []*denial.Denial
	// Strays holds the roles that were meant for the account and do not reach it.
	Strays []Stray
	// Narrowable holds cluster-wide rights that could be granted in one namespace.
	Narrowable    []Narrowable
	NewNamespaces []NewNamespace
	// General asks for the checks that need no source: bindings that lead nowhere, and pods with no token.
	General bool
	// IntendedAccount is the account that manifests give the chosen workload, if it runs as another.
	IntendedAccount probe.Account
	// Sources names the sources other than profiles that had something to say.
	Sources []string
	Gaps    []gap.Gap
}

// RequiredObject is an object that the operator looks up.
type RequiredObject struct {
	Purpose
	*catalog.RequiredObject
}

// Source turns one kind of knowledge about a subject into a plan.
type Source func(*subject.Subject) (Plan, error)

// Collect puts the plans of the sources together.
func Collect(s *subject.Subject, sources ...Source) (Plan, error) {
	var plan Plan
	for _, source := range sources {
		part, err := source(s)
		if err != nil {
			return Plan{}, err
		}
		plan = plan.and(part)
	}
	plan.Needs = preferCSV(plan.Needs)
	switch {
	case !plan.General || s.HasOwnProfile() || len(plan.Sources) > 0:
	case len(s.Profiles) > 0:
		plan.Gaps = append(plan.Gaps, gap.NotKnown("what the account needs for its other containers", "only its sidecars have a profile; pass --logs or --needs"))
	default:
		plan.Gaps = append(plan.Gaps, gap.NotKnown(report.UnknownNeeds,
			"no profile or ClusterServiceVersion is for it, so only its own objects were checked; pass --needs or --profile"))
	}
	return plan, nil
}

func (p Plan) and(other Plan) Plan {
	p.Needs, p.Writes, p.Pods = append(p.Needs, other.Needs...), append(p.Writes, other.Writes...), append(p.Pods, other.Pods...)
	p.Lookups, p.Logged = append(p.Lookups, other.Lookups...), append(p.Logged, other.Logged...)
	p.Narrowable, p.Gaps = append(p.Narrowable, other.Narrowable...), append(p.Gaps, other.Gaps...)
	p.Strays, p.NewNamespaces = append(p.Strays, other.Strays...), append(p.NewNamespaces, other.NewNamespaces...)
	p.Questions = append(p.Questions, other.Questions...)
	p.Sources = distinct.Append(p.Sources, other.Sources...)
	p.General, p.IntendedAccount = p.General || other.General, cmp.Or(p.IntendedAccount, other.IntendedAccount)
	return p
}

// preferCSV drops the plain rules of a profile that may be for another version, where a CSV lists this version's.
// The profile's actions stay, since no CSV shows those.
func preferCSV(needs []Need) []Need {
	if !slices.ContainsFunc(needs, func(n Need) bool { return n.Origin.Kind == CSVOrigin }) {
		return needs
	}
	return slices.DeleteFunc(needs, func(n Need) bool {
		profile := n.Origin.Profile
		return profile != nil && !profile.Chosen && profile.MayBeOtherVersion() && n.Code == ""
	})
}

// forEach returns a need like the template for each check, in the form in which the server would ask it.
func forEach(env *subject.Environment, template Need, checks ...probe.Check) []Need {
	needs := make([]Need, len(checks))
	for i, check := range checks {
		needs[i] = template
		needs[i].Check = env.AsServerAsks(check)
		// Admission also takes a grant on every signer of the domain.
		if domain, _, named := strings.Cut(check.Name, "/"); named && check.Group == "certificates.k8s.io" && check.Resource == "signers" {
			anySigner := needs[i].Check
			anySigner.Name = domain + "/*"
			needs[i].Unless = []probe.Check{anySigner}
		}
	}
	return needs
}
