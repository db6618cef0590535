package probe

import (
	"context"
	"errors"
	"slices"
	"sync"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
)

// noNamespace cannot exist, since a namespace has no dot, so its rules are the cluster-wide ones.
const noNamespace = "cluster-wide.rbacdoctor"

// minChecksForRules is the number of checks in one namespace from which a rules review saves requests.
const minChecksForRules = 2

// Rules returns the identity's rules in a namespace, or cluster-wide for "". They are
// complete only if every authorizer could list its own, which a webhook cannot.
func (p *Prober) Rules(ctx context.Context, namespace string) (rules []rbacv1.PolicyRule, complete bool, err error) {
	if p.fallback != nil {
		return nil, false, errors.New("a rules review needs impersonation")
	}
	if namespace == "" {
		namespace = noNamespace
	}
	review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
	if review, err = createReview(ctx, p.client, authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectRulesReview"), *p.identity, review); err != nil {
		return nil, false, err
	}
	for _, r := range review.Status.ResourceRules {
		rules = append(rules, rbacv1.PolicyRule{Verbs: r.Verbs, APIGroups: r.APIGroups, Resources: r.Resources, ResourceNames: r.ResourceNames})
	}
	for _, r := range review.Status.NonResourceRules {
		rules = append(rules, rbacv1.PolicyRule{Verbs: r.Verbs, NonResourceURLs: r.NonResourceURLs})
	}
	return rules, !review.Status.Incomplete, nil
}

// Settle gives the verdicts that Review would, in fewer requests: checks that a complete
// rules review allows are taken from it, and all others are reviewed one by one.
func (p *Prober) Settle(ctx context.Context, checks []Check) []Verdict {
	// What holds cluster-wide holds in each namespace, so that often saves the namespace's own review.
	var everywhere []rbacv1.PolicyRule
	if slices.ContainsFunc(checks, func(check Check) bool { return check.Namespace == "" }) {
		everywhere = p.rulesWorthAsking(ctx, "", len(checks))
	}
	verdicts := make([]Verdict, len(checks))
	byNamespace := map[string][]int{}
	for i, check := range checks {
		if check.AllowedByAny(everywhere) {
			verdicts[i].Outcome = Allowed
		} else {
			byNamespace[check.Namespace] = append(byNamespace[check.Namespace], i)
		}
	}
	var namespaces sync.WaitGroup
	for namespace, indexes := range byNamespace {
		namespaces.Go(func() {
			var rules []rbacv1.PolicyRule
			if namespace != "" {
				rules = p.rulesWorthAsking(ctx, namespace, len(indexes))
			}
			var open []Check
			var openIndexes []int
			for _, i := range indexes {
				if checks[i].AllowedByAny(rules) {
					verdicts[i].Outcome = Allowed
				} else {
					open, openIndexes = append(open, checks[i]), append(openIndexes, i)
				}
			}
			for j, verdict := range p.Review(ctx, open) {
				verdicts[openIndexes[j]] = verdict
			}
		})
	}
	namespaces.Wait()
	return verdicts
}

// rulesWorthAsking returns the rules in a namespace if they are complete, and may save more requests than they cost.
func (p *Prober) rulesWorthAsking(ctx context.Context, namespace string, checks int) []rbacv1.PolicyRule {
	if checks >= minChecksForRules {
		if rules, complete, _ := p.Rules(ctx, namespace); complete {
			return rules
		}
	}
	return nil
}
