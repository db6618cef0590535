package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// ProbeError means that the caller lacks the right to ask about an identity.
type ProbeError struct {
	Identity probe.Identity
	Err      error
}

func (e *ProbeError) Error() string {
	return fmt.Sprintf("cannot check %s: %v", rbac.UserHolder(e.Identity.User), e.Err)
}

func (e *ProbeError) Unwrap() error { return e.Err }

// Prober returns the means to ask the server on behalf of an identity, which it proves once.
// It is nil, with no error, for a view that has no server.
func (v *View) Prober(ctx context.Context, identity probe.Identity) (*probe.Prober, error) {
	if v.Client == nil {
		return nil, nil
	}
	return v.probers.Get(identity.User+"\n"+strings.Join(identity.Groups, "\n"), func() (*probe.Prober, error) {
		prober, err := v.Client.ProbeIdentity(ctx, identity)
		if errors.Is(err, probe.ErrCannotProbe) {
			err = &ProbeError{Identity: identity, Err: err}
		}
		return prober, err
	})
}

// AllowsEverything reports whether the server's authorization is off, or was when the snapshot was taken.
func (v *View) AllowsEverything(ctx context.Context) (bool, error) {
	if v.Stored != nil {
		return v.Stored.AllowsEverything, nil
	}
	return v.Client.AllowsEverything(ctx)
}
