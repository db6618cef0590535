package grid

import (
	"strings"
	"unicode/utf8"
)

// Wrap breaks text at spaces. A word longer than width stays whole, so that it can be copied.
func Wrap(text string, width int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = word
		case utf8.RuneCountInString(line)+1+utf8.RuneCountInString(word) > width:
			lines, line = append(lines, line), word
		default:
			line += " " + word
		}
	}
	return append(lines, line)
}

// Hang wraps text after a prefix, with later lines indented to match.
func Hang(prefix, text string, width int) []string {
	lines := Wrap(text, width-len(prefix))
	for i := range lines {
		lines[i], prefix = prefix+lines[i], strings.Repeat(" ", len(prefix))
	}
	return lines
}
