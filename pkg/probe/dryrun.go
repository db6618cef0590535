package probe

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// Write is a request to try with dryRun=All.
type Write struct {
	// Method is POST, PUT or PATCH. A PATCH is a JSON merge patch.
	Method string
	Path   string
	// Body is JSON.
	Body []byte
}

var errNoImpersonation = errors.New("a dry run needs impersonation")

// DryRun tries the write as the identity and returns the object that the server would store, as JSON.
func (p *Prober) DryRun(ctx context.Context, write Write) ([]byte, error) {
	if p.fallback != nil {
		return nil, errNoImpersonation
	}
	return p.client.dryRun(ctx, write, *p.identity)
}

// DryRun tries the write as the caller.
func (c *Client) DryRun(ctx context.Context, write Write) ([]byte, error) {
	return c.dryRun(ctx, write, Identity{})
}

func (c *Client) dryRun(ctx context.Context, write Write, as Identity) ([]byte, error) {
	contentType := runtime.ContentTypeJSON
	if write.Method == http.MethodPatch {
		contentType = string(types.MergePatchType)
	}
	stored, err := send(ctx, c.request(write.Method, write.Path, as).Param("dryRun", "All").
		SetHeader("Content-Type", contentType).SetHeader("Accept", runtime.ContentTypeJSON).Body(write.Body))
	if err != nil {
		return nil, err
	}
	var object metav1.PartialObjectMetadata
	if json.Unmarshal(stored, &object) != nil || object.Name+object.GenerateName == "" {
		return nil, ErrEmptyAnswer
	}
	return stored, nil
}

// DryRunPod tries to create the pod as the identity, and returns it as admission has left it. A scan sends one
// for each workload, so it goes as protobuf, which costs the server less than DryRun's JSON.
func (p *Prober) DryRunPod(ctx context.Context, pod corev1.Pod) (*corev1.Pod, error) {
	if p.fallback != nil {
		return nil, errNoImpersonation
	}
	return p.client.dryRunPod(ctx, &pod, *p.identity)
}

// DryRunPod tries to create the pod as the caller.
func (c *Client) DryRunPod(ctx context.Context, pod corev1.Pod) (*corev1.Pod, error) {
	return c.dryRunPod(ctx, &pod, Identity{})
}

func (c *Client) dryRunPod(ctx context.Context, pod *corev1.Pod, as Identity) (*corev1.Pod, error) {
	request := c.request(http.MethodPost, "/api/v1/namespaces/"+pod.Namespace+"/pods", as).Param("dryRun", "All")
	admitted, err := create(ctx, c, request, corev1.SchemeGroupVersion.WithKind("Pod"), pod)
	if err != nil {
		return nil, err
	}
	return admitted, nil
}

// AdmittingSCC asks OpenShift which SCC would admit a pod that a controller makes
// from the template, and returns "" if none would. It ignores openshift.io/required-scc.
func (c *Client) AdmittingSCC(ctx context.Context, namespace string, template corev1.PodTemplateSpec) (string, error) {
	var review struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Spec       struct {
			Template corev1.PodTemplateSpec `json:"template"`
			Groups   []string               `json:"groups"`
		} `json:"spec"`
		Status *struct {
			AllowedBy corev1.ObjectReference `json:"allowedBy"`
		} `json:"status,omitempty"`
	}
	review.APIVersion, review.Kind = "security.openshift.io/v1", "PodSecurityPolicySubjectReview"
	review.Spec.Template, review.Spec.Groups = template, []string{authenticatedGroup}
	body, err := json.Marshal(review)
	if err != nil {
		return "", err
	}
	path := "/apis/security.openshift.io/v1/namespaces/" + namespace + "/podsecuritypolicysubjectreviews"
	body, err = send(ctx, c.request(http.MethodPost, path, Identity{}).
		SetHeader("Content-Type", runtime.ContentTypeJSON).SetHeader("Accept", runtime.ContentTypeJSON).Body(body))
	if err != nil {
		return "", err
	}
	if json.Unmarshal(body, &review) != nil || review.Status == nil {
		return "", ErrEmptyAnswer
	}
	return review.Status.AllowedBy.Name, nil
}
