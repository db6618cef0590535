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
	return strings.Fields("log exec attach portforward proxy status scale eviction binding token approval finalize finalizers ephemeralcontainers resize metrics stats spec pods configz healthz checkpoint restricted")
}

// resolveCheck returns the check that a verb and the resource stand for.
func (a Asked) resolveCheck(verb string, in Context) (probe.Check, []gap.Gap) {
	if a.path != "" {
		return probe.Check{Verb: verb, Path: a.path}, nil
	}
	resource, notes := resolveResource(a.resource, in.APIs)
	// OpenShift's discovery has other users and groups.
	if unlisted, known := unlistedResource(a.resource); known && (len(in.APIs.Resolve(a.resource)) == 0 || strings.HasPrefix(verb, "impersonate")) {
		resource, notes = unlisted, nil
	}
	// As in kubectl, deploy/web names an object. The plural is how a rule is written, so there it stays a subresource.
	if resource.Resource != cluster.ParseResource(a.resource).Resource && a.name == "" && cluster.IsKubernetesGroup(resource.Group) && nearSubresource(a.subresource) == "" {
		a.name, a.subresource = a.subresource, ""
	}
	check := probe.Check{Verb: verb, Group: resource.Group, Resource: resource.Resource, Subresource: a.subresource, Name: a.name, Namespace: in.Namespace}
	// Rancher asks for its verbs on projects with no namespace, but for updatepsa on one project.
	ofRancher := check.Group == distro.RancherGroup && (verb == "manage-namespaces" || verb == "updatepsa" && check.Name == "")
	if ofRancher || in.APIs.ClusterScoped(check.Group, check.Resource) && verb != "use" && verb != "bind" {
		check.Namespace = ""
	}
	return check, slices.Concat(doubtsOfVerb(check), notes, doubtsOfSubresource(check, in.APIs))
}

// unlistedResource knows what is asked of the authorizer, and is in no discovery or only in some.
func unlistedResource(word string) (schema.GroupResource, bool) {
	full, known := map[string]string{
		"user": "users", "group": "groups", "uid": "uids.authentication.k8s.io", "userextra": "userextras.authentication.k8s.io", "signer": "signers.certificates.k8s.io",
		"scc": "securitycontextconstraints." + distro.SCCGroup, "securitycontextconstraint": "securitycontextconstraints." + distro.SCCGroup, "psp": "podsecuritypolicies.policy",
	}[strings.TrimSuffix(word, "s")]
	return schema.ParseGroupResource(full), known
}

// nearSubresource returns the usual subresource that a word is or nearly is, or "".
func nearSubresource(word string) string {
	known := usualSubresources()
	if slices.Contains(known, word) {
		return word
	}
	if i := slices.IndexFunc(known, func(name string) bool { return spelling.Typo(name, word) || name+"s" == word }); i >= 0 {
		return known[i]
	}
	return ""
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
	near := nearSubresource(check.Subresource)
	if check.Subresource == "*" || check.Subresource == near || !apis.Lists(check.Group, check.Resource) || near == "" && !cluster.IsKubernetesGroup(check.Group) {
		return nil
	}
	why := "it was asked as written; " + didYouMean + check.Resource + "/" + near + "?"
	if near == "" {
		why = "it was asked as written; " + didYouMean + check.Resource + " " + check.Subresource + ", which names an object?"
	}
	return []gap.Gap{gap.Note("whether "+check.RuleResource()+" is a subresource", why)}
}
