package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Recognition is a profile as it applies to one install.
type Recognition struct {
	Profile *Profile
	// Version is the image's tag, or empty if that is no version.
	Version string
	// Templates holds the positions of the pod templates that run the operator's image.
	Templates []int

	containers []*corev1.Container
}

// Recognise returns the profiles of an account: those whose images its pod templates run,
// else the one that its name suggests.
func (c *Catalog) Recognise(account probe.Account, templates []*corev1.PodTemplateSpec) ([]Recognition, error) {
	var sure, versionless []*entry
	var named *entry
	for _, e := range c.entries {
		match := &e.head.Match
		switch found := match.find(account, templates); {
		case len(found.Templates) == 0:
		case match.Versions == "" || found.Version != "" || match.nameFit(account) > 0:
			sure = append(sure, e)
		default:
			versionless = append(versionless, e)
		}
		if fit := match.nameFit(account); fit > 0 && (named == nil || fit > named.head.Match.nameFit(account)) {
			named = e
		}
	}
	switch {
	case len(sure) > 0:
	case len(versionless) > 0:
		// A tag such as latest means the newest of the profiles that share the image.
		sure = []*entry{slices.MaxFunc(versionless, func(a, b *entry) int { return a.head.newest().Compare(b.head.newest()) })}
	case named != nil:
		sure = []*entry{named}
	}
	var recognitions []Recognition
	for _, e := range sure {
		profile, err := e.load()
		if err != nil {
			return nil, err
		}
		recognitions = append(recognitions, profile.recognition(account, templates))
	}
	return recognitions, nil
}

// Assume returns the profile NAME[@VERSION], whatever the account is called and runs.
func (c *Catalog) Assume(reference string, account probe.Account, templates []*corev1.PodTemplateSpec) (Recognition, error) {
	name, version, hasVersion := strings.Cut(reference, "@")
	profile, err := c.Profile(name)
	if err != nil {
		return Recognition{}, err
	}
	recognition := profile.recognition(account, templates)
	if hasVersion {
		if parseVersion(version) == nil {
			return Recognition{}, fmt.Errorf("%q is not a version: write the operator's image tag, like %s@1.2.3", version, name)
		}
		recognition.Version = strings.TrimPrefix(version, "v")
	}
	return recognition, nil
}

// Runs reports whether the pod template runs the operator that the profile is for.
func (p *Profile) Runs(template *corev1.PodTemplateSpec) bool {
	return len(p.Match.find(probe.Account{}, []*corev1.PodTemplateSpec{template}).Templates) > 0
}

// Suits reports whether the operator's installer gives its account such a name.
func (p *Profile) Suits(account probe.Account) bool { return p.Match.nameFit(account) > 0 }

func (p *Profile) recognition(account probe.Account, templates []*corev1.PodTemplateSpec) Recognition {
	recognition := p.Match.find(account, templates)
	recognition.Profile = p
	if len(recognition.Templates) == 0 {
		// A renamed image still takes the operator's flags.
		for _, template := range templates {
			for i := range template.Spec.Containers {
				recognition.containers = append(recognition.containers, &template.Spec.Containers[i])
			}
		}
	}
	return recognition
}

func (m *Match) find(account probe.Account, templates []*corev1.PodTemplateSpec) Recognition {
	var found Recognition
	for i, template := range templates {
		for _, container := range containersOf(template) {
			tag, isImage := m.imageTag(container.Image, account)
			if !isImage || !labels.SelectorFromValidatedSet(m.Labels).Matches(labels.Set(template.Labels)) ||
				len(m.Args) > 0 && !hasWord(container, m.Args) || hasWord(container, m.NotArgs) {
				continue
			}
			version := parseVersion(tag)
			if version != nil && !inRange(version, m.Versions) {
				continue
			}
			if version != nil && found.Version == "" {
				found.Version = strings.TrimPrefix(tag, "v")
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

// SplitImage returns an image's path, with any registry, and its tag.
func SplitImage(image string) (repository, tag string) {
	repository, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(repository, ":"); colon > strings.LastIndex(repository, "/") {
		return repository[:colon], repository[colon+1:]
	}
	return repository, ""
}

func (m *Match) imageTag(image string, account probe.Account) (string, bool) {
	repository, tag := SplitImage(image)
	last := path.Base(repository)
	return tag, slices.ContainsFunc(m.Images, func(want string) bool {
		if !strings.HasSuffix(repository, path.Base(want)) {
			return false
		}
		// Mirrors join the segments (Rancher's adds a prefix too), or keep only the last,
		// and then the account's name is the second clue.
		return repository == want || strings.HasSuffix(repository, "/"+want) ||
			strings.TrimPrefix(last, "mirrored-") == strings.ReplaceAll(want, "/", "-") || last == strings.ReplaceAll(want, "/", "_") ||
			last == path.Base(want) && m.nameFit(account) > 0
	})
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

// words returns a container's command line, with a shell's script split up.
func words(container *corev1.Container) []string {
	var all []string
	for _, arg := range slices.Concat(container.Command, container.Args) {
		all = append(all, strings.Fields(arg)...)
	}
	return all
}

func hasWord(container *corev1.Container, wanted []string) bool {
	return len(wanted) > 0 && slices.ContainsFunc(words(container), func(word string) bool {
		return slices.Contains(wanted, word) || slices.Contains(wanted, path.Base(word))
	})
}
