package cause

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

// MissingObject is an object that the operator looks up and would not find.
type MissingObject struct {
	need.RequiredObject
	// Nearest says of the closest objects what they lack.
	Nearest []string
}

// MissingObjects returns those of the required objects that no ClusterRole matches.
// If not all roles could be read, a miss is a gap.
func MissingObjects(required []need.RequiredObject, roles subject.Lookup[[]rbac.Role]) (missing []MissingObject, gaps []gap.Gap) {
	for _, object := range required {
		switch nearest, found := LookUp(object, roles.Value); {
		case found:
		case roles.Err != nil:
			gaps = gap.Of("the ClusterRole that the operator looks up", roles.Err)
		default:
			missing = append(missing, MissingObject{object, nearest})
		}
	}
	return missing, gaps
}

// LookUp reports whether a role has both the labels and the name. If none does, it says which of the two the closest
// ones lack. Closest is a role with the name that is evidently the operator's, then one with the labels.
func LookUp(object need.RequiredObject, roles []rbac.Role) (nearest []string, found bool) {
	const maxNearest = 3
	selector, pattern := labels.SelectorFromValidatedSet(object.Labels), cmp.Or(object.Name, "*")
	var unlabelled, misnamed, unrelated []string
	for i := range roles {
		role := &roles[i]
		labelled, named := selector.Matches(labels.Set(role.Labels)), spelling.Matches(pattern, role.Name)
		ofOperator := slices.ContainsFunc(slices.Collect(maps.Values(object.Labels)), func(value string) bool { return strings.Contains(role.Name, value) })
		lacksLabel := fmt.Sprintf("%s has the name, but lacks the label %s", role.AsRole(), labels.Set(object.Labels))
		switch {
		case labelled && named:
			return nil, true
		case labelled && len(object.Labels) > 0:
			misnamed = append(misnamed, fmt.Sprintf("%s has the label, but its name %s", role.AsRole(), nameRule(object.Name, "does not end in", "does not match")))
		case named && ofOperator:
			unlabelled = append(unlabelled, lacksLabel)
		case named && object.Name != "" && !role.BuiltIn():
			unrelated = append(unrelated, lacksLabel)
		}
	}
	for _, nearest = range [][]string{unlabelled, misnamed, unrelated} {
		if len(nearest) > 0 {
			break
		}
	}
	return nearest[:min(len(nearest), maxNearest)], false
}

// Message says what the operator looks for.
func (m MissingObject) Message() string {
	message := "The operator looks up a " + m.Kind
	if len(m.Labels) > 0 {
		message += " labelled " + labels.Set(m.Labels).String()
	}
	if m.Name != "" {
		message += " whose name " + nameRule(m.Name, "ends in", "matches")
	}
	return message + ", and there is none"
}

func nameRule(pattern, suffixWords, patternWords string) string {
	if suffix, isSuffix := strings.CutPrefix(pattern, "*"); isSuffix && !strings.Contains(suffix, "*") {
		return fmt.Sprintf("%s the suffix %q", suffixWords, suffix)
	}
	return fmt.Sprintf("%s %q", patternWords, pattern)
}
