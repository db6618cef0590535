// Package golden compares output with a file. With UPDATE set, as make generate does, it rewrites the file.
package golden

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Check fails the test if the file differs from got.
func Check(t *testing.T, path, got string) {
	t.Helper()
	if os.Getenv("UPDATE") != "" {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(got), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got {
		t.Errorf("%s is stale (%v); run make generate and read the difference. Got:\n%s", path, err, got)
	}
}
