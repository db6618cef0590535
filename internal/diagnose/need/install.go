package need

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Install is the question whether a subject can install manifests with a tool, and then upgrade them.
// It is answered from the manifests, since a dry run cannot see past a namespace, a CRD or a role that is not there yet.
type Install struct {
	*cluster.Install
	Tool question.Installer
}

// NewNamespace is a namespace that an install writes to, and that does not exist yet.
type NewNamespace struct {
	Name string
	// InManifests means that the install has an object for it.
	InManifests bool
	// Afterwards says what the installer must be told once someone else has created it.
	Afterwards string
}

// Needs is the source. The subject must have the install's namespaces, and the roles that RolesToRead names.
func (i Install) Needs(s *subject.Subject) (Plan, error) {
	asked := askedFor("install")
	env := *s.Env
	env.APIs = i.APIsAfter(s.Env.APIs)
	plan := Plan{
		Questions: []question.Question{{Text: asked.Question}}, Sources: []string{fmt.Sprintf("by %s, in namespace %s; objects: %d", i.Tool.Name, i.Namespace, len(i.Objects))},
		Needs: wanted(&env, asked, i.Tool.WantsOfRelease(question.Context{APIs: env.APIs, Namespace: i.Namespace})),
		Gaps:  []gap.Gap{gap.Note("webhooks and policies on the objects, but for pods", "no object of the manifests is sent to the server")},
	}
	roles := i.rolesAfter(s)
	var guessed []string
	for position := range i.Objects {
		object := &i.Objects[position]
		phase := i.Tool.PhaseOf(object)
		if phase == question.Never {
			continue
		}
		resource, known := env.APIs.ResourceFor(object.GroupKind)
		if !known {
			guessed = distinct.Append(guessed, object.String())
		}
		part := Plan{Needs: wanted(&env, asked, i.Tool.WantsOf(object, resource, env.APIs))}
		part = i.ofNamespace(s, object, part, asked).and(i.hiddenChecks(&env, object, asked)).and(i.escalation(s, position, roles, asked))
		if phase == question.Removal {
			for j := range part.Needs {
				part.Needs[j] = optional(part.Needs[j], question.ForRemoval)
			}
		} else {
			part.Pods = i.podsOf(s, object, roles, asked.Purpose)
		}
		plan = plan.and(part)
	}
	if len(guessed) > 0 {
		plan.Gaps = append(plan.Gaps, gap.NotKnown("the resources of "+strings.Join(guessed, ", "), "discovery does not list these kinds and the manifests have no CRD for them, so their plurals and whether they have a namespace are guesses"))
	}
	plan.Needs = nameAllThatNeedAnAdministrator(plan.Needs)
	return plan.and(i.newNamespaces(s, plan.Needs, asked)), nil
}

// ofNamespace amends the plan of a Namespace object. One that exists need not be created, and a distribution may charge for its labels.
func (i Install) ofNamespace(s *subject.Subject, object *cluster.Heading, plan Plan, asked Need) Plan {
	declared, isNamespace := i.declaredNamespace(object.Name)
	if object.Kind != "Namespace" || !isNamespace {
		return plan
	}
	current := s.Namespaces[object.Name]
	for j := range plan.Needs {
		if plan.Needs[j].Check.Verb == "create" {
			plan.Needs[j].CreatesNamespace = object.Name
		}
	}
	if current.Err == nil {
		plan.Needs = slices.DeleteFunc(plan.Needs, func(n Need) bool { return n.CreatesNamespace != "" })
	}
	asked.Breaks = "The namespace is refused."
	return plan.and(costs(s.Env, "", nil, asked.Purpose, s.Env.Distros.NamespaceWrite(distro.NamespaceWrite{
		Namespace: object.Name,
		Set:       distro.Metadata{Labels: declared.Labels, Annotations: declared.Annotations},
		Current:   distro.Metadata{Labels: current.Value.Labels, Annotations: current.Value.Annotations},
	})))
}

