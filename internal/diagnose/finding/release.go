package finding

import (
	"fmt"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// withRelease adds to a finding about unexplained checks what the releases of the image and the roles show.
// The checks agree in that, since they were grouped by it.
func withRelease(f report.Finding, denied []rated, releases cause.Releases) report.Finding {
	lead := mostSevereFirst(denied)[0].Lead
	profile := lead.Origin.Profile
	var newIn []string
	for _, d := range denied {
		newIn = distinct.Append(newIn, d.Lead.Since)
	}
	switch role := releases.Outdated[lead.Check]; {
	case role != nil:
		f.Message += fmt.Sprintf(". The image is %s, and %s; %s is from %s", profile.Version, noveltyOf(len(denied), newIn, profile.Version), role.AsRole(), releaseOf(role))
		f.Remediation.Permanent = "Upgrade the RBAC with the image: apply the chart or the manifests that came with " + profile.Version
		if role.Owner != "" {
			f.Remediation.Permanent += ", in the " + role.Owner
		}
	case releases.LeftOut[lead.Check]:
		f.Evidence = append(f.Evidence, "the account's roles came with "+profile.Version+", which is newer than any checked release and may no longer need this")
	case len(newIn) > 0:
		f.Evidence = append(f.Evidence, "releases before "+strings.Join(newIn, " or ")+" need fewer of these rights, so check that the RBAC was upgraded with the image")
	}
	return f
}

func noveltyOf(rights int, newIn []string, image string) string {
	releases := strings.Join(newIn, " and ")
	if releases == image {
		releases = "it"
	}
	if rights == 1 {
		return "this right is new in " + releases
	}
	return "these rights are new in " + releases
}

func releaseOf(role *rbac.Role) string {
	if version := rbac.ChartVersion(role.Release.Chart); version != "" {
		return "chart " + version
	}
	return "release " + role.Release.Version
}
