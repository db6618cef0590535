// Package denial finds the API server's refusals in any text. One stage undoes the framing that
// logs and people put around them, and another matches their wordings, so any wording works in any framing.
package denial

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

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
	// Exec is an SCC's refusal of exec or attach: the pod runs, and the caller needs its SCC.
	Exec
	// Helm is a request that Helm made.
	Helm
)

// Denial is one distinct refusal.
type Denial struct {
	report.Denial
	Topic Topic
	// Text is the refusal in the words of the log.
	Text string
	// Detail is the part of Text that says why: a webhook's message, the offending fields.
	Detail string
	// Checks holds what must be granted, also where the message omits it. In a denial of kind RBAC
	// the one that its text names comes first, and there is none only if no grant is the cure.
	Checks []probe.Check
	// Alternatives holds other rights whose lack gives the very same text.
	Alternatives []probe.Check
	// Partial means that Checks is not the whole cure, and Cure says what else is needed.
	Partial bool
	// Problem says what is wrong, and Cure what to do instead of or besides granting Checks. Each is one
	// sentence from wordings.yaml with no full stop, or empty.
	Problem, Cure string
	// Because says why Checks holds more than the text names.
	Because string
	// Code is the finding's code where the kind's usual one would be wrong, and otherwise empty.
	Code report.Code
	// Account is the name of the ServiceAccount, where the text gives it without its namespace.
	Account string
	// Unscoped means that the text does not say which namespace the checks are for, if any.
	Unscoped bool
	// Cut means that its list of rules ends early, or is too long to take.
	Cut bool
	// OfPod means that a controller reported it of a pod that it tried to create.
	OfPod bool
	// By names the admission policy, the Pod Security level, or the missing role or account.
	By string
	// LastAt is its last time in the log, if the log has times.
	LastAt Stamp
	// Writer is the account of the workload whose log or event it is in, where that is known.
	Writer probe.Account
	// Quiet is how long before the collection of a bundle it has stopped, if that is long.
	Quiet time.Duration
	// Unasked means that it was found among many files, and that nobody has pointed at it.
	Unasked bool
	// OfCollector means that it was the tool that made the bundle which was refused.
	OfCollector bool

	// byURL means that only a request's URL names it.
	byURL bool
}

// Hint is text that may stem from a denial but names none. Problem and Cure are those of a Denial.
type Hint struct{ Text, Problem, Cure string }

// IsPodPolicy reports whether Pod Security, an SCC or a PodSecurityPolicy refused.
func (d *Denial) IsPodPolicy() bool { return d.Kind == PodSecurity || d.Kind == SCC || d.Kind == PSP }

// Refused returns the request that the text names.
func (d *Denial) Refused() probe.Check {
	return probe.Check{Verb: d.Verb, Group: ptr.Deref(d.Group, ""), Resource: d.Resource, Subresource: d.Subresource, Name: d.Name, Namespace: d.Namespace, Path: d.Path}
}

func (d *Denial) key() string {
	group := "?"
	if d.Group != nil {
		group = *d.Group
	}
	key := []string{d.Kind, d.User, d.Verb, group, d.Resource, d.Subresource, d.Name, d.Namespace, d.Path, d.Webhook, fmt.Sprint(d.Topic, d.Unscoped), d.Account, d.Problem}
	if d.User == "" {
		key = append(key, d.Writer.String())
	}
	if d.OfCollector {
		key = append(key, "collector")
	}
	switch d.Kind {
	case RBAC:
		if len(d.Rules) > 0 {
			key = append(key, fmt.Sprint(d.Checks))
		}
	case Escalation, OwnerReference, Webhook:
		key = append(key, fmt.Sprint(d.Checks))
	default:
		key = append(key, d.By)
	}
	if (d.Kind == Webhook || d.Kind == Policy) && d.Problem == "" && len(d.Checks) == 0 {
		key = append(key, gist(d.Detail))
	}
	return strings.Join(key, "\x00")
}

// gist returns the start of a message without the names of objects, so that one refusal of many pods is one denial.
func gist(message string) string {
	const maxLetters = 120
	words := slices.DeleteFunc(strings.Fields(message), func(word string) bool { return strings.ContainsAny(word, "0123456789/=") })
	letters := strings.Join(strings.FieldsFunc(strings.Join(words, ""), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	return letters[:min(len(letters), maxLetters)]
}

func (d *Denial) setCheck(check probe.Check) {
	d.Verb, d.Path, d.Resource, d.Subresource = check.Verb, check.Path, check.Resource, check.Subresource
	d.Name, d.Namespace = check.Name, check.Namespace
	if check.Path == "" {
		d.Group = &check.Group
	}
	d.Checks = []probe.Check{check}
}

func fieldsOf(c *probe.Check) []*string {
	return []*string{&c.Verb, &c.Group, &c.Resource, &c.Subresource, &c.Name, &c.Namespace, &c.Path}
}

const maxField = 512

func printable(text string) bool {
	return len(text) <= maxField && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

func isNamespace(text string) bool { return len(validation.IsDNS1123Label(text)) == 0 }

// valid reports whether every field that can reach a fix could have come from an API server. A log is untrusted.
func (d *Denial) valid() bool {
	word := func(text string) bool {
		return len(text) <= maxField && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789.*:_-") == ""
	}
	namespace := func(text string) bool { return text == "" || isNamespace(text) }
	sentence := func(text string) bool {
		return len(text) <= 2*maxField && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	}
	if !sentence(d.Problem) || !sentence(d.Cure) || d.Account != "" && len(validation.IsDNS1123Subdomain(d.Account)) > 0 {
		return false
	}
	for _, c := range slices.Concat(d.Checks, d.Alternatives) {
		if c.Verb == "" || c.Resource == "" && c.Path == "" || !word(c.Verb) || !word(c.Group) || !word(c.Resource) ||
			!word(strings.ReplaceAll(c.Subresource, "/", "")) || !printable(c.Name) || !printable(c.Path) || !namespace(c.Namespace) {
			return false
		}
	}
	return len(d.User) <= maxField && word(d.Resource) && word(d.Webhook) && printable(d.Name) && (namespace(d.Namespace) || d.Kind == RBAC && len(d.Checks) == 0)
}
