package finding

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// answer says yes and through which bindings, or no and why. Only a need that is an error decides.
func (w writer) answer(question string, findings []report.Finding) report.Answer {
	answer := report.Answer{Question: question, Outcome: report.AnswerAllowed, GrantedBy: []report.Grant{}}
	var denied []probe.Check
	var unknown, otherGrounds string
	for i := range w.results.Needs {
		switch n := &w.results.Needs[i]; {
		case n.Question != question || n.Severity != report.Error:
		case n.Outcome == probe.Denied:
			denied = append(denied, n.Check)
		case n.Outcome == probe.Unknown:
			unknown = cmp.Or(unknown, n.Verdict.Reason, "no answer")
		default:
			grants := w.grantsOf(n)
			if answer.GrantedBy = distinct.Append(answer.GrantedBy, grants...); len(grants) == 0 {
				otherGrounds = cmp.Or(otherGrounds, n.Verdict.Reason, "the server allows it, and no binding in sight says why")
			}
		}
	}
	for i := range w.results.Pods {
		if j := slices.IndexFunc(w.results.Pods[i].Gaps, func(g gap.Gap) bool { return g.Kind == report.Unanswered }); j >= 0 {
			unknown = cmp.Or(unknown, w.results.Pods[i].Gaps[j].Why)
		}
	}
	var reasons []string
	for _, f := range findings {
		own := slices.DeleteFunc(slices.Clone(f.Denied), func(check probe.Check) bool { return !slices.Contains(denied, check) })
		switch {
		case f.Severity != report.Error:
		case len(own) > 0 && strings.HasPrefix(f.Message, nothingGrants):
			reasons = append(reasons, nothingGrants+summarise(own))
		case len(own) > 0 || len(w.results.Pods) > 0: // Only an install has pods, and then it is the one question.
			reasons = distinct.Append(reasons, f.Message)
		}
	}
	switch {
	case len(denied)+len(reasons) > 0:
		return report.Answer{Question: question, Outcome: report.AnswerDenied, Reason: strings.Join(reasons, ". "), GrantedBy: []report.Grant{}}
	case unknown != "":
		return report.Answer{Question: question, Outcome: report.AnswerUnknown, Reason: unknown, GrantedBy: []report.Grant{}}
	}
	answer.Reason = otherGrounds
	return answer
}

// grantsOf returns the bindings that meet a need, by its check or by its waiver. If none is in sight, the server's words may name one.
func (w writer) grantsOf(n *verdict.Need) []report.Grant {
	checks := []probe.Check{n.Check}
	if n.Verdict.Outcome != probe.Allowed {
		checks = n.Unless
	}
	var grants []report.Grant
	for _, binding := range w.index.EffectiveBindings(w.subject.Identity) {
		if slices.ContainsFunc(checks, func(check probe.Check) bool { return w.index.Grants([]*rbac.Binding{binding}, check) }) {
			group, _ := binding.Reaches(w.subject.Identity)
			grants = append(grants, report.Grant{Binding: binding.AsBinding(), Role: binding.Role().AsRole(), Group: group})
		}
	}
	if len(grants) == 0 {
		return distinct.Append(nil, grantInWords(n.Verdict.Reason))
	}
	return grants
}

// grantInWords reads the reason of the RBAC authorizer, which writes a RoleBinding as NAME/NAMESPACE.
func grantInWords(reason string) report.Grant {
	const quoted = `("(?:[^"\\]|\\.)*")`
	words, isRBAC := strings.CutPrefix(reason, verdict.RBACGrounds)
	if !isRBAC {
		return report.Grant{}
	}
	parts := regexp.MustCompile(`^\w+ ` + quoted + ` of (\w+) ` + quoted + ` to (\w+) ` + quoted).FindStringSubmatch(words)
	if parts == nil {
		return report.Grant{}
	}
	unquoted := func(text string) string { plain, _ := strconv.Unquote(text); return plain }
	binding := rbac.Binding{RoleKind: parts[2], RoleName: unquoted(parts[3])}
	binding.Name, binding.Namespace, _ = strings.Cut(unquoted(parts[1]), "/")
	grant := report.Grant{Binding: binding.AsBinding(), Role: binding.Role().AsRole()}
	if parts[4] == "Group" {
		grant.Group = unquoted(parts[5])
	}
	return grant
}
