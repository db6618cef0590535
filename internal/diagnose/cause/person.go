package cause

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// misnamedPeople finds the bindings that hold the denied rights, and nearly name the person or one of their groups.
func (s *search) misnamedPeople() []Mistake {
	var mistakes, opaque []Mistake
	for _, role := range s.candidates {
		for _, binding := range s.Index.BindingsOfRole(role.Ref) {
			checks := s.cured(role, binding.Namespace)
			if len(checks) == 0 || slices.Contains(s.own, binding) {
				continue
			}
			for _, subject := range binding.Subjects {
				named := binding.HolderOf(subject)
				mistake := Mistake{Code: report.BrokenBinding, Checks: checks, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner}
				says := fmt.Sprintf("%s names the %s %q", binding.AsBinding(), named.Kind, named.Name)
				for _, meant := range s.names {
					if how := differences(named, meant); how != "" {
						mistake.Message = fmt.Sprintf("%s, not the %s %q: %s", says, meant.Kind, meant.Name, how)
						mistake.Edit = fmt.Sprintf("In %s, make the subject kind: %s, name: %q, if that is the name that their kubectl auth whoami shows", binding.AsBinding(), meant.Kind, meant.Name)
						mistakes = append(mistakes, mistake)
					}
				}
				if user := s.names[0]; len(s.own) == 0 && isOpaqueID(named) && user.Kind == rbacv1.UserKind && !strings.Contains(user.Name, "#") {
					mistake.Message = fmt.Sprintf("%s, an issuer and an ID. If that is %s, the server takes names from another claim", says, user.Name)
					mistake.Edit, mistake.certainty = fmt.Sprintf("If it is the same person, name the User %q in %s", user.Name, binding.AsBinding()), possible
					opaque = append(opaque, mistake)
				}
			}
		}
	}
	// Where many have such names they are in use, and this person is simply not bound.
	if len(opaque) == 1 {
		return append(mistakes, opaque...)
	}
	return mistakes
}

// namesOf returns the names by which a binding could be meant for a person: their own first, and then their groups'.
func namesOf(holder rbac.Holder, identity probe.Identity) []rbac.Holder {
	names := []rbac.Holder{holder}
	for _, name := range identity.Groups {
		if group := rbac.GroupHolder(name); !group.IsEveryone() && group != holder {
			names = append(names, group)
		}
	}
	return names
}

// differences says how a binding's subject differs from the one meant, and is empty if it is the same or someone else.
func differences(named, meant rbac.Holder) string {
	has, wants := strings.ToLower(strings.TrimSpace(named.Name)), strings.ToLower(meant.Name)
	var how []string
	switch {
	case named.Name == meant.Name:
	case has == wants:
		how = append(how, "names must match exactly, in case and spaces too")
	case named.Kind != meant.Kind || strings.HasPrefix(has, "system:") || strings.HasPrefix(wants, "system:"):
		return ""
	case withoutPrefix(has) == wants:
		how = append(how, "the binding has a prefix too many")
	case has == withoutPrefix(wants):
		how = append(how, "the binding lacks the prefix that the server puts before the name")
	default:
		return ""
	}
	if named.Kind != meant.Kind {
		how = append(how, "the kind is wrong")
	}
	return strings.Join(how, ", and ")
}

// withoutPrefix drops what an OIDC authenticator puts before a claim: ISSUER#, or a word and a colon.
func withoutPrefix(name string) string {
	if _, claim, found := strings.Cut(name, "#"); found {
		return claim
	}
	return regexp.MustCompile(`^[\w.-]+:(//)?`).ReplaceAllString(name, "")
}

// isOpaqueID reports whether a user is named as the server does by default: by the issuer, and a sub claim that no one can read.
func isOpaqueID(named rbac.Holder) bool {
	_, claim, found := strings.Cut(named.Name, "#")
	return found && named.Kind == rbacv1.UserKind && len(claim) >= 16 && strings.Trim(claim, "0123456789abcdef-") == ""
}
