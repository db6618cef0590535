package gate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Baseline is an earlier report, or one for each of several clusters. The zero value accepts nothing.
type Baseline struct {
	report.Report
	Items []report.Report `json:"items"`
}

// ReadBaseline reads what -o json or -o yaml wrote.
func ReadBaseline(path string, stdin io.Reader) (Baseline, error) {
	const advice = "pass what the same command wrote with -o json"
	documents, err := manifest.Read([]string{path}, stdin)
	if err != nil {
		return Baseline{}, err
	}
	if len(documents) != 1 {
		return Baseline{}, fmt.Errorf("the baseline %s holds %d documents, not one report: %s", manifest.Name(path), len(documents), advice)
	}
	data, err := documents[0].JSON()
	if err != nil {
		return Baseline{}, err
	}
	var baseline Baseline
	if err := json.Unmarshal(data, &baseline); err != nil || baseline.APIVersion != report.APIVersion || baseline.Kind != report.New().Kind && baseline.Kind != report.NewList().Kind {
		return Baseline{}, fmt.Errorf("the baseline %s is not a report: %s", manifest.Name(path), advice)
	}
	return baseline, nil
}

// findingsOf returns those of the one report, or of a list's report for that context.
func (b *Baseline) findingsOf(context string) []report.Finding {
	for i := range b.Items {
		if b.Items[i].Cluster.Context == context {
			return b.Items[i].Findings
		}
	}
	return b.Findings
}

// Accept returns the report without the findings that the baseline accepts, and with their count.
func (b *Baseline) Accept(r report.Report) report.Report {
	earlier, accepted, found := bySubject(b.findingsOf(r.Cluster.Context)), map[string]int{}, len(r.Findings)
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool {
		// Where the server allows everything, the lack of other findings means nothing.
		isAccepted := f.Code != report.AuthorizationDisabled && slices.ContainsFunc(earlier[f.Subject], func(known *report.Finding) bool { return isSameFault(known, &f) && !isWorse(&f, known) })
		if isAccepted && f.Severity != report.Info {
			accepted[f.Subject]++
		}
		return isAccepted
	})
	r.Summary.Accepted, r.Subjects = found-len(r.Findings), slices.Clone(r.Subjects)
	for i := range r.Subjects {
		r.Subjects[i].Accepted = accepted[r.Subjects[i].String()]
	}
	return r
}

// Gone returns the baseline's findings that the report no longer has. inScope says whether the run would have met
// an account if it were still in use, and for "" whether it covered the whole cluster. Nothing is gone that may only have been out of sight.
func (b *Baseline) Gone(r *report.Report, inScope func(subject string) bool) []report.Gone {
	current, diagnosed, unanswered := bySubject(r.Findings), map[string]bool{"": r.Denials != nil}, map[string]bool{}
	for i := range r.Subjects {
		diagnosed[r.Subjects[i].String()] = true
	}
	for _, gap := range r.Skipped {
		unanswered[gap.Subject] = unanswered[gap.Subject] || gap.Kind == report.Unanswered || gap.Kind == report.NotPermitted
	}
	var gone []report.Gone
	for _, known := range b.findingsOf(r.Cluster.Context) {
		inSight := (diagnosed[known.Subject] || inScope(known.Subject) && !unanswered[""]) && !unanswered[known.Subject]
		if inSight && !slices.ContainsFunc(current[known.Subject], func(f *report.Finding) bool { return isSameFault(&known, f) }) {
			gone = append(gone, report.Gone{ID: known.ID, Code: known.Code, Subject: known.Subject, Message: known.Message})
		}
	}
	return gone
}

func bySubject(findings []report.Finding) map[string][]*report.Finding {
	grouped := map[string][]*report.Finding{}
	for i := range findings {
		grouped[findings[i].Subject] = append(grouped[findings[i].Subject], &findings[i])
	}
	return grouped
}

// isSameFault goes by the ID, which the first release did not write. A fault that is partly mended can change its ID,
// as when the first of several objects is. So a check in common counts too, and in a fault of the same kind an object.
func isSameFault(known, f *report.Finding) bool {
	kind, _, _ := strings.Cut(f.ID, "-")
	return known.Code == f.Code && (known.ID == f.ID || known.ID == "" ||
		slices.ContainsFunc(f.Denied, func(check probe.Check) bool { return slices.Contains(known.Denied, check) }) ||
		strings.HasPrefix(known.ID, kind) && len(newObjects(f, known)) < len(f.Objects))
}

// isWorse counts a new object only where no check can show it, as with one more workload whose pods are refused.
func isWorse(f, known *report.Finding) bool {
	wasDenied := map[probe.Check]bool{}
	for _, check := range known.Denied {
		wasDenied[withoutGeneratedName(check)] = true
	}
	return f.Severity.Compare(known.Severity) > 0 ||
		slices.ContainsFunc(f.Denied, func(check probe.Check) bool { return !wasDenied[withoutGeneratedName(check)] }) ||
		len(f.Denied) == 0 && known.ID != "" && len(newObjects(f, known)) > 0
}

func newObjects(f, known *report.Finding) []string {
	old := cluster.Lasting(known.Objects)
	return slices.DeleteFunc(cluster.Lasting(f.Objects), func(object string) bool { return slices.Contains(old, object) })
}

func withoutGeneratedName(check probe.Check) probe.Check {
	if check.Resource == "pods" || check.Resource == "jobs" || check.Resource == "replicasets" || check.Resource == "events" {
		check.Name = ""
	}
	return check
}
