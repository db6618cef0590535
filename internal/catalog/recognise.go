package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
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

// Recognise returns the profiles of an account: those whose images its pod templates run, else the one that its
// name suggests. It leaves out sidecars.
func (c *Catalog) Recognise(clues Clues) ([]Recognition, error) {
	account := clues.Account
	var sure, versionless []*entry
	repositories := repositoriesOf(clues.Templates)
	for _, e := range c.entries {
		if e.Sidecar || !e.Match.mayBeAmong(repositories) {
			continue
		}
		switch found := e.Match.find(account, clues.Templates); {
		case len(found.Templates) == 0:
		case e.Match.Versions == "" || found.Version != "" || e.Match.nameFit(account) > 0:
			sure = append(sure, e)
		default:
			versionless = append(versionless, e)
		}
	}
	switch {
	case len(sure) > 0:
	case len(versionless) > 0:
		// A tag such as latest means the newest of the profiles that share the image.
		sure = []*entry{slices.MaxFunc(versionless, func(a, b *entry) int {
			return ParseVersion(cmp.Or(a.Newest, "0.0")).Compare(ParseVersion(cmp.Or(b.Newest, "0.0")))
		})}
	default:
		sure = c.suggestedByName(clues)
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

// suggestedByName returns the entry that the account's name fits best, or none.
func (c *Catalog) suggestedByName(clues Clues) []*entry {
	var best []*entry
	bestFit := 0
	for _, e := range c.entries {
		// A program that often runs without the API is not taken for granted behind another image.
		if e.Sidecar || e.Match.MayNotUseAPI && len(clues.Templates) > 0 {
			continue
		}
		if fit := e.Match.nameFit(clues.Account); fit > bestFit {
			best, bestFit = []*entry{e}, fit
		}
	}
	return best
}

// Sidecars returns a recognition for each of the account's containers that is a known sidecar, since each has flags
// of its own. It leaves out those whose image one of the account's own profiles has matched. An account with no pod
// gets the sidecars that its profiles name as usual.
func (c *Catalog) Sidecars(clues Clues, own []Recognition) ([]Recognition, error) {
	var sidecars []Recognition
	repositories := repositoriesOf(clues.Templates)
	for _, e := range c.entries {
		isUsual := len(clues.Templates) == 0 && slices.ContainsFunc(own, func(r Recognition) bool { return slices.Contains(r.Profile.UsualSidecars, e.Name) })
		if !e.Sidecar || !isUsual && !e.Match.mayBeAmong(repositories) {
			continue
		}
		profile, err := e.load()
		if err != nil {
			return nil, err
		}
		found := profile.recognition(clues)
		if isUsual {
			sidecars = append(sidecars, found)
		}
		for _, container := range found.containers {
			isOwn := slices.ContainsFunc(own, func(r Recognition) bool { return len(r.Templates) > 0 && slices.Contains(r.containers, container) })
			if _, tag := SplitImage(container.Image); len(found.Templates) > 0 && !isOwn {
				// The workload's labels are about its main program.
				sidecars = append(sidecars, Recognition{Profile: profile, Version: versionIn(tag), Templates: found.Templates, containers: []*corev1.Container{container}})
			}
		}
	}
	return sidecars, nil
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
