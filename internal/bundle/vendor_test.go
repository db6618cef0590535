package bundle

import (
	"testing"

	"sigs.k8s.io/yaml"
)

func TestWhichFoldersAreBundles(t *testing.T) {
	var all []vendor
	if err := yaml.UnmarshalStrict(vendorsYAML, &all); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"case/bundle/cluster-resources/pods/web.json":                "troubleshoot.sh at case/bundle/",
		"cluster-scoped-resources/core/nodes/a.yaml":                 "must-gather at ",
		"inspect.local.1/namespaces/web/pods/p/c/c/logs/current.log": "must-gather at inspect.local.1/",
		"nodes.zip/host/k3s/podlogs/kube-system-coredns":             "Rancher logs collector at nodes.zip/host/",
		"b/yamls/namespaced/default/v1/pods.yaml":                    "support-bundle-kit at b/",
		"dump/kube-system/replication-controllers.json":              "kubectl cluster-info dump at dump/",
		"gitops/namespaces/web/apps/shop.yaml":                       "",
		"bootstrap/cluster-resources/in-cluster.json":                "",
		"deploy/trident-controller.yaml":                             "",
	} {
		found, got := roots{}, ""
		found.note(all, path)
		if v, below := found.of(path); v != nil {
			got = v.Name + " at " + path[:len(path)-len(below)]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
