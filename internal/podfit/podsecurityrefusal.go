package podfit

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
)

// LevelThatFitsRefusal returns the strictest level that admits a pod, from the text with which the enforced
// level, such as "restricted:latest", refused it. The text is a list of "CHECK (explanation)".
func LevelThatFitsRefusal(enforced, detail string) string {
	if level, _, _ := strings.Cut(enforced, ":"); level != string(api.LevelRestricted) {
		return string(api.LevelPrivileged)
	}
	for _, failure := range regexp.MustCompile(`([^(),:]+)\(([^()]*)`).FindAllStringSubmatch(plainText(detail), -1) {
		if breaksBaseline(strings.TrimSpace(failure[1]), failure[2]) {
			return string(api.LevelPrivileged)
		}
	}
	return string(api.LevelBaseline)
}

// breaksBaseline goes by the name of the failed check. Three checks of restricted replace their baseline
// counterparts, so for these the refused values decide. They are found by the check's fixed words,
// which no name of a container or volume can imitate, since names have no spaces.
func breaksBaseline(check, explanation string) bool {
	valuesAfter := func(pattern string) []string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(explanation); match != nil {
			return strings.Split(match[1], ", ")
		}
		return nil
	}
	switch check {
	case "restricted volume types":
		return slices.Contains(valuesAfter(` restricted volume types? (.+)`), "hostPath")
	case "unrestricted capabilities":
		return !baselineAllows(valuesAfter(` must not include (.+?)(?: in securityContext|$)`))
	case "seccompProfile":
		return strings.Contains(explanation, " must not set ") || strings.HasPrefix(explanation, "forbidden annotation")
	}
	return slices.Contains([]string{
		"forbidden AppArmor profile", "forbidden AppArmor profiles", "forbidden sysctls", "host namespaces", "hostPath volumes", "hostPort",
		"hostProcess", "non-default capabilities", "privileged", "probe or lifecycle host", "procMount", "seLinuxOptions",
	}, check)
}

// baselineAllows asks Pod Security's own check whether a container may add the capabilities.
func baselineAllows(capabilities []string) bool {
	added := &corev1.Capabilities{}
	for _, name := range capabilities {
		added.Add = append(added.Add, corev1.Capability(name))
	}
	pod := &corev1.PodSpec{Containers: []corev1.Container{{SecurityContext: &corev1.SecurityContext{Capabilities: added}}}}
	revisions := policy.CheckCapabilitiesBaseline().Versions
	return revisions[len(revisions)-1].CheckPod(&metav1.ObjectMeta{}, pod).Allowed
}
