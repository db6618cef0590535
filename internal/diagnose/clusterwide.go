package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// clusterWide runs the checks that are about no single account.
func (d *Doctor) clusterWide(ctx context.Context, env *environment, exams []*exam) *outcome {
	o := &outcome{}
	if env.allowsEverything {
		o.incomplete = true
		o.add(report.Finding{
			Code: report.AuthorizationDisabled, Severity: report.Error,
			Message:     "The API server allows everything, so these results mean nothing",
			Evidence:    []string{"a made-up user, in no group, may use a made-up verb on a made-up resource"},
			Remediation: report.Remediation{Summary: "Start the API server with --authorization-mode=Node,RBAC (on MicroK8s: microk8s enable rbac), then run this again"},
		})
	}
	switch {
	case !d.live():
		o.skip("admission (webhooks, policies, quotas, the cluster's Pod Security defaults) and authorizers other than RBAC", "the diagnosis is offline, from files")
	case d.SkipDryRun:
		o.skip("dry runs, and so admission webhooks and policies", "--skip-dry-run")
	}
	if env.distros.Has(distro.Rancher) && (d.scanning || slices.ContainsFunc(exams, func(e *exam) bool { return !e.logOnly })) {
		d.templateDrift(ctx, env, exams, o)
	}
	return o
}

// templateDrift compares rancher-restricted with the built-in one, which an upgrade before 2.9 does not update.
func (d *Doctor) templateDrift(ctx context.Context, env *environment, exams []*exam, o *outcome) {
	const what = "Rancher's template " + cluster.RestrictedTemplate
	template, err := d.view.Templates.Get(ctx, rbac.Ref{Name: cluster.RestrictedTemplate})
	builtIn, versionKnown := env.distros.RestrictedExemptions()
	switch {
	case err != nil && !env.apis.Lists(distro.RancherGroup, "projects"):
		o.skip(what, "it exists only on the management cluster (local), so run scan there")
		return
	case errors.Is(err, cluster.ErrNotFound):
		o.skip(what, "it does not exist")
		return
	case err != nil:
		o.unread(what, err)
		return
	case !versionKnown:
		o.skip(what, "Rancher's version is unknown: pass --distro rancher@VERSION")
		return
	}
	missing := slices.DeleteFunc(builtIn, func(namespace string) bool { return slices.Contains(template.Exempt, namespace) })
	concerned := d.scanning || slices.ContainsFunc(exams, func(e *exam) bool { return slices.Contains(missing, e.account.Namespace) })
	if len(missing) == 0 || !concerned {
		return
	}
	o.add(report.Finding{
		Code: report.RancherPSACTDrift, Severity: report.Warning,
		Message: fmt.Sprintf("The template %s does not exempt %s, as this Rancher version's does", template.Name, strings.Join(missing, ", ")),
		Impact:  []string{"On clusters that use the template, Pod Security refuses Rancher's own pods in those namespaces."},
		Remediation: report.Remediation{
			Summary:   "Append the missing namespaces on the management cluster. Then update each cluster that uses the template: none picks up the change before that",
			Commands:  []string{remedy.Exempt(template.Name, template.ResourceVersion, template.HasExemptions, template.Exempt != nil, missing)},
			Risk:      "Pods in those namespaces are then exempt from Pod Security",
			Permanent: "Rancher 2.9 and later add missing exemptions at each start",
		},
	})
}
