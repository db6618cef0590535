package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// targets returns where OLM installs a CSV from a file: where it has put this account's operator.
func (e *exam) targets(csv *cluster.CSV) []string {
	for _, installed := range e.csvs {
		if installed.Targets != nil {
			return installed.Targets
		}
	}
	for i := range e.workloads {
		if targets := cluster.TargetsOf(e.workloads[i].Template.Annotations); targets != nil {
			return targets
		}
	}
	return csv.Targets
}

// addCSV adds what a ClusterServiceVersion asks for. bundle holds the objects that came with it, or is nil.
func (e *exam) addCSV(csv *cluster.CSV, targets []string, from *source, bundle *cluster.Snapshot) {
	name := "ClusterServiceVersion " + csv.Name
	e.subject.Sources = appendNew(e.subject.Sources, name)
	template := need{source: from, breaks: "The " + name + " asks for these rights, so OLM holds the operator back or it fails when it uses them."}
	template.Severity, template.permanent = report.Error, "Reinstall the operator, so that OLM writes the roles of the "+name+" again"
	clusterWide := rbac.Checks(cluster.RulesFor(csv.ClusterPermissions, e.account.Name), "")
	e.require(template, clusterWide...)

	rules := cluster.RulesFor(csv.Permissions, e.account.Name)
	everywhere := slices.Contains(targets, "")
	if targets == nil && len(rules) > 0 {
		e.skip("the permissions of "+name+" outside namespace "+e.account.Namespace, "nothing shows which namespaces the operator targets")
	}
	namespaces := appendNew([]string{e.account.Namespace}, targets...)
	if everywhere {
		namespaces = []string{""}
	}
	misplaced := template
	misplaced.Code, misplaced.diagnosed = report.WrongScope, true
	misplaced.Message = name + " lists cluster-scoped resources under permissions, which grant nothing in a namespaced install"
	misplaced.permanent = "Move these rules from permissions to clusterPermissions in the " + name
	for _, namespace := range namespaces {
		for _, check := range rbac.Checks(rules, namespace) {
			if _, outside := e.env.scoped(check); outside && (targets != nil || !csv.AllNamespacesOnly) {
				e.require(misplaced, check)
			} else {
				template.csvPermission = !e.env.apis.ClusterScoped(check.Group, check.Resource) && check.Path == ""
				e.require(template, check)
			}
		}
	}
	if len(csv.Loose) > 0 && slices.Contains(csv.Accounts, e.account.Name) {
		e.addLooseRoles(csv, from, bundle)
	}
	if len(targets) == 1 && !everywhere {
		e.adviseNamespaced(name, clusterWide)
	}
}

// addLooseRoles needs the rules of a bundle's unbound Roles that its other RBAC does not cover.
func (e *exam) addLooseRoles(csv *cluster.CSV, from *source, bundle *cluster.Snapshot) {
	covered := cluster.RulesFor(slices.Concat(csv.Permissions, csv.ClusterPermissions), e.account.Name)
	index := rbac.NewIndex(slices.Concat(bundle.ClusterRoles, bundle.Roles), slices.Concat(bundle.ClusterRoleBindings, bundle.RoleBindings))
	for _, binding := range index.BindingsToAccountsNamed(e.account.Name) {
		if role := index.Role(binding.Role()); role != nil {
			covered = append(covered, role.Rules...)
		}
	}
	for _, role := range csv.Loose {
		template := need{
			source: from, diagnosed: true, breaks: "The operator's markers ask for these rights, but OLM gives them to nobody.",
			permanent: "In config/rbac/role_binding.yaml, bind " + role.Name + " with a RoleBinding that has roleRef.kind: Role, then generate the bundle again",
		}
		template.Code, template.Severity = report.BrokenBinding, report.Warning
		template.Message = fmt.Sprintf("Role %s is loose in the bundle of %s: nothing binds it to %s", role.Name, csv.Name, e.account.Name)
		for _, check := range rbac.Checks(role.Rules, e.account.Namespace) {
			if _, misplaced := e.env.scoped(check); !misplaced && !check.AllowedByAny(covered) {
				e.require(template, check)
			}
		}
	}
}

// adviseNamespaced lists the clusterPermissions on resources that discovery shows to be namespaced.
func (e *exam) adviseNamespaced(name string, clusterWide []probe.Check) {
	var movable []probe.Check
	var resources []string
	for _, check := range clusterWide {
		if e.env.apis.Lists(check.Group, check.Resource) && !e.env.apis.ClusterScoped(check.Group, check.Resource) {
			check.Namespace = e.account.Namespace
			movable, resources = append(movable, check), appendNew(resources, check.Target())
		}
	}
	if len(movable) == 0 {
		return
	}
	f := report.Finding{
		Code: report.CouldBeNamespaced, Severity: report.Info, Evidence: []string{"namespaced resources: " + strings.Join(resources, ", ")},
		Message:     "The operator targets one namespace, but the " + name + " has rules for namespaced resources under clusterPermissions",
		Remediation: report.Remediation{Summary: "Move them to permissions, if the operator does not use them in other namespaces"},
	}
	if e.FixFormat != remedy.RBAC {
		f.Remediation.Manifest = e.request(nil).Grant(movable).Manifest
	}
	e.add(f)
}
