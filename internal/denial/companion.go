package denial

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// companion is what else is known of a request that the authorizer has refused: more checks that it needs, or a cure.
// Its templates have the refused check's fields as groups, its patterns' groups for those that are empty, and mode,
// which is a verb's prefix under constrained impersonation.
type companion struct {
	// Verbs may hold *. Targets are spelled as by probe.Check.Target. None means any.
	Verbs, Targets []string
	// Namespaced limits it to requests in a namespace.
	Namespaced bool
	// User must match the user's name, Context the log's entry around the refusal, and After what follows it.
	User, Context, After string
	// AnyName takes the object's name off the refused check. Instead means that no grant is the cure.
	AnyName bool `yaml:"anyName"`
	Instead bool
	Topic   topicName
	meaning `yaml:",inline"`
}

// fit returns the values for the templates, and false if the companion is for another refusal.
func (k *companion) fit(c *cursor, d *Denial, refused probe.Check) (values, bool) {
	hasVerb := len(k.Verbs) == 0 || slices.ContainsFunc(k.Verbs, func(pattern string) bool {
		matched, _ := path.Match(pattern, refused.Verb)
		return matched
	})
	if !hasVerb || len(k.Targets) > 0 && !slices.Contains(k.Targets, refused.Target()) || k.Namespaced && refused.Namespace == "" || !c.pattern(k.User).MatchString(d.User) {
		return nil, false
	}
	v, fits := c.around(k.Context)
	after, follows := c.groups(k.After, c.end, min(c.end+lookBehind, len(c.dense)))
	if !fits || !follows {
		return nil, false
	}
	for group, place := range after {
		v[group] = c.dense[place.from:place.to]
	}
	for group, value := range map[string]string{
		"group": refused.Group, "resource": refused.Resource, "subresource": refused.Subresource, "name": refused.Name, "namespace": refused.Namespace,
		"mode": refused.Verb[:strings.LastIndex(refused.Verb, ":")+1], "user": d.User,
	} {
		v[group] = cmp.Or(value, v[group])
	}
	return v, true
}

// addCompanions applies the first of each list that fits. Their checks come after those that the text names.
func (t *table) addCompanions(c *cursor, d *Denial) {
	if d.Resource+d.Path == "" || d.Kind != Authentication && (d.Kind != RBAC || len(d.Checks) == 0 || len(d.Rules) > 0) {
		return
	}
	refused := d.Refused()
	if len(d.Checks) > 0 {
		refused = d.Checks[0]
	}
	for _, list := range [][]companion{t.Operations, t.Companions, t.Signs} {
		for i := range list {
			if v, fits := list[i].fit(c, d, refused); fits && (len(d.Checks) > 0 || list[i].Instead) {
				list[i].apply(d, v)
				break
			}
		}
	}
}

func (k *companion) apply(d *Denial, v values) {
	for i := range d.Checks {
		if k.AnyName {
			d.Checks[i].Name = ""
		}
		if d.Unscoped && v["namespace"] != "" {
			d.Checks[i].Namespace = v["namespace"]
		}
	}
	d.Unscoped = d.Unscoped && v["namespace"] == ""
	for _, check := range v.fillChecks(k.Checks) {
		if !slices.Contains(d.Checks, check) {
			d.Checks = append(d.Checks, check)
		}
	}
	if k.Instead {
		d.Checks = nil
	}
	d.Topic, d.Code, d.Partial = cmp.Or(Topic(k.Topic), d.Topic), cmp.Or(k.Code, d.Code), d.Partial || k.Partial
	d.Problem, d.Because = cmp.Or(v.fill(k.Problem), d.Problem), cmp.Or(k.Because, d.Because)
	d.Cure = strings.Trim(d.Cure+". "+v.fill(k.Cure), ". ")
}
