package denial

// Parser reads single error messages. It is safe for concurrent use.
type Parser struct{ table *table }

// NewParser decodes the wordings, which costs far more than reading a message. Keep it for the next one.
func NewParser() *Parser { return &Parser{table: builtInTable()} }

// Parse returns the denials in one error message.
func (p *Parser) Parse(message string) []Denial {
	s := &Scanner{matcher: newMatcher(p.table, nil), positions: map[string]int{}}
	s.match([]byte(message), 0, len(message))
	return s.result.Denials
}

// Parse returns the denials in one error message. For many messages, use one Parser.
func Parse(message string) []Denial { return NewParser().Parse(message) }
