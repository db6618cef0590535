package catalog

import (
	"reflect"
	"testing"
)

func builtIn(t *testing.T) *Catalog {
	t.Helper()
	catalog, err := Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func TestBuiltInProfilesAreValid(t *testing.T) {
	catalog := builtIn(t)
	documents, err := builtInDocuments()
	if err != nil || len(documents) != len(catalog.entries) {
		t.Errorf("%d documents gave %d profiles, so a name is used twice (%v)", len(documents), len(catalog.entries), err)
	}
	for _, e := range catalog.entries {
		profile, err := e.load()
		if err != nil {
			t.Error(err)
			continue
		}
		if upstream := profile.Upstream; profile.Summary == "" || upstream.Repository == "" || upstream.Versions == "" || len(upstream.Checked) == 0 {
			t.Errorf("%s lacks its summary, or what it was checked against", profile.Name)
		}
		if !reflect.DeepEqual(e.head.Upstream, profile.Upstream) || !reflect.DeepEqual(e.head.Match, profile.Match) {
			t.Errorf("%s: name and upstream must come before match, which is all that is read at start-up", profile.Name)
		}
	}
}
