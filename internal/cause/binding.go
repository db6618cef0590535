package cause

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// manyChecks is more than a slip in a role that is bound would lose.
const manyChecks = 8

// WrongSubject describes a binding that names another account than the one meant.
func WrongSubject(binding *rbac.Binding, named, meant probe.Account) Cause {
	return Cause{
		Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Named: named, Owner: binding.Owner,
		Message: fmt.Sprintf("%s names %s, but the account is %s", binding.AsBinding(), named, meant),
		Edit:    fmt.Sprintf("In %s, set the subject's namespace to %s and its name to %s", binding.AsBinding(), meant.Namespace, meant.Name),
	}
}

// MissingRole describes a binding whose role does not exist.
func MissingRole(binding *rbac.Binding) Cause {
	return Cause{
		Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner, evidence: blind,
		Message: fmt.Sprintf("%s refers to %s, which does not exist", binding.AsBinding(), binding.Role().AsRole()),
		Edit:    fmt.Sprintf("Create %s, or re-create %s with the right roleRef", binding.Role().AsRole(), binding.AsBinding()),
	}
}

// misdirected finds the bindings that hold the right role and name the wrong subject.
func (s *search) misdirected() []Cause {
	var causes []Cause
	for _, role := range s.holders {
		for _, binding := range s.Index.BindingsOfRole(role.Ref) {
			if binding.Names(s.Account) {
				continue
			}
			for _, subject := range binding.Subjects {
				cause, found := s.misnamed(binding, subject, role)
				if !found {
					continue
				}
				if cause.Checks = s.cured(role, binding.Namespace); len(cause.Checks) > 0 && s.lacked(role, binding.Namespace) {
					causes = append(causes, cause)
				}
			}
		}
	}
	return causes
}

func (s *search) misnamed(binding *rbac.Binding, subject rbacv1.Subject, role *rbac.Role) (Cause, bool) {
	named, isAccount := binding.AccountOf(subject)
	if !isAccount {
		short := s.Account.Namespace + ":" + s.Account.Name
		if !slices.Contains([]string{s.Account.Name, s.Account.String(), short, s.Account.Username(), "system:serviceaccounts:" + short}, subject.Name) {
			return Cause{}, false
		}
		// A person or a group may really have the bare name.
		return Cause{
			Code: report.BrokenBinding, Bindings: []rbac.Ref{binding.Ref}, Owner: binding.Owner,
			Rebinds: s.rebind(role, binding.Namespace, subject.Name != s.Account.Name),
			Message: fmt.Sprintf("%s names the %s %q, but %s is a ServiceAccount", binding.AsBinding(), subject.Kind, subject.Name, s.Account),
			Edit:    fmt.Sprintf("In %s, make the subject kind: ServiceAccount, name: %s, namespace: %s", binding.AsBinding(), s.Account.Name, s.Account.Namespace),
		}, true
	}
	sameName := named.Name == s.Account.Name && named.Name != "default"
	if !sameName && named.Namespace != s.Account.Namespace {
		return Cause{}, false
	}
	cause := WrongSubject(binding, named, s.Account)
	if !s.Absent(named) {
		// It may be a second install's, so it stays as it is.
		cause.evidence = likely
		cause.Edit = fmt.Sprintf("Give %s bindings of its own, or add it to the subjects of %s", s.Account, binding.AsBinding())
		hasOwn := slices.ContainsFunc(s.own, func(b *rbac.Binding) bool { return (b.Namespace == "") == (binding.Namespace == "") })
		sameRole := s.tailored(role, binding.Namespace) || s.resembles(role) && len(s.cured(role, binding.Namespace)) >= manyChecks
		return cause, sameName && !hasOwn && sameRole && binding.Namespace != named.Namespace
	}
	bearsName := sameName || spelling.Typo(named.Name, s.Account.Name)
	if cause.Rebinds = s.rebind(role, binding.Namespace, bearsName); !bearsName && cause.Rebinds == nil {
		cause.evidence = likely
		return cause, spelling.Similar(named.Name, s.Account.Name) || len(s.own) == 0 && len(s.cured(role, binding.Namespace)) >= manyChecks
	}
	return cause, true
}

