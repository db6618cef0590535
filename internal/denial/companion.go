package denial

import (
	"path"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// companion is what else a request needs, when the authorizer has refused it one check.
// Its templates have the groups subresource, name and namespace.
type companion struct {
	// Verbs may end in *. Targets are spelled as by probe.Check.Target, and none means any.
	Verbs, Targets []string
	// Namespaced limits it to requests in a namespace.
	Namespaced bool
	// AnyName takes the object's name off the refused check.
	AnyName bool `yaml:"anyName"`
	meaning `yaml:",inline"`
}

func (c *companion) fits(refused probe.Check) bool {
	hasVerb := slices.ContainsFunc(c.Verbs, func(pattern string) bool {
		matched, _ := path.Match(pattern, refused.Verb)
		return matched
	})
	return hasVerb && (len(c.Targets) == 0 || slices.Contains(c.Targets, refused.Target())) && (!c.Namespaced || refused.Namespace != "")
}

// addCompanions adds the checks of the first companion that fits, after those that the text names.
func (t *table) addCompanions(d *Denial) {
	if d.Kind != RBAC {
		return
	}
	refused := d.Checks[0]
	at := slices.IndexFunc(t.Companions, func(c companion) bool { return c.fits(refused) })
	if at < 0 {
		return
	}
	c, v := &t.Companions[at], values{"subresource": refused.Subresource, "name": refused.Name, "namespace": refused.Namespace}
	if c.AnyName {
		for i := range d.Checks {
			d.Checks[i].Name = ""
		}
	}
	for _, check := range v.fillChecks(c.Checks) {
		if !slices.Contains(d.Checks, check) {
			d.Checks = append(d.Checks, check)
		}
	}
	c.explain(d, v)
}
