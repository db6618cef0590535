package need

import (
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// createRole plans the action of creating a role. The server lets an account create one only if it holds
// each of the role's rules itself, or may escalate. To bind it too, it must hold them or may bind.
func createRole(role *catalog.CreatedRole, purpose Purpose) Plan {
	namespace := role.Ref().Namespace
	waiver := []probe.Check{onRole("escalate", role.Kind, "", namespace)}
	if role.Binds {
		waiver = append(waiver, onRole("bind", role.Kind, role.Name, role.Namespace))
	}
	what := role.Kind + " " + role.Name
	var plan Plan
	object := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: role.Name}}
	for _, rule := range role.Rules {
		ofRule := purpose
		ofRule.Since, object.Rules = rule.Since, append(object.Rules, rule.PolicyRule)
		plan.Needs = append(plan.Needs, holdRules([]rbacv1.PolicyRule{rule.PolicyRule}, namespace, waiver, "it creates "+what, ofRule)...)
	}
	if inAnyNamespace(role.RoleName) {
		return plan
	}
	request := Create(rbacv1.SchemeGroupVersion.String(), role.Kind, namespace, object)
	if plan.Writes = []Write{{Purpose: purpose, What: what, Namespace: namespace, Request: request, role: object}}; role.Binds {
		plan.Writes = append(plan.Writes, bindingWrite(role.RoleName, purpose))
	}
	return plan
}

// bindRole plans the action of binding a role that exists already.
func bindRole(name catalog.RoleName, role subject.Lookup[rbac.Role], purpose Purpose) Plan {
	what := name.Ref().AsRole()
	if role.Missing() {
		return Plan{Gaps: []gap.Gap{gap.Note("the binding of "+what, "the role does not exist")}}
	}
	waiver := []probe.Check{onRole("bind", name.Kind, name.Name, name.Namespace)}
	plan := Plan{Needs: holdRules(role.Value.Rules, name.Namespace, waiver, "it binds "+what, purpose), Gaps: gap.Of("the binding of "+what, role.Err)}
	if !inAnyNamespace(name) {
		plan.Writes = []Write{bindingWrite(name, purpose)}
	}
	return plan
}

// inAnyNamespace reports whether the profile leaves the namespace open, so that there is none to try it in.
func inAnyNamespace(role catalog.RoleName) bool {
	return role.Kind == rbac.RoleKind && role.Namespace == ""
}

// holdRules asks for the rules as written, wildcards and all: that is what the server compares.
func holdRules(rules []rbacv1.PolicyRule, namespace string, waiver []probe.Check, why string, purpose Purpose) []Need {
	var needs []Need
	evidence := []string{why}
	for _, check := range rbac.Checks(rules, namespace) {
		needs = append(needs, Need{Purpose: purpose, Check: check, Unless: waiver, Code: report.Escalation, Evidence: evidence})
	}
	return needs
}

func onRole(verb, kind, name, namespace string) probe.Check {
	return probe.Check{Verb: verb, Group: rbacv1.GroupName, Resource: strings.ToLower(kind) + "s", Name: name, Namespace: namespace}
}

// bindingWrite has no subject: a profile does not say whom the operator binds.
func bindingWrite(role catalog.RoleName, purpose Purpose) Write {
	kind := "RoleBinding"
	if role.Namespace == "" {
		kind = "ClusterRoleBinding"
	}
	binding := &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: role.Kind, Name: role.Name},
	}
	return Write{Purpose: purpose, What: kind + " " + role.Name, Namespace: role.Namespace, Request: Create(rbacv1.SchemeGroupVersion.String(), kind, role.Namespace, binding)}
}
