package standin

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

const (
	rancherGroup      = "management.cattle.io"
	projectAnnotation = "field.cattle.io/projectId"
)

// Rancher stands in for a cluster that Rancher manages.
type Rancher struct {
	// Minor is the x of Rancher 2.x, which decides how the webhook asks.
	Minor int
	// Local makes it the management cluster, which also serves projects.
	Local bool
}

// Install serves Rancher's APIs and starts the namespace webhook.
func (r Rancher) Install(plane *controlplane.Plane) error {
	kinds := [][2]string{{"Setting", "settings"}, {"PodSecurityAdmissionConfigurationTemplate", "podsecurityadmissionconfigurationtemplates"}}
	if r.Local {
		kinds = append(kinds, [2]string{"Project", "projects"})
	}
	for _, kind := range kinds {
		if err := Serve(plane, rancherGroup, "v3", kind[0], kind[1], "Cluster"); err != nil {
			return err
		}
	}
	webhook := Webhook{
		Configuration: "rancher.cattle.io", Name: "rancher.cattle.io.namespaces", Resource: "namespaces",
		Judge: func(request *admissionv1.AdmissionRequest) *metav1.Status { return r.judge(plane, request) },
	}
	_, err := webhook.Install(plane, func() {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "wake"}}
		_, _ = plane.Client.CoreV1().Namespaces().Create(context.Background(), namespace, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	})
	return err
}

func (r Rancher) judge(plane *controlplane.Plane, request *admissionv1.AdmissionRequest) *metav1.Status {
	var old, current metav1.PartialObjectMetadata
	_ = json.Unmarshal(request.OldObject.Raw, &old)
	_ = json.Unmarshal(request.Object.Raw, &current)
	cluster, project, inProject := strings.Cut(current.Annotations[projectAnnotation], ":")
	// The real webhook copies the review's reason into its message. The API server says Unauthorized only if that is empty.
	refusal := &metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonUnauthorized}
	allows := func(verb, namespace, name string) bool {
		status, _ := plane.Review(request.UserInfo.Username, request.UserInfo.Groups, authorizationv1.ResourceAttributes{
			Verb: verb, Group: rancherGroup, Version: "v3", Resource: "projects", Namespace: namespace, Name: name,
		})
		refusal.Message = status.Reason
		return status.Allowed
	}

	for _, mode := range []string{"enforce", "enforce-version", "audit", "audit-version", "warn", "warn-version"} {
		key := "pod-security.kubernetes.io/" + mode
		named := inProject && r.Minor >= 12
		if old.Labels[key] != current.Labels[key] && (named && !allows("updatepsa", cluster, project) || !named && !allows("updatepsa", "", "")) {
			return refusal
		}
	}
	if inProject && old.Annotations[projectAnnotation] != current.Annotations[projectAnnotation] && !allows("manage-namespaces", "", project) {
		if r.Minor >= 11 {
			refusal.Message = fmt.Sprintf("User %q does not have permission %q on project %q", request.UserInfo.Username, "manage-namespaces", project)
		}
		return refusal
	}
	return nil
}
