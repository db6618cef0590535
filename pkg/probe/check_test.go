package probe

import (
	"encoding/json"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
)

func TestParseAccount(t *testing.T) {
	for text, want := range map[string]string{
		"web/app": "web/app", "web:app": "web/app", "app": "current/app", "system:serviceaccount:web:app.v2": "web/app.v2",
		"": "", "web/": "", "/app": "", "Web/app": "", "a/b/c": "", "system:serviceaccount:web": "", "web/app;x": "", "system:node:n": "",
	} {
		if got, err := ParseAccount(text, "current"); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q gave %v (%v), want %q", text, got, err, want)
		}
	}
}

func TestCheckAsJSON(t *testing.T) {
	for want, check := range map[string]Check{
		`{"verb":"get","group":"","resource":"pods","subresource":"log"}`: {Verb: "get", Resource: "pods", Subresource: "log"},
		`{"path":"/metrics","verb":"get"}`:                                {Verb: "get", Path: "/metrics"},
	} {
		if got, err := json.Marshal(check); err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestAFailedAuthorizerIsNoDenial(t *testing.T) {
	for want, status := range map[Outcome]authorizationv1.SubjectAccessReviewStatus{
		Allowed: {Allowed: true, EvaluationError: "one authorizer timed out"}, Unknown: {EvaluationError: "the webhook is down"}, Denied: {Reason: "no rule"},
	} {
		if got := verdictOf(status).Outcome; got != want {
			t.Errorf("%+v gave %v, want %v", status, got, want)
		}
	}
}
