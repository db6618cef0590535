// Package finding is the last stage of a diagnosis. It answers: what do we tell the user? It puts each cause
// into words, decides how severe it is and whose word its fix needs, and has remedy write that fix. It does no I/O.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Options says how to write fixes.
type Options struct {
	Format remedy.Format
	// AllowRisky means that the user vouches for every need.
	AllowRisky bool
	// Sweeping means that this word is given for a whole scan. It then reaches only profiles and CSVs.
	Sweeping bool
	// Locate returns where the files have an object, given as "Kind namespace/name", or nil. It may be nil itself.
	Locate func(object string) *report.Location
	// Scale returns the ranking of rights, which only a fix needs.
	Scale func() *power.Scale
}

// Section is the part of a report about one subject, or about none if Subject has no name.
type Section struct {
	Subject  report.Subject
	Answers  []report.Answer
	Findings []report.Finding
	Gaps     []gap.Gap
	// Unknown counts the subject's checks that got no answer.
	Unknown int
	// PodNamespaces holds the namespaces whose Pod Security level a fix may set.
	PodNamespaces []string
}

// writer holds what every finding about one subject is written from. It is read-only.
type writer struct {
	Options
	subject *subject.Subject
	results verdict.Results
	index   *rbac.Index
	trust   func() trust
	whole   func() wholeFix
}

// Write returns the section for a subject.
func Write(s *subject.Subject, plan need.Plan, results verdict.Results, causes cause.Causes, options Options) Section {
	w := writer{Options: options, subject: s, results: results, index: causes.Index, trust: sync.OnceValue(func() trust { return newTrust(s, causes.Index, options) })}
	w.whole = sync.OnceValue(func() wholeFix { return newWholeFix(plan, results.Needs) })
	findings := merge(slices.Concat(w.narrowable(plan.Narrowable), w.refusedWrites(), w.denials(causes), w.refusedPods(), missingObjects(causes.MissingObjects)))
	findings = w.withLogged(findings, plan.Logged)
	fixesInUse, staleFixes := sortFixes(causes.AppliedFixes)
	if plan.General {
		findings = slices.Concat(findings, w.podsWithoutToken(), w.misassigned(), w.looseEnds(causes.LooseEnds), staleFixes)
	}
	for i := 0; s.IsPerson() && i < len(findings); i++ {
		findings[i] = w.forPerson(findings[i])
	}

	section := Section{
		Subject: Describe(s, results.Method), Findings: options.located(merge(findings), s), Unknown: results.UnansweredDryRuns,
		Gaps: slices.Concat(s.Assumptions, plan.Gaps, results.Gaps, causes.Gaps),
	}
	// A log or a question brings its own needs, and what is unknown of an account's workloads changes no answer.
	if plan.General {
		section.Gaps = slices.Concat(s.NeedGaps, section.Gaps)
	}
	if len(plan.Questions) == 0 {
		section.Gaps = slices.Concat(s.Gaps, section.Gaps)
	}
	for _, question := range plan.Questions {
		answer := w.answer(question.Text, section.Findings)
		answer.Hint = question.Hint()
		section.Answers = append(section.Answers, answer)
	}
	section.PodNamespaces = distinct.Append(nil, s.Account.Namespace)
	for i := range results.Pods {
		section.PodNamespaces = distinct.Append(section.PodNamespaces, results.Pods[i].Workload.Namespace)
	}
	outcomes := verdict.Outcomes(results.Foreground())
	for check, outcome := range outcomes {
		switch outcome {
		case probe.Allowed:
			section.Subject.Passed = append(section.Subject.Passed, check)
		case probe.Unknown:
			section.Unknown++
		case probe.Denied:
		}
	}
	slices.SortFunc(section.Subject.Passed, probe.Check.Compare)
	section.Subject.Fixes, section.Subject.Sources, section.Subject.Checks = fixesInUse, plan.Sources, len(outcomes)+results.UnansweredDryRuns
	return section
}

func (w writer) request() remedy.Request {
	return remedy.Request{To: w.subject.Holder, Format: w.Format}
}

// Undiagnosed returns the section for an account whose diagnosis failed, where others went on.
func Undiagnosed(holder rbac.Holder, err error) Section {
	return Section{
		Subject: report.Subject{Kind: holder.Kind, Namespace: holder.Namespace, Name: holder.Name, Profiles: []report.Profile{}, Error: err.Error()},
		Gaps:    []gap.Gap{{What: "the account", Why: gap.Reason(err), Kind: report.Unanswered}},
	}
}

// Describe returns the subject as a report names it.
func Describe(s *subject.Subject, method probe.Method) report.Subject {
	described := report.Subject{Kind: s.Kind, Namespace: s.Namespace, Name: s.Name, Method: method, Profiles: []report.Profile{}}
	if s.IsPerson() || len(s.Groups) > 0 {
		described.Groups = s.Identity.Groups
	}
	for _, profile := range s.Profiles {
		described.Profiles = distinct.Append(described.Profiles, report.Profile{Name: profile.Name, Version: profile.Version})
	}
	return described
}

// merge makes one finding of those that have the same code and the same fix.
func merge(findings []report.Finding) []report.Finding {
	var merged []report.Finding
	for _, f := range findings {
		i := slices.IndexFunc(merged, func(known report.Finding) bool {
			a, b := &known.Remediation, &f.Remediation
			return known.Code == f.Code && a.Summary == b.Summary && a.Manifest == b.Manifest && (a.Manifest == "" || a.Harmless == b.Harmless && (a.Caution == "") == (b.Caution == "")) &&
				slices.Equal(a.Commands, b.Commands)
		})
		if i < 0 {
			merged = append(merged, f)
			continue
		}
		known := &merged[i]
		if f.Message != known.Message {
			known.Evidence = distinct.Append(known.Evidence, f.Message)
		}
		known.Remediation.Caution = cmp.Or(known.Remediation.Caution, f.Remediation.Caution)
		if f.Severity.Compare(known.Severity) > 0 || known.Location == nil {
			known.Location = cmp.Or(f.Location, known.Location)
		}
		known.Severity = higher(known.Severity, f.Severity)
		known.Evidence, known.Impact = distinct.Append(known.Evidence, f.Evidence...), distinct.Append(known.Impact, f.Impact...)
		known.Objects = distinct.Append(known.Objects, f.Objects...)
		known.Denied = distinct.Append(known.Denied, f.Denied...)
	}
	return merged
}

func higher(a, b report.Severity) report.Severity {
	return slices.MaxFunc([]report.Severity{a, b}, report.Severity.Compare)
}

// summarise names the first check and counts the rest.
func summarise(checks []probe.Check) string {
	if len(checks) == 1 {
		return checks[0].String()
	}
	return fmt.Sprintf("%s and %d more", checks[0], len(checks)-1)
}
