package need

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// A clue is something in the objects which shows that the account was meant to have some rights.
type clue struct {
	checks   []probe.Check
	severity report.Severity
	// code and message are for when the search for causes finds nothing better.
	code    report.Code
	message string
	breaks  string
}

// FromIntent is the source for what the cluster's own objects were evidently meant to give the account. It needs no
// profile and no version. What it finds is probed like any other need, so a right that something else grants is no finding.
func FromIntent(s *subject.Subject) (Plan, error) {
	plan := Plan{Strays: slices.Concat(missedBindings(s), danglingBindings(s))}
	if !actsAsItself(s) {
		// Nothing fails, so a binding that leads nowhere is only untidy.
		for i := range plan.Strays {
			plan.Strays[i].Severity = report.Info
		}
		return plan.and(planOf(s, rightsForPodsOfDefault(s))), nil
	}

	plan.Strays = append(plan.Strays, unboundRoles(s)...)
	clues := slices.Concat(misspeltRules(s), outOfScopeRules(s), rightsOfUnusedSibling(s))
	if !s.HasOwnProfile() {
		clues = append(clues, halfOperations(s, plan.Strays)...)
	} else if len(clues)+len(plan.Strays) > 0 {
		known, err := FromProfiles(s)
		if err != nil {
			return Plan{}, err
		}
		clues, plan.Strays = besideProfiles(known.Needs, clues, plan.Strays)
	}
	for i := range plan.Strays {
		// A binding that is only untidy is reported as it is. A role that nothing binds is no news unless its rights are denied.
		if stray := &plan.Strays[i]; stray.Role != nil && (stray.Severity != report.Info || stray.Binding == nil) {
			clues = append(clues, stray.clue())
		}
	}
	return plan.and(planOf(s, clues)), nil
}

// actsAsItself reports whether a pod calls the API server as the account, or will once OLM starts it.
func actsAsItself(s *subject.Subject) bool {
	return len(s.CSVs) > 0 || slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool { return !w.Finished && w.HasToken(s.Object) })
}

// besideProfiles lets the account's profiles set the severity. If a clue's rights would meet one of their needs, their own
// needs lead to the cause, and nothing is added. Otherwise rights are as severe as the profiles rate them in any
// other namespace, and those that they do not list are advice.
func besideProfiles(known []Need, clues []clue, strays []Stray) ([]clue, []Stray) {
	rated := map[probe.Check]report.Severity{}
	for i := range known {
		n := &known[i]
		if n.Severity.Compare(rated[unscoped(n.Check)]) > 0 {
			rated[unscoped(n.Check)] = n.Severity
		}
	}
	rate := func(c clue) (severity report.Severity, addsNothing bool) {
		severity = report.Info
		for _, check := range c.checks {
			if rated[unscoped(check)].Compare(severity) > 0 {
				severity = rated[unscoped(check)]
			}
		}
		scopes := rbac.Rules(c.checks)
		return lower(severity, c.severity), slices.ContainsFunc(known, func(n Need) bool { return rbac.Allows(scopes, n.Check) })
	}

	var keptClues []clue
	for _, c := range clues {
		if severity, addsNothing := rate(c); !addsNothing {
			c.severity = severity
			keptClues = append(keptClues, c)
		}
	}
	var keptStrays []Stray
	for _, stray := range strays {
		severity, addsNothing := report.Info, true
		if stray.Role != nil {
			severity, addsNothing = rate(stray.clue())
		}
		if stray.Severity = severity; addsNothing {
			stray.Severity = report.Info
		}
		if stray.Binding != nil || !addsNothing {
			keptStrays = append(keptStrays, stray)
		}
	}
	return keptClues, keptStrays
}

func unscoped(check probe.Check) probe.Check {
	check.Name, check.Namespace = "", ""
	return check
}

func planOf(s *subject.Subject, clues []clue) Plan {
	var plan Plan
	for _, c := range clues {
		template := Need{Purpose: Purpose{Origin: Origin{Kind: IntentOrigin}, Severity: c.severity, Breaks: c.breaks}, Code: c.code, Message: c.message}
		plan.Needs = append(plan.Needs, forEach(s.Env, template, slices.DeleteFunc(slices.Clone(c.checks), s.Env.NeverAskedInNamespace)...)...)
	}
	return plan
}

const lacksIntended = "It lacks rights that its own manifests meant it to have."

// rightsOfUnusedSibling finds pods that run as default beside an unused account that holds rights and was made for
// them. That account has the workload's name, or both came with one release whose pods all run as default.
func rightsOfUnusedSibling(s *subject.Subject) []clue {
	if !s.IsUnclaimedDefault() {
		return nil
	}
	var clues []clue
	for i := range s.Around.Siblings {
		sibling := &s.Around.Siblings[i]
		releaseUsesAnAccount := slices.ContainsFunc(s.Neighbours, func(w cluster.Workload) bool { return w.Account() != s.Account && w.Release.IsSame(sibling.Release) })
		if sibling.IsUsed || !slices.ContainsFunc(s.Workloads, func(w cluster.Workload) bool {
			return w.HasToken(s.Object) && (rbac.HasNameOf(sibling.Name, w.Name) || w.Release.IsSame(sibling.Release) && !releaseUsesAnAccount)
		}) {
			continue
		}
		clues = append(clues, clue{
			checks: checksOfGrants(sibling.Own), severity: report.Warning, breaks: lacksIntended, code: report.WrongIdentity,
			message: "The pods run as " + s.Account.String() + ", but the rights were given to " + probe.Account(sibling.Ref).String(),
		})
	}
	return clues
}

// rightsForPodsOfDefault is the same fault as seen from the unused account. Its rights are needs, so that
// they are then asked of the pods that were meant to have them.
func rightsForPodsOfDefault(s *subject.Subject) []clue {
	if len(s.Workloads)+len(s.Profiles) > 0 || !slices.ContainsFunc(s.Neighbours, func(w cluster.Workload) bool {
		return w.Account().Name == cluster.DefaultAccount && s.RunsOperator(&w, s.Account)
	}) {
		return nil
	}
	return []clue{{checks: checksOfGrants(s.Around.Own), severity: report.Warning, breaks: lacksIntended}}
}

func checksOfGrants(grants []subject.Grant) []probe.Check {
	var checks []probe.Check
	for i := range grants {
		checks = append(checks, grants[i].Checks()...)
	}
	return checks
}
