package denial

import (
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// authorizationWordings are the refusals of the authorizer.
func authorizationWordings() []wording {
	return []wording{
		{"cannot", readAuthorizer},
		{"Forbidden (user=", readKubelet},
		{`"responseStatus":`, readAuditEvent},
		{"is attempting to grant RBAC permissions not currently held", readEscalation},
		{"attempt to grant extra privileges", readOldEscalation},
		{"user not permitted to", readSigner},
		{`" is not permitted to "`, readSignerOfUser},
		{"://", readRequestURL},
	}
}

func denialOf(kind string, topic Topic) Denial {
	d := Denial{Topic: topic}
	d.Kind = kind
	return d
}

func always(kind string, topic Topic) func(*cursor) (Denial, bool) {
	return func(*cursor) (Denial, bool) { return denialOf(kind, topic), true }
}

func readKubelet(c *cursor) (Denial, bool) {
	d := denialOf(RBAC, General)
	m := c.next(`^([^,]+), verb=([a-z]+), resource=([a-z]*), subresource(?:\(s\))?=\[?([a-z]*)`)
	if m == nil {
		return d, false
	}
	// Since 1.33 it lists the subresources that would each do. The first is the narrowest.
	subresource := m[4]
	if strings.Contains(m[0], "[") && subresource != "proxy" {
		subresource = strings.TrimSuffix(subresource, "proxy")
	}
	c.next(`^\]?\)`)
	d.User = m[1]
	// Metrics endpoints borrow this wording with no resource.
	if m[3] == "" {
		d.setCheck(probe.Check{Verb: m[2], Path: "/metrics"})
	} else {
		d.setCheck(probe.Check{Verb: m[2], Resource: m[3], Subresource: subresource})
	}
	if d.User == "system:anonymous" {
		d.Kind, d.Checks = Authentication, nil
	}
	return d, true
}

func readSigner(c *cursor) (Denial, bool) {
	d := denialOf(Signer, General)
	m := c.next(`^(approve|sign|attest) (?:requests with|for) signerName "+([^"]+)"`)
	if m == nil {
		return d, false
	}
	c.object(&d)
	d.setCheck(probe.Check{Verb: m[1], Group: "certificates.k8s.io", Resource: "signers", Name: m[2]})
	return d, true
}

func readSignerOfUser(c *cursor) (Denial, bool) {
	d := denialOf(Signer, General)
	m := c.next(`^"*(approve|sign|attest)"+ for signer "+([^"]+)"`)
	if m == nil {
		return d, false
	}
	c.start++
	d.User = c.previousQuoted()
	d.setCheck(probe.Check{Verb: m[1], Group: "certificates.k8s.io", Resource: "signers", Name: m[2]})
	return d, true
}
