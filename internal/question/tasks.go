package question

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

//go:embed tasks.yaml
var tasksYAML []byte

// Task is a command of kubectl's.
type Task struct {
	Name string `json:"name"`
	// Targets holds the resources that it works on, as RESOURCE[.GROUP] or *. The first is the default.
	Targets []string `json:"targets"`
	Steps   []Step   `json:"steps"`
}

// Step is some requests of a task or an installer.
type Step struct {
	// For and Except limit the step to some targets of a task, or to some traits of an installer's objects.
	For    []string `json:"for"`
	Except []string `json:"except"`
	// When is one if the step is only for a named target, and all if it is only for none.
	When  string   `json:"when"`
	Verbs []string `json:"verbs"`
	// Resource is RESOURCE[.GROUP], or empty for the target's own.
	Resource    string `json:"resource"`
	Subresource string `json:"subresource"`
	// Unnamed means that the request names no object. Otherwise it names the target, if the resource has the target's name.
	Unnamed bool `json:"unnamed"`
	// OfSigner means that it names the target's signer.
	OfSigner bool `json:"ofSigner"`
	// Everywhere means that it goes to all namespaces, and InScopeOfTarget that it does if the target has none.
	Everywhere      bool `json:"everywhere"`
	InScopeOfTarget bool `json:"inScopeOfTarget"`
	// Optional and Breaks are those of a Want.
	Optional string `json:"optional"`
	Breaks   string `json:"breaks"`
}

// target is the object, or with no name any object, that steps are taken on.
type target struct {
	schema.GroupResource
	namespace, name string
}

// decodeEmbedded panics if the file is malformed, which no input can cause.
func decodeEmbedded[T any](data []byte) []T {
	var items []T
	if err := yaml.UnmarshalStrict(data, &items); err != nil {
		panic(err)
	}
	return items
}

// TaskNames returns the names of the tasks.
func TaskNames() []string {
	var names []string
	for _, task := range decodeEmbedded[Task](tasksYAML) {
		names = append(names, task.Name)
	}
	return names
}

func taskNamed(name string) (Task, bool) {
	tasks := decodeEmbedded[Task](tasksYAML)
	if i := slices.IndexFunc(tasks, func(task Task) bool { return task.Name == name }); i >= 0 {
		return tasks[i], true
	}
	return Task{}, false
}

func (t Task) takes(resource schema.GroupResource) bool {
	return slices.Contains(t.Targets, resource.String()) || slices.Contains(t.Targets, "*")
}

// targetOf takes a word alone that is no resource for a name, as kubectl logs does.
func (t Task) targetOf(asked Asked, apis cluster.APIs) (target, error) {
	found := apis.Resolve(asked.resource)
	if i := slices.IndexFunc(found, t.takes); i >= 0 {
		return target{GroupResource: found[i], name: asked.name}, nil
	}
	written := cluster.ParseResource(asked.resource)
	switch near, isNear := apis.Nearest(asked.resource); {
	case asked.resource == "" || len(found) == 0 && asked.name == "" && written.Group == "" && !slices.Contains(t.Targets, written.String()):
		return target{GroupResource: schema.ParseGroupResource(t.Targets[0]), name: asked.resource}, nil
	case len(found) == 0 && t.takes(written):
		return target{GroupResource: written, name: asked.name}, nil
	case len(found) == 0 && isNear && t.takes(near):
		return target{}, fmt.Errorf("%s is no resource: did you mean %s?", asked.resource, near)
	}
	return target{}, fmt.Errorf("%s does not work on %s: use one of %s", t.Name, asked.resource, strings.Join(t.Targets, ", "))
}

func (t Task) resolve(asked Asked, in Context) (Question, error) {
	on, err := t.targetOf(asked, in.APIs)
	if err != nil {
		return Question{}, err
	}
	question := Question{Text: t.Name}
	if !slices.Contains(t.Targets, on.String()) {
		_, question.Notes = resolveResource(asked.resource, in.APIs)
	}
	on.namespace = in.Namespace
	for _, step := range t.Steps {
		if step.isFor(on.String()) && (step.When == "" || (step.When == "one") == (on.name != "")) {
			question.Wants = append(question.Wants, step.wants(on, in)...)
		}
		if step.OfSigner && in.Signer == "" {
			question.Notes = append(question.Notes, gap.Note("one signer alone", "no request shows which, so every signer was asked about: on a cluster, name it as csr/NAME"))
		}
	}
	return question, nil
}

func (s Step) isFor(traits ...string) bool {
	has := func(trait string) bool { return slices.Contains(traits, trait) }
	return (len(s.For) == 0 || slices.ContainsFunc(s.For, has)) && !slices.ContainsFunc(s.Except, has)
}

func (s Step) wants(on target, in Context) []Want {
	resource := on.GroupResource
	if s.Resource != "" {
		resource = schema.ParseGroupResource(s.Resource)
	}
	check := probe.Check{Group: resource.Group, Resource: resource.Resource, Subresource: s.Subresource, Namespace: on.namespace}
	if s.OfSigner {
		check.Name = in.Signer
	} else if !s.Unnamed && resource.Resource == on.Resource {
		check.Name = on.name
	}
	if s.Everywhere || in.APIs.ClusterScoped(resource.Group, resource.Resource) || s.InScopeOfTarget && in.APIs.ClusterScoped(on.Group, on.Resource) {
		check.Namespace = ""
	}
	wants := make([]Want, len(s.Verbs))
	for i, verb := range s.Verbs {
		check.Verb = verb
		wants[i] = Want{Check: check, Optional: s.Optional, Breaks: s.Breaks}
	}
	return wants
}
