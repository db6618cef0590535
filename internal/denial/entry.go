package denial

import (
	"maps"
	"strings"
)

// entryReach bounds an entry's patterns, which may have to span a certificate or a quoted request.
const entryReach = 4000

// read returns the denial if the text around the phrase is this wording, and the part of the text
// that it accounts for. That leaves out the detail, which may quote another refusal.
func (e *entry) read(c *cursor) (d Denial, claimed span, ok bool) {
	v, ok := e.match(c)
	if ok {
		d, ok = e.denial(c, v)
	}
	if !ok {
		return d, claimed, false
	}
	messageStart := c.start
	if e.Kind == Webhook {
		d.Webhook, messageStart = c.webhookName()
	}
	claimed = span{c.start, c.end}
	d.Detail = e.detail(c, messageStart)
	return d, claimed, true
}

// denial fills in the templates. The report's fields are the refused object, or for RBAC the first check.
func (e *entry) denial(c *cursor, v values) (Denial, bool) {
	d := denialOf(e.Kind, Topic(e.Topic))
	d.User, d.Unscoped, d.Checks = v["user"], e.Unscoped, v.fillChecks(e.Checks)
	e.explain(&d, v)
	switch checks := d.Checks; {
	case e.List != nil:
		return d, e.List(c, &d)
	case v["refused"] != "":
		resource, group, _ := strings.Cut(v["refused"], ".")
		d.Resource, d.Group, d.Name = resource, &group, v["name"]
	case e.Kind == RBAC:
		d.setCheck(checks[0])
		d.Checks = checks
	default:
		c.object(&d)
	}
	return d, true
}

// detail consumes the part of the message that says why, and returns it. The message begins at from.
func (e *entry) detail(c *cursor, from int) string {
	switch {
	case e.Kind == SCC:
		return c.providers()
	case e.Rest:
		c.rest()
	case e.Kind != Webhook:
		return ""
	}
	return withoutWrapperEnd(c.words(from, c.end))
}

// match consumes what the patterns match on both sides of the phrase, and returns their groups.
func (e *entry) match(c *cursor) (values, bool) {
	from, to := c.record(c.at, entryReach)
	after, matched := c.groups(e.After, c.end, max(to, c.end))
	if !matched {
		return nil, false
	}
	before, matched := c.groups(e.Before, from, c.at)
	if !matched {
		return nil, false
	}
	if _, inContext := c.around(e.Context); !inContext {
		return nil, false
	}
	spans := map[string]span{}
	maps.Copy(spans, before)
	maps.Copy(spans, after)
	if whole, found := before[""]; found {
		c.start = whole.from
	}
	c.end = max(c.end, after[""].to)
	v := values{}
	maps.Copy(v, e.Defaults)
	for group, place := range spans {
		v[group] = c.dense[place.from:place.to]
	}
	if words, found := spans["words"]; found && !e.matchWords(c, words, v) {
		return nil, false
	}
	if v["kind"] != "" {
		v["resource"] = resourceOf(v["kind"])
	}
	return v, true
}

// matchWords adds the groups of Words. Where they end the wording, it gives back the words that they leave.
func (e *entry) matchWords(c *cursor, words span, v values) bool {
	written, pattern := c.words(words.from, words.to), c.spacedPattern(e.Words)
	groups := pattern.FindStringSubmatch(written)
	for i, value := range groups {
		if group := pattern.SubexpNames()[i]; value != "" {
			v[group] = value
		}
	}
	if groups != nil && words.to == c.end && strings.HasPrefix(written, groups[0]) {
		c.end = words.from + len(condense(groups[0]).dense)
	}
	return groups != nil
}

// span is a part of the dense text.
type span struct{ from, to int }

// groups returns where each named group that holds something lies, and the whole match under "".
func (c *cursor) groups(expression string, from, to int) (map[string]span, bool) {
	if expression == "" {
		return nil, true
	}
	pattern := c.pattern(expression)
	bounds := pattern.FindStringSubmatchIndex(c.dense[from:to])
	if bounds == nil {
		return nil, false
	}
	spans := map[string]span{"": {from + bounds[0], from + bounds[1]}}
	for i, group := range pattern.SubexpNames() {
		if start, end := bounds[2*i], bounds[2*i+1]; group != "" && end > start {
			spans[group] = span{from + start, from + end}
		}
	}
	return spans, true
}

// webhookName consumes the words with which the API server introduces a webhook's message, if they lead
// up to the wording or are part of it. It returns the webhook's name, and where its message begins.
func (c *cursor) webhookName() (name string, messageStart int) {
	const maxIntroduction, maxLead = 400, 120
	from, _ := c.record(c.at, entryReach)
	from = min(max(from, c.start-maxIntroduction), c.start)
	introduction := c.pattern(`(?:admission|failed calling) webhook "+([^"]+)"+ (?:denied the request)?:?`)
	start, messageStart := c.start, c.start
	for _, m := range introduction.FindAllStringSubmatchIndex(c.dense[from:c.end], -1) {
		lead := c.dense[min(from+m[1], c.start):c.start]
		if from+m[0] <= c.at && len(lead) <= maxLead && (lead == "" || strings.HasSuffix(lead, ":") || strings.HasSuffix(lead, "[")) {
			name, messageStart, start = c.dense[from+m[2]:from+m[3]], from+m[1], min(from+m[0], c.start)
		}
	}
	c.start = start
	return name, messageStart
}

// withoutWrapperEnd removes the quote or bracket with which a client or a logger closes the message.
func withoutWrapperEnd(detail string) string {
	if strings.Count(detail, `"`)%2 == 1 {
		detail = strings.TrimSuffix(detail, `"`)
	}
	if strings.Count(detail, ")") > strings.Count(detail, "(") {
		detail = strings.TrimSuffix(detail, ")")
	}
	return detail
}
