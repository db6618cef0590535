package need

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Log is the denials of one account in logs and events.
type Log struct {
	Denials []denial.Denial
	// BuiltIns returns the roles that Kubernetes ships, some of which are the proper cure for a denial.
	BuiltIns func() *rbac.Index
	// Gaps says what could not be read of the logs.
	Gaps []gap.Gap
}

// Needs is the source for the rights that the denials name.
func (l Log) Needs(s *subject.Subject) (Plan, error) {
	plan := Plan{Gaps: slices.Clone(l.Gaps)}
	for i := range l.Denials {
		logged := &l.Denials[i]
		plan.Logged, plan.Needs = append(plan.Logged, logged), append(plan.Needs, l.needsOf(s, logged)...)
		if logged.Cut {
			plan.Gaps = append(plan.Gaps, gap.NotKnown("the rest of an escalation's rules", "the text ends in the middle of the list: pass the whole message"))
		}
	}
	if len(plan.Needs) == 0 {
		return plan, nil
	}
	rest, err := restOfOperations(s, plan.Needs)
	plan.Needs = append(plan.Needs, rest...)
	return plan, err
}

// RefusedPods is the source for the account's pods, if the log shows that admission refused one.
func (l Log) RefusedPods(s *subject.Subject) (Plan, error) {
	if !slices.ContainsFunc(l.Denials, func(d denial.Denial) bool { return IsAboutPod(&d) && d.Quiet == 0 }) {
		return Plan{}, nil
	}
	return Plan{Pods: ownPods(s)}, nil
}

func (l Log) needsOf(s *subject.Subject, logged *denial.Denial) []Need {
	template := Need{
		Purpose: Purpose{Origin: Origin{Kind: LogOrigin}, Severity: report.Error},
		Code:    CodeOf(logged), Message: logged.Problem, Evidence: []string{Quote(logged)}, Logged: logged,
	}
	if logged.Quiet > 0 {
		template.Severity, template.Evidence = report.Info, append(template.Evidence, Stopped(logged))
	}
	if logged.Kind == denial.OwnerReference && len(logged.Checks) == 0 {
		template.Evidence = append(template.Evidence, "the text names no owner, so those in the operator's profile are assumed")
		return forEach(s.Env, template, ownersOf(s, logged)...)
	}
	if logged.Unscoped {
		template.Evidence = append(template.Evidence, "the text names no namespace, so the account's own is assumed")
	}
	template.Evidence = distinct.Append(template.Evidence, logged.Because)
	var needs []Need
	for _, check := range logged.Checks {
		n := template
		// The text may be cut before the group.
		if logged.Kind == denial.RBAC && logged.Group == nil && logged.Resource != "" {
			if found := s.Env.APIs.Resolve(check.Resource); len(found) > 0 {
				check.Group = found[0].Group
			}
		}
		if logged.Unscoped && check.Path == "" {
			check.Namespace = s.Account.Namespace
		}
		switch logged.Kind {
		case denial.Escalation:
			// The server compares a role's rules as they are written.
			n.Check = check
			needs = append(needs, n)
			continue
		case denial.OwnerReference:
			check.Resource = cmp.Or(s.Env.APIs.ResourceOf(check.Group, logged.By), check.Resource)
		case denial.RBAC:
			if n.BuiltInRole = l.delegationRoleFor(check); n.BuiltInRole != nil {
				n.Permanent = "Ship the binding with the operator. An aggregated API server needs both system:auth-delegator and extension-apiserver-authentication-reader"
			}
		}
		// Listed rules have their names on purpose. A request only happens to have one.
		if len(logged.Rules) == 0 && !isFixedObject(check, s.Account.Namespace) {
			check.Name = ""
		}
		needs = append(needs, forEach(s.Env, n, check)...)
	}
	if len(logged.Alternatives) > 0 && !s.Env.Distros.RancherWordsRefusalsApart() {
		template.Code, template.SecondGuess = report.RancherManageNamespaces, true
		template.Message = "The account holds updatepsa, so if Rancher still refuses the namespace, it is for lack of manage-namespaces on its project"
		needs = append(needs, forEach(s.Env, template, logged.Alternatives...)...)
	}
	return needs
}

// ownersOf returns the finalizers of the kinds that own the refused child, if the account has a profile that says so.
func ownersOf(s *subject.Subject, logged *denial.Denial) []probe.Check {
	if logged.Group == nil || logged.Topic != denial.General {
		return nil
	}
	child := strings.TrimPrefix(*logged.Group+"/"+logged.Resource, "/")
	var finalizers []probe.Check
	for i := range s.Profiles {
		for _, op := range s.Profiles[i].DefaultOperations() {
			for _, owns := range op.Owns {
				if slices.Contains(owns.Children, child) && !owns.NonBlocking {
					finalizers = distinct.Append(finalizers, finalizersOf(&owns))
				}
			}
		}
	}
	return finalizers
}

// delegationRoleFor returns the built-in role for delegated authentication that grants the check, or nil.
func (l Log) delegationRoleFor(check probe.Check) *rbac.Role {
	roles := l.BuiltIns().Roles()
	for i := range roles {
		if role := &roles[i]; role.ForDelegation() && role.Namespace == check.Namespace && role.Allows(check) {
			return role
		}
	}
	return nil
}

// CodeOf returns the finding code that a refusal's wording gives, and "" for a plain lack of a right.
func CodeOf(refusal *denial.Denial) report.Code {
	switch {
	case refusal.Code != "":
		return refusal.Code
	case refusal.Topic == denial.Platform:
		return report.PlatformPolicy
	case refusal.Kind == denial.Webhook && len(refusal.Checks) > 0:
		return ""
	}
	return map[string]report.Code{
		denial.Escalation: report.Escalation, denial.OwnerReference: report.OwnerReference,
		denial.SCC: report.OpenShiftSCC, denial.PodSecurity: report.PodSecurity, denial.PSP: report.PodSecurityPolicy,
		denial.Webhook: report.AdmissionDenied, denial.Policy: report.AdmissionDenied,
		denial.Authentication: report.Authentication, denial.NotPermission: report.NotPermission, denial.StartupError: report.RequiredObject,
	}[refusal.Kind]
}

// Quote returns a logged denial as a line of evidence.
func Quote(logged *denial.Denial) string {
	var facts []string
	if logged.Count > 1 {
		facts = append(facts, fmt.Sprintf("%d times", logged.Count))
	}
	if last := logged.LastAt.String(); last != "" {
		facts = append(facts, "last at "+last)
	}
	if len(facts) > 0 {
		return fmt.Sprintf("log (%s): %s", strings.Join(facts, ", "), logged.Text)
	}
	return "log: " + logged.Text
}

// Stopped says that a denial has long been quiet, as a line of evidence.
func Stopped(logged *denial.Denial) string {
	return "it stopped at least " + duration.ShortHumanDuration(logged.Quiet) + " before the log was collected"
}

// IsAboutPod reports whether the denial is admission's refusal of a pod.
func IsAboutPod(logged *denial.Denial) bool {
	return logged.Topic != denial.Exec && (logged.IsPodPolicy() || logged.Topic == denial.CriticalQuota || logged.Resource == "pods" && len(logged.Checks) == 0)
}
