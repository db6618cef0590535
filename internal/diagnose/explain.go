package diagnose

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// StartupErrors returns the phrases by which catalogued operators say that an object is missing.
func StartupErrors(profiles *catalog.Catalog) ([]string, error) {
	required, err := need.ByStartupError(profiles)
	return slices.Sorted(maps.Keys(required)), err
}

// Explain diagnoses the denials of a text. fallback is the account for those that name no user, or nil.
func (d *Doctor) Explain(ctx context.Context, found denial.Result, fallback *probe.Account) (*report.Report, error) {
	sorted := sortDenials(found.Denials, fallback)
	sections, err := d.diagnoseAll(ctx, d.judges, d.logInquiries(sorted, sorted.accounts), nil)
	if err != nil {
		return nil, err
	}
	for i, account := range sorted.accounts {
		sections[i] = finding.WithoutOldNews(sections[i], sorted.byAccount[account])
	}
	ofPeople, rest := d.explainForPeople(ctx, sorted.others)
	sections = append(append(sections, ofPeople...), d.ofOthers(ctx, rest), finding.Section{Gaps: scannerGaps(found)})
	if found.Empty {
		sections = append(sections, finding.Section{Gaps: []gap.Gap{gap.NotKnown("the text", "it is empty, as a kubectl logs that fails leaves it: run that command alone, and read its error")}})
	}
	required, err := need.ByStartupError(d.options.Catalog)
	if err != nil {
		return nil, err
	}
	for i := range found.Denials {
		if logged := &found.Denials[i]; logged.Kind == denial.StartupError {
			sections = append(sections, finding.OfStartupError(logged, required[logged.By], subject.NewLookup(d.view.ClusterRoles.List(ctx, ""))))
		}
	}
	r, err := d.report(ctx, append(sections, finding.OfHints(found.Hints, fallback))...)
	if err != nil {
		return nil, err
	}
	r.Denials = make([]report.Denial, len(found.Denials))
	for i := range found.Denials {
		r.Denials[i] = found.Denials[i].Denial
		r.Denials[i].LastSeen = found.Denials[i].LastAt.String()
	}
	return r, nil
}

// logInquiries returns, for each of the accounts, an inquiry whose only source of needs is its denials.
func (d *Doctor) logInquiries(sorted sortedDenials, accounts []probe.Account) []inquiry {
	var inquiries []inquiry
	for _, account := range accounts {
		log := need.Log{Denials: sorted.byAccount[account], BuiltIns: d.builtIns}
		q := inquiry{Request: subject.Request{Who: subject.OfAccount(account), Catalog: d.options.Catalog}, sources: []need.Source{log.Needs, log.RefusedPods}}
		if !d.view.IsNone() {
			q.Surroundings, q.sources = true, append(q.sources, need.InBackground)
		}
		inquiries = append(inquiries, q)
	}
	return inquiries
}

// ofOthers describes the denials that get no fix. Files may show that one is over.
func (d *Doctor) ofOthers(ctx context.Context, denials []denial.Denial) finding.Section {
	var section finding.Section
	for i := range denials {
		logged := &denials[i]
		section.Findings = append(section.Findings, finding.OfOtherUser(logged, d.options.Distributions, d.filesAllow(ctx, logged)))
	}
	return section
}

func (d *Doctor) filesAllow(ctx context.Context, logged *denial.Denial) bool {
	if d.view.Client != nil || logged.Kind != denial.RBAC || logged.User == "" || len(logged.Checks) == 0 {
		return false
	}
	identity := subject.Who{Holder: rbac.UserHolder(logged.User)}.Identity()
	if account, isAccount := probe.AccountOfUser(logged.User); isAccount {
		identity = account.Identity()
	}
	reviewer, err := d.judges.ReviewerFor(ctx, identity)
	return err == nil && !slices.ContainsFunc(reviewer.Review(ctx, logged.Checks), func(v probe.Verdict) bool { return v.Outcome != probe.Allowed })
}

// explainForPeople diagnoses the denials of users. It also returns the denials that
// only the text can speak for, which include those of a user whom the caller may not ask about.
func (d *Doctor) explainForPeople(ctx context.Context, denials []denial.Denial) (sections []finding.Section, rest []denial.Denial) {
	byUser := map[string][]denial.Denial{}
	for _, logged := range denials {
		if logged.User == "" || strings.HasPrefix(logged.User, "system:") || len(logged.Checks) == 0 || logged.Unscoped || logged.OfCollector {
			rest = append(rest, logged)
		} else {
			byUser[logged.User] = append(byUser[logged.User], logged)
		}
	}
	var caller subject.Who
	if d.view.Client != nil && len(byUser) > 0 {
		caller, _ = d.Caller(ctx) // If that fails, they are asked about like anyone else.
	}
	for _, user := range slices.Sorted(maps.Keys(byUser)) {
		who := subject.Who{Holder: rbac.UserHolder(user), Groups: d.options.Groups}
		if caller.Holder == who.Holder && !caller.Nameless {
			who = caller
		}
		log := need.Log{Denials: byUser[user], BuiltIns: d.builtIns}
		section, err := d.diagnose(ctx, d.judges, inquiry{Request: subject.Request{Who: who}, sources: []need.Source{log.Needs}})
		if err != nil {
			section, rest = finding.Section{Gaps: gap.Of("why "+who.String()+" was denied", err)}, append(rest, byUser[user]...)
		}
		sections = append(sections, section)
	}
	return sections, rest
}

// scannerGaps says which of the scanner's limits the text has passed.
func scannerGaps(found denial.Result) []gap.Gap {
	var gaps []gap.Gap
	if found.Dropped > 0 {
		gaps = append(gaps, gap.NotKnown(fmt.Sprintf("%d more denials", found.Dropped),
			fmt.Sprintf("the limit is %d distinct ones: split the log, or filter it by account", denial.MaxDenials)))
	}
	if found.LongLines > 0 {
		gaps = append(gaps, gap.NotKnown(fmt.Sprintf("the cuts in %d long lines", found.LongLines),
			fmt.Sprintf("a line over the limit of %d MiB is read in pieces, and a denial across a cut may be missed", denial.MaxLineBytes>>20)))
	}
	return gaps
}
