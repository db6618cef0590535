package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Member is a file of a folder or an archive.
type Member struct {
	// Path has slashes. A nested archive stands in it as a folder would.
	Path string
	// Name is how messages call it: its path on disk, or else that in its archive.
	Name string
	// Open returns the content, with gzip undone, until the next member. It fails for a link out of the folder,
	// and for a nested archive that is broken.
	Open func() (io.Reader, error)
}

// Walk visits the members in order. It may be called again. It passes over hidden files, and over links inside
// the source, whose targets it visits by their own names.
func (s *Source) Walk(visit func(Member) error) error {
	w := &walk{visit: visit}
	if s.packed == nil {
		return w.folder(s.folder)
	}
	return w.archive(Member{}, io.NewSectionReader(s.packed, 0, s.packed.Size()), 1)
}

// walk counts what one pass has seen against the limits.
type walk struct {
	visit   func(Member) error
	members int
	bytes   int64
	// stopped is what ended the whole walk. Any other error concerns one nested archive.
	stopped error
}

func (w *walk) count(members int, size int64) error {
	w.members, w.bytes = w.members+members, w.bytes+min(size, MaxBytes+1)
	switch {
	case w.members > MaxMembers:
		w.stopped = fmt.Errorf("it has more than %w of %d files: unpack it, and pass the part that matters", ErrLimit, MaxMembers)
	case w.bytes > MaxBytes:
		w.stopped = fmt.Errorf("it unpacks to more than %w of %d GiB: pass the part that matters", ErrLimit, MaxBytes>>30)
	}
	return w.stopped
}

func (w *walk) folder(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		member := Member{Path: name, Name: filepath.Join(folder, name)}
		switch {
		case name == ".":
			return err
		case err != nil:
			return w.unreadable(member, err)
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == macMetadata:
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if entry.Type() == fs.ModeSymlink {
			target, inside := targetOf(folder, name)
			if !inside {
				return w.unreadable(member, errors.New("it is a link that leads out of the folder, or to nothing"))
			}
			// A mounted ConfigMap is links into a hidden folder.
			if !strings.Contains("/"+filepath.ToSlash(target), "/.") {
				return nil
			}
			name = target
		}
		info, err := root.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return nil //nolint:nilerr // It has gone since it was listed.
		}
		if err := w.count(1, info.Size()); err != nil {
			return err
		}
		return w.file(member, func() (io.ReadCloser, error) { return root.Open(name) }, 0)
	})
}

// macMetadata is the folder in which macOS puts each file's attributes when it makes a zip.
const macMetadata = "__MACOSX"

// targetOf returns where a link leads, relative to the folder.
func targetOf(folder, link string) (target string, inside bool) {
	absolute, absoluteErr := filepath.Abs(folder)
	base, baseErr := filepath.EvalSymlinks(absolute)
	resolved, resolveErr := filepath.EvalSymlinks(filepath.Join(absolute, link))
	target, err := filepath.Rel(base, resolved)
	return target, errors.Join(absoluteErr, baseErr, resolveErr, err) == nil && filepath.IsLocal(target)
}

func (w *walk) archive(outer Member, content io.Reader, depth int) error {
	if depth > MaxDepth {
		return fmt.Errorf("its archives are nested deeper than %w of %d: unpack the outer ones", ErrLimit, MaxDepth)
	}
	in := bufio.NewReaderSize(content, 64<<10)
	head, _ := in.Peek(headBytes)
	switch formatOf(head) {
	case gzippedTar:
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return err
		}
		return w.tar(outer, unzipped, depth)
	case tarFormat:
		return w.tar(outer, in, depth)
	case zipFormat:
		packed, err := randomAccess(content, in)
		if err != nil {
			return err
		}
		return w.zip(outer, packed, depth)
	case plain:
	}
	return errors.New("it is no tar or zip archive")
}

// randomAccess gives a zip what it needs, since its index is at the end. buffered reads content from its start.
func randomAccess(content, buffered io.Reader) (*io.SectionReader, error) {
	switch content := content.(type) {
	case *io.SectionReader:
		return content, nil
	case *os.File:
		size, err := content.Seek(0, io.SeekEnd)
		return io.NewSectionReader(content, 0, size), err
	}
	return hold(buffered)
}

func (w *walk) tar(outer Member, content io.Reader, depth int) error {
	for entries := tar.NewReader(content); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = w.count(1, header.Size)
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = w.entry(outer, header.Name, func() (io.ReadCloser, error) { return io.NopCloser(entries), nil }, depth)
		}
		if err != nil {
			return err
		}
	}
}

func (w *walk) zip(outer Member, packed *io.SectionReader, depth int) error {
	entries, err := zip.NewReader(packed, packed.Size())
	if err != nil {
		return err
	}
	for _, entry := range entries.File {
		if err := w.count(1, int64(min(entry.UncompressedSize64, math.MaxInt64))); err != nil {
			return err
		}
	}
	for _, entry := range entries.File {
		if entry.Mode().IsRegular() {
			// Windows PowerShell writes backslashes.
			if err := w.entry(outer, strings.ReplaceAll(entry.Name, `\`, "/"), entry.Open, depth); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) entry(outer Member, name string, open func() (io.ReadCloser, error), depth int) error {
	name = path.Clean("/" + name)
	if strings.HasPrefix(path.Base(name), ".") || strings.Contains(name, "/.git/") || strings.Contains(name, "/"+macMetadata+"/") {
		return nil
	}
	return w.file(Member{Path: path.Join(outer.Path, name[1:]), Name: path.Join(outer.Name, name[1:])}, open, depth)
}

// file visits a member, or the members in it if it has an archive's name.
func (w *walk) file(member Member, open func() (io.ReadCloser, error), depth int) error {
	var content io.ReadCloser
	defer func() {
		if content != nil {
			_ = content.Close()
		}
	}()
	openRaw := func() (io.Reader, error) {
		opened, err := open()
		if err == nil {
			content = opened
		}
		return opened, err
	}
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(strings.ToLower(member.Path), suffix) }
	if !slices.ContainsFunc([]string{".zip", ".tar", ".tar.gz", ".tgz"}, hasSuffix) {
		member.Open = func() (io.Reader, error) { return w.unzipped(openRaw()) }
		w.stopped = cmp.Or(w.visit(member), w.stopped)
		return w.stopped
	}
	raw, err := openRaw()
	if err == nil {
		err = w.archive(member, raw, depth+1)
	}
	if err == nil || w.stopped != nil || errors.Is(err, ErrLimit) {
		return err
	}
	return w.unreadable(member, err)
}

func (w *walk) unreadable(member Member, why error) error {
	member.Open = func() (io.Reader, error) { return nil, why }
	w.stopped = w.visit(member)
	return w.stopped
}

// unzipped counts what gzip data unpacks to, which no header states.
func (w *walk) unzipped(content io.Reader, err error) (io.Reader, error) {
	if err != nil {
		return nil, err
	}
	in := bufio.NewReader(content)
	if magic, _ := in.Peek(2); string(magic) != "\x1f\x8b" {
		return in, nil
	}
	unzipped, err := gzip.NewReader(in)
	return counted{unzipped, w}, err
}

type counted struct {
	io.Reader
	walk *walk
}

func (c counted) Read(buffer []byte) (int, error) {
	n, err := c.Reader.Read(buffer)
	return n, cmp.Or(c.walk.count(0, int64(n)), err)
}
