// Package archive walks a folder, a tar or a zip as a stream of members. It unpacks nothing to disk.
package archive

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
)

// The limits lie well above a real must-gather, which has some ten thousand files and a few GB.
const (
	MaxMembers = 500_000
	// MaxDepth counts archives inside one another.
	MaxDepth = 4
	MaxBytes = 32 << 30
	// MaxHeldBytes limits an archive that has to be held in memory: a zip inside another archive, or any from a pipe.
	MaxHeldBytes = 256 << 20
)

// ErrLimit marks the error for a source that is past a limit.
var ErrLimit = errors.New("the limit")

// Source is a path that the user has named.
type Source struct {
	// File is the content of a single file, and nil for a folder or an archive.
	File io.Reader

	folder string
	packed *io.SectionReader
	opened *os.File
}

// Open opens a file, a folder or an archive, which it knows by its content. Close it after use.
func Open(path string) (*Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	source := &Source{folder: path}
	info, err := file.Stat()
	switch {
	case err != nil || info.IsDir():
	case !info.Mode().IsRegular():
		source, err = FromStream(file)
	case formatOf(headOf(io.NewSectionReader(file, 0, info.Size()))) == plain:
		source = &Source{File: file}
	default:
		source = &Source{packed: io.NewSectionReader(file, 0, info.Size())}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	source.opened = file
	return source, nil
}

// FromStream is Open for what can be read only once.
func FromStream(stream io.Reader) (*Source, error) {
	head, err := io.ReadAll(io.LimitReader(stream, headBytes))
	if err != nil {
		return nil, err
	}
	whole := io.Reader(bytes.NewReader(head))
	// A terminal gives its end only once.
	if len(head) == headBytes {
		whole = io.MultiReader(whole, stream)
	}
	if formatOf(head) == plain {
		return &Source{File: whole}, nil
	}
	packed, err := hold(whole)
	return &Source{packed: packed}, err
}

// Close closes the file.
func (s *Source) Close() {
	if s.opened != nil {
		_ = s.opened.Close()
	}
}

func hold(stream io.Reader) (*io.SectionReader, error) {
	data, err := io.ReadAll(io.LimitReader(stream, MaxHeldBytes+1))
	if len(data) > MaxHeldBytes {
		return nil, fmt.Errorf("an archive from a pipe, or a zip inside another archive, is held in memory, and %w for that is %d MiB: pass it as a file of its own", ErrLimit, MaxHeldBytes>>20)
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

type format int

const (
	plain format = iota
	zipFormat
	tarFormat
	gzippedTar
)

// headBytes is enough gzip data to give a tar's first header.
const headBytes = 4096

// headOf leaves a failed read to show again when the content is read.
func headOf(content io.Reader) []byte {
	head, _ := io.ReadAll(io.LimitReader(content, headBytes))
	return head
}

func formatOf(head []byte) format {
	const magicAt = 257
	isTar := func(head []byte) bool {
		return len(head) > magicAt && bytes.HasPrefix(head[magicAt:], []byte("ustar")) && bytes.IndexByte(head[:magicAt], 0) >= 0
	}
	if unzipped, err := gzip.NewReader(bytes.NewReader(head)); err == nil && isTar(headOf(unzipped)) {
		return gzippedTar
	}
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return zipFormat
	case isTar(head):
		return tarFormat
	}
	return plain
}
