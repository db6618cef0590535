package probe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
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
	// SelfReview is the caller's own access reviews.
	SelfReview Method = "self-review"
)

// ErrCannotProbe means that the caller may neither impersonate the account nor ask about it.
var ErrCannotProbe = errors.New("you may neither impersonate the account nor create SubjectAccessReviews")

var (
	errDropped       = errors.New("the impersonation headers were dropped on the way to the API server")
	errAnonymous     = errors.New("an anonymous user may not review their own access")
	errImpersonating = errors.New("the caller is already impersonating (--as)")
)

// ImpersonationIsBarred reports whether err says that this caller cannot impersonate over this connection,
// so that trying again would not help. Any other error of Impersonate is a request that failed.
func ImpersonationIsBarred(err error) bool {
	return errors.Is(err, errDropped) || errors.Is(err, errImpersonating) || errors.Is(err, errAnonymous) || apierrors.IsForbidden(err) ||
		err != nil && rancherRefusesImpersonation(err.Error())
}

// rancherRefusesImpersonation recognises the refusals that Rancher's proxy sends with status 500.
func rancherRefusesImpersonation(message string) bool {
	return strings.Contains(message, "unable to create impersonator") || strings.Contains(message, "unable to create token for impersonated")
}

// Prober asks on behalf of one identity. It is safe for concurrent use.
type Prober struct {
	client   *Client
	identity *Identity
	// fallback is why impersonation is not used, or nil if it is.
	fallback error
	// withGrounds keeps the authorizer's reason for an allowed check too.
	withGrounds bool
}

// WithGrounds returns a Prober whose verdicts also have the authorizer's reason where a check is allowed.
// That of RBAC names the binding.
func (p Prober) WithGrounds() *Prober {
	p.withGrounds = true
	return &p
}

// Impersonate is ImpersonateIdentity for a ServiceAccount.
func (c *Client) Impersonate(ctx context.Context, account Account) (*Prober, error) {
	return c.ImpersonateIdentity(ctx, account.Identity())
}

// ImpersonateIdentity returns a Prober only once the server has shown that it sees the identity.
// A proxy can drop the headers silently, and the caller's rights would then pass for the identity's.
func (c *Client) ImpersonateIdentity(ctx context.Context, identity Identity) (*Prober, error) {
	if c.impersonating {
		return nil, errImpersonating
	}
	if slices.Contains(identity.Groups, unauthenticatedGroup) {
		return nil, errAnonymous
	}
	if err := c.proveIdentity(ctx, identity); err != nil {
		return nil, err
	}
	return &Prober{client: c, identity: &identity}, nil
}

// Probe is ProbeIdentity for a ServiceAccount.
func (c *Client) Probe(ctx context.Context, account Account) (*Prober, error) {
	return c.ProbeIdentity(ctx, account.Identity())
}

// ProbeIdentity returns a Prober that impersonates the identity where that works,
// and otherwise asks about it with SubjectAccessReviews.
func (c *Client) ProbeIdentity(ctx context.Context, identity Identity) (*Prober, error) {
	prober, fallback := c.ImpersonateIdentity(ctx, identity)
	if fallback == nil {
		return prober, nil
	}
	prober = &Prober{client: c, identity: &identity, fallback: fallback}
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
	switch {
	case p.fallback != nil:
		return SubjectAccessReview
	case p.identity.User == "":
		return SelfReview
	}
	return Impersonation
}

// Fallback returns why the Prober does not impersonate, or nil if it does.
func (p *Prober) Fallback() error { return p.fallback }

func (c *Client) proveIdentity(ctx context.Context, identity Identity) error {
	if !c.noSelfReview.Load() {
		review, err := createReview(ctx, c, authenticationv1.SchemeGroupVersion.WithKind("SelfSubjectReview"), identity, &authenticationv1.SelfSubjectReview{})
		switch {
		case err == nil && review.Status.UserInfo.Username == identity.User:
			return nil
		case err == nil:
			return errDropped
		case apierrors.IsNotFound(err):
			c.noSelfReview.Store(true)
		case !refusalNames(err, identity.User):
			return fmt.Errorf("impersonation was refused: %w", err)
		}
	}
	return c.proveByRefusal(ctx, identity)
}

// proveByRefusal serves where SelfSubjectReview does not: before Kubernetes 1.28.
func (c *Client) proveByRefusal(ctx context.Context, identity Identity) error {
	_, err := send(ctx, c.request(http.MethodGet, identityPath, identity))
	switch {
	case refusalNames(err, identity.User):
		return nil
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), identityPath):
		return errDropped
	case err != nil && !apierrors.IsNotFound(err):
		return fmt.Errorf("impersonation was refused: %w", err)
	}
	// Whoever asked may get any path: the identity or the caller. A made-up one may not,
	// so a refusal of it shows that the header arrives.
	const madeUpName = "rbacdoctor-nobody"
	madeUp := UserIdentity(madeUpName)
	if account, isAccount := identity.Account(); isAccount {
		madeUp = Account{Namespace: account.Namespace, Name: madeUpName}.Identity()
	}
	_, err = send(ctx, c.request(http.MethodGet, identityPath, madeUp))
	if apierrors.IsForbidden(err) && strings.Contains(err.Error(), madeUpName) {
		return nil
	}
	return errDropped
}

func refusalNames(err error, user string) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), fmt.Sprintf("User %q cannot", user))
}
