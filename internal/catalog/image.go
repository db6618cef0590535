package catalog

import (
	"path"
	"slices"
	"strings"
)

// SplitImage returns an image's path, with any registry, and its tag.
func SplitImage(image string) (repository, tag string) {
	repository, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(repository, ":"); colon > strings.LastIndex(repository, "/") {
		return repository[:colon], repository[colon+1:]
	}
	return repository, ""
}

// tagIfAmong returns an image's tag, and whether it is one of the wanted images or a copy of one.
//
// Mirrors join the segments of the path, and Rancher's adds a prefix too. Others keep only the last segment, which
// may be as common as "operator". That counts only with a second clue, such as the account's name.
func tagIfAmong(image string, wanted []string, secondClue bool) (string, bool) {
	repository, tag := SplitImage(image)
	last := path.Base(repository)
	return tag, slices.ContainsFunc(wanted, func(want string) bool {
		if !strings.HasSuffix(repository, path.Base(want)) {
			return false
		}
		joined := strings.ReplaceAll(want, "/", "-")
		return repository == want || strings.HasSuffix(repository, "/"+want) ||
			last == joined || last == "mirrored-"+joined || last == strings.ReplaceAll(want, "/", "_") ||
			secondClue && (last == path.Base(want) || strings.HasPrefix(last, "mirrored-") && strings.HasSuffix(last, "-"+path.Base(want)))
	})
}
