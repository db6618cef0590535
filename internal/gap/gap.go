// Package gap describes what a diagnosis did not see. Every read gives a value or a gap, and every stage
// hands its gaps on, so that a failed read can never pass for a healthy result.
package gap

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Gap is what was not seen, why, and what kind of reason that is.
type Gap struct {
	What, Why string
	Kind      report.GapKind
}

// Note is a gap that leaves the report complete: it hides no finding, or the user asked for it.
func Note(what, why string) Gap { return Gap{What: what, Why: why} }

// NotKnown is a gap that nothing at hand could have filled.
func NotKnown(what, why string) Gap { return Gap{What: what, Why: why, Kind: report.NotKnown} }

// Error is a failed read that knows its kind of gap, as a read of files does.
type Error struct {
	Why  string
	Kind report.GapKind
}

func (e Error) Error() string { return e.Why }

// ErrOutOfScope is the answer of a source that was never meant to hold the object, as a log holds no roles
// and a rendered chart no namespace labels. It says nothing either way, and leaves no gap.
var ErrOutOfScope = errors.New("the input does not hold it")

// Of returns the gap that a failed read leaves, and none for a read that succeeded.
func Of(what string, err error) []Gap {
	if err == nil || errors.Is(err, ErrOutOfScope) {
		return nil
	}
	return []Gap{{What: what, Why: Reason(err), Kind: KindOf(err)}}
}

// KindOf returns the kind of gap that an error leaves. Unless it is known to be something else, it is a failure.
func KindOf(err error) report.GapKind {
	var known Error
	switch {
	case err == nil || errors.Is(err, ErrOutOfScope):
		return ""
	case errors.As(err, &known):
		return known.Kind
	case apierrors.IsForbidden(err) || errors.Is(err, probe.ErrCannotProbe):
		return report.NotPermitted
	}
	return report.Unanswered
}

// Worst returns the error that matters most, so that a failed read does not hide behind a forbidden one.
func Worst(errs ...error) error {
	var worst error
	for _, err := range errs {
		if weight(err) > weight(worst) {
			worst = err
		}
	}
	return worst
}

func weight(err error) int {
	switch {
	case err == nil:
		return 0
	case KindOf(err) == "":
		return 1
	case KindOf(err) != report.Unanswered:
		return 2
	}
	return 3
}

// Reason returns the error's text, with the API server's refusal of the caller shortened.
func Reason(err error) string {
	if apierrors.IsForbidden(err) {
		if check, found := denial.RefusedCheck(err.Error()); found {
			return "you may not " + check.String()
		}
	}
	return err.Error()
}
