package need

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

func subjectOf(t *testing.T, profiles *catalog.Catalog, distros distro.Set, objects ...string) *subject.Subject {
	t.Helper()
	s, err := subject.NewReader(t.Context(), inline.View(t, objects...), distros, "").Read(t.Context(), subject.Request{Who: subject.OfAccount(inline.Account()), Catalog: profiles})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// lines returns the plan with one line for each thing in it.
func lines(t *testing.T, s *subject.Subject, sources ...Source) string {
	t.Helper()
	plan, err := Collect(s, sources...)
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, n := range plan.Needs {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%s %s %s", n.Severity, n.Check, n.Code)))
	}
	for _, write := range plan.Writes {
		all = append(all, fmt.Sprintf("%s %s %s", write.Severity, write.Request.Method, write.What))
	}
	for _, pod := range plan.Pods {
		all = append(all, fmt.Sprintf("%s admit %s", pod.Severity, pod.Workload.Title()))
	}
	for _, g := range plan.Gaps {
		all = append(all, "gap: "+g.What)
	}
	return strings.Join(all, "\n")
}

func TestWhatActionsTake(t *testing.T) {
	const labels = "writesNamespace: {name: web, verb: patch, labels: {pod-security.kubernetes.io/enforce: privileged}}"
	creates := func(resource string) string {
		return "createsRoles: [{kind: ClusterRole, name: agent, rules: [" + inline.Rule("get", resource) + "]}]"
	}
	for _, c := range []struct {
		operations []string
		distros    distro.Set
		want       string
	}{
		{[]string{"severity: error, " + labels}, nil, "error PATCH namespace web"},
		{[]string{"severity: error, " + labels}, distro.Set{{Name: distro.Rancher}}, "error updatepsa projects.management.cattle.io rancher-updatepsa\nerror PATCH namespace web"},
		{[]string{"severity: info, " + creates("pods"), "severity: warning, " + creates("nodes")}, nil,
			"info get pods escalation\nwarning get nodes escalation\nwarning POST ClusterRole agent"},
		{[]string{"severity: error, bindsRoles: [{kind: ClusterRole, name: absent}]"}, nil, "gap: the binding of ClusterRole absent"},
		{[]string{"severity: error, owns: [{apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: web, children: [services], adopts: true}]"}, nil,
			"error update deployments.apps/finalizers in namespace web owner-reference\nerror delete services in namespace web owner-reference"},
		{[]string{"severity: warning, runsPods: [{name: agent, namespace: web, controller: DaemonSet, spec: {containers: [{name: a}]}}]"}, nil, "warning admit DaemonSet web/agent"},
	} {
		if got := lines(t, subjectOf(t, inline.Catalog(t, c.operations...), c.distros, inline.App("2.0.0")), FromProfiles); got != c.want {
			t.Errorf("%v:\n%s\nwant:\n%s", c.operations, got, c.want)
		}
	}
}

func TestACSVReplacesTheRulesOfAnotherVersion(t *testing.T) {
	profiles := inline.Catalog(t, "severity: error, rules: ["+inline.Rule("get", "pods")+"]")
	csv := "{kind: ClusterServiceVersion, metadata: {namespace: web, name: x, annotations: {olm.targetNamespaces: db}}, status: {phase: Succeeded}, " +
		"spec: {install: {spec: {permissions: [{serviceAccountName: app, rules: [" + inline.Rule("get", "services") + "]}]}}}}"
	const fromCSV = "error get services in namespace web\nerror get services in namespace db"
	for tag, want := range map[string]string{"2.0.0": "error get pods\n" + fromCSV, "3.0.0": fromCSV} {
		if got := lines(t, subjectOf(t, profiles, nil, inline.App(tag), csv), FromProfiles, FromCSVs); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", tag, got, want)
		}
	}
}

func TestOtherSources(t *testing.T) {
	s := subjectOf(t, nil, nil, inline.App("1"))
	manifests := func(namespace string) *Manifests {
		parsed, err := ParseManifests(inline.Files(t, inline.Grant("r", namespace, inline.Rule("get", "pods"))), "web")
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	log := Log{BuiltIns: cluster.BuiltInIndex, Denials: denial.Parse(`User "system:serviceaccount:web:app" cannot list resource "nodes" in API group "" at the cluster scope`)}
	for i, c := range []struct {
		sources []Source
		want    string
	}{
		{[]Source{FromWorkloads}, "error admit Deployment web/app\ngap: what the account needs"},
		{[]Source{FromWorkloads, manifests("web").Required}, "error get pods\nerror admit Deployment web/app"},
		{[]Source{manifests("db").Required}, "the manifests grant web/app nothing; they bind db/app: check the account, and the namespace that they were rendered for"},
		{[]Source{manifests("db").Optional}, ""},
		{[]Source{log.Needs, log.RefusedPods}, "error list nodes"},
	} {
		if got := lines(t, s, c.sources...); got != c.want {
			t.Errorf("case %d:\n%s\nwant:\n%s", i, got, c.want)
		}
	}
}
