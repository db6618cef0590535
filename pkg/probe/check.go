// Package probe asks a Kubernetes API server what an identity may do, and cannot change the cluster.
package probe

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
)

// Check is one question to the authorizer. It has either a Path or a Resource.
// Every field is sent as written, never resolved through discovery.
type Check struct {
	Verb        string `json:"verb"`
	Group       string `json:"group"`
	Resource    string `json:"resource"`
	Subresource string `json:"subresource,omitempty"`
	Name        string `json:"name,omitempty"`
	// Namespace is empty for a cluster-wide check.
	Namespace string `json:"namespace,omitempty"`
	Path      string `json:"path,omitempty"`
}

// Outcome is the answer to a Check. The zero value is Unknown.
type Outcome int

// The outcomes of a check.
const (
	Unknown Outcome = iota
	Allowed
	Denied
)

// Verdict is an Outcome with what the server said about it.
type Verdict struct {
	Outcome Outcome
	// Reason is the authorizer's text, or why there is no answer.
	Reason string
	// Explicit marks a denial that no RBAC grant can override.
	Explicit bool
}

// MarshalJSON leaves group and resource out of a non-resource check, and keeps the empty core group.
func (c Check) MarshalJSON() ([]byte, error) {
	if c.Path != "" {
		return json.Marshal(map[string]string{"verb": c.Verb, "path": c.Path})
	}
	type plain Check
	return json.Marshal(plain(c))
}

// RuleResource returns the resource as an RBAC rule spells it: pods, or pods/log.
func (c Check) RuleResource() string {
	if c.Subresource == "" {
		return c.Resource
	}
	return c.Resource + "/" + c.Subresource
}

// Target returns what the check is about in kubectl's spelling: deployments.apps/scale, or a path.
func (c Check) Target() string {
	target := c.Path + c.Resource
	if c.Group != "" {
		target += "." + c.Group
	}
	if c.Subresource != "" {
		target += "/" + c.Subresource
	}
	return target
}

// String returns the check as a phrase: get secrets "tls" in namespace web.
func (c Check) String() string {
	text := c.Verb + " " + c.Target()
	if c.Name != "" {
		text += ` "` + c.Name + `"`
	}
	if c.Namespace != "" {
		text += " in namespace " + c.Namespace
	}
	return text
}

// Compare orders checks so that those on one resource stand together.
func (c Check) Compare(o Check) int {
	return cmp.Or(
		cmp.Compare(c.Path, o.Path), cmp.Compare(c.Namespace, o.Namespace), cmp.Compare(c.Group, o.Group),
		cmp.Compare(c.Resource, o.Resource), cmp.Compare(c.Subresource, o.Subresource),
		cmp.Compare(c.Name, o.Name), cmp.Compare(c.Verb, o.Verb))
}

// AllowedBy reports whether the rule grants the check as the RBAC authorizer matches it, scope aside.
// The authorizer's own matcher is in k8s.io/kubernetes, which cannot be imported.
func (c Check) AllowedBy(rule *rbacv1.PolicyRule) bool {
	if !listed(rule.Verbs, c.Verb) {
		return false
	}
	if c.Path != "" {
		return slices.ContainsFunc(rule.NonResourceURLs, func(url string) bool {
			return url == c.Path || strings.HasSuffix(url, "*") && strings.HasPrefix(c.Path, strings.TrimRight(url, "*"))
		})
	}
	return listed(rule.APIGroups, c.Group) &&
		(listed(rule.Resources, c.RuleResource()) || c.Subresource != "" && slices.Contains(rule.Resources, "*/"+c.Subresource)) &&
		(len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, c.Name))
}

// AllowedByAny reports whether one of the rules grants the check, scope aside.
func (c Check) AllowedByAny(rules []rbacv1.PolicyRule) bool {
	for i := range rules {
		if c.AllowedBy(&rules[i]) {
			return true
		}
	}
	return false
}

func listed(values []string, value string) bool {
	return slices.Contains(values, value) || slices.Contains(values, "*")
}
