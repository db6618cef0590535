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
	case bytes.Equal(head, []byte("\xfd7zX")), bytes.Equal(head, []byte("\x28\xb5\x2f\xfd")):
		return nil, errors.New("it is compressed, and not with gzip: unpack it first")
	}
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), nil
}

func peek(in *bufio.Reader) ([]byte, error) {
	head, err := in.Peek(4)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}
