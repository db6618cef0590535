package probe

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// ErrNotAllowListed is returned for a request that could change the cluster or read a Secret.
var ErrNotAllowListed = errors.New("the request is not on rbacdoctor's allow-list")

// guard is the transport that refuses everything but reads, reviews and dry runs on listed kinds.
// dryRun=All alone is not enough: a DELETE with a body ignores it, a dry-run TokenRequest
// returns a working token, and a dry-run PATCH returns a Secret's data.
type guard struct {
	server *url.URL
	next   http.RoundTripper
}

func (g guard) RoundTrip(req *http.Request) (*http.Response, error) {
	if !g.allows(req) {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, fmt.Errorf("%s %s: %w", req.Method, req.URL.Path, ErrNotAllowListed)
	}
	return g.next.RoundTrip(req)
}

func (g guard) allows(req *http.Request) bool {
	u := req.URL
	if u.Scheme != g.server.Scheme || u.Host != g.server.Host || u.Path != path.Clean(u.Path) ||
		strings.Contains(strings.ToLower(u.EscapedPath()), "%2f") || req.Header.Get("Upgrade") != "" {
		return false
	}
	if u.Path == rancherVersionPath {
		return req.Method == http.MethodGet
	}
	rest, underServer := strings.CutPrefix(u.Path, strings.TrimSuffix(g.server.Path, "/")+"/")
	query, err := url.ParseQuery(u.RawQuery)
	if !underServer || err != nil || query.Has("watch") || query.Has("follow") {
		return false
	}
	kind, isResource := kindOf(strings.Split(rest, "/"))
	dryRun := slices.Equal(query["dryRun"], []string{"All"})
	switch req.Method {
	case http.MethodGet:
		return isResource && readable(kind) || !isResource && isDiscovery(rest)
	case http.MethodPost:
		return isReview(kind) || dryRun && dryRunnable(kind)
	case http.MethodPut, http.MethodPatch:
		return dryRun && dryRunnable(kind)
	}
	return false
}

// kindOf turns the segments of a resource path into GROUP/RESOURCE, with any subresource appended.
func kindOf(segments []string) (string, bool) {
	var group string
	switch {
	case segments[0] == "api" && len(segments) > 2:
		segments = segments[2:]
	case segments[0] == "apis" && len(segments) > 3:
		group, segments = segments[1], segments[3:]
	default:
		return "", false
	}
	if segments[0] == "namespaces" && len(segments) > 2 {
		segments = segments[2:]
	}
	kind := group + "/" + segments[0]
	if len(segments) > 2 {
		kind += "/" + strings.Join(segments[2:], "/")
	}
	return kind, true
}

func isDiscovery(rest string) bool {
	first, _, _ := strings.Cut(rest, "/")
	return first == "api" || first == "apis" || rest == "version" || "/"+rest == identityPath
}

func readable(kind string) bool {
	switch kind {
	case "/namespaces", "/serviceaccounts", "/pods", "/pods/log", "/events",
		"apps/deployments", "apps/statefulsets", "apps/daemonsets", "apps/replicasets", "batch/jobs", "batch/cronjobs",
		"rbac.authorization.k8s.io/roles", "rbac.authorization.k8s.io/rolebindings",
		"rbac.authorization.k8s.io/clusterroles", "rbac.authorization.k8s.io/clusterrolebindings",
		"admissionregistration.k8s.io/validatingwebhookconfigurations", "admissionregistration.k8s.io/mutatingwebhookconfigurations",
		"policy/podsecuritypolicies", "certificates.k8s.io/certificatesigningrequests", "user.openshift.io/groups",
		"security.openshift.io/securitycontextconstraints", "operators.coreos.com/clusterserviceversions",
		"management.cattle.io/settings", "management.cattle.io/podsecurityadmissionconfigurationtemplates":
		return true
	}
	return false
}

func isReview(kind string) bool {
	switch kind {
	case "authentication.k8s.io/selfsubjectreviews", "authorization.k8s.io/selfsubjectaccessreviews",
		"authorization.k8s.io/selfsubjectrulesreviews", "authorization.k8s.io/subjectaccessreviews",
		"security.openshift.io/podsecuritypolicysubjectreviews":
		return true
	}
	return false
}

func dryRunnable(kind string) bool {
	switch kind {
	case "/namespaces", "/pods", "/configmaps", "/services", "/serviceaccounts",
		"apps/deployments", "apps/statefulsets", "apps/daemonsets",
		"rbac.authorization.k8s.io/roles", "rbac.authorization.k8s.io/rolebindings",
		"rbac.authorization.k8s.io/clusterroles", "rbac.authorization.k8s.io/clusterrolebindings":
		return true
	}
	return false
}
