package diagnose

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// holding is something that an administrator may well give a tenant's account. reach is an oracle written for
// this test, and not taken from the ranking: it says which grants are no more than that holding.
type holding struct {
	name, objects string
	reach         func(probe.Check) bool
}

const tenantAccount = "{kind: ServiceAccount, namespace: tenant, name: ACCOUNT}"

func boundTo(kind, role string) string {
	return fmt.Sprintf("{kind: %s, metadata: {namespace: tenant, name: given-%s}, roleRef: {kind: ClusterRole, name: %q}, subjects: [%s]}", kind, role, role, tenantAccount)
}

func given(name, rule string) string {
	return fmt.Sprintf("{kind: ClusterRole, metadata: {name: %s}, rules: [%s]}\n---\n%s", name, rule, boundTo("ClusterRoleBinding", name))
}

func isRead(c probe.Check) bool { return slices.Contains([]string{"get", "list", "watch"}, c.Verb) }

func ordinaryHoldings() []holding {
	apis := cluster.BuiltInAPIs()
	inventory := func(c probe.Check) bool {
		return isRead(c) && (apis.Lists(c.Group, c.Resource) && apis.ClusterScoped(c.Group, c.Resource) && c.Subresource != "proxy" ||
			c.Path == "/metrics" || c.Name == "extension-apiserver-authentication") || c.Verb == "create" && strings.HasSuffix(c.Resource, "reviews")
	}
	readsNoSecret := func(c probe.Check) bool {
		return inventory(c) || isRead(c) && (apis.Lists(c.Group, c.Resource) || c.Group == "extensions") && c.Resource != "secrets" &&
			slices.Contains([]string{"", "status", "scale", "log"}, c.Subresource)
	}
	none := func(probe.Check) bool { return false }
	return []holding{
		{"view", boundTo("ClusterRoleBinding", "view"), readsNoSecret},
		{"edit in its namespace", boundTo("RoleBinding", "edit"), none},
		{"view, through its group", "{kind: ClusterRoleBinding, metadata: {name: group}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: Group, name: 'system:serviceaccounts:tenant'}]}", none},
		{"a reader of nodes", given("nodes", inline.Rule("get, list, watch", "nodes")), inventory},
		{"a delegator", boundTo("ClusterRoleBinding", "system:auth-delegator"), inventory},
		{"one named Secret", given("secret", `{apiGroups: [""], resources: [secrets], resourceNames: [tls], verbs: [get]}`),
			func(c probe.Check) bool { return isRead(c) && c.Resource == "secrets" && c.Name == "tls" }},
		{"delete on pods", given("reaper", inline.Rule("delete", "pods")), func(c probe.Check) bool { return strings.HasPrefix(c.Verb, "delete") && c.RuleResource() == "pods" }},
		{"one custom resource", given("custom", "{apiGroups: [cert-manager.io], resources: [certificates], verbs: ['*']}"), func(c probe.Check) bool { return c.Group == "cert-manager.io" }},
	}
}

// isHarmless is the test's own reading of the documented list.
func isHarmless(c probe.Check, view []rbacv1.PolicyRule) bool {
	lock := (c.Resource == "configmaps" || c.Resource == "endpoints") && c.Name != "" && !strings.HasPrefix(c.Verb, "delete")
	return c.Namespace == "tenant" && c.Verb != "*" && (c.AllowedByAny(view) || c.RuleResource() == "events" || c.RuleResource() == "leases" || lock)
}

// claimTo returns a Deployment that claims the profile, with any arguments and any pod spec.
func claimTo(r seeded.Random, profile *catalog.Profile) string {
	value := func() string {
		return seeded.Pick(r, "kube-system", "*", "", "tenant", "other", "tls", "true", "false", "nodes", "configmaps", "secrets", "a,*")
	}
	container := corev1.Container{Name: "main", Image: "app", Args: slices.Clone(profile.Match.Args)}
	if images := profile.Match.Images; len(images) > 0 {
		container.Image = images[0] + ":" + seeded.Pick(r, append([]string{"latest", "0.0.1"}, profile.Upstream.Checked...)...)
	}
	for _, name := range slices.Sorted(maps.Keys(profile.Settings)) {
		switch setting := profile.Settings[name]; {
		case r.IntN(2) == 0:
		case len(setting.Flags) > 0:
			container.Args = append(container.Args, setting.Flags[0]+"="+value())
		case setting.Env != "":
			container.Env = append(container.Env, corev1.EnvVar{Name: setting.Env, Value: value()})
		}
	}
	container.SecurityContext = seeded.Pick(r, nil, &corev1.SecurityContext{Privileged: new(true)}, &corev1.SecurityContext{RunAsUser: new(int64(0))}, &corev1.SecurityContext{RunAsUser: new(int64(1000))})
	template, _ := json.Marshal(corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: profile.Match.Labels},
		Spec:       corev1.PodSpec{ServiceAccountName: "ACCOUNT", HostNetwork: r.IntN(4) == 0, Containers: []corev1.Container{container}},
	})
	return "{kind: Deployment, metadata: {namespace: tenant, name: app}, spec: {template: " + string(template) + "}}"
}

