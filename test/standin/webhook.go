// Package standin imitates components that cannot run in a test: Rancher's namespace webhook,
// OpenShift's SCC admission and an authorizer that denies. Each is written from its original's
// documented behaviour, so it proves Kubernetes' half of the exchange and not the vendor's.
package standin

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// Webhook is a validating admission webhook on loopback.
type Webhook struct {
	// Configuration and Name name the ValidatingWebhookConfiguration and its one webhook.
	Configuration, Name string
	// Group, Resource and Namespace select what it sees. An empty Namespace selects all.
	Group, Resource, Namespace string
	// Judge returns the refusal, or nil to admit.
	Judge func(*admissionv1.AdmissionRequest) *metav1.Status
}

// Install starts the webhook, and returns once the API server calls it.
// wake must make a request that the webhook sees.
func (w Webhook) Install(plane *controlplane.Plane, wake func()) (*httptest.Server, error) {
	var called atomic.Bool
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(in.Body).Decode(&review); err != nil || review.Request == nil {
			http.Error(out, "not an AdmissionReview", http.StatusBadRequest)
			return
		}
		called.Store(true)
		refusal := w.Judge(review.Request)
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: refusal == nil, Result: refusal}
		review.Request = nil
		_ = json.NewEncoder(out).Encode(review)
	}))
	plane.Defer(server.Close)
	selector := "{}"
	if w.Namespace != "" {
		selector = "{matchLabels: {kubernetes.io/metadata.name: " + w.Namespace + "}}"
	}
	err := plane.Apply(fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: %s}
webhooks:
- name: %s
  admissionReviewVersions: [v1]
  sideEffects: None
  namespaceSelector: %s
  clientConfig: {url: %q, caBundle: %s}
  rules: [{operations: [CREATE, UPDATE], apiGroups: [%q], apiVersions: ["*"], resources: [%s]}]
`, w.Configuration, w.Name, selector, server.URL, CABundle(server), w.Group, w.Resource))
	if err != nil {
		return nil, err
	}
	return server, controlplane.Eventually(func() error {
		if wake(); !called.Load() {
			return errors.New("the API server has not called " + w.Name)
		}
		return nil
	})
}

// CABundle returns the server's certificate as a kubeconfig or a webhook configuration holds it.
func CABundle(server *httptest.Server) string {
	return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
}

// CRD returns a CustomResourceDefinition that takes any content, so that the API is served.
func CRD(group, version, kind, plural, scope string) string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[4]s.%[1]s, annotations: {api-approved.kubernetes.io: "unapproved, a stand-in"}}
spec:
  group: %[1]s
  scope: %[5]s
  names: {kind: %[3]s, plural: %[4]s}
  versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, group, version, kind, plural, scope)
}

// Serve creates a CRD, and returns once discovery lists it.
func Serve(plane *controlplane.Plane, group, version, kind, plural, scope string) error {
	if err := plane.Apply(CRD(group, version, kind, plural, scope)); err != nil {
		return err
	}
	return controlplane.Eventually(func() error {
		_, lists, _ := plane.Client.Discovery().ServerGroupsAndResources()
		for _, list := range lists {
			if list.GroupVersion == group+"/"+version && slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == plural }) {
				return nil
			}
		}
		return errors.New("discovery does not list " + plural)
	})
}
