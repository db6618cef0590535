package diagnose

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// realFile is a file of real manifests, held in memory. Its methods that change it return a copy.
type realFile struct {
	// name is the path below the folder of real installs, without .yaml.
	name   string
	files  *cluster.Files
	stored *cluster.Snapshot
}

// realFiles reads the files that match a pattern, the oldest version first.
func realFiles(t *testing.T, pattern string) []realFile {
	t.Helper()
	dir := os.Getenv("RBACDOCTOR_UPSTREAM")
	if dir == "" {
		t.Skip("RBACDOCTOR_UPSTREAM does not name a folder of real installs")
	}
	paths, err := filepath.Glob(filepath.Join(dir, pattern+".yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	slices.SortStableFunc(paths, func(a, b string) int {
		if x, y := catalog.ParseVersion(VersionOfPath(a)), catalog.ParseVersion(VersionOfPath(b)); x != nil && y != nil && filepath.Dir(a) == filepath.Dir(b) {
			return x.Compare(y)
		}
		return strings.Compare(a, b)
	})
	all := make([]realFile, len(paths))
	for i, path := range paths {
		name, nameErr := filepath.Rel(dir, path)
		files, err := cluster.ReadFiles([]string{path}, nil)
		if err := errors.Join(err, nameErr); err != nil {
			t.Fatal(err)
		}
		all[i] = realFile{name: strings.TrimSuffix(filepath.ToSlash(name), ".yaml"), files: files}
		if all[i].stored, err = files.Cluster("default", nil); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// releasesByOperator returns the releases of every operator, in the order of the operators' names.
func releasesByOperator(t *testing.T) [][]realFile {
	t.Helper()
	var all [][]realFile
	for _, f := range realFiles(t, "releases/*/*") {
		if last := len(all) - 1; last < 0 || filepath.Dir(all[last][0].name) != filepath.Dir(f.name) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], f)
	}
	return all
}

func builtInProfiles(t *testing.T) *catalog.Catalog {
	t.Helper()
	profiles, err := catalog.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	return profiles
}

func (f realFile) scan(t *testing.T, profiles *catalog.Catalog) *report.Report {
	t.Helper()
	r, err := install{stored: f.stored, profiles: profiles}.doctor(t).Scan(t.Context(), "", nil)
	if err != nil {
		t.Fatal(f.name, err)
	}
	return r
}

func (f realFile) diagnose(t *testing.T, profiles *catalog.Catalog, account probe.Account) *report.Report {
	t.Helper()
	r, err := install{stored: f.stored, profiles: profiles}.doctor(t).Account(t.Context(), account)
	if err != nil {
		t.Fatal(f.name, err)
	}
	return r
}

// worstOf returns the severity of a report's first finding, or "".
func worstOf(r *report.Report) report.Severity {
	if len(r.Findings) == 0 {
		return ""
	}
	return r.Findings[0].Severity
}

// accountsInUse returns the accounts that the file's workloads run as.
func (f realFile) accountsInUse() []probe.Account {
	var accounts []probe.Account
	for i := range f.stored.Workloads {
		accounts = append(accounts, f.stored.Workloads[i].Account())
	}
	return slices.Compact(slices.SortedFunc(slices.Values(accounts), probe.Account.Compare))
}

// mainAccount returns the account in use that is granted the most verbs on resources.
func (f realFile) mainAccount() probe.Account {
	count := func(account probe.Account) int {
		rights := map[probe.Check]bool{}
		for _, check := range f.grantsOf(account) {
			check.Name, check.Namespace = "", ""
			rights[check] = true
		}
		return len(rights)
	}
	return slices.MaxFunc(f.accountsInUse(), func(a, b probe.Account) int { return count(a) - count(b) })
}

func (f realFile) grantsOf(account probe.Account) []probe.Check {
	all, _ := install{account: account, stored: f.stored}.granted()
	return all
}

func (f realFile) changed(change func(*cluster.Snapshot)) realFile {
	stored := *f.stored
	change(&stored)
	f.stored = &stored
	return f
}

// withSubject puts others, or none, in place of each subject that is the account, in some bindings. A binding with no subject left goes.
func (f realFile) withSubject(account probe.Account, in func(*rbac.Binding) bool, others ...rbacv1.Subject) realFile {
	replaceIn := func(bindings []rbac.Binding) []rbac.Binding {
		var kept []rbac.Binding
		for _, binding := range bindings {
			var subjects []rbacv1.Subject
			for _, subject := range binding.Subjects {
				if named, _ := binding.AccountOf(subject); named == account && in(&binding) {
					subjects = append(subjects, others...)
				} else {
					subjects = append(subjects, subject)
				}
			}
			if len(subjects) > 0 || len(binding.Subjects) == 0 {
				binding.Subjects = subjects
				kept = append(kept, binding)
			}
		}
		return kept
	}
	return f.changed(func(s *cluster.Snapshot) {
		s.ClusterRoleBindings, s.RoleBindings = replaceIn(s.ClusterRoleBindings), replaceIn(s.RoleBindings)
	})
}

func (f realFile) unbound(account probe.Account) realFile {
	return f.withSubject(account, everyBinding)
}

func everyBinding(*rbac.Binding) bool { return true }

func (f realFile) boundElsewhere(account probe.Account, in func(*rbac.Binding) bool) realFile {
	return f.withSubject(account, in, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: "elsewhere", Name: account.Name})
}

func (f realFile) withRBACOf(other realFile) realFile {
	return f.changed(func(s *cluster.Snapshot) {
		s.ClusterRoles, s.Roles = other.stored.ClusterRoles, other.stored.Roles
		s.ClusterRoleBindings, s.RoleBindings = other.stored.ClusterRoleBindings, other.stored.RoleBindings
	})
}

// withoutListAndWatch takes those verbs from every role, the built-in ones too.
func (f realFile) withoutListAndWatch() realFile {
	strip := func(roles []rbac.Role) []rbac.Role {
		roles = slices.Clone(roles)
		for i := range roles {
			roles[i].Rules = slices.Clone(roles[i].Rules)
			for j := range roles[i].Rules {
				rule := &roles[i].Rules[j]
				if slices.Contains(rule.Verbs, rbacv1.VerbAll) {
					rule.Verbs = strings.Fields("get create update patch delete deletecollection bind escalate impersonate")
				}
				rule.Verbs = slices.DeleteFunc(slices.Clone(rule.Verbs), func(verb string) bool { return verb == "list" || verb == "watch" })
			}
		}
		return roles
	}
	return f.changed(func(s *cluster.Snapshot) { s.ClusterRoles, s.Roles = strip(s.ClusterRoles), strip(s.Roles) })
}

func (f realFile) pinnedByDigest() realFile {
	pin := func(containers []corev1.Container) []corev1.Container {
		containers = slices.Clone(containers)
		for i := range containers {
			repository, _ := catalog.SplitImage(containers[i].Image)
			containers[i].Image = repository + "@sha256:" + strings.Repeat("0", 64)
		}
		return containers
	}
	return f.changed(func(s *cluster.Snapshot) {
		s.Workloads = slices.Clone(s.Workloads)
		for i := range s.Workloads {
			spec := &s.Workloads[i].Template.Spec
			spec.Containers, spec.InitContainers = pin(spec.Containers), pin(spec.InitContainers)
		}
	})
}
