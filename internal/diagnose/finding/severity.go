package finding

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// rated is a denied check with its final severity.
type rated struct {
	cause.Denied
	severity report.Severity
	// impact says what fails without it.
	impact string
}

// rating decides how severe denied checks are. A need's own severity is a warning at most where the operator's
// version may not need it. But an operator that is plainly dead is an error at any version.
type rating struct {
	// dead holds the profiles for which over half of the checks rated error are denied. No healthy release
	// differs that much from its profile. Disputed checks do not count, since a healthy release may lack them all.
	dead map[*subject.Profile]bool
	// everyday counts each profile's checks that a default install uses: those rated error or warning.
	everyday map[*subject.Profile]int
	reads    map[allowedRead]bool
}

func newRating(needs []verdict.Need) rating {
	r := rating{dead: map[*subject.Profile]bool{}, everyday: map[*subject.Profile]int{}, reads: allowedReads(needs)}
	for profile, essential := range outcomesByProfile(needs, func(n *verdict.Need) bool { return n.Rated == report.Error && !n.Disputed && !n.WebhookMissing }) {
		r.dead[profile] = mostDenied(essential)
	}
	for profile, everyday := range outcomesByProfile(needs, isEveryday) {
		r.everyday[profile] = len(everyday)
	}
	return r
}

func isEveryday(n *verdict.Need) bool {
	return n.Rated.Compare(report.Warning) >= 0 && !n.WebhookMissing
}

// outcomesByProfile returns, for each profile, the distinct checks of its needs that match.
func outcomesByProfile(needs []verdict.Need, matches func(*verdict.Need) bool) map[*subject.Profile]map[probe.Check]probe.Outcome {
	outcomes := map[*subject.Profile]map[probe.Check]probe.Outcome{}
	for i := range needs {
		n, profile := &needs[i], needs[i].Origin.Profile
		if profile == nil || !matches(n) {
			continue
		}
		if outcomes[profile] == nil {
			outcomes[profile] = map[probe.Check]probe.Outcome{}
		}
		if outcomes[profile][n.Check] != probe.Denied {
			outcomes[profile][n.Check] = n.Outcome
		}
	}
	return outcomes
}

func mostDenied(outcomes map[probe.Check]probe.Outcome) bool {
	denied := 0
	for _, outcome := range outcomes {
		if outcome == probe.Denied {
			denied++
		}
	}
	return 2*denied > len(outcomes)
}

// of rates checks by their needs. A dead operator's needs count as its profile rates them.
func (r rating) of(denied []cause.Denied) []rated {
	return r.each(denied, func(n *verdict.Need) report.Severity {
		if r.dead[n.Origin.Profile] {
			return higher(n.Rated, n.Severity)
		}
		return n.Severity
	})
}

// ofUnexplained is of, but a right that the roles of an unchecked release leave out is advice: that release has
// probably dropped it. This does not hold for a dead operator.
func (r rating) ofUnexplained(denied []cause.Denied, leftOut map[probe.Check]bool) []rated {
	all := r.of(denied)
	for i, d := range all {
		if leftOut[d.Lead.Check] && !r.dead[d.Lead.Origin.Profile] {
			all[i].severity = report.Info
		}
	}
	return all
}

// ofMisdelivered rates checks that sit in a role which was meant for the account and does not reach it. The install
// itself thus shows that this version needs them, so they count as the profile rates them. If they are over half of
// all that a default install uses, the operator cannot do its main job, though each alone is only a warning.
// That last does not hold if the role was replaced by a narrower one.
func (r rating) ofMisdelivered(denied []cause.Denied, replaced bool) []rated {
	lost := map[*subject.Profile]int{}
	for _, d := range denied {
		if i := slices.IndexFunc(d.Needs, isEveryday); i >= 0 {
			lost[d.Needs[i].Origin.Profile]++
		}
	}
	return r.each(denied, func(n *verdict.Need) report.Severity {
		if !replaced && n.Origin.Profile != nil && isEveryday(n) && 2*lost[n.Origin.Profile] > r.everyday[n.Origin.Profile] {
			return report.Error
		}
		return higher(n.Severity, n.Rated)
	})
}

// each gives each check the highest severity of its needs. A need whose webhook is not installed is advice.
func (r rating) each(denied []cause.Denied, severityOf func(*verdict.Need) report.Severity) []rated {
	all := make([]rated, len(denied))
	for i, d := range denied {
		all[i] = rated{Denied: d, severity: report.Info, impact: impactOf(d.Lead, r.reads)}
		for _, n := range d.Needs {
			if !n.WebhookMissing {
				all[i].severity = higher(all[i].severity, severityOf(n))
			}
		}
	}
	return all
}
