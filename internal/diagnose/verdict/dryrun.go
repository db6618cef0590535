package verdict

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// refusalIn returns the refusal in the answer to a dry run, and nil if the request passed or got no verdict.
// It takes the outermost wording, since a webhook's own message may quote another.
func refusalIn(err error) *Refusal {
	var status apierrors.APIStatus
	if !errors.As(err, &status) {
		return nil
	}
	if known := denial.Parse(err.Error()); len(known) > 0 && known[0].Kind != denial.Authentication {
		return &Refusal{Denial: known[0], Words: err.Error()}
	}
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) {
		return &Refusal{Words: err.Error()}
	}
	return nil
}

// lacksDependency reports whether a dry run stopped at an object that the operator would have created before.
func lacksDependency(err error) bool {
	refusal := refusalIn(err)
	return cluster.IsObjectNotFound(err) || refusal != nil && refusal.Topic == denial.AbsentAccount
}

const dependencyMissing = "it needs a role, namespace or account that does not exist yet"

// inconclusive describes a dry run that neither passed nor showed a fault. One that the server refused, or found
// no object for, leaves the answer not known. One that got no verdict at all is unanswered.
func inconclusive(err error) gap.Error {
	if refusalIn(err) != nil || cluster.IsObjectNotFound(err) {
		return gap.Error{Kind: report.NotKnown, Why: err.Error()}
	}
	return gap.Error{Kind: report.Unanswered, Why: err.Error()}
}
