package question

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

func served() cluster.APIs {
	apis := cluster.BuiltInAPIs()
	apis["cert-manager.io"] = map[string]cluster.APIResource{"certificates": {Kind: "Certificate", Namespaced: true, ShortNames: []string{"cert"}}}
	apis["knative.dev"] = map[string]cluster.APIResource{"certificates": {Kind: "Certificate", Namespaced: true}, "services": {Kind: "Service", Namespaced: true}}
	apis["user.openshift.io"] = map[string]cluster.APIResource{"users": {Kind: "User"}}
	return apis
}

// described returns the checks that decide the answers, and then the notes or the error.
func described(words string) string {
	asked, err := Parse(strings.Fields(words))
	if err != nil {
		return err.Error()
	}
	questions, err := asked.Resolve(Context{APIs: served(), Namespace: "n"})
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, q := range questions {
		for _, want := range q.Wants {
			if want.Optional == "" {
				parts = append(parts, strings.Replace(want.Check.String(), " in namespace n", "@n", 1))
			}
		}
		for _, note := range q.Notes {
			parts = append(parts, note.Why)
		}
	}
	return strings.Join(parts, "; ")
}

func TestWords(t *testing.T) {
	const asWritten = "discovery does not list it, so it was asked as written"
	for words, want := range map[string]string{
		"get,list po":                     "get pods@n; list pods@n",
		"get svc":                         "get services@n",
		"get services.knative":            "get services.knative.dev@n",
		"get deployments.v1.apps/scale a": `get deployments.apps/scale "a"@n`,
		"get pods.v1.":                    "get pods@n",
		"get cert":                        "get certificates.cert-manager.io@n",
		"get Certificate":                 "get certificates.cert-manager.io@n; Certificate names that too, and was taken as certificates.cert-manager.io",
		"list no":                         "list nodes",
		"bind clusterroles view":          `bind clusterroles.rbac.authorization.k8s.io "view"@n`,
		"impersonate users bob":           `impersonate users "bob"`,
		"* *":                             "* *.*@n",
		"get /metrics":                    "get /metrics",
		"get pods.apps":                   "get pods.apps@n; " + asWritten + "; did you mean pods?",
		"get pods.metrics.k8s.io":         "get pods.metrics.k8s.io@n; " + asWritten,
		"get pods/logs":                   "get pods/logs@n; it was asked as written; did you mean pods/log?",
		"get pods/web-1":                  "get pods/web-1@n; it was asked as written; did you mean pods web-1, which names an object?",
		"get deploy/web":                  `get deployments.apps "web"@n`,
		"get deploy/scale":                "get deployments.apps/scale@n",
		"sign signers":                    "sign signers.certificates.k8s.io",
		"use scc privileged":              `use securitycontextconstraints.security.openshift.io "privileged"@n`,
		"get pods,svc":                    `"pods,svc" is not one resource: ask about each by itself`,
		"describe web-0":                  `get pods "web-0"@n; list events@n`,
		"read pods":                       "read pods@n; it was asked as written; did you mean get,list,watch?",
		"updatepsa projects.management.cattle.io": "updatepsa projects.management.cattle.io; " + asWritten,
		"approve signers.certificates.k8s.io a/b": `approve signers.certificates.k8s.io "a/b"; ` + asWritten,

		"logs web-1":       `get pods "web-1"@n; get pods/log "web-1"@n`,
		"logs sts db":      `get statefulsets.apps "db"@n; list pods@n; get pods/log@n`,
		"describe node/a":  `get nodes "a"; list events`,
		"edit cert":        "get certificates.cert-manager.io@n; patch certificates.cert-manager.io@n",
		"cordon":           "get nodes; patch nodes",
		"logs secrets/a":   "logs does not work on secrets: use one of pods, deployments.apps, statefulsets.apps, daemonsets.apps, replicasets.apps, replicationcontrollers, jobs.batch, services",
		"logs deplyo/a":    "deplyo is no resource: did you mean deployments.apps?",
		"logs,exce":        `"exce" is no task: did you mean exec?`,
		"logs pod/":        "logs takes one object, as TYPE/NAME",
		"get /healthz one": "the path /healthz takes no name: drop one",
	} {
		if got := described(words); got != want {
			t.Errorf("%s:\n got %s\nwant %s", words, got, want)
		}
	}
}

func object(kind, name string, orders ...string) *cluster.Heading {
	heading := &cluster.Heading{GroupKind: schema.GroupKind{Kind: kind}, Ref: rbac.Ref{Namespace: "n", Name: name}, Orders: map[string]string{}}
	if strings.Contains(kind, "Role") {
		heading.Group = "rbac.authorization.k8s.io"
	}
	for _, order := range orders {
		key, value, _ := strings.Cut(order, "=")
		heading.Orders[key] = value
	}
	return heading
}

const preInstall = "helm.sh/hook=pre-install, pre-upgrade"

// The real Helm and kubectl are in make truth. This has what those runs do not reach. A star marks a request with no name.
func TestWhatInstallersAsk(t *testing.T) {
	for _, c := range []struct {
		tool   string
		object *cluster.Heading
		want   string
	}{
		{"flux", object("Job", "a", preInstall), "create get patch"},
		{"argocd", object("Role", "a"), "create* get patch update"},
		{"argocd", object("Job", "a", "argocd.argoproj.io/hook=PreSync"), "create* delete get patch"},
		{"argocd", object("Job", "a", "argocd.argoproj.io/sync-options=Replace=true", "helm.sh/hook=crd-install"), "create* get patch update"},
		{"helm3", object("Job", "a", preInstall, "helm.sh/hook-delete-policy=hook-failed"), "create* list watch"},
		{"helm", object("Job", "a", preInstall), "create* delete get list* patch watch*"},
	} {
		var verbs []string
		for _, want := range InstallerNamed(c.tool).WantsOf(c.object, "things", served()) {
			if want.Optional == "" {
				verbs = append(verbs, want.Check.Verb+map[bool]string{true: "*"}[want.Check.Name == ""])
			}
		}
		if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(verbs))), " "); got != c.want {
			t.Errorf("%s, %+v: got %s, want %s", c.tool, c.object, got, c.want)
		}
	}
}

func TestWhetherARoleComesBeforeItsBinding(t *testing.T) {
	for i, c := range []struct {
		tool          string
		role, binding *cluster.Heading
		want          bool
	}{
		{"helm", object("Role", "z"), object("RoleBinding", "a"), true},
		{"helm", object("Role", "z", preInstall), object("RoleBinding", "a", preInstall), false},
		{"helm", object("Role", "z", preInstall, "helm.sh/hook-weight=-1"), object("RoleBinding", "a", preInstall), true},
		{"helm", object("Role", "a"), object("RoleBinding", "a", preInstall), false},
		{"helm", object("Role", "a"), object("RoleBinding", "a", "helm.sh/hook=pre-upgrade"), true},
		{"argocd", object("Role", "a", "argocd.argoproj.io/sync-wave=1"), object("RoleBinding", "a"), false},
		{"flux", object("Role", "a"), object("RoleBinding", "a"), false},
		{"flux", object("ClusterRole", "a"), object("RoleBinding", "a"), true},
	} {
		if got := InstallerNamed(c.tool).AppliesFirst(c.role, c.binding, !c.want); got != c.want {
			t.Errorf("case %d: got %v", i, got)
		}
	}
}
