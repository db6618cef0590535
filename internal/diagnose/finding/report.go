package finding

import (
	"cmp"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Report puts sections together, the most severe findings first. The sections that have no subject make one.
func Report(cluster report.Cluster, sections ...Section) *report.Report {
	var general Section
	var ofSubjects []Section
	for _, section := range sections {
		if section.Subject.Name != "" {
			ofSubjects = append(ofSubjects, section)
		} else {
			general.Findings, general.Gaps = append(general.Findings, section.Findings...), append(general.Gaps, section.Gaps...)
		}
	}
	general.Findings = merge(general.Findings)

	r := report.New()
	r.Cluster.Version, r.Cluster.Distributions = cluster.Version, append(r.Cluster.Distributions, cluster.Distributions...)
	r.Findings, r.Skipped = append(r.Findings, findingsOf(general, "")...), append(r.Skipped, skippedOf(general, "")...)
	for _, section := range ofSubjects {
		name := section.Subject.Namespace + "/" + section.Subject.Name
		r.Findings, r.Skipped = append(r.Findings, findingsOf(section, name)...), append(r.Skipped, skippedOf(section, name)...)
		r.Subjects = append(r.Subjects, section.Subject)
		r.Summary.Checks += section.Subject.Checks
		r.Summary.Allowed += len(section.Subject.Passed)
		r.Summary.Unknown += section.Unknown
	}
	r.Summary.Denied = r.Summary.Checks - r.Summary.Allowed - r.Summary.Unknown
	r.Summary.Complete = report.CoverageOf(r.Skipped).Complete
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int {
		return cmp.Or(b.Severity.Compare(a.Severity), cmp.Compare(a.Subject, b.Subject))
	})
	return r
}

// findingsOf gives each finding its subject, and lists that encode as [] and not as null.
func findingsOf(section Section, subject string) []report.Finding {
	var findings []report.Finding
	for _, f := range section.Findings {
		f.Subject = subject
		f.Denied, f.Evidence = append([]probe.Check{}, f.Denied...), append([]string{}, f.Evidence...)
		f.Remediation.Commands = append([]string{}, f.Remediation.Commands...)
		slices.SortFunc(f.Denied, probe.Check.Compare)
		findings = append(findings, f)
	}
	return findings
}

func skippedOf(section Section, subject string) []report.Skipped {
	var skipped []report.Skipped
	for _, g := range section.Gaps {
		skipped = distinct.Append(skipped, report.Skipped{Subject: subject, What: g.What, Why: g.Why, Kind: g.Kind})
	}
	return skipped
}
