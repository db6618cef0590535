package denial

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const (
	// lookAhead and lookBehind bound a wording, so that the work for each match is constant.
	lookAhead  = 1000
	lookBehind = 700
	maxList    = MaxLineBytes
	maxQuote   = 600
	maxDetail  = 4000
)

// wording is one way in which a server words a refusal.
type wording struct {
	// needle is a phrase that it always holds.
	needle string
	// read is called where the needle starts, and returns false if it is not this wording after all.
	read func(*cursor) (Denial, bool)
}

type matcher struct {
	table *table
	// phrases maps each entry's phrase to its dense form.
	phrases  map[string]string
	wordings []wording
	patterns map[string]*regexp.Regexp
}

func newMatcher(t *table, startupErrors []string) *matcher {
	m := &matcher{
		table:    t,
		phrases:  map[string]string{},
		wordings: slices.Concat(authorizationWordings(), authenticationWordings(), admissionWordings(), lookalikeWordings()),
		patterns: map[string]*regexp.Regexp{},
	}
	for _, phrase := range startupErrors {
		m.wordings = append(m.wordings, wording{phrase, func(*cursor) (Denial, bool) {
			return Denial{Denial: report.Denial{Kind: StartupError}, By: phrase}, true
		}})
	}
	for i := range m.wordings {
		m.wordings[i].needle = condense(m.wordings[i].needle).dense
	}
	for _, e := range slices.Concat(t.Refusals, t.Hints) {
		m.phrases[e.Phrase] = condense(e.Phrase).dense
	}
	return m
}

// found is a denial with the place of its needle, and the index of the line on which it starts.
type found struct {
	Denial
	at, line int
}

// find returns the denials in no order. The table's entries go first, and what one has recognised
// is not read again: a webhook's known message is not also a plain refusal of that webhook.
func (m *matcher) find(t *text) []found {
	var all []found
	keep := func(c *cursor, d Denial) {
		d.Text, d.OfPod = quote(withoutWrapperQuote(t.words(c.start, c.end))), strings.Contains(c.behind(60), "Errorcreating:")
		all = append(all, found{d, c.at, t.lineOf(c.start)})
	}
	claimed := make([]bool, len(t.dense))
	for i := range m.table.Refusals {
		e := &m.table.Refusals[i]
		// An entry in the context does not count, but may claim a part of the text that does.
		for c := range m.cursors(t, m.phrases[e.Phrase], span{0, len(t.dense)}, claimed) {
			d, claim, ok := e.read(c)
			if !ok || !d.valid() {
				continue
			}
			for at := claim.from; at < claim.to; at++ {
				claimed[at] = true
			}
			if c.at >= t.from && c.at < t.to {
				keep(c, d)
			}
		}
	}
	for _, w := range m.wordings {
		for c := range m.cursors(t, w.needle, span{t.from, t.to}, claimed) {
			if d, ok := w.read(c); ok {
				if m.table.addCompanions(c, &d); d.valid() {
					keep(c, d)
				}
			}
		}
	}
	return all
}

// cursors yields a cursor for each unclaimed place where the needle starts.
func (m *matcher) cursors(t *text, needle string, within span, claimed []bool) iter.Seq[*cursor] {
	return func(yield func(*cursor) bool) {
		for at := range t.places(needle, within) {
			if !claimed[at] && !yield(&cursor{text: t, matcher: m, at: at, start: at, end: at + len(needle)}) {
				return
			}
		}
	}
}

// match returns the denials in the order of the text, and hints if there are none.
func (m *matcher) match(t *text) (denials []found, hints []Hint) {
	all := m.find(t)
	slices.SortStableFunc(all, func(a, b found) int { return a.at - b.at })
	// A logger may print one error twice on a line, the second time with its stack.
	onLine, lineEnd := map[string]bool{}, 0
	for _, f := range all {
		if f.at >= lineEnd {
			clear(onLine)
			_, lineEnd = t.line(f.at, maxList)
		}
		if key := f.key(); !onLine[key] {
			onLine[key] = true
			denials = append(denials, f)
		}
	}
	if len(denials) == 0 {
		hints = m.hints(t)
	}
	return denials, hints
}

// hints returns the first place of each hint.
func (m *matcher) hints(t *text) []Hint {
	var hints []Hint
	unclaimed := make([]bool, len(t.dense))
	for i := range m.table.Hints {
		e := &m.table.Hints[i]
		for c := range m.cursors(t, m.phrases[e.Phrase], span{t.from, t.to}, unclaimed) {
			if v, matched := e.match(c); matched {
				hints = append(hints, Hint{strings.Clone(quote(t.words(t.line(c.at, maxQuote/4)))), v.fill(e.Problem), v.fill(e.Cure)})
				break
			}
		}
	}
	return hints
}

// withoutWrapperQuote removes the quote with which a logger closes the message, where it follows the message's own.
func withoutWrapperQuote(words string) string {
	if strings.Count(words, `"`)%2 == 1 && strings.HasSuffix(words, `""`) {
		return words[:len(words)-1]
	}
	return words
}

// places yields where the needle starts, within a part of the text.
func (t *text) places(needle string, within span) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := within.from; at < min(within.to, len(t.dense)); at += len(needle) {
			i := strings.Index(t.dense[at:], needle)
			if at += i; i < 0 || at >= within.to || !yield(at) {
				return
			}
		}
	}
}

func quote(words string) string {
	if len(words) > maxQuote {
		return strings.ToValidUTF8(words[:maxQuote], "") + "…"
	}
	return words
}
