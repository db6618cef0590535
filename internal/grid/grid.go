// Package grid draws tables as kubectl does: aligned columns, and no borders.
package grid

import (
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// gutter stands between two columns.
const gutter = "  "

// Draw returns the lines of a table whose first row is its header. A cell may hold colours.
func Draw(rows [][]string) ([]string, error) {
	var out strings.Builder
	table := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: gutter, Overwrite: true}),
		tablewriter.WithRowAlignment(tw.AlignLeft), tablewriter.WithRowAutoWrap(tw.WrapNone))
	if err := table.Bulk(rows); err != nil {
		return nil, err
	}
	err := table.Render()
	var lines []string
	for line := range strings.Lines(out.String()) {
		// After the padding of a coloured cell comes a second reset, which would keep that padding in the line.
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), " \x1b[0m")
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines, err
}
