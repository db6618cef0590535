package denial

import (
	"net/http"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	apirequest "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// readRequestURL reads a 403 that comes with no more than the request's URL. Only a read is taken for a denial:
// admission answers a write with 403 too, so that is a hint.
func readRequestURL(c *cursor) (Denial, bool) {
	d := denialOf(RBAC, General)
	if !c.pattern(`^[^/]{1,200} (?:/[^/]+){0,3}? /apis?/`).MatchString(c.ahead(lookBehind)) {
		return d, false
	}
	from, to := c.line(c.at, lookAhead)
	line := c.words(from, to)
	// urllib3 puts the method between the host and the path.
	address := c.spacedPattern(`^[^/ ]+(?: "[A-Z]+ )?(?:/[^/ ]+){0,3}?(/apis?/[^ "'<>,)\]]+)`).FindStringSubmatch(c.words(c.end, max(to, c.end)))
	if address == nil || !c.spacedPattern(`Forbidden|(?i:status|code|HTTP/1\.1")\W{0,4}403\b`).MatchString(strings.Replace(line, address[1], "", 1)) {
		return d, false
	}
	method := c.pattern(`\b(?:GET|POST|PUT|PATCH|DELETE)\b`).FindString(line)
	check, isRead := checkOfRequest(method, strings.TrimRight(address[1], ".:;"))
	if d.setCheck(check); method == "" && !strings.Contains(address[1], "?") {
		d.Verb, d.Cure = "", "The text does not give the method, so a read is assumed: if the client was writing, grant that verb in place of this"
	}
	c.start, c.end, d.byURL = from, max(to, c.end), true
	return d, isRead
}

// checkOfRequest parses the path as the API server does. isRead is false too for one that is no Kubernetes resource.
func checkOfRequest(method, path string) (check probe.Check, isRead bool) {
	address, err := url.Parse(path)
	if err != nil {
		return check, false
	}
	factory := apirequest.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
	info, err := factory.NewRequestInfo(&http.Request{Method: http.MethodGet, URL: address})
	if err != nil || !info.IsResourceRequest {
		return check, false
	}
	check = probe.Check{Verb: info.Verb, Group: info.APIGroup, Resource: info.Resource, Subresource: info.Subresource, Name: info.Name, Namespace: info.Namespace}
	isStream := check.Resource == "pods" && (check.Subresource == "exec" || check.Subresource == "attach" || check.Subresource == "portforward")
	// Applications have paths under /api/v1 too.
	isServed := strings.Contains(check.Group, ".") || isBuiltIn(schema.GroupVersion{Group: check.Group, Version: info.APIVersion}, check.Resource)
	return check, isServed && (method == "" || method == http.MethodGet || isStream)
}

func isBuiltIn(version schema.GroupVersion, resource string) bool {
	for kind := range scheme.Scheme.KnownTypes(version) {
		if resourceOf(kind) == resource {
			return true
		}
	}
	return false
}
