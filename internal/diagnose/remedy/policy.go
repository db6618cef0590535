package remedy

import (
	"fmt"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// PolicyGrant is a fix that lets an account use an SCC or a PodSecurityPolicy.
type PolicyGrant struct {
	report.Remediation
	// Cures holds the check that it cures, if the policy exists already.
	Cures []probe.Check
	// Policy is what the account's pods may then do.
	Policy podfit.Policy
}

// UsePolicy grants the weakest of the policies that admits the pod. It writes a policy for this pod instead if none
// does, or if that one opens the node in a way that the pod does not ask for.
func (r Request) UsePolicy(kind podfit.Kind, policies []podfit.Policy, demands podfit.Demands, allocated podfit.Allocation) PolicyGrant {
	tailored := podfit.Tailored(demands, allocated)
	if fitting := podfit.Fitting(policies, demands, allocated); len(fitting) > 0 {
		weakest := fitting[0]
		if tooMuch := weakest.Privileged && !tailored.Privileged || weakest.AllowsNodeTakeover() && !tailored.AllowsNodeTakeover(); !tooMuch && !weakest.MayBeAbsent {
			return r.UseThis(kind, weakest, "the least powerful one that fits")
		}
	}
	render := func(name string) string {
		meta := podfit.Meta{Name: name, Labels: map[string]string{managedByLabel: manager}}
		out, _ := yaml.Marshal(tailored.SCC(meta))
		if kind == podfit.PSPKind {
			out, _ = yaml.Marshal(tailored.PSP(meta))
		}
		return string(out)
	}
	name := objectName(r.To, render(""))
	return PolicyGrant{Policy: tailored, Remediation: report.Remediation{
		Summary:  fmt.Sprintf("Create a custom %s that allows what this pod asks for, and grant %s use of it: no existing one fits without allowing far more", kind, r.To),
		Manifest: documents(render(name), r.Grant([]probe.Check{kind.Use(name, r.To.Namespace)}).Manifest),
		Risk:     tailored.Risk(),
	}}
}

// UseThis grants one policy, and says why that one. The risk is the policy's, with what it will do to the account's pods.
func (r Request) UseThis(kind podfit.Kind, policy podfit.Policy, why string) PolicyGrant {
	use := []probe.Check{kind.Use(policy.Name, r.To.Namespace)}
	return PolicyGrant{Cures: use, Policy: policy, Remediation: report.Remediation{
		Summary:  fmt.Sprintf("Grant %s use of %s %s, %s", r.To, kind, policy.Name, why),
		Manifest: r.Grant(use).Manifest,
		Risk:     strings.Join(distinct.Append(nil, append([]string{policy.Risk()}, policy.SideEffects()...)...), ". "),
	}}
}
