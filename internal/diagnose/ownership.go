package diagnose

import (
	"cmp"
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// addOwnership adds what the admission plugin OwnerReferencesPermissionEnforcement asks for.
func (e *exam) addOwnership(owns *catalog.Ownership, template need) {
	template.Code, template.ownership = report.OwnerReference, owns
	template.evidence = []string{"it sets owner references to a " + owns.Kind}
	if !owns.NonBlocking {
		finalizers := probe.Check{Verb: "update", Group: schema.FromAPIVersionAndKind(owns.APIVersion, "").Group, Resource: owns.Resource, Subresource: "finalizers"}
		if !owns.ClusterScoped {
			finalizers.Namespace = owns.Namespace
		}
		e.require(template, finalizers)
	}
	for _, child := range owns.Children {
		if owns.Adopts {
			e.require(template, onChild("delete", child, owns.Namespace))
		}
	}
}

func onChild(verb, child, namespace string) probe.Check {
	group, resource, grouped := strings.Cut(child, "/")
	if !grouped {
		group, resource = "", child
	}
	return probe.Check{Verb: verb, Group: group, Resource: resource, Namespace: namespace}
}

// weighOwnership drops the denied needs for owner references, unless the cluster enforces them.
func (e *exam) weighOwnership(ctx context.Context) {
	lacking := func(n *need) bool { return n.ownership != nil && e.verdicts[n.Check].Outcome != probe.Allowed }
	if !slices.ContainsFunc(e.needs, lacking) {
		return
	}
	enforced, known := e.env.distros.EnforcesOwnerReferences(), false
	words := map[*catalog.Ownership]string{}
	for _, n := range e.needs {
		if _, tried := words[n.ownership]; !lacking(n) || tried || !e.dryRuns() || known && !enforced {
			continue
		}
		refusal, answered := e.tryOwnership(ctx, n)
		enforced, known = enforced || refusal != nil, known || answered
		if words[n.ownership] = ""; refusal != nil && refusal.Topic != denial.AbsentObject {
			n.evidence = append(slices.Clone(n.evidence), "dry run: "+refusal.Text)
		}
	}
	if !enforced {
		e.needs = slices.DeleteFunc(e.needs, lacking)
		if !known {
			e.skip("rights for owner references, which the account lacks", "no dry run could show whether the cluster enforces them; OpenShift always does")
		}
	}
}

// tryOwnership creates a child with the owner reference. The child is a stand-in, so no other refusal counts.
func (e *exam) tryOwnership(ctx context.Context, n *need) (refusal *denial.Denial, answered bool) {
	owns := n.ownership
	owner := metav1.OwnerReference{APIVersion: owns.APIVersion, Kind: owns.Kind, Name: probeName, UID: "00000000-0000-0000-0000-000000000000", BlockOwnerDeletion: ptr.To(true)}
	if n.Check.Verb == "delete" {
		// That right is checked on updates alone. An owner of no known kind shows the plugin on a create.
		owner.APIVersion, owner.Kind = "rbacdoctor.invalid/v1", "Nothing"
	}
	meta := metav1.ObjectMeta{Name: probeName, OwnerReferences: []metav1.OwnerReference{owner}}
	for _, child := range appendNew(slices.Clone(owns.Children), "configmaps", "services", "serviceaccounts") {
		apiVersion, kind, object := standInChild(child, meta)
		if object == nil {
			continue
		}
		namespace := cmp.Or(owns.Namespace, e.account.Namespace)
		if kind == rbac.ClusterRoleKind {
			namespace = ""
		}
		_, err := e.prober.DryRun(ctx, create(apiVersion, kind, namespace, object))
		if apierrors.IsNotFound(err) && namespace != "" {
			_, err = e.prober.DryRun(ctx, create(apiVersion, kind, e.account.Namespace, object))
		}
		if err == nil || apierrors.IsAlreadyExists(err) {
			return nil, true
		}
		if found, recognised := refusalIn(err); recognised && found.Kind == denial.OwnerReference {
			return &found, true
		}
	}
	return nil, false
}

// probeName names the objects of dry runs that stand for any of their kind.
const probeName = "rbacdoctor-dry-run"

// standInChild returns the least that the server accepts of a kind, or nil.
func standInChild(child string, meta metav1.ObjectMeta) (apiVersion, kind string, object runtime.Object) {
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app": probeName}}
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: selector.MatchLabels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: probeName, Image: probeName}}},
	}
	switch child {
	case "configmaps":
		return "v1", "ConfigMap", &corev1.ConfigMap{ObjectMeta: meta}
	case "serviceaccounts":
		return "v1", "ServiceAccount", &corev1.ServiceAccount{ObjectMeta: meta}
	case "services":
		return "v1", "Service", &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone}}
	case "apps/deployments":
		return "apps/v1", "Deployment", &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{Selector: selector, Template: template}}
	case "apps/daemonsets":
		return "apps/v1", "DaemonSet", &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{Selector: selector, Template: template}}
	case "apps/statefulsets":
		return "apps/v1", "StatefulSet", &appsv1.StatefulSet{ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{Selector: selector, Template: template}}
	case rbacv1.GroupName + "/roles":
		return rbacAPI, rbac.RoleKind, &rbacv1.Role{ObjectMeta: meta}
	case rbacv1.GroupName + "/clusterroles":
		return rbacAPI, rbac.ClusterRoleKind, &rbacv1.ClusterRole{ObjectMeta: meta}
	}
	return "", "", nil
}
