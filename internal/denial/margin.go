package denial

import (
	"bytes"
	"slices"
	"strings"
)

// line is one line of a block, with its margins removed.
type line struct {
	text string
	// offset is where the line started in the block.
	offset int
	// glued means that it ends in mid-word, so that the next line follows with no break.
	glued bool
}

// linesOf splits a block, and strips colour, box borders, quoting marks and each line's prefix.
func linesOf(block []byte) []line {
	var lines []line
	offset := 0
	for raw := range bytes.Lines(block) {
		text, glued := unbox(withoutColour(strings.TrimRight(string(raw), "\r\n")))
		// A box that was pasted as one line keeps its borders inside it.
		text = strings.ReplaceAll(strings.ReplaceAll(text, " ││ ", ""), " │ │ ", "")
		lines = append(lines, line{text: text, offset: offset, glued: glued})
		offset += len(raw)
	}
	for range 2 { // A pod's name and a timestamp come in either order.
		prefixes := make([]int, len(lines))
		for i := 1; i < len(lines); i++ {
			shared := podPrefix(lines[i-1].text, lines[i].text)
			prefixes[i-1], prefixes[i] = max(prefixes[i-1], shared), shared
		}
		for i := range lines {
			if i == 0 || !lines[i-1].glued {
				lines[i].text = withoutStamp(lines[i].text[prefixes[i]:])
			}
		}
	}
	// A terminal cuts every long line at one width.
	const narrowest = 40
	for i := 0; i+1 < len(lines); i++ {
		width := len(lines[i].text)
		sameWidth := width == len(lines[i+1].text) && lines[i].text[:min(width, 8)] != lines[i+1].text[:min(width, 8)] ||
			i > 0 && lines[i-1].glued && width == len(lines[i-1].text)
		lines[i].glued = lines[i].glued || strings.HasSuffix(lines[i].text, `\`) || width >= narrowest && sameWidth && !startsRecord(lines[i+1].text)
	}
	return lines
}

// withoutColour removes escape sequences, raw or as a log has escaped them.
func withoutColour(text string) string {
	for _, opening := range []string{"\x1b[", `\u001b[`, `\u001B[`, `\x1b[`, `\033[`, `\e[`} {
		if !strings.Contains(text, opening) {
			continue
		}
		parts := strings.Split(text, opening)
		for i := 1; i < len(parts); i++ {
			parts[i-1] = strings.TrimRight(parts[i-1], `\`)
			rest := strings.TrimLeft(parts[i], "0123456789;?")
			parts[i] = rest[min(len(rest), 1):]
		}
		text = strings.Join(parts, "")
	}
	return text
}

func unbox(text string) (string, bool) {
	for {
		trimmed := strings.TrimLeft(text, " \t")
		i := slices.IndexFunc([]string{"│", "┃", "║", "|", "> "}, func(border string) bool { return strings.HasPrefix(trimmed, border) })
		if i < 0 {
			return text, false
		}
		border := []string{"│", "┃", "║", "|", ">"}[i]
		text = strings.TrimPrefix(trimmed[len(border):], " ")
		if inner, closed := strings.CutSuffix(strings.TrimRight(text, " "), border); closed && border != ">" {
			inner = strings.TrimSuffix(inner, " ")
			return inner, !strings.HasSuffix(inner, "  ")
		}
	}
}

// podPrefix returns the length of the pod and container names that two lines both start with.
func podPrefix(a, b string) int {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-_/"
	first, rest, found := strings.Cut(a, " ")
	if !found || !strings.HasPrefix(b, first+" ") {
		return 0
	}
	bracketed := strings.HasPrefix(first, "[") && strings.HasSuffix(first, "]")
	if name := strings.TrimSuffix(first, ":"); !bracketed && (!strings.ContainsAny(name, "-/") || strings.Trim(name, nameCharacters) != "") {
		return 0
	}
	length := len(first) + 1
	second, rest, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	end := len(a) - len(rest)
	isResource := strings.HasPrefix(rest, "is ") || strings.IndexAny(rest, `"\'“`) == 0 && strings.HasSuffix(second, "s")
	if !bracketed && !isResource && strings.Trim(second, nameCharacters+"|") == "" && strings.HasPrefix(b, a[:end]) {
		length = end
	}
	return length
}

// withoutStamp removes the timestamp of kubectl logs --timestamps, and a container runtime's fields.
func withoutStamp(text string) string {
	if strings.HasPrefix(text, "[pod/") {
		_, text, _ = strings.Cut(text, "] ")
	}
	stamp, rest, found := strings.Cut(text, " ")
	if !found || !isDate(stamp) || len(stamp) < len("2006-01-02T15:04:05Z") || strings.Trim(stamp, "0123456789-:.+TZ") != "" {
		return text
	}
	for _, stream := range []string{"stdout F ", "stderr F ", "stdout P ", "stderr P "} {
		rest = strings.TrimPrefix(rest, stream)
	}
	return rest
}

func isDate(text string) bool {
	return len(text) >= 10 && text[0] == '2' && (text[4] == '-' || text[4] == '/') && text[7] == text[4] && strings.Trim(text[:10], "0123456789-/") == ""
}

// startsRecord reports whether the line evidently begins a new log entry.
func startsRecord(text string) bool {
	klog := len(text) > 6 && strings.Contains("IWEF", text[:1]) && strings.Trim(text[1:5], "0123456789") == "" && text[5] == ' '
	clock := len(text) > 8 && text[2] == ':' && text[5] == ':' && strings.Trim(text[:8], "0123456789:") == ""
	object := len(text) > 2 && text[:2] == `{"` && text[2] >= 'a'
	return klog || clock || object || isDate(strings.TrimPrefix(text, "[")) ||
		slices.ContainsFunc([]string{"time=", "level=", "ts=", "Error from server", "Error: ", "error: ", "[INFO", "[WARN", "[ERROR", "[DEBUG"},
			func(opening string) bool { return strings.HasPrefix(text, opening) })
}
