package verdict

import (
	"context"
	"errors"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// batchReviewer gives a server's verdicts in fewer requests.
type batchReviewer struct{ prober *probe.Prober }

func (b batchReviewer) Review(ctx context.Context, checks []probe.Check) []probe.Verdict {
	return b.prober.Settle(ctx, checks)
}

// logReviewer takes a log's word for it, when there is no cluster to ask.
type logReviewer struct{}

func (logReviewer) Review(_ context.Context, checks []probe.Check) []probe.Verdict {
	return slices.Repeat([]probe.Verdict{{Outcome: probe.Denied}}, len(checks))
}

// fileReviewer follows RBAC over the objects in files.
type fileReviewer struct {
	view     *cluster.View
	reader   *subject.Reader
	identity probe.Identity
}

// Review allows what a binding in the files grants. It denies a check only if the files hold everything that
// could grant it. Otherwise the check is unknown: absent from the files is not absent from the cluster.
func (f fileReviewer) Review(ctx context.Context, checks []probe.Check) []probe.Verdict {
	index, _ := f.reader.Index()
	bindings := index.EffectiveBindings(f.identity)
	verdicts := make([]probe.Verdict, len(checks))
	for i, check := range checks {
		if index.Grants(bindings, check) {
			verdicts[i].Outcome = probe.Allowed
		} else if doubt := f.doubt(ctx, bindings, check); doubt != nil {
			verdicts[i].Reason = doubt.Error()
		} else {
			verdicts[i].Outcome = probe.Denied
		}
	}
	return verdicts
}

// doubt names what the files lack that might grant the check: a ClusterRoleBinding, a RoleBinding in
// the check's namespace, or the role of a binding that applies there.
func (f fileReviewer) doubt(ctx context.Context, bindings []*rbac.Binding, check probe.Check) error {
	if _, err := f.view.ClusterRoleBindings.List(ctx, ""); err != nil {
		return err
	}
	if _, err := f.view.RoleBindings.List(ctx, check.Namespace); err != nil && check.Namespace != "" {
		return err
	}
	// A snapshot of one namespace has another's RoleBindings only if they reach its own accounts.
	account, _ := f.identity.Account()
	if limit := f.view.LimitedTo(); limit != "" && account.Namespace != limit && check.Namespace != "" && check.Namespace != limit {
		return errors.New("the snapshot is limited to namespace " + limit)
	}
	for _, binding := range bindings {
		if _, err := f.view.Role(ctx, binding.Role()); binding.Covers(check) && err != nil && !errors.Is(err, cluster.ErrNotFound) {
			return err
		}
	}
	return nil
}
