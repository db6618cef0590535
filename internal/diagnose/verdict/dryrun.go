package verdict

import (
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// answer is what came of a dry run.
type answer struct {
	// err is nil if it passed.
	err error
	// refusal is the zero value unless err is the server's verdict.
	refusal Refusal
}

// readAnswer finds the refusal in the result of a dry run. It takes the outermost wording,
// since a webhook's own message may quote another.
func (j Judge) readAnswer(err error) answer {
	var status apierrors.APIStatus
	// The server's own "not found" is common in a healthy run, and not worth loading the wordings for.
	if !errors.As(err, &status) || cluster.IsObjectNotFound(err) && !strings.Contains(err.Error(), "denied") {
		return answer{err: err}
	}
	if known := j.Parser().Parse(err.Error()); len(known) > 0 && known[0].Kind != denial.Authentication {
		return answer{err, Refusal{Denial: known[0], Words: err.Error()}}
	}
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
		return answer{err, Refusal{Words: err.Error()}}
	}
	return answer{err: err}
}

func (a answer) passed() bool { return a.err == nil || apierrors.IsAlreadyExists(a.err) }

func (a answer) refused() bool { return a.refusal.Words != "" }

// isAboutOther reports whether a refusal names someone else than the identity that the write was sent as.
func (a answer) isAboutOther(identity probe.Identity) bool {
	return a.refusal.User != "" && a.refusal.User != identity.User
}

// lacksDependency reports whether a dry run stopped at an object that the operator would have created before.
func (a answer) lacksDependency() bool {
	return cluster.IsObjectNotFound(a.err) || a.refusal.Topic == denial.AbsentAccount
}

const dependencyMissing = "it needs a role, namespace or account that does not exist yet"

// inconclusive describes a dry run that neither passed nor showed a fault. One that the server refused, or found
// no object for, leaves the answer not known. One that got no verdict at all is unanswered.
func (a answer) inconclusive() gap.Error {
	if a.refused() || cluster.IsObjectNotFound(a.err) {
		return gap.Error{Kind: report.NotKnown, Why: a.err.Error()}
	}
	return gap.Error{Kind: report.Unanswered, Why: a.err.Error()}
}
