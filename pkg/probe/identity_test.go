package probe

import (
	"strings"
	"testing"
)

func TestWhichGroupsAreSent(t *testing.T) {
	const account = "system:serviceaccount:web:app"
	for _, c := range []struct {
		identity  Identity
		all, sent string
	}{
		{UserIdentity("alice"), "system:authenticated", ""},
		{UserIdentity("alice", "devs", "devs", "system:authenticated"), "system:authenticated devs", "devs"},
		{UserIdentity("system:anonymous"), "system:unauthenticated", ""},
		{UserIdentity(account), "system:serviceaccounts system:serviceaccounts:web system:authenticated", ""},
		{UserIdentity(account, "devs"), "system:serviceaccounts system:serviceaccounts:web system:authenticated devs", "system:serviceaccounts system:serviceaccounts:web devs"},
	} {
		if all, sent := strings.Join(c.identity.Groups, " "), strings.Join(c.identity.groupsToImpersonate(), " "); all != c.all || sent != c.sent {
			t.Errorf("%s has the groups %q and sends %q, want %q and %q", c.identity.User, all, sent, c.all, c.sent)
		}
	}
}
