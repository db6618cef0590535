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
