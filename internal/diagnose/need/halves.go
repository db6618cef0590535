package need

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// holdings is the rights that an account is given or was meant to be, each as if for any name and in any namespace.
type holdings []rbacv1.PolicyRule

func holdingsOf(checks []probe.Check) holdings {
	wide := make([]probe.Check, len(checks))
	for i, check := range checks {
		wide[i] = unscoped(check)
	}
	if scopes := rbac.Rules(wide); len(scopes) > 0 {
		return scopes[0].Rules
	}
	return nil
}

func (h holdings) has(verb, group, resource, subresource string) bool {
	return probe.Check{Verb: verb, Group: group, Resource: resource, Subresource: subresource}.AllowedByAny(h)
}

// halfOperations finds rights that come as a set, where the account has only a part. A role that cannot be read
// may hold the rest, and so may the account that pods of default were meant to run as.
func halfOperations(s *subject.Subject, strays []Stray) []clue {
	grants := slices.Concat(s.Around.Own, s.Around.ThroughGroups)
	if slices.ContainsFunc(s.Around.Own, func(g subject.Grant) bool { return g.Role.Unread() }) || len(rightsOfUnusedSibling(s)) > 0 {
		return nil
	}
	all := checksOfGrants(grants)
	for i := range strays {
		if stray := &strays[i]; stray.Role != nil && stray.Severity != report.Info {
			all = append(all, stray.clue().checks...)
		}
	}
	written := checksOfGrants(slices.DeleteFunc(slices.Clone(s.Around.Own), func(g subject.Grant) bool { return g.Binding.Role().BuiltIn() }))
	held := holdingsOf(all)
	return slices.Concat(electionWithoutLock(s, held), listsWithoutWatch(s, written, held), gapsInOwnGroups(s, written, held))
}

// electionWithoutLock finds pods that are told to elect a leader, and may write no Lease, ConfigMap or Endpoints.
// A known sidecar says itself which lock it takes.
func electionWithoutLock(s *subject.Subject, held holdings) []clue {
	if held.has("update", "coordination.k8s.io", "leases", "") || held.has("update", "", "configmaps", "") || held.has("update", "", "endpoints", "") {
		return nil
	}
	var clues []clue
	for i := range s.Workloads {
		w := &s.Workloads[i]
		elects, namespace := catalog.Election(&w.Template, s.Account)
		if w.Finished || elects != "true" || slices.ContainsFunc(s.Profiles, func(p subject.Profile) bool { return p.Runs(&w.Template) }) {
			continue
		}
		lock := probe.Check{Group: "coordination.k8s.io", Resource: "leases", Namespace: cmp.Or(namespace, s.Account.Namespace)}
		clues = append(clues, clue{
			checks: withVerbs(lock, "get", "create", "update"), severity: report.Warning, code: report.MissingRule,
			message: w.Title() + " elects a leader, but the account may write no lock", breaks: "It never becomes the leader, so its controllers do not start.",
		})
	}
	return clues
}

// listsWithoutWatch finds the odd kind that the account may list and not watch, where it may do both for most.
// Programs do list some kinds only once, so this is advice.
func listsWithoutWatch(s *subject.Subject, written []probe.Check, held holdings) []clue {
	var unwatched []probe.Check
	watched := 0
	for _, check := range written {
		if check.Verb != "list" || check.Subresource != "" || check.Name != "" || !s.Env.APIs.Lists(check.Group, check.Resource) {
			continue
		}
		if check.Verb = "watch"; held.has("watch", check.Group, check.Resource, "") {
			watched++
		} else {
			unwatched = distinct.Append(unwatched, check)
		}
	}
	if len(unwatched) == 0 || watched < 2*len(unwatched) {
		return nil
	}
	return []clue{{
		checks: unwatched, severity: report.Info, code: report.MissingRule, message: "The account may list some kinds and not watch them, though it may do both for the others",
		breaks: "If it keeps a cache of these, it logs errors and sees changes late.",
	}}
}

// gapsInOwnGroups looks at the API groups that bear the operator's name. It finds the one served kind that the account
// has no right on where it watches several, and kinds that it may update but not their status. Both are advice:
// an upgrade leaves the definitions of retired kinds behind, and another account may write the status.
func gapsInOwnGroups(s *subject.Subject, written []probe.Check, held holdings) []clue {
	const minWatched = 2
	var clues []clue
	scopes := ownGroups(s, written)
	for _, group := range slices.Sorted(maps.Keys(scopes)) {
		var watched, leftOut []string
		var noStatus []probe.Check
		for _, check := range written {
			if check.Group == group && check.Verb == "watch" && check.Subresource == "" {
				watched = distinct.Append(watched, check.Resource)
			}
		}
		for _, kind := range slices.Sorted(maps.Keys(s.Env.APIs[group])) {
			switch may := func(verb, subresource string) bool { return held.has(verb, group, kind, subresource) }; {
			case !may("get", "") && !may("list", "") && !may("create", ""):
				leftOut = append(leftOut, kind)
			case s.Env.APIs[group][kind].HasStatus && may("update", "") && !may("update", "status") && !may("patch", "status"):
				noStatus = append(noStatus, probe.Check{Verb: "update", Group: group, Resource: kind, Subresource: "status", Namespace: scopes[group]})
			}
		}
		if len(leftOut) == 1 && len(watched) >= minWatched {
			clues = append(clues, clue{
				checks:   withVerbs(probe.Check{Group: group, Resource: leftOut[0], Namespace: scopes[group]}, "get", "list", "watch"),
				severity: report.Info, code: report.MissingRule, message: "The account has rights on every kind of " + group + " but " + leftOut[0],
				breaks: "If it has a controller for this kind, that one's cache never fills.",
			})
		}
		if len(noStatus) > 0 {
			clues = append(clues, clue{
				checks: noStatus, severity: report.Info, code: report.MissingRule, message: "The account may update its own kinds, but not their status",
				breaks: "If it is the one to record progress in these, it cannot.",
			})
		}
	}
	return clues
}

func withVerbs(check probe.Check, verbs ...string) []probe.Check {
	checks := make([]probe.Check, len(verbs))
	for i := range verbs {
		checks[i] = check
		checks[i].Verb = verbs[i]
	}
	return checks
}

// ownGroups returns the served groups that have a word of the account's or its images' names, each with
// the widest scope in which the account may list its kinds.
func ownGroups(s *subject.Subject, written []probe.Check) map[string]string {
	words := spelling.TellingWords(s.Account.Name)
	for i := range s.Workloads {
		for _, image := range imagesOf(&s.Workloads[i].Template) {
			repository, _ := catalog.SplitImage(image)
			_, path, _ := strings.Cut(repository, "/")
			words = append(words, spelling.TellingWords(cmp.Or(path, repository))...)
		}
	}
	scopes := map[string]string{}
	for _, check := range written {
		isOwn := check.Verb == "list" && !cluster.IsKubernetesGroup(check.Group) && len(s.Env.APIs[check.Group]) > 0 &&
			slices.ContainsFunc(spelling.TellingWords(check.Group), func(word string) bool { return slices.Contains(words, word) })
		if _, seen := scopes[check.Group]; isOwn && (!seen || check.Namespace == "") {
			scopes[check.Group] = check.Namespace
		}
	}
	return scopes
}

func imagesOf(template *corev1.PodTemplateSpec) []string {
	images := make([]string, len(template.Spec.Containers))
	for i := range images {
		images[i] = template.Spec.Containers[i].Image
	}
	return images
}
