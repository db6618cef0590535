package probe

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// maxInFlight is bounded because impersonated requests count against the operator's own
	// share of API Priority and Fairness.
	maxInFlight = 64
	maxAttempts = 8
	// maxSharedAttempts applies while others are being answered: one dropped HTTP/2
	// connection fails every request on it, which says nothing against any of them.
	maxSharedAttempts = 32
	// maxRedials bounds the requests that try again after a dropped connection. If all did at
	// once, a proxy that drops one request in ten would keep failing them all together.
	maxRedials    = 2
	firstBackoff  = 20 * time.Millisecond
	maxBackoff    = 500 * time.Millisecond
	maxRetryAfter = 30 * time.Second
	// maxFailuresInARow requests that fail for good, with no answer between them, end the run.
	maxFailuresInARow = 16
	maxPingTimeout    = 2 * time.Second
	maxResponseBytes  = 256 << 20
)

var errTimeout = errors.New("no answer")

// retrier is the transport that bounds, times and retries requests. Retrying is safe because
// nothing that the guard lets through has an effect. It reads each body whole, so that a
// connection dropped mid-answer is retried too.
type retrier struct {
	next           http.RoundTripper
	timeout        time.Duration
	versionURL     string
	slots, redials chan struct{}

	answers        atomic.Int64
	pinging        atomic.Bool
	failuresInARow atomic.Int32
	// alive ends when the server is given up on, so that it costs one timeout and not one per check.
	alive  context.Context
	giveUp context.CancelCauseFunc
}

func newRetrier(next http.RoundTripper, timeout time.Duration, versionURL string) *retrier {
	r := &retrier{next: next, timeout: timeout, versionURL: versionURL, slots: make(chan struct{}, maxInFlight), redials: make(chan struct{}, maxRedials)}
	r.alive, r.giveUp = context.WithCancelCause(context.Background())
	return r
}

func (r *retrier) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	defer cancel(nil)
	defer context.AfterFunc(r.alive, func() { cancel(context.Cause(r.alive)) })()
	if err := context.Cause(r.alive); err != nil {
		return nil, err
	}
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}

	var waited time.Duration
	drops := 0
	for attempt, limit, answers := 1, maxAttempts, r.answers.Load(); ; attempt++ {
		resp, body, err := r.attemptInTurn(ctx, req, drops > 1)
		if err != nil {
			drops++
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err == nil && !isTransient(resp, body) {
			r.answers.Add(1)
			r.failuresInARow.Store(0)
			return refuseHTML(resp)
		}
		wait := backoff(attempt, resp)
		waited += wait
		if now := r.answers.Load(); err != nil && now > answers {
			limit, answers = min(attempt+maxAttempts, maxSharedAttempts), now
		}
		if attempt == limit || waited > r.timeout || err != nil && !r.worthRetrying(err) {
			r.noteFailure(ctx, req, resp, err)
			if err != nil {
				return nil, err
			}
			return refuseHTML(resp)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (r *retrier) attemptInTurn(ctx context.Context, req *http.Request, waits bool) (*http.Response, []byte, error) {
	if waits {
		select {
		case r.redials <- struct{}{}:
			defer func() { <-r.redials }()
		case <-ctx.Done():
			return nil, nil, context.Cause(ctx)
		}
	}
	return r.attempt(ctx, req, r.timeout)
}

func (r *retrier) attempt(ctx context.Context, req *http.Request, timeout time.Duration) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	resp, body, err := r.exchange(req.WithContext(ctx))
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("%w within %s", errTimeout, timeout)
	}
	return resp, body, err
}

func (r *retrier) exchange(req *http.Request) (*http.Response, []byte, error) {
	if req.GetBody != nil {
		body, err := req.GetBody()
		if err != nil {
			return nil, nil, err
		}
		req.Body = body
	}
	resp, err := r.next.RoundTrip(req)
	if err != nil {
		return nil, nil, err
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxResponseBytes))
	_ = resp.Body.Close()
	if err != nil {
		return nil, nil, err
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, body, nil
}

// isTransient reports whether asking again may give another answer.
func isTransient(resp *http.Response, body []byte) bool {
	if resp.StatusCode == http.StatusInternalServerError {
		// These arrive as 500 but are verdicts: of admission, and of Rancher's proxy on impersonation.
		message := string(body)
		if strings.Contains(message, "failed calling webhook") || strings.Contains(message, "admission webhook") || rancherRefusesImpersonation(message) {
			return false
		}
	}
	return resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode >= http.StatusInternalServerError
}

func (r *retrier) worthRetrying(err error) bool {
	var certificate *tls.CertificateVerificationError
	var notTLS tls.RecordHeaderError
	var lookup *net.DNSError
	if errors.Is(err, errTimeout) || errors.As(err, &certificate) || errors.As(err, &notTLS) {
		return false
	}
	// Before the first answer these mean a wrong address, not a restart.
	return r.answers.Load() > 0 || !errors.Is(err, syscall.ECONNREFUSED) && !errors.As(err, &lookup)
}

func backoff(attempt int, resp *http.Response) time.Duration {
	if resp != nil {
		if seconds, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil && seconds > 0 {
			return min(time.Duration(seconds), maxRetryAfter/time.Second) * time.Second
		}
	}
	wait := min(firstBackoff<<min(attempt-1, maxAttempts), maxBackoff)
	return wait/2 + rand.N(wait/2)
}

// noteFailure gives up on a server that fails request after request, or that lets one request
// time out and then does not even tell its version.
func (r *retrier) noteFailure(ctx context.Context, req *http.Request, resp *http.Response, err error) {
	if err == nil {
		if req.Method == http.MethodGet && resp.StatusCode == http.StatusServiceUnavailable {
			return // A broken aggregated API says nothing of the server.
		}
		err = fmt.Errorf("HTTP %s", resp.Status)
	}
	if r.failuresInARow.Add(1) >= maxFailuresInARow || errors.Is(err, errTimeout) && r.answers.Load() > 0 && !r.ping(ctx, req) {
		r.giveUp(err)
	}
}

func (r *retrier) ping(ctx context.Context, like *http.Request) bool {
	if !r.pinging.CompareAndSwap(false, true) {
		return true // The ping under way decides.
	}
	defer r.pinging.Store(false)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, r.versionURL, nil)
	if err != nil {
		return false
	}
	req.Header.Set("User-Agent", like.UserAgent())
	if credential := like.Header.Get("Authorization"); credential != "" {
		req.Header.Set("Authorization", credential)
	}
	resp, _, err := r.attempt(ctx, req, min(r.timeout/4, maxPingTimeout))
	if err == nil {
		_ = resp.Body.Close()
	}
	return !errors.Is(err, errTimeout)
}

// refuseHTML keeps a proxy's error or login page from being read as the API server's 200, 403 or 404.
func refuseHTML(resp *http.Response) (*http.Response, error) {
	if strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") {
		return nil, fmt.Errorf("got a web page (HTTP %s), so a proxy answered and not the API server", resp.Status)
	}
	return resp, nil
}
