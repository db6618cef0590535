package diagnose

import (
	"context"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (e *exam) missingAccount(ctx context.Context) {
	f := report.Finding{Code: report.MissingAccount, Severity: report.Error, Message: "ServiceAccount " + e.account.String() + " does not exist"}
	if slices.ContainsFunc(e.recognitions, func(r catalog.Recognition) bool { return r.Profile.Transient }) {
		f.Severity = report.Info
		f.Message += ", which is normal: its installer deletes it when its Job succeeds"
		f.Remediation.Summary = "Nothing to do. If an install or upgrade hangs, run this again while the Job exists"
		e.add(f)
		return
	}
	f.Remediation.Summary = "Check the name and the namespace, or install the operator"
	near := e.closestAccounts(ctx)
	if len(near) > 0 {
		f.Message += "; did you mean " + strings.Join(near, " or ") + "?"
		f.Evidence = []string{"closest names: " + strings.Join(near, ", ")}
	}
	for i := range e.workloads {
		f.Evidence = append(f.Evidence, e.workloads[i].Title()+" names it, so its pods cannot be created")
	}
	if len(e.workloads) > 0 {
		f.Remediation.Summary = "Create the account, or correct serviceAccountName; then run this again to check its rights"
		f.Remediation.Manifest = e.request(nil).CreateAccount()
	}
	if len(near) > 0 && len(e.workloads) > 0 {
		if meant, _ := probe.ParseAccount(near[0], ""); meant.Namespace == e.account.Namespace && spelling.Typo(meant.Name, e.account.Name) {
			f.Remediation = wrongAccount(f, e.workloads, meant).Remediation
		}
	}
	e.add(f)
}

func (e *exam) closestAccounts(ctx context.Context) []string {
	const maxElsewhere = 3
	accounts, err := e.view.Accounts.List(ctx, "")
	if err != nil {
		accounts, _ = e.view.Accounts.List(ctx, e.account.Namespace)
	}
	var here, elsewhere []string
	for _, account := range accounts {
		switch {
		case account.Namespace == e.account.Namespace:
			here = append(here, account.Name)
		case account.Name != cluster.DefaultAccount && spelling.Typo(account.Name, e.account.Name) && len(elsewhere) < maxElsewhere:
			elsewhere = append(elsewhere, account.Namespace+"/"+account.Name)
		}
	}
	near := spelling.Closest(e.account.Name, here)
	for i := range near {
		near[i] = e.account.Namespace + "/" + near[i]
	}
	return append(near, elsewhere...)
}
