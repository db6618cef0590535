package need

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// The reasons why no grant is offered.
const (
	aggregatedAdvice = "The server lets only a holder of escalate, which is cluster-admin's power, write an aggregationRule"
	everythingAdvice = "Its rules are every verb on every resource, so to hold them is cluster-admin's power"
	handOver         = ". Have an administrator apply these objects, and leave them out of what this identity applies"
)

// RolesToRead returns the roles that the install binds. Those that it also creates may exist already.
func (i Install) RolesToRead() []rbac.Ref {
	var refs []rbac.Ref
	for _, binding := range slices.Concat(i.Declared.ClusterRoleBindings, i.Declared.RoleBindings) {
		refs = distinct.Append(refs, binding.Role())
	}
	return refs
}

// Aggregates reports whether the install has an aggregated role, whose rules depend on the cluster's ClusterRoles.
func (i Install) Aggregates() bool { return len(i.Declared.Index().Aggregated()) > 0 }

// rolesAfter indexes the install's roles and bindings, with aggregated roles filled in as they will be.
func (i Install) rolesAfter(s *subject.Subject) *rbac.Index {
	all := slices.Concat(i.Declared.ClusterRoles, s.ClusterRoles.Value)
	rbac.Aggregate(all)
	return i.Declared.Index().WithRoles(slices.Concat(all[:len(i.Declared.ClusterRoles)], i.Declared.Roles))
}

// escalation plans the server's check that nobody grants what they do not hold, for the object at a position.
func (i Install) escalation(s *subject.Subject, position int, roles *rbac.Index, asked Need) Plan {
	object := &i.Objects[position]
	if object.Group != rbacv1.GroupName {
		return Plan{}
	}
	ref := object.Ref
	if strings.HasPrefix(object.Kind, "Cluster") {
		ref.Namespace = ""
	}
	asked.Code, asked.Breaks = report.Escalation, "The server refuses a role or a binding with rights that its writer does not hold."
	if role := roles.Role(ref); role != nil && !strings.HasSuffix(object.Kind, "Binding") {
		escalate := onRole("escalate", object.Kind, "", ref.Namespace)
		if i.Tool.CreatesByName() {
			escalate.Name = ref.Name
		}
		if len(role.Aggregates) > 0 {
			return forAdministrator(asked, escalate, nil, ref.AsRole(), aggregatedAdvice)
		}
		return hold(asked, object.Rules, ref.Namespace, escalate, ref.AsRole())
	}
	bindings := slices.Concat(i.Declared.ClusterRoleBindings, i.Declared.RoleBindings)
	if j := slices.IndexFunc(bindings, func(b rbac.Binding) bool { return b.Ref == ref }); j >= 0 {
		return i.ofBinding(s, position, &bindings[j], roles, asked)
	}
	return Plan{}
}

// ofBinding asks for the role's rules. If the role is not there when the binding is sent, the server has none to compare, and only bind helps.
func (i Install) ofBinding(s *subject.Subject, position int, binding *rbac.Binding, roles *rbac.Index, asked Need) Plan {
	ref, existing := binding.Role(), s.Roles[binding.Role()]
	bind := onRole("bind", binding.RoleKind, binding.RoleName, binding.Namespace)
	place := slices.IndexFunc(i.Objects, func(o cluster.Heading) bool {
		return o.Kind == binding.RoleKind && o.Name == ref.Name && (ref.Namespace == "" || o.Namespace == ref.Namespace)
	})
	own := roles.Role(ref)
	switch {
	case own != nil && (existing.Err == nil || i.Tool.AppliesFirst(&i.Objects[place], &i.Objects[position], place < position)):
		return hold(asked, own.Rules, binding.Namespace, bind, binding.AsBinding())
	case own == nil && existing.Err == nil:
		return hold(asked, existing.Value.Rules, binding.Namespace, bind, binding.AsBinding())
	case own == nil && existing.Unread():
		asked.Check, asked.Unknowable = bind, "the rules of "+ref.AsRole()+" are not known: "+gap.Reason(existing.Err)
		return Plan{Needs: []Need{asked}}
	case own != nil && len(own.Aggregates) > 0:
		return forAdministrator(asked, bind, nil, binding.AsBinding(), aggregatedAdvice)
	case own != nil && slices.ContainsFunc(rbac.Checks(own.Rules, ""), power.IsEverything):
		return forAdministrator(asked, bind, nil, binding.AsBinding(), everythingAdvice)
	}
	asked.Check, asked.CauseKnown = bind, true
	asked.Message = "A binding is sent while its role does not exist, which only a holder of bind may do"
	asked.Breaks = `The server answers 404, rolebindings "ROLE" not found.`
	asked.Evidence = []string{binding.AsBinding() + " refers to " + ref.AsRole()}
	asked.Permanent = "Apply the role before its binding, and no bind is needed"
	return Plan{Needs: []Need{asked}}
}

// hold asks for the rules as written, unless the subject has the waiver. what is the object that has or binds them.
func hold(asked Need, rules []rbacv1.PolicyRule, namespace string, waiver probe.Check, what string) Plan {
	checks := rbac.Checks(rules, namespace)
	if namespace != "" {
		// A RoleBinding grants no path, but the server compares those too.
		checks = append(checks, slices.DeleteFunc(rbac.Checks(rules, ""), func(check probe.Check) bool { return check.Path == "" })...)
	}
	asked.OnlyByRBAC = true
	if j := slices.IndexFunc(checks, power.IsEverything); j >= 0 {
		return forAdministrator(asked, checks[j], []probe.Check{waiver}, what, everythingAdvice)
	}
	asked.Unless, asked.Evidence = []probe.Check{waiver}, []string{"it applies " + what}
	var plan Plan
	for _, asked.Check = range checks {
		plan.Needs = append(plan.Needs, asked)
	}
	return plan
}

func forAdministrator(asked Need, check probe.Check, waiver []probe.Check, what, why string) Plan {
	asked.Check, asked.Unless, asked.CauseKnown, asked.Message, asked.Advice = check, waiver, true, what, why+handOver
	return Plan{Needs: []Need{asked}}
}

// nameAllThatNeedAnAdministrator gives the needs that have one piece of advice one message, which names all their objects.
func nameAllThatNeedAnAdministrator(needs []Need) []Need {
	objects := map[string][]string{}
	isFor := func(n *Need) bool { return n.Advice != "" && n.Severity != report.Info }
	for i := range needs {
		if n := &needs[i]; isFor(n) {
			objects[n.Advice] = distinct.Append(objects[n.Advice], n.Message)
		}
	}
	needs = slices.Clone(needs)
	for i := range needs {
		if n := &needs[i]; isFor(n) {
			n.Message = "Only an administrator can apply " + strings.Join(objects[n.Advice], " and ")
		}
	}
	return needs
}
