package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// object writes one in flow style. Its name is NAME or NAMESPACE/NAME, and then any labels.
func object(kind, name, fields string) string {
	name, labels, _ := strings.Cut(name, " ")
	space, local, namespaced := strings.Cut(name, "/")
	if !namespaced {
		space, local = "", name
	}
	if (kind == "Role" || kind == "RoleBinding") && !namespaced {
		kind = "Cluster" + kind
	}
	return fmt.Sprintf("kind: %s\nmetadata: {namespace: %q, name: %q, labels: {%s}}\n%s", kind, space, local, labels, fields)
}

func roleWith(name string, rules ...string) string {
	return object("Role", name, "rules: ["+strings.Join(rules, ", ")+"]")
}

// bind takes the role as KIND/NAME, and the subject as NAMESPACE/NAME or KIND:NAME.
func bind(name, role, subject string) string {
	roleKind, roleName, _ := strings.Cut(role, "/")
	if kind, user, isUser := strings.Cut(subject, ":"); isUser {
		subject = fmt.Sprintf("kind: %s, name: %q", kind, user)
	} else {
		subject = "kind: ServiceAccount, namespace: " + strings.Replace(subject, "/", ", name: ", 1)
	}
	return object("RoleBinding", name, fmt.Sprintf("roleRef: {kind: %s, name: %q}\nsubjects: [{%s}]", roleKind, roleName, subject))
}

func podsOf(name, account, container string) string {
	return object("Deployment", name, "spec: {template: {spec: {serviceAccountName: "+account+", containers: [{name: main, image: 'acme/shop:1.0.0', "+container+"}]}}}")
}

// running is an account with a Deployment of its name.
func running(name string) string {
	account, _, _ := strings.Cut(name[strings.Index(name, "/")+1:], " ")
	return object("ServiceAccount", name, "") + "\n---\n" + podsOf(name, account, "")
}

func findingsFor(t *testing.T, account string, profiles *catalog.Catalog, objects ...string) string {
	t.Helper()
	parsed, err := probe.ParseAccount(account, "")
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(t.Context(), inline.View(t, objects...), Options{Catalog: profiles, FixFormat: remedy.RBAC}).Account(t.Context(), parsed)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range r.Findings {
		if found = append(found, fmt.Sprint(f.Severity, " ", f.Code)); len(f.Denied) > 0 && f.Denied[0].Resource == "nodes" && f.Remediation.Caution == "" {
			t.Errorf("a claim to nodes is not held back: %+v", f)
		}
	}
	return strings.Join(slices.Compact(found), ", ")
}

