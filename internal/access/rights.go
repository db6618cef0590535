package access

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Rights is the result of the command rights.
type Rights struct {
	Header
	Subject report.Subject   `json:"subject"`
	Rights  []Right          `json:"rights"`
	Skipped []report.Skipped `json:"skipped"`
}

// Right is a rule that a subject holds.
type Right struct {
	Rule rbacv1.PolicyRule `json:"rule"`
	// Namespace is empty for a cluster-wide one.
	Namespace string `json:"namespace"`
	// Grant is empty if only the server's list of rules is known.
	report.Grant
	Risk string `json:"risk"`
	// Needed is nil if no profile says what the subject needs.
	Needed *bool `json:"needed,omitempty"`
}

// Held returns the rules that reach an identity, the cluster-wide ones first. With a namespace, it leaves out those of the others.
// It also returns the bindings whose role is not in the index.
func Held(index *rbac.Index, identity probe.Identity, namespace string) (rights []Right, dangling []*rbac.Binding) {
	bindings := slices.SortedFunc(slices.Values(index.EffectiveBindings(identity)), func(a, b *rbac.Binding) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	rights = []Right{}
	for _, binding := range slices.Compact(bindings) {
		group, _ := binding.Reaches(identity)
		switch role := index.Role(binding.Role()); {
		case namespace != "" && !binding.Covers(probe.Check{Namespace: namespace}):
		case role == nil:
			dangling = append(dangling, binding)
		default:
			rights = append(rights, OfRules(role.Rules, binding.Namespace, report.Grant{Binding: binding.AsBinding(), Role: role.AsRole(), Group: group})...)
		}
	}
	return rights, dangling
}

// OfRules returns the rules as rights in a namespace, where a rule on paths gives none.
func OfRules(rules []rbacv1.PolicyRule, namespace string, grant report.Grant) []Right {
	rights := []Right{}
	for _, rule := range rules {
		if namespace == "" || len(rule.NonResourceURLs) == 0 {
			rights = append(rights, Right{Rule: rule, Namespace: namespace, Grant: grant})
		}
	}
	return rights
}

func (r *Right) checks() []probe.Check { return rbac.Checks([]rbacv1.PolicyRule{r.Rule}, r.Namespace) }

// WithRisks says of each right which way to more power it opens. isVoid tells a check that the server never asks in that scope.
func WithRisks(rights []Right, isVoid func(probe.Check) bool) []Right {
	rights = slices.Clone(rights)
	for i := range rights {
		rights[i].Risk = power.Gains(slices.DeleteFunc(rights[i].checks(), isVoid))
	}
	return rights
}

// WithNeeds says of each right whether it meets one of the needs, and splits a rule that does so only in part.
// A wildcard cannot be split, so it is needed if any of it is. What Kubernetes gives to everyone counts as needed,
// and so does the use of an SCC or a policy, since no profile says which one the pods take.
func WithNeeds(rights []Right, needs []probe.Check) []Right {
	marked := []Right{}
	for _, right := range rights {
		ofEveryone := rbac.GroupHolder(right.Group).IsEveryone() && strings.HasPrefix(right.Binding, "ClusterRoleBinding system:")
		parts := map[bool][]probe.Check{}
		for _, check := range right.checks() {
			alone := rbac.Rules([]probe.Check{check})
			needed := ofEveryone || check.Verb == "use" || slices.ContainsFunc(needs, func(need probe.Check) bool {
				// A grant on one name may be all that an operator uses of a need that has none.
				return rbac.Allows(alone, need) || rbac.Includes(need, check)
			})
			parts[needed] = append(parts[needed], check)
		}
		for _, needed := range []bool{true, false} {
			rules := []rbacv1.PolicyRule{right.Rule}
			if len(parts[needed]) == 0 {
				continue
			} else if len(parts) > 1 {
				rules = rbac.Rules(parts[needed])[0].Rules
			}
			for _, rule := range rules {
				marked = append(marked, Right{Rule: rule, Namespace: right.Namespace, Grant: right.Grant, Needed: &needed})
			}
		}
	}
	return marked
}
