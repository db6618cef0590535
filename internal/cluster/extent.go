package cluster

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The resources, as snapshots name them.
const (
	namespacesResource          = "namespaces"
	accountsResource            = "serviceaccounts"
	rolesResource               = "roles"
	roleBindingsResource        = "rolebindings"
	clusterRolesResource        = "clusterroles"
	clusterRoleBindingsResource = "clusterrolebindings"
	sccsResource                = "securitycontextconstraints"
	pspsResource                = "podsecuritypolicies"
	csvsResource                = "clusterserviceversions"
	webhooksResource            = "validatingwebhookconfigurations"
	templatesResource           = "podsecurityadmissionconfigurationtemplates"
	discoveryResource           = "discovery"
)

// An extent says whether absent from the files means absent from the cluster.
type extent interface {
	// doubt returns nil if the files hold every object of the resource in the namespace, or in the
	// whole cluster for "". Otherwise it says why they may not.
	doubt(resource, namespace string) error
}

// nothing is the extent of a diagnosis that has only a text to go by.
type nothing struct{}

func (nothing) doubt(string, string) error { return gap.ErrOutOfScope }

// recorded is the extent of a snapshot, which says itself what it lacks.
type recorded struct {
	unread    map[string]string
	namespace string
}

// What a snapshot records of a read that failed.
const (
	readForbidden = "forbidden"
	readFailed    = "the request failed"
)

func (r recorded) doubt(resource, namespace string) error {
	// A snapshot of one namespace still has every role and binding that reaches its accounts.
	limited := resource == namespacesResource || resource == accountsResource || resource == csvsResource || isWorkloadResource(resource)
	if limited && r.namespace != "" && namespace != r.namespace {
		return gap.Error{Kind: report.NotKnown, Why: "the snapshot is limited to namespace " + r.namespace}
	}
	why, unread := r.unread[resource]
	if !unread {
		return nil
	}
	doubt := gap.Error{Kind: report.Unanswered, Why: fmt.Sprintf("the snapshot lacks %s: %s", resource, why)}
	if why == readForbidden {
		doubt.Kind = report.NotPermitted
	}
	return doubt
}

// rendered is the extent of manifests that were never applied. They are the whole install, so an RBAC object
// that they lack does not exist. They say nothing of the cluster around it.
type rendered struct{ hasAccounts bool }

func (r rendered) doubt(resource, _ string) error {
	switch {
	case resource == namespacesResource || resource == webhooksResource:
		return gap.ErrOutOfScope
	case resource == templatesResource:
		return gap.Error{Kind: report.NotKnown, Why: "the files do not hold it"}
	case resource == accountsResource && !r.hasAccounts:
		return gap.Error{Kind: report.NotKnown, Why: "the files hold no ServiceAccount"}
	}
	return nil
}

// dump is the extent of objects that were taken from a cluster, as with kubectl get. Whoever took them chose
// the kinds and the namespaces, so each is partial unless the objects show otherwise.
type dump struct {
	whole      map[scope]bool
	namespaces map[string]bool
}

// scope is a resource in one namespace, or in the whole cluster for "".
type scope struct{ resource, namespace string }

// anyWorkload stands for all kinds of workload. Most namespaces have only some, so no kind's absence is a sign.
const anyWorkload = "workloads"

// isDump reports whether the install comes from a cluster. A rendered chart stays whole beside a cluster's
// Namespace or CRDs, but not beside its workloads, accounts or RBAC objects.
func isDump(objects []manifest.Object) bool {
	var taken, installTaken, installRendered bool
	for _, o := range objects {
		_, isWorkload := KindOfWorkload(o.Kind)
		ofInstall := isWorkload || o.Group == rbacGroup || strings.HasSuffix(o.Kind, "Binding") || o.Kind == "ServiceAccount" || o.Kind == "ClusterServiceVersion"
		taken, installTaken, installRendered = taken || o.FromCluster, installTaken || ofInstall && o.FromCluster, installRendered || ofInstall && !o.FromCluster
	}
	return installTaken || taken && !installRendered
}

