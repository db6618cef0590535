package subject

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

func read(t *testing.T, request Request, objects ...string) (*Subject, *Reader) {
	t.Helper()
	reader := NewReader(t.Context(), inline.View(t, objects...), nil, "")
	s, err := reader.Read(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return s, reader
}

func TestWhatIsKnownOfTheVersion(t *testing.T) {
	profiles := inline.Catalog(t, "severity: error, rules: ["+inline.Rule("get", "pods")+"]")
	for tag, want := range map[string]string{"2.1.0": "error []", "1.0.0": "warning [version 1.0.0 of app]", "latest": "error [the version of app]"} {
		s, _ := read(t, Request{Who: OfAccount(inline.Account()), Catalog: profiles}, inline.App(tag))
		var gaps []string
		for _, g := range s.NeedGaps {
			gaps = append(gaps, g.What)
		}
		if op := s.Profiles[0].Operations[0]; fmt.Sprint(op.Severity, " ", gaps) != want || op.Rated != report.Error {
			t.Errorf("%s: got %s (rated %s) and %v, want %s", tag, op.Severity, op.Rated, gaps, want)
		}
	}
}

func TestAnAccountIsMissingOnlyOnEvidence(t *testing.T) {
	typo := Request{Who: OfAccount(probe.Account{Namespace: "web", Name: "apps"})}
	if s, _ := read(t, typo, inline.App("1"), "{kind: ServiceAccount, metadata: {namespace: db, name: apps}}"); !s.Missing || fmt.Sprint(s.SimilarAccounts) != "[db/apps]" {
		t.Errorf("manifests are whole, but got %t and %v", s.Missing, s.SimilarAccounts)
	}
	if s, _ := read(t, typo, "{kind: ServiceAccount, metadata: {namespace: web, name: app, uid: '1'}}"); s.Missing || s.Gaps[0].Kind != report.NotKnown {
		t.Errorf("a dump is partial, but got %t and %v", s.Missing, s.Gaps)
	}
	if s, _ := read(t, Request{Who: OfAccount(probe.Account{Namespace: "web", Name: "default"})}, inline.App("1")); s.Missing || len(s.Gaps) > 0 {
		t.Errorf("every namespace has default, but got %t and %v", s.Missing, s.Gaps)
	}
}

func TestWhenAnInstallIsNamespaced(t *testing.T) {
	const local = "{kind: RoleBinding, metadata: {namespace: web, name: app}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, name: app}]}"
	for name, c := range map[string]struct {
		objects    []string
		namespaced bool
	}{
		"no binding":                    {nil, false},
		"a RoleBinding":                 {[]string{local}, true},
		"and a ClusterRoleBinding":      {[]string{local, inline.Grant("wide", "web")}, false},
		"and one to a missing namesake": {[]string{local, inline.Grant("wide", "db")}, false},
		"and another install":           {[]string{local, inline.Grant("app", "db"), "{kind: ServiceAccount, metadata: {namespace: db, name: app}}"}, true},
		"and an unbound namesake role":  {[]string{local, "{kind: ClusterRole, metadata: {name: app}}"}, false},
	} {
		_, reader := read(t, Request{Who: OfAccount(inline.Account())}, append(c.objects, inline.App("1"))...)
		if got, err := reader.isNamespacedInstall(t.Context(), inline.Account()); got != c.namespaced || err != nil {
			t.Errorf("%s: got %t (%v)", name, got, err)
		}
	}
}

func TestAsServerAsks(t *testing.T) {
	env := &Environment{APIs: cluster.BuiltInAPIs()}
	for check, want := range map[probe.Check]string{
		{Verb: "get", Resource: "pods", Namespace: "web"}:                                              "get pods in namespace web",
		{Verb: "get", Resource: "nodes", Namespace: "web"}:                                             "get nodes",
		{Verb: "list", Resource: "namespaces", Namespace: "web"}:                                       "list namespaces",
		{Verb: "patch", Resource: "namespaces", Name: "db"}:                                            `patch namespaces "db" in namespace db`,
		{Verb: "bind", Group: "rbac.authorization.k8s.io", Resource: "clusterroles", Namespace: "web"}: "bind clusterroles.rbac.authorization.k8s.io in namespace web",
	} {
		if got := env.AsServerAsks(check).String(); got != want {
			t.Errorf("%s: got %s, want %s", check, got, want)
		}
	}
}

func TestAScanOfAMistypedNamespaceFails(t *testing.T) {
	_, reader := read(t, Request{Who: OfAccount(inline.Account())}, inline.App("1"), "{kind: Namespace, metadata: {name: empty}}")
	if _, _, err := reader.AccountsInUse(t.Context(), "empt"); err == nil || !strings.Contains(err.Error(), "did you mean empty?") {
		t.Errorf("got %v", err)
	}
	if _, gaps, err := reader.AccountsInUse(t.Context(), "empty"); err != nil || len(gaps) != 1 {
		t.Errorf("an empty namespace gave %v and %v", gaps, err)
	}
}
