package need

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Manifests is files whose grants are needs: what a release would install.
type Manifests struct {
	*cluster.Snapshot
	index *rbac.Index
}

// ParseManifests reads the objects of the files. Those with no namespace take the one given.
func ParseManifests(files *cluster.Files, namespace string) (*Manifests, error) {
	objects, err := files.Declared(namespace)
	if err != nil {
		return nil, err
	}
	rbac.Aggregate(objects.ClusterRoles)
	return &Manifests{Snapshot: objects, index: objects.Index()}, nil
}

func (m *Manifests) bindings() []rbac.Binding {
	return slices.Concat(m.ClusterRoleBindings, m.RoleBindings)
}

// ExternalRoles returns the roles that the manifests bind and do not hold.
func (m *Manifests) ExternalRoles() []rbac.Ref {
	var refs []rbac.Ref
	for _, binding := range m.bindings() {
		if m.index.Role(binding.Role()) == nil {
			refs = distinct.Append(refs, binding.Role())
		}
	}
	return refs
}

// Required is the source for what the manifests grant the subject. It fails if that is nothing,
// since the user has then named the wrong account or files.
func (m *Manifests) Required(s *subject.Subject) (Plan, error) {
	plan, err := m.Optional(s)
	if len(plan.Needs) == 0 {
		err = m.NothingFor(s.Account)
	}
	return plan, err
}

// Optional is Required for a scan, where the manifests are about only some of the accounts.
func (m *Manifests) Optional(s *subject.Subject) (Plan, error) {
	var plan Plan
	account := m.intendedAccount(s)
	if account != s.Account {
		plan.IntendedAccount = account
	}
	checks, unread := m.Grants(s.Env, account, s.Roles)
	for _, ref := range unread {
		err := s.Roles[ref].Err
		if s.Roles[ref].Missing() {
			err = gap.Error{Kind: report.NotKnown, Why: "it does not exist"}
		}
		plan.Gaps = append(plan.Gaps, gap.Of(ref.AsRole()+", which the manifests bind and do not hold", err)...)
	}
	if len(checks) > 0 {
		purpose := Purpose{Origin: Origin{Kind: ManifestsOrigin, Vouched: true}, Severity: report.Error, Breaks: "The manifests grant these rights, so the release expects them."}
		plan.Needs, plan.Sources = m.withCorrections(s.Env, forEach(s.Env, Need{Purpose: purpose}, checks...)), []string{"--needs"}
	}
	for i := range m.CSVs {
		if csv := &m.CSVs[i]; csv.Names(s.Account.Name) {
			// The user vouches for the file, but not for the targets that the namespace's own objects name.
			origin := Origin{Kind: CSVOrigin, Vouched: true}
			plan = plan.and(markSetByTenant(fromCSV(s, csv, installedTargets(s, csv), origin), fromCSV(s, csv, csv.TargetsByItself(), origin), s.Account.Namespace))
		}
	}
	return plan, nil
}

// withCorrections replaces the needs that come from a misspelt rule by those that it was meant to give. Otherwise
// the rule would be checked against itself, and pass.
func (m *Manifests) withCorrections(env *subject.Environment, needs []Need) []Need {
	meant := map[probe.Check]*correction{}
	for _, role := range m.index.Roles() {
		for i := range role.Rules {
			for _, fix := range corrections(env.APIs, &role.Rules[i], "") {
				for _, check := range fix.written {
					meant[check] = &fix
				}
			}
		}
	}
	var corrected []Need
	for _, n := range needs {
		written := n.Check
		written.Namespace = ""
		fix := meant[written]
		if fix == nil || slices.Contains(fix.meant, written) {
			corrected = append(corrected, n)
			continue
		}
		n.Severity, n.Breaks = fix.severity, "The manifests have a misspelt rule, which was meant to grant this."
		for _, check := range fix.meant {
			check.Namespace = n.Check.Namespace
			if !env.NeverAskedInNamespace(check) {
				corrected = append(corrected, forEach(env, n, check)...)
			}
		}
	}
	return corrected
}

