package rbac

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

const (
	anonymous       = "system:anonymous"
	unauthenticated = "system:unauthenticated"
	// anyMember is the user who is asked about in place of a group, since a request cannot have a group alone.
	anyMember = "rbacdoctor:any-member"
)

// Holder is whom a binding gives a role to: a ServiceAccount, a User or a Group.
type Holder struct {
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
}

// AccountHolder returns an account as a holder.
func AccountHolder(account probe.Account) Holder {
	return Holder{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name}
}

// UserHolder returns the holder that authenticates with the user name, which may be an account's.
func UserHolder(name string) Holder {
	if account, isAccount := probe.AccountOfUser(name); isAccount {
		return AccountHolder(account)
	}
	return Holder{Kind: rbacv1.UserKind, Name: name}
}

// GroupHolder returns a group as a holder.
func GroupHolder(name string) Holder { return Holder{Kind: rbacv1.GroupKind, Name: name} }

// Account returns the holder as an account, and false for a user or a group.
func (h Holder) Account() (probe.Account, bool) {
	if h.Kind != rbacv1.ServiceAccountKind {
		return probe.Account{}, false
	}
	return probe.Account{Namespace: h.Namespace, Name: h.Name}, true
}

// Identity returns the identity of the holder in further groups. That of a group is one of its members, who holds nothing else.
func (h Holder) Identity(groups ...string) probe.Identity {
	switch account, isAccount := h.Account(); {
	case isAccount:
		return probe.UserIdentity(account.Username(), groups...)
	case h.Kind == rbacv1.UserKind:
		return probe.UserIdentity(h.Name, groups...)
	case h.Name == unauthenticated:
		return probe.UserIdentity(anonymous, groups...)
	case strings.HasPrefix(h.Name, "system:serviceaccounts:"):
		groups = append([]string{"system:serviceaccounts"}, groups...)
	}
	return probe.UserIdentity(anyMember, append([]string{h.Name}, groups...)...)
}

// String returns the holder as commands take it: NS/NAME, user/NAME or group/NAME.
func (h Holder) String() string {
	if account, isAccount := h.Account(); isAccount {
		return account.String()
	}
	return strings.ToLower(h.Kind) + "/" + h.Name
}

// Compare puts groups first, then accounts, then users.
func (h Holder) Compare(other Holder) int {
	return cmp.Or(cmp.Compare(h.Kind, other.Kind), cmp.Compare(h.Namespace, other.Namespace), cmp.Compare(h.Name, other.Name))
}

// IsEveryone reports whether the holder stands for anyone at all, or for anyone who can log in or run a pod.
func (h Holder) IsEveryone() bool {
	everyone := []string{anonymous, unauthenticated, "system:authenticated", "system:serviceaccounts", "system:authenticated:oauth", "system:cattle:authenticated"}
	return slices.Contains(everyone, h.Name)
}

// HolderOf returns whom one of the binding's subjects names.
func (b *Binding) HolderOf(subject rbacv1.Subject) Holder {
	if account, isAccount := b.AccountOf(subject); isAccount {
		return AccountHolder(account)
	}
	return Holder{Kind: subject.Kind, Name: subject.Name}
}

// Reaches reports whether the binding applies to the identity, and through which group if it does not name the user.
func (b *Binding) Reaches(identity probe.Identity) (group string, reaches bool) {
	for _, subject := range b.Subjects {
		if holder := b.HolderOf(subject); holder == UserHolder(identity.User) {
			return "", true
		} else if holder.Kind == rbacv1.GroupKind && slices.Contains(identity.Groups, holder.Name) {
			group = cmp.Or(group, holder.Name)
		}
	}
	return group, group != ""
}
