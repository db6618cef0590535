// Package remedy answers: what is the smallest fix? It writes manifests and commands, and does no I/O.
package remedy

import (
	"fmt"
	"slices"
	"strings"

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

// Request says whom to grant to, and how far the need can be trusted.
type Request struct {
	Account probe.Account
	Format  Format
	// Doubt says why the need is only a claim. It is empty if someone vouched for it.
	Doubt string
	// HoldAll extends the doubt to grants that are harmless.
	HoldAll bool
}

// Grant returns a role and a binding for each scope, which grant the checks and nothing else.
func (r Request) Grant(checks []probe.Check) report.Remediation {
	const allPowerful = "It asks for every verb on every resource, which is cluster-admin's power: list what it really does and grant that, or decide on that binding yourself"
	checks = slices.Clone(checks)
	total := len(checks)
	if slices.ContainsFunc(checks, isEverything) {
		checks = slices.DeleteFunc(checks, func(c probe.Check) bool { return isEverything(c) || c.Verb == "*" && c.Path == "*" })
	}
	if len(checks) == 0 {
		return report.Remediation{Summary: allPowerful}
	}
	for i := range checks {
		checks[i] = r.grantable(checks[i])
	}
	fix := report.Remediation{Summary: "Grant " + describe(checks), Risk: Risk(checks)}
	if len(checks) < total {
		fix.Summary += ". " + allPowerful
	}

	var harmless, rest []probe.Check
	for _, check := range checks {
		if r.Doubt == "" || !r.HoldAll && r.harmless(check) {
			harmless = append(harmless, check)
		} else {
			rest = append(rest, check)
		}
	}
	if len(rest) > 0 {
		fix.Caution = r.Doubt
	}
	switch r.Format {
	case Kubebuilder:
		fix.Manifest = markers(rbac.Rules(checks))
	case CSV:
		fix.Manifest = csvFragment(r.Account, rbac.Rules(checks))
	default:
		fix.Harmless = rolesAndBindings(r.Account, rbac.Rules(harmless))
		fix.Manifest = documents(fix.Harmless, rolesAndBindings(r.Account, rbac.Rules(rest)))
		return fix
	}
	fix.Harmless = fix.Manifest // Source code is not applied to a cluster.
	return fix
}

// Bind returns a binding of an existing role in a namespace, or cluster-wide for "".
func (r Request) Bind(role *rbac.Role, namespace string) report.Remediation {
	checks := rbac.Checks(role.Rules, namespace)
	fix := report.Remediation{
		Summary:  fmt.Sprintf("Bind %s to %s, %s", role.AsRole(), r.Account, scopeOf(namespace)),
		Manifest: binding(r.Account, rbac.Ref{Namespace: namespace, Name: objectName(r.Account, namespace, role.AsRole())}, role.Ref),
		Risk:     Risk(checks),
	}
	if r.HoldAll || namespace != r.Account.Namespace || fix.Risk != "" {
		fix.Caution = r.Doubt
	}
	return fix
}

// Join puts bindings and a grant together, with their harmless parts first.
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
		joined.Commands = append(joined.Commands, fix.Commands...)
		if fix.Caution != "" {
			joined.Caution, live = fix.Caution, fix.Harmless
		}
		held = append(held, strings.TrimPrefix(strings.TrimPrefix(fix.Manifest, live), "---\n"))
		joined.Harmless = documents(joined.Harmless, live)
	}
	joined.Manifest = documents(append([]string{joined.Harmless}, held...)...)
	return joined
}

func (r Request) harmless(check probe.Check) bool {
	return check.Namespace == r.Account.Namespace && Risk([]probe.Check{check}) == ""
}

func isEverything(c probe.Check) bool {
	return c.Verb == "*" && c.Group == "*" && c.Resource == "*" && c.Subresource == "" && c.Name == ""
}

// grantable moves a named check out of a namespace that need not exist: Rancher's review carries
// the cluster's ID, and a request on a Namespace its name. The name keeps the grant as narrow.
func (r Request) grantable(check probe.Check) probe.Check {
	project := check.Group == distro.RancherGroup && check.Resource == "projects" && check.Verb == "updatepsa"
	otherNamespace := check.Group == "" && check.Resource == "namespaces" && check.Name != r.Account.Namespace
	if check.Name != "" && (project || otherNamespace) {
		check.Namespace = ""
	}
	return check
}

func describe(checks []probe.Check) string {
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
