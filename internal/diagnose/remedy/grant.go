// Package remedy answers: what is the smallest fix? It writes manifests and commands, and does no I/O.
package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Format is a way to write a grant.
type Format string

// The formats.
const (
	RBAC        Format = "rbac"
	Kubebuilder Format = "kubebuilder"
	CSV         Format = "csv"
)

// Formats returns every format.
func Formats() []Format { return []Format{RBAC, Kubebuilder, CSV} }

// Request says whom to grant to, and in which format.
type Request struct {
	To     rbac.Holder
	Format Format
}

// Grant returns a role and a binding for each scope, which grant the checks and nothing else.
func (r Request) Grant(checks []probe.Check) report.Remediation {
	return r.GrantInPart(checks, nil, "")
}

// GrantInPart is Grant with some checks held back for the reason in caution. Those come last, in objects of their own.
// A live check that a wider held one includes is left to that.
func (r Request) GrantInPart(live, held []probe.Check, caution string) report.Remediation {
	const allPowerful = "It asks for every verb on every resource, which is cluster-admin's power: list what it really does and grant that, or decide on that binding yourself"
	asksForAll := slices.ContainsFunc(slices.Concat(live, held), power.IsEverything)
	live, held = r.grantable(live, asksForAll), r.grantable(held, asksForAll)
	checks := slices.Concat(live, held)
	if len(checks) == 0 {
		return report.Remediation{Summary: allPowerful}
	}
	fix := report.Remediation{Summary: "Grant " + Describe(checks), Risk: power.Risk(checks)}
	if asksForAll {
		fix.Summary += ". " + allPowerful
	}
	if len(held) > 0 {
		fix = HoldBack(fix, caution)
	}
	switch r.Format {
	case Kubebuilder:
		fix.Manifest = markers(rbac.Rules(checks))
	case CSV:
		fix.Manifest = csvFragment(r.To, rbac.Rules(checks))
	default:
		live = slices.DeleteFunc(live, func(check probe.Check) bool {
			return slices.ContainsFunc(held, func(wider probe.Check) bool { return rbac.Includes(wider, check) })
		})
		fix.Harmless = rolesAndBindings(r.To, rbac.Rules(live))
		fix.Manifest = documents(fix.Harmless, rolesAndBindings(r.To, rbac.Rules(held)))
		return fix
	}
	fix.Harmless = fix.Manifest // Source code is not applied to a cluster.
	return fix
}

// HoldBack marks a fix as not to be applied unseen, unless caution is empty. A fix that is held back always has a risk.
func HoldBack(fix report.Remediation, caution string) report.Remediation {
	const unlisted = "Whoever can run a pod as the account then has this too, and it is not known to be harmless"
	if caution != "" {
		fix.Caution, fix.Harmless, fix.Risk = caution, "", cmp.Or(fix.Risk, unlisted)
	}
	return fix
}

// Bind returns a binding of an existing role in a namespace, or cluster-wide for "".
func (r Request) Bind(role *rbac.Role, namespace string) report.Remediation {
	return report.Remediation{
		Summary:  fmt.Sprintf("Bind %s to %s, %s", role.AsRole(), r.To, scopeOf(namespace)),
		Manifest: binding(r.To, rbac.Ref{Namespace: namespace, Name: objectName(r.To, namespace, role.AsRole())}, role.Ref),
		Risk:     power.Risk(rbac.Checks(role.Rules, namespace)),
	}
}

// Join puts bindings and a grant together, with the parts that are not held back first.
func Join(fixes []report.Remediation, risk string) report.Remediation {
	switch len(fixes) {
	case 0:
		return report.Remediation{}
	case 1:
		return fixes[0]
	}
	joined := report.Remediation{Summary: "Bind the roles that were meant for the account, and grant any denied check that they leave", Risk: risk}
	var held []string
	for _, fix := range fixes {
		live := fix.Manifest
		if fix.Caution != "" {
			joined.Caution, joined.Risk, live = fix.Caution, cmp.Or(joined.Risk, fix.Risk), fix.Harmless
		}
		held = append(held, strings.TrimPrefix(strings.TrimPrefix(fix.Manifest, live), "---\n"))
		joined.Harmless, joined.Commands = documents(joined.Harmless, live), append(joined.Commands, fix.Commands...)
	}
	joined.Manifest = documents(append([]string{joined.Harmless}, held...)...)
	return joined
}

// grantable leaves out cluster-admin's power. It also moves a named check out of a namespace that need not exist:
// Rancher's review carries the cluster's ID, and a request on a Namespace its name. The name keeps the grant as narrow.
func (r Request) grantable(checks []probe.Check, asksForAll bool) []probe.Check {
	var kept []probe.Check
	for _, check := range checks {
		project := check.Group == distro.RancherGroup && check.Resource == "projects" && check.Verb == "updatepsa"
		otherNamespace := check.Group == "" && check.Resource == "namespaces" && check.Name != r.To.Namespace
		if check.Name != "" && (project || otherNamespace) {
			check.Namespace = ""
		}
		if everyPath := check.Verb == "*" && check.Path == "*"; !power.IsEverything(check) && (!asksForAll || !everyPath) {
			kept = append(kept, check)
		}
	}
	return kept
}

// Describe returns checks as the object of "grant".
func Describe(checks []probe.Check) string {
	var verbs, targets, scopes []string
	for _, check := range checks {
		target := check.Target()
		if check.Name != "" {
			target += fmt.Sprintf(" %q", check.Name)
		}
		verbs, targets, scopes = append(verbs, check.Verb), append(targets, target), append(scopes, scopeOf(check.Namespace))
	}
	distinct := func(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
	verbs, targets, scopes = distinct(verbs), distinct(targets), distinct(scopes)
	where := strings.Join(scopes, " and ")
	if len(scopes) > 2 {
		where = fmt.Sprintf("in %d scopes", len(scopes))
	}
	if len(targets) > 1 {
		return fmt.Sprintf("the %d denied checks, %s", len(checks), where)
	}
	return fmt.Sprintf("%s on %s, %s", strings.Join(verbs, ", "), targets[0], where)
}

func scopeOf(namespace string) string {
	if namespace == "" {
		return "cluster-wide"
	}
	return "in namespace " + namespace
}
