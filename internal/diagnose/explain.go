package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// StartupErrors returns the phrases by which catalogued operators say that an object is missing.
func (d *Doctor) StartupErrors() ([]string, error) {
	requirements, err := d.startupRequirements()
	return slices.Sorted(maps.Keys(requirements)), err
}

func (d *Doctor) startupRequirements() (map[string]requirement, error) {
	profiles, err := d.Catalog.WithStartupErrors()
	requirements := map[string]requirement{}
	for _, profile := range profiles {
		for i := range profile.Operations {
			if op := &profile.Operations[i]; op.RequiresObject != nil && op.RequiresObject.StartupError != "" {
				template := need{breaks: op.Breaks, permanent: op.Permanent}
				template.Severity = op.Severity
				requirements[op.RequiresObject.StartupError] = requirement{op.RequiresObject, template}
			}
		}
	}
	return requirements, err
}

// Explain diagnoses the denials of a text. meant is the account for those that name none, or nil.
func (d *Doctor) Explain(ctx context.Context, found denial.Result, meant *probe.Account) (*report.Report, error) {
	general := &outcome{}
	var fallback *exam
	if meant != nil {
		fallback = d.newExam(*meant)
		fallback.logOnly = true
	}
	exams := slices.DeleteFunc(d.assign(found.Denials, fallback, general), func(e *exam) bool { return len(e.logged) == 0 })
	if err := runAll(ctx, exams); err != nil {
		return nil, err
	}
	if err := d.explainStartup(ctx, found.Denials, general); err != nil {
		return nil, err
	}
	if len(found.Hints) > 0 {
		general.add(hint(found.Hints, meant))
	}
	if found.Dropped > 0 {
		general.skip(fmt.Sprintf("%d more denials", found.Dropped), fmt.Sprintf("the limit is %d distinct ones: split the log, or filter it by account", denial.MaxDenials))
		general.incomplete = true
	}
	if found.LongLines > 0 {
		general.skip(fmt.Sprintf("the cuts in %d long lines", found.LongLines), fmt.Sprintf("a line over the limit of %d MiB is read in pieces, and a denial across a cut may be missed", denial.MaxLineBytes>>20))
	}
	r, err := d.report(ctx, exams, general)
	if err != nil {
		return nil, err
	}
	r.Denials = make([]report.Denial, len(found.Denials))
	for i := range found.Denials {
		r.Denials[i] = found.Denials[i].Denial
	}
	return r, nil
}

// assign gives each denial to its account's exam, and one that names no user to fallback, which may be nil.
// It reports in general the denials that are no account's.
func (d *Doctor) assign(denials []denial.Denial, fallback *exam, general *outcome) []*exam {
	var exams []*exam
	byAccount := map[probe.Account]*exam{}
	if fallback != nil {
		exams, byAccount[fallback.account] = append(exams, fallback), fallback
	}
	for _, logged := range denials {
		account, isAccount := probe.AccountOfUser(logged.User)
		e := byAccount[account]
		switch {
		case logged.Kind == denial.StartupError:
			continue
		case logged.User == "" && fallback != nil:
			e = fallback
		case !isAccount || isController(account):
			general.add(d.adviseOn(&logged))
			continue
		case e == nil:
			e = d.newExam(account)
			e.logOnly, exams, byAccount[account] = true, append(exams, e), e
		}
		e.logged = append(e.logged, logged)
	}
	return exams
}

// isController reports whether the account is one of kube-controller-manager's, whose roles Kubernetes maintains.
func isController(account probe.Account) bool {
	const controllers = " attachdetach certificate clusterrole-aggregation cronjob daemon-set deployment disruption endpoint endpointslice" +
		" endpointslicemirroring ephemeral-volume expand job namespace node pv-protection pvc-protection replicaset replication resourcequota" +
		" route service service-account statefulset ttl ttl-after-finished generic-garbage-collector horizontal-pod-autoscaler" +
		" persistent-volume-binder pod-garbage-collector root-ca-cert-publisher "
	return account.Namespace == metav1.NamespaceSystem && strings.Contains(controllers, " "+strings.TrimSuffix(account.Name, "-controller")+" ")
}

// adviseOn reports a denial whose user is unknown, a person or a part of the system. It gets no manifest.
func (d *Doctor) adviseOn(logged *denial.Denial) report.Finding {
	f := d.describeLogged(logged, nil)
	if len(logged.Checks) == 0 {
		return f
	}
	f.Code, f.Denied = cmp.Or(codeOf(logged), report.MissingRule), logged.Checks
	f.Message = cmp.Or(loggedMessage(logged), fmt.Sprintf("%s lacks %s", cmp.Or(logged.User, "The account"), summarise(logged.Checks)))
	f.Remediation = report.Remediation{Risk: remedy.Risk(logged.Checks)}
	switch {
	case logged.User == "":
		f.Remediation.Summary = "The account needs " + summarise(logged.Checks) + ". The text does not name the account: pass --account NAMESPACE/NAME to get the manifest"
	case strings.HasPrefix(logged.User, "system:"):
		f.Remediation.Summary = logged.User + " is a system identity, whose roles Kubernetes maintains. Check the component's version and credentials before you grant it anything"
	default:
		f.Remediation.Summary = logged.User + " is not a ServiceAccount. Ask the cluster's administrator for these rights, or use a context that has them"
	}
	return f
}

func (d *Doctor) explainStartup(ctx context.Context, denials []denial.Denial, general *outcome) error {
	requirements, err := d.startupRequirements()
	for i := range denials {
		logged := &denials[i]
		if logged.Kind != denial.StartupError {
			continue
		}
		r := requirements[logged.By]
		f := r.finding(remedy.Request{})
		if d.view != nil {
			roles, err := d.view.ClusterRoles.List(ctx, "")
			general.unread("the ClusterRole that the operator looks up", err)
			var found bool
			if f.Evidence, found = r.lookUp(roles); found {
				f = resolved(f)
			}
		}
		f.Evidence = append(f.Evidence, quoteLog(logged))
		general.add(f)
	}
	return err
}

func hint(hints []string, meant *probe.Account) report.Finding {
	f := report.Finding{
		Code: report.PossibleDenial, Severity: report.Info, Message: "The text names no denial, but this is often how one shows",
		Remediation: report.Remediation{
			Summary:  "Diagnose the account of the workload that wrote it",
			Commands: []string{"kubectl rbacdoctor scan -A"},
		},
	}
	if meant != nil {
		f.Remediation.Commands = []string{remedy.Command("kubectl", "rbacdoctor", "sa", meant.String())}
	}
	for _, text := range hints {
		f.Evidence = append(f.Evidence, "log: "+text)
	}
	return f
}
