package draft

import (
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

// isCommonName reports whether a name has only words that many projects use, as controller-manager does.
func isCommonName(name string) bool { return len(spelling.TellingWords(name)) == 0 }

// nameWords returns the words by which the operator goes.
func nameWords(clues catalog.Clues) []string {
	const minLength = 4
	words := spelling.TellingWords(clues.Account.Name)
	if container := MainContainer(clues); container != nil {
		words = append(words, spelling.TellingWords(path.Base(imagePath(container.Image)))...)
	}
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < minLength })
}

// isGeneralImage knows sidecars and tools, which the accounts of any project may run.
func isGeneralImage(image string) bool {
	name := path.Base(imagePath(image))
	const tools = " alpine bash busybox curl haproxy kubectl livenessprobe nginx os-shell pause redis " +
		"csi-attacher csi-node-driver-registrar csi-provisioner csi-resizer csi-snapshotter "
	return strings.Contains(tools, " "+name+" ") || slices.ContainsFunc([]string{"rbac-proxy", "oauth-proxy", "reload", "-reloader", "sidecar", "certgen"},
		func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// imagePath returns the last two segments of an image's path, without its registry.
func imagePath(image string) string {
	repository, _ := catalog.SplitImage(image)
	segments := strings.Split(repository, "/")
	if len(segments) > 1 && (strings.ContainsAny(segments[0], ".:") || segments[0] == "localhost") {
		segments = segments[1:]
	}
	return strings.Join(segments[max(len(segments)-2, 0):], "/")
}

// MainContainer returns the container that is the operator itself, or nil. Of those that run no general image,
// it is the first whose image is named most like the account.
func MainContainer(clues catalog.Clues) *corev1.Container {
	var candidates []*corev1.Container
	for _, template := range clues.Templates {
		for i := range template.Spec.Containers {
			if container := &template.Spec.Containers[i]; container.Image != "" && !isGeneralImage(container.Image) {
				candidates = append(candidates, container)
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	return slices.MaxFunc(candidates, func(a, b *corev1.Container) int {
		return likeness(a.Image, clues.Account.Name) - likeness(b.Image, clues.Account.Name)
	})
}

// likeness counts the words that an image shares with a name. Among images that share as many, the one with
// the fewest other words is the most alike.
func likeness(image, name string) int {
	const weightOfShared = 10
	words, score := distinct.Append(nil, spelling.TellingWords(imagePath(image))...), 0
	for _, word := range words {
		if score--; slices.Contains(spelling.TellingWords(name), word) {
			score += weightOfShared
		}
	}
	return max(score, 0)
}

// matchFor returns the simplest match that fits the account in every release, and no other account in any.
// Where other accounts run its image, it adds an argument or a label. If none helps, the name alone must do.
func matchFor(releases []Release) catalog.Match {
	newest := releases[len(releases)-1].Own
	var images []string
	for _, release := range slices.Backward(releases) {
		if container := MainContainer(release.Own); container != nil {
			images = distinct.Append(images, imagePath(container.Image))
		}
	}
	byName := catalog.Match{Accounts: []string{newest.Account.Name}, VersionFrom: images}
	if isCommonName(newest.Account.Name) || fitsOthers(&byName, releases) {
		byName.Accounts = []string{newest.Account.String()}
	}
	container := MainContainer(newest)
	if container == nil {
		return byName
	}

	byImage := catalog.Match{Images: images, Accounts: byName.Accounts}
	var candidates []catalog.Match
	if !slices.ContainsFunc(images, isCommonName) {
		candidates = append(candidates, byImage)
		for _, word := range subcommands(container) {
			candidates = append(candidates, catalog.Match{Images: images, Args: []string{word}, Accounts: byName.Accounts})
		}
	}
	for _, template := range newest.Templates {
		for _, key := range slices.Sorted(maps.Keys(template.Labels)) {
			if isIdentifyingLabel(key) {
				candidates = append(candidates, catalog.Match{Images: images, Labels: map[string]string{key: template.Labels[key]}, Accounts: byName.Accounts})
			}
		}
	}
	for i := range candidates {
		if fitsOwn(&candidates[i], releases) && !fitsOthers(&candidates[i], releases) {
			return candidates[i]
		}
	}
	return byName
}

// subcommands returns the words before the first flag: the program, and what it is to do.
func subcommands(container *corev1.Container) []string {
	var words []string
	for _, word := range catalog.Words(container) {
		if strings.HasPrefix(word, "-") || strings.ContainsAny(word, "=$") {
			break
		}
		if name := path.Base(word); name != "sh" && name != "bash" {
			words = append(words, name)
		}
	}
	return words
}

func isIdentifyingLabel(key string) bool {
	return slices.Contains([]string{"app", "component", "control-plane", "k8s-app", "name"}, path.Base(key)) || strings.HasSuffix(key, "-component")
}

func fitsOwn(match *catalog.Match, releases []Release) bool {
	return !slices.ContainsFunc(releases, func(r Release) bool {
		byImage, _ := match.Fits(r.Own)
		return !byImage && MainContainer(r.Own) != nil
	})
}

func fitsOthers(match *catalog.Match, releases []Release) bool {
	return slices.ContainsFunc(releases, func(r Release) bool {
		return slices.ContainsFunc(r.Others, func(other catalog.Clues) bool {
			byImage, byName := match.Fits(other)
			return byImage || byName
		})
	})
}
