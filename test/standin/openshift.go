package standin

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

//go:embed sccs.yaml
var defaultSCCs string

const (
	sccGroup = "security.openshift.io"
	// UIDRange is the annotation that a test's namespace needs, as OpenShift would allocate it.
	UIDRange          = `openshift.io/sa.scc.uid-range: "1000600000/10000"`
	firstUID, lastUID = 1000600000, 1000609999
)

// OpenShift stands in for SCC admission. It judges fewer fields than the real one, and mutates nothing.
// It shares no code with the product, so that the two can disagree.
type OpenShift struct{ Plane *controlplane.Plane }

type scc struct {
	Metadata                 metav1.ObjectMeta
	Users, Groups            []string
	AllowPrivilegedContainer bool
	AllowHostNetwork         bool
	AllowHostPID             bool
	AllowHostDirVolumePlugin bool
	AllowedCapabilities      []corev1.Capability
	SeccompProfiles          []string
	RunAsUser                struct{ Type string }
}

// Install serves SCCs, creates some of the default ones, and starts admission.
func (o OpenShift) Install() error {
	if err := Serve(o.Plane, sccGroup, "v1", "SecurityContextConstraints", "securitycontextconstraints", "Cluster"); err != nil {
		return err
	}
	if err := o.Plane.Apply(defaultSCCs); err != nil {
		return err
	}
	webhook := Webhook{Configuration: "scc-stand-in", Name: "scc.stand-in.example", Resource: "pods", Judge: o.judge}
	_, err := webhook.Install(o.Plane, func() {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "wake"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "wake", Image: "wake"}}}}
		_, _ = o.Plane.Client.CoreV1().Pods("scc-wake").Create(context.Background(), pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	})
	return err
}

func (o OpenShift) judge(request *admissionv1.AdmissionRequest) *metav1.Status {
	var pod corev1.Pod
	_ = json.Unmarshal(request.Object.Raw, &pod)
	if request.Namespace == metav1.NamespaceSystem || o.Admitting(request.Namespace, &pod, request.UserInfo.Username, request.UserInfo.Groups) != "" {
		return nil
	}
	return &metav1.Status{Code: http.StatusForbidden, Message: `unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount]`}
}

// Admitting returns an SCC that fits the pod and that its account or the requester may use, or "".
func (o OpenShift) Admitting(namespace string, pod *corev1.Pod, requester string, requesterGroups []string) string {
	var list struct{ Items []scc }
	data, _ := o.Plane.Client.RESTClient().Get().AbsPath("/apis", sccGroup, "v1/securitycontextconstraints").DoRaw(context.Background())
	_ = json.Unmarshal(data, &list)
	for _, s := range list.Items {
		usable := func(user string, groups []string) bool {
			allowed, _ := o.Plane.Allows(user, groups, authorizationv1.ResourceAttributes{
				Verb: "use", Group: sccGroup, Resource: "securitycontextconstraints", Name: s.Metadata.Name, Namespace: namespace,
			})
			return allowed || slices.Contains(s.Users, user) || slices.ContainsFunc(groups, func(g string) bool { return slices.Contains(s.Groups, g) })
		}
		required := pod.Annotations["openshift.io/required-scc"]
		if (required == "" || required == s.Metadata.Name) && s.fits(&pod.Spec) && (usable(requester, requesterGroups) ||
			usable("system:serviceaccount:"+namespace+":"+pod.Spec.ServiceAccountName, []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace})) {
			return s.Metadata.Name
		}
	}
	return ""
}

func (s *scc) fits(pod *corev1.PodSpec) bool {
	hostPath := slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool { return v.HostPath != nil })
	if pod.HostNetwork && !s.AllowHostNetwork || pod.HostPID && !s.AllowHostPID || hostPath && !s.AllowHostDirVolumePlugin {
		return false
	}
	shared := ptr.Deref(pod.SecurityContext, corev1.PodSecurityContext{})
	for _, container := range pod.Containers {
		own := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
		if ptr.Deref(own.Privileged, false) && !s.AllowPrivilegedContainer || cmp.Or(own.SeccompProfile, shared.SeccompProfile) != nil && len(s.SeccompProfiles) == 0 {
			return false
		}
		for _, capability := range ptr.Deref(own.Capabilities, corev1.Capabilities{}).Add {
			if !slices.Contains(s.AllowedCapabilities, capability) && !slices.Contains(s.AllowedCapabilities, "*") {
				return false
			}
		}
		uid := ptr.Deref(cmp.Or(own.RunAsUser, shared.RunAsUser), firstUID)
		if s.RunAsUser.Type == "MustRunAsNonRoot" && uid == 0 || s.RunAsUser.Type == "MustRunAsRange" && (uid < firstUID || uid > lastUID) {
			return false
		}
	}
	return true
}

// Review answers a PodSecurityPolicySubjectReview in the namespace.
func (o OpenShift) Review(out http.ResponseWriter, in *http.Request, namespace string) {
	var review struct {
		Spec struct {
			Template corev1.Pod
			Groups   []string
		}
	}
	_ = json.NewDecoder(in.Body).Decode(&review)
	status := "{}"
	if name := o.Admitting(namespace, &review.Spec.Template, "", review.Spec.Groups); name != "" {
		status = fmt.Sprintf(`{"allowedBy":{"name":%q}}`, name)
	}
	out.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(out, `{"status":`+status+"}")
}

// JudgeRoute refuses a Route, whose host a test always sets, to a user who may not choose one.
func (o OpenShift) JudgeRoute(request *admissionv1.AdmissionRequest) *metav1.Status {
	if allowed, _ := o.Plane.Allows(request.UserInfo.Username, request.UserInfo.Groups, authorizationv1.ResourceAttributes{
		Verb: "create", Group: "route.openshift.io", Resource: "routes", Subresource: "custom-host", Namespace: request.Namespace,
	}); allowed {
		return nil
	}
	return &metav1.Status{Code: http.StatusForbidden, Message: "you do not have permission to set the host field of the route"}
}
