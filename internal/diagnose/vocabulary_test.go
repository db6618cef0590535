package diagnose

import (
	"slices"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// Logs and profiles have their operations in two files of data, which must not drift apart.
func TestALogIsWidenedToTheCatalogsSharedOperation(t *testing.T) {
	const user = `User "system:serviceaccount:web:app"`
	for operation, text := range map[string]string{
		"include: leader-election, with: {lease: lock}": `leases.coordination.k8s.io "lock" is forbidden: ` + user + ` cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "web"`,
		"include: events, with: {namespace: web}":       `events is forbidden: ` + user + ` cannot create resource "events" in API group "" in the namespace "web"`,
	} {
		r, err := New(t.Context(), inline.View(t, inline.App("2.1.0")), Options{Catalog: inline.Catalog(t, operation)}).Account(t.Context(), inline.Account())
		if err != nil || len(r.Findings) != 1 {
			t.Fatal(r, err)
		}
		if logged := slices.SortedFunc(slices.Values(denial.Parse(text)[0].Checks), probe.Check.Compare); !slices.Equal(logged, r.Findings[0].Denied) {
			t.Errorf("%s: the log needs %v, and the profile %v", operation, logged, r.Findings[0].Denied)
		}
	}
}
