package controlplane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
	"k8s.io/utils/ptr"
)

// Objects decodes YAML documents.
func Objects(text string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := utilyaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096)
	for {
		object := &unstructured.Unstructured{}
		if err := decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(object.Object) > 0 {
			objects = append(objects, object)
		}
	}
}

// Apply creates or replaces the objects in YAML documents, many times faster than kubectl.
func (p *Plane) Apply(text string) error {
	objects, err := Objects(text)
	if err != nil {
		return err
	}
	return p.ApplyObjects(objects...)
}

// ApplyObjects creates or replaces objects, and returns once the authorizer has seen them.
// It gives each namespace its default account, as the controller would.
func (p *Plane) ApplyObjects(objects ...*unstructured.Unstructured) error {
	ctx := context.Background()
	for _, object := range objects {
		resource, err := p.resourceOf(object)
		if err != nil {
			return err
		}
		var applyErr error
		// A CRD that was just created is not served at once.
		_ = Eventually(func() error {
			if _, applyErr = resource.Create(ctx, object, metav1.CreateOptions{}); apierrors.IsAlreadyExists(applyErr) {
				applyErr = replace(ctx, resource, object)
			}
			if apierrors.IsConflict(applyErr) || apierrors.IsNotFound(applyErr) && !strings.Contains(applyErr.Error(), "namespaces") {
				return applyErr
			}
			return nil
		})
		if applyErr == nil && object.GetKind() == "Namespace" {
			account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}}
			if _, applyErr = p.Client.CoreV1().ServiceAccounts(object.GetName()).Create(ctx, account, metav1.CreateOptions{}); apierrors.IsAlreadyExists(applyErr) {
				applyErr = nil
			}
		}
		if applyErr != nil {
			return fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), applyErr)
		}
	}
	return p.Settle()
}

func replace(ctx context.Context, resource dynamic.ResourceInterface, object *unstructured.Unstructured) error {
	current, err := resource.Get(ctx, object.GetName(), metav1.GetOptions{})
	if err != nil {
		return err
	}
	object = object.DeepCopy()
	object.SetResourceVersion(current.GetResourceVersion())
	_, err = resource.Update(ctx, object, metav1.UpdateOptions{})
	return err
}

// Delete removes objects, but for namespaces, which no controller would finish deleting.
func (p *Plane) Delete(objects ...*unstructured.Unstructured) error {
	for _, object := range objects {
		resource, err := p.resourceOf(object)
		if err == nil && object.GetKind() != "Namespace" {
			err = resource.Delete(context.Background(), object.GetName(), metav1.DeleteOptions{PropagationPolicy: ptr.To(metav1.DeletePropagationBackground)})
		}
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return p.Settle()
}

func (p *Plane) resourceOf(object *unstructured.Unstructured) (dynamic.ResourceInterface, error) {
	client, err := dynamic.NewForConfig(p.Config)
	if err != nil {
		return nil, err
	}
	resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	if object.GetKind() == "SecurityContextConstraints" {
		resource.Resource = "securitycontextconstraints"
	}
	if strings.HasPrefix(object.GetKind(), "ClusterRole") {
		return client.Resource(resource), nil
	}
	return client.Resource(resource).Namespace(object.GetNamespace()), nil
}

// Settle returns once the authorizer has seen every earlier change. It has a cache for each
// of the four RBAC kinds, so this changes one object of each and waits for all to take effect.
func (p *Plane) Settle() error {
	const name, namespace = "settle", metav1.NamespacePublic
	ctx, client := context.Background(), p.Client.RbacV1()
	mark := fmt.Sprint("settle-", time.Now().UnixNano())
	object := metav1.ObjectMeta{Name: name}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: mark}}
	rules := func(verb string) []rbacv1.PolicyRule {
		return []rbacv1.PolicyRule{{Verbs: []string{verb}, APIGroups: []string{name}, Resources: []string{mark}}}
	}
	// RBAC objects are created by an update.
	update := metav1.UpdateOptions{}
	_, clusterRoleErr := client.ClusterRoles().Update(ctx, &rbacv1.ClusterRole{ObjectMeta: object, Rules: rules("wide")}, update)
	_, roleErr := client.Roles(namespace).Update(ctx, &rbacv1.Role{ObjectMeta: object, Rules: rules("narrow")}, update)
	_, wideErr := client.ClusterRoleBindings().Update(ctx, &rbacv1.ClusterRoleBinding{ObjectMeta: object, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name}}, update)
	_, narrowErr := client.RoleBindings(namespace).Update(ctx, &rbacv1.RoleBinding{ObjectMeta: object, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name}}, update)
	if err := errors.Join(clusterRoleErr, roleErr, wideErr, narrowErr); err != nil {
		return err
	}
	return Eventually(func() error {
		for _, verb := range []string{"wide", "narrow"} {
			if allowed, err := p.Allows(mark, nil, authorizationv1.ResourceAttributes{Verb: verb, Group: name, Resource: mark, Namespace: namespace}); !allowed {
				return cmp.Or(err, errors.New("the authorizer has not caught up"))
			}
		}
		return nil
	})
}

// Allows asks the server about a user.
func (p *Plane) Allows(user string, groups []string, attributes authorizationv1.ResourceAttributes) (bool, error) {
	status, err := p.Review(user, groups, attributes)
	return status.Allowed, err
}

// Review is Allows with the server's whole answer.
func (p *Plane) Review(user string, groups []string, attributes authorizationv1.ResourceAttributes) (authorizationv1.SubjectAccessReviewStatus, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: user, Groups: groups, ResourceAttributes: &attributes}}
	answer, err := p.Client.AuthorizationV1().SubjectAccessReviews().Create(context.Background(), review, metav1.CreateOptions{})
	if err != nil {
		return authorizationv1.SubjectAccessReviewStatus{}, err
	}
	return answer.Status, nil
}
