package probe

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

func TestGuard(t *testing.T) {
	server, _ := url.Parse("https://rancher.example/k8s/clusters/c-1")
	const pods = "/api/v1/namespaces/web/pods"
	for request, want := range map[string]bool{
		"GET /version": true, "GET /apis": true, "GET /apis/apps/v1": true, "GET " + pods: true, "GET " + pods + "/p/log": true,
		"GET /api/v1/namespaces/secrets": true, "POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews": true,
		"POST " + pods + "?dryRun=All": true, "PATCH /api/v1/namespaces/web?dryRun=All": true,

		"POST " + pods: false, "POST " + pods + "?dryRun=": false, "POST " + pods + "?dryRun=All&dryRun=": false, "POST " + pods + "?x=1;dryRun=All": false,
		"DELETE " + pods + "/p?dryRun=All": false, "PUT /apis/authorization.k8s.io/v1/subjectaccessreviews": false,
		"GET /api/v1/secrets": false, "GET /api/v1/namespaces/web/secrets/s": false, "PATCH /api/v1/namespaces/web/secrets/s?dryRun=All": false,
		"GET /api/v1/watch/secrets": false, "GET " + pods + "/../secrets": false, "GET " + pods + "/p%2Flog": false, "GET /api/v1/namespaces/web/configmaps": false,
		"POST /api/v1/namespaces/web/serviceaccounts/app/token?dryRun=All": false, "POST " + pods + "/p/eviction?dryRun=All": false,
		"PUT /api/v1/namespaces/web/finalize?dryRun=All": false, "GET " + pods + "/p/exec": false, "GET " + pods + "/p/proxy/log": false,
		"GET " + pods + "?watch=true": false, "GET /logs": false, "POST /apis/authentication.k8s.io/v1/tokenreviews": false,
	} {
		method, path, _ := strings.Cut(request, " ")
		if got := (guard{server: server}).allows(httptest.NewRequest(method, server.String()+path, nil)); got != want {
			t.Errorf("%s: allowed is %v, want %v", request, got, want)
		}
	}
	for address, want := range map[string]bool{
		"https://rancher.example/rancherversion": true, "https://rancher.example/k8s/clusters/c-2/version": false, "https://other.example/k8s/clusters/c-1/version": false,
	} {
		if got := (guard{server: server}).allows(httptest.NewRequest(http.MethodGet, address, nil)); got != want {
			t.Errorf("%s: allowed is %v, want %v", address, got, want)
		}
	}
}

func TestARefusedRequestNeverLeaves(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		if in.URL.Path != "/version" {
			t.Errorf("the server got %s", in.URL)
		}
		_, _ = io.WriteString(out, `{"gitVersion":"v1.34.3"}`)
	}))
	defer server.Close()
	client, err := Connect(t.Context(), &rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	_, readErr := client.Get(t.Context(), "/api/v1/namespaces/web/pods/../secrets", nil, "*/*")
	_, writeErr := client.DryRun(t.Context(), Write{Method: http.MethodDelete, Path: "/api/v1/namespaces/web"})
	if !errors.Is(readErr, ErrNotAllowListed) || !errors.Is(writeErr, ErrNotAllowListed) {
		t.Errorf("got %v and %v", readErr, writeErr)
	}
}
