package cluster

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// dump is the extent of objects that were taken from a cluster, by kubectl get or by a vendor's collector. Whoever took
// them chose the kinds and the namespaces, so each is partial unless the objects or the bundle's layout show otherwise.
type dump struct {
	whole      map[Scope]bool
	namespaces map[string]bool
}

// Scope is a resource in one namespace, or in the whole cluster for "".
type Scope struct{ Resource, Namespace string }

// anyWorkload stands for all kinds of workload. Most namespaces have only some, so no kind's absence is a sign.
const anyWorkload = "workloads"

// census counts the signs of where objects come from, and of what they are all of.
type census struct {
	objects int
	// taken means that some object is from a cluster. The next two are about workloads, accounts and RBAC objects.
	taken, installTaken, installRendered bool
	unplaced                             bool
	// signs holds the objects that every cluster has and that nobody asks for by name, as "KIND NAMESPACE/NAME".
	signs map[string]bool
	// ofFiles holds, for each file, the scopes of which it has cluster-scoped RBAC objects, or a list of namespaced ones.
	ofFiles map[string]map[Scope]bool
	// withWorkloads holds the namespaces.
	withWorkloads map[string]bool
}

func newCensus() census {
	return census{signs: map[string]bool{}, ofFiles: map[string]map[Scope]bool{}, withWorkloads: map[string]bool{}}
}

func (c *census) count(o manifest.Object) {
	_, isWorkload := KindOfWorkload(o.Kind)
	ofInstall := isWorkload || o.Group == rbacGroup || strings.HasSuffix(o.Kind, "Binding") || o.Kind == "ServiceAccount" || o.Kind == csvKind
	c.objects, c.unplaced = c.objects+1, c.unplaced || lacksNamespace(o)
	if !o.FromCluster {
		c.installRendered = c.installRendered || ofInstall
		return
	}
	c.taken, c.installTaken = true, c.installTaken || ofInstall
	switch c.countSigns(o); {
	case isWorkload:
		c.withWorkloads[o.Namespace] = true
	case o.Kind == "Namespace" && strings.HasPrefix(o.Name, "kube-") || o.Kind == "ServiceAccount" && o.Name == DefaultAccount:
		c.signs[o.Kind+" "+o.Namespace+"/"+o.Name] = true
	case strings.HasPrefix(o.Kind, "ClusterRole") || o.Listed && o.Group == rbacGroup && o.Namespace != "":
		if c.ofFiles[o.Source.File] == nil {
			c.ofFiles[o.Source.File] = map[Scope]bool{}
		}
		c.ofFiles[o.Source.File][Scope{strings.ToLower(o.Kind) + "s", o.Namespace}] = true
	}
}

// countSigns counts those that also hold in a bundle. A collector does pick namespaces and accounts by name.
func (c *census) countSigns(o manifest.Object) {
	if o.Name == "cluster-admin" || o.Name == "system:discovery" || o.Name == "privileged" {
		c.signs[o.Kind+" /"+o.Name] = true
	}
}

// isDump reports whether the install comes from a cluster. A rendered chart stays whole beside a cluster's
// Namespace or CRDs, but not beside its workloads, accounts or RBAC objects.
func (c *census) isDump() bool { return c.installTaken || c.taken && !c.installRendered }

// dump takes a kind as whole where a bundle has listed it, or by its sign: the ClusterRoleBinding cluster-admin, a namespace's
// account default, the roles of kube-public. Roles and RoleBindings have no such object in an ordinary namespace, so there
// a list of them is the sign. It is none if the same list has only some of another kind, since it was then made by name or by label.
func (c *census) dump(s *Snapshot, listed map[Scope]bool) dump {
	d := dump{whole: map[Scope]bool{
		{namespacesResource, ""}:          c.signs["Namespace /kube-system"] && c.signs["Namespace /kube-public"],
		{clusterRoleBindingsResource, ""}: c.signs["ClusterRoleBinding /cluster-admin"],
		// Operators bind the ClusterRole cluster-admin, so it may have been asked for by name.
		{clusterRolesResource, ""}: c.signs["ClusterRole /cluster-admin"] && c.signs["ClusterRole /system:discovery"],
		{sccsResource, ""}:         c.signs["SecurityContextConstraints /privileged"],
	}, namespaces: map[string]bool{}}
	for _, namespace := range s.Namespaces {
		d.namespaces[namespace.Name] = true
	}
	for _, account := range s.Accounts {
		if c.signs["ServiceAccount "+account.Namespace+"/"+account.Name] {
			d.whole[Scope{accountsResource, account.Namespace}] = true
		}
	}
	for _, scopes := range c.ofFiles {
		hasOnlySome := func(resource string) bool { return scopes[Scope{resource, ""}] && !d.whole[Scope{resource, ""}] }
		for scope := range scopes {
			if scope.Namespace != "" && !hasOnlySome(clusterRolesResource) && !hasOnlySome(clusterRoleBindingsResource) {
				d.whole[scope] = true
			}
		}
	}
	for i := range s.Workloads {
		if w := &s.Workloads[i]; !w.managed && !w.orphan && c.withWorkloads[w.Namespace] {
			d.whole[Scope{anyWorkload, w.Namespace}] = true
		}
	}
	for _, resource := range []string{accountsResource, rolesResource, roleBindingsResource} {
		d.whole[Scope{resource, ""}] = d.whole[Scope{resource, metav1.NamespaceSystem}] && d.whole[Scope{resource, metav1.NamespacePublic}]
	}
	// Nothing runs in kube-public, so for workloads any second namespace is the sign.
	d.whole[Scope{anyWorkload, ""}] = d.whole[Scope{anyWorkload, metav1.NamespaceSystem}] && len(c.withWorkloads) > 1
	d.addListed(listed)
	return d
}

