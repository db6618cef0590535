// Package rbac indexes roles and bindings and says what they grant. It does no I/O.
package rbac

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// The kinds of role.
const (
	RoleKind        = "Role"
	ClusterRoleKind = "ClusterRole"
)

// Ref names a role or a binding. One with no namespace is cluster-scoped.
type Ref struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// Role is a Role or a ClusterRole. Snapshots store it in this form.
type Role struct {
	Ref
	Labels map[string]string `json:"labels,omitempty"`
	// Owner names the Helm release or ClusterServiceVersion that manages it.
	Owner   string              `json:"owner,omitempty"`
	Release Release             `json:"release,omitzero"`
	Rules   []rbacv1.PolicyRule `json:"rules,omitempty"`
	// Aggregates selects the ClusterRoles whose rules make up this one's.
	Aggregates []metav1.LabelSelector `json:"aggregates,omitempty"`

	byTarget map[ruleKey][]*rbacv1.PolicyRule
}

// Binding is a RoleBinding or a ClusterRoleBinding. Snapshots store it in this form.
type Binding struct {
	Ref
	Owner    string           `json:"owner,omitempty"`
	Release  Release          `json:"release,omitzero"`
	RoleKind string           `json:"roleKind"`
	RoleName string           `json:"roleName"`
	Subjects []rbacv1.Subject `json:"subjects,omitempty"`
}

// Key returns the reference itself, so that whatever embeds one can be indexed by it.
func (r Ref) Key() Ref { return r }

// AsRole returns the reference as a phrase: "ClusterRole view", or "Role web/reader".
func (r Ref) AsRole() string {
	if r.Namespace == "" {
		return ClusterRoleKind + " " + r.Name
	}
	return RoleKind + " " + r.Namespace + "/" + r.Name
}

// AsBinding is AsRole for a binding.
func (r Ref) AsBinding() string { return strings.Replace(r.AsRole(), " ", "Binding ", 1) }

// BuiltIn reports whether Kubernetes or the distribution ships a role of this name.
func (r Ref) BuiltIn() bool {
	return strings.HasPrefix(r.Name, "system:") ||
		r.Namespace == "" && slices.Contains([]string{"cluster-admin", "admin", "edit", "view", "cluster-reader"}, r.Name) ||
		r.ForDelegation()
}

// DelegationRoles returns the two roles that Kubernetes ships for servers which let it authenticate
// their callers. Unlike the other built-in roles, these are meant for operators.
func DelegationRoles() []Ref {
	return []Ref{{Name: "system:auth-delegator"}, {Namespace: metav1.NamespaceSystem, Name: "extension-apiserver-authentication-reader"}}
}

// ForDelegation reports whether it is one of those.
func (r Ref) ForDelegation() bool { return slices.Contains(DelegationRoles(), r) }

// Selects reports whether the role aggregates the other.
func (r *Role) Selects(other *Role) bool {
	if other.Namespace != "" || other.Name == r.Name {
		return false
	}
	for i := range r.Aggregates {
		// Nearly every pair fails here, which costs far less than to build the selector.
		if !labels.ValidatedSetSelector(r.Aggregates[i].MatchLabels).Matches(labels.Set(other.Labels)) {
			continue
		}
		if selector, err := metav1.LabelSelectorAsSelector(&r.Aggregates[i]); err == nil && selector.Matches(labels.Set(other.Labels)) {
			return true
		}
	}
	return false
}

// IsForPeople reports whether the role was made to be aggregated into view, edit, admin or OpenShift's
// cluster-reader. That holds even where that parent does not exist.
func (r *Role) IsForPeople() bool {
	return slices.ContainsFunc([]string{"view", "edit", "admin", "cluster-reader"}, func(parent string) bool { return r.Labels[BuiltInLabels+parent] == "true" })
}

// BuiltInLabels starts the labels that view, edit and admin select.
const BuiltInLabels = "rbac.authorization.k8s.io/aggregate-to-"

// Role returns the role that the binding refers to.
func (b *Binding) Role() Ref {
	if b.RoleKind == ClusterRoleKind {
		return Ref{Name: b.RoleName}
	}
	return Ref{Namespace: b.Namespace, Name: b.RoleName}
}

// Covers reports whether the check lies within the binding's scope.
func (b *Binding) Covers(check probe.Check) bool {
	return b.Namespace == "" || b.Namespace == check.Namespace
}

// AccountOf returns the account that one of the binding's subjects names.
// A ServiceAccount subject with no namespace takes the binding's.
func (b *Binding) AccountOf(subject rbacv1.Subject) (probe.Account, bool) {
	switch subject.Kind {
	case rbacv1.ServiceAccountKind:
		account := probe.Account{Namespace: subject.Namespace, Name: subject.Name}
		if account.Namespace == "" {
			account.Namespace = b.Namespace
		}
		return account, true
	case rbacv1.UserKind:
		return probe.AccountOfUser(subject.Name)
	}
	return probe.Account{}, false
}

// AccountsNamed returns the binding's subjects that are accounts of that name, in any namespace.
func (b *Binding) AccountsNamed(name string) []probe.Account {
	var accounts []probe.Account
	for _, subject := range b.Subjects {
		if account, isAccount := b.AccountOf(subject); isAccount && account.Name == name {
			accounts = append(accounts, account)
		}
	}
	return accounts
}

// Names reports whether a subject is the account itself, and not only one of its groups.
func (b *Binding) Names(account probe.Account) bool {
	return slices.ContainsFunc(b.Subjects, func(subject rbacv1.Subject) bool {
		named, ok := b.AccountOf(subject)
		return ok && named == account
	})
}

// MaxRights limits what the lists of one role's rules may multiply out to. The largest real roles have some ten thousand.
const MaxRights = 100_000

// TooMany reports whether the rules spell out to more than MaxRights checks.
func TooMany(rules []rbacv1.PolicyRule) bool {
	rights := 0.0
	for i := range rules {
		r := &rules[i]
		rights += float64(len(r.Verbs)) * (float64(len(r.APIGroups))*float64(len(r.Resources))*float64(max(len(r.ResourceNames), 1)) + float64(len(r.NonResourceURLs)))
	}
	return rights > MaxRights
}

// Checks spells out rules as checks in a namespace, or cluster-wide for "". Wildcards stay literal.
func Checks(rules []rbacv1.PolicyRule, namespace string) []probe.Check {
	var checks []probe.Check
	for _, rule := range rules {
		names := rule.ResourceNames
		if len(names) == 0 {
			names = []string{""}
		}
		for _, verb := range rule.Verbs {
			for _, group := range rule.APIGroups {
				for _, ruleResource := range rule.Resources {
					resource, subresource, _ := strings.Cut(ruleResource, "/")
					for _, name := range names {
						checks = append(checks, probe.Check{Verb: verb, Group: group, Resource: resource, Subresource: subresource, Name: name, Namespace: namespace})
					}
				}
			}
			for _, path := range rule.NonResourceURLs {
				if namespace == "" {
					checks = append(checks, probe.Check{Verb: verb, Path: path})
				}
			}
		}
	}
	return checks
}
