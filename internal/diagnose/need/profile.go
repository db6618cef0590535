package need

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// FromProfiles is the source for what the catalog says that the subject's operator does.
func FromProfiles(s *subject.Subject) (Plan, error) {
	var plan Plan
	for i := range s.Profiles {
		profile := &s.Profiles[i]
		for j := range profile.Operations {
			op := &profile.Operations[j]
			part := fromOperation(s, profile, op)
			if op.ByDefault != nil {
				part = markSetByTenant(part, fromOperation(s, profile, &catalog.AppliedOperation{Operation: *op.ByDefault}), s.Account.Namespace)
			}
			plan = plan.and(part)
		}
	}
	plan.Writes = joinWrites(plan.Writes)
	return plan, nil
}

// markSetByTenant marks what a plan has outside the account's namespace, and would not have by default.
func markSetByTenant(plan, byDefault Plan, ownNamespace string) Plan {
	usual := map[probe.Check]bool{}
	for i := range byDefault.Needs {
		usual[byDefault.Needs[i].Check] = true
	}
	for i := range plan.Needs {
		n := &plan.Needs[i]
		n.SetByTenant = n.Check.Namespace != ownNamespace && !usual[n.Check]
	}
	for i := range plan.Writes {
		w := &plan.Writes[i]
		w.SetByTenant = w.Namespace != ownNamespace && !slices.ContainsFunc(byDefault.Writes, func(other Write) bool { return other.What == w.What && other.Namespace == w.Namespace })
	}
	for i := range plan.Pods {
		p := &plan.Pods[i]
		p.SetByTenant = p.Workload.Namespace != ownNamespace && !slices.ContainsFunc(byDefault.Pods, func(other Pod) bool { return other.Workload.Account() == p.Workload.Account() })
	}
	return plan
}

// fromOperation turns an operation's rules into needs, and its actions into what they take beyond those rules.
func fromOperation(s *subject.Subject, profile *subject.Profile, op *catalog.AppliedOperation) Plan {
	purpose := Purpose{
		Origin:   Origin{Kind: ProfileOrigin, Profile: profile, Vouched: profile.Chosen},
		Severity: op.Severity, Rated: op.Rated, Disputed: op.Disputed, Breaks: op.Breaks, Permanent: op.Permanent, Since: op.Since, OperationID: op.ID,
	}
	if op.Feature != "" && op.Severity != report.Error {
		purpose.Breaks += " (Feature: " + op.Feature + ")"
	}
	var plan Plan
	for _, rule := range op.Rules {
		template := Need{Purpose: purpose}
		template.Sample, template.Since = op.Sample, rule.Since
		plan.Needs = append(plan.Needs, forEach(s.Env, template, rbac.Checks([]rbacv1.PolicyRule{rule.PolicyRule}, rule.Namespace)...)...)
	}
	if op.WritesNamespace != nil {
		plan = plan.and(writeNamespace(s, op, purpose))
	}
	if op.RestoresNamespaces {
		plan = plan.and(costs(s.Env, op.ID, op.PermanentOn, purpose, s.Env.Distros.NamespaceRestore(), probe.Check{Verb: "create", Resource: "namespaces"}))
	}
	if route := op.SetsRouteHost; route != nil {
		plan = plan.and(costs(s.Env, op.ID, op.PermanentOn, purpose, s.Env.Distros.RouteHost(route.Namespace, route.Changes)))
	}
	for i := range op.CreatesRoles {
		plan = plan.and(createRole(&op.CreatesRoles[i], purpose))
	}
	for _, role := range op.BindsRoles {
		plan = plan.and(bindRole(role, s.Roles[role.Ref()], purpose))
	}
	for i := range op.Owns {
		plan.Needs = append(plan.Needs, own(s.Env, &op.Owns[i], purpose)...)
	}
	for i := range op.RunsPods {
		// A pod with no namespace runs wherever the operator's users put their resources.
		if pod := &op.RunsPods[i]; pod.Namespace != "" {
			plan.Pods = append(plan.Pods, operandPod(s, profile, pod, purpose))
		}
	}
	if op.RequiresObject != nil {
		plan.Lookups = []RequiredObject{{purpose, op.RequiresObject}}
	}
	return plan
}

// costs turns what a distribution charges for an action into needs. writes is for Need.Writes.
func costs(env *subject.Environment, operation string, permanentOn map[string]string, purpose Purpose, charged []distro.Need, writes ...probe.Check) Plan {
	var plan Plan
	for _, cost := range charged {
		n := Need{
			Purpose: purpose, Check: cost.Check, Unless: cost.Unless, Code: cost.Code, Message: cost.Message,
			Distribution: cost.Distribution, CostOf: operation, Writes: writes,
			WebhookMissing: cost.Distribution == distro.Rancher && env.RancherWebhookMissing,
		}
		// No release's RBAC can be expected to hold what a distribution charges.
		n.Permanent, n.Since = permanentOn[cost.Distribution], ""
		if cost.Severity != "" {
			n.Severity, n.Rated = lower(n.Severity, cost.Severity), lower(n.Rated, cost.Severity)
		}
		if plan.Needs = append(plan.Needs, n); len(cost.Unless) > 0 {
			plan.Gaps = append(plan.Gaps, gap.NotKnown("Rancher's version",
				"it is unknown, so a grant on the project alone is taken as enough, as it is from 2.12; pass --distro rancher@VERSION"))
		}
	}
	return plan
}

func lower(a, b report.Severity) report.Severity {
	return slices.MinFunc([]report.Severity{a, b}, report.Severity.Compare)
}

// ByStartupError returns the objects that catalogued operators look up, by what each logs when it finds none.
func ByStartupError(profiles *catalog.Catalog) (map[string]RequiredObject, error) {
	loaded, err := profiles.WithStartupErrors()
	required := map[string]RequiredObject{}
	for _, profile := range loaded {
		for i := range profile.Operations {
			if op := &profile.Operations[i]; op.RequiresObject != nil && op.RequiresObject.StartupError != "" {
				required[op.RequiresObject.StartupError] = RequiredObject{Purpose{Severity: op.Severity, Breaks: op.Breaks, Permanent: op.Permanent}, op.RequiresObject}
			}
		}
	}
	return required, err
}
