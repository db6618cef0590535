package catalog

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// electionSettings returns the flags by which most controllers, known or not, turn leader election on, and move its lock.
func electionSettings() (elects, namespace Setting) {
	return Setting{Flags: []string{"--leader-elect", "--leader-election", "--enable-leader-election"}},
		Setting{Flags: []string{"--leader-election-namespace", "--leader-elect-namespace", "--leader-elect-resource-namespace"}}
}

// Election returns "true" or "false" if a container's flags say whether it elects a leader, and else "".
// It also returns the namespace that they name for the lock, or "".
func Election(template *corev1.PodTemplateSpec, account probe.Account) (elects, namespace string) {
	onOrOff, where := electionSettings()
	for _, container := range containersOf(template) {
		values, _ := onOrOff.read(container, account)
		if len(values) == 0 || elects == "true" {
			continue
		}
		// A bare flag may be followed by a subcommand, which then passes for its value.
		if elects = "true"; values[len(values)-1] == "false" || values[len(values)-1] == "0" {
			elects = "false"
		}
		if namespaces, _ := where.read(container, account); len(namespaces) > 0 && isNamespace(namespaces[0]) {
			namespace = namespaces[0]
		}
	}
	return elects, namespace
}
