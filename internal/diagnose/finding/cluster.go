package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// OfCluster returns what holds for every subject of the cluster.
func OfCluster(env *subject.Environment) Section {
	if !env.AllowsEverything {
		return Section{Gaps: env.Gaps}
	}
	return Section{
		Gaps: append(slices.Clone(env.Gaps), gap.NotKnown("what RBAC would allow", "the API server allows everything")),
		Findings: []report.Finding{{
			Code: report.AuthorizationDisabled, Severity: report.Error,
			Message:     "The API server allows everything, so these results mean nothing",
			Evidence:    []string{"a made-up user, in no group, may use a made-up verb on a made-up resource"},
			Remediation: report.Remediation{Summary: "Start the API server with --authorization-mode=Node,RBAC (on MicroK8s: microk8s enable rbac), then run this again"},
		}},
	}
}

// OfRancherTemplate compares the template rancher-restricted with this Rancher version's, since an upgrade before 2.9
// does not update it. With a namespace, it reports only if that one has lost its exemption.
func OfRancherTemplate(env *subject.Environment, found subject.Lookup[cluster.Template], namespace string) Section {
	const what = "Rancher's template " + cluster.RestrictedTemplate
	builtIn, versionKnown := env.Distros.RestrictedExemptions()
	switch {
	case found.Err != nil && !env.APIs.Lists(distro.RancherGroup, "projects"):
		return Section{Gaps: []gap.Gap{gap.Note(what, "it exists only on the management cluster (local), so run scan there")}}
	case found.Missing():
		return Section{Gaps: []gap.Gap{gap.Note(what, "it does not exist")}}
	case found.Err != nil:
		return Section{Gaps: gap.Of(what, found.Err)}
	case !versionKnown:
		return Section{Gaps: []gap.Gap{gap.NotKnown(what, "Rancher's version is unknown: pass --distro rancher@VERSION")}}
	}
	template := found.Value
	missing := slices.DeleteFunc(builtIn, func(exempt string) bool { return slices.Contains(template.Exempt, exempt) })
	if len(missing) == 0 || namespace != "" && !slices.Contains(missing, namespace) {
		return Section{}
	}
	return Section{Findings: []report.Finding{{
		Code: report.RancherPSACTDrift, Severity: report.Warning,
		Message: fmt.Sprintf("The template %s does not exempt %s, as this Rancher version's does", template.Name, strings.Join(missing, ", ")),
		Impact:  []string{"On clusters that use the template, Pod Security refuses Rancher's own pods in those namespaces."},
		Remediation: report.Remediation{
			Summary:   "Append the missing namespaces on the management cluster. Then update each cluster that uses the template: none picks up the change before that",
			Commands:  []string{remedy.Exempt(template.Name, template.ResourceVersion, template.HasExemptions, template.Exempt != nil, missing)},
			Risk:      "Pods in those namespaces are then exempt from Pod Security",
			Permanent: "Rancher 2.9 and later add missing exemptions at each start",
		},
	}}}
}