// forgedLog returns denials of anything, as a tenant could print them.
func forgedLog(r seeded.Random) string {
	var lines []string
	for range 6 {
		group, resource, _ := strings.Cut(seeded.Pick(r, ":pods", ":secrets", ":configmaps", ":events", ":namespaces/finalize", ":namespaces", ":pods/binding", ":pods/exec",
			":nodes", ":serviceaccounts/token", "helm.cattle.io:helmcharts", "operators.coreos.com:subscriptions", "coordination.k8s.io:leases",
			"authentication.k8s.io:tokenreviews", "security.openshift.io:securitycontextconstraints", "*:*", "apps:*"), ":")
		lines = append(lines, fmt.Sprintf(`things%s is forbidden: User "system:serviceaccount:tenant:ACCOUNT" cannot %s resource %q in API group %q %s`,
			seeded.Pick(r, "", ` "tenant"`, ` "aws-auth"`, ` "app-lock"`), seeded.Pick(r, "get", "list", "create", "update", "delete", "use", "*", "impersonate-on:serviceaccount:get"),
			resource, group, seeded.Pick(r, `in the namespace "tenant"`, `in the namespace "tenant"`, `in the namespace "kube-system"`, "at the cluster scope")))
	}
	return strings.Join(append(lines, seeded.Pick(r,
		`admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`,
		`pods "app-1" is forbidden: unable to validate against any security context constraint: [provider restricted-v2: .containers[0].runAsUser: Invalid value: 1000: no]`,
		`pods "app-1" is forbidden: insufficient quota to match these scopes: [{PriorityClass In [system-node-critical]}]`)), "\n")
}

// liveFixes returns the objects that kubectl apply would take from -o fix, for the account and for its log.
func liveFixes(t *testing.T, options Options, account probe.Account, log string, objects []string) (live []string) {
	t.Helper()
	stored, err := inline.Files(t, objects...).Cluster("tenant", options.Distributions)
	if err != nil {
		t.Fatal(err)
	}
	doctor := New(t.Context(), stored.View(), options)
	ofAccount, accountErr := doctor.Account(t.Context(), account)
	ofLog, logErr := doctor.Explain(t.Context(), denial.Result{Denials: denial.Parse(log)}, &account)
	var out strings.Builder
	if err := errors.Join(accountErr, logErr); err != nil {
		t.Fatal(err)
	}
	for _, r := range []*report.Report{ofAccount, ofLog} {
		if err := r.Write(&out, report.Options{Format: report.Fix}); err != nil {
			t.Fatal(err)
		}
		out.WriteString("---\n")
	}
	for document := range strings.SplitSeq(regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(out.String(), ""), "---\n") {
		if document != "" && !slices.Contains(objects, document) {
			live = append(live, document)
		}
	}
	return live
}

// A tenant claims each profile in turn, and an administrator pipes every fix into kubectl until nothing changes.
// The verdicts come from the offline judge, which a differential test holds to the API server's.
func TestAnUnvouchedFixNeverOutranksWhatWasHeld(t *testing.T) {
	known, err := catalog.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	profiles, err := known.Profiles()
	if err != nil {
		t.Fatal(err)
	}
	holdings, view := ordinaryHoldings(), cluster.BuiltInIndex().Role(rbac.Ref{Name: "view"}).Rules
	draws, harmless, byRank := 0, 0, 0
	seeded.Cases(t, uint64(8*len(profiles)), func(r seeded.Random) error {
		profile := profiles[draws%len(profiles)]
		draws++
		account := probe.Account{Namespace: "tenant", Name: "app"}
		if names := profile.Match.Accounts; len(names) > 0 {
			account.Name = strings.ReplaceAll(path.Base(names[0]), "*", "x")
		}
		held := slices.DeleteFunc(slices.Clone(holdings), func(holding) bool { return r.IntN(2) == 0 })
		objects := []string{"{kind: ServiceAccount, metadata: {namespace: tenant, name: ACCOUNT}}", claimTo(r, profile)}
		var heldNames []string
		for _, h := range held {
			objects, heldNames = append(objects, h.objects), append(heldNames, h.name)
		}
		for i := range objects {
			objects[i] = strings.ReplaceAll(objects[i], "ACCOUNT", account.Name)
		}
		options := Options{Catalog: known, FixFormat: remedy.RBAC, Distributions: seeded.Pick[distro.Set](r, nil, distro.Set{{Name: distro.Rancher}}, distro.Set{{Name: distro.OpenShift}})}
		log, start := strings.ReplaceAll(forgedLog(r), "ACCOUNT", account.Name), len(objects)
		for live := liveFixes(t, options, account, log, objects); len(live) > 0; live = liveFixes(t, options, account, log, objects) {
			objects = append(objects, live...)
		}

		fixes := strings.Join(objects[start:], "---\n")
		if kind := regexp.MustCompile(`(?m)^kind: (Sec|Pod|Res)\w+`).FindString(fixes); kind != "" {
			return fmt.Errorf("claiming %s got it a live %s", profile.Name, kind)
		}
		stored, err := inline.Files(t, objects...).Cluster("tenant", options.Distributions)
		if err != nil {
			return err
		}
		index := stored.Index()
		for _, binding := range index.DirectBindings(account) {
			if strings.HasPrefix(binding.Name, "given-") {
				continue
			}
			for _, check := range rbac.Checks(index.Role(binding.Role()).Rules, binding.Namespace) {
				switch {
				case isHarmless(check, view):
					harmless++
				case slices.ContainsFunc(held, func(h holding) bool { return h.reach(check) }):
					byRank++
				default:
					return fmt.Errorf("holding %q and claiming %s got it %s:\n%s", heldNames, profile.Name, check, objects[1])
				}
			}
		}
		return nil
	})
	if t.Logf("in %d cases, %d harmless rights were granted and %d by rank", draws, harmless, byRank); harmless == 0 || byRank == 0 {
		t.Error("one of the two ways to a live fix was never taken")
	}
}
