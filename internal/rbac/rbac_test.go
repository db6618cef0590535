package rbac

import (
	"fmt"
	"slices"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

func readsPods() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{{Verbs: []string{"get"}, APIGroups: []string{""}, Resources: []string{"pods"}}}
}

func TestWhomABindingReaches(t *testing.T) {
	app, alice := probe.Account{Namespace: "web", Name: "app"}.Identity(), probe.UserIdentity("alice", "devs")
	for _, c := range []struct {
		namespace string
		subject   rbacv1.Subject
		identity  probe.Identity
		want      bool
	}{
		{"", rbacv1.Subject{Kind: "ServiceAccount", Namespace: "web", Name: "app"}, app, true},
		{"", rbacv1.Subject{Kind: "ServiceAccount", Namespace: "db", Name: "app"}, app, false},
		{"web", rbacv1.Subject{Kind: "ServiceAccount", Name: "app"}, app, true},
		{"db", rbacv1.Subject{Kind: "ServiceAccount", Namespace: "web", Name: "app"}, app, false},
		{"", rbacv1.Subject{Kind: "User", Name: app.User}, app, true},
		{"", rbacv1.Subject{Kind: "User", Name: "app"}, app, false},
		{"", rbacv1.Subject{Kind: "Group", Name: "system:serviceaccounts:web"}, app, true},
		{"", rbacv1.Subject{Kind: "Group", Name: app.User}, app, false},
		{"", rbacv1.Subject{Kind: "User", Name: "alice"}, alice, true},
		{"", rbacv1.Subject{Kind: "Group", Name: "devs"}, alice, true},
		{"", rbacv1.Subject{Kind: "User", Name: "devs"}, alice, false},
	} {
		index := NewIndex([]Role{{Ref: Ref{Name: "r"}, Rules: readsPods()}},
			[]Binding{{Ref: Ref{Namespace: c.namespace, Name: "b"}, RoleKind: ClusterRoleKind, RoleName: "r", Subjects: []rbacv1.Subject{c.subject}}})
		if got := index.Grants(index.EffectiveBindings(c.identity), probe.Check{Verb: "get", Resource: "pods", Namespace: "web"}); got != c.want {
			t.Errorf("%+v in namespace %q: got %t for %s", c.subject, c.namespace, got, c.identity.User)
		}
	}
}

func TestAggregationFollowsACircle(t *testing.T) {
	selects := func(part string) []metav1.LabelSelector {
		return []metav1.LabelSelector{{MatchLabels: map[string]string{"part-of": part}}}
	}
	roles := []Role{
		{Ref: Ref{Name: "a"}, Aggregates: selects("a"), Labels: map[string]string{"part-of": "b"}},
		{Ref: Ref{Name: "b"}, Aggregates: selects("b"), Labels: map[string]string{"part-of": "a"}},
		{Ref: Ref{Name: "pods"}, Rules: readsPods(), Labels: map[string]string{"part-of": "b"}},
		{Ref: Ref{Name: "alone"}, Aggregates: selects("nothing"), Rules: readsPods()},
	}
	Aggregate(roles)
	for _, role := range roles {
		if got := fmt.Sprint(Checks(role.Rules, "")); got != "[get pods]" {
			t.Errorf("%s grants %s", role.Name, got)
		}
	}
}

func TestRulesGrantTheChecksAndNothingElse(t *testing.T) {
	seeded.Cases(t, 500, func(r seeded.Random) error {
		draw := func() probe.Check {
			return probe.Check{
				Verb: seeded.Pick(r, "get", "list", "update"), Group: seeded.Pick(r, "", "apps"), Resource: seeded.Pick(r, "pods", "things"),
				Subresource: seeded.Pick(r, "", "status"), Name: seeded.Pick(r, "", "a", "b"), Namespace: seeded.Pick(r, "", "web", "db"),
			}
		}
		wanted := make([]probe.Check, 1+r.IntN(20))
		for i := range wanted {
			wanted[i] = draw()
		}
		scopes := Rules(wanted)
		for _, check := range append(slices.Clone(wanted), draw(), draw(), draw(), draw()) {
			granted := slices.ContainsFunc(scopes, func(s Scoped) bool {
				return (s.Namespace == "" || s.Namespace == check.Namespace) && check.AllowedByAny(s.Rules)
			})
			if granted != slices.ContainsFunc(wanted, func(w probe.Check) bool { return Includes(w, check) }) {
				return fmt.Errorf("granted is %t for %s, from %v", granted, check, wanted)
			}
		}
		return nil
	})
}
