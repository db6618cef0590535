package draft

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// pod is an account in namespace ops. Each container is an image and then its arguments.
func pod(account, appLabel string, containers ...string) catalog.Clues {
	template := &corev1.PodTemplateSpec{}
	template.Labels = map[string]string{"app": appLabel, "pod-template-hash": account}
	for _, container := range containers {
		words := strings.Fields(container)
		template.Spec.Containers = append(template.Spec.Containers, corev1.Container{Image: "registry.example/" + words[0] + ":1.0.0", Args: words[1:]})
	}
	return catalog.Clues{Account: probe.Account{Namespace: "ops", Name: account}, Templates: []*corev1.PodTemplateSpec{template}}
}

func TestAMatchTellsTheAccountFromItsNeighbours(t *testing.T) {
	image, name := []string{"acme/widget"}, []string{"widget"}
	for title, c := range map[string]struct {
		own, other catalog.Clues
		want       catalog.Match
	}{
		"behind a sidecar": {pod("widget", "a", "brancz/kube-rbac-proxy", "acme/helper", "acme/widget"), pod("other", "a", "brancz/kube-rbac-proxy"),
			catalog.Match{Images: image, Accounts: name}},
		"another subcommand": {pod("widget", "a", "acme/widget run controller --v=2"), pod("other", "a", "acme/widget run webhook"),
			catalog.Match{Images: image, Args: []string{"controller"}, Accounts: name}},
		"another label": {pod("widget", "a", "acme/widget"), pod("other", "b", "acme/widget"),
			catalog.Match{Images: image, Labels: map[string]string{"app": "a"}, Accounts: name}},
		"only another name": {pod("widget", "a", "acme/widget"), pod("other", "a", "acme/widget"),
			catalog.Match{Accounts: name, VersionFrom: image}},
		"a common name": {pod("controller-manager", "a", "acme/widget"), pod("other", "b", "acme/other"),
			catalog.Match{Images: image, Accounts: []string{"ops/controller-manager"}}},
		"a common image": {pod("widget", "a", "controller"), pod("other", "b", "acme/other"),
			catalog.Match{Images: []string{"controller"}, Labels: map[string]string{"app": "a"}, Accounts: name}},
		"a tool": {pod("widget", "a", "bitnami/kubectl"), pod("other", "b", "acme/other"), catalog.Match{Accounts: name}},
	} {
		if got := matchFor([]Release{{Own: c.own, Others: []catalog.Clues{c.other}}}); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", title, got)
		}
	}
}
