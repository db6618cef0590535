package catalog

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

func TestVersionsInTags(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.3": "1.2.3", "26.06.0": "26.6.0", "1.20": "1.20.0", "v1.8.3-eksbuild.1": "1.8.3", "1.18.2-debian-12-r5": "1.18.2",
		"nginx-1.0.2-hardened2": "1.0.2", "release-v0.7.1+up1": "0.7.1", "ubi9-6.0.3-0": "6.0.3", "1.2.3.4": "1.2.3", "v0.7.1-build20240401": "0.7.1",
		"": "", "latest": "", "7": "", "v1.8.x-head": "", "sha-1.2": "", "v20230312-helm-chart-4.5.2-28-g66a760794": "", "99999999999999999999.1": "",
	} {
		got := ""
		if version := ParseVersion(tag); version != nil {
			got = version.String()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", tag, got, want)
		}
	}
}

// gadget has a right in every release, one that 1.4 dropped, one that 1.4 added, and one that 1.6 added.
const gadget = `apiVersion: rbacdoctor/v1
kind: Profile
name: gadget
upstream: {checked: ["1.2.1", "1.4.0", "1.6.0"]}
match: {images: [acme/gadget]}
operations:
- id: watch
  breaks: It sees nothing.
  severity: error
  rules:
  - {apiGroups: [""], resources: [always], verbs: [list]}
  - {apiGroups: [""], resources: [old], verbs: [list], versions: "<1.4.0"}
  - {apiGroups: [""], resources: [new], verbs: [list], versions: ">=1.3.5"}
  createsRoles:
  - {kind: ClusterRole, name: agent, rules: [{apiGroups: [""], resources: [newest], verbs: [list], versions: ">=1.6.0"}]}
`

func recognise(t *testing.T, profile, image string, labels rbac.Release) Recognition {
	t.Helper()
	catalog, err := own(profile)
	if err != nil {
		t.Fatal(err)
	}
	recognitions, err := catalog.Recognise(Clues{Account: probe.Account{Namespace: "ops", Name: "a"}, Templates: running(image), Releases: []rbac.Release{labels}})
	if err != nil || len(recognitions) != 1 {
		t.Fatalf("%s: got %v (%v)", image, recognitions, err)
	}
	return recognitions[0]
}

func running(image string) []*corev1.PodTemplateSpec {
	return []*corev1.PodTemplateSpec{{Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: image}}}}}
}

func needsOf(r Recognition) string {
	var needs []string
	for _, op := range r.Operations(Install{}) {
		rules := op.Rules
		for _, role := range op.CreatesRoles {
			rules = append(rules, role.Rules...)
		}
		for _, rule := range rules {
			needs = append(needs, strings.TrimSuffix(fmt.Sprint(rule.Resources[0], ":", op.Severity, "@", rule.Since), "@"))
		}
	}
	return strings.Join(needs, " ")
}

func TestWhatAVersionNeeds(t *testing.T) {
	for _, c := range []struct {
		tag, label string
		standing   Standing
		want       string
	}{
		{"1.2.1", "", Covered, "always:error old:error"},
		{"1.4.0", "", Covered, "always:error new:error@1.4.0"},
		{"1.3.0", "", Covered, "always:error old:warning"},
		{"1.3.5", "", Covered, "always:error old:warning new:warning@1.3.5"},
		{"1.5.9", "", Covered, "always:error new:error@1.4.0"},
		{"1.6.7", "", Covered, "always:error new:error@1.4.0 newest:error@1.6.0"},
		{"2.0.0", "", Newer, "always:error new:error@1.4.0 newest:warning@1.6.0"},
		{"1.2.0", "", Covered, "always:warning old:warning"},
		{"0.9.0", "", Older, "always:warning old:warning"},
		{"latest", "", UnknownVersion, "always:error new:warning newest:warning"},
		{"latest", "v1.2.1", UnknownVersion, "always:error old:warning"},
		{"latest", "3.9.0", UnknownVersion, "always:error new:warning newest:warning"},
		{"1.4.0", "1.2.1", Covered, "always:error new:error@1.4.0"},
	} {
		r := recognise(t, gadget, "acme/gadget:"+c.tag, rbac.Release{Version: c.label})
		if standing, _ := r.Standing(); standing != c.standing || needsOf(r) != c.want {
			t.Errorf("%s, labelled %q: got %d and %q, want %d and %q", c.tag, c.label, standing, needsOf(r), c.standing, c.want)
		}
	}
}

func TestARightThatMovesBetweenRulesIsNeededByEveryRelease(t *testing.T) {
	moved := strings.Replace(gadget, "resources: [new]", "resources: [old]", 1)
	if got := needsOf(recognise(t, moved, "acme/gadget:latest", rbac.Release{})); got != "always:error old:error newest:warning" {
		t.Errorf("got %q", got)
	}
}

