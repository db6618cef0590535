package report

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
)

// problem is errors and warnings that read as one: those of a shared cause, or else those of one subject and code.
type problem struct {
	// first is the most severe.
	first              *Finding
	subjects, contexts []string
	// faults holds the IDs of its findings, which repeat from cluster to cluster.
	faults []string
}

// problemsOf groups the failures of one or more clusters, the most severe first.
func problemsOf(reports ...*Report) []*problem {
	type key struct {
		shared  SharedCause
		subject string
		code    Code
		// fault keeps apart what has no subject to group it by, and what differs between clusters.
		fault string
	}
	var problems []*problem
	known := map[key]*problem{}
	for _, r := range reports {
		firstFaults := map[key]string{}
		for i := range r.Findings {
			f := &r.Findings[i]
			if f.Severity == Info {
				continue
			}
			k := key{shared: f.Shared}
			if f.Shared.Problem == "" {
				k = key{subject: f.Subject, code: f.Code}
				if firstFaults[k] == "" || f.Subject == "" {
					firstFaults[k] = f.ID + f.Message
				}
				k.fault = firstFaults[k]
			}
			p := known[k]
			if p == nil {
				p = &problem{first: f}
				known[k], problems = p, append(problems, p)
			}
			if f.Severity.Compare(p.first.Severity) > 0 {
				p.first = f
			}
			p.subjects, p.contexts, p.faults = distinct.Append(p.subjects, f.Subject), distinct.Append(p.contexts, r.Cluster.Context), distinct.Append(p.faults, f.ID)
		}
	}
	slices.SortStableFunc(problems, func(a, b *problem) int { return b.first.Severity.Compare(a.first.Severity) })
	return problems
}

// words returns what is wrong, and what to do. Where it is one fault, that fault's own words say more.
func (p *problem) words() (wrong, fix string) {
	f := p.first
	if f.Shared.Problem != "" && (len(p.faults) > 1 || len(f.Objects) > 1) {
		return f.Shared.Problem, f.Shared.Fix
	}
	return f.Message, f.Remediation.Summary
}