func TestBindingsThatMiss(t *testing.T) {
	const ofRelease, ofAnother = " app.kubernetes.io/instance: prod", " app.kubernetes.io/instance: old"
	nodes, pods := inline.Rule("get, list, watch", "nodes"), inline.Rule("get", "pods")
	shop, working := running("web/shop"), roleWith("web/reader", pods)+"\n---\n"+bind("web/reader", "Role/reader", "web/shop")
	for name, c := range map[string]struct {
		want    string
		objects []string
	}{
		"another namespace":          {"error broken-binding", []string{shop, roleWith("r", nodes), bind("b", "ClusterRole/r", "gone/shop")}},
		"a User":                     {"error broken-binding", []string{shop, roleWith("r", nodes), bind("b", "ClusterRole/r", "User:web:shop")}},
		"a bare User":                {"info broken-binding", []string{shop, roleWith("r", nodes), bind("b", "ClusterRole/r", "User:shop")}},
		"a bare User, with its role": {"error broken-binding", []string{shop, roleWith("shop-nodes", nodes), bind("b", "ClusterRole/shop-nodes", "User:shop")}},
		"an absent role":             {"error broken-binding", []string{shop, bind("b", "ClusterRole/r", "web/shop")}},
		"an absent built-in role":    {"", []string{shop, bind("b", "ClusterRole/system:heapster", "web/shop")}},
		"a role of the other kind":   {"error broken-binding", []string{shop, roleWith("web/r", pods), bind("web/b", "ClusterRole/r", "web/shop")}},
		"view as a Role":             {"error broken-binding", []string{shop, bind("web/b", "Role/view", "web/shop")}},
		"a typo in the name":         {"warning broken-binding", []string{shop, roleWith("r", nodes), bind("b", "ClusterRole/r", "web/shpo")}},
		"granted some other way":     {"info broken-binding", []string{shop, roleWith("r", nodes), bind("b", "ClusterRole/r", "gone/shop"), bind("c", "ClusterRole/r", "Group:system:serviceaccounts:web")}},
		"no pod uses the account":    {"info broken-binding", []string{object("ServiceAccount", "web/shop", ""), roleWith("r", nodes), bind("b", "ClusterRole/r", "gone/shop")}},

		"beside a working one":           {"error broken-binding", []string{shop, working, roleWith("shop-nodes", nodes), bind("b", "ClusterRole/shop-nodes", "gone/shop")}},
		"beside one, and unrelated":      {"info broken-binding", []string{shop, working, roleWith("r", nodes), bind("b", "ClusterRole/r", "gone/shop")}},
		"beside one, of its release":     {"error broken-binding", []string{running("web/shop" + ofRelease), working, roleWith("r", nodes), bind("b"+ofRelease, "ClusterRole/r", "gone/shop")}},
		"beside one, of another release": {"info broken-binding", []string{running("web/shop" + ofRelease), working, roleWith("shop", nodes), bind("b"+ofAnother, "ClusterRole/shop", "gone/shop")}},

		"a name that others run as":     {"info broken-binding", []string{shop, running("team/shop"), roleWith("shop", nodes), bind("b", "ClusterRole/shop", "gone/shop")}},
		"such a name, and its release":  {"error broken-binding", []string{running("web/shop" + ofRelease), running("team/shop"), roleWith("r", nodes), bind("b"+ofRelease, "ClusterRole/r", "gone/shop")}},
		"one of Kubernetes' own":        {"", []string{shop, roleWith("system:shop", nodes), bind("system:shop", "ClusterRole/system:shop", "kube-system/shop")}},
		"a namesake that has the right": {"", []string{shop, running("team/shop"), roleWith("shop", nodes), bind("b", "ClusterRole/shop", "team/shop")}},

		"an unbound role of its name":    {"error broken-binding", []string{shop, roleWith("shop-role", nodes)}},
		"that, beside a working binding": {"warning broken-binding", []string{shop, working, roleWith("shop-role", nodes)}},
		"an unbound role of its release": {"error broken-binding", []string{running("web/shop" + ofRelease), roleWith("nodes"+ofRelease, nodes)}},
		"one that is for people":         {"", []string{running("web/shop" + ofRelease), roleWith("shop-viewer"+ofRelease, nodes)}},
		"one that is a sibling's":        {"", []string{running("web/shop" + ofRelease), running("web/till" + ofRelease), roleWith("till-nodes"+ofRelease, nodes)}},
		"one of another install":         {"", []string{running("web/shop" + ofRelease), roleWith("shop"+ofAnother, nodes)}},
	} {
		if got := findingsFor(t, "web/shop", nil, c.objects...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPodsOfDefault(t *testing.T) {
	const ofRelease = " app.kubernetes.io/instance: prod"
	nodes, pods := roleWith("r", inline.Rule("get", "nodes")), podsOf("web/shop", "default", "")
	unused := func(name string) string {
		account, _, _ := strings.Cut(name, " ")
		return object("ServiceAccount", name, "") + "\n---\n" + bind("b", "ClusterRole/r", account)
	}
	for name, c := range map[string]struct {
		account, want string
		objects       []string
	}{
		"beside an account of their name":    {"web/default", "warning wrong-identity", []string{pods, nodes, unused("web/shop-sa")}},
		"as seen from that account":          {"web/shop-sa", "warning wrong-identity", []string{pods, nodes, unused("web/shop-sa")}},
		"beside one of their release":        {"web/default", "warning wrong-identity", []string{podsOf("web/shop"+ofRelease, "default", ""), nodes, unused("web/reader" + ofRelease)}},
		"whose release uses another account": {"web/default", "", []string{podsOf("web/ui"+ofRelease, "default", ""), running("web/shop" + ofRelease), nodes, unused("web/jobs" + ofRelease)}},
		"beside a deployer":                  {"web/default", "", []string{pods, nodes, unused("web/shop-deployer")}},
		"a stale binding":                    {"web/default", "info broken-binding", []string{pods, nodes, bind("b", "ClusterRole/r", "gone/default")}},
		"one whose role is named for them":   {"web/default", "error broken-binding", []string{pods, roleWith("shop", inline.Rule("get", "nodes")), bind("b", "ClusterRole/shop", "gone/default")}},
	} {
		if got := findingsFor(t, c.account, nil, c.objects...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRulesThatFallShort(t *testing.T) {
	kind := func(plural string) string {
		return object("CustomResourceDefinition", plural+".shop.example", "spec: {group: shop.example, names: {plural: "+plural+"}, versions: [{subresources: {status: {}}}]}")
	}
	rule := func(groups, resources, verbs string) string {
		return fmt.Sprintf("{apiGroups: [%s], resources: [%s], verbs: [%s]}", groups, resources, verbs)
	}
	for _, c := range [][2]string{
		{"warning near-miss-rule", rule(`""`, "deployments", "get")}, {"warning near-miss-rule", rule("core", "pods", "get")},
		{"warning near-miss-rule", rule("apps/v1", "deployments", "get")}, {"warning near-miss-rule", rule("apps", "Deployment", "get")},
		{"warning near-miss-rule", rule(`""`, "pods/logs", "get")}, {"warning near-miss-rule", rule(`""`, "pods", "read")},
		{"warning near-miss-rule", rule(`""`, "pods", "LIST")}, {"warning near-miss-rule", rule("shop.example", "cart", "get")},
		{"warning near-miss-rule", rule(`""`, "confgmaps", "get")}, {"warning near-miss-rule", rule("extensions", "ingresses", "get")},
		{"", rule(`"", apps`, "pods, deployments", "get")}, {"", rule("absent.example", "deployments", "get")},
		{"", rule("extensions", "ingresses", "get") + ", " + rule("networking.k8s.io", "ingresses", "get")}, {"", rule("shop.example", "carts", "checkout")},

		{"warning wrong-scope", rule(`""`, "nodes", "get")}, {"warning wrong-scope", rule(`""`, "users", "impersonate")},
		{"", rule(`""`, "namespaces", "get, patch")}, {"", rule("security.openshift.io", "securitycontextconstraints", "use")},

		{"info missing-rule", rule(`""`, "pods, services", "list, watch") + ", " + rule(`""`, "secrets", "list")}, {"", rule(`""`, "pods, services", "list")},
		{"info missing-rule", rule("shop.example", "carts, orders", "list, watch")}, {"", rule("shop.example", "carts", "list, watch")},
		{"info missing-rule", rule("shop.example", "carts", "list, update")}, {"", rule("shop.example", "carts, carts/status", "list, update")},
	} {
		objects := []string{running("web/shop"), kind("carts"), kind("orders"), kind("refunds"), roleWith("web/r", c[1]), bind("web/b", "Role/r", "web/shop")}
		if got := findingsFor(t, "web/shop", nil, objects...); got != c[0] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[0])
		}
	}
}

func TestElectionNeedsSomeLock(t *testing.T) {
	for _, c := range [][3]string{
		{"--leader-elect", "pods", "warning missing-rule"}, {"--leader-elect=false", "pods", ""}, {"--enable-leader-election", "configmaps", ""},
	} {
		objects := []string{object("ServiceAccount", "web/shop", ""), podsOf("web/shop", "shop", "args: ["+c[0]+"]"), roleWith("web/r", inline.Rule("update", c[1])), bind("web/b", "Role/r", "web/shop")}
		if got := findingsFor(t, "web/shop", nil, objects...); got != c[2] {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestAProfileSetsTheSeverityOfIntent(t *testing.T) {
	profiles := inline.Catalog(t, "severity: warning, rules: ["+inline.Rule("get", "services")+"]", "severity: error, rules: ["+inline.Rule("get", "pods, secrets, configmaps")+"]")
	holds := inline.Grant("own", "web", inline.Rule("get", "pods, secrets, configmaps"))
	all := inline.Grant("services", "web", inline.Rule("get", "services"))
	for _, c := range []struct {
		want    string
		objects []string
	}{
		{"warning broken-binding", []string{holds, inline.Grant("app-more", "gone", inline.Rule("get", "services"))}},
		{"info broken-binding", []string{holds, all, inline.Grant("app-more", "gone", inline.Rule("get", "nodes"))}},
		{"info broken-binding", []string{holds, all, roleWith("app", inline.Rule("get", "nodes"))}},
		{"info near-miss-rule", []string{holds, all, inline.Grant("typo", "web", inline.Rule("get", "node"))}},
	} {
		if got := findingsFor(t, "web/app", profiles, append(c.objects, inline.App("2.0.0"))...); got != c.want {
			t.Errorf("got %q, want %q, for %v", got, c.want, c.objects[1:])
		}
	}
}
