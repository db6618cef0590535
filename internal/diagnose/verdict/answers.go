package verdict

import (
	"context"
	"maps"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// answers holds the verdict of each check that has been asked.
type answers map[probe.Check]probe.Verdict

// with returns the answers with those for further checks. It asks only about the ones that are new.
func (known answers) with(ctx context.Context, reviewer Reviewer, checks []probe.Check) answers {
	if !slices.ContainsFunc(checks, func(check probe.Check) bool { _, asked := known[check]; return !asked }) {
		return known
	}
	all := make(answers, len(known)+len(checks))
	maps.Copy(all, known)
	var open []probe.Check
	for _, check := range checks {
		if _, asked := all[check]; !asked {
			all[check], open = probe.Verdict{}, append(open, check)
		}
	}
	for i, verdict := range reviewer.Review(ctx, open) {
		all[open[i]] = verdict
	}
	return all
}

func (known answers) allowed(check probe.Check) bool { return known[check].Outcome == probe.Allowed }

func checksOf(needs []need.Need) []probe.Check {
	checks := make([]probe.Check, len(needs))
	for i := range needs {
		checks[i] = needs[i].Check
	}
	return checks
}

// withOutcomes gives each need its outcome. Waivers are asked about only for the needs that are not met by themselves.
func withOutcomes(ctx context.Context, judge Judge, needs []need.Need, known answers) []Need {
	besideRBAC := allowedBesideRBAC(ctx, judge, needs, known)
	settled := make([]Need, len(needs))
	var waivers []probe.Check
	for i := range needs {
		n := Need{Need: needs[i], Verdict: known[needs[i].Check]}
		if n.OnlyByRBAC && besideRBAC[n.Check] {
			n.Verdict = probe.Verdict{Outcome: probe.Denied, Reason: "another authorizer allows it, but only what RBAC grants counts as held"}
		} else if n.Unknowable != "" && n.Verdict.Outcome == probe.Denied {
			n.Verdict = probe.Verdict{Reason: n.Unknowable}
		}
		if settled[i] = n; n.Verdict.Outcome != probe.Allowed {
			waivers = append(waivers, n.Unless...)
		}
	}
	known = known.with(ctx, judge.Reviewer, waivers)
	for i := range settled {
		settled[i].Outcome = known.outcomeOf(&settled[i])
	}
	return settled
}

// outcomeOf is Allowed if the check is, or if all of its waiver is. A need whose waiver may hold is Unknown.
func (known answers) outcomeOf(n *Need) probe.Outcome {
	own := n.Verdict.Outcome
	if own == probe.Allowed || len(n.Unless) == 0 {
		return own
	}
	waiver := probe.Allowed
	for _, check := range n.Unless {
		switch known[check].Outcome {
		case probe.Denied:
			return own
		case probe.Unknown:
			waiver = probe.Unknown
		case probe.Allowed:
		}
	}
	return waiver
}

// onLogsWord takes a logged denial to hold where files cannot say, unless they show that its own request is allowed by now.
func onLogsWord(judge Judge, needs []Need) []Need {
	if judge.Method != probe.Offline {
		return needs
	}
	holds := map[*denial.Denial]bool{}
	for i := range needs {
		n := &needs[i]
		if _, seen := holds[n.Logged]; !seen {
			holds[n.Logged] = n.Logged != nil && n.Outcome != probe.Allowed
		}
		if n.Unverified = judge.Unverified; holds[n.Logged] && n.Outcome == probe.Unknown && !n.SecondGuess {
			n.Outcome, n.Verdict, n.Unverified = probe.Denied, probe.Verdict{Outcome: probe.Denied}, true
		}
	}
	return needs
}
