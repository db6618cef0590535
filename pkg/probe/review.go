package probe

import (
	"context"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Review sends one access review for each check and returns the verdicts in the same order.
// A check that got no answer is Unknown, with the error as its reason.
func (p *Prober) Review(ctx context.Context, checks []Check) []Verdict {
	verdicts := make([]Verdict, len(checks))
	next := make(chan int, len(checks))
	for i := range checks {
		next <- i
	}
	close(next)
	var workers errgroup.Group
	for range min(maxInFlight, len(checks)) {
		workers.Go(func() error {
			for i := range next {
				verdict, err := p.review(ctx, checks[i])
				if err != nil {
					verdict = Verdict{Reason: err.Error()}
				}
				verdicts[i] = verdict
			}
			return nil
		})
	}
	_ = workers.Wait()
	return verdicts
}

func (p *Prober) review(ctx context.Context, check Check) (Verdict, error) {
	if p.fallback != nil {
		return p.client.reviewUser(ctx, p.account.Username(), p.account.Groups(), check)
	}
	var review authorizationv1.SelfSubjectAccessReview
	review.Spec.ResourceAttributes, review.Spec.NonResourceAttributes = attributes(check)
	err := p.client.create(ctx, authorizationv1.SchemeGroupVersion, "SelfSubjectAccessReview", p.account.Username(), &review)
	return verdictOf(review.Status), err
}

func (c *Client) reviewUser(ctx context.Context, user string, groups []string, check Check) (Verdict, error) {
	review := authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: user, Groups: groups}}
	review.Spec.ResourceAttributes, review.Spec.NonResourceAttributes = attributes(check)
	err := c.create(ctx, authorizationv1.SchemeGroupVersion, "SubjectAccessReview", "", &review)
	return verdictOf(review.Status), err
}

// AllowsEverything reports whether the server lets a made-up user, in no group, do a made-up thing.
func (c *Client) AllowsEverything(ctx context.Context) (bool, error) {
	madeUp := Check{Verb: "rbacdoctor-probe", Group: "rbacdoctor.invalid", Resource: "nothing"}
	verdict, err := c.reviewUser(ctx, "rbacdoctor:nobody", nil, madeUp)
	if apierrors.IsForbidden(err) {
		return false, nil // It has just refused the caller.
	}
	return err == nil && verdict.Outcome == Allowed, err
}

func attributes(c Check) (*authorizationv1.ResourceAttributes, *authorizationv1.NonResourceAttributes) {
	if c.Path != "" {
		return nil, &authorizationv1.NonResourceAttributes{Verb: c.Verb, Path: c.Path}
	}
	return &authorizationv1.ResourceAttributes{
		Verb: c.Verb, Group: c.Group, Resource: c.Resource, Subresource: c.Subresource, Name: c.Name, Namespace: c.Namespace,
	}, nil
}

func verdictOf(status authorizationv1.SubjectAccessReviewStatus) Verdict {
	switch {
	case status.Allowed:
		return Verdict{Outcome: Allowed}
	case status.EvaluationError != "":
		// The authorizer that failed might have allowed it.
		return Verdict{Reason: "an authorizer failed: " + status.EvaluationError}
	}
	return Verdict{Outcome: Denied, Reason: status.Reason, Explicit: status.Denied}
}

// create posts a review and decodes the answer into it.
func (c *Client) create(ctx context.Context, gv schema.GroupVersion, kind, user string, review runtime.Object) error {
	review.GetObjectKind().SetGroupVersionKind(gv.WithKind(kind))
	body, err := runtime.Encode(c.protobuf, review)
	if err != nil {
		return err
	}
	req := c.request(http.MethodPost, "/apis/"+gv.String()+"/"+strings.ToLower(kind)+"s", user).
		SetHeader("Content-Type", runtime.ContentTypeProtobuf).SetHeader("Accept", AcceptProtobuf).Body(body)
	return withoutURL(req.Do(ctx).Into(review))
}
