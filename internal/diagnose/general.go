package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// stray is a binding's subject that does not exist.
type stray struct {
	binding *rbac.Binding
	named   probe.Account
}

// suspectBindings runs the general checks on bindings, which need no profile.
func (e *exam) suspectBindings(ctx context.Context) ([]cause.Cause, error) {
	if e.logOnly {
		return nil, nil
	}
	index, err := e.bindings()
	own := index.DirectBindings(e.account)
	errs := make([]error, len(own))
	var reads []func()
	for i, binding := range own {
		reads = append(reads, func() { _, errs[i] = e.view.Role(ctx, binding.Role()) })
	}
	together(reads...)

	var suspects []cause.Cause
	for i, binding := range own {
		if errors.Is(errs[i], cluster.ErrNotFound) {
			suspects = append(suspects, cause.MissingRole(binding))
		} else if e.live() {
			err = cmp.Or(err, errs[i])
		}
	}
	for _, s := range e.strays.get(e.account.Name, func() []stray { return e.findStrays(ctx, index) }) {
		if !s.binding.Names(e.account) {
			suspects = append(suspects, cause.WrongSubject(s.binding, s.named, e.account))
		}
	}
	return suspects, err
}

// findStrays finds the bindings to this name in a namespace where no such account exists.
// A RoleBinding to its own namespace's account is that namespace's affair.
func (e *exam) findStrays(ctx context.Context, index *rbac.Index) []stray {
	const maxGets = 4
	var candidates []stray
	for _, binding := range index.BindingsToAccountsNamed(e.account.Name) {
		for _, subject := range binding.Subjects {
			if named, _ := binding.AccountOf(subject); named.Name == e.account.Name && named.Namespace != binding.Namespace && named != e.account {
				candidates = append(candidates, stray{binding, named})
			}
		}
	}
	if len(candidates) > maxGets {
		if _, err := e.view.Accounts.List(ctx, ""); err != nil {
			candidates = candidates[:maxGets]
		}
	}
	return slices.DeleteFunc(candidates, func(s stray) bool { return !e.isAbsent(ctx, s.named) })
}

// reportSuspects reports the bindings that no denied need was traced to.
func (e *exam) reportSuspects(suspects []cause.Cause, err error, blamed []cause.Cause) {
	e.unread("the account's bindings", err)
	for _, c := range suspects {
		if !slices.ContainsFunc(blamed, func(b cause.Cause) bool { return slices.Contains(b.Bindings, c.Bindings[0]) }) {
			e.add(report.Finding{
				Code: c.Code, Severity: report.Info, Message: c.Message,
				Remediation: report.Remediation{Summary: "No denied check leads here. Delete " + c.Bindings[0].AsBinding() + " if it is stale, or mend it", Permanent: permanentEdit(c)},
			})
		}
	}
}
