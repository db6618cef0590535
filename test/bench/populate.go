package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// populate adds teams. Each has a namespace, an account, a Deployment, 2.5 roles and 5 bindings.
func (b *bench) populate(from, to int) {
	var running errgroup.Group
	running.SetLimit(16)
	for team := from; team < to; team++ {
		running.Go(func() error { return addTeam(context.Background(), b.plane.Client, team) })
	}
	b.check(cmp.Or(running.Wait(), b.plane.Settle()))
}

func addTeam(ctx context.Context, client *kubernetes.Clientset, team int) error {
	space, create := fmt.Sprint("team-", team), metav1.CreateOptions{}
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }
	labels := map[string]string{"app": "app"}
	rules := []rbacv1.PolicyRule{
		{Verbs: []string{"get", "list", "watch"}, APIGroups: []string{""}, Resources: []string{"pods", "services", "configmaps"}},
		{Verbs: []string{"get", "update"}, APIGroups: []string{"apps"}, Resources: []string{"deployments"}},
	}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: space, Name: "app"}}
	errs := []error{
		failure(client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: named(space)}, create)),
		failure(client.CoreV1().ServiceAccounts(space).Create(ctx, &corev1.ServiceAccount{ObjectMeta: named("app")}, create)),
		failure(client.AppsV1().Deployments(space).Create(ctx, &appsv1.Deployment{ObjectMeta: named("app"), Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{ServiceAccountName: "app", Containers: []corev1.Container{{Name: "app", Image: "example/app:1.0"}}},
			},
		}}, create)),
	}
	roles := client.RbacV1()
	if team%2 == 0 {
		errs = append(errs, failure(roles.ClusterRoles().Create(ctx, &rbacv1.ClusterRole{ObjectMeta: named(space), Rules: rules}, create)))
	}
	errs = append(errs, failure(roles.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: named(space), Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: fmt.Sprint("team-", team/2*2)},
	}, create)))
	for i := range 4 {
		role := fmt.Sprint("role-", i%2)
		if i < 2 {
			errs = append(errs, failure(roles.Roles(space).Create(ctx, &rbacv1.Role{ObjectMeta: named(role), Rules: rules}, create)))
		}
		errs = append(errs, failure(roles.RoleBindings(space).Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: named(fmt.Sprint("binding-", i)), Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: role},
		}, create)))
	}
	return errors.Join(errs...)
}

func failure[T any](_ T, err error) error { return err }
