package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// plugin is a krew manifest. krew ignores unknown keys, so reading it strictly here catches a misspelt one.
type plugin struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Version          string     `json:"version"`
		Homepage         string     `json:"homepage"`
		ShortDescription string     `json:"shortDescription"`
		Description      string     `json:"description"`
		Caveats          string     `json:"caveats"`
		Platforms        []platform `json:"platforms"`
	} `json:"spec"`
}

type platform struct {
	Selector struct {
		MatchLabels map[string]string `json:"matchLabels"`
	} `json:"selector"`
	URI    string `json:"uri"`
	SHA256 string `json:"sha256"`
	Bin    string `json:"bin"`
}

type release struct {
	root, out    string
	version, url string
	build        func(goos, goarch, version, path string) error
}

func (r release) write(platforms []string) error {
	if !strings.HasPrefix(r.version, "v") || r.url == "" || len(platforms) == 0 {
		return errors.New("pass -version vX.Y.Z, -url and at least one OS/ARCH")
	}
	source, err := os.ReadFile(filepath.Join(r.root, "plugins.yaml"))
	var manifest plugin
	if err := errors.Join(err, yaml.UnmarshalStrict(source, &manifest), os.MkdirAll(r.out, 0o755)); err != nil {
		return err
	}
	manifest.Spec.Version = r.version
	for _, name := range platforms {
		entry, err := r.pack(manifest.Metadata.Name, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		manifest.Spec.Platforms = append(manifest.Spec.Platforms, entry)
	}
	data, err := yaml.Marshal(manifest)
	return errors.Join(err, os.WriteFile(filepath.Join(r.out, manifest.Metadata.Name+".yaml"), data, 0o644))
}

func (r release) pack(name, osAndArch string) (platform, error) {
	goos, goarch, _ := strings.Cut(osAndArch, "/")
	entry := platform{Bin: "kubectl-" + name}
	archiveName := fmt.Sprintf("%s_%s_%s_%s.tar.gz", entry.Bin, r.version, goos, goarch)
	if goos == "windows" {
		entry.Bin += ".exe"
	}
	binary := filepath.Join(r.out, entry.Bin)
	defer func() { _ = os.Remove(binary) }()
	if err := r.build(goos, goarch, r.version, binary); err != nil {
		return entry, err
	}
	data, err := archive(binary, filepath.Join(r.root, "krew", "kubectl_complete-"+name), filepath.Join(r.root, "LICENSE"))
	entry.Selector.MatchLabels = map[string]string{"os": goos, "arch": goarch}
	entry.URI, entry.SHA256 = strings.TrimSuffix(r.url, "/")+"/"+archiveName, fmt.Sprintf("%x", sha256.Sum256(data))
	return entry, errors.Join(err, os.WriteFile(filepath.Join(r.out, archiveName), data, 0o644))
}

// archive leaves out times and owners, so that the same source gives the same checksum.
func archive(paths ...string) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	packed := tar.NewWriter(zipped)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		header := &tar.Header{Name: filepath.Base(path), Size: int64(len(data)), Mode: 0o644}
		if strings.HasPrefix(header.Name, "kubectl") {
			header.Mode = 0o755
		}
		if err := packed.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := packed.Write(data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(packed.Close(), zipped.Close())
	return out.Bytes(), err
}
