package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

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
func (d *Doctor) StartupErrors() ([]string, error) {
	required, err := need.ByStartupError(d.options.Catalog)
	return slices.Sorted(maps.Keys(required)), err
}

// Explain diagnoses the denials of a text. fallback is the account for those that name no user, or nil.
func (d *Doctor) Explain(ctx context.Context, found denial.Result, fallback *probe.Account) (*report.Report, error) {
	sorted := sortDenials(found.Denials, fallback)
	sections, err := d.diagnoseAll(ctx, d.judges, d.logInquiries(sorted, sorted.accounts), nil)
	if err != nil {
		return nil, err
	}
	ofPeople, rest := d.explainForPeople(ctx, sorted.others)
	sorted.others = rest
	sections = append(append(sections, ofPeople...), d.ofOthers(sorted), finding.Section{Gaps: scannerGaps(found)})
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
	}
	return r, nil
}

// sortedDenials is the denials of a text, by whom they are about.
type sortedDenials struct {
	// accounts is in order of first appearance, but for the fallback, which comes first.
	accounts  []probe.Account
	byAccount map[probe.Account][]denial.Denial
	// others holds the denials that are no account's.
	others []denial.Denial
}

func sortDenials(denials []denial.Denial, fallback *probe.Account) sortedDenials {
	sorted := sortedDenials{byAccount: map[probe.Account][]denial.Denial{}}
	for _, logged := range denials {
		account, isAccount := probe.AccountOfUser(logged.User)
		switch {
		case logged.Kind == denial.StartupError:
			continue
		case logged.User == "" && fallback != nil:
			// OLM names the account of its own namespace alone.
			account = probe.Account{Namespace: fallback.Namespace, Name: cmp.Or(logged.Account, fallback.Name)}
		case !isAccount || subject.IsKnownController(account):
			sorted.others = append(sorted.others, logged)
			continue
		}
		if sorted.byAccount[account] == nil {
			position := len(sorted.accounts)
			if fallback != nil && account == *fallback {
				position = 0
			}
			sorted.accounts = slices.Insert(sorted.accounts, position, account)
		}
		sorted.byAccount[account] = append(sorted.byAccount[account], logged)
	}
	return sorted
}

// and returns the denials of both texts.
func (s sortedDenials) and(other sortedDenials) sortedDenials {
	if s.byAccount == nil {
		return other
	}
	for _, account := range other.accounts {
		if s.byAccount[account] == nil {
			s.accounts = append(s.accounts, account)
		}
		s.byAccount[account] = append(s.byAccount[account], other.byAccount[account]...)
	}
	s.others = append(s.others, other.others...)
	return s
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

func (d *Doctor) ofOthers(sorted sortedDenials) finding.Section {
	var section finding.Section
	for i := range sorted.others {
		section.Findings = append(section.Findings, finding.OfOtherUser(&sorted.others[i], d.options.Distributions))
	}
	return section
}

// explainForPeople diagnoses the denials of users. It also returns the denials that
// only the text can speak for, which include those of a user whom the caller may not ask about.
func (d *Doctor) explainForPeople(ctx context.Context, denials []denial.Denial) (sections []finding.Section, rest []denial.Denial) {
	byUser := map[string][]denial.Denial{}
	for _, logged := range denials {
		if logged.User == "" || strings.HasPrefix(logged.User, "system:") || len(logged.Checks) == 0 || logged.Unscoped {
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
