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
		Code: report.BrokenBinding, Binding: binding.Ref, Owner: binding.Owner,
		Message: fmt.Sprintf("%s names %s, but the account is %s", binding.AsBinding(), named, meant),
		Edit:    fmt.Sprintf("In %s, set the subject's namespace to %s and its name to %s", binding.AsBinding(), meant.Namespace, meant.Name),
	}
}

// MissingRole describes a binding whose role does not exist.
func MissingRole(binding *rbac.Binding) Cause {
	return Cause{
		Code: report.BrokenBinding, Binding: binding.Ref, Owner: binding.Owner, evidence: blind,
		Message: fmt.Sprintf("%s refers to %s, which does not exist", binding.AsBinding(), binding.Role().AsRole()),
		Edit:    fmt.Sprintf("Create %s, or re-create %s with the right roleRef", binding.Role().AsRole(), binding.AsBinding()),
	}
}

// misdirected finds the bindings that hold the right role and name the wrong subject.
func (s *search) misdirected() []Cause {
	var causes []Cause
	for _, role := range s.holders {
		for _, binding := range s.Index.BindingsOf(role.Ref) {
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
	var rebind *Rebind
	if !broad(role) {
		rebind = &Rebind{Role: role, Namespace: binding.Namespace}
	}
	named, isAccount := binding.AccountOf(subject)
	if !isAccount {
		spellings := []string{s.Account.Name, s.Account.String(), s.Account.Namespace + ":" + s.Account.Name, s.Account.Username()}
		// A person or a group may really have that name, so its role is borrowed only if it fits the needs.
		if !s.tailored(role) && subject.Name != s.Account.Username() {
			rebind = nil
		}
		return Cause{
			Code: report.BrokenBinding, Binding: binding.Ref, Owner: binding.Owner, Rebind: rebind,
			Message: fmt.Sprintf("%s names the %s %q, but %s is a ServiceAccount", binding.AsBinding(), subject.Kind, subject.Name, s.Account),
			Edit:    fmt.Sprintf("In %s, make the subject kind: ServiceAccount, name: %s, namespace: %s", binding.AsBinding(), s.Account.Name, s.Account.Namespace),
		}, slices.Contains(spellings, subject.Name)
	}

	cause := WrongSubject(binding, named, s.Account)
	switch {
	case named.Name == s.Account.Name && named.Name != "default":
		if s.Absent(named) {
			cause.Rebind = rebind
			return cause, true
		}
		// It may be a second install's, so it stays as it is.
		cause.evidence = likely
		cause.Edit = fmt.Sprintf("Add %s to the subjects of %s, or give this install a binding of its own", s.Account, binding.AsBinding())
		return cause, !slices.ContainsFunc(s.own, func(b *rbac.Binding) bool { return (b.Namespace == "") == (binding.Namespace == "") })
	case named.Namespace != s.Account.Namespace || !s.Absent(named):
		return cause, false
	case spelling.Typo(named.Name, s.Account.Name) || s.tailored(role):
		cause.Rebind = rebind
		return cause, true
	}
	cause.evidence = likely
	return cause, spelling.Similar(named.Name, s.Account.Name)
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
	case inReach && spelling.Typo(role.Name, binding.RoleName) && len(s.Index.BindingsOf(role.Ref)) == 0:
		cause.Message += "; " + role.AsRole() + " does"
	default:
		return cause, false
	}
	scope := binding.Namespace
	if role.Namespace != "" {
		scope = role.Namespace
	}
	cause.Edit = fmt.Sprintf("Replace %s with a binding whose roleRef is %s; roleRef cannot be edited", binding.AsBinding(), role.AsRole())
	cause.Checks = s.cured(role, scope)
	if !broad(role) && (len(s.Index.BindingsOf(role.Ref)) == 0 || s.tailored(role)) {
		cause.Rebind = &Rebind{Role: role, Namespace: scope}
	}
	return cause, len(cause.Checks) > 0
}

// unbound finds the roles that were written for the account and that nothing binds.
func (s *search) unbound() []Cause {
	var causes []Cause
	for _, role := range s.holders {
		if len(s.Index.BindingsOf(role.Ref)) > 0 || broad(role) || role.BuiltIn() || s.isPart(role) {
			continue
		}
		checks := s.cured(role, role.Namespace)
		named, tailored := s.namedAfterAccount(role.Name), s.tailored(role)
		// Charts ship unbound roles for people, which cover a check or two by chance.
		fitsWhole := tailored && len(checks) > 1 && 2*len(checks) >= len(rbac.Checks(role.Rules, ""))
		if len(checks) == 0 || !s.lacked(role, role.Namespace) || role.Name != s.Account.Name && !fitsWhole && (!named || !tailored) {
			continue
		}
		cause := Cause{
			Code: report.BrokenBinding, Checks: checks, Owner: role.Owner, evidence: likely,
			Message: fmt.Sprintf("%s holds the rights, but no binding gives it to %s", role.AsRole(), s.Account),
			Edit:    fmt.Sprintf("Add a binding of %s to %s", role.AsRole(), s.Account),
		}
		if scope := checks[0].Namespace; named && !slices.ContainsFunc(checks, func(c probe.Check) bool { return c.Namespace != scope && scope != "" }) {
			cause.Rebind = &Rebind{Role: role, Namespace: scope}
		}
		causes = append(causes, cause)
	}
	return causes
}

func (s *search) namedAfterAccount(role string) bool {
	suffix, named := strings.CutPrefix(role, s.Account.Name)
	return named && slices.Contains([]string{"", "-role", "-clusterrole", "-cluster-role"}, suffix)
}
