package catalog

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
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
	// Labels holds what the labels of the operator's workload say of its release.
	Labels rbac.Release

	containers []*corev1.Container
}

// Clues is what shows which operator an account is, and which release.
type Clues struct {
	Account probe.Account
	// Templates are those of the account's workloads. Releases holds what each one's labels say, and may be shorter.
	Templates []*corev1.PodTemplateSpec
	Releases  []rbac.Release
	// Neighbours are the pod templates of the whole namespace.
	Neighbours []*corev1.PodTemplateSpec
}

// Recognise returns the profiles of an account: those whose images its pod templates run,
// else the one that its name suggests.
func (c *Catalog) Recognise(clues Clues) ([]Recognition, error) {
	account, templates := clues.Account, clues.Templates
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
		recognitions = append(recognitions, profile.recognition(clues))
	}
	return recognitions, nil
}

// Assume returns the profile NAME[@VERSION], whatever the account is called and runs.
func (c *Catalog) Assume(reference string, clues Clues) (Recognition, error) {
	name, version, hasVersion := strings.Cut(reference, "@")
	profile, err := c.Profile(name)
	if err != nil {
		return Recognition{}, err
	}
	recognition := profile.recognition(clues)
	if hasVersion {
		if ParseVersion(version) == nil {
			return Recognition{}, fmt.Errorf("%q is not a version: write the operator's image tag, like %s@1.2.3", version, name)
		}
		recognition.Version = versionIn(version)
	}
	return recognition, nil
}

// Runs reports whether the pod template runs the operator that the profile is for.
func (p *Profile) Runs(template *corev1.PodTemplateSpec) bool {
	return len(p.Match.find(probe.Account{}, []*corev1.PodTemplateSpec{template}).Templates) > 0
}

// Fits reports whether the clues could be taken for this profile's, by an image or by the account's name.
func (m *Match) Fits(clues Clues) (byImage, byName bool) {
	return len(m.find(clues.Account, clues.Templates).Templates) > 0, m.nameFit(clues.Account) > 0
}

// Suits reports whether the operator's installer gives its account such a name.
func (p *Profile) Suits(account probe.Account) bool { return p.Match.nameFit(account) > 0 }

func (p *Profile) recognition(clues Clues) Recognition {
	recognition := p.Match.find(clues.Account, clues.Templates)
	recognition.Profile = p
	labelled := 0
	if len(recognition.Templates) > 0 {
		labelled = recognition.Templates[0]
	} else {
		// A renamed image still takes the operator's flags.
		for _, template := range clues.Templates {
			for i := range template.Spec.Containers {
				recognition.containers = append(recognition.containers, &template.Spec.Containers[i])
			}
		}
	}
	if labelled < len(clues.Releases) {
		recognition.Labels = clues.Releases[labelled]
	}
	if len(p.Match.VersionFrom) > 0 {
		recognition.Version = firstVersion(p.Match.VersionFrom, slices.Concat(clues.Templates, clues.Neighbours))
	}
	return recognition
}

// firstVersion returns the version of the first of the images that the templates run, or "".
func firstVersion(images []string, templates []*corev1.PodTemplateSpec) string {
	for _, template := range templates {
		for _, container := range containersOf(template) {
			if tag, isImage := tagIfAmong(container.Image, images, true); isImage && versionIn(tag) != "" {
				return versionIn(tag)
			}
		}
	}
	return ""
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
