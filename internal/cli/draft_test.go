package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

const (
	widgetReleases = "../../test/testdata/manifests/widget"
	draftWidget    = "catalog draft --account ops/widget-operator -f " + widgetReleases
)

func TestDraftFromSeveralReleases(t *testing.T) {
	fromFolder := run(t, "", draftWidget)
	golden.Check(t, "testdata/draft.yaml", fromFolder.stdout)
	if fromFiles := run(t, "", draftWidget+"/1.2.0.yaml -f "+widgetReleases+"/1.0.2.yaml"); fromFiles != fromFolder {
		t.Errorf("the files give %+v", fromFiles)
	}
}

func TestDraftShowsWhatANewReleaseChanged(t *testing.T) {
	old := run(t, "", draftWidget+"/1.0.2.yaml").stdout
	golden.Check(t, "testdata/draft-difference.yaml", run(t, old, draftWidget+"/1.2.0.yaml --profile widget-operator --catalog -").stdout)
	if r := run(t, "", draftWidget+" --profile widget-operator --catalog testdata/draft.yaml"); r.stdout != "# The manifests grant just what profile widget-operator lists.\n" {
		t.Errorf("a draft differs from its own releases: %+v", r)
	}
}

func TestDraftTakesThePartsOfOneReleaseTogether(t *testing.T) {
	whole, err := os.ReadFile(widgetReleases + "/1.2.0.yaml")
	if err != nil {
		t.Fatal(err)
	}
	workload, roles, _ := strings.Cut(string(whole), "---\napiVersion: rbac")
	path := filepath.Join(t.TempDir(), "roles.yaml")
	if err := os.WriteFile(path, []byte("apiVersion: rbac"+roles), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, want := run(t, workload, "catalog draft --account ops/widget-operator -f - -f "+path), run(t, "", draftWidget+"/1.2.0.yaml"); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestOperationsForUnservedAPIsAreNamed(t *testing.T) {
	const profile = `{apiVersion: rbacdoctor/v1, kind: Profile, name: w, match: {images: [acme/widget-operator]}, settings: {elect: {flags: [--leader-elect]}},
 operations: [{id: a, breaks: It breaks., severity: error, when: {served: [gadgets.example]ASKS}, rules: [{apiGroups: [gadgets.example], resources: [gadgets], verbs: [list]}]}]}`
	for asks, exitCode := range map[string]int{"": 0, `, is: {elect: "true"}`: exitFindings} {
		r := run(t, strings.Replace(profile, "ASKS", asks, 1), "sa ops/widget-operator --catalog - --fail-on incomplete --from "+widgetReleases+"/1.2.0.yaml")
		if r.exitCode != exitCode || !strings.Contains(r.stdout, "gadgets.example") {
			t.Errorf("%q: got %+v", asks, r)
		}
	}
}
