package need

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// operationOf names an operation of a profile.
type operationOf struct {
	profile *subject.Profile
	id      string
}

func (n *Need) operation() operationOf { return operationOf{n.Origin.Profile, n.OperationID} }

// restOfOperations returns the needs of the profiles' operations that hold the logged ones. A log shows only the
// first request that failed, and the user wants the operation to work.
func restOfOperations(s *subject.Subject, logged []Need) ([]Need, error) {
	plan, err := FromProfiles(s)
	// A sample of a wildcard is no cure, and what a distribution charges has its own refusal.
	known := slices.DeleteFunc(plan.Needs, func(n Need) bool { return n.Code != "" || n.Sample })
	watched := narrowedTo(known, logged)
	var widened []Need
	done := map[operationOf]bool{}
	for i := range logged {
		if logged[i].Logged.Quiet > 0 {
			continue
		}
		for _, op := range operationsThatHold(known, logged[i].Check) {
			for _, n := range known {
				// A right that only some releases use is left to the log, unless the version is known.
				if n.operation() != op || done[op] || n.Disputed {
					continue
				}
				n.Severity, n.Logged = report.Error, logged[i].Logged
				n.Evidence = []string{"profile " + op.profile.Name + ": the request is part of " + op.id}
				widened = append(widened, inNamespaces(s.Env, n, watched)...)
			}
			done[op] = true
		}
	}
	return widened, err
}

// operationsThatHold returns the most severe operations that have the check. Those that have it in just that scope go first.
// Of several optional ones, nothing shows which is in use.
func operationsThatHold(known []Need, check probe.Check) []operationOf {
	for _, holds := range []func(probe.Check) bool{func(c probe.Check) bool { return c == check }, func(c probe.Check) bool { return rbac.Includes(c, check) }} {
		bySeverity := map[report.Severity][]operationOf{}
		for i := range known {
			if n := &known[i]; holds(n.Check) {
				bySeverity[n.Rated] = distinct.Append(bySeverity[n.Rated], n.operation())
			}
		}
		for _, severity := range []report.Severity{report.Error, report.Warning, report.Info} {
			if found := bySeverity[severity]; len(found) == 1 || len(found) > 1 && severity != report.Info {
				return found
			}
		}
	}
	return nil
}

// narrowedTo returns the namespaces in which the log shows a watch that the profile has only cluster-wide.
// The operator has then been limited to those, in a way that the profile cannot see.
func narrowedTo(known, logged []Need) []string {
	var namespaces []string
	for i := range logged {
		check := logged[i].Check
		wide := check
		wide.Namespace = ""
		has := func(c probe.Check) bool { return slices.ContainsFunc(known, func(n Need) bool { return n.Check == c }) }
		if check.Verb == "list" && check.Name == "" && check != wide && has(wide) && !has(check) {
			namespaces = distinct.Append(namespaces, check.Namespace)
		}
	}
	return namespaces
}

// inNamespaces moves a cluster-wide need into the namespaces, if there are any. One that has no place there is dropped.
func inNamespaces(env *subject.Environment, n Need, namespaces []string) []Need {
	if n.Check.Namespace != "" || len(namespaces) == 0 {
		return []Need{n}
	}
	var moved []Need
	for _, n.Check.Namespace = range namespaces {
		if n.Check.Path == "" && !env.NeverAskedInNamespace(n.Check) {
			moved = append(moved, n)
		}
	}
	return moved
}

// InBackground is the source for all that a full diagnosis would ask of the authorizer. A cause is the mistake that explains
// the most denied checks, so only with these does a log get the cause that sa gives. None of them is a finding by itself.
func InBackground(s *subject.Subject) (Plan, error) {
	full, err := Collect(s, FromProfiles, FromCSVs, FromIntent)
	needs := slices.DeleteFunc(full.Needs, func(n Need) bool { return n.Ownership != nil || n.Distribution != "" })
	for i := range needs {
		needs[i].Background = true
	}
	return Plan{Needs: needs, Strays: full.Strays}, err
}
