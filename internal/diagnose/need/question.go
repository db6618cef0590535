package need

import (
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// FromQuestions returns the source for what the user asks.
func FromQuestions(questions []question.Question) Source {
	return func(s *subject.Subject) (Plan, error) {
		var plan Plan
		for _, q := range questions {
			plan = plan.and(Plan{Questions: []question.Question{q}, Needs: wanted(s.Env, askedFor(q.Text), q.Wants), Gaps: slices.Clone(q.Notes)})
		}
		return plan, nil
	}
}

// StraysAlone is the source for the roles that were meant for an account, without their rules as needs.
// So a question gets the cause that a full diagnosis would.
func StraysAlone(s *subject.Subject) (Plan, error) {
	if s.IsPerson() {
		return Plan{}, nil
	}
	intent, err := FromIntent(s)
	return Plan{Strays: intent.Strays}, err
}

// askedFor returns the template of a question's needs. To ask is to vouch for them.
func askedFor(text string) Need {
	return Need{Purpose: Purpose{Origin: Origin{Kind: QuestionOrigin, Vouched: true}, Severity: report.Error, Question: text}}
}

func wanted(env *subject.Environment, template Need, wants []question.Want) []Need {
	var needs []Need
	for _, want := range wants {
		n := template
		if n.Breaks = want.Breaks; want.Optional != "" {
			n = optional(n, want.Optional)
		}
		needs = append(needs, forEach(env, n, want.Check)...)
	}
	return needs
}

// optional makes a need advice. It gets a finding of its own, so that no fix of a real need grants it by the way.
func optional(n Need, what string) Need {
	n.Severity, n.Code, n.Message, n.CauseKnown = report.Info, "", what, true
	return n
}