// addListed adds the scopes that a bundle has listed. A resource is then whole if that holds in every namespace.
func (d dump) addListed(listed map[Scope]bool) {
	for scope := range listed {
		if scope.Resource == "deployments" {
			scope.Resource = anyWorkload
		}
		d.whole[scope] = true
	}
	if !listed[Scope{namespacesResource, ""}] {
		return
	}
	namespaces := slices.Collect(maps.Keys(d.namespaces))
	for _, resource := range []string{accountsResource, rolesResource, roleBindingsResource, anyWorkload} {
		if !slices.ContainsFunc(namespaces, func(namespace string) bool { return !d.whole[Scope{resource, namespace}] }) {
			d.whole[Scope{resource, ""}] = true
		}
	}
}

func (d dump) doubt(resource, namespace string) error {
	switch {
	case resource == discoveryResource || resource == csvsResource || resource == pspsResource:
		return nil
	case resource == webhooksResource:
		return gap.ErrOutOfScope
	case isWorkloadResource(resource):
		resource = anyWorkload
	}
	noSuchNamespace := namespace != "" && d.whole[Scope{namespacesResource, ""}] && !d.namespaces[namespace]
	if d.whole[Scope{resource, ""}] || d.whole[Scope{resource, namespace}] || noSuchNamespace {
		return nil
	}
	return gap.Error{Kind: report.NotKnown, Why: "the files come from a cluster, and may not hold all its " + resource}
}

// partialKinds returns the kinds that a diagnosis reads and that the dump may not hold for the whole cluster.
func (d dump) partialKinds() []string {
	kinds := []string{namespacesResource, accountsResource, anyWorkload, rolesResource, roleBindingsResource, clusterRolesResource, clusterRoleBindingsResource}
	return slices.DeleteFunc(kinds, func(resource string) bool { return d.whole[Scope{resource, ""}] })
}

// Request returns, for a partial dump or a bare text, the command whose output would make it whole. Otherwise it is empty.
func (v *View) Request() string {
	if v.Stored == nil {
		return ""
	}
	d, isDump := v.Stored.extent.(dump)
	if !isDump && !v.IsNone() || len(d.partialKinds()) == 0 {
		return ""
	}
	kinds := d.partialKinds()
	if v.Stored.APIs.Serves(distro.SCCGroup) && !d.whole[Scope{sccsResource, ""}] {
		kinds = append(kinds, sccsResource)
	}
	if v.GuessesAPIs() {
		kinds = append(kinds, "customresourcedefinitions") // They show which other projects' APIs are served.
	}
	return "kubectl get " + strings.Replace(strings.Join(kinds, ","), anyWorkload, "deployments,statefulsets,daemonsets,cronjobs,jobs", 1) + " -A -o yaml"
}

// Advice says what to do with the command that Request gives.
func Advice(request string) string {
	return "ask for the output of kubectl rbacdoctor snapshot, or add that of " + request
}

// IsBundle reports whether the view is of what a vendor's collector has chosen, and not the user.
func (v *View) IsBundle() bool { return v.Stored != nil && v.Stored.collected }

// adoptOrphans lets a pod stand for its controller where the files lack that.
func (s *Snapshot) adoptOrphans() {
	known := map[rbac.Ref]bool{}
	for i := range s.Workloads {
		known[s.Workloads[i].identity()] = true
	}
	for i := range s.Workloads {
		w := &s.Workloads[i]
		if !w.managed || w.Controller == "" || w.IsStaticPod() {
			continue
		}
		// A ReplicaSet or a Job has its own controller's name, with a suffix.
		kind, name, _ := strings.Cut(w.Controller, "/")
		above := map[string]string{"ReplicaSet": "Deployment/", "Job": "CronJob/"}[kind] + name[:max(strings.LastIndex(name, "-"), 0)]
		w.orphan = !known[rbac.Ref{Namespace: w.Namespace, Name: w.Controller}] && !known[rbac.Ref{Namespace: w.Namespace, Name: above}]
		w.managed = !w.orphan
	}
}

// addProvenAccounts adds the accounts of pods that run, where the files lack them. Admission has seen each.
func (s *Snapshot) addProvenAccounts() {
	known := map[rbac.Ref]bool{}
	for _, account := range s.Accounts {
		known[account.Ref] = true
	}
	for i := range s.Workloads {
		w := &s.Workloads[i]
		if ref := rbac.Ref(w.Account()); w.Kind == "Pod" && w.HasPods && !w.Finished && !w.IsStaticPod() && !known[ref] && s.doubt(accountsResource, w.Namespace) != nil {
			known[ref], s.Accounts = true, append(s.Accounts, Account{Ref: ref})
		}
	}
}
