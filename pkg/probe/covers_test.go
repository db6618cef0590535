package probe

import (
	"fmt"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// Covers is Kubernetes' own answer to "do these rules grant that one", so the two must agree.
func TestAllowedByAgreesWithCovers(t *testing.T) {
	const cases = 20_000
	allowed := 0
	seeded.Cases(t, cases, func(r seeded.Random) error {
		some := func(values ...string) []string { return []string{seeded.Pick(r, values...), seeded.Pick(r, values...)} }
		verbs, groups := []string{"get", "use", "*"}, []string{"", "apps", "*"}
		resources := []string{"pods", "pods/log", "pods/*", "*/log", "things", "things/log", "*"}
		paths := []string{"/a", "/a/", "/a/b", "/a/*", "/a*", "/b", "*"}

		held := rbacv1.PolicyRule{Verbs: some(verbs...), APIGroups: some(groups...), Resources: some(resources...), ResourceNames: seeded.Pick(r, nil, some("a", "b", "*"))}
		resource, subresource, _ := strings.Cut(seeded.Pick(r, resources...), "/")
		check := Check{Verb: seeded.Pick(r, verbs...), Group: seeded.Pick(r, groups...), Resource: resource, Subresource: subresource, Name: seeded.Pick(r, "", "a", "*")}
		asked := rbacv1.PolicyRule{Verbs: []string{check.Verb}, APIGroups: []string{check.Group}, Resources: []string{check.RuleResource()}, ResourceNames: strings.Fields(check.Name)}
		if r.IntN(4) == 0 {
			held = rbacv1.PolicyRule{Verbs: held.Verbs, NonResourceURLs: some(paths...)}
		}
		if r.IntN(4) == 0 {
			check = Check{Verb: check.Verb, Path: seeded.Pick(r, paths...)}
			asked = rbacv1.PolicyRule{Verbs: asked.Verbs, NonResourceURLs: []string{check.Path}}
		}

		covers, _ := validation.Covers([]rbacv1.PolicyRule{held}, []rbacv1.PolicyRule{asked})
		if covers {
			allowed++
		}
		if check.AllowedBy(&held) != covers {
			return fmt.Errorf("Covers says %t of %s under %s", covers, check, held.String())
		}
		return nil
	})
	if allowed < cases/20 || allowed > cases*19/20 {
		t.Errorf("the sample is too one-sided: %d of %d allowed", allowed, cases)
	}
}
