package denial

import (
	"encoding/json"
	"fmt"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
)

// maxRule bounds one of OLM's rules, which may list every resource of an operator.
const maxRule = 16 << 10

// listFormat reads the rules that follow an entry's phrase, and returns false if none is missing.
type listFormat func(*cursor, *Denial) bool

// UnmarshalText accepts the names of the formats.
func (f *listFormat) UnmarshalText(name []byte) error {
	*f = map[string]listFormat{"requirement-status": readRequirement, "pre-authorization": readPreAuthorization}[string(name)]
	if *f == nil {
		return fmt.Errorf("unknown list %q", name)
	}
	return nil
}

// readRequirement reads one rule of a ClusterServiceVersion's requirementStatus, if it is NotSatisfied.
// kubectl sorts the keys, so that the rule's status and its account follow it. A Go program prints both first.
func readRequirement(c *cursor, d *Denial) bool {
	from := c.end - len("{")
	statusFirst := c.pattern(`"status":"NotSatisfied",(?:"uuid":"[^"]*",)?"message":"$`).MatchString(c.behind(120))
	c.end = closing(c.dense, from, maxRule)
	var rule rbacv1.PolicyRule
	if json.Unmarshal([]byte(c.dense[from:c.end]), &rule) != nil || !statusFirst && c.next(`^"*,?"* [Ss]tatus"*:"* NotSatisfied`) == nil {
		return false
	}
	d.Account = accountOfRequirement(c, statusFirst)
	d.addRules([]rbacv1.PolicyRule{rule}, "")
	d.listRules()
	return len(d.Checks) > 0
}

// accountOfRequirement returns the name of the nearest requirement that is present but not satisfied.
func accountOfRequirement(c *cursor, behind bool) string {
	const status, maxName = "PresentNotSatisfied", 300
	text := c.ahead(blockBytes)
	end := strings.Index(text, status)
	if behind {
		text = c.behind(blockBytes)
		end = strings.LastIndex(text, status)
	}
	if end < 0 {
		return ""
	}
	name := c.pattern(`[Nn]ame"*:"* ([a-z0-9.-]+) "*,?"* [Ss]tatus"*:"*$`).FindStringSubmatch(text[max(end-maxName, 0):end])
	if name == nil {
		return ""
	}
	return name[1]
}

// readPreAuthorization reads the rules that OLM v1 lists, each with its namespace. APIGroups:[] is the core group.
func readPreAuthorization(c *cursor, d *Denial) bool {
	line := c.pattern(`^Namespace:"+([a-z0-9-]*)"+ ((?:(?:APIGroups|Resources|ResourceNames): \[[^\]]*\])* Verbs: \[[^\]]*\] (?:NonResourceURLs: \[[^\]]*\])?)`)
	for c.end-c.at < maxList && !d.Cut {
		m := line.FindStringSubmatch(c.ahead(maxRule))
		if m == nil {
			break
		}
		c.end += len(m[0])
		lists := map[string][]string{}
		for _, field := range c.pattern(`([A-Za-z]+): \[([^\]]*)\]`).FindAllStringSubmatch(m[2], -1) {
			lists[field[1]] = strings.Split(field[2], ",")
		}
		d.addRules([]rbacv1.PolicyRule{{
			APIGroups: lists["APIGroups"], Resources: lists["Resources"], ResourceNames: lists["ResourceNames"],
			Verbs: lists["Verbs"], NonResourceURLs: lists["NonResourceURLs"],
		}}, m[1])
	}
	d.Cut = d.Cut || strings.HasPrefix(c.ahead(20), `Namespace:"`)
	d.listRules()
	return len(d.Checks) > 0
}
