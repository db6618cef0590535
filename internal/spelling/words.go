package spelling

import (
	"slices"
	"strings"
)

// Words splits the name of an object, an image or an API group.
func Words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_./:", r) })
}

// TellingWords returns the words that say whose a name is. It leaves out those that many projects use.
func TellingWords(name string) []string {
	const common = " account admin agent api app binding cluster clusterrole clusterrolebinding com controller csi default dev io k8s kube kubernetes" +
		" main manager node operator org plugin role rolebinding sa server service serviceaccount sh speaker system webhook worker "
	return slices.DeleteFunc(Words(name), func(word string) bool { return strings.Contains(common, " "+word+" ") })
}
