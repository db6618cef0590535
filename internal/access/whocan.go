// Package access reads RBAC objects in both directions: who may do something, and what someone may do. It does no I/O.
package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// WhoCan is the result of the command who-can.
type WhoCan struct {
	Header
	// Question is what was asked, and Checks all that it takes.
	Question string           `json:"question"`
	Checks   []probe.Check    `json:"checks"`
	Subjects []Permitted      `json:"subjects"`
	Skipped  []report.Skipped `json:"skipped"`
}

// Header is what every result starts with.
type Header struct {
	APIVersion string         `json:"apiVersion"`
	Kind       string         `json:"kind"`
	Cluster    report.Cluster `json:"cluster"`
}

// Permitted is a subject that may, with one binding that lets it.
type Permitted struct {
	rbac.Holder
	Binding string `json:"binding"`
	Role    string `json:"role"`
}

func (p *Permitted) fullName() string { return strings.TrimPrefix(p.Namespace+"/"+p.Name, "/") }

// Permit returns the subjects that hold all the checks of one of the ways, each once for every binding of its own that grants one.
// What a subject has through the groups that it is surely in counts too, but the group itself is listed for that.
func Permit(index *rbac.Index, ways ...[]probe.Check) []Permitted {
	permitted := []Permitted{}
	for _, checks := range slices.CompactFunc(ways, slices.Equal) {
		for _, check := range checks {
			for _, binding := range index.BindingsThatGrant(check) {
				for _, subject := range binding.Subjects {
					if holder := binding.HolderOf(subject); len(checks) == 1 || holds(index, holder, checks) {
						permitted = append(permitted, Permitted{holder, binding.AsBinding(), binding.Role().AsRole()})
					}
				}
			}
		}
	}
	slices.SortFunc(permitted, func(a, b Permitted) int { return cmp.Or(a.Compare(b.Holder), cmp.Compare(a.Binding, b.Binding)) })
	return slices.Compact(permitted)
}

func holds(index *rbac.Index, holder rbac.Holder, checks []probe.Check) bool {
	bindings := index.EffectiveBindings(holder.Identity())
	return !slices.ContainsFunc(checks, func(check probe.Check) bool { return !index.Grants(bindings, check) })
}

// OthersWith returns a note if subjects that are not listed hold a check, since another client, or an older server, may ask for no more.
func OthersWith(index *rbac.Index, check probe.Check, listed []Permitted) []report.Skipped {
	others := holdersOf(Permit(index, []probe.Check{check}), listed)
	if others == 0 {
		return nil
	}
	return []report.Skipped{{
		What: fmt.Sprintf("%d more that may %s", others, check),
		Why:  fmt.Sprintf("the task asks for more, but they may get by with that: who-can %s %s lists them", check.Verb, check.Target()),
	}}
}

// OthersByName returns a note if subjects that are not listed hold an unnamed check for some objects.
func OthersByName(index *rbac.Index, check probe.Check, listed []Permitted) []report.Skipped {
	var permitted []Permitted
	names := map[string]bool{}
	for _, role := range index.Roles() {
		for i := range role.Rules {
			if named := check; check.Name == "" && len(role.Rules[i].ResourceNames) > 0 {
				if named.Name = role.Rules[i].ResourceNames[0]; !names[named.Name] && named.AllowedBy(&role.Rules[i]) {
					names[named.Name], permitted = true, append(permitted, Permit(index, []probe.Check{named})...)
				}
			}
		}
	}
	if others := holdersOf(permitted, listed); others > 0 {
		return []report.Skipped{{What: fmt.Sprintf("%d more that may for some names", others), Why: "add a NAME to ask about one object"}}
	}
	return nil
}

// holdersOf counts the distinct holders that are not among the listed.
func holdersOf(permitted, listed []Permitted) int {
	holders := map[rbac.Holder]bool{}
	for _, p := range permitted {
		holders[p.Holder] = true
	}
	for _, p := range listed {
		delete(holders, p.Holder)
	}
	return len(holders)
}
