package finding

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// located places each finding that comes from no log at an object in the files: the one at fault, else the account's
// role that has most to do with the denied checks, else its workload, else the account.
func (o Options) located(findings []report.Finding, s *subject.Subject) []report.Finding {
	findings = slices.Clone(findings)
	for i := 0; o.Locate != nil && i < len(findings); i++ {
		f := &findings[i]
		candidates := slices.Concat(f.Objects, rolesNear(f.Denied, s.Around.Own))
		for j := range s.Workloads {
			candidates = append(candidates, s.Workloads[j].Title())
		}
		for j := range s.CSVs {
			candidates = append(candidates, cluster.CSVOwner+s.CSVs[j].Namespace+"/"+s.CSVs[j].Name)
		}
		for _, object := range append(candidates, "ServiceAccount "+s.Account.String()) {
			if f.Location == nil {
				f.Location = o.Locate(object)
			}
		}
	}
	return findings
}

// rolesNear returns the roles whose scope would take the first check, those that have its resource or its group first.
func rolesNear(denied []probe.Check, own []subject.Grant) []string {
	if len(denied) == 0 {
		return nil
	}
	var sameResource, sameGroup, sameScope []string
	for _, grant := range own {
		if !grant.Binding.Covers(denied[0]) {
			continue
		}
		role := grant.Binding.Role().AsRole()
		sameScope = append(sameScope, role)
		for _, rule := range grant.Role.Value.Rules {
			if slices.Contains(rule.APIGroups, denied[0].Group) {
				if sameGroup = append(sameGroup, role); slices.Contains(rule.Resources, denied[0].Resource) {
					sameResource = append(sameResource, role)
				}
			}
		}
	}
	return slices.Concat(sameResource, sameGroup, sameScope)
}
