package denial

import (
	"regexp"
	"strings"
)

// cursor reads around a needle. The text from start to end is what it has recognised so far.
type cursor struct {
	*text
	matcher        *matcher
	at, start, end int
}

// pattern compiles a regular expression for dense text. Its spaces are for the reader alone.
func (c *cursor) pattern(expression string) *regexp.Regexp {
	compiled := c.matcher.patterns[expression]
	if compiled == nil {
		compiled = regexp.MustCompile(strings.ReplaceAll(expression, " ", ""))
		c.matcher.patterns[expression] = compiled
	}
	return compiled
}

// spacedPattern compiles a regular expression for text as it was written.
func (c *cursor) spacedPattern(expression string) *regexp.Regexp {
	return c.pattern(strings.ReplaceAll(expression, " ", `\x20`))
}

// next consumes what follows if it matches the expression, which starts with ^, and returns its groups.
func (c *cursor) next(expression string) []string {
	groups := c.pattern(expression).FindStringSubmatch(c.ahead(lookAhead))
	if groups != nil {
		c.end += len(groups[0])
	}
	return groups
}

func (c *cursor) ahead(length int) string { return c.dense[c.end:min(c.end+length, len(c.dense))] }

func (c *cursor) behind(length int) string { return c.dense[max(c.start-length, 0):c.start] }

// previous consumes the phrase if it comes just before, with any punctuation after it.
func (c *cursor) previous(phrase string) bool {
	phrase = strings.ReplaceAll(phrase, " ", "")
	behind := c.behind(len(phrase) + 3)
	rest, found := strings.CutSuffix(strings.TrimRight(behind, ":,;"), phrase)
	if found {
		c.start -= len(behind) - len(rest)
	}
	return found
}

// previousQuoted consumes a quoted word that comes just before.
func (c *cursor) previousQuoted() string {
	behind := c.behind(lookBehind)
	inner := strings.TrimRight(behind, `"`)
	opening := strings.LastIndexByte(inner, '"')
	if inner == behind || opening < 0 {
		return ""
	}
	c.start -= len(behind) - len(strings.TrimRight(inner[:opening+1], `"`))
	return inner[opening+1:]
}

// object consumes the start of a refusal, `RESOURCE.GROUP "NAME" is forbidden:`, and fills in those fields.
func (c *cursor) object(d *Denial) {
	if !c.previous("is forbidden") {
		return
	}
	d.Name = c.previousQuoted()
	// Only the spaces tell the resource from the words before it.
	before := c.words(max(c.start-lookBehind, 0), c.start)
	word := before[len(strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz0123456789.-")):]
	if word = strings.TrimLeft(word, ".-"); word == "" {
		return
	}
	c.start -= len(word)
	resource, group, _ := strings.Cut(word, ".")
	d.Resource, d.Group = resource, &group
}

// rest consumes the remainder of the message, and returns it as written. That is the rest of the
// log's line, or of the lines after it while a bracket is open or the sentence plainly goes on.
func (c *cursor) rest() string {
	from := c.end
	_, limit := c.record(c.at, maxDetail)
	for c.end < limit {
		_, end := c.line(c.end, maxDetail)
		c.end = max(min(end, limit), c.end+1)
		detail := c.dense[from:c.end]
		open := strings.Count(detail, "(")+strings.Count(detail, "[") > strings.Count(detail, ")")+strings.Count(detail, "]")
		goesOn := strings.HasSuffix(detail, ",") || strings.HasSuffix(detail, ":") || strings.HasPrefix(c.ahead(1), "(") || strings.HasPrefix(c.ahead(10), "Violations")
		_, nextEnd := c.line(min(c.end, len(c.dense)-1), maxDetail)
		next := c.dense[c.end:max(nextEnd, c.end)]
		wrapped := next != "" && next[0] >= 'a' && next[0] <= 'z' && !strings.HasSuffix(detail, `"`) &&
			!c.pattern(`forbidden|denied|cannot|webhook|quota|authorized`).MatchString(next)
		if !open && !goesOn && !wrapped {
			break
		}
	}
	// The logger's own fields follow the message.
	if end := c.pattern(`","[A-Za-z]+":|"\}+$`).FindStringIndex(c.dense[from:c.end]); end != nil && !strings.Contains(c.dense[from:from+end[0]], "{") {
		c.end = from + end[0]
	}
	return strings.TrimLeft(c.words(from, c.end), ": ")
}

// search returns the groups of the expression's match in this line, or else in this log entry.
func (c *cursor) search(expression string) []string {
	const reach = 2000
	from, to := c.line(c.at, reach)
	groups := c.pattern(expression).FindStringSubmatch(c.dense[from:to])
	if groups == nil {
		from, _ = c.record(c.at, lookBehind)
		// Do not reach back past the refusal before this one.
		from += strings.LastIndex(c.dense[min(from, c.start):c.start], "forbidden") + 1
		groups = c.pattern(expression).FindStringSubmatch(c.dense[min(from, to):max(to, c.end)])
	}
	return groups
}

// nearby returns the first of those groups.
func (c *cursor) nearby(expression string) (string, bool) {
	if groups := c.search(expression); groups != nil {
		return groups[1], true
	}
	return "", false
}

// around returns the named ones. An empty expression matches.
func (c *cursor) around(expression string) (values, bool) {
	v := values{}
	if expression == "" {
		return v, true
	}
	groups := c.search(expression)
	for i, value := range groups {
		v[c.pattern(expression).SubexpNames()[i]] = value
	}
	return v, groups != nil
}

// field returns the value of a logger's field in this entry: "key": "value", key="value" or key=value.
func (c *cursor) field(key string) (string, bool) {
	if value, found := c.nearby(`(?i:` + key + `)"?[:=]"([A-Za-z0-9.-]*)"`); found {
		return value, true
	}
	// Only the spaces tell where an unquoted value ends.
	groups := c.pattern(`(?i:` + key + `)=([A-Za-z0-9.-]*)(?:\s|$)`).FindStringSubmatch(c.words(c.line(c.at, lookAhead*2)))
	if groups == nil {
		return "", false
	}
	return groups[1], true
}
