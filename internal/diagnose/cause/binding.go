package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// manyChecks is more than a slip in a role that is bound would lose.
const manyChecks = 8

func wrongSubject(binding *rbac.Binding, named, account probe.Account) Mistake {
	return Mistake{
		Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Named: named, Owner: binding.Owner,
		Message: fmt.Sprintf("%s names %s, but the account is %s", binding.AsBinding(), named, account),
		Edit:    fmt.Sprintf("In %s, set the subject's namespace to %s and its name to %s", binding.AsBinding(), account.Namespace, account.Name),
	}
}

func missingRole(binding *rbac.Binding) Mistake {
	return Mistake{
		Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner, certainty: possible,
		Message: fmt.Sprintf("%s refers to %s, which does not exist", binding.AsBinding(), binding.Role().AsRole()),
		Edit:    fmt.Sprintf("Create %s, or re-create %s with the right roleRef", binding.Role().AsRole(), binding.AsBinding()),
	}
}

func wrongKind(binding *rbac.Binding, subject rbacv1.Subject, account probe.Account) Mistake {
	return Mistake{
		Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner,
		Message: fmt.Sprintf("%s names the %s %q, but %s is a ServiceAccount", binding.AsBinding(), subject.Kind, subject.Name, account),
		Edit:    fmt.Sprintf("In %s, make the subject kind: ServiceAccount, name: %s, namespace: %s", binding.AsBinding(), account.Name, account.Namespace),
	}
}

// misreferredRole describes a dangling roleRef that was meant to name the role.
func misreferredRole(binding *rbac.Binding, role *rbac.Role) Mistake {
	mistake := missingRole(binding)
	switch {
	case role.Name != binding.RoleName:
		mistake.Message += "; " + role.AsRole() + ", which nothing binds, holds the rights"
	case role.Namespace != "" && binding.Namespace == "":
		mistake.Message += "; " + role.AsRole() + " does, and only a RoleBinding can refer to it"
	default:
		mistake.Message += "; " + role.AsRole() + " does, so roleRef has the wrong kind"
	}
	mistake.Edit = fmt.Sprintf("Replace %s with a binding whose roleRef is %s; roleRef cannot be edited", binding.AsBinding(), role.AsRole())
	return mistake
}

func unboundRole(role *rbac.Role, account probe.Account) Mistake {
	return Mistake{
		Code: report.BrokenBinding, Role: role.Ref, Owner: role.Owner, certainty: likely,
		Message: fmt.Sprintf("%s holds the rights, but no binding gives it to %s", role.AsRole(), account),
		Edit:    fmt.Sprintf("Add a binding of %s to %s", role.AsRole(), account),
	}
}

// wrongSubjects finds the bindings that hold the right role and name the wrong subject.
func (s *search) wrongSubjects() []Mistake {
	var mistakes []Mistake
	for _, role := range s.candidates {
		for _, binding := range s.Index.BindingsOfRole(role.Ref) {
			if binding.Names(s.account) {
				continue
			}
			for i, subject := range binding.Subjects {
				intended := IntendedRole{Role: role, Namespace: binding.Namespace, Binding: binding, Subject: i}
				find := s.wrongKindOfSubject
				if _, isAccount := binding.AccountOf(subject); isAccount {
					find = s.wrongAccountInSubject
				}
				if mistake, found := find(intended); found {
					if mistake.Checks = s.cured(role, binding.Namespace); len(mistake.Checks) > 0 && s.isNoticeablyMissing(role, binding.Namespace) {
						mistakes = append(mistakes, mistake)
					}
				}
			}
		}
	}
	return mistakes
}

// wrongKindOfSubject finds a User or a Group whose name is a spelling of the account's.
// A person or a group may really have the bare name, so that is weaker evidence than the other spellings.
func (s *search) wrongKindOfSubject(intended IntendedRole) (Mistake, bool) {
	binding, subject := intended.Binding, intended.Binding.Subjects[intended.Subject]
	if !slices.Contains(rbac.Spellings(s.account), subject.Name) {
		return Mistake{}, false
	}
	intended.Shared = subject.Name == s.account.Name
	intended.Fits = s.fits(intended.Role, intended.Namespace, !intended.Shared)
	mistake := wrongKind(binding, subject, s.account)
	mistake.Intended = []IntendedRole{intended}
	return mistake, true
}

// wrongAccountInSubject finds a subject that is the account's namesake in another namespace, or another name in its own.
//
// A system: binding is Kubernetes' own, and right, unless it has this account's name.
//
// If that account does not exist, the binding is surely wrong. It was meant for this one if the name is the same or a
// typo, if the role matches the needs, or if the name is similar or this account has no binding at all.
//
// If it may exist, it is a second install that came with this one's cluster-wide bindings. That takes the same name,
// a role that suits the needs, and no binding of that scope for this account.
func (s *search) wrongAccountInSubject(intended IntendedRole) (Mistake, bool) {
	role, binding := intended.Role, intended.Binding
	named, _ := binding.AccountOf(binding.Subjects[intended.Subject])
	sameName := named.Name == s.account.Name && named.Name != cluster.DefaultAccount
	ofKubernetes := strings.HasPrefix(binding.Name, "system:") && !spelling.Typo(named.Name, s.account.Name)
	if !sameName && (named.Namespace != s.account.Namespace || !s.MissingAccounts[named]) || ofKubernetes {
		return Mistake{}, false
	}
	mistake, found := wrongSubject(binding, named, s.account), true
	curesMany := func() bool { return len(s.cured(role, binding.Namespace)) >= manyChecks }
	if s.MissingAccounts[named] {
		bearsName := sameName || spelling.Typo(named.Name, s.account.Name)
		if intended.Fits = s.fits(role, binding.Namespace, bearsName); !bearsName && !intended.Fits {
			mistake.certainty, found = likely, spelling.Similar(named.Name, s.account.Name) || len(s.own) == 0 && curesMany()
		}
	} else {
		intended.Shared, mistake.certainty = true, likely
		mistake.Edit = fmt.Sprintf("Give %s bindings of its own, or add it to the subjects of %s", s.account, binding.AsBinding())
		found = sameName && !s.hasBindingLike(binding.Namespace) && binding.Namespace != named.Namespace &&
			(s.matchesNeeds(role, binding.Namespace) || s.isAboutNeededResources(role) && curesMany())
	}
	mistake.Intended = []IntendedRole{intended}
	return mistake, found
}

