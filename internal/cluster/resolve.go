package cluster

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

// Resolve returns the resources that kubectl could take a word for, the one that it would take first. The word is a plural,
// a singular, a kind or a short name, and may end in a group: deploy, deploy.apps, deployments.v1.apps.
func (a APIs) Resolve(word string) []schema.GroupResource {
	written := ParseResource(word)
	var found []schema.GroupResource
	for _, group := range a.groupsByPriority() {
		if strings.Contains(word, ".") && group != written.Group && (written.Group == "" || a.Serves(written.Group) || !strings.HasPrefix(group, written.Group+".")) {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(a[group])) {
			if slices.Contains(a.namesOf(group, name), written.Resource) {
				found = append(found, schema.GroupResource{Group: group, Resource: name})
			}
		}
	}
	return found
}

// ParseResource reads RESOURCE[.VERSION][.GROUP] as it is written.
func ParseResource(word string) schema.GroupResource {
	written := schema.ParseGroupResource(strings.ToLower(word))
	written.Group = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`).ReplaceAllString(written.Group, "")
	return written
}

// Nearest returns the served resource that a word which names none may be a slip for, and false if there is none.
func (a APIs) Nearest(word string) (schema.GroupResource, bool) {
	written := ParseResource(word)
	for _, group := range a.groupsByPriority() {
		for _, name := range slices.Sorted(maps.Keys(a[group])) {
			rightGroup := written.Group == "" || spelling.Typo(written.Group, group)
			// A group with a dot is some project's, which need not be installed here.
			wrongGroup := !strings.Contains(written.Group, ".") && slices.Contains(a.namesOf(group, name), written.Resource)
			if wrongGroup || rightGroup && slices.ContainsFunc(a.namesOf(group, name), func(known string) bool { return spelling.Typo(known, written.Resource) }) {
				return schema.GroupResource{Group: group, Resource: name}, true
			}
		}
	}
	return schema.GroupResource{}, false
}

// groupsByPriority has the core group first and then Kubernetes' others, as discovery does.
func (a APIs) groupsByPriority() []string {
	rank := func(group string) int {
		if IsKubernetesGroup(group) && group != "extensions" {
			return 0
		}
		return 1
	}
	return slices.SortedFunc(maps.Keys(a), func(x, y string) int { return cmp.Or(rank(x)-rank(y), cmp.Compare(x, y)) })
}

func (a APIs) namesOf(group, name string) []string {
	resource := a[group][name]
	return append([]string{name, strings.ToLower(resource.Kind), builtInShortName(group, name)}, resource.ShortNames...)
}

// builtInShortName serves files, and snapshots that hold no short names.
func builtInShortName(group, resource string) string {
	const pairs = " configmaps=cm endpoints=ep events=ev limitranges=limits namespaces=ns nodes=no persistentvolumeclaims=pvc persistentvolumes=pv" +
		" pods=po replicationcontrollers=rc resourcequotas=quota serviceaccounts=sa services=svc customresourcedefinitions=crd daemonsets=ds" +
		" deployments=deploy replicasets=rs statefulsets=sts horizontalpodautoscalers=hpa cronjobs=cj certificatesigningrequests=csr" +
		" ingresses=ing networkpolicies=netpol poddisruptionbudgets=pdb priorityclasses=pc storageclasses=sc "
	_, rest, found := strings.Cut(pairs, " "+resource+"=")
	if !found || !IsKubernetesGroup(group) {
		return resource
	}
	short, _, _ := strings.Cut(rest, " ")
	return short
}
