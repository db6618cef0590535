package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// addLogged turns the denials from logs that name their missing rights into needs.
func (e *exam) addLogged() {
	from := &source{doubt: "Anyone who can write to the log can have put this denial there"}
	builtIns := sync.OnceValue(delegationRoles)
	for i := range e.logged {
		logged := &e.logged[i]
		template := need{source: from, logged: logged, evidence: []string{quoteLog(logged)}}
		template.Severity, template.Code, template.Message = report.Error, codeOf(logged), loggedMessage(logged)
		if logged.Kind == denial.RBAC && logged.By != "" && e.view == nil {
			template.Code = report.BrokenBinding
			template.Message = fmt.Sprintf("A binding of the account refers to the role %s, which does not exist", logged.By)
			template.permanent = "Create the role " + logged.By + ", or re-create the binding with the right roleRef"
		}
		if logged.Cut {
			e.skip("the rest of an escalation's rules", "the text ends in the middle of the list: pass the whole message")
			e.incomplete = true
		}
		if logged.Unscoped {
			template.evidence = append(template.evidence, "the text names no namespace, so the account's own is assumed")
		}
		for _, check := range logged.Checks {
			if logged.Unscoped && check.Path == "" {
				check.Namespace = e.account.Namespace
			}
			if logged.Kind == denial.OwnerReference {
				check.Resource = cmp.Or(e.env.apis.ResourceOf(check.Group, logged.By), check.Resource)
			}
			n := template
			if delegated := check.Group == "authentication.k8s.io" || check.Group == "authorization.k8s.io" || check.Name == "extension-apiserver-authentication"; delegated && logged.Kind == denial.RBAC {
				n.builtIn = roleThatGrants(builtIns(), check)
			}
			if n.builtIn != nil {
				n.permanent = "Ship the binding with the operator. An aggregated API server needs both system:auth-delegator and extension-apiserver-authentication-reader"
			}
			if logged.Kind == denial.Escalation {
				n.Check = check
				e.needs = append(e.needs, &n)
			} else {
				e.require(n, check)
			}
		}
	}
}

// delegationRoles returns the two roles that Kubernetes ships for delegated authentication.
func delegationRoles() []rbac.Role {
	builtIns, err := cluster.BuiltIns()
	if err != nil {
		return nil // The plain rules cure it too.
	}
	return slices.DeleteFunc(slices.Concat(builtIns.ClusterRoles, builtIns.Roles), func(role rbac.Role) bool {
		return role.Name != "system:auth-delegator" && role.Name != "extension-apiserver-authentication-reader"
	})
}

func roleThatGrants(roles []rbac.Role, check probe.Check) *rbac.Role {
	for i := range roles {
		if roles[i].Namespace == check.Namespace && check.AllowedByAny(roles[i].Rules) {
			return &roles[i]
		}
	}
	return nil
}

func loggedMessage(logged *denial.Denial) string {
	switch logged.Topic {
	case denial.UpdatePSA:
		return "Rancher refuses a Pod Security label on a namespace, for lack of updatepsa on projects.management.cattle.io"
	case denial.ManageNamespaces:
		return "Rancher refuses to put a namespace into a project, for lack of manage-namespaces on it"
	default:
		return ""
	}
}

func quoteLog(logged *denial.Denial) string {
	if logged.Count > 1 {
		return fmt.Sprintf("log (%d times): %s", logged.Count, logged.Text)
	}
	return "log: " + logged.Text
}

func aboutPod(logged denial.Denial) bool {
	return logged.Kind == denial.SCC || logged.Kind == denial.PodSecurity || logged.Kind == denial.PSP || logged.Topic == denial.CriticalQuota ||
		logged.Resource == "pods" && len(logged.Checks) == 0
}

