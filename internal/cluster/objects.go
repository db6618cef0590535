package cluster

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// Namespace is what the checks read of a namespace.
type Namespace struct {
	rbac.Ref
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
	// Object is the whole namespace, for the dry run of an update.
	Object *corev1.Namespace `json:"-"`
}

// Account is what the checks read of a ServiceAccount.
type Account struct {
	rbac.Ref
	AutomountToken *bool `json:"automountToken,omitempty"`
	// Owner names the Helm release or ClusterServiceVersion that manages it.
	Owner   string       `json:"owner,omitempty"`
	Release rbac.Release `json:"release,omitzero"`
}

// Webhooks names the webhooks of a ValidatingWebhookConfiguration.
type Webhooks struct {
	rbac.Ref
	Names []string `json:"webhooks"`
}

// Template is one of Rancher's PodSecurityAdmissionConfigurationTemplates.
type Template struct {
	rbac.Ref
	ResourceVersion string `json:"resourceVersion,omitempty"`
	// Exempt is nil if the template has no such list.
	Exempt        []string `json:"exemptNamespaces"`
	HasExemptions bool     `json:"hasExemptions"`
}

// templateObject is the wire form of a Template, which has no spec.
type templateObject struct {
	Metadata      metav1.ObjectMeta `json:"metadata"`
	Configuration struct {
		Exemptions *struct {
			Namespaces []string `json:"namespaces"`
		} `json:"exemptions"`
	} `json:"configuration"`
}

func refOf(meta *metav1.ObjectMeta) rbac.Ref {
	return rbac.Ref{Namespace: meta.Namespace, Name: meta.Name}
}

func namespaceOf(o *corev1.Namespace) Namespace {
	return Namespace{Ref: rbac.Ref{Name: o.Name}, Labels: o.Labels, Annotations: o.Annotations, Object: o}
}

func accountOf(o *corev1.ServiceAccount) Account {
	return Account{Ref: refOf(&o.ObjectMeta), AutomountToken: o.AutomountServiceAccountToken, Owner: ownerOf(&o.ObjectMeta), Release: releaseOf(&o.ObjectMeta)}
}

func roleOf(o *rbacv1.Role) rbac.Role {
	return rbac.Role{Ref: refOf(&o.ObjectMeta), Owner: ownerOf(&o.ObjectMeta), Release: releaseOf(&o.ObjectMeta), Rules: o.Rules}
}

func clusterRoleOf(o *rbacv1.ClusterRole) rbac.Role {
	role := rbac.Role{Ref: rbac.Ref{Name: o.Name}, Labels: o.Labels, Owner: ownerOf(&o.ObjectMeta), Release: releaseOf(&o.ObjectMeta), Rules: o.Rules}
	if o.AggregationRule != nil {
		role.Aggregates = o.AggregationRule.ClusterRoleSelectors
	}
	return role
}

func roleBindingOf(o *rbacv1.RoleBinding) rbac.Binding {
	return rbac.Binding{Ref: refOf(&o.ObjectMeta), Owner: ownerOf(&o.ObjectMeta), Release: releaseOf(&o.ObjectMeta), RoleKind: o.RoleRef.Kind, RoleName: o.RoleRef.Name, Subjects: o.Subjects}
}

func clusterRoleBindingOf(o *rbacv1.ClusterRoleBinding) rbac.Binding {
	return rbac.Binding{Ref: rbac.Ref{Name: o.Name}, Owner: ownerOf(&o.ObjectMeta), Release: releaseOf(&o.ObjectMeta), RoleKind: o.RoleRef.Kind, RoleName: o.RoleRef.Name, Subjects: o.Subjects}
}

func sccOf(o *podfit.SCC) Policy { return Policy{o.Policy()} }

func pspOf(o *podfit.PSP) Policy { return Policy{o.Policy()} }

func webhooksOf(o *admissionv1.ValidatingWebhookConfiguration) Webhooks {
	webhooks := Webhooks{Ref: rbac.Ref{Name: o.Name}}
	for i := range o.Webhooks {
		webhooks.Names = append(webhooks.Names, o.Webhooks[i].Name)
	}
	return webhooks
}

func templateOf(o *templateObject) Template {
	template := Template{Ref: rbac.Ref{Name: o.Metadata.Name}, ResourceVersion: o.Metadata.ResourceVersion}
	if exemptions := o.Configuration.Exemptions; exemptions != nil {
		template.Exempt, template.HasExemptions = slices.Clone(exemptions.Namespaces), true
	}
	return template
}
