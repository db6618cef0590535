package denial

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// randomDenial returns a message, and the fields that must come back from it.
func randomDenial(r seeded.Random) (message, want string) {
	user := seeded.Pick(r, "system:serviceaccount:team-a:app", "system:serviceaccount:kube-system:x-controller", "dev@example.com")
	check := probe.Check{Verb: seeded.Pick(r, "get", "delete", "deletecollection", "patch"), Group: seeded.Pick(r, "", "apps", "storage.k8s.io"),
		Resource: seeded.Pick(r, "pods", "nodes", "volumeattachments"), Subresource: seeded.Pick(r, "", "", "status"), Name: seeded.Pick(r, "", "web-0"), Namespace: seeded.Pick(r, "", "team-a")}
	object, scope := strings.TrimSuffix(check.Resource+"."+check.Group, "."), "at the cluster scope"
	old := strings.TrimSuffix(object+"/"+check.Subresource, "/")
	if check.Name != "" {
		object += ` "` + check.Name + `"`
	}
	if check.Namespace != "" {
		scope = `in the namespace "` + check.Namespace + `"`
	}
	switch r.IntN(7) {
	case 0:
		return fmt.Sprintf(`%s is forbidden: User %q cannot %s %s %s`, object, user, check.Verb, old, scope), fmt.Sprint(RBAC, user, []probe.Check{check})
	case 1:
		return fmt.Sprintf(`forbidden: User %q cannot get path "/metrics"`, user), fmt.Sprint(RBAC, user, []probe.Check{{Verb: "get", Path: "/metrics"}})
	case 2:
		return fmt.Sprintf("clusterroles.rbac.authorization.k8s.io \"x\" is forbidden: user %q (groups=[\"system:authenticated\"]) is attempting to grant RBAC permissions not currently held:\n"+
				`{APIGroups:[%q], Resources:[%q], Verbs:["get" "list"]}`, user, check.Group, check.Resource),
			fmt.Sprint(Escalation, user, []probe.Check{{Verb: "get", Group: check.Group, Resource: check.Resource}, {Verb: "list", Group: check.Group, Resource: check.Resource}})
	case 3:
		return `admission webhook "rancher.cattle.io.namespaces" denied the request: Unauthorized`,
			fmt.Sprint(Webhook, []probe.Check{{Verb: "updatepsa", Group: "management.cattle.io", Resource: "projects"}})
	case 4:
		return `certificatesigningrequests.certificates.k8s.io "x" is forbidden: user not permitted to approve requests with signerName "example.com/ca"`,
			fmt.Sprint(Signer, []probe.Check{{Verb: "approve", Group: "certificates.k8s.io", Resource: "signers", Name: "example.com/ca"}})
	}
	return fmt.Sprintf(`%s is forbidden: User %q cannot %s resource %q in API group %q %s`, object, user, check.Verb, check.RuleResource(), check.Group, scope),
		fmt.Sprint(RBAC, user, []probe.Check{check})
}

func cut(text string, width int, left, right string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		for part := range slices.Chunk([]rune(strings.TrimSuffix(line, "\n")), width) {
			if right != "" {
				part = []rune(fmt.Sprintf("%-*s", width, string(part)))
			}
			out.WriteString(left + string(part) + right + "\n")
		}
	}
	return out.String()
}

func frame(r seeded.Random, text string) string {
	quoted := func(text string) string { return strconv.Quote(text) }
	text = seeded.Pick(r, text, text, strings.ReplaceAll(text, `"`, "'"), regexp.MustCompile(`"([^"]*)"`).ReplaceAllString(text, "“$1”"),
		strings.ReplaceAll(text, "storage.k8s.io", "[storage.k8s.io](http://storage.k8s.io/)"))
	text = seeded.Pick(r, text, "E0102 03:04:05.000000 1 main.go:1] "+text, `{"level":"error","error":`+quoted(text)+`}`, `level=error msg="failed" err=`+quoted(text),
		`{"log":`+quoted(`{"error":`+quoted(text)+"}\n")+`}`, `HTTP response body: b'{"message":`+strings.ReplaceAll(quoted(text), `\`, `\\`)+`}'`,
		"io.fabric8.kubernetes.client.KubernetesClientException: Message: Forbidden!Configured service account doesn't have access. "+text+".")
	width := 40 + r.IntN(100)
	wrapped := regexp.MustCompile(fmt.Sprintf(`(.{%d,}?) `, width)).ReplaceAllString(text, "$1\n  ")
	text = seeded.Pick(r, text, text, wrapped, cut(text, width, "│ ", " │"), cut(wrapped, 1000, "[pod/app-abc12/main] ", ""), cut(text, 600, "\x1b[31m", "")+"\x1b[0m", cut(wrapped, 1000, "> ", ""))
	return seeded.Pick(r, text, strings.ReplaceAll(text, "\n", "\r\n"))
}

