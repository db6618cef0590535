// Package proxy puts a loopback proxy, which a test can make misbehave, in front of an API server.
package proxy

import (
	"encoding/pem"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Options says how the proxy behaves.
type Options struct {
	// Intercept may change the request, and returns true if it has answered it. It may be nil.
	Intercept func(http.ResponseWriter, *http.Request) bool
	// Prefix is the path under which the API is served, as with Rancher's /k8s/clusters/ID.
	Prefix string
	HTTP1  bool
}

// Proxy forwards requests with the credentials of the connection that it was given.
type Proxy struct {
	*httptest.Server
	// Kubeconfig is the path of a kubeconfig that leads through the proxy.
	Kubeconfig string
	// Requests counts the requests that have arrived.
	Requests atomic.Int64
}

// Start starts a proxy, and writes its kubeconfig into dir.
func Start(upstream *rest.Config, dir string, options Options) (*Proxy, error) {
	target, err := url.Parse(upstream.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(upstream)
	if err != nil {
		return nil, err
	}
	quiet := log.New(io.Discard, "", 0)
	forward := http.StripPrefix(options.Prefix, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, ErrorLog: quiet,
	})
	p := &Proxy{}
	p.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		p.Requests.Add(1)
		if options.Intercept == nil || !options.Intercept(out, in) {
			in.Header.Del("Authorization")
			forward.ServeHTTP(out, in)
		}
	}))
	p.EnableHTTP2, p.Config.ErrorLog = !options.HTTP1, quiet
	p.StartTLS()

	config := clientcmdapi.NewConfig()
	config.Clusters["proxy"] = &clientcmdapi.Cluster{
		Server: p.URL + options.Prefix, CertificateAuthorityData: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.Certificate().Raw}),
	}
	config.AuthInfos["proxy"] = &clientcmdapi.AuthInfo{Token: "unused"}
	config.Contexts["proxy"], config.CurrentContext = &clientcmdapi.Context{Cluster: "proxy", AuthInfo: "proxy"}, "proxy"
	p.Kubeconfig = filepath.Join(dir, "proxy-"+p.URL[strings.LastIndex(p.URL, ":")+1:]+".kubeconfig")
	return p, clientcmd.WriteToFile(*config, p.Kubeconfig)
}

// Stop also ends the requests that the proxy is holding.
func (p *Proxy) Stop() {
	p.CloseClientConnections()
	p.Close()
}

// DropImpersonation removes the headers, as Rancher's proxy does for its local cluster.
func DropImpersonation(_ http.ResponseWriter, in *http.Request) bool {
	maps.DeleteFunc(in.Header, func(name string, _ []string) bool { return strings.HasPrefix(name, "Impersonate-") })
	return false
}

// Delay returns an interceptor that adds a round trip to each request.
func Delay(roundTrip time.Duration) func(http.ResponseWriter, *http.Request) bool {
	return func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(roundTrip)
		return false
	}
}
