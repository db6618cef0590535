package podfit

import (
	"fmt"
	"strings"
)

// The annotations in which OpenShift records what it has allocated to a namespace.
const (
	UIDRangeAnnotation = "openshift.io/sa.scc.uid-range"
	GroupsAnnotation   = "openshift.io/sa.scc.supplemental-groups"
	LevelAnnotation    = "openshift.io/sa.scc.mcs"
)

// Allocation is the IDs and the SELinux level of a namespace. Where none is known, no fixed ID fits.
type Allocation struct {
	users, groups []Range
	level         string
}

// AllocationOf reads a namespace's annotations.
func AllocationOf(annotations map[string]string) Allocation {
	a := Allocation{users: blocks(annotations[UIDRangeAnnotation]), groups: blocks(annotations[GroupsAnnotation]), level: annotations[LevelAnnotation]}
	if len(a.groups) == 0 {
		a.groups = a.users
	}
	return a
}

// fsGroup returns the one ID that OpenShift allows by default: the first of the range.
func (a Allocation) fsGroup() []Range {
	if len(a.groups) == 0 {
		return nil
	}
	return []Range{{a.groups[0].Min, a.groups[0].Min}}
}

// blocks reads a list of START/SIZE or START-END.
func blocks(text string) []Range {
	var ranges []Range
	for block := range strings.SplitSeq(text, ",") {
		var first, second int64
		if _, err := fmt.Sscanf(block, "%d/%d", &first, &second); err == nil {
			ranges = append(ranges, Range{first, first + second - 1})
		} else if _, err := fmt.Sscanf(block, "%d-%d", &first, &second); err == nil {
			ranges = append(ranges, Range{first, second})
		}
	}
	return ranges
}

// lowestAllocatedID is where OpenShift starts to hand out ranges to namespaces.
const lowestAllocatedID int64 = 1_000_000_000