func TestAnyWordingInAnyFraming(t *testing.T) {
	wordings := builtInTable()
	seeded.Cases(t, 1500, func(r seeded.Random) error {
		var text strings.Builder
		want, got := map[string]int{}, map[string]int{}
		for range 1 + r.IntN(4) {
			message, fields := randomDenial(r)
			want[fields]++
			text.WriteString(strings.Repeat("I0102 03:04:05.000000 1 main.go:1] all is well\n", 1+r.IntN(30)) + frame(r, message) + "\n")
		}
		for _, d := range scanWith(t, wordings, text.String()) {
			got[fmt.Sprint(d.Kind, d.User, d.Checks)] += d.Count
		}
		if !maps.Equal(got, want) {
			return fmt.Errorf("got %v\nwant %v\nfrom:\n%s", got, want, strings.ReplaceAll(text.String(), "I0102 03:04:05.000000 1 main.go:1] all is well\n", "."))
		}
		return nil
	})
}

func TestTheTableInAnyFraming(t *testing.T) {
	wordings := builtInTable()
	var texts []string
	for _, e := range wordings.Refusals {
		texts = append(texts, e.Example)
	}
	for _, c := range slices.Concat(wordings.Operations, wordings.Companions, wordings.Signs) {
		texts = append(texts, c.Example)
	}
	meaningOf := func(text string) string {
		denials := scanWith(t, wordings, text)
		if len(denials) != 1 {
			return summary(denials)
		}
		return fmt.Sprint(summary(denials), denials[0].Problem, denials[0].Cure, denials[0].Count)
	}
	seeded.Cases(t, 1000, func(r seeded.Random) error {
		const calm = "I0102 03:04:05.000000 1 main.go:1] all is well\n"
		text := seeded.Pick(r, texts...)
		framed := frame(r, text)
		if got, want := meaningOf(calm+framed+"\n"+calm), meaningOf(text); got != want {
			return fmt.Errorf("got %s\nwant %s\nfrom:\n%s", got, want, framed)
		}
		return nil
	})
}

func TestWhatTheMessageOmitsIsSupplied(t *testing.T) {
	const owner = `services \"s\" is forbidden: cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on: , <nil>`
	const list = `pods is forbidden: User "u" cannot list resource "pods" in API group "" at the cluster scope`
	for text, want := range map[string]string{
		`{"controllerGroup":"x.io","controllerKind":"Gateway","namespace":"a","error":"` + owner + `"}`:                                                                   "[update gateways.x.io/finalizers in namespace a]",
		`level=error controllerGroup=x.io controllerKind=Elasticsearch namespace=a error="` + owner + `"`:                                                                 "[update elasticsearches.x.io/finalizers in namespace a]",
		`{"controllerGroup":"x.io","controllerKind":"Other"}` + "\n" + `{"error":"` + owner + `"}`:                                                                        "[]",
		`reflector.go:1] Failed to list *v1.Pod: ` + list:                                                                                                                 "[list pods watch pods]",
		"Error from server (Forbidden): " + list:                                                                                                                          "[list pods]",
		`Forbidden (user=u, verb=get, resource=nodes, subresource(s)=[pods proxy])`:                                                                                       "[get nodes/pods]",
		`admission webhook "validate-policy.kyverno.svc" denied the request: system:serviceaccount:k:b requires permissions create for resource v1/Secret in namespace a`: "[create secrets in namespace a]",
	} {
		if got := scan(t, text).Denials; len(got) != 1 || fmt.Sprint(got[0].Checks) != want {
			t.Errorf("%s\ngave %+v, want %s", text, got, want)
		}
	}
}

func TestOrdinaryTextHoldsNoDenial(t *testing.T) {
	for _, text := range []string{
		"", "WARN: Unauthorized access attempt", "System.UnauthorizedAccessException: no", `{"path":"/login","status":401,"error":"Unauthorized"}`,
		`User "bob" cannot log in`, `pods is forbidden: User "u" cannot get resource "pods; rm" in API group "" at the cluster scope`,
		`"GET https://shop.example/api/v1/users HTTP/1.1" 403`, `GET https://192.0.2.1/api/v1/pods 200 OK in 403 milliseconds`, `cannot open resource "logo"`,
		`{"kind":"Event","verb":"get","user":{"username":"u"},"objectRef":{"resource":"pods"},"responseStatus":{"code":200}}`,
	} {
		if got := scan(t, text).Denials; len(got) > 0 {
			t.Errorf("%s\ngave %+v", text, got)
		}
	}
}

func TestLimits(t *testing.T) {
	const line = `E0102 03:04:05.0 pods "p-%d" is forbidden: User "u" cannot get resource "pods" in API group "" at the cluster scope` + "\n"
	var many strings.Builder
	for i := range MaxDenials + 5 {
		fmt.Fprintf(&many, line, i)
	}
	if got := scan(t, many.String()); len(got.Denials) != MaxDenials || got.Dropped != 5 {
		t.Errorf("kept %d denials and dropped %d", len(got.Denials), got.Dropped)
	}
	if got := scan(t, strings.Repeat("x", MaxLineBytes+100)+" "+strings.Repeat(fmt.Sprintf(line, 1), 5000)); got.LongLines != 1 || len(got.Denials) != 1 || got.Denials[0].Count != 5000 {
		t.Errorf("got %+v", got)
	}
}

func FuzzScan(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.Input)
	}
	for _, e := range builtInTable().Refusals {
		f.Add(e.Example)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range scan(t, text).Denials {
			if !d.valid() || d.Count < 1 || d.Kind == RBAC && len(d.Checks) == 0 && d.Cure == "" || strings.ContainsAny(d.Text+d.Name+d.User, "\x1b\n\r") {
				t.Errorf("got %+v", d)
			}
		}
	})
}
