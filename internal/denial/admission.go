package denial

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// admissionWordings are the refusals of admission, which come after the authorizer has said yes.
func admissionWordings() []wording {
	return []wording{
		{"cannot set blockOwnerDeletion", readBlockOwnerDeletion},
		{"cannot set an ownerRef on a resource you can", readAdoption},
		{noSCCAdmits, readSCCRefusal},
		{"failed to retrieve the required SCC", refusal(SCC, General)},
		{"PodSecurityPolicy: unable to admit pod", refusal(PSP, General)},
		{"PodSecurityPolicy: no providers available to validate pod request", refusal(PSP, General)},
		{"unable to validate against any pod security policy", refusal(PSP, General)},
		{`violates PodSecurity "`, readPodSecurity},
		{`admission webhook "`, readWebhook},
		{`AdmissionPolicy '`, readAdmissionPolicy},
	}
}

// refusal reads a wording that has the refused object before it and the reason after it.
func refusal(kind string, topic Topic) func(*cursor) (Denial, bool) {
	return func(c *cursor) (Denial, bool) {
		d := denialOf(kind, topic)
		c.object(&d)
		d.Detail = c.rest()
		return d, true
	}
}

// readBlockOwnerDeletion supplies the owner's finalizers: the message names the child.
func readBlockOwnerDeletion(c *cursor) (Denial, bool) {
	d := denialOf(OwnerReference, General)
	c.object(&d)
	if c.next(`^in this case because cannot find RESTMapping`) != nil {
		d.Topic, d.Detail = AbsentObject, c.rest()
		return d, true
	}
	c.next(`^if an ownerReference refers to a resource you can"*t set finalizers on:?`)
	if user := c.next(`^User "+([^"]+)"+ cannot`); user != nil {
		if got, found := readRequest(c); found {
			d.User, d.Unscoped = user[1], got.unscoped
			d.setCheck(got.Check)
			return d, true
		}
	}
	kind, _ := c.field(`(?:controller|reconciler)Kind`)
	group, _ := c.field(`(?:controller|reconciler)Group`)
	if kind != "" {
		d.By = kind
		d.Checks = []probe.Check{{Verb: "update", Group: group, Resource: resourceOf(kind), Subresource: "finalizers"}}
		scopeByReconciler(c, &d)
	}
	return d, true
}

func readAdoption(c *cursor) (Denial, bool) {
	d := denialOf(OwnerReference, Adoption)
	c.next(`^"*t delete`)
	if c.object(&d); d.Resource != "" {
		d.Checks = []probe.Check{{Verb: "delete", Group: *d.Group, Resource: d.Resource, Name: d.Name}}
		scopeByReconciler(c, &d)
	}
	return d, true
}

// scopeByReconciler takes the namespace that controller-runtime logs with an error.
func scopeByReconciler(c *cursor, d *Denial) {
	namespace, logged := c.field(`namespace`)
	d.Checks[0].Namespace, d.Unscoped = namespace, !logged
}

func resourceOf(kind string) string {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	// The guess turns every y into ies, as in "gatewaies".
	for _, vowel := range "aeou" {
		if stem, found := strings.CutSuffix(plural.Resource, string(vowel)+"ies"); found {
			return stem + string(vowel) + "ys"
		}
	}
	if lower := strings.ToLower(kind); strings.HasSuffix(lower, "ch") || strings.HasSuffix(lower, "sh") || strings.HasSuffix(lower, "x") {
		return lower + "es"
	}
	return plural.Resource
}

func readPodSecurity(c *cursor) (Denial, bool) {
	d := denialOf(PodSecurity, General)
	level := c.next(`^"*([a-z]+:[a-z0-9.]+)"+`)
	if level == nil {
		return d, false
	}
	c.object(&d)
	d.By, d.Detail = level[1], c.rest()
	return d, true
}

func readAdmissionPolicy(c *cursor) (Denial, bool) {
	d := denialOf(Policy, General)
	m := c.next(`^"*([^"]+)"+ (?:with binding "+[^"]+"+)? denied request`)
	if m == nil {
		return d, false
	}
	_ = c.previous("Validating") || c.previous("Mutating")
	c.object(&d)
	d.By, d.Detail = m[1], c.rest()
	if strings.HasPrefix(d.By, "aks-managed-") {
		d.Topic = Platform
	}
	return d, true
}

func readWebhook(c *cursor) (Denial, bool) {
	d := denialOf(Webhook, General)
	m := c.next(`^"*([^"]+)"+ (denied the request|does not support dry run)`)
	if m == nil {
		return d, false
	}
	d.Webhook = m[1]
	if m[2] != "deniedtherequest" {
		d.Kind, d.Topic = NotPermission, NoDryRun
		return d, true
	}
	// A webhook that relays OpenShift's own refusal adds nothing to it.
	if said := c.ahead(lookBehind / 4); strings.Contains(said, "againstanysecuritycontextconstraint") || strings.Contains(said, "retrievetherequiredSCC") {
		return d, false
	}
	message := *c
	switch {
	case strings.HasSuffix(d.Webhook, ".networking.gke.io") || strings.HasSuffix(d.Webhook, ".managed.openshift.io"):
		d.Topic = Platform
	case strings.Contains(d.Webhook, "kyverno"):
		readKyverno(&message, &d)
	}
	d.Detail = c.rest()
	return d, true
}

// readKyverno reads the right that Kyverno finds missing when it admits a policy.
func readKyverno(c *cursor, d *Denial) {
	m := c.next(`^.{0,300}? (system:serviceaccount:[a-z0-9:.-]+?) (?:does not have permissions to "+|requires permissions) ([a-z,]+?) (?:"+|for) resource (?:([a-z0-9.-]+)/)? v[a-z0-9]+/([A-Z][A-Za-z0-9]*?) (/|in namespace|[^A-Za-z0-9]|$)`)
	if m == nil {
		return
	}
	d.User = m[1]
	// A namespace that is a variable means any. Only the spaces tell where a literal one ends.
	var namespace string
	if m[5] == "innamespace" || m[5] == "/" && c.next(`^[a-z]*/`) != nil {
		after := c.words(c.end, min(c.end+100, len(c.dense)))
		namespace = after[:len(after)-len(strings.TrimLeft(after, "abcdefghijklmnopqrstuvwxyz0123456789-"))]
	}
	for verb := range strings.SplitSeq(m[2], ",") {
		d.Checks = append(d.Checks, probe.Check{Verb: verb, Group: m[3], Resource: resourceOf(m[4]), Namespace: namespace})
	}
}
