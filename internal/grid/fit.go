package grid

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const ellipsis = "..."

// Shorten cuts text to a width, after a word if that loses little.
func Shorten(text string, width int) string {
	runes := []rune(text)
	if len(runes) <= width {
		return text
	}
	kept := string(runes[:max(width-len(ellipsis), 0)])
	if space := strings.LastIndex(kept, " "); space > len(kept)*3/4 {
		kept = kept[:space]
	}
	return kept + ellipsis
}

// Fit is Draw within a width, with one line for each row. Only the flexible column is cut. A row whose other cells leave
// that too little room does not widen the columns of the rest, and stands unaligned. paint may add colour to a cell.
func Fit(rows [][]string, flexible, width int, paint func(cell string) string) ([]string, error) {
	const leastRoom = 16
	isAligned := func(row []string) bool {
		return roomFor(flexible, widthsOf([][]string{rows[0], row}), width) >= leastRoom
	}
	aligned := slices.Concat(rows[:1], slices.DeleteFunc(slices.Clone(rows[1:]), func(row []string) bool { return !isAligned(row) }))
	cut := func(row []string, widths []int) []string {
		cells := slices.Clone(row)
		cells[flexible] = Shorten(row[flexible], roomFor(flexible, widths, width))
		for i := range cells {
			cells[i] = paint(cells[i])
		}
		return cells
	}
	widths := widthsOf(aligned)
	for i, row := range aligned {
		aligned[i] = cut(row, widths)
	}
	lines, err := Draw(aligned)
	for i := 1; err == nil && i < len(rows); i++ {
		if !isAligned(rows[i]) {
			lines = slices.Insert(lines, i, strings.Join(cut(rows[i], widthsOf(rows[i:i+1])), gutter))
		}
	}
	return lines, err
}

func widthsOf(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	return widths
}

func roomFor(flexible int, widths []int, width int) int {
	for i, other := range widths {
		if i != flexible {
			width -= other + len(gutter)
		}
	}
	return width
}
