package denial

import "github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"

// Parser reads single error messages. It is safe for concurrent use.
type Parser struct{ table *table }

// NewParser decodes the wordings, which costs far more than reading a message. Keep it for the next one.
func NewParser() *Parser { return &Parser{table: builtInTable()} }

// Parse returns the denials in one error message.
func (p *Parser) Parse(message string) []Denial {
	return newMatcher(p.table, nil).matchWhole(message).Denials
}

// RefusedCheck returns what the authorizer says that a user cannot do. It is cheap, since it reads only that wording.
func RefusedCheck(message string) (probe.Check, bool) {
	for _, refusal := range (&Parser{table: &table{}}).Parse(message) {
		if len(refusal.Checks) > 0 && refusal.Kind == RBAC {
			return refusal.Checks[0], true
		}
	}
	return probe.Check{}, false
}

// Parse returns the denials in one error message. For many messages, use one Parser.
func Parse(message string) []Denial { return NewParser().Parse(message) }

// ReadsLikeError reports whether a few words hold a denial or a hint of one.
func ReadsLikeError(text string) bool {
	found := newMatcher(builtInTable(), nil).matchWhole(text)
	return len(found.Denials)+len(found.Hints) > 0
}

func (m *matcher) matchWhole(message string) Result {
	var all tally
	denials, hints := m.match(unframe([]byte(message), 0, len(message)))
	for i := range denials {
		denials[i].Count = 1
		all.add(&denials[i].Denial)
	}
	all.addHints(hints)
	return all.result()
}
