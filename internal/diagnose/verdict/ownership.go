package verdict

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// keepEnforcedOwnership drops the unmet needs for owner references, unless the cluster enforces them.
// OpenShift always does. Elsewhere only a dry run can tell, and without one the question stays open.
func keepEnforcedOwnership(ctx context.Context, judge Judge, s *subject.Subject, needs []need.Need, known answers) ([]need.Need, []gap.Gap) {
	unmet := func(n need.Need) bool { return n.Ownership != nil && !known.allowed(n.Check) }
	if !slices.ContainsFunc(needs, unmet) {
		return needs, nil
	}
	needs = slices.Clone(needs)
	enforced := s.Env.Distros.EnforcesOwnerReferences()
	var undecided error = gap.Error{Kind: report.NotKnown, Why: "no dry run could show whether the cluster enforces them; OpenShift always does"}
	tried := map[*catalog.Ownership]bool{}
	for i := range needs {
		n := &needs[i]
		if judge.DryRunner == nil || !unmet(*n) || tried[n.Ownership] || undecided == nil && !enforced {
			continue
		}
		tried[n.Ownership] = true
		refusal, err := tryOwnership(ctx, judge, s.Account, n)
		if err == nil {
			undecided = nil
		} else if undecided != nil {
			undecided = gap.Worst(undecided, err)
		}
		if enforced = enforced || refusal != nil; refusal != nil && refusal.Topic != denial.AbsentObject {
			n.Evidence = append(slices.Clone(n.Evidence), "dry run: "+refusal.Text)
		}
	}
	if judge.DryRunner != nil && !enforced && gap.KindOf(undecided) == report.NotKnown {
		enforced, undecided = askWithAPod(ctx, judge, s, undecided)
	}
	if enforced {
		return needs, nil
	}
	gaps := gap.Of("rights for owner references, which the account is not known to hold", undecided)
	// Files never show admission. That is no gap in an install which is as upstream ships it.
	if len(gaps) > 0 && judge.Method == probe.Offline && !slices.ContainsFunc(needs, func(n need.Need) bool { return unmet(n) && !n.Ownership.Ungranted }) {
		gaps[0].Kind = ""
	}
	return slices.DeleteFunc(needs, unmet), gaps
}

// askWithAPod is for an account that may create no stand-in child. The plugin is on or off for the whole cluster, so a
// controller of pods can ask: only the plugin refuses an owner of no known kind.
func askWithAPod(ctx context.Context, judge Judge, s *subject.Subject, undecided error) (enforced bool, _ error) {
	creator, err := judge.Cluster.DryRunnerFor(ctx, probe.Account{Namespace: metav1.NamespaceSystem, Name: "replicaset-controller"})
	if err != nil {
		return false, gap.Worst(undecided, err)
	}
	owner := metav1.OwnerReference{APIVersion: unknownAPI, Kind: unknownKind, Name: need.Placeholder, UID: placeholderUID, BlockOwnerDeletion: new(true)}
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: s.Account.Namespace, Name: need.Placeholder, OwnerReferences: []metav1.OwnerReference{owner}}, Spec: restrictedPod(s.Account)}
	_, err = creator.DryRunPod(ctx, pod)
	if got := judge.readAnswer(err); !got.passed() && got.refusal.Kind != denial.OwnerReference {
		return false, gap.Worst(undecided, got.inconclusive())
	}
	return err != nil, nil
}

const (
	unknownAPI, unknownKind = "rbacdoctor.invalid/v1", "Nothing"
	placeholderUID          = "00000000-0000-0000-0000-000000000000"
)

// tryOwnership creates a child with the owner reference, and returns the plugin's refusal, or nil if the child is
// admitted. The child is a stand-in, so any other refusal says nothing, and the next kind is tried.
func tryOwnership(ctx context.Context, judge Judge, account probe.Account, n *need.Need) (*Refusal, error) {
	owns := n.Ownership
	owner := metav1.OwnerReference{APIVersion: owns.APIVersion, Kind: owns.Kind, Name: need.Placeholder, UID: placeholderUID, BlockOwnerDeletion: new(true)}
	if n.Check.Verb == "delete" {
		// That right is checked on updates alone. An owner of no known kind shows the plugin on a create.
		owner.APIVersion, owner.Kind = unknownAPI, unknownKind
	}
	meta := metav1.ObjectMeta{Name: need.Placeholder, OwnerReferences: []metav1.OwnerReference{owner}}
	var failure error
	for _, child := range distinct.Append(slices.Clone(owns.Children), "configmaps", "services", "serviceaccounts") {
		apiVersion, kind, object := standInChild(child, meta)
		if object == nil {
			continue
		}
		namespace := cmp.Or(owns.Namespace, account.Namespace)
		if kind == rbac.ClusterRoleKind {
			namespace = ""
		}
		_, err := judge.DryRunner.DryRun(ctx, need.Create(apiVersion, kind, namespace, object))
		if apierrors.IsNotFound(err) && namespace != "" {
			_, err = judge.DryRunner.DryRun(ctx, need.Create(apiVersion, kind, account.Namespace, object))
		}
		switch got := judge.readAnswer(err); {
		case got.passed():
			return nil, nil
		case got.refusal.Kind == denial.OwnerReference:
			return &got.refusal, nil
		default:
			failure = gap.Worst(failure, got.inconclusive())
		}
	}
	return nil, failure
}

// restrictedPod passes every level of Pod Security.
func restrictedPod(account probe.Account) corev1.PodSpec {
	return corev1.PodSpec{ServiceAccountName: account.Name, Containers: []corev1.Container{{
		Name: need.Placeholder, Image: need.Placeholder,
		SecurityContext: &corev1.SecurityContext{
			RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}}}
}

// standInChild returns the least that the server accepts of a kind, or nil.
func standInChild(child string, meta metav1.ObjectMeta) (apiVersion, kind string, object runtime.Object) {
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app": need.Placeholder}}
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: selector.MatchLabels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: need.Placeholder, Image: need.Placeholder}}},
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
		return rbacv1.SchemeGroupVersion.String(), rbac.RoleKind, &rbacv1.Role{ObjectMeta: meta}
	case rbacv1.GroupName + "/clusterroles":
		return rbacv1.SchemeGroupVersion.String(), rbac.ClusterRoleKind, &rbacv1.ClusterRole{ObjectMeta: meta}
	}
	return "", "", nil
}
