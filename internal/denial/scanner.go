package denial

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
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

// Scanner finds the denials in texts. It is not safe for concurrent use.
type Scanner struct {
	matcher *matcher
	sieve   *sieve
	clock   clock
	// in is kept for the next text, since a bundle has thousands.
	in *bufio.Reader
}

// reading is the state of reading one text.
type reading struct {
	*Scanner
	tally
	file string
	// firstLine is the number of the window's first line.
	firstLine int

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
	return &Scanner{matcher: newMatcher(t, startupErrors), sieve: newSieve(t.sieveWords(), startupErrors), clock: newClock()}
}

// Scan reads UTF-8 text to its end, in constant memory. file is for the denials' locations, and may be empty.
// With an error the result holds what came before it.
func (s *Scanner) Scan(file string, r io.Reader) (Result, error) {
	if s.in == nil {
		s.in = bufio.NewReaderSize(nil, MaxLineBytes)
	}
	s.in.Reset(r)
	text := reading{Scanner: s, file: file, firstLine: 1, tally: tally{Result: Result{Empty: true}}}
	for inLongLine := false; ; {
		line, err := s.in.ReadSlice('\n')
		full := errors.Is(err, bufio.ErrBufferFull)
		if full && !inLongLine {
			text.LongLines++
		}
		inLongLine, text.Empty = full, text.Empty && len(bytes.TrimSpace(line)) == 0
		text.addLine(line)
		if err == nil || full {
			continue
		}
		text.flush(len(text.window))
		if errors.Is(err, io.EOF) {
			err = nil
		}
		if len(text.window) > 0 {
			text.End = s.clock.lastIn(text.window)
		}
		return text.result(), err
	}
}

func (s *reading) addLine(line []byte) {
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
func (s *reading) flush(end int) {
	if s.reach > 0 {
		s.match(max(s.done-s.start, 0), end-s.start)
		s.done = end
	}
}

func (s *reading) forget(length int) {
	s.firstLine += bytes.Count(s.window[:length], []byte("\n"))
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

// match counts the denials that start in a part of the block.
func (s *reading) match(from, to int) {
	block := s.window[s.start:]
	denials, hints := s.matcher.match(unframe(block, from, to))
	if s.addHints(hints); len(denials) == 0 {
		return
	}
	blockLine, lines := s.firstLine+bytes.Count(s.window[:s.start], []byte("\n")), slices.Collect(bytes.Lines(block))
	for i := range denials {
		d := &denials[i]
		d.Count, d.LastAt = 1, s.clock.ofEntry(lines[:min(d.line+1, len(lines))])
		if s.file != "" {
			d.Location = &report.Location{File: s.file, Line: blockLine + d.line}
		}
		s.add(&d.Denial)
	}
}
