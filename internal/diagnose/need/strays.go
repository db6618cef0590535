package need

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Stray is a role that was meant for the account and does not reach it.
type Stray struct {
	// Binding is the one that misses, and is nil if nothing binds the role. It misses by its subject
	// at position Subject, or by its roleRef if it names the account.
	Binding *rbac.Binding
	Subject int
	// Role is nil if it does not exist or could not be read.
	Role *rbac.Role
	// Namespace is where it was meant to hold, or "" for everywhere.
	Namespace string
	Severity  report.Severity
}

func (s *Stray) clue() clue {
	return clue{
		checks: rbac.Checks(s.Role.Rules, s.Namespace), severity: s.Severity, breaks: lacksIntended,
		code: report.BrokenBinding, message: s.Role.AsRole() + " was meant for the account, and does not reach it",
	}
}

// missedBindings rates the bindings whose subject is nearly the account. Such a one is an error, but for these:
//
//   - Kubernetes' own bindings are right, whatever accounts a tenant has.
//   - Many accounts are called default or app, and a person may have an account's name. Then it takes more evidence.
//   - Another name in its namespace takes that too, and may be a sibling's more than its own.
//   - A binding may be left over from an earlier install.
func missedBindings(s *subject.Subject) []Stray {
	var strays []Stray
	for i := range s.Around.Missed {
		grant := &s.Around.Missed[i]
		binding, written := grant.Binding, grant.Binding.Subjects[grant.Subject]
		named, isAccount := binding.AccountOf(written)
		isSystem := strings.HasPrefix(binding.Name, "system:")
		if isSystem && (!isAccount || power.IsSystemNamespace(named.Namespace) || !isOfItsInstall(s, grant) || s.Around.NameIsShared) {
			continue
		}
		stray := Stray{Binding: binding, Subject: grant.Subject, Namespace: binding.Namespace, Severity: report.Error}
		if grant.Role.Err == nil {
			stray.Role = &grant.Role.Value
		}
		switch isCommonName := s.Account.Name == cluster.DefaultAccount || s.Around.NameIsShared || !isAccount && written.Name == s.Account.Name; {
		case isAccount && named.Name != s.Account.Name:
			if slices.ContainsFunc(s.Around.Siblings, func(sibling subject.Sibling) bool { return spelling.Alike(sibling.Name, named.Name) }) {
				continue
			}
			if stray.Severity = report.Warning; looksLeftOver(s, grant) {
				stray.Severity = report.Info
			}
		case isCommonName && !isEvidentlyForWorkload(s, grant), looksLeftOver(s, grant), grant.Role.Missing():
			stray.Severity = report.Info
		}
		strays = append(strays, stray)
	}
	return strays
}

// danglingBindings rates the account's bindings to roles that do not exist. The role that was meant, if it is there,
// has that name and the other kind, or has a similar name and no binding.
func danglingBindings(s *subject.Subject) []Stray {
	var strays []Stray
	for i := range s.Around.Own {
		grant := &s.Around.Own[i]
		if !grant.Role.Missing() {
			continue
		}
		binding := grant.Binding
		stray := Stray{Binding: binding, Role: grant.OtherKind, Namespace: binding.Namespace, Severity: report.Error}
		if i := slices.IndexFunc(s.Around.Unbound, func(role *rbac.Role) bool {
			return spelling.Similar(role.Name, binding.RoleName) && (role.Namespace == "" || role.Namespace == binding.Namespace)
		}); i >= 0 && stray.Role == nil {
			stray.Role = s.Around.Unbound[i]
		}
		if stray.Role != nil {
			stray.Namespace = cmp.Or(stray.Role.Namespace, binding.Namespace)
		}
		// Kubernetes has dropped some roles that charts still bind. And a fix may have bound the right role since.
		isReplaced := slices.ContainsFunc(workingGrants(s), func(g subject.Grant) bool {
			return binding.Role().BuiltIn() || g.Binding.Namespace == stray.Namespace && spelling.Similar(g.Binding.RoleName, binding.RoleName)
		})
		if isReplaced && stray.Role == nil || looksLeftOver(s, grant) && grant.OtherKind == nil || s.Account.Name == cluster.DefaultAccount && !isEvidentlyForWorkload(s, grant) {
			stray.Severity = report.Info
		}
		strays = append(strays, stray)
	}
	return strays
}

func workingGrants(s *subject.Subject) []subject.Grant {
	return slices.DeleteFunc(slices.Clone(s.Around.Own), func(g subject.Grant) bool { return g.Role.Missing() })
}

// looksLeftOver reports whether the account has working bindings, and this one seems to be from before them.
// It does not if it came with the account's release. It does if it came with another, if nothing ties it to
// this install, or if the working bindings give most of what it would.
func looksLeftOver(s *subject.Subject, grant *subject.Grant) bool {
	working := workingGrants(s)
	switch release := s.Release(); {
	case len(working) == 0 || grant.Binding.Release.IsSame(release):
		return false
	case grant.Binding.Release.IsOther(release) || !isOfItsInstall(s, grant):
		return true
	}
	held, checks := rbac.Rules(checksOfGrants(working)), grant.Checks()
	covered := slices.DeleteFunc(slices.Clone(checks), func(check probe.Check) bool { return !rbac.Allows(held, check) })
	return 2*len(covered) > len(checks) || slices.ContainsFunc([]string{"old", "legacy", "backup", "bak", "stale"}, func(word string) bool {
		return slices.Contains(spelling.TellingWords(grant.Binding.Name), word)
	})
}

// isOfItsInstall reports whether a binding or its role shares a label or a telling word of its name with the account.
func isOfItsInstall(s *subject.Subject, grant *subject.Grant) bool {
	release, words := s.Release(), spelling.TellingWords(s.Account.Name)
	if grant.Binding.Release.IsSame(release) || release.App != "" && release.App == grant.Binding.Release.App {
		return true
	}
	return slices.ContainsFunc(spelling.TellingWords(grant.Binding.Name+"-"+grant.Binding.RoleName), func(word string) bool { return slices.Contains(words, word) }) ||
		rbac.HasNameOf(s.Account.Name, grant.Binding.RoleName)
}

// isEvidentlyForWorkload asks for more than the subject's name: the same release or label as the account's pods,
// or a role that is named for them. Where pods of several namespaces have that name too, it shows nothing.
func isEvidentlyForWorkload(s *subject.Subject, grant *subject.Grant) bool {
	binding := grant.Binding
	return binding.Release.IsSame(s.Release()) || slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool {
		isCommon := func(name string) bool { return s.Around.NameIsShared && name == s.Account.Name }
		isNamed := slices.Contains(rbac.RoleNamesFor(w.Name), binding.RoleName) || strings.HasPrefix(binding.RoleName, w.Name+"-")
		return binding.Release.IsSame(w.Release) || !binding.Release.IsOther(w.Release) &&
			(w.Release.App != "" && w.Release.App == binding.Release.App && !isCommon(w.Release.App) || isNamed && !binding.Role().BuiltIn() && !isCommon(w.Name))
	})
}