// dumpOf takes a kind as whole where the dump holds objects that every cluster has and that nobody asks for
// by name: the ClusterRoleBinding cluster-admin, a namespace's account default, the roles of kube-public.
// Roles and RoleBindings have no such object in an ordinary namespace, so there a list of them is the sign.
// It is none if the same list has only some of another kind, since it was then made by name or by label.
func dumpOf(objects []manifest.Object, workloads []Workload) dump {
	d := dump{whole: map[scope]bool{}, namespaces: map[string]bool{}}
	objects = slices.DeleteFunc(slices.Clone(objects), func(o manifest.Object) bool { return !o.FromCluster })
	held := map[string]bool{}
	for _, o := range objects {
		switch held[o.Kind+" "+o.Name] = true; {
		case o.Kind == "Namespace":
			d.namespaces[o.Name] = true
		case o.Kind == "ServiceAccount" && o.Name == DefaultAccount:
			d.whole[scope{accountsResource, o.Namespace}] = true
		}
	}
	d.whole[scope{namespacesResource, ""}] = d.namespaces[metav1.NamespaceSystem] && d.namespaces[metav1.NamespacePublic]
	d.whole[scope{clusterRoleBindingsResource, ""}] = held["ClusterRoleBinding cluster-admin"]
	// Operators bind the ClusterRole cluster-admin, so it may have been asked for by name.
	d.whole[scope{clusterRolesResource, ""}] = held["ClusterRole cluster-admin"] && held["ClusterRole system:discovery"]
	d.whole[scope{sccsResource, ""}] = held["SecurityContextConstraints privileged"]

	scopeOf := func(o manifest.Object) scope { return scope{strings.ToLower(o.Kind) + "s", o.Namespace} }
	selective := map[string]bool{}
	for _, o := range objects {
		if strings.HasPrefix(o.Kind, "ClusterRole") && !d.whole[scopeOf(o)] {
			selective[o.Source.File] = true
		}
	}
	for _, o := range objects {
		if o.Listed && o.Group == rbacGroup && o.Namespace != "" && !selective[o.Source.File] {
			d.whole[scopeOf(o)] = true
		}
	}
	for i := range workloads {
		if w := &workloads[i]; !w.managed {
			d.whole[scope{anyWorkload, w.Namespace}] = true
		}
	}
	for _, resource := range []string{accountsResource, rolesResource, roleBindingsResource} {
		d.whole[scope{resource, ""}] = d.whole[scope{resource, metav1.NamespaceSystem}] && d.whole[scope{resource, metav1.NamespacePublic}]
	}
	// Nothing runs in kube-public, so for workloads any second namespace is the sign.
	d.whole[scope{anyWorkload, ""}] = d.whole[scope{anyWorkload, metav1.NamespaceSystem}] &&
		slices.ContainsFunc(workloads, func(w Workload) bool { return w.Namespace != metav1.NamespaceSystem })
	return d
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
	noSuchNamespace := namespace != "" && d.whole[scope{namespacesResource, ""}] && !d.namespaces[namespace]
	if d.whole[scope{resource, ""}] || d.whole[scope{resource, namespace}] || noSuchNamespace {
		return nil
	}
	return gap.Error{Kind: report.NotKnown, Why: "the files come from a cluster, and may not hold all its " + resource}
}

// partialKinds returns the kinds that a diagnosis reads and that the dump may not hold for the whole cluster.
func (d dump) partialKinds() []string {
	kinds := []string{namespacesResource, accountsResource, anyWorkload, rolesResource, roleBindingsResource, clusterRolesResource, clusterRoleBindingsResource}
	return slices.DeleteFunc(kinds, func(resource string) bool { return d.whole[scope{resource, ""}] })
}

// WhatToAskFor returns, for a partial dump, the commands whose output would be whole.
func (v *View) WhatToAskFor() (advice string, partial bool) {
	if v.Stored == nil {
		return "", false
	}
	d, isDump := v.Stored.extent.(dump)
	if !isDump || len(d.partialKinds()) == 0 {
		return "", false
	}
	kinds := strings.Replace(strings.Join(d.partialKinds(), ","), anyWorkload, "deployments,statefulsets,daemonsets,cronjobs,jobs", 1)
	kinds += ",customresourcedefinitions" // They show which other projects' APIs are served.
	return "ask for the output of kubectl rbacdoctor snapshot, or add that of kubectl get " + kinds + " -A -o yaml", true
}

func isWorkloadResource(resource string) bool {
	return slices.ContainsFunc(WorkloadKinds(), func(kind WorkloadKind) bool { return kind.Resource == resource })
}

// doubtAboutRole says why a role that the files lack may exist all the same, and is nil if it does not.
func (s *Snapshot) doubtAboutRole(ref rbac.Ref) error {
	switch extent := s.extent.(type) {
	case rendered:
		if ref.BuiltIn() {
			return gap.Error{Kind: report.NotKnown, Why: "the files lack the built-in " + ref.AsRole()}
		}
	case recorded:
		// Of other namespaces' Roles, a limited snapshot keeps only those that its bindings refer to.
		referredTo := slices.ContainsFunc(s.RoleBindings, func(b rbac.Binding) bool { return b.Role() == ref })
		if ref.Namespace != "" && extent.namespace != "" && ref.Namespace != extent.namespace && !referredTo {
			return extent.doubt(accountsResource, ref.Namespace)
		}
	}
	return nil
}
