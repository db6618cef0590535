package cluster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// taken returns objects as kubectl get prints them. Each is "KIND NAME" or "KIND NAMESPACE/NAME".
func taken(objects ...string) string {
	list := "kind: List\nitems:\n"
	for _, object := range objects {
		kind, name, _ := strings.Cut(object, " ")
		namespace, name, namespaced := strings.Cut(name, "/")
		if !namespaced {
			namespace, name = "", namespace
		}
		fields := ""
		if strings.Contains(kind, "Role") {
			fields = ", apiVersion: rbac.authorization.k8s.io/v1"
		}
		if strings.HasSuffix(kind, "Binding") {
			fields += ", roleRef: {kind: ClusterRole, name: r}"
		}
		list += fmt.Sprintf("- {kind: %s, metadata: {namespace: %q, name: %q, uid: '1'}%s}\n", kind, namespace, name, fields)
	}
	return list
}

func TestWhenAbsentMeansMissing(t *testing.T) {
	const snapshot = `{"apiVersion": "rbacdoctor/v1", "kind": "Snapshot", "formatVersion": 1, "namespace": "web", "unread": {"clusterrolebindings": "forbidden"},
		"serviceAccounts": [], "workloads": [], "clusterRoles": [], "roles": [], "clusterRoleBindings": [], "roleBindings": []}`
	for _, c := range []struct {
		name, files string
		// missing lists what is then known not to exist. All else is unknown.
		missing string
	}{
		{"rendered manifests", inline.App("1"), "account-web account-db role-web role-db cluster-role binding-web binding-db cluster-binding"},
		{"kubectl get all", taken("Deployment web/app"), ""},
		{"one account by name", taken("ServiceAccount web/app"), ""},
		{"one namespace's accounts", taken("ServiceAccount web/default"), "account-web"},
		{"all cluster bindings", taken("ClusterRoleBinding cluster-admin", "ClusterRole cluster-admin"), "cluster-binding"},
		{"all cluster roles", taken("ClusterRole cluster-admin", "ClusterRole system:discovery", "ClusterRoleBinding app"), "cluster-role"},
		{"one namespace's bindings", taken("RoleBinding web/app"), "binding-web"},
		{"a list of objects by name", taken("RoleBinding web/app", "ClusterRoleBinding app"), ""},
		{"a chart, and a namespace from the cluster", inline.App("1") + "\n---\n" + taken("Namespace web"), "account-web account-db role-web role-db cluster-role binding-web binding-db cluster-binding"},
		{"one binding by name", "{kind: RoleBinding, metadata: {namespace: web, name: app, uid: '1'}, roleRef: {kind: Role, name: r}}", ""},
		{"all namespaces' roles", taken("Role kube-system/a", "Role kube-public/a"), "role-web role-db"},
		{"all namespaces, and no db", taken("Namespace kube-system", "Namespace kube-public", "Namespace web"), "account-db role-db binding-db"},
		{"a snapshot of one namespace", snapshot, "account-web role-web cluster-role binding-web binding-db"},
	} {
		view, ctx := inline.View(t, c.files), t.Context()
		var missing []string
		note := func(what string, err error) {
			if errors.Is(err, cluster.ErrNotFound) {
				missing = append(missing, what)
			} else if err == nil || gap.KindOf(err) == report.Unanswered {
				t.Errorf("%s: %s gave %v", c.name, what, err)
			}
		}
		for _, namespace := range []string{"web", "db"} {
			ref := rbac.Ref{Namespace: namespace, Name: "absent"}
			_, accountErr := view.Accounts.Get(ctx, ref)
			_, roleErr := view.Role(ctx, ref)
			_, bindingErr := view.RoleBindings.Get(ctx, ref)
			note("account-"+namespace, accountErr)
			note("role-"+namespace, roleErr)
			note("binding-"+namespace, bindingErr)
		}
		_, roleErr := view.Role(ctx, rbac.Ref{Name: "absent"})
		_, bindingErr := view.ClusterRoleBindings.Get(ctx, rbac.Ref{Name: "absent"})
		note("cluster-role", roleErr)
		note("cluster-binding", bindingErr)
		if slices.Sort(missing); !slices.Equal(missing, slices.Sorted(strings.FieldsSeq(c.missing))) {
			t.Errorf("%s: known to be missing are %q, want %q", c.name, missing, c.missing)
		}
	}
}

func TestAPartialDumpKeepsWhatTheClusterAggregated(t *testing.T) {
	view := inline.View(t,
		"{kind: ClusterRole, metadata: {name: sum, uid: '1'}, aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}, rules: ["+inline.Rule("get", "pods, nodes")+"]}",
		"{kind: ClusterRole, metadata: {name: part, uid: '2', labels: {a: b}}, rules: ["+inline.Rule("get", "pods")+"]}")
	if sum, _ := view.Role(t.Context(), rbac.Ref{Name: "sum"}); !(probe.Check{Verb: "get", Resource: "nodes"}).AllowedByAny(sum.Rules) {
		t.Errorf("it lost the rule of a part that is out of sight: %v", sum.Rules)
	}
	if _, err := view.Role(t.Context(), rbac.Ref{Name: "view"}); gap.KindOf(err) != report.NotKnown {
		t.Errorf("the cluster's own view is not known, but got %v", err)
	}
}

func TestAMistypedRBACVersionIsRefused(t *testing.T) {
	for apiVersion, refused := range map[string]bool{
		"rbac.authorization.k8s.io/v1": false, "rbac.authorization.k8s.io/v1beta1": false, "iam.aws.upbound.io/v1beta1": false, "authorization.openshift.io/v1": false,
		"rbac.kubernetes.io/v1": true, "rabc.authorization.io/v1": true, "rbac.authorization.k8s.io/v1/": true,
		"v1": true, "rbac/v1": true, "rbac.authorization.k8s.io": true, "rbac.authorization.k8s.io/v2": true, "rbac.authorisation.k8s.io/v1": true,
		"authorization.k8s.io/v1": true, "rbac.authorization.k8.io/v1": true, "RBAC.authorization.k8s.io/v1": true,
	} {
		_, err := inline.Files(t, "{apiVersion: "+apiVersion+", kind: Role, metadata: {name: r}}").Cluster("web", nil)
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "write rbac.authorization.k8s.io/v1") {
			t.Errorf("%s: got %v", apiVersion, err)
		}
	}
}
