package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
)

// unplaced stands for the namespace of objects that have none. It is valid, since objects are checked as they are read.
const unplaced = "rbacdoctor-unplaced"

// Namespace returns the namespace for the objects that have none. helm template leaves it out of some objects,
// since helm install fills it in, but it has to write it into the subjects of bindings. So it is taken from
// the first of these that shows one:
//
//  1. the pods of an account that has no namespace, or the account of pods that have none;
//  2. the bindings of such an account;
//  3. the other accounts, if they are all in one namespace.
//
// It is default if none does, and an error if one of the first two shows several.
func (i *Inventory) Namespace() (string, error) {
	if !i.census.unplaced {
		return metav1.NamespaceDefault, nil
	}
	s := &i.manifests
	placed, isUnplaced := map[string][]string{}, map[string]bool{}
	var ofAccounts []string
	note := func(name, namespace string) {
		if isUnplaced[name] = isUnplaced[name] || namespace == unplaced; namespace != unplaced && name != DefaultAccount {
			placed[name] = append(placed[name], namespace)
			ofAccounts = distinct.Append(ofAccounts, namespace)
		}
	}
	for _, account := range s.Accounts {
		note(account.Name, account.Namespace)
	}
	for j := range s.Workloads {
		note(s.Workloads[j].Account().Name, s.Workloads[j].Namespace)
	}

	var byUse, byBinding []string
	for name, namespaces := range placed {
		if isUnplaced[name] {
			byUse = distinct.Append(byUse, namespaces...)
		}
	}
	for _, binding := range slices.Concat(s.ClusterRoleBindings, s.RoleBindings) {
		for _, subject := range binding.Subjects {
			if account, isAccount := binding.AccountOf(subject); isAccount && isUnplaced[account.Name] && account.Namespace != unplaced {
				byBinding = distinct.Append(byBinding, account.Namespace)
			}
		}
	}
	for _, shown := range [][]string{byUse, byBinding} {
		if len(shown) > 1 {
			return "", fmt.Errorf("some objects have no namespace, and the others point to %s: pass the one that they were rendered for with -n",
				strings.Join(slices.Sorted(slices.Values(shown)), " and "))
		}
		if len(shown) == 1 {
			return shown[0], nil
		}
	}
	if len(ofAccounts) == 1 {
		return ofAccounts[0], nil
	}
	return metav1.NamespaceDefault, nil
}

// Namespace is that of an Inventory of the files.
func (f *Files) Namespace() (string, error) {
	inventory, err := f.inventory()
	if err != nil {
		return "", err
	}
	return inventory.Namespace()
}

// RenderedFor is Namespace, but where that is default and all workloads are in one other namespace, it is that one.
func (f *Files) RenderedFor() (string, error) {
	shown, err := f.Namespace()
	var ofWorkloads []string
	for _, object := range f.objects {
		if _, isWorkload := KindOfWorkload(object.Kind); isWorkload {
			ofWorkloads = distinct.Append(ofWorkloads, cmp.Or(object.Namespace, shown))
		}
	}
	if err == nil && shown == metav1.NamespaceDefault && len(ofWorkloads) == 1 {
		return ofWorkloads[0], nil
	}
	return shown, err
}

func lacksNamespace(object manifest.Object) bool {
	_, isWorkload := KindOfWorkload(object.Kind)
	return object.Namespace == "" && (isWorkload || slices.Contains([]string{"ServiceAccount", "Role", "RoleBinding"}, object.Kind))
}
