package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// declaration is the objects in the files of --needs.
type declaration struct {
	objects *cluster.Snapshot
	index   *rbac.Index
	err     error
}

func declare(files *cluster.Files, namespace string) declaration {
	objects, err := files.Declared(namespace)
	if err != nil {
		return declaration{err: err}
	}
	rbac.Aggregate(objects.ClusterRoles)
	index := rbac.NewIndex(slices.Concat(objects.ClusterRoles, objects.Roles), slices.Concat(objects.ClusterRoleBindings, objects.RoleBindings))
	return declaration{objects: objects, index: index}
}

func (d declaration) accounts() []string {
	var accounts []string
	for _, binding := range slices.Concat(d.objects.ClusterRoleBindings, d.objects.RoleBindings) {
		for _, subject := range binding.Subjects {
			if account, isAccount := binding.AccountOf(subject); isAccount {
				accounts = append(accounts, account.String())
			}
		}
	}
	for _, csv := range d.objects.CSVs {
		for _, permission := range slices.Concat(csv.Permissions, csv.ClusterPermissions) {
			accounts = append(accounts, csv.Namespace+"/"+permission.Account)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(accounts)))
}

// grants returns what the roles and bindings give the account: all the roles, if nothing is bound.
// outside finds the roles that the files bind and do not hold.
func (d declaration) grants(env *environment, account probe.Account, outside func(rbac.Ref) []rbacv1.PolicyRule) []probe.Check {
	var checks []probe.Check
	if len(d.objects.ClusterRoleBindings)+len(d.objects.RoleBindings)+len(d.objects.CSVs) == 0 {
		for _, role := range d.index.Roles() {
			checks = append(checks, rbac.Checks(role.Rules, role.Namespace)...)
		}
	}
	if len(d.index.DirectBindings(account)) > 0 || len(d.accounts()) == 0 {
		for _, binding := range d.index.EffectiveBindings(account.Identity()) {
			if role := d.index.Role(binding.Role()); role != nil {
				checks = append(checks, rbac.Checks(role.Rules, binding.Namespace)...)
			} else {
				checks = append(checks, rbac.Checks(outside(binding.Role()), binding.Namespace)...)
			}
		}
	}
	return slices.DeleteFunc(checks, func(check probe.Check) bool {
		_, misplaced := env.scoped(check)
		return misplaced
	})
}

func (d declaration) nothingFor(account probe.Account) error {
	if accounts := d.accounts(); len(accounts) > 0 {
		return fmt.Errorf("the manifests grant %s nothing; they bind %s: check the account, and the namespace that they were rendered for", account, strings.Join(accounts, ", "))
	}
	return fmt.Errorf("the manifests grant %s nothing, and bind no account: pass ones that hold roles (for a chart, try --set rbac.create=true)", account)
}

// addDeclared adds the needs of --needs, which the user has vouched for by passing them.
func (e *exam) addDeclared(ctx context.Context) error {
	if e.Needs == nil {
		return nil
	}
	// In a scan, objects with no namespace are for the one of -n.
	namespace := e.account.Namespace
	if e.scanning {
		namespace = e.Namespace
	}
	d := e.declared.get(namespace, func() declaration { return declare(e.Needs, namespace) })
	if d.err != nil {
		return d.err
	}
	account, before := e.declaredAccount(d), len(e.needs)
	if account != e.account {
		e.meant = account
	}
	template := need{source: &source{}, breaks: "The manifests grant these rights, so the release expects them."}
	template.Severity = report.Error
	checks := d.grants(e.env, account, func(ref rbac.Ref) []rbacv1.PolicyRule {
		role, err := e.view.Role(ctx, ref)
		if err != nil {
			e.unread(ref.AsRole()+", which the manifests bind and do not hold", err)
		}
		return role.Rules
	})
	if e.require(template, checks...); len(checks) > 0 {
		e.subject.Sources = append(e.subject.Sources, "--needs")
	}
	for i := range d.objects.CSVs {
		if csv := &d.objects.CSVs[i]; csv.Names(e.account.Name) {
			e.addCSV(csv, e.targets(csv), &source{csv: true}, d.objects)
		}
	}
	if len(e.needs) == before && !e.scanning {
		return d.nothingFor(e.account)
	}
	return nil
}

// declaredAccount returns the account that the manifests mean for a workload, which may run as another.
func (e *exam) declaredAccount(d declaration) probe.Account {
	if e.only == nil || len(d.index.DirectBindings(e.account)) > 0 {
		return e.account
	}
	for i := range d.objects.Workloads {
		if w := &d.objects.Workloads[i]; w.Kind == e.only.Kind && w.Ref == e.only.Ref && len(d.index.DirectBindings(w.Account())) > 0 {
			return w.Account()
		}
	}
	if accounts := d.accounts(); len(accounts) == 1 {
		if account, err := probe.ParseAccount(accounts[0], ""); err == nil && account.Namespace == e.account.Namespace {
			return account
		}
	}
	return e.account
}
