package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// requirement is an object that the operator looks up.
type requirement struct {
	*catalog.RequiredObject
	template need
}

func (e *exam) checkRequired(ctx context.Context) {
	for _, r := range e.required {
		roles, err := e.view.ClusterRoles.List(ctx, "")
		if e.unread("the ClusterRole that the operator looks up", err); err != nil {
			continue
		}
		if nearest, found := r.lookUp(roles); !found {
			f := r.finding(e.request(nil))
			f.Evidence = nearest
			e.add(f)
		}
	}
}

// lookUp reports whether a role matches, and if none does, which half the closest ones miss.
func (r requirement) lookUp(roles []rbac.Role) (nearest []string, found bool) {
	const maxNearest = 3
	selector, pattern := labels.SelectorFromValidatedSet(r.Labels), cmp.Or(r.Name, "*")
	var unlabelled, misnamed, unrelated []string
	for i := range roles {
		role := &roles[i]
		labelled, named := selector.Matches(labels.Set(role.Labels)), spelling.Matches(pattern, role.Name)
		operators := slices.ContainsFunc(slices.Collect(maps.Values(r.Labels)), func(value string) bool { return strings.Contains(role.Name, value) })
		lacksLabel := fmt.Sprintf("%s has the name, but lacks the label %s", role.AsRole(), labels.Set(r.Labels))
		switch {
		case labelled && named:
			return nil, true
		case labelled && len(r.Labels) > 0:
			misnamed = append(misnamed, fmt.Sprintf("%s has the label, but its name %s", role.AsRole(), r.nameRule("does not end in", "does not match")))
		case named && operators:
			unlabelled = append(unlabelled, lacksLabel)
		case named && r.Name != "" && !role.BuiltIn():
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

func (r requirement) nameRule(suffixWords, patternWords string) string {
	if suffix, isSuffix := strings.CutPrefix(r.Name, "*"); isSuffix && !strings.Contains(suffix, "*") {
		return fmt.Sprintf("%s the suffix %q", suffixWords, suffix)
	}
	return fmt.Sprintf("%s %q", patternWords, r.Name)
}

func (r requirement) finding(request remedy.Request) report.Finding {
	message := "The operator looks up a " + r.Kind
	if len(r.Labels) > 0 {
		message += " labelled " + labels.Set(r.Labels).String()
	}
	if r.Name != "" {
		message += " whose name " + r.nameRule("ends in", "matches")
	}
	fix := request.MarkerRole(r.Labels, r.Name)
	fix.Permanent = r.template.permanent
	return report.Finding{
		Code: report.RequiredObject, Severity: r.template.Severity, Message: message + ", and there is none",
		Impact: []string{r.template.breaks}, Remediation: fix,
	}
}
