package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxFileBytes limits one file, after unpacking.
const maxFileBytes = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Read returns the documents in files, folders or standard input.
func Read(paths []string, stdin io.Reader) ([]Document, error) {
	var documents []Document
	for _, path := range paths {
		files, err := filesUnder(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			found, err := readFile(file, stdin)
			if err != nil {
				return nil, err
			}
			documents = append(documents, found...)
		}
	}
	return documents, nil
}

// Name returns how messages call a path.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// CannotRead returns the error for a file that could not be read.
func CannotRead(name string, err error) error {
	var pathError *fs.PathError
	switch {
	case errors.As(err, &pathError):
		err = fmt.Errorf("%w; check the path", pathError.Err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the gzip data is truncated; copy the file again")
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// ReadText returns all of a text, up to the limit for one file.
func ReadText(text io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(text, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB: split it, or limit it to one namespace", maxFileBytes>>20)
	}
	return data, err
}

func readFile(path string, content io.Reader) ([]Document, error) {
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return nil, CannotRead(path, err)
		}
		defer func() { _ = file.Close() }()
		content = file
	}
	var data []byte
	text, err := Text(content)
	if err == nil {
		data, err = ReadText(text)
	}
	if err != nil {
		return nil, CannotRead(Name(path), err)
	}
	return Split(Name(path), data)
}

func filesUnder(root string) ([]string, error) {
	if info, err := os.Stat(root); root == Stdin || err != nil || !info.IsDir() {
		return []string{root}, nil //nolint:nilerr // Opening it reports the error.
	}
	var files []string
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return CannotRead(filepath.Join(root, path), err)
		}
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
		if !hidden && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, extension) {
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .yaml, .yml or .json file; check the path", root)
	}
	return files, err
}
