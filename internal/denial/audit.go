package denial

import (
	"cmp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// readAuditEvent reads an event that the authorizer refused. Unescaping has broken the JSON,
// so it goes by brackets and keys.
func readAuditEvent(c *cursor) (Denial, bool) {
	const reach = 16 << 10
	d := denialOf(RBAC, General)
	status := c.dense[c.end:closing(c.dense, c.end, reach)]
	if !strings.Contains(status, `"code":403`) {
		return d, false
	}
	from := opening(c.dense, c.at, reach)
	event := c.dense[from:closing(c.dense, from, 2*reach)]
	// With a message, the wording of that message gives the denial. Admission also answers 403.
	if strings.Contains(status, `"message":`) && !strings.Contains(status, `"message":""`) || strings.Contains(event, `/decision":"allow"`) {
		return d, false
	}
	for _, body := range []string{`"requestObject":{`, `"responseObject":{`} {
		if at := strings.Index(event, body); at >= 0 {
			event = event[:at] + event[closing(event, at, 2*reach):] // Its keys are not the event's.
		}
	}
	object := func(key string) string {
		if at := strings.Index(event, `"`+key+`":{`); at >= 0 {
			return event[at:closing(event, at, reach)]
		}
		return ""
	}
	value := func(text, key string) string {
		_, rest, _ := strings.Cut(text, `"`+key+`":"`)
		found, _, _ := strings.Cut(rest, `"`)
		return found
	}
	ref := object("objectRef")
	user := cmp.Or(object("impersonatedUser"), object("user"))
	check := probe.Check{
		Verb: value(event, "verb"), Group: value(ref, "apiGroup"), Resource: value(ref, "resource"),
		Subresource: value(ref, "subresource"), Name: value(ref, "name"), Namespace: value(ref, "namespace"),
	}
	if ref == "" {
		check.Path, _, _ = strings.Cut(value(event, "requestURI"), "?")
	}
	if check.Verb == "create" && check.Subresource == "" {
		check.Name = "" // The authorizer did not see it.
	}
	d.User = value(user, "username")
	d.setCheck(check)
	if d.User == "system:anonymous" {
		d.Kind, d.Checks = Authentication, nil
	}
	c.end += len(status)
	// Under /api/, a request without an objectRef means that the event is damaged.
	return d, d.User != "" && !strings.HasPrefix(check.Path, "/api/v1/")
}

// opening returns where the object that holds the place begins.
func opening(text string, at, reach int) int {
	depth := 0
	for i := at; i >= max(at-reach, 0); i-- {
		switch text[i] {
		case '}':
			depth++
		case '{':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return max(at-reach, 0)
}

// closing returns where the first object after the place ends.
func closing(text string, at, reach int) int {
	depth, limit := 0, min(at+reach, len(text))
	for i := at; i < limit; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth <= 0 {
				return i + 1
			}
		}
	}
	return limit
}