// dangling finds the account's bindings whose roleRef leads nowhere.
func (s *search) dangling() []Cause {
	var causes []Cause
	for _, binding := range s.own {
		if s.Index.Role(binding.Role()) != nil || !s.RoleAbsent(binding.Role()) {
			continue
		}
		for _, role := range s.holders {
			if cause, found := s.wrongRoleRef(binding, role); found {
				causes = append(causes, cause)
			}
		}
		// Rights that a distribution adds are rarely in an operator's own role.
		cause := MissingRole(binding)
		cause.Checks = filter(s.Denied, func(check probe.Check) bool {
			return binding.Covers(check) && (s.Indirect[check] == "" || s.Indirect[check] == report.Escalation)
		})
		// A stale binding is not to blame for a verb that a working role lacks.
		if slices.ContainsFunc(cause.Checks, func(check probe.Check) bool {
			return s.Indirect[check] == "" && (len(cause.Checks) >= manyChecks || !s.holdsOtherVerb(check))
		}) {
			causes = append(causes, cause)
		}
	}
	return causes
}

func (s *search) holdsOtherVerb(check probe.Check) bool {
	for _, check.Verb = range []string{"get", "list", "watch", "create", "update", "patch", "delete"} {
		if s.Index.Grants(s.own, check) {
			return true
		}
	}
	return false
}

func (s *search) wrongRoleRef(binding *rbac.Binding, role *rbac.Role) (Cause, bool) {
	cause := MissingRole(binding)
	cause.evidence = plain
	inReach := role.Namespace == "" || role.Namespace == binding.Namespace
	switch {
	case role.Name == binding.RoleName && inReach:
		cause.Message += "; " + role.AsRole() + " does, so roleRef has the wrong kind"
	case role.Name == binding.RoleName && role.Namespace == s.Account.Namespace && binding.Namespace == "":
		cause.Message += "; " + role.AsRole() + " does, and only a RoleBinding can refer to it"
	case inReach && len(s.Index.BindingsOfRole(role.Ref)) == 0 && (spelling.Similar(role.Name, binding.RoleName) || s.tailored(role, binding.Namespace)):
		cause.Message += "; " + role.AsRole() + ", which nothing binds, holds the rights"
	default:
		return cause, false
	}
	scope := binding.Namespace
	if role.Namespace != "" {
		scope = role.Namespace
	}
	cause.Edit = fmt.Sprintf("Replace %s with a binding whose roleRef is %s; roleRef cannot be edited", binding.AsBinding(), role.AsRole())
	cause.Checks = s.cured(role, scope)
	cause.Rebinds = s.rebind(role, scope, len(s.Index.BindingsOfRole(role.Ref)) == 0)
	return cause, len(cause.Checks) > 0
}

// unbound finds the roles that were written for the account and that nothing binds.
func (s *search) unbound() []Cause {
	var causes []Cause
	for _, role := range s.holders {
		if len(s.Index.BindingsOfRole(role.Ref)) > 0 || broad(role) && role.Name != s.Account.Name || role.BuiltIn() || s.isPart(role) {
			continue
		}
		checks := s.cured(role, role.Namespace)
		if len(checks) == 0 || !s.lacked(role, role.Namespace) {
			continue
		}
		scope := checks[0].Namespace
		if slices.ContainsFunc(checks, func(check probe.Check) bool { return check.Namespace != scope }) {
			scope = ""
		}
		// Charts ship unbound roles for people, which cover a check or two by chance.
		named := s.namedAfterAccount(role.Name)
		mostOfIt := len(checks) >= manyChecks && 2*len(checks) >= len(s.Denied) || len(checks) > 1 && s.tailored(role, scope)
		if !named && !mostOfIt {
			continue
		}
		cause := Cause{
			Code: report.BrokenBinding, Checks: checks, Owner: role.Owner, evidence: likely,
			Message: fmt.Sprintf("%s holds the rights, but no binding gives it to %s", role.AsRole(), s.Account),
			Edit:    fmt.Sprintf("Add a binding of %s to %s", role.AsRole(), s.Account),
		}
		if named {
			cause.Rebinds = s.rebind(role, scope, true)
		}
		causes = append(causes, cause)
	}
	return causes
}

func (s *search) namedAfterAccount(role string) bool {
	suffix, named := strings.CutPrefix(role, s.Account.Name)
	return named && slices.Contains([]string{"", "-role", "-clusterrole", "-cluster-role"}, suffix)
}
