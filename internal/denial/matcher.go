package denial

import (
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
)

// wording is one way in which a server words a refusal.
type wording struct {
	// needle is a phrase that it always holds.
	needle string
	// read is called where the needle starts, and returns false if it is not this wording after all.
	read func(*cursor) (Denial, bool)
}

type matcher struct {
	wordings []wording
	hints    []string
	patterns map[string]*regexp.Regexp
}

func newMatcher(startupErrors []string) *matcher {
	m := &matcher{
		wordings: slices.Concat(authorizationWordings(), admissionWordings(), lookalikeWordings()),
		patterns: map[string]*regexp.Regexp{},
		hints: []string{
			"failed to sync *", "caches to sync", "cache to sync", "cache to be synced", "unknown (get", "unknown (post", "unknown (put",
			"unknown (patch", "unknown (delete", "403 Forbidden", "Code:403", `code":403`, "code=403", "code 403", "status 403", "Status: 403", "HTTP 403", "(403)", "is forbidden", ": Unauthorized", `"Unauthorized"`,
			"does not have permission", "permission on the object", "permission on all objects", "is not allowed in project", "exceeds your permissions",
		},
	}
	for _, phrase := range startupErrors {
		m.wordings = append(m.wordings, wording{phrase, func(*cursor) (Denial, bool) {
			return Denial{Denial: report.Denial{Kind: StartupError}, By: phrase}, true
		}})
	}
	for i := range m.wordings {
		m.wordings[i].needle = condense(m.wordings[i].needle).dense
	}
	for i := range m.hints {
		m.hints[i] = condense(m.hints[i]).dense
	}
	return m
}

// match returns the denials in the order of the text, and hints if there are none.
func (m *matcher) match(t *text) (denials []Denial, hints []string) {
	type found struct {
		Denial
		at int
	}
	var all []found
	for _, w := range m.wordings {
		for at := range t.places(w.needle) {
			c := &cursor{text: t, matcher: m, at: at, start: at, end: at + len(w.needle)}
			if d, ok := w.read(c); ok && d.valid() {
				d.Text, d.OfPod = quote(t.words(c.start, c.end)), strings.Contains(c.behind(60), "Errorcreating:")
				all = append(all, found{d, at})
			}
		}
	}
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
			denials = append(denials, f.Denial)
		}
	}
	for _, needle := range m.hints {
		for at := range t.places(needle) {
			if len(denials) == 0 && len(hints) < maxHints {
				hints = append(hints, strings.Clone(quote(t.words(t.line(at, maxQuote/4)))))
			}
			break
		}
	}
	return denials, hints
}

// places yields where the needle starts, in the part of the text that counts.
func (t *text) places(needle string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for at := t.from; at < min(t.to, len(t.dense)); at += len(needle) {
			i := strings.Index(t.dense[at:], needle)
			if at += i; i < 0 || at >= t.to || !yield(at) {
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
