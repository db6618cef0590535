package need

import (
	"fmt"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Narrowable is the cluster-wide rights on namespaced resources of an operator that targets one namespace.
type Narrowable struct {
	// Source names the ClusterServiceVersion.
	Source string
	// Checks holds the same rights in the operator's own namespace.
	Checks []probe.Check
}

// FromCSVs is the source for what the installed ClusterServiceVersions ask for the subject.
func FromCSVs(s *subject.Subject) (Plan, error) {
	var plan Plan
	for i := range s.CSVs {
		plan = plan.and(fromCSV(s, &s.CSVs[i], s.CSVs[i].Targets, Origin{Kind: CSVOrigin}))
	}
	return plan, nil
}

// fromCSV needs a CSV's clusterPermissions cluster-wide, and its permissions where OLM copies them to:
// the operator's own namespace and each of its targets. targets is nil if they are unknown.
func fromCSV(s *subject.Subject, csv *cluster.CSV, targets []string, origin Origin) Plan {
	name := cluster.CSVOwner + csv.Name
	asked := Need{Purpose: Purpose{
		Origin: origin, Severity: report.Error,
		Breaks:    "The " + name + " asks for these rights, so OLM holds the operator back or it fails when it uses them.",
		Permanent: "Reinstall the operator, so that OLM writes the roles of the " + name + " again",
	}}
	clusterWide := rbac.Checks(cluster.RulesFor(csv.ClusterPermissions, s.Account.Name), "")
	plan := Plan{Sources: []string{name}, Needs: forEach(s.Env, asked, clusterWide...)}

	rules := cluster.RulesFor(csv.Permissions, s.Account.Name)
	if targets == nil && len(rules) > 0 {
		plan.Gaps = []gap.Gap{gap.NotKnown("the permissions of "+name+" outside namespace "+s.Account.Namespace, "nothing shows which namespaces the operator targets")}
	}
	namespaces := distinct.Append([]string{s.Account.Namespace}, targets...)
	if slices.Contains(targets, "") {
		namespaces = []string{""}
	} else if len(targets) == 1 {
		plan.Narrowable = narrowable(s, name, clusterWide)
	}
	misplaced := asked
	misplaced.Code, misplaced.CauseKnown = report.WrongScope, true
	misplaced.Message = name + " lists cluster-scoped resources under permissions, which grant nothing in a namespaced install"
	misplaced.Permanent = "Move these rules from permissions to clusterPermissions in the " + name
	for _, namespace := range namespaces {
		for _, check := range rbac.Checks(rules, namespace) {
			template := asked
			template.ScopedByOLM = !s.Env.APIs.ClusterScoped(check.Group, check.Resource) && check.Path == ""
			if s.Env.NeverAskedInNamespace(check) && (targets != nil || !csv.AllNamespacesOnly) {
				template = misplaced
			}
			plan.Needs = append(plan.Needs, forEach(s.Env, template, check)...)
		}
	}
	plan.Needs = append(plan.Needs, fromLooseRoles(s, csv, origin)...)
	return plan
}

// fromLooseRoles needs the rules of a bundle's unbound Roles that its other RBAC does not cover.
func fromLooseRoles(s *subject.Subject, csv *cluster.CSV, origin Origin) []Need {
	if !slices.Contains(csv.Accounts, s.Account.Name) {
		return nil
	}
	covered := cluster.RulesFor(slices.Concat(csv.Permissions, csv.ClusterPermissions, csv.BoundInBundle), s.Account.Name)
	var needs []Need
	for _, role := range csv.Loose {
		template := Need{
			Purpose: Purpose{
				Origin: origin, Severity: report.Warning, Breaks: "The operator's markers ask for these rights, but OLM gives them to nobody.",
				Permanent: "In config/rbac/role_binding.yaml, bind " + role.Name + " with a RoleBinding that has roleRef.kind: Role, then generate the bundle again",
			},
			Code: report.BrokenBinding, CauseKnown: true,
			Message: fmt.Sprintf("Role %s is loose in the bundle of %s: nothing binds it to %s", role.Name, csv.Name, s.Account.Name),
		}
		checks := slices.DeleteFunc(rbac.Checks(role.Rules, s.Account.Namespace), func(check probe.Check) bool {
			return s.Env.NeverAskedInNamespace(check) || check.AllowedByAny(covered)
		})
		needs = append(needs, forEach(s.Env, template, checks...)...)
	}
	return needs
}

// narrowable picks the cluster-wide checks on resources that discovery shows to be namespaced.
func narrowable(s *subject.Subject, source string, clusterWide []probe.Check) []Narrowable {
	var checks []probe.Check
	for _, check := range clusterWide {
		if s.Env.APIs.Lists(check.Group, check.Resource) && !s.Env.APIs.ClusterScoped(check.Group, check.Resource) {
			check.Namespace = s.Account.Namespace
			checks = append(checks, check)
		}
	}
	if len(checks) == 0 {
		return nil
	}
	return []Narrowable{{Source: source, Checks: checks}}
}
