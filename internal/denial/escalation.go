package denial

import (
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/utils/ptr"
)

func readEscalation(c *cursor) (Denial, bool) {
	d := denialOf(Escalation, General)
	behind := c.behind(lookBehind * 4)
	groups := strings.LastIndex(behind, "(groups=")
	if groups < 0 {
		return d, false
	}
	c.start -= len(behind) - groups
	d.User = c.previousQuoted()
	c.previous("user")
	readRole(c, &d)
	c.next(`^:`)
	return withRules(c, d, readRules(c))
}

// readOldEscalation reads the wording before 1.12, which names the user after the rules.
func readOldEscalation(c *cursor) (Denial, bool) {
	d := denialOf(Escalation, General)
	readRole(c, &d)
	c.next(`^: \[`)
	rules := readRules(c)
	if c.next(`^\] user=&\{`) != nil {
		d.User, _, _ = strings.Cut(c.words(c.end, min(c.end+lookBehind, len(c.dense))), " ")
	}
	return withRules(c, d, rules)
}

// readRole reads the refused role or binding. Its kind decides the scope of a fix, so it must not depend on spaces.
func readRole(c *cursor, d *Denial) {
	kind := c.pattern(`((?:cluster)?role(?:binding)?s)(?:\.rbac\.authorization\.k8s\.io)?"+[^"]+"+ is forbidden[:,]?$`).FindStringSubmatch(c.behind(lookBehind))
	if c.object(d); kind != nil {
		d.Resource, d.Group = kind[1], ptr.To(rbacv1.GroupName)
	}
}

func readRules(c *cursor) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for c.end-c.at < maxList {
		var rule rbacv1.PolicyRule
		start := c.end
		// A line of the log's own may carry a prefix that was not recognised.
		if m := c.next(`^(?:PolicyRule|[^{}\]]{0,100}?[0-9][^{}\]:]{0,60}?)? \{((?: (?:APIGroups|Resources|ResourceNames|NonResourceURLs|Verbs): \[[^\]]*\],?)+)\}`); m != nil {
			fields := map[string]*[]string{
				"APIGroups": &rule.APIGroups, "Resources": &rule.Resources, "ResourceNames": &rule.ResourceNames,
				"NonResourceURLs": &rule.NonResourceURLs, "Verbs": &rule.Verbs,
			}
			for _, field := range c.pattern(`([A-Za-z]+): \[([^\]]*)\]`).FindAllStringSubmatch(m[1], -1) {
				for _, value := range c.pattern(`"([^"]*)"`).FindAllStringSubmatch(field[2], -1) {
					if list := fields[field[1]]; list != nil {
						*list = append(*list, value[1])
					}
				}
			}
		} else if c.next(`^\{(\[[^\]]*\]){5}\}`) != nil {
			lists := c.pattern(`\[([^\]]*)\]`).FindAllStringSubmatch(c.words(start, c.end), 5)
			for i, field := range []*[]string{&rule.Verbs, &rule.APIGroups, &rule.Resources, &rule.ResourceNames, &rule.NonResourceURLs} {
				*field = strings.Fields(lists[i][1])
			}
			if len(rule.APIGroups) == 0 && len(rule.Resources) > 0 {
				rule.APIGroups = []string{""}
			}
		} else {
			break
		}
		rules = append(rules, rule)
	}
	return rules
}

// withRules fills in the rules. The message never tells a Role's namespace, but a URL before it may.
func withRules(c *cursor, d Denial, rules []rbacv1.PolicyRule) (Denial, bool) {
	d.Cut = c.pattern(`^(PolicyRule)?\{(API|Res|Non|\[)`).MatchString(c.ahead(20))
	if d.Resource != "clusterroles" && d.Resource != "clusterrolebindings" {
		d.Namespace, _ = c.nearby(`/namespaces/([a-z0-9-]+)/role`)
		d.Unscoped = d.Namespace == ""
	}
	d.addRules(rules, d.Namespace)
	d.listRules()
	return d, true
}
