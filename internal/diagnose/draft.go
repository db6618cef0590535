package diagnose

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/draft"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Releases is manifests of one or more releases, as they concern one account.
type Releases []release

type release struct {
	draft.Release
	files     *cluster.Files
	manifests *need.Manifests
}

// ReadReleases sorts the files into releases. If the paths show several versions of the account's image, each
// path is a release. One with no workload is then added to each, and one that lacks the account is left out.
// Otherwise all the files are one release.
func ReadReleases(files *cluster.Files, paths []string, account probe.Account) (Releases, error) {
	var own, versions []string
	common := &cluster.Files{}
	for _, path := range paths {
		r, _, err := readRelease(files.Under(path), path, account)
		switch {
		case err != nil:
			return nil, err
		case r.hasAccount():
			own, versions = append(own, path), distinct.Append(versions, r.Version)
		case len(r.manifests.Workloads) == 0:
			common = common.With(r.files)
		}
	}
	if len(versions) < 2 {
		return readOneRelease(files, account, versions)
	}
	var releases Releases
	for _, path := range own {
		// Some release may ship a binding without its role. That grants nothing, here as in a cluster.
		r, _, err := readRelease(common.With(files.Under(path)), path, account)
		if err != nil {
			return nil, err
		}
		if r.Version == "" {
			return nil, fmt.Errorf("no image tag shows which release %s is: put each release into one file or folder, and name that for its version", manifest.Name(path))
		}
		releases = append(releases, r)
	}
	return releases, nil
}

func (r *release) hasAccount() bool {
	account := r.Own.Account
	return len(r.Own.Templates) > 0 || slices.Contains(r.manifests.BoundAccounts(), account) ||
		slices.ContainsFunc(r.manifests.Accounts, func(a cluster.Account) bool { return probe.Account(a.Ref) == account })
}

// readOneRelease takes all the files together. versions holds the one that their paths show, if any.
func readOneRelease(files *cluster.Files, account probe.Account, versions []string) (Releases, error) {
	r, unread, err := readRelease(files, "", account)
	switch {
	case err != nil:
		return nil, err
	case len(unread) > 0:
		return nil, fmt.Errorf("the manifests bind %s but do not hold it: add it with another -f", unread[0].AsRole())
	case len(r.Granted) == 0:
		return nil, r.manifests.NothingFor(account)
	case len(versions) > 0:
		r.Version = versions[0]
	}
	return Releases{r}, nil
}

// readRelease also returns the roles that the manifests give the account and do not hold.
// The version is the tag of the account's image, or else the name of the path.
func readRelease(files *cluster.Files, path string, account probe.Account) (release, []rbac.Ref, error) {
	manifests, err := need.ParseManifests(files, account.Namespace)
	if err != nil {
		return release{}, nil, err
	}
	r := release{files: files, manifests: manifests}
	var unread []rbac.Ref
	r.Granted, unread = grantsOf(manifests, account)

	byAccount := map[probe.Account][]cluster.Workload{}
	for _, other := range manifests.Accounts {
		byAccount[probe.Account(other.Ref)] = nil
	}
	for _, w := range manifests.Workloads {
		byAccount[w.Account()] = append(byAccount[w.Account()], w)
	}
	r.Own = subject.CluesTo(account, byAccount[account], nil)
	for other, workloads := range byAccount {
		if other != account {
			r.Others = append(r.Others, subject.CluesTo(other, workloads, nil))
		}
	}

	if container := draft.MainContainer(r.Own); container != nil {
		_, r.Version = catalog.SplitImage(container.Image)
	}
	if catalog.ParseVersion(r.Version) == nil {
		r.Version = VersionOfPath(path)
	}
	return r, unread, nil
}

// VersionOfPath returns the version that a file or a folder is named for, as in v1.2.3.yaml, or "".
func VersionOfPath(path string) string {
	name := filepath.Base(path)
	for _, extension := range []string{".yaml", ".yml", ".json"} {
		name = strings.TrimSuffix(name, extension)
	}
	if version := catalog.ParseVersion(name); version != nil {
		return version.String()
	}
	return ""
}

func grantsOf(manifests *need.Manifests, account probe.Account) (checks []probe.Check, unread []rbac.Ref) {
	external := map[rbac.Ref]subject.Lookup[rbac.Role]{}
	if refs := manifests.ExternalRoles(); len(refs) > 0 {
		builtIns := cluster.BuiltInIndex()
		for _, ref := range refs {
			if external[ref] = subject.NewLookup(rbac.Role{}, cluster.ErrNotFound); builtIns.Role(ref) != nil {
				external[ref] = subject.NewLookup(*builtIns.Role(ref), nil)
			}
		}
	}
	checks, unread = manifests.Grants(&subject.Environment{APIs: manifests.APIs}, account, external)
	for _, csv := range manifests.CSVs {
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.ClusterPermissions, account.Name), "")...)
		checks = append(checks, rbac.Checks(cluster.RulesFor(csv.Permissions, account.Name), account.Namespace)...)
	}
	return checks, unread
}

// Draft returns a profile that needs what the releases grant the account.
func (rs Releases) Draft() *catalog.Profile {
	releases := make([]draft.Release, len(rs))
	for i := range rs {
		releases[i] = rs[i].Release
	}
	return draft.Profile(releases)
}

// CompareWith returns how the releases differ from a profile. The profile says which image has the version.
func (rs Releases) CompareWith(ctx context.Context, profiles *catalog.Catalog, name string) (draft.Difference, error) {
	var profile *catalog.Profile
	compared := make([]draft.Compared, len(rs))
	for i := range rs {
		account := rs[i].Own.Account
		stored, err := rs[i].files.Cluster(account.Namespace, nil)
		if err != nil {
			return draft.Difference{}, err
		}
		reader, request := subject.NewReader(ctx, stored.View(), nil, ""), subject.Request{Who: subject.OfAccount(account), Catalog: profiles, Profile: name}
		s, err := reader.Read(ctx, request)
		if err == nil && s.Profiles[0].Version == "" && rs[i].Version != "" {
			request.Profile += "@" + rs[i].Version
			s, err = reader.Read(ctx, request)
		}
		if err != nil {
			return draft.Difference{}, err
		}
		profile, compared[i] = s.Profiles[0].Profile, draft.Compared{Release: rs[i].Release, Operations: s.Profiles[0].Operations}
		for _, sidecar := range s.Profiles[1:] {
			compared[i].OfSidecars = append(compared[i].OfSidecars, sidecar.RulesOf(sidecar.Version)...)
		}
		if compared[i].Version = s.Profiles[0].Version; compared[i].Version == "" && len(profile.Upstream.Checked) > 0 {
			return draft.Difference{}, fmt.Errorf("no image tag shows which release the manifests are: pass --profile %s@VERSION", profile.Name)
		}
	}
	return draft.Compare(profile, compared), nil
}