// reportLogged reports the denials that no longer hold, and those that name no right to ask about.
func (e *exam) reportLogged() {
	holds := map[*denial.Denial]bool{}
	for _, n := range e.needs {
		holds[n.logged] = holds[n.logged] || e.outcomeOf(n) != probe.Allowed
	}
	live := len(e.findings)
	for i := range e.logged {
		logged := &e.logged[i]
		if len(logged.Checks) > 0 {
			if !holds[logged] {
				e.add(resolved(report.Finding{Code: cmp.Or(codeOf(logged), report.MissingRule), Evidence: []string{quoteLog(logged)}}))
			}
			continue
		}
		f := e.describeLogged(logged, e)
		same := slices.IndexFunc(e.findings[:live], func(known report.Finding) bool {
			return known.Code == f.Code && (logged.Webhook == "" || strings.Contains(known.Message, logged.Webhook))
		})
		switch {
		case same >= 0:
			e.findings[same].Evidence = appendNew(e.findings[same].Evidence, f.Evidence...)
			continue
		case e.view == nil:
		case e.disproves(logged):
			f = resolved(f)
		default:
			f.Severity = atMost(f.Severity, report.Warning)
			f.Evidence = append(f.Evidence, "the cluster cannot be asked whether this still holds")
		}
		e.add(f)
	}
}

// disproves reports whether the exam has shown that a refusal of the account's own pods is over.
func (e *exam) disproves(logged *denial.Denial) bool {
	if logged.Topic == denial.AbsentAccount {
		return logged.By == e.account.String()
	}
	return slices.ContainsFunc(e.pods, func(p *pod) bool {
		ours := logged.Name == "" || strings.HasPrefix(logged.Name, p.workload.Name+"-")
		// A webhook's refusal does not say what it refused, so it is the pod's only if an event says so.
		return p.admitted && ours && (aboutPod(*logged) || logged.OfPod)
	})
}

// resolved turns a finding into the note that its denial no longer holds.
func resolved(f report.Finding) report.Finding {
	return report.Finding{
		Code: f.Code, Severity: report.Info, Message: "A denial in the log no longer holds", Evidence: f.Evidence,
		Remediation: report.Remediation{Summary: "Nothing to grant. Restart the pods if they have not recovered"},
	}
}

// describeLogged makes a finding of a logged refusal that names no missing right. e is its account's exam, or nil.
func (d *Doctor) describeLogged(logged *denial.Denial, e *exam) report.Finding {
	what := "the request"
	if logged.Resource != "" {
		what = strings.TrimSpace(logged.Resource + " " + logged.Name)
	}
	f := d.describe(logged, what)
	f.Evidence = []string{quoteLog(logged)}
	var request remedy.Request
	if e != nil {
		request = e.request(&source{doubt: "Anyone who can write to the log can have put this denial there", impostor: true})
	}
	switch {
	case logged.Kind == denial.PodSecurity:
		f.Message = fmt.Sprintf("Pod Security (%s) refuses %s; the level that fits is %s", logged.By, what, levelBelow(logged))
		f.Remediation = remedy.Relabel(request.Account.Namespace, levelBelow(logged))
	case logged.Kind == denial.SCC && e != nil && strings.Contains(logged.Detail, "Invalid value"):
		f.Message = "No SCC that the pod's account may use admits " + what
		f.Remediation, f.Denied = request.UsePolicy(remedy.SCC, podfit.DefaultSCCs(), podfit.DemandsIn(logged.Detail), podfit.Allocation{})
		f.Remediation.Summary += ". This goes by the refused fields alone; workload KIND/NAME judges the whole pod"
	case logged.Kind == denial.SCC:
		f.Message = "No SCC that the pod's account may use admits " + what
		f.Remediation.Summary = "Grant the pod's account use of an SCC that fits. A manifest needs the refused fields, and --account NAMESPACE/NAME; on the cluster, workload KIND/NAME finds both"
	case logged.Kind == denial.PSP:
		f.Message = "No PodSecurityPolicy that the pod's account may use admits " + what
		f.Remediation.Summary = "Grant the pod's account use of a policy that allows the refused fields. On the cluster, workload KIND/NAME finds the weakest one"
	case logged.Topic == denial.CriticalQuota && e != nil:
		f.Remediation = request.CriticalQuota()
	}
	return f
}
