// Package manifest turns files, as people save them, into documents and Kubernetes objects.
package manifest

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text undoes gzip, a byte order mark and UTF-16, and streams the result as UTF-8.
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
	utf16 := func(order unicode.Endianness) io.Reader {
		return transform.NewReader(in, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
	}
	whole := len(head) == 4
	switch {
	case bytes.HasPrefix(head, []byte{0xef, 0xbb, 0xbf}):
		_, err = in.Discard(3)
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), whole && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		return utf16(unicode.LittleEndian), nil
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), whole && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		return utf16(unicode.BigEndian), nil
	case bytes.Equal(head, []byte("PK\x03\x04")):
		err = errors.New("it is a zip archive: unpack it first")
	case bytes.Equal(head, []byte("\xfd7zX")), bytes.Equal(head, []byte("\x28\xb5\x2f\xfd")):
		err = errors.New("it is compressed, and not with gzip: unpack it first")
	}
	return in, err
}

func peek(in *bufio.Reader) ([]byte, error) {
	head, err := in.Peek(4)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}
