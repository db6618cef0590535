package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/packed"
)

// members returns each member as PATH=CONTENT, or PATH! if it cannot be read.
func members(source *Source, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer source.Close()
	var seen []string
	err = source.Walk(func(member Member) error {
		content, err := member.Open()
		if err != nil {
			seen = append(seen, member.Path+"!")
			return nil //nolint:nilerr // It is listed.
		}
		data, err := io.ReadAll(content)
		seen = append(seen, member.Path+"="+string(data))
		return err
	})
	return strings.Join(seen, " "), err
}

func TestEveryFormGivesTheSameMembers(t *testing.T) {
	var rotated strings.Builder
	zipped := gzip.NewWriter(&rotated)
	_, _ = io.WriteString(zipped, "old")
	_ = zipped.Close()
	files := packed.Files{
		"a/x.log": "new", "a/x.log.gz": rotated.String(), "a/._x.log": "attributes", "__MACOSX/a/y": "attributes", ".git/config": "settings",
		"bad.zip": "PK\x03\x04", "inner.tgz": packed.Files{"./t": "1"}.Tar(t), "inner.zip": packed.Files{`dir\z`: "2"}.Zip(t),
	}
	const want = "a/x.log=new a/x.log.gz=old bad.zip! inner.tgz/t=1 inner.zip/dir/z=2"
	for name, path := range map[string]string{"folder": files.Folder(t), "tar": packed.Save(t, "no-extension", files.Tar(t)), "zip": packed.Save(t, "b.zip", files.Zip(t))} {
		if got, err := members(Open(path)); err != nil || got != want {
			t.Errorf("%s: got %q (%v)", name, got, err)
		}
	}
	for _, data := range []string{files.Tar(t), files.Zip(t)} {
		if got, err := members(FromStream(strings.NewReader(data))); err != nil || got != want {
			t.Errorf("a pipe: got %q (%v)", got, err)
		}
	}
}

func TestLinksDoNotLeadOut(t *testing.T) {
	outside, dir := packed.Save(t, "private", "private"), packed.Files{"log": "own", "..data/mounted": "config"}.Folder(t)
	for link, target := range map[string]string{"again": "log", "mounted": "..data/mounted", "out": outside, "up": filepath.Dir(outside)} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := members(Open(dir)); err != nil || got != "log=own mounted=config out! up!" {
		t.Errorf("a folder: got %q (%v)", got, err)
	}
	data := packed.Files{"../../up": "own"}.Tar(t, &tar.Header{Name: "out", Typeflag: tar.TypeSymlink, Linkname: outside})
	if got, err := members(FromStream(strings.NewReader(data))); err != nil || got != "up=own" {
		t.Errorf("a tar: got %q (%v)", got, err)
	}
}

func TestLimits(t *testing.T) {
	nested := packed.Files{"log": "text"}.Zip(t)
	for range MaxDepth {
		nested = packed.Files{"inner.zip": nested}.Zip(t)
	}
	var huge, many bytes.Buffer
	_ = tar.NewWriter(&huge).WriteHeader(&tar.Header{Name: "log", Size: MaxBytes + 1})
	entries := zip.NewWriter(&many)
	for i := range MaxMembers + 1 {
		_, _ = entries.CreateRaw(&zip.FileHeader{Name: strconv.Itoa(i)})
	}
	_ = entries.Close()
	for want, data := range map[string]string{"nested deeper": nested, "32 GiB": huge.String(), "500000 files": many.String()} {
		if got, err := members(FromStream(strings.NewReader(data))); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), want) || got != "" {
			t.Errorf("%s: got %q (%v)", want, got, err)
		}
	}
}
