package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// DenyManagedNamespace denies writes in kube-system, as GKE's authorizer does.
func DenyManagedNamespace(request authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus {
	if request.Namespace != metav1.NamespaceSystem || slices.Contains([]string{"get", "list", "watch"}, request.Verb) {
		return authorizationv1.SubjectAccessReviewStatus{}
	}
	return authorizationv1.SubjectAccessReviewStatus{
		Denied: true, Reason: fmt.Sprintf("the namespace %q is managed and the request's verb %q is denied", request.Namespace, request.Verb),
	}
}

// NoOpinion leaves every decision to RBAC and gives a reason for that, as Azure's authorizer does for ServiceAccounts.
func NoOpinion(authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus {
	return authorizationv1.SubjectAccessReviewStatus{Reason: "Azure does not have opinion for this user."}
}

// AllowEverything stands in for the mode AlwaysAllow, which turns off the anonymous health check that envtest waits for.
func AllowEverything(authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus {
	return authorizationv1.SubjectAccessReviewStatus{Allowed: true}
}

// Authorizer starts a webhook authorizer. It returns the flags that put it before RBAC, and the function that stops it.
func Authorizer(dir string, decide func(authorizationv1.ResourceAttributes) authorizationv1.SubjectAccessReviewStatus) (flags map[string]string, stop func(), err error) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		var review authorizationv1.SubjectAccessReview
		_ = json.NewDecoder(in.Body).Decode(&review)
		review.Status = decide(ptr.Deref(review.Spec.ResourceAttributes, authorizationv1.ResourceAttributes{}))
		_ = json.NewEncoder(out).Encode(review)
	}))
	path := filepath.Join(dir, "authorizer.kubeconfig")
	err = os.WriteFile(path, fmt.Appendf(nil, `
apiVersion: v1
kind: Config
current-context: authorizer
clusters: [{name: authorizer, cluster: {server: %q, certificate-authority-data: %s}}]
contexts: [{name: authorizer, context: {cluster: authorizer}}]
`, server.URL, CABundle(server)), 0o600)
	return map[string]string{"authorization-mode": "Webhook,RBAC", "authorization-webhook-config-file": path, "authorization-webhook-version": "v1"}, server.Close, err
}