// Grants returns what the roles and bindings give the account. If the manifests bind nothing, that is all their
// roles. external supplies the roles that they do not hold, and unread names those that it could not.
func (m *Manifests) Grants(env *subject.Environment, account probe.Account, external map[rbac.Ref]subject.Lookup[rbac.Role]) (checks []probe.Check, unread []rbac.Ref) {
	if len(m.ClusterRoleBindings)+len(m.RoleBindings)+len(m.CSVs) == 0 {
		for _, role := range m.index.Roles() {
			checks = append(checks, rbac.Checks(role.Rules, role.Namespace)...)
		}
	}
	// What they give all accounts is no need of one that they are not about.
	bindings := m.index.EffectiveBindings(probe.Identity{User: account.Username(), Groups: []string{"system:serviceaccounts:" + account.Namespace}})
	if len(bindings) > 0 || len(m.BoundAccounts()) == 0 {
		bindings = m.index.EffectiveBindings(account.Identity())
	}
	for _, binding := range bindings {
		role := m.index.Role(binding.Role())
		if found := external[binding.Role()]; role == nil {
			if role = &found.Value; found.Err != nil {
				unread = append(unread, binding.Role())
			}
		}
		checks = append(checks, rbac.Checks(role.Rules, binding.Namespace)...)
	}
	return slices.DeleteFunc(checks, env.NeverAskedInNamespace), unread
}

// NothingFor returns the error for an account that the manifests grant nothing.
func (m *Manifests) NothingFor(account probe.Account) error {
	var names []string
	for _, bound := range m.BoundAccounts() {
		names = append(names, bound.String())
	}
	if len(names) > 0 {
		return fmt.Errorf("the manifests grant %s nothing; they bind %s: check the account, and the namespace that they were rendered for", account, strings.Join(names, ", "))
	}
	return fmt.Errorf("the manifests grant %s nothing, and bind no account: pass ones that hold roles (for a chart, try --set rbac.create=true)", account)
}

// BoundAccounts returns those that the manifests grant anything.
func (m *Manifests) BoundAccounts() []probe.Account {
	var accounts []probe.Account
	for _, binding := range m.bindings() {
		for _, subject := range binding.Subjects {
			if account, isAccount := binding.AccountOf(subject); isAccount {
				accounts = append(accounts, account)
			}
		}
	}
	for _, csv := range m.CSVs {
		for _, permission := range slices.Concat(csv.Permissions, csv.ClusterPermissions) {
			accounts = append(accounts, probe.Account{Namespace: csv.Namespace, Name: permission.Account})
		}
	}
	return slices.Compact(slices.SortedFunc(slices.Values(accounts), probe.Account.Compare))
}

// intendedAccount returns whose grants to take. The chosen workload may run as another account than the manifests
// give it. Then it is the account of their workload of that name, or the only one that they bind.
func (m *Manifests) intendedAccount(s *subject.Subject) probe.Account {
	if s.Chosen == nil || len(m.index.DirectBindings(s.Account)) > 0 {
		return s.Account
	}
	for i := range m.Workloads {
		if w := &m.Workloads[i]; w.Kind == s.Chosen.Kind && w.Ref == s.Chosen.Ref && len(m.index.DirectBindings(w.Account())) > 0 {
			return w.Account()
		}
	}
	if accounts := m.BoundAccounts(); len(accounts) == 1 && accounts[0].Namespace == s.Account.Namespace {
		return accounts[0]
	}
	return s.Account
}

// installedTargets returns where OLM would install a CSV from a file: where it has put this account's operator.
func installedTargets(s *subject.Subject, csv *cluster.CSV) []string {
	for i := range s.CSVs {
		if targets := s.CSVs[i].Targets; targets != nil {
			return targets
		}
	}
	for i := range s.Workloads {
		if targets := cluster.TargetsOf(s.Workloads[i].Template.Annotations); targets != nil {
			return targets
		}
	}
	return csv.Targets
}
