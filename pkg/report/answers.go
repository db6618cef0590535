package report

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
)

// Answer is the yes or no to one question.
type Answer struct {
	Question string        `json:"question"`
	Outcome  AnswerOutcome `json:"outcome"`
	// GrantedBy is empty unless the answer is yes.
	GrantedBy []Grant `json:"grantedBy"`
	// Reason says why not, why it is unknown, or what allows it besides the bindings.
	Reason string `json:"reason,omitempty"`
	// Hint says what was probably meant, if the question seems to have a slip.
	Hint string `json:"hint,omitempty"`
}

// AnswerOutcome is yes, no or unknown.
type AnswerOutcome string

// The outcomes of a question.
const (
	AnswerAllowed AnswerOutcome = "allowed"
	AnswerDenied  AnswerOutcome = "denied"
	AnswerUnknown AnswerOutcome = "unknown"
)

// Grant is a binding and its role, each as its kind and its name: "RoleBinding team/dev".
type Grant struct {
	Binding string `json:"binding"`
	Role    string `json:"role"`
	// Group is the one through which the binding applies, if it does not name the subject.
	Group string `json:"group,omitempty"`
}

// HasAnswer reports whether some question has that outcome.
func (r *Report) HasAnswer(outcome AnswerOutcome) bool {
	return slices.ContainsFunc(r.Answers, func(answer Answer) bool { return answer.Outcome == outcome })
}

// answerRows returns QUESTION, ANSWER and WHY for each question.
func (r *Report) answerRows() [][]string {
	var rows [][]string
	for _, answer := range r.Answers {
		var why []string
		for _, grant := range answer.GrantedBy {
			if why = append(why, grant.Binding); grant.Group != "" {
				why[len(why)-1] += ", through group " + grant.Group
			}
		}
		why = distinct.Append(why, answer.Reason, answer.Hint)
		word := map[AnswerOutcome]string{AnswerAllowed: "yes", AnswerDenied: "no", AnswerUnknown: "unknown"}[answer.Outcome]
		rows = append(rows, []string{answer.Question, word, strings.Join(why, "; ")})
	}
	return rows
}
