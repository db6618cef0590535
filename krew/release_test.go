package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestTheManifestDescribesTheArchives(t *testing.T) {
	r := release{root: "..", out: t.TempDir(), version: "v1.2.3", url: "https://example.com/v1.2.3/", build: func(goos, _, _, path string) error {
		return os.WriteFile(path, []byte(goos), 0o600)
	}}
	err := r.write([]string{"linux/amd64", "windows/amd64"})
	data, readErr := os.ReadFile(filepath.Join(r.out, "rbacdoctor.yaml"))
	var manifest plugin
	if err := errors.Join(err, readErr, yaml.UnmarshalStrict(data, &manifest)); err != nil {
		t.Fatal(err)
	}
	// krew search cuts a short description at 50 characters.
	if spec := manifest.Spec; spec.Version != r.version || len(spec.ShortDescription) > 50 || spec.Description == "" || spec.Homepage == "" || len(spec.Platforms) != 2 {
		t.Fatalf("got %+v", spec)
	}
	for i, binary := range []string{"kubectl-rbacdoctor", "kubectl-rbacdoctor.exe"} {
		entry := manifest.Spec.Platforms[i]
		data, err := os.ReadFile(filepath.Join(r.out, strings.TrimPrefix(entry.URI, r.url)))
		if err != nil || entry.SHA256 != fmt.Sprintf("%x", sha256.Sum256(data)) || entry.Bin != binary {
			t.Fatalf("%+v does not describe its archive (%v)", entry, err)
		}
		unzipped, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		modes, packed := map[string]int64{}, tar.NewReader(unzipped)
		for header, err := packed.Next(); err == nil; header, err = packed.Next() {
			modes[header.Name] = header.Mode
		}
		if want := map[string]int64{binary: 0o755, "kubectl_complete-rbacdoctor": 0o755, "LICENSE": 0o644}; !maps.Equal(modes, want) {
			t.Errorf("the archive holds %v, want %v", modes, want)
		}
	}
}
