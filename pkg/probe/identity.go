package probe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// identityPath is served by nothing. Asking for it draws a refusal that names the user.
const identityPath = "/rbacdoctor-identity"

// Method says how verdicts were obtained.
type Method string

// The methods.
const (
	Impersonation       Method = "impersonation"
	SubjectAccessReview Method = "subject-access-review"
	Offline             Method = "offline"
)

// ErrCannotProbe means that the caller may neither impersonate the account nor ask about it.
var ErrCannotProbe = errors.New("you may neither impersonate the account nor create SubjectAccessReviews")

var errDropped = errors.New("the impersonation headers were dropped on the way to the API server")

// Prober asks on behalf of one account. It is safe for concurrent use.
type Prober struct {
	client  *Client
	account Account
	// fallback is why impersonation is not used, or nil if it is.
	fallback error
}

// Impersonate returns a Prober only once the server has shown that it sees the account.
// A proxy can drop the headers silently, and the caller's rights would then pass for the account's.
func (c *Client) Impersonate(ctx context.Context, account Account) (*Prober, error) {
	if c.impersonating {
		return nil, errors.New("the caller is already impersonating (--as)")
	}
	if err := c.proveIdentity(ctx, account); err != nil {
		return nil, err
	}
	return &Prober{client: c, account: account}, nil
}

// Probe returns a Prober that impersonates the account where that works,
// and otherwise asks about it with SubjectAccessReviews.
func (c *Client) Probe(ctx context.Context, account Account) (*Prober, error) {
	prober, fallback := c.Impersonate(ctx, account)
	if fallback == nil {
		return prober, nil
	}
	prober = &Prober{client: c, account: account, fallback: fallback}
	_, err := prober.review(ctx, Check{Verb: "get", Path: "/version"})
	if apierrors.IsForbidden(err) {
		return nil, fmt.Errorf("%w (%w)", ErrCannotProbe, fallback)
	}
	if err != nil {
		return nil, c.Explain(err)
	}
	return prober, nil
}

// Method returns how the Prober asks.
func (p *Prober) Method() Method {
	if p.fallback != nil {
		return SubjectAccessReview
	}
	return Impersonation
}

// Fallback returns why the Prober does not impersonate, or nil if it does.
func (p *Prober) Fallback() error { return p.fallback }

func (c *Client) proveIdentity(ctx context.Context, account Account) error {
	if !c.noSelfReview.Load() {
		var review authenticationv1.SelfSubjectReview
		err := c.create(ctx, authenticationv1.SchemeGroupVersion, "SelfSubjectReview", account.Username(), &review)
		switch {
		case err == nil && review.Status.UserInfo.Username == account.Username():
			return nil
		case err == nil:
			return errDropped
		case apierrors.IsNotFound(err):
			c.noSelfReview.Store(true)
		case !refusalNames(err, account):
			return fmt.Errorf("impersonation was refused: %w", err)
		}
	}
	return c.proveByRefusal(ctx, account)
}

// proveByRefusal serves where SelfSubjectReview does not: before Kubernetes 1.28.
func (c *Client) proveByRefusal(ctx context.Context, account Account) error {
	_, err := send(ctx, c.request(http.MethodGet, identityPath, account.Username()))
	switch {
	case refusalNames(err, account):
		return nil
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), identityPath):
		return errDropped
	case err != nil && !apierrors.IsNotFound(err):
		return fmt.Errorf("impersonation was refused: %w", err)
	}
	// Whoever asked may get any path: the account or the caller. A made-up account may not,
	// so a refusal of it shows that the header arrives.
	nobody := Account{Namespace: account.Namespace, Name: "rbacdoctor-nobody"}
	_, err = send(ctx, c.request(http.MethodGet, identityPath, nobody.Username()))
	if apierrors.IsForbidden(err) && strings.Contains(err.Error(), nobody.Name) {
		return nil
	}
	return errDropped
}

func refusalNames(err error, account Account) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), `User "`+account.Username()+`" cannot`)
}
