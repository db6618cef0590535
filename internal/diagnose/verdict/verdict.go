// Package verdict is the third stage of a diagnosis. It answers: may the subject do what it needs to?
// It asks through a Judge, so the same code serves a live cluster, files and a bare log.
package verdict

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Need is a need with its answer.
type Need struct {
	need.Need
	// Outcome also takes the need's waiver into account.
	Outcome probe.Outcome
	// Verdict is what the authorizer said of the check itself.
	Verdict probe.Verdict
	// Unverified means that it is denied only on a log's word.
	Unverified bool
}

// Refusal is the server's refusal of a dry run.
type Refusal struct {
	// Denial has no Kind if the wording is not one that we know.
	denial.Denial
	// Words is the server's whole message.
	Words string
}

// Results is what the judge said of a plan.
type Results struct {
	Method probe.Method
	// Unverified means that there was nothing to ask, so each logged denial is taken to hold.
	Unverified bool
	// Needs holds those of the plan that apply on this cluster, and those that dry runs revealed.
	Needs []Need
	// RefusedWrites holds the refusals that no missing right explains.
	RefusedWrites []RefusedWrite
	Pods          []Pod
	// Misassigned holds the operator's workloads that run as another account, which lacks its rights.
	Misassigned []Misassigned
	// UnansweredDryRuns count as unknown checks.
	UnansweredDryRuns int
	Gaps              []gap.Gap
}

// Decide asks about everything in the plan. The reviews and the dry runs go out together. A dry run can then
// reveal a need that the plan lacks, or show that one does not apply here, so the needs are settled last.
func Decide(ctx context.Context, judge Judge, s *subject.Subject, plan need.Plan) Results {
	attempts, pods := make([]error, len(plan.Writes)), make([]Pod, len(plan.Pods))
	var dryRuns sync.WaitGroup
	for i := range plan.Writes {
		dryRuns.Go(func() { attempts[i] = tryWrite(ctx, judge, &plan.Writes[i]) })
	}
	for i := range plan.Pods {
		dryRuns.Go(func() { pods[i] = admit(ctx, judge, s, plan.Pods[i]) })
	}
	known := answers{}.with(ctx, judge.Reviewer, checksOf(plan.Needs))
	dryRuns.Wait()

	writes := readWrites(ctx, judge, s, plan, attempts, known)
	needs, ownershipGaps := keepEnforcedOwnership(ctx, judge, s, writes.needs, writes.known)
	results := Results{
		Method: judge.Method, Unverified: judge.Unverified, Needs: onLogsWord(judge, withOutcomes(ctx, judge, needs, writes.known)),
		RefusedWrites: writes.refused, Pods: pods, UnansweredDryRuns: writes.unanswered,
	}
	results.Gaps = slices.Concat(judge.Gaps, writes.gaps, ownershipGaps, unansweredChecks(results.Foreground()))
	for i := range pods {
		if results.Gaps = append(results.Gaps, pods[i].Gaps...); pods[i].unanswered {
			results.UnansweredDryRuns++
		}
	}
	if plan.General {
		misassigned, gaps := findMisassigned(ctx, judge, s, results.Needs)
		results.Misassigned, results.Gaps = misassigned, append(results.Gaps, gaps...)
	}
	return results
}

// Outcomes returns each distinct check with its outcome. A check that is waived for one need
// and not for another counts as the latter.
func Outcomes(needs []Need) map[probe.Check]probe.Outcome {
	outcomes := make(map[probe.Check]probe.Outcome, len(needs))
	for i := range needs {
		if outcome, seen := outcomes[needs[i].Check]; !seen || outcome == probe.Allowed {
			outcomes[needs[i].Check] = needs[i].Outcome
		}
	}
	return outcomes
}

// Foreground returns the needs but for those that only help to find a cause.
func (r *Results) Foreground() []Need {
	isBackground := func(n Need) bool { return n.Background }
	if !slices.ContainsFunc(r.Needs, isBackground) {
		return r.Needs
	}
	return slices.DeleteFunc(slices.Clone(r.Needs), isBackground)
}

// Denied returns the denied checks.
func (r *Results) Denied() []probe.Check {
	var checks []probe.Check
	for i := range r.Needs {
		if r.Needs[i].Outcome == probe.Denied {
			checks = append(checks, r.Needs[i].Check)
		}
	}
	return checks
}

// Failed reports whether a check is denied or a pod refused, so that there is something to explain and to fix.
func (r *Results) Failed() bool {
	return len(r.Denied()) > 0 || slices.ContainsFunc(r.Pods, func(p Pod) bool { return p.Violation != "" || p.Policy != nil || p.Refusal != nil })
}

// unansweredChecks gives a gap for each of the first few reasons why checks are unknown.
func unansweredChecks(needs []Need) []gap.Gap {
	const maxReasons = 5
	byReason := map[string]map[probe.Check]bool{}
	for i := range needs {
		if n := &needs[i]; n.Outcome == probe.Unknown {
			why := cmp.Or(n.Verdict.Reason, "no answer")
			if byReason[why] == nil {
				byReason[why] = map[probe.Check]bool{}
			}
			byReason[why][n.Check] = true
		}
	}
	var gaps []gap.Gap
	for _, why := range slices.Sorted(maps.Keys(byReason)) {
		gaps = append(gaps, gap.Gap{What: fmt.Sprintf("%d of the access checks", len(byReason[why])), Why: why, Kind: report.Unanswered})
	}
	return gaps[:min(len(gaps), maxReasons)]
}
