package subject

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// IsKnownController reports whether the account has the name of one of kube-controller-manager's.
func IsKnownController(account probe.Account) bool {
	const controllers = " attachdetach bootstrap-signer certificate clusterrole-aggregation cronjob daemon-set deployment device-taint-eviction disruption" +
		" endpoint endpointslice endpointslicemirroring ephemeral-volume expand generic-garbage-collector horizontal-pod-autoscaler job" +
		" legacy-service-account-token-cleaner namespace node persistent-volume-binder pod-garbage-collector pv-protection pvc-protection" +
		" replicaset replication resource-claim resourcequota root-ca-cert-publisher route selinux-warning service service-account service-cidrs" +
		" statefulset storage-version-migrator token-cleaner ttl ttl-after-finished validatingadmissionpolicy-status volumeattributesclass-protection "
	return account.Namespace == metav1.NamespaceSystem && strings.Contains(controllers, " "+strings.TrimSuffix(account.Name, "-controller")+" ")
}

// IsKubernetesController also knows the controllers of later releases, by the binding that the API server gives each.
func (s *Subject) IsKubernetesController(index *rbac.Index) bool {
	return IsKnownController(s.Account) || s.Account.Namespace == metav1.NamespaceSystem &&
		slices.ContainsFunc(index.DirectBindings(s.Account), func(b *rbac.Binding) bool { return strings.HasPrefix(b.RoleName, "system:controller:") })
}
