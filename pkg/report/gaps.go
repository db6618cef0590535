package report

// GapKind says why something was not checked. It is empty where that hides no finding,
// or where the user asked for it, as with --skip-dry-run.
type GapKind string

// The kinds of gap that could hide a finding.
const (
	// Unanswered means that a read or a review failed, or that files lack the RBAC objects which decide a check.
	Unanswered GapKind = "unanswered"
	// NotPermitted means that the caller may not read or try it.
	NotPermitted GapKind = "not-permitted"
	// NotKnown means that nothing at hand says it: what an account needs, or what a dump left out.
	NotKnown GapKind = "not-known"
)

// UnknownNeeds is the What of the gap for an account with no source of needs.
const UnknownNeeds = "what the account needs"

// Coverage is what the gaps of a report mean for its result.
type Coverage struct {
	// Complete is false after any gap that could hide a finding.
	Complete bool
	// Answered is false after an Unanswered gap. A run with no finding is then a failure, not an all-clear.
	Answered bool
}

// CoverageOf is the one place that turns gaps into summary.complete and exit code 2.
func CoverageOf(gaps []Skipped) Coverage {
	coverage := Coverage{Complete: true, Answered: true}
	for _, gap := range gaps {
		coverage.Complete = coverage.Complete && gap.Kind == ""
		coverage.Answered = coverage.Answered && gap.Kind != Unanswered
	}
	return coverage
}
