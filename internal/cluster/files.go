package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

// Files is manifests as they are written. Unlike an Inventory it keeps every object, so it is for an install, and not for a cluster.
type Files struct{ objects []manifest.Object }

// ReadFiles reads files, folders or standard input.
func ReadFiles(paths []string, stdin io.Reader) (*Files, error) {
	documents, err := manifest.Read(paths, stdin)
	if err != nil {
		return nil, err
	}
	objects, err := manifest.Objects(documents)
	if err != nil {
		return nil, err
	}
	if len(objects) == 0 {
		return nil, NoObjectIn(paths)
	}
	return &Files{objects}, nil
}

// NoObjectIn returns the error for paths that hold nothing to diagnose.
func NoObjectIn(paths []string) error {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = manifest.Name(path)
	}
	return fmt.Errorf("no Kubernetes object in %s: pass a snapshot, the output of kubectl get -o yaml or of helm template, or an OLM bundle", strings.Join(names, ", "))
}

// Under returns the manifests that were read from a file, or from the files in a folder.
func (f *Files) Under(path string) *Files {
	name := manifest.Name(path)
	return &Files{objects: slices.DeleteFunc(slices.Clone(f.objects), func(o manifest.Object) bool {
		below, err := filepath.Rel(name, o.Source.File)
		return err != nil || !filepath.IsLocal(below)
	})}
}

// With returns these manifests, and then the others.
func (f *Files) With(others *Files) *Files {
	return &Files{objects: slices.Concat(f.objects, others.objects)}
}

// Declared returns the manifests' objects as written. Those with no namespace take the one given.
func (f *Files) Declared(namespace string) (*Snapshot, error) {
	inventory, err := f.inventory()
	if err != nil {
		return nil, err
	}
	if inventory.snapshot != nil {
		return nil, errors.New("a snapshot says what a cluster has, not what an account needs: pass it to --from, and manifests here")
	}
	s := &Snapshot{APIs: BuiltInAPIs(), extent: rendered{}}
	for _, csv := range s.apply(&inventory.manifests, namespace) {
		s.Workloads = append(s.Workloads, csv.workloads()...)
	}
	_, roleErr := withoutOversized(slices.Concat(s.ClusterRoles, s.Roles), checkRoleSize)
	_, csvErr := withoutOversized(s.CSVs, checkCSVSize)
	if err := cmp.Or(roleErr, csvErr); err != nil {
		return nil, fmt.Errorf("%w: split them over several roles, or write * for a list", err)
	}
	return s, nil
}

// Cluster is that of an Inventory of the files.
func (f *Files) Cluster(namespace string, assumed distro.Set) (*Snapshot, error) {
	inventory, err := f.inventory()
	if err != nil {
		return nil, err
	}
	return inventory.Cluster(namespace, assumed)
}

func (f *Files) inventory() (*Inventory, error) {
	inventory := NewInventory()
	inventory.keepsWholePods = true
	for _, object := range f.objects {
		if err := inventory.Add(object); err != nil {
			return nil, err
		}
	}
	return inventory, nil
}
