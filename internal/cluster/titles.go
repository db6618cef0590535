package cluster

import (
	"regexp"
	"strings"
)

// Lasting returns objects' titles without the part of a name that is made anew for each rollout or run.
func Lasting(titles []string) []string {
	lasting := make([]string, len(titles))
	for i, title := range titles {
		if kind, _, _ := strings.Cut(title, " "); kind == "Pod" || kind == "Job" || kind == "ReplicaSet" {
			// Hashes and times have a digit or no vowel. The server's own suffix, and that of most charts, has five characters.
			generated := regexp.MustCompile(`(-([a-z]*[0-9][a-z0-9]*|[b-df-hj-np-tv-xz]{5,}))*(-[a-z0-9]{5})?$`)
			title = generated.ReplaceAllString(title, "")
		}
		lasting[i] = title
	}
	return lasting
}
