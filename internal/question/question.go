// Package question turns what a user asks, such as "get pods", "logs,exec" or "install", into checks. What tasks and
// installers ask of the API server is data. It does no I/O.
package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Question is one thing that gets a yes or a no.
type Question struct {
	Text  string
	Wants []Want
	// Notes says how the words were taken, where that may surprise.
	Notes []gap.Gap
}

const didYouMean = "did you mean "

// Hint returns what the notes say was probably meant, or "".
func (q Question) Hint() string {
	var hints []string
	for _, note := range q.Notes {
		if _, meant, found := strings.Cut(note.Why, didYouMean); found {
			hints = append(hints, didYouMean+meant)
		}
	}
	return strings.Join(hints, " ")
}

// Want is a check that a question needs.
type Want struct {
	Check probe.Check
	// Optional is empty unless the answer is yes without it. It then says what needs it.
	Optional string
	Breaks   string
}

// Asked is the words of a command line: verbs with a resource or a path, or tasks with a target.
type Asked struct {
	verbs []string
	tasks []Task
	// resource is as it was typed, and may be empty for a task.
	resource, subresource, name, path string
}

// Context is what it takes to resolve the words.
type Context struct {
	APIs cluster.APIs
	// Namespace is empty for the whole cluster.
	Namespace string
	// Signer is that of the request to approve, if it is known.
	Signer string
}

// Parse reads VERB RESOURCE[/SUBRESOURCE] [NAME], VERB /PATH or TASK [TYPE/NAME]. Commas separate several verbs or tasks.
func Parse(words []string) (Asked, error) {
	const maxWords = 3
	if len(words) == 0 || len(words) > maxWords || slices.Contains(words, "") || strings.Trim(words[0], ",") == "" {
		return Asked{}, errors.New("ask VERB RESOURCE[/SUBRESOURCE] [NAME], VERB /PATH or TASK [TYPE/NAME]")
	}
	actions, rest := distinct.Append(nil, strings.Split(words[0], ",")...), append(slices.Clone(words[1:]), "", "")
	var tasks []Task
	for _, action := range actions {
		if task, found := taskNamed(action); found {
			tasks = append(tasks, task)
		}
	}
	before, after, hasSlash := strings.Cut(rest[0], "/")
	switch {
	case len(tasks) == len(actions) && !isVerbOnSigners(actions, before):
		if hasSlash && (before == "" || after == "" || rest[1] != "") {
			return Asked{}, fmt.Errorf("%s takes one object, as TYPE/NAME", words[0])
		}
		return Asked{tasks: tasks, resource: before, name: after + rest[1]}, nil
	case len(words) == 1 || len(tasks) > 0 && len(tasks) < len(actions):
		return Asked{}, noSuchTask(actions)
	case !strings.HasPrefix(rest[0], "/") && (before == "all" || before[0] == '.' || strings.Contains(rest[0], ",")):
		return Asked{}, fmt.Errorf("%q is not one resource: ask about each by itself", rest[0])
	case rest[1] == "*":
		return Asked{}, errors.New("a name takes no wildcard: leave it out to ask about all")
	case strings.HasPrefix(rest[0], "/") && rest[1] != "":
		return Asked{}, fmt.Errorf("the path %s takes no name: drop %s", rest[0], rest[1])
	case strings.HasPrefix(rest[0], "/"):
		return Asked{verbs: actions, path: rest[0]}, nil
	}
	return Asked{verbs: actions, resource: before, subresource: after, name: rest[1]}, nil
}

// isVerbOnSigners tells the verb approve from the task of that name.
func isVerbOnSigners(actions []string, resource string) bool {
	return slices.Equal(actions, []string{"approve"}) && strings.HasPrefix(resource, "signer")
}

func noSuchTask(actions []string) error {
	unknown := actions[slices.IndexFunc(actions, func(action string) bool { return !slices.Contains(TaskNames(), action) })]
	if unknown == "install" {
		return errors.New("install is a question of its own: ask it alone, with -f")
	}
	if i := slices.IndexFunc(TaskNames(), func(name string) bool { return spelling.Typo(name, unknown) }); i >= 0 {
		return fmt.Errorf("%q is no task: did you mean %s?", unknown, TaskNames()[i])
	}
	return fmt.Errorf("%q is no task: add a resource if it is a verb, or use one of %s", unknown, strings.Join(TaskNames(), ", "))
}

// Resolve returns a question for each verb or task.
func (a Asked) Resolve(in Context) ([]Question, error) {
	var questions []Question
	for _, verb := range a.verbs {
		check, notes := a.resolveCheck(verb, in)
		questions = append(questions, Question{Text: check.String(), Wants: []Want{{Check: check}}, Notes: notes})
	}
	for _, task := range a.tasks {
		question, err := task.resolve(a, in)
		if err != nil {
			return nil, err
		}
		questions = append(questions, question)
	}
	return questions, nil
}

// Title returns the questions as one phrase.
func Title(questions []Question) string {
	var texts []string
	for _, q := range questions {
		texts = append(texts, q.Text)
	}
	return strings.Join(texts, " and ")
}

// SigningRequest returns the name of the CertificateSigningRequest whose signer the answer depends on, or "".
func (a Asked) SigningRequest(apis cluster.APIs) string {
	for _, task := range a.tasks {
		if target, err := task.targetOf(a, apis); err == nil && slices.ContainsFunc(task.Steps, func(step Step) bool { return step.OfSigner }) {
			return target.name
		}
	}
	return ""
}
