package controlplane

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// RequestsOf returns each request on a resource that a user has sent, or that was sent as that user, and whether the
// authorizer ever refused it. It reads the audit log from an offset.
func (p *Plane) RequestsOf(user string, offset int64) (map[probe.Check]bool, error) {
	log, err := os.ReadFile(p.AuditLog())
	if err != nil {
		return nil, err
	}
	refused := map[probe.Check]bool{}
	for line := range bytes.Lines(log[offset:]) {
		var event struct {
			Verb                   string
			User, ImpersonatedUser struct{ Username string }
			ObjectRef              *struct{ APIGroup, Resource, Subresource, Name, Namespace string }
			Annotations            map[string]string
		}
		// The server may be in the middle of the last line.
		if json.Unmarshal(line, &event) != nil || cmp.Or(event.ImpersonatedUser.Username, event.User.Username) != user || event.ObjectRef == nil {
			continue
		}
		object := event.ObjectRef
		check := probe.Check{Verb: event.Verb, Group: object.APIGroup, Resource: object.Resource, Subresource: object.Subresource, Name: object.Name, Namespace: object.Namespace}
		refused[check] = refused[check] || event.Annotations["authorization.k8s.io/decision"] == "forbid"
	}
	return refused, nil
}
