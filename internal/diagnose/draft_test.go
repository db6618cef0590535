package diagnose

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const draftedName = "drafted"

// drafted returns the catalog with a draft from the files, after it has been printed and read again.
func drafted(t *testing.T, account probe.Account, releases ...realFile) *catalog.Catalog {
	t.Helper()
	all := &cluster.Files{}
	var paths []string
	for _, f := range releases {
		all, paths = all.With(f.files), append(paths, filepath.Join(os.Getenv("RBACDOCTOR_UPSTREAM"), f.name+".yaml"))
	}
	read, err := ReadReleases(all, paths, account)
	if err != nil {
		t.Fatal(releases[0].name, err)
	}
	profile := read.Draft()
	profile.Name = draftedName
	text, err := profile.YAML()
	if err != nil {
		t.Fatal(err)
	}
	profiles, err := catalog.Load([]manifest.Document{{File: releases[0].name, Line: 1, Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	return profiles
}

// wantDraftToFit checks that the draft is taken for its account and no other, and that it adds no finding.
func (f realFile) wantDraftToFit(t *testing.T, profiles *catalog.Catalog, account probe.Account, without *report.Report) {
	t.Helper()
	r := f.scan(t, profiles)
	for i, s := range r.Subjects {
		isOwn, taken := s.Namespace == account.Namespace && s.Name == account.Name, slices.ContainsFunc(s.Profiles, func(p report.Profile) bool { return p.Name == draftedName })
		// A built-in profile that fits by image wins over a draft that has only a name to go by.
		if taken && !isOwn || isOwn && !taken && len(without.Subjects[i].Profiles) == 0 {
			t.Errorf("%s: the draft for %s is taken for %s/%s: %t", f.name, account, s.Namespace, s.Name, taken)
		}
	}
	if r.Summary.Denied > without.Summary.Denied {
		t.Errorf("%s: the draft for %s needs what its own manifests deny: %s", f.name, account, r.Findings[0].Message)
	}
}

func TestDraftsFitTheirAccountAndNoOther(t *testing.T) {
	t.Parallel()
	builtIn, byOperator, drafts := builtInProfiles(t), releasesByOperator(t), 0
	for _, releases := range byOperator {
		newest := releases[len(releases)-1]
		without := newest.scan(t, builtIn)
		for _, account := range newest.accountsInUse() {
			if len(newest.grantsOf(account)) == 0 {
				continue
			}
			drafts++
			newest.wantDraftToFit(t, drafted(t, account, newest), account, without)
			fromAll := drafted(t, account, releases...)
			for _, f := range []realFile{releases[0], releases[len(releases)/2], newest} {
				if slices.Contains(f.accountsInUse(), account) {
					f.wantDraftToFit(t, fromAll, account, f.scan(t, builtIn))
				}
			}
		}
	}
	t.Logf("%d accounts of %d operators", drafts, len(byOperator))
}
