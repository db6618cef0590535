package denial

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	// MaxLineBytes is the longest line that is read whole. A longer one is read in pieces.
	MaxLineBytes = 2 << 20
	// MaxDenials is the most distinct denials that are kept.
	MaxDenials = 10_000

	maxHints = 5
	// contextLines around a suspect line are read with it, since a message may be wrapped.
	// Indented lines count for a sixteenth, so that printed JSON stays whole.
	contextLines = 12
	lineCost     = 16
	contextBytes = 32 << 10
	blockBytes   = 256 << 10
)

// Scanner collects the denials of one or more texts. It is not safe for concurrent use.
type Scanner struct {
	matcher *matcher
	sieve   *sieve

	result    Result
	positions map[string]int
	hasText   bool

	// window holds recent lines: those from start on belong to the block being gathered.
	window []byte
	start  int
	// done is the length of the part of window whose denials are already counted.
	done int
	// suspectEnd is where the last suspect line ends.
	suspectEnd int
	// reach is how much more context the block takes, and zero outside a block.
	reach int
}

// NewScanner returns a Scanner that also looks for these start-up errors of known operators.
func NewScanner(startupErrors []string) *Scanner {
	return newScanner(builtInTable(), startupErrors)
}

func newScanner(t *table, startupErrors []string) *Scanner {
	return &Scanner{matcher: newMatcher(t, startupErrors), sieve: newSieve(t.sieveWords(), startupErrors), positions: map[string]int{}}
}

// Result returns what has been found. Hints count only in a text with no denial.
func (s *Scanner) Result() Result {
	result := s.result
	result.Empty = !s.hasText
	// A client often logs the URL beside the server's message, which says more.
	told := map[string]bool{}
	for i := range result.Denials {
		if d := &result.Denials[i]; !d.byURL {
			told[d.Resource] = true
		}
	}
	result.Denials = slices.DeleteFunc(slices.Clone(result.Denials), func(d Denial) bool { return d.byURL && told[d.Resource] })
	if len(result.Denials) > 0 {
		result.Hints = nil
	}
	return result
}

// Scan reads UTF-8 text to its end, in constant memory.
func (s *Scanner) Scan(r io.Reader) error {
	in := bufio.NewReaderSize(r, MaxLineBytes)
	s.window, s.start, s.done, s.reach = s.window[:0], 0, 0, 0
	for inLongLine := false; ; {
		line, err := in.ReadSlice('\n')
		full := errors.Is(err, bufio.ErrBufferFull)
		if full && !inLongLine {
			s.result.LongLines++
		}
		inLongLine, s.hasText = full, s.hasText || len(bytes.TrimSpace(line)) > 0
		s.add(line)
		if err != nil && !full {
			s.flush(len(s.window))
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
	}
}

func (s *Scanner) add(line []byte) {
	if s.sieve.suspect(line) {
		if s.reach == 0 {
			s.start = contextBefore(s.window, len(s.window), contextLines)
		}
		s.reach, s.suspectEnd = contextLines*lineCost+cost(line), len(s.window)+len(line)
	}
	s.window = append(s.window, line...)
	switch {
	case s.reach > cost(line):
		s.reach -= cost(line)
		if len(s.window)-s.start > blockBytes {
			// Count up to some lines back, and read those again with what follows them.
			end := max(contextBefore(s.window, len(s.window), contextLines), s.done)
			s.flush(end)
			s.forget(max(contextBefore(s.window, end, contextLines), s.start))
		}
	case s.reach > 0:
		// The last lines may begin another message, so the next block can still count them.
		s.flush(max(contextBefore(s.window, len(s.window), contextLines/2), s.done, s.suspectEnd))
		s.reach = 0
	case len(s.window) > blockBytes:
		s.forget(contextBefore(s.window, len(s.window), contextLines))
	}
}

// flush counts the block's denials that start before end.
func (s *Scanner) flush(end int) {
	if s.reach > 0 {
		s.match(s.window[s.start:], max(s.done-s.start, 0), end-s.start)
		s.done = end
	}
}

func (s *Scanner) forget(length int) {
	s.window = s.window[:copy(s.window, s.window[length:])]
	s.start, s.done, s.suspectEnd = 0, max(s.done-length, 0), max(s.suspectEnd-length, 0)
}

func cost(line []byte) int {
	if len(line) > 0 && (line[0] == ' ' || line[0] == '\t') {
		return 1
	}
	return lineCost
}

// contextBefore returns where the context of the line that starts at end begins.
func contextBefore(text []byte, end, lines int) int {
	start, floor := end, max(end-contextBytes, 0)
	for budget := lines * lineCost; budget > 0 && start > floor; budget -= cost(text[start:]) {
		start = floor + bytes.LastIndexByte(text[floor:start-1], '\n') + 1
	}
	return start
}

func (s *Scanner) match(block []byte, from, to int) {
	denials, hints := s.matcher.match(unframe(block, from, to))
	for _, hint := range hints {
		if len(s.result.Hints) < maxHints && !slices.ContainsFunc(s.result.Hints, func(known Hint) bool { return known.Text == hint.Text }) {
			s.result.Hints = append(s.result.Hints, hint)
		}
	}
	for i := range denials {
		d := &denials[i]
		key := d.key()
		switch position, seen := s.positions[key]; {
		case seen:
			known := &s.result.Denials[position]
			known.Count++
			if d.Kind == PodSecurity && len(known.Detail) < contextBytes && !strings.Contains(known.Detail, d.Detail) {
				known.Detail += ", " + d.Detail
			}
			// An event cuts the list that a log may hold whole.
			if d.Kind == SCC && len(d.Detail) > len(known.Detail) {
				known.Detail = strings.Clone(d.Detail)
			}
			if len(d.Checks) > len(known.Checks) {
				known.Checks, known.Because, known.Cure = d.detached().Checks, d.Because, strings.Clone(d.Cure)
			}
		case len(s.result.Denials) == MaxDenials:
			s.result.Dropped++
		default:
			d.Count, s.positions[key] = 1, len(s.result.Denials)
			s.result.Denials = append(s.result.Denials, d.detached())
		}
	}
}

// detached copies the strings, which would otherwise keep their whole block in memory.
func (d Denial) detached() Denial {
	fields := []*string{&d.User, &d.Verb, &d.Resource, &d.Subresource, &d.Name, &d.Namespace, &d.Path, &d.Webhook, &d.Text, &d.Detail, &d.By, &d.Account}
	if d.Group != nil {
		fields = append(fields, d.Group)
	}
	for i := range d.Checks {
		fields = append(fields, fieldsOf(&d.Checks[i])...)
	}
	for _, field := range fields {
		*field = strings.Clone(*field)
	}
	return d
}
