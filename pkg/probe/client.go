package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"
)

const (
	defaultTimeout     = 30 * time.Second
	rancherVersionPath = "/rancherversion"
	// AcceptProtobuf asks for protobuf, which only built-in kinds have, and else JSON.
	AcceptProtobuf = runtime.ContentTypeProtobuf + ", " + runtime.ContentTypeJSON
)

// ErrEmptyAnswer means that a request succeeded, but its answer is not the object that was asked for.
var ErrEmptyAnswer = errors.New("the answer is not what an API server sends, so a proxy may have answered")

// Client is a connection to an API server that can only read, review and dry-run.
// It is safe for concurrent use.
type Client struct {
	rest          *rest.RESTClient
	protobuf      runtime.Encoder
	server        *url.URL
	version       string
	impersonating bool
	// noSelfReview is set once the server is seen to lack SelfSubjectReview.
	noSelfReview atomic.Bool
}

// Connect reaches the server and checks that it accepts the credentials.
// config.Timeout limits each request, and defaults to 30 seconds.
func Connect(ctx context.Context, config *rest.Config) (*Client, error) {
	return ConnectInTurn(ctx, config, nil)
}

// ConnectInTurn is Connect for one of several clients. Those that share a turn never run their credential plugins
// at the same time, so that two prompts do not mix. turn may be nil.
func ConnectInTurn(ctx context.Context, config *rest.Config, turn sync.Locker) (*Client, error) {
	config = rest.CopyConfig(config)
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, fmt.Errorf("the server address %q is not valid: %w", config.Host, err)
	}
	timeout := cmp.Or(config.Timeout, defaultTimeout)
	config.Timeout, config.QPS, config.RateLimiter = 0, -1, nil
	config.NegotiatedSerializer = scheme.Codecs.WithoutConversion()
	config.WarningHandlerWithContext = rest.NoWarnings{}
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return guard{server: server, next: newRetrier(next, timeout, server.JoinPath("version").String())}
	})
	takesTurns := turn != nil && config.ExecProvider != nil
	if takesTurns {
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return afterCredentials{next} })
	}
	client := &Client{
		server: server, protobuf: protobuf.NewSerializer(scheme.Scheme, scheme.Scheme),
		impersonating: config.Impersonate.UserName != "" || len(config.Impersonate.Groups) > 0,
	}
	if client.rest, err = rest.UnversionedRESTClientFor(config); err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	if takesTurns {
		client.rest.Client.Transport = beforeCredentials{turn: turn, next: client.rest.Client.Transport}
	}

	// One request goes first and alone: it opens the connection that the rest share,
	// and a credential plugin that fails does so once.
	body, err := client.Get(ctx, "/version", nil, runtime.ContentTypeJSON)
	if apierrors.IsForbidden(err) && !strings.Contains(err.Error(), "impersonate") {
		return client, nil
	}
	if err != nil {
		return nil, client.Explain(err)
	}
	var info version.Info
	if err := json.Unmarshal(body, &info); err != nil || info.GitVersion == "" {
		return nil, fmt.Errorf("%s does not answer like a Kubernetes API server: check the server address in the kubeconfig", server.Redacted())
	}
	client.version = info.GitVersion
	return client, nil
}

// Explain turns a failed request into one message with the next step.
func (c *Client) Explain(err error) error {
	address := c.server.Redacted()
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("%s rejected your credentials (%w): they may have expired; log in again, or pick another --context", address, err)
	case apierrors.IsForbidden(err):
		return fmt.Errorf("%s refused you: %w; check --as and the user of the current context", address, err)
	case strings.Contains(err.Error(), "getting credentials"):
		return fmt.Errorf("the kubeconfig's credential plugin failed: %w; log in again", err)
	}
	return fmt.Errorf("cannot reach the API server at %s: %w; check the network, and the context (kubectl config current-context)", address, err)
}

// Version returns the server's gitVersion, or "" if the caller may not read it.
func (c *Client) Version() string { return c.version }

// Server returns the server's address.
func (c *Client) Server() url.URL { return *c.server }

// Get reads a path as the caller and returns the body.
func (c *Client) Get(ctx context.Context, path string, query url.Values, accept string) ([]byte, error) {
	req := c.request(http.MethodGet, path, Identity{}).SetHeader("Accept", accept)
	for key := range query {
		req.Param(key, query.Get(key))
	}
	return send(ctx, req)
}

// RancherVersion asks the Rancher server whose proxy the connection goes through.
func (c *Client) RancherVersion(ctx context.Context) (string, error) {
	root := url.URL{Scheme: c.server.Scheme, Host: c.server.Host, Path: rancherVersionPath}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, root.String(), nil)
	if err != nil {
		return "", err
	}
	resp, err := c.rest.Client.Do(req)
	if err != nil {
		return "", withoutURL(err)
	}
	defer func() { _ = resp.Body.Close() }()
	var answer struct{ Version string }
	err = json.NewDecoder(io.LimitReader(resp.Body, 1<<16)).Decode(&answer)
	return answer.Version, err
}

// request starts a request as the identity, or as the caller for the zero Identity.
func (c *Client) request(method, path string, as Identity) *rest.Request {
	req := c.rest.Verb(method).AbsPath(path).MaxRetries(0)
	if as.User != "" {
		req.SetHeader(transport.ImpersonateUserHeader, as.User)
	}
	if groups := as.groupsToImpersonate(); len(groups) > 0 {
		req.SetHeader(transport.ImpersonateGroupHeader, groups...)
	}
	return req
}

func send(ctx context.Context, req *rest.Request) ([]byte, error) {
	result := req.Do(ctx)
	if err := result.Error(); err != nil {
		return nil, withoutURL(err)
	}
	return result.Raw()
}

// withoutURL drops net/http's prefix, so that one cause reads the same for every request.
func withoutURL(err error) error {
	var wrapped *url.Error
	if errors.As(err, &wrapped) {
		return wrapped.Err
	}
	return err
}
