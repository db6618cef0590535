// Package gate decides whether a report passes a pipeline, and writes it in the formats that pipelines read.
package gate

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Level is the least that fails a run.
type Level string

// The levels.
const (
	Error      Level = "error"
	Warning    Level = "warning"
	Incomplete Level = "incomplete"
	Never      Level = "never"
)

// Levels returns every level.
func Levels() []Level { return []Level{Error, Warning, Incomplete, Never} }

// Fails reports whether the report reaches the level.
func (l Level) Fails(r *report.Report) bool {
	return slices.ContainsFunc(r.Findings, l.isReachedBy) || l == Incomplete && !r.Summary.Complete
}

func (l Level) isReachedBy(f report.Finding) bool {
	return l != Never && (f.Severity == report.Error || f.Severity == report.Warning && l != Error)
}
