package remedy

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

func applied(manifests string) (*rbac.Index, error) {
	files, err := cluster.ReadFiles([]string{"-"}, strings.NewReader(manifests))
	if err != nil {
		return nil, err
	}
	objects, err := files.Declared("unset")
	if err != nil {
		return nil, err
	}
	return objects.Index(), nil
}

func TestAFixGrantsTheDeniedChecksAndNothingElse(t *testing.T) {
	universe := []probe.Check{{Verb: "get", Path: "/a"}, {Verb: "post", Path: "/a"}, {Verb: "get", Path: "/b"}}
	for _, namespace := range []string{"", "123", "other"} {
		for _, names := range [][]string{nil, {"x", "yes", `a: "b" #`}} {
			universe = append(universe, rbac.Checks([]rbacv1.PolicyRule{{
				Verbs: []string{"get", "delete"}, APIGroups: []string{"", "apps"}, Resources: []string{"pods", "pods/log", "secrets"}, ResourceNames: names,
			}}, namespace)...)
		}
	}
	account := probe.Account{Namespace: "123", Name: "true"}
	seeded.Cases(t, 300, func(r seeded.Random) error {
		var denied []probe.Check
		for range 1 + r.IntN(25) {
			denied = append(denied, seeded.Pick(r, universe...))
		}
		live := r.IntN(len(denied) + 1)
		fix := Request{To: rbac.AccountHolder(account)}.GrantInPart(denied[:live], denied[live:], "a claim")
		index, err := applied(fix.Manifest)
		if err != nil {
			return err
		}
		for _, check := range universe {
			// A check with no name or no namespace is one for all of them.
			want := slices.ContainsFunc(denied, func(d probe.Check) bool {
				d.Name, d.Namespace = cmp.Or(d.Name, check.Name), cmp.Or(d.Namespace, check.Namespace)
				return d == check
			})
			if got := index.Grants(index.EffectiveBindings(account.Identity()), check); got != want {
				return fmt.Errorf("%s: granted is %v, want %v:\n%s", check, got, want, fix.Manifest)
			}
		}
		for _, role := range index.Roles() {
			if bindings := index.BindingsOfRole(role.Ref); !role.IsFix() || len(bindings) != 1 || len(bindings[0].Subjects) != 1 || !bindings[0].Names(account) {
				return fmt.Errorf("another subject gains a right:\n%s", fix.Manifest)
			}
		}
		if held := live < len(denied); (fix.Caution != "") != held || held && fix.Risk == "" || !strings.HasPrefix(fix.Manifest, fix.Harmless) {
			return fmt.Errorf("with %d of %d live, got %+v", live, len(denied), fix)
		}
		return nil
	})
}

func TestACommandKeepsEachWordWhole(t *testing.T) {
	words := []string{"plain", "", "a b", "it's", "$(echo x); `echo y` *", "~"}
	out, err := exec.Command("sh", "-c", Command(append([]string{"printf", `%s\n`}, words...)...)).Output()
	if want := strings.Join(words, "\n") + "\n"; err != nil || string(out) != want {
		t.Errorf("the shell saw %q (%v), want %q", out, err, want)
	}
}
