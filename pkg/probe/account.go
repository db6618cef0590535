package probe

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

const usernamePrefix = "system:serviceaccount:"

// Account identifies a ServiceAccount.
type Account struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// ParseAccount reads NS/NAME, NS:NAME, system:serviceaccount:NS:NAME, or NAME in defaultNamespace.
func ParseAccount(text, defaultNamespace string) (Account, error) {
	account := Account{Namespace: defaultNamespace, Name: text}
	rest, isUsername := strings.CutPrefix(text, usernamePrefix)
	if i := strings.IndexAny(rest, "/:"); i >= 0 {
		account = Account{Namespace: rest[:i], Name: rest[i+1:]}
	} else if isUsername {
		return Account{}, fmt.Errorf("%q lacks the namespace or the name: write NAMESPACE/NAME", text)
	}
	if len(validation.IsDNS1123Label(account.Namespace)) > 0 {
		return Account{}, fmt.Errorf("%q is not a valid namespace: write NAMESPACE/NAME in lower case, such as trident/trident-operator", account.Namespace)
	}
	if len(validation.IsDNS1123Subdomain(account.Name)) > 0 {
		return Account{}, fmt.Errorf("%q is not a valid ServiceAccount name: write NAMESPACE/NAME in lower case, such as trident/trident-operator", account.Name)
	}
	return account, nil
}

// AccountOfUser returns the ServiceAccount that authenticates as username, if there is one.
func AccountOfUser(username string) (Account, bool) {
	if !strings.HasPrefix(username, usernamePrefix) || strings.Contains(username, "/") {
		return Account{}, false
	}
	account, err := ParseAccount(username, "")
	return account, err == nil
}

// String returns NS/NAME.
func (a Account) String() string { return a.Namespace + "/" + a.Name }

// Compare orders accounts by namespace and name.
func (a Account) Compare(other Account) int {
	return cmp.Or(cmp.Compare(a.Namespace, other.Namespace), cmp.Compare(a.Name, other.Name))
}

// Username returns the name under which the API server knows the account.
func (a Account) Username() string { return usernamePrefix + a.Namespace + ":" + a.Name }

// Groups returns the groups that the API server gives the account.
func (a Account) Groups() []string {
	return []string{"system:serviceaccounts", "system:serviceaccounts:" + a.Namespace, authenticatedGroup}
}
