package catalog

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Fits reports whether the clues could be taken for this profile's, by an image or by the account's name.
func (m *Match) Fits(clues Clues) (byImage, byName bool) {
	return len(m.find(clues.Account, clues.Templates).Templates) > 0, m.nameFit(clues.Account) > 0
}

// mayBeAmong is a quick test that rules out most profiles: any copy of an image keeps the last segment of its path.
func (m *Match) mayBeAmong(repositories []string) bool {
	return slices.ContainsFunc(m.Images, func(image string) bool {
		last := image[strings.LastIndexByte(image, '/')+1:]
		return slices.ContainsFunc(repositories, func(repository string) bool { return strings.HasSuffix(repository, last) })
	})
}

func repositoriesOf(templates []*corev1.PodTemplateSpec) []string {
	var repositories []string
	for _, template := range templates {
		for _, container := range containersOf(template) {
			repository, _ := SplitImage(container.Image)
			repositories = append(repositories, repository)
		}
	}
	return repositories
}

func (m *Match) find(account probe.Account, templates []*corev1.PodTemplateSpec) Recognition {
	var found Recognition
	named := m.nameFit(account) > 0
	for i, template := range templates {
		for _, container := range containersOf(template) {
			tag, isImage := tagIfAmong(container.Image, m.Images, named)
			if !isImage || !labels.SelectorFromValidatedSet(m.Labels).Matches(labels.Set(template.Labels)) ||
				len(m.Args) > 0 && !hasWord(container, m.Args) || hasWord(container, m.NotArgs) {
				continue
			}
			version := ParseVersion(tag)
			if version != nil && !parseRange(m.Versions).has(version) {
				continue
			}
			if version != nil && found.Version == "" {
				found.Version = versionIn(tag)
			}
			found.containers = append(found.containers, container)
			found.Templates = slices.Compact(append(found.Templates, i))
		}
	}
	return found
}

func containersOf(template *corev1.PodTemplateSpec) []*corev1.Container {
	var containers []*corev1.Container
	for _, list := range [][]corev1.Container{template.Spec.Containers, template.Spec.InitContainers} {
		for i := range list {
			containers = append(containers, &list[i])
		}
	}
	return containers
}

// nameFit is 0 if no pattern fits the account, and higher the more of its name a pattern spells out.
func (m *Match) nameFit(account probe.Account) int {
	fit := 0
	for _, pattern := range m.Accounts {
		name := account.Name
		if strings.Contains(pattern, "/") {
			name = account.String()
		}
		if account.Name != "" && spelling.Matches(pattern, name) {
			fit = max(fit, 1+len(strings.ReplaceAll(pattern, "*", "")))
		}
	}
	return fit
}

// Words returns a container's command line, with a shell's script split up.
func Words(container *corev1.Container) []string {
	var all []string
	for _, arg := range slices.Concat(container.Command, container.Args) {
		all = append(all, strings.Fields(arg)...)
	}
	return all
}

func hasWord(container *corev1.Container, wanted []string) bool {
	return len(wanted) > 0 && slices.ContainsFunc(Words(container), func(word string) bool {
		return slices.Contains(wanted, word) || slices.Contains(wanted, path.Base(word))
	})
}
