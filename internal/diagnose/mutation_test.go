package diagnose

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// install is an account of a real install, with the install held in memory.
type install struct {
	account  probe.Account
	stored   *cluster.Snapshot
	profiles *catalog.Catalog
}

func (s install) doctor(t *testing.T) *Doctor {
	return New(t.Context(), s.stored.View(), Options{Catalog: s.profiles, FixFormat: remedy.RBAC})
}

// needs returns what the account needs, with the verdicts.
func (s install) needs(t *testing.T) []verdict.Need {
	t.Helper()
	d := s.doctor(t)
	who, readErr := d.reader.Read(t.Context(), subject.Request{Who: subject.OfAccount(s.account), Catalog: s.profiles})
	judge, judgeErr := d.judges.For(t.Context(), &subject.Subject{Identity: s.account.Identity()})
	if err := errors.Join(readErr, judgeErr); err != nil {
		t.Fatal(err)
	}
	plan, err := need.Collect(who, need.FromProfiles)
	if err != nil {
		t.Fatal(err)
	}
	return verdict.Decide(t.Context(), judge, who, plan).Needs
}

// worst returns the most severe finding about denied checks.
func (s install) worst(t *testing.T) report.Finding {
	t.Helper()
	r, err := s.doctor(t).Account(t.Context(), s.account)
	if err != nil {
		t.Fatal(err)
	}
	if i := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return len(f.Denied) > 0 }); i >= 0 {
		return r.Findings[i]
	}
	return report.Finding{}
}

// holding returns the install with the account's own roles and bindings replaced by ones that grant just these checks.
func (s install) holding(checks []probe.Check) install {
	changed := *s.stored
	ours := func(b rbac.Binding) bool { return b.Names(s.account) }
	changed.ClusterRoleBindings, changed.RoleBindings = slices.DeleteFunc(slices.Clone(changed.ClusterRoleBindings), ours), slices.DeleteFunc(slices.Clone(changed.RoleBindings), ours)
	before, after := s.stored.Index(), changed.Index()
	orphaned := func(r rbac.Role) bool {
		return !r.BuiltIn() && len(before.BindingsOfRole(r.Ref)) > 0 && len(after.BindingsOfRole(r.Ref)) == 0
	}
	changed.ClusterRoles, changed.Roles = slices.DeleteFunc(slices.Clone(changed.ClusterRoles), orphaned), slices.DeleteFunc(slices.Clone(changed.Roles), orphaned)
	for _, scope := range rbac.Rules(checks) {
		role := rbac.Role{Ref: rbac.Ref{Namespace: scope.Namespace, Name: "mutated"}, Rules: scope.Rules}
		binding := rbac.Binding{Ref: role.Ref, RoleKind: rbac.RoleKind, RoleName: role.Name, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: s.account.Username()}}}
		if scope.Namespace == "" {
			binding.RoleKind = rbac.ClusterRoleKind
			changed.ClusterRoles, changed.ClusterRoleBindings = append(changed.ClusterRoles, role), append(changed.ClusterRoleBindings, binding)
		} else {
			changed.Roles, changed.RoleBindings = append(changed.Roles, role), append(changed.RoleBindings, binding)
		}
	}
	s.stored = &changed
	return s
}

// granted returns what the account's bindings give it, and the part that comes from the install's own roles.
func (s install) granted() (all, own []probe.Check) {
	index := s.stored.Index()
	for _, binding := range index.DirectBindings(s.account) {
		if role := index.Role(binding.Role()); role != nil {
			if all = append(all, rbac.Checks(role.Rules, binding.Namespace)...); !role.BuiltIn() {
				own = append(own, rbac.Checks(role.Rules, binding.Namespace)...)
			}
		}
	}
	return all, own
}

func realInstalls(t *testing.T) []install {
	t.Helper()
	dir := os.Getenv("RBACDOCTOR_UPSTREAM")
	if dir == "" {
		t.Skip("RBACDOCTOR_UPSTREAM does not name a folder of real installs")
	}
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	profiles, catalogErr := catalog.Load(nil)
	if err := errors.Join(err, catalogErr); err != nil {
		t.Fatal(err)
	}
	var installs []install
	for _, file := range files {
		read, err := cluster.ReadFiles([]string{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		stored, err := read.Cluster("default", nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, account := range stored.Accounts {
			installs = append(installs, install{probe.Account{Namespace: account.Namespace, Name: account.Name}, stored, profiles})
		}
	}
	return installs
}

func TestARoleNarrowedToWhatIsAlwaysNeededGivesNoError(t *testing.T) {
	for _, s := range realInstalls(t) {
		var always []probe.Check
		for _, n := range s.needs(t) {
			if n.Rated == report.Error {
				always = append(always, n.Check)
			}
		}
		if worst := s.holding(always).worst(t); worst.Severity == report.Error {
			t.Errorf("%s: %s", s.account, worst.Message)
		}
	}
}

// TestLosingAVerbThatIsAlwaysNeededIsAnError uses the offline judge, which a differential test holds to the API server's verdicts.
func TestLosingAVerbThatIsAlwaysNeededIsAnError(t *testing.T) {
	type loss struct {
		install
		check probe.Check
	}
	var losses []loss
	env := &subject.Environment{APIs: cluster.BuiltInAPIs()}
	for _, s := range realInstalls(t) {
		all, own := s.granted()
		seen := map[probe.Check]bool{}
		for _, check := range own {
			if seen[unnamed(check)] {
				continue
			}
			seen[unnamed(check)] = true
			// A real loss is of a request that a plain cluster serves, and that no other rule covers.
			covered := rbac.Allows(rbac.Rules(without(all, check)), check)
			if env.APIs.Lists(check.Group, check.Resource) && !env.NeverAskedInNamespace(check) && isRequest(check) && !covered {
				losses = append(losses, loss{s, check})
			}
		}
	}
	const cases = 1000
	seeded.Cases(t, cases, func(r seeded.Random) error {
		l := seeded.Pick(r, losses...)
		all, _ := l.granted()
		damaged := l.holding(without(all, l.check))
		if damaged.worst(t).Severity == report.Error {
			return nil
		}
		for _, n := range damaged.needs(t) {
			if n.Severity == report.Error && n.Outcome != probe.Allowed {
				return fmt.Errorf("%s always needs %s, but losing it is no error", l.account, n.Check)
			}
		}
		return nil
	})
}

func unnamed(check probe.Check) probe.Check {
	check.Name = ""
	return check
}

// without takes a verb on a resource away, for all the names that a rule lists.
func without(checks []probe.Check, lost probe.Check) []probe.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c probe.Check) bool { return unnamed(c) == unnamed(lost) })
}

// isRequest reports whether the API has the verb: a subresource cannot be listed or deleted.
func isRequest(check probe.Check) bool {
	verbs := map[string]string{"": "get list watch create update patch delete deletecollection", "status": "get update patch", "scale": "get update patch", "approval": "get update patch", "log": "get", "finalizers": ""}
	allowed, known := verbs[check.Subresource]
	if !known {
		allowed = "get create"
	}
	return slices.Contains(strings.Fields(allowed), check.Verb)
}
