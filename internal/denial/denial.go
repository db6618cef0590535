// Package denial finds the API server's refusals in any text. One stage undoes the framing that
// logs and people put around them, and another matches their wordings, so any wording works in any framing.
package denial

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The kinds of denial, as the JSON report names them.
const (
	RBAC           = "rbac"
	Escalation     = "escalation"
	OwnerReference = "ownerref"
	Signer         = "signer"
	SCC            = "scc"
	PodSecurity    = "podsecurity"
	PSP            = "psp"
	Webhook        = "webhook"
	Policy         = "policy"
	Authentication = "authentication"
	NotPermission  = "not-permission"
	StartupError   = "required-object"
)

// Topic tells apart the denials of one kind.
type Topic int

// The topics.
const (
	General Topic = iota
	// Platform is a rule of the provider, which the cluster's administrator cannot change.
	Platform
	UpdatePSA
	ManageNamespaces
	// Adoption is an owner reference that is added to an existing object.
	Adoption
	NoToken
	Quota
	CriticalQuota
	Terminating
	AbsentAccount
	AbsentObject
	CloudIAM
	MereWarning
	WebhookDown
	NoDryRun
)

// Denial is one distinct refusal.
type Denial struct {
	report.Denial
	Topic Topic
	// Text is the refusal in the words of the log.
	Text string
	// Detail is the part of Text that says why: a webhook's message, the offending fields.
	Detail string
	// Checks holds what must be granted, also where the message omits it.
	Checks []probe.Check
	// Unscoped means that the text does not say which namespace the checks are for, if any.
	Unscoped bool
	// Cut means that its list of rules ends early, or is too long to take.
	Cut bool
	// OfPod means that a controller reported it of a pod that it tried to create.
	OfPod bool
	// By names the admission policy, the Pod Security level, or the missing role or account.
	By string
}

// Result is all that a text holds.
type Result struct {
	// Denials is in order of first appearance.
	Denials []Denial
	// Hints holds text that may stem from a denial but names none.
	Hints []string
	// Dropped counts the denials past MaxDenials, and LongLines the lines past MaxLineBytes.
	Dropped, LongLines int
}

// IsPodPolicy reports whether Pod Security, an SCC or a PodSecurityPolicy refused.
func (d *Denial) IsPodPolicy() bool { return d.Kind == PodSecurity || d.Kind == SCC || d.Kind == PSP }

func (d *Denial) key() string {
	group := "?"
	if d.Group != nil {
		group = *d.Group
	}
	key := []string{d.Kind, d.User, d.Verb, group, d.Resource, d.Subresource, d.Name, d.Namespace, d.Path, d.Webhook, fmt.Sprint(d.Topic)}
	switch d.Kind {
	case RBAC:
	case Escalation, OwnerReference, Webhook:
		key = append(key, fmt.Sprint(d.Checks))
	default:
		key = append(key, d.By)
	}
	return strings.Join(key, "\x00")
}

func (d *Denial) setCheck(check probe.Check) {
	d.Verb, d.Path, d.Resource, d.Subresource = check.Verb, check.Path, check.Resource, check.Subresource
	d.Name, d.Namespace = check.Name, check.Namespace
	if check.Path == "" {
		d.Group = &check.Group
	}
	d.Checks = []probe.Check{check}
}

// valid reports whether every field could have come from an API server. A log is untrusted.
func (d *Denial) valid() bool {
	const maxLength = 512
	printable := func(text string) bool {
		return len(text) <= maxLength && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
	}
	word := func(text string) bool {
		return len(text) <= maxLength && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789.*:_-") == ""
	}
	namespace := func(text string) bool { return text == "" || len(validation.IsDNS1123Label(text)) == 0 }
	for _, c := range d.Checks {
		if c.Verb == "" || c.Resource == "" && c.Path == "" || !word(c.Verb) || !word(c.Group) || !word(c.Resource) ||
			!word(strings.ReplaceAll(c.Subresource, "/", "")) || !printable(c.Name) || !printable(c.Path) || !namespace(c.Namespace) {
			return false
		}
	}
	return len(d.User) <= maxLength && word(d.Resource) && word(d.Webhook) && printable(d.Name) && namespace(d.Namespace)
}
