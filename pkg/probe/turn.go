package probe

import (
	"context"
	"net/http"
	"sync"
)

// client-go runs a credential plugin inside its own transport: before a request if it has no valid credentials, and
// after a 401. These two transports enclose that one, and hold the turn at those times, but never while a server is asked.

type beforeCredentials struct {
	turn sync.Locker
	next http.RoundTripper
}

type afterCredentials struct{ next http.RoundTripper }

// heldTurn says whether one request has the turn. It is its own key in that request's context.
type heldTurn struct {
	turn sync.Locker
	held bool
}

func (h *heldTurn) take() {
	h.turn.Lock()
	h.held = true
}

func (h *heldTurn) release() {
	if h.held {
		h.held = false
		h.turn.Unlock()
	}
}

func (b beforeCredentials) RoundTrip(req *http.Request) (*http.Response, error) {
	turn := &heldTurn{turn: b.turn}
	turn.take()
	defer turn.release()
	return b.next.RoundTrip(req.WithContext(context.WithValue(req.Context(), heldTurn{}, turn)))
}

func (a afterCredentials) RoundTrip(req *http.Request) (*http.Response, error) {
	turn := req.Context().Value(heldTurn{}).(*heldTurn)
	turn.release()
	resp, err := a.next.RoundTrip(req)
	if err == nil && resp.StatusCode == http.StatusUnauthorized {
		turn.take()
	}
	return resp, err
}
