package bundle

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// kubectl cluster-info dump writes lists and logs to one stream, with these lines around each log.
const (
	logStart = "==== START logs for container "
	logEnd   = "==== END logs for container "
)

// isClusterInfoDump knows that stream by its first list, which is of nodes. In YAML the kind comes last, but unlike
// those of kubectl get, the items have none.
func isClusterInfoDump(head []byte) bool {
	start := strings.Join(strings.Fields(string(head[:min(len(head), 200)])), " ")
	return slices.ContainsFunc([]string{
		`{ "kind": "NodeList"`, "apiVersion: v1 items: null kind: NodeList", "apiVersion: v1 items: [] kind: NodeList", "apiVersion: v1 items: - metadata:",
	}, func(opening string) bool { return strings.HasPrefix(start, opening) })
}

// readClusterInfoDump reads each log as it passes, and then the lists around them.
func (r *reader) readClusterInfoDump(name string, text io.Reader) error {
	all := r.vendors()
	v := &all[slices.IndexFunc(all, func(v vendor) bool { return v.Name == "kubectl cluster-info dump" })]
	r.noteBundle(v)
	in := &sections{in: bufio.NewReaderSize(text, 64<<10)}
	for !in.ended() {
		firstLine := in.line
		lists, err := manifest.ReadText(in.until(logStart))
		if err != nil {
			return manifest.CannotRead(name, err)
		}
		nodes, _ := v.ruleFor("nodes.json")
		r.noteFacts(nodes.Pattern.anywhere, lists)
		if err := r.readObjects(name, lists, objectFile{collected: true, linesBefore: firstLine}); err != nil {
			r.broken = append(r.broken, brokenFile{err, report.NotKnown})
		}
		if in.ended() {
			break
		}
		// The line is "… container C of pod NS/POD ====".
		words := strings.Fields(in.marker)
		namespace, pod, _ := strings.Cut(words[len(words)-2], "/")
		source, section := unplacedLog{file: name, namespace: namespace, pod: pod, linesBefore: in.line, holds: log, ofVendor: true}, in.until(logEnd)
		if r.input.Logs {
			err = r.readLog(source, section)
		} else {
			_, err = io.Copy(io.Discard, section)
		}
		if err != nil {
			return manifest.CannotRead(name, err)
		}
	}
	return nil
}

// sections reads a stream up to one marker after another.
type sections struct {
	in *bufio.Reader
	// line counts the lines that have been read, and marker is the last line that ended a section.
	line   int
	marker string
	err    error

	end     string
	pending []byte
}

// until returns the text up to the next line that holds the marker.
func (s *sections) until(marker string) io.Reader {
	s.end = marker
	return s
}

func (s *sections) Read(buffer []byte) (int, error) {
	for len(s.pending) == 0 {
		if s.end == "" || s.err != nil {
			return 0, cmp.Or(s.err, io.EOF)
		}
		if s.pending, s.err = s.in.ReadSlice('\n'); errors.Is(s.err, bufio.ErrBufferFull) {
			s.err = nil
		} else {
			s.line++
		}
		// A log's last line may lack its end.
		if at := bytes.Index(s.pending, []byte(s.end)); at == 0 || at > 0 && s.end == logEnd {
			s.pending, s.marker, s.end = s.pending[:at], string(s.pending[at:]), ""
		}
	}
	n := copy(buffer, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// ended reports whether the stream has no more. A failure was returned by the read that met it.
func (s *sections) ended() bool { return s.err != nil }
