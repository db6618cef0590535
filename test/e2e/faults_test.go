package e2e

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
)

func isReview(in *http.Request) bool { return strings.HasSuffix(in.URL.Path, "accessreviews") }

func status(out http.ResponseWriter, code int, reason metav1.StatusReason) {
	out.Header().Set("Content-Type", "application/json")
	out.WriteHeader(code)
	_, _ = fmt.Fprintf(out, `{"apiVersion":"v1","kind":"Status","status":"Failure","reason":%q,"message":"injected","code":%d}`, reason, code)
}

// hang holds a request until the client gives up.
func hang(in *http.Request) bool {
	_, _ = io.Copy(io.Discard, in.Body)
	<-in.Context().Done()
	return true
}

func TestFaults(t *testing.T) {
	w := start(t, controlplane.Options{})
	account := w.install(fixtures.Trident())
	w.removeResource("trident-operator", "secrets")
	want := w.diagnose("sa", account)
	same := func(w world, options proxy.Options) {
		w.Helper()
		w, _ = w.through(options)
		if got := w.diagnose("sa", account); got.anywhere() != want.anywhere() || want.exitCode != 1 {
			w.Errorf("got %+v\nwant %+v", got.result, want.result)
		}
	}

	for _, http1 := range []bool{false, true} {
		w.sub(fmt.Sprint("one request in ten fails, HTTP/1.1: ", http1), func(w world) {
			var count atomic.Int32
			same(w, proxy.Options{HTTP1: http1, Prefix: "/k8s/clusters/c-1", Intercept: func(out http.ResponseWriter, _ *http.Request) bool {
				number := count.Add(1)
				if number%10 != 1 {
					return false
				}
				switch number / 10 % 6 {
				case 0:
					status(out, http.StatusInternalServerError, metav1.StatusReasonInternalError)
				case 1:
					status(out, http.StatusTooManyRequests, metav1.StatusReasonTooManyRequests)
				case 2:
					out.Header().Set("Content-Type", "text/html")
					out.WriteHeader(http.StatusBadGateway)
				case 3:
					out.Header().Set("Connection", "close") // On HTTP/2 this sends GOAWAY.
					status(out, http.StatusServiceUnavailable, metav1.StatusReasonServiceUnavailable)
				case 4:
					out.Header().Set("Content-Length", "100")
					_, _ = io.WriteString(out, "{")
					_ = http.NewResponseController(out).Flush()
					panic(http.ErrAbortHandler)
				default:
					panic(http.ErrAbortHandler)
				}
				return true
			}})
		})
	}
	w.sub("one request in ten drops the whole connection", func(w world) {
		var count atomic.Int32
		var p atomic.Pointer[proxy.Proxy]
		w, started := w.through(proxy.Options{Intercept: func(http.ResponseWriter, *http.Request) bool {
			drop := count.Add(1)%10 == 0
			if drop {
				p.Load().CloseClientConnections()
			}
			return drop
		}})
		if p.Store(started); w.diagnose("sa", account).anywhere() != want.anywhere() {
			w.Errorf("it differs from a clean run:\n%s", w.run("sa", account).stdout)
		}
	})
	w.sub("Retry-After is honoured", func(w world) {
		var refusedAt atomic.Pointer[time.Time]
		same(w, proxy.Options{Intercept: func(out http.ResponseWriter, _ *http.Request) bool {
			if refusedAt.CompareAndSwap(nil, ptr.To(time.Now())) {
				out.Header().Set("Retry-After", "1")
				status(out, http.StatusTooManyRequests, metav1.StatusReasonTooManyRequests)
				return true
			}
			if time.Since(*refusedAt.Load()) < time.Second {
				w.Error("it asked again too soon")
			}
			return false
		}})
	})
	w.sub("an expired continuation", func(w world) {
		var expired atomic.Int32
		same(w, proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
			query := in.URL.Query()
			if query.Has("continue") {
				expired.Add(1)
				status(out, http.StatusGone, metav1.StatusReasonExpired)
			} else if query.Has("limit") {
				in.URL.RawQuery = "limit=20"
			}
			return query.Has("continue")
		}})
		if expired.Load() == 0 {
			w.Error("no list had a second page")
		}
	})
	w.sub("a broken aggregated API", func(w world) {
		w.applyForNow("apiVersion: apiregistration.k8s.io/v1\nkind: APIService\nmetadata: {name: v1.broken.example.com}\n" +
			"spec: {group: broken.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, insecureSkipTLSVerify: true, service: {namespace: default, name: absent}}")
		w.must(controlplane.Eventually(func() error {
			if _, _, err := w.plane.Client.Discovery().ServerGroupsAndResources(); err == nil {
				return errors.New("discovery is not broken yet")
			}
			return nil
		}))
		same(w, proxy.Options{})
	})
	w.sub("a proxy's login page", func(w world) {
		w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, _ *http.Request) bool {
			_, _ = io.WriteString(out, "<html><body>Sign in</body></html>")
			return true
		}})
		w.fails(w.run("sa", account), "web page", "proxy")
	})

	w.install(fixtures.Trident())
	w.sub("one check never answers", func(w world) {
		var count atomic.Int32
		w, _ = w.through(proxy.Options{Intercept: func(_ http.ResponseWriter, in *http.Request) bool {
			return isReview(in) && count.Add(1) == 50 && hang(in)
		}})
		d := w.diagnose("sa", account, "--request-timeout", "3s", "--fail-on", "never")
		if w.contains(d.skips(), "no answer within 3s"); d.exitCode != 2 || d.Summary.Unknown != 1 || d.Summary.Complete {
			w.Errorf("want one unknown check and exit code 2, got %+v", d.result)
		}
	})
	for name, dead := range map[string]func(http.ResponseWriter, *http.Request) bool{
		"hangs": func(_ http.ResponseWriter, in *http.Request) bool { return hang(in) },
		"fails": func(out http.ResponseWriter, _ *http.Request) bool {
			status(out, http.StatusInternalServerError, metav1.StatusReasonInternalError)
			return true
		},
	} {
		w.sub("a server that "+name+" is given up on", func(w world) {
			var reviews, afterwards atomic.Int32
			w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
				if isReview(in) {
					reviews.Add(1)
				}
				return reviews.Load() > 10 && afterwards.Add(1) > 0 && dead(out, in)
			}})
			d := w.diagnose("sa", account, "--request-timeout", "3s")
			// Two rounds of requests in flight, each with all its attempts, and not one for each check.
			if limit := map[string]int32{"hangs": 150, "fails": 900}[name]; d.exitCode != 2 || d.Summary.Denied > 0 || afterwards.Load() > limit {
				w.Errorf("after %d requests to the dead server: exit code %d, %+v", afterwards.Load(), d.exitCode, d.Summary)
			}
		})
	}
	w.sub("one account's failure does not stop a scan", func(w world) {
		w.apply(tenant("web"), deployment("web/app", asApp, plainContainer), grant("web/probe", user("half"), rule("", "serviceaccounts", "impersonate")),
			grant("half", user("half"), rule("*", "*", "get,list")))
		d := w.as("half").diagnose("scan", "-A")
		if len(d.Subjects) != 2 || d.Subjects[0].Error == "" || d.Subjects[1].Error != "" || d.exitCode != 2 {
			w.Errorf("got %+v", d.result)
		}
	})
	w.sub("the binary", func(w world) { binaryHabits(w, account) })
}
