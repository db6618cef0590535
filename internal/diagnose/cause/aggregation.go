package cause

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// unaggregated finds the ClusterRoles that were meant to join an aggregated role of the account. Either that role
// selects one and has not been filled in, or nothing uses the ClusterRole and it looks as if it belongs: by a label
// that is nearly right, by its name, or by its rules. A label of view, edit or admin is never the advice.
func (s *search) unaggregated() []Mistake {
	var mistakes []Mistake
	for _, binding := range s.own {
		parent := s.Index.Role(binding.Role())
		if parent == nil || len(parent.Aggregates) == 0 {
			continue
		}
		for _, role := range s.candidates {
			checks := s.cured(role, binding.Namespace)
			if len(checks) == 0 || role.Namespace != "" || role.BuiltIn() || isGeneralPurpose(role) {
				continue
			}
			mistake := Mistake{Code: report.Aggregation, Checks: checks, Role: role.Ref, Owner: role.Owner, Intended: []IntendedRole{{Role: role, Namespace: binding.Namespace}}}
			missing, attempted := missingLabels(parent, role)
			shared := parent.BuiltIn() || strings.Contains(missing, rbac.BuiltInLabels)
			switch orphan := !s.Index.IsAggregated(role) && len(s.Index.BindingsOfRole(role.Ref)) == 0; {
			case parent.Selects(role):
				mistake.Message = fmt.Sprintf("%s selects %s, but its rules have not been filled in", parent.AsRole(), role.AsRole())
				mistake.Edit = "Check that kube-controller-manager runs its clusterrole-aggregation controller, and that no installer resets the rules of " + parent.AsRole()
			case role.IsForPeople():
				continue
			case orphan && attempted && shared:
				mistake.Message = fmt.Sprintf("%s holds the rights, but is not part of %s", role.AsRole(), parent.AsRole())
				mistake.Edit = fmt.Sprintf("Bind %s to the account itself: making it part of %s would grant it to everyone who has that role", role.AsRole(), parent.AsRole())
			case orphan && !shared && missing != "" && (attempted || s.isAboutNeededResources(role) || sharesStem(parent.Name, role.Name)):
				mistake.Message = fmt.Sprintf("%s holds the rights, but lacks the label %s that %s selects", role.AsRole(), missing, parent.AsRole())
				mistake.Edit = fmt.Sprintf("Label %s with %s, which grants it to everyone who is bound to %s", role.AsRole(), missing, parent.AsRole())
			default:
				continue
			}
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes
}

func sharesStem(a, b string) bool {
	return strings.HasPrefix(b, a+":") || strings.HasPrefix(b, a+"-")
}

// missingLabels returns the fewest labels that would make the parent select the role,
// and whether the role has labels that look like an attempt at them.
func missingLabels(parent, role *rbac.Role) (labels string, attempted bool) {
	var fewest []string
	for i := range parent.Aggregates {
		wanted := labelsFor(&parent.Aggregates[i])
		var missing []string
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			if role.Labels[key] != wanted[key] {
				missing = append(missing, key+"="+wanted[key])
			}
			for has := range role.Labels {
				// Every role of a chart has the common labels, so those show no attempt.
				attempted = attempted || spelling.Typo(has, key) && !strings.HasPrefix(key, "app.kubernetes.io/")
			}
		}
		if len(missing) > 0 && (fewest == nil || len(missing) < len(fewest)) {
			fewest = missing
		}
	}
	return strings.Join(fewest, ","), attempted
}

// labelsFor returns labels that satisfy what the selector asks to be present.
func labelsFor(selector *metav1.LabelSelector) map[string]string {
	wanted := map[string]string{}
	maps.Copy(wanted, selector.MatchLabels)
	for _, expression := range selector.MatchExpressions {
		if expression.Operator == metav1.LabelSelectorOpExists {
			wanted[expression.Key] = "true"
		} else if expression.Operator == metav1.LabelSelectorOpIn && len(expression.Values) > 0 {
			wanted[expression.Key] = expression.Values[0]
		}
	}
	return wanted
}

// ExtendByLabel says how to add rules to the account's aggregated role, if it has one of its own.
// The labels of view, edit and admin would grant them to people too.
func ExtendByLabel(index *rbac.Index, account probe.Account) string {
	for _, binding := range index.DirectBindings(account) {
		if parent := index.Role(binding.Role()); parent != nil && !parent.BuiltIn() {
			if labels, _ := missingLabels(parent, &rbac.Role{}); labels != "" && !strings.Contains(labels, rbac.BuiltInLabels) {
				return fmt.Sprintf("Put the rules in a ClusterRole labelled %s, which grants them to everyone who is bound to %s", labels, parent.AsRole())
			}
		}
	}
	return ""
}
