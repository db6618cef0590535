package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/packed"
)

// These stand in for the vendors' collectors: each writes the real server's objects in that vendor's layout.
// Only kubectl cluster-info dump is the real program. No kubelet runs, so the test supplies the one pod's log.

// collection is what to collect.
type collection struct {
	world
	namespace, pod, log string
}

// lists returns the server's list of each resource in each namespace, or in "" if it has none. Its items have their kinds.
func (c collection) lists(visit func(group, resource, namespace string, list *unstructured.UnstructuredList)) {
	const rbacGroup = "rbac.authorization.k8s.io"
	namespaces := strings.Fields(c.kubectl("get", "namespaces", "-o", "jsonpath={.items[*].metadata.name}"))
	for resource, group := range map[string]string{
		"namespaces": "", "serviceaccounts": "", "pods": "", "events": "", "deployments": "apps",
		"roles": rbacGroup, "rolebindings": rbacGroup, "clusterroles": rbacGroup, "clusterrolebindings": rbacGroup,
	} {
		prefix, scopes := "/api/v1", namespaces
		if group != "" {
			prefix = "/apis/" + group + "/v1"
		}
		if resource == "namespaces" || strings.HasPrefix(resource, "cluster") {
			scopes = []string{""}
		}
		for _, namespace := range scopes {
			data, err := c.plane.Client.CoreV1().RESTClient().Get().AbsPath(prefix).NamespaceIfScoped(namespace, namespace != "").Resource(resource).SetHeader("Accept", "application/json").DoRaw(c.Context())
			list := &unstructured.UnstructuredList{}
			c.must(errors.Join(err, list.UnmarshalJSON(data)))
			visit(group, resource, namespace, list)
		}
	}
}

func (c collection) version() string {
	version, err := c.plane.Client.Discovery().ServerVersion()
	c.must(err)
	return version.GitVersion
}

func (c collection) asJSON(list json.Marshaler) string {
	data, err := json.MarshalIndent(list, "", "  ")
	c.must(err)
	return string(data)
}

func (c collection) asYAML(object json.Marshaler) string {
	data, err := yaml.Marshal(object)
	c.must(err)
	return string(data)
}

func (c collection) troubleshoot() packed.Files {
	const root = "support-bundle-2030-01-02T03_04_05/"
	files := packed.Files{
		root + "cluster-info/cluster_version.json":                                      fmt.Sprintf(`{"string": %q}`, c.version()),
		root + "cluster-resources/pods/logs/" + c.namespace + "/" + c.pod + "/main.log": c.log,
	}
	c.lists(func(_, resource, namespace string, list *unstructured.UnstructuredList) {
		files[root+path.Join("cluster-resources", resource, namespace)+".json"] = c.asJSON(list)
	})
	return files
}

func (c collection) supportBundleKit() packed.Files {
	const root = "supportbundle_id_2030-01-02T03-04-05Z/"
	files := packed.Files{root + "metadata.yaml": "kubernetesversion: " + c.version() + "\n", root + "logs/" + c.namespace + "/" + c.pod + "/main.log": c.log}
	c.lists(func(group, resource, namespace string, list *unstructured.UnstructuredList) {
		folder := "cluster"
		if namespace != "" {
			folder = "namespaced/" + namespace
		}
		if list.SetKind("List"); len(list.Items) > 0 && slices.Contains([]string{"", metav1.NamespaceDefault, metav1.NamespaceSystem, c.namespace}, namespace) {
			files[root+path.Join("yamls", folder, group, "v1", resource)+".yaml"] = strings.NewReplacer(` ""`+"\n", ` "null"`+"\n", ": null\n", `: "null"`+"\n").Replace(c.asYAML(list))
		}
	})
	return files
}

func (c collection) mustGather() packed.Files {
	root := "must-gather.local.1/quay-io-image/namespaces/" + c.namespace + "/"
	files := packed.Files{root + "pods/" + c.pod + "/main/main/logs/current.log": c.log}
	c.lists(func(group, resource, namespace string, list *unstructured.UnstructuredList) {
		if namespace == c.namespace && slices.Contains([]string{"pods", "events", "deployments"}, resource) {
			files[root+cmp.Or(group, "core")+"/"+resource+".yaml"] = c.asYAML(list)
		}
	})
	return files
}

func (c collection) rancherCollector() packed.Files {
	const root = "./node-2030-01-02_03_04_05/rke2/"
	files := packed.Files{
		root + "kubectl/version": "Server Version: " + c.version(), root + "kubectl/api-resources": c.kubectl("api-resources"), root + "podlogs/" + c.namespace + "-" + c.pod: c.log,
		root + "kubectl/poddescribe/" + c.namespace: fmt.Sprintf("Name:  %s\nNamespace:  %s\nPriority:  0\nService Account:  app\n", c.pod, c.namespace),
	}
	for _, resource := range []string{"pods", "deployments", "clusterroles", "clusterrolebindings"} {
		files[root+"kubectl/"+resource] = c.kubectl("get", resource, "-A", "-o", "wide")
	}
	return files
}

func (c collection) clusterInfoDump() packed.Files {
	dir := c.TempDir()
	c.kubectl("cluster-info", "dump", "-A", "--output-directory", dir)
	files := packed.Read(c.T, dir)
	files[c.namespace+"/"+c.pod+"/logs.txt"] = c.log
	return files
}

func (c collection) tridentLogs() packed.Files {
	return packed.Files{"trident-controller": c.log, "errors": ""}
}
