package denial

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// summary prints what a caller acts on.
func summary(denials []Denial) string {
	var all []string
	for _, d := range denials {
		parts := []string{d.Kind, string(d.Code), map[Topic]string{UpdatePSA: "psa", ManageNamespaces: "project", Exec: "exec", WebhookDown: "down"}[d.Topic], d.Webhook, d.User, d.Account}
		if len(d.Checks) > 0 {
			parts = append(parts, fmt.Sprint(d.Checks))
		}
		if len(d.Alternatives) > 0 {
			parts = append(parts, fmt.Sprint("or ", d.Alternatives))
		}
		for i, set := range []bool{d.Unscoped, d.Partial, d.Cut, d.Cure != ""} {
			if set {
				parts = append(parts, []string{"unscoped", "partial", "cut", "cure"}[i])
			}
		}
		all = append(all, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
	}
	return strings.Join(all, "; ")
}

func caseText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../test/testdata/texts/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const (
	op        = "system:serviceaccount:op:op"
	rancher   = `admission webhook "rancher.cattle.io.namespaces" denied the request: `
	updatePSA = "[updatepsa projects.management.cattle.io] or [manage-namespaces projects.management.cattle.io]"
	routeHost = " routes.route.openshift.io/custom-host] unscoped"
)

func TestCaseTexts(t *testing.T) {
	for _, c := range []struct{ name, want, says string }{
		{"aggregation-rule", "escalation [escalate clusterroles.rbac.authorization.k8s.io] cure", "aggregationRule"},
		{"cdi-clone", "webhook missing-rule datavolume-mutate.cdi.kubevirt.io " + op + " [create datavolumes.cdi.kubevirt.io/source in namespace golden]", "namespace golden"},
		{"cert-manager-approve", "webhook missing-rule webhook.cert-manager.io " + op + ` [approve signers.cert-manager.io "awspcaclusterissuers.awspca.cert-manager.io/*"] cure`, "/my-issuer"},
		{"dra-admin-access", "not-permission cure", "resource.kubernetes.io/admin-access=true"},
		{"exec-empty-reason", `rbac [get pods/exec "db-0" create pods/exec "db-0"] unscoped cure`, "1.35"},
		{"exec-get", "rbac " + op + ` [get pods/exec "db-0" in namespace op create pods/exec "db-0" in namespace op]`, "pods/exec"},
		{"impersonate-on", "rbac " + op + " [impersonate-on:serviceaccount:patch configmaps in namespace op impersonate:serviceaccount serviceaccounts.authentication.k8s.io in namespace op] cure", "resourceNames"},
		{"impersonate-serviceaccount", "rbac " + op + ` [impersonate:serviceaccount serviceaccounts.authentication.k8s.io "deployer" in namespace op] cure`, "impersonate-on"},
		{"olm-requirement-status", "rbac op [get nodes list nodes]", "cluster rule"},
		{"policy-param-kind", "rbac " + op + " [get configmaps] cure", "every ConfigMap"},
		{"policy-param-ref", "policy missing-rule " + op + " cure", "Grant get"},
		{"rancher-2.10-create", "webhook rancher-updatepsa psa rancher.cattle.io.namespaces.create-non-kubesystem " + updatePSA, "|Unauthorized|"},
		{"rancher-bad-project", "webhook rancher.cattle.io.namespaces cure", "lacks its colon"},
		{"rancher-on-aks", "webhook rancher-updatepsa psa rancher.cattle.io.namespaces " + updatePSA, "|Azure does not have opinion for this user.|"},
		{"route-immutable", "rbac [update" + routeHost, "Changing"},
		{"route-update", "rbac [update" + routeHost, "Changing"},
		{"scc-cilium-envoy", "scc", `provider "privileged": Forbidden: not usable by user or serviceaccount]|`},
		{"scc-exec", "scc exec cure", `|[provider "anyuid": Forbidden`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := scan(t, caseText(t, c.name)).Denials
			if summary(got) != c.want {
				t.Fatalf("got  %s\nwant %s", summary(got), c.want)
			}
			if said := strings.Join([]string{got[0].Problem, got[0].Detail, got[0].Cure}, "|"); !strings.Contains(said, c.says) {
				t.Errorf("%s\ndoes not say %s", said, c.says)
			}
		})
	}
}

