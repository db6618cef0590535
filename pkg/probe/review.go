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
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
)

// Review sends one access review for each check and returns the verdicts in the same order.
// A check that got no answer is Unknown, with the error as its reason.
func (p *Prober) Review(ctx context.Context, checks []Check) []Verdict {
	verdicts := make([]Verdict, len(checks))
	var workers errgroup.Group
	workers.SetLimit(maxInFlight)
	for i, check := range checks {
		workers.Go(func() error {
			verdict, err := p.review(ctx, check)
			if err != nil {
				verdict = Verdict{Reason: err.Error()}
			} else if verdict.Outcome == Allowed && !p.withGrounds {
				verdict.Reason = ""
			}
			verdicts[i] = verdict
			return nil
		})
	}
	_ = workers.Wait()
	return verdicts
}

func (p *Prober) review(ctx context.Context, check Check) (Verdict, error) {
	if p.fallback != nil {
		return p.client.reviewOther(ctx, *p.identity, check)
	}
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes, review.Spec.NonResourceAttributes = attributes(check)
	review, err := createReview(ctx, p.client, authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"), *p.identity, review)
	return verdictOf(review.Status), err
}

// reviewOther asks, as the caller, about someone else.
func (c *Client) reviewOther(ctx context.Context, identity Identity, check Check) (Verdict, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: identity.User, Groups: identity.Groups}}
	review.Spec.ResourceAttributes, review.Spec.NonResourceAttributes = attributes(check)
	review, err := createReview(ctx, c, authorizationv1.SchemeGroupVersion.WithKind("SubjectAccessReview"), Identity{}, review)
	return verdictOf(review.Status), err
}

// AllowsEverything reports whether the server lets a made-up user, in no group, do a made-up thing.
func (c *Client) AllowsEverything(ctx context.Context) (bool, error) {
	madeUp := Check{Verb: "rbacdoctor-probe", Group: "rbacdoctor.invalid", Resource: "nothing"}
	verdict, err := c.reviewOther(ctx, Identity{User: "rbacdoctor:nobody"}, madeUp)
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
		return Verdict{Outcome: Allowed, Reason: status.Reason}
	case status.EvaluationError != "":
		// The authorizer that failed might have allowed it.
		return Verdict{Reason: "an authorizer failed: " + status.EvaluationError}
	}
	return Verdict{Outcome: Denied, Reason: status.Reason, Explicit: status.Denied}
}

// createReview posts a review and returns the answer.
func createReview[Review runtime.Object](ctx context.Context, c *Client, kind schema.GroupVersionKind, as Identity, review Review) (Review, error) {
	return create(ctx, c, c.request(http.MethodPost, "/apis/"+kind.GroupVersion().String()+"/"+strings.ToLower(kind.Kind)+"s", as), kind, review)
}

// create sends an object as protobuf and returns the server's. With an error it returns the object as it was sent.
// The answer is decoded on its own, so that an empty one is an error and not a review that allows nothing.
func create[Object runtime.Object](ctx context.Context, c *Client, request *rest.Request, kind schema.GroupVersionKind, object Object) (Object, error) {
	object.GetObjectKind().SetGroupVersionKind(kind)
	body, err := runtime.Encode(c.protobuf, object)
	if err != nil {
		return object, err
	}
	body, err = send(ctx, request.SetHeader("Content-Type", runtime.ContentTypeProtobuf).SetHeader("Accept", AcceptProtobuf).Body(body))
	if err != nil {
		return object, err
	}
	decoded, _ := runtime.Decode(scheme.Codecs.UniversalDeserializer(), body)
	answer, isOfKind := decoded.(Object)
	if !isOfKind {
		return object, ErrEmptyAnswer
	}
	return answer, nil
}
