package grid

import (
	"slices"
	"strings"
	"testing"
)

func TestFit(t *testing.T) {
	long := strings.Repeat("n", 30)
	lines, err := Fit([][]string{
		{"NAME", "ABOUT", "OK"}, {"a", "a few words that go on and on and on", "yes"}, {long, "more words than fit", "no"}, {"b", "é", "no"},
	}, 1, 44, strings.ToUpper)
	want := []string{
		"NAME  ABOUT                             OK",
		"A     A FEW WORDS THAT GO ON AND ON...  YES",
		strings.ToUpper(long) + "  MORE...  NO",
		"B     É                                 NO",
	}
	if err != nil || !slices.Equal(lines, want) {
		t.Errorf("got %v and\n%s", err, strings.Join(lines, "\n"))
	}
}

func TestColourAddsNoWidth(t *testing.T) {
	const green, reset = "\x1b[32m", "\x1b[0m"
	rows := [][]string{{"NAME", "ABOUT", "RESULT"}, {"a", "a few words that go on and on and on", "ok"}}
	plain, _ := Fit(rows, 1, 40, func(cell string) string { return cell })
	coloured, err := Fit(rows, 1, 40, func(cell string) string { return green + cell + reset })
	if got := strings.NewReplacer(green, "", reset, "").Replace(strings.Join(coloured, "\n")); err != nil || got != strings.Join(plain, "\n") {
		t.Errorf("got %v and %q, want %q", err, got, plain)
	}
}