// The first format had no other way to say which versions a profile holds for.
func TestARangeBeyondTheCheckedReleasesIsTakenAtItsWord(t *testing.T) {
	wide := strings.Replace(gadget, "upstream: {", `upstream: {versions: ">=1.0.0 <3.0.0", `, 1)
	for tag, want := range map[string]string{"1.0.0": "always:error old:error", "2.5.0": "always:error new:error@1.4.0 newest:error@1.6.0"} {
		r := recognise(t, wide, "acme/gadget:"+tag, rbac.Release{})
		if standing, _ := r.Standing(); standing != Covered || needsOf(r) != want {
			t.Errorf("%s: got %d and %q", tag, standing, needsOf(r))
		}
	}
}

func TestVersionFromANeighbour(t *testing.T) {
	catalog, err := own(strings.Replace(gadget, "images:", "accounts: [gadget-hook], versionFrom:", 1))
	if err != nil {
		t.Fatal(err)
	}
	clues := Clues{Account: probe.Account{Namespace: "ops", Name: "gadget-hook"}, Templates: running("kubectl:1.34.0"), Neighbours: running("mirror/acme/gadget:v1.4.0")}
	if found, err := catalog.Recognise(clues); err != nil || len(found) != 1 || found[0].Version != "1.4.0" {
		t.Errorf("got %+v (%v)", found, err)
	}
}

func TestWhatARolesLabelsShow(t *testing.T) {
	type labels = rbac.Release
	for name, c := range map[string]struct {
		tag             string
		workload, role  labels
		older, newKnown bool
	}{
		"no labels":                      {tag: "2.0.0"},
		"one release":                    {"1.6.0", labels{Version: "1.6.0"}, labels{Version: "1.6.0"}, false, false},
		"an older role":                  {"1.6.0", labels{Version: "1.6.0"}, labels{Version: "1.2.1"}, true, false},
		"older, but it has the right":    {"1.6.0", labels{Version: "1.6.0"}, labels{Version: "1.4.0"}, false, false},
		"the image changed alone":        {"2.0.0", labels{Version: "1.2.1", Chart: "g-7.0.0"}, labels{Version: "1.2.1", Chart: "g-7.0.0"}, true, false},
		"an older chart":                 {"1.6.0", labels{Chart: "k8s-g-7.2.0"}, labels{Chart: "k8s-g-7.0.0"}, true, false},
		"a chart that counts as it does": {"1.6.0", labels{Chart: "g-v1.6.0"}, labels{Chart: "g-v1.4.0"}, false, false},
		"labels that hold the chart's":   {"1.6.0", labels{Version: "7.2.0"}, labels{Version: "7.0.0"}, true, false},
		"a new release":                  {"2.0.0", labels{}, labels{Version: "v2.0.0"}, false, true},
		"a new chart":                    {"2.0.0", labels{Version: "8.0.0", Chart: "g-8.0.0"}, labels{Version: "8.0.0", Chart: "g-8.0.0"}, false, true},
	} {
		r := recognise(t, gadget, "acme/gadget:"+c.tag, c.workload)
		if older, newKnown := r.Predates(c.role, "1.4.0"), r.IsUncheckedRole(c.role); older != c.older || newKnown != c.newKnown {
			t.Errorf("%s: got %t and %t", name, older, newKnown)
		}
	}
}

func TestRebuildsAndOldPaths(t *testing.T) {
	catalog := builtIn(t)
	for image, want := range map[string]string{
		"k8s.gcr.io/cluster-autoscaler:v1.23.0":                              "cluster-autoscaler 1.23.0",
		"docker.io/bitnami/cert-manager:1.18.2-debian-12-r5":                 "cert-manager 1.18.2-debian-12-r5",
		"bitnami/nginx-ingress-controller:1.13.1":                            "ingress-nginx 1.13.1",
		"rancher/nginx-ingress-controller:nginx-1.0.2-hardened2":             "ingress-nginx 1.0.2-hardened2",
		"rancher/mirrored-cilium-operator-generic:v1.16.0":                   "cilium-operator 1.16.0",
		"1.dkr.ecr.eu-west-1.example/eks/metrics-server:v0.7.2-eksbuild.1":   "metrics-server 0.7.2-eksbuild.1",
		"rancher/hardened-k8s-metrics-server:v0.7.1-build20240401@sha256:00": "metrics-server 0.7.1-build20240401",
		"library/nginx:1.13.1":                                               "",
	} {
		found, err := catalog.Recognise(Clues{Account: probe.Account{Namespace: "ops", Name: "a"}, Templates: running(image)})
		got := ""
		for _, r := range found {
			got += r.Profile.Name + " " + r.Version
		}
		if err != nil || got != want {
			t.Errorf("%s: got %q (%v), want %q", image, got, err, want)
		}
	}
}
