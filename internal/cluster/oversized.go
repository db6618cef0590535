package cluster

import (
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Whoever owns a namespace can write a small role whose lists multiply out to millions of rights. Such a one counts as unread.

// ErrTooLarge is the end of the error for such a role or ClusterServiceVersion.
var ErrTooLarge error = gap.Error{Kind: report.NotKnown, Why: fmt.Sprintf("multiply out to more than the limit of %d rights", rbac.MaxRights)}

func tooLarge(what string) error { return fmt.Errorf("the rules of %s %w", what, ErrTooLarge) }

func checkRoleSize(role *rbac.Role) error {
	if rbac.TooMany(role.Rules) {
		return tooLarge(role.AsRole())
	}
	return nil
}

func checkCSVSize(csv *CSV) error {
	var rules []rbacv1.PolicyRule
	for _, permission := range slices.Concat(csv.Permissions, csv.ClusterPermissions) {
		rules = append(rules, permission.Rules...)
	}
	if rbac.TooMany(rules) {
		return tooLarge(CSVOwner + csv.Name)
	}
	return nil
}

// withoutOversized returns the items that pass the check, and the error of one that does not.
func withoutOversized[T any](items []T, check func(*T) error) (kept []T, err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		err = check(&items[i])
	}
	if err == nil {
		return items, nil
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return check(&item) != nil }), err
}

// Usable drops the oversized roles, and indexes the long ones in place.
func Usable(roles []rbac.Role, err error) ([]rbac.Role, error) {
	roles, sizeErr := withoutOversized(roles, checkRoleSize)
	for i := range roles {
		roles[i] = roles[i].Indexed()
	}
	return roles, gap.Worst(err, sizeErr)
}