func TestReportFieldsStayWhatTheTextSays(t *testing.T) {
	for name, want := range map[string]string{
		"exec-get": "get pods exec db-0 op", "exec-empty-reason": " pods  db-0 ", "scc-exec": " pods  db-0 ",
		"impersonate-on": "impersonate-on:serviceaccount:patch configmaps  cfg op", "aggregation-rule": " clusterroles  agg ",
	} {
		d := scan(t, caseText(t, name)).Denials[0]
		if got := strings.Join([]string{d.Verb, d.Resource, d.Subresource, d.Name, d.Namespace}, " "); got != want {
			t.Errorf("%s gave %q, want %q", name, got, want)
		}
	}
}

func TestOtherTextsOfTheSameKinds(t *testing.T) {
	const (
		route    = `Route.route.openshift.io "web" is invalid: `
		approver = `user "u" does not have permissions to set approved/denied conditions for issuer `
		v1       = "pre-authorization failed: service account requires the following permissions to manage cluster extension:\n"
	)
	for text, want := range map[string]string{
		rancher + `RBAC: clusterrole.rbac.authorization.k8s.io "x" not found`:              "webhook rancher-updatepsa psa rancher.cattle.io.namespaces " + updatePSA,
		rancher + "invalid limitsMemory value: bad":                                        "webhook rancher.cattle.io.namespaces cure",
		rancher + `User "u" does not have permission "manage-namespaces" on project "p-1"`: `webhook rancher-manage-namespaces project rancher.cattle.io.namespaces u [manage-namespaces projects.management.cattle.io "p-1"]`,
		`failed calling webhook "rancher.cattle.io.namespaces": failed to call webhook: Post "https://rancher-webhook.cattle-system.svc:443/": no endpoints available`: "not-permission down rancher.cattle.io.namespaces",
		`admission webhook "rancher.cattle.io.namespaces" does not support dry run`:                                                                                    "not-permission rancher.cattle.io.namespaces",
		`admission webhook "rancher.cattle.io.clusters.management.cattle.io" denied the request: Unauthorized`:                                                         "webhook rancher.cattle.io.clusters.management.cattle.io",

		route + `spec.host: Forbidden: you do not have permission to set the host field of the route`:                 "rbac [create" + routeHost,
		route + `spec.tls.key: Invalid value: "k": you do not have permission to set certificate fields on the route`: "rbac [create" + routeHost,
		route + `[spec.to.name: Required value, spec.host: Invalid value: "": field is immutable]`:                    "rbac [update" + routeHost,

		`pods "p" is forbidden: User "u" cannot create resource "pods/portforward" in API group "" in the namespace "a"`:                        `rbac u [create pods/portforward "p" in namespace a get pods/portforward "p" in namespace a]`,
		`pods "p" is forbidden: User "u" cannot get resource "pods/log" in API group "" in the namespace "a"`:                                   `rbac u [get pods/log "p" in namespace a]`,
		`{"verb":"get","user":{"username":"u"},"objectRef":{"resource":"pods","subresource":"exec"},"responseStatus":{"code":403}}`:             "rbac u [get pods/exec create pods/exec]",
		`nodes "n" is forbidden: User "u" cannot impersonate-on:serviceaccount:get resource "nodes" in API group "" at the cluster scope`:       "rbac u [impersonate-on:serviceaccount:get nodes] partial cure",
		`reflector.go:1] pods is forbidden: User "u" cannot impersonate-on:user-info:list resource "pods" in API group "" at the cluster scope`: "rbac u [impersonate-on:user-info:list pods impersonate-on:user-info:watch pods] partial cure",

		`{"user":"u","msg":"cannot create resource \"pods\" in API group \"\" at the cluster scope"}`:          "rbac [create pods]",
		`msg="checking the user" err="cannot create resource \"pods\" in API group \"\" at the cluster scope"`: "rbac [create pods]",
		`User "dXNlcg==" cannot create resource "pods" in API group "" at the cluster scope`:                   "rbac dXNlcg== [create pods]",

		"User Jane@example.com has insufficient permissions in clone source namespace golden and will retry\nnext line":       "webhook missing-rule Jane@example.com [create datavolumes.cdi.kubevirt.io/source in namespace golden]",
		"admission webhook \"a.io\" denied the request: No.\nUser u has insufficient permissions in clone source namespace b": "webhook a.io; webhook missing-rule u [create datavolumes.cdi.kubevirt.io/source in namespace b]",
		approver + "{ca ClusterIssuer }":                                    `webhook missing-rule u [approve signers.cert-manager.io "clusterissuers.cert-manager.io/*"] cure`,
		approver + "{ca  example.com}":                                      `webhook missing-rule u [approve signers.cert-manager.io "issuers.example.com/*"] cure`,
		"user has no permission to get the pvc resource disk/vms, retrying": `webhook missing-rule [get persistentvolumeclaims "disk" in namespace vms]`,
		`user "u" is not authorized to access PVC vms/disk. Retrying`:       `webhook missing-rule u [get persistentvolumeclaims "disk" in namespace vms]`,
		`user &{u 7601-9854 [g] map[k:[v]]} must have "get" permission on all objects of the referenced paramKind (kind=Policy, apiVersion=x.io/v1)`: "rbac u [get policies.x.io] cure",

		v1 + `  Namespace:"" APIGroups:[,apps] Resources:[x] Verbs:[get]` + "\n" + `  Namespace:"" Verbs:[get] NonResourceURLs:[/metrics]` + "\n" +
			`  Namespace:"a" APIGroups:[] Resources:[secrets] ResourceNames:[s,t] Verbs:[get]`: `rbac [get x get x.apps get /metrics get secrets "s" in namespace a get secrets "t" in namespace a]`,
		v1 + `  Namespace:"" APIGroups:[] Resources:[pods] Verbs:[get]` + "\n" + `  Namespace:"a" APIGroups:[] Resou`: "rbac [get pods] cut",
	} {
		if got := summary(scan(t, text).Denials); got != want {
			t.Errorf("%s\ngave %s\nwant %s", text, got, want)
		}
	}
}

