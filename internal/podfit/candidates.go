package podfit

import "slices"

// Candidates returns the default SCCs whose grant may cure the refusal. Each allows all that the text
// shows the pod to ask for, and is either called not usable, which proves that it exists and is not
// granted, or is one that the text cannot speak for.
func (r Refusal) Candidates(release Release) []Policy {
	defaults := DefaultSCCs(release)
	var candidates []Policy
	for _, p := range defaults {
		switch {
		case slices.Contains(r.Refusing, p.Name) || !p.admits(r.Demands, Allocation{}):
		case slices.Contains(r.Unusable, p.Name):
			p.MayBeAbsent = false
			candidates = append(candidates, p)
		case r.sureToExist(&p, release) && !slices.Contains(UsableByAll(release), p.Name) && !r.passesOver(&p, defaults):
			candidates = append(candidates, p)
		}
	}
	return candidates
}

// sureToExist takes a text of unknown release that names no newer SCC for one from before 4.11.
func (r Refusal) sureToExist(p *Policy, release Release) bool {
	if release == 0 && !r.showsV2() {
		return slices.ContainsFunc(DefaultSCCs(firstRelease), func(old Policy) bool { return old.Name == p.Name })
	}
	return !p.MayBeAbsent
}

// passesOver reports whether the text would have called the SCC not usable, if it were. Such an SCC is taken
// as granted even though someone may have shortened the list: wrongly leaving it out only leads to another
// fix, while wrongly proposing it cures nothing.
//
// A text that calls no SCC unusable, as before 4.8, speaks for none. One that breaks off speaks for
// those that admission tries before an SCC that it names.
func (r Refusal) passesOver(p *Policy, defaults []Policy) bool {
	if len(r.Unusable) == 0 {
		return false
	}
	return !r.CutShort || slices.ContainsFunc(defaults, func(later Policy) bool { return r.names(later.Name) && admissionOrder(*p, later) < 0 })
}
