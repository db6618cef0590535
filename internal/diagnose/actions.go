package diagnose

import (
	"context"
	"errors"
	"net/http"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// addActions turns an operation's actions into needs, dry runs and pods. all holds its sibling operations.
func (e *exam) addActions(ctx context.Context, op *catalog.Operation, template need, all []catalog.Operation) {
	if op.WritesNamespace != nil {
		e.addNamespaceWrite(ctx, op, template)
	}
	if op.RestoresNamespaces {
		e.addCosts(op, template, e.env.distros.NamespaceRestore())
	}
	if route := op.SetsRouteHost; route != nil {
		e.addCosts(op, template, e.env.distros.RouteHost(route.Namespace, route.Changes))
	}
	for i := range op.CreatesRoles {
		e.addCreatedRole(&op.CreatesRoles[i], template)
	}
	for _, role := range op.BindsRoles {
		e.addBoundRole(ctx, role, template)
	}
	for i := range op.Owns {
		e.addOwnership(&op.Owns[i], template)
	}
	for i := range op.RunsPods {
		e.addOperandPod(&op.RunsPods[i], template, all)
	}
	if op.RequiresObject != nil {
		e.required = append(e.required, requirement{op.RequiresObject, template})
	}
}

// addCosts adds what a distribution charges for an action, and returns those needs.
func (e *exam) addCosts(op *catalog.Operation, template need, costs []distro.Need) []*need {
	var added []*need
	for _, cost := range costs {
		n := template
		n.Need, n.permanent = cost, op.PermanentOn[cost.Distribution]
		n.Severity = atMost(template.Severity, cost.Severity)
		if cost.Distribution == distro.Rancher && e.env.webhookAbsent {
			n.Severity = report.Info
			n.Message = "Rancher's APIs are served, but its namespace webhook is not installed. With it: " + n.Message
		}
		if len(cost.Unless) > 0 {
			e.skip("Rancher's version", "it is unknown, so a grant on the project alone is taken as enough, as it is from 2.12; pass --distro rancher@VERSION")
		}
		added = append(added, &n)
	}
	e.needs = append(e.needs, added...)
	return added
}

func (e *exam) addNamespaceWrite(ctx context.Context, op *catalog.Operation, template need) {
	write := op.WritesNamespace
	if len(write.Labels)+len(write.Annotations) == 0 {
		return
	}
	current, err := e.view.Namespaces.Get(ctx, rbac.Ref{Name: write.Name})
	absent := errors.Is(err, cluster.ErrNotFound)
	t := &trial{what: "namespace " + write.Name, template: template, blind: err != nil && !absent}
	t.costs = e.addCosts(op, template, e.env.distros.NamespaceWrite(distro.NamespaceWrite{
		Namespace: write.Name,
		Set:       distro.Metadata{Labels: write.Labels, Annotations: write.Annotations},
		Current:   distro.Metadata{Labels: current.Labels, Annotations: current.Annotations},
	}))
	if !e.dryRuns() {
		return
	}
	meta := metav1.ObjectMeta{Name: write.Name, Labels: write.Labels, Annotations: write.Annotations}
	path := cluster.Path("v1", "namespaces", rbac.Ref{Name: write.Name})
	if write.Creates {
		t.ifAbsent = ptr.To(create("v1", "Namespace", "", &corev1.Namespace{ObjectMeta: meta}))
	}
	switch {
	case absent && write.Creates:
		t.write, t.ifAbsent = *t.ifAbsent, nil
	case write.Verb == "patch" || absent:
		t.write = probe.Write{Method: http.MethodPatch, Path: path, Body: encode(metav1.PartialObjectMetadata{ObjectMeta: meta})}
	case t.blind:
		e.unread("the dry run of "+t.what, err)
		return
	default:
		updated := current.Object.DeepCopy()
		for key, value := range write.Labels {
			metav1.SetMetaDataLabel(&updated.ObjectMeta, key, value)
		}
		for key, value := range write.Annotations {
			metav1.SetMetaDataAnnotation(&updated.ObjectMeta, key, value)
		}
		updated.ResourceVersion = "" // No conflict with a change since the read.
		t.write = probe.Write{Method: http.MethodPut, Path: path, Body: encode(updated)}
	}
	if absent && !write.Creates {
		t.skipped = "it does not exist yet"
	}
	e.trials = append(e.trials, t)
}

// addCreatedRole needs each of the role's rules, unless the account may escalate (and bind).
func (e *exam) addCreatedRole(role *catalog.CreatedRole, template need) {
	scope := role.Namespace
	if role.Kind == rbac.ClusterRoleKind {
		scope = ""
	}
	waiver := []probe.Check{onRole("escalate", role.Kind, "", scope)}
	if role.Binds {
		waiver = append(waiver, onRole("bind", role.Kind, role.Name, role.Namespace))
	}
	e.requireHeld(role.Rules, scope, waiver, "it creates "+role.Kind+" "+role.Name, template)
	if !e.dryRuns() || role.Kind == rbac.RoleKind && scope == "" {
		return
	}
	// Several operations may each add rules to one role, which the operator creates whole.
	t := e.trialOf(role.Kind+" "+role.Name, scope, template)
	t.rules = append(t.rules, role.Rules...)
	t.write = create(rbacAPI, role.Kind, scope, &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: role.Name}, Rules: t.rules})
	if role.Binds {
		e.tryBinding(role.RoleName, template)
	}
}

func (e *exam) addBoundRole(ctx context.Context, name catalog.RoleName, template need) {
	ref := rbac.Ref{Name: name.Name}
	if name.Kind == rbac.RoleKind {
		ref.Namespace = name.Namespace
	}
	role, err := e.view.Role(ctx, ref)
	switch {
	case errors.Is(err, cluster.ErrNotFound):
		e.skip("the binding of "+ref.AsRole(), "the role does not exist")
	case err != nil:
		e.unread("the binding of "+ref.AsRole(), err)
	default:
		e.requireHeld(role.Rules, name.Namespace, []probe.Check{onRole("bind", name.Kind, name.Name, name.Namespace)}, "it binds "+ref.AsRole(), template)
	}
	if e.dryRuns() && !errors.Is(err, cluster.ErrNotFound) && (name.Namespace != "" || name.Kind == rbac.ClusterRoleKind) {
		e.tryBinding(name, template)
	}
}

// requireHeld asks for the rules as written, wildcards and all: that is what the server compares.
func (e *exam) requireHeld(rules []rbacv1.PolicyRule, namespace string, waiver []probe.Check, why string, template need) {
	for _, check := range rbac.Checks(rules, namespace) {
		n := template
		n.Check, n.Unless, n.Code, n.evidence = check, waiver, report.Escalation, []string{why}
		e.needs = append(e.needs, &n)
	}
}

func onRole(verb, kind, name, namespace string) probe.Check {
	return probe.Check{Verb: verb, Group: rbacv1.GroupName, Resource: strings.ToLower(kind) + "s", Name: name, Namespace: namespace}
}

// tryBinding sends no subject: a profile does not say whom the operator binds.
func (e *exam) tryBinding(role catalog.RoleName, template need) {
	kind := "RoleBinding"
	if role.Namespace == "" {
		kind = "ClusterRoleBinding"
	}
	binding := &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: role.Kind, Name: role.Name},
	}
	e.trialOf(kind+" "+role.Name, role.Namespace, template).write = create(rbacAPI, kind, role.Namespace, binding)
}

const rbacAPI = rbacv1.GroupName + "/v1"
