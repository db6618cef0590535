package verdict

import (
	"context"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// RefusedWrite is a write that admission refuses for another reason than a missing right.
type RefusedWrite struct {
	Write   need.Write
	Refusal Refusal
}

// tryWrite returns the server's answer, or why the write was not sent.
func tryWrite(ctx context.Context, judge Judge, write *need.Write) error {
	if judge.DryRunner == nil {
		return gap.ErrOutOfScope
	}
	if write.Obstacle != nil {
		return write.Obstacle
	}
	_, err := judge.DryRunner.DryRun(ctx, write.Request)
	if apierrors.IsNotFound(err) && write.IfMissing != nil {
		_, err = judge.DryRunner.DryRun(ctx, *write.IfMissing)
	}
	return err
}

// writeResults is the needs and the answers as they stand after the dry runs of writes.
type writeResults struct {
	needs      []need.Need
	known      answers
	refused    []RefusedWrite
	unanswered int
	gaps       []gap.Gap
}

// readWrites reads the answers to the dry runs. A refusal for lack of a right confirms that need, or adds it.
// A refusal by a webhook or a policy is a result of its own. Anything else leaves a gap. A refusal that names
// another user never becomes a need of the account.
func readWrites(ctx context.Context, judge Judge, s *subject.Subject, plan need.Plan, attempts []error, known answers) writeResults {
	after := writeResults{needs: plan.Needs, known: known}
	var untried []gap.Gap
	for i, err := range attempts {
		write, got := &plan.Writes[i], judge.readAnswer(err)
		refusal := &got.refusal
		switch {
		case judge.DryRunner == nil || write.Obstacle != nil:
			untried = append(untried, gap.Of(write.What, err)...)
		case got.passed():
			if write.TargetUnread && !s.Env.DistrosAssumed {
				after.needs = alreadyInPlace(after.needs, write)
			}
		case write.Operation == "" && got.lacksDependency():
			untried = append(untried, gap.Note(write.What, dependencyMissing))
		case got.isAboutOther(s.Identity) && refusal.Kind == denial.RBAC:
			// Under constrained impersonation the caller may be let through for reviews, and not for this write.
			untried = append(untried, gap.Gap{What: write.What, Why: gap.Reason(err), Kind: report.NotPermitted})
		case got.isAboutOther(s.Identity):
			after.refused = append(after.refused, RefusedWrite{*write, *refusal})
		case refusal.Kind == "" || refusal.Kind == denial.NotPermission && refusal.Topic != denial.WebhookDown:
			if untried = append(untried, gap.Of(write.What, got.inconclusive())...); got.inconclusive().Kind == report.Unanswered {
				after.unanswered++
			}
		default:
			var explained bool
			if after.needs, after.known, explained = confirm(ctx, judge.Reviewer, write, refusal, after.needs, after.known); !explained {
				after.refused = append(after.refused, RefusedWrite{*write, *refusal})
			}
		}
	}
	after.gaps = joinByReason(untried)
	return after
}

// joinByReason lists the writes that were not tried for one reason on one line.
func joinByReason(untried []gap.Gap) []gap.Gap {
	var gaps []gap.Gap
	for _, next := range distinct.Append(nil, untried...) {
		if i := slices.IndexFunc(gaps, func(g gap.Gap) bool { return g.Why == next.Why }); i >= 0 {
			gaps[i].What += ", " + next.What
		} else {
			next.What = "the dry run of " + next.What
			gaps = append(gaps, next)
		}
	}
	return gaps
}

// alreadyInPlace lowers the costs of a write to a namespace that could not be read. Rancher asks only when
// a value changes, so a pass means that the namespace has the value, and the failure is yet to come.
func alreadyInPlace(needs []need.Need, write *need.Write) []need.Need {
	needs = slices.Clone(needs)
	for i := range needs {
		if n := &needs[i]; n.CostOf == write.Operation {
			if n.Severity == report.Error || n.Rated == report.Error {
				n.Severity, n.Rated = report.Warning, report.Warning
			}
			n.Evidence = []string{"dry run: the write passes today, so the namespace has the value already"}
		}
	}
	return needs
}

// confirm makes a refusal evidence on the needs that it is about, and adds those if the plan lacks them.
// explained is false if no missing right accounts for the refusal.
func confirm(ctx context.Context, reviewer Reviewer, write *need.Write, refusal *Refusal, needs []need.Need, known answers) (_ []need.Need, _ answers, explained bool) {
	missing := missingRights(write, refusal)
	// Before 2.11 Rancher words both of its refusals alike, so either is about all that the write costs.
	isRancher := refusal.Topic == denial.UpdatePSA || refusal.Topic == denial.ManageNamespaces
	isCost := func(n *need.Need) bool { return isRancher && n.CostOf != "" && n.CostOf == write.Operation }
	isMissing := func(n *need.Need) bool {
		return slices.Contains(missing, n.Check) || refusal.Kind != denial.Escalation && len(missing) > 0 && rbac.Includes(n.Check, missing[0])
	}
	for _, isAbout := range []func(*need.Need) bool{isCost, isMissing} {
		if needs, known, found := withEvidence(needs, known, refusal, isAbout); found {
			return needs, known, true
		}
	}

	needs, known = slices.Clone(needs), maps.Clone(known.with(ctx, reviewer, missing))
	for _, check := range missing {
		needs = append(needs, need.Need{Purpose: write.Purpose, Check: check, Code: need.CodeOf(&refusal.Denial)})
		if refusal.Kind == denial.Escalation {
			// The server counts only RBAC's grants as held, though another authorizer may allow the check.
			known[check] = probe.Verdict{Outcome: probe.Denied}
		}
	}
	return withEvidence(needs, known, refusal, isMissing)
}

// missingRights returns the checks that a refusal says were denied.
func missingRights(write *need.Write, refusal *Refusal) []probe.Check {
	checks := slices.Clone(refusal.Checks)
	switch {
	case refusal.Kind == denial.Policy && refusal.Verb != "":
		// A platform's authorizer: the access check gives the same finding.
		return []probe.Check{{Verb: refusal.Verb, Group: *refusal.Group, Resource: refusal.Resource, Name: refusal.Name, Namespace: refusal.Namespace}}
	case refusal.Kind == denial.Escalation:
		for i := range checks {
			if checks[i].Path == "" {
				checks[i].Namespace = write.Namespace
			}
		}
	}
	return checks
}

// withEvidence adds the refusal to the needs that it is about, unless their check is allowed. The refusal is
// the real thing, so it also settles an unknown check, and disproves a waiver or that a webhook is missing.
func withEvidence(needs []need.Need, known answers, refusal *Refusal, isAbout func(*need.Need) bool) (_ []need.Need, _ answers, found bool) {
	needs, known = slices.Clone(needs), maps.Clone(known)
	for i := range needs {
		n := &needs[i]
		if !isAbout(n) || known.allowed(n.Check) {
			continue
		}
		if known[n.Check].Outcome == probe.Unknown {
			known[n.Check] = probe.Verdict{Outcome: probe.Denied}
		}
		n.Unless, n.WebhookMissing, n.Evidence, found = nil, false, append(slices.Clone(n.Evidence), "dry run: "+refusal.Words), true
	}
	return needs, known, found
}
