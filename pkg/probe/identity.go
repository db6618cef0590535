package probe

import "slices"

const authenticatedGroup, unauthenticatedGroup = "system:authenticated", "system:unauthenticated"

// Identity is who makes a request, as the authorizer sees it: a user name and all of its groups.
type Identity struct {
	User   string   `json:"user"`
	Groups []string `json:"groups"`
}

// UserIdentity returns the identity of a user in the given groups. It adds the groups that the API server
// adds: system:authenticated, and for the user name of a ServiceAccount, that account's groups.
func UserIdentity(name string, groups ...string) Identity {
	identity := Identity{User: name, Groups: automaticGroups(name)}
	for _, group := range groups {
		if !slices.Contains(identity.Groups, group) {
			identity.Groups = append(identity.Groups, group)
		}
	}
	return identity
}

// Identity returns the identity that the account's tokens give.
func (a Account) Identity() Identity { return Identity{User: a.Username(), Groups: a.Groups()} }

// Account returns the ServiceAccount that has this identity, and false if it is anyone else's.
func (i Identity) Account() (Account, bool) { return AccountOfUser(i.User) }

func automaticGroups(user string) []string {
	if account, isAccount := AccountOfUser(user); isAccount {
		return account.Groups()
	}
	if user == "system:anonymous" {
		return []string{unauthenticatedGroup}
	}
	return []string{authenticatedGroup}
}

// groupsToImpersonate returns the groups to send beside the user name. Each one needs a right of the caller's,
// so it leaves out what the server adds by itself. The server adds a ServiceAccount's groups only if none is sent.
func (i Identity) groupsToImpersonate() []string {
	automatic := automaticGroups(i.User)
	if !slices.ContainsFunc(i.Groups, func(group string) bool { return !slices.Contains(automatic, group) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(i.Groups), func(group string) bool { return group == authenticatedGroup })
}
