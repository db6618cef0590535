package rbac

import (
	"math/rand/v2"
	"strconv"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

func TestAnIndexedRoleAllowsTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(others ...string) string {
		if i := random.IntN(40); i < len(others) {
			return others[i]
		}
		return strconv.Itoa(random.IntN(5))
	}
	allowed := 0
	for range 100 {
		var role Role
		for range 70 {
			rule := rbacv1.PolicyRule{Verbs: []string{word("*")}, APIGroups: []string{word("*", "")}, Resources: []string{word("*", "*/log", "1/log"), word()}}
			if random.IntN(2) == 0 {
				rule.ResourceNames = []string{word("", "*")}
			}
			role.Rules = append(role.Rules, rule)
		}
		indexed := role.Indexed()
		for range 200 {
			check := probe.Check{Verb: word(), Group: word(""), Resource: word("*"), Subresource: []string{"", "", "log"}[random.IntN(3)], Name: word("", "", "", "")}
			if want := check.AllowedByAny(role.Rules); indexed.Allows(check) != want {
				t.Fatalf("%s: want %v", check, want)
			} else if want {
				allowed++
			}
		}
	}
	if allowed < 2000 {
		t.Errorf("only %d checks were allowed", allowed)
	}
}
