package finding

import (
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

const (
	withoutWatch = "It can list these but not watch them, so it logs errors and sees a change only when it lists again, up to a minute late."
	withoutGet   = "It can list and watch these, so its caches fill. A read that goes past the caches fails."
)

// allowedRead is a list or a watch that a profile's operation needs and has. The operation is known by its sentence.
type allowedRead struct {
	check  probe.Check
	breaks string
}

func allowedReads(needs []verdict.Need) map[allowedRead]bool {
	reads := map[allowedRead]bool{}
	for i := range needs {
		if n := &needs[i]; n.Outcome == probe.Allowed && n.Origin.Profile != nil && n.Code == "" && (n.Check.Verb == "list" || n.Check.Verb == "watch") {
			reads[allowedRead{n.Check, n.Breaks}] = true
		}
	}
	return reads
}

// impactOf returns what fails without a need. An operation's sentence is about losing an informer, which takes list.
// A client that may list fills its caches all the same, so for watch or get alone that sentence would overstate.
func impactOf(n *verdict.Need, reads map[allowedRead]bool) string {
	has := func(verb string) bool {
		read := allowedRead{n.Check, n.Breaks}
		read.check.Verb = verb
		return reads[read]
	}
	switch {
	case n.Check.Verb == "watch" && has("list"):
		return withoutWatch
	case n.Check.Verb == "get" && has("list") && has("watch"):
		return withoutGet
	}
	return n.Breaks
}
