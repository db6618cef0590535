package question

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Verbs returns the verbs that Kubernetes itself asks about. Any other is asked all the same: projects define their own.
func Verbs() []string {
	return strings.Fields("get list watch create update patch delete deletecollection impersonate bind escalate use approve sign attest")
}

func usualSubresources() []string {
	return strings.Fields("log exec attach portforward proxy status scale eviction binding token approval finalize finalizers ephemeralcontainers resize metrics stats")
}

// resolveCheck returns the check that a verb and the resource stand for.
func (a Asked) resolveCheck(verb string, in Context) (probe.Check, []gap.Gap) {
	if a.path != "" {
		return probe.Check{Verb: verb, Path: a.path}, nil
	}
	resource, notes := resolveResource(a.resource, in.APIs)
	// These are in no discovery. OpenShift's has others of the same names.
	if strings.HasPrefix(verb, "impersonate") && slices.Contains([]string{"users", "groups"}, a.resource) {
		resource, notes = schema.GroupResource{Resource: a.resource}, nil
	}
	check := probe.Check{Verb: verb, Group: resource.Group, Resource: resource.Resource, Subresource: a.subresource, Name: a.name, Namespace: in.Namespace}
	// Rancher asks for its verbs on projects with no namespace, but for updatepsa on one project.
	ofRancher := check.Group == distro.RancherGroup && (verb == "manage-namespaces" || verb == "updatepsa" && check.Name == "")
	if ofRancher || in.APIs.ClusterScoped(check.Group, check.Resource) && verb != "use" && verb != "bind" {
		check.Namespace = ""
	}
	return check, slices.Concat(doubtsOfVerb(check), notes, doubtsOfSubresource(check, in.APIs))
}

// resolveResource takes a word as kubectl does. What discovery does not know stays as it is written, with its group.
func resolveResource(word string, apis cluster.APIs) (schema.GroupResource, []gap.Gap) {
	found := apis.Resolve(word)
	switch written := cluster.ParseResource(word); {
	case word == "*":
		return schema.GroupResource{Group: "*", Resource: "*"}, nil
	case written.Resource == "*":
		return written, nil
	case len(found) == 0:
		why := "discovery does not list it, so it was asked as written"
		if near, isNear := apis.Nearest(word); isNear {
			why += "; " + didYouMean + near.String() + "?"
		}
		return written, []gap.Gap{gap.Note("whether "+written.String()+" is a resource", why)}
	case len(found) > 1 && !cluster.IsKubernetesGroup(found[0].Group):
		return found[0], []gap.Gap{gap.Note(found[1].String(), fmt.Sprintf("%s names that too, and was taken as %s", word, found[0]))}
	}
	return found[0], nil
}

func doubtsOfVerb(check probe.Check) []gap.Gap {
	meant := rbac.VerbsMeantBy(check.Verb)
	if i := slices.IndexFunc(Verbs(), func(verb string) bool { return spelling.Typo(verb, check.Verb) }); i >= 0 {
		meant = Verbs()[i : i+1]
	}
	switch {
	case check.Verb == "create" && check.Name != "" && check.Subresource == "":
		return []gap.Gap{gap.Note("a plain create", "only server-side apply asks for create by name: leave the name out for any other client")}
	case slices.Contains(Verbs(), check.Verb) || slices.Equal(meant, []string{check.Verb}):
		return nil
	}
	return []gap.Gap{gap.Note("whether "+check.Verb+" is a verb", "it was asked as written; "+didYouMean+strings.Join(meant, ",")+"?")}
}

func doubtsOfSubresource(check probe.Check, apis cluster.APIs) []gap.Gap {
	known := usualSubresources()
	if check.Subresource == "" || check.Subresource == "*" || slices.Contains(known, check.Subresource) || !apis.Lists(check.Group, check.Resource) {
		return nil
	}
	why := "it was asked as written; an object's name goes after a space"
	if i := slices.IndexFunc(known, func(name string) bool { return spelling.Typo(name, check.Subresource) || name+"s" == check.Subresource }); i >= 0 {
		why = "it was asked as written; " + didYouMean + check.Resource + "/" + known[i] + "?"
	}
	return []gap.Gap{gap.Note("whether "+check.RuleResource()+" is a subresource", why)}
}
