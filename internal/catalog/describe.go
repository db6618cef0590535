package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Phrases describes the rule, in a phrase for each API group or path.
func (r *Rule) Phrases() []string {
	var phrases []string
	for _, group := range slices.Concat(r.APIGroups, r.NonResourceURLs) {
		check := probe.Check{Verb: strings.Join(r.Verbs, ","), Namespace: r.Namespace, Name: strings.Join(r.ResourceNames, ", ")}
		if check.Group, check.Resource = group, strings.Join(r.Resources, ","); check.Resource == "" {
			check.Group, check.Path = "", group
		}
		phrase := check.String()
		if r.Versions != "" {
			phrase += " (versions " + r.Versions + ")"
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

// Actions describes the operation's actions, a phrase each.
func (op *Operation) Actions() []string {
	var actions []string
	if op.WritesNamespace != nil {
		actions = append(actions, "writes labels or annotations on namespace "+op.WritesNamespace.Name)
	}
	if op.RestoresNamespaces {
		actions = append(actions, "restores namespaces")
	}
	for _, role := range op.CreatesRoles {
		actions = append(actions, "creates "+role.Kind+" "+role.Name)
	}
	for _, role := range op.BindsRoles {
		actions = append(actions, "binds "+role.Kind+" "+role.Name)
	}
	for _, owns := range op.Owns {
		actions = append(actions, "owns children through "+owns.Kind)
	}
	for i := range op.RunsPods {
		actions = append(actions, "runs "+op.RunsPods[i].Controller+" "+op.RunsPods[i].Name)
	}
	if op.SetsRouteHost != nil {
		actions = append(actions, "sets the host of Routes")
	}
	if op.RequiresObject != nil {
		actions = append(actions, "looks up a "+op.RequiresObject.Kind)
	}
	return actions
}

// String returns the condition as a phrase, which is empty for none.
func (c Condition) String() string {
	var parts []string
	for _, api := range c.Served {
		parts = append(parts, api+" is served")
	}
	for _, api := range c.NotServed {
		parts = append(parts, api+" is not served")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Is)) {
		parts = append(parts, fmt.Sprintf("%s is %q", name, c.Is[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(c.IsNot)) {
		parts = append(parts, fmt.Sprintf("%s is not %q", name, c.IsNot[name]))
	}
	return strings.Join(parts, ", and ")
}
