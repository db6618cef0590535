package denial

import (
	"slices"
	"strings"
)

// Result is all that a text holds.
type Result struct {
	// Denials is in order of first appearance.
	Denials []Denial
	Hints   []Hint
	// Empty means that there was no text at all.
	Empty bool
	// End is the time of the text's last lines, if they have one.
	End Stamp
	// Dropped counts the denials past MaxDenials, and LongLines the lines past MaxLineBytes.
	Dropped, LongLines int
}

// Merge returns what several texts hold together. A denial that is in several has the location of the latest.
func Merge(results ...Result) Result {
	all := tally{Result: Result{Empty: len(results) > 0}}
	for i := range results {
		r := &results[i]
		for j := range r.Denials {
			all.add(&r.Denials[j])
		}
		all.addHints(r.Hints)
		all.Empty, all.Dropped, all.LongLines = all.Empty && r.Empty, all.Dropped+r.Dropped, all.LongLines+r.LongLines
	}
	return all.result()
}

// tally collects distinct denials.
type tally struct {
	Result
	positions map[string]int
}

func (t *tally) add(d *Denial) {
	key := d.key()
	switch position, seen := t.positions[key]; {
	case seen:
		t.Denials[position].repeat(d)
	case len(t.Denials) == MaxDenials:
		t.Dropped++
	default:
		if t.positions == nil {
			t.positions = map[string]int{}
		}
		t.positions[key], t.Denials = len(t.Denials), append(t.Denials, d.detached())
	}
}

func (t *tally) addHints(hints []Hint) {
	for _, hint := range hints {
		if len(t.Hints) < maxHints && !slices.ContainsFunc(t.Hints, func(known Hint) bool { return known.Text == hint.Text }) {
			t.Hints = append(t.Hints, hint)
		}
	}
}

// result leaves out the hints if there is a denial.
func (t *tally) result() Result {
	result := t.Result
	// A client often logs the URL beside the server's message, which says more.
	told := map[string]bool{}
	for i := range result.Denials {
		if d := &result.Denials[i]; !d.byURL {
			told[d.Resource] = true
		}
	}
	result.Denials = slices.DeleteFunc(slices.Clone(result.Denials), func(d Denial) bool { return d.byURL && told[d.Resource] })
	if len(result.Denials) > 0 {
		result.Hints = nil
	}
	return result
}

// repeat counts another sight of the denial, and keeps whatever more that one says.
func (d *Denial) repeat(again *Denial) {
	d.Count, d.Quiet = d.Count+again.Count, min(d.Quiet, again.Quiet)
	if again.LastAt.After(d.LastAt.Time) || d.LastAt.IsZero() && !again.LastAt.IsZero() {
		if d.LastAt = again.LastAt; d.Location != nil && again.Location != nil && d.Location.File != again.Location.File {
			d.Location = again.Location
		}
	}
	if d.Kind == PodSecurity && len(d.Detail) < contextBytes && !strings.Contains(d.Detail, again.Detail) {
		d.Detail += ", " + again.Detail
	}
	// An event cuts the list that a log may hold whole.
	if d.Kind == SCC && len(again.Detail) > len(d.Detail) {
		d.Detail = strings.Clone(again.Detail)
	}
	if len(again.Checks) > len(d.Checks) {
		d.Checks, d.Because, d.Cure = again.detached().Checks, again.Because, strings.Clone(again.Cure)
	}
}

// detached copies the strings, which would otherwise keep their whole block in memory.
func (d Denial) detached() Denial {
	fields := []*string{&d.User, &d.Verb, &d.Resource, &d.Subresource, &d.Name, &d.Namespace, &d.Path, &d.Webhook, &d.Text, &d.Detail, &d.By, &d.Account}
	if d.Group != nil {
		fields = append(fields, d.Group)
	}
	for i := range d.Checks {
		fields = append(fields, fieldsOf(&d.Checks[i])...)
	}
	for _, field := range fields {
		*field = strings.Clone(*field)
	}
	return d
}