func TestNearMissesHoldNoDenial(t *testing.T) {
	for _, text := range []string{
		`Deployment.apps "web" is invalid: spec.selector: Invalid value: "x": field is immutable`,
		`The IngressRoute "web" is invalid: spec.host: Invalid value: "x": field is immutable`,
		`Route.route.openshift.io "web" is invalid: spec.wildcardPolicy: Invalid value: "None": field is immutable`,
		`Route.route.openshift.io "web" is invalid: spec.host: Invalid value: "a_b": host must conform to DNS 952`,
		`Error from server (NotFound): rolebindings.rbac.authorization.k8s.io "reader" not found`,
		`failed to create or update: rolebindings.rbac.authorization.k8s.io "reader" not found`,
		`error when creating "f": rolebindings.rbac.authorization.k8s.io "$(x)" not found`,
		`Error creating: pods "web-0" is forbidden:`, `{"message":"secrets \"s\" is forbidden: "}`,
		`pods "web-0" is forbidden: "something" else`, `- name: rancher.cattle.io.namespaces`,
		`message: cluster rule:{"verbs":["get"],"apiGroups":[""],"resources":["nodes"]} status: Satisfied`,
		`message: cluster rule:{"verbs":["get; rm"],"apiGroups":[""],"resources":["nodes"]} status: NotSatisfied`,
		`message: cluster rule:{} status: NotSatisfied`, `pre-authorization failed: authorization evaluation error: timeout`,
		`User u has insufficient permissions in clone source namespace -`,
	} {
		if got := scan(t, text).Denials; len(got) > 0 {
			t.Errorf("%s\ngave %s", text, summary(got))
		}
	}
}

