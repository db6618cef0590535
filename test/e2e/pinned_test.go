package e2e

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

// TestPinnedReports shows what a change does to the reports on real installs, healthy and broken. Each line
// ends in a digest of the whole JSON, so that a change of wording shows too.
func TestPinnedReports(t *testing.T) {
	w := offline(t)
	files, err := filepath.Glob(w.upstream("*.yaml"))
	w.must(err)
	var pinned strings.Builder
	for _, file := range files {
		for _, c := range []struct {
			name   string
			damage damage
			flags  []string
		}{
			{name: "healthy"},
			{name: "on Rancher", flags: []string{"--distro", "rancher"}},
			{name: "on OpenShift", flags: []string{"--distro", "openshift"}},
			{name: "unbound", damage: deleteClusterRoleBindings},
			{name: "bound in another namespace", damage: misdirectClusterRoleBindings},
			{name: "a rule short", damage: dropFirstRules},
		} {
			d := w.diagnose(slices.Concat([]string{"scan", "-A", "--from", w.file("install.json", w.damaged(file, c.damage))}, c.flags)...)
			fmt.Fprintf(&pinned, "%s, %s: exit %d, %d checks, %d denied, complete %t, %.4x\n",
				filepath.Base(file), c.name, d.exitCode, d.Summary.Checks, d.Summary.Denied, d.Summary.Complete, sha256.Sum256([]byte(d.anywhere().stdout)))
			for _, f := range d.Findings {
				fmt.Fprintf(&pinned, "  %s %s %s, %d denied\n", f.Severity, f.Code, f.Subject, len(f.Denied))
			}
		}
	}
	golden.Check(t, "testdata/pinned-reports.txt", pinned.String())
}
