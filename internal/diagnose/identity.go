package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	isDefault, hasBindings := e.account.Name == cluster.DefaultAccount, len(index.DirectBindings(e.account)) > 0
	if len(e.workloads) == 0 || len(e.csvs) > 0 || hasBindings && 2*len(denied) < len(e.verdicts) ||
		slices.ContainsFunc(causes, func(c cause.Cause) bool { return len(c.Rebinds) > 0 && c.Named.Name != "" }) {
		return probe.Account{}, false
	}
	suits := func(account probe.Account) bool {
		return account == e.meant || slices.ContainsFunc(e.recognitions, func(r catalog.Recognition) bool { return r.Profile.Suits(account) })
	}
	accounts, _ := e.view.Accounts.List(ctx, e.account.Namespace)
	var candidates []probe.Account
	for _, object := range accounts {
		account := probe.Account{Namespace: object.Namespace, Name: object.Name}
		if account == e.account || account.Name == cluster.DefaultAccount {
			continue
		}
		unused := !slices.ContainsFunc(e.neighbours, func(w cluster.Workload) bool { return w.Account() == account })
		namesake := slices.ContainsFunc(e.workloads, func(w cluster.Workload) bool { return spelling.Similar(w.Name, account.Name) })
		// An account with bindings of its own was meant for something, so only the installer's own naming outweighs it.
		if suits(account) && !suits(e.account) && (isDefault || unused) || namesake && isDefault ||
			(isDefault || !hasBindings) && unused && (namesake || !cause.Almighty(index, account)) {
			candidates = append(candidates, account)
		}
	}
	return cause.Holder(index, candidates, denied)
}

// reportWrongAccount moves only the workloads that the rights are evidently for: others may share the account.
func (e *exam) reportWrongAccount(lacks []*lack, holder probe.Account) {
	f, _, _ := e.finding(lacks)
	meant := slices.DeleteFunc(slices.Clone(e.workloads), func(w cluster.Workload) bool {
		return len(e.workloads) > 1 && !e.runsOperator(&w, holder)
	})
	if len(meant) > 0 {
		e.add(wrongAccount(f, meant, holder))
		return
	}
	f = wrongAccount(f, e.workloads, holder)
	f.Message = fmt.Sprintf("The pods run as %s, but the rights were given to %s", e.account, holder)
	f.Remediation.Summary += " of the workload that needs them"
	f.Remediation.Commands, f.Remediation.Permanent = nil, ""
	e.add(f)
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

// runsOperator reports whether the workload is the one that the account's needs are for:
// by its image where there is a profile, and else by its name.
func (e *exam) runsOperator(w *cluster.Workload, account probe.Account) bool {
	if len(e.recognitions) == 0 {
		return spelling.Typo(w.Name, account.Name)
	}
	return slices.ContainsFunc(e.recognitions, func(r catalog.Recognition) bool { return r.Profile.Runs(&w.Template) })
}

// checkIdentity finds pods that cannot use the account's rights, however complete those are.
func (e *exam) checkIdentity(ctx context.Context) {
	for i := range e.workloads {
		if w := &e.workloads[i]; !w.Finished && !w.HasToken(e.object) {
			e.reportNoToken(w)
		}
	}
	if e.only != nil || len(e.needs) == 0 {
		return
	}
	for i := range e.neighbours {
		w := &e.neighbours[i]
		// Beside pods that do use the account, one with another account of its own may be a second install.
		suspect := w.Account().Name == cluster.DefaultAccount || len(e.workloads) == 0
		if suspect && !w.Finished && w.Account() != e.account && e.runsOperator(w, e.account) {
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
		if n.source.profile != nil && n.source.profile.Runs(&w.Template) || n.source.csv && strings.HasPrefix(w.Owner, "ClusterServiceVersion") {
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
