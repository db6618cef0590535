package probe

import (
	"context"
	"net/http"
	"regexp"
	"strconv"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Self returns a Prober that asks as the caller. That needs no right, and sends the caller's real credentials, so
// it sees what impersonation cannot: the real groups, and a cloud's IAM.
func (c *Client) Self() *Prober { return &Prober{client: c, identity: &Identity{}} }

// WhoAmI returns the caller's identity. Before Kubernetes 1.28 only a refusal names the caller. Groups is then
// nil, and User is empty for a caller whom nothing refuses.
func (c *Client) WhoAmI(ctx context.Context) (Identity, error) {
	review, err := createReview(ctx, c, authenticationv1.SchemeGroupVersion.WithKind("SelfSubjectReview"), Identity{}, &authenticationv1.SelfSubjectReview{})
	if err == nil {
		return Identity{User: review.Status.UserInfo.Username, Groups: review.Status.UserInfo.Groups}, nil
	}
	if apierrors.IsNotFound(err) {
		_, err = send(ctx, c.request(http.MethodGet, identityPath, Identity{}))
	}
	switch {
	case apierrors.IsForbidden(err):
		var user string
		if quoted := regexp.MustCompile(`User ("(?:[^"\\]|\\.)*") cannot`).FindStringSubmatch(err.Error()); quoted != nil {
			user, _ = strconv.Unquote(quoted[1])
		}
		return Identity{User: user}, nil
	case err == nil || apierrors.IsNotFound(err):
		return Identity{}, nil
	}
	return Identity{}, c.Explain(err)
}
