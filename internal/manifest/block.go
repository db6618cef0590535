package manifest

import (
	"bytes"
	"slices"

	"sigs.k8s.io/yaml"
)

// The YAML library converts some 7 MB a second, and a cluster's dump may have hundreds. But nearly every line that kubectl prints
// is a key with a bare word. So the items of a list are taken apart by their indentation, and the library gets only the other values.

// blockLine is a line of YAML in block style.
type blockLine struct {
	indent int
	// text has no indentation and no line end. raw is the text up to the next blockLine.
	text, raw []byte
}

// blockToJSON converts a mapping as the library would. It returns false for any that it is not sure of, and so for all that are broken.
func blockToJSON(text []byte) ([]byte, bool) {
	const usualLines = 128 // A constant capacity keeps the lines of most items on the stack.
	lines := make([]blockLine, 0, usualLines)
	rest := text
	for line := range bytes.Lines(text) {
		indent := indentOf(line)
		line, rest = rest[:len(line)], rest[len(line):] // So that it can grow over blank lines.
		switch content := bytes.TrimSuffix(line[indent:], []byte("\n")); {
		case len(content) > 0:
			lines = append(lines, blockLine{indent, content, line})
		case len(lines) > 0:
			last := &lines[len(lines)-1]
			last.raw = last.raw[:len(last.raw)+len(line)]
		}
	}
	if len(lines) == 0 || lines[0].startsItem() {
		return nil, false
	}
	return appendBlock(make([]byte, 0, len(text)), lines, 0)
}

func (l *blockLine) startsItem() bool { return bytes.HasPrefix(l.text, []byte("- ")) }

// appendBlock appends a mapping or a sequence. Each entry is its first line with those that lie deeper.
func appendBlock(out []byte, lines []blockLine, depth int) (_ []byte, sure bool) {
	const maxKeys = 100
	indent, isSequence, brackets := lines[0].indent, lines[0].startsItem(), "{}"
	if isSequence {
		brackets = "[]"
	}
	keys := make([][]byte, 0, 16)
	for separator := brackets[0]; len(lines) > 0; separator = ',' {
		end := 1
		for end < len(lines) && (lines[end].indent > indent || !isSequence && lines[end].indent == indent && lines[end].startsItem()) {
			end++
		}
		entry := lines[:end]
		key, value, isPair := cutKey(entry[0].text)
		switch out, lines = append(out, separator), lines[end:]; {
		case entry[0].indent != indent || entry[0].startsItem() != isSequence || depth > maxDepth:
			return nil, false
		case isSequence:
			out, sure = appendItem(out, entry, depth)
		case !isPair || len(keys) == maxKeys || slices.ContainsFunc(keys, func(known []byte) bool { return bytes.Equal(known, key) }):
			return nil, false
		default:
			keys = append(keys, key)
			out, sure = appendValue(append(appendQuoted(out, key), ':'), value, entry, depth)
		}
		if !sure {
			return nil, false
		}
	}
	return append(out, brackets[1]), true
}

func cutKey(text []byte) (key, value []byte, isPair bool) {
	if key, value, isPair = bytes.Cut(text, []byte(": ")); !isPair {
		key, isPair = bytes.CutSuffix(text, []byte(":"))
	}
	const maxKey = 500
	return key, value, isPair && len(key) < maxKey && isBareString(key)
}

func appendItem(out []byte, entry []blockLine, depth int) ([]byte, bool) {
	first := &entry[0]
	if _, _, isPair := cutKey(first.text[2:]); !isPair {
		if len(first.text) == 2 {
			return nil, false
		}
		return appendValue(out, first.text[2:], entry, depth)
	}
	first.indent, first.text = first.indent+2, first.text[2:]
	return appendBlock(out, entry, depth+1)
}

// appendValue appends the value of an entry, of which the first line has this much.
func appendValue(out, value []byte, entry []blockLine, depth int) ([]byte, bool) {
	switch {
	case len(value) == 0 && len(entry) > 1:
		return appendBlock(out, entry[1:], depth+1)
	case len(entry) > 1:
	case len(value) == 0:
		return append(out, "null"...), true
	case isBareString(value):
		return appendQuoted(out, value), true
	case isBareJSON(value):
		return append(out, value...), true
	}
	// The library gets the entry alone, as the one item of a sequence or under a key of ours.
	first, opening := entry[0], "k: "
	if first.startsItem() {
		opening = "- "
	}
	alone := slices.Concat(bytes.Repeat([]byte(" "), first.indent), []byte(opening), value, first.raw[first.indent+len(first.text):])
	for _, line := range entry[1:] {
		alone = append(alone, line.raw...)
	}
	converted, err := yaml.YAMLToJSON(alone)
	if err != nil || bytes.ContainsAny(alone, "\r\u0085\u2028\u2029") {
		return nil, false
	}
	return append(out, bytes.TrimPrefix(converted[1:len(converted)-1], []byte(`"k":`))...), true
}

func appendQuoted(out, text []byte) []byte { return append(append(append(out, '"'), text...), '"') }

// isBareString reports whether YAML takes the text as that very string, and JSON needs no escape in it.
func isBareString(text []byte) bool {
	if len(text) == 0 || !needsNoEscape(text) || text[len(text)-1] == ':' || text[len(text)-1] == ' ' {
		return false
	}
	if slices.Contains(text, ' ') && (bytes.Contains(text, []byte(" #")) || bytes.Contains(text, []byte(": "))) {
		return false
	}
	switch first := text[0] | 0x20; {
	case first >= 'a' && first <= 'z':
		return !isKeyword(text)
	case text[0] >= '0' && text[0] <= '9':
		// A uid, an address or a quantity, none of which is a number in any base.
		return bytes.Count(text, []byte("-")) > 3 || bytes.Count(text, []byte(".")) > 1 || bytes.HasSuffix(text, []byte("i")) || bytes.HasSuffix(text, []byte("m"))
	}
	return text[0] == '/' || bytes.HasPrefix(text, []byte("--"))
}

// isKeyword reports whether YAML may take the text as a boolean or as null.
func isKeyword(text []byte) bool {
	return slices.ContainsFunc([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}, func(word string) bool {
		return len(word) == len(text) && bytes.EqualFold(text, []byte(word))
	})
}

// isBareJSON reports whether the text means the same in YAML as in JSON.
func isBareJSON(text []byte) bool {
	const maxDigits = 15
	switch string(text) {
	case "true", "false", "null", "{}", "[]", "0":
		return true
	}
	if text[0] == '"' {
		return len(text) > 1 && text[len(text)-1] == '"' && needsNoEscape(text[1:len(text)-1])
	}
	return text[0] != '0' && len(text) <= maxDigits && len(bytes.Trim(text, "0123456789")) == 0
}

func needsNoEscape(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' })
}
