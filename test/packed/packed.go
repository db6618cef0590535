// Package packed writes files as a folder, a tar.gz or a zip, and reads them back.
package packed

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Files maps paths to their content.
type Files map[string]string

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Folder writes the files into a new folder.
func (f Files) Folder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// Tar returns them as a tar.gz, after any further headers.
func (f Files) Tar(t *testing.T, headers ...*tar.Header) string {
	t.Helper()
	var out strings.Builder
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, header := range headers {
		must(t, archive.WriteHeader(header))
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name])), Mode: 0o600}))
		_, err := io.WriteString(archive, f[name])
		must(t, err)
	}
	must(t, archive.Close(), zipped.Close())
	return out.String()
}

// Zip returns them as a zip.
func (f Files) Zip(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(entry, f[name])
		must(t, err)
	}
	must(t, archive.Close())
	return out.String()
}

// Save writes one file, and returns its path.
func Save(t *testing.T, name, content string) string {
	t.Helper()
	return filepath.Join(Files{name: content}.Folder(t), name)
}

// Read returns the files of a folder or a zip, or those that the system's tar unpacks from an archive.
func Read(t *testing.T, path string) Files {
	t.Helper()
	source := os.DirFS(path)
	if strings.HasSuffix(path, ".zip") {
		archive, err := zip.OpenReader(path)
		must(t, err)
		defer func() { must(t, archive.Close()) }()
		source = archive
	} else if strings.HasSuffix(path, ".tar.gz") {
		dir := t.TempDir()
		must(t, exec.Command("tar", "-xzf", path, "-C", dir).Run())
		source = os.DirFS(dir)
	}
	files := Files{}
	must(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(source, name)
		files[name] = string(content)
		return err
	}))
	return files
}
