package probe

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// scripted is a transport that gives one answer after another, and then repeats the last.
// An answer is "STATUS BODY", "html", "drop", "refused" or "hang".
type scripted struct {
	answers  []string
	requests atomic.Int32
}

func (s *scripted) RoundTrip(req *http.Request) (*http.Response, error) {
	answer := s.answers[min(int(s.requests.Add(1)), len(s.answers))-1]
	recorder := httptest.NewRecorder()
	switch status, body, _ := strings.Cut(answer, " "); status {
	case "drop":
		return nil, io.ErrUnexpectedEOF
	case "refused":
		return nil, syscall.ECONNREFUSED
	case "hang":
		<-req.Context().Done()
		return nil, req.Context().Err()
	case "html":
		recorder.Header().Set("Content-Type", "text/html")
	default:
		if seconds, waits := strings.CutPrefix(body, "after "); waits {
			recorder.Header().Set("Retry-After", seconds)
		}
		code, _ := strconv.Atoi(status)
		recorder.WriteHeader(code)
		_, _ = recorder.WriteString(body)
	}
	return recorder.Result(), nil
}

// outcome sends one request, and returns its status or its error.
func outcome(t *testing.T, r *retrier) string {
	resp, err := r.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodPost, "https://cluster.invalid/apis", nil))
	if err != nil {
		return err.Error()
	}
	_ = resp.Body.Close()
	return strconv.Itoa(resp.StatusCode)
}

// These run on synctest's clock, so a wait takes no time and is exact.
func TestWhatIsRetried(t *testing.T) {
	for _, c := range []struct {
		answers  []string
		want     string
		requests int32
		waited   time.Duration
	}{
		{[]string{"200"}, "200", 1, 0},
		{[]string{"403"}, "403", 1, 0},
		{[]string{"500", "drop", "429", "200"}, "200", 4, 0},
		{[]string{"429 after 3", "200"}, "200", 2, 3 * time.Second},
		{[]string{"503"}, "503", maxAttempts, 0},
		{[]string{`500 failed calling webhook "x"`}, "500", 1, 0},
		{[]string{"500 unable to create impersonator account"}, "500", 1, 0},
		{[]string{"refused"}, "connection refused", 1, 0},
		{[]string{"hang"}, "no answer within 30s", 1, defaultTimeout},
		{[]string{"html"}, "web page", 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			server, start := &scripted{answers: c.answers}, time.Now()
			got := outcome(t, newRetrier(server, defaultTimeout, "https://cluster.invalid/version"))
			if !strings.Contains(got, c.want) || server.requests.Load() != c.requests || time.Since(start) < c.waited {
				t.Errorf("%v: got %q after %d requests and %s", c.answers, got, server.requests.Load(), time.Since(start))
			}
		})
	}
}

func TestADeadServerIsGivenUpOn(t *testing.T) {
	for failure, requestsUntilThen := range map[string]int{"500": maxFailuresInARow, "hang": 1} {
		synctest.Test(t, func(t *testing.T) {
			server := &scripted{answers: []string{"200", failure}}
			r := newRetrier(server, defaultTimeout, "https://cluster.invalid/version")
			for range 1 + requestsUntilThen {
				outcome(t, r)
			}
			before := server.requests.Load()
			if got := outcome(t, r); server.requests.Load() != before || got == "200" {
				t.Errorf("%s: it still asks, and got %q", failure, got)
			}
		})
	}
}