// wrongRoleRefs finds the account's bindings whose roleRef leads nowhere. Where no other role was evidently meant,
// the missing one is blamed for the denied checks in its scope. It is not blamed for what a distribution charges,
// which is rarely in an operator's own role, nor for a few verbs on resources that a working role covers.
func (s *search) wrongRoleRefs() []Mistake {
	var mistakes []Mistake
	for _, binding := range s.own {
		if !s.MissingRoles[binding.Role()] {
			continue
		}
		for _, role := range s.candidates {
			if mistake, found := s.intendedByRoleRef(binding, role); found {
				mistakes = append(mistakes, mistake)
			}
		}
		mistake := missingRole(binding)
		mistake.Checks = filter(s.denied, func(check probe.Check) bool {
			return binding.Covers(check) && !s.byIntent[check] && (s.askedBy[check] == "" || s.askedBy[check] == report.Escalation)
		})
		if slices.ContainsFunc(mistake.Checks, func(check probe.Check) bool {
			return s.askedBy[check] == "" && (len(mistake.Checks) >= manyChecks || !s.holdsOtherVerb(check))
		}) {
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

func (s *search) holdsOtherVerb(check probe.Check) bool {
	for _, check.Verb = range []string{"get", "list", "watch", "create", "update", "patch", "delete"} {
		if s.Index.Grants(s.own, check) {
			return true
		}
	}
	return false
}

// intendedByRoleRef finds the role that a dangling roleRef was meant to name: one of the same name and the other kind,
// or one that nothing binds and that has a similar name or matches the needs.
func (s *search) intendedByRoleRef(binding *rbac.Binding, role *rbac.Role) (Mistake, bool) {
	inReach, unbound := role.Namespace == "" || role.Namespace == binding.Namespace, len(s.Index.BindingsOfRole(role.Ref)) == 0
	switch {
	case role.Name == binding.RoleName && (inReach || role.Namespace == s.account.Namespace && binding.Namespace == ""):
	case inReach && unbound && !role.BuiltIn() && !role.IsForPeople() && !s.Index.IsAggregated(role) && (spelling.Similar(role.Name, binding.RoleName) || s.matchesNeeds(role, binding.Namespace)):
	default:
		return Mistake{}, false
	}
	mistake, namespace := misreferredRole(binding, role), cmp.Or(role.Namespace, binding.Namespace)
	mistake.certainty, mistake.Checks = certain, s.cured(role, namespace)
	mistake.Intended = []IntendedRole{{Role: role, Namespace: namespace, Fits: s.fits(role, namespace, unbound)}}
	return mistake, len(mistake.Checks) > 0
}

// unbound finds the roles that were written for the account and that nothing binds. Charts also ship unbound roles
// for people, which cover a check or two by chance. So a role must have the account's name, or match its needs,
// or cure most of what is denied. It is also enough that its name starts with the account's and it is about the
// resources that the account needs, if it cures all that is denied or the account has no binding of that scope.
func (s *search) unbound() []Mistake {
	var mistakes []Mistake
	for _, role := range s.candidates {
		if len(s.Index.BindingsOfRole(role.Ref)) > 0 || isGeneralPurpose(role) && role.Name != s.account.Name || role.BuiltIn() || s.Index.IsAggregated(role) || role.IsForPeople() {
			continue
		}
		checks := s.cured(role, role.Namespace)
		ofInstall := len(checks) > 1 && sharesStem(s.account.Name, role.Name) && s.isAboutNeededResources(role) &&
			(!s.hasBindingLike(role.Namespace) || len(checks) == len(s.denied))
		if len(checks) == 0 || !ofInstall && !s.isNoticeablyMissing(role, role.Namespace) {
			continue
		}
		namespace := checks[0].Namespace
		if slices.ContainsFunc(checks, func(check probe.Check) bool { return check.Namespace != namespace }) {
			namespace = ""
		}
		named := slices.Contains(rbac.RoleNamesFor(s.account.Name), role.Name)
		curesMost := len(checks) >= manyChecks && 2*len(checks) >= len(s.denied)
		mayBeInUse := role.Namespace == "" && s.LacksRoleBindings // A match alone is then too little evidence.
		if named || ofInstall || !s.asked && (curesMost || len(checks) > 1 && !mayBeInUse && s.matchesNeeds(role, namespace)) {
			mistake := unboundRole(role, s.account)
			mistake.Checks, mistake.Replaced = checks, s.hasBindingLike(role.Namespace)
			mistake.Intended = []IntendedRole{{Role: role, Namespace: namespace, Fits: named && s.fits(role, namespace, true)}}
			if named {
				mistake.certainty = certain
			}
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

// hasBindingLike reports whether the account has a ClusterRoleBinding, for "", or else a RoleBinding anywhere.
func (s *search) hasBindingLike(namespace string) bool {
	return slices.ContainsFunc(s.own, func(b *rbac.Binding) bool { return (b.Namespace == "") == (namespace == "") })
}
