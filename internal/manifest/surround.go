package manifest

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// withoutHelmSections blanks the notes and the values that helm install --dry-run prints. Notes may hold example manifests.
func withoutHelmSections(data []byte) []byte {
	if !bytes.Contains(data, []byte("NOTES:")) && !bytes.Contains(data, []byte(" VALUES:")) {
		return data
	}
	var out []byte
	var until []string
	for line := range bytes.Lines(data) {
		switch heading := string(bytes.TrimRight(line, " \n")); {
		case slices.ContainsFunc(until, func(next string) bool { return strings.HasPrefix(heading, next) }):
			until = nil
		case heading == "NOTES:":
			until = []string{"LAST DEPLOYED: "}
		case until == nil && (heading == "USER-SUPPLIED VALUES:" || heading == "COMPUTED VALUES:"):
			until = []string{"HOOKS:", "MANIFEST:"}
		}
		if until != nil {
			line = []byte("\n")
		}
		out = append(out, line...)
	}
	return out
}

// unfence turns Markdown's code fences into separators, and blanks the parts between them that hold no object.
func unfence(data []byte) []byte {
	if !bytes.Contains(data, []byte("```")) && !bytes.Contains(data, []byte("~~~")) {
		return data
	}
	parts := regexp.MustCompile("(?m)^(```|~~~).*$").Split(string(data), -1)
	object := regexp.MustCompile(`(?m)^[\s{\[-]*"?(apiVersion|kind)"?:`)
	for i, part := range parts {
		if len(parts) > 1 && !object.MatchString(part) {
			parts[i] = strings.Repeat("\n", strings.Count(part, "\n"))
		}
	}
	return []byte(strings.Join(parts, "---"))
}

// dedent removes indentation that every line has, which would hide the separators.
func dedent(data []byte) []byte {
	var margin []byte
	for line := range bytes.Lines(data) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if margin == nil {
			margin = line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
		}
		if len(margin) == 0 || !bytes.HasPrefix(line, margin) {
			return data
		}
	}
	var out []byte
	for line := range bytes.Lines(data) {
		out = append(out, bytes.TrimPrefix(line, margin)...)
	}
	return out
}
