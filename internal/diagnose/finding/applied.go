package finding

import (
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// sortFixes returns the applied fixes that still give the account something, and a finding for each of the others.
func sortFixes(fixes []cause.AppliedFix) (inUse []report.AppliedFix, stale []report.Finding) {
	for _, fix := range fixes {
		title := fix.Binding.AsBinding()
		if len(fix.OutdatedBy) == 0 {
			inUse = append(inUse, report.AppliedFix{Binding: title, Needed: fix.Needed})
			continue
		}
		f := report.Finding{
			Code: report.StaleFix, Severity: report.Info, Objects: []string{title},
			Message:     title + " is an earlier fix, and other bindings now grant all of it",
			Remediation: report.Remediation{Summary: "Delete the fix", Commands: []string{remedy.Remove(fix.Binding, fix.OwnsRole)}},
		}
		for _, binding := range fix.OutdatedBy {
			f.Evidence = append(f.Evidence, "granted by "+binding.AsBinding())
		}
		stale = append(stale, f)
	}
	return inUse, stale
}
