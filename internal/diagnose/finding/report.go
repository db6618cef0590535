package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Report puts sections together, the most severe findings first. The sections that have no subject make one.
func Report(cluster report.Cluster, sections ...Section) *report.Report {
	var general Section
	var ofSubjects []Section
	for _, section := range withOneLevelEach(sections) {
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
		name := section.Subject.String()
		r.Findings, r.Skipped = append(r.Findings, findingsOf(section, name)...), append(r.Skipped, skippedOf(section, name)...)
		r.Subjects, r.Answers = append(r.Subjects, section.Subject), append(r.Answers, section.Answers...)
		r.Summary.Checks += section.Subject.Checks
		r.Summary.Allowed += len(section.Subject.Passed)
		r.Summary.Unknown += section.Unknown
	}
	r.Summary.Denied = r.Summary.Checks - r.Summary.Allowed - r.Summary.Unknown
	r.Summary.Complete = report.CoverageOf(r.Skipped).Complete
	r.Findings = withIDs(r.Findings)
	slices.SortStableFunc(r.Findings, func(a, b report.Finding) int {
		return cmp.Or(b.Severity.Compare(a.Severity), cmp.Compare(a.Subject, b.Subject))
	})
	return r
}

// withOneLevelEach keeps a report's fixes from undoing each other. Where one pod needs a namespace to be privileged,
// the fix for another must not set it back to baseline, so it gets the same level.
func withOneLevelEach(sections []Section) []Section {
	commands := map[string]bool{}
	for _, section := range sections {
		for _, f := range section.Findings {
			commands[strings.Join(f.Remediation.Commands, "\n")] = true
		}
	}
	sections = slices.Clone(sections)
	for i := range sections {
		for _, namespace := range sections[i].PodNamespaces {
			loose, strict := remedy.Relabel(namespace, "privileged"), remedy.Relabel(namespace, "baseline")
			if !commands[loose.Commands[0]] {
				continue
			}
			findings := slices.Clone(sections[i].Findings)
			for j := range findings {
				if fix := &findings[j].Remediation; slices.Equal(fix.Commands, strict.Commands) {
					fix.Summary, fix.Risk, fix.Commands = loose.Summary, loose.Risk, loose.Commands
				}
			}
			sections[i].Findings = merge(findings)
		}
	}
	return sections
}

// findingsOf gives each finding its subject, the annotations of its fix, and lists that encode as [] and not as null.
func findingsOf(section Section, subject string) []report.Finding {
	var findings []report.Finding
	for _, f := range section.Findings {
		f.Subject = subject
		f.Remediation = remedy.Annotated(&f)
		f.Denied, f.Evidence = append([]probe.Check{}, f.Denied...), append([]string{}, f.Evidence...)
		f.Remediation.Commands = append([]string{}, f.Remediation.Commands...)
		slices.SortFunc(f.Denied, probe.Check.Compare)
		findings = append(findings, f)
	}
	return findings
}

// Skipped returns gaps as a report lists them.
func Skipped(gaps []gap.Gap) []report.Skipped { return skippedOf(Section{Gaps: gaps}, "") }

func skippedOf(section Section, subject string) []report.Skipped {
	var skipped []report.Skipped
	for _, g := range section.Gaps {
		skipped = distinct.Append(skipped, report.Skipped{Subject: subject, What: g.What, Why: g.Why, Kind: g.Kind})
	}
	return skipped
}
