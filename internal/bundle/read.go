// Package bundle reads whatever a customer sends: files, folders, archives and vendors' support bundles. It takes their
// objects, and the denials in their logs. What each vendor's layout holds is data, in vendors.yaml.
package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/archive"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Input is a path that the user has named.
type Input struct {
	Path string
	// Logs asks for its logs and events too.
	Logs bool
	// Text means that a single file is a log, and not manifests.
	Text bool
}

// Contents is what the inputs hold.
type Contents struct {
	Objects *cluster.Inventory
	// HasObjects is false if they hold neither an object nor a vendor's bundle.
	HasObjects bool
	Logs       []Log
	// Summary is nil if each input is a single file, and no bundle.
	Summary *report.Input
	// Gaps says what could not be read, and which logs a bundle lacks.
	Gaps []gap.Gap
	// LacksObjects says which objects the bundles lack, if any were read.
	LacksObjects []string
}

// reader gathers the contents, file by file.
type reader struct {
	// input is the one being read.
	input   Input
	scanner func() *denial.Scanner
	vendors func() []vendor
	kinds   map[string]schema.GroupVersionKind

	objects    *cluster.Inventory
	hasObjects bool
	logs       []unplacedLog
	// denials counts those kept, and events holds the uids of those seen, which a bundle may have in two APIs.
	denials int
	events  map[string]bool
	// accounts holds those of pods that are not among the objects.
	accounts map[rbac.Ref]string
	// collected is when a bundle says that it was made, and newestEvent the time of its last event.
	collected, newestEvent time.Time
	// failed holds the scopes that the collector could not list, or whose file is broken.
	failed map[cluster.Scope]bool

	bundles   []*vendor
	walked    bool
	unrelated int
	broken    []brokenFile
}

// Read reads the inputs. It refuses one that is broken itself, and skips a broken file inside one.
// startupErrors holds the phrases by which known operators say that an object is missing.
func Read(inputs []Input, stdin io.Reader, startupErrors []string) (*Contents, error) {
	r := &reader{
		scanner: sync.OnceValue(func() *denial.Scanner { return denial.NewScanner(startupErrors) }), vendors: sync.OnceValue(vendors),
		kinds: cluster.ReadKinds(), objects: cluster.NewInventory(), events: map[string]bool{}, accounts: map[rbac.Ref]string{}, failed: map[cluster.Scope]bool{},
	}
	r.kinds["events"] = corev1.SchemeGroupVersion.WithKind(eventKind)
	for _, r.input = range inputs {
		if err := r.readInput(stdin); err != nil {
			return nil, err
		}
	}
	return r.contents(inputs)
}

func (r *reader) readInput(stdin io.Reader) error {
	name := manifest.Name(r.input.Path)
	open := func() (*archive.Source, error) { return archive.Open(r.input.Path) }
	if r.input.Path == manifest.Stdin {
		open = func() (*archive.Source, error) { return archive.FromStream(stdin) }
	}
	source, err := open()
	if err != nil {
		return manifest.CannotRead(name, err)
	}
	defer source.Close()
	if source.File != nil {
		return r.readNamedFile(name, source.File)
	}
	r.walked = true
	// The first pass finds the bundles by their markers, and meets a limit or a broken archive before any work is done.
	found := roots{}
	err = source.Walk(func(member archive.Member) error {
		found.note(r.vendors(), member.Path)
		return nil
	})
	if err == nil {
		err = source.Walk(func(member archive.Member) error { return r.readMember(found, member) })
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, archive.ErrLimit) || errors.As(err, new(*fs.PathError)):
		return manifest.CannotRead(name, err)
	}
	return fmt.Errorf("cannot read %s: the archive is truncated or broken (%w); copy it again", name, err)
}

func (r *reader) readNamedFile(name string, raw io.Reader) error {
	text, head, err := textOf(raw)
	switch {
	case err != nil:
	case isClusterInfoDump(head):
		return r.readClusterInfoDump(name, text)
	case r.input.Text:
		err = r.readLog(unplacedLog{file: name, named: true}, text)
	default:
		var data []byte
		if data, err = manifest.ReadText(text); err == nil {
			return r.readObjects(name, data, objectFile{strict: true})
		}
	}
	if err != nil {
		return manifest.CannotRead(name, err)
	}
	return nil
}

// readMember counts a file that it cannot read. It returns only the error of a limit.
func (r *reader) readMember(found roots, member archive.Member) error {
	var err error
	if v, path := found.of(member.Path); v != nil {
		err = r.readOfVendor(v, path, member)
	} else {
		err = r.readLoose(member)
	}
	switch {
	case errors.Is(err, archive.ErrLimit):
		return err
	case errors.Is(err, errUnrelated):
		r.unrelated++
	case err != nil:
		broken := brokenFile{err: manifest.CannotRead(member.Name, err), kind: report.NotKnown}
		errors.As(err, &broken)
		r.broken = append(r.broken, broken)
	}
	return nil
}

// errUnrelated is the result of a file that no check reads.
var errUnrelated = errors.New("it is unrelated")

// brokenFile is a file that was skipped, with the kind of gap that this leaves.
type brokenFile struct {
	err  error
	kind report.GapKind
}

func (b brokenFile) Error() string { return b.err.Error() }

// textOf returns a file as UTF-8, and its start.
func textOf(raw io.Reader) (text io.Reader, head []byte, err error) {
	const headBytes = 4 << 10
	if text, err = manifest.Text(raw); err != nil {
		return nil, nil, err
	}
	head, err = io.ReadAll(io.LimitReader(text, headBytes))
	return io.MultiReader(bytes.NewReader(head), text), head, err
}

// openText is textOf for a member. One that is no text is unrelated.
func openText(member archive.Member) (text io.Reader, head []byte, err error) {
	raw, err := member.Open()
	if err == nil {
		text, head, err = textOf(raw)
	}
	// A log may have a run of NULs after a crash, and a binary file has one in its header.
	if err == nil && bytes.IndexByte(head[:min(len(head), 128)], 0) >= 0 && !strings.Contains(path.Base(member.Path), ".log") {
		err = errUnrelated
	}
	return text, head, err
}
