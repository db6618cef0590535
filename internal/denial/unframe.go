package denial

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marks that stand in the text until it is condensed. The input's own control characters are gone by then.
const (
	fromMark   = '\x01'
	toMark     = '\x02'
	recordMark = '\x03'
	lineMark   = '\x04'
)

// text is a block with its framing undone.
type text struct {
	// spaced reads as the message was written, with a newline at each of the log's own line ends.
	spaced string
	// dense is spaced with no white space and one kind of quote, so that no wrapping can break a phrase.
	dense string
	// origin maps each byte of dense to its place in spaced.
	origin []int32
	// records holds the places in dense where log entries evidently begin.
	records []int
	// lines holds the place in dense where each of the block's lines starts. One that was cut in mid-word counts with the one before it.
	lines []int
	// A denial counts if it starts in dense[from:to]; the rest is context.
	from, to int
}

func unframe(block []byte, from, to int) *text {
	var joined strings.Builder
	joined.Grow(len(block) + 2)
	lines := linesOf(block)
	marked := 0
	for i, l := range lines {
		for ; marked <= i && (i == 0 || !lines[i-1].glued || startsRecord(l.text)); marked++ {
			joined.WriteByte(lineMark)
		}
		if l.offset >= from && (i == 0 || lines[i-1].offset < from) {
			joined.WriteByte(fromMark)
		}
		if l.offset >= to && (i == 0 || lines[i-1].offset < to) {
			joined.WriteByte(toMark)
		}
		if startsRecord(l.text) {
			joined.WriteString("\n" + string(recordMark))
		}
		joined.WriteString(strings.Map(withoutControls, l.text))
		if !l.glued {
			joined.WriteByte('\n')
		}
	}
	spaced := unescape(joined.String())
	if strings.Contains(spaced, "&quot;") || strings.Contains(spaced, "&#") {
		spaced = html.UnescapeString(spaced)
	}
	return condense(unlink(spaced))
}

func withoutControls(r rune) rune {
	switch {
	case r == '\r':
		return '\n'
	case r < ' ' || r == 0x7f:
		return ' '
	}
	return r
}

// unescape undoes any number of rounds of escaping at once: no wording holds a backslash.
func unescape(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, rest, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if text = strings.TrimLeft(rest, `\`); !found || text == "" {
			return out.String()
		}
		switch text[0] {
		case 'n', 'r', 't':
			out.WriteByte(' ')
			text = text[1:]
		case 'x':
			if code, err := strconv.ParseUint(text[1:min(len(text), 3)], 16, 8); err == nil && len(text) >= 3 {
				out.WriteByte(max(byte(code), ' '))
				text = text[3:]
			}
		case 'u':
			if code, err := strconv.ParseUint(text[1:min(len(text), 5)], 16, 16); err == nil && len(text) >= 5 {
				out.WriteRune(max(rune(code), ' '))
				text = text[5:]
			}
		}
	}
}

// unlink undoes the links that chat tools make of dotted names: [name](http://name/) and <http://name|name>.
func unlink(text string) string {
	const maxLink = 400
	for _, link := range []struct{ opening, closing, before, after string }{{"](http", ")", "[", ""}, {"](mailto:", ")", "[", ""}, {"<http", "|", "", ">"}} {
		if !strings.Contains(text, link.opening) {
			continue
		}
		parts := strings.Split(text, link.opening)
		for i := 1; i < len(parts); i++ {
			end := strings.Index(parts[i][:min(len(parts[i]), maxLink)], link.closing)
			if end < 0 {
				parts[i] = link.opening + parts[i]
				continue
			}
			parts[i] = strings.Replace(parts[i][end+1:], link.after, "", 1)
			if start := strings.LastIndex(parts[i-1], link.before); link.before != "" && start >= 0 {
				parts[i-1] = parts[i-1][:start] + parts[i-1][start+1:]
			}
		}
		text = strings.Join(parts, "")
	}
	return text
}

func condense(spaced string) *text {
	t := &text{spaced: spaced, origin: make([]int32, 0, len(spaced)+1), from: len(spaced), to: len(spaced)}
	dense := make([]byte, 0, len(spaced))
	for i, r := range spaced {
		switch r {
		case fromMark:
			t.from = len(dense)
		case toMark:
			t.to = len(dense)
		case lineMark:
			t.lines = append(t.lines, len(dense))
		case recordMark:
			t.records = append(t.records, len(dense))
		case '\'', '`', '“', '”', '„', '‘', '’', '«', '»':
			r = '"'
		}
		if r > ' ' && (r < utf8.RuneSelf || !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r)) {
			for dense = utf8.AppendRune(dense, r); len(t.origin) < len(dense); {
				t.origin = append(t.origin, int32(i)) //nolint:gosec // A block is a few MiB at most.
			}
		}
	}
	t.dense, t.origin = string(dense), append(t.origin, int32(len(spaced))) //nolint:gosec // As above.
	return t
}

// words returns dense[from:to] as it was written, on one line.
func (t *text) words(from, to int) string {
	return strings.Join(strings.FieldsFunc(t.spaced[t.origin[from]:t.origin[to]], func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }), " ")
}

// record returns the bounds of the log entry around a place, within reach bytes of it.
func (t *text) record(at, reach int) (from, to int) {
	from, to = max(at-reach, 0), min(at+reach, len(t.dense))
	next := sort.SearchInts(t.records, at+1)
	if next > 0 {
		from = max(from, t.records[next-1])
	}
	if next < len(t.records) {
		to = min(to, t.records[next])
	}
	return from, to
}

// line returns the bounds of the log's own line around a place, within reach bytes of it.
func (t *text) line(at, reach int) (from, to int) {
	place := int(t.origin[at])
	floor, ceiling := max(place-reach, 0), min(place+reach, len(t.spaced))
	start, end := floor+strings.LastIndexByte(t.spaced[floor:place], '\n')+1, ceiling
	if i := strings.IndexByte(t.spaced[place:ceiling], '\n'); i >= 0 {
		end = place + i
	}
	return t.denseAt(start), t.denseAt(end)
}

func (t *text) denseAt(place int) int {
	return sort.Search(len(t.dense), func(i int) bool { return int(t.origin[i]) >= place })
}

// lineOf returns the index of the block's line that holds a place.
func (t *text) lineOf(at int) int { return max(sort.SearchInts(t.lines, at+1)-1, 0) }
