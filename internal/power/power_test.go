package power

import (
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// checkOf reads "VERB [GROUP:]RESOURCE[/SUBRESOURCE] [NAME] [@NAMESPACE]", or "VERB /PATH".
func checkOf(text string) probe.Check {
	text, namespace, _ := strings.Cut(text, " @")
	words := append(strings.Fields(text), "")
	if strings.HasPrefix(words[1], "/") {
		return probe.Check{Verb: words[0], Path: words[1]}
	}
	group, target, grouped := strings.Cut(words[1], ":")
	if !grouped {
		group, target = "", group
	}
	resource, subresource, _ := strings.Cut(target, "/")
	return probe.Check{Verb: words[0], Group: group, Resource: resource, Subresource: subresource, Name: words[2], Namespace: namespace}
}

func TestWhatIsHarmless(t *testing.T) {
	scale := NewScale(cluster.BuiltInIndex())
	for text, want := range map[string]bool{
		"list pods @web": true, "get pods/log @web": true, "create events @web": true, "update coordination.k8s.io:leases @web": true, "update configmaps app-lock @web": true,
		"list pods": false, "list pods @db": false, "get secrets @web": false, "get pods/exec @web": false, "list * @web": false, "* events @web": false,
		"update configmaps @web": false, "update configmaps blocklist @web": false, "delete configmaps app-lock @web": false,
		"update namespaces/finalize web @web": false, "create pods/binding @web": false, "list helm.cattle.io:helmcharts @web": false,
	} {
		if got := scale.Harmless(checkOf(text), "web"); got != want {
			t.Errorf("%s: harmless is %t", text, got)
		}
	}
	for _, namespace := range []string{"kube-system", "openshift", "openshift-config", "cattle-system"} {
		if scale.Harmless(checkOf("create events @"+namespace), namespace) || !scale.Harmless(checkOf("list pods @"+namespace), namespace) {
			t.Errorf("in %s only reads are harmless", namespace)
		}
	}
}

func TestWhatRanksWithWhat(t *testing.T) {
	const delegates = "create rbac.authorization.k8s.io:clusterroles, create rbac.authorization.k8s.io:clusterrolebindings"
	scale := NewScale(cluster.BuiltInIndex())
	for _, c := range []struct{ held, within, beyond string }{
		{"get /healthz", "get /version, create authorization.k8s.io:selfsubjectaccessreviews", "get nodes, get /metrics"},
		{"list nodes", "list storage.k8s.io:storageclasses, get configmaps extension-apiserver-authentication @kube-system", "get configmaps @kube-system, get nodes/proxy, get /logs"},
		{"list pods", "list configmaps, get pods/log", "list secrets, create events, delete pods, get pods/exec, list example.com:widgets, list *"},
		{"delete pods", "deletecollection pods", "list pods, create pods, delete secrets, delete services"},
		{"get secrets tls", "watch secrets tls @db", "get secrets, get secrets other, update secrets tls, list pods"},
		{"update services", "create endpoints, update configmaps @web, patch apps:deployments/status", "update configmaps @kube-system, create configmaps, get secrets, create pods/binding"},
		{"list secrets", "update services", "create pods, create secrets"},
		{"patch apps:deployments/scale", "update apps:deployments/scale", "patch apps:deployments, get secrets"},
		{"create pods", "create secrets, create pods/exec, update configmaps", "update namespaces, create rbac.authorization.k8s.io:roles, impersonate serviceaccounts"},
		{delegates, "update namespaces, use security.openshift.io:securitycontextconstraints anyuid",
			"use security.openshift.io:securitycontextconstraints privileged, use security.openshift.io:securitycontextconstraints, escalate rbac.authorization.k8s.io:clusterroles, create security.openshift.io:securitycontextconstraints, impersonate:user-info authentication.k8s.io:users"},
		{"list example.com:widgets", "get example.com:gadgets", "update example.com:widgets, list other.example:widgets, list pods"},
		{"update example.com:widgets", "delete example.com:gadgets, approve example.com:signers", "create other.example:widgets, create events"},
		{"update argoproj.io:workflows", "list argoproj.io:applications", "create argoproj.io:applications"},
		{"* *:*", "impersonate groups, create helm.cattle.io:helmcharts", ""},
	} {
		var checks []probe.Check
		for text := range strings.SplitSeq(c.held, ", ") {
			checks = append(checks, checkOf(text))
		}
		holdings := scale.Holdings(rbac.Rules(checks)[0].Rules)
		for list, want := range map[string]bool{c.within: true, c.beyond: false} {
			for text := range strings.SplitSeq(list, ", ") {
				if text != "" && holdings.RankWith(checkOf(text)) != want {
					t.Errorf("holding %s: %s ranks with that is %t", c.held, text, !want)
				}
			}
		}
	}
}

func TestRisk(t *testing.T) {
	for text, want := range map[string]string{
		"get pods": "", "update apps:deployments/status": "", "update configmaps @web": "", "update configmaps @kube-system": "aws-auth",
		"list secrets": "read Secrets", "get *:*": "read Secrets", "create */exec": "run commands", "* batch:jobs": "run pods", "* *:*": "anything",
		"create serviceaccounts/token": "tokens", "impersonate groups": "act as others", "bind rbac.authorization.k8s.io:clusterroles": "cluster-admin",
		"delete resourcequotas": "quotas", "impersonate-on:serviceaccount:get pods": "act as others", "impersonate:user-info authentication.k8s.io:users": "act as others",
	} {
		if got := Risk([]probe.Check{checkOf(text)}); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: the risk is %q, want %q", text, got, want)
		}
	}
}
