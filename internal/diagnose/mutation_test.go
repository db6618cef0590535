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
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// subject is an account of a real install, with the install held in memory.
type subject struct {
	account  probe.Account
	stored   *cluster.Snapshot
	profiles *catalog.Catalog
}

func (s subject) examine(t *testing.T) *exam {
	t.Helper()
	e := New(t.Context(), s.stored.View(), Options{Catalog: s.profiles, FixFormat: remedy.RBAC}).newExam(s.account)
	if err := e.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return e
}

// holding returns the install with the account's own bindings replaced by ones that grant just these checks.
func (s subject) holding(checks []probe.Check) subject {
	changed := *s.stored
	ours := func(b rbac.Binding) bool { return b.Names(s.account) }
	changed.ClusterRoleBindings, changed.RoleBindings = slices.DeleteFunc(slices.Clone(changed.ClusterRoleBindings), ours), slices.DeleteFunc(slices.Clone(changed.RoleBindings), ours)
	for _, scope := range rbac.Rules(checks) {
		role := rbac.Role{Ref: rbac.Ref{Namespace: scope.Namespace, Name: "mutated"}, Rules: scope.Rules}
		binding := rbac.Binding{Ref: role.Ref, RoleKind: rbac.RoleKind, RoleName: role.Name, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: s.account.Username()}}}
		changed.Roles, changed.RoleBindings = append(slices.Clone(changed.Roles), role), append(changed.RoleBindings, binding)
	}
	s.stored = &changed
	return s
}

// granted returns what the account's bindings give it, and the part that comes from the install's own roles.
func (s subject) granted() (all, own []probe.Check) {
	index := rbac.NewIndex(slices.Concat(s.stored.ClusterRoles, s.stored.Roles), slices.Concat(s.stored.ClusterRoleBindings, s.stored.RoleBindings))
	for _, binding := range index.DirectBindings(s.account) {
		if role := index.Role(binding.Role()); role != nil {
			if all = append(all, rbac.Checks(role.Rules, binding.Namespace)...); !role.BuiltIn() {
				own = append(own, rbac.Checks(role.Rules, binding.Namespace)...)
			}
		}
	}
	return all, own
}

func realSubjects(t *testing.T) []subject {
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
	var subjects []subject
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
			subjects = append(subjects, subject{probe.Account{Namespace: account.Namespace, Name: account.Name}, stored, profiles})
		}
	}
	return subjects
}

func worst(e *exam) report.Severity {
	var severity report.Severity
	for _, f := range e.findings {
		if len(f.Denied) > 0 {
			severity = highest(severity, f.Severity)
		}
	}
	return severity
}

func TestARoleNarrowedToWhatIsAlwaysNeededGivesNoError(t *testing.T) {
	for _, s := range realSubjects(t) {
		var always []probe.Check
		healthy := s.examine(t)
		for _, n := range healthy.needs {
			if n.Severity == report.Error {
				always = append(always, n.Check)
			}
		}
		if narrowed := s.holding(always).examine(t); worst(narrowed) == report.Error {
			t.Errorf("%s: %s", s.account, narrowed.findings[0].Message)
		}
	}
}

// TestLosingOneVerb uses the offline judge, which a differential test holds to the API server's verdicts.
func TestLosingOneVerb(t *testing.T) {
	type loss struct {
		subject
		check probe.Check
	}
	var losses []loss
	apis := cluster.BuiltInAPIs()
	for _, s := range realSubjects(t) {
		all, own := s.granted()
		seen := map[probe.Check]bool{}
		for _, check := range own {
			if seen[unnamed(check)] {
				continue
			}
			seen[unnamed(check)] = true
			// A real loss is of a request that a plain cluster serves, and that no other rule covers.
			covered := slices.ContainsFunc(rbac.Rules(without(all, check)), func(scope rbac.Scoped) bool {
				return (scope.Namespace == "" || scope.Namespace == check.Namespace) && check.AllowedByAny(scope.Rules)
			})
			if _, misplaced := (&environment{apis: apis}).scoped(check); apis.Lists(check.Group, check.Resource) && !misplaced && isRequest(check) && !covered {
				losses = append(losses, loss{s, check})
			}
		}
	}
	const cases = 1000
	shares := map[report.Severity]int{}
	seeded.Cases(t, cases, func(r seeded.Random) error {
		l := seeded.Pick(r, losses...)
		all, _ := l.granted()
		e := l.holding(without(all, l.check)).examine(t)
		shares[worst(e)]++
		for _, n := range e.needs {
			if n.Severity == report.Error && e.outcomeOf(n) != probe.Allowed && worst(e) != report.Error {
				return fmt.Errorf("%s always needs %s, but losing it is no error", l.account, n.Check)
			}
		}
		return nil
	})
	percent := func(severity report.Severity) float64 { return 100 * float64(shares[severity]) / cases }
	t.Logf("of %d real losses: error %.0f%%, warning %.0f%%, info %.0f%%, not reported %.0f%%", len(losses), percent(report.Error), percent(report.Warning), percent(report.Info), percent(""))
	if percent("") > 10 {
		t.Error("fewer than 90% of the losses are reported")
	}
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
