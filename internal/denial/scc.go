package denial

import "strings"

const noSCCAdmits = "unable to validate against any security context constraint"

func readSCCRefusal(c *cursor) (Denial, bool) {
	d := denialOf(SCC, General)
	c.object(&d)
	d.Detail = c.providers()
	return d, true
}

// providers consumes the list of what each SCC objects to, up to its closing bracket, and returns it
// as written. A list that is cut short ends with its message, and never runs into the next refusal.
func (c *cursor) providers() string {
	from := c.end
	_, limit := c.record(c.at, blockBytes)
	limit = max(limit, from)
	if next := strings.Index(c.dense[from:limit], strings.ReplaceAll(noSCCAdmits, " ", "")); next >= 0 {
		limit = from + next
	}
	if length := listLength(c.dense[from:limit]); length > 0 {
		c.end += length
	} else {
		c.rest()
		if _, lineEnd := c.line(c.at, blockBytes); c.end-c.at >= maxDetail {
			c.end = max(c.end, min(lineEnd, limit))
		}
	}
	return strings.TrimLeft(c.words(from, c.end), ": ")
}

// listLength returns the length of the bracketed list that the text starts with, or zero if none is whole.
func listLength(text string) int {
	if !strings.HasPrefix(strings.TrimPrefix(text, ":"), "[") {
		return 0
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
