package gap

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func TestTheKindOfAFailedRead(t *testing.T) {
	forbidden := apierrors.NewForbidden(schema.GroupResource{Resource: "pods"}, "", errors.New(`User "me" cannot list resource "pods" in API group "" in the namespace "web"`))
	failed, partial := errors.New("timeout"), Error{Kind: report.NotKnown, Why: "partial"}
	for _, c := range []struct {
		errs []error
		want []Gap
	}{
		{[]error{nil}, nil},
		{[]error{ErrOutOfScope}, nil},
		{[]error{forbidden}, []Gap{{"it", "you may not list pods in namespace web", report.NotPermitted}}},
		{[]error{ErrOutOfScope, fmt.Errorf("%w", partial), nil}, []Gap{{"it", "partial", report.NotKnown}}},
		{[]error{forbidden, failed, partial}, []Gap{{"it", "timeout", report.Unanswered}}},
	} {
		if got := Of("it", Worst(c.errs...)); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.errs, got, c.want)
		}
	}
}
