package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/access"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

func listed[Result any](w world, args ...string) Result {
	w.Helper()
	var result Result
	out := w.run(append(args, "-o", "json")...)
	if err := json.Unmarshal([]byte(out.stdout), &result); err != nil || out.exitCode != 0 {
		w.Fatalf("%v: %v %+v", args, err, out)
	}
	return result
}

// randomRBAC returns roles with wildcards, names and an aggregation, bound to the holders in every way.
func randomRBAC(r seeded.Random, holders []rbac.Holder) []string {
	randomRule := func() string {
		names := seeded.Pick(r, "resourceNames: []", "resourceNames: []", "resourceNames: [one]")
		return rule(seeded.Pick(r, "", "", "apps", "example.com", "*"), seeded.Pick(r, "pods", "pods/log,secrets", "deployments,widgets", "*/scale", "nodes", "*"), seeded.Pick(r, "get", "get,list", "frob", "*"), names)
	}
	objects := []string{role("sum") + "\naggregationRule: {clusterRoleSelectors: [{matchLabels: {part: sum}}]}", labelledRole("part", "part: sum", randomRule())}
	roles := []string{"sum", "missing", "a/one", "b/one", "one", "two"}
	for _, name := range roles[2:] {
		objects = append(objects, role(name, randomRule(), randomRule()))
	}
	for i := range 24 {
		holder, roleName := seeded.Pick(r, holders...), seeded.Pick(r, roles...)
		space, _, namespaced := strings.Cut(roleName, "/")
		if space += "/"; !namespaced {
			space = seeded.Pick(r, "", "a/", "b/")
		}
		subject := fmt.Sprintf("{kind: %s, name: %q, namespace: %q}", holder.Kind, holder.Name, holder.Namespace)
		objects = append(objects, binding(fmt.Sprint(space, "random-", i), roleName, subject))
	}
	return objects
}

func TestWhoCanAndRightsAgreeWithTheServer(t *testing.T) {
	w := start(t, controlplane.Options{Aggregation: true})
	w.apply(tenant("a"), tenant("b"))
	holders := []rbac.Holder{
		rbac.UserHolder("alice"), rbac.GroupHolder("devs"), rbac.GroupHolder("alice"), rbac.GroupHolder("system:serviceaccounts:a"),
		rbac.UserHolder("system:serviceaccount:a:app"), rbac.UserHolder("system:serviceaccount:b:app"),
	}
	outcomes := map[bool]int{}
	seeded.Cases(t, 4, func(r seeded.Random) (err error) {
		w.sub("", func(w world) {
			w.applyForNow(randomRBAC(r, holders)...)
			w.must(controlplane.Eventually(func() error {
				if out := w.kubectl("get", "clusterrole", "sum", "-o", "yaml"); !strings.Contains(out, "verbs") {
					return fmt.Errorf("not aggregated yet:\n%s", out)
				}
				return w.plane.Settle()
			}))
			held := map[rbac.Holder][]rbac.Scoped{}
			for _, holder := range holders {
				for _, right := range listed[access.Rights](w, "rights", holder.String()).Rights {
					held[holder] = append(held[holder], rbac.Scoped{Namespace: right.Namespace, Rules: []rbacv1.PolicyRule{right.Rule}})
				}
			}
			for range 25 {
				check := seeded.Pick(r, probe.Check{Resource: "pods"}, probe.Check{Resource: "pods", Subresource: "log"}, probe.Check{Resource: "secrets"},
					probe.Check{Group: "apps", Resource: "deployments", Subresource: "scale"}, probe.Check{Group: "example.com", Resource: "widgets"})
				check.Verb, check.Name, check.Namespace = seeded.Pick(r, "get", "list", "frob"), seeded.Pick(r, "", "one"), seeded.Pick(r, "", "a", "b")
				args := slices.DeleteFunc([]string{"who-can", check.Verb, check.Target(), check.Name, cmp.Or(strings.TrimSuffix("-n="+check.Namespace, "-n="), "-A")}, func(word string) bool { return word == "" })
				permitted := listed[access.WhoCan](w, args...).Subjects
				for _, holder := range holders {
					identity := holder.Identity()
					allowed, err := w.plane.Allows(identity.User, identity.Groups, authorizationv1.ResourceAttributes{
						Verb: check.Verb, Group: check.Group, Resource: check.Resource, Subresource: check.Subresource, Name: check.Name, Namespace: check.Namespace,
					})
					w.must(err)
					isListed := slices.ContainsFunc(permitted, func(p access.Permitted) bool {
						return p.Holder == holder || p.Kind == "Group" && slices.Contains(identity.Groups, p.Name)
					})
					if outcomes[allowed]++; isListed != allowed || rbac.Allows(held[holder], check) != allowed {
						w.Errorf("%s, %s: the server says %v, who-can %v, and rights %v", holder, check, allowed, isListed, rbac.Allows(held[holder], check))
					}
				}
			}
		})
		return nil
	})
	if t.Log(outcomes); outcomes[true] < 30 || outcomes[false] < 30 {
		t.Errorf("too few of one outcome: %v", outcomes)
	}
}

func TestListings(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.apply(tenant("team"), grant("team/shell", group("devs"), rule("", "pods", "get"), rule("", "pods/exec", "create")),
		grant("team/socket", user("raw"), rule("", "pods/exec", "get")), grant("team/one", user("narrow"), rule("", "secrets", "get", "resourceNames: [one]")))
	exec := w.run("who-can", "exec", "-n", "team").stdout
	w.contains(exec, "devs", "team/shell", "system:masters", "more that may get pods/exec", "only roles and bindings are read")
	w.lacks(exec, "raw")
	w.contains(w.run("who-can", "get", "secrets", "-n", "team").stdout, "1 more that may for some names")
	w.contains(w.run("who-can", "get", "secrets", "one", "-n", "team", "-o", "yaml").stdout, "kind: WhoCan", "name: narrow", "binding: RoleBinding team/one")

	account := w.install(fixtures.Trident())
	w.apply(grant("team/spare", account, rule("example.com", "widgets", "get"), rule("", "pods/exec,podtemplates", "patch")))
	for _, right := range listed[access.Rights](w, "rights", account).Rights {
		if right.Needed == nil || *right.Needed == (right.Binding == "RoleBinding team/spare") {
			t.Errorf("only what was added is not needed: %+v", right)
		}
	}
	for _, right := range listed[access.Rights](w, "rights", "user/alice", "--group", "devs", "-n", "team").Rights {
		if right.Needed != nil || (right.Risk != "") != slices.Contains(right.Rule.Resources, "pods/exec") {
			t.Errorf("a person has no profile, and only exec is a risk: %+v", right)
		}
	}

	dump := w.file("dump.yaml", w.kubectl("get", "roles,rolebindings", "-n", "team", "-o", "yaml"))
	if out := w.run("who-can", "exec", "-n", "team", "--from", dump); out.exitCode != 2 || !strings.Contains(out.stdout, "devs") {
		t.Errorf("a partial dump must list what it has, and fail: %+v", out)
	}
	w.contains(w.run("__complete", "can", "group/d").stdout, "group/devs")
	w.contains(w.run("__complete", "who-can", "get", "deploy").stdout, "deployments.apps")
	w.contains(w.run("__complete", "can", "me", "").stdout, "drain", "install", "get")
}