func (i Install) declaredNamespace(name string) (cluster.Namespace, bool) {
	if j := slices.IndexFunc(i.Declared.Namespaces, func(namespace cluster.Namespace) bool { return namespace.Name == name }); j >= 0 {
		return i.Declared.Namespaces[j], true
	}
	return cluster.Namespace{}, false
}

// hiddenChecks plans what the server asks of whoever writes a Route's host, or a policy that has parameters.
func (i Install) hiddenChecks(env *subject.Environment, object *cluster.Heading, asked Need) Plan {
	asked.Breaks = "The " + object.Kind + " is refused."
	switch {
	case object.SetsRouteHost:
		return costs(env, "", nil, asked.Purpose, env.Distros.RouteHost(object.Namespace, false))
	case object.ParamKind.Kind != "":
		resource, _ := env.APIs.ResourceFor(object.ParamKind)
		asked.Check = probe.Check{Verb: "get", Group: object.ParamKind.Group, Resource: resource}
		asked.Evidence = []string{"whoever writes the policy " + object.Name + " must be able to read all of its paramKind"}
		return Plan{Needs: []Need{asked}}
	}
	return Plan{}
}

// newNamespaces plans the namespaces that the needs lie in and that do not exist. If the manifests do not create one, someone has to.
func (i Install) newNamespaces(s *subject.Subject, needs []Need, asked Need) Plan {
	var plan Plan
	for _, name := range i.Namespaces() {
		_, inManifests := i.declaredNamespace(name)
		if s.Namespaces[name].Unread() && !inManifests && name == i.Namespace {
			plan.Gaps = append(plan.Gaps, gap.Note("whether namespace "+name+" exists", "it is taken to: "+gap.Reason(s.Namespaces[name].Err)))
		}
		if !s.Namespaces[name].Missing() || !inManifests && !slices.ContainsFunc(needs, func(n Need) bool { return n.Check.Namespace == name }) {
			continue
		}
		namespace := NewNamespace{Name: name, InManifests: inManifests}
		switch {
		case i.Tool.IsHelm() && inManifests:
			namespace.Afterwards = "Helm adopts it only with --take-ownership"
		case i.Tool.IsHelm():
			namespace.Afterwards = "Leave out Helm's --create-namespace, which takes more rights"
		}
		if plan.NewNamespaces = append(plan.NewNamespaces, namespace); !inManifests {
			asked.Check, asked.CreatesNamespace = probe.Check{Verb: "create", Resource: "namespaces"}, name
			asked.Breaks = "Namespace " + name + " does not exist, and the manifests do not create it."
			plan.Needs, plan.Gaps = append(plan.Needs, asked), append(plan.Gaps, gap.Note("namespace "+name, "it does not exist yet: create it before the install"))
		}
	}
	return plan
}

// podsOf plans the pods of a workload, with the labels, rights and SCCs that the install will have put in place.
func (i Install) podsOf(s *subject.Subject, object *cluster.Heading, roles *rbac.Index, purpose Purpose) []Pod {
	j := slices.IndexFunc(i.Declared.Workloads, func(w cluster.Workload) bool { return w.Kind == object.Kind && w.Ref == object.Ref })
	if j < 0 {
		return nil
	}
	purpose.Breaks = "The install goes through, and its pods are never created."
	pod := Pod{Purpose: purpose, Workload: i.Declared.Workloads[j], Namespace: s.Namespaces[object.Namespace], Uninstalled: &Uninstalled{}}
	if declared, found := i.declaredNamespace(object.Namespace); found {
		pod.PlannedLabels = declared.Labels
	}
	for _, binding := range roles.EffectiveBindings(pod.Workload.Account().Identity()) {
		role := roles.Role(binding.Role())
		if role == nil {
			role = new(s.Roles[binding.Role()].Value)
		}
		pod.Uninstalled.Grants = append(pod.Uninstalled.Grants, rbac.Scoped{Namespace: binding.Namespace, Rules: role.Rules})
	}
	for _, scc := range i.Declared.SCCs {
		pod.Uninstalled.SCCs = append(pod.Uninstalled.SCCs, scc.Policy)
	}
	return []Pod{pod}
}
