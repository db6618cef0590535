// Package manifest turns files, as people save them, into documents and Kubernetes objects.
package manifest

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text undoes gzip, and streams the result as UTF-8. A byte order mark says which encoding it has.
func Text(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	head, err := peek(in)
	if bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		var unzipped *gzip.Reader
		if unzipped, err = gzip.NewReader(in); err != nil {
			return nil, fmt.Errorf("broken gzip data: %w", err)
		}
		in = bufio.NewReader(unzipped)
		head, err = peek(in)
	}
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.Equal(head, []byte("PK\x03\x04")):
		return nil, errors.New("it is a zip archive: unpack it first")
	case slices.ContainsFunc(otherCompression(), func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }):
		return nil, errors.New("it is compressed twice, or not with gzip: unpack it first")
	}
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), nil
}

// otherCompression returns how the data of gzip, xz, zstd, bzip2, lz4, lzma, lzip, compress, zlib, 7z, rar and snappy starts.
func otherCompression() []string {
	return []string{"\x1f\x8b", "\xfd7zX", "\x28\xb5\x2f\xfd", "BZh", "\x04\x22\x4d\x18", "\x5d\x00\x00", "LZIP", "\x1f\x9d", "\x78\x9c", "\x78\xda", "7z\xbc\xaf", "Rar!", "\xff\x06\x00\x00"}
}

func peek(in *bufio.Reader) ([]byte, error) {
	head, err := in.Peek(4)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}
