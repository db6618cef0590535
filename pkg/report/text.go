package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/grid"
)

// Printable returns text from a cluster or a log as one line that a terminal only displays.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || r == '\r' {
			return ' '
		}
		return visible(r)
	}, text)
}

func printableLines(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return visible(r)
	}, text)
}

// visible replaces controls, and the characters that reorder text or end a YAML comment.
func visible(r rune) rune {
	if r >= ' ' && r < 0x7f {
		return r
	}
	if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff {
		return utf8.RuneError
	}
	return r
}

func wrap(text string, width int) []string { return grid.Wrap(Printable(text), width) }

func columns(text string) int { return utf8.RuneCountInString(text) }

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