func TestRancherBlamesTheAnnotationOnlyIfItHasNoColon(t *testing.T) {
	text := caseText(t, "rancher-bad-project")
	valid := strings.Replace(text, "p-other", "c-1:p-other", 1)
	for i, c := range []struct {
		text   string
		blamed bool
	}{
		{strings.Replace(text, "p-other", "", 1), true},
		{valid, false},
		{strings.Replace(valid, `\"labels\":{`, `\"labels\":{\"field.cattle.io/projectId\":\"p-other\",`, 1), false},
	} {
		got := scan(t, c.text).Denials
		if len(got) != 1 || got[0].Topic == WebhookDown || strings.Contains(got[0].Problem, "colon") != c.blamed {
			t.Errorf("text %d gave %+v", i, got)
		}
	}
}

func TestRequirementStatusInEveryOutput(t *testing.T) {
	const nodes, pods = `cluster rule:{"verbs":["get"],"apiGroups":[""],"resources":["nodes"]}`, `namespaced rule:{"verbs":["list"],"apiGroups":[""],"resources":["pods"]}`
	for name, format := range map[string]struct{ start, rule, end string }{
		"yaml": {"  - dependents:\n", "    - kind: PolicyRule\n      message: %[1]s\n      status: %[2]s\n      version: v1\n",
			"    kind: ServiceAccount\n    name: %[1]s\n    status: PresentNotSatisfied\n"},
		"describe": {"    Dependents:\n", "      Kind:     PolicyRule\n      Message:  %[1]s\n      Status:   %[2]s\n      Version:  v1\n",
			"    Kind:  ServiceAccount\n    Name:  %[1]s\n    Status:  PresentNotSatisfied\n"},
		"json": {"  {\n  \"dependents\": [\n", "   {\n    \"message\": %[1]q,\n    \"status\": %[2]q\n   },\n",
			"  ],\n  \"name\": %[1]q,\n  \"status\": \"PresentNotSatisfied\"\n  },\n"},
		"go": {`{"name":%[1]q,"status":"PresentNotSatisfied","dependents":[`, `{"status":%[2]q,"message":%[1]q},`, `]},`},
	} {
		requirement := func(account, unmet, met string) string {
			rules := fmt.Sprintf(format.rule, unmet, "NotSatisfied") + strings.Repeat(fmt.Sprintf(format.rule, met, "Satisfied"), 100)
			around := fmt.Sprintf(format.start+"\x00"+format.end, account)
			return strings.Replace(around, "\x00", rules, 1)
		}
		const want = "rbac first [get nodes]; rbac second-status [list pods] unscoped"
		if got := summary(scan(t, requirement("first", nodes, pods)+requirement("second-status", pods, nodes)).Denials); got != want {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestDetailHoldsEverySCC(t *testing.T) {
	const refusal = `pods "p" is forbidden: unable to validate against any security context constraint: `
	list := "[" + strings.Repeat(`provider restricted-v2: .containers[0].runAsUser: Invalid value: 0: must be in the ranges: [1, 2], `, 400) + `provider "last": Forbidden]`
	cutList := strings.TrimSuffix(list, "]")
	for name, c := range map[string]struct{ text, want string }{
		"one line":     {refusal + list + "\nall is well", list},
		"JSON":         {fmt.Sprintf(`{"error":%q,"level":"error"}`, refusal+list), list},
		"wrapped":      {refusal + strings.ReplaceAll(list, ", provider", ",\n  provider"), list},
		"exec":         {`pods "p" is forbidden: exec operation is not allowed because the pod's security context exceeds your permissions: ` + refusal + list, list},
		"cut":          {refusal + cutList, cutList},
		"cut at first": {"Error: " + refusal + list[:1000] + "\nError: " + refusal + list, list},
	} {
		if got := scan(t, c.text).Denials; len(got) != 1 || got[0].Detail != c.want {
			t.Errorf("%s gave %s, or not the whole list", name, summary(got))
		}
	}
}
