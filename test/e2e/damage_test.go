package e2e

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// damage changes one object of an install, and returns false to leave it out.
type damage func(*unstructured.Unstructured) (keep bool)

func deleteClusterRoleBindings(object *unstructured.Unstructured) bool {
	return object.GetKind() != "ClusterRoleBinding"
}

func misdirectClusterRoleBindings(object *unstructured.Unstructured) bool {
	if subjects, _ := object.Object["subjects"].([]any); object.GetKind() == "ClusterRoleBinding" {
		for _, subject := range subjects {
			if fields, _ := subject.(map[string]any); fields["kind"] == "ServiceAccount" {
				fields["namespace"] = "elsewhere"
			}
		}
	}
	return true
}

func dropFirstRules(object *unstructured.Unstructured) bool {
	if rules, _ := object.Object["rules"].([]any); len(rules) > 1 {
		object.Object["rules"] = rules[1:]
	}
	return true
}

// damaged returns the objects of a file after the damage, which may be nil.
func (w world) damaged(file string, change damage) string {
	w.Helper()
	objects, err := controlplane.Objects(w.read(file))
	w.must(err)
	var documents []string
	for _, object := range objects {
		if change == nil || change(object) {
			data, err := object.MarshalJSON()
			w.must(err)
			documents = append(documents, string(data))
		}
	}
	return strings.Join(documents, "")
}
