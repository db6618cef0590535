package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// holder returns the account that was given the rights, where the pods run as this one by mistake.
func (e *exam) holder(ctx context.Context, index *rbac.Index, denied []probe.Check, causes []cause.Cause) (probe.Account, bool) {
	// An account with bindings of its own, or with a broken one, was meant to be used.
	isDefault := e.account.Name == cluster.DefaultAccount
	meant := len(index.Naming(e.account)) > 0 || slices.ContainsFunc(causes, func(c cause.Cause) bool { return c.Rebind != nil })
	if len(e.workloads) == 0 || len(e.csvs) > 0 || meant && (!isDefault || 2*len(denied) < len(e.verdicts)) {
		return probe.Account{}, false
	}
	accounts, _ := e.view.Accounts.List(ctx, e.account.Namespace)
	var candidates []probe.Account
	for _, object := range accounts {
		account := probe.Account{Namespace: object.Namespace, Name: object.Name}
		named := slices.ContainsFunc(e.recognitions, func(r catalog.Recognition) bool { return r.Profile.Suits(account) }) ||
			slices.ContainsFunc(e.workloads, func(w cluster.Workload) bool { return spelling.Similar(w.Name, account.Name) })
		used := slices.ContainsFunc(e.neighbours, func(w cluster.Workload) bool { return w.Account() == account })
		if account != e.account && account.Name != cluster.DefaultAccount && (named && (isDefault || !used) || !used && !cause.Almighty(index, account)) {
			candidates = append(candidates, account)
		}
	}
	return cause.Holder(index, candidates, denied)
}

func (e *exam) reportWrongAccount(lacks []*lack, holder probe.Account) {
	f, _, _ := e.finding(lacks)
	workloads := e.operatorWorkloads()
	if len(workloads) == 0 {
		workloads = e.workloads
	}
	e.add(wrongAccount(f, workloads, holder))
}

func wrongAccount(f report.Finding, workloads []cluster.Workload, holder probe.Account) report.Finding {
	first := &workloads[0]
	f.Code = report.WrongIdentity
	f.Message = fmt.Sprintf("%s runs as %s, but the rights were given to %s", first.Title(), first.Account(), holder)
	f.Remediation = report.Remediation{
		Summary:   "Set serviceAccountName: " + holder.Name + " in the pod spec",
		Risk:      "The pods restart, with all the rights of " + holder.String(),
		Permanent: "Set serviceAccountName in " + sourceOf(first),
	}
	for i := range workloads {
		f.Remediation.Commands = append(f.Remediation.Commands, remedy.SetAccount(workloads[i].Kind, workloads[i].Ref, holder.Name)...)
	}
	return f
}

func sourceOf(w *cluster.Workload) string {
	if w.Owner != "" {
		return "the " + w.Owner
	}
	return "the manifest of " + w.Title()
}

// operatorWorkloads returns the workloads that run the image of one of the account's profiles.
func (e *exam) operatorWorkloads() []cluster.Workload {
	return slices.DeleteFunc(slices.Clone(e.workloads), func(w cluster.Workload) bool { return !e.runsOperator(&w) })
}

func (e *exam) runsOperator(w *cluster.Workload) bool {
	return slices.ContainsFunc(e.recognitions, func(r catalog.Recognition) bool { return r.Profile.Runs(&w.Template) })
}

// checkIdentity finds pods that cannot use the account's rights, however complete those are.
func (e *exam) checkIdentity(ctx context.Context) {
	for i := range e.workloads {
		if w := &e.workloads[i]; !w.Finished && !w.HasToken(e.object) {
			e.reportNoToken(w)
		}
	}
	if len(e.workloads) > 0 {
		return
	}
	for i := range e.neighbours {
		if w := &e.neighbours[i]; !w.Finished && e.runsOperator(w) {
			e.checkUnused(ctx, w)
		}
	}
}

// reportNoToken is advice, unless the pod is known to be an operator: then every request of its fails.
func (e *exam) reportNoToken(w *cluster.Workload) {
	f := report.Finding{
		Code: report.WrongIdentity, Severity: report.Info,
		Message: w.Title() + " neither mounts nor projects a token, so its pods cannot act as the account",
		Remediation: report.Remediation{
			Summary:   "If the pods call the API server, set automountServiceAccountToken: true in the pod spec",
			Commands:  remedy.MountToken(w.Kind, w.Ref),
			Permanent: "Set automountServiceAccountToken in " + sourceOf(w),
		},
	}
	for _, n := range e.needs {
		if n.source.profile != nil && n.source.profile.Runs(&w.Template) {
			f.Severity = highest(f.Severity, n.Severity)
		}
	}
	e.add(f)
}

// checkUnused asks whether the operator's pods, which run as another account, lack what this one holds.
func (e *exam) checkUnused(ctx context.Context, w *cluster.Workload) {
	const sampleSize = 16
	var sample []probe.Check
	for _, n := range e.needs {
		if n.Severity == report.Error && e.verdicts[n.Check].Outcome == probe.Allowed && len(sample) < sampleSize {
			sample = appendNew(sample, n.Check)
		}
	}
	other, _, err := e.judgeFor(ctx, w.Account())
	if e.unread("the rights of "+w.Title()+", which runs the operator as another account", err); err != nil {
		return
	}
	f := report.Finding{Severity: report.Error}
	for i, verdict := range other.Review(ctx, sample) {
		if verdict.Outcome == probe.Denied {
			f.Denied = append(f.Denied, sample[i])
		}
	}
	if 2*len(f.Denied) > len(sample) {
		f.Evidence = []string{"the denied checks are a sample, asked as " + w.Account().String()}
		e.add(wrongAccount(f, []cluster.Workload{*w}, e.account))
	}
}
